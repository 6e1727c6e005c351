"""Bounds that depend on the data."""

from symbolic_pac.derive.verbatim import *

from .complexity import ANY_MARGIN

chosen = symbols("I")


@result("Fast rates", source="After McAllester (2003)", example="delta=0.05 H=3^10 m=1000 q=0.01")
def fast_rate() -> Bound:
    """The gap shrinks like $1/m$ where the training error is small."""
    budget = log(H / delta)
    limit = err(h, S) + sqrt(2 * err(h, S) * budget / m) + 2 * budget / m
    return (
        Derivation(Pr(exists(h, H, err(h) > limit)), given=[iid(S), finite(H)], where={"L": budget})
        .apply(union_bound)
        .apply(
            monotonicity(event=err(h) - err(h, S) > sqrt(2 * err(h) * budget / m)),
            because="solve a quadratic",
        )
        .apply(chernoff(exponent=budget))
        .apply(worst_case, because="the terms are equal")
        .step("=", delta)
        .conclude(value=limit)
    )


@result("Fast rates, by variance", source="After Bernstein (1924)")
def fast_rate_bernstein() -> Derivation:
    """The gap is small where the variance of the loss is."""
    budget = log(H / delta)
    radius = sqrt(2 * err(h) * (1 - err(h)) * budget / m) + 2 * budget / (3 * m)
    failure = Pr(exists(h, H, err(h) - err(h, S) > radius))
    return (
        Derivation(failure, given=[iid(S), finite(H)], where={"L": budget})
        .apply(union_bound)
        .apply(bernstein(exponent=budget))
        .apply(worst_case, because="the terms are equal")
        .step("=", delta)
    )


@result(
    "Inverting the binomial tail",
    source="After Clopper and Pearson (1934); Langford (2005)",
    example="delta=0.05 H=1 m=1000 q=0.01",
)
def binomial_tail_inversion() -> Bound:
    """The largest true error that would still give so few mistakes with fair probability. For one
    fixed hypothesis, the class has size 1."""
    limit = tail_inverse(err(h, S), m, delta / H)
    return (
        Derivation(Pr(exists(h, H, err(h) > limit)), given=[iid(S), finite(H)])
        .apply(union_bound)
        .apply(p_value)
        .apply(worst_case, because="the terms are equal")
        .conclude(value=limit)
    )


@result(
    "Rademacher complexity",
    source="After Koltchinskii (2001); Bartlett and Mendelson (2002)",
    example="delta=0.05 m=1000",
)
def rademacher_() -> Bound:
    """The largest gap in any class is at most twice the Rademacher complexity of its losses, and a
    margin."""
    gap = sup(h, H, err(h) - err(h, S))
    mean_gap = Derivation(Mean(gap), given=iid(S)).apply(symmetrization)
    return (
        Derivation(
            Pr(gap > 2 * rademacher(H, m) + eps),
            given=[iid(S), ANY_MARGIN],
            standard=False,
            lemmas=[mean_gap],
            where={"Phi": gap},
        )
        .apply(monotonicity(event=gap - Mean(gap) >= eps), because="the bound on the mean")
        .apply(mcdiarmid(change=1 / m))
        .at_most(delta)
        .solve(eps)
    )


@result(
    "Rademacher complexity, on the sample",
    source="After Bartlett and Mendelson (2002)",
    example="delta=0.05 m=1000",
)
def rademacher_empirical() -> Bound:
    """The complexity may be measured on the sample itself, at the price of three margins."""
    gap, measured = sup(h, H, err(h) - err(h, S)), sample_rademacher(H, S)
    mean_gap = Derivation(Mean(gap), given=iid(S)).apply(symmetrization).apply(mean_complexity)
    strays = Or(gap - Mean(gap) >= eps, Mean(measured) - measured >= eps)
    return (
        Derivation(
            Pr(gap > 2 * measured + 3 * eps),
            given=[iid(S), ANY_MARGIN],
            standard=False,
            lemmas=[mean_gap],
            where={"Phi": gap},
        )
        .apply(monotonicity(event=strays), because="the bound on the mean")
        .apply(union_bound)
        .apply(mcdiarmid(change=1 / m))
        .at_most(delta)
        .solve(eps)
    )


@result("Rademacher complexity, by dimension", source="After Massart (2000)", example="m=1000 d=4")
def rademacher_vc() -> Derivation:
    """A class of finite dimension has a small Rademacher complexity."""
    setting = [dimension(H, d), member(h, H), m >= d]
    return (
        Derivation(rademacher(H, m), given=setting)
        .apply(massart)
        .apply(sauer_shelah)
        .apply(binomial_estimate)
        .step("=", sqrt(d * log(e * m / d) / (2 * m)))
    )


@result(
    "Sample compression",
    source="After Littlestone and Warmuth (1986)",
    example="delta=0.05 k=4 m=1000",
    scope="compression",
)
def sample_compression() -> Bound:
    """A consistent hypothesis that is a fixed function of at most $k$ of the examples is good. For
    rectangles, $k$ is 4."""
    kept = random("I_hat")
    output = rebuilt(S, kept)
    setting = [
        iid(S),
        premise(member(kept, choices(m, k)), "the indices of the examples that the learner keeps"),
        premise(consistent(output, S), "the hypothesis rebuilt from them is consistent"),
        k < m,
    ]
    misleads = And(err(rebuilt(S, chosen)) > eps, consistent(rebuilt(S, chosen), S))
    return (
        Derivation(Pr(err(output) > eps), given=setting)
        .apply(
            monotonicity(event=exists(chosen, choices(m, k), misleads)),
            because="whichever are kept",
        )
        .apply(union_bound)
        .apply(held_out)
        .apply(worst_case, because="the terms are equal")
        .apply(binomial_estimate)
        .apply(one_minus_x)
        .at_most(delta)
        .solve(eps)
    )
