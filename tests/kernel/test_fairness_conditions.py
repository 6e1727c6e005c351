"""Each form of premise that could hide a derivation's work is refused, whatever the parameters."""

import pytest

from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel.language import card, equal, member
from symbolic_pac.kernel.terms import apply, var
from symbolic_pac.theory.fairness import demands
from symbolic_pac.theory.written import (
    empirical_risk,
    frequency,
    mass,
    pr,
    random,
    risk,
    sample,
    surely,
)

eps, g, h, m, r, H, R = map(var, ("eps", "g", "h", "m", "r", "H", "R"))
S, LEARNER = sample(m), random("A")
OWN, RIVAL = empirical_risk(LEARNER, S), empirical_risk(h, S)
MISSED, FAILS = equal(frequency(r, S), 0), risk(LEARNER) > eps


def each(body, indices=H):
    return apply("forall", h, indices, body)


def blame(miss=None, failure=FAILS, regions=R):
    return apply("implies", failure, miss or apply("exists", r, regions, MISSED))


def heavy(condition):
    return blame(regions=apply("subset", r, R, condition))


def unseen(miss=MISSED, region=r):
    return risk(LEARNER) <= apply("sum_over", r, apply("subset", r, R, miss), mass(region))


FAIR = [blame(), heavy(mass(r) > eps), unseen(), each(OWN <= RIVAL), equal(OWN, 0)]
UNFAIR = {
    "a probability": (pr(FAILS) <= eps,),
    "a mean over samples": (apply("rademacher", H, m) <= eps,),
    "a rival alone": (member(LEARNER, apply("subset", g, H, eps <= RIVAL)),),
    "a random set": (each(OWN <= RIVAL, random("B")),),
    "a set chosen by errors": (each(OWN <= RIVAL, apply("subset", g, H, risk(g) > eps)),),
    "a family of implications": (each(blame()),),
    "a family of bounds": (each(unseen()),),
    "a sum of errors": (apply("sum", h, 1, m, risk(h)) <= eps,),
    "a tie with every rival": (each(equal(RIVAL, OWN)),),
    "a gap to every rival": (each(apply("ne", RIVAL, OWN)),),
    "a rival on the learner's side": (each(OWN + RIVAL <= 1),),
    "the learner on the rival's side": (each(OWN <= RIVAL + OWN),),
    "a set of masses": (blame(), member(mass(r), H)),
    "a multiple of a mass": (blame(), eps <= 2 * mass(r)),
    "a mass by a mass": (blame(), mass(r) >= mass(g)),
    "a set of another kind": (blame(regions=apply("choices", m, m)),),
    "a size of a subset": (blame(), card(apply("subset", r, R, r > 0)) <= 0),
    "a small error": (blame(failure=risk(LEARNER) < eps),),
    "a level that is no parameter": (blame(failure=risk(LEARNER) > card(H)),),
    "light regions": (heavy(mass(r) < eps),),
    "regions by name": (heavy(r > eps),),
    "a threshold by a mass": (heavy(mass(r) > mass(g)),),
    "a miss of many": (unseen(apply("or", MISSED)),),
    "the mass of another region": (unseen(region=g),),
    "a miss in another sample": (
        risk(apply("trained", S, g)) <= unseen(equal(frequency(r, sample(m, "T")), 0)).args[1],
    ),
}


def demanded(premise, *others):
    return demands(surely(premise), [surely(premise), *others])


@pytest.mark.parametrize("premise", FAIR, ids=repr)
def test_a_fair_premise_asks_only_what_needs_no_sample(premise):
    assert "sample" not in repr([claim.assumptions for claim in demanded(premise)])


@pytest.mark.parametrize("form", UNFAIR)
def test_an_unfair_premise_is_refused(form):
    with pytest.raises(RejectedError):
        demanded(*UNFAIR[form])


def test_failure_is_not_blamed_on_two_misses_at_once():
    with pytest.raises(RejectedError, match="several misses"):
        demanded(blame(apply("and", MISSED, equal(frequency(g, S), 0))))
