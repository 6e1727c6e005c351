"""Finding a short chain of bounds between the two sides of a relation.

Each move bounds one quantity: by a lemma with `Role.BOUND`, by a known fact, or term by term.
`Context.prove` does the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from symbolic_pac import limits
from symbolic_pac.errors import PacError
from symbolic_pac.kernel import logic
from symbolic_pac.kernel.instances import filled
from symbolic_pac.kernel.language import card, equal, listing, unused
from symbolic_pac.kernel.operators import ranging
from symbolic_pac.kernel.terms import (
    ARITY,
    BINDERS,
    MIRRORED,
    TRUE,
    Term,
    apply,
    binder,
    binding,
    free_variables,
    replaced,
    substitute,
    subterms,
    var,
)
from symbolic_pac.kernel.theorem import Theorem
from symbolic_pac.prover.solve.algebra import ONE, ZERO, plus, times
from symbolic_pac.tactics.arithmetic import unknowns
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
_MOST_GOALS = 30
_FAILURES = 20  # of the goals that one guess leads to
_LATEST = 3  # of the facts about a quantity, or about others like it
_FOLDS = ("sum", "prod")
_HOLE = var("the quantity")


@dataclass(frozen=True)
class Place:
    """A quantity on the left of a goal, how to bound it, and the bound that would meet the goal."""

    context: Context
    goal: Term
    quantity: Term
    sign: str

    @property
    def other(self) -> Term:
        return self.goal.args[1]

    @cached_property
    def target(self) -> Term | None:
        """If the side is linear in the quantity."""
        if self.goal.args[0] == self.quantity:
            return self.other
        parts = expanded(replaced(self.goal.args[0], {self.quantity: _HOLE}), [_HOLE.name])
        offset, slope = parts.pop(ONE, ZERO), parts.pop(_HOLE, None)
        return None if parts or slope is None else tidy(times(plus(self.other, -offset), 1 / slope))


@dataclass(frozen=True)
class Move:
    """A guess that `quantity sign bound`. It is proved only once the bound has turned out useful."""

    place: Place
    sign: str
    bound: Term
    proof: Callable[[], Theorem | None]
    conditions: tuple[Term, ...] = ()

    @property
    def rest(self) -> Term:
        """What remains of the goal."""
        goal, bound = self.place.goal, _moved_inwards(self.bound)
        sign = goal.op if self.sign == WEAKENED[self.sign] else WEAKENED[goal.op]
        return apply(sign, replaced(goal.args[0], {self.place.quantity: bound}), goal.args[1])


def search(context: Context, goal: Term, failures: int = limits.FAILED_GOALS) -> Theorem | None:
    """A theorem of exactly the goal. It gives up when so many goals on the way have failed."""
    means = context.means
    means.work.restart()
    means.active.append((context, TRUE))  # all that follows counts as the work of one goal
    try:
        with means.work.guessing(failures):
            return _Search().prove(context, goal, _MOST_MOVES)
    finally:
        means.active.pop()


class _Search:
    def __init__(self) -> None:
        self._goals = _MOST_GOALS

    def prove(
        self, context: Context, goal: Term, moves: int, seen: frozenset[Term] = frozenset()
    ) -> Theorem | None:
        """`seen` has the quantities that the chain has left behind."""
        self._goals -= 1
        if self._goals < 0 or context.means.work.is_spent:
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
                return _guess(context, goal)
            return context.prove(goal, Effort.BRIEF) or self._relate(context, goal, moves, seen)
        return None

    def _require(self, context: Context, goal: Term, moves: int) -> Theorem:
        if theorem := self.prove(context, goal, moves):
            return theorem
        raise UnmetError(context, goal)

    def _relate(
        self, context: Context, goal: Term, moves: int, seen: frozenset[Term]
    ) -> Theorem | None:
        """The cheapest first: one move that ends the chain, the other tactics, and longer chains."""
        waiting: list[tuple[Move, frozenset[Term]]] = []
        for place in _places(context, goal) if moves else ():
            if place.quantity in seen:
                continue
            seen |= {place.quantity}  # the same moves are not tried in another order
            for move in self._moves(place, moves - 1):
                if not _serves(move.sign, place.sign) or seen & set(unknowns(move.bound)[0]):
                    continue
                if theorem := _whole(goal, move, context.prove(move.rest, Effort.BRIEF)):
                    return theorem
                waiting += [(move, seen)] * (not is_plain(move.rest))
        if theorem := _guess(context, goal):
            return theorem
        for move, behind in waiting:
            if all(_guess(context, each) for each in move.conditions):
                rest = self.prove(context, move.rest, moves - 1, behind)
                if theorem := _whole(goal, move, rest):
                    return theorem
        return None

    def _moves(self, place: Place, moves: int) -> Iterator[Move]:
        context, quantity, sign = place.context, place.quantity, place.sign
        for known in _stated(context, quantity):
            yield Move(place, known.conclusion.op, right(known), partial(_itself, known))
        for lemma in _bounding(context.library, head(quantity)):
            if _serves(lemma.conclusion.op, sign):
                yield from (self._by_lemma(place, lemma, v, moves) for v in _readings(place, lemma))
        for other in _alike(place, unknowns(place.other)[0]) if quantity.op != "mean" else ():
            yield Move(place, sign, other, partial(self._term_by_term, place, other, moves))
        for share in _shares(place):
            count = card(ranging(quantity)[1])
            bound = count * share if head(quantity) == "sum" else share**count
            yield Move(place, sign, bound, partial(self._counted, place, share, moves))
        known_sides = [fact.args[0] for fact in context.assumptions if fact.op in WEAKENED]
        for other in _alike(place, known_sides)[-_LATEST:]:
            goal = apply(sign, quantity, other)
            yield Move(place, sign, other, partial(_guess, context, goal), (goal,))

    def _by_lemma(self, place: Place, lemma: Lemma, values: Mapping[str, Term], moves: int) -> Move:
        """A condition that speaks of a bound taken from the other side may need moves of its own."""
        left, bound = lemma.conclusion.args
        deep = [f for f in lemma.conditions if bound.op == "var" and bound.name in symbols_of(f)]
        conditions = [filled(f, values) for f in lemma.conditions if f not in deep]
        conditions.sort(key=is_plain, reverse=True)
        if (stated := filled(left, values)) != place.quantity:
            conditions.append(apply(WEAKENED[lemma.conclusion.op], place.quantity, stated))

        def proof() -> Theorem | None:
            if not all(_guess(place.context, each) for each in conditions):
                return None  # before the lemma is replayed
            shown = [self._require(place.context, filled(f, values), moves) for f in deep]
            context = place.context.knowing(*shown) if shown else place.context
            found = bounds_by(context, lemma, place.quantity, values)
            return next((each for each in found if isinstance(each, Theorem)), None)

        return Move(place, lemma.conclusion.op, filled(bound, values), proof, tuple(conditions))

    def _term_by_term(self, place: Place, other: Term, moves: int) -> Theorem:
        """Against a like sum, product or supremum."""
        inner, variable, body = place.context.inside(place.quantity, other)
        theirs = substitute(other.args[-1], {other.args[0].name: variable})
        each = self._require(inner, apply(place.sign, body, theirs), moves)
        return under(place.context, place.quantity, variable, each)

    def _counted(self, place: Place, share: Term, moves: int) -> Theorem | None:
        """Each term against the same share."""
        whole, each = place.quantity, None
        if whole.args[-1] != share:
            x, indices, _ = binding(whole)
            other = binder(whole.op, unused(x.name, share), indices, share)
            each = self._term_by_term(place, other, moves)
        constant = right(each) if each else whole
        return chained(each, by_law(place.context, f"{head(whole)}-constant", constant))


def _guess(context: Context, goal: Term) -> Theorem | None:
    with context.means.work.guessing(_FAILURES):
        return context.prove(goal)


def _whole(goal: Term, move: Move, rest: Theorem | None) -> Theorem | None:
    """The goal, from a move and from a proof of what it leaves."""
    place, context = move.place, move.place.context
    with suppress(PacError):
        if not (rest and (bound := move.proof())):
            return None
        bound = _without_negations(context, bound)
        side, sign = place.goal.args[0], WEAKENED[place.goal.op]
        first = rewrite(lambda *_: [bound], side, context, sign, place.quantity, everywhere=True)
        if isinstance(first, Theorem):
            whole = logic.transitive(first, rest)
            whole = whole if place.goal is goal else logic.mirror(whole)
            return context.knowing(whole).prove(goal, Effort.BRIEF)
    return None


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


def _places(context: Context, goal: Term) -> Iterator[Place]:
    """The quantities that stand on one side alone."""
    for relation in (goal, apply(MIRRORED[goal.op], *goal.args[::-1])):
        (side, other), sign = relation.args, WEAKENED[relation.op]
        theirs = {quantity for quantity, _ in _quantities(other)}
        for quantity, rises in _quantities(side):
            if quantity not in theirs:
                yield Place(context, relation, quantity, sign if rises else MIRRORED[sign])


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
