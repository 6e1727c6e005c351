"""A claim that has a vector and its entries is read in coordinates throughout."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic_pac.documents.declarations import Kind
from symbolic_pac.documents.families import flat, indexed, is_member, symbol_of
from symbolic_pac.documents.symbols.indices import Slot
from symbolic_pac.documents.symbols.table import Standing, View
from symbolic_pac.documents.symbols.vectors import is_entry, sort_named
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.language import UNIVERSE
from symbolic_pac.kernel.operators import ranging
from symbolic_pac.kernel.terms import Term, apply, call, free_variables, joined, num, subterms, var

if TYPE_CHECKING:
    from symbolic_pac.documents.symbols.translation import Place, Translator

INDEX = var("the coordinate")
_LINEAR = {"add": slice(None), "neg": slice(None), "div": slice(1), "transpose": slice(1)}
_LINEAR |= dict.fromkeys(("sum", "sum_over"), slice(-1, None))


def _symbols(term: Term) -> list[Term]:
    return [part for part in subterms(indexed(term)) if part.op in ("var", "call")]


def _sort(symbol: Term, view: View) -> Kind | None:
    return None if is_entry(symbol) else sort_named(symbol_of(flat(symbol)), view)


def _is_entry_of(part: Term, vector: Term, view: View) -> bool:
    if vector.op == "call":
        return part.name == vector.name and is_entry(part) and len(part.args) > len(vector.args)
    is_indexed = len(part.args) == 1 and part.args[0].name not in ("t", "s", "T", "n")
    if part.name == vector.name:
        return is_indexed and part.args[0].name in ("i", "j")
    return is_indexed and part.name == f"{vector.name}_" and not sort_named(part.name, view)


def has_entries(term: Term, view: View) -> bool:
    """Whether it has a vector that it, or a definition, also gives by entries."""
    parts = _symbols(term)
    vectors = [each for each in dict.fromkeys(parts) if _sort(each, view) is Kind.VECTOR]
    parts += [indexed(f.term.args[0]) for f in view.having(Standing.DEFINITION) if vectors]
    parts += [
        call(f"{each.name}_", INDEX) for each in vectors if view.said(f"{each.name}_", Kind.LAW)
    ]
    return any(_is_entry_of(part, vector, view) for vector in vectors for part in parts)


def are_needed(goal: Term, view: View) -> bool:
    norms = [part for part in subterms(goal) if part.op == "norm" and part.args[1:]]
    is_other = any(each.args[1] == num(1) or each.args[1].op == "infinity" for each in norms)
    has_matrix = any(_sort(each, view) is Kind.MATRIX for each in _symbols(goal))
    is_other |= any(is_entry(x) and sort_named(x.name, view) is Kind.VECTOR for x in _symbols(goal))
    return not has_matrix and (is_other or has_entries(goal, view) or _is_bounded(goal, view))


def _is_bounded(goal: Term, view: View) -> bool:
    """Whether each of its vectors has a range for its entries, as on a simplex or in a cube."""
    vectors = [each for each in dict.fromkeys(_symbols(goal)) if _sort(each, view) is Kind.VECTOR]
    facts = view.having(Standing.CONDITION) if vectors else []
    parts = [x for f in facts if f.term.op == "forall" and not f.distant for x in _symbols(f.term)]
    return bool(vectors) and all(
        any(_is_entry_of(part, vector, view) for part in parts)
        or (is_member(vector) and view.said(vector.name, Kind.VALUES))
        for vector in vectors
    )


def has_unlike_sizes(goal: Term) -> bool:
    """A vector whose size is not stated may well be meant to have that of the others."""
    ends = {
        part.args[1:-1] for part in subterms(goal) if part.op == "sum" and part.args[0] == INDEX
    }
    return len(ends) > 1 and any(" " in end[-1].name for end in ends)


def is_vector(term: Term, view: View) -> bool:
    """Of a term as it is written."""
    if term.op in ("var", "call"):
        return _sort(term, view) is Kind.VECTOR
    if term.op == "mul":
        return sum(is_vector(arg, view) for arg in term.args) % 2 == 1
    return term.op in _LINEAR and any(is_vector(x, view) for x in term.args[_LINEAR[term.op]])


def _entry(translator: Translator, vector: Term) -> Term:
    view, args = translator.view, list(vector.args)
    if vector == num(0):
        return vector
    if not is_vector(vector, view):
        raise PacError("it is not clear which parts are vectors")
    if vector.op == "call":
        name = vector.name if is_member(vector) else f"entry of {vector.name}"
        return call(name, *args, INDEX)
    if vector.op == "var":
        is_called = any(
            p.op == "call" and p.name == vector.name for p in subterms(translator.written)
        )
        is_taken = sort_named(f"{vector.name}_", view) and not is_called
        return call(
            f"entry of {vector.name}" if is_taken else vector.name + "_" * (not is_called), INDEX
        )
    if vector.op == "transpose":
        return _entry(translator, args[0])
    places = range(len(args))[_LINEAR.get(vector.op, slice(None))]
    vectors = [at for at in places if vector.op != "mul" or is_vector(args[at], view)]
    for at in vectors[-1:] if vector.op == "mul" else vectors:
        args[at] = _entry(translator, args[at])
    return Term(vector.op, tuple(args))


def sizes(slots: list[Slot], view: View) -> list[Term]:
    """The stated dimensions of the vectors whose entries these indices count."""
    names = [name if at else name.removesuffix("_") for name, at in slots if at < 2]
    names = [x for x in names if x.endswith("_") or not sort_named(f"{x}_", view)]
    return [said.terms[0] for x in names if (said := view.said(x, Kind.VECTOR)) and said.terms]


def _axes(vector: Term, view: View) -> list[Term]:
    """The j of each basis vector e_j that it has."""
    sides = [indexed(f.term).args for f in view.having(Standing.DEFINITION)]
    bases = {
        x.name
        for x, value in sides
        if value.op == "indicator" and value.args[0].op == "eq"
        if len(x.args) == 2 and {*x.args} == {*value.args[0].args}
    }
    found = [x.args[0] for x in _symbols(vector) if x.name in bases and len(x.args) == 1]
    return [x for x in found if free_variables(x) <= free_variables(indexed(vector))]


def _larger_dimensions(view: View) -> list[Term]:
    """The d of "k < d", where a sum up to k has only some of the entries."""
    sizes = [said.terms[0] for said in view.all_said(None, Kind.VECTOR) if said.terms]
    bounds = [f.term for f in view.having(Standing.CONDITION) if f.term.op in ("lt", "le")]
    return [f.args[1] for f in bounds if f.args[1] in sizes and f.args[0].op == "var"]


def _over_all(translator: Translator, op: str, body: Term, place: Place, *vectors: Term) -> Term:
    view, names = translator.view, [symbol_of(flat(x)) for v in vectors for x in _symbols(v)]
    ends = [said.terms[0] for x in names for said in view.all_said(x, Kind.VECTOR) if said.terms]
    if any(_sort(each, view) is Kind.MATRIX for v in vectors for each in _symbols(v)):
        raise PacError("a matrix is not checked by its entries")
    ends = ends or _larger_dimensions(view)
    over = apply("range", 1, ends[-1]) if ends else UNIVERSE
    whole = (
        apply("sum", INDEX, *over.args, body)
        if ends and op == "sum_over"
        else apply(op, INDEX, over, body)
    )
    for size in map(translator.said, ends[-1:]):
        translator.assume(apply("and", apply("integer", size), size >= 1))
    found = translator.said(whole, place)
    for axis in (x for v in vectors for x in _axes(v, view)):
        translator.wherever(place, apply("member", translator.term(axis, place), ranging(found)[1]))
    return found


def inner(translator: Translator, first: Term, second: Term, place: Place) -> Term:
    body = _entry(translator, first) * _entry(translator, second)
    return _over_all(translator, "sum_over", body, place, first, second)


def norm(translator: Translator, term: Term, place: Place) -> Term:
    vector, order = (*term.args, num(2))[:2]
    entry = _entry(translator, vector)
    if order.op == "infinity":
        return _over_all(translator, "sup", abs(entry), place, vector)
    if order == num(1):
        return _over_all(translator, "sum_over", abs(entry), place, vector)
    if order != num(2):
        return translator.unknown(term, place, "only the norms of order 1, 2 and ∞ are checked")
    return apply("sqrt", _over_all(translator, "sum_over", entry**2, place, vector))


def product(translator: Translator, term: Term, place: Place) -> Term | None:
    vectors = [arg for arg in term.args if is_vector(arg, translator.view)]
    if len(vectors) != 2:
        return None
    numbers = [translator.term(arg, place) for arg in term.args if arg not in vectors]
    return joined("mul", [*numbers, inner(translator, vectors[0], vectors[1], place)])


def equation(translator: Translator, term: Term, place: Place) -> Term | None:
    if not any(is_vector(side, translator.view) for side in term.args):
        return None
    body = apply("eq", *(_entry(translator, side) for side in term.args))
    return _over_all(translator, "forall", body, place, *term.args)


def rule(translator: Translator, term: Term, place: Place) -> Term | None:
    """The meaning of an operator on vectors, or None for any other."""
    if term.op == "inner" and len(term.args) == 2:
        return inner(translator, term.args[0], term.args[1], place)
    own = {"norm": norm, "mul": product, "eq": equation}.get(term.op)
    return own(translator, term, place) if own else None
