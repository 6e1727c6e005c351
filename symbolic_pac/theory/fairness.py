"""When premises of the closed list still do a derivation's work for it.

Premises must not make the learner succeed by themselves. Each has to be true of a world in
which hypotheses of every error exist, the learner only looks at its sample, and a region as heavy
as the allowed error may be missed. `demands` lists what must be proved of the parameters for that,
and rejects every form for which it cannot tell.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import combinations, product

from symbolic_pac.kernel.language import card, member
from symbolic_pac.kernel.terms import (
    ARITY,
    BINDERS,
    CONNECTIVES,
    MIRRORED,
    RELATIONS,
    TRUE,
    Term,
    apply,
    free_variables,
    joined,
    num,
    replaced,
    substitute,
    subterms,
)
from symbolic_pac.kernel.theorem import Claim, require
from symbolic_pac.theory.definitions import without_own
from symbolic_pac.theory.premises import OF_LEARNING, ONE_DRAW, is_general, kind_of, operators
from symbolic_pac.theory.written import DATA, is_random, risk, sources

Scope = tuple[Term, ...]  # `member(index, set)` for each "for all" around a clause
_SEEN = frozenset({"empirical_risk", "mixed_empirical_risk", "frequency", "sample_mean"})
ANY = Term("anything")  # an arbitrary error, or an arbitrary hypothesis


def clauses(formula: Term, scope: Scope = ()) -> Iterator[tuple[Scope, Term]]:
    """What the formula says, without the "surely", "and" and "for all" around it."""
    if formula.op in ("surely", "and"):
        for part in formula.args:
            yield from clauses(part, scope)
    elif formula.op == "forall":
        yield from clauses(formula.args[2], (*scope, member(*formula.args[:2])))
    elif formula.op == "member" and formula.args[1].op == "subset":
        element, (index, larger, condition) = formula.args[0], formula.args[1].args
        yield from clauses(member(element, larger), scope)
        yield from clauses(substitute(condition, {index.name: element}), scope)
    elif formula.op == "member" and formula.args[1].op in ("interval_of", "range"):
        element, (low, high) = formula.args[0], formula.args[1].args
        yield from ((scope, element >= low), (scope, element <= high))
    else:
        yield scope, formula


def demands(premise: Term, setting: Collection[Term]) -> list[Claim]:
    """`setting` holds all the assumptions of the theorem."""
    premise, setting = without_own(premise), [without_own(formula) for formula in setting]
    kind = kind_of(premise)
    require(kind, "it does not describe the sample, the class, the learner or a region")
    if kind == "parameter":
        return []
    symbols = _names(premise) | free_variables(premise)
    if is_general(premise) and symbols.isdisjoint(_of_learning(setting)):
        for _, clause in clauses(premise):
            if clause.op == "independent":
                _require_apart(clause)
        return []
    require("error_region" not in operators(premise), "it speaks of errors as regions")
    # These are granted only because nothing else is said of them.
    is_said = premise.op != "iid" and operators(premise) & {"ghost", "coins"}
    require(not is_said, "it speaks of what is drawn only for the argument")
    found: list[Claim] = []
    for scope, clause in clauses(premise):
        sets = apply("and", *scope)
        require(
            not is_random(sets) and not operators(sets) & ONE_DRAW,
            "it picks out hypotheses by their errors",
        )
        found += _of_clause(scope, clause, setting)
    return found


def pinned(premise: Term) -> set[str]:
    """The fixed symbols that it equates with what is learned. Even unused, that misleads."""
    sides = [each.args for _, each in clauses(without_own(premise)) if each.op == "eq"]
    pairs = [*sides, *(pair[::-1] for pair in sides)]
    return {a.name for a, b in pairs if a.op == "var" and b.op == "learned"}


def _names(term: Term) -> set[str]:
    return {part.name for part in subterms(term) if part.op in ("call", "random")}


def _of_learning(setting: Collection[Term]) -> set[str]:
    """The author's own symbols that stand for a hypothesis, a region or the like."""
    named = OF_LEARNING - {"stable", "pr"}
    parts = [part for formula in setting for part in subterms(formula) if part.op in named]
    judged = [part.args[0] for part in parts if part.op in (*ONE_DRAW, *_SEEN)]
    fixed = {each.name for each in judged if each.op == "var"}
    return fixed.union(*map(_names, parts))


