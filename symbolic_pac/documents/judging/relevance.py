"""What a step can be judged without, where some of the text around it has no model."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import TypeVar

from symbolic_pac.documents.declarations import Kind
from symbolic_pac.documents.families import (
    INDEX_LETTERS,
    bound_in_calculus,
    family_of,
    free_letters,
    indexed,
    symbols_in,
)
from symbolic_pac.documents.judging import gate
from symbolic_pac.documents.judging.grounds import Grounds, in_models
from symbolic_pac.documents.shapes import is_constant
from symbolic_pac.documents.symbols.indices import recurrences
from symbolic_pac.documents.symbols.premises import Premises
from symbolic_pac.documents.symbols.table import Fact, Standing, View
from symbolic_pac.kernel.terms import BINDERS, RELATIONS, Term, apply, subterms

_G = TypeVar("_G", bound=Grounds)
_RESTRICTING = (Kind.VALUES, Kind.LAW, Kind.MEAN, Kind.PROPERTY, Kind.STANDARD, Kind.DISTRIBUTION)


def _subjects(term: Term) -> frozenset[str]:
    return frozenset(map(family_of, symbols_in(term) - bound_in_calculus(term)))


def _is_rewriting(goal: Term) -> bool:
    return goal.op == "eq" and _subjects(goal.args[0]) == _subjects(goal.args[1])


def _may_serve(line: Fact, term: Term, goal: Term, is_declared: bool) -> bool:
    """One of its sides speaks of the step's own symbols alone, so the step may be using it."""
    own = _subjects(goal) | (free_letters(term) & INDEX_LETTERS)
    is_before = term.args[-1:] == goal.args[:1] and _subjects(term) - own
    if is_before and (is_declared or _is_rewriting(goal)):
        return False  # the link before
    sides = [side for side in term.args if not is_constant(side)]
    return line.is_lemma or line.is_cited or any(_subjects(side) <= own for side in sides)


def _idle(premises: Premises, view: View) -> set[Fact]:
    """The equations that only give the values of a function which nothing else mentions."""
    uses = Counter(x for term in (premises.goal, *premises.stated) for x in _subjects(term))
    return {
        fact
        for fact, term in premises.chosen.items()
        if term.op == "eq" and (subject := indexed(term.args[0])).op == "call"
        if uses[subject.name] == 1 and subject.name not in _subjects(term.args[1])
        if free_letters(subject) and not view.said(subject.name, *_RESTRICTING)
        if _subjects(subject) & _subjects(term.args[1]) or free_letters(subject) <= INDEX_LETTERS
        if fact.standing is not Standing.LINE and not gate.unread_name([subject.name])
    }


def _free_ends(premises: Premises, view: View) -> set[Fact]:
    """The facts that a symbol of their own can always meet, as r does in `|x| <= r`."""
    kept, others = dict(premises.chosen), (premises.goal, *premises.given, *premises.customary)
    while True:
        uses = Counter(x.name for term in (*others, *kept.values()) for x in subterms(term))
        loose = [
            fact
            for fact, term in kept.items()
            for side, other in (term.args, term.args[::-1]) * (term.op in RELATIONS)
            if side.op == "var" and uses[side.name] == 1 and side.name not in symbols_in(other)
            if not view.said(side.name, *_RESTRICTING, Kind.RANDOM, Kind.MINIMISER)
        ]
        if not loose:
            return premises.chosen.keys() - kept.keys()
        del kept[loose[0]]


def _onward(premises: Premises, idle: set[Fact]) -> set[Fact]:
    """The recurrences that only lead on from the one round of which all else speaks."""
    conditions = {f for f in premises.chosen if f.standing is not Standing.LINE} - idle
    stated = {f: t for f, t in premises.chosen.items() if f in conditions}
    found = set()
    for fact, term in stated.items():
        subject = indexed(term.args[0])
        if term.op == "eq" and any(use.slot[0] == subject.name for use in recurrences(term)):
            rest = indexed(apply("and", premises.goal, *(t for t in stated.values() if t != term)))
            rounds = {x.args[0] for x in subterms(rest) if x.name == subject.name and x.args}
            is_one = len(rounds) == 1 and all(x.name in free_letters(rest) for x in rounds)
            is_one &= not any(x.op in BINDERS and x.args[0] in rounds for x in subterms(rest))
            found |= {fact} if is_one and subject.args[0] not in rounds else set()
    return found


def _without(grounds: _G, unwanted: set[Fact]) -> _G:
    return replace(grounds, view=grounds.view.without(unwanted.__contains__))


def without_free_ends(grounds: _G, goal: Term, given: tuple[Term, ...] = ()) -> _G:
    """Only a reader can vouch that the words say no more of such a symbol."""
    if not gate.is_read(grounds.view):
        return grounds
    whole = grounds.obstacles(goal, (*given, *grounds.witness), in_full=True)
    return _without(grounds, _free_ends(whole, grounds.view))


def for_refuting(grounds: _G, goal: Term) -> _G:
    """Without the open lines that are about other things, where no model can meet them all.

    No condition on the step's symbols is left out, and a line that is left out ties none together.
    """
    premises = grounds.obstacles(goal, in_full=True)
    if not premises.chosen or isinstance(claim := grounds.sorted(premises), str):
        return grounds
    is_declared = gate.is_fully_declared(premises.goal, grounds.view)
    lines, idle = {*grounds.view.having(Standing.LINE)}, _idle(premises, grounds.view)
    idle |= _onward(premises, idle)
    serving = {
        f for f, term in premises.chosen.items() if _may_serve(f, term, premises.goal, is_declared)
    }
    understood = {*premises.chosen} - {*claim.obscure}
    choices = [serving | understood] * bool(claim.obscure or idle)
    if is_declared or _is_rewriting(premises.goal):  # no chain of other lines leads to it
        earlier = {f for f in serving & understood if f.sentence < grounds.view.sentence}
        choices += [serving, *[serving & understood, earlier] * is_declared]
    if not claim.is_clear or not choices or _has_models(grounds, goal):
        return grounds
    fewer = grounds
    for kept in dict.fromkeys(frozenset(lines & each) for each in choices):
        if _has_models(fewer := _without(grounds, idle | (lines - kept)), goal):
            break
    return fewer


def _has_models(grounds: Grounds, goal: Term) -> bool:
    claim = grounds.sorted(grounds.obstacles(goal, in_full=True))
    if isinstance(claim, str) or claim.not_understood:
        return False
    trial = in_models(claim.claim())
    return bool(trial.confirmed()) if trial.fails else trial.held


def for_testing(grounds: _G, goal: Term) -> _G:
    """Without all that is not understood. What holds with less holds with more."""
    premises = grounds.obstacles(goal, in_full=True)
    claim = grounds.sorted(premises)
    if not isinstance(claim, str) and not (claim.obscure and claim.is_clear):
        return grounds
    obscure = premises.chosen if isinstance(claim, str) else claim.obscure
    unchosen = {*grounds.view.having(Standing.LINE)} - {*premises.chosen}
    return _without(grounds, unchosen.union(obscure))
