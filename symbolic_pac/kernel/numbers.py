"""Rigorous evaluation at a point: exact rationals while they stay small, else Arb enclosures.

Arb's comparisons mean "certainly", so none is ever negated here, and every node checks its own
domain, because Arb loses a nan in `nan**0`.
"""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import reduce
from typing import TypeAlias

from flint import arb, ctx, fmpq, fmpq_poly, fmpz

from symbolic_pac import limits
from symbolic_pac.errors import LimitError, PacError
from symbolic_pac.kernel.terms import RELATIONS, Term

Number: TypeAlias = "fmpq | arb"
Point: TypeAlias = Mapping[str, Term]  # each value is a term without variables

PRECISIONS = (128, 512, 2048, limits.PRECISION_BITS)
SIGNS = {"le": (-1, 0), "lt": (-1,), "ge": (0, 1), "gt": (1,), "eq": (0,), "ne": (-1, 1)}
_precision_lock = threading.RLock()


class UndefinedError(PacError):
    """The term certainly has no real value at this point."""


class UnsureError(PacError):
    """The enclosure is too wide to tell, or the term has no numeric meaning."""


@contextmanager
def precision(bits: int) -> Iterator[None]:
    """Arb's precision belongs to the process: hold it against other threads, then restore it."""
    with _precision_lock, ctx.workprec(bits):
        yield


def sign(number: Number) -> int:
    if number > 0:
        return 1
    if number < 0:
        return -1
    if number == 0:
        return 0
    raise UnsureError("too close to 0 to tell the sign")


def _need(condition: bool, cause: str) -> None:
    if not condition:
        raise UndefinedError(cause)


def _whole(number: Number) -> fmpz | None:
    """The integer that the number is, or None if it is certainly not one."""
    if isinstance(number, fmpq):
        return number.p if number.q == 1 else None
    if not number.contains_integer():
        return None
    raise UnsureError("too close to an integer to tell")


def _integer(number: Number, role: str) -> int:
    whole = _whole(number)
    _need(whole is not None, f"{role} is not an integer")
    return int(whole)  # type: ignore[arg-type]


def _divide(top: Number, bottom: Number) -> Number:
    _need(sign(bottom) != 0, "division by 0")
    return top / bottom


def _rational_power(base: fmpq, exponent: fmpq) -> fmpq | None:
    if base == 1:
        return base
    if base == 0 or base.height_bits() * abs(exponent.p) > limits.EXACT_BITS:
        return None
    if exponent.q == 1:
        return base ** int(exponent.p)
    if base < 0 or exponent.q > base.height_bits():
        return None
    degree = int(exponent.q)
    root = fmpq(base.p.root(degree), base.q.root(degree))
    return root ** int(exponent.p) if root**degree == base else None


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(base, fmpq) and isinstance(exponent, fmpq):
        exact = _rational_power(base, exponent)
        if exact is not None:
            return exact
    if isinstance(exponent, fmpq) and exponent in (0, 1, 2):
        return (fmpq(1), base, base * base)[int(exponent.p)]
    if sign(base) == 0:
        _need(sign(exponent) >= 0, "division by 0")
        return fmpq(1 - sign(exponent))
    if sign(base) > 0:
        return arb(base) ** arb(exponent)
    odd = _integer(exponent, "the power of a negative number") % 2
    return _power(-base, exponent) * (-1 if odd else 1)


def _log(argument: Number, base: Number = None) -> Number:
    _need(sign(argument) > 0, "the logarithm of a number that is not positive")
    if base is None:
        return fmpq(0) if argument == 1 else arb(argument).log()
    ratio = _divide(_log(argument), _log(base))
    if isinstance(ratio, arb) and isinstance(argument, fmpq) and isinstance(base, fmpq):
        near = ratio.unique_fmpz()
        if near is not None and _power(base, fmpq(near)) == argument:
            return fmpq(near)
    return ratio


def _floor(number: Number) -> Number:
    if isinstance(number, fmpq):
        return fmpq(number.floor())
    whole = number.floor().unique_fmpz() if abs(number) < arb(2) ** limits.EXACT_BITS else None
    return number.floor() if whole is None else fmpq(whole)


def _factorial(number: Number) -> Number:
    n = _integer(number, "the argument of a factorial")
    _need(n >= 0, "the factorial of a negative number")
    small = n * n.bit_length() <= limits.EXACT_BITS
    return fmpq(fmpz.fac_ui(n)) if small else arb(n + 1).gamma()


def _binomial(top: Number, bottom: Number) -> Number:
    n, k = (_integer(part, "an entry of a binomial coefficient") for part in (top, bottom))
    _need(n >= 0, "a binomial coefficient of a negative number")
    if not 0 <= k <= n:
        return fmpq(0)
    if min(n, min(k, n - k) * n.bit_length()) <= limits.EXACT_BITS // 10:
        return fmpq(fmpz.bin_uiui(n, k) if n.bit_length() < 32 else math.comb(n, k))
    return _factorial(top) / (_factorial(bottom) * _factorial(top - bottom))


def _lambertw(argument: Number, branch: Number) -> Number:
    _need(_whole(branch) in (0, -1), "Lambert's W is real only on the branches 0 and -1")
    _need(sign(argument + arb(-1).exp()) > 0, "Lambert's W below -1/e")
    _need(branch == 0 or sign(argument) < 0, "the lower branch of Lambert's W needs x < 0")
    return arb(argument).lambertw(0 if branch == 0 else -1)


