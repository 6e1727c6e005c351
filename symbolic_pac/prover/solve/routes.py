"""A route of suggested steps from a relation to a bound, and the proof of each link in it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from symbolic_pac import prover
from symbolic_pac.kernel.logic import conjoin, cut, instantiate
from symbolic_pac.kernel.terms import Term, apply, free_variables, replaced, subterms, var
from symbolic_pac.kernel.theorem import Claim, Theorem
from symbolic_pac.prover.budget import QUICK, Budget
from symbolic_pac.prover.solve.isolation import Isolation, Lemma, Step
from symbolic_pac.prover.solve.thresholds import INEQUALITIES

_LEMMA = Budget(steps=1000)
_NAME = var("a power")


@dataclass
class Route:
    """Steps from a relation to a condition; where they end in an `and`, a route for each part."""

    relation: Term
    own: list[Step]
    condition: Term
    branches: list[Route] = field(default_factory=list)

    @property
    def steps(self) -> list[Step]:
        return self.own + [step for branch in self.branches for step in branch.steps]


def find_route(relation: Term, isolation: Isolation, opening: list[Step]) -> Route | None:
    start = opening[-1].formula if opening else relation
    steps = isolation.steps(start) if start.op in ("and", *INEQUALITIES) else None
    if steps is None:
        return None
    last = steps[-1].formula if steps else start
    if last.op != "and":
        return Route(relation, opening + steps, last)
    found = [find_route(part, isolation, []) for part in last.args]
    branches = [branch for branch in found if branch]
    signs = {branch.condition.op for branch in branches}
    if len(branches) < len(found) or len({sign[0] for sign in signs}) != 1:
        return None
    sign = max(signs)  # the strict one, if any is
    bounds = [branch.condition.args[1] for branch in branches]
    bound = apply("max" if sign in ("ge", "gt") else "min", *bounds) if bounds[1:] else bounds[0]
    return Route(relation, opening + steps, apply(sign, isolation.x, bound), branches)


class Chain(NamedTuple):
    """A theorem, and only those steps that its proof went through."""

    theorem: Theorem
    steps: list[Step]


@dataclass
class RouteProver:
    assumptions: tuple[Term, ...]
    budget: Budget

    def _link(self, goal: Term, *premises: Term, budget: Budget | None = None) -> Theorem | None:
        assumptions = tuple(dict.fromkeys((*self.assumptions, *premises)))
        budget = min(budget or self.budget, self.budget, key=lambda b: b.steps)
        claim = Claim(assumptions, goal)
        return prover.find_proof(claim, budget) or self._with_a_name(claim, budget)

    def _with_a_name(self, claim: Claim, budget: Budget) -> Theorem | None:
        """Take the inner power of 2^(2^n) as any positive number: it swamps the search's floats."""
        exponents = (part.args[1] for part in subterms(claim.conclusion) if part.op == "pow")
        inner = (part for exponent in exponents for part in subterms(exponent) if part.op == "pow")
        huge = next((part for part in inner if free_variables(part.args[1])), None)
        if huge is None:
            return None

        named = partial(replaced, values={huge: _NAME})
        general = Claim((*map(named, claim.assumptions), _NAME > 0), named(claim.conclusion))
        if not (found := prover.find_proof(general, budget)):
            return None
        instance = instantiate(found, {_NAME.name: huge})
        owed = [part for part in instance.assumptions if part not in claim.assumptions]
        paid = [prover.find_proof(Claim(claim.assumptions, part), budget) for part in owed]
        return cut(instance, *filter(None, paid)) if all(paid) else None

    def _rounded(self, route: Route, condition: Term) -> Chain | None:
        """A target is best compared with the computed bound alone, without the variable."""
        (_, target), (_, computed) = condition.args, route.condition.args
        order = target >= computed if condition.op in ("ge", "gt") else target <= computed
        if target == computed or not (gap := self._link(order, budget=_LEMMA)):
            return None
        link = prover.find_proof(Claim((condition, order), route.condition), QUICK)
        return Chain(cut(link, gap), []) if link else None

    def sufficient(self, route: Route, condition: Term) -> Chain | None:
        """From the condition, reach the lowest step that it implies, and climb from there."""
        formulas = [route.relation, *(step.formula for step in route.own)]
        lowest = (
            self._all_branches(route, condition)
            if route.branches
            else self._rounded(route, condition)
        )
        for reach in reversed(range(len(formulas))):
            if not lowest and (link := self._link(formulas[reach], condition)):
                lowest = Chain(link, [])
            if lowest and (theorem := self._climb(formulas, route.own[:reach], condition, lowest)):
                return Chain(theorem, route.own[:reach] + lowest.steps)
            if lowest:
                direct = self._link(route.relation, condition, budget=_LEMMA)
                return Chain(direct, []) if direct else None
        return None

    def _all_branches(self, route: Route, condition: Term) -> Chain | None:
        parts = [self.sufficient(branch, condition) for branch in route.branches]
        proved = [part for part in parts if part]
        if len(proved) < len(parts):
            return None
        solved = apply("and", *(p.steps[-1].formula if p.steps else condition for p in proved))
        return Chain(conjoin(*(part.theorem for part in proved)), [Step("solve-each", solved)])

    def _climb(
        self, formulas: list[Term], steps: list[Step], condition: Term, lowest: Chain
    ) -> Theorem | None:
        theorem = lowest.theorem
        facts: list[Theorem] = []
        for goal, step in reversed(list(zip(formulas, steps, strict=False))):
            for lemma in step.lemmas:
                facts += filter(None, [self._lemma(lemma, condition, facts[-1:])])
            link = (  # the fewer the hypotheses, the shorter the search
                self._link(
                    goal, theorem.conclusion, *_said(facts if step.lemmas else []), budget=QUICK
                )
                or self._link(goal, theorem.conclusion, budget=QUICK)
                or self._link(goal, condition, theorem.conclusion, *_said(facts))
            )
            if not link:
                return None
            theorem = cut(link, theorem, *(f for f in facts if f.conclusion in link.assumptions))
        if theorem.conclusion == formulas[0]:
            return theorem
        link = self._link(formulas[0], theorem.conclusion)  # it was only spelt differently
        return link and cut(link, theorem)

    def _lemma(self, lemma: Lemma, condition: Term, facts: list[Theorem]) -> Theorem | None:
        def fact(goal: Term) -> Theorem | None:
            link = self._link(goal, *_said(facts), budget=QUICK) or self._link(
                goal, condition, *_said(facts), budget=_LEMMA
            )
            return link and cut(link, *facts)

        if not lemma.values:
            return fact(lemma.formula)
        if not (general := prover.find_proof(Claim(lemma.given, lemma.formula))):
            return None
        instance = instantiate(general, dict(lemma.values))
        ranges = [fact(part) for part in instance.assumptions]
        return cut(instance, *filter(None, ranges)) if all(ranges) else None

    def necessary(self, route: Route, condition: Term) -> Chain | None:
        theorem = None
        for goal in dict.fromkeys([*(step.formula for step in route.own), condition]):
            link = self._link(goal, route.relation, *([theorem.conclusion] if theorem else []))
            if not link:
                direct = self._link(condition, route.relation)
                return Chain(direct, []) if direct else None
            theorem = cut(link, theorem) if theorem else link
        return Chain(theorem, list(route.own)) if theorem else None


def _said(theorems: list[Theorem]) -> list[Term]:
    return [theorem.conclusion for theorem in theorems]
