"""Real points, the open stretches between them, and the values of a polynomial on either.

A polynomial here is in the one variable X, and is smooth on its stretch: nothing that it divides
by, or takes a root or a logarithm of, is 0 there. Use all of this inside `precision`.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce

from flint import arb, ctx, fmpq

from symbolic_pac.errors import LimitError, RejectedError
from symbolic_pac.kernel.analysis.algebra import Algebra
from symbolic_pac.kernel.analysis.context import Context
from symbolic_pac.kernel.analysis.factoring import factorise, is_zero
from symbolic_pac.kernel.analysis.polynomial import (
    Atom,
    Exponent,
    Monomial,
    Poly,
    as_fmpq,
    atom,
    constant,
    to_term,
    total,
    variable,
)
from symbolic_pac.kernel.numbers import UnsureError, enclose
from symbolic_pac.kernel.tails.spans import ENDLESS, POSITIVE, ZERO, Span
from symbolic_pac.kernel.terms import Term

X = variable("the unknown")
_SHARE = 0.4721  # not a half, so that a cut misses the round numbers where zeros tend to lie


def certain_sign(number: arb) -> int:
    """0 if the enclosure does not tell."""
    return 1 if number > 0 else -1 if number < 0 else 0


@lru_cache(maxsize=2_000)
def _collected(poly: Poly, bits: int) -> list[tuple[arb, Monomial]]:
    sums: dict[Monomial, list[Poly]] = {}
    for monomial, c in poly.ordered:
        moving = [pair for pair in monomial if X in pair[0].free]
        if any(part.kind not in ("var", "log", "exp", "base") for part, _ in moving):
            raise UnsureError("a term is not known to be smooth")
        fixed = Poly({tuple([pair for pair in monomial if pair not in moving]): c})
        # One exponential for all, or 9^x/10^x would be infinity times 0.
        power = total([part.args[0] * constant(e) for part, e in moving if part.kind == "exp"])
        moving = [pair for pair in moving if pair[0].kind != "exp"]
        moving += [(atom("exp", power), 1)] if power.terms else []
        sums.setdefault(tuple(sorted(moving)), []).append(fixed)
    return [(_accurate(to_term(total(parts)), bits), moving) for moving, parts in sums.items()]


def _accurate(term: Term, bits: int) -> arb:
    number = arb(enclose(term, bits=bits))
    return number if number.rel_accuracy_bits() > 0.8 * bits else arb(enclose(term, bits=8 * bits))


def summands(poly: Poly) -> list[tuple[arb, Monomial]]:
    """Each product of atoms that depend on X, with its coefficient."""
    return _collected(poly, ctx.prec)


@dataclass(eq=False)
class Mark:
    """One real number, which lies in `ball`, or an infinity."""

    ball: arb
    exact: Term | None = None
    poly: Poly | None = None  # the normal form of `exact`
    zeros: set[Poly] = field(default_factory=set)  # these are smooth around it, and 0 at it
    _powers: dict[tuple[Atom, Exponent], arb] = field(default_factory=dict)

    def value(self, poly: Poly) -> arb:
        """Finite only if the polynomial is defined and continuous here."""
        return sum((c * self.product(monomial) for c, monomial in summands(poly)), arb(0))

    def product(self, monomial: Monomial) -> arb:
        result = arb(1)
        for pair in monomial:
            if pair not in self._powers:
                self._powers[pair] = self._power(*pair)
            result *= self._powers[pair]
        return result

    def _power(self, part: Atom, exponent: Exponent) -> arb:
        inner, q = self.ball if part == X else self.value(part.args[0]), as_fmpq(exponent)
        if part.kind == "log":
            inner = inner.log()
        if not inner.is_finite():
            return arb.nan()
        return (inner * q).exp() if part.kind == "exp" else inner if q == 1 else inner**q

    def sign(self, poly: Poly) -> int | None:
        """Of the polynomial's limit here, or None if that is unknown."""
        if not self.ball.is_finite():
            return None
        if found := certain_sign(self.value(poly)):
            return found
        if not {poly.primitive, (-poly).primitive}.isdisjoint(self.zeros):
            return 0
        if self.poly is not None:
            algebra = Algebra(Context({}))
            with suppress(RejectedError, LimitError, ZeroDivisionError):
                if is_zero(algebra.substitute(poly, {X: self.poly})) and not algebra.obligations:
                    return 0
        return None


