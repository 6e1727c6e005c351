"""Means, probabilities and variances, with their subscripts and conditions."""

from __future__ import annotations

from dataclasses import replace

from symbolic_pac.documents.declarations import Kind
from symbolic_pac.documents.families import family_of, indexed, is_member, symbol_of, symbols_in
from symbolic_pac.documents.shapes import contains, is_named
from symbolic_pac.documents.symbols import learning, samples
from symbolic_pac.documents.symbols.chance import posteriors
from symbolic_pac.documents.symbols.chance.draws import Draw, drawn_in
from symbolic_pac.documents.symbols.chance.events import is_event
from symbolic_pac.documents.symbols.chance.scripts import (
    AVERAGES,
    Average,
    average,
    averages_in,
    free_in,
    is_listed,
)
from symbolic_pac.documents.symbols.translation import Place, Rule, Translator
from symbolic_pac.kernel.language import function, indicator, integers, mean
from symbolic_pac.kernel.terms import Term, apply, free_variables, joined, var
from symbolic_pac.theory import written as say

_IN_PART = "a mean over some of its sources is not checked"
_LABELS = (*"ijks", "theta")
_STAGE = var("the stage")
_HISTORIES = ("F", "G", "H", "sigma", "Sigma")


def _average(translator: Translator, term: Term, place: Place) -> Term:
    each = _with_its_law(translator, average(term), place)
    if _is_labelled(translator, each):
        return replace(translator.unknown(term, place, "its subscript is not clear"), op="random")
    laws, usual = [*each.laws, *(draw.args[1] for draw in each.own)], samples.data_law(translator)
    is_fresh = all(x == (usual or x) and not is_listed(x) for x in laws) and each.bound <= {"x"}
    if is_fresh and (
        found := learning.risk_as_probability(
            translator, each.op, each.body, each.conditions, place
        )
    ):
        return found
    if _is_under_another_law(translator, each, place):
        return translator.unknown(term, place, "it is taken under another law")
    samples.note_sizes(translator, each.draws)
    if summed := posteriors.as_sum(translator, each, place):
        return summed
    own = [posteriors.drawn(translator, draw, place) for draw in each.own]
    found_draws = [*own, *drawn_in(translator, each, place)]
    if not all(found_draws):
        return translator.unknown(term, place, _IN_PART)
    draws, inner = list(filter(None, found_draws)), place
    for draw in draws:
        inner = draw.inside(inner)
    quantity = (translator.event if each.op == "pr" else translator.term)(each.body, inner)
    if not draws:
        return _over_outcomes(translator, each, quantity, place) or translator.unknown(
            term, place, _IN_PART
        )
    if each.conditions:
        return translator.unknown(term, place)
    bound = {name for draw in draws for name, _ in draw.stands_for}
    rest = each._replace(op="expect", named=each.named - bound - {name[:-1] for name in bound})
    has_more = bool(rest.named) or (each.is_whole and not each.held)

    def averaged(body: Term) -> Term | None:
        whole = _nested(draws, body)
        if not has_more or not say.is_random(whole):
            return whole
        if each.is_whole and bound & {*samples.example(translator)}:
            translator.not_understood["say what the mean is taken over"] = None
        return _over_outcomes(translator, rest, whole, place)

    found = averaged(indicator(quantity) if each.op == "pr" else quantity)
    if found and each.op == "variance":
        found = averaged((quantity - found) ** 2)
    return found or translator.unknown(term, place, _IN_PART)


def _is_labelled(translator: Translator, each: Average) -> bool:
    """The subscript of E_0, E_k or E_theta may name a law or a stage, and no source."""
    return any(
        draw.op in ("num", "add", "neg", "prod")
        or (
            draw.op == "var"
            and is_named(draw, *_LABELS)
            and not translator.view.said(draw.name, Kind.RANDOM, Kind.LAW)
        )
        for draw in each.draws
    )


def _nested(draws: list[Draw], body: Term) -> Term:
    for draw in reversed(draws):
        body = mean(draw.variable, draw.law, body)
    return body


def _with_its_law(translator: Translator, each: Average, place: Place) -> Average:
    """A mean with no subscript, of a letter that another draws from a law, is over that law."""
    names = free_in(each) - place.bound if each.is_whole else frozenset()
    draws = {
        d for other in averages_in(translator.written) for d in other.own if d.args[0].name in names
    }
    if len(draws) > 1:
        translator.not_understood["say what the mean is taken over"] = None
    return each._replace(own=tuple(draws)) if len(draws) == 1 else each


