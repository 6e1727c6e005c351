"""Vectors, mixtures, votes and rounds."""

from symbolic_pac.derive.boosting import EXAMPLES, Run, errs
from symbolic_pac.derive.verbatim import *

from .shared import *

u, w, new, direction = vectors("u w v x")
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
    return chain(product, lemmas=cases).step("<=", limit, because="the nearest multiple")


@lemma()
def inner_with_zero() -> Derivation:
    return chain(inner(u, w), given=Eq(w, 0)).step("=", inner(u, Term("origin"))).step("=", 0)


@lemma()
def inner_after_update() -> Derivation:
    return (
        chain(inner(u, new), given=Eq(new, w + c * direction))
        .step("=", inner(u, w + c * direction))
        .step("=", inner(u, w) + c * inner(u, direction))
    )


@lemma()
def length_after_update() -> Derivation:
    moved, mixed = w + c * direction, 2 * c * inner(w, direction)
    return (
        chain(norm(new) ** 2, given=Eq(new, moved))
        .step("=", inner(new, new))
        .step("=", inner(moved, moved))
        .step("=", inner(w, w) + mixed + c**2 * inner(direction, direction))
        .step("=", norm(w) ** 2 + mixed + c**2 * norm(direction) ** 2)
    )


@result("The perceptron's weights grow slowly")
def length_after_mistake() -> Derivation:
    """An example is added only if it makes no acute angle with the weights."""
    score = inner(w, direction)
    wrong = indicator(y * score <= 0)
    setting = [Eq(new, w + wrong * y * direction), Eq(y**2, 1)]
    obtuse = fact(wrong * (y * score) <= 0)
    once = fact(Eq(wrong**2, wrong))
    length, added = norm(w) ** 2, norm(direction) ** 2
    return (
        chain(norm(new) ** 2, given=setting, lemmas=[obtuse, once])
        .apply(use("length-after-update"))
        .step("<=", length + wrong**2 * y**2 * added, because="the mixed term is not positive")
        .step("=", length + wrong * added)
    )


@lemma("bound")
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


@lemma("bound")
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


def changed_measure(gap: Term, each: Term, given: object, *lemmas: Fact | Derivation) -> Derivation:
    """The posterior's gap is at most the mean of each hypothesis's own, which the lemmas show."""
    return (
        chain(gap, given=given, lemmas=lemmas)
        .step("<=", Mean(h, chosen, each))
        .apply(use("change-of-measure")(P=prior))
    )


@lemma()
def posterior_gap_kl() -> Derivation:
    """A sample on which the divergence is infinite has probability 0, and is set aside."""
    each, gap = kl(err(h, S), err(h)), m * kl(seen, true)
    is_finite = Pr(h, prior, And(err(h) * (1 - err(h)) <= 0, Ne(err(h, S), err(h)))) <= 0
    has_moment = integrable(h, prior, exp(entropic))
    given = [drawn, case(has_moment), case(is_finite)]
    scaled = fact(integrable(h, chosen, entropic), given)
    has_mean = fact(integrable(h, chosen, each), given, lemmas=[scaled])
    convex = fact(kl(seen, true) <= Mean(h, chosen, each), given, lemmas=[has_mean])
    linear = chain(Mean(h, chosen, entropic), given, lemmas=[has_mean]).step(
        "=", m * Mean(h, chosen, each)
    )
    changed = changed_measure(gap, entropic, given, scaled, convex, linear)
    large = Mean(h, prior, exp(entropic)) >= exp(c)
    return (
        chain(Pr(gap > KL(chosen, prior) + c), given=drawn, lemmas=[changed])
        .step("<=", Pr(large) + Pr(Not(has_moment)) + Pr(Not(is_finite)))
        .apply(use("kl-moment-finite"))
        .apply(use("kl-finite"))
        .step("=", Pr(large))
    )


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
    gap = (2 * m - 1) * (true - seen) ** 2
    changed = changed_measure(gap, square, drawn, convex)
    return chain(Pr(gap > KL(chosen, prior) + c), given=drawn, lemmas=[convex, changed]).step(
        "<=", Pr(Mean(h, prior, exp(square)) >= exp(c))
    )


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


FREUND = "After Freund and Schapire (1997)"
T, alpha, rate = symbols("T alpha r")
vote, rounds = random("g"), integers(1, T)


def error(round_: Term) -> Term:
    return random("e_", round_)


def least(weighted_error: Term) -> Term:
    return 2 * sqrt(weighted_error * (1 - weighted_error))


def best_say(weighted_error: Term) -> Term:
    return log((1 - weighted_error) / weighted_error) / 2


