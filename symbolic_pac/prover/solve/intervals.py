"""The real solution set. The kernel finds and certifies it, and takes exact points from here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from flint import arb, ctx, fmpq

from symbolic_pac.errors import LimitError, PacError, RejectedError
from symbolic_pac.kernel.analysis.factoring import factorise
from symbolic_pac.kernel.analysis.polynomial import Poly, derivative
from symbolic_pac.kernel.numbers import Evaluation, Point, UnsureError
from symbolic_pac.kernel.tails import SolutionSet, solution_set
from symbolic_pac.kernel.tails.spans import Span
from symbolic_pac.kernel.tails.stretches import X
from symbolic_pac.kernel.terms import Term, free_variables, num, size, substitute
from symbolic_pac.prover.display import readable
from symbolic_pac.prover.solve.algebra import Product
from symbolic_pac.prover.solve.roots import gaps, roots
from symbolic_pac.prover.solve.thresholds import NoAnswerError
from symbolic_pac.syntax.entry_points import takes_sympy

_SIMPLE_BITS = 48


@takes_sympy
def real_solutions(formulas: Iterable[Term], name: str, point: Point | None = None) -> SolutionSet:
    """Where all the formulas are defined and true. Ranges are best put before the relation."""
    stated = [substitute(formula, point or {}) for formula in formulas]
    if missing := sorted(frozenset().union(*map(free_variables, stated)) - {name}):
        raise NoAnswerError(f"it needs a value for {', '.join(missing)}")
    own = tuple(root for gap in gaps(stated, name) for root in roots(gap, name))

    def suggest(poly: Poly, span: Span) -> Iterator[Term]:
        yield from _fractions(span.low, span.high)
        yield from _within(own, span)
        yield from _within(_closed_forms(poly), span)

    try:
        return solution_set(stated, name, suggest)
    except (RejectedError, UnsureError, LimitError) as error:
        raise NoAnswerError(str(error)) from None


def _within(terms: tuple[Term, ...], span: Span) -> Iterator[Term]:
    for ball, term in _valued(terms, ctx.prec):
        if span.low < ball < span.high:
            margin = abs(ball) / 2 ** (ctx.prec // 2)  # a root may be a fraction in disguise
            yield from _fractions((ball - margin).lower(), (ball + margin).upper())
            yield term


@lru_cache(maxsize=500)
def _closed_forms(poly: Poly) -> tuple[Term, ...]:
    """The zeros, and those of the slope: a curve can only touch 0 where it turns."""
    parts = poly, *[f for f, e in factorise(derivative(poly, X))[1] if e > 0 and X in f.free]
    return tuple(sorted((r for part in parts for r in roots(readable(part), X.name)), key=size))


@lru_cache(maxsize=500)
def _valued(terms: tuple[Term, ...], bits: int) -> list[tuple[arb, Term]]:
    found = []
    for term in terms:
        with suppress(PacError):
            number = Evaluation({}).value(term)
            short = isinstance(number, fmpq) and number.height_bits() < _SIMPLE_BITS
            found.append((arb(number), _written(number) if short else term))
    return found


def _written(number: fmpq) -> Term:
    return Product(number).term() if number else num(0)


def _fractions(low: arb, high: arb) -> Iterator[Term]:
    """The simplest fraction between two exact numbers, unless it is long."""
    if low < 0 < high:
        yield num(0)
    elif all(end == 0 or 2.0**-_SIMPLE_BITS < abs(end) < 2**_SIMPLE_BITS for end in (low, high)):
        a, b = sorted(abs(m * fmpq(2) ** int(e)) for m, e in (low.man_exp(), high.man_exp()))
        if a < b and (simplest := _simplest(a, b)).height_bits() < _SIMPLE_BITS:
            yield _written(simplest if high > 0 else -simplest)


def _simplest(low: fmpq, high: fmpq) -> fmpq:
    p, q, r, s = 1, 0, 0, 1  # the continued fraction so far is (p*t + r)/(q*t + s)
    while not (whole := low.floor()) + 1 < high and low != whole:
        p, q, r, s = p * whole + r, q * whole + s, p, q
        low, high = 1 / (high - whole), 1 / (low - whole)
    last = whole + 1 if whole + 1 < high else whole + fmpq(1, (1 / (high - whole)).floor() + 1)
    return (p * fmpq(last) + r) / (q * fmpq(last) + s)
