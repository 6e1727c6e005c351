"""Everything that can be said of one relation and one of its variables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from symbolic_pac.conventions import COUNTS, FRACTIONS
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.numbers import (
    PRECISIONS,
    Point,
    UndefinedError,
    UnsureError,
    enclose,
    holds,
    precision,
)
from symbolic_pac.kernel.tails import End, SolutionSet
from symbolic_pac.kernel.terms import (
    INFINITY,
    NEGATED,
    Term,
    apply,
    free_variables,
    joined,
    num,
    substitute,
    var,
)
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.prover.budget import DEFAULT, Budget
from symbolic_pac.prover.exact import as_decimal, is_true
from symbolic_pac.prover.solve.algebra import conjuncts, counts, plus, rational
from symbolic_pac.prover.solve.constants import Bracket, best_constant
from symbolic_pac.prover.solve.equivalents import ExactForm, equivalent_form, named_form
from symbolic_pac.prover.solve.forms import ClosedForm, closed_form, half_line
from symbolic_pac.prover.solve.intervals import real_solutions
from symbolic_pac.prover.solve.thresholds import INEQUALITIES, NoAnswerError, threshold
from symbolic_pac.prover.solve.witnesses import can_hold, on_the_variable
from symbolic_pac.syntax import as_term
from symbolic_pac.syntax.entry_points import takes_sympy
from symbolic_pac.syntax.printing.display import equations, said, summary

_FAR = 10**100


@dataclass(frozen=True)
class Solution:
    relation: Term  # an equation has become the inequality that holds past its far root
    variable: str
    assumptions: tuple[Term, ...]
    point: Point
    equation: Term | None = None  # if one was asked; then `solutions` holds its roots
    solutions: SolutionSet | None = None  # all the real ones in range, if the rest have values
    undecided: str = ""  # why there is no such set, though no value is missing
    closed_form: ClosedForm | None = None
    exact_form: ExactForm | None = None
    threshold: int | None = None  # the least integer from which the relation always holds
    largest: int | None = None  # or the largest at which it holds
    up_to: int | None = None  # before it fails, it holds from 1 to here
    reason: str = ""  # why there is neither integer

    @property
    def provisos(self) -> tuple[Term, ...]:
        """What the forms need of the other variables."""
        needs = [form.provisos if form else () for form in (self.closed_form, self.exact_form)]
        return tuple(dict.fromkeys(needs[0] + needs[1]))

    @property
    def exact(self) -> Term | None:
        return self.exact_form.boundary if self.exact_form else None

    @property
    def intervals(self) -> tuple[tuple[End, End], ...] | None:
        return self.solutions.intervals if self.solutions else None

    def _repr_markdown_(self) -> str:
        x, closed, exact = var(self.variable), self.closed_form, self.exact_form
        spans = [apply("member", x, _span(*ends)) for ends in self.intervals or ()]
        roots = apply("member", x, Term("set")) if self.intervals == () else None
        return summary(
            "solving",
            said(self.equation or self.relation, " for ", x),
            said("assuming ", [*self.assumptions, *self.provisos]),
            said("at ", equations(self.point.items())),
            said("sufficient: ", closed.condition if closed else None),
            said("exact: ", exact.condition if exact and exact.boundary else None),
            said("all solutions: ", joined("or", spans) if spans else roots),
            said("every integer ", None if self.threshold is None else x >= self.threshold),
            said("the largest integer is ", None if self.largest is None else num(self.largest)),
            said(self.undecided or self.reason),
        )


def _span(low: End, high: End) -> Term:
    """With ends of six digits, where they have no closed form."""
    ends = [
        (end.exact or as_term(as_decimal(end.value))) if end.value.is_finite() else far
        for end, far in ((low, -INFINITY), (high, INFINITY))
    ]
    return Term("interval", tuple(ends), "(["[low.closed] + ")]"[high.closed])


@takes_sympy
def solve(
    relation: Term,
    variable: str,
    assumptions: Iterable[Term] = (),
    point: Point | None = None,
    budget: Budget = DEFAULT,
) -> Solution:
    """Solve an inequality for a variable, in general and at a point.

    A variable that no assumption mentions gets its usual range: eps and delta lie in (0, 1), counts
    such as m, d and H are at least 1, and the rest are positive.
    """
    point, stated = dict(point or {}), tuple(conjuncts(assumptions))
    _check(relation, variable, stated, point)
    given = ranges_of(relation, stated, point)
    relation = without_kl(relation, point)
    solution = _with_set(Solution(relation, variable, given, point))
    if relation.op == "eq":
        oriented = _oriented(relation, variable, given, point)
        solution = replace(solution, relation=oriented, equation=relation)
    return _with_integer(_with_exact(_with_closed_form(solution, budget), budget))


@takes_sympy
def solve_for_constant(
    relation: Term,
    name: str,
    assumptions: Iterable[Term] = (),
    point: Point | None = None,
    budget: Budget = DEFAULT,
    *,
    digits: int = 5,
) -> Bracket | None:
    """The best constant for which the relation always holds, with the ranges that `solve` uses."""
    point, stated = dict(point or {}), tuple(conjuncts(assumptions))
    _check(relation, name, stated, point)
    given = (substitute(a, point) for a in ranges_of(relation, stated, point))
    claim = Claim(
        tuple(a for a in given if free_variables(a) - {name}), substitute(relation, point)
    )
    return best_constant(claim, name, digits=digits, budget=budget)


def _check(relation: Term, variable: str, stated: tuple[Term, ...], point: Point) -> None:
    parts = relation.args if relation.op == "and" else (relation,)
    if relation.op != "eq" and any(part.op not in INEQUALITIES for part in parts):
        raise PacError("there is no inequality to solve: write one, such as m >= 10*log(m)")
    check_names(relation, variable, stated, point)


def check_names(
    term: Term, variable: str, stated: tuple[Term, ...], point: Point, called: str = "relation"
) -> None:
    """The unknown is there, and the values are numbers that the assumptions allow."""
    names = free_variables(term)
    listed = ", ".join(sorted(names)) or "no variable"
    for name in (variable, *point):
        if name not in names.union(*map(free_variables, stated if name != variable else ())):
            raise PacError(f"{name} is not in the {called}, which has {listed}")
    if variable in point:
        raise PacError(f"{variable} is the unknown: give it no value")
    for name, value in point.items():
        if free_variables(value):
            raise PacError(f"the value of {name} must be a number")
        try:
            with suppress(UnsureError):
                enclose(value)
        except UndefinedError as error:
            raise PacError(f"the value of {name} is undefined: {error}") from None
    for number, assumption in enumerate(stated, 1):
        if not _may_hold(assumption, point):
            raise PacError(f"the values break assumption {number}: change one or the other")


def _may_hold(formula: Term, point: Point) -> bool:
    try:
        return not free_variables(formula) <= set(point) or holds(formula, point) is not False
    except UndefinedError:
        return False


def ranges_of(relation: Term, stated: tuple[Term, ...], point: Point) -> tuple[Term, ...]:
    """The stated and the usual ones. x > -oo says nothing, but keeps the usual one away."""
    alone = [names for a in stated if a.op != "integer" and len(names := free_variables(a)) == 1]
    ranges = [a for a in stated if not _is_endless(a)]
    for name in sorted(free_variables(relation).difference(*alone)):
        x = var(name)
        usual = [x > 0, x < 1] if name in FRACTIONS else [x >= 1] if name in COUNTS else [x > 0]
        ranges += [part for part in usual if _may_hold(part, point)]
    whole = [apply("integer", var(name)) for name in counts(relation) if name in COUNTS]
    return (*ranges, *(part for part in whole if part not in stated and _may_hold(part, point)))


def _is_endless(formula: Term) -> bool:
    if formula.op not in INEQUALITIES:
        return False
    small, large = formula.args if formula.op in ("le", "lt") else formula.args[::-1]
    return large == INFINITY or small == -INFINITY


def _oriented(equation: Term, variable: str, given: tuple[Term, ...], point: Point) -> Term:
    both = [apply(op, *equation.args) for op in ("ge", "le")]
    for relation in both:
        with suppress(NoAnswerError):
            if threshold(relation, variable, point) > 1:
                return relation
    for relation in both:
        guess = half_line(relation, variable, given)
        if guess and guess.condition.op == "ge":
            return relation
    return both[0]


def without_kl(term: Term, point: Point) -> Term:
    """The relative entropy of two coins written out, where 0 log 0 is 0."""
    term = replace(term, args=tuple(without_kl(part, point) for part in term.args))
    if "kl" not in (term.op, term.name) or len(term.args) != 2:
        return term
    q, p = term.args
    parts = [(q, p), (1 - q, 1 - p)]
    kept = [(a, b) for a, b in parts if rational(plus(substitute(a, point))) != 0]
    return joined("add", [a * apply("log", a / b) for a, b in kept])


def _with_set(solution: Solution) -> Solution:
    formulas = *on_the_variable(solution.assumptions, solution.variable), solution.relation
    if not all(free_variables(f) <= {solution.variable, *solution.point} for f in formulas):
        return solution
    try:
        return replace(
            solution, solutions=real_solutions(formulas, solution.variable, solution.point)
        )
    except NoAnswerError as error:
        return replace(solution, undecided=str(error))


def _questions(solution: Solution) -> Iterator[tuple[Term, str, tuple[Term, ...]]]:
    """In general, and then with the values put in."""
    yield solution.relation, solution.variable, solution.assumptions
    if solution.point:
        yield substitute(solution.relation, solution.point), solution.variable, _here(solution)


def _here(solution: Solution, *more: Term) -> tuple[Term, ...]:
    open_ = [a for a in solution.assumptions if free_variables(a) - set(solution.point)]
    return tuple(substitute(formula, solution.point) for formula in (*open_, *more))


def _with_closed_form(solution: Solution, budget: Budget) -> Solution:
    if solution.intervals == () and not solution.equation:
        return solution
    for question in _questions(solution):
        closed = closed_form(*question, provisos=True, budget=budget)
        if closed and can_hold(_here(solution, *closed.provisos, closed.condition), question[1]):
            return replace(solution, closed_form=closed)
    return solution


def _with_exact(solution: Solution, budget: Budget) -> Solution:
    for relation, name, given in _questions(solution):
        if all(free_variables(f) <= {name} for f in (relation, *given)) and (
            form := _named_form(solution)
        ):
            return replace(solution, exact_form=form)
        if not (form := equivalent_form(relation, name, given, budget)):
            continue
        needs = *form.provisos, *([form.condition] if form.pieces else [])
        if not solution.point or can_hold(_here(solution, *needs), name):
            return replace(solution, exact_form=form)
    return solution


def _named_form(solution: Solution) -> ExactForm | None:
    name = solution.variable
    if found := (_with_set(solution) if solution.equation else solution).solutions:
        with suppress(NoAnswerError):
            ranges = on_the_variable(solution.assumptions, name)
            return named_form(found, real_solutions(ranges, name, solution.point))
    return None


def _with_integer(solution: Solution) -> Solution:
    relation, name, point = solution.relation, solution.variable, solution.point

    def allowed(n: int) -> bool:
        return all(_may_hold(a, {**point, name: num(n)}) for a in solution.assumptions)

    found, reason = None if solution.equation else solution.intervals, ""
    if found is None or (found and not found[-1][1].value.is_finite()):
        try:
            least = threshold(relation, name, point)
        except NoAnswerError as error:
            reason = str(error)
        else:
            if allowed(least) or allowed(_FAR * least):
                return replace(solution, threshold=least, up_to=_first_stretch(solution, least))
            return solution
    if found and found[-1][1].value <= 1 and not (allowed(1) or allowed(_FAR)):
        return solution
    last = _last(relation, name, point)
    if last and allowed(last):
        return replace(solution, largest=last)
    reason = f"the relation holds for no integer {name} >= 1" if last == 0 else reason
    return replace(solution, reason=reason if allowed(_FAR) else "")  # eps has no threshold


def _last(relation: Term, name: str, point: Point) -> int | None:
    """The largest integer at which the relation holds, or 0 if it holds at none."""
    if relation.op != "and":
        with suppress(NoAnswerError):
            last = threshold(apply(NEGATED[relation.op], *relation.args), name, point) - 1
            if last == 0 or _may_hold(relation, {**point, name: num(last)}):
                return last
    return None


def _first_stretch(solution: Solution, least: int) -> int | None:
    """Where an upper limit is meant, the relation may hold again far out, as (em/d)^d does in d."""
    name, point, intervals = solution.variable, solution.point, solution.intervals
    if intervals and intervals[1:] and (end := intervals[0][1].value) < least:
        with suppress(PacError), precision(PRECISIONS[0] + least.bit_length()):
            near = int(end.mid().floor().unique_fmpz())
            last = near if is_true(solution.relation, {**point, name: num(near)}) else near - 1
            capped = substitute(solution.relation, {name: apply("min", var(name), last)})
            after = is_true(solution.relation, {**point, name: num(last + 1)})
            if 1 < last < least and after is False and threshold(capped, name, point) == 1:
                return last
    return None
