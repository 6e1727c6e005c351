"""The choices that differ from one textbook to the next."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from symbolic_pac.errors import PacError


class Template(NamedTuple):
    """How an operator is written: `{0}`, `{1}` are its arguments and `{name}` is its name.

    Other braces stand for themselves. A style left empty writes `operator(arguments)`.
    """

    latex: str = ""
    unicode: str = ""
    text: str = ""


RISKS = {
    "err": (
        Template(r"\mathrm{err}({0})", "err({0})"),
        Template(r"\mathrm{err}_{{1}}({0})", "err_{1}({0})"),
    ),
    "L": (Template(r"L_{\mathcal{D}}({0})", "L_D({0})"), Template("L_{{1}}({0})", "L_{1}({0})")),
    "R": (Template("R({0})", "R({0})"), Template(r"\hat{R}_{{1}}({0})", "R\u0302_{1}({0})")),
    "E": (
        Template(r"E_{\mathrm{out}}({0})", "E_out({0})"),
        Template(r"E_{\mathrm{in}}({0})", "E_in({0})"),
    ),
}

# An operator's own sign, before its scripts and arguments.
HEAD = re.compile(r"(?:\\mathbf\{1\}|(?!\{\d\}|\\left|\\frac)[^_(\[|#])+(?=[_(\[]|\\left|$)")


def against_target(op: str, head: str, mark: str = "") -> str:
    """The error against a target, with the sign of the risk. `mark` is # for a lecturer's form."""
    h, target, points = (f"#{at + 1}" if mark else f"{{{at}}}" for at in range(3))
    return f"{head}_{{{target}{f', {points}' * (op == 'error_on')}}}({h})"


@dataclass(frozen=True)
class Notation:
    """`symbols` renames variables, as {"m": "N"}. Those in `sizes` are written |H|.

    `operators` holds templates by operator, or by the name of a called function.

    `letters` and `forms` are an author's own LaTeX, by symbol and by operator. A form has #1, #2
    for the arguments, or else replaces the sign alone. `watch` is told what LaTeX prints.
    """

    symbols: Mapping[str, str] = field(default_factory=dict)
    risk: str = "err"
    sizes: frozenset[str] = frozenset({"H"})
    operators: Mapping[str, Template] = field(default_factory=dict)
    letters: Mapping[str, str] = field(default_factory=dict)
    forms: Mapping[str, str] = field(default_factory=dict)
    watch: Callable[[str, str, str], None] | None = None

    def __post_init__(self) -> None:
        if self.risk not in RISKS:
            raise PacError(f"'{self.risk}' is no notation for risk: use one of {', '.join(RISKS)}")


USUAL = Notation()
