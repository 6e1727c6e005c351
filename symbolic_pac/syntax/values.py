"""Whatever a caller has in hand, as a term or a variable's name."""

import math
import sys
from collections.abc import Iterator, Mapping
from decimal import Decimal
from numbers import Rational, Real
from typing import Any

from flint import fmpq, fmpz

from symbolic_pac.errors import PacError
from symbolic_pac.kernel.terms import FALSE, TRUE, Term, num
from symbolic_pac.syntax.reading.entry import parse


def is_sympy(value: object) -> bool:
    """Without loading sympy, which whoever holds such a value has done."""
    return isinstance(value, getattr(sys.modules.get("sympy"), "Basic", ()))


def sympy_in(value: object) -> Iterator[Any]:
    """The sympy objects in a value, or in its lists and mappings."""
    if is_sympy(value):
        yield value
    elif isinstance(value, list | tuple | set | frozenset | Mapping):
        for item in value.items() if isinstance(value, Mapping) else value:
            yield from sympy_in(item)


def declared(*values: object) -> dict[str, Any]:
    """The sympy symbols that have assumptions, by name. A term keeps only the name."""
    found = (x for expr in sympy_in(values) for x in expr.free_symbols)
    return {x.name: x for x in found if x.is_Symbol and x.is_real}


def as_term(value: object, *, respell: bool = True) -> Term:
    """Text, a number, a sympy expression or a term. The float 0.1 is exactly 1/10."""
    if isinstance(value, Term):
        return value
    if isinstance(value, str):
        return parse(value)
    if isinstance(value, bool):
        return TRUE if value else FALSE
    if is_sympy(value):
        from symbolic_pac.syntax.sympy_terms import from_sympy

        return from_sympy(value, respell=respell)
    if isinstance(value, Rational):
        return num(int(value.numerator), int(value.denominator))
    if isinstance(value, fmpq | fmpz):
        return num(value)
    if isinstance(value, Real | Decimal) and not math.isnan(value) and abs(value) != math.inf:
        term = parse(str(value))
        return num(-term.args[0].value) if term.op == "neg" and not term.args[0].args else term
    raise PacError(f"{value!r:.60} is not a formula: give text, a finite number or sympy")


def symbol_name(name: object) -> str:
    """The variable that a user means by `ε`, `epsilon`, `|H|` or a sympy symbol."""
    text = str(name)
    is_short = text.isascii() and text.isalpha() and len(text) <= 2
    term = as_term(name) if is_sympy(name) else parse(text, names=[text] if is_short else [])
    if term.op != "var":
        raise PacError(f"'{text}' is not a variable's name: use one such as m, eps or H")
    return term.name
