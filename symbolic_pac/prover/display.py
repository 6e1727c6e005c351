"""Polynomials as a person writes them: no factor 1, roots as roots, and sides without minus."""

from __future__ import annotations

import json
from fractions import Fraction

from flint import fmpq

from symbolic_pac.kernel.analysis.factoring import factorise
from symbolic_pac.kernel.analysis.polynomial import (
    Atom,
    Exponent,
    Monomial,
    Poly,
    constant,
    product,
)
from symbolic_pac.kernel.terms import (
    E,
    Term,
    apply,
    decode,
    free_variables,
    joined,
    num,
    substitute,
    var,
)


def readable(poly: Poly, strict: bool | None = None) -> Term:
    """The polynomial, or with `strict` given, the statement that it is > 0 or >= 0."""
    if strict is None:
        ordered = sorted(poly.ordered, key=lambda term: (term[1] < 0, not term[0]))
        parts = [_product(m, c) if c > 0 else -_product(m, -c) for m, c in ordered]
        return joined("add", parts)
    larger = Poly({monomial: c for monomial, c in poly.terms.items() if c > 0})
    left, right = readable(larger), readable(larger - poly)
    if not larger.free and poly.free:
        return apply("lt" if strict else "le", right, left)
    return apply("gt" if strict else "ge", left, right)


def conditions(poly: Poly, strict: bool) -> list[Term]:
    """That the polynomial is > 0 or >= 0, with no power written out: x != 2 for (x - 2)^4 > 0."""
    scale, factors = factorise(poly)
    if not strict or any(not isinstance(k, int) or k < 1 for _, k in factors):
        return [readable(poly, strict)]
    odd = product([factor for factor, k in factors if k % 2]).scaled(1 if scale > 0 else -1)
    parts = [readable(_monic(odd), True)] if odd.rational is None else []
    if scale <= 0 and not parts:
        return [readable(poly, strict)]
    nonzero = [readable(_monic(factor), True).args for factor, k in factors if k % 2 == 0]
    parts += [apply("ne", *sorted(sides, key=lambda s: not free_variables(s))) for sides in nonzero]
    return parts


def _monic(poly: Poly) -> Poly:
    """A positive multiple in which some unknown has no factor."""
    leading = [abs(c) for monomial, c in poly.ordered if monomial]
    return poly.scaled(1 / min(leading))


def _product(monomial: Monomial, c: fmpq) -> Term:
    above = [num(c.p)] if c.p != 1 else []
    below = [num(c.q)] if c.q != 1 else []
    powers: dict[Poly, Poly] = {}  # exponentials, gathered by their base
    for part, exponent in sorted(
        monomial, key=lambda pair: (bool(pair[0].free), pair[0].kind != "var")
    ):
        if part.kind == "exp":
            base, power = _as_power(part.args[0] * constant(exponent))
            powers[base] = powers.get(base, Poly({})) + power
        else:
            (above if exponent > 0 else below).append(_power(part, max(exponent, -exponent)))
    for base, power in powers.items():
        if base.terms:
            above.append(readable(base) ** readable(power))
        else:
            above.append(E if power.rational == 1 else apply("exp", readable(power)))
    top = joined("mul", above)
    return top / joined("mul", below) if below else top


def _as_power(argument: Poly) -> tuple[Poly, Poly]:
    """exp(b log a) as (a, b); a is 0 for a plain exponential."""
    logs = [part for part in argument.atoms if part.kind == "log"]
    if len(logs) == 1 and (power := argument.coefficients(logs[0]).get(1)):
        return logs[0].args[0], power
    return Poly({}), argument


def _power(part: Atom, exponent: Exponent) -> Term:
    args = [readable(arg) for arg in part.args]
    if part.kind in ("var", "index"):
        term = var(part.name if part.kind == "var" else "ijl"[int(part.name) % 3])
    elif part.kind == "sum":
        term = apply("sum", args[2], args[0], args[1], args[3])
    elif part.kind == "opaque":
        shape = decode(json.loads(part.name))
        term = substitute(shape, dict(zip(sorted(free_variables(shape)), args, strict=True)))
    else:
        term = args[0] if part.kind == "base" else Term(part.kind, tuple(args), part.name)
    if exponent == Fraction(1, 2):
        return apply("sqrt", term)
    return term if exponent == 1 else term ** readable(constant(exponent))
