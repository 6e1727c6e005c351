"""The results that rest on general laws have the textbook's numbers, worked out here by mpmath."""

import json
from fractions import Fraction
from itertools import product
from math import comb

import pytest
from flint import fmpq
from mpmath import binomial, ceil, exp, fsum, log, mp, mpf, quad, sqrt

from symbolic_pac.derive import catalogue
from symbolic_pac.kernel.models import Model, ground
from symbolic_pac.kernel.models.values import Distribution
from symbolic_pac.kernel.terms import subterms
from symbolic_pac.syntax.sympy_terms import to_sympy

SIZES = {
    "hoeffding": ("eps=0.03 delta=0.002", lambda eps, delta: log(2 / delta) / (2 * eps**2)),
    "chernoff": (
        "eps=0.2 delta=0.01 mu=0.003",
        lambda eps, delta, mu: 3 * log(2 / delta) / (eps**2 * mu),
    ),
    "bernstein": (
        "eps=0.02 delta=0.01 v=0.07 b=3",
        lambda eps, delta, v, b: (2 * v + 2 * b * eps / 3) * log(1 / delta) / eps**2,
    ),
    "median-of-means": ("delta=0.001", lambda delta: 8 * log(1 / delta)),
    "adaboost": ("m=5000 gamma=0.07", lambda m, gamma: log(m) / (2 * gamma**2)),
}
VALUES = {
    "expected-error": ("H=5000 m=300", lambda H, m: (log(H) + 1) / m),
    "rademacher-any-loss": ("delta=0.01 m=700", lambda delta, m: sqrt(log(1 / delta) / (2 * m))),
    "rademacher-linear": ("B=3 R=7 m=500", lambda B, R, m: B * R / sqrt(m)),
    "covering": ("delta=0.01 n=90 m=700", lambda delta, n, m: sqrt(log(2 * n / delta) / (2 * m))),
    "stability": (
        "delta=0.01 beta=0.002 m=700",
        lambda delta, beta, m: (2 * m * beta + 1) * sqrt(log(1 / delta) / (2 * m)),
    ),
    "perceptron": ("R=3 gamma=0.07", lambda R, gamma: (R / gamma) ** 2),
    "halving": ("H=1000", lambda H: log(H, 2)),
    "hedge": ("N=30 T=500 eta=0.3", lambda N, T, eta: log(N) / eta + eta * T / 8),
    "hedge-tuned": ("N=30 T=500", lambda N, T: sqrt(T * log(N) / 2)),
}


@pytest.fixture(autouse=True)
def precisely():
    with mp.workdps(40):
        yield


