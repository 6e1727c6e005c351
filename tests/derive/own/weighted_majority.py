"""The mistakes of the weighted majority, against those of any expert."""

from symbolic_pac.derive.verbatim import *

i, j, t, T, N, s = symbols("i j t T N s")
# An expert's weight, its mistake, and the learner's mistake
w, l, y = function("w"), function("l"), function("y")
I, rounds = integers(1, N), integers(0, T - 1)
W = define("W", t, Sum(i, I, w(i, t)))
wrong = Sum(i, I, l(i, t + 1) * w(i, t))
setting = [
    integer(T),
    T >= 0,
    integer(N),
    N >= 1,
    member(j, I),
    forall(i, I, Eq(w(i, 0), 1)),
    forall(t, rounds, forall(i, I, And(l(i, t + 1) >= 0, l(i, t + 1) <= 1))),
    forall(t, rounds, forall(i, I, Eq(w(i, t + 1), w(i, t) * (1 - l(i, t + 1) / 2)))),
    forall(t, rounds, Or(Eq(y(t + 1), 0), Eq(y(t + 1), 1))),
    forall(t, rounds, Implies(Eq(y(t + 1), 1), wrong >= W(t) / 2)),
]


def M(T):
    return Sum(s, integers(1, T), y(s))


def L(i, T):
    return Sum(s, integers(1, T), l(i, s))


now, q = member(t, rounds), fraction(3, 4)
x = symbols("x")
chord = rule(1 - x / 2 >= half**x, given=[x >= 0, x <= 1])
factor = Derivation(1 - l(i, t + 1) / 2, given=[setting, member(i, I), now]).apply(
    chord(x=l(i, t + 1))
)
one = (
    Derivation(
        w(i, t + 1), given=[setting, member(i, I), now, w(i, t) >= half ** L(i, t)], lemmas=[factor]
    )
    .step("=", w(i, t) * (1 - l(i, t + 1) / 2))
    .step(">=", half ** L(i, t) * (1 - l(i, t + 1) / 2))
    .step(">=", half ** L(i, t) * half ** l(i, t + 1))
    .step("=", half ** (L(i, t) + l(i, t + 1)))
    .apply(use("sum-last", backwards=True))
)
weight = Derivation(w(i, T), given=[setting, member(i, I)], lemmas=[one]).induction(
    ">=", half ** L(i, T), on=T
)
best = (
    Derivation(W(T), given=setting, lemmas=[weight])
    .step(">=", Sum(i, I, half ** L(i, T)))
    .step(">=", half ** L(j, T))
)
k = symbols("tau")
positive = Derivation(w(i, k), given=[setting, member(i, I), member(k, integers(0, T))]).induction(
    ">=", 0, on=k
)
some = Derivation(wrong, given=[setting, now], lemmas=[positive]).step(">=", 0)
shrink = (
    Derivation(W(t + 1), given=[setting, now, W(t) <= N * q ** M(t)], lemmas=[some])
    .step("=", Sum(i, I, w(i, t) * (1 - l(i, t + 1) / 2)))
    .step("=", W(t) - wrong / 2)
    .step("<=", W(t) * q ** y(t + 1))
    .step("<=", N * q ** M(t) * q ** y(t + 1))
    .step("=", N * q ** (M(t) + y(t + 1)))
    .apply(use("sum-last", backwards=True))
)
start = Derivation(W(0), given=setting).step("=", Sum(i, I, 1)).step("=", N)
total = Derivation(W(T), given=setting, lemmas=[shrink, start]).induction("<=", N * q ** M(T), on=T)
both = Fact(half ** L(j, T) <= N * q ** M(T), given=setting, lemmas=[best, total])
weighted_majority = (
    Derivation(M(T), given=setting, lemmas=[both])
    .step("<=", (L(j, T) + lg(N)) / lg(fraction(4, 3)))
    .conclude()
)
