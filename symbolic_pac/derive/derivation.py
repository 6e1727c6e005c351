"""A chain of lines, each proved from the one before."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from symbolic_pac import prover
from symbolic_pac.derive.abbreviations import abbreviations, require_unused
from symbolic_pac.derive.auditing import require_possible
from symbolic_pac.derive.context import Context, is_numeric
from symbolic_pac.derive.errors import DerivationError
from symbolic_pac.derive.language import adopt
from symbolic_pac.derive.notation import Words, spoken, why_not
from symbolic_pac.derive.places import compare
from symbolic_pac.derive.rewriting import Rule, rewrite, rule_from_theorems, tidied
from symbolic_pac.derive.setting import STANDARD_RANGES, Premise, formulas_in, premises_in
from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel import logic
from symbolic_pac.kernel.terms import CONNECTIVES, RELATIONS, Term, apply, subterms
from symbolic_pac.kernel.theorem import Claim, Theorem

if TYPE_CHECKING:
    from symbolic_pac.derive.bound import Bound
    from symbolic_pac.derive.recheck import Check
    from symbolic_pac.derive.solving import Requirement
    from symbolic_pac.syntax import Notation

_SIGNS = {"<=": "le", "≤": "le", "<": "lt", ">=": "ge", "≥": "ge", ">": "gt", "=": "eq", "==": "eq"}


@dataclass(frozen=True)
class Step:
    rule: str
    reasons: tuple[str | Words, ...]  # the rule's own, and then what the author adds
    theorem: Theorem
    inequality: Claim | None  # what analysis contributed, for mpmath to check again

    @property
    def relation(self) -> str:
        return self.theorem.conclusion.op

    @property
    def left(self) -> Term:
        return self.theorem.conclusion.args[0]

    @property
    def right(self) -> Term:
        return self.theorem.conclusion.args[1]


class Derivation:
    """Each method returns a new derivation, so one can be continued in several ways.

    eps and delta lie in (0, 1), and m, n, k, d and H are positive integers, unless `standard` is
    false. `lemmas` are derivations to build on, and `where` names parts for the reader.
    """

    def __init__(
        self,
        start: object,
        given: object = (),
        *,
        lemmas: Iterable[Derivation] = (),
        where: Mapping[str, Term] | None = None,
        standard: bool = True,
    ) -> None:
        self.start = adopt(start)
        if self.start.op in (*RELATIONS, *CONNECTIVES, "exists", "forall"):
            raise DerivationError(f"start from a quantity, such as Pr({spoken(self.start)})")
        ranges = [Premise((formula,)) for formula in STANDARD_RANGES if standard]
        self.given = tuple(dict.fromkeys([*ranges, *premises_in(given)]))
        self.where = abbreviations(where or {})
        self.lemmas = tuple(lemmas)
        self.steps: tuple[Step, ...] = ()
        self.marked: int | None = None
        self._theorem: Theorem | None = None
        stated = [f for each in (self, *self.lemmas) for f in formulas_in(each.given)]
        stated += [step.theorem.conclusion for lemma in self.lemmas for step in lemma.steps]
        require_unused(self.where, [self.start, *(f for f in stated if f not in STANDARD_RANGES)])
        context = Context(formulas_in(self.given))
        require_possible(context.assumptions)
        with _naming("a lemma"):
            self.context = context.knowing(*(_closed(lemma, context) for lemma in self.lemmas))

    @property
    def theorem(self) -> Theorem:
        """That the first line compares so with the last. The premises are its assumptions."""
        if self._theorem is None:
            raise DerivationError("the derivation has no step yet: use .apply or .step")
        return self._theorem

    @property
    def last(self) -> Term:
        return self.steps[-1].right if self.steps else self.start

    @property
    def direction(self) -> str:
        return self.theorem.conclusion.op if self.steps else "eq"

    @property
    def lines(self) -> list[Any]:
        """Every line, as a sympy expression."""
        from symbolic_pac.syntax.sympy_terms import to_sympy

        return [to_sympy(line) for line in (self.start, *(step.right for step in self.steps))]

    def apply(self, rule: Rule, *, at: object = None, because: str | None = None) -> Derivation:
        """Let the rule compute the next line: in its first fitting place, or `at` this part."""
        if not isinstance(rule, Rule):
            raise DerivationError(f"apply takes a rule, such as union_bound, not {rule!r}")
        context = self.context.recording()
        with _naming(f"step {len(self.steps) + 1}, {rule.name} on {spoken(self.last)}"):
            place = None if at is None else adopt(at)
            theorem = rewrite(rule, self.last, context, self.direction, place)
        used = list(context.ledger)
        theorem = tidied(theorem, context, self.where)
        return self._with(rule.name, (rule.reason, rule.remark, because), theorem, used)

    def step(self, sign: str, expression: object, because: str | None = None) -> Derivation:
        """Add a line of your own. The prover finds the reason."""
        if sign not in _SIGNS:
            raise DerivationError(f"'{sign}' is not a relation: write <=, <, =, > or >=")
        line, context = adopt(expression), self.context.recording()
        claim = apply(_SIGNS[sign], self.last, line)
        with _naming(f"step {len(self.steps) + 1}"):
            if not logic.composed(self.direction, claim.op):
                raise DerivationError(f"{sign} points against the steps before it")
            if not (theorem := compare(context, self.last, claim.op, line)):
                raise DerivationError(
                    f"{spoken(claim)} {why_not(prover.decide(context.claim(claim)))}"
                )
        is_event = "monotonicity" in theorem.cites and not is_numeric(claim)
        rule = "monotonicity" if is_event else "algebra" if claim.op == "eq" else "analysis"
        return self._with(rule, (rule, because), theorem, context.ledger)

    def _with(
        self, rule: str, reasons: Iterable[str | Words | None], theorem: Theorem, used: list[Claim]
    ) -> Derivation:
        with _naming(f"step {len(self.steps) + 1}"):
            require_unused(self.where, [theorem.conclusion])
        said = tuple(dict.fromkeys(filter(None, reasons)))
        longer = copy(self)
        longer.steps = (*self.steps, Step(rule, said, theorem, _inequality(theorem, used)))
        longer._theorem = logic.transitive(self.theorem, theorem) if self.steps else theorem
        return longer

    def unrelaxed(self) -> Derivation:
        """Take exact thresholds from this line, rather than from the first that has a value."""
        marked = copy(self)
        marked.marked = len(self.steps) - 1
        return marked

    def as_rule(self, name: str, reason: str | None = None) -> Rule:
        """The whole chain as one rule, whose variables may take other values."""
        rule = rule_from_theorems(name, "lemma", (self.start, lambda: self.theorem))
        return replace(rule, remark=reason or name)

    def at_most(self, target: object) -> Requirement:
        """Require the last line to be at most the target; then `.solve` for a variable."""
        from symbolic_pac.derive.solving import Requirement

        return Requirement(self, self.last <= adopt(target))

    def below(self, target: object) -> Requirement:
        from symbolic_pac.derive.solving import Requirement

        return Requirement(self, self.last < adopt(target))

    def solve(self, variable: object) -> Bound:
        """What the chain, from its first line to its last, implies for a variable."""
        from symbolic_pac.derive.solving import consequence

        return consequence(self, adopt(variable))

    def necessary(self, variable: object) -> Bound:
        """The chain shows failure while the variable is small, so more than that is necessary."""
        from symbolic_pac.derive.solving import necessity

        return necessity(self, adopt(variable))

    def conclude(self, value: object = None) -> Bound:
        """The chain itself is the result. `value` is the part of it to work out in numbers."""
        from symbolic_pac.derive.solving import conclusion

        return conclusion(self, None if value is None else adopt(value))

    def check(self, digits: int = 50, **values: object) -> list[Check]:
        """Both sides of each inequality by mpmath: at these values, or where the slack is least."""
        return self.conclude().check(digits, **values)

    def latex(self, notation: Notation | None = None) -> str:
        return self.conclude().latex(notation)

    def markdown(self, notation: Notation | None = None) -> str:
        return self.conclude().markdown(notation)

    def _repr_markdown_(self) -> str | None:
        return self.markdown() if self.steps else None

    def __repr__(self) -> str:
        return repr(self.conclude()) if self.steps else spoken(self.start)


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except (DerivationError, RejectedError) as error:
        raise DerivationError(f"{place}: {error}") from None


def _closed(lemma: Derivation, context: Context) -> Theorem:
    """The lemma's theorem, for every member of any set that it took a member of."""
    theorem = lemma.theorem
    for premise in reversed(lemma.given):
        for formula in premise.formulas:
            if formula.op == "member" and formula not in context.assumptions:
                theorem = logic.generalise(theorem, *formula.args)
    return context.settle(theorem)


def _inequality(theorem: Theorem, used: list[Claim]) -> Claim | None:
    """The step itself if it has a value, or else the largest inequality that analysis gave it."""
    if is_numeric(theorem.conclusion):
        return Claim(tuple(filter(is_numeric, theorem.assumptions)), theorem.conclusion)
    sides = [set(subterms(side)) for side in theorem.conclusion.args]
    compared = [
        lemma
        for lemma in used
        if lemma.conclusion.op in ("le", "lt", "ge", "gt")
        and all(
            part in side and part.args
            for part, side in zip(lemma.conclusion.args, sides, strict=True)
        )
    ]
    return max(compared, key=lambda claim: len(list(subterms(claim.conclusion))), default=None)
