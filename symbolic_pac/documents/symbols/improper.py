"""Integrals to infinity, and limits there. Models are told their values, and proofs are not."""

from __future__ import annotations

from math import factorial
from typing import NamedTuple

from symbolic_pac.documents.symbols.translation import Assumption, Form, Place, Translator
from symbolic_pac.kernel.language import equal
from symbolic_pac.kernel.terms import INFINITY, Term, apply, free_variables, joined, num

_ZERO, _ONE = num(0), num(1)
_HIGHEST = 8


class _Decay(NamedTuple):
    """factor · x^power · exp(-rate · x^order)"""

    factor: Term
    power: int = 0
    rate: Term = _ZERO
    order: int = 0


def _decay(term: Term, x: Term) -> _Decay | None:
    if x.name not in free_variables(term):
        return _Decay(term)
    match term:
        case Term("var"):
            return _Decay(_ONE, 1)
        case Term("pow", (base, Term("num") as k)) if base == x and k.value in range(_HIGHEST):
            return _Decay(_ONE, int(k.value.p))
        case Term("neg", (inside,)) if found := _decay(inside, x):
            return found._replace(factor=-found.factor)
        case Term("div", (top, low)) if x.name not in free_variables(low):
            found = _decay(top, x)
            return found and found._replace(factor=found.factor / low)
        case Term("div", (top, low)) if (under := _decay(low, x)) and not under.order:
            found = _decay(top / under.factor, x)
            return found and found._replace(power=found.power - under.power)
        case Term("exp", (inside,)) if (found := _decay(inside, x)) and not found.order:
            return _Decay(_ONE, 0, -found.factor, found.power) if found.power in (1, 2) else None
        case Term("mul", args):
            parts = [found for arg in args if (found := _decay(arg, x))]
            falling = [each for each in parts if each.order]
            if len(parts) == len(args) and len(falling) < 2:
                factor, power = joined("mul", [p.factor for p in parts]), sum(p[1] for p in parts)
                return (falling or parts)[0]._replace(factor=factor, power=power)
    return None


def _area(f: _Decay, low: Term) -> Term | None:
    if low == -INFINITY:
        half = _area(f, _ZERO) if f.order == 2 and f.power >= 0 else None
        return half and (0 if f.power % 2 else 2) * half
    if not f.order or f.power < 0:
        k = -1 - f.power
        return f.factor / (k * low**k) if k > 0 and not f.order and low != _ZERO else None
    if f.power == f.order - 1:
        return f.factor * apply("exp", -f.rate * low**f.order) / (f.order * f.rate)
    if low == _ZERO and f.order == 1:
        return f.factor * factorial(f.power) / f.rate ** (f.power + 1)
    if low == _ZERO and f.power == 0:
        return f.factor * apply("sqrt", Term("pi") / f.rate) / 2
    if low == _ZERO and (less := _area(f._replace(power=f.power - 2), low)):  # by parts
        return (f.power - 1) * less / (2 * f.rate)
    return None


def _excess(chance: Term, x: Term, low: Term) -> Term | None:
    """The area under a tail is a mean."""
    if chance.op != "pr" or chance.args[0].op not in ("gt", "ge") or chance.args[0].args[1] != x:
        return None
    quantity, rest = chance.args[0].args[0], chance.args[1:]
    found = apply("expect", apply("max", quantity - low, 0), *rest)
    return None if x.name in free_variables(found) else found


def _valued(translator: Translator, term: Term, place: Place, value: Term, *needs: Term) -> Term:
    known = dict(translator.not_understood)
    found = translator.unknown(term, place)
    translator.not_understood = known
    given = [equal(found, translator.term(value, place))]
    for formula in (*given, *(translator.term(each, place) for each in needs)):
        general = translator.everywhere(place, formula)
        translator.assumed.setdefault(f"{general!r} True", Assumption(general, is_for_models=True))
    return found


def _integral(translator: Translator, term: Term, place: Place) -> Term | None:
    x, low, high, body = term.args
    if high != INFINITY:
        return None
    if low != -INFINITY and (mean := _excess(body, x, low)):
        return _valued(translator, term, place, mean)
    parts = [_decay(each, x) for each in (body.args if body.op == "add" else (body,))]
    areas = [(area, f) for f in parts if f and (area := _area(f, low))]
    if len(areas) < len(parts):
        return None
    needs = [(f.rate if f.order else low) > 0 for _, f in areas]
    return _valued(translator, term, place, joined("add", [area for area, _ in areas]), *needs)


def _limit(translator: Translator, term: Term, place: Place) -> Term | None:
    f = _decay(term.args[2], term.args[0]) if term.args[1:-1] == (INFINITY,) else None
    return _valued(translator, term, place, _ZERO, f.rate > 0) if f and f.order else None


FORMS: dict[str, Form] = {"integral": _integral, "limit": _limit}
