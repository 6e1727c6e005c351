"""Orders of growth in several variables: compare two expressions, or describe one."""

from symbolic_pac.prover.order.cases import Case
from symbolic_pac.prover.order.comparisons import Comparison, big_o, compare_orders
from symbolic_pac.prover.order.constants import Explicit
from symbolic_pac.prover.order.profiles import Profile, profile
from symbolic_pac.prover.order.properties import (
    Expansion,
    dominance,
    is_polynomial,
    leading_terms,
    order_in,
)
from symbolic_pac.prover.order.search import Side
from symbolic_pac.prover.order.settings import Question
from symbolic_pac.prover.order.simplest import simplest_order
from symbolic_pac.prover.order.splitting import Branch
from symbolic_pac.prover.order.tendencies import Limit

__all__ = [
    "Branch",
    "Case",
    "Comparison",
    "Expansion",
    "Explicit",
    "Limit",
    "Profile",
    "Question",
    "Side",
    "big_o",
    "compare_orders",
    "dominance",
    "is_polynomial",
    "leading_terms",
    "order_in",
    "profile",
    "simplest_order",
]
