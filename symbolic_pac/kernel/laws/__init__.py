"""What the kernel takes as true beyond logic and analysis.

Most of it is data: a law or a cited theorem is one claim, which `logic.instantiate` puts to use.
`by_form` has the few rules that look at the form of a term.
"""

from __future__ import annotations

from symbolic_pac.kernel.laws import learning, means, sets, vectors
from symbolic_pac.kernel.laws.cited import TABLE
from symbolic_pac.kernel.laws.stating import Law
from symbolic_pac.kernel.theorem import Cited, Claim, _rule, require

LAWS: dict[str, Law] = {
    law.name: law for part in (sets, means, vectors, learning) for law in part.LAWS
}
STATEMENTS: dict[str, Claim] = {
    **{name: claim for law in LAWS.values() for name, claim in law.forms.items()},
    **{
        name: Cited(claim.assumptions, claim.conclusion, (entry.name,))
        for entry in TABLE.values()
        for name, claim in entry.forms.items()
    },
}


@_rule
def stated(name: str) -> Claim:
    """One form of a law or of a cited theorem."""
    require(name in STATEMENTS, f"no law or cited theorem is named '{name}'")
    return STATEMENTS[name]
