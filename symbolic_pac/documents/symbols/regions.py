"""Regions of examples: their mass, and the share of the sample that lands in them."""

from __future__ import annotations

from symbolic_pac.documents.declarations import SAMPLE, Kind
from symbolic_pac.documents.families import flat, symbol_of, symbols_in
from symbolic_pac.documents.shapes import contains
from symbolic_pac.documents.symbols import learning, samples
from symbolic_pac.documents.symbols.chance import posteriors
from symbolic_pac.documents.symbols.chance.scripts import average, averages_in
from symbolic_pac.documents.symbols.definitions import RISKS
from symbolic_pac.documents.symbols.from_shapes import data_laws
from symbolic_pac.documents.symbols.translation import Form, Place, Translator
from symbolic_pac.kernel.language import equal, power, space
from symbolic_pac.kernel.terms import Term, apply, free_variables, subterms, var
from symbolic_pac.theory import written as say

_S, _NOTHING = var("S"), Term("set")


def is_the_law(translator: Translator, law: Term) -> bool:
    """Whether the sample is drawn from it, and the step knows no other."""
    said = translator.view.said("S", Kind.LAW) or translator.view.said(SAMPLE, Kind.LAW)
    laws = {law, *data_laws(translator.written), *(said.terms if said else ())}
    return law.op == "var" and len(laws) == 1


def one_example(translator: Translator, term: Term) -> tuple[Term, Term] | None:
    """The example and the body of a mean over nothing but one example."""
    each = average(term)
    if len(each.draws) != 1 or each.draws[0].op != "sim" or each.conditions:
        return None
    z, law = each.draws[0].args
    return (z, each.body) if z.op == "var" and is_the_law(translator, law) else None


def _error_region(translator: Translator, term: Term, place: Place) -> Term | None:
    said = translator.view.said(term.name, Kind.STANDARD)
    if not said or said.detail != "error region" or len(term.args) != 1:
        return None
    return apply("error_region", learning.hypothesis(translator, term.args[0], place))


def region(translator: Translator, written: Term, place: Place) -> Term:
    """A point stands for the region that has it alone."""
    view, name = translator.view, symbol_of(flat(written))
    if errors := _error_region(translator, written, place):
        return errors
    translator.no_model_has(f"the region {name.rstrip('_')}")
    found = translator.term(written, place)
    if name not in place.bound and not say.is_random(found) and not view.said(name, Kind.FIXED):
        words = f"{name.rstrip('_')} is fixed before the sample is drawn"
        translator.by_convention(None, words, name)
    return found


def _is_named(term: Term) -> bool:
    return term.op in ("var", "call") and not term.name.endswith("_bb")


def _has_sample(translator: Translator) -> bool:
    """Else an example is a random variable like any other."""
    written = translator.written
    is_met = any(samples.region_met(part) for part in subterms(written))
    return is_met or contains(written, *RISKS) or bool(translator.view.said(None, Kind.SHATTERS))


def _mass(translator: Translator, term: Term, place: Place) -> Term | None:
    if not (drawn := one_example(translator, term)) or not _has_sample(translator):
        return None
    z, event = drawn
    is_point = event.op == "eq" and translator.view.said(None, Kind.SHATTERS)
    if not (event.op == "member" or is_point) or event.args[0] != z:
        return None
    if not _is_named(within := event.args[1]) or z.name in free_variables(within):
        return None
    return say.mass(region(translator, within, place))


def _law_at(translator: Translator, term: Term, place: Place) -> Term | None:
    """D(R), of a region that the step also meets with the sample."""
    if term.name not in ("D", "D_cal") or len(term.args) != 1:
        return None
    met = [samples.region_met(part) for part in subterms(translator.written)]
    names = {name for each in met if each for name in symbols_in(each)}
    if symbol_of(flat(term.args[0])) not in names or not is_the_law(translator, var(term.name)):
        return None
    translator.by_convention(None, "D gives the mass of a region", term.name)
    return say.mass(region(translator, term.args[0], place))


def _share(translator: Translator, meeting: Term, place: Place) -> Term | None:
    if not (within := samples.region_met(meeting)) or not _is_named(within):
        return None
    is_sample = translator.view.said("S", Kind.SAMPLE, Kind.ENTRIES)
    if not is_sample and not contains(translator.written, "empirical_risk"):
        return None
    return say.frequency(region(translator, within, place), samples.sample(translator, _S, place))


def _missed(translator: Translator, term: Term, place: Place) -> Term | None:
    """`S ∩ R = ∅`, or `x ∉ S` of a point that is shattered."""
    if term.op == "not_member":
        is_meant = bool(translator.view.said(None, Kind.SHATTERS))
    else:
        term, is_meant = term.args[0], term.args[1] == _NOTHING
    share = _share(translator, term, place) if is_meant else None
    return share and equal(share, 0)


def _hit(translator: Translator, term: Term, place: Place) -> Term | None:
    missed = _missed(translator, term, place)
    return missed and apply("not", missed)


def _fraction(translator: Translator, term: Term, place: Place) -> Term | None:
    count, whole = term.args
    if count.op != "card" or not (share := _share(translator, count.args[0], place)):
        return None
    translator.by_convention(None, "an example counts as often as it is drawn", SAMPLE)
    size = samples.size(translator)
    is_size = whole.op in ("card", "abs") and whole.args == (_S,)
    return share if is_size else size * share / translator.term(whole, place)


def _outcomes(translator: Translator, term: Term, place: Place) -> Term | None:
    """All that a law can draw, under whatever name the text gives that set."""
    said = translator.view.said(term.name, Kind.STANDARD) if term.op == "call" else None
    if not said or said.detail != "outcomes" or len(term.args) != 1:
        return None
    law, *size = term.args[0].args if term.args[0].op == "pow" else term.args
    if law.op != "var":
        return None
    own = {draw.args[1] for each in averages_in(translator.written) for draw in each.own}
    is_data = law not in own and is_the_law(translator, law)
    found = say.DATA if is_data else posteriors.law(translator, law, place)
    translator.no_model_has(f"the set {term.name}")
    return space(power(found, translator.term(size[0], place)) if size else found)


FORMS: dict[str, Form] = {
    "collection": _outcomes,
    "pr": _mass,
    "call": lambda *args: _error_region(*args) or _law_at(*args),
    "eq": _missed,
    "not_member": _missed,
    "ne": _hit,
    "div": _fraction,
}
