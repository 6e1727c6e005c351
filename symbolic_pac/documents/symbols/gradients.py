"""The gradient of a formula, by the chain rule. The kernel does not check that working."""

from __future__ import annotations

from symbolic_pac.documents.symbols.vectors import is_vector
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.laws.by_form import slope
from symbolic_pac.kernel.terms import ARITY, Term, apply, free_variables, joined, substitute, var

_HOLE = var("the argument")
_UNKNOWN = "this gradient is not checked"


def gradient(f: Term, w: Term) -> Term:
    """Of a translated number, at the vector w."""
    own = [at for at, arg in enumerate(f.args) if w.name in free_variables(arg)]
    match f.op, f.args:
        case "inner", sides:
            return joined("add", [_pulled(sides[at], sides[1 - at], w) for at in own])
        case "pow", (Term("length", (v,)), Term("num") as n) if n.value == 2:
            return _pulled(v, 2 * v, w)
        case "length", (v,):
            return _pulled(v, v / f, w)
        case "sum" | "sum_over", (*over, body) if own == [len(over)]:
            return apply(f.op, *over, gradient(body, w))
        case "add", parts:
            return joined("add", [gradient(parts[at], w) for at in own])
    if f.op not in ARITY or f.op in ("sum", "prod") or not own:
        raise PacError(_UNKNOWN)
    found = []
    for at in own:
        holes = [_HOLE if n == at else var(f"argument {n}") for n in range(len(f.args))]
        holes = [x if x.op == "num" else hole for x, hole in zip(f.args, holes, strict=True)]
        values = {x.name: arg for x, arg in zip(holes, f.args, strict=True) if x.name}
        outer = substitute(slope(apply(f.op, *holes), _HOLE), values)
        found.append(outer * gradient(f.args[at], w))
    return joined("add", found)


def _pulled(v: Term, u: Term, w: Term) -> Term:
    """The gradient of the inner product of v with u, where u is held fixed."""
    own = [at for at, arg in enumerate(v.args) if w.name in free_variables(arg)]
    match v.op, v.args:
        case "var", _ if v == w:
            return u
        case "add", parts:
            return joined("add", [_pulled(parts[at], u, w) for at in own])
        case "neg", (inside,):
            return _pulled(inside, -u, w)
        case "div", (top, low):
            return _pulled(1 / low * top, u, w)
        case "sum", (i, *ends, body) if own == [3] and i.name not in free_variables(u):
            return apply("sum", i, *ends, _pulled(body, u, w))
        case "mul", (first, *others):
            rest = joined("mul", others)
            if not is_vector(rest):
                return _pulled(rest * first, u, w)
            if not is_vector(first):
                scaled = [apply("inner", rest, u) * gradient(first, w)] if 0 in own else []
                return joined("add", scaled + ([_pulled(rest, first * u, w)] if own != [0] else []))
            if 0 not in own:
                return _pulled(rest, apply("transpose", first) * u, w)
    raise PacError(_UNKNOWN)
