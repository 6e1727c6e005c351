"""Classes and objects, which keep the paradoxes of Russell and Cantor out.

Analysis takes every object for a real number, and there are more sets than those. So a `subset`,
and a `function` on anything but a range, is a class: it has members or values, but it is never a
member, an argument or a side of an equation. A symbol may stand for a class unless a proof has
used it as an object.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeAlias

from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel.operators import SET, places
from symbolic_pac.kernel.terms import BINDERS, Term, free_variables, functions

Symbol: TypeAlias = tuple[str, str]  # "var" or "call", and the name
_FOR_FUNCTIONS = frozenset({("at", 0), ("mutual", 1), ("coin_labels", 1)})


@lru_cache(maxsize=50_000)
def _objects(term: Term, is_object: bool) -> frozenset[Symbol]:
    """The free symbols that stand as objects. Raises `RejectedError` if a class does."""
    if is_object and term.op in ("subset", "function") and not _is_sequence(term):
        raise RejectedError(f"a {term.op} like this cannot be a member, an argument or a value")
    parts = [
        _objects(arg, sort != SET and (term.op, at) not in _FOR_FUNCTIONS)
        for at, (arg, sort) in enumerate(places(term))
    ]
    if term.op in BINDERS:
        parts[-1] -= {("var", term.args[0].name)}
    own = [(term.op, term.name)] if is_object and term.op in ("var", "call") else []
    return frozenset(own).union(*parts)


def _is_sequence(term: Term) -> bool:
    return term.op == "function" and term.args[1].op == "range"


def objects_in(formulas: Iterable[Term]) -> set[Symbol]:
    return set[Symbol]().union(*[_objects(formula, True) for formula in formulas])


def objects_under(objects: set[Symbol], values: Mapping[str, Term]) -> set[Symbol]:
    """What takes the place of an object is an object."""
    found = set[Symbol]()
    for kind, name in objects:
        value = values.get(name)
        if value is None or (value.op == "abstraction") != (kind == "call"):
            found.add((kind, name))
        else:
            *parameters, body = value.args if kind == "call" else (value,)
            found |= _objects(body, True) - {("var", x.name) for x in parameters}
    return found


def still_in(objects: Iterable[Symbol], formulas: Iterable[Term]) -> frozenset[Symbol]:
    whole = Term("and", tuple(formulas))
    names = {"var": free_variables(whole), "call": functions(whole)}
    return frozenset((kind, name) for kind, name in objects if name in names[kind])
