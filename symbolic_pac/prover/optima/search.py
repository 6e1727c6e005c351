"""Which guess wins at sample values, under what conditions, and whether those cover the ranges."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from symbolic_pac import prover
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.numbers import (
    PRECISIONS,
    Evaluation,
    Point,
    UndefinedError,
    UnsureError,
    precision,
)
from symbolic_pac.kernel.terms import (
    FALSE,
    MIRRORED,
    NEGATED,
    Term,
    apply,
    free_variables,
    num,
    substitute,
    subterms,
    var,
)
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.prover.budget import QUICK, Budget
from symbolic_pac.prover.claims import read_question
from symbolic_pac.prover.exact import as_decimal
from symbolic_pac.prover.optima.answers import Best, Optimum
from symbolic_pac.prover.optima.guesses import Guess, guesses, winner
from symbolic_pac.prover.optima.problems import Problem, proof
from symbolic_pac.prover.optima.proofs import confirmed
from symbolic_pac.prover.optima.spellings import length, seems_true, shortest
from symbolic_pac.prover.solve.algebra import conjuncts
from symbolic_pac.prover.solve.equivalents import domain
from symbolic_pac.prover.solve.roots import roots
from symbolic_pac.prover.solve.solutions import check_names, ranges_of, without_kl
from symbolic_pac.prover.solve.witnesses import draws
from symbolic_pac.syntax import as_term, is_formula, symbol_name, to_text

_BUDGET = Budget(steps=4_000)  # for one claim: a bound that needs more is seldom proved at all
_WEAKER = {"gt": "ge", "lt": "le"}
_ROUNDS = 3
_OTHER_VALUES = "nothing was proved for the other values: assume a case, or give values"
_Won: TypeAlias = dict[Guess, list[Point]]


def minimise(
    expression: object,
    over: object,
    assume: object = (),
    values: Mapping[str, object] | None = None,
    *,
    integer: object = (),
    maximum: bool = False,
    budget: Budget = _BUDGET,
) -> Optimum:
    """The least value of an expression over one variable, or with `maximum` the greatest.

    It takes text, LaTeX or sympy. A variable that no assumption gives a range has its usual one,
    as in `solve`, and places where the expression is undefined are out of range.
    """
    name = symbol_name(over)
    point = {symbol_name(x): as_term(value) for x, value in (values or {}).items()}
    term, conditions = read_question(expression, assume, integer, (name, *point))
    stated = tuple(conjuncts(conditions))
    if is_formula(term):
        raise PacError(f"'{to_text(term)}' is a statement: give an expression, such as x + 1/x")
    if wrong := [a for a in stated if not is_formula(a)]:
        raise PacError(f"'{to_text(wrong[0])}' is not a condition: it needs a sign such as <=")
    check_names(term, name, stated, point, "expression")
    given = ranges_of(apply("and", term, *stated), stated, point)
    return optimum(term, name, given, point, maximum, budget)


def optimum(
    term: Term,
    name: str,
    given: tuple[Term, ...],
    point: Point,
    maximum: bool,
    budget: Budget = _BUDGET,
) -> Optimum:
    """Under just these conditions. Values at which an answer fails join the samples."""
    plain = without_kl(term, point)
    given = _with_domain(plain, given, point)
    problem = Problem(substitute(plain, point), name, _put(given, point), maximum, budget)
    found, candidates = Optimum(term, name, given, point, maximum), guesses(problem)
    points = list(draws((problem.expression, *problem.given), problem.given, name))
    for _ in range(_ROUNDS):
        won = _winners(problem, candidates, points)
        if not won and proof(Claim(problem.given, FALSE)):
            raise PacError(f"no {name} is in range: the assumptions contradict each other")
        found, doubts = _settled(problem, won, found)
        more = [x for claim in doubts for x in _failures(problem, claim) if x not in points]
        if not more:
            break
        points += more
    return found


def _with_domain(term: Term, given: tuple[Term, ...], point: Point) -> tuple[Term, ...]:
    for need in domain(term):
        if not proof(Claim(_put(given, point), substitute(need, point))):
            given += (need,)
    for part in subterms(substitute(apply("and", term, *given), point)):
        if not free_variables(part) and not is_formula(part):
            try:
                with suppress(UnsureError), precision(PRECISIONS[0]):
                    Evaluation({}).value(part)
            except UndefinedError as error:
                raise PacError(f"{to_text(part)} is undefined: {error}") from None
    return given


def _put(formulas: Iterable[Term], point: Point) -> tuple[Term, ...]:
    return tuple(substitute(a, point) for a in formulas if free_variables(a) - set(point))


def _winners(problem: Problem, candidates: list[Guess], points: list[Point]) -> _Won:
    """Each guess that is best somewhere, and where. Those that are attained come first."""
    won: _Won = {}
    for point in points:
        if guess := winner(problem, candidates, point):
            won.setdefault(guess, []).append(point)
    return {
        guess if guess.is_rounded else guess._replace(place=shortest(guess.place, own)): own
        for guess, own in sorted(won.items(), key=lambda item: bool(item[0].side))
    }


def _settled(problem: Problem, won: _Won, asked: Optimum) -> tuple[Optimum, list[Claim]]:
    """The cases that are proved, and the claims that were not."""
    if rounded := [guess for guess in won if guess.place.op in ("floor", "ceil")][1:]:
        return replace(asked, cases=(), provisos=(), reason=_why(problem, rounded[0])), []
    needs = {guess: _needs(problem, guess, points) for guess, points in won.items()}
    provisos = _edges(problem, needs)
    problem = problem.assuming(*provisos)
    cases: list[Best] = []
    doubts: list[Claim] = []
    reason = ""
    for guess, points in won.items():
        when = _conditions(problem, guess, won, needs)
        here = problem.assuming(*when)
        if best := confirmed(here, guess, points):
            cases.append(replace(best, when=when))
            continue
        reason = reason or _why(here, guess)
        if problem.others and not guess.side:
            doubts.append(Claim(here.given, here.no_better(here.there(guess.place))))
    covered = apply("or", *(apply("and", *case.when) for case in cases))
    if not reason and all(case.when for case in cases) and not (cases and problem.fact(covered)):
        reason = _why(problem, None) if not cases else _OTHER_VALUES
        doubts += [Claim(problem.facts, covered)] if cases else []
    return replace(asked, cases=tuple(cases), provisos=provisos, reason=reason), doubts


def _failures(problem: Problem, claim: Claim) -> Iterator[Point]:
    if found := prover.find_counterexample(claim, QUICK):
        yield {name: found.point.get(name, num(2)) for name in problem.others}


def _needs(problem: Problem, guess: Guess, points: list[Point]) -> list[Term]:
    """What the place needs of the other variables, to be defined and in range."""
    if guess.side or not problem.others:
        return []
    needs: list[Term] = []
    for need in (*domain(guess.place), *problem.admits(guess.place)):
        if not problem.assuming(*needs).fact(need):
            needs.append(_plainest(problem.assuming(*needs), need, points))
    return _without_idle(problem, needs)


def _without_idle(problem: Problem, conditions: list[Term]) -> list[Term]:
    for condition in list(conditions):
        rest = [other for other in conditions if other != condition]
        conditions = rest if problem.assuming(*rest).fact(condition) else conditions
    return conditions


def _plainest(problem: Problem, condition: Term, points: list[Point]) -> Term:
    """The same condition as a bound on one variable: n > 1 for sqrt(log(n)/T) > 0."""
    if condition.op not in NEGATED:
        return condition
    signs = dict.fromkeys((condition.op, MIRRORED[condition.op]))
    forms = [
        apply(op, var(name), shortest(root, points))
        for name in sorted(free_variables(condition))
        for gap in _vanishing(condition.args[0] - condition.args[1], name)
        for root in roots(gap, name)
        for op in signs
    ]
    for form in sorted(dict.fromkeys(forms), key=length):
        is_likely = all(seems_true(form, x) == seems_true(condition, x) for x in points)
        if (
            is_likely
            and problem.assuming(form).fact(condition)
            and problem.assuming(condition).fact(form)
        ):
            return form
    return condition


def _vanishing(gap: Term, name: str) -> Iterator[Term]:
    """The gap, and what stands under its roots."""
    yield gap
    yield from (need.args[0] for need in domain(gap) if name in free_variables(need))


def _edges(problem: Problem, needs: dict[Guess, list[Term]]) -> tuple[Term, ...]:
    """The needs that fail only at an edge of the ranges."""
    every = dict.fromkeys(need for own in needs.values() for need in own)
    return tuple(
        need
        for need in every
        if need.op == "ne"
        or (need.op in _WEAKER and problem.fact(apply(_WEAKER[need.op], *need.args)))
    )


def _conditions(
    problem: Problem, guess: Guess, won: _Won, needs: dict[Guess, list[Term]]
) -> tuple[Term, ...]:
    """Its own needs, and what else tells the values where it wins from the rest."""
    when = [need for need in needs[guess] if need not in problem.given]
    rest = [point for other, points in won.items() if other != guess for point in points]
    for test in _tests(problem, guess, won, needs):
        left = [x for x in rest if all(seems_true(condition, x) for condition in when)]
        if not left:
            break
        if all(seems_true(test, x) for x in won[guess]) and not all(
            seems_true(test, x) for x in left
        ):
            when.append(_plainest(problem, test, won[guess]))
    return tuple(_without_idle(problem, when))


def _tests(
    problem: Problem, guess: Guess, won: _Won, needs: dict[Guess, list[Term]]
) -> Iterator[Term]:
    for need in (need for own in needs.values() for need in own if need.op in NEGATED):
        opposite = NEGATED[need.op]
        yield from (apply(op, *need.args) for op in (opposite, _WEAKER.get(opposite, opposite)))
    for other in won:
        if other != guess and not other.side and not guess.side:
            mine, its = (shortest(problem.there(x.place), won[x]) for x in (guess, other))
            yield apply("ge" if problem.maximum else "le", mine, its)


def _why(problem: Problem, guess: Guess | None) -> str:
    advice = f": give values for {', '.join(sorted(problem.others))}" if problem.others else ""
    if guess is None:
        return f"no candidate for the best {problem.name} was found{advice}"
    if guess.place.op in ("floor", "ceil"):
        return f"the best integer seems to be next to {to_text(guess.place.args[0])}{advice}"
    place = as_decimal(guess.place.value) if guess.is_rounded else to_text(guess.place)
    where = f"as {problem.name} -> {place}" if guess.side else f"at {problem.name} = {place}"
    return f"of the places tried it is best {where}, but no proof was found{advice}"
