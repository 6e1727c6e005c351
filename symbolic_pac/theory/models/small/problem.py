"""A claim made ready for drawing models: its clauses, its rules and its sources of chance."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from flint import fmpq

from symbolic_pac.kernel import language as core
from symbolic_pac.kernel.operators import Sort
from symbolic_pac.kernel.terms import (
    Term,
    free_variables,
    num,
    size,
    subterms,
)
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.theory.elaboration import (
    AT_HAND,
    DATA_LAW,
    EXPERIMENT,
    GHOST,
    OUTCOME,
    elaborated,
)
from symbolic_pac.theory.models.small import rules
from symbolic_pac.theory.models.small.balls import without_balls
from symbolic_pac.theory.models.small.choices import Limits
from symbolic_pac.theory.models.small.clauses import (
    EVERY_OUTCOME,
    Clause,
    clauses_of,
    is_random,
    opened,
    symbols,
)
from symbolic_pac.theory.models.small.compiling import (
    DIMENSION,
    Cell,
    Cells,
    UnmodelledError,
    compiled,
)
from symbolic_pac.theory.models.small.experiment import Sources
from symbolic_pac.theory.models.small.implied import implied
from symbolic_pac.theory.models.small.indices import in_range
from symbolic_pac.theory.models.small.infinite import (
    can_be_continued,
    can_be_followed,
    listed,
    unlisted,
)
from symbolic_pac.theory.models.small.kinds import Kind, Kinds, Symbol, symbol_of
from symbolic_pac.theory.models.small.rules import Rule, Rules
from symbolic_pac.theory.models.small.scalars import with_rational_vectors
from symbolic_pac.theory.models.small.shapes import shapes_of
from symbolic_pac.theory.models.small.values import Law, Matrix, Value, Vector, label

# Values for some symbols, such as `eta` or `w_1`: a number, a vector as a sequence of numbers, or
# a law as the probability of each number.
Witness: TypeAlias = Mapping[Term, fmpq | Sequence[fmpq] | Mapping[fmpq, fmpq]]
OF_LAWS = ("distributed", "mutual")
TECHNICAL = ("integrable", "finite", "bounded")  # these hold in any finite model
_CHANCE = symbol_of(EXPERIMENT)


class Plain(NamedTuple):
    """How a number is drawn whose limits are the same in every model."""

    limits: Limits
    is_size: bool
    work: int


class Problem:
    """Raises `UnmodelledError` if the conclusion has no meaning in these models.

    With `only_whole`, it does so too if they must go without some assumption.
    """

    def __init__(self, claim: Claim, witness: Witness, only_whole: bool = False) -> None:
        self.witness = dict(_cells(witness))
        written = (claim.conclusion, *claim.assumptions)
        conclusion, *given = map(elaborated, map(without_balls, written))
        conclusion = with_rational_vectors(conclusion)
        taken = free_variables(core.both(*given, conclusion))
        conditions, self.conclusion = opened(conclusion, taken)
        self.goal = Clause((), listed(self.conclusion))
        compiled(self.goal.formula)
        self.given = [*given, *conditions]
        stated = [c for formula in self.given for c in clauses_of(formula)]
        # Where nothing is averaged, one sample can stand for all: it only has to be possible.
        self.is_observed = not any(map(_needs_every_outcome, (self.goal, *stated)))
        self.given += list(self._implicit(stated))
        self.is_whole = self.goal.formula == self.conclusion  # or else no failure can be confirmed
        self.is_exact = not _has_calculus(self.conclusion)  # or else only the kernel can tell
        self.sources = Sources()
        self.checked: list[Clause] = []
        self.everywhere: list[Clause] = []  # on a function at infinitely many points
        laws: list[Clause] = []
        for clause in dict.fromkeys(c for formula in self.given for c in clauses_of(formula)):
            is_law = clause.formula.op in OF_LAWS
            if not (is_law and self.is_observed and clause.formula.args[1] == EXPERIMENT):
                laws += [clause] * is_law
                self._take(clause)
                self._require_whole(only_whole)
        for clause in self.checked:
            self.sources.read_sequences(clause)
        formulas = [self.goal.formula, *(c.whole for c in (*self.checked, *self.everywhere, *laws))]
        self.symbols = sorted(frozenset().union(*map(symbols, formulas)))
        self.independent = self.sources.symbols
        self.kinds = Kinds(formulas)
        self.shapes = shapes_of(self.symbols, self.kinds)
        self.named: list[Kind] = []  # in the order in which the models met them
        self.rules = Rules(self.kinds.sizes, self.kinds.integers)
        self._choose_rules(laws)
        self._require_whole(only_whole)
        self.unvarying = set(filter(self._is_unvarying, self.symbols))
        self.plain: dict[Symbol, Plain] = {}  # those of them that some model has drawn

    def _is_unvarying(self, symbol: Symbol) -> bool:
        """Whether each of its cells is drawn alike, whatever the others are."""
        own = self.rules.get(symbol, ())
        if is_random(symbol) or symbol in self.shapes or symbol in self.independent:
            return False
        return not any(
            rule.subject.args or rule.clause.scope or rule.needs or rule.op == "test"
            for rule in own
        )

    def _require_whole(self, is_wanted: bool) -> None:
        if is_wanted and not self.is_whole:
            raise UnmodelledError("a part of the claim")

    def assumptions(self) -> Iterator[Term]:
        """For the kernel: as they were given, but for the parts that no model can list."""
        for formula in self.given:
            parts = clauses_of(formula)
            kept = [c for c in parts if c not in self.everywhere]
            kept = [c for c in kept if not (self.is_observed and _is_sampling(c))]
            is_intact = len(kept) == len(parts) and Term("infinity") not in subterms(formula)
            yield from [formula] if is_intact else (c.whole for c in kept)

    def _implicit(self, stated: list[Clause]) -> Iterator[Term]:
        """What goes without saying."""
        everything = core.both(self.conclusion, *self.given)
        if OUTCOME.name in free_variables(everything):
            yield AT_HAND
        if any(name == GHOST for name, _ in symbols(everything)):
            for ghost in dict.fromkeys(t for t in subterms(everything) if t.name == GHOST):
                law = core.power(DATA_LAW, ghost.args[1])
                yield core.distributed(ghost.args[0], EXPERIMENT, ghost, law)
        yield from in_range(self.conclusion, stated)

    def _take(self, clause: Clause) -> None:
        try:
            if clause.formula.op in OF_LAWS:
                self.sources.read(clause)
            elif unlisted(clause) and any(map(can_be_followed, rules.readings(clause))):
                self.everywhere.append(clause)
            else:
                finite = listed(clause.whole)
                for each in (clause,) if finite == clause.whole else clauses_of(finite):
                    compiled(each.whole)
                    self.checked.append(each)
                self.is_whole &= finite == clause.whole
                self.is_exact &= not _has_calculus(finite)
        except UnmodelledError:  # the models go without it, which can only cost support
            self.is_exact = False
            self.is_whole &= clause.formula.op in OF_LAWS

    def _choose_rules(self, laws: list[Clause]) -> None:
        needed = frozenset().union(*(symbols(each.whole) for each in laws))
        self.rules.needs[_CHANCE] = {each for each in needed if not is_random(each)} - {_CHANCE}
        self.rules.choose((*self.everywhere, *self.checked), self._adapted)
        more = [
            c
            for c in implied(self.rules, self.checked)
            if c not in self.checked and not unlisted(c)
        ]
        self.rules.choose(more, self._adapted)
        self.checked = sorted(more + self.checked, key=lambda each: size(each.formula))
        chosen = {rule.clause: rule for each in self.rules.values() for rule in each}
        for clause in self.everywhere:
            own = self.rules[symbol_of(chosen[clause].subject)] if clause in chosen else []
            self.is_whole &= can_be_continued(own)
        for symbol, own in self.rules.items():
            if any(rule.op == "member" for rule in own) and symbol != symbol_of(OUTCOME):
                open_ = [c for c in self.checked if c not in chosen]
                own += [rule for clause in open_ for rule in rules.tests(clause, symbol)]
        # Checking these again at every outcome would be most of the work.
        built = {
            rule.clause
            for symbol, own in self.rules.items()
            if is_random(symbol) and (len(own) == 1 or all(each.op != "eq" for each in own))
            for rule in own
            if rule.op != "eq" or rule.shown == rule.clause.bound
        }
        built |= {c for c in self.checked if c.formula.op in TECHNICAL}
        self.uncertain = [each for each in self.checked if each not in built]

    def _adapted(self, rule: Rule) -> Rule | None:
        """A source of chance cannot follow a rule that looks at the others."""
        symbol = symbol_of(rule.subject)
        if not can_be_followed(rule):
            return None
        if symbol not in self.independent:
            return rule
        outcome = rule.subject.args[0]
        others = core.listing(rule.factor, *rule.terms, *(part for _, part in rule.clause.scope))
        if outcome.name in free_variables(others) or outcome.name not in rule.clause.bound:
            return None
        law = self.sources.laws.get(symbol)
        return rules.about_points(rule, law, self.sources.items.get(symbol)) if law else rule

    @cached_property
    def training(self) -> Term | None:
        """The sample that a learner is taken to see."""
        found = [each.variable for each in self.sources.listed]
        found += [t for c in (self.goal, *self.checked) for t in subterms(c.formula)]
        samples = (t for t in found if t.name == f"{Sort.SAMPLE}:~S" and len(t.args) == 2)
        return next(samples, None)

    @cached_property
    def is_realizable(self) -> bool:
        """Whether some hypothesis is said to have an error of 0."""
        equations = (t for each in self.checked for t in subterms(each.formula) if t.op == "eq")
        return any(num(0) in t.args and ("error_region", 3) in symbols(t) for t in equations)

    @cached_property
    def is_exponential(self) -> bool:
        """Then both sides of the conclusion may be near 1 for no better reason than e^0 = 1."""
        parts = subterms(self.conclusion)
        return any(
            t.op in ("exp", "cosh") or (t.op == "pow" and t.args[1].op != "num") for t in parts
        )


def _cells(witness: Witness) -> Iterator[tuple[Cell, Value]]:
    for term, value in witness.items():
        if any(map(symbols, term.args)):
            raise UnmodelledError("a value at an argument that is no number")
        cell = (term.name, *(label(compiled(arg)(Cells(), {})) for arg in term.args))
        if isinstance(value, Mapping):
            yield cell, Law((float(x), float(mass)) for x, mass in value.items())
        elif isinstance(value, Sequence) and term.name.startswith("matrix:"):  # row after row
            d, entries = math.isqrt(len(value)), tuple(map(float, value))
            yield cell, Matrix(entries[at : at + d] for at in range(0, d * d, d))
            yield DIMENSION, d
        elif isinstance(value, Sequence):
            yield from ((cell, Vector(map(float, value))), (DIMENSION, len(value)))
        else:
            yield cell, int(value) if value == int(value) else float(value)


@lru_cache(maxsize=5_000)
def _has_calculus(term: Term) -> bool:
    return any(part.op in ("derivative", "integral_over") for part in subterms(term))


@lru_cache(maxsize=5_000)
def _averages(term: Term) -> bool:
    """Whether it takes a mean over the outcomes, or conditions on them."""
    means = ("mean", "conditioned", "conditional")
    return any(part.op in means and part.args[1] == EXPERIMENT for part in subterms(term))


def _is_sampling(clause: Clause) -> bool:
    """Whether it says that a sample is drawn from the examples."""
    formula = clause.formula
    is_law = formula.op == "distributed" and formula.args[1] == EXPERIMENT
    return is_law and formula.args[2].args[1].args[:1] == (DATA_LAW,)


def _needs_every_outcome(clause: Clause) -> bool:
    """What holds of every sample says something of the examples that are not in this one, unless
    it only describes what a learner returns."""
    if clause.formula.op in (*OF_LAWS, *TECHNICAL):
        return clause.formula.op == "distributed" and not _is_sampling(clause)
    sorts = {name.partition(":")[0] for name, n in symbols(clause.formula) if is_random((name, n))}
    is_sure = any(part == EVERY_OUTCOME for _, part in clause.scope)
    return _averages(clause.whole) or (is_sure and sorts == {Sort.SAMPLE})
