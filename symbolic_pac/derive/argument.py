"""What every argument has: premises, lemmas that it builds on, and in the end a theorem."""

from __future__ import annotations

from collections.abc import Iterable

from symbolic_pac import prover
from symbolic_pac.derive.auditing import require_possible
from symbolic_pac.derive.errors import DerivationError
from symbolic_pac.derive.language import adopt
from symbolic_pac.derive.needs import naming
from symbolic_pac.derive.notation import spoken, why_not
from symbolic_pac.derive.setting import STANDARD_RANGES, Premise, formulas_in, premise, premises_in
from symbolic_pac.derive.statement import Statement
from symbolic_pac.kernel import logic
from symbolic_pac.kernel.language import member, subset
from symbolic_pac.kernel.terms import Term, free_variables, joined
from symbolic_pac.kernel.theorem import Claim, Theorem
from symbolic_pac.tactics.arithmetic import selections
from symbolic_pac.tactics.connectives import deduce
from symbolic_pac.tactics.context import Context, Effort, UnmetError
from symbolic_pac.tactics.using import is_arithmetic, is_plain
from symbolic_pac.theory.elaboration import AT_HAND, OUTCOME, elaborated
from symbolic_pac.theory.library import context_of


class Argument:
    def __init__(self, given: object, lemmas: Iterable[Argument], standard: bool) -> None:
        ranges = [Premise((formula,)) for formula in STANDARD_RANGES if standard]
        self.given = tuple(dict.fromkeys([*ranges, *premises_in(given)]))
        self.lemmas = tuple(lemmas)
        self.hints = [f for f in formulas_in(self.given) if f not in STANDARD_RANGES]
        self._theorem: Statement | None = None
        with naming("a premise", self.hints):
            context = context_of(formulas_in(self.given))
        require_possible(formulas_in(self.given))
        for lemma in self.lemmas:
            if not isinstance(lemma, Argument):
                raise DerivationError(f"`lemmas` takes derivations and facts, not {lemma!r:.60}")
            with naming("a lemma", [*self.hints, *lemma.hints]):
                context = context.knowing(_closed(lemma, context))
        self.context = context

    def context_for(self, term: Term) -> Context:
        """A term that depends on the sample is about the outcome at hand, which may be any."""
        return self.context.given(AT_HAND) if OUTCOME.name in free_variables(term) else self.context

    @property
    def written(self) -> list[Term]:
        """Its lines, or its one formula."""
        raise NotImplementedError

    @property
    def theorem(self) -> Statement:
        """The premises that it uses are its assumptions."""
        if self._theorem is None:
            raise DerivationError("the derivation has no step yet: use .apply or .step")
        return self._theorem

    def stated(self, theorem: Theorem, conclusion: Term) -> Statement:
        return Statement.of(theorem, conclusion, formulas_in(self.given))

    def shown(self, claim: Term) -> Theorem:
        goal = elaborated(claim)
        try:
            return deduce(self.context_for(goal), goal)
        except UnmetError:
            if not is_arithmetic(goal):
                raise
        known = next(selections(self.context, goal, Effort.BRIEF))
        if is_plain(goal) and all(map(is_plain, known)):
            reason = why_not(prover.decide(Claim(tuple(known), goal)))
        else:
            reason = "could not be proved: take a smaller step, or pass what it needs in `lemmas`"
        raise DerivationError(f"{spoken(claim)} {reason}")


class Fact(Argument):
    """One formula of any kind, proved from its premises, for the `lemmas` of another argument."""

    def __init__(
        self,
        formula: object,
        given: object = (),
        *,
        lemmas: Iterable[Argument] = (),
        standard: bool = True,
    ) -> None:
        stated = formula if isinstance(formula, Premise) else premise(adopt(formula))
        self.formula = joined("and", stated.formulas)
        super().__init__(given, lemmas, standard)
        with naming("", [*self.hints, self.formula]):
            self._theorem = self.stated(self.shown(self.formula), self.formula)

    @property
    def written(self) -> list[Term]:
        return [self.formula]

    def __repr__(self) -> str:
        return spoken(self.formula)


def _closed(lemma: Argument, context: Context) -> Theorem:
    """The lemma's theorem, for every member of any set that it took a member of.

    What else it assumed of that member, such as the hypothesis of an induction, picks out a subset.
    """
    theorem = lemma.theorem.kernel
    own = [f for f in map(elaborated, formulas_in(lemma.given)) if f not in context.assumptions]
    if AT_HAND in theorem.assumptions or OUTCOME.name in free_variables(theorem.conclusion):
        theorem = logic.generalise(theorem, *AT_HAND.args)
    for chosen in reversed([f for f in own if f.op == "member" and f.args[0].op == "var"]):
        variable, values = chosen.args
        others = [
            f for f in theorem.assumptions if f != chosen and variable.name in free_variables(f)
        ]
        if others and not all(context.given(chosen).prove(f) for f in others):
            values = subset(variable, values, joined("and", others))
        if others:
            inside = context.given(member(variable, values))
            theorem = logic.cut(theorem, *map(inside.require, [chosen, *others]))
        theorem = logic.generalise(theorem, variable, values)
    return context.settle(theorem)
