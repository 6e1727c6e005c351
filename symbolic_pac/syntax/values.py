"""Whatever a caller has in hand, as a term or a variable's name."""

import math
import sys
from decimal import Decimal
from numbers import Rational, Real

from flint import fmpq, fmpz

from symbolic_pac.errors import PacError
from symbolic_pac.kernel.terms import FALSE, TRUE, Term, num
from symbolic_pac.syntax.reading.entry import parse


def as_term(value: object, *, respell: bool = True) -> Term:
    """Text, a number, a sympy expression or a term. The float 0.1 is exactly 1/10."""
    if isinstance(value, Term):
        return value
    if isinstance(value, str):
        return parse(value)
    if isinstance(value, bool):
        return TRUE if value else FALSE
    if "sympy" in sys.modules and isinstance(value, sys.modules["sympy"].Basic):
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


def symbol_name(text: str) -> str:
    """The variable that a user means by `ε`, `epsilon` or `|H|`."""
    term = parse(text, names=[text] if text.isascii() and text.isalpha() and len(text) <= 2 else [])
    if term.op != "var":
        raise PacError(f"'{text}' is not a variable's name: use one such as m, eps or H")
    return term.name
