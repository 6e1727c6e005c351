"""Decide f = O(g): split regions, breadth first, until each is settled or one yields a path."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from flint import fmpq

from symbolic_pac import limits
from symbolic_pac.errors import LimitError, PacError, RejectedError
from symbolic_pac.kernel.numbers import enclose
from symbolic_pac.kernel.orders.polynomials import Monomial, Polynomial
from symbolic_pac.kernel.orders.regions import Pivot, Race, Region
from symbolic_pac.kernel.orders.rules import (
    Cases,
    Setting,
    bounded,
    explicit_claim,
    explicitly_bounded,
    unbounded,
)
from symbolic_pac.kernel.orders.scales import OpenError
from symbolic_pac.kernel.orders.sizes import Sizes
from symbolic_pac.kernel.terms import Term, apply, free_variables, num, subterms, var
from symbolic_pac.kernel.theorem import Theorem
from symbolic_pac.prover import find_proof
from symbolic_pac.prover.budget import Budget
from symbolic_pac.prover.order.lemmas import has_remainder, sign_lemma
from symbolic_pac.prover.order.paths import parameter_name, paths, plain_paths, with_counts_whole
from symbolic_pac.prover.solve.algebra import Product, factored, tidied
from symbolic_pac.prover.solve.isolation import Isolation
from symbolic_pac.syntax import to_text
from symbolic_pac.syntax.printing.display import equations, said

FIRST_ORDER, LAST_ORDER = 2, 8
_STEPS_A_REGION = 5
_SIMPLE_NUMBERS = tuple(dict.fromkeys(num(p, q) for p in range(1, 5) for q in range(1, 5)))
_CONSTANTS = ((1, 16), (1000, 10**6))  # each with its threshold
_EMPTY = "the assumptions cannot hold as the variables go their ways"
_AFTER_FAILURE = 100  # regions in which to look for a path, once there can be no proof


@dataclass(frozen=True)
class Side:
    """Whether f = O(g). `theorem` says that it is, or that it is not."""

    holds: bool | None
    theorem: Theorem | None = None
    cases: int = 0  # how many the proof has, if it holds
    constant: int | None = None  # or f <= constant*g, once the variables are past `threshold`
    threshold: int | None = None
    path: dict[str, Term] | None = None  # where f/g is unbounded as t grows, if it does not
    parameter: str = ""  # the path's t, under another name if that one is taken
    reason: str = ""  # if undecided

    def said(self, claim: Term) -> str:
        """In Markdown."""
        verdict = {True: "proved", False: "refuted", None: "undecided"}[self.holds]
        path = said(", along ", equations((self.path or {}).items()))
        return said(claim, " is ", verdict) + path + said(": ", self.reason)

    def _repr_markdown_(self) -> str:
        return self.said(apply("eq", var("f"), apply("big_o", var("g"))))


@dataclass
class _Node:
    region: Region
    depth: int = 0
    order: int = FIRST_ORDER
    split: Race | Pivot | None = None
    broken: int | None = None
    branches: list[_Node] = field(default_factory=list)

    def proof(self) -> Cases:
        return Cases(self.order, self.split, tuple(b.proof() for b in self.branches), self.broken)

    def cases(self) -> int:
        return sum(b.cases() for b in self.branches) if self.branches else int(self.broken is None)


class _TimedSizes(Sizes):
    """One expansion can outlast the whole budget, so it watches the clock too."""

    search: Search

    def race(self, a: Monomial, b: Monomial) -> int | OpenError:
        if time.thread_time() > self.search.deadline + self.search.budget.seconds / 4:
            raise LimitError("the expansion did not end in time: use fewer variables or --limit")
        return super().race(a, b)


class Search:
    """For any number of questions in one setting, which share their expansions and the clock."""

    def __init__(self, setting: Setting, budget: Budget) -> None:
        self.setting, self.budget = setting, budget
        self.restart_clock()
        self.whole = Region.whole(setting.directions)
        self.doubt: Term | None = None  # in the parameters alone; its sign would have helped
        self._sizes: dict[tuple[Region, int], Sizes] = {}

    def restart_clock(self, share: float = 1) -> None:
        self.deadline = time.thread_time() + share * self.budget.seconds

    def sizes(self, region: Region, order: int = FIRST_ORDER) -> Sizes:
        if (region, order) not in self._sizes:
            sizes = _TimedSizes(
                region.growing, self.setting.facts, sign_lemma, order, region.centres
            )
            sizes.search, self._sizes[region, order] = self, sizes
        return self._sizes[region, order]

    def sharp_enough(self, term: Term) -> Sizes:
        """Over the whole region, with so many terms of each series that the sign shows."""
        for order in range(FIRST_ORDER, LAST_ORDER + 1):
            sizes = self.sizes(self.whole, order)
            try:
                sizes.sign(sizes.of(self.whole.read(term)))
            except OpenError as error:
                if error.coefficient and has_remainder(error.coefficient):
                    continue
            except PacError:
                break
            return sizes
        return self.sizes(self.whole)

    def big_o(self, f: Term, g: Term, *, refute: bool = True) -> Side:
        """Without `refute`, it stops at the first region that it cannot settle."""
        side = self._by_cases(f, g, refute)
        if side.holds is None and refute and side.reason != _EMPTY:
            return self._by_constant(f, g) or side
        return side

    def _by_constant(self, f: Term, g: Term) -> Side | None:
        for constant, threshold in _CONSTANTS:
            claim = explicit_claim(f, g, self.setting, constant, threshold)
            budget = replace(self.budget, seconds=self.budget.seconds / 8)
            inequality = find_proof(claim, budget)
            self.restart_clock(1 / 8)
            # Contradictory assumptions prove anything, so some path must meet them.
            if inequality and self._by_cases(num(1), num(0), True).holds is False:
                theorem = explicitly_bounded(f, g, self.setting, constant, threshold, inequality)
                return Side(True, theorem, constant=constant, threshold=threshold)
        return None

    def _by_cases(self, f: Term, g: Term, refute: bool) -> Side:
        root = _Node(self.whole)
        pending, reason, left = deque([root]), "", self.budget.steps // _STEPS_A_REGION
        while pending:
            if (left := left - 1) < 0 or time.thread_time() > self.deadline:
                return Side(None, reason=reason or "the cases did not end within the budget")
            node = pending.popleft()
            if failure := self._settle(node, f, g):
                if not refute:
                    return Side(None, reason=failure)
                if refutation := self._refutation(node, f, g):
                    return refutation
                reason = reason or failure + self._example(f, g, failure)
                left = min(left, _AFTER_FAILURE)
            pending += node.branches
        if reason:
            return Side(None, reason=reason)
        if not root.cases():
            return Side(None, reason=_EMPTY)
        try:
            return Side(True, bounded(f, g, self.setting, root.proof(), sign_lemma), root.cases())
        except (RejectedError, LimitError) as error:
            return Side(None, reason=str(error))

    def is_empty(self) -> bool:
        """Whether every case breaks an assumption."""
        return self._by_cases(num(1), num(1), False).reason == _EMPTY

    def note(self, question: OpenError) -> None:
        names = free_variables(question.coefficient) if question.coefficient else None
        if self.doubt is None and names and names <= self.setting.fixed:
            self.doubt = question.coefficient

    def same_order(self, f: Term, g: Term) -> bool:
        return all(self.big_o(a, b, refute=False).holds for a, b in ((f, g), (g, f)))

    def written(self, sizes: Sizes, p: Polynomial) -> Term:
        """A polynomial over the whole region, in the user's own variables."""
        return tidied(self.whole.read(sizes.term(p)))  # x -> 1/x is its own inverse

    def _settle(self, node: _Node, f: Term, g: Term) -> str:
        """Close the node or split it. Otherwise say what stands in the way."""
        try:
            questions = self._questions(node, f, g)
        except LimitError as error:
            return str(error)
        vague = [q for q in questions if q.coefficient and has_remainder(q.coefficient)]
        sharp = (q for q in questions if q not in vague and node.depth < limits.ORDER_SPLITS)
        if any(self._split(node, question) for question in sharp):
            return ""
        if vague and node.order < LAST_ORDER:
            node.order += 1
            return self._settle(node, f, g)
        for question in reversed(questions):
            self.note(question)
        return self._reason(questions[-1]) if questions else ""

    def _questions(self, node: _Node, f: Term, g: Term) -> list[OpenError]:
        region, sizes, questions = node.region, self.sizes(node.region, node.order), []
        for place, assumption in enumerate(self.setting.constraints):
            try:
                if assumption.op != "integer" and not sizes.truth(region.read(assumption)):
                    node.broken = place
                    return []
            except OpenError as error:
                questions.append(error)
        try:
            if sizes.is_bounded(region.read(f), region.read(g)):
                return []
            return [*questions, OpenError("the ratio seems unbounded, but no path was confirmed")]
        except OpenError as error:
            return [*questions, error]

    def _reason(self, question: OpenError) -> str:
        fixed = question.coefficient and free_variables(question.coefficient) & self.setting.fixed
        if fixed:
            return f"it may depend on the size of {', '.join(sorted(fixed))}: assume a range"
        return question.reason

    def _split(self, node: _Node, question: OpenError) -> bool:
        for split in _splits(question, node.region):
            with suppress(RejectedError, LimitError):
                cases = split.cases(node.region, self.sizes(node.region, node.order))
                node.split = split
                node.branches = [_Node(case, node.depth + 1) for case in cases]
                return True
        return False

    def _example(self, f: Term, g: Term, failure: str) -> str:
        """A plain path that meets the same obstacle, if only a part of the range does."""
        t, met = parameter_name(self.setting), []
        for path in plain_paths(self.setting):
            try:
                unbounded(f, g, self.setting, path, t, FIRST_ORDER, sign_lemma)
            except (RejectedError, LimitError) as error:
                met.append(path if str(error) == failure else None)
        if all(met) or not any(met):
            return ""
        where = ", ".join(f"{x} = {to_text(v)}" for x, v in next(filter(None, met)).items())
        return f" along {where}; an assumption may rule that out"

    def _refutation(self, node: _Node, f: Term, g: Term) -> Side | None:
        fair = with_counts_whole(f, g, self.setting)
        candidates = paths(node.region, fair, varied=True)
        found = _along(f, g, fair, candidates, (node.order, node.order + 2))
        if found and found.path and any(len([*subterms(v)]) > 3 for v in found.path.values()):
            return _along(f, g, fair, plain_paths(fair), (node.order,)) or found
        return found


