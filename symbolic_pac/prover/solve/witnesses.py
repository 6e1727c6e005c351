"""Values that meet a problem's assumptions. They show that a form is not vacuous."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from contextlib import suppress

from symbolic_pac import prover
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.numbers import PRECISIONS, Evaluation, Point, precision
from symbolic_pac.kernel.terms import FALSE, Term, apply, free_variables, num, var
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.prover.budget import QUICK
from symbolic_pac.prover.solve.intervals import real_solutions

_VALUES = [num(1, q) for q in (3, 7, 23, 101)] + [num(p) for p in (2, 3, 5, 11, 37, 211, 5003, -3)]
_DRAWS, _TRIES = 16, 200


def on_the_variable(assumptions: Iterable[Term], name: str) -> list[Term]:
    """The assumptions that give the variable its range among the reals."""
    return [a for a in assumptions if name in free_variables(a) and a.op != "integer"]


def _true(formulas: Iterable[Term], point: Point) -> bool:
    with suppress(PacError), precision(PRECISIONS[0]):
        return all(map(Evaluation(point).truth, formulas))
    return False


def draws(formulas: Iterable[Term], given: tuple[Term, ...], name: str) -> Iterator[Point]:
    """A few values for all the other variables that meet what is given of them."""
    names = sorted(frozenset().union(*map(free_variables, formulas)) - {name})
    fixed = tuple(a for a in given if name not in free_variables(a))
    choices = {
        x: [v for v in _VALUES if _true([a for a in fixed if free_variables(a) == {x}], {x: v})]
        for x in names
    }
    rng, left = random.Random(0), _DRAWS if names else 1
    for _ in range(_TRIES if all(choices.values()) else 0):
        if left and _true(fixed, point := {x: rng.choice(choices[x]) for x in names}):
            left -= 1
            yield point
    if left == _DRAWS and (found := prover.find_counterexample(Claim(fixed, FALSE), QUICK)):
        yield {x: found.point.get(x, num(2)) for x in names}


def can_hold(formulas: tuple[Term, ...], name: str) -> bool:
    """Whether the kernel confirms that some values make all the formulas true."""
    whole = apply("integer", var(name)) in formulas
    for point in draws(formulas, formulas, name):
        with suppress(PacError):
            for low, high in real_solutions(on_the_variable(formulas, name), name, point).intervals:
                if not whole or high.value - low.value > 1 or not low.value.is_finite():
                    return True
                near = int(low.value.mid().floor().unique_fmpz() or 0)
                if any(_true(formulas, {**point, name: num(near + k)}) for k in (0, 1)):
                    return True
    return prover.find_counterexample(Claim(formulas, FALSE), QUICK) is not None
