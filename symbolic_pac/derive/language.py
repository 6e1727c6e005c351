"""The usual symbols of a derivation, and how an author's expression is read in terms of them."""

from __future__ import annotations

from inspect import isfunction, signature

from symbolic_pac.derive.errors import DerivationError
from symbolic_pac.kernel.instances import abstraction
from symbolic_pac.kernel.operators import Sort, operator
from symbolic_pac.kernel.terms import BINDERS, Term, var
from symbolic_pac.syntax import as_term
from symbolic_pac.theory import written

eps, delta, m, n, k, d, h = map(var, ("eps", "delta", "m", "n", "k", "d", "h"))
S = written.sample(m)
H = Term("class", name="H")  # in arithmetic it stands for its size, the variable H
h_S = Term("learned", (S,))

_SPELLED = {"S": S, "h_S": h_S, "h_hat": h_S, "S'": written.ghost(m)}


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


def adopt_value(value: object) -> Term:
    """The value of a rule's setting. A Python function stands for the function that it computes."""
    if not isfunction(value) or not (names := list(signature(value).parameters)):
        return adopt(value)
    parameters = [var(f"_{name}") for name in names]
    return abstraction(parameters, adopt(value(*parameters)))


def _adopted(term: Term, numeric: bool) -> Term:
    if term in (H, var("H")):
        return var("H") if numeric else H
    if term.op == "var":
        return _SPELLED.get(term.name, term)
    if term.op == "card" and term.args[0] == var("H"):
        return term.args[0]
    if term.op == "pow" and _is_law(term.args[0]):
        term = Term("power", term.args)
    args = tuple(_adopted(arg, not _takes_set(term, at)) for at, arg in enumerate(term.args))
    return Term(term.op, args, term.name, term.value)


def _is_law(term: Term) -> bool:
    return (
        term == written.DATA
        or operator(term).gives == Sort.LAW
        or term.name.startswith(f"{Sort.LAW}:")
    )


def _takes_set(term: Term, at: int) -> bool:
    takes, place = operator(term).takes, at - (term.op in BINDERS)
    if term.op in ("rademacher", "sample_rademacher", "coins"):
        return at == 0
    return place >= 0 and bool(takes) and takes[min(place, len(takes) - 1)] == Sort.SET
