"""Structural rules: how theorems combine, whatever they are about.

A formula holds where it is defined and true. "Or" and "exists" hold if one case does.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from symbolic_pac.kernel.instances import instance
from symbolic_pac.kernel.language import both, either, equal, indicator, member
from symbolic_pac.kernel.operators import Sort, definedness, fits, sort_of
from symbolic_pac.kernel.terms import (
    FALSE,
    MIRRORED,
    NEGATED,
    RELATIONS,
    Term,
    apply,
    binding,
    free_variables,
    replaced,
    substitute,
)
from symbolic_pac.kernel.theorem import Cited, Claim, Theorem, _rule, require

OWN = "assumed: "  # before the name of a theorem that a user cites


def _claim(assumptions: Iterable[Term], conclusion: Term) -> Claim:
    claim = Claim(tuple(assumptions), conclusion)
    for formula in (*claim.assumptions, conclusion):
        require(fits(sort_of(formula), Sort.FORMULA), "only a formula can be true")
    return claim


def _without(theorem: Theorem, *discharged: Term) -> list[Term]:
    return [formula for formula in theorem.assumptions if formula not in discharged]


def _all_assumptions(theorems: Iterable[Theorem]) -> list[Term]:
    return [formula for theorem in theorems for formula in theorem.assumptions]


def _require_arbitrary(variable: Term, formulas: Iterable[Term]) -> None:
    require(variable.op == "var", "only a variable can stand for an arbitrary member")
    require(
        all(variable.name not in free_variables(formula) for formula in formulas),
        f"{variable.name} must be arbitrary, but something else is said of it",
    )


@_rule
def assume(formula: Term) -> Claim:
    return _claim([formula], formula)


@_rule
def suppose(name: str, conclusion: Term, *assumptions: Term) -> Claim:
    """A theorem that a user cites. All that follows from it carries its name."""
    return Cited(_claim(assumptions, conclusion).assumptions, conclusion, (OWN + name,))


@_rule
def cut(theorem: Theorem, *lemmas: Theorem) -> Claim:
    """Trade the assumptions that the lemmas conclude for the lemmas' own."""
    kept = _without(theorem, *(lemma.conclusion for lemma in lemmas))
    return Claim((*kept, *_all_assumptions(lemmas)), theorem.conclusion)


@_rule
def instantiate(theorem: Theorem, values: Mapping[str, Term]) -> Claim:
    """Give values to variables, and to functions: see `instances`."""
    claim = instance(theorem.claim, values)
    return _claim(claim.assumptions, claim.conclusion)


def composed(first: str, second: str) -> str | None:
    """The relation between a and c, given those between a and b and between b and c."""
    signs = {first, second} - {"eq"}
    for weak, strict in (("le", "lt"), ("ge", "gt")):
        if signs and signs <= {weak, strict}:
            return strict if strict in signs else weak
    return None if signs else "eq"


@_rule
def transitive(first: Theorem, second: Theorem) -> Claim:
    upper, lower = first.conclusion, second.conclusion
    relation = composed(upper.op, lower.op)
    require(relation, "the two relations point in opposite directions")
    require(upper.args[1] == lower.args[0], "the second step must start where the first ends")
    conclusion = apply(str(relation), upper.args[0], lower.args[1])
    return Claim(first.assumptions + second.assumptions, conclusion)


@_rule
def mirror(theorem: Theorem) -> Claim:
    relation = theorem.conclusion
    require(relation.op in RELATIONS, "only a relation can be read backwards")
    return Claim(theorem.assumptions, apply(MIRRORED[relation.op], *reversed(relation.args)))


@_rule
def congruence(whole: Term, *equalities: Theorem) -> Claim:
    """With equals put for equals, a term keeps its value. A formula follows from its new form."""
    pairs = [equality.conclusion for equality in equalities]
    require(all(pair.op == "eq" for pair in pairs), "only equals can replace each other")
    changed = replaced(whole, {pair.args[0]: pair.args[1] for pair in pairs})
    if sort_of(whole) == Sort.FORMULA:
        return _claim([*_all_assumptions(equalities), changed], whole)
    return _claim([*_all_assumptions(equalities), *definedness(whole)], equal(whole, changed))


