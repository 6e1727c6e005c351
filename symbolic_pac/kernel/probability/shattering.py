"""Cited theorems about a whole class: growth, second samples, Rademacher averages, ERM."""

from __future__ import annotations

from symbolic_pac.kernel.logic import require_arbitrary
from symbolic_pac.kernel.probability.concentration import stable
from symbolic_pac.kernel.probability.counting import binomial_sum
from symbolic_pac.kernel.probability.table import _cite
from symbolic_pac.kernel.probability.vocabulary import (
    binding,
    card,
    drawn,
    empirical_risk,
    equal,
    expect,
    finite,
    ghost,
    integer,
    member,
    pr,
    require_fixed,
    risk,
    sources,
)
from symbolic_pac.kernel.terms import Term, apply, num, var
from symbolic_pac.kernel.theorem import Theorem, _mint, require


def growth(hypotheses: Term, points: Term) -> Term:
    return apply("growth", hypotheses, points)


def finite_dimension(hypotheses: Term) -> Term:
    return apply("finite_dimension", hypotheses)


def sauer_shelah(hypotheses: Term, points: Term, dimension: Term) -> Theorem:
    conditions = [finite_dimension(hypotheses), apply("vcdim", hypotheses) <= dimension]
    conditions.append(integer(dimension))
    conclusion = growth(hypotheses, points) <= binomial_sum(points, dimension)
    return _cite("sauer-shelah", [*conditions, integer(points), points >= 0], conclusion)


def shattered(hypotheses: Term, points: Term) -> Theorem:
    """By the definition of the dimension."""
    conditions = [integer(points), points >= 1, points <= apply("vcdim", hypotheses)]
    return _mint(conditions, equal(2**points, growth(hypotheses, points)))


def labellings(hypotheses: Term, points: Term) -> Theorem:
    """Each labelling takes a hypothesis of its own."""
    return _mint([finite(hypotheses)], growth(hypotheses, points) <= card(hypotheses))


def all_labellings(hypotheses: Term, points: Term) -> Theorem:
    return _mint([integer(points), points >= 0], growth(hypotheses, points) <= 2**points)


def some_labelling(hypotheses: Term, points: Term, example: Term) -> Theorem:
    conditions = [member(example, hypotheses), integer(points), points >= 0]
    return _mint(conditions, growth(hypotheses, points) >= 1)


def _class(h: Term, hypotheses: Term, examples: Term, *parameters: Term) -> list[Term]:
    require(examples.op == "sample", "this needs the learner's sample")
    require_fixed("the class and the deviation", hypotheses, *parameters)
    require_arbitrary(h, [hypotheses, examples, *parameters])
    return drawn(examples)


def symmetrization(event: Term, confirmation: Term) -> Theorem:
    """A hypothesis that the sample picks is confirmed by a second sample half of the time."""
    h, hypotheses, body = binding(event, "exists")
    require_fixed("the class", hypotheses)
    require(all(s.op == "sample" for s in sources(body)), "the event must be about the sample")
    require(all(s.op == "ghost" for s in sources(confirmation)), "this needs a second sample")
    likely = apply("forall", h, hypotheses, pr(confirmation) >= num(1, 2))
    both = apply("exists", h, hypotheses, apply("and", body, confirmation))
    return _cite("symmetrization", [likely], pr(event) <= 2 * pr(both))


def deviates(h: Term, hypotheses: Term, examples: Term, gap: Term) -> Term:
    return apply("exists", h, hypotheses, apply("abs", risk(h) - empirical_risk(h, examples)) > gap)


def samples_differ(h: Term, hypotheses: Term, examples: Term, gap: Term) -> Term:
    difference = empirical_risk(h, examples) - empirical_risk(h, ghost(examples.args[0]))
    return apply("exists", h, hypotheses, apply("abs", difference) > gap)


def symmetrization_of_gap(h: Term, hypotheses: Term, examples: Term, gap: Term) -> Theorem:
    conditions = [*_class(h, hypotheses, examples, gap), gap > 0, examples.args[0] * gap**2 >= 2]
    doubled = 2 * pr(samples_differ(h, hypotheses, examples, gap / 2))
    return _cite(
        "symmetrization", conditions, pr(deviates(h, hypotheses, examples, gap)) <= doubled
    )


def random_split(
    h: Term, hypotheses: Term, examples: Term, size: Term, share: Term, count: Term
) -> Theorem:
    """The chance that `count` mistakes, or more, all fall into a second sample of this size."""
    conditions = _class(h, hypotheses, examples, size, share, count) + drawn(ghost(size))
    conditions += [integer(count), count >= 0, count <= size, count - 1 < share * size]
    i, total = var("i"), 2 * size if examples.args[0] == size else examples.args[0] + size
    require_arbitrary(i, [total, count])
    split = apply(
        "and", equal(empirical_risk(h, examples), 0), empirical_risk(h, ghost(size)) >= share
    )
    bound = growth(hypotheses, total) * apply("prod", i, 0, count - 1, (size - i) / (total - i))
    return _cite("exchangeability", conditions, pr(apply("exists", h, hypotheses, split)) <= bound)


