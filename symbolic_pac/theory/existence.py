"""What it takes for the means and suprema that a claim writes to exist."""

from __future__ import annotations

from collections.abc import Iterator

from symbolic_pac.kernel import language as core
from symbolic_pac.kernel.operators import Scope, definedness, ranging
from symbolic_pac.kernel.terms import (
    BINDERS,
    RELATIONS,
    Term,
    binding,
    free_variables,
    fresh,
    functions,
    replaced,
    size,
    substitute,
    subterms,
)
from symbolic_pac.prover.solve.algebra import ONE
from symbolic_pac.tactics.context import Context
from symbolic_pac.tactics.expansion import as_one_sum, expanded
from symbolic_pac.tactics.sources import law_of, only_source
from symbolic_pac.theory.elaboration import EXPERIMENT, OUTCOME
from symbolic_pac.theory.remembering import remembered

_LARGEST, _MOST_TERMS = 120, 16  # of a body whose terms are taken apart
_AT_HAND: Scope = ((OUTCOME, core.space(EXPERIMENT)),)


def existence(context: Context, goal: Term) -> list[Term]:
    """That each mean and supremum of the goal and the assumptions exists, wherever it stands.

    The mean of a sum exists term by term. A mean of a mean exists as one mean over both laws does,
    so that their order does not matter.
    A mean that is given something exists only if that has a positive probability.
    """
    found = [each for formula in (*context.assumptions, goal) for each in needs(formula)]
    listed = frozenset[str]().union(*map(_with_listed_values, context.assumptions))
    found = [each for each in found if not _restricts(each, listed)]
    found += [each for formula in found for each in _under_its_law(context, formula)]
    return [each for each in dict.fromkeys(found) if each not in context.facts]


def _with_listed_values(formula: Term) -> frozenset[str]:
    while formula.op == "forall":
        formula = formula.args[2]
    is_listing = formula.op == "or" and all(each.op == "eq" for each in formula.args)
    return functions(formula) if is_listing else frozenset()


def _restricts(formula: Term, names: frozenset[str]) -> bool:
    """Where X is 0 or 1, E[X ln X] does not say that X is positive."""
    while formula.op == "forall":
        formula = formula.args[2]
    is_pointwise = formula.op in RELATIONS and all(x.op not in BINDERS for x in subterms(formula))
    return is_pointwise and not names.isdisjoint(functions(formula))


def _under_its_law(context: Context, formula: Term) -> Iterator[Term]:
    """The same said of a law, so that it holds for all that has this law."""
    if formula.op == "forall":
        for each in _under_its_law(context, formula.args[2]):
            yield _closed((formula.args[:2],), each)  # type: ignore[arg-type]
    elif formula.op == "integrable":
        x, law, body = binding(formula)
        for by_draws in (True, False):
            source = only_source(body, x, by_draws)
            if source and source != x and (own := law_of(context, x, law, source)):
                y = core.unused("y", body)
                yield core.integrable(y, own, replaced(body, {source: y}))


@remembered
def needs(formula: Term) -> tuple[Term, ...]:
    return tuple(_needs(formula, _AT_HAND))


def _needs(term: Term, scope: Scope) -> Iterator[Term]:
    if term.op not in BINDERS:
        if term.op == "div" and any(part.op in BINDERS for part in subterms(term.args[1])):
            yield _closed(scope, core.unequal(term.args[1], 0))
        yield from (each for arg in term.args for each in _needs(arg, scope))
        return
    x, domain, body = binding(term)
    if term.op == "mean" and body.op != "indicator" and domain.op != "empirical":
        for law in dict.fromkeys((domain, _unconditioned(domain))):
            yield _closed(scope, core.integrable(x, law, body))
            yield from _of_terms(scope, x, law, body)
        if body.op == "mean":
            yield _closed(scope, core.integrable(x, domain, _absolute(body)))
    elif term.op in ("sup", "inf"):
        yield _closed(scope, core.bounded(x, domain, body))
        yield _closed(scope, core.nonempty(domain))
    if term.op in ("mean", "sup", "inf"):
        yield from (_closed(scope, core.forall(*ranging(term), f)) for f in _for_value(body, x))
    if term.op == "mean" and (law := _unconditioned(domain)) != domain:
        y, _, given = binding(domain.args[0] if domain.op == "at" else domain)
        z = core.unused("z", domain)
        given = substitute(given, {y.name: z})
        event = core.equal(given, domain.args[1]) if domain.op == "at" else given
        yield _closed(scope, core.probability(z, law, event) > 0)
    renamed = fresh(x.name, {each.name for each, _ in scope} | free_variables(term))
    values = core.space(_unconditioned(domain)) if term.op == "mean" else ranging(term)[1]
    yield from _needs(domain, scope)
    yield from _needs(substitute(body, {x.name: renamed}), (*scope, (renamed, values)))


def _of_terms(scope: Scope, x: Term, law: Term, body: Term) -> Iterator[Term]:
    """Those of a polynomial, and of a sum."""
    parts = expanded(body, [x.name]) if size(body) <= _LARGEST else {}
    for part in [each for each in parts if each != ONE][
        : _MOST_TERMS * (len(parts) <= _MOST_TERMS)
    ]:
        if total := as_one_sum(part, x):
            i = fresh(total.args[0].name, {each.name for each, _ in scope} | free_variables(part))
            term = substitute(total.args[-1], {total.args[0].name: i})
            yield from _of_terms((*scope, (i, ranging(total)[1])), x, law, term)
        elif part.op != "indicator":
            yield _closed(scope, core.integrable(x, law, part))


def _for_value(body: Term, x: Term) -> list[Term]:
    """What it takes for the body to be defined, where that turns on the variable."""
    return [each for each in definedness(body) if x.name in free_variables(each)]


def _unconditioned(law: Term) -> Term:
    given = law.args[0] if law.op == "at" else law
    return given.args[1] if given.op in ("conditional", "conditioned") else law


def _absolute(term: Term) -> Term:
    if term.op != "mean":
        return abs(term)
    return core.mean(*term.args[:2], _absolute(term.args[2]))


def _closed(scope: Scope, formula: Term) -> Term:
    for variable, values in reversed(scope):
        if variable.name in free_variables(formula):
            formula = core.forall(variable, values, formula)
    return formula
