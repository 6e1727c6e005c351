"""The simplest form of the same order. Each simplification is a guess until it is proved."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from flint import fmpq

from symbolic_pac.errors import PacError
from symbolic_pac.kernel.orders.rules import Setting
from symbolic_pac.kernel.terms import BINDERS, E, Term, apply, free_variables, num, subterms, var
from symbolic_pac.prover.budget import DEFAULT, Budget
from symbolic_pac.prover.order.comparisons import magnitude
from symbolic_pac.prover.order.lemmas import has_remainder
from symbolic_pac.prover.order.search import Search
from symbolic_pac.prover.order.settings import pose
from symbolic_pac.prover.solve.algebra import (
    ONE,
    Product,
    factored,
    log,
    log_of_product,
    over,
    plus,
    summands,
    tidied,
    times,
)
from symbolic_pac.syntax.entry_points import takes_sympy

_PLAIN = frozenset({"var", "num", "add", "mul", "div", "neg", "pow", "sqrt", "log", "exp", "e"})
_STEPS_A_GUESS = 400


@takes_sympy
def simplest_order(
    f: Term,
    assumptions: Iterable[Term] = (),
    directions: Mapping[str, str] | None = None,
    budget: Budget = DEFAULT,
    *,
    soft: bool = False,
) -> Term:
    """A form proved to be Theta of f, which is f itself if no simpler one is.

    With `soft`, it also leaves out logarithms of the variables that stand outside logarithms.
    """
    question = pose((f,), assumptions, directions)
    search = search_for_guesses(question.setting, budget)
    form = simplest(question.terms[0], search)
    return question.written(_without_logs(form, search) if soft else form)


def search_for_guesses(setting: Setting, budget: Budget) -> Search:
    return Search(setting, replace(budget, steps=min(budget.steps, _STEPS_A_GUESS)))


def simplest(f: Term, search: Search) -> Term:
    form = magnitude(f, search)
    if not search.same_order(form, form):
        return f
    best = _descend(form, search)
    for start in dict.fromkeys(s for t in (form, best) for s in _leading_parts(t, search)):
        if start != best and search.same_order(form, start):
            best = min(best, _descend(start, search), key=_complexity)
    neat = _arranged(_one_power_each(factored(tidied(best))))
    return neat if search.same_order(form, neat) else best


def _descend(form: Term, search: Search) -> Term:
    refused: set[tuple[Term, Term]] = set()
    while True:
        size = _complexity(form)
        for move, guess in _guesses(form, search):
            if move not in refused and _complexity(guess) < size:
                if search.same_order(form, guess):
                    form = guess
                    break
                refused.add(move)
        else:
            return form


def _complexity(term: Term) -> int:
    def cost(part: Term) -> int:
        if part.op == "num":
            return 1 if part.value == 1 else 2
        if part.op in ("add", "mul"):
            return 2 * len(part.args) - 2
        if part.op in _PLAIN:
            return 2
        return 3 * len(part.args) if part.op == "min" else 60 if part.op == "sum" else 30

    return sum(map(cost, subterms(term)))


def _guesses(term: Term, search: Search) -> Iterator[tuple[tuple[Term, Term], Term]]:
    """The term with one part changed, and that change."""
    for simpler in _simpler(term, search):
        yield (term, simpler), simpler
    for place, part in enumerate(() if term.op in BINDERS else term.args):
        for move, changed in _guesses(part, search):
            args = (*term.args[:place], changed, *term.args[place + 1 :])
            yield (term, move[1]), Term(term.op, args, term.name)


def _simpler(term: Term, search: Search) -> Iterator[Term]:
    if free_variables(term) <= search.setting.fixed:
        yield ONE
    if term.op in ("mul", "div"):
        moving = {b: q for b, q in Product.of(term).powers.items() if free_variables(b)}
        yield Product(fmpq(1), moving).term()
    match term.op, term.args:
        case "add" | "mul" | "max" | "min", parts:
            for place in range(len(parts)):
                rest = parts[:place] + parts[place + 1 :]
                yield from [apply(term.op, *rest)] if rest[1:] else rest
            yield from [apply("add", *parts)] if term.op == "max" else []
            yield from [factored(term)] if term.op == "add" else []
        case "div" | "abs" | "floor" | "ceil", (a, *_):
            yield from (a, a + 1)
        case "log", (a, _):
            yield log(a)
        case "log", (a,) if tail := _binomial_entries(a):
            n, k = tail
            yield from (n, k * log(n / k), k * log(times(E, n / k)))
        case "lambertw", (a, _):
            yield from (log(a), -log(over(-ONE, a)))
        case "sum", _ if tail := _binomial_entries(term):
            yield apply("binomial", *tail)
    if term.args and term.op not in ("add", "mul", "div"):
        yield from _leading_parts(term, search)


def _binomial_entries(term: Term) -> tuple[Term, Term] | None:
    if term.op == "sum" and term.args[3].op == "binomial":
        return term.args[3].args[0], term.args[2]
    return (term.args[0], term.args[1]) if term.op == "binomial" else None


def _leading_parts(term: Term, search: Search) -> Iterator[Term]:
    with suppress(PacError):
        signed = magnitude(term, search)
        sizes = search.sharp_enough(term) if term.op == "add" else search.sizes(search.whole)
        above, below = (
            search.written(sizes, dict.fromkeys(side, fmpq(1)))
            for side in sizes.size(search.whole.read(signed))
        )
        if not has_remainder(size := over(factored(above), factored(below))):
            yield size if signed == term else -size


def _one_power_each(term: Term) -> Term:
    """With T**(1 - a) for T*T**(-a)."""
    product = Product.of(term)
    exponents: dict[Term, list[Term]] = {}
    for factor, q in product.powers.items():
        base, exponent = factor.args if factor.op == "pow" else (factor, ONE)
        exponents.setdefault(base, []).append(times(num(q), exponent))
    if len(exponents) == len(product.powers):
        return term
    return times(num(product.number), *(b ** plus(*parts) for b, parts in exponents.items()))


def _arranged(term: Term) -> Term:
    """As the field writes it: under one root, the longest term first, the confidence last."""
    if term.op in ("mul", "div"):
        roots = {base: 2 * q for base, q in Product.of(term).powers.items() if abs(2 * q) == 1}
        if len(roots) > 1:
            root = Product(fmpq(1), roots).term()
            rest = times(term, *(base ** num(-q / 2) for base, q in roots.items()))
            return times(_arranged(rest), apply("sqrt", _arranged(root)))
    args = [_arranged(arg) for arg in term.args]
    if term.op == "add":
        args.sort(key=lambda a: (a.op == "neg", "delta" in free_variables(a), -_complexity(a)))
    return Term(term.op, tuple(args), term.name, term.value)


def growing_form(name: str, search: Search) -> Term:
    return search.whole.read(var(name))


def _without_logs(form: Term, search: Search) -> Term:
    bare = _outside_logs(form) - search.setting.fixed

    def dropped(term: Term) -> Term:
        if term.op == "log":
            parts = [part.term() for part in summands(log_of_product(term.args[0]))]
            kept = [part for part in parts if not free_variables(part) <= bare]
            return term if kept == parts else plus(*kept) if kept else ONE
        return Term(term.op, tuple(map(dropped, term.args)), term.name, term.value)

    guess = tidied(dropped(form))
    logs = apply("add", 1, *(log(growing_form(name, search)) for name in sorted(bare)))
    slack = logs ** _complexity(form)
    if all(
        search.big_o(a, b * slack, refute=False).holds for a, b in ((form, guess), (guess, form))
    ):
        return simplest(guess, search)
    return form


def _outside_logs(term: Term) -> frozenset[str]:
    if term.op == "log":
        return frozenset()
    if term.op == "var" or term.op in BINDERS:
        return free_variables(term)
    return frozenset().union(*map(_outside_logs, term.args))
