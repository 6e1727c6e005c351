"""Finding a short chain of bounds between the two sides of a relation.

Each move bounds one quantity: by a lemma with `Role.BOUND`, by a known fact, or term by term.
`Context.prove` does the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import TypeAlias

from symbolic_pac import limits
from symbolic_pac.errors import PacError
from symbolic_pac.kernel import logic
from symbolic_pac.kernel.instances import filled
from symbolic_pac.kernel.language import card, equal, listing, unused
from symbolic_pac.kernel.operators import ranging
from symbolic_pac.kernel.terms import (
    ARITY,
    BINDERS,
    CONNECTIVES,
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
from symbolic_pac.prover.solve.algebra import ONE, ZERO, Product, plus, times
from symbolic_pac.tactics.arithmetic import unknowns
from symbolic_pac.tactics.congruence import WEAKENED
from symbolic_pac.tactics.context import Context, Effort, UnmetError
from symbolic_pac.tactics.expansion import expanded, varies
from symbolic_pac.tactics.lemmas import Lemma, Library, Role, head
from symbolic_pac.tactics.linearity import by_law, chained, normal_form, right, spread, under
from symbolic_pac.tactics.matching import Match, Matcher, symbols_of
from symbolic_pac.tactics.rewriting import bounds_by, rewrite
from symbolic_pac.tactics.tidying import positions, tidy, tidy_around
from symbolic_pac.tactics.using import Reading, facts_about, is_plain

_MOST_MOVES = 4  # in one chain, apart from those that bring the two sides closer
_MOST_GOALS = 30
_UNLIKELY, _PLAUSIBLE, _LIKELY = 8, 25, 100  # how many goals may fail on the way to one guess
_LATEST = 3  # of the facts about a quantity, or about others like it
_FOLDS = ("sum", "prod")
_HOLE = var("the quantity")

Values: TypeAlias = Mapping[str, Term]
Seen: TypeAlias = frozenset["Term | Lemma | None"]  # what a chain has left behind, and has used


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
    lemma: Lemma | None = None

    @cached_property
    def line(self) -> Term:
        """The bound as one would write it."""
        if not self.lemma or _is_for_analysis(self.bound):
            return self.bound
        line = _moved_inwards(self.bound)
        kept = [each for each in unknowns(line)[0] if each.op in BINDERS]
        return tidy_around(line, {str(at): each for at, each in enumerate(kept)})

    @cached_property
    def rest(self) -> Term:
        """What remains of the goal."""
        goal = self.place.goal
        sign = goal.op if self.sign == WEAKENED[self.sign] else WEAKENED[goal.op]
        return apply(sign, replaced(goal.args[0], {self.place.quantity: self.line}), goal.args[1])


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
        self, context: Context, goal: Term, moves: int, seen: Seen = frozenset()
    ) -> Theorem | None:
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

    def _relate(self, context: Context, goal: Term, moves: int, seen: Seen) -> Theorem | None:
        """First a move that ends the chain, and then those that bring the two sides closest."""
        waiting: list[tuple[Move, Seen]] = []
        for place in _places(context, goal) if moves else ():
            if place.quantity in seen:
                continue
            seen |= {place.quantity}  # the same moves are not tried in another order
            for move in self._moves(place, moves):
                new = set(unknowns(move.line)[0]) - ({*unknowns(goal)[0]} - {place.quantity})
                if not _serves(move.sign, place.sign) or seen & new:
                    continue
                if theorem := _whole(goal, move, _at_once(context, move.rest)):
                    return theorem
                if not is_plain(move.rest) and not _is_idle(move, seen):
                    waiting.append((move, seen | {move.lemma}))
        waiting.sort(key=lambda each: _difference(each[0].rest))
        nearer = sum(_difference(move.rest) < _difference(goal) for move, _ in waiting)
        return (
            self._onwards(goal, waiting[:nearer], moves)
            or _directly(context, goal)
            or self._onwards(goal, waiting[nearer:], moves - 1)
        )

    def _onwards(self, goal: Term, waiting: list[tuple[Move, Seen]], moves: int) -> Theorem | None:
        for move, seen in waiting:
            context = move.place.context
            if _is_for_analysis(move.line) and _is_too_weak(move):
                continue
            failures = _PLAUSIBLE if _distance(move.rest) else _LIKELY
            # A bound by a number leaves less to do, so it is cheaper to see first if it serves.
            if is_plain(move.line) or all(_guess(context, f, failures) for f in move.conditions):
                rest = self.prove(context, move.rest, moves, seen)
                if theorem := _whole(goal, move, rest):
                    return theorem
        return None

    def _moves(self, place: Place, moves: int) -> Iterator[Move]:
        context, quantity, sign = place.context, place.quantity, place.sign
        for known in _stated(context, quantity):
            yield Move(place, known.conclusion.op, right(known), partial(_itself, known))
        for lemma in _bounding(context.library, head(quantity)):
            is_vague = _is_mass(quantity) and _fits_any_event(lemma.conclusion.args[0])
            if not is_vague and _serves(lemma.conclusion.op, sign):
                yield from (self._by_lemma(place, lemma, v, moves) for v in _readings(place, lemma))
        for other in _alike(place, unknowns(place.other)[0]) if quantity.op != "mean" else ():
            yield Move(place, sign, other, partial(self._term_by_term, place, other, moves))
        for share in _shares(place):
            count = card(ranging(quantity)[1])
            bound = count * share if head(quantity) == "sum" else share**count
            yield Move(place, sign, bound, partial(self._counted, place, share, moves))
        with suppress(PacError):
            if quantity.op == "mean" and (linear := spread(context, quantity)):
                yield Move(place, "eq", right(linear), partial(_itself, linear))
        known_sides = [fact.args[0] for fact in context.assumptions if fact.op in WEAKENED]
        for other in _alike(place, known_sides)[-_LATEST:]:
            goal = apply(sign, quantity, other)
            if _kind(quantity) == _kind(other) == "event" and not (
                sign == "eq" and _distance(goal)
            ):
                yield Move(place, sign, other, partial(_guess, context, goal), (goal,))

    def _by_lemma(self, place: Place, lemma: Lemma, values: Values, moves: int) -> Move:
        """A condition that speaks of a bound taken from the other side may need moves of its own."""
        left, bound = lemma.conclusion.args
        deep = [f for f in lemma.conditions if bound.op == "var" and bound.name in symbols_of(f)]
        conditions = [filled(f, values) for f in lemma.conditions if f not in deep]
        conditions.sort(key=lambda each: each.op in ("forall", "integrable"))  # the dear ones last
        if (stated := filled(left, values)) != place.quantity:
            conditions.append(apply(WEAKENED[lemma.conclusion.op], place.quantity, stated))

        def proof() -> Theorem | None:
            if not all(map(place.context.prove, conditions)):
                return None  # before the lemma is replayed
            shown = [self._require(place.context, filled(f, values), moves) for f in deep]
            context = place.context.knowing(*shown) if shown else place.context
            found = bounds_by(context, lemma, place.quantity, values)
            return next((each for each in found if isinstance(each, Theorem)), None)

        return Move(
            place, lemma.conclusion.op, filled(bound, values), proof, tuple(conditions), lemma
        )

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


def _guess(context: Context, goal: Term, failures: int = _LIKELY) -> Theorem | None:
    with context.means.work.guessing(failures):
        return context.prove(goal)


def _at_once(context: Context, goal: Term) -> Theorem | None:
    return _guess(context, goal, 2) if _is_for_analysis(goal) else context.prove(goal, Effort.BRIEF)


def _is_for_analysis(term: Term) -> bool:
    """Whether no quantity in it is left to bound."""
    return all(
        _is_mass(each)
        or (each.op in ("card", "call") and not any(a.op == "subset" for a in each.args))
        for each in unknowns(term)[0]
    )


def _directly(context: Context, goal: Term) -> Theorem | None:
    """The other tactics compare like with like, so a probability against a number is not for them."""
    kinds = [{_kind(each) for each in unknowns(side)[0] if _kind(each)} for side in goal.args]
    if kinds in ([{"event"}, set()], [set(), {"event"}]):
        return None
    if kinds == [{"event"}, {"event"}] and _distance(goal):
        return context.guess(goal)
    is_linear = goal.op == "eq" and any("mean" in each for each in kinds)
    return _guess(context, goal, _LIKELY if is_linear or not _distance(goal) else _UNLIKELY)


def _kind(quantity: Term) -> str:
    """Of the quantities that moves bound."""
    if quantity.op != "mean" or _is_mass(quantity):
        return ""
    return "mean" if _has_parts(quantity) else "event"


def _whole(goal: Term, move: Move, rest: Theorem | None) -> Theorem | None:
    """The goal, from a move and from a proof of what it leaves."""
    place, context = move.place, move.place.context
    with suppress(PacError):
        if not (rest and (bound := move.proof())):
            return None
        if right(bound) != move.line:
            bound = logic.transitive(bound, context.require(equal(right(bound), move.line)))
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


def _starts(place: Place, lemma: Lemma) -> Iterator[tuple[Term, Term, Values, Values]]:
    """A part of the lemma, the term that it is to match, given values, and values for the rest."""
    (left, bound), quantity, target = lemma.conclusion.args, place.quantity, place.target
    own = symbols_of(left)
    if bound.op == "var" and bound.name not in own:
        yield from [(left, quantity, {bound.name: target}, {})] if target else []
        return
    divisors = [x for x, power in Product.of(bound).powers.items() if power == -1 and x.op == "var"]
    solved = {x.name: times(bound, x) / target for x in divisors if target and x.name not in own}
    # That one event implies another is for `Context.prove` to see.
    for part, _ in () if _fits_any_event(bound) else _quantities(bound):
        for theirs, _ in _quantities(place.other) if not symbols_of(part) <= own else ():
            if (head(theirs), _kind(theirs)) == (head(part), _kind(part)):
                yield listing(left, part), listing(quantity, theirs), {}, solved
    yield left, quantity, {}, {}
    yield from [(left, quantity, {}, limits)] if (limits := _limits(lemma)) else []
    if not lemma.arities.keys() <= own:
        yield from ((left, quantity, values, {}) for values in _from_premises(place, lemma))


def _from_premises(place: Place, lemma: Lemma) -> Iterator[Values]:
    """For functions that only the conditions define, as the weights of an algorithm are."""
    matcher, stated = Matcher(), place.context.assumptions
    conditions = [f for op in ("member", "forall") for f in lemma.conditions if f.op == op]
    for start in matcher.match(lemma.conclusion.args[0], place.quantity, Match()):
        found = start
        for condition in conditions:
            each = (m for fact in stated for m in matcher.match(condition, fact, found))
            found = next((m for more in each for m in matcher.resumed(more)), found)
        yield from [found.values] * (lemma.symbols <= found.values.keys())


def _readings(place: Place, lemma: Lemma) -> Iterator[Values]:
    """Values for the lemma's symbols, from the quantity, the other side and what is known."""
    found: list[Values] = []
    left, wanted, has_literal = lemma.conclusion.args[0], _unstrict(place.quantity), False
    for pattern, term, given, defaults in _starts(place, lemma):
        exact, loose = (
            Reading(place.context, lemma, is_loose, defaults).values(pattern, term, given)
            for is_loose in (False, True)
        )
        for values in list(exact) or loose:
            is_literal = _unstrict(filled(left, values)) == wanted
            if values in found or (has_literal and not is_literal):
                continue
            found.append(values)
            has_literal |= is_literal
            values = values if is_literal else _worked_out(place.context, values)
            if not any(map(_is_far_fetched, values.values())):
                yield values


