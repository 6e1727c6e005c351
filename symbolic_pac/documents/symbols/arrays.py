"""Vectors and matrices that are written out are worked with entry by entry."""

from __future__ import annotations

from symbolic_pac.documents.shapes import contains, is_constant, is_named, is_plain
from symbolic_pac.kernel.terms import Term, apply, joined, num
from symbolic_pac.theory.remembering import remembered

Rows = tuple[tuple[Term, ...], ...]
_MOST_ENTRIES = 36
_FACTORS = ("y", "eta", "lambda", "alpha", "gamma", "beta", "c", "t")  # no matrix has these names


def _rows(term: Term) -> Rows | None:
    """A list in round brackets is a column."""
    if term.op not in ("tuple", "matrix"):
        return None
    rows = tuple(x.args if term.op == "matrix" else (x,) for x in term.args)
    cells = [x for row in rows for x in row]
    is_whole = len(set(map(len, rows))) == 1 and 1 < len(cells) <= _MOST_ENTRIES
    return rows if is_whole and all(map(is_plain, cells)) else None


def is_array(term: Term) -> bool:
    """With a number among its entries, unlike the pair (x, y)."""
    return any(is_constant(x) for row in _rows(term) or () for x in row)


def _term(rows: Rows) -> Term:
    if len(rows) == len(rows[0]) == 1:
        return rows[0][0]
    return Term("matrix", tuple(Term("tuple", row) for row in rows))


def _turned(rows: Rows) -> Rows:
    return tuple(zip(*rows, strict=True))


def _column(rows: Rows) -> Rows:
    """Authors write a vector in a row to save space."""
    return _turned(rows) if len(rows) == 1 else rows


def _aligned(args: tuple[Term, ...]) -> list[list[tuple[Term, ...]]] | None:
    """The entries of several arrays, place by place."""
    arrays = [_column(rows) for arg in args if (rows := _rows(arg))]
    if len(arrays) < len(args) or len({(len(x), len(x[0])) for x in arrays}) > 1:
        return None
    return [list(zip(*row, strict=True)) for row in zip(*arrays, strict=True)]


def _times(first: Term, second: Term) -> Term | None:
    left, right = _rows(first), _rows(second)
    if left and right:
        left = _turned(left) if len(left[0]) == 1 == len(right[0]) else left
        right = right if len(left[0]) == 1 else _column(right)
        if len(left[0]) != len(right):
            return None
        dots = [[zip(row, x, strict=True) for x in _turned(right)] for row in left]
        return _term(tuple(tuple(joined("add", [a * b for a, b in x]) for x in r) for r in dots))
    factor, rows = (second, left) if left else (first, right)
    if not rows:
        return first * second
    return _term(tuple(tuple(factor * x for x in r) for r in rows)) if _is_number(factor) else None


def _is_number(term: Term) -> bool:
    if term.op in ("add", "mul", "neg", "div"):
        return all(map(_is_number, term.args[: 1 if term.op == "div" else None]))
    return is_constant(term) or is_named(term, *_FACTORS) or term.op in ("sqrt", "abs", "norm")


def _worked(op: str, args: tuple[Term, ...]) -> Term | None:
    rows = _rows(args[0])
    if op == "transpose" and rows:
        return _term(_turned(rows))
    if op == "neg" and rows:
        return _times(-num(1), args[0])
    if op == "div" and rows and not _rows(args[1]):
        return _term(tuple(tuple(x / args[1] for x in row) for row in rows))
    if op == "mul":
        found: Term | None = args[0]
        for factor in args[1:]:
            found = found and _times(found, factor)
        return found
    if not (places := _aligned(args[:1] if op == "norm" else args)):
        return None
    if op == "add":
        sums = tuple(tuple(joined("add", x) for x in row) for row in places)
        return _term(_turned(sums) if rows and len(rows) == 1 else sums)
    cells = [x for row in places for x in row]
    if op == "eq":
        return apply("eq", joined("add", [(a - b) ** 2 for a, b in cells]), 0)
    if len(places[0]) > 1:
        return None
    if op == "inner" and len(args) == 2:
        return joined("add", [a * b for a, b in cells])
    if op == "norm" and args[1:] in ((), (num(2),)):
        return apply("sqrt", joined("add", [x**2 for (x,) in cells]))
    return None


@remembered
def worked_out(term: Term) -> Term:
    """What cannot be worked out stays as it is."""
    if not contains(term, "tuple", "matrix") or term.op in ("call", "script"):
        return term
    args = tuple(map(worked_out, term.args))
    is_known = term.op in ("transpose", "neg", "div", "mul", "add", "inner", "norm")
    is_known |= term.op == "eq" and all(map(is_array, args))
    if is_known and any(map(_rows, args)):
        if found := _worked(term.op, args):
            return found
        args = tuple(_term(rows) if is_array(x) and (rows := _rows(x)) else x for x in args)
    return Term(term.op, args, term.name, term.value)


def entries(term: Term) -> list[Term]:
    """Of a row or a column in matrix form; empty for anything else."""
    rows = _rows(term) if term.op == "matrix" else None
    return [x for (x,) in _column(rows)] if rows and 1 in (len(rows), len(rows[0])) else []
