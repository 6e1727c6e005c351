"""Every cited theorem holds on small finite spaces, and the same check catches wrong ones."""

import math
from fractions import Fraction as F
from itertools import product
from random import Random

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
from symbolic_pac.kernel.probability.table import TABLE
from symbolic_pac.kernel.probability.vocabulary import (
    empirical_risk,
    equal,
    expect,
    frequency,
    ghost,
    independent_family,
    pr,
    risk,
    sample,
)

from symbolic_pac.kernel import logic
from symbolic_pac.kernel.terms import FALSE, apply, call, free_variables, num, var
from symbolic_pac.kernel.theorem import Claim
from tests.probability.spaces import Space, seen, subsets

a, b, c, d, g, h, i, k, m, t, u, v, x, A, C, H, J, P, X, Y = map(var, "abcdghikmtuvxACHJPXY")
S = sample(m)
seen_h, seen_g = empirical_risk(h, S), empirical_risk(g, S)
draw = call("draw", i, S)  # the value of the i-th example, from 0 to 1
first, last = call("draw", num(1), S), call("draw", m, S)
total = apply("sum", i, 1, m, draw)
fits = equal(seen_h, 0)
some_fit = apply("exists", h, H, fits)
gap = shattering.worst_gap(h, H, S)
erm, mixture = call("erm", H, S), call("gibbs", P, S)

HYPOTHESES = subsets(range(3), 3)
VALUES = {
    **dict.fromkeys("abtu", tuple(F(n, 12) for n in range(13))),
    **dict.fromkeys("gh", HYPOTHESES),
    **dict.fromkeys("dk", (F(0), F(1), F(2), F(3))),
    "m": [F(1), F(2), F(3)],
    "x": [1],
    "v": [(1, -1, 1), (1, 1)],
    "H": [HYPOTHESES, HYPOTHESES[:4], HYPOTHESES[1:4], HYPOTHESES[4:7], HYPOTHESES[1:2]],
    "C": [HYPOTHESES],
    "X": [[1], [1, 2]],
    "Y": [[1]],
    "J": subsets(range(2), 2),
    "P": [{HYPOTHESES[1]: F(1, 4), HYPOTHESES[2]: F(3, 4)}],
    "A": [[(1, 0, 0), (0, 1, 0), (0, 0, -1)], [(F(1, 2),) * 3, (F(-1, 2),) * 3]],
}
MASSES = [
    (F(1, 2), F(1, 2), 0),
    (F(1, 3),) * 3,
    (F(3, 4), F(1, 6), F(1, 12)),
    (F(1, 8), F(7, 8), 0),
]


def gibbs(prior, examples):
    weights = {h: w * F(1, 4) ** sum(x in h for x in examples) for h, w in prior.items()}
    return {h: w / sum(weights.values()) for h, w in weights.items()}


MEANINGS = {
    "draw": lambda i, examples: (F(0), F(1), F(1, 3))[examples[int(i) - 1]],
    "erm": lambda hypotheses, examples: min(hypotheses[::-1], key=lambda h: seen(h, examples)),
    "weight": lambda h: F(1, 8),
    "gibbs": gibbs,
    "trained": lambda examples, target: target & frozenset(examples),
    "rebuilt": lambda examples, at: frozenset(range(3)) - {0, *(examples[i] for i in at)},
}
LONG = {"m": [F(8)], "masses": MASSES[::3]}
WIDE = {"m": [F(3)], "t": [F(5, 6), F(11, 12)]}


def case(theorem, **ranges):
    name = "+".join(sorted(theorem.cites)) or "definition"
    return pytest.param(theorem, ranges, id=name)


