"""What the subscript of a mean says."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from symbolic_pac.documents.families import family_of, indexed, is_member, symbol_of, symbols_in
from symbolic_pac.documents.shapes import is_named
from symbolic_pac.kernel.terms import Term, apply, call, subterms, var
from symbolic_pac.theory.remembering import remembered

AVERAGES = ("pr", "expect", "variance")
_ROUNDS = (var("t"), var("t") - 1)
_LAW_LETTERS = ("D", "P", "Q", "mu", "nu", "pi", "rho")


class Average(NamedTuple):
    op: str
    body: Term
    conditions: tuple[Term, ...]
    named: frozenset[str]  # the sources that it is said to be over, by family
    own: tuple[Term, ...]  # as `h ~ Q`: h is bound there, and is no source of chance
    laws: tuple[Term, ...]  # the others that the subscript names
    held: tuple[Term, ...]  # the arguments of the definition that it came from
    draws: tuple[Term, ...]

    @property
    def bound(self) -> frozenset[str]:
        return frozenset(name for draw in self.own for name in symbols_in(draw.args[0]))

    @property
    def symbols(self) -> frozenset[str]:
        return frozenset(map(family_of, symbols_in(apply("and", self.body, *self.conditions))))

    def is_over(self, name: str) -> bool:
        """With no source named, it is over all."""
        return not self.named.isdisjoint((name, name.removesuffix("_"))) or self.is_whole

    @property
    def is_whole(self) -> bool:
        return not self.named and not self.own


def is_listed(law: Term) -> bool:
    """A mean over a sample is one over its examples."""
    return law.op == "var" and law.name.startswith("S")


def _is_own(draw: Term) -> bool:
    if draw.op not in ("sim", "member") or draw.args[0].op != "var" or draw.args[1].op == "pow":
        return False
    return draw.args[0].name[0] not in "SXYZxyz" or not is_named(draw.args[1], "D")


def _without_commas(draw: Term, body: Term) -> Term:
    """The list s_1 ... s_n parses as a product. It names all the s_i that a sum runs through."""
    if draw.op != "prod" or not is_member(member := draw.args[3]):
        return draw
    parts = list(subterms(indexed(body)))
    sums = [x for x in parts if x.op == "sum"]
    own = {x.args[0] for x in sums} - {x.args[0] for x in sums if x.args[1:3] != draw.args[1:3]}
    is_all = all(x.args and x.args[0] in own for x in parts if x.name == member.name)
    return var(member.name.removesuffix("_")) if is_all else draw


@remembered
def average(term: Term) -> Average:
    has_script = term.args[-1].op == "script"
    (body, *conditions), said = (
        (term.args[:-1], term.args[-1].args) if has_script else (term.args, ())
    )
    conditions += [part for each in said if each.op == "given" for part in each.args]
    held = tuple(part for each in said if each.op == "held" for part in each.args)
    rounds = [each for each in said if each in _ROUNDS]  # E_t is a mean given the past
    conditions += [call("F_cal_", each) for each in rounds]
    draws = tuple(each for each in said if each.op not in ("given", "held") and each not in rounds)
    draws = tuple(_without_commas(each, body) for each in draws)
    others = [each for each in draws if not _is_own(each)]
    subjects = [each.args[0] if each.op in ("sim", "member") else each for each in others]
    inside = symbols_in(_without_scripts(body))
    laws = [
        x
        for x in subjects
        if x.op == "pow" or (is_named(x, *_LAW_LETTERS) and x.name not in inside)
    ]
    named = frozenset(
        family_of(symbol_of(part))
        for subject in subjects
        if subject not in laws
        for part in (subject.args if subject.op in ("tuple", "mul") else (subject,))
        if part.op in ("var", "call")
    )
    laws += [
        x.args[1] for x in others if x.op == "sim" or (x.op == "member" and is_listed(x.args[1]))
    ]
    own = tuple(filter(_is_own, draws))
    return Average(term.op, body, tuple(conditions), named, own, tuple(laws), held, draws)


@remembered
def _without_scripts(term: Term) -> Term:
    args = tuple(_without_scripts(arg) for arg in term.args if arg.op != "script")
    return Term(term.op, args, term.name, term.value)


@lru_cache(maxsize=4_096)
def free_in(average: Average) -> frozenset[str]:
    """Its symbols by family, apart from those of subscripts and those that it binds."""
    whole = _without_scripts(apply("and", average.body, *average.conditions))
    bound = average.bound.union(*(each.bound for each in averages_in(average.body)))
    return frozenset(map(family_of, symbols_in(whole))) - bound


@remembered
def left_open(term: Term, names: frozenset[str]) -> frozenset[str]:
    """Those of the names that the term has outside every mean over them."""
    if term.op in AVERAGES:
        each = average(term)
        return left_open(each.body, frozenset(x for x in names if not each.is_over(x)))
    own = names & {family_of(symbol_of(term))} if term.op in ("var", "call") else frozenset()
    return own.union(*(left_open(arg, names) for arg in term.args if arg.op != "script"))


@remembered
def averages_in(term: Term) -> tuple[Average, ...]:
    return tuple([average(part) for part in subterms(term) if part.op in AVERAGES])


def outside_averages(term: Term) -> set[str]:
    if term.op in (*AVERAGES, "script"):
        return set()
    own = {family_of(symbol_of(term))} if term.op in ("var", "call") else set()
    return own.union(*map(outside_averages, term.args))
