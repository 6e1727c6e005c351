"""CSV files of 0s and 1s, perhaps with names along the top and down the side."""

import csv
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from symbolic_pac import limits
from symbolic_pac.errors import LimitError, PacError
from symbolic_pac.learning.arrays import Array
from symbolic_pac.text import decode

_LABELS = {
    **dict.fromkeys(("0", "0.0", "-", "−", "-1", "−1", "-1.0", "false", "no"), False),
    **dict.fromkeys(("1", "1.0", "+", "+1", "true", "yes"), True),
}
_CORNERS = ("", "name", "hypothesis", "example")


def _is_label(cell: str) -> bool:
    return cell.lower() in _LABELS


def _is_mixed(cells: Iterable[str]) -> bool:
    """Whether one label is spelled in two ways, as by -1 and 0. 1, +1 and 1.0 are one way."""
    ways = {c.lower().replace("−", "-").replace("+1", "1").removesuffix(".0") for c in cells}
    labels = [_LABELS[way] for way in ways if way in _LABELS]
    return len(set(labels)) < len(labels)


def _require_two_labels(path: Path, rows: dict[int, list[str]]) -> None:
    seen: set[str] = set()
    for number, row in rows.items():
        if not seen.issuperset(row) and _is_mixed(seen := seen.union(row)):
            raise PacError(
                f"{path}:{number}: the labels so far are {', '.join(sorted(seen))}: use only two. "
                "If the first row is a header, add a first column headed 'name'"
            )


def _rows(path: Path) -> dict[int, list[str]]:
    """By line number, without empty rows and columns."""
    if path.stat().st_size > 4 * limits.TABLE_CELLS:
        raise LimitError(f"{path} passes the limit of {limits.TABLE_CELLS:,} cells")
    try:
        text = decode(path.read_bytes())
        lines = csv.reader(text.splitlines(), delimiter=max(",;\t", key=text.count))
        stripped = ([cell.strip() for cell in row] for row in lines)
        rows = {number: row for number, row in enumerate(stripped, 1) if any(row)}
    except csv.Error as error:
        raise PacError(f"{path} is not CSV ({error}): save it as 'CSV UTF-8'") from None
    width = len(next(iter(rows.values()), ()))
    for number, row in rows.items():
        if len(row) != width:
            raise PacError(f"{path}:{number}: {len(row)} cells, where the first row has {width}")
    used = [j for j in range(width) if any(row[j] for row in rows.values())]
    return {number: [row[j] for j in used] for number, row in rows.items()}


def read_labels(
    path: Path, *, uniform: bool = False
) -> tuple[list[str] | None, list[str] | None, Array]:
    """The header and the first column, if they hold names, and the bits.

    In a `uniform` table every column spells the labels alike, so -1,0,1 can only be names.
    """
    rows = _rows(path)
    top, first = next(iter(rows.items()), (0, ["0"]))
    named = not any(_is_label(row[0]) for row in rows.values())
    has_corner, header = first[0].lower() in _CORNERS, None
    # Names are all different, so a first row of labels with one slip is not taken for a header.
    has_names = not all(map(_is_label, first[named:])) or (uniform and _is_mixed(first[named:]))
    if has_corner or (has_names and len(set(first)) == len(first)):
        header = rows.pop(top)
        named = has_corner or not any(_is_label(row[0]) for row in rows.values())
    if not rows or len(first) <= named:
        raise PacError(f"{path} has no labels: write rows of 0s and 1s, separated by commas")
    for number, row in rows.items():
        if named and not row[0]:
            raise PacError(f"{path}:{number}: this row has no name: give it one, or remove it")
        for cell in row[named:]:
            if not _is_label(cell):
                raise PacError(f"{path}:{number}: '{cell}' is not a label: write 0 or 1")
    if uniform:
        _require_two_labels(path, {number: row[named:] for number, row in rows.items()})
    table = np.array([[_LABELS[cell.lower()] for cell in row[named:]] for row in rows.values()])
    return header and header[named:], [row[0] for row in rows.values()] if named else None, table
