"""Rademacher complexity."""

from collections.abc import Callable

from symbolic_pac.derive.verbatim import *

from .shared import *

r, beta, sigma = symbols("r beta sigma")
P, Q = distributions("P Q")
draws, samples, signs = integers(1, m), D**m, fair_sign**m
positive_size = [integer(m), m >= 1]
true = Mean(z, D, f(h, z))


def losses(low: object, high: object) -> list[object]:
    each = forall(h, C, forall(z, outcomes(D), And(f(h, z) >= low, f(h, z) <= high)))
    return [each, nonempty(C), positive_size]


def average(term: Term) -> Term:
    return Sum(i, draws, term) / m


def best_fit(term: Term) -> Term:
    """How well the class can follow the signs."""
    return sup(h, C, average(sigma[i] * term))


def over_two_samples(quantity: Term) -> Term:
    return Mean(s, samples, Mean(t, samples, quantity))


@lemma("goal")
def sup_monotone() -> Derivation:
    setting = [forall(i, I, f(i) <= g(i)), nonempty(I), bounded(i, I, g(i))]
    return chain(sup(i, I, f(i)), given=setting).step("<=", sup(i, I, g(i)))


@lemma("goal")
def sup_of_sum() -> Derivation:
    setting = [
        forall(i, I, p(i) <= f(i) + g(i)),
        [nonempty(I), bounded(i, I, f(i)), bounded(i, I, g(i))],
    ]
    return chain(sup(i, I, p(i)), given=setting).step("<=", sup(i, I, f(i)) + sup(i, I, g(i)))


@lemma("goal")
def sup_of_mean() -> Derivation:
    setting = [
        nonempty(I),
        forall(x, outcomes(P), bounded(i, I, f(i, x))),
        forall(i, I, integrable(x, P, f(i, x))),
        integrable(x, P, sup(i, I, f(i, x))),
    ]
    start = sup(i, I, Mean(x, P, f(i, x)))
    return chain(start, given=setting).step("<=", Mean(x, P, sup(i, I, f(i, x))))


@lemma("witness")
def positive_sup_approached() -> Fact:
    """The set need not be known to have a member, since the supremum of nothing is 0."""
    most = sup(i, I, f(i))
    small = fact(most <= c, given=[c >= 0, case(forall(i, I, f(i) <= c))])
    return fact(exists(i, I, f(i) > c), given=[case(c < most), c >= 0], lemmas=[small])


@lemma()
def sup_of_share() -> Derivation:
    setting = [nonempty(I), bounded(i, I, f(i)), c > 0]
    whole, part = sup(i, I, f(i)), sup(i, I, f(i) / c)
    each = fact(f(i) / c <= part, given=[setting, member(i, I)])
    ways = [fact(part <= whole / c, setting), fact(whole <= c * part, setting, lemmas=[each])]
    return chain(part, given=setting, lemmas=ways).step("=", whole / c)


@lemma("goal")
def close_suprema() -> Derivation:
    setting = [
        forall(i, I, Abs(f(i) - g(i)) <= c),
        [nonempty(I), bounded(i, I, f(i)), bounded(i, I, g(i))],
    ]
    first, second = sup(i, I, f(i)), sup(i, I, g(i))
    ways = [fact(first <= second + c, given=setting), fact(second <= first + c, given=setting)]
    return chain(Abs(first - second), given=setting, lemmas=ways).step("<=", c)


@lemma("goal")
def close_means() -> Derivation:
    setting = [
        forall(x, outcomes(P), Abs(f(x) - g(x)) <= c),
        [integrable(x, P, f(x)), integrable(x, P, g(x))],
    ]
    first, second = Mean(x, P, f(x)), Mean(x, P, g(x))
    ways = [fact(first <= second + c, given=setting), fact(second <= first + c, given=setting)]
    return chain(Abs(first - second), given=setting, lemmas=ways).step("<=", c)


