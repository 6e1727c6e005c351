"""The usual symbols of a derivation, and how an author's expression is read in terms of them."""

from __future__ import annotations

from inspect import isfunction

from symbolic_pac.derive.errors import DerivationError
from symbolic_pac.kernel.probability import vocabulary
from symbolic_pac.kernel.terms import ARITY, BINDERS, RELATIONS, Term, var
from symbolic_pac.syntax import as_term

eps, delta, m, n, k, d, h = map(var, ("eps", "delta", "m", "n", "k", "d", "h"))
S = vocabulary.sample(m)
H = Term("class", name="H")  # in arithmetic it stands for its size, the variable H
h_S = Term("learned", (S,))

_ARITHMETIC = frozenset({*ARITY, *RELATIONS, "integer"})
_SPELLED = {"S": S, "h_S": h_S, "h_hat": h_S, "S'": vocabulary.ghost(m)}


def plain(value: object) -> Term:
    """Text, a number, sympy or an expression, as a term of the kernel."""
    if isinstance(value, bool):
        raise DerivationError(f"Python made {value} of a formula: write Eq(a, b) for a == b")
    if isfunction(value):
        raise DerivationError(f"{value.__name__} is a function: write {value.__name__}(...)")
    term = as_term(value, respell=False)  # lines and formulas go back to sympy
    return Term(term.op, tuple(map(plain, term.args)), term.name, term.value)


def adopt(value: object) -> Term:
    """The same, with S read as the sample and H as the class."""
    return _adopted(plain(value), numeric=True)


def _adopted(term: Term, numeric: bool) -> Term:
    if term in (H, var("H")):
        return var("H") if numeric else H
    if term.op == "var":
        return _SPELLED.get(term.name, term)
    if term.op == "card" and term.args[0] == var("H"):
        return term.args[0]
    sets = {1} if term.op in BINDERS or term.op == "member" else {0}
    args = tuple(
        _adopted(arg, term.op in _ARITHMETIC or term.op in ("pr", "tail_inverse") or at not in sets)
        for at, arg in enumerate(term.args)
    )
    return Term(term.op, args, term.name, term.value)
