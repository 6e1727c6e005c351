"""Replacing a part of a line by a bound on it, in whichever place that can be done."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeAlias

from symbolic_pac.errors import PacError
from symbolic_pac.kernel import logic
from symbolic_pac.kernel.terms import ARITY, BINDERS, TRUE, Term, apply
from symbolic_pac.kernel.theorem import Theorem
from symbolic_pac.tactics.arithmetic import unknowns
from symbolic_pac.tactics.congruence import WEAKENED, lift
from symbolic_pac.tactics.context import Context
from symbolic_pac.tactics.lemmas import Lemma, head
from symbolic_pac.tactics.linearity import normal_form, under
from symbolic_pac.tactics.matching import Match
from symbolic_pac.tactics.tidying import positions, tidy
from symbolic_pac.tactics.using import Reading

# For a part of a line and what is known there: theorems `part REL new part`, or why there is none.
Bounds: TypeAlias = Callable[[Term, Context], Iterable["Theorem | PacError"]]
Path: TypeAlias = tuple[int, ...]


class NotFixedError(PacError):
    """A lemma would apply, if this part did not depend on what is averaged over."""

    def __init__(self, part: Term) -> None:
        super().__init__("a part must be fixed, but it depends on the sample")
        self.part = part


class WrongWayError(PacError):
    def __init__(self, part: Term, gives: str, needs: str) -> None:
        super().__init__("the bound is from the wrong side")
        self.part, self.gives, self.needs = part, gives, needs


def bounds_by(
    context: Context,
    lemma: Lemma,
    site: Term,
    given: Mapping[str, Term] | None = None,
    defaults: Mapping[str, Term] | None = None,
) -> Iterator[Theorem | PacError]:
    """The lemma's left side may differ from the site, as long as the site compares so with it."""
    reading = Reading(context, lemma, True, defaults)
    left, given = lemma.conclusion.args[0], given or {}
    is_spelled_out = given and not Match(given).open_in(left) and head(left) == head(site)
    for values in reading.values(*((TRUE, TRUE) if is_spelled_out else (left, site)), given):
        try:
            worked_out = {x: _worked_out(context, v) for x, v in values.items() if x not in given}
            theorem = context.settle(lemma.at({**values, **worked_out}))
            stated, sign = theorem.conclusion.args[0], WEAKENED[theorem.conclusion.op]
            if stated != site:
                theorem = logic.transitive(context.require(apply(sign, site, stated)), theorem)
            yield theorem
        except PacError as error:
            yield error
    yield from reading.left_open[:1]
    yield from map(NotFixedError, reading.matcher.captured[-1:])


def _worked_out(context: Context, value: Term) -> Term:
    """A threshold that was solved for may hold a mean whose value is known."""
    if value.op in ARITY and unknowns(value)[0] and (found := normal_form(context, value)):
        simpler = tidy(found.conclusion.args[1])
        return value if unknowns(simpler)[0] else simpler
    return value


def _paths(term: Term) -> Iterator[Path]:
    yield ()
    for at in positions(term):
        yield from ((at, *path) for path in _paths(term.args[at]))


def _part(term: Term, path: Path) -> Term:
    return _part(term.args[path[0]], path[1:]) if path else term


def _at_path(
    bounds: Bounds, term: Term, path: Path, context: Context
) -> Iterator[Theorem | PacError]:
    """Every way to rewrite the term at this place, and every reason why not."""
    try:
        if not path:
            yield from bounds(term, context)
            return
        if term.op in BINDERS:
            inner, variable, part = context.inside(term)
        else:
            inner, variable, part = context, None, term.args[path[0]]
        for found in _at_path(bounds, part, path[1:], inner):
            try:
                if isinstance(found, PacError):
                    yield found
                elif variable is None:
                    yield lift(context, term, path[0], found)
                else:
                    yield under(context, term, variable, found)
            except PacError as error:
                yield error
    except PacError as error:
        yield error


def rewrite(
    bounds: Bounds,
    line: Term,
    context: Context,
    direction: str = "eq",
    at: Term | None = None,
    everywhere: bool = False,
) -> Theorem | list[PacError]:
    """`line REL new line`, where REL continues a chain that has gone in `direction` so far.

    Failing that, the reasons, which are none if nothing in the line has the right form.
    """
    errors: list[PacError] = []
    done: Theorem | None = None
    paths = [path for path in _paths(line) if at is None or _part(line, path) == at]
    for path in reversed(paths) if everywhere else paths:  # later places first keep paths valid
        for found in _at_path(bounds, line, path, context):
            if isinstance(found, PacError):
                errors.append(found)
            elif sign := logic.composed(direction, found.conclusion.op):
                done = logic.transitive(done, found) if done else found
                direction, line = sign, found.conclusion.args[1]
                break
            else:
                errors.append(WrongWayError(_part(line, path), found.conclusion.op, direction))
        if done and not everywhere:
            break
    return done or errors
