"""Tidy arithmetic on terms, so that results look as a textbook prints them.

It ignores domains, so it only ever suggests: what it builds is proved afterwards.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce

from flint import fmpq

from symbolic_pac.kernel.terms import E, Term, apply, free_variables, joined, num, subterms

ZERO, ONE = num(0), num(1)
_COUNTING = ("factorial", "binomial", "sum", "prod")
_WRITTEN_BITS = 32  # 3^10 is multiplied out, and 3^100 is not


@dataclass
class Product:
    """A rational number times rational powers of other terms, in the order they were met."""

    number: fmpq = field(default_factory=lambda: fmpq(1))
    powers: dict[Term, fmpq] = field(default_factory=dict)

    @staticmethod
    def of(*terms: Term) -> Product:
        product = Product()
        for term in terms:
            product.include(term, fmpq(1))
        return product

    def include(self, term: Term, exponent: fmpq) -> None:
        whole = exponent.q == 1
        if term.op == "num" and (exact := _rational_power(term.value, exponent)) is not None:
            self.number *= exact
        elif term.op == "neg" and whole:
            self.number *= -1 if exponent.p % 2 else 1
            self.include(term.args[0], exponent)
        elif term.op == "div" and term.args[0] == ONE:
            self.include(term.args[1], -exponent)
        elif term.op in ("mul", "div") and whole:
            for place, part in enumerate(term.args):
                self.include(part, -exponent if term.op == "div" and place else exponent)
        elif term.op == "sqrt":
            self.include(term.args[0], exponent / 2)
        elif term.op == "pow" and (inner := rational(term.args[1])) is not None:
            self.include(term.args[0], exponent * inner)
        elif term in self.powers:
            if total := self.powers.pop(term) + exponent:
                self.include(term, total)
        elif exponent:
            self.powers[term] = exponent

    def split(self, name: str) -> tuple[Product, Product]:
        """The part without the variable, and the part with it."""
        moving = {base: q for base, q in self.powers.items() if name in free_variables(base)}
        fixed = {base: q for base, q in self.powers.items() if base not in moving}
        still, rest = Product(self.number, fixed), Product()
        for base, q in moving.items():
            inside = Product.of(base).split(name) if base.op in ("mul", "div") else None
            if inside and [b.op for b in inside[1].powers] == ["var"]:  # as in sqrt(a/x)
                still.include(inside[0].term(), q)
                base = inside[1].term()
            rest.include(base, q)
        return still, rest

    def term(self) -> Term:
        if not self.number:
            return ZERO
        top = [num(abs(self.number.p))] if abs(self.number.p) != 1 else []
        bottom = [num(self.number.q)] if self.number.q != 1 else []
        for base, q in sorted(self.powers.items(), key=lambda item: _place(item[0])):
            if base.op == "exp":
                exponent = base.args[0] if q == 1 else times(num(q), base.args[0])
                top.append(E if exponent == ONE else apply("exp", exponent))
            else:
                (top if q > 0 else bottom).append(_raised(base, abs(q)))
        size = joined("mul", top)
        size = size / joined("mul", bottom) if bottom else size
        return size if self.number > 0 else -size


def _place(base: Term) -> int:
    return {"num": 0, "e": 0, "pi": 0, "var": 1, "pow": 2, "add": 4, "exp": 5}.get(base.op, 3)


def _raised(base: Term, q: fmpq) -> Term:
    if q == fmpq(1, 2):
        return apply("sqrt", base)
    return base if q == 1 else base ** Product(q).term()


def _rational_power(base: fmpq, exponent: fmpq) -> fmpq | None:
    if exponent == 1 or base == 1 or (base == 0 and exponent > 0):
        return base
    if base == 0 or exponent.q > _WRITTEN_BITS or (exponent.q > 1 and base < 0):
        return None
    if abs(exponent.p) > 1 and base.height_bits() * abs(exponent.p) > _WRITTEN_BITS:
        return None
    degree = int(exponent.q)
    root = base if degree == 1 else fmpq(base.p.root(degree), base.q.root(degree))
    return root ** int(exponent.p) if root**degree == base else None


def conjuncts(formulas: Iterable[Term]) -> Iterator[Term]:
    for formula in formulas:
        yield from conjuncts(formula.args) if formula.op == "and" else [formula]


def counts(*terms: Term) -> list[str]:
    """The variables that count something, as n does in n!, C(n, k) or a sum up to n."""
    parts = [part for term in terms for part in subterms(term) if part.op in _COUNTING]
    places = [arg for part in parts for arg in (part.args[1:3] if part.args[2:] else part.args)]
    free = frozenset().union(*map(free_variables, terms))
    return sorted(free & frozenset().union(*map(free_variables, places)))


def rational(term: Term) -> fmpq | None:
    product = Product.of(term)
    return None if product.powers else product.number


def times(*terms: Term) -> Term:
    return Product.of(*terms).term()


def over(top: Term, bottom: Term) -> Term:
    return times(top / bottom)


def power(base: Term, exponent: fmpq) -> Term:
    return times(base ** num(exponent))


def summands(term: Term) -> list[Product]:
    """The parts of a sum, with like ones collected."""
    whole = Product.of(term)
    if [(base.op, q) for base, q in whole.powers.items()] != [("add", 1)]:
        return [whole] if whole.number else []
    collected: dict[frozenset[tuple[Term, fmpq]], Product] = {}
    for addend in next(iter(whole.powers)).args:
        for part in summands(addend):
            like = collected.setdefault(frozenset(part.powers.items()), Product(0, part.powers))
            like.number += whole.number * part.number
    return [part for part in collected.values() if part.number]


def total(parts: Iterable[Product]) -> Term:
    return joined("add", [p.term() for p in sorted(parts, key=lambda p: p.number < 0)])


def plus(*terms: Term) -> Term:
    return total(summands(apply("add", ZERO, *terms)))


def _common_number(parts: list[Product]) -> fmpq:
    return reduce(lambda q, p: fmpq(q.p.gcd(p.number.p), q.q.lcm(p.number.q)), parts, fmpq(0))


def factored(term: Term) -> Term:
    """A sum with what its parts share taken out."""
    parts = summands(term)
    if len(parts) < 2:
        return total(parts)
    first, *others = parts
    shared = Product(_common_number(parts))
    if all(part.number < 0 for part in parts):
        shared.number *= -1
    for base, q in first.powers.items():
        exponents = [q, *(part.powers.get(base, fmpq(0)) for part in others)]
        if min(exponents) > 0 or max(exponents) < 0:
            shared.powers[base] = min(exponents, key=abs)
    return times(shared.term(), plus(*(over(part.term(), shared.term()) for part in parts)))


def quotient(top: Term, bottom: Term) -> Term:
    """Divide a sum as a whole or term by term, whichever is shorter."""
    termwise = plus(*(over(part.term(), bottom) for part in summands(top)))
    return min(over(factored(top), bottom), termwise, key=lambda t: sum(1 for _ in subterms(t)))


def log(argument: Term) -> Term:
    return ZERO if argument == ONE else ONE if argument == E else apply("log", argument)


def log_of_product(term: Term) -> Term:
    """Exponents come down. The other factors share one log if there is a number among them."""
    product, parts = Product.of(term), []
    plain = Product(product.number)
    for base, q in product.powers.items():
        if base.op == "exp":
            parts.append(times(num(q), base.args[0]))
        elif base.op == "pow" and 0 < (rational(base.args[0]) or 1) < 1:
            parts.append(times(num(-q), base.args[1], log(over(ONE, base.args[0]))))
        elif base.op == "pow":
            parts.append(times(num(q), base.args[1], log(base.args[0])))
        elif base.op == "num":
            parts.append(times(num(q), log(base)))
        elif plain.number == 1:
            parts.append(times(num(abs(q)), log(base if q > 0 else over(ONE, base))))
        else:
            plain.powers[base] = q
    return plus(*parts, log(plain.term()))


def exp_of_sum(term: Term) -> Term:
    """The exponential, with each logarithm in it cancelled."""
    factors, rest = [], []
    for part in summands(term):
        logs = [base for base, q in part.powers.items() if base.op == "log" and q == 1]
        if len(logs) == 1 and len(logs[0].args) == 1:
            base, exponent = logs[0].args[0], over(part.term(), logs[0])
            if base.op == "num" and 1 < part.number.p < 8 and part.number.q == 1:  # 4^n, not 2^(2n)
                base, exponent = power(base, part.number), over(exponent, num(part.number))
            if base.op == "div" and part.number < 0:
                base, exponent = over(ONE, base), times(-exponent)
            factors.append(base**exponent)
        else:
            rest.append(part)
    return times(*factors, apply("exp", total(rest)) if rest else ONE)


def merged_logs(term: Term) -> Term:
    """Write 2*log(2) - log(delta) as log(4/delta)."""
    groups: dict[Term, list[Product]] = {}
    rest = []
    for part in summands(term):
        logs = [base for base, q in part.powers.items() if base.op == "log" and q == 1]
        if len(logs) == 1:
            weight = Product(fmpq(1), {b: q for b, q in part.powers.items() if b != logs[0]})
            groups.setdefault(weight.term(), []).append(Product(part.number, {logs[0]: fmpq(1)}))
        else:
            rest.append(part.term())
    for factor, parts in groups.items():
        unit = _common_number(parts)
        inside = times(*(power(next(iter(p.powers)).args[0], p.number / unit) for p in parts))
        rest.append(times(num(unit), factor, log(inside)))
    return plus(*rest)


def polished(term: Term) -> Term:
    """For display: b - a in place of -(a - b), one max in place of two, and logs to their base."""
    term = Term(term.op, tuple(map(polished, term.args)), term.name, term.value)
    if term.op in ("max", "min"):
        parts = (p for arg in term.args for p in (arg.args if arg.op == term.op else [arg]))
        return apply(term.op, *dict.fromkeys(parts))
    if term.op == "neg":
        for base, q in Product.of(term).powers.items():
            if abs(q) == 1 and base.op == "add" and any(p.number < 0 for p in summands(base)):
                return times(term.args[0], power(base, -q), power(plus(-base), q))
    if term.op in ("mul", "div"):
        powers = Product.of(term).powers
        for unit, q in powers.items():
            if q == -1 and unit.op == "log" and unit.args[0].op == "num" and not unit.args[1:]:
                for base, exponent in powers.items():
                    if exponent == 1 and unit.args[0].value > 1 and (new := _rebased(base, unit)):
                        return times(term, unit, new / base)
    return term


def natural_logs(term: Term) -> Term:
    args = tuple(map(natural_logs, term.args))
    if term.op == "log" and len(args) == 2:
        return log(args[0]) / log(args[1])
    return Term(term.op, args, term.name, term.value)


def _rebased(term: Term, unit: Term) -> Term | None:
    parts = []
    for part in summands(term):
        logs = [b for b, q in part.powers.items() if b.op == "log" and q == 1 and not b.args[1:]]
        if not logs:
            return None
        new = ONE if logs[0] == unit else apply("log", *logs[0].args, *unit.args)
        parts.append(times(part.term(), new / logs[0]))
    return plus(*parts)


def tidied(term: Term) -> Term:
    """The term with its arithmetic done, from the inside out, for positive variables."""
    term = Term(term.op, tuple(map(tidied, term.args)), term.name, term.value)
    match term.op, term.args:
        case "exp", (a,):
            return exp_of_sum(a)
        case "log", (a,) if any(base.op in ("exp", "pow") for base in Product.of(a).powers):
            return log_of_product(a)
        case "log", (a,):
            powers = Product.of(a)
            single = powers.number == 1 and [b.op for b in powers.powers] == ["var"]
            return log_of_product(a) if single else log(a)
        case "pow", (a, b) if a == ONE or b == ZERO:
            return ONE
        case "add" | "mul" | "div" | "neg" | "pow" | "sqrt", _:
            return plus(term)
    return term
