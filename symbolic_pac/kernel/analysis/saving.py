"""A proof of analysis as tables of data, and its replay.

A step gives a rule, its parameters and the earlier steps that prove its premises. Goals are not
stored: replay computes each from the claim.
"""

from __future__ import annotations

import time
from typing import Any

from flint import fmpq

from symbolic_pac import limits
from symbolic_pac.errors import LimitError, RejectedError
from symbolic_pac.kernel.analysis.context import Context, Goal
from symbolic_pac.kernel.analysis.polynomial import (
    Atom,
    Monomial,
    Poly,
    as_exponent,
    as_fmpq,
    atom,
    expanded,
    times,
)
from symbolic_pac.kernel.analysis.proof import Proof, Step, conclude, infer, theorem
from symbolic_pac.kernel.theorem import Claim, Theorem, require


def tables(proof: Proof) -> dict[str, list[Any]]:
    writer = _Writer()
    writer.step(proof)
    return writer.rows


def replayed(claim: Claim, data: dict[str, Any]) -> Theorem:
    return theorem(_Reader(data).proof(claim, len(data["steps"]) - 1))


class _Writer:
    def __init__(self) -> None:
        self.rows: dict[str, list[Any]] = {"atoms": [], "contexts": [], "steps": []}
        self.places: dict[object, int] = {}

    def _filed(self, table: str, item: object, row: object) -> int:
        self.places[item] = len(self.rows[table])
        self.rows[table].append(row)
        return self.places[item]

    def atom(self, part: Atom) -> int:
        if part in self.places:
            return self.places[part]
        return self._filed("atoms", part, [part.kind, part.name, *map(self.poly, part.args)])

    def poly(self, poly: Poly) -> list[Any]:
        return [[str(c), *[[self.atom(a), str(as_fmpq(e))] for a, e in m]] for m, c in poly.ordered]

    def param(self, value: object) -> object:
        if isinstance(value, Context) and value not in self.places:
            facts = [[self.poly(fact), strict] for fact, strict in value.facts.items()]
            integers = map(self.poly, sorted(value.integers, key=lambda poly: poly.text))
            self._filed("contexts", value, [facts, list(integers)])
        if isinstance(value, Context):
            return {"context": self.places[value]}
        if isinstance(value, Atom):
            return {"atom": self.atom(value)}
        if isinstance(value, Poly):
            return {"poly": self.poly(value)}
        return list(map(self.param, value)) if isinstance(value, tuple) else value

    def step(self, proof: Proof) -> int:
        if proof in self.places:
            return self.places[proof]
        parts = list(map(self.step, proof.parts))
        return self._filed("steps", proof, [proof.step.rule, self.param(proof.step.params), parts])


class _Reader:
    def __init__(self, data: dict[str, Any]) -> None:
        self.steps, self.atoms = data["steps"], list[Atom]()
        self.deadline = time.thread_time() + limits.CERTIFICATE_SECONDS
        self.done: dict[tuple[Goal | Claim, int], Proof] = {}
        for kind, name, *args in data["atoms"]:
            self.atoms.append(atom(kind, *map(self.poly, args), name=str(name)))
        self.contexts = [
            Context(
                {self.poly(p): bool(strict) for p, strict in facts},
                frozenset(map(self.poly, whole)),
            )
            for facts, whole in data["contexts"]
        ]

    def poly(self, rows: list[Any]) -> Poly:
        pairs = []
        for c, *powers in rows:
            monomial: Monomial = ()
            for place, exponent in powers:
                require(fmpq(exponent), "an exponent is 0")
                monomial = times(monomial, ((self.atoms[place], as_exponent(fmpq(exponent))),))
            pairs.append((monomial, fmpq(c)))
        return expanded(pairs)

    def param(self, value: Any) -> object:
        match value:
            case {"atom": place}:
                return self.atoms[place]
            case {"poly": rows}:
                return self.poly(rows)
            case {"context": place}:
                return self.contexts[place]
            case int():
                return value
            case list():
                return tuple(map(self.param, value))
        raise ValueError("a parameter of an unknown kind")

    def proof(self, goal: Goal | Claim, place: int) -> Proof:
        if (goal, place) not in self.done:
            if len(self.done) > limits.CERTIFICATE_STEPS:
                raise LimitError(
                    f"a certificate may take at most {limits.CERTIFICATE_STEPS:,} steps"
                )
            if time.thread_time() > self.deadline:
                raise LimitError(f"a certificate may take at most {limits.CERTIFICATE_SECONDS} s")
            rule, params, parts = self.steps[place]
            try:
                inference = infer(goal, Step(rule, tuple(map(self.param, params))))
                require(len(parts) == len(inference.premises), "a premise is not proved")
                require(all(0 <= part < place for part in parts), "it rests on a later step")
            except RejectedError as error:
                raise RejectedError(f"step {place} ({rule!s:.40}): {error}") from None
            proofs = list(map(self.proof, inference.premises, parts))
            self.done[goal, place] = conclude(inference, proofs)
        return self.done[goal, place]
