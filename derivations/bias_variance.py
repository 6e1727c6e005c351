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
