"""Guessing an antiderivative. The kernel checks it by differentiating."""

from __future__ import annotations

from collections.abc import Iterator

from flint import fmpq

from symbolic_pac.kernel.analysis.algebra import Algebra
from symbolic_pac.kernel.analysis.factoring import cancelled
from symbolic_pac.kernel.analysis.polynomial import (
    ZERO,
    Atom,
    Poly,
    derivative,
    raised,
    value_of,
    variable,
)
from symbolic_pac.kernel.terms import Term
from symbolic_pac.prover.work import spend
from symbolic_pac.tactics.algebra.forms import NO_SIGNS, abstracted, polynomial, varies, written

_MOST_ROUNDS = 40
_MOST_BASES = 4  # sums under a power. Wrong guesses breed them, and each multiplies the work.


def antiderivative(integral: Term) -> Term | None:
    """Term by term: take a guess whose derivative has the term, and go on with what is left over.

    That covers powers, substitution, and integration by parts.
    """
    name, body = integral.args[0].name, integral.args[-1]
    x, names = variable(name), abstracted(body)[1]
    if any(varies(variable(each), name, names) for each in names):
        return None
    rest, found = polynomial(body), ZERO
    allowed = _MOST_BASES + _bases(rest)
    for _ in range(_MOST_ROUNDS):
        spend(50 * len(rest.text))
        if _bases(rest) > allowed:
            return None
        if not rest.terms or not cancelled(rest).terms:
            return written(found, names)
        term = Poly(dict(rest.ordered[-1:]))
        fitting = (_fitted(guess, term, rest, x) for guess in _guesses(term, x))
        if (part := next(filter(None, fitting), None)) is None:
            return None
        found, rest = found + part, rest - derivative(part, x)
    return None


def _bases(poly: Poly) -> int:
    return len({pair for monomial in poly.terms for pair in monomial if pair[0].kind == "base"})


def _guesses(term: Poly, x: Atom) -> Iterator[Poly]:
    ((monomial, _),) = term.ordered
    moving = Poly({tuple([pair for pair in monomial if x in pair[0].free]): fmpq(1)})
    for part, exponent in monomial:
        if x in part.free and exponent == -1:
            yield Algebra(NO_SIGNS, assuming=True).log(value_of(part))
        if x in part.free and part.kind == "base":
            yield raised(part.args[0], exponent + 1) if exponent != -1 else ZERO
    if any(part.kind == "exp" and x in part.free for part in moving.atoms):
        yield moving
        yield moving * raised(x.poly, -1) if x in moving.atoms else ZERO
    yield moving * x.poly


def _fitted(guess: Poly, term: Poly, rest: Poly, x: Atom) -> Poly | None:
    """The multiple of the guess whose derivative has the term."""

    def moving(poly: Poly) -> dict[object, Poly]:
        groups: dict[object, Poly] = {}
        for monomial, c in poly.ordered:
            key = tuple([pair for pair in monomial if x in pair[0].free])
            fixed = Poly({tuple([pair for pair in monomial if pair not in key]): c})
            groups[key] = groups.get(key, ZERO) + fixed
        return groups

    (key,) = moving(term)
    slope = moving(derivative(guess, x)).get(key)
    return guess * moving(rest)[key] * raised(slope, -1) if slope else None
