"""Exact forms: a relation restated as intervals with closed-form ends, and proved both ways."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from symbolic_pac import prover
from symbolic_pac.kernel.tails import End, SolutionSet
from symbolic_pac.kernel.terms import (
    FALSE,
    NEGATED,
    E,
    Term,
    apply,
    free_variables,
    joined,
    num,
    replaced,
    subterms,
    var,
)
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.prover.budget import DEFAULT, QUICK, Budget
from symbolic_pac.prover.solve.algebra import polished, rational, tidied, times
from symbolic_pac.prover.solve.forms import HalfLine, are_equivalent, half_line
from symbolic_pac.prover.solve.sketches import Edge, Piece, sketches
from symbolic_pac.prover.solve.witnesses import can_hold
from symbolic_pac.syntax.entry_points import takes_sympy

_STEPS = 2_000  # for one piece in one direction: a form that needs more is seldom proved at all


@dataclass(frozen=True)
class ExactForm:
    """Within the ranges and under the provisos, the relation holds on the pieces and only there."""

    variable: str
    pieces: tuple[Piece, ...]
    provisos: tuple[Term, ...] = ()

    @property
    def condition(self) -> Term:
        return joined("or", [joined("and", _limits(p, var(self.variable))) for p in self.pieces])

    @property
    def boundary(self) -> Term | None:
        """The value past which the relation always holds, or up to which alone it holds."""
        low, high = self.pieces[-1] if self.pieces else (None, None)
        edge = low if high is None else high if low is None else None
        return edge.at if edge else None


def _limits(piece: Piece, x: Term) -> list[Term]:
    low, high = piece
    if low and low.closed and low == high:
        return [apply("eq", x, low.at)]
    if low and not high:
        return [apply("ge" if low.closed else "gt", x, low.at)]
    sides = [(low, (low.at, x))] if low else []
    sides += [(high, (x, high.at))] if high else []
    return [apply("le" if edge.closed else "lt", *pair) for edge, pair in sides]


def named_form(solutions: SolutionSet, ranges: SolutionSet) -> ExactForm | None:
    """A certified set whose ends all have closed forms. The ranges' own ends are left out."""

    def edge(end: End, outer: End) -> Edge | None:
        own = end.value.is_finite() and not (end.exact and end[1:] == outer[1:])
        return Edge(end.exact or FALSE, end.closed) if own else None

    pieces = tuple(
        Piece(edge(low, ranges.intervals[0][0]), edge(high, ranges.intervals[-1][1]))
        for low, high in solutions.intervals
    )
    nameless = any(end and end.at == FALSE for piece in pieces for end in piece)
    return None if nameless else ExactForm(solutions.variable, pieces)


@takes_sympy
def equivalent_form(
    relation: Term, variable: str, assumptions: Iterable[Term] = (), budget: Budget = DEFAULT
) -> ExactForm | None:
    """An exact form for all values of the other variables, where the kernel confirms one."""
    given, budget = tuple(assumptions), Budget(min(budget.steps, _STEPS), budget.seconds)
    line = half_line(relation, variable, given)
    plain = line.before_lambert if line else relation
    if plain != relation and not are_equivalent(relation, plain, given):
        plain = relation
    for form in _guesses(relation, variable, given, line):
        known = given + form.provisos
        met = (*known, form.condition) if form.pieces else known
        if _is_equivalent(plain, form, known, budget) and can_hold(met, variable):
            return form
    return None


@takes_sympy
def exact_form(relation: Term, variable: str, assumptions: Iterable[Term] = ()) -> Term | None:
    """The real boundary past which the relation holds."""
    form = equivalent_form(relation, variable, assumptions)
    return form.boundary if form and not form.provisos else None


