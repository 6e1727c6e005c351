"""The best constant that a claim allows, between a value proved and a value refuted."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from flint import fmpq

from symbolic_pac import limits, prover
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.counterexample import Counterexample, confirm
from symbolic_pac.kernel.terms import Term, num, substitute
from symbolic_pac.kernel.theorem import Claim, Theorem
from symbolic_pac.prover.budget import DEFAULT, Budget


@dataclass(frozen=True)
class Bracket:
    holds_at: Term
    theorem: Theorem
    fails_at: Term
    counterexample: Counterexample


def best_constant(
    claim: Claim, name: str, *, digits: int = 5, budget: Budget = DEFAULT
) -> Bracket | None:
    """Bracket the positive value of `name` at which the claim turns from false to true.

    The ends are neighbours at `digits` significant digits, or as close as the prover can get.
    """
    search = _Bracketing(claim, name, digits, budget)
    start = search.refuted(0)
    for decade in range(1, limits.CONSTANT_DECADES + 1):
        for way in (1, -1):
            near, far = ((decade + back) * way * search.per_decade for back in (-1, 0))
            if search.refuted(far) != start:
                return search.bracket(*((near, far) if start else (far, near)))
    return None


class _Bracketing:
    """Over the positive decimals of so many digits, numbered in order with 1 at place 0."""

    def __init__(self, claim: Claim, name: str, digits: int, budget: Budget) -> None:
        self.claim, self.name, self.budget = claim, name, budget
        self.first: int = 10 ** (digits - 1)
        self.per_decade = 9 * self.first
        self.witnesses: dict[int, Counterexample] = {}

    def value(self, place: int) -> Term:
        decade, offset = divmod(place, self.per_decade)
        return num(fmpq(self.first + offset, self.first) * fmpq(10) ** decade)

    def claim_at(self, place: int) -> Claim:
        values = {self.name: self.value(place)}
        assumptions = tuple(substitute(a, values) for a in self.claim.assumptions)
        return Claim(assumptions, substitute(self.claim.conclusion, values))

    def refuted(self, place: int) -> bool:
        claim, witness = self.claim_at(place), None
        if self.witnesses:  # the latest counterexample often serves again
            with suppress(PacError):
                witness = confirm(claim, next(reversed(self.witnesses.values())).point)
        if witness := witness or prover.find_counterexample(claim, self.budget):
            self.witnesses[place] = witness
        return witness is not None

    def bracket(self, false: int, true: int) -> Bracket | None:
        way = 1 if true > false else -1
        while abs(true - false) > 1:
            middle = (true + false) // 2
            false, true = (middle, true) if self.refuted(middle) else (false, middle)
        gap = 1
        while gap <= 10 * self.per_decade:
            if theorem := prover.find_proof(self.claim_at(place := false + way * gap), self.budget):
                return Bracket(self.value(place), theorem, self.value(false), self.witnesses[false])
            gap *= 10
        return None
