"""The best value of a parameter: the right answers, and no answer where there is none."""

import json

import pytest
import sympy

from symbolic_pac import PacError, minimise
from symbolic_pac.derive import Derivation, sqrt, symbols
from symbolic_pac.derive.errors import DerivationError
from symbolic_pac.prover.budget import DEFAULT
from symbolic_pac.prover.optima.guesses import Guess
from symbolic_pac.prover.optima.problems import Problem
from symbolic_pac.prover.optima.proofs import confirmed
from symbolic_pac.reports.optima import optimum_data
from symbolic_pac.syntax import parse


def answer(*question, **options):
    return optimum_data(minimise(*question, **options))


@pytest.mark.parametrize(
    ("question", "at", "value"),
    [
        (("exp(-t*eps + t^2/(8m))", "t"), "4*eps*m", "exp(-2*m*eps**2)"),
        (("D^2/(2 eta) + eta G^2 T/2", "eta"), "D/(G*sqrt(T))", "D*G*sqrt(T)"),
        ((r"\frac{s^2 + u^2}{(t + u)^2}", "u"), "s**2/t", "s**2/(s**2 + t**2)"),
        (
            ("exp(-t*x)*(1 - 2*t)^(-k/2)", "t", ["0 < t < 1/2", "x > k"]),
            "(1 - k/x)/2",
            "(k/x)**(-k/2)*exp((k - x)/2)",
        ),
        (
            ("v*t/(1 - c*t) + x/t", "t", "t < 1/c"),
            "sqrt(x)/(c*sqrt(x) + sqrt(v))",
            "c*x + 2*sqrt(v*x)",
        ),
        (("log(1/delta)/t + t", "t"), "sqrt(log(1/delta))", "2*sqrt(log(1/delta))"),
        (("max(a/x, b*x)", "x"), "sqrt(a/b)", "sqrt(a*b)"),
        (("x + 1/x", "x", "x >= 2"), "2", "5/2"),
        (("x^3 - 3*x", "x", "-3 <= x <= 3"), "-3", "-18"),
        (("sqrt(x - 2) + x", "x"), "2", "2"),
        (("x^2", "x", "x <= -2 or x >= 1"), "1", "1"),
    ],
)
def test_a_closed_form(question, at, value):
    found = answer(*question)
    assert (found["verdict"], found["at"], found["minimum"]) == ("proved", at, value)


def test_an_edge_of_the_ranges_is_named():
    assert answer("ln(n)/eta + eta*T/8", "eta")["provisos"] == ["n > 1"]
    at_the_edge = answer("ln(n)/eta + eta*T/8", "eta", values={"n": 1})
    assert (at_the_edge["at"], at_the_edge["minimum"]) == (None, "0")


@pytest.mark.parametrize(
    ("question", "maximum", "value", "towards"),
    [
        (("a + 1/x", "x"), False, "a", "oo"),
        (("log(x)", "x"), False, "-oo", "0"),
        (("1/(x - 1)", "x"), False, "-oo", "1"),
        (("x/(1 + x)", "x"), True, "1", "oo"),
        (("x^3 - x", "x", "x > -oo"), True, "oo", "oo"),
        (("x^2", "x", "1 < x < 2"), True, "4", "2"),
    ],
)
def test_a_value_that_is_not_attained(question, maximum, value, towards):
    found = answer(*question, maximum=maximum)
    assert (found["attained"], found["at"], found["towards"]) == (False, None, towards)
    assert found["maximum" if maximum else "minimum"] == value


def test_cases_give_no_single_answer():
    found = answer("a/x + b*x", "x", "0 < x <= 1")
    assert (found["verdict"], found["at"], found["minimum"]) == ("proved", None, None)
    cases = {(case["at"], case["minimum"]) for case in found["cases"]}
    assert cases == {("sqrt(a/b)", "2*sqrt(a*b)"), ("1", "a + b")}


def test_an_enclosure_holds_the_true_values():
    x = sympy.Symbol("x")
    f = x**2 + sympy.exp(-x) + 1 / x
    place = sympy.nsolve(f.diff(x), x, 1, prec=40)
    ends = answer(f, x)["enclosure"]
    for key, truth in (("at", place), ("minimum", f.subs(x, place))):
        low, high = map(sympy.Rational, ends[key])
        assert low < truth < high < low + 1e-8


