"""No model lists a ball, but a linear function is largest on it along its own direction."""

from __future__ import annotations

from symbolic_pac.kernel.terms import Term, apply, free_variables, joined
from symbolic_pac.theory.remembering import remembered


def _direction(body: Term, w: Term) -> Term | None:
    """The v for which the body is <w, v>."""
    own = [at for at, arg in enumerate(body.args) if w.name in free_variables(arg)]
    if body.op == "inner" and len(own) == 1 and body.args[own[0]] == w:
        return body.args[1 - own[0]]
    last = len(body.args) - 1
    linear = {"mul": own[:1], "div": [0], "neg": [0], "sum": [last], "add": [*range(last + 1)]}
    if not own or linear.get(body.op) != own:
        return None
    found = [v for at in own if (v := _direction(body.args[at], w))]
    if len(found) < len(own):
        return None
    others = [arg for at, arg in enumerate(body.args) if at not in own]
    if body.op == "div":
        return joined("mul", [1 / others[0], *found])
    return apply(body.op, *others, *found)


@remembered
def without_balls(written: Term) -> Term:
    """A radius below 0 leaves the ball empty, so that no model may have one."""
    args = tuple(map(without_balls, written.args))
    match written.op, args:
        case "sup" | "inf", (
            w,
            Term("subset", (x, Term("universe"), Term("le", (size, radius)))),
            body,
        ):
            is_sup = written.op == "sup"
            v = _direction(body.args[0] if body.op == "abs" and is_sup else body, w)
            if v and size == apply("length", x) and x.name not in free_variables(radius):
                return (radius if is_sup else -radius) * apply("length", v) + 0 * apply(
                    "sqrt", radius
                )
    return written if args == written.args else Term(written.op, args, written.name, written.value)
