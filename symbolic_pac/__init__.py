"""Checked derivations, proofs and counterexamples for the mathematics of PAC learning.

Each name loads on first use, so that a command pays only for the libraries that it needs.
"""

from typing import TYPE_CHECKING

from symbolic_pac.lazy import on_first_use

if TYPE_CHECKING:
    from symbolic_pac.derive import Bound, Derivation, result
    from symbolic_pac.derive.compare import compare
    from symbolic_pac.documents import Settings, check_file, check_text
    from symbolic_pac.errors import PacError
    from symbolic_pac.kernel.certificate import replay
    from symbolic_pac.learning import hypothesis_class, simulate
    from symbolic_pac.prover.budget import Budget
    from symbolic_pac.prover.claims import prove
    from symbolic_pac.prover.optima import minimise
    from symbolic_pac.prover.verdict import Verdict

__all__ = [
    "Bound",
    "Budget",
    "Derivation",
    "PacError",
    "Settings",
    "Verdict",
    "check_file",
    "check_text",
    "compare",
    "hypothesis_class",
    "minimise",
    "prove",
    "replay",
    "result",
    "simulate",
]

_HOMES = {
    "derive": ("Bound", "Derivation", "result"),
    "derive.compare": ("compare",),
    "documents": ("Settings", "check_file", "check_text"),
    "errors": ("PacError",),
    "kernel.certificate": ("replay",),
    "learning": ("hypothesis_class", "simulate"),
    "prover.budget": ("Budget",),
    "prover.claims": ("prove",),
    "prover.optima": ("minimise",),
    "prover.verdict": ("Verdict",),
}
__getattr__ = on_first_use(__name__, _HOMES)
