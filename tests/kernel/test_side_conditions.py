"""What each rule of logic and probability asks for, written out here a second time."""

from typing import NamedTuple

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
from symbolic_pac.kernel.probability.vocabulary import (
    binding,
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
    integer,
    mass,
    member,
    moment,
    pr,
    random,
    risk,
    sample,
    surely,
    variance,
)

from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel import logic
from symbolic_pac.kernel.terms import FALSE, Term, apply, num, var
from symbolic_pac.kernel.theorem import Theorem, _mint

a, b, c, g, h, i, k, m, n, s, t, v, x, C, H, J = map(var, "abcghikmnstvxCHJ")
X, Y, Xi, S = random("X"), random("Y"), random("X", i), sample(m)
A, B, Ai = X > 0, Y > 0, Xi > 0
ROOT, GIVEN, OTHER = apply("sqrt", a), b > 0, b < 9
UP_TO_N, WHOLE_N = apply("range", 1, n), [integer(num(1)), integer(n)]
DRAWN = [iid(S), integer(m), m >= 1]
SEEN = empirical_risk(h, S)
SEEN_SUM = apply("sum", i, 1, n, Xi)
SIGNED = apply("signed_mean", v, apply("signs", m))
SUBSET = apply("subset", h, H, risk(h) > t)
BEST, WORST = apply("sup", h, H, risk(h)), apply("sup", v, J, SIGNED)
BOOSTED = apply("boosted", g, S, apply("sum", i, 1, n, Xi))
SHATTERED = [apply("shatters", C, J), finite(J), *DRAWN]


def each(body, indices=J, index=i):
    return apply("forall", index, indices, body)


def some(body, indices=J, index=i):
    return apply("exists", index, indices, body)


def family(body, indices=J):
    return apply("independent", each(body, indices))


def total(body, op="sum_over"):
    return apply(op, i, J, body)


def known(conclusion, *assumptions):
    return _mint(assumptions or [GIVEN], conclusion)


def between(low, high):
    return surely(each(apply("and", low <= Xi, Xi <= high), UP_TO_N))


class Use(NamedTuple):
    rule: object
    args: tuple
    needs: list
    fixed: str = ""  # variables that may not become random
    apart: str = ""  # pairs such as "t>i": t may not become the bound variable i


def use(rule, *args, needs, fixed="", apart=""):
    return Use(rule, args, needs, fixed, apart)


