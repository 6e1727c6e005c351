"""Steps about probabilities, means, risks and growth functions."""

from symbolic_pac.documents.judging.chance.proving import prove_by_chance, why_undecided
from symbolic_pac.documents.judging.chance.refuting import refute_by_model
from symbolic_pac.documents.judging.chance.theorems import cited

__all__ = ["cited", "prove_by_chance", "refute_by_model", "why_undecided"]
