"""Sums, suprema and means."""

from symbolic_pac.derive.verbatim import *

from .shared import *


@lemma("fact")
def indicator_range() -> Fact:
    return fact(And(indicator(p()) >= 0, indicator(p()) <= 1))


@lemma("fact")
def indicator_of_truth() -> Derivation:
    return chain(indicator(p()), given=p()).step("=", 1)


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
    return chain(Mean(X), given=[X <= c, finite_mean(X)]).step("<=", Mean(c)).step("=", c)


@lemma("goal fact")
def mean_at_least() -> Derivation:
    return chain(Mean(X), given=[X >= c, finite_mean(X)]).step(">=", Mean(c)).step("=", c)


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


@lemma("equation")
def one_index() -> Derivation:
    return (
        chain(Sum(i, I, indicator(Eq(i, a))), given=[member(a, I), finite(I)])
        .step("=", Sum(i, I, indicator(Eq(i, a)) * 1))
        .apply(use("sum-single"))
    )


@lemma("fact")
def one_term() -> Derivation:
    return (
        chain(Sum(i, I, f(i)), given=[member(a, I), finite(I), forall(i, I, f(i) >= 0)])
        .step(">=", Sum(i, I, indicator(Eq(i, a)) * f(i)))
        .step("=", f(a))
    )


@lemma("fact")
def size_of_subset() -> Derivation:
    return (
        chain(card(subset(i, I, p(i))), given=finite(I))
        .step("=", Sum(i, subset(i, I, p(i)), 1))
        .apply(use("sum-over-subset"))
        .step("<=", Sum(i, I, 1))
        .step("=", card(I))
    )


@lemma("bound")
def size_without() -> Derivation:
    part = subset(i, I, p(i))
    return (
        chain(card(part), given=[member(a, I), finite(I), Not(p(a))])
        .step("=", Sum(i, part, 1))
        .apply(use("sum-over-subset"))
        .step("<=", Sum(i, I, 1 - indicator(Eq(i, a))))
        .step("=", card(I) - 1)
    )


@lemma("fact")
def size_with() -> Derivation:
    return chain(card(I), given=[member(a, I), finite(I)]).step("=", Sum(i, I, 1)).step(">=", 1)


@lemma("goal")
def large_term() -> Fact:
    part, heavy = subset(i, I, p(i)), subset(i, I, f(i) > c)
    setting = [finite(I), c >= 0, Sum(i, part, f(i)) > card(I) * c]
    each = fact(f(i) <= c, given=[setting, case(forall(i, heavy, Not(p(i)))), member(i, part)])
    light = (
        chain(Sum(i, part, f(i)), given=[setting, case(forall(i, heavy, Not(p(i))))], lemmas=[each])
        .step("<=", Sum(i, part, c))
        .step("=", card(part) * c)
        .step("<=", card(I) * c)
    )
    return fact(exists(i, heavy, p(i)), given=setting, lemmas=[light])


@lemma("goal")
def sup_least() -> Derivation:
    setting = [forall(i, I, f(i) <= c), nonempty(I)]
    absurd = fact(sup(i, I, f(i)) <= c, given=[setting, case(sup(i, I, f(i)) > c)])
    return chain(sup(i, I, f(i)), given=setting, lemmas=[absurd]).step("<=", c)


@lemma("goal")
def inf_greatest() -> Derivation:
    setting = [forall(i, I, f(i) >= c), nonempty(I)]
    absurd = fact(inf(i, I, f(i)) >= c, given=[setting, case(inf(i, I, f(i)) < c)])
    return chain(inf(i, I, f(i)), given=setting, lemmas=[absurd]).step(">=", c)


@lemma()
def telescope_ahead() -> Derivation:
    setting = [integer(a), integer(b), a <= b + 1]
    total = chain(Sum(i, integers(a, b), f(i) - f(i + 1)), given=setting)
    return total.induction("=", f(a) - f(b + 1), on=b, start=a - 1)


@lemma("equation")
def mean_of_draw() -> Derivation:
    drawn = [iid(S), member(i, integers(1, m))]
    return chain(Mean(f(S[i])), given=drawn).apply(use("mean-by-law")(X=S[i], Q=D))


@lemma("equation")
def mean_of_coordinate() -> Derivation:
    start = Mean(s, D**m, f(s[i]))
    return chain(start, given=member(i, integers(1, m))).apply(
        use("mean-by-law")(X=lambda s: at(s, i), Q=D)
    )


@lemma("fact")
def sign_of_draw() -> Fact:
    setting = [member(s, outcomes(fair_sign**m)), member(i, integers(1, m))]
    drawn = fact(member(s[i], outcomes(fair_sign)), given=setting)
    return fact(Or(Eq(s[i], 1), Eq(s[i], -1)), given=setting, lemmas=[drawn])


@lemma("equation")
def square_of_length() -> Derivation:
    return chain(norm(x) ** 2).step("=", inner(x, x))


@lemma("fact")
def length_from_square() -> Derivation:
    return chain(inner(x, x)).step("=", norm(x) ** 2)
