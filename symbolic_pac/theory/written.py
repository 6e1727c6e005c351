"""Probability as authors write it, with one experiment that no formula names.

Chance enters only through the operators in `SOURCES`, so a variable is always fixed, and a sample
carries its size wherever it goes. `elaboration` says what all this means to the kernel.
"""

from __future__ import annotations

from collections.abc import Iterator

from symbolic_pac.kernel.terms import ARITY, RELATIONS, Term, apply, free_variables
from symbolic_pac.kernel.theorem import require
from symbolic_pac.theory.remembering import remembered

SOURCES = frozenset({"sample", "ghost", "signs", "coins", "random"})
# These speak of all outcomes at once, so their value is the same at each.
AVERAGES = frozenset(
    {"pr", "expect", "variance", "surely", "iid", "independent", "moment", "stable", "has_law"}
)
DATA = Term("data")  # the law of one example


def sample(size: Term, name: str = "S", *indices: Term) -> Term:
    return Term("sample", (size, *indices), name)


def ghost(size: Term) -> Term:
    """A second i.i.d. sample, independent of all else: a device of proof, so no premise."""
    return apply("ghost", size)


def random(name: str, *indices: Term) -> Term:
    """Any random variable or event, which may depend on everything."""
    return Term("random", indices, name)


def pr(event: Term) -> Term:
    return apply("pr", event)


def expect(quantity: Term) -> Term:
    return apply("expect", quantity)


def variance(quantity: Term) -> Term:
    return apply("variance", quantity)


def risk(hypothesis: Term) -> Term:
    return apply("risk", hypothesis)


def empirical_risk(hypothesis: Term, examples: Term) -> Term:
    return apply("empirical_risk", hypothesis, examples)


def mass(region: Term) -> Term:
    """The probability that one draw lands in the region."""
    return apply("mass", region)


def frequency(region: Term, examples: Term) -> Term:
    """The share of the sample that lands in the region."""
    return apply("frequency", region, examples)


def iid(examples: Term) -> Term:
    return apply("iid", examples)


def surely(formula: Term) -> Term:
    """True at every outcome."""
    return apply("surely", formula)


def independent(*parts: Term) -> Term:
    """Two or more events, variables or samples are mutually independent."""
    require(len(parts) > 1, "independence is of two or more things")
    return apply("independent", *parts)


def independent_family(index: Term, indices: Term, part: Term) -> Term:
    return apply("independent", apply("forall", index, indices, part))


def moment(quantity: Term, order: int) -> Term:
    """The quantity is always defined, and this power of its absolute value has a finite mean."""
    return apply("moment", quantity, order)


@remembered
def sources(term: Term) -> frozenset[Term]:
    """The samples and other random things on which the term's value depends."""
    if term.op in AVERAGES:
        return frozenset()
    return frozenset([term] if term.op in SOURCES else []).union(*map(sources, term.args))


def is_random(term: Term) -> bool:
    return bool(sources(term))


def unknowns(term: Term) -> Iterator[Term]:
    """The variables, probabilities, risks and so on that analysis sees in a term."""
    if term.op == "var" or term.op not in (*ARITY, *RELATIONS, "integer"):
        yield term
    elif term.op in ("sum", "prod"):
        index = term.args[0].name
        for part in term.args[1:]:
            yield from (found for found in unknowns(part) if index not in free_variables(found))
    else:
        for part in term.args:
            yield from unknowns(part)
