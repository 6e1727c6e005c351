"""Comments on an argument bar no counterexample, and words that may restrict still do."""

import pytest

from symbolic_pac.documents import check_text

SETTING = r"Let $U$ be a random variable with mean zero and values in $[-2, 2]$, and let $c > 0$. "
SLIP = r" \[ E[(U + c)^2] \le c^2 + 1. \]"
ENTRIES = r"$\max_{v \in V} \sum_{j=1}^k v_j^2 \le \max_{v \in V} \sum_{j=1}^k v_j$."
LAWS = r"Let $p$ and $q$ be distributions on a finite set $U$, both positive everywhere. Then "


def last(text: str) -> str:
    return [step.verdict.value for step in check_text(text, "tex").steps][-1]


@pytest.mark.parametrize(
    "words",
    [
        "To make this usable we expand, and get",
        "The whole argument is bookkeeping, so",
        "The middle term disappears, so",
        "A square is never negative, so",
        "The supremum of a sum is at most the sum of the suprema, so",
        "Dropping a negative term, we get",
        "Jensen gives a little more, namely",
        "It is pure algebra, and gives",
        "Drop the part of the expectation where $U$ is below the level, and get",
        "Let $v = E[U^2]$ be the average power. Then",
    ],
)
def test_a_slip_is_flagged_after_a_comment(words: str) -> None:
    assert last(SETTING + words + SLIP) == "refuted"


@pytest.mark.parametrize(
    "words",
    [
        "The variable is small, so",
        "Its values are smaller, so",
        "In the case where $U$ is below the level, we get",
        "After clipping the variable, we get",
        "In the narrow range we get",
        "If the last term is small, then",
        "Assume that the first term is at most one. Then",
        "We make the variable smaller, and get",
        "The first term is subunitary, so",
    ],
)
def test_words_that_may_restrict_hold_the_flag_back(words: str) -> None:
    assert last(SETTING + words + SLIP) == "undecided"


@pytest.mark.parametrize(
    ("after", "verdict"),
    [
        ("This is tight for a fair coin.", "refuted"),
        ("This holds because the coin is fair.", "undecided"),
    ],
)
def test_an_appraisal_is_no_reason(after: str, verdict: str) -> None:
    assert last(f"{SETTING}Then{SLIP} {after}") == verdict


def test_a_comment_says_too_little_of_a_symbol_with_no_range() -> None:
    text = r"Let $u$ and $v$ be real. The middle term is negative, so \[ (u+v)^2 \le u^2+v^2. \]"
    assert last(text) == "undecided"


@pytest.mark.parametrize(("point", "verdict"), [("K", "proved"), (r"\mathbb{R}", "undecided")])
def test_a_minimiser_over_a_set_is_one_only_there(point: str, verdict: str) -> None:
    text = rf"Let $f$ be convex. Let $w$ minimise $f$ over $K$. Let $u \in {point}$. "
    assert last(text + r"Then $f(w) \le f(u)$.") == verdict


def test_a_condition_for_every_value_outlasts_the_choice_of_one() -> None:
    text = (
        r"Let $U$ be a random variable with $E[e^{sU}] \le e^{s^2/2}$ for all $s$. "
        r"First take $s = \sqrt{c}$ with $c > 0$. For $r > 0$ we have $P(U > r) \le e^{-r^2/2}$."
    )
    assert last(text) != "refuted"


def test_a_sum_ends_at_a_whole_number_whatever_its_letter() -> None:
    assert last(r"Then $\sum_{j=1}^K (2j - 1) = K^2 + 1$.") == "refuted"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $c > 0$. Counting what it gets right and what it gets wrong, \[ c + c = 3c. \]",
        r"The minimum is at $s = c/2$, where \[ s^2 - cs = c^2/4. \]",
        r"Let $\delta \in (0, 1)$ and put $r = \ln(2/\delta)$. Then"
        r" \[ 2 e^{-r - 1} \le 2 e^{-r} = \delta/2. \]",
    ],
)
def test_a_slip_is_not_taken_as_given(text: str) -> None:
    assert last(text) == "refuted"


@pytest.mark.parametrize(
    ("reason", "right"),
    [("the terms are equal", "proved"), ("the terms are matrices", "follows")],
)
def test_a_reason_that_only_narrows_bars_no_proof(reason: str, right: str) -> None:
    row = r"Then \begin{align*} uv + vu &= %s && \text{(%s)} \end{align*}"
    assert last(row % ("2uv", reason)) == right
    assert last(row % ("2u^2", reason)) == "undecided"


@pytest.mark.parametrize(("supposed", "verdict"), [("c > 1", "follows"), ("c > 9", "undecided")])
def test_a_proof_may_suppose_only_what_its_theorem_implies(supposed: str, verdict: str) -> None:
    text = (
        r"\begin{theorem} Let $c > 2$, and let $U$ be as usual. Then $E[U] \le c$. \end{theorem}"
        rf"\begin{{proof}} Suppose ${supposed}$. We have $E[U] \le {supposed[-1]}$. \end{{proof}}"
    )
    steps = [s for s in check_text(text, "tex").steps if s.verdict != "given"]
    assert steps[0].verdict == verdict


@pytest.mark.parametrize(("lead", "verdict"), [("For fixed $R$,", "proved"), ("So", "undecided")])
def test_an_order_may_leave_out_what_is_fixed(lead: str, verdict: str) -> None:
    assert last(lead + r" \[ \frac{3R}{\sqrt n} = O(n^{-1/2}). \]") == verdict


@pytest.mark.parametrize(("who", "verdict"), [("The weak learner", "given"), ("This", "refuted")])
def test_what_a_learner_guarantees_is_assumed(who: str, verdict: str) -> None:
    assert last(rf"{SETTING}{who} guarantees $E[(U + c)^2] \le c^2 + 1$.") == verdict


@pytest.mark.parametrize(
    ("text", "is_wrong"),
    [
        (r"Let $V \subset \mathbb{R}^k$ be finite. Then " + ENTRIES, True),
        (r"Let $V \subset [0, 1]^k$ be finite. Then " + ENTRIES, False),
        (LAWS + r"$\sum_{z \in U} p(z) (q(z)/p(z) - 1) = 0$.", False),
        (LAWS + r"$\sum_{z \in U} p(z) (q(z)/p(z) + 1) = \sum_{z \in U} p(z) q(z)$.", True),
    ],
)
def test_a_model_keeps_to_the_stated_sets_and_totals(text: str, is_wrong: bool) -> None:
    assert (last(text) == "refuted") is is_wrong


@pytest.mark.parametrize(
    "text",
    [
        r"Let $m = -x^2$. Then $m + x \ge 1 + x$.",
        r"Let $\epsilon = E[X^2] + 3$ and suppose $u \le \epsilon$. Then $u \le 1$.",
    ],
)
def test_a_usual_range_never_overrides_a_definition(text: str) -> None:
    assert last(text) not in ("proved", "follows")
