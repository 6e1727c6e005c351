"""All that `pac order` says of one expression."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from symbolic_pac.errors import PacError
from symbolic_pac.kernel.orders.scales import OpenError
from symbolic_pac.kernel.terms import INFINITY, Term, apply, free_variables, var
from symbolic_pac.prover.budget import DEFAULT, Budget
from symbolic_pac.prover.order.approaches import is_usually_positive
from symbolic_pac.prover.order.comparisons import magnitude
from symbolic_pac.prover.order.constants import Explicit, explicit
from symbolic_pac.prover.order.properties import (
    Expansion,
    dominance,
    expansion,
    is_polynomial,
    order_in,
)
from symbolic_pac.prover.order.search import Search
from symbolic_pac.prover.order.settings import Question, pose
from symbolic_pac.prover.order.simplest import simplest_order
from symbolic_pac.prover.order.splitting import Branch, by_cases
from symbolic_pac.prover.order.tendencies import Limit, asked_limit, exponents, limit_of
from symbolic_pac.syntax.entry_points import takes_sympy
from symbolic_pac.syntax.printing.display import said, summary


@dataclass(frozen=True)
class Profile:
    question: Question
    theta: Term | None = None  # None if the rules cannot follow the expression, for `reason`
    soft: Term | None = None
    in_each: dict[str, Term | None] = field(default_factory=dict)
    dominance: list[tuple[Term, Term]] = field(default_factory=list)
    polynomial: bool | None = None
    expansions: dict[str, Expansion | None] = field(default_factory=dict)
    reason: str = ""
    limit: Limit | None = None
    cases: tuple[Branch[Profile], ...] = ()  # if it depends on a parameter or on a side
    sizes: tuple[Term, Term] | None = None  # |f| and theta, in the variables of the setting

    @cached_property
    def constants(self) -> tuple[Explicit | None, Explicit | None]:
        """For |f| <= C*theta and for theta <= C*|f|. They are sought only when asked for."""
        if not self.sizes or self.sizes[0] == self.sizes[1]:
            return None, None
        (f, theta), setting = self.sizes, self.question.setting
        return explicit(f, theta, setting), explicit(theta, f, setting)

    @property
    def is_found(self) -> bool:
        is_covered = bool(self.cases) and all(case.answer.is_found for case in self.cases)
        return bool(self.theta or self.limit) or is_covered

    def _repr_markdown_(self) -> str:
        (f,) = self.question.asked
        if self.theta is None and (self.cases or self.limit):
            found = [(c.when, c.answer) for c in self.cases] or [((), self)]
            lines = [said("if ", when, ": ") + each._brief() for when, each in found]
            label = "proved" if self.is_found else "undecided"
            return summary(label, said(f), self.question.said, *lines)
        if self.theta is None:
            return summary("undecided", said(f), said(self.reason))
        alone = [(var(x), apply("big_theta", form)) for x, form in self.in_each.items() if form]
        return summary(
            "proved",
            said(apply("eq", f, apply("big_theta", self.theta))),
            self.question.said,
            said("without logarithms, ", self.soft and apply("soft_theta", self.soft)),
            *(said("in ", x, " alone, ", form) for x, form in alone),
            *(found._repr_markdown_() for found in self.expansions.values() if found),
            *(said("if ", case.when, ": ") + case.answer._brief() for case in self.cases),
        )

    def _brief(self) -> str:
        order = said(self.theta and apply("big_theta", self.theta))
        limit = said("the limit is ", self.limit.value if self.limit else None)
        return ", ".join(filter(None, (order, limit))) or "undecided"


@takes_sympy
def profile(
    f: Term,
    assumptions: Iterable[Term] = (),
    directions: Mapping[str, str] | None = None,
    budget: Budget = DEFAULT,
    *,
    soft: bool = False,
    expand: Iterable[str] = (),
    terms: int = 3,
) -> Profile:
    """An expression in one moving variable is expanded in it without being asked, if `terms`.

    Of a limit, such as `limit(n^a/log(n), n, oo)`, only the value is sought.
    """
    stated, ways, expand = list(assumptions), dict(directions or {}), list(expand)
    if limit := asked_limit(f):
        if soft or expand:
            raise PacError("--soft and --expand describe a formula, not its limit")
        f, ways = limit[0], limit[1] | ways
        ranged, free = frozenset().union(*map(free_variables, stated)), exponents(f)
        for x in sorted(x for x in ways if ways[x] == "fixed" and x not in ranged):
            stated.append(var(x) > (-INFINITY if x in free and not is_usually_positive(x) else 0))
    question = pose((f,), stated, ways, may_fork=True)
    share = replace(budget, seconds=budget.seconds / 4)
    question = _where_defined(question, share)

    def ask(question: Question) -> tuple[Profile, Term | None]:
        search = Search(question.setting, share)
        found = _with_limit(question, search)
        if not limit:
            found = _described(found, search, soft, expand, terms)
        return found, None if limit and found.limit else search.doubt

    whole, cases = by_cases(question, ask, _gist, budget)
    if not cases:
        return whole or Profile(question, reason="the assumptions cannot hold")
    if len(cases) == 1:
        found = cases[0].answer  # its constants would hold only in a part of the case
        is_part = len(cases[0].answers) > 1
        return replace(found, question=question, sizes=None) if is_part else found
    if whole is None:
        return _across(question, cases, terms, share)
    return replace(whole, dominance=[], expansions={}, cases=cases)


def _where_defined(question: Question, budget: Budget) -> Question:
    """From one side only, if the expression has no value on the other, as log(x) has not at 0."""
    for name, moves in question.approaches.items():
        for side in () if moves.side else (1, -1):
            half = question.within(**{name: replace(moves, side=side).spelling})
            search = Search(half.setting, budget)
            try:
                search.sizes(search.whole).of(search.whole.read(half.terms[0]))
            except PacError as error:
                if "undefined" in str(error):
                    return question.within(**{name: replace(moves, side=-side).spelling})
    return question


def _gist(found: Profile) -> Hashable:
    series = [each and (each.terms, each.remainder) for each in found.expansions.values()]
    return found.theta, found.soft, found.limit and found.limit.value, *series


def _across(
    question: Question, cases: tuple[Branch[Profile], ...], terms: int, budget: Budget
) -> Profile:
    """What the cases share. If that is all, as at a smooth point, they are not listed."""
    parts = [part for case in cases for part in case.answers]
    first, shared = parts[0], Profile(question, cases=cases, reason="it goes by cases")
    if len({part.limit and part.limit.value for part in parts}) == 1:
        shared = replace(shared, limit=first.limit)
    forms = {part.sizes and part.sizes[1] for part in parts}
    if all(each.side for each in question.approaches.values()):
        return shared
    names = dict.fromkeys(name for part in parts for name in part.expansions)
    series = {name: expansion(question, name, terms, budget) for name in names}
    series = {name: found for name, found in series.items() if found}
    shared = replace(shared, expansions=series)
    if len(parts) != 2 or not first.sizes or len(forms) != 1:
        return shared
    shared = replace(shared, theta=question.written(first.sizes[1]), reason="")
    return replace(shared, cases=()) if series and shared.limit and not first.soft else shared


def _with_limit(question: Question, search: Search) -> Profile:
    if found := limit_of(question.terms[0], search):
        return Profile(question, limit=replace(found, value=question.written(found.value)))
    f = magnitude(question.terms[0], search)
    return Profile(question, reason=search.big_o(f, f).reason or "no limit was proved")


def _described(
    found: Profile, search: Search, soft: bool, expand: list[str], terms: int
) -> Profile:
    question, setting, budget = found.question, search.setting, search.budget
    (f,), written = question.terms, question.written
    where = setting.assumptions, setting.directions, budget
    moving = sorted(free_variables(f) - setting.fixed)
    expansions = {name: expansion(question, name, terms, budget) for name in expand}
    search.restart_clock()
    size = magnitude(f, search)
    if not (itself := search.big_o(size, size)).holds:
        return replace(found, expansions=expansions, reason=itself.reason)
    if setting.fixed:
        _note_rivals(size, search)
    if len(moving) == 1 and terms and not expansions:
        series = expansion(question, moving[0], terms, budget)
        expansions = {moving[0]: series} if series else {}
    theta = simplest_order(f, *where)
    alone = {name: order_in(f, name, *where) for name in moving if len(moving) > 1}
    return Profile(
        question,
        written(theta),
        written(simplest_order(theta, *where, soft=True)) if soft else None,
        {name: form and written(form) for name, form in alone.items()},
        [(written(term), written(when)) for term, when in dominance(theta, *where)],
        is_polynomial(theta, *where),
        expansions,
        limit=found.limit,
        sizes=(size, theta),
    )


def _note_rivals(f: Term, search: Search) -> None:
    """Which term leads may depend on a parameter, though their sum has an order regardless."""
    sizes = search.sharp_enough(f)
    try:
        sizes.lead(sizes.of(search.whole.read(f)))
    except OpenError as error:
        search.note(error)
    except PacError:
        return
