"""Means that are written another way: over a sample, of a whole function, or as an integral."""

from __future__ import annotations

from dataclasses import replace

from symbolic_pac.documents.declarations import Kind
from symbolic_pac.documents.families import family_of, indexed, is_member, symbols_in
from symbolic_pac.documents.shapes import contains, is_plain
from symbolic_pac.documents.symbols import samples
from symbolic_pac.documents.symbols.chance.laws import listed_numbers
from symbolic_pac.documents.symbols.translation import Form, Place, Translator
from symbolic_pac.kernel.language import at, empirical, mean, space
from symbolic_pac.kernel.terms import (
    TRUE,
    Term,
    apply,
    call,
    free_variables,
    joined,
    substitute,
    subterms,
    var,
)
from symbolic_pac.theory import written as say

_FUNCTIONS = ("f", "g", "h", "phi")


def _is_function(translator: Translator, term: Term, place: Place) -> bool:
    is_fixed = term.name in place.bound or term.name not in translator.random
    stem = term.name.partition("_")[0] if term.name in place.bound else term.name  # as g_h
    return term.op == "var" and stem.rstrip("'") in _FUNCTIONS and is_fixed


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


def _uniform_mean(translator: Translator, term: Term, place: Place) -> Term | None:
    """An integral, if all that is random in it is uniform on an interval, and independent."""
    view, body = translator.view, term.args[0]
    if not is_plain(body) or any(x.op != "script" for x in term.args[1:]):
        return None
    names = sorted(free_variables(body) & translator.random - place.bound)
    named = {x for script in term.args[1:] for x in script.args}
    laws = [x for name in names if (x := view.said(name, Kind.LAW)) and x.detail == "uniform"]
    apart = [{x.name for x in said.terms} for said in view.all_said(None, Kind.INDEPENDENT)]
    if any(apply("integer", var(name)) in view.conditions for name in names):
        return None
    if not names or len(laws) < len(names) or any(x.terms[0].op != "interval" for x in laws):
        return None
    if named not in (set(), {*map(var, names)}) or (
        names[1:] and not any(x >= {*names} for x in apart)
    ):
        return None
    for name, law in zip(names, laws, strict=True):
        low, high = law.terms[0].args
        body = apply("integral", var(name), low, high, body) / (high - low)
        translator.assume(translator.said(low < high), law)
    return translator.term(translator.premises.definitions.unfold(body), place)


def _listed_mean(translator: Translator, term: Term, place: Place) -> Term | None:
    """A sum, if all that is random in the step is one variable, uniform on a few numbers."""
    body, *rest = term.args
    names = symbols_in(translator.premises.goal) & translator.random
    if rest or len(names) != 1 or not is_plain(body) or (name := min(names)) in place.bound:
        return None
    law = translator.view.said(name, Kind.LAW)
    if not law or law.detail != "uniform" or law.distant or law.claimed:
        return None
    if not (points := listed_numbers(law.terms[0])) or name not in free_variables(body):
        return None
    translator.assume(TRUE, law)
    value = apply("indicator", body) if term.op == "pr" else body
    whole = joined("add", [substitute(value, {name: each}) for each in points])
    return translator.term(whole / len(points), place)


def _by_its_law(translator: Translator, term: Term, place: Place) -> Term | None:
    return _uniform_mean(translator, term, place) or _listed_mean(translator, term, place)


def _variance(translator: Translator, term: Term, place: Place) -> Term | None:
    body, *rest = term.args
    first, second = (
        _by_its_law(translator, apply("expect", x, *rest), place) for x in (body, body**2)
    )
    return first and second and second - first**2


FORMS: dict[str, Form] = {
    "empirical_mean": _empirical_mean,
    "expect": lambda *args: _true_mean(*args) or _by_its_law(*args),
    "pr": _listed_mean,
    "variance": _variance,
}
