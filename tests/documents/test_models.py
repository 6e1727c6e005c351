import pytest
from flint import fmpq

from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel.language import card, equal, finite, member
from symbolic_pac.kernel.numbers import UnsureError, enclose
from symbolic_pac.kernel.terms import apply, num, var
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.theory import written as say
from symbolic_pac.theory.sampling import Model, failure, ground

h, H, i, output = var("h"), var("H"), var("i"), say.random("g")
S, X = say.sample(num(3)), say.random("X", i)
total = apply("sum", i, 1, 3, X)
MODEL = Model(
    weights=(fmpq(3, 4), fmpq(1, 4)),
    size=3,
    hypotheses={h: (0, 1)},
    classes={H: ((0, 0), (0, 1), (1, 0))},
    learners={output: H},
    values={"X": (0, 2)},
)


@pytest.mark.parametrize(
    ("term", "value"),
    [
        (say.risk(h), fmpq(1, 4)),
        (say.pr(equal(say.empirical_risk(h, S), 0)), fmpq(27, 64)),
        (say.variance(say.empirical_risk(h, S)), fmpq(1, 16)),
        (say.expect(total), fmpq(3, 2)),
        (say.expect(apply("sum", i, 1, 3, i * X)), 3),
        (say.pr(say.random("X", num(1)) > say.random("X", num(2))), fmpq(3, 16)),
        (say.pr(say.risk(output) > 0), fmpq(28, 64)),
        (card(apply("subset", h, H, say.risk(h) > 0)), 2),
        (apply("growth", H, 5), 3),
        (apply("vcdim", H), 1),
    ],
)
def test_exact_values(term, value):
    assert enclose(ground(term, MODEL, {})) == value


def test_a_counterexample_must_meet_every_assumption():
    conclusion = say.risk(h) <= var("t")
    point = {"t": num(1, 10)}
    assert failure(Claim((member(h, H), say.iid(S)), conclusion), MODEL, point)
    assert not failure(Claim((say.surely(total > 0),), conclusion), MODEL, point)
    assert not failure(Claim((finite(var("G")),), conclusion), MODEL, point)


@pytest.mark.parametrize(
    "term", [say.empirical_risk(h, S), say.expect(say.empirical_risk(h, say.sample(num(4))))]
)
def test_what_the_model_does_not_fix_has_no_value(term):
    with pytest.raises(UnsureError):
        ground(term, MODEL, {})


def test_weights_must_add_up_to_one():
    with pytest.raises(RejectedError):
        Model((fmpq(1, 2),), 1)
