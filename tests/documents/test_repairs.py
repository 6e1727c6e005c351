import pytest

from symbolic_pac.documents import check_text

BAD = r"Let $L_D(h) > \epsilon$. Then $\Pr[L_S(h) = 0]"


@pytest.mark.parametrize(
    ("text", "repair"),
    [
        (r"$(1-\epsilon)^m \le e^{-3\epsilon m}$", "holds without the factor 3: e^(−εm)"),
        (r"$(1-\epsilon)^m \le e^{-100\epsilon m}$", "holds without the factor 100: e^(−εm)"),
        (r"$(1-\epsilon/3)^m \le e^{-3\epsilon m}$", "holds with 1/3 for 3: e^(−εm/3)"),
        (BAD + r" \le (1-\epsilon)^{2m}$", "holds without the factor 2: (1 − ε)^m"),
        (
            r"$\Pr[|L_S(h) - L_D(h)| > \epsilon] \le 2e^{-5m\epsilon^2}$",
            "holds with 2 for 5: 2 e^(−2mε²)",
        ),
        (r"$(1-\epsilon/4)^m \le e^{-\epsilon m}$", "holds with ε/4 for ε: e^(−εm/4)"),
        (BAD + r" \le (1-\epsilon)^{m+1}$", "holds with m for m + 1: (1 − ε)^m"),
        (r"$1 + x \le e^{-x}$", "holds with x for −x: e^x"),
        (r"$e^{-\epsilon m} \le (1-\epsilon)^{2m}$", "holds with ε/3 for ε: (1 − ε/3)^(2m)"),
        # Only a lost minus sign or a reversed sign would make this true.
        (r"$(1-\epsilon^3)^m \le e^{-7\epsilon m}$", ""),
    ],
)
def test_the_nearest_tight_repair_is_offered_and_no_loose_one(text, repair):
    step = check_text(text, "md").steps[-1]
    assert (step.verdict, step.repair) == ("refuted", repair)


def test_a_single_exception_is_the_missing_condition():
    assert check_text("For all real $x$, $(x-2)^4 > 0$.").steps[-1].missing_condition == "x != 2"


@pytest.mark.parametrize("size", [r"\|x - y\|", r"|A \cap B|", "|H|"])
def test_nothing_in_bars_is_negative(size):
    assert check_text(rf"${size} e^{{-t}} \ge 0$").steps[-1].verdict == "proved"


def test_an_intersection_may_be_empty():
    assert check_text(r"$|A \cap B| \ge 1$").steps[-1].verdict == "undecided"
