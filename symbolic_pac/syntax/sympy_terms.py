"""The bridge to sympy. No text is ever handed to sympy to read."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import sympy
from flint import fmpq
from mpmath.libmp import from_str
from sympy.core.function import AppliedUndef

from symbolic_pac import limits
from symbolic_pac.errors import LimitError, PacError
from symbolic_pac.kernel.terms import (
    FALSE,
    INFINITY,
    PI,
    TRUE,
    E,
    Term,
    apply,
    joined,
    num,
    substitute,
    var,
)
from symbolic_pac.syntax import sympy_objects
from symbolic_pac.syntax.reading.cursor import TOO_DEEP
from symbolic_pac.syntax.reading.words import SPELLINGS
from symbolic_pac.syntax.sympy_objects import Operation, applied, is_array, operation
from symbolic_pac.syntax.sympy_products import product
from symbolic_pac.syntax.values import as_term

Expr = Any  # sympy has no type annotations

_CONSTANTS = {PI: sympy.pi, E: sympy.E, INFINITY: sympy.oo, TRUE: sympy.true, FALSE: sympy.false}
_EVALUATED = {
    "exp": sympy.exp,
    "log": sympy.log,
    "cosh": sympy.cosh,
    "sinh": sympy.sinh,
    "tanh": sympy.tanh,
    "add": sympy.Add,
    "mul": sympy.Mul,
    "pow": sympy.Pow,
    "factorial": sympy.factorial,
    "binomial": sympy.binomial,
    "lambertw": sympy.LambertW,
}
# sympy would decide these with floats, and is sometimes wrong. It takes |x| for a complex number's.
_NEVER_EVALUATED = {
    "abs": sympy.Abs,
    "floor": sympy.floor,
    "ceil": sympy.ceiling,
    "min": sympy.Min,
    "max": sympy.Max,
    "le": sympy.Le,
    "lt": sympy.Lt,
    "ge": sympy.Ge,
    "gt": sympy.Gt,
    "eq": sympy.Eq,
    "ne": sympy.Ne,
}
_CONNECTIVES = {"and": sympy.And, "or": sympy.Or, "not": sympy.Not, "implies": sympy.Implies}
_SERIES = {"sum": sympy.Sum, "prod": sympy.Product}
_OPERATORS = {kind: op for op, kind in (_EVALUATED | _NEVER_EVALUATED | _CONNECTIVES).items()}
_TERMS = {value: term for term, value in _CONSTANTS.items()}
_SIGNS = {"positive": "gt", "negative": "lt", "nonnegative": "ge", "nonpositive": "le"}
_STATED = ("integer", "even", "odd", "zero", "nonzero")
_PLAIN = {"commutative": True}
_LARGEST_EVALUATED = 10_000


def to_sympy(
    term: Term, *, evaluate: bool = True, symbols: Mapping[str, Expr] | None = None
) -> Expr:
    """A variable not in `symbols` is a plain symbol. `evaluate=False` keeps the term's form."""
    op = term.op
    if op == "num":
        return sympy.Rational(int(term.value.p), int(term.value.q))
    if op == "var" or (op, term.name) == ("class", "H"):
        return (
            symbols[term.name]
            if symbols and term.name in symbols
            else sympy_objects.symbol(term.name)
        )
    if not term.args and term in _CONSTANTS:
        return _CONSTANTS[term]
    args = [to_sympy(arg, evaluate=evaluate, symbols=symbols) for arg in term.args]
    if op == "abs" and args[0].is_Rational and evaluate:
        return abs(args[0])
    if op == "neg":
        return -args[0] if evaluate or args[0].is_Rational else sympy.Mul(-1, *args, evaluate=False)
    if op == "div":
        return sympy.Mul(args[0], sympy.Pow(args[1], -1, evaluate=evaluate), evaluate=evaluate)
    if op == "sqrt":
        return sympy.sqrt(*args, evaluate=evaluate)
    if op in _SERIES:
        return _SERIES[op](args[3], tuple(args[:3]))
    if op in _EVALUATED:
        return _EVALUATED[op](*args, evaluate=evaluate and not _is_huge(op, args))
    if op in _NEVER_EVALUATED:
        return _NEVER_EVALUATED[op](*args, evaluate=False)
    if op in _CONNECTIVES and all(isinstance(arg, sympy.logic.boolalg.Boolean) for arg in args):
        return _CONNECTIVES[op](*args, evaluate=False)
    if op == "integral_over" and term.args[1].op == "interval_of":
        return sympy.Integral(args[2], (args[0], *args[1].parts))
    if op == "derivative" and args[0] == args[1]:
        return sympy.Derivative(args[2], args[0])
    return applied(term.name, *args) if op == "call" else operation(op, term.name, *args)


