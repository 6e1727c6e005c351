"""What a judged chain leaves behind for the text that follows it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from symbolic_pac.documents.judging.ambiguity import ACCEPTED
from symbolic_pac.documents.judging.confidence import quantified
from symbolic_pac.documents.judging.context import Problem
from symbolic_pac.documents.judging.evidence import Proof
from symbolic_pac.documents.judging.orders import ORDER_SIGNS
from symbolic_pac.documents.judging.roles import is_derivative
from symbolic_pac.documents.judging.solving.goals import (
    Direction,
    Expression,
    Figure,
    Requirement,
)
from symbolic_pac.documents.outline.chains import Chain, Link
from symbolic_pac.documents.outline.readings import Readings
from symbolic_pac.documents.outline.sentences import Sentence
from symbolic_pac.documents.prose.stance import Cue, Stance
from symbolic_pac.documents.results import WRONG, Location, Step
from symbolic_pac.documents.shapes import (
    ORDERS,
    contains,
    has_delta,
    is_balanced,
    is_constant,
    is_plain,
    is_symbol,
    quantities,
    solved,
)
from symbolic_pac.documents.symbols.definitions import is_definition
from symbolic_pac.documents.symbols.recording import Recorder
from symbolic_pac.documents.symbols.table import Fact, Standing, SymbolTable
from symbolic_pac.kernel.logic import composed
from symbolic_pac.kernel.terms import RELATIONS, Term, apply, size
from symbolic_pac.prover.verdict import Verdict


class Lines:
    """For one sentence."""

    def __init__(self, table: SymbolTable, problem: Problem, sentence: Sentence) -> None:
        self._table, self._goals, self._sentence = table, problem.goals, sentence
        self._events = problem.events
        self._number = table.sentence
        self._conditions: dict[Location, tuple[Fact, ...]] = {}

    def requirement(
        self, readings: Readings, direction: Direction = Direction.EITHER, *, asserted: bool = False
    ) -> Requirement:
        return Requirement(
            readings, self._number, self._sentence.scope, direction, asserted=asserted
        )

    def goal(
        self, link: Link, direction: Direction = Direction.EITHER, is_stated: bool = True
    ) -> None:
        assert link.readings is not None
        if link.index and (before := _summary(link.chain, link.index - 1)):
            self._expression(link.chain, link.index, before.first.op)
        equation = Readings.combine(
            lambda t: apply("eq", *t.args) if t.op == "define" else t, link.readings
        )
        self._goals.require(replace(self.requirement(equation, direction), is_stated=is_stated))

    def assumption(self, readings: Readings, doubts: tuple[Location, ...] = ()) -> None:
        assumed = replace(self.requirement(readings, asserted=True), doubts=doubts)
        bound = solved(readings.first)
        is_tie = not bound and is_plain(readings.first) and len(quantities(readings.first)) > 1
        if is_tie or (bound and has_delta(bound.args[1])):
            self._goals.require(assumed)
        self._goals.previous = assumed

    def claim(self, link: Link, found: Proof) -> None:
        """A claim serves later steps, with the doubts that go with it."""
        assert link.readings is not None
        step, relation = found.step, link.relation
        self._note_conditions(found)
        if (
            relation.op not in RELATIONS
            or is_constant(relation)
            or contains(relation, *ORDER_SIGNS)
        ):
            return
        is_naming = link.index == 0 and relation.op == "eq" and is_definition(relation)
        if contains(relation, "plus_minus"):  # two roots, neither of which is the symbol's value
            return
        if step.verdict in ACCEPTED:
            self._line(link.readings, [step], link.sign.labels)
        elif step.verdict is Verdict.UNDECIDED and is_naming and not self._is_defined(relation):
            Recorder(self._table, local=True, doubts=(step.location,)).record(link.readings)
        else:
            general = quantified(link.readings, self._sentence, self._table.view())
            self._line(general, [step], link.sign.labels)

    def _is_defined(self, equation: Term) -> bool:
        """Then a new formula for its subject is a line, and replaces nothing."""
        return any(
            fact.term.args[0] == equation.args[0] and not (fact.local or fact.distant or fact.words)
            for fact in self._table.view().having(Standing.DEFINITION)
        )

    def event(self, readings: Readings, found: Proof, labels: tuple[str, ...]) -> None:
        """A line that holds with high probability. Later ones may be on the same event."""
        self._note_conditions(found)
        self._line(readings, [found.step], labels)
        chance = found.step.formula
        if chance and chance.args[0].op == "pr" and found.step.verdict not in ACCEPTED:
            self._line(Readings.only(chance), [found.step], labels)

    def _note_conditions(self, found: Proof) -> None:
        own = [f for f in found.facts if f.standing in (Standing.CONDITION, Standing.VALUE)]
        inherited = [
            condition for fact in found.facts if not fact.is_lemma for condition in fact.rests_on
        ]
        inherited = [each for each in inherited if each not in found.discharged]
        self._conditions[found.step.location] = tuple(dict.fromkeys([*own, *inherited]))

    def doubts(self, steps: Iterable[Step]) -> tuple[Location, ...]:
        """A step that follows from a convention in doubt has no other line to point to."""
        places: list[Location] = []
        for step in steps:
            is_passed_on = step.verdict in ACCEPTED and step.depends_on
            places += step.depends_on if is_passed_on else ()
            if step.location in self._events or not (
                is_passed_on or step.verdict is Verdict.PROVED
            ):
                places.append(step.location)
        return tuple(dict.fromkeys(places))

    def _line(self, readings: Readings, steps: list[Step], labels: tuple[str, ...]) -> None:
        line = Fact(
            readings,
            Standing.LINE,
            doubts=self.doubts(steps),
            is_likely=any(place in self._events for place in self.doubts(steps)),
            wrong=any(step.verdict in WRONG for step in steps),
            rests_on=tuple(f for step in steps for f in self._conditions.get(step.location, ())),
            cites=tuple(name for step in steps for name in step.cites),
            labels=labels,
            is_open=len(steps) == 1 and steps[0].verdict not in ACCEPTED,
        )
        self._table.add(line)

    def solution(self, solution: Requirement, step: Step, labels: tuple[str, ...]) -> None:
        self._goals.require(solution)
        bound = solved(solution.readings.first)
        if solution.asserted:
            self._line(solution.readings, [step], labels)
        elif bound and bound.op in ORDERS:
            subject = bound.args[0]
            self._table.withdraw(
                lambda old: old.standing is Standing.RESULT and old.term.args[0] == subject
            )
            self._table.add(
                Fact(
                    solution.readings,
                    Standing.RESULT,
                    doubts=self.doubts([step]),
                    wrong=step.verdict in WRONG,
                )
            )

    def chain(
        self, chain: Chain, cue: Cue, judged: Mapping[Link, Step], solution: Requirement | None
    ) -> None:
        if not chain.signs:
            self._expression(chain, 0, "")
            return
        head, last = chain.sides[0].term, chain.sides[-1].readings
        if head and last and is_derivative(head) and not is_constant(last.first):
            self._goals.derivative = Expression(last, self._number, self._sentence.scope, head)
        claims = {link: step for link, step in judged.items() if step.verdict is not Verdict.GIVEN}
        end, before = chain.sides[-1].readings, chain.sides[-2].term
        if (
            end
            and is_constant(end.first)
            and chain.links[-1] in claims
            and not (before and is_symbol(before))
        ):
            wrong = [
                step
                for link, step in claims.items()
                if step.verdict in WRONG and link.index >= bool(solution)
            ]
            self._goals.figure = Figure(end, self._number, self.doubts(wrong))
        if solution:
            worked_out = list(
                filter(None, (_summary(chain, link.index) for link in chain.links[1:]))
            )
            if worked_out:
                self._goals.require(replace(solution, readings=worked_out[-1]))
        elif claims:
            self._summarise(chain, cue, claims)

    def _summarise(self, chain: Chain, cue: Cue, claims: Mapping[Link, Step]) -> None:
        indices, steps = [link.index for link in claims], list(claims.values())
        summary = (
            _summary(chain, indices[-1], indices[0])
            if len(indices) > indices[-1] - indices[0]
            else None
        )
        is_pending = self._sentence.scope.is_statement and self._sentence.scope.section.has_proof
        if is_pending:  # which its own proof must not lean on
            return
        if summary and len(steps) > 1 and not is_constant(summary.first):
            self._line(summary, steps, chain.labels)
        if chain.links[-1] not in claims:
            return
        whole = _summary(chain, indices[-1])
        self._expression(chain, indices[-1] + 1, whole.first.op if whole else "")
        if summary is None:
            return
        plain = is_plain(summary.first)
        asserted = (
            len(steps) > 1
            or not plain
            or steps[0].verdict is not Verdict.UNDECIDED
            or cue.stance in (Stance.ASSERTED, Stance.CITED)
        )
        requirement = replace(
            self.requirement(summary, asserted=asserted), doubts=self.doubts(steps) * asserted
        )
        if plain and not is_balanced(summary.first):
            self._goals.require(requirement)
        else:
            self._goals.previous = requirement

    def _expression(self, chain: Chain, at: int, op: str) -> None:
        end = chain.sides[at].readings
        if (
            not end
            or not _is_bound(end.first)
            or contains(end.first, "pr", "prose", "risk", *ORDER_SIGNS)
        ):
            return
        earlier = [
            s.readings
            for s in chain.sides[:at]
            if s.readings and _is_bound(s.readings.first) and is_plain(s.readings.first)
        ]
        head = chain.sides[0].term if at else None
        self._goals.recent.append(
            Expression(end, self._number, self._sentence.scope, head, op, tuple(earlier[-2:]))
        )


def _is_bound(term: Term) -> bool:
    return bool(quantities(term)) and size(term) > 3


def _summary(chain: Chain, last: int, first: int = 0) -> Readings | None:
    """What the links from `first` to `last` say together."""
    op: str | None = "eq"
    for link in chain.links[first : last + 1]:
        op = composed(op, link.sign.op) if op and link.sign.op in (*ORDERS, "eq") else None
    head, end = chain.sides[first].readings, chain.sides[last + 1].readings
    if not (op and head and end) or contains(end.first, *ORDER_SIGNS):
        return None
    return Readings.combine(lambda left, right: apply(op, left, right), head, end)
