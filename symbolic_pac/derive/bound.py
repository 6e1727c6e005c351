"""A result: its theorem, its closed form, and its numbers."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any

from symbolic_pac.derive.abbreviations import require_unused
from symbolic_pac.derive.auditing import Audit, audit
from symbolic_pac.derive.derivation import Derivation
from symbolic_pac.derive.errors import DerivationError
from symbolic_pac.derive.language import adopt
from symbolic_pac.derive.notation import spoken
from symbolic_pac.derive.observed import Growth, allowances, growth_of, offsets, with_plain_names
from symbolic_pac.derive.rewriting import Rule
from symbolic_pac.derive.setting import STANDARD_RANGES, Premise, formulas_in
from symbolic_pac.derive.statement import Statement
from symbolic_pac.derive.tuning import Tuning
from symbolic_pac.kernel.laws.cited import TABLE
from symbolic_pac.kernel.logic import OWN
from symbolic_pac.kernel.terms import Term, apply, free_variables, subterms
from symbolic_pac.syntax.values import declared
from symbolic_pac.theory import fairness
from symbolic_pac.theory.premises import is_numeric

if TYPE_CHECKING:
    from symbolic_pac.derive.numbers import Numbers
    from symbolic_pac.derive.rearranging import Rearranged
    from symbolic_pac.derive.recheck import Check
    from symbolic_pac.syntax import Notation


class Kind(StrEnum):
    SUFFICIENT = "sufficient"
    NECESSARY = "necessary"
    GUARANTEE = "guarantee"  # holds with probability at least 1 - delta
    INEQUALITY = "inequality"
    IDENTITY = "identity"


@dataclass(frozen=True, repr=False, eq=False)
class Bound:
    derivation: Derivation
    kind: Kind
    theorem: Statement
    solution: Term | None = None  # such as m >= ...
    term: Term | None = None  # the closed form
    required: Term | None = None  # what the solution ensures: the last line is within its target
    solving: tuple[tuple[str, Term], ...] = ()
    tuning: Tuning | None = None
    name: str = ""
    title: str = ""
    summary: str = ""
    source: str = ""
    example: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        solving = [formula for _, formula in self.solving]
        require_unused(
            self.derivation.where, [self.theorem.conclusion, *self.theorem.assumptions, *solving]
        )

    @property
    def variable(self) -> str | None:
        if self.tuning:
            return self.tuning.variable
        return self.solution.args[0].name if self.solution else None

    @property
    def formula(self) -> Any:
        """The closed form as a sympy expression, or None if there is none."""
        return self.in_sympy(self.term)

    def in_sympy(self, term: Term | None, values: object = ()) -> Any:
        from symbolic_pac.syntax.sympy_terms import to_sympy

        symbols = {**self.derivation.symbols, **declared(values)}
        return None if term is None else to_sympy(term, symbols=symbols)

    @cached_property
    def failure(self) -> Term | None:
        """The line from which exact thresholds are taken."""
        if self.required is None:
            return None
        lines = [step.right for step in self.derivation.steps][self.derivation.marked or 0 :]
        return next(filter(is_numeric, lines))

    @cached_property
    def premises(self) -> tuple[Premise, ...]:
        """Those that the theorem rests on, apart from the ranges of its parameters."""
        used = {*self.theorem.assumptions, *self.audit.conditions}
        return tuple(
            premise
            for premise in self.derivation.given
            if not used.isdisjoint(premise.formulas) and not all(map(is_numeric, premise.formulas))
        )

    @cached_property
    def ranges(self) -> tuple[Term, ...]:
        """Every condition on the parameters, the variable included, that the theorem has."""
        given = formulas_in(self.derivation.given)
        used = {*self.theorem.assumptions, *self.audit.conditions}
        stated = free_variables(self.theorem.conclusion)
        usual = [f for f in STANDARD_RANGES if free_variables(f) <= stated]
        return tuple(f for f in given if (f in used or f in usual) and is_numeric(f))

    @cached_property
    def conditions(self) -> tuple[Term, ...]:
        """The conditions on the parameters alone."""
        return tuple(f for f in self.ranges if free_variables(f).isdisjoint(self._unknowns))

    @cached_property
    def _unknowns(self) -> set[str | None]:
        return {self.variable, *(self.tuning.chosen if self.tuning else ())}

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """The names that need a value before the bound has one."""
        needed = free_variables(with_plain_names(self.term or self.required or apply("and")))
        usual = [*("eps", "delta"), *sorted(needed)]
        return tuple(name for name in dict.fromkeys(usual) if name in needed - self._unknowns)

    @property
    def cites(self) -> tuple[str, ...]:
        return tuple(name for name in TABLE if name in self.theorem.cites)

    @property
    def assumed(self) -> tuple[str, ...]:
        """The names of the theorems that its author cites, and that nothing has checked."""
        return tuple(sorted(x.removeprefix(OWN) for x in self.theorem.cites if x.startswith(OWN)))

    @cached_property
    def audit(self) -> Audit:
        # A tuned bound has no closed form, and the search for its values shows that it can be met.
        premises = (self.derivation if self.tuning else self).theorem.assumptions
        ours = formulas_in([each for each in self.derivation.given if each.is_algorithm])
        given, stated = formulas_in(self.derivation.given), free_variables(self.theorem.conclusion)
        pinning = [f for f in given if f not in premises and stated & fairness.pinned(f)]
        doubtful = [f for f in (*premises, *pinning) if f not in ours]
        return audit(doubtful, given, self.derivation.theorem)

    @property
    def verdict(self) -> str:
        """Proved, unless a premise does more than describe a possible setting."""
        is_fair = self.audit.is_possible and not self.audit.doubts
        return "proved" if is_fair and not self.assumed else "assumed"

    def as_rule(self) -> Rule:
        """The whole chain as one step of another derivation."""
        return self.derivation.as_rule(self.name or "lemma", self.title)

    def solve(self, variable: object) -> Bound | Rearranged:
        """The same chain, solved for another variable.

        If that has no closed form, or the result has no target, `Rearranged` answers instead.
        """
        from symbolic_pac.derive.rearranging import rearranged
        from symbolic_pac.derive.solving import Requirement

        if (name := adopt(variable).name) == self.variable:
            return self
        other = rearranged(self, name)
        if self.required and other.solution:
            with suppress(DerivationError):
                solved = Requirement(self.derivation, self.required).solve(variable)
                return replace(solved, name=self.name, title=self.title, source=self.source)
        return other

    def best_constant(self, constant: object, digits: int = 5) -> tuple[str, str]:
        """A value that is refuted and one that is proved, in place of a constant of the bound.

        The question is what the last step of the solution allows, with the variable at its bound.
        """
        from symbolic_pac.derive.solving import best_constant_in

        return best_constant_in(self, adopt(constant), digits)

    def evaluate(self, values: Mapping[str, object]) -> Numbers:
        from symbolic_pac.derive.numbers import Numbers

        return Numbers(self, values)

    def at(self, **values: object) -> Any:
        """The certified integer, or for a real-valued bound its decimal.

        If a value is a formula, as in `H=3**n`, so is the answer: the closed form, in sympy.
        """
        from symbolic_pac.derive.numbers import formula_at, untied

        given, ties = untied(values, self.parameters)
        if ties:
            return self.in_sympy(formula_at(self, given, ties), values)
        numbers = self.evaluate(given)
        return numbers.value if numbers.count is None else numbers.count

    def exact(self, **values: object) -> int | None:
        """The least integer from which the unrelaxed bound meets the target."""
        return self.evaluate(values).exact

    def check(self, digits: int = 50, **values: object) -> list[Check]:
        """Both sides of each inequality by mpmath: at these values, or where the slack is least."""
        from symbolic_pac.derive.recheck import recheck

        return recheck(self, digits, self.evaluate(values).point if values else None)

    def order(self, variable: object = None, *, soft: bool = False, assume: object = ()) -> Any:
        """The simplest Θ form, or Õ if `soft`; or the order in one variable, the others fixed.

        `assume` may tie parameters, as in "d = n^2".
        """
        from symbolic_pac.prover.order import order_in, simplest_order

        if variable is None:
            return self.in_sympy(simplest_order(self.growth.term, *self._as(assume), soft=soft))
        return self.in_sympy(order_in(self.growth.term, adopt(variable).name, *self._as(assume)))

    def _as(self, assume: object) -> tuple[list[Term], dict[str, str]]:
        return [*formulas_in(assume), *self.growth.conditions], self.growth.directions

    def expansion(
        self, variable: object, terms: int = 3, *, exact: bool = False
    ) -> tuple[Any, Any]:
        """The leading terms in a variable, and the order of the rest.

        With `exact`, those of the real boundary of the unrelaxed bound.
        """
        from symbolic_pac.prover.order import leading_terms

        if self.growth.cites:
            raise DerivationError(f"only the order of {self.name or 'this bound'} is known")
        term = self._boundary if exact else self.growth.term
        if not (found := leading_terms(term, adopt(variable).name, terms, *self._as(()))):
            raise DerivationError(f"no expansion of {spoken(term)} in {variable} could be proved")
        return self.in_sympy(found.terms), self.in_sympy(found.remainder)

    def dominance(self, assume: object = ()) -> list[tuple[Any, Any]]:
        """Each term of the Θ form, with the condition under which it is the largest."""
        from symbolic_pac.prover.order import dominance

        return [
            (self.in_sympy(a), self.in_sympy(b))
            for a, b in dominance(self.growth.term, *self._as(assume))
        ]

    def is_polynomial(self, assume: object = ()) -> bool | None:
        """In the parameters that grow, 1/ε and 1/δ. None if that is undecided."""
        from symbolic_pac.prover.order import is_polynomial

        return is_polynomial(self.growth.term, *self._as(assume))

    @property
    def exact_formula(self) -> Any:
        """The real boundary of the unrelaxed bound, with Lambert's W where it needs that."""
        return self.in_sympy(self._boundary)

    @property
    def _boundary(self) -> Term:
        from symbolic_pac.prover.solve import exact_form

        if self.required and self.failure and self.variable:
            relation = apply(self.required.op, self.failure, self.required.args[1])
            if found := exact_form(relation, self.variable, self.ranges):
                return found
        raise DerivationError(f"{self.name or 'this result'} has no exact form")

    @cached_property
    def left_out(self) -> Term | None:
        """A term of the bound that the closed form lacks, which is then only a margin."""
        failure = self.derivation.start
        if self.term is None or failure.op != "pr" or self.term == self.derivation.last:
            return None
        held = set(subterms(self.term))
        lacking = [part for part in allowances(failure.args[0]) if part not in held]
        return next(iter([*lacking, *offsets(failure.args[0])]), None)

    def require_whole(self) -> None:
        """Before the closed form stands for the bound."""
        if self.left_out:
            raise DerivationError(
                f"{self.name or 'this result'} also holds {spoken(self.left_out)}, so its closed "
                "form is only a margin: bound that term first"
            )

    @property
    def growth(self) -> Growth:
        self.require_whole()
        if self.term is None or not is_numeric((found := growth_of(self.term)).term):
            raise DerivationError(f"{self.name or 'this result'} has no closed form in parameters")
        return found

    def latex(self, notation: Notation | None = None) -> str:
        from symbolic_pac.derive.writing import Writer

        return Writer(self, "latex", notation).document()

    def markdown(self, notation: Notation | None = None) -> str:
        from symbolic_pac.derive.writing import Writer

        return Writer(self, "markdown", notation).document()

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def __repr__(self) -> str:
        from symbolic_pac.derive.writing import Writer

        return Writer(self, "unicode").document()