@lemma("goal")
def small_supremum() -> Derivation:
    setting = [forall(i, I, Abs(f(i)) <= c), member(a, I)]
    most = sup(i, I, f(i))
    ways = [fact(most <= c, given=setting), chain(most, given=setting).step(">=", f(a))]
    return chain(Abs(most), given=[setting[0], nonempty(I)], lemmas=ways).step("<=", c)


@lemma("goal")
def integrable_maximum() -> Fact:
    each = random("X_", i)
    setting = [finite(I), nonempty(I), forall(i, I, *finite_mean(each).formulas)]
    most, size = sup(i, I, each), Sum(i, I, Abs(each))
    term = chain(Abs(each), given=[setting, member(i, I)]).step("<=", size)
    small = chain(Abs(most), given=setting, lemmas=[term]).apply(use("small-supremum")(c=size))
    return fact(finite_mean(most), setting, lemmas=[small, fact(finite_mean(size), setting)])


@lemma("goal")
def small_average() -> Derivation:
    setting = [forall(i, draws, Abs(f(i)) <= c), positive_size]
    ways = [
        chain(average(f(i)), given=setting).step(sign, average(end)).step("=", end)
        for sign, end in (("<=", c), (">=", -c))
    ]
    return chain(Abs(average(f(i))), given=setting, lemmas=ways).step("<=", c)


@lemma("goal")
def means_swapped() -> Derivation:
    setting = [
        forall(x, outcomes(P), integrable(y, Q, f(x, y))),
        integrable(x, P, Mean(y, Q, Abs(f(x, y)))),
    ]
    return chain(Mean(x, P, Mean(y, Q, f(x, y))), given=setting).apply(swap)


@lemma("goal")
def random_signs() -> Derivation:
    """A sign says whether the two samples exchange their draws at its place."""
    change = f(h, t[i]) - f(h, s[i])
    start, signed = over_two_samples(sup(h, C, average(change))), best_fit(change)
    kept = Eq(sigma[j], 1)
    first, second = (family(j, draws, choose(kept, u[j], w[j])) for u, w in ((s, t), (t, s)))
    chosen = [losses(a, b), member(sigma, outcomes(signs))]
    places = [member(s, outcomes(samples)), member(t, outcomes(samples)), member(h, C)]
    term = chain(f(h, at(second, i)) - f(h, at(first, i)), [chosen, places, member(i, draws)]).step(
        "=", sigma[i] * change
    )
    each = (
        chain(start, given=chosen, lemmas=[term])
        .apply(use("swap-pairs")(p=lambda i: Eq(at(sigma, i), 1), c=b - a))
        .step("=", over_two_samples(sup(h, C, average(term.start))))
        .step("=", over_two_samples(signed))
    )
    return (
        chain(start, given=losses(a, b), lemmas=[each])
        .step("=", Mean(sigma, signs, start))
        .step("=", Mean(sigma, signs, over_two_samples(signed)))
        .step("=", Mean(s, samples, Mean(sigma, signs, Mean(t, samples, signed))))
        .step("=", over_two_samples(Mean(sigma, signs, signed)))
    )


@lemma("goal")
def one_sample_each() -> Derivation:
    first, second = Mean(x, Q, f(t, x)), Mean(x, Q, g(s, x))
    setting = [
        forall(s, outcomes(P), And(integrable(x, Q, f(s, x)), integrable(x, Q, g(s, x)))),
        [integrable(t, P, first), integrable(s, P, second)],
    ]
    return (
        chain(Mean(s, P, Mean(t, P, Mean(x, Q, f(t, x) + g(s, x)))), given=setting)
        .step("=", Mean(s, P, Mean(t, P, first + second)))
        .apply(linearity)
        .step("=", Mean(s, P, Mean(x, Q, f(s, x)) + second))
    )


