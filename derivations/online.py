"""Online learning."""

from symbolic_pac.derive.verbatim import *

c, eta, gamma, i, j, s, t, N, R, T = symbols("c eta gamma i j s t N R T")
y, rounds = indexed("y"), integers(1, T)
horizon = [integer(T), T >= 1]
this_round, any_time = member(t, rounds), member(j, integers(0, T))


@result(
    "The halving algorithm", source="After Littlestone (1988)", example="H=3^10", scope="online"
)
def halving() -> Bound:
    """Round $t$ brings a point $x_t$, a prediction $p_t$ and then the label $y_t$. Predict as most
    of the hypotheses do that have been right so far. Every mistake then halves their number, and
    the target always remains. With two labels there is always a majority."""
    x, guess = indexed("x"), indexed("p")
    alive = define("V", n, subset(h, H, forall(s, integers(1, n), Eq(at(h, x(s)), y(s)))))
    left, wrong = alive(t - 1), indicator(Ne(guess(t), y(t)))
    agrees = indicator(Eq(at(h, x(t)), guess(t)))
    setting = [
        finite(H),
        premise(And(member(c, H), forall(t, rounds, Eq(c(x(t)), y(t)))), "the target"),
        premise(forall(t, rounds, Sum(h, left, agrees) >= card(left) / 2), "the majority predicts"),
        horizon,
    ]
    halved = (
        Derivation(card(alive(t)), given=[setting, this_round])
        .apply(use("one-more-condition"), because="those that are right once more")
        .step("<=", Sum(h, left, 1 - wrong * agrees), because="whoever shares a mistake is out")
        .step("=", card(left) - wrong * Sum(h, left, agrees), because="linearity")
        .step("<=", card(left) / 2**wrong, because="they were the majority")
    )
    target = Fact(member(c, alive(j)), given=[setting, any_time])
    some = Fact(card(alive(j)) >= 1, given=[setting, any_time], lemmas=[target])
    return (
        Derivation(Sum(t, rounds, wrong), given=setting, lemmas=[halved, some])
        .step("<=", Sum(t, rounds, lg(card(left)) - lg(card(alive(t)))), because="take logarithms")
        .apply(use("telescope")(f=lambda t: lg(card(alive(t)))))
        .step("<=", lg(H), because="the target remains")
        .conclude()
    )


@result("The perceptron", source="After Novikoff (1962)", example="R=1 gamma=0.05", scope="online")
def perceptron() -> Bound:
    """If a direction $u$ separates the points $x_t$ by their labels $y_t$ with a margin, then each
    mistake moves the weights $w_t$ along it by that margin, while their length grows only as the
    root of the number $M$ of mistakes."""
    u, w, x = vectors("u"), indexed_vector("w"), indexed_vector("x")
    wrong = define("a", n, indicator(y(n) * inner(w(n), x(n)) <= 0))
    mistakes = define("M", n, Sum(s, integers(1, n), wrong(s)))
    update = Eq(w(t + 1), w(t) + wrong(t) * y(t) * x(t))
    algorithm = premise(And(Eq(w(1), 0), forall(t, rounds, update)), "add each mistaken example")
    examples = premise(forall(t, rounds, And(norm(x(t)) <= R, Eq(y(t) ** 2, 1))), "the examples")
    margin = premise(
        And(Eq(norm(u), 1), forall(t, rounds, y(t) * inner(u, x(t)) >= gamma)), "the margin"
    )
    setting = [examples, margin, algorithm, gamma > 0, R > 0, horizon]
    so_far = [setting, member(j, integers(0, T - 1))]

    progress = (
        Derivation(inner(u, w(t + 1)), given=[horizon, algorithm, margin, this_round])
        .apply(use("inner-after-update"), because="the update")
        .step(">=", inner(u, w(t)) + gamma * wrong(t), because="the margin")
    )
    at_first = Derivation(inner(u, w(1)), given=algorithm).apply(use("inner-with-zero"))
    hypothesis = case(gamma * mistakes(j) <= inner(u, w(j + 1)))
    step = (
        Derivation(gamma * mistakes(j + 1), given=[so_far, hypothesis], lemmas=[progress])
        .apply(use("sum-last"))
        .step("<=", inner(u, w(j + 1)) + gamma * wrong(j + 1), because="the hypothesis")
        .step("<=", inner(u, w(j + 1 + 1)), because="one more round")
    )
    along = Derivation(gamma * mistakes(T), given=setting, lemmas=[at_first, step]).induction(
        "<=", inner(u, w(T + 1)), on=T
    )

    growth = (
        Derivation(norm(w(t + 1)) ** 2, given=[horizon, algorithm, examples, this_round])
        .apply(use("length-after-mistake"), because="the update")
        .step("<=", norm(w(t)) ** 2 + R**2 * wrong(t), because="no example is longer")
    )
    at_first = (
        Derivation(norm(w(1)) ** 2, given=algorithm)
        .step("=", inner(w(1), w(1)))
        .apply(use("inner-with-zero"))
    )
    hypothesis = case(R**2 * mistakes(j) >= norm(w(j + 1)) ** 2)
    step = (
        Derivation(R**2 * mistakes(j + 1), given=[so_far, hypothesis], lemmas=[growth])
        .apply(use("sum-last"))
        .step(">=", norm(w(j + 1)) ** 2 + R**2 * wrong(j + 1), because="the hypothesis")
        .step(">=", norm(w(j + 1 + 1)) ** 2, because="one more round")
    )
    short = Derivation(R**2 * mistakes(T), given=setting, lemmas=[at_first, step]).induction(
        ">=", norm(w(T + 1)) ** 2, on=T
    )

    both = (
        Derivation(gamma * mistakes(T), given=setting, lemmas=[along, short])
        .step("<=", inner(u, w(T + 1)))
        .apply(use("cauchy-schwarz"))
        .step("<=", R * sqrt(mistakes(T)))
    )
    return (
        Derivation(mistakes(T), given=setting, lemmas=[both])
        .step("<=", (R / gamma) ** 2, because="square")
        .conclude()
    )


