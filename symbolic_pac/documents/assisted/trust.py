"""What a reading may add to the symbol table. It is untrusted, so each declaration is checked."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from symbolic_pac.documents.assisted.files import Statement
from symbolic_pac.documents.assisted.listing import Listing
from symbolic_pac.documents.comments import stated
from symbolic_pac.documents.declarations import EVERYTHING, TOPICS, Declaration, Kind, Origin
from symbolic_pac.documents.families import family_of, symbols_in
from symbolic_pac.documents.judging import wording
from symbolic_pac.documents.judging.effort import is_contradictory
from symbolic_pac.documents.prose.statements import sentences_of
from symbolic_pac.documents.shapes import is_plain, mirrored
from symbolic_pac.documents.symbols.premises import as_numbers
from symbolic_pac.documents.symbols.recording import Recorder
from symbolic_pac.documents.symbols.table import Fact, Standing, SymbolTable, View
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.terms import RELATIONS, Term, apply
from symbolic_pac.syntax import Usage

# These only mark words as not understood. A reading stands for those words.
_DOUBTS = {Kind.UNEXPLAINED, Kind.UNREAD, Kind.DESCRIBED, Kind.EQUATED}
_SORTS = {Kind.VECTOR, Kind.MATRIX, Kind.NUMBER, Kind.RANDOM, Kind.FUNCTION, Kind.HYPOTHESIS}
_NAMES = {Kind.VECTOR, Kind.MATRIX, Kind.STANDARD, Kind.SAMPLE_SIZE, Kind.ADJECTIVE, Kind.CLASS}


@dataclass(frozen=True)
class Admitted:
    statement: Statement
    line: int  # of its quotation
    declarations: tuple[Declaration, ...]

    @property
    def symbols(self) -> frozenset[str]:
        terms = [term for each in self.declarations for term in each.terms]
        names = {each.symbol for each in self.declarations}.union(*map(symbols_in, terms))
        return _stems(names)

    @property
    def is_definition(self) -> bool:
        return all(
            x.kind is Kind.DEFINITION or (x.kind is Kind.CONDITION and x.terms[0].op == "define")
            for x in self.declarations
        )

    @property
    def relations(self) -> list[Term]:
        return [
            as_relation(x.terms[0] if x.kind is Kind.CONDITION else apply("eq", *x.terms))
            for x in self.declarations
            if x.kind in (Kind.CONDITION, Kind.DEFINITION)
        ]


def _stems(names: Iterable[str]) -> frozenset[str]:
    return frozenset(family_of(name).rstrip("_") for name in names)


def subjects(says: str, usage: Usage | None) -> frozenset[str]:
    """The symbols of a statement that no rule reads; none if any of its formulas is unread."""
    with suppress(PacError):
        chains = [chain for each in sentences_of(says, usage) for chain in each.chains]
        terms = [side.term for chain in chains for side in chain.sides]
        if None not in terms:
            return _stems(name for term in filter(None, terms) for name in symbols_in(term))
    return frozenset()


def as_relation(term: Term) -> Term:
    """One form for `a := b` and `a = b`, and for `a >= b` and `b <= a`."""
    if term.op == "define":
        return apply("eq", *term.args)
    return mirrored(term) if term.op in ("ge", "gt") else term


def admitted(
    statement: Statement, listing: Listing, expand: Callable[[str], str], usage: Usage | None
) -> Admitted:
    """Raises `PacError` unless the quotation is in the text and the rules read what it says."""
    if (line := listing.find(statement.quote)) is None:
        raise PacError(f'"{statement.quote[:60]}" is not in the text: quote it exactly')
    found = stated(expand(statement.says), usage)
    if any(each.kind is Kind.RENEWED for each in found):
        raise PacError("a reading cannot end what the text states")
    own = [replace(x, words=statement.says, origin=Origin.READER) for x in found]
    return Admitted(statement, line, tuple(x for x in own if x.kind is not Kind.EXPLAINED))


class Table:
    """The symbol table for one step: what the text states there, and what a reading adds."""

    def __init__(self, view: View, offered: list[Admitted], formulas: Iterable[Term]) -> None:
        resorted = {x.symbol for a in offered for x in a.declarations if x.kind in _SORTS}
        facts = [fact for fact in view.facts if _lasts(fact)]
        self._passed = [fact for fact in facts if _is_passed(fact, view) and _is_firm(fact)]
        self._unread = [x for x in view.all_said(None, Kind.UNEXPLAINED) if _is_formula(x)]
        kept = [each for each in view.all_said(None, *Kind) if _is_kept(each, resorted)]
        self.table = SymbolTable.holding(facts, kept, view.sentence)
        self.table.add(Declaration(Kind.EXPLAINED, EVERYTHING, origin=Origin.READER))
        firm = [f for f in facts if f.standing is not Standing.LINE and _is_firm(f)]
        self._facts = [fact for fact in firm if fact not in self._passed]
        self._said = {_gist(x) for x in self.table.view().all_said(None, *Kind) if _is_stated(x)}
        self.accepted: list[Admitted] = []
        self.rejected: list[tuple[Admitted, str]] = []
        for each in offered:
            if reason := self._record(each):
                self.rejected.append((each, reason))
            else:
                self.accepted.append(each)
        for formula in formulas:
            Recorder(self.table).note_shapes(formula)

    def _record(self, offered: Admitted) -> str:
        trial, known = self.table.copy(), {as_relation(fact.term) for fact in self._facts}
        for each in offered.declarations:
            is_repeat = each.kind is Kind.CONDITION and as_relation(each.terms[0]) in known
            for term in each.terms * (each.kind is Kind.CONDITION):
                Recorder(trial).note_shapes(term)
            if not is_repeat:
                Recorder(trial).record(each)
        view = trial.view()
        held = {fact.term for fact in view.facts if not fact.distant}
        for fact in self._facts:
            if fact.term not in held and fact.standing is Standing.CONDITION:
                trial.put_back(fact)  # a new range adds to the stated one
            elif fact.term not in held:
                return f"it would replace {wording.spoken(fact.term)}, which the text states"
        for _, symbol, _, detail in self._said - set(map(_gist, view.all_said(None, *Kind))):
            return f"it would take back what the text states of {symbol}: {detail}".rstrip(": ")
        if offered.relations and _clashes(trial.view()) and not _clashes(self.table.view()):
            return "it contradicts the other conditions"
        self.table = trial
        return ""

    def keep_values(self) -> None:
        """A counterexample must meet even an old value, unless a declaration rules that out."""
        for fact in self._passed:
            trial = self.table.copy()
            trial.put_back(replace(fact, local=False))
            if not _clashes(trial.view()):
                self.table = trial

    def unread_condition(self, formula: Term) -> str:
        """A formula about its symbols that the checker could not use, and no declaration quotes."""
        own = _stems(symbols_in(formula))
        quotes = [_bare(each.statement.quote) for each in self.accepted]
        for each in self._unread:
            words = _bare(each.words)
            if _stems([each.symbol]) <= own and not any(x in words or words in x for x in quotes):
                return each.words
        return ""

    def reach(self, formula: Term) -> set[str]:
        """Its symbols, and those that declarations or the text's conditions tie to them."""
        reached = set(_stems(symbols_in(formula)))
        reached |= {"log"} if is_plain(formula) else {*TOPICS, "log", "S", "H"}
        ties = [each.symbols for each in self.accepted]
        ties += [frozenset(name.rstrip("_") for name in fact.symbols) for fact in self._facts]
        for _ in range(3):
            reached.update(*(tie for tie in ties if (tie & reached) - {""}))
        return reached - {""}


