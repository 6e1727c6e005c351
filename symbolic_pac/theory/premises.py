"""The closed list of premises. Any other assumption is reported as assumed, never as proved.

A premise describes the setting. None speaks of a probability or a mean over the sample, and none
bounds the true risk of the learner's output by a number. `fairness` adds what else it must meet.
"""

from __future__ import annotations

from symbolic_pac.kernel.terms import ARITY, CONNECTIVES, RELATIONS, Term, num, subterms
from symbolic_pac.theory.written import is_random

_ANALYSIS = frozenset({*ARITY, *RELATIONS, *CONNECTIVES, "integer"})
_OVER_THE_SAMPLE = frozenset(
    {"pr", "expect", "variance", "surely", "rademacher", "sample_rademacher", "stable"}
)
ONE_DRAW = frozenset(
    {"mass", "risk", "mixed_risk", "true_mean", "error", "kl_moment", "square_moment"}
)
OF_LEARNING = ONE_DRAW | {
    *("sample", "ghost", "coins", "learned", "error_region", "disagreement", "posterior"),
    *("empirical_risk", "frequency", "sample_mean", "mixed_empirical_risk", "divergence"),
    *("pr", "rademacher", "sample_rademacher", "stable", "growth", "vcdim"),
}
_BY_OPERATOR = {
    **dict.fromkeys(("iid", "independent", "has_law"), "sample"),
    **dict.fromkeys(("moment", "stable"), "range"),
    **dict.fromkeys(("deterministic",), "learner"),
}


def operators(term: Term) -> set[str]:
    return {part.op for part in subterms(term)}


def kind_of(formula: Term) -> str | None:
    """One of parameter, sample, range, class, learner, mass and implication; or None."""
    if formula.op in _BY_OPERATOR:
        return _BY_OPERATOR[formula.op]
    if formula.op == "forall" and formula.args[2].op == "stable":
        return kind_of(formula.args[2])
    if formula.op == "surely":
        body = formula.args[0]
        if is_general(body) and is_random(body):
            return "range"
        return None if operators(body) & _OVER_THE_SAMPLE else _of_every_outcome(body)
    used = operators(formula)
    if is_general(formula) and not is_random(formula) and used & {"expect", "variance"}:
        return "range"
    if any(part.op == "mean" and operators(part.args[1]) & {"power"} for part in subterms(formula)):
        return None
    if is_random(formula) or used & _OVER_THE_SAMPLE:
        return None
    if used <= _ANALYSIS:
        return "parameter"
    return "mass" if used & ONE_DRAW else "class"


def is_numeric(term: Term) -> bool:
    """Whether values for the parameters give it a value."""
    return operators(term) <= _ANALYSIS


def is_general(formula: Term) -> bool:
    """Whether it speaks only of the author's own quantities, and of no probability.

    Such a premise, as a recurrence or a bound on a variance, is a hypothesis like any other.
    """
    parts = list(subterms(formula))
    means = [part for part in parts if part.op in ("expect", "variance", "mean")]
    return (
        any(part.op in ("call", "random") or ":" in part.name for part in parts)
        and operators(formula).isdisjoint(OF_LEARNING)
        and not any(operators(mean) & {"indicator", "choose", "power"} for mean in means)
    )


def _of_every_outcome(formula: Term) -> str | None:
    if not is_random(formula):
        return kind_of(formula)
    if formula.op in ("and", "forall"):
        parts = formula.args if formula.op == "and" else formula.args[-1:]
        kinds = [_of_every_outcome(part) for part in parts]
        return None if None in kinds else kinds[0]
    if formula.op == "implies":
        return "implication" if _is_about_the_examples(formula.args[1]) else None
    if formula.op in ("member", "posterior"):
        return None if operators(formula) & ONE_DRAW else "learner"
    if formula.op not in RELATIONS:
        return None
    if not operators(formula) & ONE_DRAW:
        seen = [part for part in subterms(formula) if part.op in ("empirical_risk", "frequency")]
        if not seen:
            return "range"
        return "learner" if any(is_random(part.args[0]) for part in seen) else None
    return "learner" if _errs_only_where_unseen(formula) else None


def _is_about_the_examples(event: Term) -> bool:
    """It says which fixed regions the sample misses, or which fixed hypotheses fit it."""
    if event.op in ("and", "or", "exists"):
        parts = event.args[-1:] if event.op == "exists" else event.args
        return bool(parts) and all(map(_is_about_the_examples, parts))
    return (
        event.op == "eq"
        and event.args[0].op in ("empirical_risk", "frequency")
        and not is_random(event.args[0].args[0])
        and event.args[1] == num(0)
    )


def _errs_only_where_unseen(relation: Term) -> bool:
    """The risk is at most the total mass of the regions that the sample missed."""
    error, total = relation.args
    return (
        (relation.op, error.op, total.op) == ("le", "risk", "sum_over")
        and total.args[2].op == "mass"
        and total.args[1].op == "subset"
        and _is_about_the_examples(total.args[1].args[2])
    )
