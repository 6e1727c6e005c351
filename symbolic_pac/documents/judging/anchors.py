"""A counterexample says nothing if it only gave a free symbol some value that does not fit.

With M free, `M < 2^k` fails, and so would any other bound on M. A reader can call a symbol free,
but must not get a flag by that alone.
"""

from __future__ import annotations

from symbolic_pac.documents.declarations import Kind
from symbolic_pac.documents.families import INDEX_LETTERS, family_of, indexed, is_member, symbols_in
from symbolic_pac.documents.judging import gate, wording
from symbolic_pac.documents.shapes import is_constant, is_symbol, quantities
from symbolic_pac.documents.symbols.premises import Premises
from symbolic_pac.documents.symbols.table import View
from symbolic_pac.documents.symbols.translation import SIGNUMS
from symbolic_pac.kernel.terms import Term, free_variables, subterms

_MEANINGS = (Kind.STANDARD, Kind.STANDARD_CLASS, Kind.MINIMISER, Kind.LAW, Kind.MEAN, Kind.VARIANCE)
_MEANINGS += (Kind.PROPERTY, Kind.ENTRIES)  # type: ignore[assignment]
_INTRODUCING = (Kind.NUMBER, Kind.VECTOR, Kind.MATRIX, Kind.RANDOM, Kind.VALUES, Kind.SAMPLE_SIZE)
_INTRODUCING += (Kind.ARBITRARY, *_MEANINGS)  # type: ignore[assignment]


def unanchored(premises: Premises, view: View) -> str:
    """What must be declared before a failure of the goal counts; empty if nothing."""
    left, right = premises.goal.args[:2]
    for side, other in ((left, right), (right, left)):
        is_lone = (name := _lone(side)) and name not in _names(other)
        if is_lone and not _is_tied(name, other, premises, view):
            return f"{wording.spoken(side)} is free, so any formula would fail: say what it is"
    stated = frozenset[str]().union(*map(_names, (*premises.stated, *premises.customary)))
    one_sided = (free_variables(left) ^ free_variables(right)) - stated - INDEX_LETTERS
    for symbol in sorted(quantities(left) ^ quantities(right), key=repr):
        is_loose = symbol.op == "var" and symbol.name in one_sided
        if is_loose and not (
            {family_of(symbol.name)} & stated or view.said(symbol.name, *_INTRODUCING)
        ):
            return f"{wording.spoken(symbol)} stands on one side only: say what values it has"
    for name in sorted(_functions(left) ^ _functions(right)):
        if family_of(name) not in stated and not view.said(name, *_INTRODUCING, Kind.HYPOTHESIS):
            return f"{gate.spoken(name)} stands on one side only: say what function it is"
    return ""


def _functions(term: Term) -> set[str]:
    """Those that are neither bound, as h is in a supremum, nor a mere sequence."""
    applied = [x for x in subterms(indexed(term)) if x.op == "call" and len(x.args) > is_member(x)]
    return {x.name for x in applied if _names(x) <= _names(term)} - {*SIGNUMS}


def _names(term: Term) -> frozenset[str]:
    return frozenset(family_of(name) for name in symbols_in(term))


def _lone(side: Term) -> str:
    """The name of a side that is a symbol, the size of a set, or one value of a function."""
    if side.op in ("card", "vcdim") and side.args[0].op == "var":
        return family_of(side.args[0].name)
    return family_of(indexed(side).name) if is_symbol(side) or side.op == "call" else ""


def _is_tied(name: str, other: Term, premises: Premises, view: View) -> bool:
    """To the other side or to a known object, by a chain of facts."""
    facts = [each for each in premises.stated if name in _names(each)]
    equal = {name}.union(*(_names(each) for each in facts if each.op == "eq"))
    if view.said(name, *_MEANINGS) or any(view.said(x, Kind.STANDARD_CLASS) for x in equal):
        return True
    if is_constant(other):  # a number can only be met by an equation
        return any(premises.goal.op != "eq" or each.op == "eq" for each in facts)
    reached, letters = {name}, INDEX_LETTERS - {name}
    for _ in range(3):
        reached.update(*(_names(x) for x in premises.stated if _names(x) & (reached - letters)))
    return bool((_names(other) - letters or _names(other)) & reached)
