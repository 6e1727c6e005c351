"""A finite model is a real one, and says nothing of what it does not hold."""

import pytest
from flint import fmpq

from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel.language import card, equal, total
from symbolic_pac.kernel.numbers import UnsureError, enclose
from symbolic_pac.kernel.terms import FALSE, Term, apply, call, num, var
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.theory.sampling import Model, failure, ground
from symbolic_pac.theory.written import (
    empirical_risk,
    expect,
    independent_family,
    pr,
    random,
    risk,
    sample,
)

h, g, H, S = var("h"), var("g"), var("H"), sample(num(2))
PARTS = {
    "weights": (fmpq(1, 4), fmpq(3, 4)),
    "size": 2,
    "hypotheses": {h: (1, 0)},
    "classes": {H: ((1, 0), (0, 0))},
    "values": {"X": (0, 5)},
}
MODEL, FITS = Model(**PARTS), equal(empirical_risk(h, S), 0)


def test_a_failure_meets_every_assumption():
    assert enclose(ground(pr(FITS), MODEL, {})) == fmpq(9, 16)
    assert failure(Claim((risk(h) > 0,), pr(FITS) <= num(1, 2)), MODEL, {})
    assert not failure(Claim((risk(h) > num(1, 2),), pr(FITS) <= num(1, 2)), MODEL, {})
    assert not failure(Claim((), pr(FITS) <= 1), MODEL, {})


@pytest.mark.parametrize(
    "change",
    [
        {"weights": (fmpq(1, 4), fmpq(1, 4))},
        {"weights": (fmpq(2), fmpq(-1))},
        {"hypotheses": {h: (2, 0)}},
        {"hypotheses": {h: (1, 0, 0)}},
        {"size": 0},
        {"classes": {H: ((1, 0), (1, 0))}},
        {"observed": (0,)},
        {"observed": (0, 2)},
    ],
    ids=str,
)
def test_what_is_no_model(change):
    with pytest.raises(RejectedError):
        Model(**PARTS | change)


@pytest.mark.parametrize(
    "term",
    [
        apply("sup", g, apply("subset", var("f"), H, FALSE), risk(g)),
        card(var("G")),
        risk(g),
        apply("sup", g, H, call("g", num(1))),
        Term("expect", (random("X"),), "over Q"),
        apply("sum", var("m"), 1, 2, pr(equal(empirical_risk(h, sample(var("m"))), 0))),
        empirical_risk(h, S),
        pr(equal(empirical_risk(h, sample(num(3))), 0)),
        pr(equal(empirical_risk(h, sample(num(2), "T")), 0)),
        apply("growth", H, -1),
    ],
    ids=repr,
)
def test_what_a_model_leaves_open(term):
    with pytest.raises(UnsureError):
        ground(term, MODEL, {})


def test_the_sample_has_the_size_that_the_point_gives_it():
    m = var("m")
    claim = Claim((), pr(equal(empirical_risk(h, sample(m)), 0)) <= 1 / m)
    assert failure(claim, MODEL, {"m": num(2)}) == (num(9, 16) <= 1 / num(2))
    assert not failure(claim, MODEL, {"m": num(3)})


def test_a_learner_takes_the_worst_minimiser_of_the_sample_at_hand():
    learned = random("A")
    model = Model(**PARTS, learners={learned: H}, observed=(1, 1))
    assert ground(risk(learned), model, {}) == ground(risk(apply("row", 1, 0)), model, {})
    assert ground(pr(risk(learned) > 0), model, {}) == num(9, 16)


def test_a_large_sample_is_listed_in_one_order():
    i, model = var("i"), Model(**PARTS | {"size": 40})
    draws = apply("range", 1, 40), random("X", i)
    claim = Claim((independent_family(i, *draws),), expect(total(i, *draws)) <= 0)
    assert failure(claim, model, {}) == (num(150) <= 0)


def test_too_many_samples_are_not_listed():
    with pytest.raises(UnsureError, match="too many"):
        ground(pr(random("X", num(1)) > 0), Model(**PARTS | {"size": 13}), {})
