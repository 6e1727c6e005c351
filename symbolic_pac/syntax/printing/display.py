"""Markdown with mathematics, for a notebook."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from symbolic_pac.kernel.terms import Term, apply, var
from symbolic_pac.syntax.printing.latex import to_latex
from symbolic_pac.syntax.printing.markdown import for_markdown
from symbolic_pac.syntax.printing.shapes import shown
from symbolic_pac.syntax.values import as_term

_SIGNS = re.compile(r"([\\`*_~\[\]<>$|#&])")
Part: TypeAlias = "str | Term | Sequence[Term] | None"


def said(*parts: Part) -> str:
    """Words and formulas in one line, which is empty if a part is missing."""
    if any(part is None or (isinstance(part, Sequence) and not part) for part in parts):
        return ""
    return "".join(_part(part) for part in parts if part is not None)


def _part(part: str | Term | Sequence[Term]) -> str:
    if isinstance(part, str):
        return _SIGNS.sub(r"\\\1", part)
    if isinstance(part, Term):
        return f"${for_markdown(to_latex(shown(part)))}$"
    return ", ".join(map(_part, part))


class Lines(list[Any]):
    """Formulas, which a notebook shows one under the other."""

    def _repr_markdown_(self) -> str:
        return "\n".join(f"{at}. {said(as_term(line))}" for at, line in enumerate(self))


def equations(point: Iterable[tuple[str, Term]]) -> list[Term]:
    return [apply("eq", var(name), value) for name, value in point]


def summary(label: str, subject: str, *details: str) -> str:
    listed = "\n".join(f"- {detail}" for detail in details if detail)
    return f"**{label}:** {subject}\n\n{listed}".rstrip()


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))
