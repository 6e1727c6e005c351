"""All that `pac order` says of one expression."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from symbolic_pac.kernel.terms import Term, apply, free_variables, var
from symbolic_pac.prover.budget import DEFAULT, Budget
from symbolic_pac.prover.order.comparisons import big_o
from symbolic_pac.prover.order.properties import (
    Expansion,
    dominance,
    is_polynomial,
    leading_terms,
    order_in,
)
from symbolic_pac.prover.order.settings import Question, pose
from symbolic_pac.prover.order.simplest import simplest_order
from symbolic_pac.syntax.entry_points import takes_sympy
from symbolic_pac.syntax.printing.display import said, summary


@dataclass(frozen=True)
class Profile:
    question: Question
    theta: Term | None  # None if the rules cannot follow the expression, for `reason`
    soft: Term | None
    in_each: dict[str, Term | None]
    dominance: list[tuple[Term, Term]]
    polynomial: bool | None
    expansions: dict[str, Expansion | None]
    reason: str = ""

    def _repr_markdown_(self) -> str:
        (f,) = self.question.asked
        if self.theta is None:
            return summary("undecided", said(f), said(self.reason))
        alone = [(var(x), apply("big_theta", form)) for x, form in self.in_each.items() if form]
        return summary(
            "proved",
            said(apply("eq", f, apply("big_theta", self.theta))),
            self.question.said,
            said("without logarithms, ", self.soft and apply("soft_theta", self.soft)),
            *(said("in ", x, " alone, ", form) for x, form in alone),
            *(found._repr_markdown_() for found in self.expansions.values() if found),
        )


@takes_sympy
def profile(
    f: Term,
    assumptions: Iterable[Term] = (),
    directions: Mapping[str, str] | None = None,
    budget: Budget = DEFAULT,
    *,
    soft: bool = False,
    expand: Iterable[str] = (),
    terms: int = 3,
) -> Profile:
    """An expression in one moving variable is expanded in it without being asked, if `terms`."""
    question = pose((f,), assumptions, directions)
    (f,), setting = question.terms, question.setting
    where = setting.assumptions, setting.directions, replace(budget, seconds=budget.seconds / 4)
    moving = sorted(free_variables(f) - setting.fixed)
    expansions = {name: leading_terms(f, name, terms, *where) for name in expand}
    itself = big_o(f, f, *where)
    if not itself.holds:
        return Profile(question, None, None, {}, [], None, expansions, itself.reason)
    if len(moving) == 1 and terms and not expansions:
        found = leading_terms(f, moving[0], terms, *where)
        expansions = {moving[0]: found} if found else {}
    theta = simplest_order(f, *where)
    return Profile(
        question,
        theta,
        simplest_order(theta, *where, soft=True) if soft else None,
        {name: order_in(f, name, *where) for name in moving if len(moving) > 1},
        dominance(theta, *where),
        is_polynomial(theta, *where),
        expansions,
    )
