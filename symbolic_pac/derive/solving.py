"""From a finished chain to its result."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from symbolic_pac.derive.bound import Bound, Kind
from symbolic_pac.derive.derivation import Derivation
from symbolic_pac.derive.errors import DerivationError
from symbolic_pac.derive.language import adopt
from symbolic_pac.derive.notation import spoken
from symbolic_pac.derive.setting import STANDARD_RANGES
from symbolic_pac.derive.statement import Statement
from symbolic_pac.derive.tuning import Tuning
from symbolic_pac.kernel import logic
from symbolic_pac.kernel.terms import (
    Term,
    apply,
    free_variables,
    replaced,
    substitute,
    subterms,
    var,
)
from symbolic_pac.kernel.theorem import Claim, Theorem
from symbolic_pac.prover.exact import decimal
from symbolic_pac.prover.solve import REASONS, best_constant, closed_form
from symbolic_pac.syntax.printing.display import said
from symbolic_pac.tactics.arithmetic import selections
from symbolic_pac.tactics.congruence import WEAKENED
from symbolic_pac.tactics.context import Context, Effort
from symbolic_pac.theory.library import context_of
from symbolic_pac.theory.premises import is_numeric


def _name(variable: Term, relation: Term) -> str:
    if variable.op != "var" or variable.name not in free_variables(relation):
        choices = ", ".join(sorted(free_variables(relation)))
        raise DerivationError(f"{spoken(relation)} can be solved for one of {choices}")
    if not is_numeric(relation):
        raise DerivationError(f"{spoken(relation)} still holds a probability: bound it first")
    return variable.name


def _is_range(condition: Term) -> bool:
    return condition in STANDARD_RANGES or len(free_variables(condition)) == 1


def _ranges(context: Context, about: Term) -> list[Term]:
    return list(next(selections(context, about, Effort.BRIEF)))


Rungs = list[tuple[str, Term]]  # each formula with the reason why it implies the one before


def _implied(goal: Term, known: Term, ranges: Context) -> Theorem | None:
    """Between two maxima, each term answers for its own."""
    pairs = _term_by_term(goal, known)
    parts = [ranges.given(has).prove(needs) for needs, has in pairs]
    if not pairs or not all(parts):
        return ranges.given(known).prove(goal)
    given = [
        logic.transitive(logic.assume(known), ranges.require(known.args[1] >= has.args[1]))
        for _, has in pairs
    ]
    whole = ranges.given(*(needs for needs, _ in pairs)).prove(goal)
    return whole and logic.cut(logic.cut(whole, *filter(None, parts)), *given)


def _term_by_term(*relations: Term) -> list[tuple[Term, ...]]:
    if any(f.op != "ge" or f.args[1].op != "max" for f in relations):
        return []
    parts = ([f.args[0] >= part for part in f.args[1].args] for f in relations)
    return list(zip(*parts, strict=False))


def _own_rungs(via: Mapping[str, object], unknown: Term, target: Term | None) -> Rungs:
    rungs = [(REASONS.get(why, why), adopt(formula)) for why, formula in via.items()]
    rungs += [("round", unknown >= target)] if target else []
    last = rungs[-1][1]
    if last.op not in WEAKENED or last.args[0] != unknown or unknown in subterms(last.args[1]):
        raise DerivationError(f"`via` must end with a bound on {spoken(unknown)} alone")
    return rungs


def _climb(relation: Term, rungs: Rungs, ranges: Context) -> Theorem:
    theorem = logic.assume(rungs[-1][1])
    for goal in [*(formula for _, formula in reversed(rungs[:-1])), relation]:
        if not (link := _implied(goal, theorem.conclusion, ranges)):
            raise DerivationError(
                f"{spoken(theorem.conclusion)} was not proved to imply {spoken(goal)}"
            )
        theorem = logic.cut(link, theorem)
    return theorem


@dataclass(frozen=True, repr=False)
class Requirement:
    """That a chain's last line is within a target. Not a claim: `solve` finds what ensures it."""

    derivation: Derivation
    relation: Term

    def __repr__(self) -> str:
        return f"{spoken(self.relation)}, to be solved with .solve(...)"

    def _repr_markdown_(self) -> str:
        return said(self.relation, ", to be solved with .solve(...)")

    def _met(self, theorem: Theorem) -> Theorem:
        if self.derivation.direction in ("ge", "gt"):
            raise DerivationError("a chain of lower bounds cannot keep its first line small")
        return logic.transitive(self.derivation.theorem.kernel, theorem)

    def _stated(self, theorem: Theorem) -> Statement:
        chain, (sign, (_, target)) = self.derivation, (theorem.conclusion.op, self.relation.args)
        return chain.stated(theorem, apply(sign, chain.start, target))

    def solve(
        self, variable: object, suffices: object = None, via: Mapping[str, object] | None = None
    ) -> Bound:
        """A closed form that is proved sufficient.

        `suffices` offers a rounder bound of your own. `via` gives your whole way to one: each
        formula, under its reason, must imply the one before, and the last is the bound.
        """
        unknown, chain = adopt(variable), self.derivation
        name = _name(unknown, self.relation)
        counts = apply("integer", unknown) in chain.context.facts
        known = _ranges(chain.context, self.relation)
        # What the steps asked of a sample size has to follow from the bound on it.
        owed = [f for f in known if counts and name in free_variables(f) and not _is_range(f)]
        ranges = context_of(formula for formula in known if formula not in owed)
        target = None if suffices is None else adopt(suffices)
        for relation in (self.relation, apply("and", self.relation, *owed))[: 2 if owed else 1]:
            if via:
                rungs = _own_rungs(via, unknown, target)
                found = _climb(relation, rungs, ranges)
            elif form := closed_form(relation, name, ranges.assumptions, target=target):
                rungs, found = [(step.rule, step.formula) for step in form.steps], form.theorem
            else:
                break
            solution = rungs[-1][1]
            solved = ranges.given(solution)
            paid = [solved.prove(condition) for condition in owed]
            solved = solved.knowing(found, *filter(None, paid))
            if all(condition in solved.facts for condition in owed):
                met = self._met(solved.require(self.relation))
                theorem = logic.cut(met, *map(solved.require, owed))
                settled = chain.context_for(theorem.conclusion).given(solution).settle(theorem)
                is_size = counts and solution.op in ("ge", "gt")
                kind = Kind.SUFFICIENT if is_size else Kind.GUARANTEE
                return Bound(
                    chain,
                    kind,
                    self._stated(settled),
                    solution,
                    solution.args[1],
                    self.relation,
                    tuple(rungs),
                )
        if target:
            raise DerivationError(
                f"{spoken(target)} was not proved to ensure {spoken(self.relation)}"
            )
        raise DerivationError(f"no bound on {name} was found that ensures {spoken(self.relation)}")

    def tune(self, variable: object, over: object, through: object = None, **tied: object) -> Bound:
        """No closed form: search the integers `over`, each `tied` parameter following it.

        If the line has a smaller size in place of the variable, that size is `through`.
        """
        size, free = (
            _name(adopt(x), self.relation) for x in (variable if through is None else through, over)
        )
        following = {other: adopt(value) for other, value in tied.items()}
        tuning = Tuning(adopt(variable).name, size, free, following)
        theorem = self._stated(self._met(logic.assume(self.relation)))
        return Bound(
            self.derivation, Kind.SUFFICIENT, theorem, required=self.relation, tuning=tuning
        )


