import json
from math import e, log, sqrt

import pytest
import sympy

from symbolic_pac.derive.catalogue import load
from symbolic_pac.derive.compare import compare
from symbolic_pac.errors import PacError

USUAL = {"eps": 0.1, "delta": 0.05}


def test_the_greatest_dimension_that_a_sample_affords():
    d = load("vc-realizable").solve("d").at(m=5000, **USUAL)
    assert [2 * (10000 * e / x) ** x * 2**-250 <= 0.05 for x in (d, d + 1)] == [True, False]


def test_the_conditions_of_the_steps_still_bind():
    # The last line alone is small for any d far above m.
    with pytest.raises(PacError, match="for no d"):
        load("vc-realizable").solve("d").at(m=60, **USUAL)


def test_a_result_without_a_target_takes_one():
    m = load("fast-rate").solve("m").at(bound=0.05, q=0.01, H=1000, delta=0.05)
    limits = [0.01 + sqrt(0.02 * log(20000) / x) + 2 * log(20000) / x for x in (m, m - 1)]
    assert limits[0] <= 0.05 < limits[1]
    # With no mistakes the limit is 1 - delta^(1/m).
    assert load("binomial-tail-inversion").solve("m").at(bound=0.01, q=0, H=1, delta=0.05) == 299


def test_a_lower_bound_and_a_tuned_bound():
    assert load("vc-lower-bound").solve("d").at(m=100, eps=0.1) == 321
    ghost = load("vc-realizable-ghost")
    d = ghost.solve("d").at(m=500, **USUAL)
    assert ghost.at(d=d, **USUAL) <= 500 < ghost.at(d=d + 1, **USUAL)


def test_formulas_as_values(pac):
    n = sympy.Symbol("n")
    closed = load("finite-realizable").at(H=3**n, **USUAL)
    assert float(closed.subs(dict.fromkeys(closed.free_symbols, 10))) == pytest.approx(139.8186)
    words = ["derive", "finite-realizable", "H=3^n", "eps=0.1", "delta=0.05", "--format", "json"]
    assert "3**n" in json.loads(pac(*words).stdout)["formula"]
    assert json.loads(pac(*words, "n=10").stdout)["m"] == 140
    assert json.loads(pac(*words, "m=1000").stdout)["value"] == str(int((100 - log(20)) / log(3)))


def test_the_larger_capacity_is_the_tighter():
    found = compare(["vc-realizable", "vc-realizable-ghost"], {**USUAL, "m": 2000}, variable="d")
    assert found.rows[0].tightest(*found.groups) == "vc-realizable-ghost"


def test_an_unknown_variable_is_refused_with_the_choices():
    with pytest.raises(PacError, match="one of H, bound, delta, m, q"):
        load("fast-rate").solve("z")


def test_a_narrow_window_is_found():
    eta = float(load("hedge").solve("eta").at(N=100, T=10000, bound=151.8))
    assert 151.799 < log(100) / eta + eta * 1250 <= 151.8
