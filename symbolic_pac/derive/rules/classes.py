"""Rules about a whole class: its growth, second samples, ERM, hard targets and mixtures."""

from __future__ import annotations

from collections.abc import Iterator

from symbolic_pac.derive.context import Context, unknowns
from symbolic_pac.derive.errors import DerivationError
from symbolic_pac.derive.expressions import Abs, consistent, err, exists, inf
from symbolic_pac.derive.language import H, S, h, plain
from symbolic_pac.derive.matching import matches
from symbolic_pac.derive.notation import spoken
from symbolic_pac.derive.rewriting import Rule, defines_rule, rewrite
from symbolic_pac.derive.rules.events import event_of, fitted, monotonicity
from symbolic_pac.derive.tidying import tidy
from symbolic_pac.kernel import logic
from symbolic_pac.kernel.probability import events, hardness, mixtures, shattering
from symbolic_pac.kernel.terms import Term, apply, num, var
from symbolic_pac.kernel.theorem import Theorem
from symbolic_pac.prover.solve.algebra import exp_of_sum

_CLASS, _SAMPLE, _GHOST, _LEVEL, _OUTPUT = map(var, "CQGtg")


def _read(pattern: Term, site: Term, *names: Term) -> list[Term] | None:
    """The values of the names where the site is the probability of the pattern."""
    event = event_of(site)
    values = next(matches(plain(pattern), event, {}), None) if event else None
    return [values[name.name] for name in names] if values else None


def _known(context: Context, op: str, what: str) -> Term:
    if fact := next((fact for fact in context.facts if fact.op == op), None):
        return fact
    raise DerivationError(f"it needs {what} among the premises")


