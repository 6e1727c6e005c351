"""What a finite model can do with a variable that has infinitely many values."""

from __future__ import annotations

from symbolic_pac.kernel import language as core
from symbolic_pac.kernel.terms import BINDERS, Term, binder, free_variables, var
from symbolic_pac.theory.models.small.clauses import Clause
from symbolic_pac.theory.models.small.compiling import UnmodelledError
from symbolic_pac.theory.models.small.rules import Rule
from symbolic_pac.theory.remembering import remembered

SOME = "set:some values of "  # begins the name of a finite set that stands for an infinite one


def _is_listed(domain: Term) -> bool:
    if domain.op == "subset":
        return _is_listed(domain.args[1])
    return domain.op not in ("universe", "interval_of") and Term("infinity") not in domain.args


def unlisted(clause: Clause) -> set[str]:
    return {name for name, part in clause.scope if name and not _is_listed(part)}


def some_values(name: str) -> Term:
    return var(SOME + name.replace(":", " "))


@remembered
def listed(term: Term) -> Term:
    """With only some of those values."""
    args = tuple(map(listed, term.args)) if term.op != "member" else term.args
    if term.op in BINDERS and term.op not in ("integral_over", "sum", "prod", "derivative"):
        x, domain, body = args
        if not _is_listed(domain):
            some = core.subset(x, some_values(x.name), core.member(x, domain))
            return binder(term.op, x, some, body)
    return term if args == term.args else Term(term.op, args, term.name)


def can_be_followed(rule: Rule) -> bool:
    """Its subject must show the value of each such variable."""
    try:
        return unlisted(rule.clause) <= rule.shown and bool(rule.functions)
    except UnmodelledError:
        return False


def can_be_continued(own: list[Rule]) -> bool:
    """Whether a table that follows one function's rules is part of a function that does so
    everywhere: there is one rule, or all are constant bounds, or they define a sequence."""
    rules = [each for each in own if unlisted(each.clause)]

    def is_constant(rule: Rule, *terms: Term) -> bool:
        return unlisted(rule.clause).isdisjoint(free_variables(core.listing(*terms)))

    if not rules or not all(is_constant(each, each.factor) for each in rules):
        return False
    if len(rules) == 1 or all(is_constant(each, *each.terms) for each in rules):
        return True
    firsts = [each.subject.args[0] for each in rules if each.op == "eq"]
    has_start = sum(each.op == "num" for each in firsts) == 1
    are_indices = all(is_constant(each, each.subject.args[0]) for each in rules)
    return len(rules) == len(firsts) == 2 and has_start and are_indices
