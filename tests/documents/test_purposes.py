"""What a formula is for, and how one step answers another."""

import pytest

from symbolic_pac.documents import check_text

FLAGGED, ACCEPTED = {"refuted", "conditional"}, {"proved", "follows"}
FALSE = "$(u+v)^2 = u^2 + v^2$"
GOAL = r"We need $2e^{-2m\epsilon^2} \le \delta$. "
LIKELY = r"with probability at least $1-\delta$"
RADIUS = r"\sqrt{\frac{\ln(1/\delta)}{%dm}}"
ONE_SIDED = r"L_D(h) \le L_S(h) + " + RADIUS % 2


def steps(text):
    return check_text(text, "tex" if r"\begin" in text else "md").steps


def verdicts(text):
    return [str(step.verdict) for step in steps(text)]


@pytest.mark.parametrize(
    "words",
    [
        "Multiply out to obtain",
        "It is easy to show that",
        "We are left with",
        "We can write",
        "Substituting,",
        "By definition,",
        "Recall that",
        "Let $w = 2u$, so that",
        "We will show that",
    ],
)
def test_a_false_claim_does_not_pass_for_a_goal_or_an_assumption(words):
    assert verdicts(f"{words} {FALSE}.")[-1] in FLAGGED


@pytest.mark.parametrize(
    "text",
    [
        f"A common misconception: {FALSE}.",
        f"What is wrong here? {FALSE}",
        f"Nobody sensible endorses {FALSE}.",
        f"Some are tempted by {FALSE}.",
        f"Here we do not get {FALSE}.",
        f"So {FALSE} holds for just a few values.",
        r"Then $x^2 \nleq x^2 + x$.",
    ],
)
def test_what_may_not_be_asserted_is_held_back(text):
    step = steps(text)[-1]
    assert (step.verdict, step.held_back, step.repair) == ("undecided", True, "")


@pytest.mark.parametrize(
    "text",
    [
        r"Each worker $j$, $1 \le j \le k$, holds one shard.",
        r"The boundary is $$3x_1 - x_2 + 5 = 0.$$",
        r"The weights move by $$w_{t+1} = w_t - \eta g_t.$$",
        r"Olkoon $k \ge 2$.",
        r"We used a margin of $\gamma = 0.25$ in all runs.",
        r"Set $k = 0$. On each mistake, $k = k + 1$.",
        r"Take $c_1 = \dots = c_n = 1/n$.",
        r"For $t = 1, \dots, T$ do the following.",
        r"We are given the inequality $$2^k > 3 k^d$$",
        r"Assume the contrary. Then $n + 1 \le n$, a contradiction.",
        r"Then $2^n \le n^2 + n$ for all $n$. But this cannot hold.",
        r"We need $N \ge 900\ln(30N)$. Starting at $1000$, we get $$N \ge 900\ln 30000$$",
        r"Were it shattered, we would have $2^4 \le 14$.",
        r"The sheet said “$\lambda \ge 1$”.",
    ],
)
def test_a_definition_condition_or_goal_is_no_open_step(text):
    assert set(verdicts(text)) == {"given"}


@pytest.mark.parametrize(
    "text",
    [
        r"Let $b > 0$ and $u, v, w \in [0, b]$. Then $u + v \le 2b$.",
        r"Let $b > 0$ and $x_1, \dots, x_m \in [0, b]$. Then $\sum_{i=1}^m x_i \le mb$.",
        r"Let $x_1, \dots, x_m \ge 1$. Then $\sum_{i=1}^m x_i \ge m$.",
    ],
)
def test_a_range_is_for_every_name_in_its_list(text):
    assert verdicts(text)[-1] in ACCEPTED


def test_a_bound_that_is_to_be_large_is_not_held_below_its_tolerance():
    text = r"For $m \le \frac{1}{\epsilon}\ln\frac1\delta$, $e^{-\epsilon m}$ is at least $\delta$."
    assert not FLAGGED & set(verdicts(text))


def test_a_condition_that_only_its_shape_makes_one_proves_nothing():
    assert verdicts(r"Olkoon $k \ge 2$. So $k^2 \ge 2k$.") == ["given", "follows"]


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (GOAL + r"Take $m = \frac{\ln(2/\delta)}{%s\epsilon^2}$.", "2", "4"),
        (r"Let $a > 0$. We have $T a^2 \le 3\sqrt{T}$. Thus $T \le %s/a^4$.", "10", "3"),
        (r"Let $b > 0$. $$a + 1 \le 2b + c^2$$ Hence $a - c^2 \le %sb$.", "3", "1"),
        (r"Let $a > 0$. Solving $a/\eta = \eta T$ gives $\eta = \sqrt{%s}$.", "a/T", "aT"),
        (
            r"Let $f(s) = ns^2/2 - st$. Then $f'(s) = ns - t$."
            r" Setting the derivative to zero gives $s^* = %s/n$.",
            "t",
            "2t",
        ),
        (r"We need $N \ge 100\ln(20N)$. So $N \ge %s$.", "1000", "900"),
        (r"So $$\Pr[B] \le 0.9$$ $$1 - \Pr[B] \%s 0.1$$", "ge", "le"),
        (r"As $t \to 0$, $t^2 = O(t^%s)$.", "1", "3"),
        (r"If $x > 2$, then $e^x \ge %s$.", "7", "8"),
        (
            rf"Fix $h$. Then {LIKELY}, $${ONE_SIDED} \le L_S(h) + "
            + RADIUS.replace("%d", "%s")
            + "$$",
            "",
            "4",
        ),
    ],
)
def test_a_step_is_checked_against_what_it_comes_from(text, right, wrong):
    assert verdicts(text % right)[-1] in ACCEPTED
    assert verdicts(text % wrong)[-1] in FLAGGED