def _is_far_fetched(value: Term) -> bool:
    """As a sum over all outcomes is, or a threshold that holds a probability."""
    inside = unknowns(value)[0] if value.op in (*ARITY, "mean") else ()
    return value.op == "space" or any(_kind(each) == "event" for each in inside)


def _unstrict(term: Term) -> Term:
    if term.op in ("le", "lt", "gt"):
        return apply("ge", *term.args[:: 1 if term.op == "gt" else -1])
    return Term(term.op, tuple(map(_unstrict, term.args)), term.name, term.value)


def _worked_out(context: Context, values: Values) -> Values:
    """A threshold that was solved for may hold a mean whose value is known."""
    simpler = {
        name: tidy(right(found))
        for name, value in values.items()
        if value.op in ARITY and any(_has_parts(each) for each in unknowns(value)[0])
        if (found := normal_form(context, value))
    }
    return {
        **values,
        **{x: v for x, v in simpler.items() if not any(map(_has_parts, unknowns(v)[0]))},
    }


def _is_mass(quantity: Term) -> bool:
    """Whether it is the probability of a bare set, as a risk is."""
    return (
        quantity.op == "mean"
        and quantity.args[2].op == "indicator"
        and (
            quantity.args[2].args[0].args[:1] == quantity.args[:1]
            and quantity.args[2].args[0].op == "member"
        )
    )


