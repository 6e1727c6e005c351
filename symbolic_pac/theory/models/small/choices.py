"""The free choices that make one model. Each is drawn when first needed, and then kept."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import NamedTuple, TypeAlias

from symbolic_pac.kernel.terms import Term
from symbolic_pac.theory.models.small.compiling import Bound, Cell
from symbolic_pac.theory.models.small.values import Law, Value, floor, sign

Key: TypeAlias = tuple[Cell, object]  # a cell, and which of the choices for it
Origin: TypeAlias = tuple[Term, Bound]  # a term that gives a value exactly
PLAIN, FINE, WIDE = "plain", "fine", "wide"
_PLAIN_SIZES = (1, 2, 1, 3, 0.5, 2, 0.25, 4)
_PLAIN_SHARES = (0.5, 0.25, 0.75, 0.5, 0.1, 0.4, 0.9, 0.2)
# Their lengths are rational, so they can be scaled to any rational length.
DIRECTIONS: dict[int, list[tuple[int, ...]]] = {
    1: [(1,)],
    2: [(1, 0), (0, 1), (3, 4), (4, 3), (5, 12), (12, 5), (7, 24), (24, 7), (20, 21)],
    3: [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 2, 2), (2, 1, 2), (2, 2, 1), (3, 4, 0), (0, 3, 4)],
}


@dataclass(frozen=True)
class Style:
    size: int = 2  # of ranges, sets and laws
    numbers: str = PLAIN
    tight: float = 0.5  # how often a bounded quantity is at its bound
    alike: float = 0.2  # how often a value repeats an earlier one
    errors: int = 0  # hypotheses err anywhere, each on one example, or each on all but one
    has_target: bool = False  # the first hypothesis never errs


@dataclass(slots=True)
class Limits:
    """What the rules ask of one cell."""

    low: float = -math.inf
    high: float = math.inf
    is_above: bool = False  # strictly
    is_below: bool = False
    is_whole: bool = False
    options: list[Value] | None = None
    origins: dict[Value, Origin] = field(default_factory=dict)

    def bound(self, op: str, limit: float) -> None:
        if op in ("ge", "gt", "eq") and (limit, op == "gt") > (self.low, self.is_above):
            self.low, self.is_above = limit, op == "gt"
        if op in ("le", "lt", "eq") and (-limit, op == "lt") > (-self.high, self.is_below):
            self.high, self.is_below = limit, op == "lt"

    def allow(self, options: list[Value]) -> None:
        self.options = (
            options if self.options is None else [x for x in self.options if x in options]
        )

    def admits(self, x: float) -> bool:
        if self.low + 1e-3 < x < self.high - 1e-3 and -1e6 < x < 1e6:  # too far in for rounding
            return True
        is_over = self.low == -math.inf or sign(x, self.low) >= self.is_above
        return is_over and (self.high == math.inf or sign(self.high, x) >= self.is_below)

    def ends(self) -> tuple[float, float]:
        """The least and the greatest value to take."""
        low, high = self.low, self.high
        if self.is_whole:
            low = low if low == -math.inf else floor(low) + 1 if self.is_above else -floor(-low)
            high = high if high == math.inf else -floor(-high) - 1 if self.is_below else floor(high)
            return low, high
        room = min(1, high - low) / 10_000 if low < high else 0
        return low + room * self.is_above, high - room * self.is_below


class Choice(NamedTuple):
    value: float
    low: float
    high: float
    is_whole: bool = False
    is_listed: bool = False  # its number says only which one of some options it is


class Choices:
    """An infinite value stands for a bound, wherever that may move."""

    def __init__(self, kept: dict[Key, float], style: Style, random: Random) -> None:
        self.kept, self.style, self.random = kept, style, random
        self.used: dict[Key, Choice] = {}

    def one_of(self, key: Key, count: int, usual: int | None = None, how_often: float = 1) -> int:
        if (found := self.kept.get(key)) is None:
            is_usual = usual is not None and self.random.random() < how_often
            found = self.kept[key] = usual or 0 if is_usual else self.random.randrange(count)
        index = int(found) % count
        if count > 1:
            self.used[key] = Choice(index, 0, count - 1, True, True)
        return index

    def size(self, key: Key, least: int, most: int) -> int:
        limits = Limits(least, most, is_whole=True)
        return int(self.number(key, limits, is_size=True))

    def number(self, key: Key, limits: Limits, is_size: bool = False, end: int = 0) -> float:
        """`end` is the bound to prefer: -1 for the lower one, and 1 for the upper."""
        low, high = limits.ends()
        found = self.kept.get(key)
        if found is not None and low < found < high:  # the commonest case, spelled out for speed
            value = found
        elif found is None or math.isinf(value := min(max(found, low), high)):
            found = self._size(low, high) if is_size else self._fresh(key, limits, end)
            self.kept[key], value = found, min(max(found, low), high)
        value = round(value) if limits.is_whole else value
        self.used[key] = Choice(value, low, high, limits.is_whole)
        return value

    def _size(self, low: float, high: float) -> float:
        size, random = self.style.size, self.random
        if low + 1 < high < math.inf and size > 1:
            return random.choice(
                (size, random.randint(int(max(low, -1)), int(min(high, size + 2))))
            )
        if low > size:
            return low + random.randrange(size)
        return size if random.random() < 0.6 else random.randint(int(max(low, 0)), max(size, 3))

    def _fresh(self, key: Key, limits: Limits, end: int) -> float:
        style, random, (low, high) = self.style, self.random, (limits.low, limits.high)
        ends = [-1] * (low > -math.inf and not limits.is_above)
        ends += [1] * (high < math.inf and not limits.is_below)
        if ends and random.random() < style.tight * (1 if low or high < math.inf else 0.4):
            return math.inf * (end if end in ends else random.choice(ends))
        if self.used and random.random() < style.alike:
            recent = list(islice(reversed(self.used.items()), 24))
            own = [x for x in recent if x[0][0][0] == key[0][0] and x[0][1] == key[1]]
            _, other = random.choice(own or recent)
            if not other.is_listed and limits.admits(other.value):
                return other.value
        if low > -math.inf and high < math.inf:
            return low + (high - low) * self.share()
        if low > -math.inf or high < math.inf:
            return low + self.magnitude() if low > -math.inf else high - self.magnitude()
        return self.magnitude() * random.choice((1, 1, 1, 1, -1, -1, -1, 0))

    def share(self) -> float:
        if self.style.numbers == PLAIN:
            return self.random.choice(_PLAIN_SHARES)
        if self.style.numbers == FINE or self.random.random() < 0.4:
            return self.random.randrange(1, 100) / 100
        return self.random.choice((0.001, 0.01, 0.02, 0.05, 0.49, 0.95, 0.99, 0.999))

    def magnitude(self) -> float:
        if self.style.numbers == PLAIN:
            return self.random.choice(_PLAIN_SIZES)
        if self.style.numbers == FINE:
            return self.random.randrange(1, 40) / self.random.choice((10, 10, 40))
        return float(self.random.choice((1, 2, 5)) * 10.0 ** self.random.randint(-3, 3))

    def entries(self, cell: Cell, count: int, is_direction: bool) -> list[float]:
        """Of a vector or a matrix."""
        if (cell, 0) not in self.kept:
            self.kept.update(
                {(cell, at): x for at, x in enumerate(self._like(count, is_direction))}
            )
        return [self.number((cell, at), Limits()) for at in range(count)]

    def _like(self, count: int, is_direction: bool) -> list[float]:
        """Often parallel to an earlier one, since that is where inequalities are tight."""
        random = self.random
        earlier = [cell for cell, part in self.used if part == count - 1 and type(part) is int]
        if earlier and random.random() < self.style.alike * 1.5:
            cell, factor = random.choice(earlier), random.choice((1, 1, -1, 2, -0.5))
            return [factor * self.used[cell, at].value for at in range(count)]
        if is_direction and count in DIRECTIONS and self.style.numbers == PLAIN:
            return [x * random.choice((1, 1, -1)) for x in random.choice(DIRECTIONS[count][:7])]
        return []

    def law(self, own: Cell, points: Sequence[Value], even: float = 0.4) -> Law:
        """Each point takes a share of the probability that is left."""
        left, pairs = 1.0, []
        for at, point in enumerate(points[:-1]):
            key = (own, ("share", at))
            if key not in self.kept and self.random.random() < even:
                self.kept[key] = 1 / (len(points) - at)
            mass = left * self.number(key, Limits(0, 1, True, True))
            pairs.append((point, mass))
            left -= mass
        return Law((*pairs, (points[-1], left)))

    def unless_alike(self, name: str, indices: Sequence[Value]) -> Sequence[Value]:
        """The members of an independent family often share their choices, and so their law."""
        return indices if indices and self.one_of(((name,), "unlike"), 2, 0, 0.3) else ()