def answer(pac, name, words=""):
    done = pac("derive", name, *words.split(), "--format", "json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def numbers(words):
    return {name: mpf(text) for name, text in (word.split("=") for word in words.split())}


@pytest.mark.parametrize("name", SIZES)
def test_size(pac, name):
    words, formula = SIZES[name]
    assert answer(pac, name, words)["m"] == ceil(formula(**numbers(words)))


@pytest.mark.parametrize("name", VALUES)
def test_value(pac, name):
    words, formula = VALUES[name]
    expected = float(formula(**numbers(words)))
    assert float(answer(pac, name, words)["value"]) == pytest.approx(expected, rel=1e-5)


def test_the_exact_size_of_chernoffs_bound_is_the_least_that_its_two_tails_allow(pac):
    eps, mu = mpf("0.1"), mpf("0.01")
    size = answer(pac, "chernoff", "eps=0.1 delta=0.05 mu=0.01")["m_exact"]
    at, before = (
        exp(-(eps**2) * mu * m / (2 + eps)) + exp(-(eps**2) * mu * m / 2) for m in (size, size - 1)
    )
    assert at <= mpf("0.05") < before


@pytest.mark.parametrize(
    ("name", "words", "heads", "radius"),
    [
        ("hoeffding", "eps=0.1", "0.5", "0.1"),
        ("chernoff", "eps=0.5 mu=0.1", "0.1", "0.05"),
    ],
)
def test_so_many_tosses_of_a_coin_do_suffice(pac, name, words, heads, radius):
    m, p = answer(pac, name, f"{words} delta=0.05")["m_exact"], mpf(heads)
    far = [j for j in range(m + 1) if abs(Fraction(j, m) - Fraction(heads)) >= Fraction(radius)]
    assert 0.001 < fsum(binomial(m, j) * p**j * (1 - p) ** (m - j) for j in far) <= 0.05


def test_the_expected_error_is_the_integral_of_the_tail(pac):
    area = quad(lambda t: min(1, 5000 * exp(-300 * t)), [0, log(5000) / 300, 1])
    found = answer(pac, "expected-error", "H=5000 m=300")
    assert float(found["value"]) == pytest.approx(float(area), rel=1e-5)


def few_fall_in_the_sample(mistakes, t, m, k):
    """The chance that at most `mistakes` of `mistakes + t` marked points are among the first m."""
    marked = mistakes + t
    ways = fsum(binomial(m, j) * binomial(k, marked - j) for j in range(mistakes + 1))
    return ways / binomial(m + k, marked)


@pytest.mark.parametrize(
    ("m", "k", "d", "q", "expected"),
    [(10_000, 80_000, 10, "0.05", "0.0890375"), (200, 1000, 2, "0.1", None)],
)
def test_the_second_sample_certifies_the_least_count(pac, m, k, d, q, expected):
    value = answer(pac, "vc-agnostic-ghost", f"delta=0.05 d={d} m={m} k={k} q={q}")["value"]
    t, mistakes = Fraction(value) * k, Fraction(q) * m
    labellings = sum(comb(m + k, i) for i in range(d + 1))
    at, before = (few_fall_in_the_sample(int(mistakes), int(x), m, k) for x in (t, t - 1))
    assert t.denominator == 1
    assert 2 * labellings * at <= mpf("0.05") < 2 * labellings * before
    assert expected in (value, None)


def value_in(model, term):
    return float(to_sympy(ground(term, model)))


def sides_in(model, name):
    return [value_in(model, side) for side in catalogue.load(name).theorem.kernel.conclusion.args]


def test_each_class_of_srm_has_the_radius_that_spends_its_share():
    premises = catalogue.load("srm-vc").theorem.assumptions
    (radius,) = {part for each in premises for part in subterms(each) if part.op == "sqrt"}
    values = {"j": fmpq(1), "m": fmpq(5000), "delta": fmpq(1, 20)}
    r = value_in(Model(values, {"d_": lambda j: fmpq(7), "w_": lambda j: fmpq(1, 8)}), radius)
    failure = 4 * (2 * exp(1) * 5000 / 7) ** 7 * exp(-5000 * mpf(r) ** 2 / 8)
    assert float(failure) == pytest.approx(1 / 20 / 8)


MASSES = {1: fmpq(1, 2), 2: fmpq(1, 3), 3: fmpq(1, 6)}


@pytest.mark.parametrize("guesses", list(product((0, 1), repeat=3)))
def test_the_bayes_vote_errs_on_the_rarer_labels(guesses):
    chance = {1: fmpq(1, 10), 2: fmpq(7, 10), 3: fmpq(1, 2)}
    functions = {"eta": chance.get, "g": lambda x: fmpq(guesses[x - 1])}
    model = Model({"distribution:P": Distribution(MASSES.items())}, functions)
    other = sum(MASSES[x] * abs(guesses[x - 1] - chance[x]) for x in MASSES)
    assert sides_in(model, "bayes-vote") == pytest.approx([7 / 30, float(other)])


def test_bias_variance_and_noise_add_up():
    """The truth is x, the fit is 0 or 4x, and the noise is 3 or -3, each by a fair coin."""
    tosses = Distribution((pair, fmpq(1, 4)) for pair in product((0, 1), repeat=2))
    laws = {"distribution:P": Distribution(MASSES.items()), "distribution:ℙ": tosses}
    functions = {
        "f": fmpq,
        "~g_": lambda coins, x: fmpq(4 * x * coins[0]),
        "~z_": lambda coins, x: fmpq(6 * coins[1] - 3),
    }
    expected = float(sum(mass * (4 * x**2 + x**2 + 9) for x, mass in MASSES.items()))
    assert sides_in(Model(laws, functions), "bias-variance-integrated") == [expected] * 2
