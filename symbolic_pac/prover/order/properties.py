"""Questions about one expression: each variable alone, its expansion, and what dominates."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from flint import fmpq

from symbolic_pac.errors import PacError
from symbolic_pac.kernel.orders.rules import Setting
from symbolic_pac.kernel.terms import TRUE, Term, apply, free_variables, joined, substitute, var
from symbolic_pac.kernel.theorem import Theorem
from symbolic_pac.prover.budget import DEFAULT, Budget
from symbolic_pac.prover.order.coefficients import neat
from symbolic_pac.prover.order.lemmas import has_remainder
from symbolic_pac.prover.order.search import FIRST_ORDER, LAST_ORDER, Search
from symbolic_pac.prover.order.settings import Question, pose
from symbolic_pac.prover.order.simplest import (
    growing_form,
    search_for_guesses,
    simplest,
)
from symbolic_pac.prover.solve.algebra import (
    ZERO,
    Product,
    log,
    log_of_product,
    power,
    summands,
    times,
)
from symbolic_pac.syntax.entry_points import takes_sympy
from symbolic_pac.syntax.printing.display import said

_HIGH_DEGREE = 50


@dataclass(frozen=True)
class Expansion:
    """The expression is `terms` + O(`remainder`). The remainder is 0 if nothing is left."""

    terms: Term
    remainder: Term
    theorem: Theorem  # near a point, it is about the distance from that point
    below: Theorem | None = None  # the same from below, if the point is neared from either side

    def _repr_markdown_(self) -> str:
        rest = apply("big_o", self.remainder)
        return said(self.terms if self.remainder == ZERO else self.terms + rest)


@takes_sympy
def order_in(
    f: Term,
    variable: str,
    assumptions: Iterable[Term] = (),
    directions: Mapping[str, str] | None = None,
    budget: Budget = DEFAULT,
) -> Term | None:
    """The simplest Theta form as one variable moves, or None if none is proved.

    The others are held fixed: below 1 if they would vanish, and above 1 if they would grow.
    """
    question = pose((f,), assumptions, directions)
    (f,), search = question.terms, search_for_guesses(_alone(question, variable), budget)
    form = simplest(f, search)
    return question.written(form) if form != f or search.same_order(f, f) else None


@takes_sympy
def leading_terms(
    f: Term,
    variable: str,
    terms: int = 3,
    assumptions: Iterable[Term] = (),
    directions: Mapping[str, str] | None = None,
    budget: Budget = DEFAULT,
) -> Expansion | None:
    """At most so many terms of the expansion as one variable moves, with a proved remainder."""
    question = pose((f,), assumptions, directions, may_fork=True)
    return expansion(question, variable, terms, budget)


def expansion(question: Question, variable: str, terms: int, budget: Budget) -> Expansion | None:
    search = Search(_alone(question, variable), budget)
    moves = question.approaches[variable]
    sides = [question]
    if not moves.side:
        sides = [question.within(**{variable: replace(moves, side=s).spelling}) for s in (1, -1)]
    if sides[0].fork:
        return None
    (f,), remainder = question.terms, ZERO
    known: list[Term] = []
    for order in range(FIRST_ORDER, LAST_ORDER + 1):
        with suppress(PacError):
            known, remainder = _expanded(f, search, order, terms)
        if len(known) == terms or (known and remainder == ZERO):
            break
    total = joined("add", known)
    if not known or not (above := search.big_o(f - total, remainder, refute=False).theorem):
        return None
    below = None
    for other in sides[1:]:
        rest = other.terms[0] - substitute(total, {variable: -var(variable)})
        below = Search(_alone(other, variable), budget).big_o(rest, remainder, refute=False).theorem
        if not below:
            return None
    written = joined("add", [sides[0].written(term) for term in known])
    return Expansion(written, question.written(remainder), above, below)


def _expanded(f: Term, search: Search, order: int, terms: int) -> tuple[list[Term], Term]:
    sizes = search.sizes(search.whole, order)
    groups = sizes.by_scale(sizes.of(search.whole.read(f)))
    known: list[Term] = []
    while groups:
        top = sizes.tops(groups)[0]
        scale, coefficient = search.written(sizes, {top: fmpq(1)}), groups.pop(top)
        if sizes.coefficient_sign(coefficient) != 0:
            factor = search.written(sizes, coefficient)
            if len(known) == terms or has_remainder(factor * scale):
                return ([], ZERO) if has_remainder(scale) else (known, scale)
            known.append(times(neat(factor, search.setting), scale))
    return known, ZERO


def _alone(question: Question, variable: str) -> Setting:
    ways = question.setting.directions
    if ways.get(variable, "fixed") == "fixed":
        moving = ", ".join(name for name in ways if ways[name] != "fixed") or "none"
        raise PacError(f"{variable} is not a variable that moves; those are: {moving}")
    held = [name for name in ways if name != variable and ways[name] != "fixed"]
    ranges = [var(name) < 1 if ways[name] == "0" else var(name) > 1 for name in held]
    return Setting(
        {**ways, **dict.fromkeys(held, "fixed")}, (*question.setting.assumptions, *ranges)
    )


@takes_sympy
def dominance(
    f: Term,
    assumptions: Iterable[Term] = (),
    directions: Mapping[str, str] | None = None,
    budget: Budget = DEFAULT,
) -> list[tuple[Term, Term]]:
    """Each term of the simplest Theta form, with the condition under which it is the largest."""
    question = pose((f,), assumptions, directions)
    search = search_for_guesses(question.setting, budget)
    found = _regimes(simplest(question.terms[0], search), search)
    return [(question.written(term), question.written(when)) for term, when in found]


def _regimes(form: Term, search: Search) -> list[tuple[Term, Term]]:
    for base, q in Product.of(form).powers.items():
        if base.op in ("mul", "div"):
            cases = _regimes(base, search)
        else:
            total = log_of_product(base.args[0]) if base.op == "log" else base
            parts = [part.term() for part in summands(total)]
            bounded = parts[1:] and all(search.big_o(p, base, refute=False).holds for p in parts)
            cases = [(part, _largest(part, parts)) for part in parts] if bounded else []
        if q > 0 and len(cases) > 1:
            return [(times(form, power(base, -q), power(part, q)), when) for part, when in cases]
    return [(form, TRUE)]


def _largest(part: Term, parts: list[Term]) -> Term:
    links = [part >= other for other in parts if other != part]
    return apply("and", *links) if links[1:] else links[0]


@takes_sympy
def is_polynomial(
    f: Term,
    assumptions: Iterable[Term] = (),
    directions: Mapping[str, str] | None = None,
    budget: Budget = DEFAULT,
) -> bool | None:
    """Whether a polynomial in the variables that grow, and 1/x for those that vanish, bounds f."""
    question = pose((f,), assumptions, directions)
    search, (f,) = Search(question.setting, budget), question.terms
    moving = sorted(free_variables(f) - question.setting.fixed)
    size = apply("mul", 2, *(growing_form(name, search) for name in moving))
    if search.big_o(f, size**_HIGH_DEGREE, refute=False).holds:
        return True
    return search.big_o(log(2 + apply("abs", f)), log(size)).holds
