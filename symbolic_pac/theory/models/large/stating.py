"""A claim made ready for a model: one instance of it, with conditions that a model can check."""

from __future__ import annotations

from symbolic_pac.kernel.language import both, card, equal, exp
from symbolic_pac.kernel.terms import (
    E,
    Term,
    apply,
    binder,
    binding,
    call,
    free_variables,
    functions,
    num,
    replaced,
    substitute,
    subterms,
    var,
)
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.theory import written as say
from symbolic_pac.theory.models.small.clauses import opened
from symbolic_pac.theory.remembering import operators_of


def operators_in(*terms: Term) -> frozenset[str]:
    return frozenset[str]().union(*map(operators_of, terms))


def instance_of(claim: Claim) -> Claim:
    """The claim fails if this does."""
    names = free_variables(apply("and", claim.conclusion, *claim.assumptions))
    conditions, conclusion = opened(claim.conclusion, names)
    given = apply("and", *claim.assumptions, *conditions)
    if not say.is_random(conclusion):  # what holds of every outcome holds of the one at hand
        given = apply("and", *[x for x in given.args if say.surely(x) not in given.args])
        given = apply("and", *[_of_another(x, conclusion) for x in given.args])
    # An index that only the assumptions have is any one, so it may be the first.
    indices = {x.args[0] for x in subterms(given) if x.name.endswith("_") and len(x.args) == 1}
    limits = {x.args[1] for x in subterms(given) if x.op == "range"}
    unused = {x.name for x in indices - limits if x.op == "var"} - free_variables(conclusion)
    given = substitute(given, dict.fromkeys(unused, num(1)))
    return _with_a_class(Claim(tuple(map(checkable, given.args)), conclusion))


def _of_another(formula: Term, conclusion: Term) -> Term:
    """What is supposed of some other hypothesis on the sample at hand may as well be sure."""
    seen = [x.args[0] for x in subterms(formula) if x.op == "empirical_risk"]
    is_apart = all(h.op == "var" and h.name not in free_variables(conclusion) for h in seen)
    return say.surely(formula) if seen and is_apart and say.is_random(formula) else formula


def _with_a_class(claim: Claim) -> Claim:
    """Hypotheses h_1, ..., h_k that are only ever met all together may be any class of k."""
    whole = apply("and", claim.conclusion, *claim.assumptions)
    listed = [x.args[0] for x in subterms(whole) if x.op == "risk" and x.args[0].op == "call"]
    if len({h.name for h in listed}) != 1:
        return claim
    hypotheses, sizes = var(f"{listed[0].name}1, {listed[0].name}2, ..."), set()

    def over_class(term: Term) -> Term:
        term = Term(term.op, tuple(map(over_class, term.args)), term.name, term.value)
        if term.op not in ("exists", "forall", "sup", "inf", "sum"):
            return term
        i, indices, body = binding(term)
        h = call(listed[0].name, i)
        is_listing = indices.op == "range" and indices.args[0] == num(1) and h in subterms(body)
        if not is_listing or i.name in free_variables(replaced(body, {h: num(0)})):
            return term
        sizes.add(indices.args[1])
        return binder(term.op, i, hypotheses, replaced(body, {h: i}))

    conclusion, *given = over_class(whole).args
    if listed[0].name in functions(apply("and", conclusion, *given)):
        return claim
    return Claim((*given, *(equal(card(hypotheses), k) for k in sizes)), conclusion)


def _degree(term: Term, name: str) -> int | None:
    """Of the variable in a product."""
    if name not in free_variables(term) or term.op == "var":
        return int(name in free_variables(term))
    degrees = [_degree(arg, name) for arg in term.args]
    match term.op, degrees:
        case "div", [top, 0]:
            return top
        case "pow", [1, 0] if term.args[1] == num(2):
            return 2
        case "mul", _ if None not in degrees:
            return sum(filter(None, degrees))
    return None


def _exponent(term: Term) -> Term | None:
    return (
        term.args[-1] if term in (exp(*term.args[-1:]), apply("pow", E, *term.args[-1:])) else None
    )


def checkable(formula: Term) -> Term:
    """No model lists every s in E exp(sY) <= exp(s^2 v / 2).

    By Hoeffding's lemma it is enough that Y has mean 0 and Y^2 <= v.
    """
    match formula:
        case Term("forall", (s, Term("universe"), Term("le", (Term("expect", (moment,)), most)))):
            y, half = _exponent(moment), _exponent(most)
            if y and half and (_degree(y, s.name), _degree(half, s.name)) == (1, 2):
                y, half = (substitute(x, {s.name: num(1)}) for x in (y, half))
                if not say.is_random(half):
                    return both(equal(say.expect(y), 0), say.surely(y**2 <= 2 * half))
        case Term("forall", (i, indices, body)):
            return apply("forall", i, indices, checkable(body))
    return formula
