"""Guesses at a solution set with parameters: its shape at sample values, with symbolic ends."""

from __future__ import annotations

from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from flint import arb, fmpq

from symbolic_pac.errors import PacError
from symbolic_pac.kernel.numbers import PRECISIONS, Evaluation, Point, UnsureError, precision
from symbolic_pac.kernel.terms import Term, free_variables, subterms
from symbolic_pac.prover.solve.algebra import conjuncts
from symbolic_pac.prover.solve.roots import gaps, roots
from symbolic_pac.prover.solve.witnesses import draws, on_the_variable


class Edge(NamedTuple):
    at: Term
    closed: bool


class Piece(NamedTuple):
    """An interval. Without an edge, it runs to that end of the variable's range."""

    low: Edge | None
    high: Edge | None


def sketches(relation: Term, name: str, given: tuple[Term, ...]) -> list[tuple[Piece, ...]]:
    """The shape with the most ends in range, and then on the whole line, in case some hid."""
    ranges = on_the_variable(given, name)
    edges = [
        Edge(root, link.op in ("le", "ge"))
        for link in conjuncts([relation])
        for gap in gaps([link], name)
        for root in roots(gap, name)
    ]
    for part in subterms(relation):
        if part.op in ("div", "log", "sqrt"):
            inner = part.args[1 if part.op == "div" else 0]
            found = roots(inner, name) if name in free_variables(inner) else ()
            edges += [Edge(root, part.op == "sqrt") for root in found]
    edges += [Edge(root, False) for gap in gaps(ranges, name) for root in roots(gap, name)]
    points = list(draws((relation, *given), given, name))

    def richest(within: list[Term]) -> list[tuple[Piece, ...]]:
        with precision(PRECISIONS[0]):
            shapes = [_shape(relation, name, within, edges, point) for point in points]
        return sorted(dict.fromkeys(shapes), key=lambda s: -len({e for p in s for e in p if e}))

    return list(dict.fromkeys(richest(ranges)[:2] + richest([])[:1]))


def _shape(
    relation: Term, name: str, ranges: list[Term], edges: list[Edge], point: Point
) -> tuple[Piece, ...]:
    evaluation, marks = Evaluation(point), []

    def true_at(x: arb, formulas: list[Term], tie: bool = False) -> bool:
        evaluation.values[name] = x
        try:
            return all(map(evaluation.truth, formulas))
        except PacError as error:
            return tie and isinstance(error, UnsureError)

    for edge in edges:
        with suppress(PacError):
            marks.append((arb(evaluation.value(edge.at)), edge))
    marks = [m for i, m in enumerate(marks) if not any(m[0].overlaps(v) for v, _ in marks[:i])]
    marks.sort(key=lambda mark: mark[0].mid())
    values = [value for value, _ in marks] or [arb(0)]
    probes = [(a + b) / 2 for a, b in pairwise(values)]
    probes = [values[0] - abs(values[0]) - 1, *probes, values[-1] + abs(values[-1]) + fmpq(1)]
    inside = [i for i, x in enumerate(probes[: len(marks) + 1]) if true_at(x, ranges)]
    pieces: list[Piece] = []
    for i in inside:
        low = marks[i - 1][1] if i > inside[0] else None
        high = marks[i][1] if i < inside[-1] else None
        holds = bool(low and true_at(marks[i - 1][0], [relation], tie=low.closed))
        touches = bool(pieces) and pieces[-1].high == low
        if true_at(probes[i], [relation]):
            pieces.append(Piece(pieces.pop().low if holds and touches else low, high))
        elif holds and not touches:
            pieces.append(Piece(low, low))
    return tuple(pieces)
