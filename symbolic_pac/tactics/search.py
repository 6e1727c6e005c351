"""Finding a short chain of bounds between the two sides of a relation.

Each move bounds one quantity: by a lemma with `Role.BOUND`, by a known fact, or term by term.
`Context.prove` does the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TypeAlias

from symbolic_pac.errors import PacError
from symbolic_pac.kernel import logic
from symbolic_pac.kernel.instances import filled
from symbolic_pac.kernel.language import card, equal, listing
from symbolic_pac.kernel.operators import ranging
from symbolic_pac.kernel.terms import (
    ARITY,
    BINDERS,
    MIRRORED,
    Term,
    apply,
    binding,
    free_variables,
    replaced,
    substitute,
    subterms,
    var,
)
from symbolic_pac.kernel.theorem import Theorem
from symbolic_pac.prover.solve.algebra import ONE, ZERO, plus, times
from symbolic_pac.tactics.arithmetic import by_analysis, unknowns
from symbolic_pac.tactics.congruence import WEAKENED
from symbolic_pac.tactics.context import Context, Effort, UnmetError
from symbolic_pac.tactics.expansion import expanded, varies
from symbolic_pac.tactics.lemmas import Lemma, Library, Role, head
from symbolic_pac.tactics.linearity import by_law, chained, right, under
from symbolic_pac.tactics.matching import symbols_of
from symbolic_pac.tactics.rewriting import bounds_by, rewrite
from symbolic_pac.tactics.tidying import positions, tidy
from symbolic_pac.tactics.using import Reading, facts_about, is_plain

_MOST_MOVES = 5  # in one chain
_MOST_GOALS = 40
_LATEST = 3  # of the facts about a quantity, or about others like it
_FOLDS = ("sum", "prod")
_HOLE = var("the quantity")

# It gives `quantity REL bound`, or raises.
Move: TypeAlias = Callable[[], "Theorem | None"]


@dataclass(frozen=True)
class Place:
    """A quantity on one side, how to bound it, and the bound that would give the other side."""

    context: Context
    quantity: Term
    sign: str
    other: Term
    target: Term | None


def search(context: Context, goal: Term) -> Theorem | None:
    """A theorem of exactly the goal."""
    return _Search().prove(context, goal, _MOST_MOVES)


class _Search:
    def __init__(self) -> None:
        self._goals = _MOST_GOALS

    def prove(
        self, context: Context, goal: Term, moves: int, seen: frozenset[Term] = frozenset()
    ) -> Theorem | None:
        """`seen` has the quantities that the chain has left behind."""
        self._goals -= 1
        if self._goals < 0:
            return None
        with suppress(PacError):
            match goal.op, goal.args:
                case "and", parts:
                    return logic.conjoin(*[self._require(context, part, moves) for part in parts])
                case "forall", (_, values, _) if goal not in context.facts:
                    inner, variable, body = context.inside(goal)
                    return logic.generalise(self._require(inner, body, moves), variable, values)
                case "implies", (condition, consequence):
                    found = self._require(context.assuming(condition), consequence, moves)
                    return context.settle(logic.discharge(found, condition))
            if goal.op not in WEAKENED:
                return context.prove(goal)
            return (
                context.prove(goal, Effort.BRIEF)
                or (self._by_moves(context, goal, moves, seen) if moves else None)
                or context.prove(goal)
            )
        return None

    def _require(self, context: Context, goal: Term, moves: int) -> Theorem:
        if theorem := self.prove(context, goal, moves):
            return theorem
        raise UnmetError(context, goal)

    def _by_moves(
        self, context: Context, goal: Term, moves: int, seen: frozenset[Term]
    ) -> Theorem | None:
        for relation in (goal, apply(MIRRORED[goal.op], *goal.args[::-1])):
            for place in _places(context, relation):
                for move in self._moves(place, moves - 1) if place.quantity not in seen else ():
                    if self._goals <= 0:
                        return None
                    with suppress(PacError):
                        bound = move()
                        whole = bound and self._after(place, bound, relation, moves - 1, seen)
                        if whole:
                            return whole if relation is goal else logic.mirror(whole)
                seen |= {place.quantity}  # no order of the same moves is tried twice
        return None

    def _after(
        self, place: Place, bound: Theorem, goal: Term, moves: int, seen: frozenset[Term]
    ) -> Theorem | None:
        """The goal, from a bound on one quantity of its left side."""
        context, (side, other), seen = place.context, goal.args, seen | {place.quantity}
        if not _serves(bound.conclusion.op, place.sign) or not seen.isdisjoint(
            unknowns(right(bound))[0]
        ):
            return None
        bound = _without_negations(context, bound)
        first = rewrite(lambda *_: [bound], side, context, WEAKENED[goal.op], place.quantity)
        if not isinstance(first, Theorem):
            return None
        if first.conclusion == goal:
            return first
        sign = (
            goal.op if first.conclusion.op == WEAKENED[first.conclusion.op] else WEAKENED[goal.op]
        )
        rest = self.prove(context, apply(sign, right(first), other), moves, seen)
        whole = rest and logic.transitive(first, rest)
        if not whole or whole.conclusion == goal:
            return whole
        return by_analysis(context.knowing(whole), goal, Effort.FULL)

    def _moves(self, place: Place, moves: int) -> Iterator[Move]:
        context, quantity = place.context, place.quantity
        yield from (partial(_itself, theorem) for theorem in _stated(context, quantity))
        for other in _alike(place, unknowns(place.other)[0]):
            yield partial(self._compared, place, other, moves)
        for lemma in _bounding(context.library, head(quantity)):
            if _serves(lemma.conclusion.op, place.sign):
                for values in _readings(place, lemma):
                    yield partial(self._by_lemma, place, lemma, values, moves)
        for share in _shares(place):
            yield partial(self._term_by_term, place, share, moves)
        known = [fact.args[0] for fact in context.assumptions if fact.op in WEAKENED]
        for other in _alike(place, known)[-_LATEST:]:
            yield partial(context.prove, apply(place.sign, quantity, other))

    def _compared(self, place: Place, other: Term, moves: int) -> Theorem | None:
        """With a like quantity of the other side. Only sums and their like take further moves."""
        context, quantity = place.context, place.quantity
        inner, variable, body = context.inside(quantity, other)
        if not any(part.op in BINDERS for part in unknowns(body)[0]) or quantity.op == "mean":
            return context.prove(apply(place.sign, quantity, other))
        theirs = substitute(other.args[-1], {other.args[0].name: variable})
        each = self._require(inner, apply(place.sign, body, theirs), moves)
        return under(context, quantity, variable, each)

    def _by_lemma(
        self, place: Place, lemma: Lemma, values: Mapping[str, Term], moves: int
    ) -> Theorem | None:
        """The conditions come first, since a lemma is replayed when its theorem is asked for."""
        context, bound = place.context, lemma.conclusion.args[1]
        for condition in sorted(lemma.conditions, key=is_plain):
            wanted = filled(condition, values)
            if bound.op == "var" and bound.name in symbols_of(condition):
                context = context.knowing(self._require(context, wanted, moves))
            else:
                context.require(wanted)
        found = bounds_by(context, lemma, place.quantity, values)
        return next((each for each in found if isinstance(each, Theorem)), None)

    def _term_by_term(self, place: Place, share: Term, moves: int) -> Theorem | None:
        context, whole = place.context, place.quantity
        each = None
        if varies(whole.args[-1], [whole.args[0].name]):
            inner, variable, body = context.inside(whole, share)
            part = self._require(inner, apply(place.sign, body, share), moves)
            each = under(context, whole, variable, part)
        counted = by_law(context, f"{head(whole)}-constant", right(each) if each else whole)
        return chained(each, counted)


def _itself(theorem: Theorem) -> Theorem:
    return theorem


def _serves(given: str, wanted: str) -> bool:
    return WEAKENED.get(given) in (wanted, "eq")


def _quantities(term: Term, rises: bool = True) -> Iterator[tuple[Term, bool]]:
    """With a guess at whether the term rises with each."""
    if term.op not in ARITY or term.op in _FOLDS:
        yield term, rises
    else:
        for at in positions(term):
            falls = term.op == "neg" or (term.op, at) == ("div", 1)
            yield from _quantities(term.args[at], rises != falls)


def _places(context: Context, relation: Term) -> Iterator[Place]:
    (side, other), sign = relation.args, WEAKENED[relation.op]
    theirs = {quantity for quantity, _ in _quantities(other)}
    for quantity, rises in dict.fromkeys(_quantities(side)):
        if quantity not in theirs:
            wanted = sign if rises else MIRRORED[sign]
            yield Place(context, quantity, wanted, other, _target(side, quantity, other))


def _target(side: Term, quantity: Term, other: Term) -> Term | None:
    """If the side is linear in the quantity."""
    if side == quantity:
        return other
    parts = expanded(replaced(side, {quantity: _HOLE}), [_HOLE.name])
    offset, slope = parts.pop(ONE, ZERO), parts.pop(_HOLE, None)
    return None if parts or slope is None else tidy(times(plus(other, -offset), 1 / slope))


def _stated(context: Context, quantity: Term) -> list[Theorem]:
    """Facts that bound the quantity by another one. Analysis itself uses those with a number."""
    found = [
        theorem if fact.args[0] == quantity else logic.mirror(theorem)
        for fact, theorem in context.facts.items()
        if fact.op in WEAKENED and quantity in fact.args
    ]
    return found[::-1][:_LATEST]


def _alike(place: Place, others: tuple[Term, ...] | list[Term]) -> list[Term]:
    quantity = place.quantity
    return [
        other
        for other in dict.fromkeys(others)
        if other.op == quantity.op in BINDERS
        and other != quantity
        and binding(other)[1] == binding(quantity)[1]
    ]


@lru_cache(maxsize=256)
def _bounding(library: Library, kind: str) -> list[Lemma]:
    """The lemmas that bound this kind of quantity, turned round if it is on their right."""
    lemmas = library.with_role(Role.BOUND)
    turned = [each.reversed() if is_plain(each.conclusion.args[0]) else each for each in lemmas]
    return [each for each in turned if head(each.conclusion.args[0]) == kind]


def _readings(place: Place, lemma: Lemma) -> Iterator[Mapping[str, Term]]:
    """Values for the lemma's symbols, from the quantity, the other side and what is known."""
    left, bound = lemma.conclusion.args
    own, seen = symbols_of(left), list[Mapping[str, Term]]()
    starts: list[tuple[Term, Term, Mapping[str, Term]]] = []
    if bound.op == "var" and bound.name not in own:
        starts += [(left, place.quantity, {bound.name: place.target})] if place.target else []
    else:
        starts += [
            (listing(left, part), listing(place.quantity, theirs), {})
            for part, _ in _quantities(bound)
            if not symbols_of(part) <= own
            for theirs, _ in _quantities(place.other)
            if head(theirs) == head(part)
        ]
        starts.append((left, place.quantity, {}))
    for defaults in [{}, *filter(None, [_limits(lemma)])]:
        for pattern, term, given in starts:
            for values in Reading(place.context, lemma, True, defaults).values(
                pattern, term, given
            ):
                if values not in seen:
                    seen.append(values)
                    yield values


