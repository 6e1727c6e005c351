"""The paradoxes of Russell, Curry and Cantor stop at the step that takes a class for an object."""

import pytest

from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel import logic
from symbolic_pac.kernel.certificate import replay, write
from symbolic_pac.kernel.instances import abstraction
from symbolic_pac.kernel.language import (
    UNIVERSE,
    at,
    card,
    choose,
    equal,
    exists,
    finite,
    forall,
    function,
    integers,
    interval,
    member,
    subset,
)
from symbolic_pac.kernel.laws import stated
from symbolic_pac.kernel.terms import TRUE, apply, call, var
from tests.kernel.steps import proof

r, x, y, A, B = map(var, "rxyAB")
OUTSIDE_ITSELF = apply("not", member(x, x))
RUSSELL, CURRY = subset(x, UNIVERSE, OUTSIDE_ITSELF), function(x, UNIVERSE, at(x, x) + 1)
OUTSIDE_ITS_IMAGE = apply("not", member(x, choose(TRUE, x / (1 - abs(x)), x)))
CANTOR = subset(x, interval(-1, 1), OUTSIDE_ITS_IMAGE)


def use(name, **values):
    return logic.instantiate(stated(name), values)


def named_by_an_object(values):
    """Some r has these members, a claim in which their set no longer stands as an object."""
    same = forall(x, values, member(x, values))
    each = logic.generalise(logic.assume(member(x, values)), x, values)
    some = logic.witness(exists(r, UNIVERSE, forall(x, values, member(x, r))), values)
    assert each.conclusion == same
    return logic.cut(some, each, use("into-universe", c=values))


PARADOXES = {
    "Russell": lambda: use(
        "into-subset", A=UNIVERSE, c=RUSSELL, p=abstraction([x], OUTSIDE_ITSELF)
    ),
    "Curry": lambda: use("function-at", A=UNIVERSE, a=CURRY, f=abstraction([x], at(x, x) + 1)),
    "Cantor": lambda: use("into-interval", c=choose(TRUE, CANTOR, CANTOR)),
    "a name": lambda: logic.assume(equal(r, RUSSELL)),
    "an argument": lambda: logic.assume(call("p", RUSSELL)),
    "a witness": lambda: logic.witness(exists(r, UNIVERSE, TRUE), RUSSELL),
    "a case": lambda: logic.specialise(forall(r, UNIVERSE, finite(r)), RUSSELL),
    "a value": lambda: logic.assume(finite(at(function(x, A, RUSSELL), y))),
    "by analysis": lambda: logic.congruence(at(CURRY, 1), proof("", equal(CURRY, CURRY))),
    "by a variable": lambda: logic.instantiate(named_by_an_object(A), {"A": RUSSELL}),
    "by another variable": lambda: logic.instantiate(
        logic.instantiate(named_by_an_object(A), {"A": B}), {"B": RUSSELL}
    ),
    "by a function": lambda: logic.instantiate(
        named_by_an_object(call("F", y)), {"F": abstraction([y], RUSSELL)}
    ),
    "by a variable that became a function": lambda: logic.instantiate(
        logic.instantiate(named_by_an_object(A), {"A": call("F")}), {"F": abstraction([], RUSSELL)}
    ),
    "through a certificate": lambda: logic.instantiate(
        replay(write(named_by_an_object(A))), {"A": RUSSELL}
    ),
}


@pytest.mark.parametrize("route", PARADOXES)
def test_a_class_is_no_object(route):
    with pytest.raises(RejectedError, match="cannot be a member"):
        PARADOXES[route]()


def test_a_symbol_that_was_never_an_object_may_be_a_class():
    assert use("size", A=RUSSELL).conclusion.args[1] == (card(RUSSELL) >= 0)
    by_analysis = proof("", card(A) + 1 > card(A))
    assert logic.instantiate(by_analysis, {"A": RUSSELL}).conclusion.args[1] == card(RUSSELL)


def test_a_sequence_and_an_interval_are_objects():
    sequence = function(x, integers(1, y), x)
    assert use("into-universe", c=sequence).conclusion == member(sequence, UNIVERSE)
    assert not logic.instantiate(named_by_an_object(A), {"A": interval(0, 1)}).objects


def test_a_name_is_free_again_once_its_symbol_has_a_value():
    gone = logic.instantiate(named_by_an_object(A), {"A": integers(1, card(A))})
    assert named_by_an_object(A).objects == {("var", "A")} and not gone.objects
