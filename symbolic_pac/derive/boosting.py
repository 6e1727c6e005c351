"""AdaBoost, as the formulas of its update, and the rule that bounds its training error."""

from __future__ import annotations

from collections.abc import Iterator

from symbolic_pac.derive.expressions import (
    Eq,
    Implies,
    S,
    Sum,
    error_region,
    exp,
    forall,
    indicator,
    integers,
    log,
    m,
    member,
    random,
)
from symbolic_pac.derive.language import adopt
from symbolic_pac.derive.notation import Words
from symbolic_pac.derive.rewriting import Found, Rule, by_lemma, defines_rule
from symbolic_pac.derive.setting import Premise, formulas_in
from symbolic_pac.kernel.instances import abstraction
from symbolic_pac.kernel.language import at, unused
from symbolic_pac.kernel.terms import Term, var
from symbolic_pac.tactics.context import Context
from symbolic_pac.theory.elaboration import OUTCOME, elaborated

EXAMPLES = integers(1, m)


def weight(t: object, i: Term) -> Term:
    """Of example i, after t rounds."""
    return random("w_", t, i)


def weak(t: object) -> Term:
    """The hypothesis of round t."""
    return random("h_", t)


def say(t: object) -> Term:
    """How much the hypothesis of round t counts in the vote."""
    return random("alpha_", t)


def normaliser(t: object) -> Term:
    return random("Z_", t)


def errs(hypothesis: Term, i: Term) -> Term:
    return member(at(S, i), error_region(hypothesis))


def mistake(t: object, i: Term) -> Term:
    return indicator(errs(weak(t), i))


def agreement(t: object, i: Term) -> Term:
    """The label times the prediction of round t: 1 if that is right, and -1 if not."""
    return 1 - 2 * mistake(t, i)


def weighted_error(t: Term) -> Term:
    i = unused("i", t)
    return Sum(i, EXAMPLES, weight(t - 1, i) * mistake(t, i))


def boosted(vote: Term, round_: Term, rounds: Term, error: Term) -> Premise:
    """The weights w, the weak hypotheses h, their says alpha and the normalisers Z are those of
    the one run of AdaBoost that a derivation speaks of."""
    vote, t, rounds, error = map(adopt, (vote, round_, rounds, error))
    i, played = unused("i", vote, t, rounds, error), integers(1, rounds)
    updated = weight(t - 1, i) * exp(-(say(t) * agreement(t, i)))
    each_round = (
        Eq(weighted_error(t), error),
        Eq(say(t), log((1 - error) / error) / 2),
        Eq(normaliser(t), Sum(i, EXAMPLES, updated)),
        forall(i, EXAMPLES, Eq(weight(t, i), updated / normaliser(t))),
    )
    margin = Sum(t, played, say(t) * agreement(t, i))
    formulas = [
        forall(i, EXAMPLES, Eq(weight(0, i), 1 / m)),
        *(forall(t, played, formula) for formula in each_round),
        forall(i, EXAMPLES, Implies(errs(vote, i), margin <= 0)),  # a tie may go either way
    ]
    words = Words(
        "Let {0} be AdaBoost's vote after {1} rounds, where round {2} has weighted error {3}.",
        *(vote, rounds, t, error),
    )
    return Premise(tuple(formulas_in(formulas)), words, is_algorithm=True)


def _runs(context: Context) -> Iterator[dict[str, Term]]:
    """The number of rounds and their weighted errors, as a premise `boosted` gives them."""
    for fact in context.assumptions:
        if fact.op == "forall" and fact.args[0] == OUTCOME and fact.args[2].op == "forall":
            t, played, formula = fact.args[2].args
            if formula.op == "eq" and formula.args[0] == elaborated(weighted_error(t)):
                yield {"T": played.args[1], "e": abstraction([t], formula.args[1])}


@defines_rule("exponential-loss", "the weights telescope", "the training error of a boosted vote")
def exponential_loss(site: Term, context: Context, rule: Rule) -> Found:
    """AdaBoost's training error is at most the product of its normalisers."""
    t, i = var("t"), var("i")
    own = {
        "w": abstraction([t, i], elaborated(weight(t, i))),
        "h": abstraction([t], elaborated(weak(t))),
        "alpha": abstraction([t], elaborated(say(t))),
        "Z": abstraction([t], elaborated(normaliser(t))),
    }
    for run in _runs(context):
        yield from by_lemma(context, "exponential-loss", site, own | run)