def _between(low: arb, high: arb) -> arb:
    """Halfway in value, in logarithm or in the logarithm's size, whichever finds a scale sooner."""
    if low < 0:
        return -_between(-high, -low) if high <= 0 else arb(0)
    if not high.is_finite():
        return low * (low + 2) + _SHARE
    if low == 0:
        return high * _SHARE * high.min(arb(1))
    return (low * high).sqrt() if high > 8 * low else low + (high - low) * _SHARE


class Stretch:
    """The real numbers strictly between two marks."""

    def __init__(self, low: Mark, high: Mark) -> None:
        self.low, self.high = low, high
        ends = Span.between(low.ball, low.ball), Span.between(high.ball, high.ball)
        self.whole, self.inner = ends[0] | ends[1], Span(ends[0].high, ends[1].low)
        self._powers: dict[tuple[Atom, Exponent], Span] = {}

    def has(self, ball: arb) -> bool:
        return bool(ball.is_finite() and self.inner.low < ball < self.inner.high)

    @cached_property
    def middle(self) -> Mark:
        low, high = self.inner.low, self.inner.high
        if low < 0 < high:
            low, high = (arb(0), high) if high > -low else (low, arb(0))
        if not self.has(ball := _between(low, high).mid()):
            raise UnsureError("two points are too close to tell apart")
        return Mark(ball)

    @cached_property
    def probes(self) -> list[Mark]:
        """Points from end to end. A sign that differs among them is not worth an attempt."""
        middle, step = self.middle.ball, arb(2) ** (ctx.prec // 4)
        near = [
            end + (middle - end) / step
            if end.is_finite()
            else middle + way * step * (1 + middle**2)
            for way, end in ((-1, self.inner.low), (1, self.inner.high))
        ]
        return [self.middle, *[Mark(ball.mid()) for ball in near]]

    def steady_sign(self, poly: Poly) -> int:
        """Of a polynomial that is known to be 0 nowhere on the stretch."""
        if found := certain_sign(self.middle.value(poly)):
            return found
        raise UnsureError("too close to 0 to tell the sign")

    def span(self, poly: Poly) -> Span:
        result = ZERO
        for c, monomial in summands(poly):
            for pair in monomial:
                if pair not in self._powers:
                    self._powers[pair] = self._power(*pair)
            result += reduce(
                Span.__mul__, map(self._powers.__getitem__, monomial), Span.between(c, c)
            )
        return result

    def _power(self, part: Atom, exponent: Exponent) -> Span:
        inner, q = self.whole if part == X else self.span(part.args[0]), as_fmpq(exponent)
        if part.kind == "exp":
            return (inner * Span.between(q, q)).exp()
        if part.kind == "log":
            inner = (inner & POSITIVE).log()
        if q == 1:
            return inner
        if q < 0 or q.q != 1:
            inner &= POSITIVE if self.steady_sign(Poly({((part, 1),): fmpq(1)})) > 0 else -POSITIVE
        above, below = (_raised(side & POSITIVE, q) for side in (inner, -inner))
        below = -below if q.p % 2 else below
        return above if inner.low >= 0 else below if inner.high <= 0 else above | below


def _raised(span: Span, q: fmpq) -> Span:
    size = span.rising(lambda end: end ** abs(q) if end > 0 else arb(0)) & POSITIVE
    return size if q > 0 else size.inverse(1)


class StretchAlgebra(Algebra):
    """For values that are smooth on a stretch, where a domain fixes its factors' signs."""

    def __init__(self, stretch: Stretch) -> None:
        super().__init__(Context({}), assuming=True)
        self.stretch = stretch

    def demand(self, poly: Poly, strict: bool) -> None:
        self.demand_nonzero(poly)

    def demand_nonzero(self, poly: Poly) -> None:
        if X in poly.free and not self.context.sign(poly)[1]:
            for part in (*[factor for factor, _ in factorise(poly)[1]], poly):
                self.context = self.context.assume(
                    part.scaled(self.stretch.steady_sign(part)), True
                )


def real_line() -> Stretch:
    return Stretch(Mark(-ENDLESS), Mark(ENDLESS))