USES = [
    use(logic.assume, A, needs=[A]),
    use(logic.cut, known(A, B, OTHER), known(B), needs=[OTHER, GIVEN]),
    use(logic.instantiate, known(b >= 0), {"b": ROOT}, needs=[ROOT > 0, defined(ROOT)]),
    use(logic.transitive, known(a <= c), known(c <= t, OTHER), needs=[GIVEN, OTHER]),
    use(logic.congruence, known(equal(a, c)), ROOT, 0, needs=[GIVEN, defined(ROOT)]),
    use(logic.conjoin, known(A), known(B, OTHER), needs=[GIVEN, OTHER]),
    use(logic.disjoin, apply("or", A, ROOT > 0), 0, needs=[A, defined(ROOT)]),
    use(logic.disjoin, apply("or", A, some(ROOT > i)), 0, needs=[A, each(defined(ROOT))]),
    use(logic.detach, apply("implies", A, B), needs=[apply("implies", A, B), A]),
    use(
        *(logic.cases, known(A, ROOT > 1, GIVEN), known(A, ROOT <= 1, OTHER), ROOT > 1),
        needs=[GIVEN, OTHER, defined(ROOT)],
    ),
    use(logic.membership, g, SUBSET, needs=[member(g, SUBSET)]),
    use(logic.admission, g, SUBSET, needs=[member(g, H), risk(g) > t], apart="H>h"),
    use(logic.admission, k, UP_TO_N, needs=[integer(k), num(1) <= k, k <= n]),
    use(logic.specialise, each(i > 0), k, needs=[each(i > 0), member(k, J)]),
    use(logic.generalise, known(Ai, member(i, J), GIVEN), i, J, needs=[GIVEN], apart="b>i"),
    use(logic.generalise, known(Ai), i, J, needs=[GIVEN], apart="J>i"),
    use(logic.witness, some(i > 0), k, needs=[member(k, J), k > 0]),
    use(
        *(logic.choose, known(c > 0, member(k, J), k > t, GIVEN), some(i > t), k),
        needs=[GIVEN, some(i > t)],
        apart="b>k t>k c>k",
    ),
    use(logic.always, known(A), needs=[GIVEN], fixed="b"),
    use(logic.now, A, needs=[surely(A)]),
    use(events.union_bound, some(Ai), needs=[finite(J)], fixed="J"),
    use(events.union_bound, some(Ai, UP_TO_N), needs=WHOLE_N),
    use(
        *(events.weighted_union_bound, some(Ai), a, t),
        needs=[events.weights(i, J, a), t >= 0, each(pr(Ai) <= a * t)],
        fixed="J a t",
        apart="t>i",
    ),
    use(events.complement, ROOT > X, needs=[surely(defined(ROOT))]),
    use(events.monotonicity, known(B, A, GIVEN), A, needs=[GIVEN], fixed="b"),
    use(events.mutual, X, Y, needs=[independent(X, Y)]),
    use(events.independence, apply("and", A, B), needs=[independent(A, B)]),
    use(events.independence, each(Ai), needs=[finite(J), family(Ai)], fixed="J"),
    use(events.independence, equal(SEEN, 0), needs=DRAWN, fixed="h m"),
    use(
        *(events.held_out, apply("rebuilt", S, J), t, k),
        needs=[*DRAWN, member(J, apply("choices", m, k)), k <= m, t >= 0, t < 1],
        fixed="J t k",
    ),
    use(concentration.hoeffding, SEEN, t, "both", needs=[*DRAWN, t >= 0, num(0) < 1], fixed="t m"),
    use(
        *(concentration.hoeffding, empirical_risk(X, S), t, "upper", a, b),
        needs=[*DRAWN, independent(X, S), a <= 0, b >= 1, t >= 0, a < b],
        fixed="a b",
    ),
    use(
        *(concentration.hoeffding, SIGNED, t, "upper", a, b),
        needs=[member(v, apply("cube", m)), *DRAWN[1:], a <= -1, b >= 1, t >= 0, a < b],
        fixed="v m",
    ),
    use(
        *(concentration.hoeffding, SEEN_SUM / n, t, "lower", a, b),
        needs=[integer(n), n >= 1, family(Xi, UP_TO_N), between(a, b), t >= 0, a < b],
        fixed="n",
        apart="a>i b>i",
    ),
    use(concentration.chebyshev_mean, SEEN, t, needs=[*DRAWN, t > 0], fixed="t h"),
    use(
        *(concentration.chernoff, SEEN, s, t, "lower"),
        needs=[*DRAWN, s >= 0, s <= 1, t >= 0, t <= risk(h)],
        fixed="s t h",
    ),
    use(concentration.chernoff, SEEN, s, t, "upper", needs=[*DRAWN, s >= 0, t >= risk(h)]),
    use(concentration.chernoff_radius, SEEN, t, needs=[*DRAWN, t >= 0], fixed="t h"),
    use(
        *(concentration.bernstein, SEEN, t, "upper", s),
        needs=[*DRAWN, t > 0, risk(h) * (1 - risk(h)) <= s],
        fixed="t s h",
    ),
    use(
        *(concentration.binomial_median, SEEN, k),
        needs=[*DRAWN, integer(k), k <= m * risk(h)],
        fixed="k h",
    ),
    use(concentration.p_value, SEEN, t, needs=[*DRAWN, t > 0, t <= 1], fixed="t h"),
    use(
        *(concentration.mcdiarmid, SEEN, t, c),
        needs=[*DRAWN, apply("stable", SEEN, c), t >= 0, c > 0],
        fixed="t c h",
    ),
    use(
        *(counting.termwise, known(Xi <= c, member(i, J), GIVEN), total(Xi, "prod_over")),
        needs=[GIVEN, each(Xi >= 0), finite(J)],
        apart="b>i",
    ),
    use(counting.termwise, known(Xi <= c), SEEN_SUM, needs=[GIVEN, *WHOLE_N]),
    use(counting.constant, total(ROOT), needs=[finite(J), defined(ROOT)], apart="a>i"),
    use(
        *(counting.pigeonhole, total(ROOT), t),
        needs=[finite(J), each(defined(ROOT)), total(ROOT) > card(J) * t],
        apart="t>i",
    ),
    use(counting.size, apply("range", k, n), needs=[integer(k), integer(n), n >= k - 1]),
    use(counting.size, apply("choices", m, k), needs=[integer(m), integer(k), m >= 0, k >= 0]),
    use(counting.size_without, SUBSET, g, needs=[finite(H), member(g, H), risk(g) <= t]),
    use(
        *(events.fewer_examples, some(equal(SEEN, 0), H, h), sample(n)),
        needs=[*DRAWN, iid(sample(n)), integer(n), n >= 1, m >= n],
        fixed="H m n",
        apart="m>h n>h",
    ),
    use(
        *(concentration.tail_inverse_bounds, s, m, t),
        needs=[*DRAWN[1:], integer(s * m), s >= 0, s <= 1, t > 0, t <= num(1, 2)],
    ),
    use(counting.size, SUBSET, needs=[finite(H)]),
    use(counting.extremum, BEST, g, needs=[member(g, H)]),
    use(counting.approached, BEST, t, needs=[BEST > t, t >= 0], apart="t>h"),
    use(counting.attained, BEST, t, needs=[BEST >= t, finite(H), t > 0], apart="t>h"),
    use(
        *(counting.supremum, known(risk(h) <= t, member(h, H), GIVEN), BEST),
        needs=[GIVEN, t >= 0],
        apart="t>h b>h",
    ),
    use(lambda term: counting.facts(term)[-1], variance(X), needs=[moment(X, 2)]),
    use(
        *(lambda term: counting.facts(term)[-1], apply("error", g, c, J)),
        needs=[finite(J)],
        apart="J>x",
    ),
    use(
        *(hardness.averaging, c, C, S, t, J),
        needs=[*SHATTERED, apply("sum_over", x, J, mass(x)) <= 1],
        fixed="C t J",
        apart="C>c m>c t>c J>x",
    ),
    use(hardness.unseen_label, C, J, S, needs=SHATTERED, fixed="C J", apart="J>x m>x"),
    use(
        *(hardness.two_targets, c, C, S, t, x, J, True),
        needs=[*SHATTERED, member(x, J), equal(card(J), 1), mass(x) > t, apply("deterministic")],
        fixed="x",
    ),
    use(laws.inclusion_exclusion, A, ROOT > Y, needs=[surely(defined(ROOT))]),
    use(laws.impossible, known(FALSE, A, GIVEN), A, needs=[GIVEN], fixed="b"),
    use(
        *(laws.finite_mean, c / x, x, X, (a, b)),
        needs=[
            surely(apply("or", equal(X, a), equal(X, b))),
            *(defined(c / a), defined(c / b), apply("ne", a, b)),
        ],
        fixed="c a b",
    ),
    use(laws.bounded, X, a, b, 2, needs=[surely(a <= X), surely(X <= b)], fixed="a b"),
    use(laws.mapped_family, family(Xi), c * x, x, needs=[family(Xi)], fixed="c"),
    use(laws.mean_of_average, SEEN, needs=DRAWN, fixed="h"),
    use(laws.binomial_law, SEEN, k, needs=[*DRAWN, integer(k), k >= 0, k <= m], fixed="k h"),
    use(laws.variance_of, ROOT * X / c, needs=[defined(ROOT), apply("ne", c, 0), moment(X, 2)]),
    use(laws.variance_of, total(Xi), needs=[finite(J), family(Xi), each(moment(Xi, 2))]),
    use(laws.variance_of, SEEN, needs=DRAWN),
    use(
        *(laws.hoeffding_sum, SEEN_SUM, t, a, b),
        needs=[
            *(*WHOLE_N, family(Xi, UP_TO_N), between(a, b)),
            *(t >= 0, apply("sum", i, 1, n, (b - a) ** 2) > 0),
        ],
        fixed="t a b n",
        apart="t>i",
    ),
    use(
        *(laws.hoeffding_lemma, X, ROOT, c, b),
        needs=[surely(c <= X), surely(X <= b), equal(expect(X), 0), defined(ROOT)],
        fixed="a b c",
    ),
    use(mixtures.change_of_measure, X, g, S, True, needs=[apply("posterior", X, g), *DRAWN]),
    use(mixtures.exponential_moment, g, S, True, needs=[*DRAWN, m >= 8], fixed="g"),
    use(
        *(mixtures.exponential_loss, BOOSTED),
        needs=[BOOSTED, each(apply("and", Xi > 0, Xi < 1), UP_TO_N), *WHOLE_N],
    ),
    use(moments.lower_moment, X, 1, needs=[moment(X, 2)]),
    use(moments.linearity, ROOT + X / c, needs=[defined(ROOT), apply("ne", c, 0), moment(X, 1)]),
    use(moments.linearity, total(Xi), needs=[finite(J), each(moment(Xi, 1))]),
    use(moments.product, X * Y, needs=[moment(X, 1), moment(Y, 1), independent(X, Y)]),
    use(
        *(moments.product, total(Xi, "prod_over")),
        needs=[each(moment(Xi, 1)), finite(J), family(Xi)],
        fixed="J",
    ),
    use(moments.monotone, known(X <= Y), needs=[GIVEN, moment(X, 1), moment(Y, 1)], fixed="b"),
    use(moments.markov, X, t, needs=[surely(X >= 0), t > 0, moment(X, 1)], fixed="t"),
    use(moments.reverse_markov, X, t, b, needs=[surely(X <= b), t < b, moment(X, 1)], fixed="t b"),
    use(
        *(moments.chebyshev, (X**2 + ROOT) / c, t),
        needs=[t > 0, moment(X, 4), defined(ROOT), apply("ne", c, 0)],
        fixed="t",
    ),
    use(
        *(moments.jensen, c / x, x, X, s),
        needs=[
            surely(c / X >= c / expect(X) + s * (X - expect(X))),
            *(moment(X, 1), moment(c / X, 1)),
        ],
        fixed="c s",
    ),
    use(
        *(shattering.sauer_shelah, H, m, k),
        needs=[
            *(apply("finite_dimension", H), apply("vcdim", H) <= k),
            *(integer(k), integer(m), m >= 0),
        ],
    ),
    use(shattering.shattered, H, m, needs=[integer(m), m >= 1, m <= apply("vcdim", H)]),
    use(shattering.labellings, H, m, needs=[finite(H)]),
    use(shattering.all_labellings, H, m, needs=[integer(m), m >= 0]),
    use(shattering.some_labelling, H, m, g, needs=[member(g, H), integer(m), m >= 0]),
    use(
        *(shattering.symmetrization, some(SEEN < a, H, h), empirical_risk(h, ghost(m)) > b),
        needs=[each(pr(empirical_risk(h, ghost(m)) > b) >= num(1, 2), H, h)],
        fixed="H a b",
    ),
    use(
        *(shattering.symmetrization_of_gap, h, H, S, t),
        needs=[*DRAWN, t > 0, m * t**2 >= 2],
        fixed="H t",
        apart="H>h m>h t>h",
    ),
    use(
        *(shattering.random_split, h, H, S, n, s, k),
        needs=[*DRAWN, integer(n), n >= 1, integer(k), k >= 0, k <= n, k - 1 < s * n],
        fixed="n s k",
        apart="m>i n>i k>i",
    ),
    use(shattering.random_swaps, h, H, S, t, needs=[*DRAWN, t >= 0], apart="m>v t>v"),
    use(shattering.bounded_differences, h, H, S, needs=DRAWN, fixed="H"),
    use(shattering.stable_complexity, H, S, needs=DRAWN, fixed="H"),
    use(shattering.mean_complexity, H, S, needs=DRAWN, fixed="H"),
    use(shattering.symmetrization_of_mean, h, H, S, needs=DRAWN, fixed="H"),
    use(
        *(shattering.massart, WORST, t),
        needs=[finite(J), card(J) >= 1, each(apply("norm", v) <= t, J, v), *DRAWN[1:]],
        fixed="J t m",
        apart="t>v m>v",
    ),
    use(shattering.massart_for_class, H, m, needs=[*DRAWN[1:], apply("growth", H, m) >= 1]),
    use(
        *(shattering.erm_decomposition, h, H, S, g, t),
        needs=[
            *(member(g, H), each(empirical_risk(g, S) <= SEEN, H, h)),
            risk(g) > apply("inf", h, H, risk(h)) + t,
        ],
        apart="H>h m>h g>h t>h",
    ),
]


