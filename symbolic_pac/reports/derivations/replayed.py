"""A whole derivation that was replayed from its certificate."""

from __future__ import annotations

from typing import Any

from symbolic_pac.derive.citations import citations
from symbolic_pac.derive.notation import spoken
from symbolic_pac.derive.prose import Prose, unjoined
from symbolic_pac.kernel.laws.cited import TABLE
from symbolic_pac.kernel.theorem import Theorem
from symbolic_pac.theory.abbreviation import abbreviated


def data(theorem: Theorem) -> dict[str, Any]:
    prose = Prose("unicode", None, {})
    own = [each for each in citations([theorem]) if not each.source]
    return {
        "claim": spoken(abbreviated(theorem.conclusion)),
        "assume": [spoken(abbreviated(formula)) for formula in theorem.assumptions],
        "verdict": "assumed" if own else "proved",
        "cites": [name for name in TABLE if name in theorem.cites],
        "assumed": [f"{each.title}: {unjoined(each.statement(prose))}" for each in own],
    }


def text(theorem: Theorem) -> str:
    found = data(theorem)
    lines = [f"given {each}" for each in found["assume"]]
    lines += [f"cites {', '.join(found['cites'])}"] * bool(found["cites"])
    lines += [f"assumes, without proof, {each}" for each in found["assumed"]]
    return "\n  ".join([f"{found['verdict']}: {found['claim']}", *lines])