def two_terms(step: Term, weighted_error: Term) -> Term:
    return (1 - weighted_error) * exp(-step) + weighted_error * exp(step)


@lemma()
def right_and_wrong() -> Derivation:
    wrong = indicator(p(i))
    setting = [finite(I), Eq(Sum(i, I, f(i)), 1), Eq(Sum(i, I, f(i) * wrong), rate)]
    return (
        chain(Sum(i, I, f(i) * exp(-(alpha * (1 - 2 * wrong)))), given=setting)
        .step("=", Sum(i, I, exp(-alpha) * f(i) + (exp(alpha) - exp(-alpha)) * (f(i) * wrong)))
        .apply(linearity)
        .step("=", two_terms(alpha, rate))
    )


@result("AdaBoost's step is the best one", source=FREUND)
def best_step() -> Derivation:
    """If a hypothesis of weighted error $r$ gets the say $\\alpha$, the weights are multiplied by
    $e^{-\\alpha}$ where it is right and by $e^\\alpha$ where it is wrong. No choice makes their new
    total smaller than AdaBoost's does."""
    return (
        chain(two_terms(alpha, rate), given=[rate > 0, rate < 1])
        .step(">=", least(rate), because="the arithmetic mean is at least the geometric one")
        .step("=", two_terms(best_say(rate), rate), because="here the two terms are equal")
    )


run = Run()
boosting = [
    run.premise(vote, t, T, error(t)),
    forall(t, rounds, And(error(t) > 0, error(t) < 1)),
    [integer(T), T >= 0, integer(m), m >= 1],
]


def total_weight(round_: object) -> Term:
    return Sum(i, EXAMPLES, run.weight(round_, i))


@lemma()
def normaliser_of_round() -> Derivation:
    setting = [boosting, member(s, rounds), case(Eq(total_weight(s), 1))]
    return (
        chain(run.normaliser(s), given=setting)
        .step("=", Sum(i, EXAMPLES, run.updated(s, i)), because="by definition")
        .apply(use("right-and-wrong")(r=error(s)))
        .step("=", two_terms(best_say(error(s)), error(s)), because="AdaBoost's step")
        .step("=", least(error(s)), because="the two terms are equal")
    )


@result("AdaBoost's weights are a distribution", source=FREUND)
def weights_add_up() -> Derivation:
    """The weights $w_{t,i}$ start out equal, and each round divides the new ones by their total
    $Z_t$."""
    setting = [boosting, member(n, integers(1, T + 1))]
    this_round = [setting, member(s, integers(1, n - 1)), case(Eq(total_weight(s), 1))]
    first = chain(total_weight(1), boosting).step("=", Sum(i, EXAMPLES, 1 / m)).step("=", 1)
    known = chain(run.normaliser(s), given=this_round).apply(use("normaliser-of-round")(s=s))
    new = run.updated(s, i)
    step = (
        chain(total_weight(s + 1), given=this_round, lemmas=[known])
        .step("=", Sum(i, EXAMPLES, new / run.normaliser(s)), because="the update")
        .step("=", Sum(i, EXAMPLES, new) / run.normaliser(s), because="linearity")
        .step("=", 1, because="the normaliser is this sum")
    )
    return chain(total_weight(n), setting, lemmas=[first, step]).induction("=", 1, on=n, start=1)


@lemma()
def least_normaliser() -> Derivation:
    setting = [boosting, member(s, rounds)]
    whole = chain(total_weight(s), given=setting).apply(use("weights-add-up")(n=s))
    return chain(run.normaliser(s), setting, lemmas=[whole]).apply(use("normaliser-of-round"))


def each_normaliser() -> Derivation:
    setting = [boosting, member(j, rounds)]
    return chain(run.normaliser(j), given=setting).apply(use("least-normaliser")(s=j))


def margin(last: Term) -> Term:
    return Sum(t, integers(1, last), run.support(t, i))


def loss(last: Term) -> Term:
    return exp(-margin(last)) / m


def normalisers(last: Term) -> Term:
    return Product(t, integers(1, last), run.normaliser(t))


