"""The kernel's vectors have rational entries, so other factors are taken out of inner products."""

from __future__ import annotations

from symbolic_pac.kernel.operators import Sort, is_natural, sort_of
from symbolic_pac.kernel.terms import Term, apply, free_variables, size, subterms, var

_IRRATIONAL = ("exp", "log", "sqrt", "length", "tanh", "cosh", "sinh", "pi", "e")
_DIRECTION = var("vector:a direction")
_LARGEST = 400


def _is_irrational(v: Term) -> bool:
    factors = (x for part in subterms(v) if part.op == "scale" for x in subterms(part.args[0]))
    return any(
        x.op in _IRRATIONAL or (x.op == "pow" and not is_natural(x.args[1])) for x in factors
    )


def _dot(u: Term, v: Term) -> Term:
    for first, second in ((u, v), (v, u)):
        match first.op if _is_irrational(first) else "", first.args:
            case "scale", (c, inside):
                return c * _dot(inside, second)
            case "vector_add", (a, b):
                return _dot(a, second) + _dot(b, second)
            case "vector_sum", (i, values, body) if i.name not in free_variables(second):
                return apply("sum_over", i, values, _dot(body, second))
    return apply("inner", u, v)


def _taken_out(term: Term) -> Term:
    args = tuple(map(_taken_out, term.args))
    if term.op == "inner":
        return _dot(*args)
    if term.op == "length" and _is_irrational(args[0]):
        return apply("sqrt", _dot(args[0], args[0]))
    return term if args == term.args else Term(term.op, args, term.name)


def with_rational_vectors(conclusion: Term) -> Term:
    """Two vectors are equal if they are so in any one direction."""
    if size(conclusion) > _LARGEST or not _is_irrational(conclusion):
        return conclusion
    if conclusion.op == "eq" and Sort.VECTOR in map(sort_of, conclusion.args):
        conclusion = apply("eq", *(apply("inner", side, _DIRECTION) for side in conclusion.args))
    return _taken_out(conclusion)
