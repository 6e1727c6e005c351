"""Putting a computed line the way one would write it. The result is proved equal afterwards."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from symbolic_pac.kernel.terms import ARITY, BINDERS, Term, apply, replaced, substitute, var
from symbolic_pac.prover.solve.algebra import Product, plus, summands

_WITH_A_BODY = frozenset(
    {"sum", "prod", "sum_over", "prod_over", "sup", "inf", "mean", "expect", "integral_over"}
)


def positions(term: Term) -> range:
    """The arguments that are numbers on which the term's value depends."""
    if term.op in _WITH_A_BODY:
        return range(len(term.args) - 1, len(term.args))
    return range(len(term.args) if term.op in ARITY else 0)


def _is_large(factor: Term) -> bool:
    """Whether it reads best beside a fraction, not inside one."""
    if factor.op == "pow":
        return True
    return factor.op in ("exp", "sum", "prod") or factor.op not in (*ARITY, "risk", "mass", "named")


def tidy(term: Term) -> Term:
    """Numbers are multiplied out and like parts collected. The order is kept."""
    inner = range(len(term.args)) if term.op in ("call", "range", "growth") else positions(term)
    args = tuple(tidy(arg) if at in inner else arg for at, arg in enumerate(term.args))
    term = Term(term.op, args, term.name, term.value)
    if term.op == "add":
        parts = [tidy(part.term()) for part in summands(term)]
        return apply("add", *parts) if len(parts) > 1 else parts[0] if parts else plus()
    if term.op == "pow" and args[0].op == "exp":
        return apply("exp", tidy(args[0].args[0] * args[1]))
    if term.op not in ("mul", "div", "neg", "pow"):
        return term
    product = Product.of(term)
    large = [base for base, q in product.powers.items() if q == 1 and _is_large(base)]
    if not large or not product.number:
        return product.term()
    rest = {base: q for base, q in product.powers.items() if base not in large}
    small = Product(abs(product.number), rest)
    front = [] if small == Product() else [small.term()]
    factors = [*(front[0].args if front and front[0].op == "mul" else front), *large]
    size = apply("mul", *factors) if len(factors) > 1 else factors[0]
    return size if product.number > 0 else -size


@lru_cache(maxsize=20_000)
def unordered(term: Term, depth: int = 0) -> object:
    """A key that forgets the order of terms and factors, and the names of bound variables."""
    if term.op in BINDERS:
        variable, *domain, body = term.args
        body = substitute(body, {variable.name: var(f"bound {depth}")})
        return term.op, *(unordered(part, depth + 1) for part in (*domain, body))
    if term.op in ("add", "mul", "div", "neg"):
        return frozenset(
            (part.number, frozenset((unordered(x, depth), q) for x, q in part.powers.items()))
            for part in summands(term)
        )
    return term.op, term.name, term.value, *(unordered(part, depth) for part in term.args)


def tidy_around(term: Term, named: Mapping[str, Term]) -> Term:
    """The same, leaving whole the parts that have names."""
    names = {part: Term("named", name=name) for name, part in named.items()}
    return replaced(tidy(replaced(term, names)), {name: part for part, name in names.items()})
