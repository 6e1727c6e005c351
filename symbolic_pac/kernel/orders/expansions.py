"""A term as a polynomial in atoms, equal to it from some point on. Every domain is checked.

Factorials and binomial coefficients are read through the gamma function.
"""

from __future__ import annotations

import math
from collections.abc import Collection
from contextlib import suppress
from functools import reduce

from flint import fmpq

from symbolic_pac import limits
from symbolic_pac.errors import LimitError
from symbolic_pac.kernel.orders.atoms import REMAINDER, Lemmas
from symbolic_pac.kernel.orders.polynomials import (
    Polynomial,
    add,
    constant,
    multiply,
    rational,
    scaled,
    subtract,
)
from symbolic_pac.kernel.orders.scales import OpenError, Scales
from symbolic_pac.kernel.terms import PI, E, Term, apply, free_variables, num, substitute, var
from symbolic_pac.kernel.theorem import Claim, Theorem

_UNROLLED = 200


class Expansion(Scales):
    """The variables in `growing` grow independently, and the rest have positive limits.

    `centres` pairs some of the rest with terms that have the same limits.
    """

    def __init__(
        self,
        growing: Collection[str],
        facts: tuple[Term, ...],
        lemmas: Lemmas,
        order: int,
        centres: tuple[tuple[str, Term], ...] = (),
    ) -> None:
        super().__init__(facts, lemmas, order)
        self.growing, self.centres = growing, centres
        self._expanded: dict[Term, Polynomial] = {}
        self._unrolled = 0

    def of(self, term: Term) -> Polynomial:
        if term not in self._expanded:
            self._expanded[term] = self.trimmed(self._expand(term))
        return self._expanded[term]

    def _proved_sign(self, term: Term) -> int | None:
        limit = term
        for name, centre in self.centres:
            limit = substitute(limit, {name: centre})
        if limit != term:
            there = self._fresh(self.growing)
            with suppress(OpenError):
                sign = there.sign(value := there.of(limit))
                if sign and there.trend_of(scaled(value, sign)) == 0:
                    return sign
        return super()._proved_sign(term)

    def _fresh(self, growing: Collection[str]) -> Expansion:
        other = Expansion(growing, self.facts, self.lemmas, self.order)
        other.cites = self.cites
        return other

    def _expand(self, term: Term) -> Polynomial:
        of = self.of
        match term.op, term.args:
            case "num", _:
                return constant(term.value)
            case "var", _ if term.name in self.growing:
                return self.atom("tower", (term.name, 0))
            case "var", _ if term.name.startswith(REMAINDER):
                return self.remainder(term)
            case "var" | "pi", _:
                return self.atom("positive", term)
            case "e", _:
                return self.exp(constant(1))
            case "add", parts:
                return add(*map(of, parts))
            case "mul", parts:
                return multiply(*map(of, parts))
            case "neg", (a,):
                return scaled(of(a), -1)
            case "div", (a, b):
                return multiply(of(a), self.power(of(b), fmpq(-1)))
            case "sqrt", (a,):
                return self.power(of(a), fmpq(1, 2))
            case "pow", (a, b) if (q := rational(of(b))) is not None:
                return self.power(of(a), q)
            case "pow", (a, b):
                vanishes = not of(a) and self.sign(of(b)) > 0
                return {} if vanishes else of(apply("exp", b * apply("log", a)))
            case "exp", (a,):
                return self.exp(of(a))
            case "log", (a,):
                return self.log(of(a))
            case "log", (a, b):
                return of(apply("log", a) / apply("log", b))
            case "cosh" | "sinh", (a,):
                return of((E**a + (1 if term.op == "cosh" else -1) * E**-a) / 2)
            case "tanh", (a,):
                return of(apply("sinh", a) / apply("cosh", a))
            case "abs", (a,):
                return scaled(of(a), self.sign(of(a)))
            case "max", parts:
                return reduce(self.larger, map(of, parts))
            case "min", parts:
                return of(-apply("max", *(-part for part in parts)))
            case "ceil", (a,):
                return self._ceil(a)
            case "floor", (a,):
                return of(-apply("ceil", -a))
            case "factorial", (a,):
                return self.exp(self._log_factorial(a))
            case "binomial", (n, k):
                return self._binomial(n, k)
            case "lambertw", (a, branch) if rational(of(branch)) in (0, -1):
                return self._lambert(term, a, lower=bool(of(branch)))
            case "sum" | "prod", (index, low, high, body):
                return self._sum(term, index, low, high, body)
        raise OpenError(f"no order rule covers {term.name or term.op}")

    def _some_positive(self, term: Term) -> Polynomial:
        """A factor of this term that stays between two positive constants."""
        return self.exp(self.remainder(term))

    def _ceil(self, a: Term) -> Polynomial:
        p = self.of(a)
        if (q := rational(p)) is not None:
            return constant(q.ceil())
        sign = self.sign(p)
        trend = self.trend_of(scaled(p, sign)) if sign else -1
        if trend < 0:
            return constant(int(sign > 0))
        if trend == 0 and sign > 0:
            return self._some_positive(apply("ceil", a))
        if trend == 0:
            below = self.sign(add(p, constant(1))) <= 0
            return scaled(self._some_positive(apply("ceil", a)), -1) if below else {}
        return add(p, self.remainder("ceil", frozenset(p.items())))

    def _log_factorial(self, a: Term) -> Polynomial:
        p = self.of(a)
        if (n := self._small_natural(a)) is not None:
            return self.log(constant(math.factorial(n)))
        if self.sign(p) <= 0:
            raise OpenError("the factorial of a negative number")
        remainder = self.remainder("factorial", frozenset(p.items()))
        if self.trend_of(p) <= 0:
            return remainder
        self.cites.add("stirling-series")
        stirling = (a + num(1, 2)) * apply("log", a) - a + apply("log", 2 * PI) / 2
        if self.order <= 2:
            return add(self.of(stirling), multiply(remainder, self.of(1 / a)))
        return add(self.of(stirling + 1 / (12 * a)), multiply(remainder, self.of(a**-3)))

    def _small_natural(self, term: Term) -> int | None:
        q = rational(self.of(term))
        return int(q) if q is not None and q.q == 1 and 0 <= q <= limits.EXPANDED_POWER else None

    def _binomial(self, n: Term, k: Term) -> Polynomial:
        if self.sign(self.of(n)) < 0:
            raise OpenError("a binomial coefficient of a negative number")
        if self.sign(self.of(k)) < 0 or self.sign(self.of(n - k)) < 0:
            return {}
        if (count := self._small_natural(k)) is not None:
            return self.of(apply("mul", 1, *((n - j) / (j + 1) for j in range(count))))
        top, left, right = map(self._log_factorial, (n, k, n - k))
        return self.exp(subtract(top, add(left, right)))

    def _lambert(self, term: Term, a: Term, *, lower: bool) -> Polynomial:
        p = self.of(a)
        sign = self.sign(p)
        if (lower and sign >= 0) or (sign < 0 and self.sign(self.of(a + 1 / E)) < 0):
            raise OpenError("Lambert's W outside its domain")
        trend = self.trend_of(scaled(p, sign)) if sign else -1
        if trend == 0:
            return scaled(self._some_positive(term), sign)
        if trend < 0 and not lower:
            return self.series("lambertw", _lambert_factor, p) if sign else {}
        self.cites.add("lambert-series")
        first = apply("log", sign * a)
        second = apply("log", sign * first)
        if self.order <= 2:
            return add(self.of(first - second), self.remainder(term))
        error = multiply(self.remainder(term), self.of((second / first) ** 2))
        return add(self.of(first - second + second / first), error)

    def _sum(self, term: Term, index: Term, low: Term, high: Term, body: Term) -> Polynomial:
        first, last = self._small_natural(low), rational(self.of(high))
        if first is not None and last is not None and last.q == 1 and last <= _UNROLLED:
            self._unrolled += max(0, int(last) + 1 - first)
            if self._unrolled > limits.POLYNOMIAL_TERMS:
                raise LimitError(f"sums expand past {limits.POLYNOMIAL_TERMS:,} terms")
            parts = [substitute(body, {index.name: num(i)}) for i in range(first, int(last) + 1)]
            return self.of(apply("add", 0, *parts) if term.op == "sum" else apply("mul", 1, *parts))
        if first is None or term.op != "sum" or self.sign(self.of(high - low)) < 0:
            raise OpenError("no order rule covers this sum or product")
        if shared := _shared_factor(body, index.name):
            return self.of(shared[0] * apply("sum", index, low, high, shared[1]))
        if body.op == "pow" and body.args[1] == index:
            ratio = body.args[0]
            if index.name not in free_variables(ratio) and self.sign(self.of(ratio - 1)):
                return self.of((ratio ** (high + 1) - ratio**low) / (ratio - 1))
        if free_variables(body) <= {index.name} and self.trend_of(self.of(high + 1)) > 0:
            if body == 1 / index and first > 0:
                return add(self.of(apply("log", high)), self.remainder(term))
            idle = not self.of(substitute(body, {index.name: num(first)}))
            size = self._plain_sum(index.name, num(first + idle), body)
            return multiply(
                self._some_positive(term), self.of(substitute(size, {index.name: high}))
            )
        size = self._power_sum(index, first, high, body) or self._binomial_sum(index, high, body)
        return multiply(self._some_positive(term), self.of(size))

    def _power_sum(self, index: Term, first: int, high: Term, body: Term) -> Term | None:
        """The order of the sum of i**s or 1/i**s, for an exponent that settles."""
        side, power = (
            (-1, body.args[1]) if body.op == "div" and body.args[0] == num(1) else (1, body)
        )
        if (
            power.op != "pow"
            or power.args[0] != index
            or index.name in free_variables(power.args[1])
        ):
            return None
        rise = 1 + side * power.args[1]
        if first < 1 or any(map(self.scale_of, self.of(rise))) or self.trend_of(self.of(high)) <= 0:
            return None
        return {1: high**rise, 0: apply("log", high), -1: num(1)}[self.sign(self.of(rise))]

    def _plain_sum(self, name: str, low: Term, body: Term) -> Term:
        """The order of a sum of positive terms, up to the index `name`."""
        i = var(name)
        lemma, positive = self.lemmas((i >= low,), body), Claim((i >= low,), body > 0)
        if type(lemma) is not Theorem or lemma.claim not in (Claim((), body > 0), positive):
            raise OpenError("the terms of a sum are not known to be positive")
        inner = self._fresh({name})
        self.cites |= lemma.cites
        scale, _ = inner.lead(inner.of(body))
        size = inner.term({scale: fmpq(1)})
        if free_variables(size) - {name}:
            raise OpenError("no order rule covers this sum")
        if any(inner.atoms[atom].kind == "exp" for atom, _ in scale):
            if inner.trend_of(inner.of(apply("abs", apply("log", size)) / i)) < 0:
                raise OpenError("no order rule covers this sum")
            return size if inner.trend(scale) == 1 else num(1)  # at least geometric
        # Bertrand's series: the first of i, log i, log log i... whose exponent is not -1 decides.
        exponents, tower, level = {inner.atoms[atom].of[1]: q for atom, q in scale}, i, 0
        while exponents.get(level) == -1:
            size, tower, level = size * tower, apply("log", tower), level + 1
        return size * tower if exponents.get(level, 0) > -1 else num(1)

    def _binomial_sum(self, index: Term, d: Term, body: Term) -> Term:
        """The order of the sum of r**i * C(n, i) up to d, which is a binomial tail."""
        factors = sorted(body.args, key=lambda f: f.op) if body.op == "mul" else [body, 1**index]
        if [factor.op for factor in factors] != ["binomial", "pow"]:
            raise OpenError("no order rule covers this sum")
        (n, k), (r, exponent) = (factor.args for factor in factors)
        if not (k == exponent == index and index.name not in free_variables(n) and r.op == "num"):
            raise OpenError("no order rule covers this sum")
        if not (r.value > 0 and self.sign(self.of(n)) > 0 and self.trend_of(self.of(n)) > 0):
            raise OpenError("no order rule covers this sum")
        self.cites.add("binomial-tail-order")
        short = n * r / (1 + r) - d  # of the mean
        if self.sign(self.of(short)) <= 0:
            return (1 + r) ** n
        return r**d * apply("binomial", n, d) * n / (short + apply("sqrt", n))


def _shared_factor(body: Term, name: str) -> tuple[Term, Term] | None:
    """A summand as a factor without the index, times the rest."""
    if body.op == "div" and body.args[0] != num(1) and name not in free_variables(body.args[0]):
        return body.args[0], 1 / body.args[1]
    if body.op == "div" and name not in free_variables(body.args[1]):
        return 1 / body.args[1], body.args[0]
    for place, factor in enumerate(body.args if body.op == "mul" and body.args[1:] else ()):
        if name not in free_variables(factor):
            rest = body.args[:place] + body.args[place + 1 :]
            return factor, apply("mul", *rest) if rest[1:] else rest[0]
    return None


def _lambert_factor(j: int) -> fmpq:
    return fmpq((-j) ** (j - 1), math.factorial(j)) if j else fmpq(0)
