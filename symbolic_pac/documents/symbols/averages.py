"""Ê_S[f(z)], the mean over a sample, and the E[f] and Ê_S[f] of a whole function."""

from __future__ import annotations

from dataclasses import replace

from symbolic_pac.documents.families import family_of, indexed, is_member, symbols_in
from symbolic_pac.documents.shapes import contains
from symbolic_pac.documents.symbols import samples
from symbolic_pac.documents.symbols.translation import Form, Place, Translator
from symbolic_pac.kernel.language import at, empirical, mean, space
from symbolic_pac.kernel.terms import Term, apply, call, subterms, var
from symbolic_pac.theory import written as say

_FUNCTIONS = ("f", "g", "h", "phi")


def _is_function(translator: Translator, term: Term, place: Place) -> bool:
    is_fixed = term.name in place.bound or term.name not in translator.random
    return term.op == "var" and term.name.rstrip("'") in _FUNCTIONS and is_fixed


def _over(translator: Translator, law: Term, body: Term, place: Place) -> Term | None:
    """A function takes the example as the step's other uses of it do."""
    z = var(f"example {len(place.scope)}")
    letters = [x[:-1] for x in samples.entries(translator)] or samples.example(translator)
    inner = place.inside(z, space(say.DATA))
    if not _is_function(translator, body, place):
        parts = tuple(zip(letters, samples.parts_of(translator, z), strict=False))
        if symbols_in(body).isdisjoint(letters):
            return None
        return mean(z, law, translator.term(body, replace(inner, drawn=(*inner.drawn, *parts))))
    uses = [x.args for x in subterms(indexed(translator.written)) if x.name == body.name and x.args]
    if not uses or len(letters) < 2:
        if any(len(args) > 1 for args in uses):
            return None
        f = translator.term(body, place)
        return mean(z, law, at(f, z) if body.name in place.bound else call(f.name, z))
    names = [family_of(x.name).replace("'", "").rstrip("_") for x in uses[0]]
    if any(x not in letters for x in names) or any(x.args and not is_member(x) for x in uses[0]):
        return None
    return _over(translator, law, call(body.name, *map(var, names)), place)


def _empirical_mean(translator: Translator, term: Term, place: Place) -> Term | None:
    body, *rest = term.args
    if rest[1:] or (rest and (rest[0].op != "script" or len(rest[0].args) > 1)):
        return None
    named = rest[0].args[0] if rest else var("S")
    named = named.args[1] if named.op in ("sim", "member") else named
    if named.name not in ("S", "S'"):
        return None
    examples = samples.sample(translator, named, place)
    return _over(translator, empirical(examples, samples.size(translator)), body, place)


def _true_mean(translator: Translator, term: Term, place: Place) -> Term | None:
    body, *rest = term.args
    is_usual = rest in ([], [apply("script", var("D"))])
    if is_usual and contains(translator.written, "empirical_mean"):
        is_function = _is_function(translator, body, place)
        return _over(translator, say.DATA, body, place) if is_function else None
    return None


FORMS: dict[str, Form] = {"empirical_mean": _empirical_mean, "expect": _true_mean}
