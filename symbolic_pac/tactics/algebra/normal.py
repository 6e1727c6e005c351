"""Normal forms. Sums are split into sums of products of what varies, inner products are multiplied
out, derivatives and integrals are worked out, and each index has one spelling.

The form depends on the term alone. Its proof waits for a scope, which may lack a condition.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from symbolic_pac.errors import LimitError, RejectedError
from symbolic_pac.kernel import laws, logic
from symbolic_pac.kernel.analysis.polynomial import ZERO, Monomial, Poly
from symbolic_pac.kernel.instances import abstraction, filled
from symbolic_pac.kernel.language import card, equal, member, total
from symbolic_pac.kernel.laws import by_form
from symbolic_pac.kernel.operators import Sort, ranging, sort_of
from symbolic_pac.kernel.terms import (
    BINDERS,
    Term,
    apply,
    binder,
    binding,
    free_variables,
    fresh,
    num,
    replaced,
    substitute,
    var,
)
from symbolic_pac.kernel.theorem import Theorem
from symbolic_pac.tactics.algebra.calculus import antiderivative
from symbolic_pac.tactics.algebra.closing import compared, exchanged, follows
from symbolic_pac.tactics.algebra.forms import (
    FOLDS,
    PRODUCTS,
    SUMS,
    abstracted,
    collected,
    difference,
    is_plain,
    is_quantity,
    label,
    polynomial,
    varies,
    written,
)
from symbolic_pac.tactics.algebra.scope import Guess, Scope, function_of
from symbolic_pac.tactics.lemmas import Lemma
from symbolic_pac.tactics.matching import exact_matches

ROUND = var("§k")  # of an induction. A sum that goes past it is split there.
_WRITTEN_OUT = 4  # the most terms of a sum that is written out
_COMPOSITE = frozenset({"vector_add", "scale", "vector_sum", "origin"})
_INDEXED = frozenset({"call", "at", "range", "growth"})
_ENTERED = frozenset(
    {*_COMPOSITE, *_INDEXED, "inner", "length", "matrix_product", "transpose", "indicator", "card"}
)
_WITH_A_BODY = frozenset({*FOLDS, "integral_over"})
_LAWS = {
    "inner": "inner-origin inner-add inner-scale inner-sum adjoint",
    "matrix_product": "product-associative product-add product-scale add-product scale-product",
    "transpose": "transpose-twice transpose-product",
    "card": "size-of-range",
    "sum_over": "sum-over-subset",
    "at": "function-at",
}


class Step(NamedTuple):
    """A new form of a term, and how to prove that they are equal."""

    term: Term
    proof: Callable[[Scope], Theorem]


@lru_cache(maxsize=50_000)
def _normal(term: Term, depth: int = 0) -> Step | None:
    if is_plain(term) or depth > 24:
        return None
    try:
        first = _in_parts(term) or next(_at_the_top(term), None)
    except (RejectedError, LimitError):
        return None
    if first is None or (rest := _normal(first.term, depth + 1)) is None:
        return first
    return Step(rest.term, partial(_both, first, rest))


def _both(first: Step, second: Step, scope: Scope) -> Theorem:
    return logic.transitive(first.proof(scope), second.proof(scope))


def normal(term: Term) -> Term:
    """Of a number, a vector, or a formula of arithmetic."""
    changes = _changes(term)
    return replaced(term, {old: step.term for old, step in changes.items()}) if changes else term


def _links(scope: Scope, changes: dict[Term, Step]) -> list[Theorem]:
    return [
        scope.remembered(("equal", old, step.term), partial(step.proof, scope))
        for old, step in changes.items()
    ]


def from_normal(scope: Scope, goal: Term, theorem: Theorem) -> Theorem:
    """The goal, from a theorem of its normal form."""
    links = _links(scope, _changes(goal))
    return logic.cut(logic.congruence(goal, *links), theorem) if links else theorem


def in_normal_form(scope: Scope, guess: Guess) -> Guess:
    if not (changes := _changes(guess.formula)):
        return guess
    return scope.remembered(
        ("normal", guess),
        lambda: guess.giving(
            normal(guess.formula), lambda known: exchanged(scope, known, _links(scope, changes))
        ),
    )


def is_square_of_length(term: Term) -> bool:
    return term.op == "pow" and term.args[0].op == "length" and term.args[1] == num(2)


def _pieces(term: Term) -> Iterator[Term]:
    if is_quantity(term) or is_square_of_length(term):
        yield term
    elif not is_plain(term):
        for arg in term.args:
            yield from _pieces(arg)


@lru_cache(maxsize=50_000)
def _changes(term: Term) -> dict[Term, Step]:
    return {piece: step for piece in _pieces(term) if (step := _normal(piece))}


def _put(whole: Term, changes: dict[Term, Step]) -> Step | None:
    def proof(scope: Scope) -> Theorem:
        return scope.settle(logic.congruence(whole, *_links(scope, changes)))

    new = replaced(whole, {old: step.term for old, step in changes.items()})
    return Step(new, proof) if new != whole else None


def _spelled(term: Term) -> Step | None:
    if not term.args or sort_of(term) not in (Sort.NUMBER, Sort.ANY) or is_quantity(term):
        return None
    new = collected(term)
    return Step(new, lambda scope: follows(scope, equal(term, new))) if new != term else None


def _in_parts(term: Term) -> Step | None:
    if not is_quantity(term) and not is_square_of_length(term):
        return _put(term, _changes(term))
    if term.op in BINDERS:
        outside = term.args[1:-1] if term.op in _WITH_A_BODY else ()
    else:
        outside = term.args if term.op in (*_ENTERED, "pow") else ()
    changes = {old: step for arg in outside for old, step in _changes(arg).items()}
    if not changes and (term.op in _INDEXED or term.op in FOLDS):
        changes = {arg: step for arg in outside if (step := _spelled(arg))}
    return _put(term, changes) or (_in_body(term) if term.op in _WITH_A_BODY else None)


def _height(term: Term) -> int:
    return max(map(_height, term.args), default=0) + (term.op in BINDERS)


def _opened(whole: Term) -> tuple[Term, Term, Term]:
    """With a variable that depends on the depth alone, so that factors come in one order."""
    variable, domain, body = binding(whole)
    sort, colon, _ = variable.name.rpartition(":")
    x = fresh(f"{sort}{colon}§{_height(body)}", free_variables(whole))
    return x, domain, substitute(body, {variable.name: x})


def _with_body(whole: Term, x: Term, body: Step) -> Step:
    def proof(scope: Scope) -> Theorem:
        inner = scope.without(x.name).assuming(member(x, ranging(whole)[1]))
        return compared(scope, whole, x, body.proof(inner))

    return Step(binder(whole.op, x, binding(whole)[1], body.term), proof)


def _in_body(whole: Term) -> Step | None:
    x, _, body = _opened(whole)
    step = _normal(body) or (None if whole.op in (*SUMS, "integral_over") else _spelled(body))
    return step and _with_body(whole, x, step)


def _by(name: str, **values: Term) -> Step:
    new = filled(laws.STATEMENTS[name].conclusion.args[1], values)
    return Step(new, lambda scope: scope.by(name, **values))


@lru_cache(maxsize=100)
def _left_side(name: str) -> Term:
    return Lemma.of(name, laws.stated(name)).conclusion.args[0]


def _at_the_top(term: Term) -> Iterator[Step]:
    op, args = term.op, term.args
    for name in _LAWS.get(op, "").split():
        for values in exact_matches(_left_side(name), term):
            yield _by(name, **{x.replace("?", ""): value for x, value in values.items()})
    if op == "inner" and args[0] == args[1]:
        square = apply("length", args[0]) ** 2
        yield Step(square, lambda scope: logic.mirror(_length(scope, args[0])))
    elif op == "inner" and (_is_open(args[1]) or label(args[0]) > label(args[1])):
        yield _by("inner-symmetric", x=args[0], y=args[1])
    elif is_square_of_length(term) and _is_open(vector := args[0].args[0]):
        yield Step(apply("inner", vector, vector), lambda scope: _length(scope, vector))
    elif op == "derivative":
        rule = by_form.differentiate(term)
        yield Step(rule.conclusion.args[1], lambda scope: scope.settle(rule))
    elif op == "integral_over" and (primitive := antiderivative(term)):
        area = by_form.integrate(term, primitive)
        yield Step(area.conclusion.args[1], lambda scope: scope.settle(area))
    elif op in ("sum", "prod") and (gap := difference(args[2], args[1])) is not None:
        yield from [_shortened(term, gap)] * (gap < _WRITTEN_OUT)
    elif op in ("sum", "prod") and (difference(args[2], ROUND) or 0) > 0:
        yield _shortened(term, _WRITTEN_OUT)
    if op in SUMS:
        yield from filter(None, [_split(term)])
    elif op in PRODUCTS and args[0].name not in free_variables(args[-1]):
        yield _by("prod-constant", A=ranging(term)[1], c=args[-1])


def _is_open(vector: Term) -> bool:
    """Whether a law takes it apart, if it is the first of an inner product."""
    is_adjoint = vector.op == "matrix_product" and vector.args[0].op == "transpose"
    return vector.op in _COMPOSITE or is_adjoint


def _length(scope: Scope, vector: Term) -> Theorem:
    return logic.conjunct(scope.by("length", x=vector), 1)


def _shortened(whole: Term, gap: int) -> Step:
    _, low, high, _ = whole.args
    if gap < 0:
        return _by(f"{whole.op}-empty", a=low, b=high, f=function_of(whole))
    before = collected(high - 1)
    last = _by(f"{whole.op}-last", a=low, b=before, f=function_of(whole))

    def proof(scope: Scope) -> Theorem:
        end = var("§end")
        general = Term(whole.op, (whole.args[0], low, end, whole.args[3]))
        same = logic.congruence(general, logic.assume(equal(end, before + 1)))
        same = scope.settle(logic.instantiate(same, {end.name: high}))
        return logic.transitive(same, last.proof(scope))

    return Step(last.term, proof)


def _split(whole: Term) -> Step | None:
    """By linearity."""
    x, values, body = _opened(whole)
    names, groups = abstracted(body)[1], dict[Monomial, Poly]()
    for monomial, c in polynomial(body).ordered:
        moving = tuple([pair for pair in monomial if varies(pair[0], x.name, names)])
        fixed = Poly({tuple([pair for pair in monomial if pair not in moving]): c})
        groups[moving] = groups.get(moving, ZERO) + fixed
    constant = written(groups.pop((), ZERO), names)
    parts = [
        (written(c, names), written(Poly({m: num(1).value}), names)) for m, c in groups.items()
    ]
    if constant == num(0) and len(parts) == 1 and parts[0][0] == num(1):
        step = _spelled(body)
        return step and _with_body(whole, x, step)
    nested, new = constant, (num(0) if constant == num(0) else card(values) * constant)
    steps = [_by("sum-constant", A=values, c=constant)]
    for c, part in parts:
        f, g = abstraction([x], part), abstraction([x], nested)
        steps.append(_by("sum-linear", A=values, c=c, f=f, g=g))
        nested, new = c * part + nested, c * total(x, values, part) + new
    steps.append(_with_body(whole, x, Step(nested, lambda s: follows(s, equal(body, nested)))))
    return Step(new, lambda s: follows(s, equal(whole, new), *(step.proof(s) for step in steps)))
