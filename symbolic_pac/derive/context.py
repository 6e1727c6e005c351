"""What is known at a place in a derivation, and the search for what follows from it.

Nothing here is trusted: it only decides which of the kernel's rules to try.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from symbolic_pac import prover
from symbolic_pac.derive.errors import DerivationError
from symbolic_pac.derive.needs import unmet
from symbolic_pac.derive.notation import spoken
from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel import logic
from symbolic_pac.kernel.probability import counting, events, mixtures, moments, shattering
from symbolic_pac.kernel.probability.premises import kind_of
from symbolic_pac.kernel.probability.vocabulary import card, is_random, member, moment, put, sources
from symbolic_pac.kernel.terms import ARITY, MIRRORED, RELATIONS, Term, apply, free_variables, var
from symbolic_pac.kernel.theorem import Claim, Theorem
from symbolic_pac.prover.budget import DEFAULT, QUICK, Budget

ARITHMETIC = frozenset({*RELATIONS, "integer"})
_FROM_EXTREME = {
    ("sup", "gt"): counting.approached,
    ("inf", "lt"): counting.approached,
    ("sup", "ge"): counting.attained,
}
Prover = Callable[[Claim, Budget], Theorem | None]


@lru_cache(maxsize=4096)
def _remembered_proof(claim: Claim, budget: Budget) -> Theorem | None:
    return prover.find_proof(claim, budget)


def unknowns(term: Term) -> Iterator[Term]:
    """The variables, probabilities, risks and so on that analysis sees in a term."""
    if term.op == "var" or (term.op not in ARITY and term.op not in ARITHMETIC):
        yield term
    elif term.op in ("sum", "prod"):
        index = term.args[0].name
        for part in term.args[1:]:
            yield from (found for found in unknowns(part) if index not in free_variables(found))
    else:
        for part in term.args:
            yield from unknowns(part)


def is_numeric(term: Term) -> bool:
    """Whether values for the parameters give it a value."""
    return kind_of(term) == "parameter"


class Context:
    """Assumptions, and theorems that rest on them alone."""

    def __init__(self, assumptions: Iterable[Term] = (), find: Prover = _remembered_proof) -> None:
        self.find = find
        self.assumptions: dict[Term, None] = {}
        self.facts: dict[Term, Theorem] = {}
        self.ledger: list[Claim] = []  # what analysis has proved; shared with nested contexts
        self._defining: set[Term] = set()  # whose defining facts are being settled just now
        self._is_brief = False  # whether analysis gets only what is said of this outcome
        self._assume(assumptions)

    def _assume(self, formulas: Iterable[Term]) -> None:
        for formula in formulas:
            self.assumptions[formula] = None
            self._learn(logic.assume(formula))

    def _copy(self, keep: Callable[[Term], bool] = lambda _: True) -> Context:
        other = Context(find=self.find)
        other.assumptions = dict.fromkeys(filter(keep, self.assumptions))
        dropped = self.assumptions.keys() - other.assumptions.keys()
        other.facts = {f: t for f, t in self.facts.items() if dropped.isdisjoint(t.assumptions)}
        other.ledger, other._is_brief = self.ledger, self._is_brief
        other._defining = self._defining
        return other

    def assuming(self, *formulas: Term) -> Context:
        other = self._copy()
        other._assume(formulas)
        return other

    def knowing(self, *theorems: Theorem) -> Context:
        other = self._copy()
        for theorem in theorems:
            other._learn(theorem)
        return other

    def inside(self, index: Term, indices: Term) -> Context:
        """Under a binder, which hides what was known of another variable with that name."""
        other = self._copy(lambda formula: index.name not in free_variables(formula))
        other._assume([member(index, indices)])
        return other

    def recording(self) -> Context:
        other = self._copy()
        other.ledger = []
        return other

    def claim(self, goal: Term) -> Claim:
        """The goal as analysis sees it."""
        return Claim(tuple(self._relevant(goal)), goal)

    def fixed(self) -> Context:
        """Without what was assumed of this outcome."""
        return self._copy(lambda formula: not is_random(formula))

    def _learn(self, theorem: Theorem) -> None:
        fact = theorem.conclusion
        if fact in self.facts:
            return
        self.facts[fact] = theorem
        follow: list[Theorem] = []
        if fact.op == "and":
            follow = logic.conjuncts(theorem)
        elif fact.op == "surely":
            follow = [logic.cut(logic.now(fact.args[0]), theorem)]
        elif fact.op == "member" and fact.args[1].op in ("subset", "range"):
            with suppress(RejectedError):
                follow = [logic.cut(logic.membership(*fact.args), theorem)]
        for other in list(self.facts):
            for general, case in ((fact, other), (other, fact)):
                both = self.facts[general], self.facts[case]
                if general.op == "implies" and general.args[0] == case:
                    follow.append(logic.cut(logic.detach(general), *both))
                elif (general.op, case.op) == ("forall", "member") and general.args[1] == case.args[
                    1
                ]:
                    with suppress(RejectedError):
                        follow.append(logic.cut(logic.specialise(general, case.args[0]), *both))
        for consequence in follow:
            self._learn(consequence)

    def settle(self, theorem: Theorem) -> Theorem:
        """Prove the theorem's side conditions, or say which one does not follow."""
        open_ = [formula for formula in theorem.assumptions if formula not in self.assumptions]
        return logic.cut(theorem, *map(self.require, open_))

    def require(self, goal: Term) -> Theorem:
        if theorem := self.prove(goal):
            return theorem
        raise DerivationError(unmet(goal))

    def prove(self, goal: Term, budget: Budget = DEFAULT) -> Theorem | None:
        if goal in self.facts:
            return self.facts[goal]
        try:
            return self._analysis(goal, budget) if goal.op in ARITHMETIC else self._logic(goal)
        except (DerivationError, RejectedError):
            return None

    def _logic(self, goal: Term) -> Theorem | None:
        match goal.op, goal.args:
            case "and", parts:
                return logic.conjoin(*map(self.require, parts))
            case "or", parts:
                for at in range(len(parts)):
                    with suppress(DerivationError):
                        return self.settle(logic.disjoin(goal, at))
            case "surely", (formula,):
                return logic.always(self.fixed().require(formula))
            case "member", (element, collection):
                return self.settle(logic.admission(element, collection))
            case "forall", (index, indices, body):
                return logic.generalise(self.inside(index, indices).require(body), index, indices)
            case "finite", (collection,):
                return logic.conjuncts(self.settle(counting.size(collection)))[0]
            case "moment", (quantity, order) if (
                moment(quantity, int(order.value) + 1) in self.facts
            ):
                return self.settle(moments.lower_moment(quantity, int(order.value)))
            case "moment", (Term(op="kl_moment" | "square_moment") as mean, Term(value=1)):
                theorem = mixtures.exponential_moment(
                    mean.args[0], mean.args[1], mean.op == "kl_moment"
                )
                return logic.conjuncts(self.settle(theorem))[0]
            case "independent", (first, second) if apply(goal.op, second, first) in self.facts:
                return self.settle(events.mutual(second, first))
            case "stable", (Term(op="sup", args=(h, hypotheses, gap)), _):
                for examples in (source for source in sources(gap) if source.op == "sample"):
                    theorem = shattering.bounded_differences(h, hypotheses, examples, gap)
                    return self.settle(theorem) if theorem.conclusion == goal else None
            case "stable", (Term(op="sample_rademacher", args=(hypotheses, examples)), _):
                theorem = self.settle(shattering.stable_complexity(hypotheses, examples))
                return theorem if theorem.conclusion == goal else None
            case "exists", _:
                return self._find_witness(goal)
        return None

    def _find_witness(self, goal: Term) -> Theorem | None:
        elements = list(dict.fromkeys(f.args[0] for f in self.facts if f.op == "member"))
        suitable = [x for x in elements if self.prove(member(x, goal.args[1]), QUICK)]
        for element in suitable:
            with suppress(DerivationError, RejectedError):
                return self.settle(logic.witness(goal, element))
        return None

    def _analysis(self, goal: Term, budget: Budget) -> Theorem | None:
        known = self._relevant(goal)
        theorem = self.find(Claim(tuple(known), goal), QUICK if self._is_brief else budget)
        if theorem is None:
            return None
        self.ledger.append(theorem.claim)
        return logic.cut(theorem, *known.values())

    def _relevant(self, goal: Term) -> dict[Term, Theorem]:
        """The facts linked to the goal by a chain of shared unknowns.

        A fact about a probability or a risk is of no use to a goal about the parameters alone.
        """
        pending, seen = list(unknowns(goal)), set()
        plain = all(unknown.op == "var" for unknown in pending)
        unused = {fact: list(unknowns(fact)) for fact in self.facts if fact.op in ARITHMETIC}
        happened = [f for f in self.assumptions if is_random(f) and f.op in ARITHMETIC]
        if self._is_brief:
            varying = [parts for f, parts in unused.items() if is_random(f) and f.op != "eq"]
            spoken_of = set(pending).union(*varying)
            unused = {f: parts for f, parts in unused.items() if spoken_of.issuperset(parts)}
        if not plain:
            pending += [unknown for formula in happened for unknown in unknowns(formula)]
        elif not happened:
            unused = {f: parts for f, parts in unused.items() if all(p.op == "var" for p in parts)}
        chosen: dict[Term, Theorem] = {}
        for unknown in pending:
            if unknown in seen:
                continue
            seen.add(unknown)
            for theorem in self._by_definition(unknown):
                if self._is_brief and theorem.conclusion.args[-1].op == "num":
                    continue
                chosen[theorem.conclusion] = theorem
                pending += unknowns(theorem.conclusion)
            for fact in [fact for fact, parts in unused.items() if unknown in parts]:
                chosen[fact] = self.facts[fact]
                pending += unused.pop(fact)
        return chosen

    def _by_definition(self, unknown: Term) -> Iterator[Theorem]:
        attempts: list[Callable[[], list[Theorem]]] = [lambda: counting.facts(unknown)]
        if unknown.op == "card":
            attempts.append(lambda: logic.conjuncts(counting.size(unknown.args[0]))[1:])
        if unknown.op in ("sup", "inf"):
            members = [f for f in self.facts if f.op == "member" and f.args[1] == unknown.args[1]]
            attempts.append(lambda: [counting.extremum(unknown, f.args[0]) for f in members])
        if unknown.op == "growth":
            members = [f for f in self.facts if f.op == "member" and f.args[1] == unknown.args[0]]
            attempts.append(
                lambda: [shattering.some_labelling(*unknown.args, *f.args[:1]) for f in members[:1]]
            )
        found: list[Theorem] = []
        for attempt in attempts:
            with suppress(RejectedError):
                found += attempt()
        yield from (theorem for theorem in found if not theorem.assumptions)
        if unknown not in self._defining and (open_ := [t for t in found if t.assumptions]):
            inner = self._copy()
            inner._defining = self._defining | {unknown}
            for theorem in open_:
                with suppress(DerivationError):
                    yield inner.settle(theorem)

    def deduce(self, goal: Term) -> Theorem | None:
        """Like `prove`, but it also names witnesses that are known to exist, and tries cases."""
        full = self.knowing(*self._from_extremes())
        brief = full._copy()
        brief._is_brief = True
        return brief._deduce(goal) or full._deduce(goal)

    def _from_extremes(self) -> Iterator[Theorem]:
        """A supremum that is known to be large has a large value."""
        for fact in self.assumptions:
            for whole, level in (fact.args, fact.args[::-1]) if fact.op in RELATIONS else ():
                sign = fact.op if whole == fact.args[0] else MIRRORED[fact.op]
                if rule := _FROM_EXTREME.get((whole.op, sign)):
                    with suppress(DerivationError, RejectedError):
                        yield self.settle(rule(whole, level))

    def _deduce(self, goal: Term) -> Theorem | None:
        if theorem := self.prove(goal):
            return theorem
        for fact, theorem in self.facts.items():
            if fact.op == "exists":
                taken = free_variables(apply("and", goal, *self.assumptions, fact))
                name = fact.args[0].name
                while name in taken:
                    name += "'"
                opened = self.assuming(*logic.witness(fact, var(name)).assumptions)
                del opened.facts[fact]
                if found := opened._deduce(goal):
                    return logic.cut(logic.choose(found, fact, var(name)), theorem)
        return self._by_cases(goal) if goal.op in ("exists", "or") and self._is_brief else None

    def _by_cases(self, goal: Term) -> Theorem | None:
        """Either some candidate is a witness, or its failure makes another one a witness."""
        for relation in self._candidates(goal):
            if_not = self.assuming(logic.opposite(relation)).prove(goal)
            if if_not and (if_so := self.assuming(relation).prove(goal)):
                return self.settle(logic.cases(if_so, if_not, relation))
        return None

    def _candidates(self, goal: Term) -> Iterator[Term]:
        if goal.op in RELATIONS:
            yield goal
        elif goal.op == "or":
            yield from (relation for part in goal.args for relation in self._candidates(part))
        elif goal.op == "exists":
            index, indices, body = goal.args
            for fact in self.facts:
                if fact.op == "member" and fact.args[1] == indices:
                    with suppress(RejectedError):
                        yield from self._candidates(put(body, {index.name: fact.args[0]}))

    def implication(self, event: Term, wider: Term) -> Theorem:
        """That the first event is at most as likely as the second, because it implies it."""
        if theorem := self.fixed().assuming(event).deduce(wider):
            return events.monotonicity(theorem, event)
        raise DerivationError(f"it needs that {spoken(event)} implies {spoken(wider)}")

    def size_of(self, collection: Term) -> Theorem | None:
        """The next bound on the number of members: by its form, or by a premise."""
        for fact, theorem in self.facts.items():
            if fact.op in ("le", "eq") and fact.args[0] == card(collection):
                return theorem
        with suppress(RejectedError, DerivationError):
            return logic.conjuncts(self.settle(counting.size(collection)))[1]
        return None
