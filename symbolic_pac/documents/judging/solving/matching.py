"""Which earlier requirement a result answers, in which direction, and how surely."""

from __future__ import annotations

from collections.abc import Iterator

from symbolic_pac.conventions import SIZES
from symbolic_pac.documents.judging.arithmetic import numeral
from symbolic_pac.documents.judging.context import Context
from symbolic_pac.documents.judging.evidence import Evidence
from symbolic_pac.documents.judging.solving import sizes
from symbolic_pac.documents.judging.solving.direction import direction_of
from symbolic_pac.documents.judging.solving.goals import (
    Candidate,
    Direction,
    Expression,
    Goals,
    Requirement,
    is_confidence,
)
from symbolic_pac.documents.judging.solving.inference import Inference
from symbolic_pac.documents.outline.readings import Readings
from symbolic_pac.documents.outline.sentences import Sentence
from symbolic_pac.documents.prose import mentions
from symbolic_pac.documents.prose.signals import Signal
from symbolic_pac.documents.prose.stance import HOLDING, Stance
from symbolic_pac.documents.shapes import (
    ORDERS,
    contains,
    has_delta,
    is_balanced,
    is_constant,
    is_named,
    is_plain,
    is_symbol,
    is_target,
    quantities,
    solved,
)
from symbolic_pac.kernel.terms import Term, apply, size, substitute, subterms, var

_NEARBY = 3  # sentences
_CHANCE = ("pr", "risk", "empirical_risk", "expect", "variance")


def _is_level(relation: Term) -> bool:
    return is_constant(relation.args[1]) and len(quantities(relation)) > 1


def _is_value(relation: Term) -> bool:
    return relation.op == "eq" and is_symbol(relation.args[0]) and relation.args[1].op == "num"


