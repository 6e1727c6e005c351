"""Untrusted search: it suggests proofs and counterexamples, and the kernel checks them.

The search and numpy load on first use, so that replaying a certificate needs neither.
"""

from typing import TYPE_CHECKING

from symbolic_pac.lazy import on_first_use

if TYPE_CHECKING:
    from symbolic_pac.prover.conditions import decide, missing_condition
    from symbolic_pac.prover.decision import find_counterexample, find_proof
    from symbolic_pac.prover.order import big_o, order_in

__all__ = ["big_o", "decide", "find_counterexample", "find_proof", "missing_condition", "order_in"]

_HOMES = {
    "conditions": ("decide", "missing_condition"),
    "decision": ("find_counterexample", "find_proof"),
    "order": ("big_o", "order_in"),
}
__getattr__ = on_first_use(__name__, _HOMES)