def _fits_any_event(pattern: Term) -> bool:
    return _kind(pattern) == "event" and pattern.args[2].args[0].op == "call"


def _has_parts(quantity: Term) -> bool:
    """Whether it is the mean of anything but an event."""
    return quantity.op == "mean" and quantity.args[2].op != "indicator"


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
    elif target and not any(_kind(each) or _alike(place, [each]) for each in unknowns(target)[0]):
        share = _quotient if head(whole) == "sum" else _root
        counts = list(_counts(place, ranging(whole)[1]))
        shown = [count for count in counts if count in subterms(target)]
        shown.sort(key=_size, reverse=True)
        yield from dict.fromkeys(share(target, count) for count in shown[:1] or counts[::-1][:2])


def _counts(place: Place, indices: Term) -> Iterator[Term]:
    """The number of members, and ever larger bounds on it."""
    if indices.op == "range":
        yield tidy(indices.args[1] - indices.args[0] + 1)
        return
    context, sizes = place.context, [card(indices)]
    counting = Place(context, sizes[0] <= place.other, sizes[0], "le")
    for lemma in _bounding(context.library, "card"):
        for values in _readings(counting, lemma):
            if all(context.prove(filled(f, values), Effort.BRIEF) for f in lemma.conditions):
                yield filled(lemma.conclusion.args[1], values)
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