def _is_huge(op: str, args: list[Expr]) -> bool:
    if op == "pow" and args[1].is_Rational:
        bits = sum(max(abs(r.p), r.q).bit_length() for r in args[0].atoms(sympy.Rational))
        return bool(abs(args[1]) * bits > limits.EXACT_BITS)
    grows_fast = op in ("factorial", "binomial")
    return grows_fast and any(a.is_Rational and abs(a) > _LARGEST_EVALUATED for a in args)


def from_sympy(expr: Expr, *, respell: bool = False) -> Term:
    """The expression as received: what sympy has already cancelled is not restored.

    With `respell`, a symbol such as `epsilon` is the variable `eps`, as it is in text. That is for
    callers who hand nothing back, since `to_sympy` would give another symbol.
    """
    if isinstance(expr, bool):
        return as_term(expr)
    if not isinstance(expr, sympy.Basic):
        raise PacError(f"{expr!r:.60} is not a sympy expression: read text with parse")
    try:
        for symbol in _symbols(expr):
            if not respell and (name := _name(symbol)) != symbol.name:
                raise PacError(f"the symbol {symbol} would come back as {name}: name it {name}")
        for call in expr.atoms(AppliedUndef):
            _require_real(call.func, call.func.default_assumptions)
        _require_rising_limits(expr, trusting=True)
        return _term(expr)
    except RecursionError:
        raise LimitError(TOO_DEEP) from None


def _atoms(expr: Expr) -> set[Expr]:
    """Without the size of our sample S, since the caller may have an m of their own."""
    if isinstance(expr, Operation) and expr.op == "sample" and expr.parts == (sympy.Symbol("m"),):
        return set()
    return {expr} if isinstance(expr, sympy.Symbol) else set().union(*map(_atoms, expr.args))


def _symbols(*exprs: Expr) -> list[Expr]:
    """A term knows a variable by its name alone, and takes it to be real."""
    symbols = sorted(set().union(*map(_atoms, exprs)), key=_name)
    for one, other in pairwise(symbols):
        if _name(one) == _name(other):
            raise PacError(f"two different symbols have one name, {_name(one)}: make it once")
    for symbol in symbols:
        if symbol.is_Dummy and any(symbol in expr.free_symbols for expr in exprs):
            raise PacError(f"the Dummy {symbol.name} is not told apart by its name: use a Symbol")
        if not is_array(symbol.name):
            _require_real(symbol, symbol.assumptions0)
    return symbols


def _require_real(name: Expr, facts: Mapping[str, bool]) -> None:
    if not (facts.get("real") or facts.items() <= _PLAIN.items()):
        raise PacError(f"{name} has an unsupported assumption: it must be real and finite")


def _require_rising_limits(expr: Expr, trusting: bool, outer: tuple[Expr, ...] = ()) -> None:
    """Where the limits fall, our sum is empty, but sympy's is minus the sum between them.

    `trusting` lets undeclared symbols pass, since `to_sympy` makes such.
    """
    if not isinstance(expr, sympy.Sum | sympy.Product):
        for part in expr.args:
            _require_rising_limits(part, trusting, outer)
        return
    for index, low, high in reversed(expr.limits):
        _require_rising_limits(sympy.Tuple(low, high), trusting, outer)
        counts = [high - low + 1]
        for other, first, last in outer:
            offset = sympy.Dummy(integer=True, nonnegative=True)
            ends = (first + offset, last - offset)
            counts = [count.xreplace({other: end}) for count in counts for end in ends]
        is_plain = any(x.assumptions0 == _PLAIN for x in (high - low).free_symbols)
        if not (trusting and is_plain) and not any(c.is_extended_nonnegative for c in counts):
            raise PacError(
                f"the limits from {low} to {high} may fall, and sympy then reverses the "
                f"{expr.func.__name__}: declare their symbols, as with positive=True, or use text"
            )
        outer = ((index, low, high), *outer)
    _require_rising_limits(expr.function, trusting, outer)


def _name(symbol: Expr) -> str:
    kind, name = SPELLINGS.get(symbol.name, ("", ""))
    return name if kind == "name" else str(symbol.name)


