"""Beside a sum over the x_i, the matrix X has them for its rows, and y has the y_i for entries."""

from __future__ import annotations

from symbolic_pac.conventions import SAMPLE_SIZES
from symbolic_pac.documents.declarations import Kind
from symbolic_pac.documents.families import flat, indexed, is_member
from symbolic_pac.documents.shapes import contains
from symbolic_pac.documents.symbols.products import COLUMN, NUMBER, shape
from symbolic_pac.documents.symbols.table import View
from symbolic_pac.kernel.terms import Term, apply, call, free_variables, joined, num, subterms, var

MATRICES, _TARGETS = frozenset({"X", "X_bf"}), frozenset({"y", "Y", "y_bf", "y_vec"})
_OTHER_ROLES = (Kind.NUMBER, Kind.RANDOM, Kind.SET)
_ROW = var("the row")


class _Rows:
    def __init__(self, points: str, labels: str, ends: tuple[Term, ...], view: View) -> None:
        self._x, self._y = call(points, _ROW), call(labels, _ROW)
        self._ends, self._view = ends, view

    def _sum(self, body: Term) -> Term:
        return apply("sum", _ROW, *self._ends, body)

    def _entry(self, v: Term) -> Term | None:
        """Of a vector that has one for each example."""
        if v.op == "var":
            return self._y if v.name in _TARGETS else None
        if v.op in ("add", "neg"):
            parts = [x for arg in v.args if (x := self._entry(arg))]
            return Term(v.op, tuple(parts)) if len(parts) == len(v.args) else None
        if v.op == "mul" and len(v.args) == 2 and v.args[0].name in MATRICES:
            is_column = shape(v.args[1], self._view) == COLUMN
            return apply("inner", self._x, v.args[1]) if is_column else None
        return None

    def _product(self, factors: list[Term]) -> Term | None:
        first, *rest = factors
        if first.op != "transpose" or not rest:
            return None
        is_matrix, left = first.args[0].name in MATRICES, self._entry(first.args[0])
        if is_matrix and rest == [first.args[0]]:
            return self._sum(self._x * apply("transpose", self._x))
        right = self._entry(joined("mul", rest))
        return right and (
            self._sum(right * self._x) if is_matrix else left and self._sum(left * right)
        )

    def written_out(self, term: Term) -> Term:
        if term.op == "norm" and term.args[1:] in ((), (num(2),)):
            if entry := self._entry(term.args[0]):
                return apply("sqrt", self._sum(entry**2))
        elif term.op == "mul":
            numbers = [x for x in term.args if shape(x, self._view) == NUMBER]
            numbers = [x for x in numbers if x.name not in MATRICES]
            others = [x for x in term.args if x not in numbers]
            if others and (found := self._product(others)):
                return joined("mul", [*map(self.written_out, numbers), found])
        found = Term(term.op, tuple(map(self.written_out, term.args)), term.name, term.value)
        is_square = term.op == "pow" and term.args[0].op == "norm" and term.args[1] == num(2)
        return found.args[0].args[0] if is_square and found.args[0].op == "sqrt" else found


def by_rows(goal: Term, view: View) -> Term | None:
    """The goal without X, if it has both forms and X is only used that way."""
    matrices = MATRICES & free_variables(goal)
    if not (matrices and contains(goal, "sum")) or view.said(min(matrices), *_OTHER_ROLES):
        return None
    whole = indexed(goal)
    declared = [size for said in view.all_said(min(matrices), Kind.MATRIX) for size in said.terms]
    sizes = [size.args[0] for size in declared if size.op == "mul"]
    ranges = [(num(1), n) for n in sizes[-1:] or map(var, SAMPLE_SIZES)]
    for part in (x for x in subterms(whole) if x.op == "sum" and x.args[1:3] in ranges):
        names = sorted({x.name for x in subterms(part) if is_member(x) and x.args == part.args[:1]})
        points = [x for x in names if x[:2] == "x_" and shape(call(x, _ROW), view) == COLUMN]
        labels = [x for x in names if x[:2] == "y_"] or ["y_"]
        if points and shape(call(labels[0], _ROW), view) == NUMBER:
            found = _Rows(points[0], labels[0], part.args[1:3], view).written_out(whole)
            return None if free_variables(found) & (MATRICES | _TARGETS) else flat(found)
    return None
