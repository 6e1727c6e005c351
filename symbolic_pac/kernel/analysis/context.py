"""What is known at a goal, and the signs that follow at a glance.

Every answer holds wherever the facts hold and the polynomial asked about is defined. It depends on
the facts alone, never on earlier questions, so that search and replay see the same normal forms.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from flint import fmpq

from symbolic_pac.errors import PacError
from symbolic_pac.kernel import numbers
from symbolic_pac.kernel.analysis.factoring import is_zero, split_content
from symbolic_pac.kernel.analysis.polynomial import (
    ONE,
    Atom,
    Monomial,
    Need,
    Poly,
    constant,
    times,
    to_term,
    total,
    variable,
)

UNKNOWN, NONNEGATIVE, POSITIVE = 0, 1, 2
CHAINED_FACTS, TRIED_CHAINS = 5, 500  # for one question
Sign = tuple[int, bool]  # 1, -1 or 0 for unknown; and whether the value is known not to be 0


class Context:
    """Immutable. `facts` maps each p with p >= 0 to whether p > 0."""

    def __init__(self, facts: Mapping[Poly, bool], integers: frozenset[Poly] = frozenset()) -> None:
        self.facts, self.integers = MappingProxyType(dict(facts)), frozenset(integers)
        self._linear = [fact for fact in facts if _is_linear(fact)]
        self._levels: dict[Poly, int] = {}
        self._signs: dict[Atom, Sign] = {}
        self._children: dict[tuple[Poly, bool | None], Context] = {}
        self._needs: frozenset[Need] | None = None

    @property
    def needs(self) -> frozenset[Need]:
        """What holds because the facts are defined."""
        if self._needs is None:
            self._needs = frozenset().union(*[fact.needs for fact in self.facts])
        return self._needs

    @property
    def free(self) -> frozenset[Atom]:
        return frozenset().union(*[poly.free for poly in (*self.facts, *self.integers)])

    def fresh(self, name: str, taken: frozenset[Atom]) -> Atom:
        taken |= self.free
        while variable(name) in taken:
            name += "′"
        return variable(name)

    def with_integer(self, poly: Poly) -> Context:
        if (poly, None) not in self._children:
            self._children[poly, None] = Context(self.facts, self.integers | {poly})
        return self._children[poly, None]

    def assume(self, poly: Poly, strict: bool) -> Context:
        if (poly, strict) not in self._children:
            facts = self.facts.copy()
            for fact, is_strict in self._consequences(poly, strict):
                facts[fact.primitive] = is_strict or facts.get(fact.primitive, False)
            self._children[poly, strict] = Context(facts, self.integers)
        return self._children[poly, strict]

    def _consequences(self, poly: Poly, strict: bool) -> list[tuple[Poly, bool]]:
        """The fact without its denominators, rounded if it is of integers, and signs it gives."""
        found: list[tuple[Poly, bool]] = []
        if not _is_linear(poly):
            content, rest = split_content(poly)
            direction, nonzero = self._monomial_sign(content)
            if direction and nonzero:
                poly = rest.scaled(direction)
        if not _is_linear(poly):
            for x in poly.atoms:
                if x.kind == "var" and not self._atom_sign(x)[1]:
                    parts = poly.coefficients(x)
                    if parts.keys() == {0, 1} and self.level(parts[1]) == POSITIVE:
                        level = self.level(-parts[0])
                        found += [(x.poly, strict or level == POSITIVE)] if level else []
        rounded = [self._rounded(*fact) for fact in [(poly, strict), *found]]
        return rounded if _is_linear(poly) else [(poly, strict), *rounded]

    def _rounded(self, poly: Poly, strict: bool) -> tuple[Poly, bool]:
        varying = [c for monomial, c in poly.terms.items() if monomial]
        if not self.integers or not varying or not all(map(self._is_whole, poly.terms)):
            return poly, strict
        bottom, top = math.lcm(*[int(c.q) for c in varying]), math.gcd(*[int(c.p) for c in varying])
        poly = poly.scaled(fmpq(bottom, top))
        offset = poly.terms.get((), fmpq(0))
        return poly + constant((offset.ceil() - 1 if strict else offset.floor()) - offset), False

    def is_integer(self, poly: Poly) -> bool:
        candidates = [poly, *[poly - known for known in self.integers if not known.sole_atom]]
        return any(
            all(c.q == 1 and self._is_whole(monomial) for monomial, c in candidate.terms.items())
            for candidate in candidates
        )

    def _is_whole(self, monomial: Monomial) -> bool:
        return all(e.denominator == 1 and e > 0 and self._is_whole_atom(a) for a, e in monomial)

    def _is_whole_atom(self, part: Atom) -> bool:
        if part.kind == "exp":  # an integer to a natural power
            inner = part.args[0]
            return any(
                self._is_natural_power(log.args[0], inner.coefficients(log)[1])
                for log in inner.atoms
                if log.kind == "log" and inner.coefficients(log).keys() == {1}
            )
        if part.kind == "pow":
            return self._is_natural_power(*part.args)
        return part.kind in ("floor", "factorial", "binomial") or part.poly in self.integers

    def _is_natural_power(self, base: Poly, exponent: Poly) -> bool:
        whole = all(c.q == 1 and self._is_whole(m) for p in (base, exponent) for m, c in p.ordered)
        return whole and self.knows(exponent)

    def knows(self, poly: Poly, strict: bool = False) -> bool:
        return self.level(poly) >= (POSITIVE if strict else NONNEGATIVE)

    def sign(self, poly: Poly) -> Sign:
        up = self.level(poly)
        down = UNKNOWN if up else self.level(-poly)
        return (1 if up else -1 if down else 0), POSITIVE in (up, down)

    def level(self, poly: Poly) -> int:
        level = self._levels.get(poly)
        if level is None:
            level = self._levels[poly] = self._level(poly)
        return level

    def _level(self, poly: Poly) -> int:
        level = self._by_linear_facts(poly, self._linear, use_signs=True)
        if level < POSITIVE and poly.primitive in self.facts:
            level = NONNEGATIVE + self.facts[poly.primitive]
        if level == POSITIVE or _is_linear(poly):
            return level
        if not poly.free:
            return max(level, _constant_level(poly))
        if len(poly.terms) == 2 and all(part.kind == "exp" for part in poly.atoms):
            (first, c), (second, d) = poly.ordered
            if c == -d:  # exp(a) - exp(b) has the sign of a - b
                powers = times(first, tuple([(part, -e) for part, e in second]))
                gap = total([part.args[0] * constant(e) for part, e in powers])
                return max(level, self.level(gap.scaled(c)))
        content, rest = split_content(poly)
        direction, nonzero = self._monomial_sign(content) if rest.terms else (1, True)
        if content and direction and len(poly.terms) > 1:
            inner = self.level(rest.scaled(direction))
            level = max(level, inner if nonzero else min(inner, NONNEGATIVE))
        return level

    def _by_linear_facts(
        self, poly: Poly, facts: list[Poly], use_signs: bool, tries: Iterator[int] | None = None
    ) -> int:
        """Subtract multiples of linear facts until no term can be negative."""
        level, doubtful = NONNEGATIVE, []
        for monomial, c in poly.ordered:
            direction, nonzero = (
                self._monomial_sign(monomial) if use_signs else (not monomial, True)
            )
            if direction != (1 if c > 0 else -1):
                doubtful.append(monomial)
            elif nonzero:
                level = POSITIVE
        if not doubtful:
            return level
        level, tries = UNKNOWN, tries or iter(range(TRIED_CHAINS, 0, -1))
        if len(self._linear) - len(facts) >= CHAINED_FACTS:
            return level
        for target in [doubtful[-1]] if doubtful[-1] else [m for m in poly.terms if m]:
            for fact in facts:
                ratio = target in fact.terms and poly.terms[target] / fact.terms[target]
                if ratio and ratio > 0 and next(tries, 0):
                    unused = [other for other in facts if other is not fact]
                    less = poly + fact.scaled(-ratio)
                    rest = self._by_linear_facts(less, unused, use_signs, tries)
                    if rest and (rest == POSITIVE or self.facts[fact]):
                        return POSITIVE
                    level = max(level, rest)
        return level

    def _monomial_sign(self, monomial: Monomial) -> Sign:
        direction, nonzero = 1, True
        for part, exponent in monomial:
            own, own_nonzero = self._atom_sign(part)
            direction *= own if exponent.denominator == 1 and exponent % 2 else 1
            nonzero = nonzero and (own_nonzero or exponent < 0)
        return direction, nonzero

    def _atom_sign(self, part: Atom) -> Sign:
        sign = self._signs.get(part)
        if sign is None:
            sign = self._sign_by_kind(part)
            for direction in () if sign[1] or part.kind == "base" else (1, -1):
                stated = self.facts.get(part.poly.scaled(direction))
                if stated is not None and (stated or not sign[0]):
                    sign = direction, stated
            self._signs[part] = sign
        return sign

    def _sign_by_kind(self, part: Atom) -> Sign:
        match part.kind, part.args:
            case "exp" | "pi" | "factorial", _:
                return 1, True
            case "var", _ if self.facts.get(part.poly):
                return 1, True
            case "var", _:
                for direction in (1, -1):
                    level = self._by_linear_facts(part.poly.scaled(direction), self._linear, False)
                    if level:
                        return direction, level == POSITIVE
            case "lambertw", [_, branch] if branch.terms:
                return -1, True
            case ("base", [inner]) | ("lambertw", [inner, _]):
                return self.sign(inner)
            case "log", [inner] if inner.sole_atom and inner.atoms[0].kind == "factorial":
                return 1, False
            case "log", [inner]:
                return self.sign(inner - ONE)
            case "floor", [inner]:
                direction, nonzero = self.sign(inner)
                return direction, (nonzero and direction < 0) or self.knows(inner - ONE)
            case "abs" | "binomial", _:
                return 1, False
            case "pow", [base, exponent]:
                return int(self.knows(base) or self.is_integer(exponent.scaled(fmpq(1, 2)))), False
        return 0, False


class Goal(NamedTuple):
    """Wherever the context holds and `poly` is defined, it is >= 0 (or > 0, if `strict`)."""

    context: Context
    poly: Poly
    strict: bool = False


def _is_linear(poly: Poly) -> bool:
    return all(
        not m or (len(m) == 1 and m[0][1] == 1 and m[0][0].kind == "var") for m in poly.terms
    )


@lru_cache(maxsize=5_000)
def _constant_level(poly: Poly) -> int:
    if is_zero(poly):
        return NONNEGATIVE
    for bits in numbers.PRECISIONS[:-1]:
        try:
            return numbers.sign(numbers.enclose(to_term(poly), bits=bits)) + 1
        except numbers.UnsureError:
            continue
        except PacError:
            break
    return UNKNOWN