@defines_rule("sauer-shelah", "Sauer's lemma", "the growth function", everywhere=True)
def sauer_shelah(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """Π(m) ≤ Σ C(m, i) over i ≤ d."""
    if site.op == "growth":
        dimension = apply("vcdim", site.args[0])
        for fact in context.facts:
            if fact.op in ("le", "eq") and fact.args[0] == dimension:
                yield shattering.sauer_shelah(site.args[0], site.args[1], fact.args[1])
        raise DerivationError(f"it needs a bound on {spoken(dimension)} among the premises")


@defines_rule("shattering", "some set is shattered", "a power of 2", "of")
def shattered(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """2^d = Π(d), for d up to the dimension."""
    if site.op == "pow" and site.args[0] == num(2):
        yield shattering.shattered(rule.settings.get("of", H), site.args[1])


@defines_rule("labellings", "each labelling needs its own hypothesis", "the growth function")
def labellings(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """Π(m) ≤ |H|."""
    if site.op == "growth":
        theorem, size = shattering.labellings(*site.args), context.size_of(site.args[0])
        yield logic.transitive(theorem, size) if size else theorem


@defines_rule(
    "symmetrization",
    "symmetrization",
    "the probability that some hypothesis misleads",
    "confirmed_by",
)
def symmetrization(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """Bring in a second sample: for a gap, for its mean, or `confirmed_by` an event of your own."""
    gap = exists(h, _CLASS, Abs(err(h) - err(h, _SAMPLE)) > _LEVEL)
    if "confirmed_by" in rule.settings and (event := event_of(site, "exists")):
        yield shattering.symmetrization(event, rule.setting("confirmed_by"))
    elif found := _read(gap, site, _CLASS, _SAMPLE, _LEVEL):
        index, (hypotheses, examples, level) = site.args[0].args[0], found
        theorem = shattering.symmetrization_of_gap(index, hypotheses, examples, level)
        neat = monotonicity(
            event=shattering.samples_differ(index, hypotheses, examples, tidy(level / 2))
        )
        yield logic.transitive(theorem, rewrite(neat, theorem.conclusion.args[1], context, "le"))
    elif event_of(site, "exists"):
        rule.setting("confirmed_by")
    elif site.op == "expect" and site.args[0].op == "sup":
        theorem = shattering.symmetrization_of_mean(site.args[0].args[0], site.args[0].args[1], S)
        if theorem.conclusion.args[0] == site:
            yield theorem


@defines_rule("exchangeability", "exchangeability", "the probability that two samples disagree")
def exchangeability(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """Fix the points of both samples, count the labellings, and split or swap at random."""
    split = exists(h, _CLASS, apply("and", consistent(h, _SAMPLE), err(h, _GHOST) >= _LEVEL))
    swap = exists(h, _CLASS, Abs(err(h, _SAMPLE) - err(h, _GHOST)) > _LEVEL)
    if found := _read(split, site, _CLASS, _SAMPLE, _GHOST, _LEVEL):
        hypotheses, examples, second, share = found
        if second.op != "ghost":
            raise DerivationError(f"it needs a second sample, ghost(...), for {spoken(second)}")
        while hypotheses.op == "subset":
            hypotheses = hypotheses.args[1]
        count = tidy(share * second.args[0])
        count = count if context.prove(apply("integer", count)) else apply("ceil", count)
        theorem = shattering.random_split(
            site.args[0].args[0], hypotheses, examples, second.args[0], share, count
        )
        yield fitted(site, theorem, context)
    elif found := _read(swap, site, _CLASS, _SAMPLE, _LEVEL):
        yield fitted(site, shattering.random_swaps(site.args[0].args[0], *found), context)


@defines_rule("mean-complexity", "by definition", "a Rademacher complexity")
def mean_complexity(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """The Rademacher complexity is the mean of that on the sample."""
    if site.op == "rademacher" and site.args[1] == S.args[0]:
        yield shattering.mean_complexity(site.args[0], S)


@defines_rule("massart", "Massart's lemma", "a Rademacher average", "radius")
def massart(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """For a class, by its growth function; for a set of vectors, of norm at most `radius`."""
    if site.op == "rademacher":
        yield shattering.massart_for_class(*site.args)
    elif site.op == "expect" and site.args[0].op == "sup":
        yield shattering.massart(site.args[0], rule.setting("radius"))


@defines_rule("erm-decomposition", "ERM decomposition", "the probability of excess risk")
def erm_decomposition(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """If ERM's excess risk is above t, some hypothesis has a gap above t/2."""
    excess = err(_OUTPUT) > inf(h, _CLASS, err(h)) + _LEVEL
    if found := _read(excess, site, _CLASS, _OUTPUT, _LEVEL):
        hypotheses, output, level = found
        theorem = shattering.erm_decomposition(h, hypotheses, S, output, level)
        yield events.monotonicity(context.assuming(site.args[0]).settle(theorem), site.args[0])


def _hardest(site: Term) -> list[Term] | None:
    """The variable, class, sample and level, if the site is the failure on the worst target."""
    if site.op != "sup":
        return None
    target, targets, failure = site.args
    found = _read(hardness.error(_SAMPLE, _OUTPUT) > _LEVEL, failure, _OUTPUT, _SAMPLE, _LEVEL)
    return [target, targets, *found[1:]] if found and found[0] == target else None


@defines_rule("averaging", "averaging over targets", "the failure on the worst target")
def averaging(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """The worst target is at least as hard as one with random labels on the shattered set."""
    if found := _hardest(site):
        target, targets, examples, level = found
        points = _known(context, "shatters", "a shattered set").args[1]
        yield hardness.averaging(target, targets, examples, level, points)


@defines_rule("two-targets", "two targets look alike", "the failure on the worst target", "point")
def two_targets(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """Without seeing the `point`, a learner errs there on one of two targets."""
    if found := _hardest(site):
        target, targets, examples, level = found
        points = _known(context, "shatters", "a shattered set").args[1]
        is_sure = apply("deterministic") in context.facts
        point = rule.setting("point")
        yield hardness.two_targets(target, targets, examples, level, point, points, is_sure)


@defines_rule("unseen-label", "an unseen label is a coin toss", "the mean error on a shattered set")
def unseen_label(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """Each point that the sample misses is mislabelled half of the time."""
    if site.op == "expect" and site.args[0].op == "error":
        targets, points = _known(context, "shatters", "a shattered set").args
        theorem = hardness.unseen_label(targets, points, S)
        if theorem.conclusion.args[0] == site:
            yield theorem


@defines_rule("change-of-measure", "change of measure", "the probability of a posterior's gap")
def change_of_measure(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """A gap above KL(Q‖P) + c makes the prior's exponential moment exceed e^c."""
    if event := event_of(site, "gt", "ge"):
        mixture, prior = _known(context, "posterior", "a prior and a posterior").args
        entropic = any(part.op == "kl" for part in unknowns(event))
        changed = context.settle(mixtures.change_of_measure(mixture, prior, S, entropic))
        level = exp_of_sum(event.args[1] - apply("divergence", mixture, prior))
        large = mixtures.prior_moment(prior, S, entropic) >= level
        yield context.knowing(changed).implication(event, large)


@defines_rule("exponential-moment", "exponential moment", "the mean of a prior's moment")
def exponential_moment(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """At most 2√m for the relative entropy, and 4m for the square."""
    if site.op == "expect" and (mean := site.args[0]).op in ("kl_moment", "square_moment"):
        theorem = mixtures.exponential_moment(mean.args[0], mean.args[1], mean.op == "kl_moment")
        yield logic.conjuncts(theorem)[1]


@defines_rule("exponential-loss", "the weights telescope", "the training error of a boosted vote")
def exponential_loss(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """AdaBoost's training error is at most the product of its normalisers."""
    if site.op == "empirical_risk":
        theorem = mixtures.exponential_loss(_known(context, "boosted", "a boosted vote"))
        if theorem.conclusion.args[0] == site:
            yield theorem
