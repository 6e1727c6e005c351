"""The least integer from which a relation always holds.

A secant search finds where it last turns true, and the kernel certifies all that lies beyond.
"""

from __future__ import annotations

from contextlib import suppress
from itertools import pairwise

from flint import arb, fmpz

from symbolic_pac import limits, prover
from symbolic_pac.errors import LimitError, PacError, RejectedError
from symbolic_pac.kernel.numbers import (
    PRECISIONS,
    Evaluation,
    Point,
    UndefinedError,
    UnsureError,
    holds,
    precision,
)
from symbolic_pac.kernel.tails import holds_throughout
from symbolic_pac.kernel.terms import NEGATED, Term, apply, free_variables, num, substitute, var
from symbolic_pac.kernel.theorem import Claim, Theorem
from symbolic_pac.prover.budget import DEFAULT, QUICK, Budget
from symbolic_pac.syntax.entry_points import takes_sympy

INEQUALITIES = ("le", "lt", "ge", "gt")
_FAR_BITS = 1000


class NoAnswerError(PacError):
    """There is no such integer, or none could be certified."""


@takes_sympy
def threshold(relation: Term, variable: str, point: Point | None = None, *, lowest: int = 1) -> int:
    """The least integer, not below `lowest`, from which the relation is always defined and true."""
    relation = substitute(relation, point or {})
    if relation.op == "and":
        return max((threshold(p, variable, lowest=lowest) for p in relation.args), default=lowest)
    if relation.op not in INEQUALITIES:
        raise NoAnswerError("a threshold needs an inequality")
    if missing := sorted(free_variables(relation) - {variable}):
        raise NoAnswerError(f"it needs a value for {', '.join(missing)}")
    try:
        return _Thresholds(relation, variable).threshold(lowest)
    except LimitError as error:
        raise NoAnswerError(str(error)) from None


class _Thresholds:
    def __init__(self, relation: Term, name: str) -> None:
        self.relation, self.name = relation, name
        self.sides = relation.args if relation.op in ("le", "lt") else relation.args[::-1]
        self.truths: dict[int, bool] = {}
        self.gaps: dict[int, arb] = {}
        self.ties: dict[int, Theorem] = {}
        self.ranges_left = limits.THRESHOLD_RANGES
        self.bits = PRECISIONS[0]
        self.logarithmic = var(name) not in relation.args  # whichever gap is nearer to a line

    def threshold(self, lowest: int) -> int:
        start = lowest
        while True:
            if not self.true_at(start):
                start = self._first_true_after(start)
            failure = self._failure_from(start)
            if failure is None:
                return start
            start = failure

    def true_at(self, n: int) -> bool:
        """A point where the relation is undefined counts as false."""
        if n not in self.truths:
            try:
                self.truths[n] = self._measured(n)
            except UndefinedError as error:
                if n.bit_length() > _FAR_BITS:
                    raise NoAnswerError(
                        f"the relation is undefined at {_short(n)}: {error}"
                    ) from None
                self.truths[n] = False
        return self.truths[n]

    def _measured(self, n: int) -> bool:
        with suppress(UnsureError), precision(self._bits_for(n)):
            small, large = map(Evaluation({self.name: num(n)}).value, self.sides)
            if large > small or large < small:
                by_ratio = self.logarithmic and small > 0 and large > 0
                self.gaps[n] = (arb(large) / arb(small)).log() if by_ratio else arb(large - small)
                return bool(large > small)
        there = substitute(self.relation, {self.name: num(n)})
        if (truth := holds(there)) is not None:
            self.bits = max(self.bits, PRECISIONS[1])
            return truth
        if tie := prover.find_proof(Claim((), there)):
            self.ties[n] = tie
        elif not prover.find_proof(Claim((), apply(NEGATED[there.op], *there.args))):
            raise NoAnswerError(f"the relation could not be decided at {self.name} = {_short(n)}")
        return n in self.ties

    def _bits_for(self, n: int) -> int:
        return self.bits + 2 * n.bit_length()

    def _further(self, n: int) -> int:
        if n.bit_length() > limits.THRESHOLD_BITS:
            raise NoAnswerError(f"no threshold was certified below 2^{limits.THRESHOLD_BITS}")
        return 1 if n < 1 else n << max(3, n.bit_length() // 2)

    def _first_true_after(self, low: int) -> int:
        """Some integer above `low` at which the relation turns true."""
        opposite = apply(NEGATED[self.relation.op], *self.relation.args)
        high = self._further(low)
        while not self.true_at(high):
            if high.bit_length() > 24:  # rare, so worth asking whether it ever turns true
                with suppress(RejectedError):
                    holds_throughout(opposite, self.name, high, bits=self._bits_for(high))
                    raise NoAnswerError(f"the relation fails for all large {self.name}")
            low, high = high, self._further(high)
        last, newest, tries = low, high, 0
        while high - low > 1:
            tries += 1
            guess = self._secant(last, newest) if tries % 8 else None
            if guess is None or not low <= guess <= high:
                wide = low > 0 and high > 4 * low
                guess = int(fmpz(low * high).isqrt()) if wide else (low + high) // 2
            last, newest = newest, min(max(guess, low + 1), high - 1)
            low, high = (low, newest) if self.true_at(newest) else (newest, high)
        return high

    def _secant(self, a: int, b: int) -> int | None:
        if a not in self.gaps or b not in self.gaps:
            return None
        with precision(self._bits_for(max(a, b))):
            move = self.gaps[b] * (a - b) / (self.gaps[b] - self.gaps[a])
            if not abs(move) < arb(2) ** (2 * limits.THRESHOLD_BITS):
                return None
            return b + int(move.mid().ceil().mid().unique_fmpz())

    def _certified(self, low: int, high: int | None) -> bool:
        self.ranges_left -= 1
        if self.ranges_left < 0:
            raise NoAnswerError(f"the relation could not be certified from {_short(low)} on")
        with suppress(RejectedError):
            start, bits = self.ties.get(low), self._bits_for(high or low)
            holds_throughout(self.relation, self.name, low, high, start=start, bits=bits)
            return True
        return False

    def _failure_from(self, start: int) -> int | None:
        """An integer past `start` where the relation fails, or None if it is certain to hold."""
        marks = [start]
        while not self._certified(marks[-1], None):
            budget = {2: QUICK, 6: DEFAULT}.get(len(marks))
            marks.append(self._further(marks[-1]))
            if not self.true_at(marks[-1]):
                return marks[-1]
            if budget == DEFAULT and (far := self._far_failure(marks[-1])):
                return far
            if budget and self._proved_from(start, budget):
                return None
            if budget and self._proved_from(marks[-1], budget):
                break
        pending = list(pairwise(marks))
        while pending:
            low, high = pending.pop()  # both ends are known to hold
            if high - low > 1 and not self._certified(low, high):
                middle = (low + high) // 2
                if not self.true_at(middle):
                    return middle
                pending += [(low, middle), (middle, high)]
        return None

    def _far_failure(self, n: int) -> int | None:
        """Looking is far cheaper than a search for a proof that does not exist."""
        with suppress(NoAnswerError, LimitError):
            while self.true_at(n):
                n = self._further(n)
            return n
        return None

    def _proved_from(self, low: int, budget: Budget) -> bool:
        x = var(self.name)
        return (
            prover.find_proof(Claim((apply("integer", x), x >= low), self.relation), budget)
            is not None
        )


def _short(n: int) -> str:
    return str(n) if n.bit_length() < 100 else f"about 2^{n.bit_length() - 1}"
