"""Rules for means, and for the probability that a quantity strays from its mean."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from symbolic_pac.derive.context import Context, unknowns
from symbolic_pac.derive.errors import DerivationError
from symbolic_pac.derive.matching import replace
from symbolic_pac.derive.notation import spoken
from symbolic_pac.derive.rewriting import Rule, defines_rule
from symbolic_pac.derive.rules.events import event_of, fitted
from symbolic_pac.derive.tidying import tidy
from symbolic_pac.errors import PacError
from symbolic_pac.kernel import logic
from symbolic_pac.kernel.probability import concentration, counting, moments
from symbolic_pac.kernel.probability.concentration import MEANS, ONE, ZERO, Tail
from symbolic_pac.kernel.probability.vocabulary import expect, is_random
from symbolic_pac.kernel.terms import Term, apply, num, subterms, var
from symbolic_pac.kernel.theorem import Theorem
from symbolic_pac.prover.solve.algebra import plus, rational

_TAIL = "the probability that an average strays from its mean"


@dataclass(frozen=True)
class _Stray:
    """An event read as: the quantity is above, below or far from something, past a threshold."""

    quantity: Term
    tail: Tail
    threshold: Term  # for both tails, the distance from the mean

    def gap(self, mean: Term) -> Term:
        if self.tail == "both":
            return self.threshold
        return tidy(self.threshold - mean if self.tail == "upper" else mean - self.threshold)


def _is_average(term: Term) -> bool:
    is_mean = term.op == "div" and term.args[0].op == "sum" and is_random(term)
    return is_mean or term.op in (*MEANS, "signed_mean")


def _parts(term: Term) -> Iterator[Term]:
    """The term's parts outside any probability or mean, parents first."""
    yield term
    for arg in term.args if is_random(term) else ():
        yield from _parts(arg)


def _put(term: Term, quantity: Term, value: Term) -> Term:
    """Replace a random quantity, but not inside its own mean."""
    if term == quantity or not is_random(term):
        return value if term == quantity else term
    return Term(term.op, tuple(_put(arg, quantity, value) for arg in term.args), term.name)


def _stray(site: Term, averages: bool = True) -> _Stray | None:
    if not (event := event_of(site, "le", "lt", "ge", "gt")):
        return None
    large, small = event.args if event.op in ("ge", "gt") else event.args[::-1]
    excess = large - small
    found = (p for p in _parts(excess) if _is_average(p)) if averages else _random_core(excess)
    if (quantity := next(found, None)) is None:
        return None
    bars = next((p for p in _parts(excess) if p.op == "abs" and quantity in subterms(p)), None)
    rest = _put(excess, bars or quantity, ZERO)
    slope = rational(plus(_put(excess, bars or quantity, ONE), -rest))
    if not slope or (bars and slope < 0):
        return None
    tail: Tail = "both" if bars else "upper" if slope > 0 else "lower"
    return _Stray(quantity, tail, tidy(-rest / num(slope)))


def _random_core(term: Term) -> Iterator[Term]:
    """The largest part that holds all the randomness, without the shifts and bars around it."""
    moving = [arg for arg in term.args if is_random(arg)]
    if term.op in ("add", "neg", "abs") and len(moving) == 1:
        yield from _random_core(moving[0])
    elif is_random(term):
        yield term


def _mean(average: Term, low: Term = ZERO, high: Term = ONE) -> Term:
    return concentration.average(average, low, high, held_out=True).mean


