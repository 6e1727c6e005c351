"""The sorted claim of a step: all that proofs and models are told."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

from symbolic_pac.conventions import FRACTIONS
from symbolic_pac.documents.declarations import TOPICS, Kind
from symbolic_pac.documents.families import (
    symbols_in,
)
from symbolic_pac.documents.shapes import ORDERS, contains
from symbolic_pac.documents.symbols import (
    averages,
    binders,
    chance,
    classes,
    coordinates,
    folding,
    functions,
    improper,
    learning,
    products,
    queries,
    regions,
    targets,
    translation,
)
from symbolic_pac.documents.symbols.conventions import usual_ranges
from symbolic_pac.documents.symbols.design import MATRICES
from symbolic_pac.documents.symbols.domains import note_domain, note_limits, note_rounds
from symbolic_pac.documents.symbols.generality import (
    at_the_best,
    generalised,
    note_indices,
    of_examples,
)
from symbolic_pac.documents.symbols.premises import Premises
from symbolic_pac.documents.symbols.table import Fact, Standing, View
from symbolic_pac.documents.symbols.translation import (
    TOP,
    Assumption,
    Translator,
    convention,
)
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.terms import (
    TRUE,
    Term,
    free_variables,
    substitute,
    subterms,
)
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.syntax import to_unicode
from symbolic_pac.theory import written as say
from symbolic_pac.theory.elaboration import elaborated
from symbolic_pac.theory.premises import kind_of

_RULES = {**translation.RULES, **binders.RULES, **chance.RULES, **classes.RULES, **learning.RULES}
_NAMES_A_SIZE = ["eq", "card", "var"]
_FORMS = (
    regions.FORMS,
    classes.FORMS,
    targets.FORMS,
    queries.FORMS,
    folding.FORMS,
    improper.FORMS,
    products.FORMS,
    averages.FORMS,
    binders.FORMS,
)


@dataclass(frozen=True)
class SortedClaim:
    goal: Term
    assumptions: tuple[Assumption, ...]
    symbols: frozenset[str]  # and topics: all that words may bear on
    numbers: frozenset[str]  # the symbols that are plain numbers
    not_understood: tuple[str, ...]  # why no model can speak for the text
    learned: tuple[str, ...] = ()  # the hypotheses that depend on the sample
    has_any_loss: bool = False  # from 0 to 1. Models may take the 0-1 loss, but no proof may.
    is_clear: bool = True  # the goal is understood, though models may lack some of its setting
    obscure: tuple[Fact, ...] = ()  # the facts that are not understood

    @cached_property
    def for_proofs(self) -> SortedClaim:
        stated = [x for x in self.assumptions if not x.is_for_models]
        # Lemmas speak of |H|, and not of a letter for it.
        sizes = [x for x in stated if [t.op for t in (x.term, *x.term.args)] == _NAMES_A_SIZE]
        sizes = [x for x in sizes if x.term.args[1].name in free_variables(self.goal)]
        sizes = sizes[-1:] * contains(self.goal, "pr")
        letters = {x.term.args[1].name: x.term.args[0] for x in sizes}
        stated = [replace(x, term=TRUE) if x in sizes else x for x in stated]

        def named(term: Term) -> Term:
            term = substitute(term, letters) if letters else term
            return _of_any_loss(term) if self.has_any_loss else term

        assumptions = tuple(replace(x, term=named(x.term), is_for_proofs=False) for x in stated)
        return replace(self, goal=named(self.goal), assumptions=assumptions)

    @cached_property
    def by_names(self) -> SortedClaim | None:
        """With the kernel's names for the formulas that have one, if its goal has such."""
        folded = partial(folding.folded, has_mean_complexity=not contains(self.goal, "pr"))
        iid = [x for x in self.assumptions if x.term.op == "iid"]
        if not iid or folded(self.goal) == self.goal:
            return None
        # A name may hide the sample, and so every proof counts as using its law.
        assumptions = [replace(x, term=folded(x.term)) for x in self.assumptions]
        assumptions += [replace(x, term=TRUE) for x in iid]
        return replace(self, goal=folded(self.goal), assumptions=tuple(assumptions))

    @cached_property
    def bare(self) -> SortedClaim:
        """With no earlier line, and with only what is said of the goal's own symbols."""
        own = _names(self.goal)
        kept = [
            x
            for x in self.assumptions
            if not (x.fact and x.fact.standing is Standing.LINE)
            if _names(x.term) <= own or elaborated(x.term) == TRUE
        ]
        return replace(self, assumptions=tuple(kept))

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return tuple(
            dict.fromkeys(
                x.term for x in self.assumptions if x.term != TRUE and not x.is_for_proofs
            )
        )

    def claim(self, *more: Term) -> Claim:
        return Claim((*self.terms, *more), self.goal)


def _names(term: Term) -> frozenset[str]:
    return free_variables(term).union(x.name for x in subterms(term) if x.op in ("call", "random"))


def _of_any_loss(term: Term) -> Term:
    op = {"risk": "true_mean", "empirical_risk": "sample_mean"}.get(term.op, term.op)
    return Term(op, tuple(map(_of_any_loss, term.args)), term.name, term.value)


