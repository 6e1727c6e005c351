"""A product that sympy has taken apart, put together again as a textbook writes it."""

from collections.abc import Callable, Iterable
from math import gcd
from typing import Any

import sympy

from symbolic_pac.kernel.terms import Term, apply, joined, num

Expr = Any  # sympy has no type annotations
Read = Callable[[Expr], Term]


def product(factors: Iterable[Expr], read: Read) -> Term:
    """sympy writes -a/(2b) as (-1/2) a b**-1."""
    rest = list(factors)
    scale = sympy.Mul(*(factor for factor in rest if factor.is_Rational))
    rest = [factor for factor in rest if not factor.is_Rational]
    scale, above, below = _take_roots(scale, rest, read)
    above += _take_logarithm(rest, read)
    for factor in rest:
        base, exponent = _as_power(factor)
        if exponent.is_Rational and exponent.p < 0 and factor.is_commutative:
            below.append(_power(read(base), -exponent, read))
        else:
            above.append(_power(read(base), exponent, read))
    if not all(factor.is_commutative for factor in rest):
        arrays = sum(not factor.is_commutative for factor in rest)
        above = [*sorted(above[:-arrays], key=_place), *above[-arrays:]]
    else:
        above.sort(key=_place)
    result = joined("mul", [*_unless_one(abs(scale.p)), *above])
    if below := [*_unless_one(scale.q), *sorted(below, key=_place)]:
        result = result / joined("mul", below)
    return -result if scale.p < 0 else result


def _unless_one(number: int) -> list[Term]:
    return [] if number == 1 else [num(int(number))]


def _place(factor: Term) -> int:
    """As in 2 e m ε² (1 - ε) √d ln(1/δ)."""
    if factor.op == "pow" and factor.args[0].op == "var" and factor.args[1].op == "num":
        return 2
    last = {"sqrt": 5, "exp": 6, "log": 7, "sum": 8, "sum_over": 8, "sup": 8}
    return {"e": 0, "pi": 0, "var": 1, "add": 3, **last}.get(factor.op, 4)


def _as_power(factor: Expr) -> tuple[Expr, Expr]:
    return (factor.base, factor.exp) if factor.is_Pow else (factor, sympy.S.One)


def _power(base: Term, exponent: Expr, read: Read) -> Term:
    if exponent is sympy.S.Half:
        return apply("sqrt", base)
    return base if exponent is sympy.S.One else base ** read(exponent)


def _take_roots(scale: Expr, rest: list[Expr], read: Read) -> tuple[Expr, list[Term], list[Term]]:
    """sqrt(2) sqrt(a/m)/2 is sqrt(a/(2m)). Two roots that may be of negative numbers stay apart."""
    roots = [x for x in rest if x.is_Pow and x.exp.is_Rational and abs(x.exp) is sympy.S.Half]
    doubtful = [x for x in roots if not x.base.is_positive]
    roots = [x for x in roots if x not in doubtful[1:] and x.is_commutative]
    if len(roots) < 2:
        return scale, [], []
    inside = sympy.S.One
    for root in roots:
        rest.remove(root)
        if root.base.is_Integer and root.exp > 0:
            shared = gcd(int(root.base), int(scale.q))
            scale, inside = scale * shared, inside * root.base / shared**2
        else:
            inside = _times(inside, root.base, root.exp > 0)
    factors = sympy.Mul.make_args(inside)
    if all(x.p == 1 if x.is_Rational else _as_power(x)[1] == -1 for x in factors):
        return scale, [], [apply("sqrt", product((1 / x for x in factors), read))]
    return scale, [apply("sqrt", product(factors, read))], []


def _times(whole: Expr, part: Expr, is_above: bool) -> Expr:
    """Without evaluation, which would multiply a sum out or cancel what may be 0."""
    parts = sympy.Mul.make_args(part) if is_above else [sympy.Pow(part, -1, evaluate=False)]
    return sympy.Mul(*sympy.Mul.make_args(whole), *parts, evaluate=False)


def _take_logarithm(rest: list[Expr], read: Read) -> list[Term]:
    """log(x)/log(2) is the logarithm to the base 2."""
    logs = {x: _as_power(x) for x in rest if isinstance(_as_power(x)[0], sympy.log)}
    for under, (base, fall) in logs.items():
        if base.args[0].is_Integer and fall.is_Integer and fall < 0:
            for over, (top, rise) in logs.items():
                if rise == -fall:
                    rest[:] = [x for x in rest if x not in (over, under)]
                    both = apply("log", read(top.args[0]), read(base.args[0]))
                    return [_power(both, rise, read)]
    return []