def _of_clause(scope: Scope, clause: Term, setting: Collection[Term]) -> Iterator[Claim]:
    if clause.op == "implies" and is_random(clause):
        require(not scope, "it must be one implication, not a family of them")
        yield from _of_implication(clause, setting)
    elif clause.op == "exists" and clause.args[2] == TRUE and clause.args[1].op == "var":
        return  # a set is not empty
    elif clause.op in (*CONNECTIVES, "exists"):
        require(kind_of(clause) == "parameter", "only conditions on parameters may have cases")
    elif clause.op == "independent":
        _require_apart(clause)
        yield from _of_namesakes(scope, clause)
    elif clause.op not in RELATIONS:
        _require_silent(clause)
    elif clause.args[0].op == "expect":
        return
    elif is_random(clause) and operators(clause) & ONE_DRAW:
        require(not scope, "it must be one bound, not a family of them")
        yield from _of_missed_mass(clause, setting)
    elif is_random(clause):
        yield from _of_outcome(scope, clause, setting)
    elif operators(clause) & _SEEN:
        require(False, "it says what a sample shows of a fixed hypothesis")
    elif operators(clause) & (ONE_DRAW - {"mass", "true_mean"}):
        yield from _of_risks(scope, clause)


def _require_silent(clause: Term) -> None:
    """Only relations are weighed, so no other form may say what an error or a score is."""
    require(clause.op not in ("choose", "at"), "only conditions on parameters may have cases")
    if clause.op in ("finite", "stable", "moment"):
        return
    require(operators(clause).isdisjoint(ONE_DRAW | _SEEN), "it limits an error or a score")
    why = "it fixes what the sample or the learner turns out to be"
    if clause.op == "member" and is_random(clause):
        require(clause.args[0].op in ("learned", "rebuilt", "random", "call"), why)
    if clause.op == "has_law":
        quantity, law = clause.args
        is_usual = quantity.op == "sample" and law == apply("power", DATA, quantity.args[0])
        require(is_usual or quantity.op == "random", why)


def _require_apart(independence: Term) -> None:
    """Whatever is independent of itself is constant."""
    parts, why = independence.args, "these depend on the same examples"
    if len(parts) == 1:
        index, _, body = parts[0].args
        require(all(index.name in free_variables(part) for part in sources(body)), why)
    require(all(sources(a).isdisjoint(sources(b)) for a, b in combinations(parts, 2)), why)


def _of_namesakes(scope: Scope, independence: Term) -> Iterator[Claim]:
    """Samples of one name are the same examples, unless their indices differ."""
    parts, why = independence.args, "these depend on the same examples"
    drawn = [[each for each in sources(part) if each.op == "sample"] for part in parts]
    if len(parts) == 1:
        require(all(parts[0].args[0] in each.args[1:] for each in drawn[0]), why)
        require(len({each.name for each in drawn[0]}) == len(drawn[0]), why)
    for a, b in (pair for both in combinations(drawn, 2) for pair in product(*both)):
        if a.name == b.name and len(a.args) == len(b.args):
            require(a.args[1:], why)
            differ = [apply("ne", *pair) for pair in zip(a.args[1:], b.args[1:], strict=True)]
            yield Claim(scope, joined("or", differ))


def _quantities(term: Term) -> Iterator[Term]:
    """The variables, and the largest parts that are not arithmetic."""
    if term.op != "var" and (term.op in ARITY or term.op in RELATIONS):
        for arg in term.args:
            yield from _quantities(arg)
    else:
        yield term


