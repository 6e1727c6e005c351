"""The mean of the largest of n sub-Gaussian variables."""

from symbolic_pac.derive.verbatim import *

i, sigma, s = symbols("i sigma s")
I, X = integers(1, n), random("X_", i)
top = sup(i, I, X)
lam = sqrt(2 * log(n)) / sigma
setting = [
    sigma > 0,
    n >= 2,
    forall(i, I, *finite_mean(X).formulas),
    forall(s, everything, forall(i, I, *finite_mean(exp(s * X)).formulas)),
    forall(s, everything, forall(i, I, Mean(exp(s * X)) <= exp(s**2 * sigma**2 / 2))),
]
below = Derivation(exp(s * top), given=[setting, s > 0]).apply(use("exponential-of-maximum"))
total = Fact(finite_mean(Sum(i, I, exp(s * X))).formulas[0], given=[setting, s > 0])
exists_ = Fact(finite_mean(exp(s * top)).formulas[0], given=[setting, s > 0], lemmas=[below, total])
size = Sum(i, I, Abs(X))
each = Derivation(Abs(X), given=[setting, member(i, I)]).step("<=", size)
small = Derivation(Abs(top), given=setting, lemmas=[each]).apply(use("small-supremum")(c=size))
sizes = Fact(finite_mean(size).formulas[0], given=setting)
mean_exists = Fact(finite_mean(top).formulas[0], given=setting, lemmas=[small, sizes])
moment = (
    Derivation(exp(s * Mean(top)), given=[setting, s > 0], lemmas=[exists_, mean_exists])
    .apply(use("exponential-of-mean", backwards=True))
    .apply(use("exponential-of-maximum"))
    .apply(linearity)
    .step("<=", Sum(i, I, exp(s**2 * sigma**2 / 2)))
    .step("=", n * exp(s**2 * sigma**2 / 2))
)
r = (
    Derivation(Mean(top), given=setting, lemmas=[mean_exists])
    .step("=", log(exp(lam * Mean(top))) / lam)
    .apply(moment.as_rule("moment")(s=lam))
    .step("=", sigma * sqrt(2 * log(n)))
    .conclude()
)