class Matcher:
    """A link, seen as the result of solving something."""

    def __init__(
        self, goals: Goals, context: Context, sentence: Sentence, evidence: Evidence
    ) -> None:
        number = evidence.view.sentence
        self._goals, self._context, self._sentence = goals, context, sentence
        self._view, self._number = evidence.view, number
        self._link, self._cue = context.link, context.cue
        self._unfolded, self._arrow = evidence.unfolded, self._link.chain.arrow
        written = self._link.relation
        subject = written.args[0] if is_symbol(written.args[0]) else self._unfolded(written.args[0])
        self._result = apply(written.op, subject, self._unfolded(written.args[1]))
        self._bound = solved(self._result)
        self._is_numeric = self._bound is not None and is_constant(self._bound.args[1])
        previous = goals.previous
        self._previous = previous if previous and number - previous.sentence <= 2 else None

    def inferences(self) -> Iterator[tuple[Inference, Requirement]]:
        """Likeliest first."""
        if self._result.op not in ORDERS | {"eq", "and"}:
            return
        shown = numeral(self._link.right, self._link.relation.args[1])
        has_figures = self._cue.has(Signal.FIGURES) or any(
            part.op == "num" and (part.value > 64 or part.value.q > 4)
            for part in subterms(self._result)
        )
        for premise, certain in self._candidates():
            if premise.asserted and not premise.doubts and not self._is_in_force(premise):
                continue
            fallbacks = () if self._arrow and not premise.implicit else premise.origins
            result, direction = (
                self._with_partner(),
                direction_of(self._result, premise, self._context),
            )
            inference = Inference(
                premise.readings,
                result,
                direction,
                certain,
                fallbacks,
                shown,
                has_figures,
                from_fact=premise.asserted and direction is Direction.NECESSARY,
                for_goal=premise.is_stated or premise.implicit,
                others=self._others(premise) if direction is not Direction.SUFFICIENT else (),
                may_be_loose=self._cue.stance in HOLDING or self._cue.has(Signal.SUFFICES),
            )
            yield inference, premise

    def _others(self, premise: Requirement) -> tuple[Term, ...]:
        """Recent relations about the same symbols, from which the premise was not itself solved."""
        own, sources = quantities(premise.term), premise.origins * premise.is_settled
        return tuple(
            each.term
            for each in self._goals.recent
            if isinstance(each, Requirement) and self._number - each.sentence <= _NEARBY
            if each.readings not in sources and not (each.origins or solved(each.term))
            if each.term != premise.term and is_plain(each.term) and quantities(each.term) <= own
        )

    def _is_in_force(self, premise: Requirement) -> bool:
        """Unlike what was supposed, or was shown, in a case that has ended."""
        return any(
            fact.term == premise.term
            and not (fact.distant or fact.words or fact.doubts or self._view.lapsed(fact))
            for fact in self._view.facts
        )

    def _with_partner(self) -> Readings:
        """In "m >= A and m >= B", the two bounds are one result."""
        own = self._link.readings
        assert own is not None
        for chain in mentions.partners(self._sentence, self._link.chain) if self._bound else ():
            other = chain.links[0].readings if chain.links else None
            if (
                other
                and self._bound
                and (bound := solved(other.first))
                and (bound.op, bound.args[0]) == (self._bound.op, self._bound.args[0])
            ):
                return Readings.combine(lambda *parts: apply("and", *parts), own, other)
        return own

    def _candidates(self) -> Iterator[Candidate]:
        result, previous, cue = self._result, self._previous, self._cue
        if stationary := self._zero_of_derivative():
            yield stationary, True
        elif (
            self._arrow
            and previous
            and (has_delta(previous.term) or not (previous.asserted and has_delta(result)))
        ):
            # From a proved inequality to a general one is a claim, which stands by itself.
            if not (is_balanced(result) and previous.asserted and not previous.doubts):
                is_next = (
                    self._number - previous.sentence <= 1 or previous.scope is self._sentence.scope
                )
                is_next &= not (self._is_numeric and result.op == "eq" and _is_value(previous.term))
                yield previous, is_next and (not is_balanced(result) or is_balanced(previous.term))
        elif contains(result, *_CHANCE) or is_balanced(result) or cue.stance is Stance.NAMED:
            return
        elif self._bound and self._is_numeric and is_named(self._bound.args[0], *SIZES):
            if sizes.is_result(self._context):
                place = self._sentence.scope, self._number
                yield from sizes.premises_of(self._bound, self._context, self._goals, *place)
        elif not self._is_given():
            fitting = (each for each in self._requirements() if self._may_answer(each))
            for rank, premise in enumerate(fitting):
                if rank == 0 or premise.scope.section is self._sentence.scope.section:
                    yield premise, rank == 0 and self._is_certain(premise)

    def _zero_of_derivative(self) -> Requirement | None:
        """For "setting the derivative to zero gives t = ...", also with t* or t_k for t."""
        slope, (subject, _) = self._goals.derivative, self._link.relation.args
        if not (slope and slope.head and self._link.sign.op == "eq" and subject.op == "var"):
            return None
        if self._number - slope.sentence > 3 or not self._cue.has(Signal.STATIONARY):
            return None
        variable = slope.head.args[-1 if slope.head.op == "partial" else 0]
        if variable.op != "var" or not is_named(subject, variable.name.partition("_")[0]):
            return None
        zero = Readings.combine(
            lambda term: apply("eq", substitute(term, {variable.name: subject}), 0), slope.readings
        )
        return Requirement(zero, slope.sentence, slope.scope, Direction.SUFFICIENT)

    def _is_given(self) -> bool:
        """A value, a condition or a new goal."""
        stance = self._cue.stance
        if self._bound:
            return stance in HOLDING and self._is_numeric
        if is_target(self._result) and (
            stance in (*HOLDING, Stance.WANTED) or self._cue.has(Signal.NECESSARY_THAT)
        ):
            return True
        return stance in HOLDING and not self._cue.has(Signal.SOLVING)

    def _tolerances(self) -> list[tuple[Readings, bool]]:
        """The short expressions of the sentence, and whether each is said to be an upper limit."""
        limit = self._cue.has(Signal.TOLERANCE)
        return [
            (named, chain.headless or limit)
            for chain in self._sentence.chains[:20]
            if len(chain.sides) == 1 + chain.headless
            and (named := chain.sides[-1].readings)
            and size(named.first) <= 7
            and is_plain(named.first)
        ]

    @property
    def _names_delta(self) -> bool:
        """As in "setting this <= delta"."""
        return any(has_delta(named.first) for named, _ in self._tolerances())

    def _requirements(self) -> Iterator[Requirement]:
        recent = list(reversed(self._goals.recent))
        answered = [
            origin for each in recent if isinstance(each, Requirement) for origin in each.origins
        ]

        def is_open(each: Requirement | Expression) -> bool:
            return (
                isinstance(each, Requirement)
                and not (each.asserted or each.readings in answered or solved(each.term))
                and quantities(each.term) == quantities(self._result)
                and each.scope.section is self._sentence.scope.section
            )

        if not self._names_delta:  # a goal that was stated comes before one that is guessed
            recent.sort(key=is_open, reverse=True)
        for each in recent:
            if isinstance(each, Requirement):
                yield each
            elif not is_target(self._result) or self._bound:
                yield from map(each.held_to, self._target(each))

    def _target(self, expression: Expression) -> list[Readings]:
        """What the expression is held to: what the sentence names, else delta or epsilon."""
        own, is_large = (
            quantities(expression.readings.first),
            is_confidence(expression.readings.first),
        )
        for named, is_limit in self._tolerances():
            new = quantities(named.first) - own
            fits = any(is_named(symbol, "delta", "eps") for symbol in new) or (
                is_limit and is_constant(named.first)
            )
            if fits and is_confidence(named.first) == is_large:
                return [named]
        unmet = [
            var(name) for name in ("delta", "eps") if var(name) in quantities(self._result) - own
        ]
        return [Readings.only(1 - symbol if is_large else symbol) for symbol in unmet[:1]]

    def _is_near(self, premise: Requirement) -> bool:
        reach = 4 if self._cue.has(Signal.SOLVING) else 1
        return (
            premise.scope.section is self._sentence.scope.section
            and self._number - premise.sentence <= reach
        )

    def _is_stacked(self, premise: Requirement) -> bool:
        return (
            premise is self._previous and premise.sentence == self._number and self._cue.is_stacked
        )

    def _may_answer(self, premise: Requirement) -> bool:
        goal, cue, bound = self._unfolded(premise.term), self._cue, self._bound
        ours, theirs = quantities(self._result), quantities(goal)
        if (
            contains(goal, *_CHANCE)
            or (bound and bound.args[0] not in theirs)
            or not ours
            or len(ours & theirs) < min(2, len(ours))
        ):
            return False
        in_numbers = any(
            part.op == "num" and part.value.q > 1 for part in subterms(self._result + goal)
        )
        if (
            has_delta(self._result) != has_delta(goal)
            and not in_numbers
            and not (bound and ours < theirs and len(ours) > 2)
        ):
            return False
        if premise.asserted and self._is_stacked(premise):
            return ours <= theirs
        if premise.asserted:
            return (
                (ours <= theirs or cue.has(Signal.SUFFICES))
                and self._is_near(premise)
                and cue.has(Signal.SOLVING, Signal.CONSEQUENCE)
            )
        if solved(goal):  # two bounds in a row may well be for two things
            return self._is_stacked(premise) or (
                self._is_near(premise) and cue.has(Signal.SOLVING, Signal.NECESSARY)
            )
        return bool(self._arrow) or self._is_near(premise) or cue.has(Signal.SOLVING)

    def _is_certain(self, premise: Requirement) -> bool:
        result, cue, age = self._result, self._cue, self._number - premise.sentence
        is_new_goal = not self._bound and (
            cue.stance is Stance.WANTED or (is_target(result) and not self._arrow)
        )
        is_rounded = result.op == "eq" and self._is_numeric
        if (
            is_new_goal
            or is_rounded
            or (has_delta(result) and not has_delta(self._unfolded(premise.term)))
        ):
            return False
        if result.op == "eq" and len(quantities(premise.term) - quantities(result)) > 1 + has_delta(
            premise.term
        ):
            return False  # one equation does not get rid of several unknowns
        if premise.implicit and self._is_guessed(premise):
            return False
        if self._is_stacked(premise) and _is_level(result) and _is_level(premise.term):
            return bool(self._arrow)  # else they are the rows of a system
        if self._arrow or (cue.has(Signal.SOLVING) and self._is_near(premise)):
            return True
        if premise.asserted and self._is_drawn_from(premise):
            return True
        if solved(premise.term) or premise.asserted or not self._is_near(premise):
            return self._is_stacked(premise) and not self._bound and not self._is_other_end(premise)
        if cue.stance in HOLDING:
            is_whole = quantities(result) == quantities(self._unfolded(premise.term))
            is_chosen = (
                result.op == "eq" and is_whole and has_delta(result) and not premise.implicit
            )
            return age == 0 or self._names_delta or is_chosen
        is_next = (
            premise is self._previous and self._link.chain.display and cue.has(Signal.FEW_WORDS)
        )
        return is_next or self._is_stacked(premise) or cue.has(Signal.CONSEQUENCE)

    def _is_guessed(self, premise: Requirement) -> bool:
        """Whether it is only our guess that the expression is held to that tolerance."""
        cue, bound = self._cue, self._bound
        floors = [
            end
            for chain in self._sentence.chains
            if chain.headless and chain.signs and chain.signs[0].op in ("ge", "gt")
            if (end := chain.sides[-1].term) and not is_confidence(end)
        ]
        is_reversed = premise.term.op == "le" and (cue.has(Signal.AT_LEAST) or bool(floors))
        if is_reversed or self._names_delta:
            return is_reversed
        is_next = self._number - premise.sentence <= 1 and premise.direction is not Direction.EITHER
        return not (bound and (is_next or cue.has(Signal.SOLVING)))

    def _is_drawn_from(self, premise: Requirement) -> bool:
        """ "Hence" just after a fact with the same symbols, and no other reason."""
        return (
            premise is self._previous
            and self._cue.has(Signal.CONCLUSION)
            and not self._cue.has(Signal.OTHER_FACTS)
            and quantities(self._result) == quantities(self._unfolded(premise.term))
            and len(quantities(self._result)) > 1
            and not self._is_other_end(premise)
        )

    def _is_other_end(self, premise: Requirement) -> bool:
        """It bounds a side of the premise from the other end, and so may be a second fact."""
        ours, theirs = self._link.relation, premise.term
        if not {ours.op, theirs.op} <= ORDERS:
            return False
        (low, high), (below, above) = (
            each.args if each.op in ("le", "lt") else each.args[::-1] for each in (ours, theirs)
        )
        return any(a == b and quantities(a) for a, b in ((low, above), (high, below)))
