"""Sums, suprema and means."""

from functools import partial

from symbolic_pac.derive.verbatim import *

a, b, c, i, j, s, t, x, I, J = symbols("a b c i j s t x I J")
f, g, p = map(function, "fgp")
X, Y, A, B = map(random, "XYAB")
# A lemma holds for all values of its symbols, so none has a usual range.
fact, chain = partial(Fact, standard=False), partial(Derivation, standard=False)


@lemma("fact")
def indicator_range() -> Fact:
    return fact(And(indicator(p()) >= 0, indicator(p()) <= 1))


@lemma("goal")
def probability_monotone() -> Derivation:
    implied = forall(x, subset(x, outcomes(D), f(x)), g(x))
    return chain(Pr(x, D, f(x)), given=implied).step("<=", Pr(x, D, g(x)))


@lemma("fact")
def probability_range() -> Fact:
    above = chain(Pr(A)).step(">=", Mean(0)).step("=", 0)
    below = chain(Pr(A)).step("<=", Mean(1)).step("=", 1)
    return fact(And(Pr(A) >= 0, Pr(A) <= 1), lemmas=[above, below])


@lemma("goal fact")
def mean_at_most() -> Derivation:
    return chain(Mean(X), given=[c >= X, finite_mean(X)]).step("<=", Mean(c)).step("=", c)


@lemma("goal fact")
def mean_at_least() -> Derivation:
    return chain(Mean(X), given=[c <= X, finite_mean(X)]).step(">=", Mean(c)).step("=", c)


@lemma("fact")
def mean_sign() -> Derivation:
    return chain(Mean(X), given=[X >= 0, finite_mean(X)]).step(">=", 0)


@lemma("fact")
def sum_sign() -> Derivation:
    return (
        chain(Sum(i, I, f(i)), given=[finite(I), forall(i, I, f(i) >= 0)])
        .step(">=", Sum(i, I, 0))
        .step("=", 0)
    )


@lemma("fact")
def one_term() -> Derivation:
    return (
        chain(Sum(i, I, f(i)), given=[member(a, I), finite(I), forall(i, I, f(i) >= 0)])
        .step(">=", Sum(i, I, indicator(Eq(i, a)) * f(i)))
        .step("=", f(a))
    )
