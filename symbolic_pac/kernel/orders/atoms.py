"""The atoms of expansions, and the signs of polynomials in those that settle.

Atoms that settle make up coefficients: pi, variables with a positive limit, remainders with any
real limit, and logs and exponentials of these. A coefficient is continuous in them, so if it is
positive wherever they may lie, its limit is positive. The other atoms make up scales: a growing
variable, its iterated logs, and exponentials of monomials that hold a scale.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq, fmpz

from symbolic_pac import limits
from symbolic_pac.kernel.numbers import UnsureError, enclose, sign
from symbolic_pac.kernel.orders.polynomials import (
    UNITY,
    Monomial,
    Polynomial,
    add,
    combined,
    constant,
    multiply,
    rational,
    scaled,
    subtract,
)
from symbolic_pac.kernel.terms import Term, apply, free_variables, joined, num, var
from symbolic_pac.kernel.theorem import Theorem, require

# Given assumptions and a term, it may offer a theorem that the term is > 0, < 0 or = 0.
Lemmas: TypeAlias = Callable[[tuple[Term, ...], Term], Theorem | None]

REMAINDER = "remainder "  # begins the name of a remainder; no parsed name has a space
_SMOOTH_BITS = 12


class Atom(NamedTuple):
    kind: str  # tower (name, level), exp (monomial), log (coefficient), positive (term), remainder
    of: Any


class Atoms:
    def __init__(self, facts: tuple[Term, ...], lemmas: Lemmas) -> None:
        self.facts, self.lemmas = facts, lemmas
        self.cites: set[str] = set()
        self.atoms: list[Atom] = []
        self.numbers: dict[Atom, int] = {}
        self.signs: list[int | None] = []
        self.scales: set[int] = set()

    def atom(self, kind: str, of: Hashable, exponent: int | fmpq = 1) -> Polynomial:
        atom = Atom(kind, of)
        if atom not in self.numbers:
            self.numbers[atom] = number = len(self.atoms)
            self.atoms.append(atom)
            self.signs.append(None if kind in ("log", "remainder") else 1)
            if kind == "tower" or (kind == "exp" and self.scale_of(atom.of)):
                self.scales.add(number)
            if kind == "log":
                self.signs[number] = self._plain_sign(subtract(dict(atom.of), constant(1))) or None
        return {combined(UNITY, frozenset({(self.numbers[atom], 1)}), exponent): fmpq(1)}

    def remainder(self, *identity: Hashable) -> Polynomial:
        """Some bounded quantity. Equal identities must mean the same quantity."""
        return self.atom("remainder", identity)

    def scale_of(self, monomial: Monomial) -> Monomial:
        return frozenset(pair for pair in monomial if pair[0] in self.scales)

    def is_positive_product(self, p: Polynomial) -> bool:
        if len(p) != 1:
            return False
        ((monomial, number),) = p.items()
        return number > 0 and all(self.signs[atom] == 1 for atom, _ in monomial)

    def exact_log(self, p: Polynomial) -> Polynomial:
        """Of a product of positive atoms, or of a positive coefficient."""
        if not self.is_positive_product(p):
            return self.atom("log", frozenset(p.items()))
        ((monomial, number),) = p.items()
        parts = [scaled(self._log_of_atom(atom), q) for atom, q in monomial]
        for whole, side in ((number.p, 1), (number.q, -1)):
            for factor, count in fmpz(whole).factor_smooth(_SMOOTH_BITS):
                logarithm = self.atom("log", frozenset(constant(factor).items()))
                parts.append(scaled(logarithm, side * count))
        return add(*parts)

    def _log_of_atom(self, number: int) -> Polynomial:
        kind, of = self.atoms[number]
        if kind == "tower":
            return self.atom("tower", (of[0], of[1] + 1))
        if kind == "exp":
            return {of: fmpq(1)}
        return self.atom("log", frozenset({(frozenset({(number, 1)}), fmpq(1))}))

    def exact_exp(self, monomial: Monomial, q: fmpq) -> Polynomial:
        """exp(q * monomial), with a logarithm cancelled."""
        if [exponent for _, exponent in monomial] == [1]:
            kind, of = self.atoms[next(iter(monomial))[0]]
            if kind == "tower" and of[1] > 0:
                return self.atom("tower", (of[0], of[1] - 1), q)
            base = dict(of) if kind == "log" else {}
            if list(base.values()) == [1] and self.is_positive_product(base):
                return {combined(UNITY, next(iter(base)), q): fmpq(1)}
            whole = int(q.floor())
            if (n := rational(base)) and n.height_bits() * abs(whole) <= limits.PRECISION_BITS:
                return scaled(self.atom("exp", monomial, q - whole), n**whole)
            if base and q == whole and 0 < whole <= 4:
                return multiply(*[base] * whole)
        return self.atom("exp", monomial, q)

    def _plain_sign(self, p: Polynomial, *, by_logs: bool = True) -> int | None:
        signs = [self._sign_of_product(monomial, number) for monomial, number in p.items()]
        if None not in signs and len(set(signs)) <= 1:
            return signs[0] if signs else 0
        if not free_variables(term := self.term(p)):
            try:
                return sign(enclose(term))
            except UnsureError:
                return None
        if by_logs and len(p) == 2:
            less, more = ({m: abs(n)} for m, n in sorted(p.items(), key=lambda item: item[1]))
            if set(signs) == {1, -1} and all(map(self.is_positive_product, (less, more))):
                gap = subtract(self.exact_log(more), self.exact_log(less))
                return self._plain_sign(gap, by_logs=False)
        return None

    def _sign_of_product(self, monomial: Monomial, number: fmpq) -> int | None:
        """An atom that may be negative has only whole exponents."""
        signs = [self.signs[atom] for atom, _ in monomial]
        if None in signs:
            return None
        flips = sum(int(q) for atom, q in monomial if self.signs[atom] == -1)
        return sign(number) * (-1 if flips % 2 else 1)

    def coefficient_sign(self, p: Polynomial) -> int | None:
        if (plain := self._plain_sign(p)) is not None:
            return plain
        return self._proved_sign(self.essential_part(p))

    def essential_part(self, p: Polynomial) -> Term:
        """Without the positive factors that all its terms share."""
        shared = frozenset(pair for pair in frozenset.intersection(*p) if self.signs[pair[0]] == 1)
        return self.term({monomial - shared: q for monomial, q in p.items()})

    def _proved_sign(self, term: Term) -> int | None:
        names = sorted(name for name in free_variables(term) if not name.startswith(REMAINDER))
        assumptions = (*(var(name) > 0 for name in names), *self.facts)
        if (lemma := self.lemmas(assumptions, term)) is None:
            return None
        meanings = {term > 0: 1, term < 0: -1, apply("eq", term, 0): 0}
        require(type(lemma) is Theorem, "a lemma must be a theorem")
        require(lemma.conclusion in meanings, "a lemma must give the sign of the coefficient")
        require(set(lemma.assumptions) <= set(assumptions), "a lemma may assume only the ranges")
        self.cites |= lemma.cites
        return meanings[lemma.conclusion]

    def term(self, p: Polynomial) -> Term:
        parts = []
        for monomial, number in p.items():
            powers = [self._power_term(atom, q) for atom, q in sorted(monomial)]
            parts.append(apply("mul", number, *powers) if powers else num(number))
        return joined("add", parts)

    def _power_term(self, number: int, q: int | fmpq) -> Term:
        kind, of = self.atoms[number]
        if kind == "exp":
            return apply("exp", self.term({of: fmpq(q)}))
        if kind == "tower":
            base = tower(*of)
        elif kind == "log":
            base = apply("log", self.term(dict(of)))
        else:
            base = of if kind == "positive" else var(f"{REMAINDER}{number}")
        return base if q == 1 else base**q


def tower(name: str, level: int) -> Term:
    return apply("log", tower(name, level - 1)) if level else var(name)
