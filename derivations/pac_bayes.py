"""PAC-Bayes."""

from symbolic_pac.derive.verbatim import *

P, Q = symbols("P"), random("Q")
EXAMPLE = "delta=0.05 m=1000 K=5"


def by_markov(large_gap: Derivation) -> Derivation:
    return large_gap.apply(change_of_measure).apply(markov).apply(exponential_moment)


@result(
    "PAC-Bayes, by relative entropy",
    source="After Langford and Seeger (2001); Maurer (2004)",
    example=EXAMPLE,
)
def pac_bayes() -> Bound:
    """A posterior that stays near the prior has a true error near its training error."""
    budget = KL(Q, P) + log(2 * sqrt(m) / delta)
    gap = kl(mixed_err(Q, S), mixed_err(Q))
    failure = Derivation(Pr(gap > budget / m), given=[iid(S), posterior(Q, P), m >= 8])
    scaled = failure.apply(monotonicity(event=m * gap > budget), because="multiply out")
    return by_markov(scaled).conclude(value=budget / m)


@result("PAC-Bayes, by a square root", source="After McAllester (2003)", example=EXAMPLE)
def pac_bayes_mcallester() -> Bound:
    """The same idea, with a radius that adds to the training error."""
    radius = sqrt((KL(Q, P) + log(m / delta) + 2) / (2 * m - 1))
    failure = Derivation(
        Pr(mixed_err(Q) > mixed_err(Q, S) + radius), given=[iid(S), posterior(Q, P)]
    )
    squared = (2 * m - 1) * (mixed_err(Q) - mixed_err(Q, S)) ** 2 > KL(Q, P) + log(4 * m / delta)
    return by_markov(
        failure.apply(monotonicity(event=squared), because="square, and $ln(4) <= 2$")
    ).conclude(value=radius)
