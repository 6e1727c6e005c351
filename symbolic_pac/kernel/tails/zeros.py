"""All the zeros of a smooth polynomial on a stretch.

The stretch is cut until each part has one sign, or is monotone between ends of opposite signs. A
zero that the curve only touches must be suggested, and is then confirmed by algebra.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from flint import arb, ctx, fmpq

from symbolic_pac import limits
from symbolic_pac.errors import LimitError, PacError
from symbolic_pac.kernel.analysis.algebra import Algebra
from symbolic_pac.kernel.analysis.context import Context
from symbolic_pac.kernel.analysis.factoring import factorise
from symbolic_pac.kernel.analysis.polynomial import (
    ONE,
    ZERO,
    Monomial,
    Poly,
    derivative,
    expanded,
    raised,
    times,
)
from symbolic_pac.kernel.analysis.translation import value
from symbolic_pac.kernel.numbers import Evaluation, UnsureError
from symbolic_pac.kernel.tails.spans import POSITIVE, Span
from symbolic_pac.kernel.tails.stretches import (
    Mark,
    Stretch,
    StretchAlgebra,
    X,
    certain_sign,
    summands,
)
from symbolic_pac.kernel.terms import Term, num

# Untrusted: numbers that may be zeros of the polynomial within the span.
Suggest: TypeAlias = Callable[[Poly, Span], Iterable[Term]]

_DEPTH = 3  # derivatives; more beside a pole, or a zero that is only touched
_LONGEST = 200  # terms that are still worth a derivative
_FARTHEST = arb(2) ** 2**40


@lru_cache(maxsize=1_000)
def _slope(poly: Poly) -> Poly:
    return derivative(poly, X)


def _over(monomial: Monomial, divisor: Monomial) -> Poly:
    return expanded([(times(monomial, tuple([(part, -e) for part, e in divisor])), fmpq(1))])


@lru_cache(maxsize=1_000)
def factors(poly: Poly) -> list[Poly]:
    """Those that may be 0, which denominators, roots and exponentials never are."""
    found = []
    for factor, exponent in factorise(poly)[1]:
        if exponent > 0 and exponent.denominator == 1:
            growths = [
                [p for p in m if p[0].kind == "exp" and X in p[0].free] for m in factor.terms
            ]
            found.append(factor * _over((), tuple(min(growths))))
    return found


def _has_bare_logarithms(poly: Poly) -> bool:
    """A derivative removes them, but not once the denominators have been cleared."""
    products = [monomial for _, monomial in summands(poly)]
    logs = [m for m in products if any(part.kind == "log" for part, _ in m)]
    divided = any(e < 0 for monomial in products for _, e in monomial)
    return divided and bool(logs) and all(len(m) == 1 and m[0][1] == 1 for m in logs)


def _span_sign(span: Span) -> int:
    return 1 if span.low > 0 else -1 if span.high < 0 else 0


class Zeros:
    def __init__(self, suggest: Suggest) -> None:
        self.suggest, self.work_left = suggest, limits.SOLUTION_SET_WORK

    def of(self, poly: Poly, stretch: Stretch) -> list[Mark]:
        """In increasing order. The polynomial must not be 0 throughout."""
        marks = [stretch.low, stretch.high]
        for factor in factors(poly):
            parts = [Stretch(*ends) for ends in pairwise(marks)]
            marks = marks[:1]
            for part in parts:
                marks += [*self._of_factor(factor, part), part.high]
        return marks[1:-1]

    def _of_factor(self, poly: Poly, whole: Stretch) -> list[Mark]:
        found: list[Mark] = []
        ends, pending = {whole.low, whole.high}, [whole]
        while pending:
            part = pending.pop()
            if (
                part.low is not whole.low
                and poly.primitive in part.low.zeros
                and part.low not in found
            ):
                found.append(part.low)
            if self._has_one_sign(
                poly, part, [end for end in (part.low, part.high) if end in ends]
            ):
                continue
            cut = self._suggested_zero(poly, part)
            if cut is None and self._crosses_once(poly, part):
                found.append(self._crossing(poly, part))
                continue
            if cut is None and part.has(arb(0)):
                cut = Mark(arb(0), num(0), ZERO)
            if cut is None:
                cut = part.middle
                if not 1 / _FARTHEST < abs(cut.ball) < _FARTHEST:
                    raise LimitError("the sign was not settled at an end of the range")
            else:
                ends.add(cut)
            if (sign := cut.sign(poly)) is None:
                raise UnsureError("too close to 0 to tell the sign")
            if sign == 0:
                cut.zeros.add(poly.primitive)
            pending += [Stretch(cut, part.high), Stretch(part.low, cut)]
        return found

    def _suggested_zero(self, poly: Poly, part: Stretch) -> Mark | None:
        for term in self.suggest(poly, part.inner):
            with suppress(PacError):
                mark = Mark(arb(Evaluation({}).value(term)), term)
                if part.has(mark.ball) and not certain_sign(mark.value(poly)):
                    mark.poly = value(Algebra(Context({}), assuming=True), term, {})
                    if mark.sign(poly) == 0:
                        return mark
        return None

    def _crosses_once(self, poly: Poly, part: Stretch) -> bool:
        opposite = {part.low.sign(poly), part.high.sign(poly)} == {1, -1}
        return opposite and self._sign(_slope(poly), part, _DEPTH) != 0

    def _crossing(self, poly: Poly, part: Stretch) -> Mark:
        """Bisect, with both ends kept off the zero, until half of the bits are known."""
        first, close = part.low.sign(poly), arb(2) ** -(ctx.prec // 2)
        inside = part
        while not (
            part.has(ball := inside.whole.low.union(inside.whole.high))
            and ball.rad() < close * abs(ball)
        ):
            self._spend(1)
            side = inside.steady_sign(poly) == first
            inside = Stretch(
                *((inside.middle, inside.high) if side else (inside.low, inside.middle))
            )
        mark = self._suggested_zero(poly, inside) or Mark(ball)
        mark.zeros.add(poly.primitive)
        return mark

    def _spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise UnsureError(f"no sign was settled within {limits.SOLUTION_SET_WORK:,} enclosures")

    def _has_one_sign(self, poly: Poly, part: Stretch, ends: list[Mark]) -> bool:
        """At an end there may be a pole, a zero or an infinity, which no cut gets past."""
        with suppress(LimitError):  # a derivative grew too large, so smaller parts must do
            if len(ends) != 1 or ends[0].sign(poly):
                return self._sign(poly, part, _DEPTH) != 0
            (end,) = ends
            if end.sign(poly) == 0 and (slope := end.value(_slope(poly))).is_finite():
                return self._sign(poly, part, _DEPTH * (1 if certain_sign(slope) else 3)) != 0
            if self._sign(poly, part, _DEPTH, end):
                return True
            if self._likely_sign(poly, part) and (chart := _chart(poly, part, end)):
                return self._sign(*chart, 2 * _DEPTH, chart[1].low) != 0
        return False

    def _likely_sign(self, poly: Poly, part: Stretch) -> int:
        signs = {certain_sign(mark.value(poly)) for mark in part.probes} - {0}
        return signs.pop() if len(signs) == 1 else 0

    def _sign(self, poly: Poly, part: Stretch, depth: int, end: Mark | None = None) -> int:
        """1 or -1 if the polynomial has that sign all along the stretch, and 0 if unknown."""
        self._spend(2 + len(poly.terms))
        if (found := _span_sign(part.span(poly))) or not self._likely_sign(poly, part):
            return found
        settled = all(self._is_nonzero(factor, part, depth, end) for factor in factors(poly))
        if not settled and depth and _has_bare_logarithms(poly):
            settled = self._leaves_zero(poly, part, depth - 1, end)
        return certain_sign(part.middle.value(poly)) if settled else 0

    def _is_nonzero(self, poly: Poly, part: Stretch, depth: int, end: Mark | None) -> bool:
        only = poly.sole_atom
        if _span_sign(part.span(poly)):
            return True
        if only == X:
            return bool(part.whole.low >= 0 or part.whole.high <= 0)
        if only and only.kind == "log":
            return self._sign(only.args[0] - ONE, part, depth, end) != 0
        if not depth or len(poly.terms) > _LONGEST or not self._likely_sign(poly, part):
            return False
        if self._leaves_zero(poly, part, depth - 1, end):
            return True
        if end is None:
            return False
        return self._is_dominated(poly, part, depth - 1, end) or any(
            self._sign(other, part, depth // 2, end) for other in _with_the_same_zeros(poly, part)
        )

    def _leaves_zero(self, poly: Poly, part: Stretch, depth: int, end: Mark | None) -> bool:
        """Monotone, and at one of the two ends already at 0 or on the side to which it moves."""
        way = self._likely_sign(_slope(poly), part)
        return (
            way != 0
            and (part.low.sign(poly) in (0, way) or part.high.sign(poly) in (0, -way))
            and self._sign(_slope(poly), part, depth, end) == way
        )

    def _is_dominated(self, poly: Poly, part: Stretch, depth: int, end: Mark) -> bool:
        """Divide by the largest term. A quotient that shrinks towards the end is largest away."""
        terms, other = summands(poly), part.high if end is part.low else part.low
        _, lead = max(terms, key=lambda t: abs(t[0] * part.middle.product(t[1])).mid())
        if len(terms) < 2 or not self._sign(Poly({lead: fmpq(1)}), part, depth, end):
            return False
        total = Span.between(0, 0)
        for c, monomial in terms:
            span = part.span(ratio := _over(monomial, lead))
            if monomial != lead and (side := self._sign(ratio, part, depth, end)):
                span &= POSITIVE if side > 0 else -POSITIVE
                shrinking = side if end is part.low else -side
                edge = other.value(ratio)
                if edge.is_finite() and self._sign(_slope(ratio), part, depth, end) == shrinking:
                    span &= Span.between(0, 0) | Span.between(edge, edge)
            total += span * Span.between(c, c)
        return _span_sign(total) != 0


def _with_the_same_zeros(poly: Poly, part: Stretch) -> Iterator[Poly]:
    """Where the largest terms cancel: a - b as a^2 - b^2 or log a - log b, and a as exp(a) - 1."""
    signs = {m: certain_sign(part.middle.value(Poly({m: c}))) for m, c in poly.terms.items()}
    a = Poly({m: c for m, c in poly.terms.items() if signs[m] > 0})
    b, algebra = a - poly, StretchAlgebra(part)
    moving = [pair for monomial in poly.terms for pair in monomial if X in pair[0].free]
    with suppress(PacError):
        if any(e.denominator == 2 and atom.kind != "exp" for atom, e in moving):
            yield a * a - b * b  # a multiple of a - b
        if any(atom.kind == "log" for atom, _ in moving):
            yield algebra.exp(poly) - ONE
        never_zero = all(atom.kind == "exp" for atom in poly.atoms)
        if never_zero and len(a.terms) == len(b.terms) == 1:
            yield algebra.log(a) - algebra.log(b)


def _chart(poly: Poly, part: Stretch, end: Mark) -> tuple[Poly, Stretch] | None:
    """The same values in a variable that is 0 at the end, where poles and limits are plain."""
    other, way = (part.high, 1) if end is part.low else (part.low, -1)
    if not end.ball.is_finite() and other.ball * way < 0:
        new, reach = raised(X.poly, -1).scaled(-way), 1 / abs(other.ball)
    elif end.poly is not None and end.poly.terms and other.ball.is_finite():
        new, reach = end.poly + X.poly.scaled(way), abs(other.ball - end.ball)
    else:
        return None
    stretch = Stretch(Mark(arb(0), num(0), ZERO), Mark(reach))
    try:
        algebra = StretchAlgebra(stretch)
        algebra.demand_nonzero(X.poly)
        summands(moved := algebra.substitute(poly, {X: new}))
    except PacError:
        return None
    return moved, stretch
