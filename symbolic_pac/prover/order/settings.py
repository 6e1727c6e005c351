"""From a user's question to the kernel's setting: default directions, and tied parameters."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

from symbolic_pac.conventions import VANISHING
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.orders.regions import Direction, Region
from symbolic_pac.kernel.orders.rules import Setting
from symbolic_pac.kernel.orders.sizes import Sizes
from symbolic_pac.kernel.terms import (
    CONNECTIVES,
    INFINITY,
    RELATIONS,
    Term,
    apply,
    free_variables,
    num,
    substitute,
    var,
)
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.prover import find_proof
from symbolic_pac.prover.budget import QUICK
from symbolic_pac.prover.order.lemmas import sign_lemma
from symbolic_pac.prover.solve.algebra import conjuncts
from symbolic_pac.syntax.printing.display import equations, said


@dataclass(frozen=True)
class Question:
    asked: tuple[Term, ...]
    terms: tuple[Term, ...]  # with the ties put in
    setting: Setting
    ties: dict[str, Term]

    @property
    def said(self) -> str:
        """Where the variables go, in Markdown."""
        ends, ways = {"0": num(0), "oo": INFINITY}, self.setting.directions.items()
        moves = [apply("to", var(name), ends[way]) for name, way in ways if way in ends]
        given = [*equations(self.ties.items()), *self.setting.assumptions]
        return said("as ", moves) + said(", given ", given)


def default_direction(name: str) -> Direction:
    return "0" if name.partition("_")[0].rstrip("'") in (*VANISHING, "epsilon") else "oo"


def pose(
    terms: Iterable[Term], assumptions: Iterable[Term], directions: Mapping[str, str] | None
) -> Question:
    terms, stated, given = tuple(terms), list(conjuncts(assumptions)), dict(directions or {})
    if any(term.op in RELATIONS or term.op in CONNECTIVES for term in terms):
        raise PacError("an order belongs to an expression, not a relation: write one such as d/eps")
    if any(a.op not in (*RELATIONS, *CONNECTIVES, "integer") for a in stated):
        raise PacError("an assumption must be a relation, such as m >= d")
    for name, way in given.items():
        if way not in ("0", "oo", "fixed"):
            raise PacError(f"{name} cannot go to '{way}': write 0, oo or fixed")
    names = sorted(frozenset(given).union(*map(free_variables, (*terms, *stated))))
    ways = {name: cast(Direction, given.get(name) or default_direction(name)) for name in names}
    ties: dict[str, Term] = {}
    while tie := _next_tie(stated, ways, given):
        equation, name, value = tie
        del ways[name]
        stated = [substitute(value > 0 if a == equation else a, {name: value}) for a in stated]
        ties = {x: substitute(term, {name: value}) for x, term in ties.items()} | {name: value}
    positive = tuple(var(name) > 0 for name in ways)
    idle = [a for a in stated if ties and find_proof(Claim(positive, a), QUICK)]
    stated = [a for a in stated if a not in idle]
    tied = tuple(substitute(term, ties) for term in terms)
    return Question(terms, tied, Setting(ways, tuple(dict.fromkeys(stated))), ties)


def _next_tie(
    stated: list[Term], ways: dict[str, Direction], given: Mapping[str, str]
) -> tuple[Term, str, Term] | None:
    """An equation that defines a variable, and keeps to any direction that was asked for it."""
    for equation in stated:
        for x, value in (equation.args, equation.args[::-1]) if equation.op == "eq" else ():
            if x.op != "var" or x.name in free_variables(value):
                continue
            if x.name not in given or _goes(value, ways[x.name], ways):
                return equation, x.name, value
    return None


def _goes(term: Term, way: Direction, ways: dict[str, Direction]) -> bool:
    if way == "fixed":
        return all(ways[name] == "fixed" for name in free_variables(term))
    region = Region.whole(ways)
    sizes = Sizes(region.growing, (), sign_lemma, 2)
    with suppress(PacError):
        value = sizes.of(region.read(term))
        return sizes.sign(value) > 0 and sizes.trend_of(value) == (1 if way == "oo" else -1)
    return False
