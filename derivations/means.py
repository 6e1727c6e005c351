"""Estimating a mean."""

from symbolic_pac.derive.verbatim import *

b, i, j, mu, s, sigma, t, v = symbols("b i j mu s sigma t v")
X, draws = random("X_", i), integers(1, m)
average = Sum(i, draws, X) / m


def independent_draws(*each: Term) -> list[object]:
    return [
        independent_family(i, draws, X),
        premise(forall(i, draws, And(*each))),
        premise(forall(i, draws, Eq(Mean(X), mu))),
    ]


@result("Hoeffding's inequality", source="Hoeffding (1963)", example="eps=0.1 delta=0.05")
def hoeffding_() -> Bound:
    """An average of independent variables from 0 to 1 is close to their mean."""
    return (
        Derivation(Pr(Abs(average - mu) >= eps), given=independent_draws(X >= 0, X <= 1))
        .step(
            "<=", Pr(average - mu >= eps) + Pr(mu - average >= eps), because="one tail or the other"
        )
        .apply(hoeffding)
        .at_most(delta)
        .solve(m)
    )


@result("Chernoff's bound", source="After Chernoff (1952)", example="eps=0.1 delta=0.05 mu=0.01")
def chernoff_() -> Bound:
    """To come within a share $eps$ of a small mean takes draws in inverse proportion to it."""
    setting = [independent_draws(X >= 0, X <= 1), mu > 0, mu <= 1]
    either = Pr(average >= (1 + eps) * mu) + Pr(average <= (1 - eps) * mu)
    return (
        Derivation(Pr(Abs(average - mu) >= eps * mu), given=setting)
        .step("<=", either, because="one tail or the other")
        .apply(chernoff(mean=mu))
        .apply(chernoff(mean=mu))
        .step("<=", 2 * exp(-(eps**2 * mu * m / 3)), because="the larger of the two, twice")
        .at_most(delta)
        .solve(m)
    )


@result(
    "Bernstein's inequality",
    source="After Bernstein (1924)",
    example="eps=0.1 delta=0.05 v=0.01 b=1",
)
def bernstein_() -> Bound:
    """Variables within $b$ of their mean need fewer draws if their variance $v$ is small."""
    setting = [
        independent_draws(Abs(X - mu) <= b),
        premise(forall(i, draws, Var(X) <= v)),
        [b > 0, v >= 0],
    ]
    spread = Derivation(Sum(i, draws, Var(X)) / m, given=setting).apply(worst_case)
    return (
        Derivation(Pr(average - mu >= eps), given=setting, lemmas=[spread])
        .apply(use("bernstein-average-upper")(b=b, v=v))
        .at_most(delta)
        .solve(m)
    )


@result("The median of means", source="After Nemirovsky and Yudin (1983)", example="delta=0.05")
def median_of_means() -> Bound:
    """Split the draws into $k$ independent groups of $n$. The median $M$ of the groups' means is
    close to the true mean, and that takes only a finite variance."""
    groups, places, draw, median = integers(1, k), integers(1, n), random("X_", j, i), random("M")
    whole, radius = Sum(i, places, draw), 2 * sigma / sqrt(n)
    group, far = whole / n, Abs(whole / n - mu) > radius
    above, below = (Sum(j, groups, indicator(side)) for side in (group >= median, group <= median))
    moments = And(*finite_variance(draw).formulas, Eq(Mean(draw), mu), Var(draw) <= sigma**2)
    setting = [
        independent_family(j, groups, group),
        premise(forall(j, groups, *independent_family(i, places, draw).formulas)),
        premise(forall(j, groups, forall(i, places, moments))),
        premise(And(above >= k / 2, below >= k / 2), "a median"),
        sigma > 0,
    ]
    one = (
        Derivation(Pr(far), given=[setting, member(j, groups)])
        .step("<=", Pr(Abs(whole - Mean(whole)) >= n * radius))
        .apply(chebyshev)
        .apply(use("variance-of-sum"))
        .apply(worst_case)
        .step("=", fraction(1, 4))
    )
    count = Sum(j, groups, indicator(far))
    usual = Derivation(Mean(count / k), given=setting, lemmas=[one]).apply(linearity)
    many = [
        Derivation(count, given=[setting, case(side)]).step(">=", half_of).step(">=", k / 2)
        for side, half_of in ((median - mu > radius, above), (mu - median > radius, below))
    ]
    lemmas = [usual.apply(worst_case), *many]
    return (
        Derivation(Pr(Abs(median - mu) > radius), setting, lemmas=lemmas, where={"F": count})
        .step("<=", Pr(count >= k / 2), because="half of the groups are as far")
        .step("<=", Pr(count / k - Mean(count / k) >= fraction(1, 4)))
        .apply(hoeffding)
        .at_most(delta)
        .solve(k)
    )
