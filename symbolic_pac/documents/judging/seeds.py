"""The parts of a witness that no search for a model would hit: its vectors and its laws."""

from __future__ import annotations

from collections import defaultdict

from flint import fmpq

from symbolic_pac.documents.shapes import is_constant
from symbolic_pac.documents.symbols.claims import SortedClaim
from symbolic_pac.kernel.numbers import enclose
from symbolic_pac.kernel.terms import Term, apply, var
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.theory.models import Trial, try_models


def at_witness(claim: SortedClaim) -> Trial:
    """The kernel still checks every condition of the text, in the model that results."""
    given = [x.term for x in claim.assumptions if x.term.op == "eq" and not (x.fact or x.words)]
    vectors: dict[Term, list[fmpq]] = {}
    laws: dict[Term, dict[fmpq, fmpq]] = defaultdict(dict)
    for subject, value in (each.args for each in given):
        if value.op == "tuple" and (entries := _rationals(*value.args)):
            vectors[subject] = entries
        elif subject.op == "pr" and (event := subject.args[0]).op == "eq":
            pair = _rationals(event.args[1], value) if event.args[0].op == "random" else []
            laws[event.args[0]] |= {pair[0]: pair[1]} if pair else {}
    whole = {x: masses for x, masses in laws.items() if sum(masses.values()) == 1}
    names = {x: var(f"distribution:of {at}") for at, x in enumerate(whole, 1)}
    kept = [x for x in claim.terms if not (x in given and x.args[0] in vectors)]
    assumed = (*kept, *(apply("has_law", x, law) for x, law in names.items()))
    seeds = {**vectors, **{names[x]: masses for x, masses in whole.items()}}
    return try_models(Claim(assumed, claim.goal), True, seeds)


def _rationals(*terms: Term) -> list[fmpq]:
    values = [enclose(term) for term in terms if is_constant(term)]
    exact = [value for value in values if isinstance(value, fmpq)]
    return exact if len(exact) == len(terms) else []
