"""A sympy expression is taken as sympy means it, or refused."""

from fractions import Fraction

import pytest
from sympy import Dummy, Float, Function, Ge, Product, Sum, Symbol, symbols

from symbolic_pac import prove
from symbolic_pac.derive import Derivation
from symbolic_pac.errors import PacError
from symbolic_pac.syntax import as_term
from symbolic_pac.syntax.sympy_terms import from_sympy, symbol_assumptions

j, k, x = symbols("j k x")
n, size = Symbol("n", integer=True), Symbol("n", integer=True, nonnegative=True)


@pytest.mark.parametrize(
    "series",
    [
        Sum(1, (k, 1, n)),
        Sum(k, (k, 5, 2)),
        Product(2, (k, 1, n)),
        Sum(1, (k, 2, size)),
        Sum(1, (j, 3, k), (k, 1, size)),
        Sum(1, (k, 1, x)),
    ],
)
def test_limits_that_may_fall_are_refused(series):
    with pytest.raises(PacError, match="may fall"):
        prove(Ge(series, 0, evaluate=False))


def test_limits_that_rise_are_taken():
    assert prove(Ge(Sum(1, (k, 1, size)), 0, evaluate=False)).verdict == "proved"
    for inner in [(j, 1, k), (j, k, size)]:
        assert len(symbol_assumptions(Sum(j, inner, (k, 1, size)))) == 2


@pytest.mark.parametrize(
    "facts",
    [
        {"extended_positive": True},
        {"extended_real": True},
        {"complex": True},
        {"finite": True},
        {"imaginary": True},
        {"commutative": False},
        {"positive": False},
        {"real": True, "transcendental": True},
        {"real": True, "algebraic": True},
        {"integer": True, "prime": False},
    ],
)
def test_an_assumption_that_we_cannot_state_is_refused(facts):
    with pytest.raises(PacError, match="unsupported assumption"):
        prove(Ge(Symbol("z", **facts) ** 2, 0, evaluate=False))


@pytest.mark.parametrize(
    ("facts", "count"),
    [({"real": True, "negative": False}, 1), ({"odd": True}, 3), ({"zero": True}, 3), ({}, 0)],
)
def test_the_others_become_conditions(facts, count):
    assert len(symbol_assumptions(Symbol("z", **facts))) == count


def test_a_function_is_real_too():
    with pytest.raises(PacError, match="must be real"):
        from_sympy(Function("f", imaginary=True)(x))


def test_symbols_of_one_name_are_not_merged():
    with pytest.raises(PacError, match="Dummy"):
        prove(Dummy("a") > 0, assume=Dummy("a") > 0)
    with pytest.raises(PacError, match="one name"):
        symbol_assumptions(x > 0, Symbol("x", positive=True) < 1)


def test_a_claim_and_its_condition_cannot_split_one_name():
    claimed, assumed = Symbol("x", real=True), Symbol("x", positive=True)
    assert prove(claimed > 0, assume=claimed > 1).verdict == "proved"
    with pytest.raises(PacError, match="one name"):
        prove(claimed > 0, assume=assumed > 1)


@pytest.mark.parametrize("value", [1 + 2**-52, -1 / 3, 2.0**-80])
def test_a_float_keeps_every_digit(value):
    assert as_term(Float(value)) == as_term(Fraction(value))


def test_so_one_just_above_one_is_not_one():
    assert prove(Float(1 + 2**-52) * x <= x, assume="x > 0").verdict == "refuted"


def test_a_symbol_never_comes_back_as_another():
    epsilon = Symbol("epsilon")
    for read in (from_sympy, Derivation):
        with pytest.raises(PacError, match="name it eps"):
            read(1 - epsilon)
    assert prove(epsilon**3 > 0, assume="ε > 0").verdict == "proved"
