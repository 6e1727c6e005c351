"""Formulas that the kernel knows by name. Its cited theorems speak of the name alone."""

from __future__ import annotations

from symbolic_pac.documents.declarations import Kind
from symbolic_pac.documents.families import INDEX_LETTERS, flat, symbol_of
from symbolic_pac.documents.shapes import contains
from symbolic_pac.documents.symbols import samples
from symbolic_pac.documents.symbols.definitions import RISKS
from symbolic_pac.documents.symbols.from_shapes import values_of
from symbolic_pac.documents.symbols.translation import Form, Place, Translator
from symbolic_pac.kernel.language import SIGN, at, forall, indicator, mean, member, power, sup
from symbolic_pac.kernel.terms import Term, apply, call, num, substitute, subterms, var
from symbolic_pac.tactics.matching import exact_matches
from symbolic_pac.theory import written as say
from symbolic_pac.theory.definitions import MEANINGS

_BY_OPERATOR = {each.long.op: each for each in MEANINGS}
_h, _i, _sigma, _H, _S, _m = map(var, ("h", "i", "sigma", "?H", "?S", "?m"))
_SIGNED = at(_sigma, _i) * indicator(member(at(_S, _i), apply("error_region", _h)))
_COMPLEXITY = mean(_sigma, power(SIGN, _m), sup(_h, _H, 1 / _m * apply("sum", _i, 1, _m, _SIGNED)))


def _named(term: Term) -> Term | None:
    each = _BY_OPERATOR.get(term.op)
    found = exact_matches(each.long, term) if each else ()
    return next((substitute(each.short, values) for values in found if each), None)


def folded(term: Term, has_mean_complexity: bool) -> Term:
    """For a proof. A model can work with the formula itself."""
    if not contains(term, "log", "binomial", "sign"):
        return term
    args = tuple(folded(arg, has_mean_complexity) for arg in term.args)
    whole = Term(term.op, args, term.name, term.value)
    for values in exact_matches(_COMPLEXITY, whole) if whole.op == "mean" else ():
        if values["?S"].op == "sample" and values["?S"].args == (values["?m"],):
            return apply("sample_rademacher", values["?H"], values["?S"])
    if has_mean_complexity and whole.op == "expect" and args[0].op == "sample_rademacher":
        hypotheses, examples = args[0].args
        if not say.is_random(hypotheses):
            return apply("rademacher", hypotheses, examples.args[0])
    return (contains(whole, *RISKS) and _named(whole)) or whole


def _small_sets(translator: Translator, term: Term, place: Place) -> Term | None:
    """The sets of at most k out of m indices."""
    if not contains(term, "subseteq") or term.args[2].op != "and":
        return None
    tests = [
        apply(test.op, _as_size(test.args[0]), *map(values_of, test.args[1:]))
        for test in term.args[2].args
    ]
    if not (found := _named(apply("subset", *term.args[:2], apply("and", *tests)))):
        return None
    translator.no_model_has("sets of indices")
    return apply(found.op, *(translator.term(arg, place) for arg in found.args))


def _as_size(term: Term) -> Term:
    return apply("card", *term.args) if term.op == "abs" else term


def _rebuilt(translator: Translator, term: Term, place: Place) -> Term | None:
    """What a compression scheme makes of some of the examples. The kernel knows one scheme."""
    said = [
        x for x in translator.view.all_said(None, Kind.STANDARD) if x.detail == "reconstruction"
    ]
    if not said or said[-1].symbol != term.name or [arg.name for arg in term.args[:-1]] != ["S"]:
        return None
    translator.no_model_has("a compression scheme")
    translator.by_convention(None, "it is rebuilt by a fixed rule", term.name)
    examples = samples.sample(translator, term.args[0], place)
    return apply("rebuilt", examples, translator.term(term.args[1], place))


def _weights(translator: Translator, term: Term, place: Place) -> Term | None:
    """Positive weights on a countable set, which add up to at most 1."""
    total, limit = term.args
    if total.op != "sum_over" or limit != num(1) or term == translator.premises.goal:
        return None
    x, values, weight = total.args
    if not translator.view.said(symbol_of(flat(values)), Kind.COUNTABLE):
        return None
    translator.no_model_has("a countable sum")
    found = translator.term(total, place)
    positive = translator.term(forall(x, values, weight > 0), place)
    stated = [t for t in translator.premises.stated if t.op == "forall" and t.args[1] == values]
    if positive not in (translator.formula(each) for each in stated):
        return None
    return apply("and", apply("weights", found), forall(*found.args[:2], found.args[2] <= 1))


def _cube(translator: Translator, term: Term, place: Place) -> Term | None:
    """The vectors whose entries are from -1 to 1."""
    if term.op != "pow" or term.args[0] != Term("interval", (-num(1), num(1)), "[]"):
        return None
    translator.no_model_has("every vector")
    return apply("cube", translator.term(term.args[1], place))


def _size(translator: Translator, term: Term, place: Place) -> Term | None:
    inner = term.args[0]
    is_named = inner.op == "var" and translator.view.said(inner.name, Kind.SET)
    is_set = is_named or inner.op == "subset"
    return translator.term(apply("card", *term.args), place) if is_set else None


def _is_finite(translator: Translator, term: Term, place: Place) -> Term | None:
    size, limit = term.args
    is_meant = limit.op == "infinity" and size.op == "card"
    return apply("finite", translator.collection(size.args[0], place)) if is_meant else None


def _chosen_member(translator: Translator, term: Term, place: Place) -> Term | None:
    """H_ĵ is one of the H_j."""
    stem, _, label = term.name.partition("_")
    if not label.endswith("_hat") or label[:-4] not in INDEX_LETTERS:
        return None
    if not any(part.name == f"{stem}_" for part in subterms(translator.written)):
        return None
    return translator.term(call(f"{stem}_", var(label)), place)


FORMS: dict[str, Form] = {
    "var": _chosen_member,
    "lt": _is_finite,
    "abs": _size,
    "subset": _small_sets,
    "call": _rebuilt,
    "le": _weights,
    "collection": _cube,
}
