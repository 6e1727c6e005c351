"""Noise, boosting and queries."""

from symbolic_pac.derive.verbatim import *

c, eta, gamma, tau, j, q, t, T = symbols("c eta gamma tau j q t T")


@result(
    "Random classification noise",
    source="Angluin and Laird (1988)",
    example="eps=0.1 delta=0.05 H=3^10 eta=0.2",
    promise="noisy",
)
def classification_noise() -> Bound:
    """If labels flip at random, less than half of the time, minimising disagreements still finds
    the target."""
    noise = forall(h, H, err(h) - err(c) >= (1 - 2 * eta) * err_against(h, c))
    setting = [
        iid(S),
        finite(H),
        erm_learner(H),
        premise(member(c, H), "the target"),
        premise(noise, "where the two differ, the noisy label sides with the target more often"),
        eta >= 0,
        eta < half,
    ]
    excess = err(h_S) > inf(h, H, err(h)) + eps * (1 - 2 * eta)
    return (
        Derivation(Pr(err_against(h_S, c) > eps), given=setting)
        .apply(monotonicity(event=excess), because="noise shrinks the margin")
        .apply(erm_decomposition)
        .apply(union_bound)
        .apply(hoeffding)
        .apply(worst_case, because="the terms are equal")
        .at_most(delta)
        .solve(m)
    )


@result(
    "AdaBoost's training error",
    source="After Freund and Schapire (1997)",
    example="gamma=0.1 m=1000",
    scope="boosting",
)
def adaboost() -> Bound:
    """If every weak hypothesis beats guessing by a margin, the vote soon makes no mistake on the
    sample."""
    rounds, edge = integers(1, T), random("gamma_", t)
    setting = [
        boosted(h_S, t, T, half - edge),
        premise(forall(t, rounds, And(edge >= gamma, edge < half)), "weak learning"),
        [gamma > 0, gamma < half, integer(T), T >= 1],
    ]
    return (
        Derivation(err(h_S, S), given=setting)
        .apply(exponential_loss)
        .step("=", Product(t, rounds, sqrt(1 - 4 * edge**2)))
        .step(
            "<=",
            Product(t, rounds, exp(-(2 * edge**2))),
            because="an exponential above each factor",
        )
        .apply(worst_case)
        .below(1 / m)
        .solve(T)
    )


@result(
    "Simulating statistical queries",
    source="After Kearns (1998)",
    example="delta=0.05 tau=0.01 q=100",
    scope="queries",
)
def statistical_queries() -> Bound:
    """A fresh sample for each of $q$ queries, with values from 0 to 1, answers all of them within
    the tolerance. The bound is the size of each sample."""
    queries, query, examples = integers(1, q), random("phi_", j), sample(m, "S_", j)
    setting = [fresh_samples(j, queries, examples, query), tau > 0, tau < 1, integer(q), q >= 1]
    inaccurate = Abs(sample_mean(query, examples) - true_mean(query)) > tau
    return (
        Derivation(Pr(exists(j, queries, inaccurate)), given=setting)
        .apply(union_bound)
        .apply(hoeffding)
        .apply(worst_case, because="the terms are equal")
        .at_most(delta)
        .solve(m)
    )
