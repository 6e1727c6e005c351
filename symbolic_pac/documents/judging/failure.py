"""Where a relation fails, against which another right side can be tried at no cost."""

from __future__ import annotations

from dataclasses import dataclass

from symbolic_pac.errors import PacError
from symbolic_pac.kernel.numbers import Point, enclose, holds
from symbolic_pac.kernel.terms import Term, apply
from symbolic_pac.theory.sampling import Model, ground


@dataclass(frozen=True)
class Failure:
    relation: Term
    left: Term  # its left side, with probabilities and risks as numbers
    point: Point
    model: Model | None = None

    def gap(self, right: Term) -> float | None:
        """How far the two sides would lie apart; None if the relation would still fail."""
        try:
            right = ground(right, self.model, self.point) if self.model else right
            if holds(apply(self.relation.op, self.left, right), self.point) is False:
                return None
            return abs(float(enclose(right - self.left, self.point)))
        except (PacError, OverflowError):
            return None
