"""What is found: the best value in each case, with what the kernel checked."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from symbolic_pac.kernel.numbers import Point
from symbolic_pac.kernel.tails import SolutionSet
from symbolic_pac.kernel.terms import INFINITY, Term, apply, var
from symbolic_pac.kernel.theorem import Theorem
from symbolic_pac.prover.verdict import Verdict
from symbolic_pac.syntax.printing.display import equations, said, summary

ENDLESS = INFINITY, -INFINITY
Evidence: TypeAlias = Theorem | SolutionSet


class Enclosure(NamedTuple):
    """Fractions on each side of all the best points, and of the best value."""

    at: tuple[Term, Term]
    value: tuple[Term, Term]


@dataclass(frozen=True)
class Best:
    """With an enclosure, `at` and `value` are its middles. Without `at`, it is not attained."""

    at: Term | None
    value: Term  # an infinity if there is no bound
    evidence: tuple[Evidence, ...]
    when: tuple[Term, ...] = ()  # what it needs of the other variables
    towards: Term | None = None  # where a value that is not attained is approached
    enclosure: Enclosure | None = None


@dataclass(frozen=True)
class Optimum:
    """Each case is proved. The verdict is `proved` if they leave out no more than an edge."""

    expression: Term
    variable: str
    assumptions: tuple[Term, ...]
    point: Point
    maximum: bool
    cases: tuple[Best, ...] = ()
    provisos: tuple[Term, ...] = ()  # they exclude an edge of the ranges, as n > 1 does of n >= 1
    reason: str = ""  # if undecided

    @property
    def verdict(self) -> Verdict:
        return Verdict.UNDECIDED if self.reason else Verdict.PROVED

    @property
    def best(self) -> Best | None:
        """The answer, if there is one for all values of the other variables."""
        return self.cases[0] if len(self.cases) == 1 and not self.reason else None

    @property
    def at(self) -> Term | None:
        return self.best.at if self.best else None

    @property
    def value(self) -> Term | None:
        return self.best.value if self.best else None

    def name_of(self, case: Best) -> str:
        names = ("infimum", "supremum") if case.at is None else ("minimum", "maximum")
        return names[self.maximum]

    def _repr_markdown_(self) -> str:
        x = var(self.variable)
        lines = [
            said(f"{self.name_of(case)} ", "about " if case.enclosure else " ", case.value)
            + said(" at ", case.at and apply("eq", x, case.at))
            + said(" as ", case.towards and apply("to", x, case.towards))
            + said(", if ", case.when)
            for case in self.cases
        ]
        return summary(
            self.verdict,
            said(self.expression, " over ", x),
            said("assuming ", [*self.assumptions, *self.provisos]),
            said("at ", equations(self.point.items())),
            *lines,
            said(self.reason),
        )
