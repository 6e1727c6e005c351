"""The shortest way to write a guess. It agrees at sample values, and is proved afterwards."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import product

from flint import arb, fmpq

from symbolic_pac.errors import PacError
from symbolic_pac.kernel.analysis.factoring import cancelled, factorise
from symbolic_pac.kernel.analysis.polynomial import Monomial, Poly, as_fmpq
from symbolic_pac.kernel.analysis.translation import value
from symbolic_pac.kernel.numbers import PRECISIONS, Evaluation, Point, precision
from symbolic_pac.kernel.terms import (
    Term,
    apply,
    free_variables,
    joined,
    num,
    replaced,
    size,
    substitute,
    subterms,
    var,
)
from symbolic_pac.prover.display import readable
from symbolic_pac.prover.solve.algebra import (
    Product,
    factored,
    merged_logs,
    natural_logs,
    plus,
    polished,
    rational,
    summands,
    tidied,
    times,
)
from symbolic_pac.prover.solve.roots import positive_algebra
from symbolic_pac.syntax import to_text

TIE = fmpq(1, 10**60)
_HIGH = 12  # a higher power is not multiplied out
_LARGEST = 400  # nodes; a larger term is left as it is


def measured(term: Term, point: Point) -> arb | None:
    with suppress(PacError), precision(PRECISIONS[1]):
        ball = arb(Evaluation(point).value(term))
        return ball if ball.is_finite() else None
    return None


def seems_true(formula: Term, point: Point) -> bool:
    """A tie that no enclosure settles counts as an equality."""
    if formula.op in ("le", "ge", "eq") and _are_close(formula.args[0], formula.args[1], point):
        return True
    with suppress(PacError), precision(PRECISIONS[1]):
        return Evaluation(point).truth(formula)
    return False


def _are_close(first: Term, second: Term, point: Point) -> bool:
    gap, whole = measured(first - second, point), measured(first, point)
    return gap is not None and whole is not None and not abs(gap) > abs(whole) * TIE


def normal(term: Term) -> Poly:
    """As if the variables, and whatever is raised to a high or varying power, were positive."""
    return value(positive_algebra(term), _exponentials(natural_logs(term)), {})


def _exponentials(term: Term) -> Term:
    args = tuple(map(_exponentials, term.args))
    if term.op == "pow" and (free_variables(args[1]) or (rational(args[1]) or 0) > _HIGH):
        return apply("exp", args[1] * apply("log", args[0]))
    return Term(term.op, args, term.name, term.value)


def length(term: Term) -> int:
    return len(to_text(term))


def named_logs(term: Term, moving: str = "") -> tuple[Term, Point]:
    """With a variable for each part such as log(1/delta), which the normal form would split."""
    logs = [p for p in subterms(term) if p.op == "log" and p.args[0].op == "div"]
    parts = {f"#{at}": p for at, p in enumerate(logs) if moving not in free_variables(p)}
    return replaced(term, {part: var(name) for name, part in parts.items()}), parts


def shortest(term: Term, points: list[Point]) -> Term:
    if size(term) > _LARGEST:
        return term
    named, parts = named_logs(_worked_out(term))
    spelled = sorted(dict.fromkeys(_spellings(named) + _spellings(term)), key=length)
    forms = (substitute(form, parts) for form in spelled)
    return next((f for f in forms if all(_are_close(term, f, point) for point in points)), term)


@lru_cache(maxsize=500)
def _spellings(term: Term) -> tuple[Term, ...]:
    def each(forms: list[Term], *rewrites: Callable[[Term], Term]) -> list[Term]:
        found = list(forms)
        for rewrite, form in product(rewrites, forms):
            with suppress(PacError, ZeroDivisionError):
                found.append(rewrite(form))
        return list(dict.fromkeys(found))

    forms = each([term], _worked_out)
    forms = each(forms, tidied, _expanded, _in_factors, _in_groups, _in_squares)
    for rewrite in (_inside, merged_logs, factored, _under_roots, polished):
        forms = each(forms, rewrite)
    return tuple(forms)


def _worked_out(term: Term) -> Term:
    """With x for exp(log(x)), and a number for what is one, such as 2*sqrt(100)/(1/20)."""
    term = Term(term.op, tuple(map(_worked_out, term.args)), term.name, term.value)
    if term.op == "exp" and term.args[0].op == "log" and not term.args[0].args[1:]:
        return term.args[0].args[0]
    if term.args and all(part.op == "num" for part in term.args):
        with suppress(PacError), precision(PRECISIONS[1]):
            if isinstance(exact := Evaluation({}).value(term), fmpq) and exact.height_bits() < 64:
                return num(exact)
    return term


def _expanded(term: Term) -> Term:
    return readable(cancelled(normal(term)))


def _product(poly: Poly) -> Term:
    scale, factors = factorise(poly) if poly.terms else (fmpq(0), ())
    return times(num(scale), *(readable(f) ** num(as_fmpq(e)) for f, e in factors))


def _in_factors(term: Term) -> Term:
    return _product(normal(term))


def _in_groups(term: Term) -> Term:
    """The parts that share their roots and logarithms, each as one product."""
    groups: dict[frozenset[object], dict[Monomial, fmpq]] = {}
    for monomial, c in normal(term).terms.items():
        key = frozenset((x, e % 1) for x, e in monomial if e % 1 or x.kind not in ("var", "base"))
        groups.setdefault(key, {})[monomial] = c
    return plus(*(_product(Poly(group)) for group in groups.values()))


def _in_squares(term: Term) -> Term:
    """a - b has the factor sqrt(a) - sqrt(b), which shows if a and b are squares."""
    names = free_variables(term) if any(part.op == "sqrt" for part in subterms(term)) else ()
    squared = _in_factors(substitute(term, {x: var(x) ** 2 for x in names}))
    return tidied(substitute(squared, {x: apply("sqrt", var(x)) for x in names}))


def _inside(term: Term) -> Term:
    """With what stands in a logarithm, a root or a power made short."""
    if term.op == "pow" and term.args[0].op == "pow":
        base, exponent = term.args[0].args
        return _inside(base ** times(exponent, term.args[1]))
    if term.op in ("log", "sqrt", "exp"):
        return apply(term.op, *map(_plain, term.args))
    return Term(term.op, tuple(map(_inside, term.args)), term.name, term.value)


def _plain(term: Term) -> Term:
    whole = Product.of(term)
    logs = [merged_logs(base) ** num(q) for base, q in whole.powers.items()]
    return min(term, times(num(whole.number), *logs), _in_factors(term), key=length)


def _under_roots(term: Term) -> Term:
    """sqrt(T*log(n)/2) for sqrt(2)*sqrt(T)*sqrt(log(n))/2."""
    parts = []
    for part in summands(term):
        forms = [part.term()]
        for degree in sorted({q.q for q in part.powers.values() if 1 < q.q < 10}):
            rooted = {base: q for base, q in part.powers.items() if q.q == degree}
            rest = {base: q for base, q in part.powers.items() if base not in rooted}
            for number in (fmpq(1), abs(part.number)):
                inside = Product(number**degree)
                for base, q in rooted.items():
                    inside.include(base, q * degree)
                root = {inside.term(): fmpq(1, degree)}
                forms.append(Product(part.number / number, rest | root).term())
        parts.append(min(forms, key=length))
    return joined("add", parts)
