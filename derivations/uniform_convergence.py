"""Uniform convergence in a class of finite VC dimension."""

from symbolic_pac.derive.verbatim import *

EXAMPLE = "eps=0.1 delta=0.05 d=4"


def by_random_swaps(large_gap: Derivation) -> Derivation:
    return (
        large_gap.apply(symmetrization)
        .apply(exchangeability, because="random swaps")
        .apply(hoeffding)
        .apply(sauer_shelah)
        .apply(binomial_estimate)
        .unrelaxed()
    )


@result(
    "Uniform convergence, by dimension",
    source="After Vapnik and Chervonenkis (1971)",
    example=EXAMPLE,
    promise="uniform",
)
def vc_uniform_convergence() -> Bound:
    """In a class of finite dimension, every training error is close to its true error."""
    setting = [iid(S), dimension(H, d), m * eps**2 >= 2, 2 * m >= d]
    large_gap = Derivation(Pr(exists(h, H, Abs(err(h) - err(h, S)) > eps)), given=setting)
    rounded = 16 / eps**2 * (2 * d * log(6 / eps) + log(4 / delta))
    return by_random_swaps(large_gap).at_most(delta).solve(m, suffices=rounded)


@result(
    "Agnostic learning, by dimension",
    source="Anthony and Bartlett (1999)",
    example=EXAMPLE,
    promise="agnostic",
)
def vc_agnostic() -> Bound:
    """Minimising the training error over a class of finite dimension comes close to its best
    member."""
    setting = [iid(S), dimension(H, d), erm_learner(H), m * eps**2 >= 8, 2 * m >= d]
    excess = Derivation(Pr(err(h_S) > inf(h, H, err(h)) + eps), given=setting)
    rounded = 64 / eps**2 * (2 * d * log(12 / eps) + log(4 / delta))
    return (
        by_random_swaps(excess.apply(erm_decomposition)).at_most(delta).solve(m, suffices=rounded)
    )


@result(
    "Agnostic learning, with a long second sample",
    source="After Leboeuf, LeBlanc and Marchand (2021)",
    example="delta=0.05 d=10 m=10000 k=80000 q=0.05",
)
def vc_agnostic_ghost() -> Bound:
    """The true error that a training error certifies, by the exact law of a random split. The size
    $k$ of the second sample is fixed beforehand, and $8m$ is near the best."""
    i, second = symbols("i"), ghost(k)
    labellings_ = Sum(i, integers(0, d), binomial(m + k, i))
    least = hypergeometric_inverse(m * err(h, S), m, k, delta / (2 * labellings_))
    setting, confirmed = [iid(S), dimension(H, d)], err(h, second) >= floor(k * err(h)) / k
    often = Derivation(Pr(confirmed), given=[setting, member(h, H)]).apply(binomial_median)
    return (
        Derivation(
            Pr(exists(h, H, err(h) > least / k)), setting, lemmas=[often], where={"u": least}
        )
        .apply(symmetrization(confirmed_by=confirmed))
        .apply(monotonicity(event=exists(h, H, k * err(h, second) >= least)))
        .apply(exchangeability, because="a random split")
        .apply(sauer_shelah)
        .conclude(value=least / k)
    )