def _guesses(
    relation: Term, name: str, given: tuple[Term, ...], line: HalfLine | None
) -> Iterator[ExactForm]:
    def with_domain(pieces: tuple[Piece, ...], provisos: tuple[Term, ...]) -> ExactForm:
        for need in (n for piece in pieces for end in piece if end for n in domain(end.at)):
            if need not in provisos and not prover.find_proof(Claim(given + provisos, need), QUICK):
                provisos += (need,)
        return ExactForm(name, pieces, provisos)

    provisos: tuple[Term, ...] = ()
    if line and (not line.provisos or can_hold(given + line.provisos, name)):
        condition, provisos, _ = line
        edge = Edge(condition.args[1], condition.op in ("le", "ge"))
        piece = Piece(edge, None) if condition.op in ("ge", "gt") else Piece(None, edge)
        yield with_domain((piece,), provisos)
    for pieces in sketches(relation, name, given + provisos):
        yield with_domain(pieces, provisos)


def domain(term: Term) -> Iterator[Term]:
    """What makes it defined, inner parts first."""
    for part in reversed(list(subterms(term))):
        if not free_variables(part):
            continue
        if part.op == "lambertw":
            depth = polished(times(-part.args[0]))
            yield from [depth > 0] if part.args[1] != num(0) else []
            share = times(E, depth)
            yield share.args[1] >= share.args[0] if share.op == "div" else share <= 1
        elif part.op == "log":
            yield part.args[0] > 0
        elif part.op == "sqrt" or (
            part.op == "pow" and (rational(part.args[1]) or num(1).value).q > 1
        ):
            yield part.args[0] >= 0
        elif part.op == "div" and free_variables(part.args[1]):
            yield apply("ne", part.args[1], 0)


@lru_cache(maxsize=200)  # the guesses for one relation share their ends
def _is_proved(claim: Claim, budget: Budget) -> bool:
    return prover.find_proof(claim, budget) is not None


def _is_equivalent(
    relation: Term, form: ExactForm, given: tuple[Term, ...], budget: Budget
) -> bool:
    x = var(form.variable)

    def proves(premises: Iterable[Term], conclusion: Term) -> bool:
        return _is_proved(Claim((*given, *premises), conclusion), budget)

    def proves_on(piece: Piece, conclusion: Term) -> bool:
        limits, turn = _limits(piece, x), _turn(piece)
        ends = [end.at for end in piece if end and end.at != turn]
        sides = [apply(op, end, turn) for end in ends for op in ("le", "ge")] if turn else []
        known = [side for side in sides if proves((), side)]
        return proves(limits + known, conclusion) or bool(known and proves(limits, conclusion))

    def fails_between() -> bool:
        opposite, rest = apply(NEGATED[relation.op], *relation.args), _complement(form.pieces)
        everywhere = ExactForm(form.variable, form.pieces + rest).condition
        return all(proves_on(piece, opposite) for piece in rest) and proves((), everywhere)

    # Most wrong guesses have too few pieces, and fail in this direction at the first samples.
    only_there = (relation.op in NEGATED and fails_between()) or proves([relation], form.condition)
    return only_there and all(proves_on(piece, relation) for piece in form.pieces)


def _complement(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    """What lies between and beside the pieces, cut where the gap turns."""
    edges = [end and Edge(end.at, not end.closed) for piece in pieces for end in piece]
    rest: list[Piece] = []
    for piece in map(Piece, [None, *edges[1::2]], [*edges[::2], None]):
        if all(piece) and (turn := _turn(piece)):
            rest += [Piece(piece.low, Edge(turn, True)), Piece(Edge(turn, True), piece.high)]
        elif any(piece) or not pieces:
            rest.append(piece)
    return tuple(rest)


def _turn(piece: Piece) -> Term | None:
    """Where an end would be if its W were -1. The gap is monotone on each side of that."""
    ends = [end.at for end in piece if end]
    found = ((end, part) for end in ends for part in subterms(end) if part.op == "lambertw")
    return next((tidied(replaced(end, {w: num(-1)})) for end, w in found), None)
