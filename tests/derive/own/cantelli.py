"""Cantelli's inequality."""

from symbolic_pac.derive.verbatim import *

X, t, u = random("X"), symbols("t"), symbols("u")
setting = [t > 0, finite_variance(X)]
shifted = (
    Derivation(Pr(X - Mean(X) >= t), given=[setting, u >= 0])
    .step(
        "<=",
        Mean((X - Mean(X) + u) ** 2 / (t + u) ** 2),
        because="the ratio is at least 1 on that event",
    )
    .apply(linearity)
    .step("=", (Var(X) + u**2) / (t + u) ** 2)
    .as_rule("Markov's inequality for a shifted square")
)
cantelli = (
    Derivation(Pr(X - Mean(X) >= t), given=setting)
    .apply(shifted(u=Var(X) / t))
    .step("=", Var(X) / (Var(X) + t**2))
    .conclude()
)