def _tail_inverse(share: Number, size: Number, level: Number) -> Number:
    is_small = {type(share), type(size), type(level)} == {fmpq} and size <= limits.EXPANDED_POWER
    if not (is_small and share >= 0 and size.q == 1 and size >= 1 and 0 < level <= 1):
        raise UnsureError("the binomial tail is not inverted here")
    if share >= 1:
        return fmpq(1)
    p, m = fmpq_poly([0, 1]), int(size.p)
    counts = range(int((share * m).floor()) + 1)
    excess = sum((math.comb(m, i) * p**i * (1 - p) ** (m - i) for i in counts), -level)
    for root, _ in excess.roots():
        if 0 <= root <= 1:
            return root
    low, high = fmpq(0), fmpq(1)
    for _ in range(64):  # the tail falls as p rises
        middle = (low + high) / 2
        low, high = (middle, high) if excess(middle) >= 0 else (low, middle)
    return arb(low).union(arb(high))


def _larger(a: Number, b: Number) -> Number:
    return a if a >= b else b if b >= a else arb(a).max(arb(b))


def _settled(number: Number) -> Number:
    """Exact enclosures become rationals, and outsize rationals become enclosures."""
    if isinstance(number, fmpq):
        return number if number.height_bits() <= limits.EXACT_BITS else arb(number)
    if not number.is_finite():
        raise UnsureError("too large to enclose")
    if number.is_exact():
        mantissa, exponent = number.man_exp()
        if abs(exponent) <= limits.EXACT_BITS // 2:
            return mantissa * fmpq(2) ** int(exponent)
    return number


_OPERATIONS: dict[str, Callable[..., Number]] = {
    "pi": lambda: arb.pi(),
    "e": lambda: arb.const_e(),
    "add": lambda *parts: reduce(lambda a, b: a + b, parts),
    "mul": lambda *parts: reduce(lambda a, b: a * b, parts),
    "neg": lambda a: -a,
    "div": _divide,
    "pow": _power,
    "sqrt": lambda a: _power(a, fmpq(1, 2)),
    "exp": lambda a: arb(a).exp(),
    "log": _log,
    "cosh": lambda a: arb(a).cosh(),
    "sinh": lambda a: arb(a).sinh(),
    "tanh": lambda a: arb(a).tanh(),
    "abs": abs,
    "max": lambda *parts: reduce(_larger, parts),
    "min": lambda *parts: -reduce(_larger, [-part for part in parts]),
    "floor": _floor,
    "ceil": lambda a: -_floor(-a),
    "factorial": _factorial,
    "binomial": _binomial,
    "lambertw": _lambertw,
    "tail_inverse": _tail_inverse,
}


class Evaluation:
    """Values of terms at one point. Use it inside `precision`."""

    def __init__(self, point: Point) -> None:
        self.terms_left = limits.SUMMED_TERMS
        self.depth = 0  # of sums
        self.values: dict[str, Number] = {}
        self.values = {name: self.value(term) for name, term in point.items()}

    def value(self, term: Term) -> Number:
        if term.op == "num":
            return term.value
        if term.op == "var" and term.name in self.values:
            return self.values[term.name]
        if term.op in ("sum", "prod"):
            return self._fold(term)
        if term.op not in _OPERATIONS:
            raise UnsureError(f"{term.name or term.op} has no numeric value")
        return _settled(_OPERATIONS[term.op](*[self.value(arg) for arg in term.args]))

    def _fold(self, term: Term) -> Number:
        index, *ends, body = term.args
        low, high = (_integer(self.value(end), "a limit of a sum") for end in ends)
        self.terms_left -= max(0, high - low + 1)
        if self.terms_left < 0:
            raise LimitError(f"a sum of more than {limits.SUMMED_TERMS:,} terms is not evaluated")
        outer, total = self.values, fmpq(0 if term.op == "sum" else 1)
        self.values, self.depth = dict(outer), self.depth + 1
        try:
            for i in range(low, high + 1):
                self.values[index.name] = fmpq(i)
                part = self.value(body)
                total = _settled(total + part if term.op == "sum" else total * part)
        finally:
            self.values, self.depth = outer, self.depth - 1
        return total

    def difference(self, left: Term, right: Term) -> Number:
        return self.value(left) - self.value(right)

    def truth(self, formula: Term) -> bool:
        """A connective is defined only where all its parts are, so none is skipped."""
        if formula.op in RELATIONS:
            return sign(self.difference(*formula.args)) in SIGNS[formula.op]
        if formula.op == "integer":
            return _whole(self.value(formula.args[0])) is not None
        if formula.op == "implies":  # but a conclusion need be defined only under its premise
            return not self.truth(formula.args[0]) or self.truth(formula.args[1])
        if formula.op not in ("and", "or", "not"):
            raise UnsureError(f"{formula.name or formula.op} has no truth value at a point")
        parts = [self.truth(part) for part in formula.args]
        return all(parts) if formula.op == "and" else any(parts) != (formula.op == "not")


def enclose(term: Term, point: Point | None = None, bits: int = PRECISIONS[0]) -> Number:
    """The exact value, or a ball that holds it. Raises `UndefinedError` or `UnsureError`."""
    with precision(bits):
        return Evaluation(point or {}).value(term)


def holds(formula: Term, point: Point | None = None) -> bool | None:
    """Whether the formula is true at the point; None for a tie that only algebra can settle."""
    for bits in PRECISIONS:
        try:
            with precision(bits):
                return Evaluation(point or {}).truth(formula)
        except UnsureError:
            continue
    return None