def consequence(chain: Derivation, variable: Term) -> Bound:
    relation = chain.theorem.conclusion
    if chain.start.op == "pr" and is_numeric(chain.last):
        raise DerivationError(f"say what the probability may be: .at_most(delta).solve({variable})")
    name = _name(variable, relation)
    form = closed_form(relation, name, _ranges(chain.context, relation), necessary=True)
    if form is None:
        raise DerivationError(f"{spoken(relation)} could not be solved for {name}")
    found = chain.context.given(*chain.theorem.kernel.assumptions).settle(
        logic.cut(form.theorem, chain.theorem.kernel)
    )
    theorem = chain.stated(found, found.conclusion)
    solving = ((form.steps[0].rule if form.steps else "rearrange", form.condition),)
    return Bound(chain, Kind.INEQUALITY, theorem, form.condition, form.bound, solving=solving)


def necessity(chain: Derivation, variable: Term) -> Bound:
    if chain.direction != "gt" or not any(part.op == "pr" for part in subterms(chain.start)):
        raise DerivationError("a lower bound must end with a failure probability above its target")
    limits = [
        formula
        for formula in chain.theorem.assumptions
        if is_numeric(formula)
        and variable.name in free_variables(formula)
        and formula not in STANDARD_RANGES
    ]
    if len(limits) != 1 or limits[0].op not in ("le", "lt") or limits[0].args[0] != variable:
        name = spoken(variable)
        raise DerivationError(f"a lower bound needs one condition on {name}, as {name} <= ...")
    limit = limits[0].args[1]
    return Bound(chain, Kind.NECESSARY, chain.theorem, variable >= limit, limit)


def conclusion(chain: Derivation, value: Term | None) -> Bound:
    relation = chain.theorem.conclusion
    if value is not None and value not in subterms(relation):
        raise DerivationError(f"{spoken(value)} is not a part of {spoken(relation)}")
    is_failure = chain.start.op == "pr" and chain.last == adopt("delta") and relation.op == "le"
    kind = (
        Kind.IDENTITY if relation.op == "eq" else Kind.GUARANTEE if is_failure else Kind.INEQUALITY
    )
    return Bound(chain, kind, chain.theorem, term=value or (None if is_failure else chain.last))


def best_constant_in(bound: Bound, constant: Term, digits: int) -> tuple[str, str]:
    if not (bound.required and bound.term and bound.variable):
        raise DerivationError("a best constant needs a result that is solved in closed form")
    if constant.op != "num" or constant not in subterms(bound.term):
        raise DerivationError(f"{spoken(constant)} is not a number in {spoken(bound.term)}")
    goal = bound.solving[-2][1] if len(bound.solving) > 1 else bound.required
    size = bound.term
    for needs, has in reversed(_term_by_term(goal, bound.solving[-1][1])):
        if constant in subterms(has):
            goal, size = needs, has.args[1]
    free = var("constant")
    at_bound = substitute(goal, {bound.variable: replaced(size, {constant: free})})
    names = free_variables(at_bound)
    claim = Claim(tuple(f for f in bound.conditions if free_variables(f) <= names), at_bound)
    if not (bracket := best_constant(claim, free.name, digits=digits)):
        raise DerivationError(f"no best value in place of {spoken(constant)} could be bracketed")
    return decimal(bracket.fails_at, digits=digits), decimal(bracket.holds_at, digits=digits)
