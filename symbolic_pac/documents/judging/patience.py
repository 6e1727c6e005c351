"""How much work the proof of a step may take. That follows from the document, never the clock.

A short document gets the most for each step. A long one starts with less. From there the amount
grows whenever much work led to a proof, and shrinks whenever it led nowhere.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TypeVar

from symbolic_pac import limits
from symbolic_pac.prover.budget import Budget
from symbolic_pac.prover.work import OutOfWorkError, allowing

Value = TypeVar("Value")
_LOWEST, _LOWEST_AT_FIRST, _HIGHEST = -6, -4, 15
_FEWEST_STEPS = 400
_SIGNS_FOR_A_LEVEL = 3
_SECOND_TRIES = 2
_RESERVE, _REFILL = 3.0, 0.1  # in long tries


class Effort:
    """What all the searches for one proof share."""

    def __init__(self, most: int) -> None:
        self.most, self.spent = most, 0

    def encourage(self, is_understood: bool) -> None:
        """Models speak for the claim, which makes a proof far more likely."""
        most = limits.STEP_WORK // 8
        self.most = max(self.most, most if is_understood else min(most, patience().work))

    def on(self, search: Callable[[], Value | None], most: float | None = None) -> Value | None:
        """With what is left, unless it is given an amount of its own."""
        allowed = self.most - self.spent if most is None else most
        with suppress(OutOfWorkError), allowing(allowed) as used:
            try:
                return search()
            finally:
                self.spent += min(used.spent, max(0, math.ceil(allowed)))
        return None


class Patience:
    def __init__(self, signs: int) -> None:
        # Each level below 0 halves the work. Those above it only put that off.
        self._level = max(_LOWEST_AT_FIRST, _HIGHEST - signs // _SIGNS_FOR_A_LEVEL)
        self._highest = max(0, self._level)
        self.second_tries = _SECOND_TRIES  # that may still fail
        self._reserve = _RESERVE  # that long tries may still waste

    @property
    def work(self) -> int:
        return limits.STEP_WORK >> max(0, -self._level)

    @property
    def is_full(self) -> bool:
        """The document is short, and has not yet wasted much."""
        return self._level >= 0 and self._highest > 0

    @property
    def is_short(self) -> bool:
        return self._level <= _LOWEST_AT_FIRST

    def within(self, budget: Budget) -> Budget:
        """For analysis alone, which seldom fails and so is never cut very short."""
        return Budget(min(budget.steps, max(_FEWEST_STEPS, self.work // 100)), budget.seconds)

    def effort(self, is_understood: bool) -> Effort:
        """Where part of a step has no meaning, its proof is short or there is none."""
        is_spared = not (is_understood or self.is_full)
        return Effort(min(self.work, limits.STEP_WORK // 32) if is_spared else self.work)

    def at_length(
        self, attempt: Callable[[Effort], Value | None], is_understood: bool = True
    ) -> Value | None:
        """For a step that no model contradicts. Only a failure draws on the reserve."""
        self._reserve = min(_RESERVE, self._reserve + _REFILL)
        whole = limits.STEP_WORK // 3
        share = 20 if self._reserve <= 0 else 1 if is_understood or self.is_full else 4
        found = attempt(effort := Effort(whole // share))
        self._reserve += 1 / 2 if found else -effort.spent / whole
        return found

    def renew(self) -> None:
        """For a new theorem, which must not pay for the work that earlier ones wasted."""
        self.second_tries = max(self.second_tries, 1)
        self._reserve = max(self._reserve, 1)

    def note(self, effort: Effort, has_paid: bool) -> None:
        if effort.spent > effort.most // 4:
            self._level = min(self._highest, max(_LOWEST, self._level + (1 if has_paid else -2)))


_CURRENT: ContextVar[Patience | None] = ContextVar("the patience with a document", default=None)


def patience() -> Patience:
    return _CURRENT.get() or Patience(0)


@contextmanager
def with_patience(signs: int) -> Iterator[None]:
    """For a document that has so many relation signs."""
    token = _CURRENT.set(Patience(signs))
    try:
        yield
    finally:
        _CURRENT.reset(token)
