"""A cache for terms as they were written.

The kernel takes a sum over h and one over x for equal. In a document the letter says what the
sum runs over, so an answer for the one must not serve for the other. Whatever depends on a bound
letter, or hands one on, is therefore kept by the identity of its term, and never by `lru_cache`.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from symbolic_pac.kernel.terms import Term, apply
from symbolic_pac.kernel.theorem import Claim

_Function = TypeVar("_Function", bound=Callable[..., Any])


def remembered(function: _Function, most: int = 20_000) -> _Function:
    """For a function whose first argument is a term. It keeps at `most` so many answers."""
    known: dict[object, tuple[object, Term]] = {}  # with the term, which keeps its identity

    @wraps(function)
    def asked(term: Term, *rest: object) -> object:
        if (found := known.get(key := (id(term), rest) if rest else id(term))) is None:
            if len(known) > most:
                known.clear()
            found = known[key] = function(term, *rest), term
        return found[0]

    return cast(_Function, asked)


def remembered_for_claims(function: _Function) -> _Function:
    """Likewise, for the last few claims. A counterexample gives bound letters by name."""

    def answer(formulas: Term, *rest: object) -> object:
        return function(Claim(formulas.args[1:], formulas.args[0]), *rest)

    kept = remembered(answer, most=32)

    @wraps(function)
    def asked(claim: Claim, *rest: object) -> object:
        return kept(apply("and", claim.conclusion, *claim.assumptions), *rest)

    return cast(_Function, asked)


@remembered
def operators_of(term: Term) -> frozenset[str]:
    return frozenset([term.op]).union(*map(operators_of, term.args))
