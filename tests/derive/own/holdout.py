"""Choosing one of k hypotheses on held-out examples, for a loss from 0 to B."""

from symbolic_pac.derive.verbatim import *

z, B, best = symbols("z B h_star")
loss = function("ell")
L = define("L", h, Mean(z, D, loss(h, z)))


def V(h):
    return Mean(z, S, loss(h, z))


setting = [
    iid(S),
    finite(H, at_most=k),
    B > 0,
    member(best, H),
    forall(h, H, forall(z, outcomes(D), And(loss(h, z) >= 0, loss(h, z) <= B))),
]
g = symbols("g")
failure = (
    Derivation(
        Pr(exists(g, H, And(forall(h, H, V(g) <= V(h)), L(g) > L(best) + eps))), given=setting
    )
    .step("<=", Pr(exists(h, H, Abs(L(h) - V(h)) > eps / 2)))
    .apply(union_bound)
    .apply(hoeffding)
    .step("<=", 2 * k * exp(-m * eps**2 / (2 * B**2)))
)
bound = failure.at_most(delta).solve(m)
