"""The set of all real numbers at which some formulas in one variable are defined and true.

The line is cut, from the innermost term outwards, at the zeros of each term whose sign matters: a
denominator, what a root, a logarithm or an absolute value is taken of, and the gap between a
relation's sides. On each cell that is left, a formula is defined and true everywhere or nowhere.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

from flint import arb, fmpq

from symbolic_pac import limits
from symbolic_pac.kernel.analysis.algebra import Algebra
from symbolic_pac.kernel.analysis.context import Context
from symbolic_pac.kernel.analysis.factoring import is_zero
from symbolic_pac.kernel.analysis.translation import value
from symbolic_pac.kernel.counterexample import ExactEvaluation
from symbolic_pac.kernel.numbers import (
    SIGNS,
    Evaluation,
    Number,
    UndefinedError,
    UnsureError,
    precision,
    sign,
)
from symbolic_pac.kernel.tails.stretches import Mark, Stretch, StretchAlgebra, X, real_line
from symbolic_pac.kernel.tails.zeros import Suggest, Zeros, factors
from symbolic_pac.kernel.terms import (
    MIRRORED,
    NEGATED,
    RELATIONS,
    Term,
    apply,
    free_variables,
    is_well_formed,
    num,
    substitute,
    subterms,
    var,
)
from symbolic_pac.kernel.theorem import Sealed, _seal, require

_BITS = (160, 2048)
_SMOOTH = frozenset({"var", "add", "mul", "neg", "exp", "cosh", "sinh", "tanh"})


class End(NamedTuple):
    value: arb  # an enclosure, or an infinity
    exact: Term | None
    closed: bool


class SolutionSet(Sealed):
    """The formulas are all defined and true on the intervals, which ascend, and nowhere else."""

    __slots__ = ("formulas", "intervals", "variable")
    formulas: tuple[Term, ...]
    variable: str
    intervals: tuple[tuple[End, End], ...]


def solution_set(formulas: Iterable[Term], name: str, suggest: Suggest) -> SolutionSet:
    """Raises `RejectedError`, `UnsureError` or `LimitError` where it cannot be certain."""
    stated = tuple(formulas)
    require(all(free_variables(f) <= {name} for f in stated), f"{name} must be the only variable")
    written = [_written_out(substitute(formula, {name: var(X.name)})) for formula in stated]
    zeros = Zeros(suggest)

    def certified(bits: int) -> SolutionSet:
        with precision(bits):
            cells = [_Cell(real_line(), {})]
            for formula in written:
                for term in dict.fromkeys(_deciding(formula)):
                    cells = [part for cell in cells for part in cell.split(term, zeros)]
                cells = [cell for cell in cells if cell.truth(formula)]
        return _seal(SolutionSet, formulas=stated, variable=name, intervals=_joined(cells))

    with suppress(UnsureError):
        return certified(_BITS[0])
    return certified(_BITS[1])


def _written_out(term: Term) -> Term:
    require(is_well_formed(term), f"a bad {term.op}")
    if not free_variables(term):
        return term
    if term.op in RELATIONS:
        term = _without_rounding(term)
    if term.op in ("sum", "prod"):
        index, *ends, body = term.args
        require(not any(map(free_variables, ends)), "a sum up to the unknown needs an integer")
        with precision(_BITS[0]):
            low, high = map(Evaluation({}).value, ends)
        require(all(isinstance(n, fmpq) and n.q == 1 for n in (low, high)), "a sum needs integers")
        require(high - low < limits.THRESHOLD_TERMS, "the sum is too long to follow")
        parts = [substitute(body, {index.name: num(i)}) for i in range(int(low), int(high) + 1)]
        term = apply("add", 0, *parts) if term.op == "sum" else apply("mul", 1, *parts)
    return Term(term.op, tuple(map(_written_out, term.args)), term.name, term.value)


def _without_rounding(relation: Term) -> Term:
    """floor(a) >= c just if a >= ceil(c), and likewise for the other signs and for ceil(a)."""
    op, (left, right) = relation.op, relation.args
    if not free_variables(left):
        op, left, right = MIRRORED[op], right, left
    if left.op not in ("floor", "ceil") or op in ("eq", "ne") or free_variables(right):
        return relation
    # The least integer that the rounded term reaches on the upper side of the relation.
    least = apply("ceil", right) if op in ("ge", "lt") else apply("floor", right) + 1
    upper = (
        apply("ge", *left.args, least) if left.op == "floor" else apply("gt", *left.args, least - 1)
    )
    return upper if op in ("ge", "gt") else Term(NEGATED[upper.op], upper.args)


def _deciding(term: Term) -> Iterator[Term]:
    """The terms whose signs decide this one's domain, shape or truth. Inner ones come first."""
    connective = term.op in ("and", "or", "not")
    if not (free_variables(term) or connective or term.op in RELATIONS):
        return
    for part in term.args:
        yield from _deciding(part)
    match term.op, term.args:
        case ("div", (_, a)) | ("sqrt" | "abs" | "log", (a,)) | ("pow", (a, _)):
            yield a
        case "log", (a, base):
            yield from (a, base, base - 1)
        case op, parts if op in RELATIONS or op in ("max", "min"):
            yield from (a - b for a, b in combinations(parts, 2))
        case op, _:
            require(
                op in _SMOOTH or connective, f"no rule follows {term.name or op} over the reals"
            )


