"""Closed forms that may be zeros of a term. They ignore signs and domains, and so only suggest."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from symbolic_pac import limits
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.analysis.algebra import Algebra
from symbolic_pac.kernel.analysis.context import Context
from symbolic_pac.kernel.analysis.factoring import split_content
from symbolic_pac.kernel.analysis.polynomial import variable
from symbolic_pac.kernel.analysis.translation import value
from symbolic_pac.kernel.terms import (
    RELATIONS,
    Term,
    free_variables,
    replaced,
    size,
    substitute,
    subterms,
    var,
)
from symbolic_pac.prover.display import readable
from symbolic_pac.prover.solve.algebra import (
    Product,
    natural_logs,
    plus,
    polished,
    tidied,
)
from symbolic_pac.prover.solve.isolation import Isolation

_NEW = var("a part")
_PARTS = 4
_LARGEST = 150  # nodes; a larger term has no root worth reading


@lru_cache(maxsize=1_000)
def roots(gap: Term, name: str) -> tuple[Term, ...]:
    """Both roots of a quadratic, both branches of Lambert's W, and each side of a kink.

    Those that keep the term's own spelling come first.
    """
    found: list[Term] = []
    for smooth in branches(natural_logs(gap), name) if size(gap) < _LARGEST else ():
        with suppress(PacError, ZeroDivisionError):
            for factor in Product.of(plus(smooth)).split(name)[1].powers:
                found += _isolated(factor, name) if factor.op == "add" else []
            found += (direct := _isolated(smooth, name))
            found += sorted(_through_a_part(smooth, name, 0 if direct else _PARTS), key=size)
    return tuple(dict.fromkeys(map(polished, found)))


def gaps(formulas: Iterable[Term], name: str) -> list[Term]:
    """The difference between the sides of each relation that has the variable."""
    relations = [part for f in formulas for part in subterms(f) if part.op in RELATIONS]
    return [r.args[0] - r.args[1] for r in relations if name in free_variables(r)]


def branches(term: Term, name: str, room: int = 4) -> Iterator[Term]:
    kinks = (
        p for p in subterms(term) if p.op in ("abs", "max", "min") and name in free_variables(p)
    )
    if (kink := next(kinks, None)) is None:
        yield term
    elif room:
        for choice in (kink.args[0], -kink.args[0]) if kink.op == "abs" else kink.args:
            yield from branches(replaced(term, {kink: choice}), name, room - 1)


def _isolated(gap: Term, name: str) -> list[Term]:
    isolation, found, formulas = Isolation(name, None, exact=True), [], [gap >= 0]
    for _ in range(limits.SOLVING_STEPS):
        found += [f.args[1] for f in formulas if isolation.is_solved(f)]
        steps = [(f, isolation.next_step(f)) for f in formulas if not isolation.is_solved(f)]
        formulas = [new for f, s in steps if s for new in (s.formula, *s.others) if new != f]
    return found


def _through_a_part(gap: Term, name: str, count: int) -> Iterator[Term]:
    """Take -x, or a part such as exp(-2x) or x + 3, as the unknown."""
    x = var(name)
    inner = [p for p in subterms(gap) if p.op in ("exp", "sqrt", "log", "pow")]
    inner += [p.args[0] for p in inner if p.args[0].op == "add"]
    parts = [p for p in dict.fromkeys(inner) if name in free_variables(p)]
    for part in (-x, *sorted(parts, key=size)[:count]):
        for inverse in _isolated(part - _NEW, name)[:1]:
            changed = substitute(replaced(gap, {part: _NEW}), {name: inverse})
            for root in _isolated(tidied(changed), _NEW.name) or _isolated(
                _cleared(changed), _NEW.name
            ):
                yield _shortest(substitute(inverse, {_NEW.name: root}))


def positive_algebra(term: Term) -> Algebra:
    return Algebra(Context({variable(x).poly: True for x in free_variables(term)}), assuming=True)


def _cleared(gap: Term) -> Term:
    """Multiplied out, without its denominators."""
    return readable(split_content(value(positive_algebra(gap), gap, {}))[1])


def _shortest(term: Term) -> Term:
    with suppress(PacError, ZeroDivisionError):
        return min(term, readable(value(positive_algebra(term), term, {})), key=size)
    return term