def _of_risks(scope: Scope, relation: Term) -> Iterator[Claim]:
    """What it says of every hypothesis must hold at every error, next to a perfect target."""
    bound = {part.args[0].name for part in scope}
    risks = [part for part in _quantities(relation) if operators(part) & ONE_DRAW]
    least = [part for part in risks if part.op == "inf" and part.args[2] == risk(part.args[0])]
    require(
        all(part.op in ("risk", "error") or part in least for part in risks)
        and operators(relation).isdisjoint(("sum", "prod")),
        "it limits the errors or the number of bad hypotheses",
    )
    values = {part: ANY if free_variables(part.args[0]) & bound else num(0) for part in risks}
    values |= dict.fromkeys(least, num(0))
    if least or ANY in values.values():
        yield Claim((*scope, ANY >= 0, ANY <= 1), replaced(relation, values))


def _require_trained(learner: Term, examples: Term, setting: Collection[Term]) -> None:
    """A learner can steer what it scores only on the examples that it sees."""
    held_out = any(
        clause.op == "independent" and sources(learner) & sources(apply("and", *clause.args))
        for formula in setting
        for _, clause in clauses(formula)
    )
    is_free = learner.op == "random" and examples.op == "sample" and not held_out
    require(is_free or examples in sources(learner), "the learner does not see these examples")


def _score(quantity: Term) -> tuple[list[Term], Term] | None:
    """If it is an average over examples: the random things that it scores, and the examples."""
    if quantity.op in _SEEN:
        return [each for each in quantity.args[:1] if is_random(each)], quantity.args[1]
    if quantity.op == "mean" and quantity.args[1].op in ("sample", "ghost"):
        example, examples, loss = quantity.args
        return list(_scored(loss, example)), examples
    return None


def _scored(loss: Term, example: Term) -> Iterator[Term]:
    if example.name in free_variables(loss):
        yield from (each for part in loss.args for each in _scored(part, example))
    elif is_random(loss):
        yield loss


def _of_outcome(scope: Scope, relation: Term, setting: Collection[Term]) -> Iterator[Claim]:
    """A range, a bound on the learner's own score, or that no rival scores better."""
    moving = [part for part in _quantities(relation) if is_random(part)]
    require(
        all(_score(part) or part.op in ("random", "divergence", "call") for part in moving),
        "it fixes what the sample or the learner turns out to be",
    )
    hidden = [part for part in moving if not _score(part) and operators(part) & _SEEN]
    require(not hidden, "it limits a score through a function")
    named = {part.args[0] for f in setting for part in subterms(f) if part.op in ("risk", *_SEEN)}
    require(named.isdisjoint(_quantities(relation)), "it fixes what the learner turns out to be")
    seen = {part: score for part in moving if (score := _score(part))}
    own = [part for part, (learners, _) in seen.items() if learners]
    for learners, examples in seen.values():
        for learner in learners:
            _require_trained(learner, examples, setting)
    # Only the usual losses are known to leave every score open to the learner.
    if all(part in own and part.op in _SEEN for part in seen):
        return
    why = "it says what the sample shows of a fixed hypothesis"
    require(relation.op != "eq" and relation.op != "ne", why)
    mine, rival = relation.args if relation.op in ("le", "lt") else relation.args[::-1]
    if any(part.op == "mean" and part in own for part in subterms(rival)):
        mine, rival = rival, mine  # a reward is made large
    require(own and all(part in own for part in subterms(mine) if part in seen), why)
    require(not any(part in own for part in subterms(rival)), why)
    # The learner can meet it on any sample if it is met when the rival is the learner's choice.
    choices = {part.args[0] for part in (*seen, *scope) if part.op != "mean"}
    choices |= {learner for learners, _ in seen.values() for learner in learners}
    choices |= {part for part in subterms(relation) if part.op == "random"}
    yield Claim((), replaced(relation, dict.fromkeys(choices, ANY)))