@defines_rule("hoeffding", "Hoeffding's inequality", _TAIL, "low", "high", everywhere=True)
def hoeffding(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """One tail or both, as the event has it. The variables lie between `low` and `high`."""
    if site.op == "sup":
        inner = context.inside(*site.args[:2])
        for each in hoeffding.offers(site.args[2], inner, rule):
            yield counting.supremum(each, site)
    elif stray := _stray(site):
        low = rule.settings.get("low", -ONE if stray.quantity.op == "signed_mean" else ZERO)
        high = rule.settings.get("high", ONE)
        gap = stray.gap(_mean(stray.quantity, low, high))
        theorem = concentration.hoeffding(stray.quantity, gap, stray.tail, low, high)
        yield fitted(site, theorem, context)


@defines_rule("chernoff", "Chernoff bound", _TAIL, "mean", "exponent")
def chernoff(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """The multiplicative bound. `mean` may be a bound on the mean; `exponent` asks for e^-that."""
    if not (stray := _stray(site)):
        return
    if "exponent" in rule.settings:
        theorem = concentration.chernoff_radius(stray.quantity, rule.setting("exponent"))
    else:
        rate = rule.settings.get("mean", _mean(stray.quantity))
        share = tidy(stray.gap(rate) / rate)
        theorem = concentration.chernoff(stray.quantity, share, rate, stray.tail)
    yield fitted(site, theorem, context)


@defines_rule("bernstein", "Bernstein's inequality", _TAIL, "variance", "exponent")
def bernstein(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """`variance` bounds the variance, or mean·(1 − mean) does. `exponent` asks for e^-that."""
    if stray := _stray(site):
        mean = _mean(stray.quantity)
        spread = rule.settings.get("variance", mean * (1 - mean))
        theorem = concentration.bernstein(stray.quantity, stray.gap(mean), stray.tail, spread)
        theorem = fitted(site, theorem, context)
        if exponent := rule.settings.get("exponent"):
            rounder = theorem.conclusion.args[1] <= apply("exp", -exponent)
            theorem = logic.transitive(theorem, context.require(rounder))
        yield theorem


@defines_rule("chebyshev", "Chebyshev's inequality", _TAIL)
def chebyshev(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """Var X/t², or 1/(4mt²) for a share of the sample."""
    if (stray := _stray(site)) and stray.quantity.op in MEANS:
        gap = stray.gap(_mean(stray.quantity))
        yield fitted(site, concentration.chebyshev_mean(stray.quantity, gap), context)
    elif stray := _stray(site, averages=False):
        gap = stray.gap(expect(stray.quantity))
        yield fitted(site, moments.chebyshev(stray.quantity, gap), context)


@defines_rule("binomial-median", "median of a binomial", "the probability of many mistakes")
def binomial_median(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """A count reaches any integer up to its mean at least half of the time."""
    if (stray := _stray(site)) and stray.tail == "upper":
        count = tidy(stray.threshold * concentration.average(stray.quantity).size)
        yield fitted(site, concentration.binomial_median(stray.quantity, count), context)


@defines_rule("p-value", "a tail is rarely small", "the probability of exceeding a tail inverse")
def p_value(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """The true error exceeds the inverse of the binomial tail at level t with probability ≤ t."""
    for limit in unknowns(event_of(site, "gt", "lt") or ZERO):
        if limit.op == "tail_inverse":
            yield fitted(site, concentration.p_value(limit.args[0], limit.args[2]), context)


@defines_rule("mcdiarmid", "McDiarmid's inequality", _TAIL, "change", everywhere=True)
def mcdiarmid(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """One example moves the quantity by at most `change`."""
    if stray := _stray(site, averages=False):
        gap = stray.gap(expect(stray.quantity))
        theorem = concentration.mcdiarmid(stray.quantity, gap, rule.setting("change"), stray.tail)
        yield fitted(site, theorem, context)


@defines_rule("markov", "Markov's inequality", "the probability that a quantity is large")
def markov(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """Pr[X ≥ t] ≤ E[X]/t."""
    if event := event_of(site, "le", "lt", "ge", "gt"):
        quantity, level = event.args if event.op in ("ge", "gt") else event.args[::-1]
        yield fitted(site, moments.markov(quantity, level), context)


@defines_rule(
    "reverse-markov", "reverse Markov", "the probability that a quantity is large", "at_most"
)
def reverse_markov(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """Pr[X > a] ≥ (E[X] − a)/(b − a), where X is `at_most` b."""
    if event := event_of(site, "le", "lt", "ge", "gt"):
        quantity, level = event.args if event.op in ("ge", "gt") else event.args[::-1]
        yield fitted(
            site, moments.reverse_markov(quantity, level, rule.setting("at_most")), context
        )


@defines_rule("linearity", "linearity", "the mean of a sum or a multiple", everywhere=True)
def linearity(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """The mean moves inside sums and past fixed factors."""
    if (
        site.op == "expect"
        and (theorem := moments.linearity(site.args[0])).conclusion.args[1] != site
    ):
        yield theorem


@defines_rule(
    "jensen", "Jensen's inequality", "the mean of a function of one random quantity", "of"
)
def jensen(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
    """E[f(X)] against f(E[X]), for convex or concave f. `of` names X if that is in doubt."""
    if site.op != "expect":
        return
    from symbolic_pac.syntax.sympy_terms import from_sympy, to_sympy

    x, body = var("jensen"), site.args[0]
    inside = rule.settings.get("of") or next(filter(is_random, unknowns(body)), body)
    function = _put(body, inside, x)
    if function == x:
        return
    try:
        slope = replace(from_sympy(to_sympy(function).diff(to_sympy(x))), x, expect(inside))
    except PacError:
        raise DerivationError(f"it needs the derivative of {spoken(body)}, and has none") from None
    bounds = [
        context.settle(moments.monotone(fact))
        for fact in context.fixed().facts.values()
        if fact.conclusion.op in counting.WEAKENED and inside in fact.conclusion.args
    ]
    known = context.knowing(*bounds, *_means_of_constants(bounds, context))
    convex, concave = (moments.jensen(function, x, inside, slope, bend) for bend in (True, False))
    yield known.settle(convex if known.prove(convex.assumptions[0]) else concave)


def _means_of_constants(bounds: list[Theorem], context: Context) -> Iterator[Theorem]:
    for bound in bounds:
        for side in bound.conclusion.args:
            if not is_random(side.args[0]):
                yield context.settle(moments.linearity(side.args[0]))
