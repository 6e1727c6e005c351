"""Steps that a textbook takes without a word need no lemma, and their false twins are refused.

Each function takes `slip`, which is 0 for the true step and 1 for the false one.
"""

import pytest

from symbolic_pac.derive.verbatim import (
    Abs,
    And,
    D,
    Derivation,
    DerivationError,
    Eq,
    H,
    Mean,
    Not,
    Or,
    Pr,
    S,
    Sum,
    Var,
    define,
    eps,
    exists,
    exp,
    finite,
    finite_mean,
    finite_variance,
    forall,
    function,
    h,
    h_S,
    half,
    hoeffding,
    iid,
    indicator,
    integer,
    integers,
    k,
    linearity,
    m,
    member,
    n,
    norm,
    outcomes,
    random,
    sup,
    symbols,
    union_bound,
    use,
    vectors,
)

a, b, i, s, t, z, B, T = symbols("a b i s t z B T")
f, w, X, Y = function("f"), function("w"), random("X"), random("Y")
ROUNDS = integers(0, T - 1)
NOW = [integer(T), member(t, ROUNDS)]
DROPS = Sum(t, integers(1, T), f(t) - f(t + 1))


def last_term_of_a_sum(slip):
    start = Derivation(Sum(s, integers(0, t + 1 - 1), f(s)), given=NOW)
    return start.step("=", Sum(s, integers(0, t - 1), f(s)) + f(t + 1 if slip else t))


def recurrence_at_the_next_round(slip):
    halving = forall(t, integers(1 + slip, T), Eq(w(t), w(t - 1) / 2))
    return Derivation(w(t + 1), given=[NOW, halving]).step("=", w(t) / 2)


def telescoping(slip):
    return Derivation(DROPS, [integer(T), T >= 1]).step("=", f(1) - f(T if slip else T + 1))


def telescoping_by_induction(slip):
    start = Derivation(DROPS, [integer(T), T >= 1])
    return start.induction("=", f(1 + slip) - f(T + 1), on=T, start=1)


def a_factor_that_holds_a_variance(slip):
    u = Var(X) / t
    square = (X - Mean(X) + u) ** 2
    start = Derivation(Mean(square / (t + u) ** 2), given=[t > 0, finite_variance(X)])
    return start.step("=", Mean(square) / (t + u) ** (2 + slip))


def a_maximum_has_a_mean(slip):
    each = random("X_", i)
    known = forall(i, integers(1 + slip, n), *finite_mean(each).formulas)
    return Derivation(Mean(sup(i, integers(1, n), each) + 1), given=known).apply(linearity)


def a_conditional_mean_keeps_a_range(slip):
    return Derivation(Mean(X, Y), given=[X >= -B, X <= B]).step("<=", B / 2 if slip else B)


def what_is_known_leaves_a_conditional_mean(slip):
    known = Mean(X, Y)
    start = Derivation(Mean(known * X, Y), given=[X >= -B, X <= B, known >= -B, known <= B])
    return start.step("=", known * (X if slip else known))


def distance_from_the_origin(slip):
    u, v = vectors("u v")
    start = Derivation(norm(v - u) ** 2, given=[Eq(v, 0), norm(u) <= B])
    return start.step("<=", B if slip else B**2)


def a_loss_of_zero_or_one_as_a_power(slip):
    loss, experts = function("l")(i, t + 1), integers(1, n)
    setting = [
        forall(t, ROUNDS, forall(i, experts, Or(Eq(loss, 0), Eq(loss, 1 + slip)))),
        forall(t, ROUNDS, forall(i, experts, Eq(w(i, t + 1), w(i, t) * (1 - loss / 2)))),
    ]
    return (
        Derivation(w(i, t + 1), given=[NOW, member(i, experts), setting])
        .step("=", w(i, t) * (1 - loss / 2))
        .step("=", w(i, t) * half**loss)
    )


def induction_over_indicators(slip):
    def wrong(t):
        return indicator(Not(Eq(f(t), function("y")(t))))

    def count(last):
        return Sum(s, integers(1, last), wrong(s))

    update = forall(t, ROUNDS, Eq(w(t + 1), w(t) * (1 - wrong(t + 1) / 2)))
    setting = [integer(T), T >= 0, Eq(w(0), 1 + slip), update]
    one = (
        Derivation(w(t + 1), given=[setting, member(t, ROUNDS), Eq(w(t), half ** count(t))])
        .step("=", w(t) * (1 - wrong(t + 1) / 2))
        .step("=", w(t) * half ** wrong(t + 1))
        .step("=", half ** count(t) * half ** wrong(t + 1))
        .step("=", half ** (count(t) + wrong(t + 1)))
        .apply(use("sum-last", backwards=True))
    )
    return Derivation(w(T), given=setting, lemmas=[one]).induction("=", half ** count(T), on=T)


def the_arm_that_looks_best(slip):
    arms, pick = integers(1, k), function("pick")(S)

    def mean(arm, law):
        return Mean(z, law, f(arm, z))

    setting = [iid(S), member(b, arms), member(pick, arms)]
    setting += [forall(a, arms, forall(z, outcomes(D), And(f(a, z) >= 0, f(a, z) <= 1)))]
    setting += [forall(a, arms, mean(a, S) <= mean(pick, S))]
    strays = Abs(mean(a, S) - mean(a, D)) > eps / 2
    start = Derivation(Pr(mean(b, D) - mean(pick, D) > eps), given=setting)
    tails = start.step("<=", Pr(exists(a, arms, strays))).apply(union_bound).apply(hoeffding)
    return tails.step("<=", 2 * k * exp(-m * eps**2 / 2) / (1 + 99 * slip))


def the_least_empirical_risk_of_any_loss(slip):
    risk = define("L", h, Mean(z, D, f(h, z)))
    setting = [iid(S), finite(H, at_most=k), B > 0, member(b, H), member(h_S, H)]
    setting += [forall(h, H, forall(z, outcomes(D), And(f(h, z) >= 0, f(h, z) <= B)))]
    setting += [forall(h, H, Mean(z, S, f(h_S, z)) <= Mean(z, S, f(h, z)))]
    return (
        Derivation(Pr(risk(h_S) > risk(b) + eps), given=setting)
        .step("<=", Pr(exists(h, H, Abs(risk(h) - Mean(z, S, f(h, z))) > eps / 2)))
        .apply(union_bound)
        .apply(hoeffding)
        .step("<=", 2 * k * exp(-m * eps**2 / (2 * B**2)) / (1 + 99 * slip))
    )


STEPS = [
    last_term_of_a_sum,
    recurrence_at_the_next_round,
    telescoping,
    telescoping_by_induction,
    a_factor_that_holds_a_variance,
    a_maximum_has_a_mean,
    a_conditional_mean_keeps_a_range,
    what_is_known_leaves_a_conditional_mean,
    distance_from_the_origin,
    a_loss_of_zero_or_one_as_a_power,
    induction_over_indicators,
    the_arm_that_looks_best,
    the_least_empirical_risk_of_any_loss,
]


@pytest.mark.parametrize("step", STEPS)
def test_the_step_is_proved(step):
    assert step(slip=0).conclude().verdict == "proved"


@pytest.mark.parametrize("step", STEPS)
def test_its_false_twin_is_refused(step):
    with pytest.raises(DerivationError, match=r"^step \d"):
        step(slip=1)


def test_equal_limits_may_be_written_differently():
    start = Derivation(Sum(s, integers(0, t + 1 - 1), f(s)), given=NOW)
    assert start.step("=", Sum(s, integers(0, t - 1 + 1), f(s))).conclude().verdict == "proved"
