"""What stands inside a probability: sets of outcomes, names of events, and words."""

from __future__ import annotations

from dataclasses import replace

from symbolic_pac.documents.declarations import Kind
from symbolic_pac.documents.families import symbol_of
from symbolic_pac.documents.prose import events as in_words
from symbolic_pac.documents.symbols import learning
from symbolic_pac.documents.symbols.classes import default_class
from symbolic_pac.documents.symbols.translation import Place, Rule, Translator
from symbolic_pac.kernel.terms import BINDERS, CONNECTIVES, RELATIONS, Term, apply, subterms, var

_SET_OPERATIONS = {"union": "or", "intersection": "and", "complement": "not", "tuple": "and"}
_SPACES = ("X", "Z", "Omega", "R_bb")
_OVER = ("union_over", "intersection_over")
_FORMULAS = (*RELATIONS, *CONNECTIVES, "member", "not_member", "integer", "prose")


def is_event(translator: Translator, term: Term) -> bool:
    """Of what a mean is given, which may also be a quantity."""
    if term.op in _OVER:
        return is_event(translator, term.args[-1])
    if term.op not in ("var", "call"):
        return term.op in (*_FORMULAS, *_SET_OPERATIONS, "exists", "forall", "pow")
    if said := translator.view.said(symbol_of(term), Kind.EVENT, Kind.RANDOM):
        return said.kind is Kind.EVENT
    chances = [part.args[0] for part in subterms(translator.written) if part.op == "pr"]
    is_measured = term.name[:1].isupper() and term.name[:1] not in "XYZ" and term in chances
    return is_measured or (term.name[:1] in tuple("ABCEF") and "_cal_" not in f"{term.name}")


def _event(translator: Translator, term: Term, place: Place) -> Term:
    op, args = term.op, term.args
    if op == "set" and len(args) == 1:
        return _event(translator, args[0], place)
    if op == "subset" and args[0].name in ("S", "x", "z", "omega"):
        is_whole = args[1].op in ("universe", "pow") or args[1].name.startswith(_SPACES)
        inside = args[2] if is_whole else apply("and", apply("member", *args[:2]), args[2])
        return _event(translator, inside, place)
    if op in _SET_OPERATIONS:
        return translator.term(Term(_SET_OPERATIONS[op], args), place)
    if op == "pow" and args[1] in (var("c"), var("C")):
        return apply("not", _event(translator, args[0], place))
    if op == "var" and term.name.endswith("_bar"):
        return apply("not", _event(translator, var(term.name.removesuffix("_bar")), place))
    if op in RELATIONS and args[0].op in _OVER:  # it runs past the sign
        *binder, body = args[0].args
        return _event(translator, apply(args[0].op, *binder, apply(op, body, args[1])), place)
    if found := _from_words(translator, term, place) or learning.mistake(translator, term, place):
        return found
    if op in ("var", "call"):
        translator.random |= {symbol_of(term)}
        if not is_event(translator, term) and term.name[:1].islower():
            translator.not_understood[f"say whether Pr({term.name}) is a density"] = None
    elif op not in (*_FORMULAS, *BINDERS, *_OVER):
        return replace(translator.unknown(term, place), op="random")
    return translator.term(term, place)


def _from_words(translator: Translator, term: Term, place: Place) -> Term | None:
    if term.op != "prose":
        return None
    view = translator.view
    adjectives = {said.symbol: said.terms for said in view.all_said(None, Kind.ADJECTIVE)}
    found = in_words.event(term, adjectives, hypotheses=default_class(view))
    if found:
        translator.written = apply("and", translator.written, found)
    return found and translator.said(found, place)


RULES: dict[str, Rule] = {"event": _event}
