"""A finite class given as a table, with its exact VC dimension and growth function."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from symbolic_pac import limits
from symbolic_pac.errors import LimitError, PacError
from symbolic_pac.learning.arrays import Array, bits
from symbolic_pac.learning.label_files import read_labels

_CALL_COST = 20_000  # of a step of search, in labellings examined
_WORD = 64  # bits
_PYTHON_INTEGER_COST = 25  # against arithmetic on a word


def check_table_size(hypotheses: int, points: int) -> None:
    if hypotheses > limits.ENUMERATED_HYPOTHESES:
        raise LimitError(
            f"more hypotheses than the limit of {limits.ENUMERATED_HYPOTHESES:,} "
            "would have to be listed: choose a smaller class"
        )
    if hypotheses * points > limits.TABLE_CELLS:
        raise LimitError(
            f"the table of hypotheses and points passes the limit of {limits.TABLE_CELLS:,} "
            "cells: choose a smaller class or fewer points"
        )


def as_masks(table: Array) -> list[int]:
    """Each row as an integer whose bit j is its entry j."""
    packed = np.packbits(table, axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in packed]


def from_masks(masks: Iterable[int], width: int) -> Array:
    size = (width + 7) // 8
    packed = np.frombuffer(b"".join(mask.to_bytes(size, "little") for mask in masks), np.uint8)
    rows = np.unpackbits(packed.reshape(-1, size), axis=1, count=width, bitorder="little")
    return rows.astype(bool)


class FiniteClass:
    """A row for each hypothesis and a column for each point. Equal rows count once."""

    def __init__(
        self,
        table: ArrayLike,
        points: Iterable[Hashable] | None = None,
        names: Iterable[Hashable] | None = None,
    ) -> None:
        labels = bits(table, "the table's entries")
        if labels.ndim != 2 or not labels.size:
            raise PacError("the table needs a row for each hypothesis and a column for each point")
        count, width = labels.shape
        check_table_size(count, width)
        self.points = tuple(range(width) if points is None else points)
        all_names = tuple((f"h{i + 1}" for i in range(count)) if names is None else names)
        self._columns = {point: j for j, point in enumerate(self.points)}
        if (len(all_names), len(self.points), len(self._columns)) != (count, width, width):
            raise PacError(f"the table needs {count} names and {width} different points")
        first_rows: dict[int, int] = {}
        for row, mask in enumerate(as_masks(labels)):
            first_rows.setdefault(mask, row)
        self._masks = list(first_rows)
        self.table: Array = labels[list(first_rows.values())]
        self.names = tuple(all_names[row] for row in first_rows.values())

    @classmethod
    def from_predicate(
        cls,
        predicate: Callable[[Any, Any], object],
        hypotheses: Iterable[Hashable],
        points: Iterable[Hashable],
    ) -> FiniteClass:
        """The class in which hypothesis h gives point x the label `predicate(h, x)`."""
        names = list(islice(hypotheses, limits.ENUMERATED_HYPOTHESES + 1))
        domain = list(islice(points, limits.TABLE_CELLS // max(len(names), 1) + 1))
        check_table_size(len(names), len(domain))
        table = np.array([[bool(predicate(h, x)) for x in domain] for h in names], dtype=bool)
        return cls(table, domain, names)

    @classmethod
    def from_csv(cls, path: str | Path) -> FiniteClass:
        """A header may name the points, and a first column the hypotheses."""
        points, names, table = read_labels(Path(path), uniform=True)
        return cls(table, points or [str(j + 1) for j in range(table.shape[1])], names)

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return f"<{len(self)} hypotheses on {len(self.points)} points>"

    def column(self, point: Hashable) -> int:
        if point not in self._columns:
            known = ", ".join(map(str, self.points[:8])) + ", …" * (len(self.points) > 8)
            raise PacError(f"{point} is not a point of this class, whose points are {known}")
        return self._columns[point]

    def labellings(self, points: Sequence[Hashable]) -> dict[int, Hashable]:
        """A hypothesis for each labelling that the class gives to the points, keyed by its bits."""
        masks = as_masks(self.table[:, [self.column(point) for point in points]])
        return dict(zip(reversed(masks), reversed(self.names), strict=True))

    @property
    def vc_dimension(self) -> int:
        return len(self.shattered_set)

    @cached_property
    def shattered_set(self) -> tuple[Hashable, ...]:
        """One of the largest sets that the class shatters."""
        points = np.array(
            sorted({mask: j for j, mask in enumerate(as_masks(self.table.T))}.values())
        )
        labels, sizes, search = self.table.T[points], np.array([len(self)]), _ShatteredSearch()
        best: list[int] = []
        while found := search.extend(labels, points, sizes, len(best) + 1):
            best = found
        return tuple(self.points[j] for j in best)

    def sauer_bound(self, m: int) -> int:
        return sum(math.comb(m, i) for i in range(self.vc_dimension + 1))

    def growth(self, m: int) -> int:
        """The most labellings of any m points."""
        width = len(self.points)
        if m < 0:
            raise PacError(f"m = {m} is negative: the growth function counts points")
        if m >= width:
            return len(self)
        if m <= self.vc_dimension:
            return int(2**m)
        if self.growth_cost(m) > limits.EXAMINED_LABELS:
            raise LimitError(
                f"the growth function at m = {m} needs every set of {m} of the {width} points, "
                f"past the limit of {limits.EXAMINED_LABELS:,} labellings examined"
            )
        best, ceiling = 0, min(len(self), self.sauer_bound(m))
        for traces in self._traces(m):
            traces.sort(axis=1)
            best = max(best, 1 + int((traces[:, 1:] != traces[:, :-1]).sum(axis=1).max()))
            if best == ceiling:
                break
        return best

    def _traces(self, m: int) -> Iterator[Array]:
        """In batches, a row for each set of m points: each hypothesis's labels, as an integer."""
        width, size = len(self.points), 1 + 2**17 // len(self)
        if width <= _WORD:
            rows: Array = np.array(self._masks, dtype=_integers(width))
            masks = map(sum, combinations([1 << j for j in range(width)], m))
            while batch := list(islice(masks, size)):
                yield np.array(batch, dtype=rows.dtype)[:, None] & rows
            return
        columns, subsets = np.ascontiguousarray(self.table.T), combinations(range(width), m)
        while chosen := list(islice(subsets, size)):
            traces: Array = np.zeros((len(chosen), len(self)), dtype=_integers(m))
            for points in np.array(chosen).T:
                traces += traces + columns[points]
            yield traces

    def growth_cost(self, m: int) -> int:
        width = len(self.points)
        if not self.vc_dimension < m < width:
            return 0
        each = 1 if width <= _WORD else 1 + m // 2 if m <= _WORD else _PYTHON_INTEGER_COST * m
        # Naming a subset costs about as much as 100 of its labellings.
        return math.comb(width, m) * (len(self) * each + 100)


