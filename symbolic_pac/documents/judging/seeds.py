"""The parts of a witness that no search for a model would hit: its vectors and its laws."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from flint import fmpq

from symbolic_pac.documents.judging import wording
from symbolic_pac.documents.shapes import is_constant
from symbolic_pac.documents.symbols.claims import SortedClaim
from symbolic_pac.kernel.numbers import enclose
from symbolic_pac.kernel.operators import ranging
from symbolic_pac.kernel.terms import (
    BINDERS,
    Term,
    apply,
    free_variables,
    substitute,
    subterms,
    var,
)
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.theory.models import Failure, Trial, try_models


def at_witness(claim: SortedClaim) -> Trial:
    """The kernel still checks every condition of the text, in the model that results."""
    given = [x.term for x in claim.assumptions if x.term.op == "eq" and not (x.fact or x.words)]
    vectors: dict[Term, list[fmpq]] = {}
    laws: dict[Term, dict[fmpq, fmpq]] = defaultdict(dict)
    for subject, value in (each.args for each in given):
        if value.op == "tuple" and (entries := _entries(subject, value)):
            vectors[subject] = entries
        elif subject.op == "pr" and (event := subject.args[0]).op == "eq":
            pair = _rationals(event.args[1], value) if event.args[0].op == "random" else []
            laws[event.args[0]] |= {pair[0]: pair[1]} if pair else {}
    whole = {x: masses for x, masses in laws.items() if sum(masses.values()) == 1}
    names = {x: var(f"distribution:of {at}") for at, x in enumerate(whole, 1)}
    kept = [x for x in claim.terms if not (x in given and x.args[0] in vectors)]
    kept = [_of_each(x, claim.goal) if x in given else x for x in kept]
    assumed = (*kept, *(_of_each(apply("has_law", *each), claim.goal) for each in names.items()))
    numbers = {x.name: y for x, y in (e.args for e in given) if x.op == "var" and is_constant(y)}
    vectors = {substitute(x, numbers) if x.args else x: y for x, y in vectors.items()}  # w_k at k
    seeds = {**vectors, **{names[x]: masses for x, masses in whole.items()}}
    trial = try_models(Claim(assumed, claim.goal), True, seeds) if seeds else Trial()
    return trial if trial.fails else _at_numbers(Claim(assumed, claim.goal), numbers)


def _at_numbers(claim: Claim, numbers: dict[str, Term]) -> Trial:
    """With the numbers put in, since the large models try only those of their own grid."""
    assumed = tuple(substitute(each, numbers) for each in claim.assumptions)
    trial = try_models(Claim(assumed, substitute(claim.conclusion, numbers)), True)
    shown = {name: wording.text(value) for name, value in numbers.items()}

    def confirm() -> Failure | None:
        found = trial.confirmed()
        return found and replace(found, values=shown | found.values)

    return replace(trial, confirm=confirm)


def _of_each(formula: Term, goal: Term) -> Term:
    """What a witness gives X_i or R(h), it gives for each value that the step runs through."""
    own = free_variables(formula) - free_variables(goal)
    for binder in (x for x in subterms(goal) if x.op in BINDERS and x.args[0].name in own):
        letter, values = ranging(binder)
        if free_variables(values) <= free_variables(goal):
            return apply("forall", letter, values, formula)
    return formula


def _entries(subject: Term, value: Term) -> list[fmpq]:
    """Those of a matrix come row after row. Models have only square ones."""
    if not subject.name.startswith("matrix:"):
        return _rationals(*value.args)
    is_square = all(x.op == "tuple" and len(x.args) == len(value.args) for x in value.args)
    return _rationals(*(x for row in value.args for x in row.args)) if is_square else []


def _rationals(*terms: Term) -> list[fmpq]:
    values = [enclose(term) for term in terms if is_constant(term)]
    exact = [value for value in values if isinstance(value, fmpq)]
    return exact if len(exact) == len(terms) else []
