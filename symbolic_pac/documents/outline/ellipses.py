"""`a_1 + a_2 + ... + a_n` as a sum, where the terms that are shown leave no doubt."""

from __future__ import annotations

from symbolic_pac.kernel.terms import Term, apply, call, free_variables, num, substitute, var

_BINDERS = {
    "add": "sum",
    "mul": "prod",
    **dict.fromkeys(("union", "or"), "union_over"),
    **dict.fromkeys(("intersection", "and"), "intersection_over"),
    "max": "sup",
    "min": "inf",
}
_DOTS = Term("dots")


def without_ellipses(term: Term) -> Term:
    if not term.args:
        return term
    term = Term(term.op, tuple(map(without_ellipses, term.args)), term.name)
    if (
        term.op == "set"
        and term.args[-2:-1] == (_DOTS,)
        and term.args[:-2] in ((num(1),), (num(1), num(2)))
    ):
        return apply("range", 1, term.args[-1])
    if term.op not in _BINDERS or term.args.count(_DOTS) != 1 or term.args[-1] == _DOTS:
        return term
    at = term.args.index(_DOTS)
    shown, last = list(map(_indexed, term.args[:at])), _indexed(term.args[-1])
    index = next((var(name) for name in "ij" if name not in free_variables(term)), None)
    if not shown or index is None or at != len(term.args) - 2:
        return term
    ends: set[tuple[Term, Term]] = set()
    body = _pattern(shown[0], last, index, ends)
    if len(ends) != 1:
        return term
    ((low, high),) = ends
    if low.op != "num" or low.value.q != 1 or not _is_limit(high):
        return term
    if any(
        each != substitute(body, {index.name: num(low.value + n)}) for n, each in enumerate(shown)
    ):
        return term
    limits = (low, high) if term.op in ("add", "mul") else (apply("range", low, high),)
    return apply(_BINDERS[term.op], index, *limits, body)


def _is_limit(term: Term) -> bool:
    """After 1, 2, ... a last term such as 2^n suggests another rule."""
    parts = term.args if term.op == "add" else (term,)
    return all((part.args[0] if part.op == "neg" else part).op in ("var", "num") for part in parts)


def _indexed(term: Term) -> Term:
    """With the subscript of each name, as in A_1 and A_k, for an argument."""
    stem, _, label = term.name.rpartition("_")
    if term.op == "var" and stem and label.isascii() and (label.isdigit() or len(label) == 1):
        return call(f"{stem}_", num(int(label)) if label.isdigit() else var(label))
    return Term(term.op, tuple(map(_indexed, term.args)), term.name, term.value)


def _pattern(first: Term, last: Term, index: Term, ends: set[tuple[Term, Term]]) -> Term:
    if first == last:
        return first
    if first.args and (first.op, first.name, len(first.args)) == (
        last.op,
        last.name,
        len(last.args),
    ):
        parts = (_pattern(a, b, index, ends) for a, b in zip(first.args, last.args, strict=True))
        return Term(first.op, tuple(parts), first.name)
    ends.add((first, last))
    return index
