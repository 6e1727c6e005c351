"""One expression over one range, and the questions about it that are put to the kernel."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from symbolic_pac import prover
from symbolic_pac.kernel.tails import SolutionSet
from symbolic_pac.kernel.terms import NEGATED, Term, apply, free_variables, substitute, var
from symbolic_pac.kernel.theorem import Claim, Theorem
from symbolic_pac.prover.budget import QUICK, Budget
from symbolic_pac.prover.optima.answers import Evidence
from symbolic_pac.prover.solve.intervals import real_solutions
from symbolic_pac.prover.solve.thresholds import NoAnswerError
from symbolic_pac.prover.solve.witnesses import on_the_variable


@dataclass(frozen=True)
class Problem:
    """The values are already put in."""

    expression: Term
    name: str
    given: tuple[Term, ...]
    maximum: bool
    budget: Budget

    @cached_property
    def others(self) -> frozenset[str]:
        return frozenset().union(*map(free_variables, (self.expression, *self.given))) - {self.name}

    @cached_property
    def facts(self) -> tuple[Term, ...]:
        """What is given of the other variables alone."""
        return tuple(a for a in self.given if self.name not in free_variables(a))

    @property
    def ranges(self) -> list[Term]:
        return on_the_variable(self.given, self.name)

    @property
    def is_whole(self) -> bool:
        return apply("integer", var(self.name)) in self.given

    @property
    def cost(self) -> Term:
        """What is to be small."""
        return -self.expression if self.maximum else self.expression

    def assuming(self, *conditions: Term) -> Problem:
        return replace(self, given=(*self.given, *conditions))

    def there(self, place: Term) -> Term:
        return substitute(self.expression, {self.name: place})

    def admits(self, place: Term) -> list[Term]:
        """The conditions for a place to be in range."""
        return [substitute(a, {self.name: place}) for a in self.given if a not in self.facts]

    def no_better(self, value: Term, *, strictly: bool = False) -> Term:
        op = (("ge", "gt"), ("le", "lt"))[self.maximum][strictly]
        return apply(op, self.expression, value)

    def where(self, *formulas: Term) -> SolutionSet | None:
        """The reals in range at which the formulas hold, if no other variable is left."""
        with suppress(NoAnswerError):
            return None if self.others else real_solutions([*self.ranges, *formulas], self.name)
        return None

    def fact(self, formula: Term, budget: Budget = QUICK) -> Theorem | None:
        return proof(Claim(self.facts, formula), budget)

    def everywhere(self, relation: Term) -> Evidence | None:
        """That the relation holds all over the range."""
        failures = self.where(apply(NEGATED[relation.op], *relation.args))
        if failures and not failures.intervals:
            return failures
        is_false = failures and not self.is_whole
        return None if is_false else proof(Claim(self.given, relation), self.budget)


@lru_cache(maxsize=500)
def proof(claim: Claim, budget: Budget = QUICK) -> Theorem | None:
    return prover.find_proof(claim, budget)
