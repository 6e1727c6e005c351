"""The best value of a free parameter: guessed from slopes and ends, and proved by the kernel."""

from symbolic_pac.prover.optima.answers import Best, Enclosure, Optimum
from symbolic_pac.prover.optima.search import minimise, optimum

__all__ = ["Best", "Enclosure", "Optimum", "minimise", "optimum"]
