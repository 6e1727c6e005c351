"""Positive terms up to constant factors, and the truth of formulas, within one region."""

from __future__ import annotations

from functools import reduce
from typing import NamedTuple

from flint import fmpq

from symbolic_pac import limits
from symbolic_pac.errors import LimitError
from symbolic_pac.kernel.numbers import SIGNS
from symbolic_pac.kernel.orders.expansions import Expansion
from symbolic_pac.kernel.orders.polynomials import UNITY, Monomial, combined, rational
from symbolic_pac.kernel.orders.scales import OpenError, first_open
from symbolic_pac.kernel.terms import RELATIONS, Term, apply, num


class Size(NamedTuple):
    """Within constant factors, the largest scale `above` over the largest `below`."""

    above: list[Monomial]
    below: list[Monomial]

    def inverse(self) -> Size:
        return Size(self.below, self.above)


class Sizes(Expansion):
    def size(self, term: Term) -> Size:
        """Of a term that is positive. Working by its structure spares most splits into cases."""
        try:
            return self._by_structure(term)
        except OpenError:
            sign, tops = self.signed_tops(self.of(term))
        if sign <= 0:
            raise OpenError("a side is negative" if sign else "a side is 0")
        return Size(list(tops), [UNITY])

    def _by_structure(self, term: Term) -> Size:
        match term.op, term.args:
            case "mul", parts:
                return reduce(self._product, map(self.size, parts))
            case "div", (a, b):
                return self._product(self.size(a), self.size(b).inverse())
            case "add" | "max", parts:
                return reduce(self._total, map(self.size, parts))
            case "min", parts:
                return reduce(self._total, [self.size(part).inverse() for part in parts]).inverse()
            case "ceil", (a,):
                return self._total(self.size(a), self.size(num(1)))
            case "lambertw", (a, branch) if branch == num(0) and self.size(a):
                self.cites.add("lambert-series")
                return self.size(apply("log", 1 + a))
            case "log", (a,):  # of the largest of several that grow, and so of their product
                above, below = self.size(a)
                if below == [UNITY] and all(self.trend(scale) == 1 for scale in above):
                    logs = (self.signed_tops(self.exact_log({s: fmpq(1)}))[1] for s in above)
                    return Size(self.tops(top for tops in logs for top in tops), below)
            case "sqrt", (a,):
                return self._by_structure(a ** num(1, 2))
            case "pow", (a, b) if q := rational(self.of(b)):
                size = self.size(a) if q > 0 else self.size(a).inverse()
                return Size(*([combined(UNITY, scale, abs(q)) for scale in side] for side in size))
        raise OpenError("no rule of structure applies")

    def _products(self, left: list[Monomial], right: list[Monomial]) -> list[Monomial]:
        if len(left) * len(right) > limits.POLYNOMIAL_TERMS:
            raise LimitError(f"an expansion has more than {limits.POLYNOMIAL_TERMS:,} terms")
        return self.tops(combined(a, b) for a in left for b in right)

    def _product(self, a: Size, b: Size) -> Size:
        return Size(self._products(a.above, b.above), self._products(a.below, b.below))

    def _total(self, a: Size, b: Size) -> Size:
        if a.below == b.below:
            return Size(self.tops(a.above + b.above), a.below)
        above = self._products(a.above, b.below) + self._products(b.above, a.below)
        return Size(self.tops(above), self._products(a.below, b.below))

    def is_bounded(self, f: Term, g: Term) -> bool:
        """True if |f| <= C*g. False if f > 0 and f/g is unbounded, or g is 0."""
        try:
            limit = self.size(g)
        except OpenError:
            if self.sign(self.of(g)) or self.sign(self.of(f)) < 0:
                raise
            return not self.sign(self.of(f))
        try:
            size = self.size(f)
        except OpenError:  # its sign is no matter if all its parts are small enough
            parts = self.by_scale(self.of(f))
            scales = [scale for scale, c in parts.items() if self.coefficient_sign(c) != 0]
            if self._within(Size(scales, [UNITY]), limit) is True:
                return True
            raise
        if isinstance(answer := self._within(size, limit), OpenError):
            raise answer
        return answer

    def _within(self, size: Size, limit: Size) -> bool | OpenError:
        above, below = self._product(size, limit.inverse())
        races = [[self.race(a, b) for b in below] for a in above]
        uncovered = [row for row in races if 0 not in row and -1 not in row]
        if any(all(race == 1 for race in row) for row in uncovered):
            return False
        return first_open(uncovered[0]) if uncovered else True

    def truth(self, formula: Term) -> bool:
        if formula.op in RELATIONS:
            return self.sign(self.of(formula.args[0] - formula.args[1])) in SIGNS[formula.op]
        if formula.op not in ("and", "or", "not"):
            raise OpenError(f"no order rule covers {formula.name or formula.op}")
        parts = [self.truth(part) for part in formula.args]
        return all(parts) if formula.op == "and" else any(parts) != (formula.op == "not")
