"""Scaling a class scales its Rademacher complexity, and a shift adds nothing."""

from symbolic_pac.derive.verbatim import *

f, F, i, c, b, M, sigma = symbols("f F i c b M sigma")
val, x = function("v"), indexed("x")
I = integers(1, m)
setting = [nonempty(F), c >= 0, forall(f, F, forall(i, I, Abs(val(f, x(i))) <= M))]
a, s = symbols("a s")
Rad = define(
    "Rad",
    (a, s),
    Mean(sigma, fair_sign**m, sup(f, F, Sum(i, I, sigma[i] * (a * val(f, x(i)) + s)) / m)),
)
corr = Sum(i, I, sigma[i] * val(f, x(i))) / m
signs = Sum(i, I, sigma[i]) / m


def E(e):
    return Mean(sigma, fair_sign**m, e)


scaled = (
    Derivation(Rad(c, b), given=setting)
    .step("=", E(sup(f, F, c * corr + b * signs)))
    .step("<=", E(c * sup(f, F, corr) + b * signs))
    .step("=", c * E(sup(f, F, corr)) + b * E(signs))
    .step("=", c * E(sup(f, F, corr)))
    .step("=", c * Rad(1, 0))
    .conclude()
)
