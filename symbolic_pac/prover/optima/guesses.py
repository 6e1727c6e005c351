"""Where the best value may lie, and its shortest spelling. Nothing here is trusted."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from flint import arb, fmpq

from symbolic_pac.errors import PacError
from symbolic_pac.kernel.analysis.factoring import cancelled, factorise
from symbolic_pac.kernel.analysis.polynomial import Poly, derivative, variable
from symbolic_pac.kernel.analysis.translation import value
from symbolic_pac.kernel.numbers import PRECISIONS, Evaluation, Point, precision
from symbolic_pac.kernel.terms import (
    INFINITY,
    Term,
    apply,
    free_variables,
    joined,
    num,
    substitute,
    subterms,
)
from symbolic_pac.prover.display import readable
from symbolic_pac.prover.optima.problems import Problem
from symbolic_pac.prover.solve.algebra import (
    Product,
    factored,
    merged_logs,
    natural_logs,
    plus,
    polished,
    summands,
    tidied,
    times,
)
from symbolic_pac.prover.solve.roots import branches, gaps, positive_algebra, roots
from symbolic_pac.syntax import to_text

_FAR = num(10**20)
_TIE = fmpq(1, 10**60)


class Guess(NamedTuple):
    place: Term  # it may be an infinity
    side: int = 0  # from which it is only approached: 1 is from above
    is_rounded: bool = False

    def path(self, far: Term) -> Term:
        """It tends to the place as `far` grows."""
        if self.place in (INFINITY, -INFINITY):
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


def _normal(term: Term) -> Poly:
    return value(positive_algebra(term), term, {})


def _turns(expression: Term, name: str) -> Iterator[Term]:
    """Terms that are 0 where the slope is, or where it jumps."""
    for smooth in branches(natural_logs(expression), name):
        with suppress(PacError, ZeroDivisionError):
            slope = derivative(_normal(smooth), variable(name))
            factors = factorise(slope)[1] if slope.terms else ()
            yield from (readable(f) for f, e in factors if e > 0 and variable(name) in f.free)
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


def measured(term: Term, point: Point) -> arb | None:
    with suppress(PacError), precision(PRECISIONS[1]):
        ball = arb(Evaluation(point).value(term))
        return ball if ball.is_finite() else None
    return None


def seems_true(formula: Term, point: Point) -> bool:
    """A tie that no enclosure settles counts as an equality."""
    if formula.op in ("le", "ge", "eq") and _are_close(*formula.args, point):
        return True
    with suppress(PacError), precision(PRECISIONS[1]):
        return Evaluation(point).truth(formula)
    return False


def _are_close(first: Term, second: Term, point: Point) -> bool:
    gap, whole = measured(first - second, point), measured(first, point)
    return gap is not None and whole is not None and not abs(gap) > abs(whole) * _TIE


def winner(problem: Problem, candidates: list[Guess], point: Point) -> Guess | None:
    """The guess that does best at these values. Of equals, the first."""

    def is_in_range(place: Term) -> bool:
        return all(seems_true(condition, point) for condition in problem.admits(place))

    best: tuple[Guess, arb] | None = None
    for guess in candidates:
        place = guess.path(_FAR)
        if not is_in_range(place) or (guess.side and is_in_range(guess.place)):
            continue
        cost = measured(problem.cost, {**point, problem.name: substitute(place, point)})
        with precision(PRECISIONS[1]):
            if cost is not None and (best is None or cost < best[1] - abs(best[1]) * _TIE):
                best = guess, cost
    return best[0] if best else None


def shortest(term: Term, points: list[Point]) -> Term:
    """Of the spellings that agree with it at these points."""
    forms = [term]
    with suppress(PacError, ZeroDivisionError):
        forms.append(tidied(term))
        normal = cancelled(_normal(natural_logs(term)))
        forms.append(readable(normal))
        scale, factors = factorise(normal) if normal.terms else (0, ())
        forms.append(times(num(scale), *(readable(f) ** num(fmpq(str(e))) for f, e in factors)))
    for rewrite in (merged_logs, factored, _under_roots, polished):
        with suppress(PacError, ZeroDivisionError):
            forms += map(rewrite, list(dict.fromkeys(forms)))
    forms = sorted(dict.fromkeys(forms), key=lambda form: len(to_text(form)))
    return next((f for f in forms if all(_are_close(term, f, point) for point in points)), term)


def _under_roots(term: Term) -> Term:
    """sqrt(T*log(n)/2) for sqrt(2)*sqrt(T)*sqrt(log(n))/2."""
    parts = []
    for part in summands(term):
        forms = [part.term()]
        for degree in sorted({q.q for q in part.powers.values()} - {1}):
            rooted = {base: q for base, q in part.powers.items() if q.q == degree}
            for number in (fmpq(1), abs(part.number)):
                inside = Product(number**degree)
                for base, q in rooted.items():
                    inside.include(base, q * degree)
                rest = {base: q for base, q in part.powers.items() if base not in rooted}
                root = {inside.term(): fmpq(1, degree)}
                forms.append(Product(part.number / number, rest | root).term())
        parts.append(min(forms, key=lambda form: len(to_text(form))))
    return joined("add", parts)