def swapped(item, old, new):
    """Everywhere, with no care for capture."""
    if isinstance(item, Theorem):
        return _mint(swapped(item.assumptions, old, new), swapped(item.conclusion, old, new))
    if isinstance(item, Term) and item.args:
        return Term(item.op, swapped(item.args, old, new), item.name)
    if isinstance(item, tuple):
        return tuple(swapped(part, old, new) for part in item)
    return new if item == old else item


@pytest.mark.parametrize("case", USES, ids=lambda case: case.rule.__name__)
def test_a_rule_assumes_just_its_conditions(case):
    assert set(case.rule(*case.args).assumptions) == set(case.needs)


@pytest.mark.parametrize(
    ("case", "name"),
    [(case, name) for case in USES for name in case.fixed.split()],
    ids=lambda item: item if isinstance(item, str) else item.rule.__name__,
)
def test_what_must_be_fixed_may_not_be_random(case, name):
    with pytest.raises(RejectedError):
        case.rule(*swapped(case.args, var(name), random("Z")))


@pytest.mark.parametrize(
    ("case", "pair"),
    [(case, pair) for case in USES for pair in case.apart.split()],
    ids=lambda item: item if isinstance(item, str) else item.rule.__name__,
)
def test_a_bound_variable_captures_nothing(case, pair):
    with pytest.raises(RejectedError):
        case.rule(*swapped(case.args, *map(var, pair.split(">"))))