@lemma("goal")
def opposite_signs() -> Derivation:
    start = Mean(sigma, signs, best_fit(-f(h, i)))
    return (
        chain(start, given=positive_size)
        .apply(use("flip-signs"))
        .step("=", Mean(sigma, signs, best_fit(f(h, i))))
    )


@result("Symmetrization in the mean", source="After Giné and Zinn (1984)")
def symmetrization_in_mean() -> Derivation:
    """For any bounded loss $f$, the mean of the largest gap in a class is at most twice the
    Rademacher complexity of its losses."""
    change, ours = f(h, t[i]) - f(h, s[i]), f(h, s[i])
    plus, minus = (Mean(sigma, signs, best_fit(term)) for term in (ours, -ours))
    names = {"F": best_fit(ours), "G": best_fit(-ours)}
    return (
        chain(Mean(sup(h, C, true - Mean(z, S, f(h, z)))), [iid(S), losses(a, b)], where=names)
        .apply(use("mean-by-law")(X=S, Q=samples))
        .step(
            "=",
            Mean(s, samples, sup(h, C, Mean(t, samples, average(change)))),
            because="a ghost sample",
        )
        .step("<=", over_two_samples(sup(h, C, average(change))), because="the supremum of a mean")
        .step(
            "=",
            over_two_samples(Mean(sigma, signs, best_fit(change))),
            because="swapping a pair of draws changes no mean",
        )
        .step(
            "<=",
            over_two_samples(Mean(sigma, signs, best_fit(f(h, t[i])) + best_fit(-ours))),
            because="the supremum of a sum",
        )
        .step("=", Mean(s, samples, plus + minus), because="both samples have the same law")
        .step("=", Mean(s, samples, plus + plus), because="a sign is as likely as its opposite")
        .step("=", 2 * Mean(s, samples, plus))
    )


@lemma()
def symmetrization_turned() -> Derivation:
    """The gap the other way round is that of the negative loss."""
    seen, ours = Mean(z, S, f(h, z)), f(h, s[i])
    turned = Mean(z, D, -f(h, z)) - Mean(z, S, -f(h, z))
    plus, minus = (Mean(sigma, signs, best_fit(term)) for term in (ours, -ours))
    return (
        chain(Mean(sup(h, C, seen - true)), given=[iid(S), losses(a, b)])
        .step("=", Mean(sup(h, C, turned)))
        .apply(use("symmetrization-in-mean")(a=-b, b=-a))
        .step("=", 2 * Mean(s, samples, minus))
        .step("=", 2 * Mean(s, samples, plus))
    )


@lemma("bound")
def symmetrization_of_risk() -> Derivation:
    return (
        chain(Mean(sup(h, C, err(h) - err(h, S))), given=[iid(S), nonempty(C), positive_size])
        .apply(use("symmetrization-in-mean")(a=0, b=1))
        .step("=", 2 * rademacher(C, m))
    )


@lemma("bound")
def mean_complexity_() -> Derivation:
    return chain(rademacher(C, m), given=iid(S)).apply(use("mean-by-law", backwards=True)(X=S))


changed = exchanged(s, j, y)
one_change = [member(s, outcomes(samples)), member(j, draws), member(y, outcomes(D))]


@lemma()
def exchanged_term() -> Derivation:
    """The other terms stay as they are."""
    return (
        chain(
            average(f(i, s[i])) - average(f(i, at(changed, i))), [member(j, draws), positive_size]
        )
        .step("=", average(f(i, s[i]) - f(i, at(changed, i))))
        .step("=", average(indicator(Eq(i, j)) * (f(i, s[i]) - f(i, y))))
        .apply(use("sum-single"))
    )


