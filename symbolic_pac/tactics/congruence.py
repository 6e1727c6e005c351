"""Comparing two terms by their parts, and carrying a bound on a part out to the whole."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel import logic
from symbolic_pac.kernel.language import equal, mean, unused
from symbolic_pac.kernel.operators import Sort, operator, sort_of
from symbolic_pac.kernel.terms import (
    ARITY,
    BINDERS,
    FALSE,
    MIRRORED,
    RELATIONS,
    Term,
    apply,
    binding,
    replaced,
    substitute,
    subterms,
    var,
)
from symbolic_pac.kernel.theorem import Claim, Theorem
from symbolic_pac.prover.budget import DEFAULT
from symbolic_pac.prover.solve.algebra import ONE
from symbolic_pac.tactics.arithmetic import by_analysis, of_the_case, selections, unknowns
from symbolic_pac.tactics.context import Context, Effort, UnmetError
from symbolic_pac.tactics.expansion import expanded
from symbolic_pac.tactics.lemmas import head
from symbolic_pac.tactics.linearity import Depth, normal_form
from symbolic_pac.tactics.tidying import positions, unordered
from symbolic_pac.tactics.using import by_lemmas, facts_about, is_arithmetic, is_plain

WEAKENED = {"le": "le", "lt": "le", "ge": "ge", "gt": "ge", "eq": "eq"}
_KEEPS_STRICT = frozenset({"add", "neg", "mul", "div", "exp", "log", "sqrt"})
_MOST_PAIRS = 12


def lift(context: Context, whole: Term, at: int, part: Theorem) -> Theorem:
    """From a theorem that compares one argument with something, the same for the whole."""
    sign, new = part.conclusion.op, part.conclusion.args[1]
    names = [var(f"x{place}") for place in range(len(whole.args))]
    values = {**{x.name: arg for x, arg in zip(names, whole.args, strict=True)}, "y": new}
    changed = [var("y") if place == at else x for place, x in enumerate(names)]
    if sign == "eq" and whole.args.count(whole.args[at]) == 1:
        same = logic.congruence(whole, part)
        if same.conclusion.args[1].args == (*whole.args[:at], new, *whole.args[at + 1 :]):
            return context.settle(same)
    least = names[at] if sign in ("le", "lt") else var("y")
    ways = operator(whole).ways
    found = ways(names, at, least) if ways else []
    attempts = [(WEAKENED[sign], *way) for way in found]
    if sign != WEAKENED[sign] and whole.op in _KEEPS_STRICT:
        strict = [(rises, [apply(c.op[0] + "t", *c.args) for c in needs]) for rises, needs in found]
        attempts = [(sign, *way) for way in strict] + attempts
    known, errors = context.knowing(part), dict[str, UnmetError]()
    for inner, rises, conditions in attempts:
        goal = apply(
            inner if rises else MIRRORED[inner], *(apply(whole.op, *x) for x in (names, changed))
        )
        claim = Claim((apply(sign, names[at], var("y")), *conditions), goal)
        if lemma := context.means.find(claim, DEFAULT):
            try:
                return known.settle(logic.instantiate(lemma, values))
            except UnmetError as error:
                errors.setdefault(inner, error)
    raise errors.get(WEAKENED[sign]) or RejectedError(f"{whole.op} is not monotone there")


def _reaching(context: Context, goal: Term, *found: Theorem) -> Theorem | None:
    exact = next((theorem for theorem in found if theorem.conclusion == goal), None)
    return exact or by_analysis(context.knowing(*found), goal, Effort.FULL)


def _is_comparison(goal: Term, effort: Effort) -> bool:
    return goal.op in RELATIONS - {"ne"} and effort == Effort.FULL


def by_one_part(context: Context, goal: Term, effort: Effort) -> Theorem | None:
    """Where the two sides differ in one argument alone."""
    if not _is_comparison(goal, effort):
        return None
    left, right = goal.args
    if (left.op, left.name, len(left.args)) != (right.op, right.name, len(right.args)):
        return None
    differing = [at for at, (a, b) in enumerate(zip(left.args, right.args, strict=True)) if a != b]
    if left.op in BINDERS or len(differing) != 1 or differing[0] not in positions(left):
        return None
    (at,), sign = differing, WEAKENED[goal.op]
    for attempt in dict.fromkeys((sign, MIRRORED[sign])):
        inner = apply(attempt, left.args[at], right.args[at])
        if part := context.prove(inner, Effort.BRIEF if is_plain(inner) else effort):
            with suppress(UnmetError):
                return _reaching(context, goal, lift(context, left, at, part))
    return None


def _plain_sums(term: Term) -> Iterator[Term]:
    if term.op in ("sum", "prod"):
        yield from [term] * is_plain(term)
    elif term.op in ARITY:
        yield from (found for arg in term.args for found in _plain_sums(arg))


def _pairs(goal: Term) -> Iterator[tuple[Term, Term]]:
    """Quantities of one kind, one from each side, of which the first is not on both."""
    ours, theirs = ((*unknowns(side)[0], *_plain_sums(side)) for side in goal.args)
    for a in (each for each in ours if each not in theirs):
        for b in sorted(theirs, key=ours.__contains__):
            is_alike = head(a) == head(b) and a.name == b.name and len(a.args) == len(b.args)
            if is_alike and (a.op not in BINDERS or binding(a)[1] == binding(b)[1]):
                yield a, b


def by_pairs(context: Context, goal: Term, effort: Effort) -> Theorem | None:
    """Compare the means, sums and so on of one side with those of the other."""
    if not _is_comparison(goal, effort) or not is_arithmetic(goal) or is_plain(goal):
        return None
    found: list[Theorem] = []
    sign, matched = WEAKENED[goal.op], set[Term]()
    pairs = [pair for pair in _pairs(goal) if pair != goal.args or goal.op != sign][:_MOST_PAIRS]
    for attempt in dict.fromkeys(("eq", sign, MIRRORED[sign])):
        for a, b in pairs:
            if matched.isdisjoint((a, b)) and (known := _compared(context, a, attempt, b)):
                found.append(known)
                matched |= {a, b}
    return _reaching(context, goal, *found) if found else None


def _compared(context: Context, a: Term, sign: str, b: Term) -> Theorem | None:
    if a.op in BINDERS or sign == "eq":
        is_inside = a in subterms(b) or b in subterms(a)
        return None if is_inside else context.guess(apply(sign, a, b))
    return None


def by_respelling(context: Context, goal: Term, effort: Effort) -> Theorem | None:
    """What is known of a sum or a mean is known of it with its factors in another order."""
    ours = unknowns(goal)[0] if _is_comparison(goal, effort) else ()
    if not any(each.op in BINDERS for each in ours) or (goal.op, goal.args) == ("eq", ours):
        return None
    *_, facts = selections(context, goal, Effort.BRIEF)
    facts |= {f: t for f, t in context.facts.items() if f.op in RELATIONS}
    known = {unordered(q): q for fact in facts for q in unknowns(fact)[0] if q not in ours}
    pairs = [(q, known[unordered(q)]) for q in ours if unordered(q) in known]
    links = list(filter(None, (context.guess(equal(*pair)) for pair in pairs)))
    return _reaching(context, goal, *links) if links else None


def by_arguments(context: Context, goal: Term, effort: Effort) -> Theorem | None:
    """Equal arguments give equal values, and two bounds give an equation."""
    if goal.op != "eq" or effort == Effort.BRIEF or is_plain(goal):
        return None
    left, right = goal.args
    if left == right:
        return context.settle(logic.congruence(left))
    if turned := context.facts.get(equal(right, left)):
        return logic.mirror(turned)
    if {sort_of(left), sort_of(right)} & {
        Sort.VECTOR,
        Sort.MATRIX,
    } and not left.op == right.op == "call":
        return _by_inner_products(context, left, right)
    if (left.op, left.name, len(left.args)) != (right.op, right.name, len(right.args)):
        return None
    if left.op in BINDERS:
        return _reaching(
            context, goal, context.require(left <= right), context.require(left >= right)
        )
    pairs = [(a, b) for a, b in zip(left.args, right.args, strict=True) if a != b]
    if positions(left) or left.op == "indicator" or not pairs:
        return None
    same = context.settle(
        logic.congruence(left, *(context.require(equal(*pair)) for pair in pairs))
    )
    return same if same.conclusion == goal else None


def _by_inner_products(context: Context, left: Term, right: Term) -> Theorem:
    return context.settle(context.library["equal-vectors"].at({"?x": left, "?y": right}))


def by_normal_forms(context: Context, goal: Term, effort: Effort) -> Theorem | None:
    if (goal.op not in RELATIONS and goal != FALSE) or effort == Effort.BRIEF:
        return None
    # What is known of a quantity must reach its normal form too.
    spoken_of = [q for q in unknowns(goal)[0] if _is_spoken_of(context, q)]
    spoken_of += [q for fact in of_the_case(context) for q in unknowns(fact)[0]]
    tried: list[object] = [(goal, [])]
    for depth in (Depth.EQUATIONS, Depth.PRODUCTS):
        equalities = [found for side in goal.args if (found := normal_form(context, side, depth))]
        links = [found for q in spoken_of if (found := normal_form(context, q, depth))]
        links = [link for link in links if link.conclusion not in context.facts]
        step = logic.congruence(goal, *equalities)
        attempt = (
            step.assumptions[-1] if equalities else goal,
            [link.conclusion for link in links],
        )
        if attempt not in tried:
            tried.append(attempt)
            known = context.knowing(*links) if links else context
            with suppress(UnmetError):
                return known.settle(step) if equalities else _by_analysis_alone(known, goal)
    return None


def _by_analysis_alone(context: Context, goal: Term) -> Theorem:
    if theorem := by_analysis(context, goal, Effort.FULL):
        return theorem
    raise UnmetError(context, goal)


def _is_spoken_of(context: Context, quantity: Term) -> bool:
    told = [each.conclusion for each in facts_about(context, quantity)] * bool(context.universal)
    stated = (*context.facts, *(f for f in told if f.args[1:] and f.args[1].op != "num"))
    return any(fact.op in RELATIONS and quantity in unknowns(fact)[0] for fact in stated)


def by_combining(context: Context, goal: Term, effort: Effort) -> Theorem | None:
    """A claim that is linear in several means under one law holds if it holds at each outcome."""
    means = [q for q in unknowns(goal)[0] if q.op == "mean"] if _is_comparison(goal, effort) else []
    means = [each for each in means if each.args[1] == means[0].args[1]]
    if len(means) < 2 or set(goal.args) == set(means) or goal.op not in ("le", "ge", "eq"):
        return None
    x, excess = unused("x", goal), goal.args[0] - goal.args[1]
    names = {each: var(f"mean {at}") for at, each in enumerate(means)}
    parts = expanded(replaced(excess, names), [name.name for name in names.values()])
    if not parts.keys() <= {ONE, *names.values()}:
        return None
    bodies = {each: substitute(each.args[2], {each.args[0].name: x}) for each in means}
    whole, zero = (mean(x, means[0].args[1], body) for body in (replaced(excess, bodies), 0))
    with context.means.work.guessing():
        pointwise = by_lemmas(context, apply(goal.op, whole, zero), effort)
    links = pointwise and [
        normal_form(context, each, Depth.LINEARITY) for each in (whole, zero, *means)
    ]
    return pointwise and _reaching(context, goal, pointwise, *filter(None, links or ()))