@dataclass
class _Cell:
    place: Mark | Stretch
    signs: dict[Term, int]  # each holds all over the place

    def truth(self, formula: Term) -> bool:
        if formula.op in RELATIONS:
            return self.signs[formula.args[0] - formula.args[1]] in SIGNS[formula.op]
        require(formula.op in ("and", "or", "not"), f"{formula.op} is not a relation")
        parts = [self.truth(part) for part in formula.args]
        return all(parts) if formula.op == "and" else any(parts) != (formula.op == "not")

    def split(self, term: Term, zeros: Zeros) -> list[_Cell]:
        """The parts on which the term is defined, each with one sign of it."""
        try:
            if term in self.signs:
                return [self]
            if isinstance(self.place, Mark):
                parts: list[tuple[Mark | Stretch, int]] = [(self.place, self._at(term, self.place))]
            else:
                parts = self._along(term, self.place, zeros)
        except _OutsideError:
            return []
        return [_Cell(place, {**self.signs, term: side}) for place, side in parts]

    def _at(self, term: Term, mark: Mark) -> int:
        if mark.exact is not None:
            return sign(_defined(ExactEvaluation({X.name: mark.exact}), term))
        number = _defined(_AtMark(mark, self.signs), term)
        with suppress(UnsureError):
            return sign(number)
        poly = value(Algebra(Context({}), assuming=True), term, {})
        if is_zero(poly) or any(mark.sign(factor) == 0 for factor in factors(poly)):
            return 0
        raise UnsureError("two points are too close to tell apart")

    def _along(self, term: Term, whole: Stretch, zeros: Zeros) -> list[tuple[Mark | Stretch, int]]:
        if not free_variables(term):
            return [(whole, sign(_defined(ExactEvaluation({}), term)))]
        term, algebra = self._smooth(term), StretchAlgebra(whole)
        _defined(_AtMark(whole.middle, {}), term)
        for part in reversed(list(subterms(term))):
            if part.op == "pow" and free_variables(part.args[0]):
                algebra.demand_nonzero(value(algebra, part.args[0], {}))
        if is_zero(poly := value(algebra, term, {})):
            return [(whole, 0)]
        parts: list[tuple[Mark | Stretch, int]] = []
        for low, high in pairwise([whole.low, *zeros.of(poly, whole), whole.high]):
            parts += [(low, 0), (stretch := Stretch(low, high), stretch.steady_sign(poly))]
        return parts[1:]

    def _smooth(self, term: Term) -> Term:
        """The term on this stretch, with the choices made that its deciding signs make."""
        if self.signs.get(term) == 0:
            return num(0)
        if not free_variables(term):
            with suppress(UndefinedError, UnsureError):
                if isinstance(number := Evaluation({}).value(term), fmpq):
                    return num(number) if number.height_bits() < _BITS[1] else term
            return term
        args = [self._smooth(part) for part in term.args]
        if term.op == "abs":
            return args[0] * self.signs[term.args[0]]
        if term.op in ("max", "min"):
            best = 0
            for place, part in enumerate(term.args[1:], 1):
                if self.signs[term.args[best] - part] == (-1 if term.op == "max" else 1):
                    best = place
            return args[best]
        if term.op == "pow" and free_variables(args[1]):
            require(self.signs[term.args[0]] > 0, "a varying power needs a positive base")
        return Term(term.op, tuple(args), term.name)


class _OutsideError(Exception):
    """The cell lies outside the term's domain."""


def _defined(evaluation: Evaluation, term: Term) -> Number:
    try:
        return evaluation.value(term)
    except UndefinedError:
        raise _OutsideError from None


class _AtMark(Evaluation):
    def __init__(self, mark: Mark, signs: dict[Term, int]) -> None:
        self.signs = signs
        super().__init__({})
        self.values[X.name] = mark.ball

    def value(self, term: Term) -> Number:
        return fmpq(0) if not self.depth and self.signs.get(term) == 0 else super().value(term)


def _joined(cells: list[_Cell]) -> tuple[tuple[End, End], ...]:
    runs: list[list[tuple[Mark, bool]]] = []
    for place in (cell.place for cell in cells):
        closed = isinstance(place, Mark)
        low, high = (place, place) if isinstance(place, Mark) else (place.low, place.high)
        if runs and runs[-1][1] == (low, not closed):
            runs[-1][1] = high, closed
        else:
            runs.append([(low, closed), (high, closed)])
    return tuple(
        (End(low.ball, low.exact, starts), End(high.ball, high.exact, stops))
        for (low, starts), (high, stops) in runs
    )
