"""The limit of an expression in one moving variable, proved as an order."""

from __future__ import annotations

from dataclasses import dataclass

from symbolic_pac.errors import PacError
from symbolic_pac.kernel.orders.polynomials import UNITY
from symbolic_pac.kernel.orders.scales import OpenError
from symbolic_pac.kernel.terms import INFINITY, Term, free_variables, subterms, var
from symbolic_pac.kernel.theorem import Theorem
from symbolic_pac.prover.order.approaches import Approach, is_usually_positive
from symbolic_pac.prover.order.coefficients import neat
from symbolic_pac.prover.order.lemmas import has_remainder
from symbolic_pac.prover.order.search import FIRST_ORDER, LAST_ORDER, Search
from symbolic_pac.prover.solve.algebra import ZERO, log, rational


@dataclass(frozen=True)
class Limit:
    value: Term
    theorem: Theorem  # |f| is at least a term that grows, or |f - value| at most one that vanishes


def limit_of(f: Term, search: Search) -> Limit | None:
    if len(search.whole.growing) != 1:
        return None
    slowly = log(log(log(var(min(search.whole.growing)))))
    slowly = search.whole.read(slowly)
    for order in range(FIRST_ORDER, LAST_ORDER + 1):
        try:
            value = _guess(f, search, order)
        except OpenError as error:
            if error.coefficient and has_remainder(error.coefficient):
                continue
            search.note(error)
            return None
        except PacError:
            return None
        if not has_remainder(value):
            endless = {INFINITY: (slowly, f), -INFINITY: (slowly, -f)}
            side = search.big_o(*endless.get(value, (f - value, 1 / slowly)), refute=False)
            return Limit(value, side.theorem) if side.theorem else None
    return None


def _guess(f: Term, search: Search, order: int) -> Term:
    sizes = search.sizes(search.whole, order)
    expanded = sizes.of(search.whole.read(f))
    groups = sizes.by_scale(expanded)
    trends = [sizes.trend(scale) for scale, c in groups.items() if sizes.coefficient_sign(c) != 0]
    if 1 in trends and sizes.trend_of(expanded) == 1:
        return INFINITY if sizes.sign(expanded) > 0 else -INFINITY
    for trend in trends:
        if isinstance(trend, OpenError):
            raise trend
    return neat(search.written(sizes, groups[UNITY]), search.setting) if UNITY in groups else ZERO


def asked_limit(f: Term) -> tuple[Term, dict[str, str]] | None:
    r"""The body and the directions of `\lim_{n \to \infty} f` or `limit(f, n, oo)`."""
    if f.op == "limit":
        x, end, body = f.args
    elif (f.op, f.name, len(f.args)) == ("call", "limit", 3):
        body, x, end = f.args
    else:
        return None
    if x.op != "var":
        raise PacError("a limit needs a variable: write one such as limit(log(n)/n, n, oo)")
    if end in (INFINITY, -INFINITY):
        way = Approach("oo", side=1 if end == INFINITY else -1)
    elif rational(end) == 0:
        way = Approach("0", side=int(is_usually_positive(x.name)))
    else:
        way = Approach("0", end, 0)
    return body, dict.fromkeys(free_variables(body), "fixed") | {x.name: way.spelling}


def exponents(f: Term) -> frozenset[str]:
    """The variables that stand only in exponents, where any sign makes sense."""

    def elsewhere(term: Term) -> frozenset[str]:
        if term.op == "var":
            return free_variables(term)
        parts = {"pow": term.args[:1], "exp": ()}.get(term.op, term.args)
        rooted = [part for part in subterms(term) if part.op in ("log", "sqrt", "div")]
        inside = [free_variables(part.args[-1]) for part in rooted]
        return frozenset().union(*map(elsewhere, parts), *inside)

    return free_variables(f) - elsewhere(f)
