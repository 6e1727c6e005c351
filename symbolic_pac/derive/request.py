"""A result with the values that someone gave for it."""

from __future__ import annotations

from collections.abc import Mapping

from symbolic_pac.derive.bound import Bound
from symbolic_pac.derive.naming import Names, settled
from symbolic_pac.derive.recheck import Check, recheck
from symbolic_pac.derive.writing import Writer
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.terms import apply, free_variables
from symbolic_pac.syntax import Notation, symbol_name


class Request:
    """Giving a value to the bound's own variable asks for the one parameter that has none."""

    def __init__(self, bound: Bound, values: Mapping[str, str], unknown: str | None = None) -> None:
        named = {symbol_name(name) for name in values}
        if bound.tuning and (unknown not in (None, bound.variable) or bound.variable in named):
            wanted = ", ".join(bound.parameters)
            raise PacError(f"{bound.name} only searches for {bound.variable}: give {wanted}")
        if unknown is None and bound.variable in named and bound.required and bound.term:
            missing = [name for name in bound.parameters if name not in named]
            if len(missing) != 1:
                choices = ", ".join([str(bound.variable), *bound.parameters])
                raise PacError(f"give values for all but one of {choices}: that one is solved for")
            (unknown,) = missing
        self.bound = bound.solve(unknown) if unknown else bound
        self.numbers = self.bound.evaluate(values) if values else None

    def checks(self, digits: int = 50) -> tuple[list[Check], list[Check]]:
        """At the values, and over the grid."""
        here = recheck(self.bound, digits, self.numbers.point) if self.numbers else []
        return here, recheck(self.bound, digits)


def notation_for(bound: Bound, sample_size: str, risk: str) -> Notation:
    """A letter of the proof that the risk's name would clash with gets another."""
    usual = usual_notation(bound, sample_size, risk)
    return settled(usual, Names(), lambda x: Writer(bound, "latex", x).document())[0]


def usual_notation(bound: Bound, sample_size: str, risk: str) -> Notation:
    letter = symbol_name(sample_size)
    theorems = [step.theorem for step in bound.derivation.steps]
    used = free_variables(apply("and", *(theorem.conclusion for theorem in theorems)))
    if letter != "m" and letter in used | {"S", "h", *bound.derivation.where}:
        raise PacError(f"{sample_size} already means something else here: choose another letter")
    return Notation(symbols={"m": letter} if letter != "m" else {}, risk=risk)
