"""From the facts in force to those that bear on one claim, with definitions put in."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from symbolic_pac.conventions import FRACTIONS, SIZES
from symbolic_pac.documents.declarations import Kind
from symbolic_pac.documents.families import averaged, family_of, indices_in, symbol_of, symbols_in
from symbolic_pac.documents.outline.readings import Choices
from symbolic_pac.documents.shapes import (
    contains,
    is_plain,
    is_symbol,
    quantities,
    rewritten,
    solved,
)
from symbolic_pac.documents.symbols.conventions import conventions
from symbolic_pac.documents.symbols.definitions import RISKS, Definitions
from symbolic_pac.documents.symbols.design import by_rows
from symbolic_pac.documents.symbols.indices import is_start
from symbolic_pac.documents.symbols.table import Fact, Standing, View
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.language import card
from symbolic_pac.kernel.terms import Term, apply, free_variables, joined, size, subterms, var
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.syntax import to_text
from symbolic_pac.theory.remembering import remembered

_MOST_LINES = 6
_NO_NUMBERS = (Kind.VECTOR, Kind.MATRIX, Kind.RANDOM, Kind.LAW, Kind.VALUES, Kind.MINIMISER)
_NO_NUMBERS += (Kind.STANDARD, Kind.EVENT, Kind.ENTRIES)  # type: ignore[assignment]
_EVERYWHERE = frozenset({*SIZES, *FRACTIONS, "i", "j", "t", "S", "D"})  # they connect nothing


@dataclass(frozen=True)
class Premises:
    goal: Term
    given: tuple[Term, ...]  # for this claim alone, as the line that it is said to follow from
    chosen: dict[Fact, Term]
    customary: tuple[Term, ...]
    unfolded: tuple[Fact, ...]  # the definitions that were put in
    definitions: Definitions
    plain: bool  # all is about numbers, with no family, vector or random thing among them
    is_by_rows: bool = False  # the goal had a matrix of data, and has its rows in its place

    @cached_property
    def stated(self) -> tuple[Term, ...]:
        return (*self.given, *self.chosen.values())

    @property
    def facts(self) -> tuple[Fact, ...]:
        return (*self.unfolded, *self.chosen)

    def claim(self, *more: Term) -> Claim:
        """For the prover, to which the size of a class is one more variable."""
        assumptions = dict.fromkeys(map(as_numbers, (*self.customary, *self.stated, *more)))
        return Claim(tuple(assumptions), as_numbers(self.goal))


@remembered
def as_numbers(term: Term) -> Term:
    def named(part: Term) -> Term | None:
        return var(f"|{to_text(part.args[0])}|") if part.op == "card" and is_symbol(part) else None

    return rewritten(term, named) if contains(term, "card") else term


def is_numeric(term: Term, view: View) -> bool:
    """Plain in form, and the text makes nothing else of its symbols."""
    return is_plain(term) and not any(view.said(name, *_NO_NUMBERS) for name in symbols_in(term))


def gather(
    goal: Term,
    given: tuple[Term, ...],
    facts: list[Fact],
    view: View,
    choices: Choices,
    in_full: bool = False,
) -> Premises:
    """A claim about numbers gets only facts about numbers, unless it is wanted `in_full`."""
    definitions = Definitions(facts, choices)
    plain = not in_full and all(is_numeric(definitions.unfold(t), view) for t in (goal, *given))
    if not plain:
        definitions = Definitions(facts, choices, sizes=False)
    goal, given = definitions.unfold(goal), tuple(map(definitions.unfold, given))
    whole, needed = apply("and", goal, *given), dict(definitions.used)
    if rows := None if plain else by_rows(goal, view):
        goal = rows
    offered = dict(_offered(facts, definitions, view, choices, plain))
    wider = apply("and", whole, *_entries(whole, facts, definitions))
    chosen = _about_numbers(whole, offered, view) if plain else _about_symbols(wider, offered, view)
    definitions.used = needed
    for fact in chosen:
        definitions.unfold(fact.readings.under(choices))
    everything = apply("and", whole, *(offered[fact] for fact in chosen))
    symbols = set(map(var, free_variables(everything)))
    if plain:
        symbols = (symbols & quantities(everything)) | set(filter(_is_size, subterms(everything)))
    ranges = [t for f, t in offered.items() if f.standing is Standing.CONDITION and not f.doubts]
    customary = [
        each
        for symbol in sorted(symbols, key=repr)
        for each in conventions(symbol, [*ranges, *given], view)
        if each not in everything.args
    ]
    stated = {fact: offered[fact] for fact in chosen}
    return Premises(
        goal,
        given,
        stated,
        tuple(customary),
        tuple(definitions.used),
        definitions,
        plain,
        bool(rows),
    )


def _entries(term: Term, facts: list[Fact], definitions: Definitions) -> Iterator[Term]:
    """The definitions of vectors by their entries, which are put in only later, and ranges."""
    for fact in facts if contains(term, "inner", "norm", "transpose") else ():
        if fact.term.op == "forall" and fact.symbols & {f"{x}_" for x in free_variables(term)}:
            yield fact.term
        if fact.standing is Standing.DEFINITION and symbol_of(fact.term.args[0]) in symbols_in(
            term
        ):
            with suppress(PacError):
                yield definitions.unfold(fact.term.args[1])


def _is_size(term: Term) -> bool:
    return term.op == "card"


def _offered(
    facts: list[Fact], definitions: Definitions, view: View, choices: Choices, plain: bool
) -> Iterator[tuple[Fact, Term]]:
    for fact in facts:
        is_defining = fact.standing in (Standing.DEFINITION, Standing.VALUE)
        if not plain and is_defining and is_start(fact.term, view.recurring):
            subject, value = fact.readings.under(choices).args
            with suppress(PacError):
                yield fact, apply("eq", subject, definitions.unfold(value))
            continue
        if is_defining and (plain or fact.term.args[0].op != "card"):
            continue
        term = fact.readings.under(choices)
        if lapsed := view.lapsed(fact):
            if not fact.is_lemma:
                continue
            term = apply(
                "implies", joined("and", [f.readings.under(choices) for f in lapsed]), term
            )
        try:
            yield fact, definitions.unfold(term)
        except PacError:  # a counterexample must still meet it, so it stands as it was written
            yield fact, term


def _about_numbers(whole: Term, offered: dict[Fact, Term], view: View) -> list[Fact]:
    """Conditions that reach the claim through shared symbols, and earlier lines on its subjects."""
    names, chosen = set(free_variables(whole)), set[Fact]()
    plain = {fact: term for fact, term in offered.items() if is_plain(term)}
    for _ in range(4):
        before = len(chosen)
        for fact, term in plain.items():
            own = free_variables(term)
            if own.isdisjoint(names) or fact in chosen or not is_numeric(term, view):
                continue
            if fact.standing is Standing.CONDITION and not fact.doubts:
                sizes = list(filter(_is_size, quantities(term)))
                wanted = not (len(sizes) == 1 and sizes[0].args[0].name not in names)
            else:
                bound = solved(term)
                wanted = free_variables(bound.args[0]) <= names if bound else own <= names
            if wanted:
                chosen.add(fact)
                names |= own
        if len(chosen) == before:
            break
    return _with_few_lines([fact for fact in plain if fact in chosen])


def _about_symbols(whole: Term, offered: dict[Fact, Term], view: View) -> list[Fact]:
    """Every condition that reaches the claim, and the earlier lines that are most like it."""
    own = subjects_of(whole)
    reached, chosen = set(own), set[Fact]()
    conditions = {f: t for f, t in offered.items() if f.standing is not Standing.LINE}
    lines = {
        fact: _likeness(term, whole, own)
        + (view.sentence - fact.sentence <= 1) / 2
        + 2 * fact.is_cited
        for fact, term in offered.items()
        if fact.standing is Standing.LINE and (subjects_of(term) & own) - _EVERYWHERE
    }
    best = sorted(lines, key=lambda fact: (lines[fact], fact.sentence))[-_MOST_LINES:]
    chosen.update(best)
    reached.update(*(subjects_of(offered[fact]) for fact in best))
    for _ in range(3):
        for fact, term in conditions.items():
            theirs = subjects_of(term)
            shared = theirs & reached
            if shared - _EVERYWHERE or (shared and is_plain(term) and not indices_in(term)):
                chosen.add(fact)
                reached |= theirs
    chosen.update(  # earlier bounds on its numbers
        fact
        for fact, term in offered.items()
        if fact.standing is Standing.LINE and is_plain(term) and size(term) < 12
        if subjects_of(term) and subjects_of(term) <= reached
    )
    parts = {(t.args[1], t.args[2].args[-1]) for t in offered.values() if _is_inclusion(t)}
    if not contains(whole, "card"):  # to compare their sizes would make the two sets finite
        chosen -= {f for f in chosen for a, b in parts if offered[f] == (card(a) <= card(b))}
    return [fact for fact in offered if fact in chosen]


def _is_inclusion(term: Term) -> bool:
    return term.op == "forall" and term.args[2].op == "member"


def _likeness(line: Term, whole: Term, subjects: frozenset[str]) -> float:
    theirs = subjects_of(line)
    is_about = not {q for q in quantities(line) if q.op != "var"}.isdisjoint(subterms(whole))
    return is_about + len(theirs & subjects) / len(theirs | subjects)


@remembered
def subjects_of(term: Term) -> frozenset[str]:
    """Its symbols by family. Risks are related through what holds for every h, and so on."""
    topics = {"the risks": RISKS, "the dimension": ("growth", "vcdim")}
    found = [topic for topic, operators in topics.items() if contains(term, *operators)]
    found += filter(None, map(averaged, symbols_in(term)))
    return frozenset(map(family_of, symbols_in(term))).union(found)


def _with_few_lines(chosen: list[Fact]) -> list[Fact]:
    lines = [fact for fact in chosen if fact.standing is Standing.LINE and size(fact.term) > 3]
    return [fact for fact in chosen if fact not in lines[: 1 - _MOST_LINES]]
