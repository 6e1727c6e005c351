"""From a user's question to the kernel's setting: default directions, and tied parameters."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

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
    substitute,
    subterms,
    var,
)
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.prover import find_proof
from symbolic_pac.prover.budget import QUICK
from symbolic_pac.prover.order.approaches import Approach, approaches, has_open_sign
from symbolic_pac.prover.order.lemmas import sign_lemma
from symbolic_pac.prover.solve.algebra import conjuncts, rational
from symbolic_pac.syntax.printing.display import equations, said


@dataclass(frozen=True)
class Question:
    """In `terms` and `setting`, a variable that nears a point stands for its distance from it."""

    asked: tuple[Term, ...]
    terms: tuple[Term, ...]  # with the ties put in
    setting: Setting
    ties: dict[str, Term]
    approaches: dict[str, Approach]
    stated: tuple[Term, ...]  # all that was assumed, ties too
    assumptions: tuple[Term, ...]  # what is left of it after the ties, in the user's variables

    @property
    def directions(self) -> dict[str, str]:
        return {name: each.spelling for name, each in self.approaches.items()}

    @property
    def fork(self) -> tuple[Term, Term] | None:
        """A variable that may be on either side of a value. The setting has only the upper one."""
        for name, each in self.approaches.items():
            if not each.side or (each.way == "fixed" and has_open_sign(name, self.stated)):
                return var(name), each.centre
        return None

    def within(self, *conditions: Term, **directions: str) -> Question:
        where = (*self.stated, *conditions), self.directions | directions
        return pose(self.asked, *where, may_fork=True)

    def written(self, term: Term) -> Term:
        """A term of the setting, in the user's variables."""
        moved = {x: to.distance(var(x)) for x, to in self.approaches.items() if not to.is_plain}
        return _without_idle_signs(substitute(term, moved)) if moved else term

    @property
    def said(self) -> str:
        """Where the variables go, in Markdown."""
        moving = [(x, each) for x, each in self.approaches.items() if each.way != "fixed"]
        moves = [said(apply("to", var(x), each.end)) + each.whence for x, each in moving]
        given = [*equations(self.ties.items()), *self.assumptions]
        return (f"as {', '.join(moves)}" if moves else "") + said(", given ", given)


def _without_idle_signs(term: Term) -> Term:
    args = tuple(map(_without_idle_signs, term.args))
    if term.op == "neg" and args[0].op == "neg":
        return args[0].args[0]
    is_even = term.op == "pow" and (q := rational(args[1])) and (q / 2).q == 1
    if is_even and args[0].op in ("abs", "neg"):
        return args[0].args[0] ** args[1]
    return Term(term.op, args, term.name, term.value)


def pose(
    terms: Iterable[Term],
    assumptions: Iterable[Term],
    directions: Mapping[str, str] | None,
    *,
    may_fork: bool = False,
) -> Question:
    asked, stated, given = tuple(terms), list(conjuncts(assumptions)), dict(directions or {})
    if any(term.op in RELATIONS or term.op in CONNECTIVES for term in asked):
        raise PacError("an order belongs to an expression, not a relation: write one such as d/eps")
    if any(a.op not in (*RELATIONS, *CONNECTIVES, "integer") for a in stated):
        raise PacError("an assumption must be a relation, such as m >= d")
    terms = asked
    if coins := [p for t in asked for p in subterms(t) if "kl" in (p.op, p.name) and p.args]:
        from symbolic_pac.prover.solve.solutions import without_kl

        terms = tuple(without_kl(term, {}) for term in asked)
        stated += [x < 1 for part in coins for x in part.args if x.op == "var"]
    everything = tuple(dict.fromkeys(stated))
    names = frozenset().union(*map(free_variables, (*asked, *stated)))
    goes = approaches(names, given, stated)
    if not may_fork and (either := [x for x, each in goes.items() if not each.side]):
        raise PacError(f"say from which side {either[0]} comes: end its direction with + or -")
    ways = {name: each.way for name, each in goes.items()}
    moved = {name: each.value(var(name)) for name, each in goes.items() if not each.is_plain}
    nearing = {name for name in moved if ways[name] != "fixed"}
    ties: dict[str, Term] = {}
    while tie := _next_tie(stated, ways, given, nearing):
        equation, name, value = tie
        del ways[name], goes[name]
        is_signed = moved.pop(name, None) or has_open_sign(name, stated)
        positive = [] if is_signed or rational(value) is not None else [value > 0]
        stated = [b for a in stated for b in (positive if a == equation else [a])]
        stated = [substitute(a, {name: value}) for a in stated]
        ties = {x: substitute(term, {name: value}) for x, term in ties.items()} | {name: value}
    signs = tuple(var(name) > 0 for name in ways if name not in moved)
    signs = tuple(a for a in signs if not has_open_sign(a.args[0].name, stated))
    idle = [a for a in stated if ties and find_proof(Claim(signs, a), QUICK)]
    left = tuple(dict.fromkeys(a for a in stated if a not in idle))
    # A centre may hold a parameter that is tied or negative.
    mirrored = {name: value for name, value in moved.items() if name not in nearing}
    moved |= {x: substitute(substitute(moved[x], ties), mirrored) for x in nearing}
    finite = [a for a in left if -INFINITY not in a.args]
    setting = Setting(ways, tuple(substitute(a, moved) for a in finite))
    tied = tuple(substitute(substitute(term, ties), moved) for term in terms)
    return Question(asked, tied, setting, ties, goes, everything, left)


def _next_tie(
    stated: list[Term], ways: dict[str, Direction], given: Mapping[str, str], nearing: set[str]
) -> tuple[Term, str, Term] | None:
    """An equation that defines a variable, and keeps to any direction that was asked for it."""
    for equation in stated:
        for x, value in (equation.args, equation.args[::-1]) if equation.op == "eq" else ():
            if x.op != "var" or x.name in nearing | free_variables(value):
                continue
            is_plain = not nearing & free_variables(value)
            if x.name not in given or (is_plain and _goes(value, ways[x.name], ways)):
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