def gap_moves_little(gap: Callable[[Term, Term], Term]) -> Derivation:
    """What the average is compared with may be anything bounded."""
    setting = [losses(0, 1), one_change, bounded(h, C, g(h)), c >= 1 / m]
    before, after = (Mean(z, empirical(each, m), f(h, z)) for each in (s, changed))
    each = (
        chain(Abs(before - after), given=[setting, member(h, C)])
        .step("=", Abs(average(f(h, s[i])) - average(f(h, at(changed, i)))))
        .apply(use("exchanged-term")(s=s, j=j, y=y))
        .step("<=", c)
    )
    moved = Abs(sup(h, C, gap(g(h), before)) - sup(h, C, gap(g(h), after)))
    return chain(moved, given=setting, lemmas=[each]).step("<=", c)


@lemma("goal")
def stable_gap_below() -> Derivation:
    return gap_moves_little(lambda mean, seen: mean - seen)


@lemma("goal")
def stable_gap_above() -> Derivation:
    return gap_moves_little(lambda mean, seen: seen - mean)


@lemma("goal")
def stable_gap_size() -> Derivation:
    return gap_moves_little(lambda mean, seen: Abs(mean - seen))


@lemma("goal")
def stable_gap_size_turned() -> Derivation:
    return gap_moves_little(lambda mean, seen: Abs(seen - mean))


@lemma("goal")
def stable_complexity() -> Derivation:
    setting = [losses(0, 1), one_change, c >= 1 / m]
    before, after = (f(h, at(each, i)) for each in (s, changed))
    moved = Abs(average(sigma[i] * before) - average(sigma[i] * after))
    each = (
        chain(moved, given=[setting, member(sigma, outcomes(signs)), member(h, C)])
        .apply(use("exchanged-term")(s=s, j=j, y=y))
        .step("<=", c)
    )
    first, second = (Mean(sigma, signs, best_fit(loss)) for loss in (before, after))
    return chain(Abs(first - second), given=setting, lemmas=[each]).step("<=", c)


@lemma("goal")
def maximum_attained() -> Fact:
    setting = [finite(I), nonempty(I), case(c <= sup(i, I, f(i)))]
    return fact(exists(i, I, f(i) >= c), given=setting)


@lemma()
def exponential_of_maximum() -> Derivation:
    """The maximum is one of the terms."""
    setting, most = [finite(I), nonempty(I)], sup(i, I, f(i))
    attained = fact(exists(i, I, f(i) >= most), given=setting)
    terms = Sum(i, I, exp(s * f(i)))
    at_member = (
        chain(exp(s * most), given=[finite(I), member(a, I), f(a) >= most])
        .step("=", exp(s * f(a)))
        .step("<=", terms)
    )
    return chain(exp(s * most), given=setting, lemmas=[attained, at_member]).step("<=", terms)


@lemma()
def moment_of_signs() -> Derivation:
    """Each sign gives a factor cosh x, which is at most exp(x²/2)."""
    term = s * sigma[i] * f(i)
    lighter = rule(cosh(x) <= exp(x**2 / 2))
    return (
        chain(Mean(sigma, signs, exp(s * Sum(i, draws, sigma[i] * f(i)))), given=positive_size)
        .step("=", Mean(sigma, signs, Product(i, draws, exp(term))))
        .apply(independence)
        .step("=", Product(i, draws, cosh(s * f(i))))
        .apply(lighter)
        .step("=", exp(s**2 * Sum(i, draws, f(i) ** 2) / 2))
    )


@lemma()
def exponential_of_mean() -> Derivation:
    setting = [finite_mean(X), finite_mean(exp(s * X))]
    return chain(Mean(exp(s * X)), given=setting).apply(jensen).step("=", exp(s * Mean(X)))


