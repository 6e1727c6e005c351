"""Finite models of written claims: a few points, and one i.i.d. sample of them.

A hypothesis is the row of its 0-1 losses on the points. The outcome of the experiment is the sample
itself, and each random thing is rewritten as a function of it, so that the kernel can see where
the order of the draws does not matter.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import starmap

from flint import fmpq

from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel import language as core
from symbolic_pac.kernel import models
from symbolic_pac.kernel.models.values import MOST_OUTCOMES, Distribution, Power, Value, of_kind
from symbolic_pac.kernel.numbers import Point, UndefinedError, UnsureError, enclose
from symbolic_pac.kernel.terms import (
    BINDERS,
    Term,
    call,
    free_variables,
    num,
    replaced,
    var,
)
from symbolic_pac.kernel.theorem import Claim, require
from symbolic_pac.theory.elaboration import DATA_LAW, EXPERIMENT, OUTCOME, elaborated
from symbolic_pac.theory.written import AVERAGES, is_random, sample

__all__ = ["MOST_OUTCOMES", "Model", "Row", "failure", "ground"]

Row = tuple[int, ...]  # a number for each point
Outcome = tuple[int, ...]  # the point of each draw
_SIZE, _NO_VALUE = var("the size"), Term("unmodelled")
_SAMPLE = sample(_SIZE)
_SAMPLE_NAME = elaborated(_SAMPLE).name


@dataclass(frozen=True)
class _Hypothesis:
    """Its own kind of value, so that h(x) is not taken for a loss."""

    errors: frozenset[int]


@dataclass(frozen=True)
class Model:
    weights: tuple[fmpq, ...]
    size: int
    hypotheses: Mapping[Term, Row] = field(default_factory=dict)
    classes: Mapping[Term, tuple[Row, ...]] = field(default_factory=dict)
    # A learner returns, of the minimisers of empirical risk in its class, one of highest risk.
    learners: Mapping[Term, Term] = field(default_factory=dict)
    # X_i is the row's entry at the i-th draw, and X at the first. As an event, it is "not 0".
    values: Mapping[str, Row] = field(default_factory=dict)
    observed: Outcome | None = None  # the sample, for what is said outside any probability

    def __post_init__(self) -> None:
        require(sum(self.weights) == 1 and min(self.weights) > 0, "weights must be a distribution")
        losses = [*self.hypotheses.values(), *(h for rows in self.classes.values() for h in rows)]
        require(all(set(row) <= {0, 1} for row in losses), "a loss is 0 or 1")
        lengths = {len(row) for row in (self.weights, *losses, *self.values.values())}
        require(len(lengths) == 1 and self.size >= 1, "a row has one entry for each point")
        require(
            all(rows and len(set(rows)) == len(rows) for rows in self.classes.values()),
            "a class is a set",
        )
        if self.observed is not None:
            require(len(self.observed) == self.size, "the sample's size")
            require(set(self.observed) <= set(range(len(self.weights))), "a draw is a point")

    @cached_property
    def general(self) -> models.Model:
        """The same model as the kernel takes it. Terms have to be `_rewritten` for it."""
        data = Distribution(enumerate(self.weights))
        values: dict[str, Value] = {
            DATA_LAW.name: data,
            EXPERIMENT.name: Power(data, self.size),
            _SIZE.name: self.size,
            **({OUTCOME.name: self.observed} if self.observed else {}),
            **{_name(h): _hypothesis(*row) for h, row in self.hypotheses.items()},
            **{
                _name(each): frozenset(starmap(_hypothesis, rows))
                for each, rows in self.classes.items()
            },
        }
        functions: dict[str, Callable[..., Value]] = {
            "error_region": lambda h: of_kind(h, _Hypothesis).errors,
            "row": _hypothesis,
            **{_name(var(name)): row.__getitem__ for name, row in self.values.items()},
        }
        for h, hypotheses in self.learners.items():
            if hypotheses in self.classes:
                worst_first = sorted(
                    starmap(_hypothesis, self.classes[hypotheses]), key=lambda h: -_risk(data, h)
                )
                functions[_name(h)] = partial(_minimiser, worst_first)
        return models.Model(values, functions)


def failure(claim: Claim, model: Model, point: Point) -> Term | None:
    """The conclusion in numbers, if every assumption certainly holds and it certainly fails."""
    try:
        (conclusion, *given), general = _at(model, point, claim.conclusion, *claim.assumptions)
    except (UndefinedError, UnsureError):
        return None
    return models.failure(Claim(tuple(given), conclusion), general)


def ground(term: Term, model: Model, point: Point) -> Term:
    """The term with its variables and its probability operators replaced by their values."""
    (explicit,), general = _at(model, point, term)
    return models.ground(explicit, general)


def _name(symbol: Term) -> str:
    return f"the model's {symbol!r}".replace(":", " ")


def _hypothesis(*losses: int) -> _Hypothesis:
    return _Hypothesis(frozenset(x for x, loss in enumerate(losses) if loss))


def _risk(law: Distribution, h: _Hypothesis) -> fmpq:
    return sum(map(law.mass, h.errors), fmpq(0))


def _minimiser(hypotheses: list[_Hypothesis], seen: Distribution) -> _Hypothesis:
    return min(hypotheses, key=partial(_risk, seen))


def _at(model: Model, point: Point, *terms: Term) -> tuple[list[Term], models.Model]:
    """The kernel's terms, and its model with the point's values."""
    fixed, learned = (
        tuple(each for each in symbols if free_variables(each).isdisjoint(point))
        for symbols in ((*model.hypotheses, *model.classes), filter(is_random, model.learners))
    )
    rewritten = [_rewritten(term, fixed, learned, tuple(model.values)) for term in terms]
    for size in {size for _, sizes in rewritten for size in sizes} - {_SIZE}:
        if enclose(size, point) != model.size:
            raise UnsureError("the model has one sample only")
    numbers = {name: x.value if x.op == "num" else _number(x) for name, x in point.items()}
    general = models.Model({**model.general.values, **numbers}, model.general.functions)
    return [term for term, _ in rewritten], general


def _number(term: Term) -> Value:
    return value if isinstance(value := enclose(term), fmpq) else term


@lru_cache(maxsize=1_000)
def _rewritten(
    term: Term, fixed: tuple[Term, ...], learned: tuple[Term, ...], randoms: tuple[str, ...]
) -> tuple[Term, frozenset[Term]]:
    """The kernel's term, and the sizes that it gives the sample."""
    sizes: set[Term] = set()

    def drawn(part: Term) -> Term:
        args = tuple(map(drawn, part.args))
        if part.op == "random" and part.name in randoms and len(args) <= 1:
            return call(_name(var(part.name)), core.at(_SAMPLE, *args or (num(1),)))
        if part.op in AVERAGES and part.name:  # over some other law
            return _NO_VALUE
        return Term(part.op, args, part.name, part.value)

    def explicit(part: Term, bound: frozenset[str]) -> Term:
        if part.op == "call" and part.name == _SAMPLE_NAME and len(part.args) == 2:
            if bound & free_variables(part.args[1]):
                return _NO_VALUE
            sizes.add(part.args[1])
            return part.args[0]
        inside = bound | {part.args[0].name} if part.op in BINDERS else bound
        args = tuple(explicit(arg, inside) for arg in part.args)
        if part.op in ("sup", "inf") and args[1].op != "var":
            # Authors differ on the extremum of nothing, so no counterexample may rest on it.
            return core.choose(core.nonempty(args[1]), Term(part.op, args), _NO_VALUE)
        if part.op == "empirical" and args[0] == OUTCOME and part.args[0].args[1:] == args[1:]:
            return core.empirical(OUTCOME, _SIZE)  # that size is among those to check
        return Term(part.op, args, part.name, part.value)

    names = {each: var(_name(each)) for each in fixed}
    names |= {h: call(_name(h), core.empirical(_SAMPLE, _SIZE)) for h in learned}
    try:
        return explicit(elaborated(drawn(replaced(term, names))), frozenset()), frozenset(sizes)
    except RejectedError as error:
        raise UnsureError(str(error)) from None
