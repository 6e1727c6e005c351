"""One model, drawn lazily: a cell gets its value when a term first asks for it."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cached_property

from symbolic_pac.kernel.operators import Sort
from symbolic_pac.theory.models.small import values
from symbolic_pac.theory.models.small.choices import Choices, Limits, Origin
from symbolic_pac.theory.models.small.clauses import is_random
from symbolic_pac.theory.models.small.compiling import (
    DATA,
    DIMENSION,
    EXAMPLES,
    OUTCOMES,
    Bound,
    Cell,
    Cells,
    compiled,
)
from symbolic_pac.theory.models.small.experiment import Layout
from symbolic_pac.theory.models.small.infinite import SOME
from symbolic_pac.theory.models.small.kinds import ITEM, Kind
from symbolic_pac.theory.models.small.problem import Plain, Problem
from symbolic_pac.theory.models.small.rules import POINT, Rule
from symbolic_pac.theory.models.small.values import NO_VALUE, Law, Members, Value, label, need

NAMED = 100  # the hypotheses or functions of one kind are 101, 102, ..., and the next kind's 201
_MIRRORED = {"le": "ge", "lt": "gt", "ge": "le", "gt": "lt"}
_DEEPEST, _LARGEST_SAMPLE = 60, 300
_NUMBER = Kind({Sort.NUMBER})


class World(Cells):
    def __init__(self, problem: Problem, choices: Choices) -> None:
        super().__init__()
        self.problem, self.choices = problem, choices
        self.update(problem.witness)
        self.origins: dict[Cell, Origin] = {}
        self.has_conflict = False  # some rule could not be followed
        self._orders: dict[Cell, Cell] = {}
        self._pending: set[Cell] = set()

    def __missing__(self, cell: Cell) -> Value:
        need(cell not in self._pending and len(self._pending) < _DEEPEST)
        self.spend(15)
        self._pending.add(cell)
        try:
            value = self[cell] = _SPECIAL.get(cell[0], World._of_symbol)(self, cell)
        finally:
            self._pending.discard(cell)
        return value

    def _of_symbol(self, cell: Cell) -> Value:
        symbol = (cell[0], len(cell))
        if plain := self.problem.plain.get(symbol):
            self.spend(plain.work)
            return self._within(cell, cell, plain.limits, plain.is_size, 0)
        shape = self.problem.shapes.get(symbol)
        if shape and not self.choices.one_of(((shape.function,), "table"), 2, 0, 0.7):
            self.spend(40)
            x = cell[shape.place]
            return shape.value(cell, self.unrounded.get(x, x), self.choices)
        if symbol not in self.problem.independent:
            if len(cell) == 2 and self.is_minimiser(cell):  # it is blind to the sample's order
                alike = self._orders.setdefault((cell[0], *sorted(self._training(cell[1]))), cell)
                if alike != cell:
                    return self[alike]
            return self._drawn(cell, self.problem.kinds.of(symbol))
        name, outcome, *indices = cell
        need(seen := self.layout.seen.get((name, *indices), []))
        digits = [each.digit(outcome) for each in seen]
        if symbol in self.problem.sources.laws:
            point, item = seen[0].law[digits[0]][0], self.problem.sources.items.get(symbol)
            return point if item is None else point[item]
        first = sum([digit * each.stride for digit, each in zip(digits, seen, strict=True)])
        if first != outcome:
            return self[(name, first, *indices)]
        own = (name, tuple(digits), *self.choices.unless_alike(name, indices))
        return self._drawn(cell, self.problem.kinds.of(symbol), own, digits[0])

    def _drawn(self, cell: Cell, kind: Kind, own: Cell = (), place: int | None = None) -> Value:
        """`own` names its choices. Cells with different `place` should differ."""
        self.spend(40)
        symbol, uses, own = (cell[0], len(cell)), kind.uses, own or cell
        limits = self._limits(cell)
        if not isinstance(limits, Limits):
            return limits
        if place is None and is_random(symbol) and self.choices.style.alike < 0.3:
            place = cell[1]
        elif place is None and kind.is_abstract and len(cell) == 2 and type(cell[1]) is int:
            place = cell[1] - 1  # points x_1, x_2, ... are mostly distinct
        if limits.options is not None:
            return self._option(cell, own, limits, place)
        if Sort.VECTOR in uses or Sort.MATRIX in uses:
            return self._vector(own, limits, Sort.MATRIX in uses)
        if Sort.SET in uses or Sort.LAW in uses:
            return self._collection(cell, kind)
        if "tuple" in uses:
            items = sorted(name for name in kind.parts if name.startswith(ITEM))
            cells = [(f"{cell[0]}{name}", *cell[1:]) for name in items]
            return tuple(
                self._drawn(x, kind.part(name)) for x, name in zip(cells, items, strict=True)
            )
        if Sort.SAMPLE in uses:
            need(is_random(symbol) and len(cell) > 2 and 1 <= cell[2] <= _LARGEST_SAMPLE)
            return self._sample(own, values.whole(cell[2]))
        if Sort.FORMULA in uses:
            return self.choices.one_of((own, ""), 2)
        if kind.is_abstract and "index" not in uses:
            limits.options = list(self._pool(kind))
            return self._option(cell, own, limits, place)
        return self._number(cell, own, kind, limits, place)

    def _number(
        self, cell: Cell, own: Cell, kind: Kind, limits: Limits, place: int | None
    ) -> Value:
        symbol, kinds = (cell[0], len(cell)), self.problem.kinds
        limits.is_whole |= kind.is_abstract or (len(cell) == 1 and symbol in kinds.integers)
        is_size = limits.is_whole and (symbol in kinds.sizes or "index" in kind.uses)
        if (is_size or kind.is_abstract) and limits.low == -math.inf:
            limits.bound("ge", 1)
        if cell[0] == "query":
            limits.bound("ge", 0)
            limits.bound("le", 1)
        if symbol in self.problem.unvarying and not (self.has_conflict or kind.is_abstract):
            work = 40 + 15 * len(self.problem.rules.get(symbol, ()))
            self.problem.plain[symbol] = Plain(limits, is_size, work)
        return self._within(cell, own, limits, is_size, 0 if place is None else place % 2 * 2 - 1)

    def _within(self, cell: Cell, own: Cell, limits: Limits, is_size: bool, end: int) -> Value:
        value = self.choices.number((own, ""), limits, is_size, end)
        if not limits.admits(value):
            self.has_conflict = True
        if value in limits.origins:
            self.origins[cell] = limits.origins[value]
        return value

    def _limits(self, cell: Cell) -> Limits | Value:
        """What the rules ask of the cell, or else the value that one of them gives it."""
        limits = Limits()
        for rule in self.problem.rules.get((cell[0], len(cell)), ()):
            try:
                for e in rule.cases(self, cell) if rule.op != "test" else ():
                    if rule.op == "eq" and not rule.is_length:
                        self.origins[cell] = (rule.terms[0], e)
                        return rule.functions[1](self, e)
                    self._restrict(limits, rule, e)
            except NO_VALUE:
                self.spend(0)
                self.has_conflict = True
        return limits

    def _restrict(self, limits: Limits, rule: Rule, e: Bound) -> None:
        factor, *found = [function(self, e) for function in rule.functions]
        self.spend(15)
        if rule.op == "integer":
            limits.is_whole = True
        elif rule.op == "member":
            limits.allow(list(found[0]))
        elif rule.op == "among":
            limits.allow(found)
            limits.origins |= {x: (term, e) for x, term in zip(found, rule.terms, strict=True)}
        else:
            limit = values.divided(found[0], factor)
            limits.bound(rule.op if factor > 0 else _MIRRORED[rule.op], limit)
            limits.origins[limit] = (rule.limit, e)

    def _option(self, cell: Cell, own: Cell, limits: Limits, place: int | None) -> Value:
        """The first option that passes the tests, from a chosen one on."""
        need(every := limits.options or [])
        is_free = limits.low == -math.inf and limits.high == math.inf
        options = every if is_free else [x for x in every if limits.admits(x)]
        self.has_conflict |= not options
        options = options or every
        if not (ranked := self._preferred(cell, options)):
            first = self.choices.one_of((own, ""), len(options), place, 0.6)
            ranked = options[first:] + options[:first]
        tests = [r for r in self.problem.rules.get((cell[0], len(cell)), ()) if r.op == "test"]
        value = next((x for x in ranked if self._passes(cell, x, tests)), None)
        if value is None:
            value, self.has_conflict = ranked[0], True
        if value in limits.origins:
            self.origins[cell] = limits.origins[value]
        return value

    def _passes(self, cell: Cell, value: Value, tests: list[Rule]) -> bool:
        before = len(self)
        self[cell] = value
        try:
            if all(r.clause.holds(self, e) for r in tests for e in r.cases(self, cell)):
                return True
        except NO_VALUE:
            self.spend(0)
        while len(self) > before:  # whatever was found since may rest on that value
            self.popitem()
        return False

    def is_minimiser(self, cell: Cell) -> bool:
        """A learner mostly minimises the training error, and of several takes the worst."""
        symbol, problem = (cell[0], len(cell)), self.problem
        is_learner = is_random(symbol) and "hypothesis" in problem.kinds.of(symbol).uses
        if not is_learner or symbol in problem.independent:
            return False
        return bool(problem.training) and not self.choices.one_of((cell[:1], "rule"), 2, 0, 0.4)

    def _preferred(self, cell: Cell, options: list[Value]) -> list[Value] | None:
        if not self.is_minimiser(cell):
            return None
        sample = self._training(cell[1])
        self.spend(10 * len(options))
        return sorted(options, key=lambda h: (self.mistakes(h, sample), -self.risk(h)))

    def _training(self, outcome: int) -> Value:
        if not (sample := self.problem.training):
            return ()
        name = sample.args[0].name
        return compiled(sample, [name])(self, {name: outcome})

    def mistakes(self, hypothesis: Value, sample: Sequence[Value]) -> int:
        return sum([self["error_region", hypothesis, z] for z in sample])

    def risk(self, hypothesis: Value) -> float:
        return float(sum([mass * self["error_region", hypothesis, z] for z, mass in self[DATA]]))

    def _vector(self, own: Cell, limits: Limits, is_matrix: bool) -> Value:
        """Its limits are on its length."""
        d, choices = self[DIMENSION], self.choices
        is_limited = limits.low > 0 or limits.high < math.inf
        entries = choices.entries(own, d * d if is_matrix else d, is_limited)
        if is_limited:
            low, high = limits.ends()
            size = math.hypot(*entries)
            is_full = high < math.inf and choices.one_of((own, "full"), 2, 1, choices.style.tight)
            wanted = high if is_full else min(max(size, low), high)
            self.has_conflict |= wanted < 0 or low > high
            entries = [x * wanted / size for x in entries] if size else [wanted, *entries[1:]]
        if is_matrix:
            return values.Matrix(tuple(entries[at : at + d]) for at in range(0, d * d, d))
        return values.Vector(entries)

    def _pool(self, kind: Kind) -> range:
        """All the values of an abstract kind."""
        named = self.problem.named
        named += [kind] * (kind not in named)
        at = named.index(kind) + 1
        least, most = (1, 8) if "hypothesis" in kind.uses or kind.is_named else (2, 4)
        if kind is self.problem.kinds.examples.root and not self.problem.is_observed:
            most = 3 if self.choices.style.size < 3 else 2  # there are so many samples
        size = self.choices.size((("the kind", at), "size"), least, most)
        start = NAMED * at if kind.is_named else 0
        return range(start + 1, start + size + 1)

    def _collection(self, cell: Cell, kind: Kind) -> Value:
        if Sort.LAW not in kind.uses and "member" not in kind.parts:  # it is only counted
            return range(int(self.choices.number((cell, ""), Limits(1, 4096, is_whole=True))))
        member, point = kind.part("member"), (POINT + cell[0], *cell[1:])
        limits = self._limits((*point, 0))
        options = limits.options if isinstance(limits, Limits) else [limits]
        is_some = cell[0].startswith(SOME)
        if options is not None or member.is_abstract:
            options = list(self._pool(member)) if options is None else options
            is_all = is_some or cell == DATA
            points = [
                x
                for at, x in enumerate(options)
                if is_all
                or not self.choices.one_of((cell, ("without", at)), 2, 0, 0.75 if at else 0.9)
            ] or options[:1]
        else:
            count = self.choices.size((cell, "size"), 3 if is_some else 1, 4)
            points = [self._drawn((*point, at), member, (), at) for at in range(count)]
            points += self._mentioned(member) if is_some else ()
        members = Members({label(x): x for x in points}.values())
        return self.choices.law(cell, members) if Sort.LAW in kind.uses else members

    def _mentioned(self, kind: Kind) -> list[Value]:
        kinds, sorts = self.problem.kinds, kind.uses & {Sort.VECTOR, Sort.NUMBER}
        names = [each for each in self.problem.symbols if each[1] == 1 and each not in kinds.sizes]
        cells = [each[:1] for each in names if kinds.of(each).uses & sorts]
        return [self[cell] for cell in cells if cell not in self._pending]

    def _sample(self, own: Cell, size: int) -> tuple[Value, ...]:
        examples = self[EXAMPLES]
        self.spend(5 * size)
        return tuple(
            examples[self.choices.one_of((own, ("draw", i)), len(examples))] for i in range(size)
        )

    def _errs(self, cell: Cell) -> int:
        _, hypothesis, example = cell
        style, examples = self.choices.style, self[EXAMPLES]
        h = hypothesis % NAMED - 1 if type(hypothesis) is int else 1
        is_own = examples.index(example) == h % len(examples)
        usual = (
            0 if style.has_target and not h else (None, int(is_own), int(not is_own))[style.errors]
        )
        return self.choices.one_of((cell, ""), 2, usual)

    def _value_at(self, cell: Cell) -> Value:
        at, named = cell[1] // NAMED - 1, self.problem.named
        return self._drawn(cell, named[at].part("value") if 0 <= at < len(named) else _NUMBER)

    @cached_property
    def layout(self) -> Layout:
        problem, choices = self.problem, self.choices
        layout = Layout(self, problem.sources, choices)
        dependent = [s for s in problem.symbols if is_random(s) and s not in problem.independent]
        if not problem.is_observed and not all(map(problem.rules.is_computed, dependent)):
            least, most = (2, 6) if len(layout.masses) == 1 else (1, 2)
            layout.add(choices.law(OUTCOMES, range(choices.size((OUTCOMES, "size"), least, most))))
        return layout


_SPECIAL: dict[str, Callable[[World, Cell], Value]] = {
    DIMENSION[0]: lambda w, cell: w.choices.size((cell, "size"), 1, 3),
    EXAMPLES[0]: lambda w, _: Members([z for z, _ in w[DATA]]),
    OUTCOMES[0]: lambda w, _: Law(enumerate(w.layout.masses)),
    "error_region": World._errs,
    "at": World._value_at,
}
