"""Beyond counting."""

from symbolic_pac.derive.verbatim import *

g, i, r, s, z, beta, sigma, B, C, R, W = symbols("g i r s z beta sigma B C R W")
loss = function("ell")
draws, samples, signs = integers(1, m), D**m, fair_sign**m
# Without eps < 1, a theorem can be stated with the least margin in place of eps.
ANY_MARGIN = [eps > 0, delta > 0, delta < 1, integer(m), m >= 1]


def in_range(hypothesis: Term) -> Term:
    return forall(z, outcomes(D), And(loss(hypothesis, z) >= 0, loss(hypothesis, z) <= 1))


def gap_of(hypothesis: Term) -> Term:
    return Mean(z, D, loss(hypothesis, z)) - Mean(z, S, loss(hypothesis, z))


@result(
    "Rademacher complexity, for any loss",
    source="After Koltchinskii (2001); Bartlett and Mendelson (2002)",
    example="delta=0.05 m=1000",
)
def rademacher_any_loss() -> Bound:
    """For any loss $ell$ from 0 to 1, the largest gap between true and training loss in a class is
    at most twice the Rademacher complexity of its losses, plus a margin."""
    setting = [iid(S), forall(h, H, in_range(h))]
    gap, fit = sup(h, H, gap_of(h)), sup(h, H, Sum(i, draws, sigma[i] * loss(h, s[i])) / m)
    complexity = Mean(s, samples, Mean(sigma, signs, fit))
    names = {"Phi": gap, "R": complexity}
    mean_gap = Derivation(Mean(gap), given=setting, where=names).apply(symmetrization)
    return (
        Derivation(
            Pr(gap > 2 * complexity + eps),
            given=[setting, ANY_MARGIN],
            standard=False,
            lemmas=[mean_gap],
            where=names,
        )
        .apply(monotonicity(event=gap - Mean(gap) >= eps), because="the bound on the mean")
        .apply(mcdiarmid(change=1 / m))
        .at_most(delta)
        .solve(eps)
    )


@result(
    "Rademacher complexity of linear functions",
    source="After Bartlett and Mendelson (2002)",
    example="B=2 R=3 m=900",
)
def rademacher_linear() -> Derivation:
    """Short weight vectors on short points have a small Rademacher complexity, in any dimension."""
    w, point = vectors("w"), indexed_vector("x")
    setting = [
        nonempty(W),
        forall(w, W, norm(w) <= B),
        forall(i, draws, norm(point(i)) <= R),
        [B >= 0, R >= 0],
    ]
    fit, whole = Sum(i, draws, sigma[i] * inner(w, point(i))), Sum(i, draws, sigma[i] * point(i))
    each = (
        Derivation(inner(w, whole), given=[setting, member(sigma, outcomes(signs)), member(w, W)])
        .apply(use("cauchy-schwarz"))
        .step("<=", B * norm(whole), because="the weights are short")
    )
    return (
        Derivation(Mean(sigma, signs, sup(w, W, fit / m)), given=setting, lemmas=[each])
        .step("=", Mean(sigma, signs, sup(w, W, inner(w, whole) / m)), because="linearity")
        .step("<=", Mean(sigma, signs, B * norm(whole) / m))
        .step("=", B * Mean(sigma, signs, norm(whole)) / m)
        .apply(use("mean-by-square"), because="Jensen's inequality")
        .apply(use("length-of-signed-sum"), because="the mixed terms have mean 0")
        .step("<=", B * sqrt(Sum(i, draws, R**2)) / m, because="the points are short")
        .step("=", B * sqrt(m * R**2) / m)
        .step("=", B * R / sqrt(m))
    )


@result("Covering numbers", source="After Pollard (1984)", example="delta=0.05 n=1000 m=1000")
def covering() -> Bound:
    """If the loss $ell$ of every hypothesis is everywhere within $r$ of that of one of $n$ others,
    then its true and training losses differ by at most $2r$ more than in a class of that size."""
    near = forall(z, outcomes(D), Abs(loss(h, z) - loss(g, z)) <= r)
    setting = [
        iid(S),
        finite(C, at_most=n),
        premise(forall(h, H, exists(g, C, near)), "it covers the class"),
        forall(h, H, in_range(h)),
        forall(g, C, in_range(g)),
    ]
    gap, nearby = sup(h, H, Abs(gap_of(h))), sup(g, C, Abs(gap_of(g)))
    moves = [Abs(Mean(z, law, loss(h, z)) - Mean(z, law, loss(g, z))) <= r for law in (D, S)]
    close = Fact(exists(g, C, And(*moves)), given=[setting, member(h, H)])
    each = Derivation(Abs(gap_of(h)), given=[setting, member(h, H)], lemmas=[close]).step(
        "<=", nearby + 2 * r, because="both of its means hardly move"
    )
    return (
        Derivation(Pr(gap > 2 * r + eps), given=setting, lemmas=[each])
        .step("<=", Pr(nearby > eps), because="pass to the cover")
        .step("<=", Pr(exists(g, C, Abs(gap_of(g)) > eps)))
        .apply(union_bound)
        .apply(hoeffding)
        .apply(worst_case, because="the terms are equal")
        .at_most(delta)
        .solve(eps)
    )


@result(
    "Uniform stability",
    source="After Bousquet and Elisseeff (2002)",
    example="delta=0.05 beta=0.001 m=1000",
)
def stability() -> Bound:
    """A learner $A$ whose loss $ell$ hardly depends on any one example has a true loss that is
    little more than its training loss, in any class."""
    learner = function("A")
    steady = stable(loss(learner(S), z), beta)
    setting = [
        iid(S),
        forall(s, outcomes(samples), in_range(learner(s))),
        premise(forall(z, outcomes(D), *steady.formulas), "the learner is stable"),
        beta >= 0,
    ]
    gap = gap_of(learner(S))
    mean_gap = Derivation(Mean(gap), given=setting).apply(use("stability-in-mean")(beta=beta))
    return (
        Derivation(
            Pr(gap > beta + eps),
            given=[setting, ANY_MARGIN],
            standard=False,
            lemmas=[mean_gap],
            where={"Phi": gap},
        )
        .apply(monotonicity(event=gap - Mean(gap) >= eps), because="the bound on the mean")
        .apply(mcdiarmid(change=2 * beta + 1 / m))
        .step("=", exp(-(2 * m * eps**2 / (2 * m * beta + 1) ** 2)))
        .at_most(delta)
        .solve(eps)
    )
