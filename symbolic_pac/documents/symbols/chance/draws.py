"""The sources of chance that a mean binds, each with a law of its own.

Signs and a fresh example are always bound. The sample is an outcome of the one experiment, unless
the claim has a second one beside it: then each is bound, so that they can change places.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from symbolic_pac.documents.declarations import APART, SAMPLE, Kind
from symbolic_pac.documents.families import family_of, indexed, is_member, symbols_in
from symbolic_pac.documents.shapes import contains
from symbolic_pac.documents.symbols import samples
from symbolic_pac.documents.symbols.chance.randomness import worked_out_from
from symbolic_pac.documents.symbols.chance.scripts import Average, averages_in, free_in, left_open
from symbolic_pac.documents.symbols.translation import Place, Translator
from symbolic_pac.kernel.language import SIGN, integer, power, space
from symbolic_pac.kernel.operators import Sort, sorted_name
from symbolic_pac.kernel.terms import Term, apply, num, subterms, var
from symbolic_pac.theory import written as say

_SIGN_LETTERS = ("sigma_", "eps_", "xi_")


class Draw(NamedTuple):
    variable: Term
    law: Term
    stands_for: tuple[tuple[str, Term], ...] = ()  # the symbols that are parts of it

    def inside(self, place: Place) -> Place:
        inner = place.inside(self.variable, space(self.law))
        return replace(inner, drawn=(*inner.drawn, *self.stands_for))


def law_of(translator: Translator, name: str) -> Term | None:
    """That of each member of a family, if they have the same."""
    view = translator.view
    if (said := view.said(name, Kind.LAW)) and said.detail == "drawn from":
        if said.terms[1:]:
            return var(sorted_name(f"part {said.terms[1].value} of {said.terms[0].name}", Sort.LAW))
        is_data = said.terms[0] == samples.data_law(translator)
        return say.DATA if is_data else var(sorted_name(said.terms[0].name, Sort.LAW))
    if said := view.said(name, Kind.IDENTICAL):
        first = said.terms[0].name if said.terms and said.detail != APART else name
        return var(sorted_name(f"law of {first}", Sort.LAW))
    return None


def is_signs(translator: Translator, name: str) -> bool:
    """By the text, or by the letter and a subscript that names it."""
    view = translator.view
    if said := view.said(name, Kind.LAW):
        return said.detail == "signs"
    is_named = any(
        not each.is_whole and each.is_over(name) for each in averages_in(translator.written)
    )
    if name not in _SIGN_LETTERS or not is_named or view.said(name, Kind.MEAN, Kind.VARIANCE):
        return False
    if name != "sigma_" and not contains(translator.written, "sup"):
        return False  # it may be noise
    translator.by_convention(None, f"the {name}i are random signs", name)
    return True


def _is_sample(translator: Translator, name: str) -> bool:
    """Whether a family is i.i.d."""
    view = translator.view
    is_listed = name.endswith("_") and name.replace("'", "") not in samples.entries(translator)
    is_listed &= not any(said.terms for said in view.all_said(name, Kind.SAMPLE))
    return bool(is_listed and view.said(name, Kind.INDEPENDENT) and law_of(translator, name))


def samples_in(translator: Translator, term: Term) -> list[str]:
    """Those on which the term depends."""
    view, names = translator.view, {family_of(name) for name in symbols_in(term)}
    listed = samples.entries(translator)
    marks = {mark for name in names for mark in name.split("_")}
    is_copied = any(view.said(name, Kind.REPLACED) for name in names | marks)
    is_learned = any(samples.is_learned(view, name) for name in names)
    has_ghost = "S'" in marks or any(f"{name[:-1]}'_" in names for name in listed)
    found = ["S"] * ("S" in marks or is_copied or is_learned or not names.isdisjoint(listed))
    found += ["S'"] * (has_ghost and not samples.is_exchanging(view))
    return found + [name for name in sorted(names) if _is_sample(translator, name)]


def are_bound(translator: Translator) -> bool:
    goal, view = translator.premises.goal, translator.view
    found = samples_in(translator, goal)
    is_copied = any(view.said(name, Kind.REPLACED) for name in symbols_in(goal))
    if len(found) < 2 or not contains(goal, "expect"):
        return is_copied and contains(goal, "expect")
    families = [name for name in found if name.endswith("_")]
    said = [view.said(name, Kind.INDEPENDENT) for name in families]
    return all(
        each and each.detail != APART and {t.name for t in each.terms} >= {*families}
        for each in said
    )


def _size(translator: Translator, family: str) -> Term | None:
    low, high = translator.index_range(family).args
    translator.assume(apply("and", integer(high), high >= 1))
    return high if low == num(1) else None


def _is_partly_named(each: Average, name: str) -> bool:
    """As in a mean over one sign of a term that has others, too."""
    named = {part for draw in each.draws for part in subterms(indexed(draw)) if part.name == name}
    members = {
        part for part in subterms(indexed(each.body)) if is_member(part) and part.name == name
    }
    is_listed = any(contains(draw, "dots") for draw in each.draws)
    return bool(named) and not is_listed and not members <= named


def _turns_on(translator: Translator, each: Average, family: str) -> bool:
    """Whether a symbol depends on the family without showing its members, as h_sigma does."""
    stem, calls = family[:-1], [part for part in subterms(each.body) if part.op == "call"]
    is_marked = any(stem in name.split("_")[1:] for name in each.symbols)
    is_worked_out = not each.symbols.isdisjoint(worked_out_from(translator, {family, stem}))
    return is_marked or is_worked_out or any(var(stem) in part.args for part in calls)


def drawn_in(translator: Translator, each: Average, place: Place) -> Iterator[Draw | None]:
    """Outermost first. None stands for a source that the subscript names only in part."""
    view, inside = translator.view, left_open(each.body, free_in(each))
    copies = [said for name in inside for said in view.all_said(name, Kind.REPLACED)]
    inside |= {family_of(name) for said in copies for name in symbols_in(said.terms[2])}
    taken = {name for name, _ in place.drawn} if each.is_whole and each.held else set()
    for name in samples_in(translator, each.body) if are_bound(translator) else ():
        listed = [x[:-1] + name[1:] + "_" for x in samples.entries(translator) if name[0] == "S"]
        is_meant = any(map(each.is_over, (name, *listed)))
        if is_meant and name not in taken and not (each.held and name[0] == "S"):
            yield None if _is_partly_named(each, name) else _sample(translator, name, place)
    for source in (x.args[1] for x in each.draws if x.op == "sim" and x.args[0] == var("s")):
        if source.op == "pow" and source.args[0] == samples.data_law(translator):  # s ~ D^m
            s = var(sorted_name(f"s drawn {len(place.scope)}", Sort.SAMPLE))
            yield Draw(s, power(say.DATA, translator.term(source.args[1], place)), (("s_", s),))
    for primes in ("", "'"):
        parts = [name + primes for name in samples.example(translator)]
        parts = [f"{x}_" if f"{x}_" in samples.newcomers(view) else x for x in parts]
        whole = [f"z{primes}"] * (len(parts) == 2)
        free = inside - place.bound if each.is_whole else inside  # the x of an integral is none
        if any(name in free and each.is_over(name) for name in (*parts, *whole)):
            z = var(f"example {len(place.scope)}{primes}")
            translator.by_convention(
                None, f"{parts[0].rstrip('_')} is a fresh example", SAMPLE, *parts
            )
            values = samples.parts_of(translator, z)
            meanings = zip((*parts, *whole), (*values, apply("tuple", *values)), strict=False)
            yield Draw(z, say.DATA, tuple(meanings))
    random = {name if name.endswith("_") else f"{name}_" for name in inside & translator.random}
    is_tail = len(random) == 1 and not contains(translator.premises.goal, "expect", "sup")
    for name in sorted(random):
        is_left = bool(is_tail and view.said(name, Kind.FAMILY))  # to the models of tails
        is_left |= _is_one_sign(translator, each, name)
        if each.is_over(name) and not is_left and is_signs(translator, name):
            is_unclear = _is_partly_named(each, name) or _turns_on(translator, each, name)
            count = None if is_unclear else _size(translator, name)
            translator.by_convention(None, "the signs are independent of all else", name)
            signs = var(f"{name} drawn")
            yield Draw(signs, power(SIGN, count), ((name, signs),)) if count else None


def _is_one_sign(translator: Translator, each: Average, name: str) -> bool:
    """A single random sign, and no vector of them."""
    view, stem = translator.view, name.rstrip("_")
    is_vector = view.said(stem, Kind.VECTOR) or view.said(name, Kind.LAW, Kind.FAMILY)
    return stem in symbols_in(each.body) and bool(view.said(stem, Kind.LAW)) and not is_vector


def _sample(translator: Translator, name: str, place: Place) -> Draw | None:
    s = var(sorted_name(f"{name} drawn {len(place.scope)}", Sort.SAMPLE))
    if name.endswith("_"):
        law, count = law_of(translator, name), _size(translator, name)
    else:
        law, count = say.DATA, samples.size(translator)
        if not samples.note_iid(translator, name):
            return None
        translator.by_convention(None, "the samples are i.i.d. and independent", SAMPLE, name)
    return Draw(s, power(law, count), ((name, s),)) if law and count else None