@pytest.mark.parametrize(
    ("question", "maximum", "at"),
    [
        (("k/1000 + 1/k", "k"), False, "32"),
        (("k^(1/k)", "k"), True, "3"),
        (("(k - 5/2)^2", "k", "k > 3"), False, "4"),
    ],
)
def test_an_integer(question, maximum, at):
    assert answer(*question, integer="k", maximum=maximum)["at"] == at


@pytest.mark.parametrize(
    ("question", "options"),
    [
        (("h^2 + h + 1/(n*h)", "h"), {}),
        (("k/n + 1/k", "k"), {"integer": "k"}),
    ],
)
def test_undecided_says_what_would_help(question, options):
    found = answer(*question, **options)
    assert (found["verdict"], found["at"], found["minimum"]) == ("undecided", None, None)
    assert "give values for n" in found["reason"]


@pytest.mark.parametrize(
    ("expression", "given", "place", "side"),
    [
        ("x^3 - 3*x", ["x >= -3"], "1", 0),  # only a local minimum
        ("(x - 1)^2", ["x >= 2"], "1", 0),  # out of range
        ("x", ["x > 0"], "0", 0),  # an open end
        ("x", ["x >= 0"], "0", 1),  # attained after all
        ("x", ["x > 1"], "0", 1),  # approached from outside the range
        ("x^2", ["x > 0"], "1", -1),
        ("1/x", ["integer(x)", "x >= 1"], "2", 0),
        ("(x - 1/3)^2", ["integer(2*x)"], "1/3", 0),
    ],
)
def test_a_wrong_guess_is_not_confirmed(expression, given, place, side):
    problem = Problem(parse(expression), "x", tuple(map(parse, given)), False, DEFAULT)
    assert confirmed(problem, Guess(parse(place), side), [{}]) is None


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("x<=1 --over x", "is a statement"),
        ("x+1 --over y", "y is not in the expression"),
        ("x+1 --over x x=2", "give it no value"),
        ("x --over x --assume x", "is not a condition"),
        ("x --over x --assume x>2 --assume x<1", "no x is in range"),
        ("x+1/a --over x a=0", "undefined"),
    ],
)
def test_a_bad_question(pac, words, message):
    done = pac("minimise", *words.split())
    assert (done.returncode, message in done.stderr) == (2, True)


def test_the_command(pac):
    done = pac("minimize", "p(1-p)", "--over", "p", "--maximum", "--format", "json")
    found = json.loads(done.stdout)
    assert (found["at"], found["maximum"], found["minimum"]) == ("1/2", "1/4", None)
    assert r"\inf_{x}" in pac("minimise", "1/x", "--over", "x", "--format", "latex").stdout
    assert pac("minimise", "x^2 + x + a/x", "--over", "x").returncode == 3
    with pytest.raises(PacError, match="must be a number"):
        minimise("a*x", "x", values={"a": "b"})


def test_a_step_discharges_the_parameter():
    a, b, eta = symbols("a b eta")

    def chain(*given):
        return Derivation(sqrt(a * b), [b > 0, eta > 0, *given]).step("<=", a / eta + b * eta)

    best = chain(a > 0).minimise(eta)
    assert best.lines[-1] == 2 * sqrt(a * b)
    assert "eta" not in repr(best.theorem.assumptions)
    with pytest.raises(DerivationError, match="depends on whether a > 0"):
        chain(a >= 0).minimise(eta)
    with pytest.raises(DerivationError, match="no free parameter"):
        chain(a > 0).minimise(a)


def test_a_long_closed_form_does_not_hide_its_number(pac):
    bound = "0.1/(1 - a/2) + (5 + ln(2*sqrt(1000)/0.05))/(1000*a*(1 - a/2))"
    done = pac("minimise", bound, "--over", "a", "--assume", "0 < a < 2")
    assert "Minimum:  ≈ 0.162897" in done.stdout
    assert "a ≈ 0.386115" in done.stdout