def _integers(bits: int) -> type:
    return np.uint32 if bits <= 32 else np.uint64 if bits <= _WORD else object


class _ShatteredSearch:
    """Each chosen point splits every cell of hypotheses in two, and each half must stay large."""

    def __init__(self) -> None:
        self.work_left = limits.EXAMINED_LABELS

    def extend(self, labels: Array, points: Array, sizes: Array, wanted: int) -> list[int] | None:
        """That many of the points which split every cell in all ways, if there are any.

        `labels` has a row for each point. Its columns are the hypotheses, cell by cell.
        """
        self.work_left -= 4 * labels.size + _CALL_COST
        if self.work_left < 0:
            raise LimitError(
                f"the search for a shattered set passes the limit of {limits.EXAMINED_LABELS:,} "
                "labellings examined: use fewer points"
            )
        positive = np.add.reduceat(labels, sizes.cumsum() - sizes, axis=1, dtype=np.int32)
        useful = np.minimum(positive, sizes - positive).min(axis=1) >= 2 ** (wanted - 1)
        labels, points, positive = labels[useful], points[useful], positive[useful]
        if wanted == 1:
            return points[:1].tolist() or None
        for i in range(len(points) - wanted + 1):
            later = labels[i + 1 :].take(labels[i].argsort(kind="stable"), axis=1)
            halves = np.concatenate([sizes - positive[i], positive[i]])
            if rest := self.extend(later, points[i + 1 :], halves, wanted - 1):
                return [int(points[i]), *rest]
        return None
