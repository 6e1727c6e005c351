"""Rules that users make."""

from __future__ import annotations

from dataclasses import replace

from symbolic_pac.derive.language import adopt
from symbolic_pac.derive.notation import Words
from symbolic_pac.derive.rewriting import Rule, proved_inequality, rule_from_theorems
from symbolic_pac.derive.setting import formulas_in


def rule(inequality: object, given: object = (), *, name: str = "own-rule") -> Rule:
    """A rule that replaces the left side of an inequality by its right. It is proved here, once."""
    stated = adopt(inequality)
    theorem = proved_inequality(stated, formulas_in(given))
    made = rule_from_theorems(name, Words("since {0}", stated), (stated.args[0], lambda: theorem))
    return made if name == "own-rule" else replace(made, remark=name)