def _along(
    f: Term,
    g: Term,
    setting: Setting,
    candidates: Iterator[dict[str, Term]],
    orders: tuple[int, ...],
) -> Side | None:
    t = parameter_name(setting)
    for path in candidates:
        for order in orders:
            try:
                theorem = unbounded(f, g, setting, path, t, order, sign_lemma)
                return Side(False, theorem, path=path, parameter=t)
            except OpenError:
                continue
            except (RejectedError, LimitError):
                break
    return None


def _splits(question: OpenError, region: Region) -> Iterator[Race | Pivot]:
    if question.towers:
        up = min((t for t in question.towers if t[2] > 0), key=lambda t: t[1])
        down = min((t for t in question.towers if t[2] < 0), key=lambda t: t[1])
        (x, k, p), (y, j, q) = sorted((up, down), key=lambda t: (t[1], abs(t[2])))
        yield Race(x, k, y, j, -q / p)
    elif question.coefficient:
        names = free_variables(question.coefficient)
        yield from (Pivot(name, centre) for name, centre in region.centres if name in names)
        for factor in Product.of(factored(tidied(question.coefficient))).powers:
            for name in sorted(free_variables(factor) & region.settling):
                # Any root will do, so every sign may as well be taken as positive.
                steps = Isolation(name, lambda _: 1, exact=True).steps(factor >= 0)
                if steps and steps[-1].formula.op != "and":
                    yield Pivot(name, tidied(steps[-1].formula.args[1]))
        if len(names) == 1:
            (name,) = names
            for root in _SIMPLE_NUMBERS:
                with suppress(PacError):
                    if abs(enclose(question.coefficient, {name: root})) < fmpq(1, 10**25):
                        yield Pivot(name, root)
