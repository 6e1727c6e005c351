import json
from itertools import pairwise

import pytest

from symbolic_pac.kernel.numbers import enclose, holds
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.prover import find_counterexample
from symbolic_pac.prover.solve import best_constant, closed_form, exact_form, solve
from symbolic_pac.syntax import parse, to_text

RANGES = tuple(
    map(parse, ["eps > 0", "eps < 1", "delta > 0", "delta < 1", "m >= 1", "H >= 1", "d >= 1"])
)
DOUBLE_SAMPLING = "2*(2*e*m/d)^d*2^(-eps*m/2) <= delta"


@pytest.mark.parametrize(
    ("relation", "name", "expected"),
    [
        ("H*(1 - eps)^m <= delta", "m", "m >= (log(H) + log(1/delta))/eps"),
        ("H*(1 - eps)^m <= delta", "eps", "eps >= (log(H) + log(1/delta))/m"),
        ("H*exp(-eps*m) <= delta", "delta", "delta >= H*exp(-eps*m)"),
        ("H*exp(-eps*m) <= delta", "H", "H <= delta*exp(eps*m)"),
        ("1 - H*exp(-eps*m) > 1 - delta", "m", "m > (log(H) + log(1/delta))/eps"),
        ("2*H*exp(-2*m*eps^2) <= delta", "m", "m >= log(2*H/delta)/(2*eps**2)"),
        ("2*H*exp(-2*m*eps^2) <= delta", "eps", "eps >= sqrt(log(2*H/delta)/(2*m))"),
        ("4*(1 - eps/4)^m <= delta", "m", "m >= 4*log(4/delta)/eps"),
        ("3^d*(1 - eps)^m <= delta", "m", "m >= (d*log(3) + log(1/delta))/eps"),
        ("2^(2^d)*(1 - eps)^m <= delta", "m", "m >= (2**d*log(2) + log(1/delta))/eps"),
        ("1/(4*m*eps^2) <= delta", "m", "m >= 1/(4*delta*eps**2)"),
        ("m >= 10*log(m)", "m", "m >= 20*log(10)"),
        ("m*log(m) >= H", "m", "m >= 2*H/log(1 + H)"),
        ("m^2 - 10*m + 16 >= 0", "m", "m >= 8"),
        (DOUBLE_SAMPLING, "m", "m >= 4*(d*log(8/(eps*log(2)), 2) + log(2/delta, 2))/eps"),
        (DOUBLE_SAMPLING, "eps", "eps >= 2*(d*log(2*E*m/d, 2) + log(2/delta, 2))/m"),
        (
            "4*(2*e*m/d)^d*exp(-m*eps^2/8) <= delta",
            "m",
            "m >= 16*(d*log(32/eps**2) + log(4/delta))/eps**2",
        ),
        (
            "m >= 8/eps^2*log(4*((2*m)^d + 1)/delta)",
            "m",
            "m >= 16*(d*log(16*d/eps**2) + log(8/delta))/eps**2",
        ),
        (
            "exp(-eps*m) + exp(-eps^2*m) <= delta",
            "m",
            "m >= Max(log(2/delta)/eps, log(2/delta)/eps**2)",
        ),
    ],
)
def test_closed_forms_are_proved_and_read_like_the_textbook(relation, name, expected):
    found = closed_form(parse(relation), name, RANGES)
    assert to_text(found.condition) == expected
    assert found.theorem.conclusion == parse(relation)
    assert set(found.theorem.assumptions) <= {*RANGES, found.condition}


@pytest.mark.parametrize(
    ("target", "suffices"),
    [
        ("4/eps*(d*log(12/eps, 2) + log(2/delta, 2))", True),
        ("Max(4/eps*log(2/delta, 2), 8*d/eps*log(13/eps, 2))", True),
        ("2/eps*(d*log(1/eps, 2) + log(2/delta, 2))", False),
    ],
)
def test_a_target_is_proved_or_refused(target, suffices):
    found = closed_form(parse(DOUBLE_SAMPLING), "m", RANGES, target=parse(target))
    assert (found and found.bound) == (parse(target) if suffices else None)


def test_each_step_shown_implies_the_one_before():
    target = parse("Max(4/eps*log(2/delta, 2), 8*d/eps*log(13/eps, 2))")
    found = closed_form(parse(DOUBLE_SAMPLING), "m", RANGES, target=target)
    for above, below in pairwise([parse(DOUBLE_SAMPLING), *(s.formula for s in found.steps)]):
        assert not find_counterexample(Claim((*RANGES, below), above))


