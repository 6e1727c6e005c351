"""The kernel's terms of sets and probability, as functions that build them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from symbolic_pac.kernel.terms import (
    TRUE,
    Operand,
    Term,
    apply,
    binder,
    call,
    free_variables,
    fresh,
)

Builder = Callable[..., Term]


def _builders(names: str, make: Callable[..., Term] = apply) -> list[Builder]:
    return [partial(make, name) for name in names.split()]


equal, unequal, both, either, integer = _builders("eq ne and or integer")
exp, log, sqrt, absolute = _builders("exp log sqrt abs")
member, finite, card, integers, interval = _builders("member finite card range interval_of")
indicator, at, choose, listing = _builders("indicator at choose tuple")
space, power, empirical, growth = _builders("space power empirical growth")
forall, exists, subset, function = _builders("forall exists subset function", binder)
total, product, sup, inf, bounded = _builders("sum prod sup inf bounded", binder)
mean, integrable, integral = _builders("mean integrable integral_over", binder)
SIGN, UNIVERSE = Term("sign"), Term("universe")


def symbol(name: str) -> Builder:
    """A function or a predicate that a theorem leaves open."""
    return partial(call, name)


def unused(name: str, *terms: Term) -> Term:
    return fresh(name, free_variables(listing(*terms)))


def probability(x: Term, law: Term, event: Term) -> Term:
    return mean(x, law, indicator(event))


def surely(x: Term, law: Term, formula: Term) -> Term:
    return forall(x, space(law), formula)


def whenever(x: Term, values: Term, condition: Term, formula: Term) -> Term:
    """Unlike an implication, this asks nothing where the condition is undefined."""
    return forall(x, subset(x, values, condition), formula)


def nonempty(collection: Term) -> Term:
    return exists(unused("x", collection), collection, TRUE)


def distributed(x: Term, law: Term, quantity: Term, its_law: Term) -> Term:
    return binder("distributed", x, law, listing(quantity, its_law))


def independent(x: Term, law: Term, *parts: Term) -> Term:
    return binder("mutual", x, law, listing(*parts))


def independent_family(x: Term, law: Term, index: Term, indices: Term, part: Term) -> Term:
    return binder("mutual", x, law, function(index, indices, part))


def mass(law: Term, region: Term) -> Term:
    z = unused("z", law, region)
    return probability(z, law, member(z, region))


def risk(law: Term, hypothesis: Term) -> Term:
    """Under the 0-1 loss. With an empirical law it is the training error."""
    return mass(law, apply("error_region", hypothesis))


def error(law: Term, guess: Term, target: Term, *points: Term) -> Term:
    """The mass on which two hypotheses differ; among `points`, a set of regions, if given."""
    z, x = (unused(name, law, guess, target, *points) for name in "zx")
    differ = member(z, apply("disagreement", guess, target))
    return probability(z, law, both(differ, exists(x, *points, member(z, x))) if points else differ)


def binomial_sum(top: Term, most: Term) -> Term:
    """The number of subsets of at most `most` out of `top` things."""
    i = unused("i", top, most)
    return apply("sum", i, 0, most, apply("binomial", top, i))


def stable(s: Term, law: Term, size: Term, quantity: Builder, change: Operand) -> Term:
    """Exchanging one draw of any sample s moves the quantity by at most `change`."""
    i, z = (unused(name, s, law, size, quantity(s), listing(change)) for name in "iz")
    moved = absolute(quantity(s) - quantity(apply("replaced", s, i, z))) <= change
    return surely(s, power(law, size), forall(i, integers(1, size), surely(z, law, moved)))
