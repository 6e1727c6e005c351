"""The goals, bounds and figures of a problem that later text may take up."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, replace
from enum import Enum, auto

from symbolic_pac.documents.outline.readings import Readings
from symbolic_pac.documents.outline.scopes import Scope
from symbolic_pac.documents.results import Location
from symbolic_pac.documents.shapes import ORDERS, is_constant, is_plain, is_target, solved
from symbolic_pac.kernel.terms import Term, apply, num


class Direction(Enum):
    SUFFICIENT = auto()  # the result must imply the goal
    NECESSARY = auto()  # the premise must imply the result
    BOTH = auto()
    EITHER = auto()  # the text does not say


@dataclass(frozen=True)
class Requirement:
    readings: Readings
    sentence: int
    scope: Scope
    direction: Direction
    doubts: tuple[Location, ...] = ()
    asserted: bool = False  # a fact, and no goal
    origins: tuple[Readings, ...] = ()  # the goals that it was solved from
    is_settled: bool = True  # whether it comes from them, or fails to
    implicit: bool = False  # put together from an expression and the prose
    is_stated: bool = False  # the text says that it is a goal

    @property
    def term(self) -> Term:
        return self.readings.first


Candidate = tuple[Requirement, bool]  # and whether the text surely means it


@dataclass(frozen=True)
class Expression:
    """The end of a chain, or a bound named in prose: what "setting this <= delta" means."""

    readings: Readings
    sentence: int
    scope: Scope
    head: Term | None = None
    op: str = ""  # how the head compares with it
    earlier: tuple[Readings, ...] = ()

    @property
    def direction(self) -> Direction:
        """An upper bound on failure gives a sufficient size, and a lower bound a necessary one."""
        if self.op not in ORDERS or self.head is None or self.head.op != "pr":
            return Direction.EITHER
        is_upper = (self.op in ("le", "lt")) != is_confidence(self.readings.first)
        return Direction.SUFFICIENT if is_upper else Direction.NECESSARY

    def held_to(self, target: Readings) -> Requirement:
        op = "ge" if is_confidence(self.readings.first) else "le"
        goal, *earlier = (
            Readings.combine(lambda a, b: apply(op, a, b), bound, target)
            for bound in (self.readings, *self.earlier)
        )
        return Requirement(
            goal, self.sentence, self.scope, self.direction, origins=tuple(earlier), implicit=True
        )


@dataclass(frozen=True)
class Figure:
    """A number that was worked out, such as 230.26 in `20 ln(100000) ≈ 230.26`."""

    shown: Readings
    sentence: int
    doubts: tuple[Location, ...]


class Goals:
    def __init__(self) -> None:
        self.recent: deque[Requirement | Expression] = deque(maxlen=10)
        self.previous: Requirement | None = None  # what an arrow would start from
        self.figure: Figure | None = None
        self.derivative: Expression | None = None  # what "setting it to zero" means
        self.bounds: dict[Term, Requirement] = {}  # the last solved bound on each symbol

    def require(self, requirement: Requirement) -> None:
        requirement = self._on_its_bound(requirement)
        self.recent.append(requirement)
        self.previous = requirement
        bound = solved(requirement.term)
        if bound and (not is_constant(bound.args[1]) or (requirement.origins and bound.op != "eq")):
            self.bounds[bound.args[0]] = requirement

    def _on_its_bound(self, requirement: Requirement) -> Requirement:
        """A goal on a probability is a goal on the bound that was found for it."""
        left, right = requirement.term.args
        if not (is_target(requirement.term) or is_constant(right)):
            return requirement
        for each in reversed(self.recent):
            if isinstance(each, Expression) and left in (each.head, each.readings.first):
                readings = requirement.readings
                if left == each.head and not is_plain(left):
                    readings = Readings.combine(
                        lambda goal, bound: apply(goal.op, bound, goal.args[1]),
                        readings,
                        each.readings,
                    )
                known = each.direction is not Direction.EITHER
                return replace(
                    requirement,
                    readings=readings,
                    direction=each.direction if known else requirement.direction,
                )
        return requirement


def is_confidence(term: Term) -> bool:
    """`1 - ...`, which is to be large."""
    return term.op == "add" and term.args[0] == num(1) and term.args[1].op == "neg"