def _term(expr: Expr) -> Term:
    if expr.is_Symbol:
        return var(_name(expr))
    if expr.is_Rational:
        return num(int(expr.p), int(expr.q))
    if expr.is_Float:
        return _float(expr)
    if expr in _TERMS:
        return _TERMS[expr]
    if expr.is_Add:
        parts = sorted(expr.args, key=sympy.default_sort_key)
        terms = map(_term, sorted(parts, key=lambda x: x.is_Mul and not x.is_commutative))  # w + cx
        return joined("add", sorted(terms, key=lambda t: (_is_negative(t), t.op == "num")))
    if expr.is_Mul or expr.is_Pow:
        return product(sympy.Mul.make_args(expr), _term)
    if isinstance(expr, sympy.Sum | sympy.Product):
        result = _term(expr.function)
        for limit in expr.limits:
            result = apply(
                "sum" if isinstance(expr, sympy.Sum) else "prod", *map(_term, limit), result
            )
        return result
    if isinstance(expr, AppliedUndef):
        return Term("call", tuple(map(_term, expr.args)), expr.name)
    if isinstance(expr, Operation):
        return Term(expr.op, tuple(map(_term, expr.parts)), expr.label)
    if isinstance(expr, sympy.Integral | sympy.Derivative | sympy.Subs):
        return _calculus(expr)
    if isinstance(expr, sympy.re | sympy.im) and expr.args[0].is_Symbol:
        return _term(expr.args[0]) if isinstance(expr, sympy.re) else num(0)
    if isinstance(expr, sympy.Xor):
        raise PacError("in Python a power is written a**b, not a^b")
    if expr.func not in _OPERATORS:
        raise PacError(
            f"sympy's {expr.func.__name__} is not supported: write the formula without it"
        )
    op, args = _OPERATORS[expr.func], tuple(map(_term, expr.args))
    return Term(op, (*args, num(0)) if op == "lambertw" and len(args) == 1 else args)


def _calculus(expr: Expr) -> Term:
    result = _term(expr.args[0])
    if isinstance(expr, sympy.Subs):
        values = zip(map(_name, expr.variables), map(_term, expr.point), strict=True)
        return substitute(result, dict(values))
    for x, *ends in expr.args[1:]:
        if isinstance(expr, sympy.Integral) and len(ends) == 2:
            result = apply(
                "integral_over", _term(x), apply("interval_of", *map(_term, ends)), result
            )
        elif isinstance(expr, sympy.Derivative) and x.is_Symbol and ends[0].is_Integer:
            for _ in range(ends[0]):
                result = apply("derivative", _term(x), _term(x), result)
        else:
            raise PacError("an integral needs both limits, and a derivative a symbol and an order")
    return result


def is_decimal(number: Expr) -> bool:
    return bool(from_str(str(number), number._prec, "n") == number._mpf_)


def _float(number: Expr) -> Term:
    """The decimal that it prints as, unless that has lost some of its digits."""
    if is_decimal(number):
        return as_term(str(number))
    negative, mantissa, exponent, _ = number._mpf_
    if abs(exponent) > limits.EXACT_BITS:
        raise LimitError(f"{number} is too large or too small to take exactly: use a Rational")
    return num(fmpq(-int(mantissa) if negative else int(mantissa)) * fmpq(2) ** int(exponent))


def _is_negative(term: Term) -> bool:
    return term.op == "neg" or (term.op == "num" and term.value < 0)


def symbol_assumptions(*exprs: Expr) -> tuple[Term, ...]:
    """What the expressions' symbols were declared to be, such as positive or integer."""
    found = []
    for expr in exprs:
        _require_rising_limits(expr, trusting=False)
    for symbol in _symbols(*exprs):
        if is_array(symbol.name) or not any(symbol in expr.free_symbols for expr in exprs):
            continue
        facts, variable = symbol.assumptions0, var(_name(symbol))
        kept = {fact: True for fact in ("real", *_STATED, *_SIGNS) if facts.get(fact)}
        if not facts.items() <= sympy.Symbol(symbol.name, **kept).assumptions0.items():
            raise PacError(
                f"{symbol} has an unsupported assumption: declare only signs and integers"
            )
        if facts.get("integer"):
            found.append(apply("integer", variable))
        if facts.get("even") or facts.get("odd"):
            found.append(apply("integer", (variable if facts.get("even") else variable - 1) / 2))
        if facts.get("zero"):
            found.append(apply("eq", variable, 0))
        elif op := next((op for fact, op in _SIGNS.items() if facts.get(fact)), None):
            found.append(apply(op, variable, 0))
        elif facts.get("zero") is False:
            found.append(apply("ne", variable, 0))
    return tuple(found)
