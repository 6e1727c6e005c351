"""The closed list of premises."""

import pytest

from symbolic_pac.kernel.language import card, equal, member
from symbolic_pac.kernel.terms import FALSE, apply, call, var
from symbolic_pac.theory.premises import kind_of
from symbolic_pac.theory.written import (
    empirical_risk,
    expect,
    frequency,
    iid,
    mass,
    pr,
    random,
    risk,
    sample,
    surely,
)

a, h, m, t, H, R = map(var, "ahmtHR")
S = sample(m)
g, seen = call("g", S), empirical_risk(h, S)


@pytest.mark.parametrize(
    ("formula", "kind"),
    [
        (t > 0, "parameter"),
        (iid(S), "sample"),
        (card(H) <= 3**m, "class"),
        (mass(R) >= t, "mass"),
        (surely(member(g, H)), "learner"),
        (surely(equal(empirical_risk(g, S), 0)), "learner"),
        (surely(random("X") <= 1), "range"),
        (surely(apply("implies", risk(g) > t, equal(frequency(R, S), 0))), "implication"),
        (pr(risk(g) > t) <= a, None),
        (expect(risk(g)) <= a, None),
        (equal(expect(risk(g)), 0), None),
        (surely(risk(g) <= t), None),
        (surely(apply("forall", h, H, risk(h) <= seen + t)), None),
        (surely(apply("implies", risk(g) > t, FALSE)), None),
        (surely(member(g, apply("subset", h, H, risk(h) <= t))), None),
        (surely(seen <= t), None),
    ],
)
def test_premises_come_from_a_closed_list(formula, kind):
    assert kind_of(formula) == kind
