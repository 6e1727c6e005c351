"""A theorem of the kernel, together with the way in which its author writes it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from symbolic_pac.kernel.terms import Term
from symbolic_pac.kernel.theorem import Claim, Theorem, require
from symbolic_pac.theory.abbreviation import abbreviated
from symbolic_pac.theory.elaboration import AT_HAND, elaborated, is_granted


@dataclass(frozen=True)
class Statement:
    assumptions: tuple[Term, ...]
    conclusion: Term
    kernel: Theorem

    @staticmethod
    def of(theorem: Theorem, conclusion: Term, given: Iterable[Term]) -> Statement:
        """`given` are the premises as they were written."""
        require(elaborated(conclusion) == theorem.conclusion, "this is not what was proved")
        written = {elaborated(formula): formula for formula in given}
        used = [
            formula
            for formula in theorem.assumptions
            if not (is_granted(formula) or formula == AT_HAND)
        ]
        return Statement(tuple(written.get(f) or abbreviated(f) for f in used), conclusion, theorem)

    @property
    def cites(self) -> frozenset[str]:
        return self.kernel.cites

    @property
    def claim(self) -> Claim:
        return Claim(self.assumptions, self.conclusion)
