"""Indexed families. The parser reads w_t as one name and w_{t+1} as w at t+1: both are `w_`."""

from __future__ import annotations

from functools import lru_cache

from symbolic_pac.conventions import SAMPLE_SIZES
from symbolic_pac.kernel.terms import BINDERS, Term, call, free_variables, num, subterms, var
from symbolic_pac.theory.remembering import remembered

INDEX_LETTERS = frozenset({*"ijklmnrst", "tau", "ell", *"BKMNT"})
_LOCAL_BINDERS = BINDERS | {"argmin", "argmax", "union_over", "intersection_over", "integral"}


@lru_cache(maxsize=4_096)
def _split(name: str) -> tuple[str, Term] | None:
    """`z_j'` is the family `z'_` at j."""
    bare = name.rstrip("'")
    stem, _, label = bare.rpartition("_")
    family = f"{stem}{name[len(bare) :]}_"
    if stem and label.isascii() and label.isdigit() and len(label) < 9:
        return family, num(int(label))
    return (family, var(label)) if stem and label in INDEX_LETTERS else None


@remembered
def indexed(term: Term) -> Term:
    """With each member of a family as a call, whose first argument is its index."""
    args = tuple([indexed(arg) for arg in term.args])
    if term.op in ("var", "call") and (member := _split(term.name)):
        return call(*member, *args)
    if is_member(term) and term.name.endswith("_sup_") and (entry := _split(term.name[:-5])):
        return call(f"{entry[0]}sup_", args[0], entry[1], *args[1:])  # u_n^{(t)}, with n free
    if is_member(term) and args[0].op == "tuple":  # x_{t,i} and x_i^{(t)} are both x_t(i)
        first, *rest = args[0].args[:: -1 if term.name.endswith("_sup_") else 1]
        return call(term.name, first, *rest[:: -1 if term.name.endswith("_sup_") else 1], *args[1:])
    if term.op in _LOCAL_BINDERS:
        args = (term.args[0], *args[1:])
    return Term(term.op, args, term.name) if args != term.args else term


@remembered
def flat(term: Term, bound: frozenset[str] = frozenset()) -> Term:
    """The reverse of `indexed`, wherever the index is a number or a free letter."""
    if not term.args:
        return term
    if term.op in _LOCAL_BINDERS:
        *outside, body = term.args
        inner = flat(body, bound | {outside[0].name})
        return Term(term.op, (*[flat(arg, bound) for arg in outside], inner), term.name)
    args = tuple([flat(arg, bound) for arg in term.args])
    if is_member(term) and (label := _label(args[0], bound)):
        stem = term.name[:-1].rstrip("'")
        name = f"{stem}_{label}{term.name[len(stem) : -1]}"
        return call(name, *args[1:]) if args[1:] else var(name)
    return Term(term.op, args, term.name)


def _label(index: Term, bound: frozenset[str]) -> str:
    if index.op == "num":
        return str(index.value) if index.value.q == 1 and index.value >= 0 else ""
    return index.name if index.op == "var" and index.name in INDEX_LETTERS - bound else ""


def is_member(term: Term) -> bool:
    """Of a term that is `indexed`."""
    return term.op == "call" and term.name.endswith("_") and bool(term.args)


@remembered
def members_in(term: Term) -> frozenset[Term]:
    return frozenset([term] * is_member(term)).union(*map(members_in, term.args))


def symbol_of(term: Term) -> str:
    """What declarations are filed under: `X_` for X_i and X_{i+1}, `X_1` for X_1, `p` for p(z)."""
    member = _split(term.name)
    return member[0] if member and member[1].op == "var" else term.name


@lru_cache(maxsize=4_096)
def family_of(symbol: str) -> str:
    """`X_` for `X_1`. Any other symbol is its own."""
    member = _split(symbol)
    return member[0] if member else symbol


def averaged(symbol: str) -> str:
    """`X_` for `X_bar` and `X_bar_n`, and otherwise nothing."""
    stem, bar, size = symbol.partition("_bar")
    return f"{stem}_" if bar and size in ("", "_", *(f"_{n}" for n in SAMPLE_SIZES)) else ""


@remembered
def symbols_in(term: Term) -> frozenset[str]:
    """Its free variables, functions and families."""
    free = free_variables(term)
    return frozenset(
        symbol_of(part)
        for part in subterms(term)
        if part.op == "call" or (part.op == "var" and part.name in free)
    )


@remembered
def bound_in_calculus(term: Term) -> frozenset[str]:
    """The letters that it has only as the variable of an integral or a limit."""

    def outside(part: Term) -> set[str]:
        inside = set[str]().union(*map(outside, part.args))
        if part.op in ("integral", "limit"):
            ends = free_variables(Term("tuple", part.args[1:-1]))
            return (inside - {part.args[0].name}) | ends
        return inside | {part.name}

    return free_variables(term) - outside(term)


@remembered
def indices_in(term: Term) -> frozenset[str]:
    """The free letters that stand in its subscripts."""
    whole = indexed(term)
    inside = [free_variables(part.args[0]) for part in subterms(whole) if is_member(part)]
    return free_variables(whole).intersection(frozenset[str]().union(*inside)) & INDEX_LETTERS


@remembered
def free_letters(term: Term) -> frozenset[str]:
    """Its free variables, without those that a subscript such as `h ~ Q` binds."""
    drawn = [part.args[0] for part in subterms(term) if part.op == "sim"]
    return free_variables(term) - {each.name for each in drawn if each.name != "S"}
