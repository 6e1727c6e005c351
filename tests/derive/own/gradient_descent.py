"""The regret of online gradient descent, for linear losses."""

from symbolic_pac.derive.verbatim import *

t, T, eta, G, B = symbols("t T eta G B")
u = vectors("u")
w, g = indexed_vector("w"), indexed_vector("g")
rounds = integers(1, T)
setting = [
    integer(T),
    T >= 0,
    eta > 0,
    Eq(w(1), 0),
    norm(u) <= B,
    forall(t, rounds, Eq(w(t + 1), w(t) - eta * g(t))),
    forall(t, rounds, norm(g(t)) <= G),
]
drop = (norm(w(t) - u) ** 2 - norm(w(t + 1) - u) ** 2) / (2 * eta)
one = (
    Derivation(inner(g(t), w(t) - u), given=[setting, member(t, rounds)])
    .step("=", drop + eta * norm(g(t)) ** 2 / 2)
    .step("<=", drop + eta * G**2 / 2)
)
tele = (
    Derivation(Sum(t, rounds, norm(w(t) - u) ** 2 - norm(w(t + 1) - u) ** 2), given=setting)
    .step("=", Sum(t, rounds, norm(w(t - 1 + 1) - u) ** 2 - norm(w(t + 1) - u) ** 2))
    .apply(use("telescope")(f=lambda s: norm(w(s + 1) - u) ** 2))
)
start = Derivation(norm(w(1) - u) ** 2, given=setting).step("=", norm(u) ** 2).step("<=", B**2)
regret = (
    Derivation(Sum(t, rounds, inner(g(t), w(t) - u)), given=setting, lemmas=[one, tele, start])
    .step("<=", Sum(t, rounds, drop + eta * G**2 / 2))
    .step(
        "=",
        Sum(t, rounds, norm(w(t) - u) ** 2 - norm(w(t + 1) - u) ** 2) / (2 * eta)
        + eta * G**2 * T / 2,
    )
    .step(
        "=",
        (norm(w(1) - u) ** 2 - norm(w(T + 1) - u) ** 2) / (2 * eta) + eta * G**2 * T / 2,
        because="telescoping",
    )
    .step("<=", norm(w(1) - u) ** 2 / (2 * eta) + eta * G**2 * T / 2)
    .step("<=", B**2 / (2 * eta) + eta * G**2 * T / 2)
    .conclude()
)