def sorted_claim(premises: Premises, view: View) -> SortedClaim:
    """Raises `PacError` if the goal has no meaning in the kernel's language."""
    translator = Translator(premises, view, _RULES, _FORMS)
    translator.random = chance.random_symbols(translator)
    goal = translator.formula(premises.goal)
    elaborated(goal)
    is_clear = translator.lacking.issuperset(translator.not_understood)
    learned = tuple(name for h, name in translator.hypotheses.items() if say.is_random(h))
    if premises.is_by_rows:
        words = "the x_i are the rows of X"
        translator.assumed[words] = Assumption(TRUE, words, is_claimed=True)
        if any(MATRICES & free_variables(term) for term in premises.stated):
            translator.lacks("what is said of X is not tied to its rows")
    note_indices(translator)
    note_domain(translator, goal, TOP)
    stated = [Assumption(translator.formula(term)) for term in premises.given]
    obscure: list[Fact] = []
    for fact, term in premises.chosen.items():
        known, translator.not_understood = translator.not_understood, {}
        stated += [x for x in _stated(translator, fact, term) if _has_meaning(translator, x.term)]
        obscure += [fact] * bool(translator.not_understood)
        translator.not_understood = known | translator.not_understood
    learning.note_setting(translator)
    note_limits(translator)
    note_rounds(translator, goal)
    functions.note_functions(translator)
    chance.note_laws(translator)
    # A line that follows from the rest tells models nothing new, however it is read.
    needed = [t for f, t in premises.chosen.items() if f.standing is not Standing.LINE or f.is_open]
    meant = Term("and", (premises.goal, *premises.given, *needed))
    if not translator.in_coordinates and coordinates.has_entries(meant, view):
        translator.not_understood["a vector is used both whole and by its entries"] = None
    if coordinates.has_unlike_sizes(goal):
        translator.not_understood["say how many entries each of its vectors has"] = None
    things = {*translator.random, *translator.hypotheses.values(), *translator.classes.values()}
    numbers = frozenset(
        term.name
        for name, term in translator.met.items()
        if term.op == "var" and things.isdisjoint([name]) and name not in TOPICS
        if translator.sorted(name) == name
    )
    usual = [
        replace(convention(term), term=translator.formula(term))
        for term in premises.customary
        if free_variables(term) <= numbers
    ]
    usual += _resumed(premises, view, numbers)
    assumptions = [
        each
        for each in (*usual, *translator.assumed.values(), *stated)
        if _has_meaning(translator, each.term)
    ]
    symbols = frozenset(translator.met).union(
        *(symbols_in(f.term.args[0]) for f in premises.unfolded)
    )
    return SortedClaim(
        goal,
        tuple(assumptions),
        symbols,
        numbers,
        tuple(translator.not_understood),
        learned,
        translator.has_any_loss,
        is_clear,
        tuple(obscure),
    )


def _resumed(premises: Premises, view: View, numbers: frozenset[str]) -> list[Assumption]:
    """A usual range that only an earlier section gave up. The gate knows that it is in doubt."""
    roles = {x: view.said(x, Kind.DEPARTURE, Kind.NUMBER) for x in FRACTIONS if x in numbers}
    names = [x for x, it in roles.items() if it and it.distant and it.kind is Kind.DEPARTURE]
    ranges = [x for x in usual_ranges(names, premises.stated) if x not in premises.customary]
    return [replace(convention(x), is_for_proofs=True) for x in ranges]


def _has_meaning(translator: Translator, formula: Term) -> bool:
    try:
        elaborated(formula)
    except PacError as error:
        translator.not_understood[f"in a condition, {error}"] = None
        return False
    return True


def _stated(translator: Translator, fact: Fact, term: Term) -> Iterator[Assumption]:
    """What describes the setting holds for every sample; the rest, for the one at hand."""
    known = dict(translator.not_understood)
    try:
        found = generalised(translator, fact, term)
        if fact.standing is Standing.LINE and _bounds_another(translator, term):
            translator.not_understood = dict(known)
    except PacError as error:
        found = []
        translator.not_understood[f"in a condition, {error}"] = None
    if fact.standing is Standing.LINE and not fact.doubts:  # it adds nothing to the conditions
        translator.not_understood = known
    with suppress(PacError):
        if (general := of_examples(translator, fact, term)) and not say.is_random(general):
            words = f"{to_unicode(fact.term)} holds for every example"
            yield Assumption(general, words, is_claimed=True)
        if best := at_the_best(translator, fact, term):
            words = f"{to_unicode(fact.term)} holds at the value that is chosen"
            yield Assumption(best, words, fact, is_claimed=True)
    for each in found:
        if fact.standing is Standing.LINE:
            is_sure = not fact.doubts and not any(_is_at_hand(translator, f) for f in fact.rests_on)
        else:
            is_sure = say.is_random(each) and _is_setting(translator, fact, each)
        yield Assumption(say.surely(each) if is_sure and say.is_random(each) else each, fact=fact)


def _is_setting(translator: Translator, fact: Fact, formula: Term) -> bool:
    return _introduces(fact, translator.view) or bool(kind_of(say.surely(formula)))


def _is_at_hand(translator: Translator, fact: Fact) -> bool:
    """Whether a condition speaks of one outcome, as do the lines that rest on it."""
    if not fact.symbols & translator.random or fact.standing is Standing.DEFINITION:
        return False
    if fact.local:
        return True
    known = dict(translator.not_understood)
    with suppress(PacError):
        formula = translator.said(fact.term)
        translator.not_understood = known
        return say.is_random(formula) and not _is_setting(translator, fact, formula)
    return True


def _introduces(fact: Fact, view: View) -> bool:
    """Whether its sentence brings in a random variable of which it speaks."""
    said = [each for name in fact.symbols for each in view.all_said(name, Kind.RANDOM)[:1]]
    return any(each.sentence == fact.sentence for each in said)


def _bounds_another(translator: Translator, line: Term) -> bool:
    """As the link before does, in a chain that began with the error of some hypothesis."""
    goal = translator.premises.goal
    if line.op not in ORDERS or line.args[1] != goal.args[0]:
        return False
    return bool(learning.hypotheses_in(line.args[0]) - symbols_in(goal))
