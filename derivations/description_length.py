"""Description length and structural risk."""

from symbolic_pac.derive.verbatim import *

from .counting import by_counting
from .uniform_convergence import by_random_swaps

p = function("p")
j, levels = symbols("j J")
SHARES = "the weights add up"
surprise = log(1 / p(h)) + log(1 / delta)


@result(
    "Short codes",
    source="After Blumer, Ehrenfeucht, Haussler and Warmuth (1987)",
    example="eps=0.1 delta=0.05 k=100",
    promise="realizable",
    scope="codes",
)
def description_length() -> Bound:
    """Occam's razor for the hypotheses that a prefix-free code writes in at most $k$ bits."""
    return by_counting(2**k, "Kraft's inequality")


@result(
    "Occam's razor with a prior",
    source="After McAllester (1999)",
    example="delta=0.05 m=1000 p=2^-100",
)
def description_length_prior() -> Bound:
    """In a countable class, a consistent hypothesis is as good as its weight is large."""
    setting, radius = [iid(S), weighted(h, H, p(h))], surprise / m
    bad = subset(h, H, err(h) > radius)
    each = (
        Derivation(Pr(consistent(h, S)), given=[setting, member(h, bad)])
        .apply(independence)
        .apply(one_minus_x)
        .step("<=", p(h) * delta, because="its error is large")
    )
    return (
        Derivation(
            Pr(exists(h, bad, consistent(h, S))), given=setting, lemmas=[each], where={"B": bad}
        )
        .apply(union_bound(weight=p(h), budget=delta), because=SHARES)
        .conclude(value=radius)
    )


@result(
    "Generalization with a prior",
    source="After McAllester (1999)",
    example="delta=0.05 m=1000 p=2^-100",
)
def description_length_agnostic() -> Bound:
    """In a countable class, the gap of each hypothesis is as small as its weight is large."""
    setting, radius = [iid(S), weighted(h, H, p(h))], sqrt(surprise / (2 * m))
    misleads = err(h) > err(h, S) + radius
    each = (
        Derivation(Pr(misleads), given=[setting, member(h, H)])
        .apply(hoeffding)
        .step("=", p(h) * delta)
    )
    return (
        Derivation(Pr(exists(h, H, misleads)), given=setting, lemmas=[each])
        .apply(union_bound(weight=p(h), budget=delta), because=SHARES)
        .conclude(value=radius)
    )


level, w, r = indexed("H"), indexed("w"), indexed("r")
large_gap = exists(h, level(j), Abs(err(h) - err(h, S)) > r(j))


def penalised(radius: Term, *conditions: object) -> list[object]:
    each = premise(forall(j, levels, Eq(r(j), radius)), "the radius of each class")
    return [iid(S), weighted(j, levels, w(j)), conditions, each]


def structural(classes: list[object], each: Derivation) -> Derivation:
    """`each` bounds the probability of a large gap in one class by its share."""
    chosen = random("j_hat")
    least = err(h_S, S) + r(chosen) <= err(h, S) + r(j)
    learner = [
        premise(And(member(chosen, levels), member(h_S, level(chosen))), "the learner's choice"),
        premise(forall(j, levels, forall(h, level(j), least)), "it minimises the penalised error"),
    ]
    beaten = exists(j, levels, exists(h, level(j), err(h_S) > err(h) + 2 * r(j)))
    return (
        Derivation(Pr(beaten), given=[classes, learner], lemmas=[each])
        .apply(monotonicity(event=exists(j, levels, large_gap)), because="one of two gaps is large")
        .apply(union_bound(weight=w(j), budget=delta), because=SHARES)
    )


@result(
    "Structural risk minimisation",
    source="After Vapnik (1982); Shalev-Shwartz and Ben-David (2014)",
)
def srm() -> Derivation:
    """Penalise each of countably many finite classes by its radius. The minimiser then competes
    with every member of every class."""
    sizes = premise(forall(j, levels, And(*finite(level(j)).formulas, card(level(j)) >= 1)))
    classes = penalised(sqrt(log(2 * card(level(j)) / (w(j) * delta)) / (2 * m)), sizes)
    each = (
        Derivation(Pr(large_gap), given=[classes, member(j, levels)])
        .apply(union_bound)
        .apply(hoeffding)
        .apply(worst_case, because="the terms are equal")
        .step("=", w(j) * delta, because="the choice of radius")
    )
    return structural(classes, each)


@result("Structural risk minimisation, by dimension", source="After Vapnik (1982)")
def srm_vc() -> Derivation:
    """The same for classes of any finite dimensions, with the radius of uniform convergence."""
    size = indexed("d")(j)
    counts = And(*dimension(level(j), size).formulas, integer(size), size >= 1, 2 * m >= size)
    budget = size * log(2 * e * m / size) + log(4 / (w(j) * delta))
    classes = penalised(sqrt(8 * budget / m), premise(forall(j, levels, counts)))
    one = [classes, member(j, levels)]
    positive = Fact(budget >= 1, given=one)
    each = by_random_swaps(Derivation(Pr(large_gap), given=one, lemmas=[positive]))
    return structural(classes, each.step("=", w(j) * delta, because="the choice of radius"))
