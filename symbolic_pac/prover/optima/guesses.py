"""Where the best value may lie. Nothing here is trusted."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from flint import arb, fmpq

from symbolic_pac.errors import PacError
from symbolic_pac.kernel.analysis.factoring import factorise
from symbolic_pac.kernel.analysis.polynomial import derivative, variable
from symbolic_pac.kernel.numbers import PRECISIONS, Point, precision
from symbolic_pac.kernel.terms import (
    INFINITY,
    Term,
    apply,
    free_variables,
    num,
    substitute,
    subterms,
)
from symbolic_pac.prover.display import readable
from symbolic_pac.prover.optima.answers import ENDLESS
from symbolic_pac.prover.optima.problems import Problem
from symbolic_pac.prover.optima.spellings import TIE, measured, named_logs, normal, seems_true
from symbolic_pac.prover.solve.algebra import (
    natural_logs,
    plus,
    times,
)
from symbolic_pac.prover.solve.roots import branches, gaps, roots

_FAR, _NEARER = num(10**20), num(10**10)


class Guess(NamedTuple):
    place: Term  # it may be an infinity
    side: int = 0  # from which it is only approached: 1 is from above
    is_rounded: bool = False

    def path(self, far: Term) -> Term:
        """It tends to the place as `far` grows."""
        if self.place in ENDLESS:
            return times(num(-self.side), far)
        return plus(self.place, self.side / far) if self.side else self.place


def guesses(problem: Problem) -> list[Guess]:
    """Turning points, kinks and ends; then the ways out of the range."""
    turns = list(dict.fromkeys(_turns(problem.expression, problem.name)))
    ends = [
        Guess(x) for gap in gaps(problem.ranges, problem.name) for x in roots(gap, problem.name)
    ]
    places = [*ends, *(Guess(root) for turn in turns for root in roots(turn, problem.name))]
    ends += _ends(problem)
    places += [*ends, *(end for turn in turns for end in _ends(problem, apply("eq", turn, 0)))]
    if problem.is_whole:
        places, ends = [Guess(n) for x in places for n in _integers_near(x.place)], []
    ways_out = [end._replace(side=side) for end in ends for side in (1, -1)]
    return list(dict.fromkeys([*places, *ways_out, Guess(INFINITY, -1), Guess(-INFINITY, 1)]))


def _turns(expression: Term, name: str) -> Iterator[Term]:
    """Terms that are 0 where the slope is, or where it jumps."""
    named, logs = named_logs(expression, name)
    for smooth in branches(natural_logs(named), name):
        with suppress(PacError, ZeroDivisionError):
            slope = derivative(normal(smooth), variable(name))
            factors = factorise(slope)[1] if slope.terms else ()
            moving = [f for f, e in factors if e > 0 and variable(name) in f.free]
            yield from (substitute(readable(f), logs) for f in moving)
    for part in subterms(expression):
        if part.op in ("abs", "max", "min") and name in free_variables(part):
            yield from (a - b for a, b in combinations(part.args, 2))
            yield from part.args[: part.op == "abs"]


def _ends(problem: Problem, *formulas: Term) -> Iterator[Guess]:
    found = problem.where(*formulas)
    for end in (end for pair in (found.intervals if found else ()) for end in pair):
        if end.value.is_finite():
            yield Guess(end.exact or num(fraction(end.value)), is_rounded=end.exact is None)


def fraction(ball: arb) -> fmpq:
    mantissa, exponent = ball.mid().man_exp()
    return mantissa * fmpq(2) ** int(exponent)


def _integers_near(place: Term) -> list[Term]:
    if free_variables(place):
        return [place, apply("floor", place), apply("ceil", place)]
    ball = measured(place, {})
    return [] if ball is None else [num(fraction(ball).floor() + step) for step in (0, 1, -1)]


def winner(problem: Problem, candidates: list[Guess], point: Point) -> Guess | None:
    """The guess that does best at these values. Of equals, the first."""

    def is_in_range(place: Term) -> bool:
        return place not in ENDLESS and all(seems_true(a, point) for a in problem.admits(place))

    def cost(place: Term) -> arb:
        found = measured(substitute(problem.cost, {problem.name: place}), point)
        return arb("nan") if found is None else found

    best, least = None, arb("inf")
    with precision(PRECISIONS[1]):
        for guess in candidates:
            if not is_in_range(guess.path(_FAR)) or (guess.side and is_in_range(guess.place)):
                continue
            here = cost(guess.path(_FAR))
            if here + abs(here) * TIE < least and not here > cost(guess.path(_NEARER)):
                best, least = guess, here
    return best
