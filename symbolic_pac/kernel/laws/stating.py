"""How a law is written down, and the symbols that it leaves open."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from symbolic_pac.kernel.language import symbol
from symbolic_pac.kernel.terms import Term, var
from symbolic_pac.kernel.theorem import Claim

a, b, c, i, j, k, m, n, s, t, x, y, z = map(var, "abcijkmnstxyz")
A, B, D, P, Q = map(var, "ABDPQ")  # two sets and three distributions
f, g, p, X, Y = map(symbol, "fgpXY")  # p is a predicate


@dataclass(frozen=True)
class Law:
    name: str
    title: str
    forms: Mapping[str, Claim] = field(default_factory=dict)
    source: str = ""  # of a cited theorem
    words: str = ""  # in place of forms, where analysis has it built in


def holds(conclusion: Term, *conditions: Term) -> Claim:
    return Claim(conditions, conclusion)
