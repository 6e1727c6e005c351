"""What an author writes in Python means what it looks like, or is an error."""

from fractions import Fraction

import pytest
import sympy

from symbolic_pac.derive.verbatim import (
    Derivation,
    DerivationError,
    H,
    Pr,
    S,
    catalogue,
    consistent,
    delta,
    eps,
    err,
    exists,
    fewer_examples,
    fraction,
    h,
    half,
    hoeffding,
    iid,
    m,
    n,
    sample,
)


def test_floats_fractions_and_sympy_mix_with_the_symbols():
    assert 0.5 * eps == Fraction(1, 2) * eps == half * eps
    assert Derivation(eps * sympy.Symbol("x")).lines == [sympy.Symbol("x") * sympy.Symbol("eps")]
    formula = catalogue.load("finite-realizable").formula
    assert formula.subs({eps: fraction(1, 2), delta: 1, H: sympy.E}) == 2


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: 0 < eps < half, "would drop part"),
        (lambda: err(h) > eps and consistent(h, S), "would drop part"),
        (lambda: max(eps, delta), "would drop part"),
        (lambda: 3 ^ n, r"a\*\*b"),
        (lambda: exists(h, H), "takes 3"),
        (lambda: Derivation(eps, given=iid), r"write iid\(...\)"),
        (lambda: Derivation(err(h) > eps), "start from a quantity"),
        (lambda: hoeffding(lo=0), "it takes low and high"),
    ],
)
def test_a_slip_is_named(mistake, message):
    with pytest.raises(DerivationError, match=message):
        mistake()


@pytest.mark.parametrize(
    ("event", "given", "message"),
    [
        (consistent(h, S), [], "needs m ≥ n"),
        (err(h, S) <= eps, [m >= n], "applies to the probability of a fit"),
    ],
)
def test_only_a_perfect_fit_carries_over_and_only_to_fewer_examples(event, given, message):
    first = sample(n, "S_0")
    chain = Derivation(Pr(exists(h, H, event)), given=[iid(S), iid(first), given])
    with pytest.raises(DerivationError, match=message):
        chain.apply(fewer_examples(to=first))
