"""Consistent learners in a class of finite VC dimension."""

from symbolic_pac.derive.verbatim import *

from .finite import bad

BLUMER = "Blumer, Ehrenfeucht, Haussler and Warmuth (1989)"
EXAMPLE = "eps=0.1 delta=0.05 d=4"
t, m_0 = symbols("t m_0")


def some_bad_one_fits(confirmation: Derivation, *conditions: object) -> Derivation:
    setting = [iid(S), dimension(H, d), consistent_learner(H), conditions]
    return Derivation(
        Pr(err(h_S) > eps), given=setting, lemmas=[confirmation], where={"B": bad}
    ).apply(
        monotonicity(event=exists(h, bad, consistent(h, S))), because="the output is consistent"
    )


def two_samples(a_fit: Derivation, event: Term) -> Derivation:
    """The argument, for any event of a second sample that a bad hypothesis meets half the time."""
    return (
        a_fit.apply(symmetrization(confirmed_by=event))
        .apply(exchangeability, because="a random split")
        .apply(worst_case, because="the first factor is largest")
    )


def failure() -> Derivation:
    many_mistakes, long_enough = err(h, ghost(m)) >= eps / 2, m >= 8 * log(2) / eps
    confirmation = (
        Derivation(Pr(many_mistakes), given=[member(h, bad), long_enough])
        .apply(complement)
        .apply(chernoff(mean=eps))
        .step(">=", half, because="the sample is long enough")
    )
    return (
        two_samples(some_bad_one_fits(confirmation, long_enough, 2 * m >= d), many_mistakes)
        .step("<=", 2 * growth(H, 2 * m) * 2 ** -(eps * m / 2), because="since $ceil(x) >= x$")
        .apply(sauer_shelah)
        .apply(binomial_estimate)
        .unrelaxed()
    )


def by_halves(size: Term) -> Bound:
    """Half of the sample pays for the confidence, and half for the dimension."""
    via = {
        "take logarithms": m >= 2 / eps * lg(2 / delta) + 2 * d / eps * lg(2 * e * m / d),
        "since $a + b <= 2*max(a, b)$": m
        >= Max(4 / eps * lg(2 / delta), 4 * d / eps * lg(2 * e * m / d)),
        "the gap only grows from here": m >= size,
    }
    return failure().at_most(delta).solve(m, via=via)


@result("Double sampling", source=BLUMER, example=EXAMPLE, promise="realizable")
def vc_realizable() -> Bound:
    """Any learner that returns a consistent member of a class of finite dimension is probably
    approximately correct."""
    return by_halves(Max(4 / eps * lg(2 / delta), 8 * d / eps * lg(13 / eps)))


@result(
    "Double sampling, with 8 twice", source=f"After {BLUMER}", example=EXAMPLE, promise="realizable"
)
def vc_realizable_8() -> Bound:
    """A weaker form of the double-sampling bound that many courses quote."""
    return by_halves(Max(8 / eps * lg(2 / delta), 8 * d / eps * lg(13 / eps)))


@result(
    "Double sampling, as a sum", source="Mitchell (1997)", example=EXAMPLE, promise="realizable"
)
def vc_realizable_sum() -> Bound:
    """A weaker form of the double-sampling bound, with a sum for the maximum."""
    quoted = 1 / eps * (4 * lg(2 / delta) + 8 * d * lg(13 / eps))
    return failure().at_most(delta).solve(m, suffices=quoted)


@result(
    "Double sampling, by a tangent",
    source="Anthony and Biggs (1992)",
    example=EXAMPLE,
    promise="realizable",
)
def vc_realizable_tangent() -> Bound:
    """The double-sampling bound, solved by a tangent of the logarithm."""
    rounded = 4 / eps * (d * lg(12 / eps) + lg(2 / delta))
    return failure().at_most(delta).solve(m, suffices=rounded)


@result(
    "Double sampling, with a tuned second sample",
    source="After Shawe-Taylor, Anthony and Biggs (1993)",
    example="eps=0.1 delta=0.05 d=10",
    promise="realizable",
)
def vc_realizable_ghost() -> Bound:
    """Only the first $m_0$ examples count, so the bound carries over to every larger sample. A bad
    hypothesis makes $t$ mistakes on a second sample of size $k$. There is no closed form, and the
    tuned sample size is tighter than the textbook formula."""
    many_mistakes, modest = err(h, ghost(k)) >= t / k, [integer(t), t >= 1, t <= eps * k]
    confirmation = Derivation(Pr(many_mistakes), given=[member(h, bad), modest]).apply(
        binomial_median
    )
    first = sample(m_0, "S_0")
    a_fit = some_bad_one_fits(confirmation, modest, iid(first), integer(m_0), m_0 >= 1, m >= m_0)
    return (
        two_samples(a_fit.apply(fewer_examples(to=first)), many_mistakes)
        .apply(sauer_shelah)
        .at_most(delta)
        .tune(m, through=m_0, over=t, k=ceil(t / eps))
    )
