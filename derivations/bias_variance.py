"""Bias and variance."""

from symbolic_pac.derive.verbatim import *

from .finite import erm_fails


@result("Approximation and estimation error", example="delta=0.05 H=3^10 m=1000")
def bias_variance_classification() -> Bound:
    """A larger class can only lower the best error in it, and it raises the margin by which the
    learner may miss that error."""
    return erm_fails().at_most(delta).solve(eps)


@result("Bias and variance of a regression", source="Geman, Bienenstock and Doursat (1992)")
def bias_variance_regression() -> Derivation:
    """At a fixed point with true value $f$ and noise $z$, the squared error of the fitted value $g$
    is its variance, plus its squared bias, plus the variance of the noise."""
    f, g, z = symbols("f"), random("g"), random("z")
    setting = [
        finite_variance(g),
        finite_variance(z),
        independent(z, g),
        premise(Eq(Mean(z), 0), "the noise is centred"),
    ]
    return (
        Derivation(Mean((f + z - g) ** 2), given=setting)
        .step("=", Mean(f**2 + z**2 + g**2 + 2 * f * z - 2 * f * g - 2 * (z * g)), because="expand")
        .apply(linearity)
        .apply(independence)
        .step("=", Var(g) + (Mean(g) - f) ** 2 + Var(z), because="the noise is centred")
    )


@result("Bias and variance, over all points", source="Geman, Bienenstock and Doursat (1992)")
def bias_variance_integrated() -> Derivation:
    """The same identity holds on average over a test point $x$, where $f$ is the true function,
    $z$ the noise and $g$ the fitted function."""
    x, test = symbols("x"), distributions("P")
    f, g, z = function("f")(x), random("g_", x), random("z_", x)
    moments = [*finite_variance(g).formulas, *finite_variance(z).formulas]
    parts = (Var(g), (Mean(g) - f) ** 2, Var(z))
    setting = [
        premise(forall(x, outcomes(test), And(*moments, *independent(z, g).formulas))),
        premise(forall(x, outcomes(test), Eq(Mean(z), 0)), "the noise is centred"),
        [integrable(x, test, part) for part in parts],
    ]
    at_a_point = bias_variance_regression().as_rule()
    return (
        Derivation(Mean(x, test, Mean((f + z - g) ** 2)), given=setting)
        .apply(at_a_point(f=f, g=g, z=z))
        .apply(linearity)
    )


@result("The Bayes vote is optimal")
def bayes_vote() -> Derivation:
    """If the label of $x$ is 1 with probability $eta(x)$, as it is when $eta$ is a posterior's
    mean prediction, no rule $g$ errs less often than the one that predicts the likelier label."""
    x, points = symbols("x"), distributions("P")
    eta, g = function("eta")(x), function("g")(x)
    setting = [
        premise(forall(x, outcomes(points), And(eta >= 0, eta <= 1))),
        premise(forall(x, outcomes(points), Or(Eq(g, 0), Eq(g, 1)))),
    ]

    def error_of(prediction: Term) -> Term:
        return Mean(x, points, prediction * (1 - eta) + (1 - prediction) * eta)

    return (
        Derivation(error_of(indicator(eta > half)), given=setting)
        .step("=", Mean(x, points, Min(eta, 1 - eta)), because="it errs on the rarer label")
        .step("<=", error_of(g), because="any rule errs on one of the two")
    )
