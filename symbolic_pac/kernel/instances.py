"""An instance of a claim: its variables get terms, and its functions get `abstraction`s.

A claim speaks of total functions, so each value has to be defined wherever the claim uses it.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from symbolic_pac.kernel.operators import Scope, definedness, fits, ranging, sort_of, throughout
from symbolic_pac.kernel.terms import (
    BINDERS,
    Term,
    binder,
    binding,
    free_variables,
    fresh,
    functions,
    substitute,
)
from symbolic_pac.kernel.theorem import Claim, require

# Under these, it only matters whether a formula holds, so an undefined one can count as false.
_AFFIRMING = frozenset({"and", "or", "forall", "exists"})
_TESTING = frozenset({"indicator", "subset", "conditioned"})


def abstraction(parameters: Sequence[Term], body: Term) -> Term:
    """The function that takes these variables to the body."""
    return Term("abstraction", (*parameters, body))


def instance(claim: Claim, values: Mapping[str, Term]) -> Claim:
    putting = _Putting(values)
    assumptions = [putting.into(formula, (), True) for formula in claim.assumptions]
    conclusion = putting.into(claim.conclusion, (), True)
    return Claim((*assumptions, *putting.conditions), conclusion)


def filled(term: Term, values: Mapping[str, Term]) -> Term:
    """The term under these values, without the conditions."""
    return _Putting(values).into(term, (), False)


class _Putting:
    def __init__(self, values: Mapping[str, Term]) -> None:
        self.functions = {name: v for name, v in values.items() if v.op == "abstraction"}
        self.variables = {name: v for name, v in values.items() if v.op != "abstraction"}
        self.entering = frozenset().union(*(_outside(v) | functions(v) for v in values.values()))
        self.conditions: dict[Term, None] = {}

    def _need(self, scope: Scope, *terms: Term) -> None:
        self.conditions |= dict.fromkeys(throughout(scope, each) for each in definedness(*terms))

    def into(self, term: Term, scope: Scope, is_tested: bool) -> Term:
        if free_variables(term).isdisjoint(self.variables) and functions(term).isdisjoint(
            self.functions
        ):
            return term
        if term.op == "var":
            self._need((), value := self.variables[term.name])
            return _of_its_sort(term, value)
        is_tested = (
            term.op in _TESTING
            or (is_tested and term.op in _AFFIRMING)
            or (is_tested and term.op == "call" and term.name in self.functions)
        )
        if term.op in BINDERS:
            return self._under_binder(term, scope, is_tested)
        args = [self.into(arg, scope, is_tested and term.op != "call") for arg in term.args]
        if term.op != "call" or term.name not in self.functions:
            return Term(term.op, tuple(args), term.name)
        *parameters, body = self.functions[term.name].args
        require(len(parameters) == len(args), f"{term.name} takes {len(args)} arguments")
        require(all(each.op == "var" for each in parameters), "a parameter must be a variable")
        value = substitute(body, {x.name: arg for x, arg in zip(parameters, args, strict=True)})
        self._need(scope, *args, *([] if is_tested else [value]))
        return _of_its_sort(term, value)

    def _under_binder(self, term: Term, scope: Scope, is_tested: bool) -> Term:
        variable, domain, body = binding(term)
        taken = self.entering.union(
            self.variables, free_variables(term), [x.name for x, _ in scope]
        )
        renamed = fresh(variable.name, taken)
        if renamed != variable:
            body = substitute(body, {variable.name: renamed})
        domain = self.into(domain, scope, False)
        inside = (*scope, ranging(binder(term.op, renamed, domain, body)))
        whole = binder(term.op, renamed, domain, self.into(body, inside, is_tested))
        if whole.op != term.op:  # a sum with limits can be undefined, and one over a set cannot
            self._need(scope, whole)
        return whole


def _outside(value: Term) -> frozenset[str]:
    """The free variables of a value."""
    if value.op != "abstraction":
        return free_variables(value)
    return free_variables(value.args[-1]) - {x.name for x in value.args[:-1]}


def _of_its_sort(symbol: Term, value: Term) -> Term:
    require(fits(sort_of(value), sort_of(symbol)), f"{symbol.name} cannot be a {sort_of(value)}")
    return value