def _moved_inwards(term: Term) -> Term:
    """Lemmas speak of x > t, and none of "not x <= t"."""
    if term.op == "not":
        return logic.negation(term.args[0])
    return Term(term.op, tuple(map(_moved_inwards, term.args)), term.name, term.value)


@lru_cache(maxsize=4_096)
def _notions(term: Term) -> frozenset[tuple[str, str]]:
    """What a term speaks of, apart from arithmetic."""
    is_arithmetic = term.op in (*WEAKENED, *CONNECTIVES) or (
        term.op in ARITY and term.op not in _FOLDS
    )
    return frozenset([] if is_arithmetic else [(term.op, term.name)]).union(
        *map(_notions, term.args)
    )


def _distance(relation: Term) -> int:
    return len(_notions(relation.args[0]) ^ _notions(relation.args[1]))


def _difference(relation: Term) -> tuple[int, int]:
    """The distance, and then the size of the quantities that stand on one side alone."""
    ours, theirs = (set(unknowns(side)[0]) for side in relation.args)
    return _distance(relation), sum(_size(each) for each in ours ^ theirs)


def _size(term: Term) -> int:
    return sum(1 for _ in subterms(term))


def _is_too_weak(move: Move) -> bool:
    """Whether the goal would be missed even if all the other events on its side never happened."""
    side, other = move.rest.args
    events = [q for q, rises in _quantities(side) if rises and _kind(q) == "event"]
    best = apply(move.rest.op, replaced(side, dict.fromkeys(events, ZERO)), other)
    is_upper = WEAKENED[best.op] == "le"
    return is_upper and _is_for_analysis(best) and not _at_once(move.place.context, best)


def _is_idle(move: Move, seen: Seen) -> bool:
    """Whether it is not worth going on from a move that has not ended the chain."""
    place, line = move.place, move.line
    if is_plain(line):
        return not move.lemma  # analysis uses a fact by itself
    growth = max(map(_size, unknowns(line)[0])) - _size(place.quantity)
    is_vacuous = any(
        part.op in ("exists", "mean") and not varies(part.args[2], [part.args[0].name])
        for part in subterms(line)
    )
    if is_vacuous or (move.lemma and move.lemma in seen and growth >= 0):
        return True
    stated = [q for f in (place.other, *place.context.assumptions) for q in subterms(f)]
    means = [each for each in unknowns(line)[0] if _kind(each) == "mean" and each not in stated]
    if means and _kind(place.quantity) == "mean":
        return growth > 0 or (len(means) > 1 and move.lemma is not None)
    if means and _kind(place.quantity) == "event":
        return not any(_kind(each) == "mean" for each in stated)
    # Most lemmas bound from above, so a complement helps there only if something is known of it.
    turns = place.sign == "le" and any(_kind(q) and not rises for q, rises in _quantities(line))
    return turns and not _alike(place, stated)
