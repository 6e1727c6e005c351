"""Learners that err only where the sample did not reach."""

from symbolic_pac.derive.verbatim import *

j, z, literals = symbols("j z Z")
R = indexed("R")


def elimination(count: Term) -> Bound:
    """R_z holds the positive examples on which the literal z is false."""
    survivors = subset(z, literals, misses(S, R(z)))
    setting = [
        iid(S),
        finite(literals, at_most=count, why="the literals that elimination starts from"),
        premise(
            err(h_S) <= Sum(z, survivors, mass(R(z))),
            "elimination errs only on a positive example that falsifies a literal it kept",
        ),
    ]
    heavy = subset(z, literals, mass(R(z)) > eps / count)
    return (
        Derivation(Pr(err(h_S) > eps), given=setting, where={"B": heavy})
        .apply(pigeonhole(share=eps / count), because="some bad literal survives")
        .apply(union_bound)
        .apply(independence)
        .apply(worst_case)
        .apply(one_minus_x)
        .at_most(delta)
        .solve(m)
    )


def tightest_fit(count: Term | int) -> Bound:
    """R_j is the thinnest strip along side j that has its share of the mass.

    If the whole target has less mass than eps, the learner cannot fail, and any regions will do.
    """
    sides = integers(1, count)
    some_strip_is_missed = exists(j, sides, misses(S, R(j)))
    setting = [
        iid(S),
        premise(
            forall(j, sides, mass(R(j)) >= eps / count),
            "the thinnest such strip along each side of the target",
        ),
        premise(
            Implies(err(h_S) > eps, some_strip_is_missed),
            "the tightest fit lies in the target, and reaches every strip that is hit",
        ),
    ]
    return (
        Derivation(Pr(err(h_S) > eps), given=setting)
        .apply(monotonicity(event=some_strip_is_missed), because="some strip is missed")
        .apply(union_bound)
        .apply(independence)
        .apply(worst_case)
        .apply(one_minus_x)
        .at_most(delta)
        .solve(m)
    )


@result(
    "Conjunctions, by elimination",
    source="After Valiant (1984); Kearns and Vazirani (1994)",
    example="eps=0.1 delta=0.05 n=10",
    promise="realizable",
    scope="conjunctions",
)
def conjunctions() -> Bound:
    """Start from all $2n$ literals, and delete each one that a positive example falsifies. The
    region of a literal holds the positive examples that falsify it."""
    return elimination(2 * n)


@result(
    "Monotone conjunctions",
    source="After Valiant (1984)",
    example="eps=0.1 delta=0.05 n=10",
    promise="realizable",
    scope="monotone-conjunctions",
)
def conjunctions_monotone() -> Bound:
    """Start from all $n$ variables, and delete each one that a positive example falsifies. The
    region of a variable holds the positive examples that falsify it."""
    return elimination(n)


@result(
    "Axis-parallel rectangles",
    source="Blumer, Ehrenfeucht, Haussler and Warmuth (1989)",
    example="eps=0.1 delta=0.05",
    promise="realizable",
    scope="rectangles",
)
def rectangles() -> Bound:
    """The tightest rectangle around the positive examples learns a rectangle in the plane."""
    return tightest_fit(4)


@result(
    "Axis-parallel boxes",
    source="Blumer, Ehrenfeucht, Haussler and Warmuth (1989)",
    example="eps=0.1 delta=0.05 n=3",
    promise="realizable",
    scope="boxes",
)
def boxes() -> Bound:
    """The tightest box around the positive examples learns a box in $n$ dimensions."""
    return tightest_fit(2 * n)