@result("Massart's lemma", source="After Massart (2000)")
def massart_() -> Derivation:
    """Finitely many vectors, of length at most $r$, cannot follow random signs well."""
    product = Sum(i, draws, sigma[i] * f(a, i))
    short = forall(a, I, Sum(i, draws, f(a, i) ** 2) <= r**2)
    setting = [finite(I), nonempty(I), short, r > 0, positive_size]
    most = Mean(sigma, signs, sup(a, I, product))
    best = most / r**2
    names = {"s": best, "M": most}
    moment = (
        chain(exp(best * most), given=setting, where=names)
        .apply(use("exponential-of-mean", backwards=True)(s=best), because="Jensen's inequality")
        .apply(use("exponential-of-maximum")(s=best))
        .step("=", Sum(a, I, Mean(sigma, signs, exp(best * product))), because="linearity")
        .apply(use("moment-of-signs")(s=best), because="the bound on cosh")
        .step("<=", Sum(a, I, exp(best**2 * r**2 / 2)), because="the length is at most r")
        .step("=", card(I) * exp(best**2 * r**2 / 2))
    )
    start = Mean(sigma, signs, sup(a, I, product / m))
    return (
        chain(start, given=setting, lemmas=[moment], where=names)
        .apply(use("sup-of-share"))
        .step("=", most / m)
        .step(
            "<=", r * sqrt(2 * (best * most - best**2 * r**2 / 2)) / m, because="this s is the best"
        )
        .step("<=", r * sqrt(2 * log(card(I))) / m, because="take logarithms")
    )


@lemma()
def massart_on_sample() -> Derivation:
    """Mistakes less a half have the same complexity, and are shorter."""
    few = representatives(C, s, m)
    setting = [nonempty(C), positive_size]

    def mistake(hypothesis: Term) -> Term:
        return indicator(member(s[i], error_region(hypothesis)))

    def fit(hypothesis: Term) -> Term:
        return average(sigma[i] * (mistake(hypothesis) - half))

    drift, same = average(sigma[i]) / 2, forall(i, draws, Eq(mistake(h), mistake(b)))
    found = fact(exists(b, few, same), given=[setting, member(h, C)])
    ours, limit = average(sigma[i] * mistake(h)), sup(b, few, fit(b)) + drift
    alike = fact(exists(b, few, Eq(ours, fit(b) + drift)), [setting, member(h, C)], lemmas=[found])
    chosen = [setting, member(sigma, outcomes(signs)), member(h, C)]
    each = chain(ours, given=chosen, lemmas=[alike]).step("<=", limit)
    some = fact(nonempty(few), given=setting, lemmas=[found])
    length = (
        chain(Sum(i, draws, (mistake(b) - half) ** 2), given=[setting, member(b, few)])
        .step("=", Sum(i, draws, fraction(1, 4)))
        .step("<=", (sqrt(m) / 2) ** 2)
    )
    return (
        chain(Mean(sigma, signs, best_fit(mistake(h))), given=setting, lemmas=[each, some, length])
        .step("<=", Mean(sigma, signs, limit))
        .step("=", Mean(sigma, signs, sup(b, few, fit(b))))
        .apply(massart(radius=sqrt(m) / 2))
        .step("=", sqrt(log(card(few)) / (2 * m)))
        .step("<=", sqrt(log(growth(C, m)) / (2 * m)))
    )


@lemma("bound")
def massart_for_class() -> Derivation:
    return (
        chain(rademacher(C, m), given=[nonempty(C), positive_size])
        .apply(use("massart-on-sample"))
        .apply(linearity)
    )


@lemma("goal")
def integrable_on_finite() -> Fact:
    return fact(integrable(x, P, f(x)), given=finite(outcomes(P)))


@lemma("equation")
def product_of_signs() -> Derivation:
    """Different signs are independent."""
    setting = [member(i, draws), member(j, draws), positive_size]
    start, same = Mean(sigma, signs, sigma[i] * sigma[j]), indicator(Eq(j, i))
    apart = chain(start, given=[setting, case(Ne(j, i))]).apply(independence).step("=", same)
    alike = (
        chain(start, given=[setting, case(Eq(j, i))])
        .step("=", Mean(sigma, signs, sigma[i] * sigma[i]))
        .step("=", Mean(sigma, signs, 1))
        .step("=", same)
    )
    return chain(start, given=setting, lemmas=[apart, alike]).step("=", same)


