"""Proofs and counterexamples for one step, from what is in force at its place, in one reading."""

from symbolic_pac.documents.judging.proving import Proof, Proving
from symbolic_pac.documents.judging.refuting import Refutation, Refuting

__all__ = ["Evidence", "Proof", "Refutation"]


class Evidence(Proving, Refuting):
    """It can `prove`, `refute` and `test`, all from the same grounds."""
