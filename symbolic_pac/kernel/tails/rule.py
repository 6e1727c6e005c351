"""An inequality that holds where a range starts, and then only gains, holds throughout."""

from __future__ import annotations

from contextlib import suppress

from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel.numbers import PRECISIONS, UndefinedError, UnsureError, holds, precision
from symbolic_pac.kernel.tails.trends import Range
from symbolic_pac.kernel.terms import Term, apply, free_variables, num, substitute, var
from symbolic_pac.kernel.theorem import Theorem, _mint, require


def holds_throughout(
    relation: Term,
    name: str,
    low: int,
    high: int | None = None,
    *,
    start: Theorem | None = None,
    bits: int = PRECISIONS[0],
) -> Theorem:
    """The relation at every integer from `low` to `high`, or from `low` on.

    `start` is the relation at `low`, needed only where its sides tie there.
    """
    require(relation.op in ("le", "lt", "ge", "gt"), "the relation must be an inequality")
    require(free_variables(relation) <= {name}, f"{name} must be the only variable")
    if start is None:
        require(_holds_at(relation, name, low), "the relation must hold where the range starts")
    else:
        require(type(start) is Theorem, "`start` must be a theorem")
        first = substitute(relation, {name: num(low)})
        require(not start.assumptions and start.conclusion == first, "`start` must be the start")
    small, large = relation.args if relation.op in ("le", "lt") else relation.args[::-1]
    x = var(name)
    where = [apply("integer", x), x >= low, *([] if high is None else [x <= high])]
    for logarithmic in (True, False):
        with suppress(UnsureError, UndefinedError), precision(bits):
            gap, gains = Range(name, low, high, logarithmic).balance(large - small)
            if gains or gap.sign > 0:
                return _mint(where, relation, start.cites if start else ())
    raise RejectedError("the gap between the sides must stay positive, or gain, over the range")


def _holds_at(relation: Term, name: str, value: int) -> bool | None:
    try:
        return holds(relation, {name: num(value)})
    except UndefinedError:
        return False
