"""Solve an inequality for one variable: all solutions, closed forms and the least integer."""

from typing import TYPE_CHECKING

from symbolic_pac.lazy import on_first_use

if TYPE_CHECKING:
    from symbolic_pac.prover.solve.constants import Bracket, best_constant
    from symbolic_pac.prover.solve.equivalents import ExactForm, equivalent_form, exact_form
    from symbolic_pac.prover.solve.forms import ClosedForm, closed_form
    from symbolic_pac.prover.solve.intervals import real_solutions
    from symbolic_pac.prover.solve.isolation import REASONS, Step
    from symbolic_pac.prover.solve.solutions import Solution, solve, solve_for_constant
    from symbolic_pac.prover.solve.thresholds import NoAnswerError, threshold

__all__ = [
    "REASONS",
    "Bracket",
    "ClosedForm",
    "ExactForm",
    "NoAnswerError",
    "Solution",
    "Step",
    "best_constant",
    "closed_form",
    "equivalent_form",
    "exact_form",
    "real_solutions",
    "solve",
    "solve_for_constant",
    "threshold",
]

_HOMES = {
    "constants": ("Bracket", "best_constant"),
    "equivalents": ("ExactForm", "equivalent_form", "exact_form"),
    "forms": ("ClosedForm", "closed_form"),
    "intervals": ("real_solutions",),
    "isolation": ("REASONS", "Step"),
    "solutions": ("Solution", "solve", "solve_for_constant"),
    "thresholds": ("NoAnswerError", "threshold"),
}
__getattr__ = on_first_use(__name__, _HOMES)
