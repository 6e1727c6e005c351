"""Showing that a quantity is bounded, has a mean, or is independent of another."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel.instances import abstraction
from symbolic_pac.kernel.language import (
    distributed,
    finite,
    forall,
    independent,
    integrable,
    listing,
)
from symbolic_pac.kernel.laws import by_form
from symbolic_pac.kernel.operators import Scope, ranging
from symbolic_pac.kernel.terms import (
    Term,
    binding,
    free_variables,
    fresh,
    num,
    substitute,
    subterms,
)
from symbolic_pac.kernel.theorem import Theorem
from symbolic_pac.prover.solve.algebra import ONE, ZERO, rational
from symbolic_pac.tactics.context import Context, Effort, UnmetError
from symbolic_pac.tactics.expansion import Expansion, as_one_sum, expanded, varies
from symbolic_pac.tactics.using import Reading, facts_about


def by_bounds(context: Context, goal: Term, effort: Effort) -> Theorem | None:
    if goal.op not in ("bounded", "integrable"):
        return None
    variable, values = ranging(goal)
    renamed = fresh(variable.name, free_variables(goal))
    body = substitute(goal.args[-1], {variable.name: renamed})
    parts = list(by_form.parts_to_bound(body, ((renamed, values),), []))
    limits = [_limits(context, scope, part) for scope, part in parts]
    return context.settle(by_form.is_bounded(goal, *limits), effort)


def _limits(context: Context, scope: Scope, part: Term) -> Term:
    """Fixed limits that a fact gives the part, or none."""
    whole, used = listing(part), by_form.needed(scope, part)
    for variable, values in reversed(used):
        whole = forall(variable, values, whole)
    original, unbounded = dict[str, Term](), list[str]()
    for outer, _ in used:
        values = whole.args[1]
        context, variable, whole = context.inside(whole)
        original[variable.name] = outer
        unbounded += [] if context.prove(finite(values), Effort.BRIEF) else [variable.name]
    (part,), ends = whole.args, dict[str, Term]()
    told = [each.conclusion for each in facts_about(context, part)]
    for side, limit, is_upper in (each for f in (*context.facts, *told) for each in _readings(f)):
        parts = expanded(side, unbounded, deep=False) if varies(side, unbounded) else {}
        rest, slope = parts.pop(ONE, ZERO), rational(parts.pop(part, ZERO))
        if slope and not parts and not varies(limit, unbounded):
            end = limit if (rest, slope) == (ZERO, 1) else (limit - rest) / num(slope)
            ends.setdefault("high" if is_upper == (slope > 0) else "low", end)
    if len(ends) < 2 or not unbounded:
        return listing()
    return substitute(listing(ends["low"], ends["high"]), original)


def _readings(fact: Term) -> Iterator[tuple[Term, Term, bool]]:
    """A quantity, a limit for it, and whether that is an upper one."""
    if fact.op == "or" and fact.args and all(case.op == "eq" for case in fact.args):
        sides, values = zip(*(case.args for case in fact.args), strict=True)
        if len(set(sides)) == 1:
            yield from ((sides[0], Term(op, values), op == "max") for op in ("min", "max"))
    for small, large in (fact.args, fact.args[::-1]) if len(fact.args) == 2 else ():
        is_first = small is fact.args[0]
        if fact.op == "eq" or fact.op in (("le", "lt") if is_first else ("ge", "gt")):
            yield from ((small, large, True), (large, small, False))
            if small.op == "abs":
                yield from ((small.args[0], large, True), (small.args[0], -large, False))


def nested(parts: Expansion) -> Term:
    """c f + (d g + (... + constant)), the form in which the laws of linearity take a sum."""
    rest = parts.get(ONE, ZERO)
    for part, c in reversed(parts.items()):
        rest = rest if part == ONE else c * part + rest
    return rest


def by_terms(context: Context, goal: Term, effort: Effort) -> Theorem | None:
    """A quantity has a mean if each of its terms has, or if it equals one that is known to."""
    if goal.op != "integrable":
        return None
    x, law, body = binding(goal)
    parts = expanded(body, [x.name])
    known = [
        substitute(fact.args[2], {fact.args[0].name: x})
        for fact in context.facts
        if fact.op == "integrable" and fact.args[1] == law and x.name not in free_variables(fact)
    ]
    forms = [each for each in known if expanded(each, [x.name]).keys() == parts.keys()]
    forms += [nested(parts)] * (parts != {body: ONE} and nested(parts) != body)
    forms += [total] if (total := as_one_sum(body, x)) and total != body else []
    forms += known if parts == {body: ONE} and effort == Effort.FULL else []
    for form in dict.fromkeys(forms):
        values = {"?P": law, "?f": abstraction([x], body), "?g": abstraction([x], form)}
        with suppress(UnmetError):
            context.require(integrable(x, law, form), effort)
            return context.settle(context.library["dominated"].at(values), effort)
    return None


def by_regrouping(context: Context, goal: Term, effort: Effort) -> Theorem | None:
    """Functions of what is known to be independent are independent."""
    if goal.op != "mutual":
        return None
    for known in _independences(context, goal):
        if known != goal:
            with suppress(UnmetError, RejectedError):
                return context.settle(by_form.regroup(known, goal), effort)
    return None


def _independences(context: Context, goal: Term) -> Iterator[Term]:
    x, law, parts = binding(goal)
    stated = [fact for fact in context.facts if fact.op == "mutual"]
    samples = [f for f in (*context.facts, distributed(x, law, x, law)) if f.op == "distributed"]
    draws = context.library["independent-draws"]
    for sample in samples:
        for values in Reading(context, draws).values(draws.conditions[0], sample):
            stated.append(draws.at(values).conclusion)
    yield from stated
    for family in stated if parts.op == "tuple" and len(parts.args) == 2 else ():
        body = substitute(family.args[2], {family.args[0].name: x})
        if body.op == "function":
            members = [substitute(body.args[2], {body.args[0].name: i}) for i in context.members()]
            first, second = ([m for m in members if m in subterms(each)] for each in parts.args)
            yield from (independent(x, law, a, b) for a in first for b in second if a != b)