experts, loss, trust = integers(1, N), indexed("l"), indexed("p")
suffered = define("L", (n, j), Sum(s, integers(1, n), loss(s, j)))
total = define("W", n, Sum(i, experts, exp(-eta * suffered(n, i))))
own_loss, best = Sum(i, experts, trust(t, i) * loss(t, i)), inf(j, experts, suffered(T, j))
regret = Sum(t, rounds, own_loss) - best
hedging = [
    premise(forall(t, rounds, forall(i, experts, And(loss(t, i) >= 0, loss(t, i) <= 1))), "losses"),
    premise(
        forall(
            t,
            rounds,
            forall(i, experts, Eq(trust(t, i), exp(-eta * suffered(t - 1, i)) / total(t - 1))),
        ),
        "exponential weights",
    ),
    [eta > 0, integer(N), N >= 1, horizon],
]
HEDGE = "After Freund and Schapire (1997); Cesa-Bianchi and Lugosi (2006)"


@result("Hedge", source=HEDGE, example="N=100 T=10000 eta=0.05", scope="online")
def hedge() -> Bound:
    """In round $t$, expert $i$ of $N$ has the loss $l_t(i)$ and the trust $p_t(i)$, which falls
    exponentially with its losses so far. The total weight $W$ falls with the learner's own loss,
    but stays above the weight of the best expert."""
    now = [hedging, this_round]
    positive = Derivation(total(j), given=[hedging, any_time]).apply(use("positive-sum")(a=1))
    both = Fact(And(total(t - 1) > 0, total(t) > 0), given=now, lemmas=[positive])
    whole = (
        Derivation(Sum(i, experts, trust(t, i)), given=now, lemmas=[both])
        .step("=", Sum(i, experts, exp(-eta * suffered(t - 1, i)) / total(t - 1)))
        .step("=", total(t - 1) / total(t - 1), because="linearity")
        .step("=", 1)
    )
    new, shrunk = exp(-eta * suffered(t, i)) / total(t - 1), trust(t, i) * exp(-eta * loss(t, i))
    update = (
        Derivation(new, given=[now, member(i, experts)], lemmas=[both])
        .apply(use("last-term"), at=suffered(t, i))
        .step("=", shrunk, because="the weights")
    )
    ratio = (
        Derivation(total(t) / total(t - 1), given=now, lemmas=[both, whole, update])
        .step("=", Sum(i, experts, new), because="linearity")
        .step("=", Sum(i, experts, shrunk), because="one more loss")
        .apply(use("hoeffding-lemma-weighted"))
    )
    fall = log(total(t - 1)) - log(total(t))
    each = Derivation(own_loss, given=now, lemmas=[both, ratio]).step(
        "<=", fall / eta + eta / 8, because="take logarithms"
    )
    at_first = Derivation(total(0), given=hedging).step("=", Sum(i, experts, 1)).step("=", N)
    expert = [hedging, member(j, experts)]
    one = Derivation(total(T), given=expert).apply(use("one-term")(a=j))
    rival = Fact(suffered(T, j) >= -log(total(T)) / eta, given=expert, lemmas=[one])
    at_last = Derivation(best, given=hedging, lemmas=[positive, rival]).step(
        ">=", -log(total(T)) / eta
    )
    return (
        Derivation(regret, given=hedging, lemmas=[positive, each, at_first, at_last])
        .step("<=", Sum(t, rounds, fall / eta + eta / 8) - best, because="round by round")
        .step("=", Sum(t, rounds, fall) / eta + eta * T / 8 - best, because="linearity")
        .apply(use("telescope")(f=lambda t: log(total(t))))
        .step("<=", log(N) / eta + eta * T / 8, because="the first and the last total")
        .conclude()
    )


@result("Hedge at its best rate", source=HEDGE, example="N=100 T=10000", scope="online")
def hedge_tuned() -> Bound:
    """If the number of rounds is known, a rate can be chosen that makes the two terms equal."""
    tuned = premise(Eq(eta, sqrt(8 * log(N) / T)), "the best rate")
    return (
        Derivation(regret, given=[hedging, tuned, N >= 2])
        .apply(hedge().as_rule())
        .step("=", sqrt(T * log(N) / 2), because="put in the rate")
        .conclude()
    )
