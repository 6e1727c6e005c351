"""Which symbols are vectors or matrices, and what their norms mean."""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from symbolic_pac.documents.declarations import Kind
from symbolic_pac.documents.families import family_of, flat, indexed, is_member, symbol_of
from symbolic_pac.documents.symbols.table import Standing, View
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.operators import Sort, sort_of
from symbolic_pac.kernel.terms import Term, apply, num, subterms, var
from symbolic_pac.theory.elaboration import elaborated
from symbolic_pac.theory.remembering import remembered

if TYPE_CHECKING:
    from symbolic_pac.documents.symbols.translation import Place, Translator

LINEAR = ("add", "neg", "sum", "sum_over", "div")
_SCALARS = ("y", "eta", "lambda", "alpha", "gamma", "sigma", "eps", "c", "t", "beta")
_COORDINATES = ("i", "j", "k", "the coordinate")


def sort_named(symbol: str, view: View) -> Kind | None:
    if symbol.startswith("∇"):
        return Kind.MATRIX if symbol.startswith("∇∇") else Kind.VECTOR
    said = view.said(family_of(symbol), Kind.VECTOR, Kind.MATRIX, Kind.NUMBER)
    said = view.said(symbol, Kind.VECTOR, Kind.MATRIX, Kind.NUMBER) or said
    return said.kind if said and said.kind is not Kind.NUMBER else None


def is_entry(term: Term) -> bool:
    """Of a member of a family of vectors, as p_t(i) is."""
    is_indexed = is_member(term) and len(term.args) > 1 and not term.name.startswith(("∇", "Pi_"))
    return is_indexed and (term.args[-1].op == "num" or term.args[-1].name in _COORDINATES)


def vector_symbols(term: Term, view: View) -> dict[str, Kind]:
    """What stands in a norm, an inner product or a transpose, and what is added or equal to it."""
    found: dict[str, Kind] = {}

    def name(part: Term) -> str:
        return family_of(symbol_of(part))

    def is_matrix(part: Term) -> bool:
        if part.op in ("var", "call"):
            return (found.get(name(part)) or sort_named(symbol_of(part), view)) is Kind.MATRIX
        if part.op == "mul":
            return (
                any(map(is_matrix, part.args))
                and not any(map(is_vector, part.args))
                and all(is_matrix(x) or x.op != "transpose" for x in part.args)
            )
        return part.op in ("add", "neg", "transpose") and any(map(is_matrix, part.args))

    def is_vector(part: Term) -> bool:
        if is_matrix(part):
            return False
        if part.op in ("var", "call"):
            return not is_entry(part) and bool(
                name(part) in found or sort_named(symbol_of(part), view)
            )
        if part.op == "mul":
            return (
                sum(is_vector(x) or x.op == "transpose" for x in part.args if not is_matrix(x)) == 1
            )
        return part.op in LINEAR and any(map(is_vector, summands(part)))

    def mark(part: Term) -> None:
        if is_matrix(part) or (part.op == "var" and view.said(part.name, Kind.SET, Kind.FINITE)):
            return
        if part.op in ("var", "call") and not is_vector(part) and not is_entry(part):
            is_turned = part.name[0].isupper() and part in transposed
            found[name(part)] = Kind.MATRIX if is_turned else Kind.VECTOR
        elif part.op in LINEAR:
            for each in summands(part):
                mark(each)
        elif part.op == "mul" and not any(is_vector(x) or x.op == "transpose" for x in part.args):
            factors = [x for x in part.args if x.op in ("var", "call", *LINEAR) and x.op != "div"]
            factors = [x for x in factors if not is_matrix(x)]
            factors.sort(key=lambda x: x.name.partition("_")[0] not in _SCALARS)
            for each in factors[-1:]:
                mark(each)

    parts = list(subterms(indexed(term)))
    definitions = [indexed(fact.term) for fact in view.having(Standing.DEFINITION)]
    transposed = [part.args[0] for part in parts if part.op == "transpose"]
    for part in parts:
        if part.op in ("norm", "inner", "transpose"):
            for arg in part.args[: 2 if part.op == "inner" else 1]:
                mark(arg)
        elif part.op == "call" and part.name.startswith("∇") and part.args[is_member(part) :]:
            mark(part.args[is_member(part)])
        elif {"bf", "vec"} & {*part.name.rstrip("'").split("_")[1:]} and part.name[0].islower():
            mark(part)
    for part in parts:
        if part.op == "mul":
            is_row = False  # as p^T is, and then p^T M
            for factor in part.args:
                is_new = not (is_vector(factor) or is_matrix(factor))
                if is_row and factor.op in ("var", "call") and is_new:
                    found[name(factor)] = Kind.MATRIX if factor.name[0].isupper() else Kind.VECTOR
                is_row = factor.op == "transpose" or (is_row and is_matrix(factor))
    for part in parts:  # only now is w^T x known to be a number
        is_of_matrices = part.op in ("add", "eq") and any(map(is_matrix, part.args))
        if is_of_matrices and var("I") in subterms(part):
            found["I"] = Kind.MATRIX
        is_projected = part.op == "eq" and part.args[1].name == "Pi_" and is_vector(part.args[0])
        if is_projected:
            mark(part.args[1].args[-1])
        if part.op in ("add", "eq", "define") and any(map(is_vector, part.args)):
            for arg in part.args:
                mark(arg)
    for part in (p for p in parts if p.name == "Pi_" and len(p.args) == 2 and is_vector(p.args[1])):
        mark(part)
    for subject, value in (each.args for each in definitions if found):
        if is_vector(subject) or is_vector(value):  # it was defined before its sort was known
            mark(subject)
            mark(value)
    return found


def summands(term: Term) -> tuple[Term, ...]:
    return (
        term.args
        if term.op in ("add", "neg")
        else term.args[:1]
        if term.op == "div"
        else term.args[-1:]
    )


def is_vector(term: Term) -> bool:
    """Of a translated term."""
    return _has_vector(term) and sort_of(elaborated(term)) in (Sort.VECTOR, Sort.MATRIX)


@remembered
def _has_vector(term: Term) -> bool:
    return term.name.startswith(("vector:", "matrix:")) or any(map(_has_vector, term.args))


def _vector(translator: Translator, term: Term, place: Place) -> Term:
    found = translator.term(term, place)
    if found == num(0):
        return Term("origin")
    if not is_vector(found) and translator.view.said(symbol_of(flat(term)), Kind.RENEWED):
        raise PacError("a number stands where a vector is needed")
    if is_vector(found) and sort_of(elaborated(found)) == Sort.MATRIX:
        raise PacError("norms and inner products of matrices are not checked")
    return found


def norm(translator: Translator, term: Term, place: Place) -> Term:
    if term.args[1:] not in ((), (num(2),)):
        found = translator.unknown(term, place, "only the Euclidean norm is checked")
        translator.wherever(place, found >= 0)
        return found
    return apply("length", _vector(translator, term.args[0], place))


def inner(translator: Translator, term: Term, place: Place) -> Term:
    if len(term.args) != 2:
        raise PacError("an inner product needs two vectors")
    return reduce(
        lambda u, v: apply("inner", u, v), (_vector(translator, x, place) for x in term.args)
    )


RULES = {"norm": norm, "inner": inner}
