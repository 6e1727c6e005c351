"""The operator table: what each operator takes and gives, where it is defined, and how it moves.

Only the operators of analysis can be undefined. Any other always has some value, but the laws say
nothing of a mean that does not exist or of a supremum that is not finite.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import TypeAlias

from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel.terms import (
    ARITY,
    BINDERS,
    CONNECTIVES,
    RELATIONS,
    Term,
    apply,
    binding,
    free_variables,
    is_well_formed,
    num,
)


class Sort(StrEnum):
    NUMBER = "number"
    FORMULA = "formula"
    SET = "set"
    LAW = "distribution"
    SAMPLE = "sample"
    FUNCTION = "function"
    VECTOR = "vector"
    MATRIX = "matrix"
    ELEMENT = "element"  # of an abstract type, such as a hypothesis or an example
    ANY = "any"  # a symbol without a sort of its own takes that of its place


class SortError(RejectedError):
    def __init__(self, part: Term, found: Sort, wanted: Sort) -> None:
        super().__init__(f"a {found} stands where a {wanted} is needed")
        self.part, self.found, self.wanted = part, found, wanted


# Whether the whole rises with one argument, and on what conditions. A function of the arguments,
# that one's place, and the least value that it takes. It only suggests: analysis proves each use.
Way: TypeAlias = tuple[bool, list[Term]]
Ways: TypeAlias = Callable[[Sequence[Term], int, Term], list[Way]]
Scope: TypeAlias = tuple[tuple[Term, Term], ...]  # bound variables with their sets, outermost first


@dataclass(frozen=True)
class Operator:
    gives: Sort
    takes: tuple[Sort, ...] = ()  # the last repeats; for a binder, its domain and its body
    domain: Callable[..., list[Term]] | None = None
    ways: Ways | None = None
    slope: Callable[[Term], Term] | None = None  # the derivative, for a function of one number
    keeps_bounded: bool = False  # it is bounded wherever its arguments, or its body, are


def _rises(*_: object) -> list[Way]:
    return [(True, [])]


def _rises_from_zero(_: Sequence[Term], __: int, least: Term) -> list[Way]:
    return [(True, [least >= 0])]


def _product_ways(args: Sequence[Term], at: int, _: Term) -> list[Way]:
    others = [arg for place, arg in enumerate(args) if place != at]
    falls = [(False, [x <= 0 if x == negative else x >= 0 for x in others]) for negative in others]
    return [(True, [x >= 0 for x in others]), *falls]


def _quotient_ways(args: Sequence[Term], at: int, least: Term) -> list[Way]:
    if at == 0:
        return [(True, [args[1] > 0]), (False, [args[1] < 0])]
    return [(False, [least > 0, args[0] >= 0]), (True, [least > 0, args[0] <= 0])]


def _power_ways(args: Sequence[Term], at: int, least: Term) -> list[Way]:
    if at == 0:
        return [(True, [least >= 0, args[1] >= 0]), (False, [least > 0, args[1] <= 0])]
    return [(True, [args[0] >= 1]), (False, [args[0] > 0, args[0] <= 1])]


def _log_ways(args: Sequence[Term], at: int, least: Term) -> list[Way]:
    return [] if at else [(True, [least > 0, *(base > 1 for base in args[1:])])]


def is_natural(term: Term) -> bool:
    return term.op == "num" and term.value.q == 1 and bool(term.value >= 0)


def _has_value(op: str) -> Callable[..., list[Term]]:
    """For a domain with cases, which analysis knows."""
    return lambda *args: [apply("eq", apply(op, *args), apply(op, *args))]


def _power_domain(base: Term, exponent: Term) -> list[Term]:
    return [] if is_natural(exponent) or base.op == "e" else _has_value("pow")(base, exponent)


def _log_domain(argument: Term, *bases: Term) -> list[Term]:
    return [argument > 0, *(base > 0 for base in bases), *(apply("ne", base, 1) for base in bases)]


NUMBER, FORMULA, SET, LAW, SAMPLE, FUNCTION, VECTOR, MATRIX, ELEMENT, ANY = Sort


def _real(
    ways: Ways | None = None,
    slope: Callable[[Term], Term] | None = None,
    domain: Callable[..., list[Term]] | None = None,
) -> Operator:
    return Operator(NUMBER, (NUMBER,), domain, ways, slope, keeps_bounded=domain is None)


OPERATORS: dict[str, Operator] = {
    # Analysis
    **dict.fromkeys(("num", "pi", "e"), Operator(NUMBER)),
    "infinity": Operator(NUMBER, domain=_has_value("infinity")),  # it ends a sum, but has no value
    **dict.fromkeys(("add", "min", "max", "floor", "ceil"), _real(_rises)),
    "neg": _real(lambda *_: [(False, [])], lambda _: num(-1)),
    "mul": _real(_product_ways),
    "div": _real(_quotient_ways, domain=lambda _, b: [apply("ne", b, 0)]),
    "pow": _real(_power_ways, domain=_power_domain),
    "abs": _real(_rises_from_zero),
    "sqrt": _real(_rises_from_zero, lambda a: 1 / (2 * apply("sqrt", a)), lambda a: [a >= 0]),
    "exp": _real(_rises, lambda a: apply("exp", a)),
    "log": _real(_log_ways, lambda a: 1 / a, _log_domain),
    "sinh": _real(_rises, lambda a: apply("cosh", a)),
    "cosh": _real(_rises_from_zero, lambda a: apply("sinh", a)),
    "tanh": _real(_rises, lambda a: 1 - apply("tanh", a) ** 2),
    **{op: _real(domain=_has_value(op)) for op in ("factorial", "binomial", "lambertw")},
    **dict.fromkeys(("sum", "prod"), Operator(NUMBER, (NUMBER,))),
    "integral_over": Operator(NUMBER, (SET, NUMBER)),  # over an `interval_of`
    "derivative": Operator(NUMBER, (NUMBER, NUMBER)),  # its domain is the point where it is taken
    # Logic
    **dict.fromkeys((*RELATIONS, "integer"), Operator(FORMULA, (NUMBER,))),
    **dict.fromkeys(("eq", "ne"), Operator(FORMULA, (ANY,))),
    **dict.fromkeys(CONNECTIVES, Operator(FORMULA, (FORMULA,))),
    **dict.fromkeys(("forall", "exists"), Operator(FORMULA, (SET, FORMULA))),
    "indicator": Operator(NUMBER, (FORMULA,)),  # 1 where its formula is defined and true, else 0
    "choose": Operator(ANY, (FORMULA, ANY)),  # the second argument if the first holds, or the third
    # Sets and families
    "range": Operator(SET, (NUMBER,)),  # of integers
    "interval_of": Operator(SET, (NUMBER,)),  # closed, of real numbers
    "universe": Operator(SET),
    "subset": Operator(SET, (SET, FORMULA)),
    "member": Operator(FORMULA, (ANY, SET)),
    "finite": Operator(FORMULA, (SET,)),
    "card": Operator(NUMBER, (SET,)),
    **dict.fromkeys(("sum_over", "prod_over"), Operator(NUMBER, (SET, NUMBER))),
    **dict.fromkeys(("sup", "inf"), Operator(NUMBER, (SET, NUMBER), keeps_bounded=True)),
    "bounded": Operator(FORMULA, (SET, NUMBER)),
    "weights_over": Operator(FORMULA, (SET, NUMBER)),  # countably many, positive, at most 1 in all
    "function": Operator(ANY, (SET, ANY)),
    "at": Operator(ANY, (ANY,)),
    "tuple": Operator(ANY, (ANY,)),
    # Probability. Everything is taken to be measurable.
    "mean": Operator(NUMBER, (LAW, NUMBER), keeps_bounded=True),
    "integrable": Operator(FORMULA, (LAW, NUMBER)),
    "space": Operator(SET, (LAW,)),  # its outcomes
    "distributed": Operator(FORMULA, (LAW, ANY)),  # of a tuple: a quantity and its law
    "mutual": Operator(FORMULA, (LAW, ANY)),  # independence, of a tuple or of a function's values
    "conditioned": Operator(LAW, (LAW, FORMULA)),  # on an event
    "conditional": Operator(FUNCTION, (LAW, ANY)),  # the law given each value of a quantity
    "power": Operator(LAW, (LAW, NUMBER)),  # of a sample of so many independent draws
    "empirical": Operator(LAW, (SAMPLE, NUMBER)),  # uniform on the first so many draws
    "replaced": Operator(SAMPLE, (SAMPLE, NUMBER, ANY)),  # with one draw exchanged
    "uniform": Operator(LAW, (SET,)),
    "sign": Operator(LAW),  # 1 or -1, by a fair coin
    "continuous": Operator(FORMULA, (LAW,)),  # absolutely, the first with respect to the second
    "density": Operator(NUMBER, (LAW, LAW, ANY)),  # 1 where the first law has no mass
    # Vectors and matrices, whose shapes are taken to fit
    "origin": Operator(VECTOR),
    "vector_add": Operator(VECTOR, (VECTOR,)),
    "scale": Operator(VECTOR, (NUMBER, VECTOR)),
    "vector_sum": Operator(VECTOR, (SET, VECTOR)),
    "matrix_product": Operator(VECTOR, (MATRIX, VECTOR)),
    "transpose": Operator(MATRIX, (MATRIX,)),
    "inner": Operator(NUMBER, (VECTOR,)),
    "length": Operator(NUMBER, (VECTOR,)),  # the norm of the inner product
    # Learning
    "class": Operator(SET),  # of hypotheses, and never empty
    "error_region": Operator(SET, (ELEMENT,)),  # the examples on which a hypothesis errs
    "disagreement": Operator(SET, (ELEMENT,)),  # those on which two hypotheses differ
    "query": Operator(NUMBER, (ELEMENT, ANY)),  # a function of one example, with values in [0, 1]
    "learned": Operator(ELEMENT, (SAMPLE,)),
    "rebuilt": Operator(ELEMENT, (SAMPLE, ANY)),  # a fixed function of the examples at some indices
    "choices": Operator(SET, (NUMBER,)),  # the sets of at most k of m indices
    "growth": Operator(NUMBER, (SET, NUMBER)),
    "representatives": Operator(SET, (SET, SAMPLE, NUMBER)),  # one for each labelling of a sample
    "vcdim": Operator(NUMBER, (SET,)),
    "finite_dimension": Operator(FORMULA, (SET,)),
    # Each member of the second set is one point, and the law has at most one point more.
    "shatters": Operator(FORMULA, (SET, SET, LAW)),
    "kl": Operator(NUMBER, (NUMBER,)),  # the relative entropy of two coins
    # The least t at which at most j of j + t marked points are among the first m of m + k with
    # probability at most c; k + 1 if there is none up to k.
    "hypergeometric_inverse": Operator(NUMBER, (NUMBER,)),
    "tail_inverse": Operator(NUMBER, (NUMBER,)),  # the largest p with Pr[Bin(m, p) <= qm] >= t
}
_WITH_DOMAIN = BINDERS.difference(ARITY)
_UNKNOWN = Operator(ANY, (ANY,))
_SORTS = {sort.value: sort for sort in Sort}


def operator(term: Term) -> Operator:
    return OPERATORS.get(term.op, _UNKNOWN)


def sorted_name(name: str, sort: Sort) -> str:
    """A symbol carries its sort in its name."""
    return f"{sort}:{name}"


def fits(found: Sort, wanted: Sort) -> bool:
    """Matrices are added and scaled as vectors are."""
    return found == wanted or ANY in (found, wanted) or (found, wanted) == (MATRIX, VECTOR)


def places(term: Term) -> Iterator[tuple[Term, Sort]]:
    """The arguments, without a bound variable, each with the sort that its place needs."""
    takes = operator(term).takes or (ANY,)
    for at, arg in enumerate(term.args[term.op in BINDERS :]):
        yield arg, takes[min(at, len(takes) - 1)]


@lru_cache(maxsize=50_000)
def sort_of(term: Term) -> Sort:
    """Raises `SortError` unless every part has the sort that its place needs."""
    if not is_well_formed(term) or (term.op in _WITH_DOMAIN and len(term.args) != 3):
        raise RejectedError(f"{term.op} has the wrong arguments")
    for arg, wanted in places(term):
        if not fits(sort_of(arg), wanted):
            raise SortError(arg, sort_of(arg), wanted)
    if term.op in ("eq", "ne"):
        left, right = map(sort_of, term.args)
        if FORMULA in (left, right) or not (fits(left, right) or fits(right, left)):
            raise SortError(term.args[1], right, NUMBER if left == FORMULA else left)
    if term.op in ("var", "call"):
        return _SORTS.get(term.name.rpartition(":")[0], ANY)
    gives = operator(term).gives
    if gives == VECTOR and term.args and sort_of(term.args[-1]) != VECTOR:
        return sort_of(term.args[-1])
    return gives


def ranging(term: Term) -> tuple[Term, Term]:
    """A binder's variable, and the set of its values."""
    variable, domain, _ = binding(term)
    if term.op == "derivative":
        return variable, Term("universe")
    return variable, apply("space", domain) if operator(term).takes[0] == LAW else domain


