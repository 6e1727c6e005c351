"""Trusted: where an inequality in one variable holds, over a range that may be endless."""

from symbolic_pac.kernel.tails.rule import holds_throughout
from symbolic_pac.kernel.tails.sets import End, SolutionSet, solution_set

__all__ = ["End", "SolutionSet", "holds_throughout", "solution_set"]