def _is_formula(said: Declaration) -> bool:
    is_bare = re.fullmatch(r"\$[^$]*\$", said.words) is not None
    return is_bare and not (said.distant or said.claimed or said.local)


def _bare(text: str) -> str:
    return re.sub(r"[\s$]", "", text)


def _is_firm(fact: Fact) -> bool:
    return not (fact.distant or fact.doubts or fact.words)


def _is_passed(fact: Fact, view: View) -> bool:
    """A value that was for one case, some sentences ago. The text itself may override it."""
    return fact.standing is Standing.VALUE and fact.local and view.sentence - fact.sentence > 1


def _lasts(fact: Fact) -> bool:
    """Of a section that has ended, only its lemmas and the functions that it defined."""
    if fact.standing is Standing.DEFINITION:
        return not fact.doubts and (not fact.distant or fact.term.args[0].op == "call")
    return fact.is_lemma or not fact.distant


def _is_kept(said: Declaration, resorted: set[str]) -> bool:
    is_guess = said.distant or (said.origin is Origin.SHAPE and not said.terms)
    is_hint = said.claimed and said.kind in (Kind.DEPARTURE, Kind.LEARNED)
    if said.kind in _DOUBTS or is_hint or (is_guess and said.symbol in resorted):
        return False
    return not said.distant or said.kind in _NAMES


def _is_stated(said: Declaration) -> bool:
    return not (said.distant or said.claimed or said.local or said.kind in _SORTS)


def _gist(said: Declaration) -> tuple[Kind, str, tuple[Term, ...], str]:
    return said.kind, said.symbol, said.terms, said.detail or said.kind.value


def _clashes(view: View) -> bool:
    facts = [f.term for f in view.facts if f.standing is not Standing.LINE and _is_firm(f)]
    plain = [as_numbers(term) for term in facts if term.op in RELATIONS and is_plain(term)]
    return is_contradictory(tuple(plain[-30:]))
