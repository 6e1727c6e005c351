"""Rules, and how one finds its place in a line."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TypeAlias

from symbolic_pac import prover
from symbolic_pac.derive.context import Context
from symbolic_pac.derive.errors import DerivationError
from symbolic_pac.derive.language import adopt, plain
from symbolic_pac.derive.matching import matches
from symbolic_pac.derive.notation import Words, spoken, why_not
from symbolic_pac.derive.places import compare, lift, positions, within
from symbolic_pac.derive.tidying import tidy, tidy_around
from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel import logic
from symbolic_pac.kernel.probability.counting import FOLDS
from symbolic_pac.kernel.probability.vocabulary import equal
from symbolic_pac.kernel.terms import Term, free_variables
from symbolic_pac.kernel.theorem import Claim, Theorem

# For a part of a line, the theorems `part REL new part` that a rule offers. It also gets what
# is known there, and the rule with its settings. Side conditions may be left open.
Offers: TypeAlias = Callable[[Term, Context, "Rule"], Iterable[Theorem]]
_SIDE = {"le": "an upper", "lt": "an upper", "ge": "a lower", "gt": "a lower"}


@dataclass(frozen=True)
class Rule:
    """Calling a rule gives it settings, as in `log_tangent(a=eps / 4)`."""

    name: str
    reason: str | Words  # printed beside the line
    offers: Offers = field(repr=False)
    wants: str = ""  # what it applies to
    settings: Mapping[str, Term] = field(default_factory=dict)
    description: str = ""
    everywhere: bool = False  # in every place that it fits, not only the first
    takes: tuple[str, ...] | None = None  # the names of its settings; None if they are variables
    remark: str = ""  # what its author calls it, printed after the reason

    def __call__(self, **settings: object) -> Rule:
        for name in settings.keys() - self.takes if self.takes is not None else ():
            known = " and ".join(self.takes or ["none"])
            raise DerivationError(f"{self.name} has no setting {name}: it takes {known}")
        return replace(self, settings={name: adopt(value) for name, value in settings.items()})

    def setting(self, name: str) -> Term:
        if name not in self.settings:
            call = self.offers.__name__ if self.takes else self.name.replace("-", "_")
            raise DerivationError(f"it needs a value for {name}: write {call}({name}=...)")
        return self.settings[name]


def defines_rule(
    name: str, reason: str | Words, wants: str, *takes: str, everywhere: bool = False
) -> Callable[[Offers], Rule]:
    return lambda offers: Rule(
        name, reason, offers, wants, {}, offers.__doc__ or "", everywhere, takes
    )


def rule_from_theorems(
    name: str, reason: str | Words, *forms: tuple[Term, Callable[[], Theorem]]
) -> Rule:
    """Each form is a left side, and the theorem about it, which is asked for only when needed."""

    def offers(site: Term, context: Context, rule: Rule) -> Iterator[Theorem]:
        for pattern, proved in forms:
            values = next(matches(pattern, site, rule.settings), None)
            if values is None:
                continue
            for unknown in sorted(free_variables(proved().conclusion) - values.keys()):
                if not any(unknown in free_variables(given) for given in context.assumptions):
                    rule.setting(unknown)
            theorem = context.settle(logic.instantiate(proved(), values))
            left = theorem.conclusion.args[0]
            if left == site:
                yield theorem
            elif same := compare(context, site, "eq", left):
                yield logic.transitive(same, theorem)

    return Rule(name, reason, offers, " or ".join(spoken(pattern) for pattern, _ in forms))


def proved_inequality(inequality: Term, conditions: Iterable[Term]) -> Theorem:
    if inequality.op not in (*_SIDE, "eq"):
        raise DerivationError(f"a rule is one inequality or equation, not {spoken(inequality)}")
    decision = prover.decide(Claim(tuple(conditions), inequality))
    if decision.verdict == "proved" and decision.theorem:
        return decision.theorem
    raise DerivationError(f"{spoken(inequality)} {why_not(decision)}")


def inequality_rule(name: str, reason: str | Words, *forms: tuple[Term, Iterable[Term]]) -> Rule:
    """Inequalities with their conditions, each proved the first time that it is used."""

    def lazily(inequality: Term, conditions: Iterable[Term]) -> Callable[[], Theorem]:
        return cache(lambda: proved_inequality(inequality, conditions))

    stated = [(plain(form), list(map(plain, conditions))) for form, conditions in forms]
    rule = rule_from_theorems(name, reason, *((f[0].args[0], lazily(*f)) for f in stated))
    return replace(rule, description="; ".join(spoken(form) for form, _ in stated) + ".")


def _paths(term: Term) -> Iterator[tuple[int, ...]]:
    yield ()
    for at in positions(term):
        yield from ((at, *path) for path in _paths(term.args[at]))


def _at_path(
    rule: Rule, term: Term, path: tuple[int, ...], context: Context, errors: list[str]
) -> Iterator[Theorem]:
    """Every way in which the rule rewrites the term at this place."""
    try:
        if not path:
            yield from map(context.settle, rule.offers(term, context, rule))
            return
        inner = _at_path(rule, term.args[path[0]], path[1:], within(context, term), errors)
        for part in inner:
            try:
                yield lift(context, term, path[0], part)
            except (DerivationError, RejectedError) as error:
                errors.append(str(error))
    except (DerivationError, RejectedError) as error:
        errors.append(str(error))


def _part(term: Term, path: tuple[int, ...]) -> Term:
    return _part(term.args[path[0]], path[1:]) if path else term


def rewrite(
    rule: Rule, line: Term, context: Context, direction: str = "eq", at: Term | None = None
) -> Theorem:
    """`line REL new line`, where REL continues a chain that has gone in `direction` so far."""
    errors: list[str] = []
    done: Theorem | None = None
    paths = [path for path in _paths(line) if at is None or _part(line, path) == at]
    for path in (
        reversed(paths) if rule.everywhere else paths
    ):  # later places first keep paths valid
        for theorem in _at_path(rule, line, path, context, errors):
            sign = logic.composed(direction, theorem.conclusion.op)
            if sign:
                done = logic.transitive(done, theorem) if done else theorem
                direction, line = sign, theorem.conclusion.args[1]
                break
            errors.append(
                f"it gives {_SIDE[theorem.conclusion.op]} bound at {spoken(_part(line, path))}, "
                f"but this chain needs {_SIDE[direction]} bound"
            )
        if done and not rule.everywhere:
            break
    if done is None:
        raise DerivationError(
            errors[0] if errors else f"it applies to {rule.wants}, and found none"
        )
    return done


def tidied(theorem: Theorem, context: Context, named: Mapping[str, Term]) -> Theorem:
    """The same with its right side tidied, if that is proved to change nothing."""
    line = theorem.conclusion.args[1]
    if (neat := tidy_around(line, named)) != line:
        with suppress(DerivationError, RejectedError):
            return logic.transitive(
                theorem, _equal_by_parts(context.knowing(*logic.sides(theorem)), line, neat)
            )
    return theorem


def _equal_by_parts(context: Context, line: Term, neat: Term) -> Theorem:
    """Analysis does not look under a sum over a set or a mean, so those are tidied first."""
    binders = [path for path in _paths(line) if _part(line, path).op in (*FOLDS, "expect")]
    done: Theorem | None = None
    for path in reversed(binders):
        for step in _at_path(_tidy_body, line, path, context, []):
            done, line = logic.transitive(done, step) if done else step, step.conclusion.args[1]
    if done and line == neat:
        return done
    rest = context.require(equal(line, neat))
    return logic.transitive(done, rest) if done else rest


@defines_rule("tidy", "", "")
def _tidy_body(site: Term, context: Context, _: Rule) -> Iterator[Theorem]:
    body = site.args[-1]
    if tidy(body) != body:
        same = within(context, site).require(equal(body, tidy(body)))
        yield lift(context, site, len(site.args) - 1, same)