@_rule
def conjoin(*theorems: Theorem) -> Claim:
    return Claim(tuple(_all_assumptions(theorems)), both(*(part.conclusion for part in theorems)))


@_rule
def conjunct(theorem: Theorem, position: int) -> Claim:
    require(theorem.conclusion.op == "and", "this needs a conjunction")
    return Claim(theorem.assumptions, theorem.conclusion.args[position])


@_rule
def disjoin(disjunction: Term, position: int) -> Claim:
    require(disjunction.op == "or", "this needs a disjunction")
    return _claim([disjunction.args[position]], disjunction)


@_rule
def cases(goal: Term, disjunction: Theorem, *proofs: Theorem) -> Claim:
    """The goal follows in each case. Falsehood has no case, so anything follows from it."""
    options = disjunction.conclusion
    require(options.op == "or" and len(options.args) == len(proofs), "each case needs its proof")
    require(all(proof.conclusion == goal for proof in proofs), "each case must reach the goal")
    rest = [
        f for proof, case in zip(proofs, options.args, strict=True) for f in _without(proof, case)
    ]
    return _claim([*disjunction.assumptions, *rest], goal)


@_rule
def detach(implication: Term) -> Claim:
    require(implication.op == "implies", "this needs an implication")
    return _claim([implication, implication.args[0]], implication.args[1])


@_rule
def discharge(theorem: Theorem, condition: Term) -> Claim:
    assumptions = [*_without(theorem, condition), *definedness(condition)]
    return _claim(assumptions, apply("implies", condition, theorem.conclusion))


def negation(formula: Term) -> Term:
    """With "not" moved inwards as far as it goes."""
    op, args = formula.op, formula.args
    if op in ("exists", "forall"):
        return apply("forall" if op == "exists" else "exists", *args[:-1], negation(args[-1]))
    if op in ("and", "or"):
        return apply("or" if op == "and" else "and", *map(negation, args))
    if op == "implies":
        return both(args[0], negation(args[1]))
    if op in RELATIONS:
        return apply(NEGATED[op], *args)
    return args[0] if op == "not" else apply("not", formula)


@_rule
def excluded_middle(formula: Term) -> Claim:
    """A defined formula is true, and its indicator 1, or else false, and its indicator 0."""
    if_so = both(formula, equal(indicator(formula), 1))
    if_not = both(negation(formula), equal(indicator(formula), 0))
    return _claim(definedness(formula), either(if_so, if_not))


@_rule
def contradiction(formula: Term) -> Claim:
    return _claim([formula, negation(formula)], FALSE)


def _quantified(formula: Term, op: str, element: Term) -> tuple[Term, Term]:
    """That the element is in the quantifier's set, and what the body says of it."""
    require(formula.op == op, f"this needs '{op}'")
    variable, values, body = binding(formula)
    return member(element, values), substitute(body, {variable.name: element})


@_rule
def specialise(universal: Term, element: Term) -> Claim:
    inside, case = _quantified(universal, "forall", element)
    return _claim([universal, inside, *definedness(element)], case)


@_rule
def generalise(theorem: Theorem, variable: Term, values: Term) -> Claim:
    assumptions = _without(theorem, member(variable, values))
    _require_arbitrary(variable, [*assumptions, values])
    return _claim(assumptions, apply("forall", variable, values, theorem.conclusion))


@_rule
def witness(existential: Term, element: Term) -> Claim:
    return _claim(
        [*_quantified(existential, "exists", element), *definedness(element)], existential
    )


@_rule
def obtain(theorem: Theorem, existential: Term, name: Term) -> Claim:
    """What follows from an arbitrary witness follows from there being one."""
    assumptions = _without(theorem, *_quantified(existential, "exists", name))
    _require_arbitrary(name, [*assumptions, existential, theorem.conclusion])
    return _claim([*assumptions, existential], theorem.conclusion)
