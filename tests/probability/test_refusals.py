"""The kernel's structural rules, what they refuse, and the closed list of premises."""

import pytest
from symbolic_pac.kernel.probability import (
    concentration,
    counting,
    events,
    hardness,
    laws,
    mixtures,
    moments,
    shattering,
)
from symbolic_pac.kernel.probability.premises import kind_of
from symbolic_pac.kernel.probability.vocabulary import (
    card,
    defined,
    empirical_risk,
    equal,
    expect,
    finite,
    frequency,
    ghost,
    iid,
    independent,
    mass,
    member,
    pr,
    random,
    risk,
    sample,
    surely,
)

from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel import logic
from symbolic_pac.kernel.terms import FALSE, apply, call, num, var

a, b, c, h, m, t, x, H, R = map(var, "abchmtxHR")
S = sample(m)
g = call("g", S)
seen, fits = empirical_risk(h, S), equal(empirical_risk(h, S), 0)
some_fit = apply("exists", h, H, fits)
version_space = apply("subset", h, H, fits)
total = apply("sum_over", h, H, risk(h))
assume = logic.assume


def test_a_chain_keeps_its_assumptions_and_its_strictness():
    chain = logic.transitive(assume(a <= b), logic.mirror(assume(c > b)))
    assert (chain.assumptions, chain.conclusion) == ((a <= b, c > b), a < c)


def test_cut_trades_an_assumption_and_keeps_the_citations():
    lemma = events.union_bound(some_fit)
    joined = logic.cut(assume(lemma.conclusion), lemma)
    assert (joined.assumptions, joined.cites) == ((finite(H),), {"union-bound"})


def test_instantiation_reaches_the_sample_size_and_asks_for_definedness():
    theorem = logic.instantiate(events.independence(fits), {"m": 1 / t})
    assert theorem.conclusion.args[0] == pr(equal(empirical_risk(h, sample(1 / t)), 0))
    assert {iid(sample(1 / t)), defined(1 / t)} <= set(theorem.assumptions)


def test_a_product_is_compared_termwise_only_if_its_factors_are_not_negative():
    each = logic.specialise(apply("forall", h, H, call("f", h) <= t), h)
    theorem = counting.termwise(each, apply("prod_over", h, H, call("f", h)))
    assert apply("forall", h, H, call("f", h) >= 0) in theorem.assumptions


def test_a_random_hypothesis_needs_a_sample_of_its_own():
    test_set = sample(m, "T")
    theorem = concentration.hoeffding(empirical_risk(g, test_set), t, "lower")
    assert independent(g, test_set) in theorem.assumptions


def test_the_complement_of_a_partial_event_needs_it_defined():
    assert events.complement(seen > 1 / t).assumptions == (surely(defined(1 / t)),)


def test_a_partial_event_must_be_defined_wherever_it_is_put():
    partial, needed = apply("log", x) > 0, defined(apply("log", x))
    assert needed in logic.instantiate(events.complement(a), {"a": partial}).assumptions
    assert surely(needed) in laws.inclusion_exclusion(partial, fits).assumptions


def test_sauers_lemma_needs_a_finite_dimension():
    assert (
        shattering.finite_dimension(H)
        in shattering.sauer_shelah(H, m, apply("vcdim", H)).assumptions
    )


DEPENDS_ON_THE_SAMPLE = {
    "Hoeffding": lambda: concentration.hoeffding(empirical_risk(g, S), t, "lower"),
    "Hoeffding's deviation": lambda: concentration.hoeffding(seen, seen, "lower"),
    "instantiation": lambda: logic.instantiate(concentration.hoeffding(seen, t, "both"), {"h": g}),
    "a sample size": lambda: logic.instantiate(events.independence(fits), {"m": random("N")}),
    "specialisation": lambda: logic.specialise(apply("forall", h, H, pr(fits) <= t), g),
    "a witness": lambda: logic.witness(apply("exists", h, H, pr(fits) <= t), g),
    "independence": lambda: events.independence(equal(empirical_risk(g, S), 0)),
    "a region": lambda: events.independence(equal(frequency(call("R", S), S), 0)),
    "a union": lambda: events.union_bound(apply("exists", h, version_space, risk(h) > t)),
    "weights": lambda: events.weighted_union_bound(some_fit, seen, t),
    "monotonicity": lambda: events.monotonicity(assume(fits), seen > t),
    "always": lambda: logic.always(assume(fits)),
    "monotone means": lambda: moments.monotone(assume(seen <= t)),
    "impossibility": lambda: laws.impossible(logic.detach(apply("implies", fits, FALSE)), fits),
    "Markov": lambda: moments.markov(seen, seen),
    "reverse Markov": lambda: moments.reverse_markov(seen, t, seen),
    "Chebyshev": lambda: moments.chebyshev(seen, seen),
    "Jensen": lambda: moments.jensen(x * seen, x, seen, t),
    "Chernoff": lambda: concentration.chernoff(empirical_risk(g, S), t, a, "lower"),
    "Bernstein": lambda: concentration.bernstein(seen, t, "lower", seen),
    "the median": lambda: concentration.binomial_median(empirical_risk(g, S), t),
    "a p-value": lambda: concentration.p_value(empirical_risk(g, S), t),
    "McDiarmid": lambda: concentration.mcdiarmid(seen, seen, t),
    "symmetrization": lambda: shattering.symmetrization_of_gap(h, version_space, S, t),
    "exchangeability": lambda: shattering.random_swaps(h, version_space, S, t),
    "compression": lambda: events.held_out(apply("rebuilt", S, random("I")), t, a),
    "a prior": lambda: mixtures.exponential_moment(call("P", S), S, True),
    "a shattered set": lambda: hardness.unseen_label(H, call("X", S), S),
}


