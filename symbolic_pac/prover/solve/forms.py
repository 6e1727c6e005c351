"""Closed forms, which are proved step by step."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from symbolic_pac import prover
from symbolic_pac.kernel.terms import E, Term, apply, free_variables, num, var
from symbolic_pac.kernel.theorem import Claim, Theorem
from symbolic_pac.prover.budget import DEFAULT, QUICK, Budget
from symbolic_pac.prover.solve.algebra import (
    ONE,
    ZERO,
    Product,
    plus,
    polished,
    power,
    summands,
    times,
)
from symbolic_pac.prover.solve.isolation import Isolation, Lemma, Step
from symbolic_pac.prover.solve.routes import RouteProver, find_route
from symbolic_pac.prover.solve.thresholds import INEQUALITIES
from symbolic_pac.syntax.entry_points import takes_sympy
from symbolic_pac.syntax.printing.display import said

# The argument, if any, that moves each operator the other way.
_FALLS_WITH: dict[str, int | None] = {
    **dict.fromkeys(("add", "mul", "log", "sqrt")),
    **dict.fromkeys(("neg", "ge", "gt"), 0),
    **dict.fromkeys(("div", "le", "lt"), 1),
}


@dataclass(frozen=True)
class ClosedForm:
    """`theorem` concludes the relation from `condition`, or the reverse for a necessary form."""

    variable: str
    sign: str
    bound: Term
    computed: Term  # the rules' own bound, which differs from `bound` if there was a target
    steps: tuple[Step, ...]
    theorem: Theorem
    provisos: tuple[Term, ...] = ()  # what it assumes of the other variables, beyond those given

    @property
    def condition(self) -> Term:
        return apply(self.sign, var(self.variable), self.bound)

    def _repr_markdown_(self) -> str:
        return said(self.condition) + said(", provided ", self.provisos)


@takes_sympy
def closed_form(
    relation: Term,
    variable: str,
    assumptions: Iterable[Term] = (),
    *,
    necessary: bool = False,
    target: Term | None = None,
    provisos: bool = False,
    budget: Budget = DEFAULT,
) -> ClosedForm | None:
    """A bound on the variable that is proved sufficient for the relation, or proved necessary.

    `target` is a rounder bound to prove in place of the computed one. With `provisos`, the proof
    may assume that a term without the variable is positive, and says so.
    """
    given = tuple(assumptions)
    signs = _Signs(given)
    isolation = Isolation(variable, signs.of, exact=necessary)
    for opening in [[]] if necessary else _openings(relation, isolation):
        route = find_route(relation, isolation, opening)
        if route is None:
            continue
        needed = signs.provisos(route.steps) if provisos else ()
        if needed and prover.find_proof(Claim(given, apply("not", apply("and", *needed))), QUICK):
            continue
        computed = polished(route.condition.args[1])
        bound = computed if target is None else target
        condition = apply(route.condition.op, var(variable), bound)
        links = RouteProver(given + needed, budget)
        if chain := (links.necessary if necessary else links.sufficient)(route, condition):
            steps = [Step(s.rule, _shown(s.formula, (*given, *needed))) for s in chain.steps]
            if not steps or steps[-1].formula != condition:
                steps.append(Step("conclude" if bound == computed else "round", condition))
            found = variable, condition.op, bound, computed, tuple(steps), chain.theorem
            return ClosedForm(*found, needed)
    return None


def are_equivalent(first: Term, second: Term, given: tuple[Term, ...]) -> bool:
    links = (Claim((*given, a), b) for a, b in ((first, second), (second, first)))
    return first == second or all(prover.find_proof(link, QUICK) for link in links)


def _shown(formula: Term, given: tuple[Term, ...]) -> Term:
    """The formula polished, if the kernel agrees that it says the same."""
    tidy = polished(formula)
    return tidy if are_equivalent(formula, tidy, given) else formula


class HalfLine(NamedTuple):
    condition: Term
    provisos: tuple[Term, ...]
    before_lambert: Term  # the relation as a line against a logarithm, if it comes to that


def half_line(relation: Term, variable: str, assumptions: Iterable[Term] = ()) -> HalfLine | None:
    """A guess at the relation as `variable >= boundary` or its like.

    Where there are two roots, as in m = 10 log(m), it is the far one.
    """
    signs = _Signs(tuple(assumptions))
    if not (route := find_route(relation, Isolation(variable, signs.of, exact=True), [])):
        return None
    plain = (a.formula for a, b in pairwise(route.own) if b.rule == "lambert-w")
    return HalfLine(polished(route.condition), signs.provisos(route.steps), next(plain, relation))


class _Signs:
    def __init__(self, assumptions: tuple[Term, ...]) -> None:
        self.assumptions = assumptions
        self.known: dict[Term, int] = {}

    def of(self, term: Term) -> int:
        product = Product.of(term)
        sign = (product.number > 0) - (product.number < 0)
        for base, q in product.powers.items():
            if q.q == 1 and q.p % 2 and base.op != "exp" and base != E:
                sign *= self._of_factor(base)
        return int(sign)

    def _of_factor(self, base: Term) -> int:
        if base.op == "lambertw":
            return self.of(base.args[0])
        if base not in self.known:
            self.known[base] = 1 if self._proves(base >= 0) else -int(self._proves(base <= 0))
        return self.known[base]

    def _proves(self, formula: Term) -> bool:
        return prover.find_proof(Claim(self.assumptions, formula), QUICK) is not None

    def provisos(self, steps: list[Step]) -> tuple[Term, ...]:
        needs = (self._doubtful_part(need) for step in steps for need in step.needs)
        return tuple(dict.fromkeys(need for need in needs if need and not self._proves(need)))

    def _doubtful_part(self, need: Term) -> Term | None:
        if need.op != "gt" or need.args[1] != ZERO:
            return need
        powers = Product.of(need.args[0]).powers
        doubtful = times(*(base for base, q in powers.items() if not self.of(power(base, q))))
        sign = self.of(times(need.args[0], doubtful))
        return None if (doubtful, sign) == (ONE, 1) else polished(times(num(sign), doubtful)) > 0


def _openings(relation: Term, isolation: Isolation) -> Iterator[list[Step]]:
    """The textbook first weakens the small side to exponentials and powers."""
    steps: list[Step] = []
    rules = (("sauer", _sauer), ("one-minus-x", _one_minus_x))
    for rule, bound in rules if relation.op in INEQUALITIES else ():
        lemmas: list[Lemma] = []
        relation = _weakened(relation, isolation, bound, lemmas, upward=True)
        steps += [Step(rule, relation, tuple(lemmas))] if lemmas else []
    yield from (steps, []) if steps else ([],)


def _weakened(
    term: Term,
    isolation: Isolation,
    bound: Callable[[Term], tuple[Term, Lemma] | None],
    lemmas: list[Lemma],
    *,
    upward: bool,
) -> Term:
    """Replace parts by their upper bounds, wherever that seems to move the term the right way."""
    if upward and isolation.moves(term) and (found := bound(term)):
        lemmas.append(found[1])
        return found[0]
    if term.op not in _FALLS_WITH:
        return term
    args = (
        _weakened(arg, isolation, bound, lemmas, upward=upward != (place == _FALLS_WITH[term.op]))
        for place, arg in enumerate(term.args)
    )
    return apply(term.op, *args)


def _one_minus_x(term: Term) -> tuple[Term, Lemma] | None:
    if term.op != "pow" or not free_variables(term.args[1]):
        return None
    base, exponent = term.args
    numbers = [part.number for part in summands(base) if not part.powers]
    if numbers != [1] or not any(part.number < 0 for part in summands(base)):
        return None
    larger = apply("exp", times(plus(base, -ONE), exponent))
    return larger, Lemma(term <= larger)


def _sauer(term: Term) -> tuple[Term, Lemma] | None:
    if term.op != "sum" or term.args[3].op != "binomial" or term.args[3].args[1] != term.args[0]:
        return None
    values = {"n": term.args[3].args[0], "d": term.args[2]}
    n, d, i = map(var, "ndi")
    bound = apply("sum", i, 0, d, apply("binomial", n, i)) <= (E * n / d) ** d
    given = apply("integer", n), apply("integer", d), d >= 1, n >= d
    larger = times(E, values["n"] / values["d"]) ** values["d"]
    return larger, Lemma(bound, tuple(values.items()), given)
