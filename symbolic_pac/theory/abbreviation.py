"""From the kernel's term back to one as it is written: the reverse of `elaboration`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache

from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel import language as core
from symbolic_pac.kernel.operators import Sort, is_natural
from symbolic_pac.kernel.terms import (
    BINDERS,
    Term,
    apply,
    binder,
    binding,
    free_variables,
    fresh,
    num,
    substitute,
    subterms,
    var,
)
from symbolic_pac.tactics.matching import exact_matches
from symbolic_pac.theory import written as say
from symbolic_pac.theory.definitions import DEFINITIONS, SIZE, Definition, own_definition
from symbolic_pac.theory.elaboration import (
    COINS,
    DATA_LAW,
    EXPERIMENT,
    GHOST,
    OUTCOME,
    Sizes,
    size_of,
    unabbreviated,
    within,
)

_DEFINED = frozenset(each.short.op for each in DEFINITIONS)
_PLAIN = {"vector_add": "add", "scale": "mul", "matrix_product": "mul"}


def abbreviated(term: Term, hints: Iterable[Term] = ()) -> Term:
    """`hints` are written terms: their parts, and the definitions in them, keep their form."""
    parts = list(dict.fromkeys(part for hint in hints for part in subterms(hint)))
    own = dict.fromkeys(own_definition(part) for part in parts if part.op == "defined")
    typed = {}
    for part in (part for part in parts if part.op in _DEFINED or part.op == "defined"):
        with suppress(RejectedError):  # its sample may be bound further out
            typed[unabbreviated(part)] = part
    patterns = [*map(_pattern, own), *_patterns()]
    outcome = next((x for x in sorted(free_variables(term)) if x.startswith(OUTCOME.name)), "")
    letters = {binding(part)[1]: part.args[0].name for part in parts if part.op in BINDERS}
    return _relettered(_folded(_implicit(term, outcome), patterns, typed, ()), letters, frozenset())


def _relettered(term: Term, letters: Mapping[Term, str], outer: frozenset[str]) -> Term:
    """A bound variable gets the letter that the author uses for its set, and no needless prime."""
    if term.op in BINDERS:
        x, domain, body = binding(term)
        usual = letters.get(domain) or letters.get(domain.args[1] if domain.op == "subset" else x)
        taken = outer | free_variables(term)
        is_alike = usual and usual.rpartition(":")[0] == x.name.rpartition(":")[0]
        letter = fresh(
            usual if usual and is_alike and usual not in taken else x.name.rstrip("'"), taken
        )
        body = _relettered(substitute(body, {x.name: letter}), letters, outer | {letter.name})
        return binder(term.op, letter, _relettered(domain, letters, outer), body)
    if term.op == "defined":
        return Term(
            term.op,
            (term.args[0], *(_relettered(a, letters, outer) for a in term.args[1:])),
            term.name,
        )
    args = tuple(_relettered(arg, letters, outer) for arg in term.args)
    return Term(term.op, args, term.name, term.value)


def _pattern(definition: Definition) -> Definition:
    """A definition written out in full, with an open size for its sample."""
    sizes = tuple((name, var("?size")) for name in free_variables(SIZE))
    return Definition(definition.short, unabbreviated(definition.long, sizes))


@cache
def _patterns() -> list[Definition]:
    """The largest first, since a large one holds the smaller."""
    return sorted(map(_pattern, DEFINITIONS), key=lambda each: -len(list(subterms(each.long))))


def _folded(
    term: Term, patterns: list[Definition], typed: Mapping[Term, Term], sizes: Sizes
) -> Term:
    if term in typed:
        return typed[term]
    for each in patterns:
        for values in exact_matches(each.long, term) if each.long.op == term.op else ():
            size = values.get("?size")
            if size is None or size == size_of(values[SIZE.args[0].name], sizes):
                parts = {x: _folded(v, patterns, typed, sizes) for x, v in values.items()}
                if free_variables(each.short) >= {x for x in parts if x != "?size"}:
                    return substitute(each.short, parts)
    if term.op not in BINDERS:
        args = tuple(_folded(arg, patterns, typed, sizes) for arg in term.args)
        return Term(term.op, args, term.name, term.value)
    variable, domain, body = binding(term)
    if domain.op == "empirical" and size_of(domain.args[0], sizes) == domain.args[1]:
        domain = domain.args[0]
    body = _folded(body, patterns, typed, within(term, sizes))
    return binder(term.op, variable, _folded(domain, patterns, typed, sizes), body)


def _implicit(term: Term, outcome: str) -> Term:
    """Without the experiment and this outcome of it, wherever nothing is lost by that."""
    if term == DATA_LAW:
        return say.DATA
    if term.op in BINDERS and (found := _average(term, outcome)):
        return found
    if term.op in BINDERS and term.args[0].name.startswith(OUTCOME.name):  # it gets a name in print
        x, law, body = binding(term)
        named = core.unused("omega", term)
        term = binder(term.op, named, law, substitute(body, {x.name: named}))
    args = tuple(_implicit(arg, outcome) for arg in term.args)
    if term.op == "call" and "~" in term.name and args[:1] == (var(outcome),):
        return _source(term.name, args[1:])
    match term.op, args:
        case "trained", (examples, target, Term(name=name)) if name == outcome:
            return apply("trained", examples, target)
        case "weights_over", _:
            return apply("weights", core.total(*args))
        case "vector_sum", _:
            return core.total(*args)
        case "scale", (factor, vector) if factor == num(-1):
            return -vector
    return Term(_PLAIN.get(term.op, term.op), args, term.name, term.value)


def _source(name: str, args: tuple[Term, ...]) -> Term:
    if name in (GHOST, COINS):
        return apply("ghost" if name == GHOST else "coins", *args)
    stem = name.replace("~", "", 1)
    is_sample = stem.startswith(f"{Sort.SAMPLE}:")
    return Term("sample", args, stem.partition(":")[2]) if is_sample else Term("random", args, stem)


def _average(term: Term, outcome: str) -> Term | None:
    x, law, body = binding(term)
    if outcome in free_variables(body) - {x.name}:  # two outcomes at once need their names
        return None
    if term.op == "mean" and law.op == "conditioned" and (event := _inside(law, outcome)):
        inner = _implicit(body, x.name)
        is_event = inner.op == "indicator"
        return apply("pr", *inner.args, event) if is_event else apply("expect", inner, event)
    if term.op == "mean" and law.op == "at" and law.args[0].op == "conditional":
        known = _inside(law.args[0], outcome)
        if known and known == _implicit(law.args[1], outcome):
            return apply("expect_given", _implicit(body, x.name), known)
    if law != (core.space(EXPERIMENT) if term.op == "forall" else EXPERIMENT):
        return None
    match term.op, _implicit(body, x.name):
        case "mean", inner:
            return say.expect(inner)
        case "forall", inner:
            return say.surely(inner)
        case "integrable", Term(op="pow", args=(base, order)) if (
            is_natural(order) and order.value > 1
        ):
            return apply("moment", base, order)
        case "integrable", inner:
            return say.moment(inner, 1)
        case "mutual", Term(op="function", args=family):
            return say.independent_family(*family)
        case "mutual", inner:
            return apply("independent", *inner.args)
        case "distributed", Term(args=(quantity, its_law)):
            is_sample = quantity.op in ("sample", "ghost")
            if is_sample and its_law == core.power(say.DATA, quantity.args[0]):
                return say.iid(quantity)
            return apply("has_law", quantity, its_law)
    return None


def _inside(whole: Term, outcome: str) -> Term | None:
    """The body of a binder over the experiment, if it has no other outcome."""
    x, law, body = binding(whole)
    is_alone = law == EXPERIMENT and outcome not in free_variables(body) - {x.name}
    return _implicit(body, x.name) if is_alone else None