def _is_under_another_law(translator: Translator, each: Average, place: Place) -> bool:
    """The first law that the step names is that of the experiment."""

    def bases(laws: tuple[Term, ...]) -> list[Term]:
        return [law.args[0] if law.op == "pow" else law for law in laws]

    ours = [law for law in bases(each.laws) if law.op in ("var", "call")]
    named = [law for other in averages_in(translator.written) for law in bases(other.laws)]
    usual = samples.data_law(translator) or next(
        (x for x in named if x.op in ("var", "call")), None
    )
    stated = (translator.view.said(name, Kind.LAW) for name in each.symbols)
    drawn = bases(tuple(x.terms[0] for x in stated if x and x.detail == "drawn from"))
    if drawn and any(law not in (*drawn, samples.data_law(translator)) for law in ours):
        return True
    if any(map(is_listed, ours)) and contains(translator.written, "risk"):
        return True
    return any(law != usual or not place.bound.isdisjoint(symbols_in(law)) for law in ours)


def _over_outcomes(
    translator: Translator, each: Average, quantity: Term, place: Place
) -> Term | None:
    sources = sorted(say.sources(quantity), key=repr)
    is_whole = not each.named or (each.named == {"S"} and "S'" not in {x.name for x in sources})
    names = {x: x.name.rpartition(":")[2] for x in sources}
    kept = [x for x in sources if not is_whole and not _is_meant(translator, each, names[x])]
    if not is_whole and kept == sources and (kept or each.named.isdisjoint(each.symbols)):
        return None  # the subscript names something on which they may depend
    held = [term for term in each.held if say.is_random(translator.term(term, place))]
    conditions = [
        c.args[0] if c.op == "eq" and c.args == (c.args[0],) * 2 else c for c in each.conditions
    ]
    if any(term not in conditions for term in held):
        return None
    if kept and (conditions or not free_variables(apply("and", *kept)) <= free_variables(quantity)):
        return None
    if not conditions and not kept:
        return apply(each.op, quantity)
    parts = [part for c in conditions for part in (c.args if c.op in ("tuple", "and") else (c,))]
    if parts and all(is_event(translator, part) for part in parts):
        event = translator.event(joined("and", parts), place)
        if not say.is_random(event) and not free_variables(event) & place.bound:
            others = averages_in(indexed(translator.premises.goal))
            if not others or any(other.conditions != each.conditions for other in others):
                return None
            translator.assume(event)  # a condition that is fixed is an assumption
            return apply(each.op, quantity)
        return _given(each.op, "expect", quantity, event)
    if any(is_event(translator, part) for part in parts):
        return None
    # What a sigma-algebra makes known is said in words, where a variable's values show it.
    seen = (name for part in parts for name in symbols_in(part) if name not in place.bound)
    if kept or any("_cal" in name or name.rstrip("_") in _HISTORIES for name in seen):
        translator.not_understood["a conditional mean is not tried in models"] = None
    given = kept or [_known(translator, part, place) for part in parts]
    return _given(each.op, "expect_given", quantity, joined("tuple", given))


def _is_meant(translator: Translator, each: Average, name: str) -> bool:
    is_entry = name == "S" and any(map(each.is_over, samples.entries(translator)))
    return (
        is_entry
        or each.is_over(name)
        or (each.is_over("S") and samples.is_learned(translator.view, name))
    )


def _given(op: str, conditional: str, quantity: Term, known: Term) -> Term:
    found = apply(conditional, indicator(quantity) if op == "pr" else quantity, known)
    return apply(conditional, (quantity - found) ** 2, known) if op == "variance" else found


def _known(translator: Translator, term: Term, place: Place) -> Term:
    """X_1, ..., X_k is a sequence, and so is what a filtration knows by its k-th stage."""
    if term.op == "intersection_over" and term.args[1].op == "range":
        i, indices = term.args[0], translator.term(term.args[1], place)
        translator.random |= {family_of(name) for name in symbols_in(term.args[2])}
        return function(i, indices, translator.term(term.args[2], place.inside(i, indices)))
    stage = indexed(term)
    if is_member(stage) and stage.name in ("F_cal_", "G_cal_") and len(stage.args) == 1:
        translator.by_convention(None, "the sigma-algebras form a filtration", stage.name)
        stages = integers(0, translator.term(stage.args[0], place))
        return function(_STAGE, stages, say.random(f"what {stage.name} adds", _STAGE))
    if term.op in ("var", "call") and not contains(term, "dots"):
        translator.random |= {symbol_of(term)} if is_member(stage) or term.op == "var" else set()
    return translator.term(term, place)


RULES: dict[str, Rule] = dict.fromkeys(AVERAGES, _average)