def test_a_necessary_form_follows_from_the_relation():
    relation, target = parse("(1 - eps)^m <= delta"), parse("(1 - eps)*log(1/delta)/eps")
    found = closed_form(relation, "m", RANGES, necessary=True, target=target)
    assert found.theorem.conclusion == (parse("m") >= target)
    assert set(found.theorem.assumptions) <= {*RANGES, relation}
    assert not closed_form(relation, "m", RANGES, necessary=True, target=parse("log(1/delta)/eps"))


@pytest.mark.parametrize(
    ("relation", "name"),
    [
        (DOUBLE_SAMPLING, "m"),
        ("H*(1 - eps)^m <= delta", "eps"),
        ("m >= (d*log(1/eps) + log(1/delta))/eps", "eps"),
        ("m*log(m) >= H", "m"),
        ("sqrt(2*d*H/m) + 2*H/m <= eps", "m"),
        ("exp(-m*eps^2/(2*d + eps)) <= delta", "eps"),
    ],
)
def test_the_relation_turns_true_at_the_exact_form(relation, name):
    values = {"eps": "0.1", "delta": "0.05", "m": "5000", "H": "77", "d": "4"}
    point = {x: parse(value) for x, value in values.items()}
    boundary = parse(str(float(enclose(exact_form(parse(relation), name, RANGES), point))))
    assert holds(parse(relation), {**point, name: boundary * parse("1.000001")}) is True
    assert holds(parse(relation), {**point, name: boundary * parse("0.999999")}) is False


def test_a_proviso_is_stated_and_respected():
    relation = parse("r + sqrt(L/m) <= eps")
    assert [to_text(p) for p in solve(relation, "m").provisos] == ["eps - r > 0"]
    hopeless = solve(relation, "m", point={"r": parse("0.2"), "L": parse("1"), "eps": parse("0.1")})
    assert (hopeless.closed_form, hopeless.exact, hopeless.threshold) == (None, None, None)
    assert hopeless.intervals == ()


def test_the_best_constant_of_double_sampling():
    claim = Claim((parse("eps > 0"), parse("eps <= 1")), parse("log(C/eps, 2) <= C^2/(16*e*eps)"))
    bracket = best_constant(claim, "C")
    assert (bracket.fails_at, bracket.holds_at) == (parse("12.61"), parse("12.611"))


def test_a_best_constant_that_is_a_largest_one(pac):
    done = pac("solve", "c*x <= exp(x)", "--for", "c", "--best", "--digits", 3, "--format", "json")
    data = json.loads(done.stdout)
    assert (data["holds_at"], data["fails_at"]) == ("2.71", "2.72")


@pytest.mark.parametrize("relation", ["m >= 10*log(m)", "m = 10 ln m"])
def test_the_command_takes_the_far_root(pac, relation):
    data = json.loads(pac("solve", relation, "--for", "m", "--format", "json").stdout)
    assert data["closed_form"] == "20*log(10)"
    assert data["exact"] == "-10*LambertW(-1/10, -1)"
    assert data["threshold"] == 36


def test_a_dimension_is_solved_for_on_its_first_stretch():
    point = {"m": parse("5000"), "eps": parse("0.1"), "delta": parse("0.05")}
    assert solve(parse(DOUBLE_SAMPLING), "d", point=point).up_to == 24


def test_an_upper_limit_has_a_largest_integer(pac):
    done = pac("solve", "3^n*exp(-ε*m) <= δ", "--for", "n", "ε=10%", "δ=0.05", "m=140")
    assert "it holds at n = 10, and at no larger integer" in done.stdout


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["m + 1", "--for", "m"], 2, "no inequality"),
        (["m >= 1", "--for", "n"], 2, "n is not in the relation, which has m"),
        (["m >= a", "--for", "m", "b=1"], 2, "b is not in the relation"),
        (["m >= a", "--for", "m", "m=1"], 2, "m is the unknown"),
        (["m >= a", "--for", "m", "a=1/0"], 2, "the value of a is undefined"),
        (["m >= a", "--for", "m", "a=b"], 2, "must be a number"),
        (["m >= a", "--for", "m", "a=2", "--assume", "a < 1"], 2, "break assumption 1"),
        (["m^m >= a + m!", "--for", "m"], 3, "no closed form was proved"),
    ],
)
def test_refusals(pac, words, status, message):
    done = pac("solve", *words)
    assert done.returncode == status
    assert message in done.stdout + done.stderr
