"""A witness becomes conditions that a counterexample must meet beside all the others.

So it can only narrow the search, and a wrong one does no harm.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from symbolic_pac.documents.comments import conditions
from symbolic_pac.documents.families import symbols_in
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.terms import Term
from symbolic_pac.syntax import Usage


def witness(
    pairs: Iterable[tuple[str, str]], expand: Callable[[str], str], usage: Usage | None
) -> tuple[Term, ...]:
    found = []
    for name, value in pairs:
        try:
            equation, *more = conditions(expand(f"{name} = {value}"), usage)
            if more or equation.op != "eq" or symbols_in(equation.args[1]):
                raise PacError("give a number, a vector such as (1, 2), or a matrix")
        except PacError as error:
            raise PacError(f"the witness for {name[:40]}: {error}") from None
        found.append(equation)
    return tuple(found)
