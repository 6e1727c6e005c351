"""Rules that bring a variable to one side of an inequality, one suggested step at a time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from flint import fmpq

from symbolic_pac import limits
from symbolic_pac.kernel.terms import MIRRORED, E, Term, apply, free_variables, num, var
from symbolic_pac.prover.solve.algebra import (
    ONE,
    ZERO,
    Product,
    exp_of_sum,
    factored,
    log,
    log_of_product,
    natural_logs,
    over,
    plus,
    power,
    quotient,
    summands,
    times,
)

REASONS = {
    "sauer": "bound the sum by the binomial theorem",
    "one-minus-x": "1 - x <= exp(-x)",
    "take-logs": "take logarithms",
    "expand-logs": "expand the logarithms",
    "collect-logs": "collect the logarithms",
    "largest-term": "the largest power bounds the sum",
    "log-tangent": "a tangent of the logarithm",
    "log-monotone": "the logarithm increases",
    "log-inverse": "invert x log x",
    "quadratic": "the quadratic formula",
    "power": "take a power",
    "invert": "take reciprocals",
    "multiply": "clear the denominator",
    "each": "each part alone",
    "split": "an equal share for each term",
    "solve-each": "solve each part",
    "round": "round up",
    "conclude": "rearrange",
}


@dataclass(frozen=True)
class Lemma:
    """A fact that may help to prove a step. With `values`, an instance of a general one."""

    formula: Term
    values: tuple[tuple[str, Term], ...] = ()
    given: tuple[Term, ...] = ()  # what the general one assumes


@dataclass(frozen=True)
class Step:
    rule: str
    formula: Term
    lemmas: tuple[Lemma, ...] = ()
    needs: tuple[Term, ...] = ()  # what it took for granted of the other variables
    others: tuple[Term, ...] = ()  # like `formula`, at the roots that it passed over


class Isolation:
    """With `exact`, every step is an equivalence. Otherwise a step may ask for more than it must.

    `sign` gives 1 or -1 for a term that is never of the other sign, and 0 if unsure. Without it,
    the steps lead to the roots, and their directions mean nothing.
    """

    def __init__(self, name: str, sign: Callable[[Term], int] | None, *, exact: bool) -> None:
        self.name, self.x, self.exact, self.blind = name, var(name), exact, sign is None
        self.sign = sign or (lambda _: 1)

    def steps(self, relation: Term) -> list[Step] | None:
        """Steps down to `x >= bound` or its like, or to an `and` of inequalities."""
        steps: list[Step] = []
        formula = natural_logs(relation)
        while formula.op != "and" and not self.is_solved(formula):
            step = self.next_step(formula)
            if step is None or step.formula == formula or len(steps) == limits.SOLVING_STEPS:
                return None
            steps.append(step)
            formula = step.formula
        return steps

    def is_solved(self, formula: Term) -> bool:
        return formula.args[0] == self.x and not self.moves(formula.args[1])

    def moves(self, term: Term) -> bool:
        return self.name in free_variables(term)

    def next_step(self, formula: Term) -> Step | None:
        small, large = formula.args if formula.op in ("le", "lt") else formula.args[::-1]
        gap = _Gap(self, large - small, "gt" if formula.op in ("lt", "gt") else "ge")
        rules = [gap.peel, gap.take_logs, gap.expand_logs, gap.clear_denominators]
        rules += [gap.line_against_log, gap.quadratic, gap.take_roots]
        rules += [] if self.exact else [gap.bound_sums_in_logs, gap.share_out]
        return next(filter(None, (rule() for rule in rules)), None) if gap.moving else None


def _is_above_one(term: Term) -> bool:
    return term == E or (term.op == "num" and term.value > 1)


class _Gap:
    """An inequality written as: a sum of coefficient * shape, plus a constant, is above 0."""

    def __init__(self, owner: Isolation, gap: Term, op: str) -> None:
        self.owner, self.x, self.sign, self.op = owner, owner.x, owner.sign, op
        self.parts: dict[Term, Term] = {}
        shapes: dict[frozenset[tuple[Term, fmpq]], Term] = {}
        for part in self._distributed(gap):
            fixed, moving = part.split(owner.name)
            shape = shapes.setdefault(frozenset(moving.powers.items()), moving.term())
            self.parts[shape] = plus(self.parts.get(shape, ZERO), fixed.term())
        self.parts = {shape: factored(c) for shape, c in self.parts.items() if c != ZERO}
        self.moving = {shape: c for shape, c in self.parts.items() if shape != ONE}
        self.constant = self.parts.get(ONE, ZERO)

    def _distributed(self, term: Term) -> list[Product]:
        parts: list[Product] = []
        for part in summands(term):
            sums = [b for b, q in part.powers.items() if b.op == "add" and q == 1]
            if moving := next(filter(self.owner.moves, sums), None):
                rest = over(part.term(), moving)
                for addend in summands(moving):
                    parts += self._distributed(times(rest, addend.term()))
            else:
                parts.append(part)
            if len(parts) > limits.EXPANDED_POWER:
                return summands(term)
        return parts

    def _states(self, left: Term, side: int, right: Term) -> Term:
        return apply(self.op if side > 0 else MIRRORED[self.op], left, right)

    def _restated(self, terms: list[Term]) -> Term:
        parts = summands(plus(*terms))
        large = plus(*(part.term() for part in parts if part.number > 0))
        return self._states(large, 1, plus(*(-part.term() for part in parts if part.number < 0)))

    def _two_sides(self) -> tuple[Product, int, Term] | None:
        """The same as one moving product above (1) or below (-1) a fixed term."""
        (shape, a), *others = self.moving.items()
        if not others:
            return Product.of(shape), self.sign(a), quotient(-self.constant, a)
        if len(self.parts) != 2:
            return None
        ((other, b),) = others
        return Product.of(shape / other), self.sign(a), over(-b, a)

    def peel(self) -> Step | None:
        """Undo the outermost operation, where the variable stands in one factor alone."""
        moving, side, fixed = self._two_sides() or (Product(), 0, ZERO)
        if len(moving.powers) != 1 or not side:
            return None
        ((base, q),) = moving.powers.items()
        if base.op in ("exp", "pow"):
            return None
        if q < 0:
            flipped = {"min": "max", "max": "min"}.get(fixed.op)
            inverse = apply(flipped, *(over(ONE, a) for a in fixed.args)) if flipped else None
            inverted = self._states(power(base, -q), -side, inverse or over(ONE, fixed))
            return Step("invert", inverted, needs=(fixed > 0,))
        if q != 1:
            if q.p > 1 and self.sign(base) <= 0:
                return None
            root = power(fixed, 1 / q)
            mirrored = times(-power(times(-fixed), 1 / q) if q.p % 2 else -root)
            others = (self._states(base, -side, mirrored),) if q.q == 1 else ()
            return Step("power", self._states(base, side, root), needs=(fixed > 0,), others=others)
        if base.op == "log":
            return Step("exponentiate", self._states(base.args[0], side, exp_of_sum(fixed)))
        if base.op == ("min" if side > 0 else "max"):
            parts = [self._states(part, side, fixed) for part in base.args]
            needs = tuple(part for part in parts if not self.owner.moves(part))
            return Step("each", apply("and", *filter(self.owner.moves, parts)), needs=needs)
        if base.op in ("ceil", "floor") and not self.owner.exact:
            slack = 0 if (base.op == "ceil") == (side > 0) else side
            return Step("round", self._states(base.args[0], side, plus(fixed, num(slack))))
        solved = base == self.x or base.op == "add"
        return Step("rearrange", self._states(base, side, fixed)) if solved else None

    def take_logs(self) -> Step | None:
        moving, side, fixed = self._two_sides() or (Product(), 0, ZERO)
        if not side or not any(base.op in ("exp", "pow") for base in moving.powers):
            return None
        grows = all(
            base.op == "pow" and q > 0 and _is_above_one(base.args[0]) and base.args[1] == self.x
            for base, q in moving.powers.items()
        )
        if side < 0 and not grows:  # a small probability reads best as: what decays >= log(1/delta)
            moving, side, fixed = Product.of(ONE / moving.term()), 1, over(ONE, fixed)
        logs = [
            times(num(q), log_of_product(base) if base.op in ("exp", "pow") else log(base))
            for base, q in moving.powers.items()
        ]
        return Step(
            "take-logs", self._states(plus(*logs), side, log_of_product(fixed)), needs=(fixed > 0,)
        )

    def _rewritten(self, rule: str, change: Callable[[Term, Term], Term]) -> Step | None:
        """Change each shape that is a logarithm times a power of the variable."""
        terms, changed = [], False
        for shape, c in self.parts.items():
            _, logarithm = self._power_and_log(shape) or (0, None)
            if logarithm and (new := change(logarithm, c)) != logarithm:
                shape, changed = times(shape, new / logarithm), True
            terms.append(times(c, shape))
        return Step(rule, self._restated(terms)) if changed else None

    def expand_logs(self) -> Step | None:
        def expanded(logarithm: Term, _: Term) -> Term:
            fixed, moving = Product.of(logarithm.args[0]).split(self.owner.name)
            if len(moving.powers) == 1 and next(iter(moving.powers)).op in ("var", "add", "log"):
                return logarithm
            return plus(log_of_product(moving.term()), log(fixed.term()))

        return self._rewritten("expand-logs", expanded)

    def bound_sums_in_logs(self) -> Step | None:
        """Inside a logarithm, a + b is at most (a + 1)b or 2b, if b is large enough."""

        def bounded(logarithm: Term, c: Term) -> Term:
            inside = Product.of(logarithm.args[0])
            for base, q in inside.powers.items():
                if base.op == "add" and self.owner.moves(base) and q > 0 > self.sign(c):
                    parts = [p.split(self.owner.name) for p in summands(base) if p.number > 0]
                    if not parts:
                        continue
                    _, top = max(parts, key=lambda pair: self._degree(pair[1]))
                    size = times(plus(*(fixed.term() for fixed, _ in parts)), top.term())
                    return log(times(inside.term(), power(size / base, q)))
            return logarithm

        return self._rewritten("largest-term", bounded)

    def _degree(self, moving: Product) -> fmpq:
        return sum((q if base == self.x else 100 * q for base, q in moving.powers.items()), fmpq(0))

    def clear_denominators(self) -> Step | None:
        for shape in self.moving:
            for base, q in Product.of(shape).powers.items():
                if q < 0 and base != self.x and (side := self.sign(base)) >= 0:
                    factor = times(num(side or 1), power(base, -q))
                    terms = [times(c, other, factor) for other, c in self.parts.items()]
                    return Step("multiply", self._restated(terms))
        return None

    def _power_and_log(self, shape: Term) -> tuple[fmpq, Term | None] | None:
        powers = dict(Product.of(shape).powers)
        p = powers.pop(self.x, fmpq(0))
        if [(base.op, q) for base, q in powers.items()] not in ([], [("log", 1)]):
            return None
        return p, next(iter(powers), None)

    def line_against_log(self) -> Step | None:
        """a*y + b*log(k*y) + c >= 0, where y is a power of the variable."""
        plain: dict[fmpq, Term] = {}
        logs: list[tuple[fmpq, Term, Term, fmpq]] = []
        for shape, c in self.parts.items():
            if (read := self._power_and_log(shape)) is None:
                return None
            p, logarithm = read
            if logarithm is None:
                plain[p] = c
                continue
            fixed, moving = Product.of(logarithm.args[0]).split(self.owner.name)
            if list(moving.powers) != [self.x]:
                return None
            logs.append((p, c, fixed.term(), moving.powers[self.x]))
        if len({p for p, *_ in logs}) != 1:
            return None
        shift, b, k, r = logs[0]
        c = plain.pop(shift, ZERO)
        if len(logs) > 1:
            c = plus(c, *(times(weight, log(inside)) for _, weight, inside, _ in logs))
            b, k, r = plus(*(times(num(s), weight) for _, weight, _, s in logs)), ONE, fmpq(1)
        if len(plain) != 1:
            return None if plain else self._pure_log(b, times(k, power(self.x, r)), c)
        ((p, a),) = plain.items()
        p -= shift
        return self._lambert(a, power(self.x, p), times(num(r / p), b), power(k, p / r), c)

    def _pure_log(self, b: Term, inside: Term, c: Term) -> Step:
        return Step("collect-logs", self._restated([times(b, log(inside)), c]))

    def _lambert(self, a: Term, y: Term, b: Term, k: Term, c: Term) -> Step | None:
        side, bend = self.sign(a), self.sign(b)
        if not side or not bend:
            return None
        if self.owner.exact:
            argument = times(a / (b * k), exp_of_sum(over(-c, b)))
            far, near = (
                self._states(y, side, times(b / a, apply("lambertw", argument, branch)))
                for branch in ((ZERO, -ONE) if side == bend else (-ONE, ZERO))
            )
            return Step("lambert-w", far, others=(near,))
        floor = over(b, a)
        if side < 0:
            return (
                self._product_with_log(y, floor, times(k, exp_of_sum(over(c, b))))
                if bend < 0
                else None
            )
        if bend > 0:  # past b/a, the logarithm is at least its value there
            rest = over(factored(plus(-c, times(b, log(over(ONE, k * floor))))), a)
            return Step("log-monotone", self._states(y, 1, apply("max", floor, rest)))
        # The tangent takes half of a*y. Where no e cancels, its 2/e is rounded up to 1.
        sharp = num(2) / E if E in Product.of(k).powers else ONE
        u, w, scale = var("u"), var("w"), times(-b, k / a)
        tangent = log(u) <= u / (2 * w) + log(times(sharp, w))
        bound = over(2 * factored(plus(times(-b, log(times(sharp, scale))), -c)), a)
        lemmas = [Lemma(tangent, (("u", times(k, y)), ("w", scale)), (u > 0, w > 0))]
        least = over(num(2), sharp) if sharp != ONE else ONE  # the range where Sauer's bound holds
        lemmas += [Lemma(times(k, bound) >= least), Lemma(over(times(k, y), least) >= 1)]
        return Step("log-tangent", self._states(y, 1, bound), tuple(lemmas))

    def _product_with_log(self, y: Term, floor: Term, k: Term) -> Step:
        """y/floor + log(k*y) <= 0 says v*log(v) >= u, where v = 1/(k*y) and u = 1/(k*floor)."""
        u, size = var("u"), over(ONE, k * floor)
        enough = 2 * u / log(1 + u)
        facts = enough > 1, log(enough) >= u / enough
        lemmas = tuple(Lemma(fact, (("u", size),), (u > 0,)) for fact in facts)
        bound = times(floor, log(plus(ONE, size)) / 2)
        return Step("log-inverse", self._states(y, -1, bound), lemmas)

    def quadratic(self) -> Step | None:
        """Three powers of the variable in even steps. Of two positive roots, it takes the far."""
        powers = {}
        for shape, c in self.parts.items():
            p, logarithm = self._power_and_log(shape) or (None, None)
            if p is None or logarithm:
                return None
            powers[p] = c
        if len(powers) != 3:
            return None
        (low, c), (middle, b), (high, a) = sorted(powers.items(), key=lambda item: item[0])
        side = self.sign(a)
        if high - middle != middle - low or not side:
            return None
        positive_root = self.sign(c) == -side or self.sign(b) == -side == -self.sign(c) == -1
        if not (positive_root or self.owner.blind):
            return None
        a, b, c = (times(num(side), part) for part in (a, b, c))
        spread = plus(times(b, b), times(num(-4), a, c))
        far, near = (
            self._states(power(self.x, high - middle), side, over(plus(-b, width), 2 * a))
            for width in (apply("sqrt", spread), -apply("sqrt", spread))
        )
        needs = (spread >= 0,) if self.sign(c) > 0 else ()
        return Step("quadratic", far, needs=needs, others=(near,))

    def take_roots(self) -> Step | None:
        """Raise a product to the power that frees its one compound factor."""
        moving, side, fixed = self._two_sides() or (Product(), 0, ZERO)
        compound = [q for base, q in moving.powers.items() if base != self.x]
        if not side or not compound or abs(compound[0]) == 1:
            return None
        q = 1 / abs(compound[0])
        left = times(*(power(base, p * q) for base, p in moving.powers.items() if p > 0))
        right = times(*(power(base, -p * q) for base, p in moving.powers.items() if p < 0))
        return Step(
            "power", self._states(left, side, times(power(fixed, q), right)), needs=(fixed > 0,)
        )

    def share_out(self) -> Step | None:
        """One positive term covers several negative ones if an equal share of it covers each."""
        signs = {times(c, shape): self.sign(c) for shape, c in self.parts.items()}
        gains = [term for term, side in signs.items() if side > 0]
        if not gains or len(signs) < 3:
            return None
        losses = [times(-term) for term, side in signs.items() if side <= 0]
        if not losses:
            return None
        gain = max(gains, key=lambda t: self._degree(Product.of(t).split(self.owner.name)[1]))
        share = over(gain, num(len(losses)))
        return Step("split", apply("and", *(self._states(share, 1, loss) for loss in losses)))
