"""Assumptions taken apart into clauses: one formula, for all values of some variables."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from symbolic_pac.kernel import language as core
from symbolic_pac.kernel.operators import Sort, sort_of
from symbolic_pac.kernel.terms import (
    BINDERS,
    NEGATED,
    RELATIONS,
    TRUE,
    Term,
    apply,
    binding,
    free_variables,
    fresh,
    num,
    substitute,
)
from symbolic_pac.theory.elaboration import EXPERIMENT, OUTCOME
from symbolic_pac.theory.models.small import values
from symbolic_pac.theory.models.small.compiling import OPEN, Bound, Cells, Function, compiled
from symbolic_pac.theory.models.small.kinds import Symbol, symbol_of
from symbolic_pac.theory.remembering import remembered

EVERY_OUTCOME = core.space(EXPERIMENT)
# Each bound variable's name with its set, outermost first. A condition has no name.
Scope = tuple[tuple[str, Term], ...]
Path = tuple[int, ...]  # the place of each variable's value in its set


@dataclass(frozen=True)
class Clause:
    scope: Scope
    formula: Term

    @cached_property
    def bound(self) -> frozenset[str]:
        return frozenset(name for name, _ in self.scope if name)

    @cached_property
    def whole(self) -> Term:
        formula = self.formula
        for name, part in reversed(self.scope):
            arguments = (fresh(name, ()), part) if name else (part,)
            formula = apply("forall" if name else "implies", *arguments, formula)
        return formula

    @cached_property
    def steps(self) -> list[tuple[str, Function]]:
        names = [name for name, _ in self.scope]
        return [(name, compiled(part, names[:at])) for at, (name, part) in enumerate(self.scope)]

    @cached_property
    def holds(self) -> Function:
        return compiled(self.formula, self.bound)

    @cached_property
    def gap(self) -> Function:
        """It is 0 where the formula begins to hold."""
        return _gap(self.formula, self.bound)

    def cases(self, w: Cells, e: Bound, path: Path = ()) -> Iterator[Path]:
        """Sets the bound variables in `e` to each of their values in turn."""
        if len(path) == len(self.scope):
            yield path
            return
        name, function = self.steps[len(path)]
        found = function(w, e)
        members = found if name else (None,) * bool(found)
        w.spend(12 * len(members))
        for at, e[name] in enumerate(members):
            if len(path) + 1 == len(self.scope):
                yield (*path, at)
            else:
                yield from self.cases(w, e, (*path, at))

    def case(self, w: Cells, path: Path) -> Bound | None:
        """The bound variables there, unless the model has changed so that the case is gone."""
        e: Bound = {}
        for (name, function), at in zip(self.steps, path, strict=True):
            found = function(w, e)
            if at >= (len(found) if name else bool(found)):
                return None
            e[name] = found[at] if name else None
        return e


def _gap(formula: Term, bound: frozenset[str]) -> Function:
    if formula.op in RELATIONS and formula.op != "ne":
        left, right = (compiled(side, bound) for side in formula.args)
        if sort_of(formula.args[0]) in (Sort.VECTOR, Sort.MATRIX):
            return lambda w, e: values.distance(left(w, e), right(w, e))
        if formula.op != "eq" or Sort.NUMBER in map(sort_of, formula.args):
            return lambda w, e: left(w, e) - right(w, e)
    if formula.op == "exists" and formula.args[2].op in RELATIONS:
        x, domain, body = binding(formula)
        members, gap = compiled(domain, bound), _gap(body, bound | {x.name})
        return lambda w, e: min((gap(w, {**e, x.name: y}) for y in members(w, e)), key=abs)
    return lambda *_: 1


@remembered
def clauses_of(formula: Term) -> tuple[Clause, ...]:
    return tuple(_split(formula, ()))


def _split(formula: Term, scope: Scope) -> Iterator[Clause]:
    parts: list[Term] = []
    match formula.op, formula.args:
        case "and", _:
            parts = list(formula.args)
        case "forall", (x, domain, body):
            y = fresh(x.name, free_variables(Clause(scope, formula).whole) | dict(scope).keys())
            conditions: Scope = ()
            while domain.op == "subset":
                z, domain, condition = domain.args
                conditions = (("", substitute(condition, {z.name: y})), *conditions)
            inner = (*scope, (y.name, domain), *conditions)
            yield from _split(substitute(body, {x.name: y}), inner)
        case "implies", (condition, body):
            yield from _split(body, (*scope, ("", condition)))
        case "not", (denied,) if denied.op in NEGATED:
            parts = [apply(NEGATED[denied.op], *denied.args)]
        case "member", (x, domain) if domain.op in ("range", "interval_of"):
            low, high = domain.args
            parts = [core.integer(x)] * (domain.op == "range")
            parts += [low <= x] * (low != -Term("infinity")) + [x <= high] * (high.op != "infinity")
        case "member", (x, domain) if domain.op == "subset":
            y, larger, condition = domain.args
            parts = [core.member(x, larger), substitute(condition, {y.name: x})]
        case "le" | "lt", (side, limit) if side.op == "abs":
            parts = [apply(formula.op, -limit, *side.args), apply(formula.op, *side.args, limit)]
        case "le", (Term("pow", (side, power)), limit) if power == num(2) and _has_chance(side):
            parts = [abs(side) <= core.sqrt(limit)]
        case "weights_over", (x, domain, weight):
            parts = [core.forall(x, domain, weight > 0), core.total(x, domain, weight) <= 1]
        case "member", (_, domain) if domain.op == "universe":
            pass
        case _:
            used = free_variables(core.listing(formula, *(part for _, part in scope)))
            yield Clause(tuple(x for x in scope if x[1] != EVERY_OUTCOME or x[0] in used), formula)
    for part in parts:
        yield from _split(part, scope)


@lru_cache(maxsize=20_000)
def symbols(term: Term) -> frozenset[Symbol]:
    """Its free variables and functions."""
    if term.op in BINDERS:
        inside = symbols(term.args[-1]) - {symbol_of(term.args[0])}
        return inside.union(*map(symbols, term.args[1:-1]))
    own = [symbol_of(term)] if term.op in (*OPEN, "var", "at") else []
    own += [("error_region", 3)] * (term.op in ("error_region", "disagreement", "growth", "vcdim"))
    return frozenset(own).union(*map(symbols, term.args))


def is_random(symbol: Symbol) -> bool:
    """Its first argument is the outcome."""
    return "~" in symbol[0] and symbol[1] > 1


def _has_chance(term: Term) -> bool:
    return term.op != "mean" and any(map(is_random, symbols(term)))


def opened(conclusion: Term, taken: frozenset[str]) -> tuple[list[Term], Term]:
    """A conclusion fails if one of its instances does: the conditions on that, and the instance."""
    if conclusion.op == "implies":
        condition, rest = conclusion.args
    elif conclusion.op == "forall":
        x, domain, body = conclusion.args
        y = fresh(OUTCOME.name if domain == EVERY_OUTCOME else x.name, taken)
        condition, rest = core.member(y, domain), substitute(body, {x.name: y})
        condition, taken = TRUE if domain.op == "universe" else condition, taken | {y.name}
    else:
        return [], conclusion
    conditions, instance = opened(rest, taken)
    return [condition, *conditions], instance
