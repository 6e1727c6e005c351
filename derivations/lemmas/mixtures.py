"""Vectors, mixtures and votes."""

from symbolic_pac.derive.verbatim import *

from .shared import *

u, w = vectors("u w")
prior, mixture = symbols("P Q")
ratio, chosen = density(mixture, prior, h), random("Q")


@lemma()
def length_of_difference() -> Derivation:
    return (
        chain(norm(u) ** 2 - 2 * c * inner(u, w) + c**2 * norm(w) ** 2)
        .step("=", inner(u, u) - 2 * c * inner(u, w) + c**2 * inner(w, w))
        .step("=", inner(u - c * w, u - c * w))
        .step("=", norm(u - c * w) ** 2)
        .step(">=", 0)
    )


@result("The Cauchy-Schwarz inequality", roles="bound")
def cauchy_schwarz() -> Derivation:
    """An inner product is at most the product of the lengths, because no vector $u - cw$ has a
    negative squared length."""
    product, limit = inner(u, w), norm(u) * norm(w)

    def in_case(condition: Term, multiple: Term) -> Fact:
        square = norm(u) ** 2 - 2 * multiple * product + multiple**2 * norm(w) ** 2
        sign = chain(square, given=case(condition)).apply(use("length-of-difference")(c=multiple))
        return fact(product <= limit, given=case(condition), lemmas=[sign])

    cases = [
        in_case(norm(w) > 0, product / norm(w) ** 2),
        in_case(And(norm(w) <= 0, product > 0), (norm(u) ** 2 + 1) / product),
    ]
    return chain(product, lemmas=cases).step(
        "<=", limit, because="take the multiple of one vector that is nearest to the other"
    )


@lemma()
def mean_of_logarithm() -> Derivation:
    return chain(Mean(log(X)), given=[X > 0, finite_mean(X), finite_mean(log(X))]).apply(jensen)


@result("Change of measure", source="After Donsker and Varadhan (1975)", roles="bound")
def change_of_measure_() -> Derivation:
    """A mean under a posterior is at most its divergence from the prior, plus the logarithm of an
    exponential moment under the prior."""
    setting = [
        posterior(mixture, prior),
        integrable(h, mixture, f(h)),
        integrable(h, prior, exp(f(h))),
    ]
    divergence, tilted = KL(mixture, prior), exp(f(h)) / ratio
    difference = fact(integrable(h, mixture, f(h) - log(ratio)), given=setting)
    concave = (
        chain(Mean(h, mixture, log(tilted)), given=setting, lemmas=[difference])
        .apply(use("mean-of-logarithm"))
        .step("=", log(Mean(h, mixture, tilted)))
    )
    return (
        chain(Mean(h, mixture, f(h)), given=setting, lemmas=[difference, concave])
        .step("=", divergence + Mean(h, mixture, f(h) - log(ratio)), because="linearity")
        .step("=", divergence + Mean(h, mixture, log(tilted)))
        .step("<=", divergence + log(Mean(h, mixture, tilted)), because="Jensen's inequality")
        .apply(use("reweighted"), because="the density cancels")
    )


@result("Gibbs' inequality", roles="fact")
def divergence_sign() -> Derivation:
    """A relative entropy is never negative."""
    return (
        chain(KL(mixture, prior), given=posterior(mixture, prior))
        .step(">=", Mean(h, mixture, 1 - 1 / ratio), because="a logarithm lies below its tangent")
        .apply(linearity)
        .apply(use("reweighted"), because="the density cancels")
        .step("=", 0)
    )


@lemma()
def mean_of_square() -> Derivation:
    return chain(Mean(X**2), given=finite_variance(X)).apply(jensen)


@lemma("goal")
def integrable_by_moment() -> Fact:
    setting = [
        posterior(mixture, prior),
        integrable(h, prior, exp(f(h))),
        forall(h, outcomes(mixture), f(h) >= 0),
    ]
    parts = fact(integrable(h, mixture, exp(f(h)) / ratio), given=setting)
    above = fact(integrable(h, mixture, log(ratio) + exp(f(h)) / ratio), setting, lemmas=[parts])
    return fact(integrable(h, mixture, f(h)), given=setting, lemmas=[above])


seen, true = mixed_err(chosen, S), mixed_err(chosen)
drawn = [posterior(chosen, prior), iid(S), integer(m), m >= 1]
entropic, square = m * kl(err(h, S), err(h)), (2 * m - 1) * (err(h) - err(h, S)) ** 2


@lemma("goal")
def kl_moment_sign() -> Fact:
    """Markov's inequality asks for this."""
    has_mean = fact(integrable(h, prior, exp(entropic)), given=drawn)
    return fact(Mean(h, prior, exp(entropic)) >= 0, given=drawn, lemmas=[has_mean])


def large_moment(gap: Term, each: Term, *lemmas: Fact | Derivation) -> Derivation:
    """The posterior's gap is at most the mean of each hypothesis's own, which the lemmas show."""
    moment = Mean(h, prior, exp(each))
    changed = (
        chain(gap, given=drawn, lemmas=lemmas)
        .step("<=", Mean(h, chosen, each))
        .apply(use("change-of-measure")(P=prior))
    )
    return chain(Pr(gap > KL(chosen, prior) + c), given=drawn, lemmas=[*lemmas, changed]).step(
        "<=", Pr(moment >= exp(c))
    )


@lemma()
def posterior_gap_kl() -> Derivation:
    each = kl(err(h, S), err(h))
    moment = fact(integrable(h, prior, exp(entropic)), given=drawn)
    scaled = fact(integrable(h, chosen, entropic), given=drawn, lemmas=[moment])
    has_mean = fact(integrable(h, chosen, each), given=drawn, lemmas=[scaled])
    convex = fact(kl(seen, true) <= Mean(h, chosen, each), given=drawn, lemmas=[has_mean])
    linear = chain(Mean(h, chosen, entropic), given=drawn, lemmas=[has_mean]).step(
        "=", m * Mean(h, chosen, each)
    )
    return large_moment(m * kl(seen, true), entropic, moment, scaled, convex, linear)


@lemma()
def posterior_gap_square() -> Derivation:
    each = err(h) - err(h, S)
    linear = chain(Mean(h, chosen, each), given=drawn).apply(linearity).step("=", true - seen)
    convex = (
        chain(Mean(h, chosen, square), given=drawn, lemmas=[linear])
        .step("=", (2 * m - 1) * Mean(h, chosen, each**2))
        .apply(use("mean-of-square"))
        .step("=", (2 * m - 1) * (true - seen) ** 2)
    )
    return large_moment((2 * m - 1) * (true - seen) ** 2, square, convex)


def at_a_logarithm(gap: Term, each: Term, name: str) -> Derivation:
    return (
        chain(Pr(gap > KL(chosen, prior) + log(t)), given=[drawn, t > 0])
        .apply(use(name))
        .step("<=", Pr(Mean(h, prior, exp(each)) >= t))
    )


@lemma("bound")
def change_of_measure_kl() -> Derivation:
    return at_a_logarithm(m * kl(seen, true), entropic, "posterior-gap-kl")


@lemma("bound")
def change_of_measure_square() -> Derivation:
    return at_a_logarithm((2 * m - 1) * (true - seen) ** 2, square, "posterior-gap-square")
