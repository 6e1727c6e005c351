"""The catalogue page of the manual, written from the derivations and the cited table."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from itertools import groupby

from symbolic_pac import derive
from symbolic_pac.derive.catalogue import Result
from symbolic_pac.derive.prose import Prose
from symbolic_pac.derive.writing import Writer
from symbolic_pac.kernel.laws.cited import TABLE

_OPENING = """# Catalogue

Every result that `pac derive NAME` proves, the rules that they use, and the cited theorems.
`pac derive --list --format markdown` writes this page."""


def _result(result: Result) -> list[str]:
    bound = result()
    writer = Writer(bound, "markdown")
    source = f" Source: {result.source}." if result.source else ""
    return [
        f"### {result.name}",
        f"**{writer.prose.plain(result.title)}** ({bound.kind}). "
        + writer.prose.marked(result.summary + source),
        f"{writer.setting()}\n{writer.statement()}",
        writer.numbers(result.example) if result.example else "",
        f"Cites: {', '.join(bound.cites) or 'nothing'}.",
    ]


def _cell(text: str) -> str:
    """A bar would end the cell."""
    return Prose("markdown", None, {}).typeset(text).replace("|", r"\|")


def page(results: Mapping[str, Result], with_library: bool) -> str:
    parts = [_OPENING if with_library else ""]
    for family, members in groupby(results.values(), key=lambda member: member.family):
        parts += [
            f"## {family or 'Results'}",
            *(text for member in members for text in _result(member)),
        ]
    if with_library:
        rules = [
            f"| `{name}` | {_cell(rule.description)} |"
            for name, rule in inspect.getmembers(derive, lambda x: isinstance(x, derive.Rule))
        ]
        cited = [
            "| " + " | ".join(map(_cell, (e.name, e.statement, e.conditions, e.source))) + " |"
            for e in TABLE.values()
        ]
        parts += ["## Rules", "\n".join(["| Rule | What it does |", "|---|---|", *rules])]
        head = ["| Name | Statement | Conditions | Source |", "|---|---|---|---|"]
        parts += ["## Cited theorems", "\n".join([*head, *cited])]
    return "\n\n".join(part.strip("\n") for part in parts if part)