@result("AdaBoost's weights telescope", source=FREUND)
def weights_telescope() -> Derivation:
    """Round $t$ gives its hypothesis $h_t$ the say $\\alpha_t$. But for the normalisers $Z_t$, an
    example's last weight is the exponential loss of the vote on it."""
    setting, now = [boosting, member(i, EXAMPLES)], s + 1
    before, factor = run.weight(now, i) * normalisers(s), exp(-run.support(now, i))
    after = run.weight(now + 1, i)
    this_round = [setting, member(s, integers(0, T - 1)), case(Eq(loss(s), before))]
    step = (
        chain(loss(now), given=this_round, lemmas=[each_normaliser()])
        .step("=", loss(s) * factor, because="split off the last round")
        .step("=", before * factor, because="the hypothesis")
        .step("=", after * run.normaliser(now) * normalisers(s), because="the update")
        .step("=", after * normalisers(now))
    )
    return chain(loss(T), given=setting, lemmas=[step]).induction(
        "=", run.weight(T + 1, i) * normalisers(T), on=T
    )


@result("AdaBoost's exponential loss", source=FREUND, roles="bound")
def exponential_loss_() -> Derivation:
    """Round $t$ gives its hypothesis $h_t$ the say $\\alpha_t$, and divides the new weights by
    their total $Z_t$. The training error of the vote is at most the product of these totals."""
    example = [boosting, member(i, EXAMPLES)]
    telescoped = chain(loss(T), given=example).apply(use("weights-telescope")(i=i))
    whole = chain(total_weight(T + 1), given=boosting).apply(use("weights-add-up")(n=T + 1))
    last = run.weight(T + 1, i) * normalisers(T)
    return (
        chain(err(vote, S), given=boosting, lemmas=[telescoped, whole, each_normaliser()])
        .step("=", Sum(i, EXAMPLES, indicator(errs(vote, i)) / m), because="by definition")
        .step("<=", Sum(i, EXAMPLES, loss(T)), because="a mistake has no positive margin")
        .step("=", Sum(i, EXAMPLES, last), because="the weights telescope")
        .step("=", normalisers(T), because="the weights add up to 1")
        .step("=", Product(t, rounds, least(error(t))), because="each step is the best one")
    )


@result("Hoeffding's lemma, for a weighted sum", source="Hoeffding (1963)")
def hoeffding_lemma_weighted() -> Derivation:
    """Weights that add up to 1 are a distribution, under which the values have this mean."""
    share_, value = indexed("p")(i), indexed("x")(i)
    setting = [
        finite(I),
        forall(i, I, And(share_ >= 0, value >= 0, value <= 1)),
        Eq(Sum(i, I, share_), 1),
    ]
    mean = Sum(i, I, share_ * value)
    below_one = chain(mean, given=setting).step("<=", Sum(i, I, share_)).step("=", 1)
    convex = rule(exp(s * x) <= 1 + x * (exp(s) - 1), given=[x >= 0, x <= 1])
    lighter = rule(1 + x * (exp(y) - 1) <= exp(x * y + y**2 / 8), given=[x >= 0, x <= 1])
    return (
        chain(Sum(i, I, share_ * exp(s * value)), given=setting, lemmas=[below_one])
        .apply(convex(x=value), because="convexity")
        .step("=", 1 + mean * (exp(s) - 1), because="the weights add up to 1")
        .apply(lighter(x=mean, y=s))
    )


@lemma()
def size_as_sum() -> Derivation:
    return chain(card(I), given=finite(I)).step("=", Sum(i, I, 1))


@lemma()
def one_more_condition() -> Derivation:
    """Of those that met the conditions before round t, count those that also meet that one."""

    def meeting(last: Term) -> Term:
        return forall(s, integers(1, last), p(s, i))

    setting = [finite(I), integer(t), t >= 1]
    earlier = subset(i, I, meeting(t - 1))
    return (
        chain(card(subset(i, I, meeting(t))), given=setting)
        .apply(use("size-as-sum"))
        .apply(use("sum-over-subset"))
        .step("<=", Sum(i, I, indicator(meeting(t - 1)) * indicator(p(t, i))))
        .apply(use("sum-over-subset", backwards=True))
        .step("=", Sum(i, earlier, indicator(p(t, i))))
    )


@result("A telescoping sum")
def telescope() -> Derivation:
    """The decreases of a quantity, round by round, add up to its whole decrease."""
    setting = [integer(T), T >= 0]
    return chain(Sum(t, rounds, f(t - 1) - f(t)), given=setting).induction("=", f(0) - f(T), on=T)


@lemma()
def last_term() -> Derivation:
    whole = chain(Sum(s, integers(1, t), f(s)), given=[integer(t), t >= 1])
    return whole.step("=", Sum(s, integers(1, t - 1), f(s)) + f(t))


@lemma()
def positive_sum() -> Derivation:
    setting = [finite(I), member(a, I), forall(i, I, f(i) > 0)]
    return chain(Sum(i, I, f(i)), given=setting).step(">=", f(a)).step(">", 0)