TAILS = ("upper", "lower")
CASES = [
    case(events.union_bound(some_fit)),
    case(events.union_bound(apply("or", fits, seen_g > t))),
    case(
        events.weighted_union_bound(
            apply("exists", h, H, seen_h > risk(h) + t), call("weight", h), u
        )
    ),
    case(events.complement(some_fit)),
    case(events.complement(apply("and", fits, seen_g >= t))),
    case(
        events.monotonicity(
            logic.conjuncts(logic.assume(both := apply("and", fits, seen_g > t)))[0], both
        )
    ),
    case(events.independence(fits)),
    case(events.independence(equal(frequency(h, S), 0))),
    case(events.independence(apply("and", first > t, last < u))),
    case(events.independence(apply("forall", i, apply("range", 1, m), draw > t))),
    case(events.held_out(apply("rebuilt", S, J), t, k)),
    case(laws.inclusion_exclusion(fits, seen_g > t)),
    case(laws.impossible(logic.assume(FALSE), FALSE)),
    case(laws.indicator(fits)),
    case(laws.finite_mean(x**2 + t, x, first, (num(0), num(1), num(1, 3)))),
    case(laws.mapped_family(independent_family(i, apply("range", 1, m), draw), x > t, x)),
    case(laws.mean_of_average(seen_h)),
    case(laws.binomial_law(seen_h, k)),
    case(laws.variance_of(t * total / 3 + u)),
    case(laws.variance_of(-seen_h)),
    case(laws.hoeffding_sum(total, t, num(0), i)),
    case(laws.hoeffding_sum(total, t, num(0), num(1), upper=False)),
    case(laws.hoeffding_lemma(first - expect(first), 4 * t, -expect(first), 1 - expect(first))),
    case(moments.linearity(t * total / 2 - first * last + u)),
    case(moments.product(first * last)),
    case(moments.product(apply("prod", i, 1, m, draw + t))),
    case(moments.monotone(logic.now(seen_h <= seen_g))),
    case(moments.markov(seen_h, t)),
    case(moments.reverse_markov(seen_h, a, b)),
    case(moments.chebyshev(total, t)),
    case(moments.jensen(x**2, x, seen_h, 2 * expect(seen_h))),
    case(moments.jensen(-(x**2), x, seen_h, -2 * expect(seen_h), convex=False)),
    *(case(concentration.hoeffding(seen_h, t, tail)) for tail in (*TAILS, "both")),
    case(concentration.hoeffding(total / m, t, "upper")),
    case(concentration.hoeffding(apply("signed_mean", v, apply("signs", m)), t, "both", num(-1))),
    case(concentration.chebyshev_mean(seen_h, t)),
    *(case(concentration.chernoff(seen_h, t, u, tail)) for tail in TAILS),
    case(concentration.chernoff_radius(seen_h, t)),
    *(
        case(concentration.bernstein(term, t, tail, u))
        for tail in TAILS
        for term in (seen_h, total / m)
    ),
    case(concentration.binomial_median(seen_h, k)),
    case(concentration.p_value(seen_h, t)),
    case(concentration.mcdiarmid(gap, t, u)),
    case(concentration.mcdiarmid(gap, t, u, "lower")),
    case(shattering.stable_complexity(H, S)),
    case(shattering.mean_complexity(H, S)),
    case(logic.disjoin(apply("or", t > u, risk(h) > t), 1)),
    case(shattering.sauer_shelah(H, m, d)),
    case(shattering.shattered(H, m)),
    case(shattering.labellings(H, m)),
    case(shattering.all_labellings(H, m)),
    case(shattering.some_labelling(H, m, h)),
    case(shattering.symmetrization(some_fit, empirical_risk(h, ghost(k)) >= t), k=[F(1), F(2)]),
    case(shattering.symmetrization_of_gap(h, H, S, t), **WIDE, H=VALUES["H"][2::2]),
    case(shattering.symmetrization_of_mean(h, H, S)),
    case(shattering.random_split(h, H, S, k, t, d), k=[F(1), F(2)]),
    case(shattering.random_swaps(h, H, S, t), m=[F(1), F(2)]),
    case(shattering.bounded_differences(h, H, S)),
    case(shattering.bounded_differences(h, H, S, empirical_risk(h, S) - risk(h))),
    case(shattering.bounded_differences(h, H, S, abs(risk(h) - empirical_risk(h, S)))),
    case(shattering.bounded_differences(h, H, S, abs(empirical_risk(h, S) - risk(h)))),
    case(
        shattering.massart(apply("sup", v, A, apply("signed_mean", v, apply("signs", m))), num(1)),
        m=[F(3)],
    ),
    case(shattering.massart_for_class(H, m)),
    case(
        events.monotonicity(
            logic.cut(
                decomposed := shattering.erm_decomposition(h, H, S, erm, t),
                *map(logic.now, decomposed.assumptions[:2]),
            ),
            decomposed.assumptions[2],
        )
    ),
    case(hardness.averaging(c, C, S, t, X)),
    case(hardness.unseen_label(C, X, S)),
    *(case(hardness.two_targets(c, C, S, t, x, Y, sure)) for sure in (True, False)),
    *(
        case(mixtures.change_of_measure(mixture, P, S, kl), masses=MASSES[1:3])
        for kl in (True, False)
    ),
    *(case(mixtures.exponential_moment(P, S, kl), **LONG) for kl in (True, False)),
    case(counting.constant(apply("sum_over", h, H, t))),
    case(counting.constant(apply("prod", i, 1, k, t))),
    case(counting.pigeonhole(apply("sum_over", h, H, risk(h)), t)),
    case(counting.size(apply("choices", m, k))),
    case(counting.size(apply("range", k, m))),
    case(counting.size(apply("subset", h, H, risk(h) > t))),
    case(counting.extremum(apply("inf", h, H, risk(h)), g)),
    case(counting.attained(apply("sup", h, H, risk(h)), t)),
    case(counting.approached(apply("sup", h, H, risk(h)), t)),
    *(case(fact) for fact in counting.facts(hardness.error(S, g, X))),
    *(case(fact) for fact in counting.facts(apply("pr", fits, seen_g > t))),
    *(case(fact) for fact in counting.facts(apply("variance", total))),
]


