"""Boolean classes, by counting."""

from symbolic_pac.derive.verbatim import *

from .finite import occam


def by_counting(size: object, why: str) -> Bound:
    return occam(finite(H, at_most=size, why=why)).at_most(delta).solve(m)


@result(
    "Conjunctions, by counting",
    example="eps=0.1 delta=0.05 n=10",
    promise="realizable",
    scope="conjunctions",
)
def conjunctions_counting() -> Bound:
    """Occam's razor for the satisfiable conjunctions of literals over $n$ variables."""
    return by_counting(3**n, "each variable is plain, negated or absent")


@result(
    "k-CNF and k-DNF",
    source="After Valiant (1984)",
    example="eps=0.1 delta=0.05 n=4 k=2",
    promise="realizable",
    scope="k-cnf",
)
def k_cnf() -> Bound:
    """Occam's razor for conjunctions of clauses that have at most $k$ literals over $n$
    variables."""
    return by_counting(2 ** (2 * n) ** k, "each possible clause is in or out")


@result(
    "k-term DNF and k-clause CNF",
    example="eps=0.1 delta=0.05 n=10 k=3",
    promise="realizable",
    scope="k-term-dnf",
)
def k_term_dnf() -> Bound:
    """Occam's razor for disjunctions of $k$ satisfiable terms over $n$ variables."""
    return by_counting(3 ** (n * k), "each term is a conjunction")


@result(
    "All Boolean functions",
    example="eps=0.1 delta=0.05 n=10",
    promise="realizable",
    scope="all-boolean-functions",
)
def all_boolean_functions() -> Bound:
    """Occam's razor for every function of $n$ Boolean variables: the bound is exponential in
    $n$."""
    return by_counting(2**2**n, "one bit for each row of the truth table")
