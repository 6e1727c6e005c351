"""A condition that did not follow, in words and in the names that an author can write."""

from __future__ import annotations

from symbolic_pac.derive.notation import spoken
from symbolic_pac.kernel.terms import Term, apply

_PREMISES = {
    "iid": "iid(...)",
    "finite": "finite(...)",
    "finite_dimension": "dimension(...)",
    "moment": "finite_mean(...) or finite_variance(...)",
    "independent": "independent(...) or independent_family(...)",
    "weights": "weighted(...)",
    "posterior": "posterior(...)",
    "shatters": "shattered_set(...)",
    "deterministic": "deterministic_learner()",
    "boosted": "boosted(...)",
}


def unmet(goal: Term) -> str:
    return f"it needs {_need(goal)}, which does not follow from what is given{_advice(goal)}"


def _is_size(goal: Term) -> bool:
    """The size of H is at most the number that is also printed |H|."""
    return goal.op == "le" and goal.args[0].op == "card" and len({*map(spoken, goal.args)}) == 1


def _need(goal: Term) -> str:
    match goal.op, goal.args:
        case "surely", (formula,):
            return _need(formula)
        case "forall", (index, indices, body):
            return f"{_need(body)} for every {spoken(apply('member', index, indices))}"
        case "eq", (left, right) if left == right:
            return f"that {spoken(left)} is defined"
        case "le", (size, _) if _is_size(goal):
            return f"a bound on {spoken(size)}"
        case "iid", _:
            return f"that {spoken(goal)}"
        case "stable", (quantity, change):
            return f"that one example moves {spoken(quantity)} by at most {spoken(change)}"
        case "independent", (Term(op="forall", args=(index, indices, part)),):
            family = f"{spoken(part)} for {spoken(apply('member', index, indices))}"
            return f"that the {family} are independent"
        case "independent", parts:
            return f"that {' and '.join(map(spoken, parts))} are independent"
        case "weights", (total,):
            return f"weights with {spoken(total <= 1)}"
        case "posterior", (mixture, prior):
            return f"that {spoken(mixture)} is a posterior for the prior {spoken(prior)}"
        case "shatters", (targets, points):
            return f"that {spoken(targets)} shatters {spoken(points)}"
        case "deterministic", _:
            return "a deterministic learner"
        case "boosted", (vote, *_):
            return f"that {spoken(vote)} is AdaBoost's vote"
    return spoken(goal)


def _advice(goal: Term) -> str:
    while goal.op in ("surely", "forall"):
        goal = goal.args[-1]
    if _is_size(goal):
        return ": add finite(H) to `given`, or call the rule with your bound, as in rule(H=3**n)"
    if goal.op == "stable":
        return (
            ": with change=1/m, that is known of sample_rademacher and of the largest gap, "
            "sup(h, H, err(h) - err(h, S)), also reversed or in Abs"
        )
    return f": add {_PREMISES[goal.op]} to `given`" if goal.op in _PREMISES else ""
