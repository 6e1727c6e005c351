"""Proving a step about chance: what the search may assume, and what to say when it fails."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress

from symbolic_pac.derive.context import Context
from symbolic_pac.documents.context.knowledge import View
from symbolic_pac.documents.context.shapes import contains, is_plain, quantities
from symbolic_pac.documents.judging.chance.search import BOUNDED, WORK, Allowance, Search
from symbolic_pac.documents.judging.chance.space import Space
from symbolic_pac.documents.judging.premises import Premises
from symbolic_pac.errors import PacError
from symbolic_pac.kernel import logic
from symbolic_pac.kernel.probability import shattering
from symbolic_pac.kernel.probability import vocabulary as say
from symbolic_pac.kernel.terms import (
    ARITY,
    BINDERS,
    RELATIONS,
    Term,
    apply,
    free_variables,
    subterms,
)
from symbolic_pac.kernel.theorem import Theorem

_FOREIGN = (
    "norm",
    "inner",
    "integral",
    "prose",
    "tuple",
    "set",
    "cases",
    "limit",
    "restriction",
    "argmin",
    "argmax",
)


def prove_by_chance(premises: Premises, view: View) -> tuple[Theorem | None, tuple[str, ...]]:
    """A theorem with the claim as its conclusion, and the conventions that it took."""
    try:
        if _is_hopeless(premises):
            return None, ()
        allowance = Allowance(WORK // 4 if any(fact.doubts for fact in premises.facts) else WORK)
        space = Space(premises, view)
        assumptions = [*space.assumptions(), *_generalised(space), *_moments(space)]
        context = _with_dimensions(Context(assumptions, allowance.find), space.classes)
        theorem = Search().formula(context, space.goal)
    except PacError:
        return None, ()
    sound = (
        theorem
        and theorem.conclusion == space.goal
        and set(theorem.assumptions) <= set(assumptions)
    )
    return (theorem, tuple(space.notes)) if sound else (None, ())


def _is_hopeless(premises: Premises) -> bool:
    """Something that no theorem speaks of stands on one side, and nothing is stated about it."""
    if premises.goal.op not in RELATIONS:
        return False
    left, right = (
        {(p.op, p.name) for p in _outside(side) if p.op in _FOREIGN} for side in premises.goal.args
    )
    # That a norm is not negative can settle only a comparison with a number.
    known = (*premises.stated, *premises.customary * any(map(is_plain, premises.goal.args)))
    stated = {(part.op, part.name) for term in known for part in subterms(term)}
    inside = {
        (p.op, p.name) for q in quantities(premises.goal) if q.op in BOUNDED for p in subterms(q)
    }
    return bool((left ^ right) - stated - inside)


def _outside(term: Term) -> Iterator[Term]:
    yield term
    for arg in term.args if term.op in ARITY or term.op in BINDERS else ():
        yield from _outside(arg)


def why_undecided(premises: Premises, view: View) -> str:
    if contains(premises.goal, "prose"):
        return "its truth lies in its words"
    with suppress(PacError):
        if (learned := Space(premises, view).chosen_after()) is not None:
            return chosen_after(learned)
    return "no known rule gives it from what the text states, and no small model contradicts it"


def chosen_after(name: str) -> str:
    return (
        f"{name} depends on the sample, and Hoeffding's inequality holds only for a hypothesis "
        "that is fixed beforehand: take a union bound over the class"
    )


def _generalised(space: Space) -> Iterator[Term]:
    """A line on an arbitrary h or i serves under each sum or union over that symbol."""
    binders = [
        say.binding(part, part.op)[:2] for part in subterms(space.goal) if part.op in BINDERS
    ]
    lines = [
        line
        for line in space.stated
        if line.op in RELATIONS and contains(line, "pr", "expect", "call")
    ]
    for index, indices in dict.fromkeys(binders):
        conditions = [t for t in space.stated if t not in lines and index.name in free_variables(t)]
        inside = Context(space.customary, Allowance().find).inside(index, indices)
        for line in lines:
            if index.name in free_variables(line) and all(
                inside.prove(each) for each in conditions
            ):
                yield apply("forall", index, indices, line)


def _moments(space: Space) -> Iterator[Term]:
    """To write a mean or a variance is to take it that there is one."""
    moments = [t for t in space.stated if t.op == "eq" and t.args[0].op in ("expect", "variance")]
    written = apply("and", space.goal, *space.setting, *moments)
    for part in dict.fromkeys(subterms(written)):
        if part.op in ("expect", "variance") and say.is_random(part.args[0]):
            space.notes["the means and variances that are written exist"] = None
            for x in (part.args[0], *(s for s in say.sources(part.args[0]) if s.op == "random")):
                for order in (1, 2)[: 1 + (part.op == "variance" or contains(part, "pow"))]:
                    yield from space.everywhere(written, x, say.moment(x, order))
    for total in dict.fromkeys(part for part in subterms(space.goal) if part.op == "sum"):
        term = total.args[-1]
        is_outermost = "i" not in free_variables(total)
        if is_outermost and term.op == "random" and space.view.trait(term.name, "variance"):
            space.notes["the means and variances that are written exist"] = None
            yield from (say.moment(total, order) for order in (1, 2))
    for name in space.randoms:
        family = space.view.trait(name, "family")
        if family and space.view.trait(name, "within", "signs", "bernoulli", "variance"):
            i = Term("var", name="i")
            for order in (1, 2):
                yield apply(
                    "forall",
                    i,
                    apply("range", 1, space.size),
                    say.moment(say.random(name, i), order),
                )


def _with_dimensions(context: Context, classes: Iterable[Term]) -> Context:
    """A finite class has 2^d members or more."""
    for hypotheses in classes:
        d = apply("vcdim", hypotheses)
        if say.finite(hypotheses) in context.facts and (d >= 1) in context.facts:
            both = shattering.shattered(hypotheses, d), shattering.labellings(hypotheses, d)
            context = context.knowing(context.settle(logic.transitive(*both)))
    return context