def spaces(claim, ranges, draws):
    """Random small spaces in which the claim's assumptions hold."""
    chance, ranges = Random(1), {"masses": MASSES} | VALUES | ranges
    names = sorted(free_variables(apply("and", *claim.assumptions, claim.conclusion)))
    for _ in range(draws):
        values = {name: chance.choice(ranges[name]) for name in names}
        space = Space(chance.choice(ranges["masses"]), MEANINGS | values)
        if all(map(space.holds, claim.assumptions)):
            yield space


@pytest.mark.parametrize(("theorem", "ranges"), CASES)
def test_instance_holds_at_every_outcome(theorem, ranges):
    found = list(zip(range(4 if ranges else 12), spaces(theorem, ranges, 300), strict=False))
    assert found, "no space met the conditions"
    assert all(space.holds(theorem.conclusion) for _, space in found)


ORDERS = {"stirling-series", "lambert-series", "binomial-tail-order"}  # checked in tests/orders


BY_NUMBERS = {"exponential-loss", "stirling-robbins", "basel", "tail-inverse"}


def test_every_entry_is_checked():
    enumerated = {name for case in CASES for name in case.values[0].cites}
    assert set(TABLE) - enumerated == BY_NUMBERS | ORDERS


def test_adaboosts_training_error_is_below_the_product_of_its_normalisers():
    stumps = [stump for stump in product((-1, 1), repeat=5) if 1 <= stump.count(-1) <= 2]
    for pool in (stumps[::2], stumps[1::3], stumps[3:]):
        margins, bound = [0.0] * 5, 1.0
        for _ in range(6):
            weights = [math.exp(-margin) for margin in margins]
            errors = {s: sum(w for w, y in zip(weights, s, strict=True) if y < 0) for s in pool}
            best = min(pool, key=errors.get)
            error = errors[best] / sum(weights)
            margins = [
                z + y * math.log(1 / error - 1) / 2 for z, y in zip(margins, best, strict=True)
            ]
            bound *= 2 * math.sqrt(error * (1 - error))
            assert sum(margin <= 0 for margin in margins) / 5 <= bound


def test_stirling_and_basel():
    for n in range(1, 30):
        rest = math.lgamma(n + 1) - (n + 0.5) * math.log(n) + n - math.log(2 * math.pi) / 2
        assert 1 / (12 * n + 1) < rest < 1 / (12 * n)
        assert 1 / (n + 1) < math.pi**2 / 6 - sum(1 / j**2 for j in range(1, n + 1)) < 1 / n


def altered(theorem, sign, bound=None):
    left, right = theorem.conclusion.args
    return Claim(theorem.assumptions, apply(sign, left, right if bound is None else bound))


TWO_SIDED = concentration.hoeffding(seen_h, t, "both")
WRONG = {
    "Hoeffding without its factor 2": altered(TWO_SIDED, "le", apply("exp", -(2 * m * t**2))),
    "Hoeffding with 4 in the exponent": altered(
        concentration.hoeffding(seen_h, t, "upper"), "le", apply("exp", -(4 * m * t**2))
    ),
    "the union bound as an equality": altered(events.union_bound(some_fit), "eq"),
    "Hoeffding for the learner's own output": Claim(
        (), pr(risk(erm) - empirical_risk(erm, S) >= t) <= apply("exp", -(2 * m * t**2))
    ),
    "independence of any two events": Claim(
        (), events.independence(apply("and", fits, seen_g > t)).conclusion
    ),
    "Markov for a variable that may be negative": Claim(
        (t > 0,), moments.markov(seen_h - u, t).conclusion
    ),
    "Chernoff with a mean that is too large": Claim(
        (), concentration.chernoff(seen_h, t, u, "lower").conclusion
    ),
    "Sauer with one term too few": altered(
        shattering.sauer_shelah(H, m, d), "le", counting.binomial_sum(m, d - 1)
    ),
}


@pytest.mark.parametrize("mistake", WRONG)
def test_the_enumeration_catches(mistake):
    claim = WRONG[mistake]
    assert not all(space.holds(claim.conclusion) for space in spaces(claim, {}, 1500))