@pytest.mark.parametrize(
    "text",
    [
        r"If $x \ge 1$ then $x^2 \ge x$. Next, $x^3 \ge x$.",
        r"If $x \ge 1$ then $x^2 \ge x$; otherwise $x^2 \ge x$ as well.",
        r"Suppose $m \ge 2d$. We are done. Otherwise, hence $m \ge d$.",
        r"Assume first that $0 < x < 1$. For the remaining values, $x^2 \le x$.",
        r"Suppose for a contradiction that $x > 2$. This is absurd. Hence $x^2 > 2x$.",
        r"\begin{lemma} Suppose $m \ge d$. Then $m^2 \ge md$. \end{lemma} So $m^2 + 1 \ge md$.",
        rf"Fix $h$. Then {LIKELY}, ${ONE_SIDED}$. Hence always ${ONE_SIDED} + 1/m^9$.",
        rf"Fix $h$. Then {LIKELY}, for all $m$ at once, ${ONE_SIDED}$.",
        r"For $x \le 1$ we have $x^3 \le 1$. For larger $x$, $x^3 \le 1$.",
        r"Let $y > 0$. It reads: $x + 1 \le 2y$. This means $x + 1 \le y$.",
        r"With bins of width $h$ we get $1/h^2 = O(1/h)$.",
    ],
)
def test_what_holds_in_one_case_or_on_one_event_is_not_proved_outside_it(text):
    assert verdicts(text)[-1] != "proved"


def test_the_text_may_turn_to_the_other_case_or_go_back_to_one():
    assert verdicts(r"If $m \ge d$ then $m^2 \ge d^2$; otherwise $m^2 \le d^2$.")[-1] in ACCEPTED
    cases = "Case 1: $a > b$.\n\nCase 2: $a < b$.\n\nBack in case 1, we have $2a > a + b$."
    assert verdicts(cases)[-1] == "proved"


@pytest.mark.parametrize(
    "between", ["If the class is finite we stop. Otherwise,", "That contradicts minimality. So"]
)
def test_a_standing_assumption_is_not_reversed_by_mistake(between):
    assert verdicts(rf"Assume $m \ge d$. {between} $m^2 \ge md$.")[-1] not in FLAGGED


def test_a_quantifier_is_inside_the_event_only_if_it_comes_after_the_confidence():
    every = r"for every $h \in H$"
    assert verdicts(f"Let $H$ be finite. So {every}, {LIKELY}, ${ONE_SIDED}$.")[-1] in ACCEPTED
    assert verdicts(f"Let $H$ be finite. So {LIKELY}, {every}, ${ONE_SIDED}$.")[-1] in FLAGGED


def test_two_events_need_two_chances_of_failing():
    below, above = (f"L_{a}(h) - L_{b}(h)" for a, b in ("DS", "SD"))
    lines = [rf"So {LIKELY}, ${gap} \le {RADIUS % 2}$." for gap in (below, above, f"|{below}|")]
    found = verdicts("Fix $h$. " + " ".join(lines))
    assert set(found[:2]) <= ACCEPTED and found[2] not in ACCEPTED


def lemma(proof, after=""):
    statement = r"\begin{lemma} $K \le 2n^2$. \end{lemma}"
    return rf"{statement} \begin{{proof}} {proof} \end{{proof}} {after}"


def test_a_statement_follows_from_its_proof_and_serves_later_steps():
    statement, line, later = steps(lemma(r"So $K \le n^2 + n$.", r"So $K \le 3n^2$."))
    assert (statement.verdict, statement.depends_on) == ("follows", (line.location,))
    assert later.verdict == "follows"


@pytest.mark.parametrize(
    "proof", [r"So $K \le 2n^2$.", r"Assume $K \le n$. Then $K \le n^2$.", r"So $K \le 3n^2$."]
)
def test_a_statement_is_not_proved_by_itself_or_by_what_its_proof_assumes(proof):
    found = verdicts(lemma(proof))
    assert found[0] == "undecided"
    assert "follows" not in found


def test_a_line_that_is_cited_is_at_hand_however_far_back():
    first = r"\section{One} So \begin{equation} f(x) \le g(x) \label{key} \end{equation}"
    claim = r"\section{Two} %s, $2f(x) \le 2g(x)$."
    assert verdicts(first + claim % r"By \eqref{key}")[-1] == "follows"
    assert verdicts(first + claim % "So")[-1] == "undecided"


@pytest.mark.parametrize(
    "assumed",
    [
        r"$\forall z : 0 \le f(z) \le 1$",
        r"$t \ge 0$, $\forall z : 0 \le f(z) \le 1$ and $a < b$",
        r"$\forall z : \forall w : 0 \le f(z) \le f(w) \le 1$",
    ],
)
def test_what_is_assumed_for_all_values_with_no_range_holds_at_each(assumed):
    *premises, last = check_text(rf"Assume {assumed}. Then $f(3)^2 \le f(3)$.", "tex").steps
    assert {step.verdict for step in premises} == {"given"}
    assert last.verdict == "proved"


def test_a_mean_over_the_sample_is_random():
    setting = r"Let $S$ be a sample of $m$ i.i.d. examples. Let $f$ be a function of one example. "
    mean = r"\mathbb{E}_{z \sim S}[f(z)]"
    assert verdicts(rf"{setting} Then $\mathbb{{E}}[{mean}] = {mean}$.")[-1] not in ACCEPTED


def test_the_variable_of_an_integral_is_no_example():
    tail = r"\int_0^1 \Pr[\mathrm{err}(h_S) > %s]\,d%s"
    assert verdicts(f"We have ${tail % ('t', 't')} = {tail % ('x', 'x')}$.") == ["proved"]
