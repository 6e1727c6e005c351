"""What a reading may add to the symbol table. It is untrusted, so each declaration is checked."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from symbolic_pac.documents.assisted.files import Statement
from symbolic_pac.documents.assisted.listing import Listing
from symbolic_pac.documents.comments import stated
from symbolic_pac.documents.declarations import EVERYTHING, TOPICS, Declaration, Kind, Origin
from symbolic_pac.documents.families import family_of, symbols_in
from symbolic_pac.documents.judging import wording
from symbolic_pac.documents.judging.effort import is_contradictory, proof
from symbolic_pac.documents.prose.statements import sentences_of
from symbolic_pac.documents.shapes import is_constant, is_plain, mirrored
from symbolic_pac.documents.symbols.premises import as_numbers
from symbolic_pac.documents.symbols.recording import Recorder
from symbolic_pac.documents.symbols.table import Fact, Standing, SymbolTable, View
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.terms import RELATIONS, Term, apply, joined, size, var
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.prover.budget import QUICK
from symbolic_pac.syntax import Usage

# These only mark words as not understood. A reading stands for those words.
_DOUBTS = {Kind.UNEXPLAINED, Kind.UNREAD, Kind.DESCRIBED, Kind.EQUATED}
_SORTS = {Kind.VECTOR, Kind.MATRIX, Kind.NUMBER, Kind.RANDOM, Kind.FUNCTION, Kind.HYPOTHESIS}
_NAMES = {Kind.VECTOR, Kind.MATRIX, Kind.STANDARD, Kind.SAMPLE_SIZE, Kind.ADJECTIVE, Kind.CLASS}
_SHORT = 4  # the size of a range, such as x > 0, which any line may repeat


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
        return all(each.kind is Kind.DEFINITION for each in self.declarations)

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

    def __init__(
        self, view: View, offered: list[Admitted], formulas: Iterable[Term], assumed: Container[int]
    ) -> None:
        """`assumed` are the sentences that assume something in so many words."""
        resorted = {x.symbol for a in offered for x in a.declarations if x.kind in _SORTS}
        named = {name for each in offered for name in each.symbols}
        facts = [
            fact
            for fact in view.facts
            if _lasts(fact)
            and not (_stems(fact.symbols) <= named and _is_passed(fact, view, assumed))
        ]
        kept = [each for each in view.all_said(None, *Kind) if _is_kept(each, resorted)]
        self.table = SymbolTable.holding(facts, kept, view.sentence)
        self.table.add(Declaration(Kind.EXPLAINED, EVERYTHING, origin=Origin.READER))
        self._facts = [f for f in facts if f.standing is not Standing.LINE and _is_firm(f)]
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

    def reach(self, formula: Term) -> set[str]:
        """Its symbols, and those that declarations or the text's conditions tie to them."""
        reached = set(_stems(symbols_in(formula)))
        reached |= {"log"} if is_plain(formula) else {*TOPICS, "log", "S", "H"}
        ties = [each.symbols for each in self.accepted]
        ties += [frozenset(name.rstrip("_") for name in fact.symbols) for fact in self._facts]
        for _ in range(3):
            reached.update(*(tie for tie in ties if (tie & reached) - {""}))
        return reached - {""}


def _is_firm(fact: Fact) -> bool:
    return not (fact.distant or fact.doubts or fact.words)


def _is_passed(fact: Fact, view: View, assumed: Container[int]) -> bool:
    """An earlier value that was never said to be assumed, or was for a case that has ended."""
    age = view.sentence - fact.sentence
    is_over = (fact.local and age > 1) if fact.sentence in assumed else age > 0
    return fact.standing is Standing.VALUE and is_over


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


def assuming(offered: list[Admitted], step: Term, earlier: set[Term], later: set[Term]) -> str:
    """Why the declarations amount to the step itself or to a later line; empty if they do not.

    What repeats an earlier formula of the text adds nothing, and so is free of this.
    """
    new = [(a, x) for a in offered for x in a.relations if x not in earlier and x.op in RELATIONS]
    for each, relation in new:
        if relation in later and size(relation) > _SHORT:
            return f"'{each.statement.says}' is a later line, which a reading cannot assume"
    if not new or step.op not in RELATIONS:
        return ""
    atoms: dict[Term, Term] = {}
    goal, *assumed = (_linear(term, atoms) for term in (step, *(x for _, x in new)))
    if proof(Claim(tuple(assumed), goal), QUICK, True) and not proof(Claim((), goal), QUICK, True):
        return "the declarations only restate the step, which a reading cannot assume"
    return ""


def _linear(term: Term, atoms: dict[Term, Term]) -> Term:
    """With a variable for each part that is no sum or multiple of others."""
    if is_constant(term):
        return term
    if term.op in (*RELATIONS, "add", "neg") or (term.op == "div" and is_constant(term.args[1])):
        return apply(term.op, *(_linear(arg, atoms) for arg in term.args))
    factors = sorted((x for x in term.args if not is_constant(x)), key=repr)
    if term.op == "mul" and len(factors) < len(term.args):
        rest = _linear(joined("mul", factors), atoms)
        return apply("mul", *filter(is_constant, term.args), rest)
    key = joined("mul", factors) if term.op == "mul" else term
    return atoms.setdefault(key, var(f"a{len(atoms)}"))