def random_swaps(h: Term, hypotheses: Term, examples: Term, gap: Term) -> Theorem:
    conditions, size, v = _class(h, hypotheses, examples, gap), examples.args[0], var("v")
    require_arbitrary(v, [size, gap])
    swapped = apply("abs", apply("signed_mean", v, apply("signs", size))) > gap
    bound = growth(hypotheses, 2 * size) * apply("sup", v, apply("cube", size), pr(swapped))
    conclusion = pr(samples_differ(h, hypotheses, examples, gap)) <= bound
    return _cite("exchangeability", [*conditions, gap >= 0], conclusion)


def worst_gap(h: Term, hypotheses: Term, examples: Term) -> Term:
    return apply("sup", h, hypotheses, risk(h) - empirical_risk(h, examples))


def bounded_differences(
    h: Term, hypotheses: Term, examples: Term, gap: Term | None = None
) -> Theorem:
    """For the largest gap between the two errors, taken either way round or in size."""
    true, seen = risk(h), empirical_risk(h, examples)
    gaps = [true - seen, seen - true, abs(true - seen), abs(seen - true)]
    require(gap is None or gap in gaps, "this needs the gap between the two errors")
    conclusion = stable(apply("sup", h, hypotheses, gap or gaps[0]), 1 / examples.args[0])
    return _cite("bounded-differences", _class(h, hypotheses, examples), conclusion)


def stable_complexity(hypotheses: Term, examples: Term) -> Theorem:
    """`sample_rademacher(H, S)` is the Rademacher complexity on this sample."""
    require_fixed("the class", hypotheses)
    conclusion = stable(apply("sample_rademacher", hypotheses, examples), 1 / examples.args[0])
    return _cite("bounded-differences", drawn(examples), conclusion)


def mean_complexity(hypotheses: Term, examples: Term) -> Theorem:
    """By definition."""
    require_fixed("the class", hypotheses)
    mean = expect(apply("sample_rademacher", hypotheses, examples))
    return _mint(drawn(examples), equal(apply("rademacher", hypotheses, examples.args[0]), mean))


def symmetrization_of_mean(h: Term, hypotheses: Term, examples: Term) -> Theorem:
    """`rademacher(H, m)` is the Rademacher complexity of the losses of H on m examples."""
    complexity = apply("rademacher", hypotheses, examples.args[0])
    conclusion = expect(worst_gap(h, hypotheses, examples)) <= 2 * complexity
    return _cite("symmetrization", _class(h, hypotheses, examples), conclusion)


def massart(best: Term, radius: Term) -> Theorem:
    """For the supremum of `signed_mean` over a set of vectors, each with one entry a sign."""
    v, vectors, body = binding(best, "sup")
    require(body.op == "signed_mean" and body.args[0] == v, "this needs a Rademacher average")
    require(body.args[1].op == "signs", "this needs fair signs")
    size = body.args[1].args[0]
    require_fixed("the set of vectors", vectors, radius, size)
    require_arbitrary(v, [radius, size])
    short = apply("forall", v, vectors, apply("norm", v) <= radius)
    conditions = [finite(vectors), card(vectors) >= 1, short, integer(size), size >= 1]
    bound = radius * apply("sqrt", 2 * apply("log", card(vectors))) / size
    return _cite("massart", conditions, expect(best) <= bound)


def massart_for_class(hypotheses: Term, size: Term) -> Theorem:
    """Centred 0-1 losses have norm sqrt(m)/2."""
    count = growth(hypotheses, size)
    bound = apply("sqrt", apply("log", count) / (2 * size))
    conditions = [integer(size), size >= 1, count >= 1]
    return _cite("massart", conditions, apply("rademacher", hypotheses, size) <= bound)


def erm_decomposition(h: Term, hypotheses: Term, examples: Term, best: Term, gap: Term) -> Theorem:
    """If the minimiser `best` is worse than need be by more than `gap`, some risk is far off."""
    require_arbitrary(h, [hypotheses, examples, best, gap])
    least = apply(
        "forall", h, hypotheses, empirical_risk(best, examples) <= empirical_risk(h, examples)
    )
    excess = risk(best) > apply("inf", h, hypotheses, risk(h)) + gap
    conditions = [member(best, hypotheses), least, excess]
    return _cite("erm-decomposition", conditions, deviates(h, hypotheses, examples, gap / 2))
