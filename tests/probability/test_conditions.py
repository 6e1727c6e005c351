"""Each condition of each law is needed, and the kernel still demands it.

`conditions.txt` has a line for each: the law, the condition, and either the seed at which the
search soon finds a counterexample to the law without it, or the reason why there is none:

    finite  it is about integrability, finiteness or boundedness, which no finite model lacks
    size    it makes a size a count or puts limits in order, and the models' values outside it
            happen to keep the law
    open    no small model breaks the law without it; it is kept as the source states it

A new condition needs no line if the search refutes the law without it.
"""

from pathlib import Path

import pytest

from symbolic_pac.kernel.language import card, space
from symbolic_pac.kernel.laws import STATEMENTS, stated
from symbolic_pac.kernel.terms import num, var
from tests.probability.worlds import RESTART, search

LINES = (Path(__file__).parent / "conditions.txt").read_text(encoding="utf-8").splitlines()
TABLE = {(law, condition): word for law, condition, word in (x.split(" | ") for x in LINES)}
REASONS, TRIES = {"finite", "size", "open"}, 300

c, k, m, n, t, A, D = map(var, "ckmntAD")
_ONE_COIN = [m >= 2, m <= 2, card(A) <= 1, card(space(D)) <= 2]
_SPLIT = [*_ONE_COIN, k >= 2, k <= 2]
# Where these bounds say anything at all, which chance alone would hardly hit.
NARROWED = {
    "symmetrization-of-gap": [m >= 4, t > 0, t <= num(3, 4), card(space(D)) <= 2],
    "random-split": [*_SPLIT, n >= 2, t <= 1],
    "random-split-of-subset": [*_SPLIT, n >= 2, t <= 1],
    "hypergeometric": [*_SPLIT, c >= num(1, 6), c < num(1, 4)],
    "random-swaps": [*_ONE_COIN, t > num(1, 2), t < 1],
}


def refutes(law, condition, seed):
    claim = STATEMENTS[law]
    others = [each for each in claim.assumptions if each != condition]
    others += NARROWED.get(law, []) if condition.op in ("distributed", "mutual") else []
    return any(search(others, [condition, claim.conclusion], seed=seed, steps=RESTART))


@pytest.mark.parametrize(
    ("law", "condition"),
    [
        pytest.param(law, condition, id=f"{law}-{place}")
        for law, claim in STATEMENTS.items()
        for place, condition in enumerate(dict.fromkeys(claim.assumptions))
        if TABLE.get((law, repr(condition))) not in REASONS
    ],
)
def test_a_law_is_false_without_its_condition(law, condition):
    first = int(TABLE.get((law, repr(condition)), 0))
    is_refuted = any(refutes(law, condition, seed) for seed in range(first, first + TRIES))
    assert is_refuted, f"give conditions.txt the line '{law} | {condition!r} | <reason>'"


@pytest.mark.parametrize("law", dict.fromkeys(law for law, _ in TABLE))
def test_the_kernel_demands_every_listed_condition(law):
    listed = {condition for name, condition in TABLE if name == law}
    assert listed <= set(map(repr, stated(law).assumptions))