def throughout(scope: Scope, formula: Term) -> Term:
    """The formula for all values of those bound variables that it has."""
    for variable, values in reversed(scope):
        if variable.name in free_variables(formula):
            formula = apply("forall", variable, values, formula)
    return formula


def definedness(*terms: Term) -> list[Term]:
    """Conditions under which these terms or formulas are defined."""
    return list(dict.fromkeys(each for term in terms for each in _definedness(term)))


@lru_cache(maxsize=50_000)
def _definedness(term: Term) -> tuple[Term, ...]:
    if term.op in ("sum", "prod") and term.args[2].op == "infinity":
        return (apply("eq", term, term),)
    if term.op in ("sum", "prod", "forall", "exists"):
        _, *limits, body = term.args
        whole = [
            apply("integer", end) for end in limits if term.op in ARITY and not is_natural(end)
        ]
        inside = [throughout((ranging(term),), each) for each in _definedness(body)]
        return (*definedness(*limits), *whole, *inside)
    if term.op not in ARITY and term.op not in _STRICT:
        return ()
    domain = operator(term).domain
    own = [each for each in (domain(*term.args) if domain else ()) if not _is_plain(each)]
    return (*definedness(*term.args), *own)


_STRICT = frozenset({*RELATIONS, *CONNECTIVES, "integer", "call", "growth"})
PARTIAL = frozenset({*ARITY, *_STRICT, "forall", "exists"})  # all that can be undefined


def _is_plain(condition: Term) -> bool:
    """Such as 2 != 0 or 2 > 0."""
    if condition.op == "eq" or any(side.op != "num" for side in condition.args):
        return False
    left, right = (side.value for side in condition.args)
    return bool(left > right)
