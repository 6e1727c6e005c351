"""Means and variances."""

from symbolic_pac.derive.verbatim import *

from .shared import *

X_i, X_j = random("X_", i), random("X_", j)


@lemma("goal")
def integrable_absolute() -> Fact:
    return fact(finite_mean(Abs(X)), given=finite_mean(X))


@lemma("goal")
def integrable_by_squares() -> Fact:
    setting = [finite_variance(X), finite_variance(Y)]
    return fact(finite_mean(X * Y), setting, lemmas=[fact(finite_mean(X**2 + Y**2), setting)])


@lemma("unpack")
def integrable_by_square() -> Fact:
    setting = finite_variance(X)
    return fact(finite_mean(X), setting, lemmas=[fact(finite_mean(1 + X**2), setting)])


@lemma("fact")
def square_sign() -> Derivation:
    return chain(Mean(X**2), given=finite_variance(X)).step(">=", 0)


@result("Markov's inequality", roles="bound")
def markov_() -> Derivation:
    """A quantity that is never negative is rarely many times its mean."""
    return (
        chain(Pr(X >= t), given=[X >= 0, t > 0, finite_mean(X)])
        .step("<=", Mean(X / t), because="the ratio is at least 1 on that event")
        .apply(linearity)
    )


@result("The reverse Markov inequality", roles="bound")
def reverse_markov_() -> Derivation:
    """A quantity that is bounded above is often not far below its mean."""
    return (
        chain(Pr(X > a), given=[X <= b, a < b, finite_mean(X)])
        .step(">=", Mean((X - a) / (b - a)), because="the ratio is at most 1, and else at most 0")
        .step("=", (Mean(X) - a) / (b - a), because="linearity")
    )


@result("Chebyshev's inequality", roles="bound")
def chebyshev_() -> Derivation:
    """A quantity is rarely many standard deviations from its mean."""
    return (
        chain(Pr(Abs(X - Mean(X)) >= t), given=[t > 0, finite_variance(X)])
        .step("<=", Pr((X - Mean(X)) ** 2 >= t**2), because="square")
        .apply(markov)
    )


@result("Jensen's inequality")
def jensen_() -> Derivation:
    """A convex function lies above its tangent at the mean of $X$, which has some height $c$ and
    slope $s$. So if $Y$ is such a function of $X$, its mean is at least that height."""
    tangent = c + s * (X - Mean(X))
    return (
        chain(Mean(Y), given=[Y >= tangent, finite_mean(X), finite_mean(Y)])
        .step(">=", Mean(tangent))
        .step("=", c, because="linearity")
    )


@lemma()
def jensen_concave() -> Derivation:
    tangent = c + s * (X - Mean(X))
    setting = [Y <= tangent, finite_mean(X), finite_mean(Y)]
    return chain(Mean(Y), given=setting).step("<=", Mean(tangent)).step("=", c)


@lemma()
def square_of_sum() -> Derivation:
    """Independent terms of mean 0 are orthogonal."""
    setting = [
        finite(I),
        independent_family(i, I, X_i),
        forall(i, I, And(*finite_variance(X_i).formulas, Eq(Mean(X_i), 0))),
    ]
    pair, on_diagonal = [setting, member(i, I), member(j, I)], indicator(Eq(j, i)) * Mean(X_i**2)
    apart = (
        chain(Mean(X_i * X_j), given=[pair, case(Ne(j, i))])
        .apply(independence)
        .step("=", on_diagonal)
    )
    each = chain(Mean(X_i * X_j), given=pair, lemmas=[apart]).step("=", on_diagonal)
    return (
        chain(Mean(Sum(i, I, X_i) ** 2), given=setting, lemmas=[each])
        .step("=", Mean(Sum(i, I, Sum(j, I, X_i * X_j))))
        .apply(use("mean-of-sum"))
        .apply(use("mean-of-sum"))
        .step("=", Sum(i, I, Sum(j, I, on_diagonal)))
        .apply(use("sum-single"))
    )


@result("The variance of a sum", source="Bienaymé (1853)", roles="bound")
def variance_of_sum() -> Derivation:
    """The variances of independent quantities add up."""
    setting = [
        finite(I),
        independent_family(i, I, X_i),
        forall(i, I, *finite_variance(X_i).formulas),
    ]
    return (
        chain(Var(Sum(i, I, X_i)), given=setting)
        .step("=", Mean(Sum(i, I, X_i - Mean(X_i)) ** 2), because="centre each term")
        .apply(use("square-of-sum"), because="the mixed terms have mean 0")
    )


@lemma("fact")
def variance_of_share() -> Derivation:
    """Of a quantity between 0 and 1."""
    return (
        chain(Var(X), given=[X >= 0, X <= 1])
        .step("=", Mean(X**2) - Mean(X) ** 2)
        .step("<=", Mean(X) * (1 - Mean(X)))
    )


@lemma("bound")
def chebyshev_sample() -> Derivation:
    draws, seen, true = integers(1, m), Mean(z, S, f(z)), Mean(z, D, f(z))
    setting = [iid(S), integer(m), m >= 1, forall(z, outcomes(D), And(f(z) >= 0, f(z) <= 1)), t > 0]
    total = Sum(i, draws, f(S[i]))
    each = (
        chain(Var(f(S[i])), given=[setting, member(i, draws)])
        .apply(use("variance-of-share"))
        .step("<=", fraction(1, 4))
    )
    return (
        chain(Pr(Abs(seen - true) >= t), given=setting, lemmas=[each])
        .step("<=", Pr(Abs(total - Mean(total)) >= m * t))
        .apply(use("chebyshev"))
        .apply(use("variance-of-sum"))
        .step("<=", Sum(i, draws, fraction(1, 4)) / (m * t) ** 2)
        .step("=", 1 / (4 * m * t**2))
    )
