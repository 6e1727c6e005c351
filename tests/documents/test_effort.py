"""Work is counted, so a verdict depends on the document alone."""

import pytest

from symbolic_pac import limits
from symbolic_pac.documents import check_text
from symbolic_pac.documents.symbols.chance.scripts import left_open
from symbolic_pac.kernel.terms import apply, var
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.prover.work import OutOfWorkError, allowing, remembered, spend
from symbolic_pac.theory.models import try_models

MARKOV = r"Let $X \ge 0$ be a random variable and $a > 0$. Then $\Pr[X \ge 3a] \le E[X]/(3a)$."
ACCEPTED = ("proved", "follows")


def test_a_remembered_answer_costs_what_it_did_at_first():
    calls = []

    @remembered
    def square(x):
        calls.append(x)
        spend(70)
        return x * x

    with allowing(100) as allowance:
        assert (square(3), allowance.spent) == (9, 70)
        with pytest.raises(OutOfWorkError):
            square(3)
    assert calls == [3]


def test_a_search_that_was_cut_short_is_not_remembered_as_a_failure():
    @remembered
    def found():
        spend(70)
        return True

    with pytest.raises(OutOfWorkError), allowing(50):
        found()
    assert found()


def test_an_earlier_check_does_not_pay_for_a_later_one(monkeypatch):
    assert check_text(MARKOV).steps[-1].verdict.value in ACCEPTED
    monkeypatch.setattr(limits, "STEP_WORK", 100)
    assert check_text(MARKOV).steps[-1].verdict.value in ("tested", "undecided")


def test_a_long_document_still_gets_its_proofs():
    sums = "\n\n".join(f"We have ${n} + 1 = {n + 1}$." for n in range(80))
    steps = check_text(f"{sums}\n\n# Tails\n\n{MARKOV}").steps
    assert steps[-1].verdict.value in ACCEPTED


def test_a_remembered_answer_has_its_own_bound_letter():
    over_x, over_z = (apply("sum", var(name), 1, var("n"), var(name)) for name in "xz")
    assert over_x == over_z
    names = frozenset("x")
    assert (left_open(over_x, names), left_open(over_z, names)) == (names, frozenset())


def test_a_counterexample_names_the_bound_letter_of_its_own_claim():
    for letter in map(var, "ik"):
        claim = Claim((), apply("forall", letter, apply("range", 1, 5), letter <= 3))
        assert [*try_models(claim, thorough=True).confirmed().values] == [letter.name]