def _limits(quantity: str, setting: Collection[Term]) -> Iterator[tuple[Scope, Term, str, Term]]:
    """Every clause that speaks of such a quantity, as `quantity sign limit`."""
    for scope, clause in (found for formula in setting for found in clauses(formula)):
        if quantity in operators(clause) and not is_random(clause):
            require(clause.op in RELATIONS, "another premise limits what may be missed")
            is_first = clause.args[0].op == quantity
            subject, limit = clause.args if is_first else clause.args[::-1]
            require(
                subject.op == quantity and not operators(limit) & {quantity, *ONE_DRAW},
                "another premise limits what may be missed",
            )
            yield scope, subject, clause.op if is_first else MIRRORED[clause.op], limit


def _require_open(missed: Term, setting: Collection[Term]) -> None:
    """A region that may be missed is known by its mass alone, which `_limits` then weighs."""
    if missed.op != "frequency":
        return
    region, why = missed.args[0], "something other than its mass is said of what may be missed"
    require(region.op in ("var", "call", "error_region"), why)
    pending = list(setting)
    for part in pending:
        require(not part.name or (part.op, part.name) != (region.op, region.name), why)
        if part.op not in ("mass", "frequency"):
            pending += part.args[part.op in BINDERS :]


def _may_have_a_member(scope: Scope, indices: Term, setting: Collection[Term]) -> Iterator[Claim]:
    if indices.op == "range":
        yield Claim(scope, apply("ceil", indices.args[0]) <= indices.args[1])
        return
    require(indices.op in ("var", "class"), "what it ranges over may be empty")
    for where, size, sign, limit in _limits("card", setting):
        require(size.args[0].op in ("var", "class"), "another premise limits what may be missed")
        if size == card(indices) and sign not in ("ge", "gt"):
            yield Claim(where, limit >= 1 if sign in ("le", "eq") else limit > 1)


def _of_implication(implication: Term, setting: Collection[Term]) -> Iterator[Claim]:
    """Failure may not be blamed on anything rarer than missing a region as heavy as the error."""
    failure, miss = implication.args
    require(
        failure.op in ("gt", "ge") and failure.args[0].op == "risk",
        "what implies a miss must be that the learner's error exceeds a level",
    )
    (learner,), level = failure.args[0].args, failure.args[1]
    require(kind_of(level > 0) == "parameter", "the level of error must be a parameter")
    yield Claim((), level < 1)
    limits = [found for op in ("mass", "risk") for found in _limits(op, setting)]
    pending: list[tuple[Scope, Term]] = [((), miss)]
    for scope, event in pending:
        require(event.op != "and", "it blames failure on several misses at once")
        if event.op == "or":
            pending += [(scope, part) for part in event.args]
        elif event.op == "exists":
            index, indices, body = event.args
            if indices.op == "subset":
                each, indices, condition = indices.args
                require(
                    condition.op in ("gt", "ge") and condition.args[0].op in ("mass", "risk"),
                    "what it ranges over may be empty",
                )
                require(not operators(condition.args[1]) & ONE_DRAW, "its threshold must be fixed")
                limits.append(
                    ((member(each, indices),), condition.args[0], "ge", condition.args[1])
                )
            yield from _may_have_a_member(scope, indices, setting)
            pending.append(((*scope, member(index, indices)), body))
        else:
            _require_trained(learner, event.args[0].args[1], setting)
            _require_open(event.args[0], setting)
    yield from (
        Claim(where, x <= level) for where, _, sign, x in limits if sign not in ("le", "lt")
    )


def _of_missed_mass(bound: Term, setting: Collection[Term]) -> Iterator[Claim]:
    """The error is at most the mass that was missed: any one region must be able to cause it."""
    error, total = bound.args
    require((error.op, total.op) == ("risk", "sum_over"), "it bounds the learner's error")
    index, missed, weight = total.args
    each, indices, miss = missed.args
    require(
        miss.op == "eq" and miss.args[0].args[0] == substitute(weight.args[0], {index.name: each}),
        "it must count a region exactly when the sample misses it",
    )
    _require_trained(error.args[0], miss.args[0].args[1], setting)
    _require_open(miss.args[0], setting)
    require(not [*_limits("mass", setting)], "another premise limits what may be missed")
    yield from _may_have_a_member((), indices, setting)
