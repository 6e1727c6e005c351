"""The law of total variance."""

from symbolic_pac.derive.verbatim import *

# X = f(Y, Z) with Y ~ P and Z ~ Q independent, so that E[X | Y = y] is a mean over Z.
y, z, B = symbols("y z B")
P, Q = distributions("P Q")
f = function("f")
setting = [forall(y, outcomes(P), forall(z, outcomes(Q), And(f(y, z) >= -B, f(y, z) <= B)))]


def EY(e):
    return Mean(y, P, e)


def EZ(e):
    return Mean(z, Q, e)


M = define("M", y, EZ(f(y, z)))
v = symbols("v")
mu = Mean(v, P, M(v))
here = [setting, member(y, outcomes(P))]
lo = Derivation(M(y), given=here).step(">=", -B)
hi = Derivation(M(y), given=here).step("<=", B)
within = Derivation(EZ((f(y, z) - M(y)) ** 2), given=here).step("=", EZ(f(y, z) ** 2) - M(y) ** 2)
sq_lo = Derivation(EZ(f(y, z) ** 2), given=here).step(">=", 0)
sq_hi = Derivation(EZ(f(y, z) ** 2), given=here).step("<=", B**2)
W = EZ((f(y, z) - M(y)) ** 2)
w_lo = Derivation(W, given=here).step(">=", 0)
w_hi = (
    Derivation(W, given=here, lemmas=[within, sq_hi])
    .step("=", EZ(f(y, z) ** 2) - M(y) ** 2)
    .step("<=", EZ(f(y, z) ** 2))
    .step("<=", B**2)
)
each = (
    Derivation(EZ((f(y, z) - mu) ** 2), given=here, lemmas=[within])
    .step("=", EZ(f(y, z) ** 2) - 2 * mu * M(y) + mu**2)
    .step("=", EZ(f(y, z) ** 2) - M(y) ** 2 + (M(y) - mu) ** 2)
    .step("=", W + (M(y) - mu) ** 2)
)
total = (
    Derivation(
        EY(EZ((f(y, z) - mu) ** 2)), given=setting, lemmas=[each, lo, hi, sq_lo, sq_hi, w_lo, w_hi]
    )
    .step("=", EY(W + (M(y) - mu) ** 2))
    .step("=", EY(W) + EY((M(y) - mu) ** 2))
    .conclude()
)