@lru_cache(maxsize=2_000)
def _limits(lemma: Lemma) -> dict[str, Term]:
    """A symbol that must only lie beyond some quantity may be that quantity."""
    return {
        symbol.name: limit
        for condition in lemma.conditions
        if condition.op in ("le", "ge")
        for symbol, limit in (condition.args, condition.args[::-1])
        if symbol.op == "var" and not is_plain(limit) and "?" not in limit.name
    }


def _shares(place: Place) -> Iterator[Term]:
    """What each term of a sum or a product may be, for the whole to meet the target."""
    whole, target = place.quantity, place.target
    if head(whole) not in _FOLDS:
        return
    if not varies(whole.args[-1], [whole.args[0].name]):
        yield whole.args[-1]
    elif target and not any(head(each) == head(whole) for each in unknowns(target)[0]):
        share = _quotient if head(whole) == "sum" else _root
        counts = list(_counts(place.context, ranging(whole)[1]))
        shown = [count for count in counts if count in subterms(target)]
        yield from dict.fromkeys(share(target, count) for count in shown[:1] or counts[::-1][:2])


def _counts(context: Context, indices: Term) -> Iterator[Term]:
    """The number of members, and ever larger bounds on it."""
    if indices.op == "range":
        yield tidy(indices.args[1] - indices.args[0] + 1)
        return
    sizes = [card(indices)]
    for size in sizes:
        yield size
        for theorem in (*_stated(context, size), *facts_about(context, size)):
            fact = theorem.conclusion
            if fact.op in ("le", "eq") and fact.args[0] == size and fact.args[1] not in sizes:
                sizes += [fact.args[1]] * (size.op == "card")


def _quotient(total: Term, count: Term) -> Term:
    return tidy(times(total, 1 / count))


def _root(total: Term, count: Term) -> Term:
    for part in subterms(total):
        if part.op == "pow" and part.args[1] == count:
            return part.args[0]
        if part.op == "exp" and free_variables(count) <= free_variables(part):
            return apply("exp", _quotient(part.args[0], count))
    return total ** (1 / count)


def _without_negations(context: Context, bound: Theorem) -> Theorem:
    """Lemmas speak of x > t, and none of "not x <= t"."""
    line = right(bound)
    plainer = _moved_inwards(line)
    return (
        bound if plainer == line else logic.transitive(bound, context.require(equal(line, plainer)))
    )


def _moved_inwards(term: Term) -> Term:
    if term.op == "not":
        return logic.negation(term.args[0])
    return Term(term.op, tuple(map(_moved_inwards, term.args)), term.name, term.value)