@pytest.mark.parametrize("use", DEPENDS_ON_THE_SAMPLE)
def test_what_depends_on_the_sample_is_refused(use):
    with pytest.raises(RejectedError, match="depends on the sample"):
        DEPENDS_ON_THE_SAMPLE[use]()


MISUSES = {
    "opposite directions": lambda: logic.transitive(assume(a <= b), assume(b >= c)),
    "must start where": lambda: logic.transitive(assume(a <= b), assume(a <= c)),
    "only equals": lambda: logic.congruence(assume(a <= b), -a, 0),
    "about that argument": lambda: logic.congruence(assume(equal(a, b)), -c, 0),
    "operator of analysis": lambda: logic.congruence(assume(equal(seen, 0)), expect(seen), 0),
    "same conclusion": lambda: logic.cases(assume(a <= b), assume(a > b), a <= b),
    "h must be arbitrary": lambda: logic.generalise(assume(risk(h) <= t), h, H),
    "x must be arbitrary": lambda: logic.choose(assume(member(x, H)), some_fit, x),
    "arbitrary, but": lambda: counting.termwise(assume(risk(h) <= t), total),
    "bound the term": lambda: counting.termwise(assume(a <= t), total),
    "must not depend on h": lambda: counting.constant(total),
    "share must not": lambda: counting.pigeonhole(total, risk(h)),
    "extremes are finite": lambda: counting.extremum(apply("sup", x, R, x), a),
    "wrong side": lambda: counting.supremum(assume(a >= t), apply("sup", x, R, a)),
    "second sample": lambda: shattering.symmetrization(some_fit, seen > t),
    "about the sample": lambda: shattering.symmetrization(
        apply("exists", h, H, empirical_risk(h, ghost(m)) < t), empirical_risk(h, ghost(m)) > t
    ),
    "from 1 to n": lambda: concentration.hoeffding(
        apply("sum", x, 0, m, random("X", x)) / m, t, "both"
    ),
    "every example avoids": lambda: events.independence(equal(seen, num(1, 2))),
    "not a family": lambda: concentration.mcdiarmid(
        apply("sum", x, 1, a, empirical_risk(h, sample(m, "S", x))), t, 1 / m
    ),
    "one sample alone": lambda: concentration.mcdiarmid(seen + random("Z"), t, a),
}


@pytest.mark.parametrize("message", MISUSES)
def test_a_misused_rule_names_its_condition(message):
    with pytest.raises(RejectedError, match=message):
        MISUSES[message]()


@pytest.mark.parametrize(
    ("formula", "kind"),
    [
        (t > 0, "parameter"),
        (iid(S), "sample"),
        (card(H) <= 3**m, "class"),
        (mass(R) >= t, "mass"),
        (surely(member(g, H)), "learner"),
        (surely(equal(empirical_risk(g, S), 0)), "learner"),
        (surely(random("X") <= 1), "range"),
        (surely(apply("implies", risk(g) > t, equal(frequency(R, S), 0))), "implication"),
        (pr(risk(g) > t) <= a, None),
        (expect(risk(g)) <= a, None),
        (equal(expect(risk(g)), 0), None),
        (surely(risk(g) <= t), None),
        (surely(apply("forall", h, H, risk(h) <= seen + t)), None),
        (surely(apply("implies", risk(g) > t, FALSE)), None),
        (surely(member(g, apply("subset", h, H, risk(h) <= t))), None),
        (surely(seen <= t), None),
    ],
)
def test_premises_come_from_a_closed_list(formula, kind):
    assert kind_of(formula) == kind
