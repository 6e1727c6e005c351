"""Finding a nearly best arm by pulling each equally often."""

from symbolic_pac.derive.verbatim import *

a, b, c, z, K = symbols("a b c z K")
r = function("r")  # r(a, z): reward of arm a in round z; each round pulls every arm once
A = integers(1, K)
S = sample(n, "S")
mu = define("mu", a, Mean(z, D, r(a, z)))
hat = define("muhat", a, Mean(z, S, r(a, z)))
setting = [
    iid(S),
    integer(K),
    K >= 1,
    member(b, A),
    forall(a, A, forall(z, outcomes(D), And(r(a, z) >= 0, r(a, z) <= 1))),
]
fail = (
    Derivation(
        Pr(exists(a, A, And(forall(c, A, hat(c) <= hat(a)), mu(b) - mu(a) > eps))), given=setting
    )
    .step("<=", Pr(exists(a, A, Abs(hat(a) - mu(a)) > eps / 2)))
    .apply(union_bound)
    .apply(hoeffding)
    .step("=", 2 * K * exp(-n * eps**2 / 2))
)
bound = fail.at_most(delta).solve(n)