UNBOUNDED, MEAN = apply("sup", i, J, i), apply("sample_mean", g, S)
MISUSES = [
    (logic.instantiate, known(pr(A) <= pr(X > t)), {"t": Y}),
    (logic.transitive, known(a <= c), known(c >= t)),
    (logic.transitive, known(a <= c), known(t <= s)),
    (logic.mirror, known(member(h, H))),
    (logic.sides, known(apply("or", A, B))),
    (logic.congruence, known(a <= c), ROOT, 0),
    (logic.congruence, known(equal(t, c)), ROOT, 0),
    (logic.congruence, known(equal(h, g)), risk(h), 0),
    (logic.congruence, known(equal(i, c)), apply("sum", i, 1, n, i), 3),
    (logic.conjuncts, known(apply("or", A, B))),
    (logic.disjoin, apply("and", A, B), 0),
    (logic.detach, apply("or", A, B)),
    (logic.cases, known(A), known(B), c > 0),
    (logic.cases, known(A), known(A), member(h, H)),
    (logic.specialise, some(Ai), k),
    (logic.generalise, known(Ai), num(1), J),
    (logic.specialise, apply("forall", 1, J, A), k),
    (logic.specialise, apply("forall", i, 1, n, Ai), k),
    (binding, apply("max", i, 1, n, i), "max"),
    (independent, X),
    (events.independence, SEEN <= 0),
    (events.independence, equal(SEEN, 1)),
    (events.independence, equal(apply("error", h, S), 0)),
    (events.independence, equal(empirical_risk(h, apply("signs", m)), 0)),
    (events.fewer_examples, some(apply("and"), H, h), S),
    (events.fewer_examples, some(equal(risk(h), 0), H, h), S),
    (events.fewer_examples, some(equal(SEEN, 1), H, h), S),
    (events.held_out, apply("trained", S, J), t, k),
    (concentration.hoeffding, empirical_risk(apply("trained", S, c), S), t, "upper"),
    (concentration.hoeffding, apply("signed_mean", v, S), t, "upper"),
    (concentration.hoeffding, SEEN_SUM * n, t, "upper"),
    (concentration.hoeffding, SEEN_SUM / m, t, "upper"),
    (concentration.chernoff, SEEN, s, t, "both"),
    (concentration.bernstein, SEEN, t, "both", s),
    (concentration.binomial_median, MEAN, k),
    (concentration.mcdiarmid, SEEN, t, c, "both"),
    (concentration.mcdiarmid, apply("sum", i, 1, n, frequency(g, sample(m, "S", i))), t, c),
    (counting.termwise, known(apply("ne", Xi, c)), total(Xi)),
    (counting.termwise, known(X <= c), total(Xi)),
    (counting.extremum, UNBOUNDED, k),
    (counting.approached, UNBOUNDED, t),
    (counting.attained, UNBOUNDED, t),
    (counting.supremum, known(risk(h) >= t), BEST),
    (counting.supremum, known(risk(g) <= t), BEST),
    (hardness.hardest, c, X, S, t),
    (laws.impossible, known(B, A), A),
    (laws.finite_mean, x, num(1), X, (a,)),
    (laws.finite_mean, x, x, X, ()),
    (laws.bounded, X, a, b, -1),
    (laws.mapped_family, apply("surely", each(Ai)), x, x),
    (laws.mapped_family, independent(each(Ai), B), x, x),
    (laws.mapped_family, family(Xi), x, num(1)),
    (laws.binomial_law, MEAN, k),
    (mixtures.exponential_loss, Term("min", BOOSTED.args)),
    (moments.lower_moment, X, 0),
    (moments.monotone, known(apply("ne", X, Y))),
    (moments.jensen, x, num(1), X, s),
    (shattering.bounded_differences, h, H, ghost(m)),
    (shattering.massart, apply("sup", v, J, Term("add", SIGNED.args)), t),
    (shattering.massart, apply("sup", g, J, SIGNED), t),
    (shattering.massart, apply("sup", v, J, apply("signed_mean", v, S)), t),
]


@pytest.mark.parametrize("case", MISUSES, ids=lambda case: case[0].__name__)
def test_a_rule_refuses_the_wrong_shape(case):
    with pytest.raises(RejectedError):
        case[0](*case[1:])
