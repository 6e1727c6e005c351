"""From a guess to a best value that the kernel has checked."""

from __future__ import annotations

import math
from contextlib import suppress

from flint import fmpq

from symbolic_pac import limits
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.numbers import PRECISIONS, Point, precision
from symbolic_pac.kernel.orders.rules import Setting
from symbolic_pac.kernel.tails import SolutionSet
from symbolic_pac.kernel.terms import INFINITY, Term, apply, free_variables, fresh, num, var
from symbolic_pac.prover.exact import is_true
from symbolic_pac.prover.optima.answers import Best, Enclosure, Evidence
from symbolic_pac.prover.optima.guesses import Guess, fraction
from symbolic_pac.prover.optima.problems import Problem
from symbolic_pac.prover.optima.spellings import measured, shortest
from symbolic_pac.prover.order import leading_terms
from symbolic_pac.prover.order.search import Search
from symbolic_pac.prover.solve.algebra import ZERO, log

_DIGITS = 20  # of an enclosed value; the place then has about half as many


def confirmed(problem: Problem, guess: Guess, points: list[Point]) -> Best | None:
    with suppress(PacError):
        if guess.side:
            return None if guess.is_rounded else _approached(problem, guess, points)
        if problem.is_whole and not problem.others and (best := _counted(problem, guess.place)):
            return best
        if not guess.is_rounded and (best := _attained(problem, guess.place, points)):
            return best
        return None if problem.others or problem.is_whole else _enclosed(problem, guess.place)
    return None


def _attained(problem: Problem, place: Term, points: list[Point]) -> Best | None:
    """The place is in range, it gives the value, and nothing in range does better."""
    value = shortest(problem.there(place), points)
    claims = apply("and", *problem.admits(place), apply("eq", problem.there(place), value))
    if (there := problem.fact(claims, problem.budget)) and (
        bound := problem.everywhere(problem.no_better(value))
    ):
        return Best(place, value, (there, bound))
    return None


def _approached(problem: Problem, guess: Guess, points: list[Point]) -> Best | None:
    """A path stays in range and tends to the value, and every place in range does worse."""
    far = fresh("u", problem.others)
    setting = Setting({**dict.fromkeys(problem.others, "fixed"), far.name: "oo"}, problem.facts)
    search, path, slowly = Search(setting, problem.budget), guess.path(far), log(log(far))
    along = problem.there(path)

    def bounded(f: Term, g: Term) -> Evidence | None:
        """That |f| <= C*g from some point on."""
        return search.big_o(f, g, refute=False).theorem

    def best(value: Term, *last: Evidence | None) -> Best | None:
        # The kernel's orders are about positive variables.
        evidence = [*last, *(problem.fact(var(name) > 0) for name in sorted(problem.others))]
        inside = [a for a in problem.admits(path) if a != apply("integer", path)]
        evidence += [bounded(far**-_DIGITS, _room(condition)) for condition in inside]
        found = tuple(filter(None, evidence))
        return Best(None, value, found, towards=guess.place) if all(evidence) else None

    if endless := bounded(slowly, along if problem.maximum else -along):
        return best(INFINITY if problem.maximum else -INFINITY, endless)
    leading = None
    if far.name in free_variables(along):
        leading = leading_terms(along, far.name, 1, problem.facts, setting.directions)
    is_level = leading and far.name not in free_variables(leading.terms)
    value = shortest(leading.terms, points) if leading and is_level else ZERO
    if not (near := bounded(along - value, 1 / slowly)):
        return None
    return best(value, near, problem.everywhere(problem.no_better(value, strictly=True)))


def _room(condition: Term) -> Term:
    """A term that is positive only where the condition holds."""
    if condition.op not in ("ge", "gt", "le", "lt", "ne"):
        return ZERO
    left, right = condition.args[:: -1 if condition.op in ("le", "lt") else 1]
    return abs(left - right) if condition.op == "ne" else left - right


def _around(term: Term, digits: int = _DIGITS) -> tuple[Term, Term]:
    """Two decimals that should lie on either side of it."""
    ball = measured(term, {})
    if ball is None:
        raise PacError("it has no value")
    size = int(float(abs(ball).log()) / math.log(10)) if abs(ball) > 0 else 0
    if abs(size) > limits.ENCLOSED_DECADES:
        raise PacError("it is too long to write out")
    unit = fmpq(10) ** (size - digits)
    middle = (fraction(ball) / unit).floor()
    return num((middle - 1) * unit), num((middle + 2) * unit)


def _as_good(problem: Problem, value: Term) -> SolutionSet | None:
    return problem.where(apply("ge" if problem.maximum else "le", problem.expression, value))


def _enclosed(problem: Problem, place: Term) -> Best | None:
    """Nothing reaches one level, and the other is reached on closed and bounded intervals.

    The expression is continuous there, so that it attains its best value.
    """
    if len(problem.ranges) < len(problem.given):  # as with integer(2*x), it is no set of intervals
        return None
    levels = _around(problem.there(place))
    better, worse = levels[:: -1 if problem.maximum else 1]
    nowhere, near = _as_good(problem, better), _as_good(problem, worse)
    if not nowhere or nowhere.intervals or not near or not near.intervals:
        return None
    if not all(end.closed for pair in near.intervals for end in pair):
        return None
    with precision(PRECISIONS[1]):
        first, last = near.intervals[0][0].value.lower(), near.intervals[-1][1].value.upper()
    low, high = (_around(num(fraction(end)), _DIGITS // 2) for end in (first, last))
    at, value = (num((a.value + b.value) / 2) for a, b in ((low[0], high[1]), levels))
    if not (high[1].value - low[0].value) * 10**7 < abs(at.value):
        # Places far apart tie, and their middle may be none of them.
        return None
    return Best(at, value, (nowhere, near), enclosure=Enclosure((low[0], high[1]), levels))


def _counted(problem: Problem, place: Term) -> Best | None:
    """Compare all the integers that do about as well as this one, or else all in range."""
    level = _around(problem.there(place))[not problem.maximum]
    rivals = _as_good(problem, level) or problem.where()
    if not rivals or not all(end.value.is_finite() for pair in rivals.intervals for end in pair):
        return None
    with precision(PRECISIONS[1]):
        spans = [
            range(
                int(fraction(low.value.lower()).ceil()),
                int(fraction(high.value.upper()).floor()) + 1,
            )
            for low, high in rivals.intervals
        ]
    if sum(span.stop - span.start for span in spans) > limits.COMPARED_INTEGERS:
        return None
    best = None
    for n in (num(n) for span in spans for n in span):
        is_in = is_true(apply("and", *problem.admits(n)))
        stays = (
            best and is_in and is_true(problem.no_better(problem.there(best)), {problem.name: n})
        )
        if is_in is None or (best and is_in and stays is None):
            return None
        best = n if is_in and not stays else best
    if best is None or not is_true(problem.no_better(problem.there(best)), {problem.name: place}):
        return None
    return Best(best, shortest(problem.there(best), [{}]), (rivals,))