@lemma()
def length_of_signed_sum() -> Derivation:
    """The mixed terms have mean 0."""
    point = indexed_vector("x")
    whole, product = Sum(i, draws, sigma[i] * point(i)), inner(point(i), point(j))

    def pairs(term: Term) -> Term:
        return Sum(i, draws, Sum(j, draws, term))

    return (
        chain(Mean(sigma, signs, norm(whole) ** 2), given=positive_size)
        .step("=", Mean(sigma, signs, inner(whole, whole)))
        .step("=", Mean(sigma, signs, pairs(sigma[i] * sigma[j] * product)))
        .step("=", pairs(Mean(sigma, signs, sigma[i] * sigma[j] * product)))
        .step("=", pairs(indicator(Eq(j, i)) * product))
        .apply(use("sum-single"))
        .step("=", Sum(i, draws, norm(point(i)) ** 2))
    )


@lemma()
def mean_by_square() -> Derivation:
    """A variance is never negative."""
    spread = chain(Mean(X**2), given=finite_variance(X)).apply(jensen)
    return chain(Mean(X), given=finite_variance(X), lemmas=[spread]).step("<=", sqrt(Mean(X**2)))


def stable_losses() -> list[object]:
    """f(s, z) is the loss at z of what is learned from the sample s."""
    each = forall(s, outcomes(samples), forall(z, outcomes(D), And(f(s, z) >= 0, f(s, z) <= 1)))
    return [each, forall(z, outcomes(D), *stable(f(S, z), beta).formulas), positive_size]


def own_gap(examples: Term) -> Term:
    return Mean(z, D, f(examples, z)) - Mean(z, empirical(examples, m), f(examples, z))


@result("Stability in the mean", source="After Bousquet and Elisseeff (2002)")
def stability_in_mean() -> Derivation:
    """Let $f(S, z)$ be the loss at $z$ of what is learned from $S$. If no one example matters
    much, then the training loss is on average nearly the true loss."""

    def mean(quantity: Term) -> Term:
        return Mean(s, samples, Mean(z, D, quantity))

    fresh = mean(f(s, z))
    each = (
        chain(fresh, given=[stable_losses(), member(i, draws)])
        .apply(use("swap-one")(i=i, c=1), because="swap in the new example")
        .step("<=", mean(f(s, s[i]) + beta), because="stability")
        .step("=", Mean(s, samples, f(s, s[i])) + beta)
    )
    gap = Mean(z, D, f(S, z)) - Mean(z, S, f(S, z))
    return (
        chain(Mean(gap), given=[iid(S), stable_losses()], lemmas=[each])
        .apply(use("mean-by-law")(X=S, Q=samples))
        .step("=", average(fresh - Mean(s, samples, f(s, s[i]))), because="linearity")
        .step("<=", average(beta))
        .step("=", beta)
    )


@lemma("goal")
def stable_gap_of_learner() -> Derivation:
    """The true loss moves by beta, and the training loss by beta and one of its terms."""
    setting = [stable_losses(), one_change]
    old, mixed, new = (
        Mean(z, empirical(seen, m), f(learned, z))
        for learned, seen in ((s, s), (changed, s), (changed, changed))
    )
    true_part = Abs(Mean(z, D, f(s, z)) - Mean(z, D, f(changed, z)))
    parts = [
        fact(true_part <= beta, given=setting),
        fact(Abs(old - mixed) <= beta, given=setting),
        chain(Abs(mixed - new), given=setting)
        .step("=", Abs(average(f(changed, s[i])) - average(f(changed, at(changed, i)))))
        .apply(use("exchanged-term")(s=s, j=j, y=y, f=lambda _, z: f(changed, z)))
        .step("<=", 1 / m),
    ]
    moved = Abs(own_gap(s) - own_gap(changed))
    return chain(moved, given=[setting, c >= 2 * beta + 1 / m], lemmas=parts).step("<=", c)
