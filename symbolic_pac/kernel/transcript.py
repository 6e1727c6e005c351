"""A theorem's whole proof as data: each call of a rule, after the calls that it rests on.

An argument is a term (its row of `terms`), an earlier theorem ([its row of `steps`]), a string,
{"number": n}, or {"values": {name: term}}. Replay makes the same calls, so nothing here is trusted.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from typing import Any

from flint import fmpq

from symbolic_pac import limits
from symbolic_pac.errors import LimitError, PacError, RejectedError
from symbolic_pac.kernel import laws, logic
from symbolic_pac.kernel.analysis import saving
from symbolic_pac.kernel.analysis.proof import Proof
from symbolic_pac.kernel.laws import by_form
from symbolic_pac.kernel.terms import Term, is_well_formed, num, size
from symbolic_pac.kernel.theorem import RULES, Call, Claim, Theorem, require

_ = laws, logic, by_form  # importing them fills `RULES`


class Writer:
    """`named` says which theorems to refer to by name, in place of their proofs."""

    def __init__(self, named: Callable[[Theorem], str | None] = lambda _: None) -> None:
        self.terms: list[list[Any]] = []
        self.steps: list[list[Any]] = []
        self._named, self._places = named, dict[object, int]()

    def term(self, term: Term) -> int:
        label = str(term.value) if term.op == "num" else term.name
        row = (term.op, label, *map(self.term, term.args))
        if row not in self._places:
            self._places[row] = len(self.terms)
            self.terms.append(list(row))
        return self._places[row]

    def claim(self, claim: Claim) -> list[int]:
        return [self.term(formula) for formula in (claim.conclusion, *claim.assumptions)]

    def step(self, theorem: Theorem) -> int:
        key = (theorem.claim, theorem.cites, theorem.objects)
        if key not in self._places:
            row = self._row(theorem)
            self._places[key] = len(self.steps)
            self.steps.append(row)
        return self._places[key]

    def _row(self, theorem: Theorem) -> list[Any]:
        if name := self._named(theorem):
            return ["lemma", name]
        if isinstance(theorem.proof, Proof) and isinstance(claim := theorem.proof.goal, Claim):
            return ["analysis", self.claim(claim), saving.tables(theorem.proof)]
        if not isinstance(theorem.proof, Call):
            raise PacError("a proof about orders of growth or thresholds has no certificate")
        return [theorem.proof.rule, *map(self._argument, theorem.proof.arguments)]

    def _argument(self, value: object) -> object:
        if isinstance(value, Term):
            return self.term(value)
        if isinstance(value, Theorem):
            return [self.step(value)]
        if isinstance(value, Mapping):
            return {"values": {name: self.term(term) for name, term in value.items()}}
        return {"number": value} if isinstance(value, int) else value


def _require_small(*terms: Term) -> None:
    """Shared parts can double a term with every row, and an instance with every step."""
    if max(map(size, terms)) > limits.CERTIFICATE_STEPS:
        raise LimitError(f"a term may have at most {limits.CERTIFICATE_STEPS:,} parts")


class Reader:
    def __init__(self, data: Mapping[str, Any], lemma: Callable[[str], Theorem] | None = None):
        self._rows, self._steps, self._lemma = data["terms"], data["steps"], lemma
        self._terms: dict[int, Term] = {}

    def term(self, place: int) -> Term:
        if place not in self._terms:
            op, label, *parts = self._rows[place]
            require(all(0 <= part < place for part in parts), "a term holds a later one")
            require(
                isinstance(op, str) and isinstance(label, str), "a term starts with two strings"
            )
            args = tuple(map(self.term, parts))
            term = num(fmpq(label)) if op == "num" else Term(op, args, label)
            require(is_well_formed(term), f"{op} has the wrong arguments")
            _require_small(term)
            self._terms[place] = term
        return self._terms[place]

    def claim(self, places: list[int]) -> Claim:
        conclusion, *assumptions = map(self.term, places)
        return Claim(tuple(assumptions), conclusion)

    def theorem(self) -> Theorem:
        """That of the last step."""
        done: list[Theorem] = []
        deadline = time.thread_time() + limits.CERTIFICATE_SECONDS
        for place, (rule, *arguments) in enumerate(self._steps):
            if time.thread_time() > deadline:
                raise LimitError(f"a certificate may take at most {limits.CERTIFICATE_SECONDS} s")
            try:
                done.append(self._step(rule, arguments, done))
            except RejectedError as error:
                raise RejectedError(f"step {place} ({rule!s:.40}): {error}") from None
            _require_small(done[-1].conclusion, *done[-1].assumptions)
        return done[-1]

    def _step(self, rule: str, arguments: list[Any], done: list[Theorem]) -> Theorem:
        if rule == "lemma" and self._lemma:
            return self._lemma(*arguments)
        if rule == "analysis":
            return saving.replayed(self.claim(arguments[0]), arguments[1])
        require(rule in RULES, "there is no such rule")
        return RULES[rule](*(self._argument(each, done) for each in arguments))

    def _argument(self, value: Any, done: list[Theorem]) -> object:
        match value:
            case int():
                return self.term(value)
            case [int() as place]:
                return done[place]
            case {"values": dict() as values}:
                return {name: self.term(place) for name, place in values.items()}
            case {"number": int() as number}:
                return number
            case str():
                return value
        raise ValueError("an argument of an unknown kind")
