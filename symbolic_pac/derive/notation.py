"""How the terms of probability are shown to a reader."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal

from flint import fmpq

from symbolic_pac.kernel.language import power
from symbolic_pac.kernel.operators import Sort, sorted_name
from symbolic_pac.kernel.terms import (
    MIRRORED,
    Term,
    apply,
    call,
    replaced,
    substitute,
    subterms,
    var,
)
from symbolic_pac.kernel.theorem import Claim
from symbolic_pac.prover.solve.algebra import rational
from symbolic_pac.prover.verdict import Decision
from symbolic_pac.syntax import Notation, to_latex
from symbolic_pac.syntax.printing.markdown import for_markdown
from symbolic_pac.syntax.printing.shapes import shown as shown
from symbolic_pac.syntax.printing.unicode import to_read
from symbolic_pac.theory.abbreviation import abbreviated
from symbolic_pac.theory.definitions import DEFINITIONS, SIZE
from symbolic_pac.theory.elaboration import DATA_LAW, EXPERIMENT, random_name
from symbolic_pac.theory.written import DATA

Style = Literal["latex", "markdown", "unicode"]

# What the less usual operators mean, in terms of their own arguments; the whole is the last field.
GLOSSARY = {
    "ghost": "{1} is a second sample of {0} i.i.d. examples",
    "mass": "{1} is the probability that one example lands in {0}",
    "error_region": "{1} is the set of examples on which {0} errs",
    "signed_mean": "{2} is the mean of the entries of {0}, each times an independent fair sign",
    "rademacher": "{2} is the Rademacher complexity of the losses of {0} on {1} examples",
    "sample_rademacher": "{2} is the Rademacher complexity of the losses of {0} on {1}",
    "choices": "{2} holds the sets of at most {1} out of {0} indices",
    "representatives": "{3} has one member of {0} for each way in which they label {1}",
    "rebuilt": "{2} is the hypothesis that a fixed rule builds from the examples at {1}",
    "kl": "{2} is the relative entropy of two coins",
    "hypergeometric_inverse": "{4} is the least number t for which, of {0} + t marked points "
    "among {1} + {2}, at most {0} fall among the first {1} with probability at most {3}",
    "tail_inverse": "{3} is the largest error rate at which so few mistakes have probability {2}",
    "true_mean": "{1} is the mean of {0} over one example",
    "sample_mean": "{2} is the mean of {0} over {1}",
    "coins": "{2} is a target whose labels on {1} are fair coins",
    "error": "{2} is the error of {0} when the target is {1}",
    "prior_moment": "{1} is the mean of {0} over the prior",
    "error_on": "{3} is the part of the error that falls on {2}",
}
# Notation of probability itself. Unlike the glossary, it says nothing new to `pac check`.
NOTATION = {
    "data": "{0} is the distribution of one example",
    "space": "{1} is the set of values that a draw from {0} can take",
    "sign": "a draw from {0} is a fair sign",
    "power": "a draw from {2} is a list of {1} independent draws from {0}",
    "replaced": "{3} is the sample {0} with {2} in place {1}",
    "density": "{3} is the density of {0} with respect to {1}",
    "empirical": "a mean over {0} is the average over the examples of {1}",
    "draw": "{2} is example {1} of the sample {0}",
    "indicator": "{0} is 1 if its condition holds and 0 if not",
}


class Words:
    """A sentence in which {0}, {1}, ... stand for terms."""

    def __init__(self, text: str, *terms: Term) -> None:
        self.text, self.terms = text, terms


def since(claim: Term, conditions: Iterable[Term]) -> Words:
    """A claim as the reason for a step. Without its conditions it would be false as printed."""
    needed = chained(conditions)
    places = " and ".join(f"{{{at}}}" for at in range(1, len(needed) + 1))
    return Words("since {0}" + f" if {places}" * bool(needed), claim, *needed)


def meaning(term: Term) -> Words | None:
    """What a term stands for, if a reader may not know its operator."""
    if term.op in ("kl_moment", "square_moment"):
        return Words(GLOSSARY["prior_moment"], _prior_moment(term), term)
    if term.op == "indicator":
        return Words(NOTATION[term.op], apply("indicator", Term("dots")))
    text = GLOSSARY.get(term.op) or NOTATION.get(term.op)
    return Words(text, *term.args, term) if text else None


def explained(term: Term) -> Iterator[tuple[str, Words]]:
    """The meanings of its parts, each under the name of its operator."""
    for part in _inner_first(shown(term)):
        if part.op in ("mean", "integrable") and _is_sample(part.args[1], term):
            drawn = apply("has_law", *part.args[:2])
            yield "empirical", Words(NOTATION["empirical"], drawn, part.args[1])
        if part.op == "at" and part.args[0].op == "sample":
            yield "draw", Words(NOTATION["draw"], *part.args, part)
        is_plain = part.op == "space" and any(each.op == "sign" for each in subterms(part))
        if not is_plain and (words := meaning(part)):
            yield part.op, words


def _inner_first(term: Term) -> Iterator[Term]:
    """So that nothing is explained by what is not explained yet. The glossary keeps its order."""
    is_late = term.op in ("space", "power")
    yield from [term] * (not is_late)
    for arg in term.args:
        yield from _inner_first(arg)
    yield from [term] * is_late


def _is_sample(law: Term, whole: Term) -> bool:
    drawn = (p.args[0] for p in subterms(whole) if p.op == "mean" and p.args[1].op == "power")
    return law.op in ("sample", "ghost") or law in drawn


def _prior_moment(term: Term) -> Term:
    (long,) = (each.long for each in DEFINITIONS if each.short.op == term.op)
    return substitute(replaced(long.args[2], {SIZE: term.args[1].args[0]}), {"?b": term.args[1]})


def render(term: Term, style: Style, notation: Notation | None = None) -> str:
    text = (to_read if style == "unicode" else to_latex)(shown(term), notation or Notation())
    return for_markdown(text) if style == "markdown" else text


def spoken(term: Term) -> str:
    """For a message."""
    return render(term, "unicode")


def as_written(claim: Claim) -> tuple[list[Term], Term]:
    """The conditions and the conclusion of a law, with a sample S where it has S(x) for x ~ P."""
    parts = [*claim.assumptions, claim.conclusion]
    drawn = [part.args[2].args for part in claim.assumptions if part.op == "distributed"]
    samples = {
        old: call(random_name(sorted_name(old.name, Sort.SAMPLE)), *old.args, law.args[1])
        for old, law in drawn
        if law.op == "power" and old.name in ("S", "G")
    }
    names = {x: var(sorted_name(x, Sort.MATRIX)) for x in "MN"}
    if samples:
        samples |= {call(x, var("x")): call(random_name(x), var("x")) for x in "QC"}
        names |= {"P": EXPERIMENT, "D": DATA_LAW}
    written = (abbreviated(substitute(exchanged(part, samples), names)) for part in parts)
    *conditions, conclusion = map(_in_full, written)
    return list(dict.fromkeys(conditions)), conclusion


def exchanged(term: Term, parts: dict[Term, Term]) -> Term:
    """Unlike `replaced`, this reaches under the binder of a part's own variable."""
    args = tuple(exchanged(arg, parts) for arg in term.args)
    return parts.get(term, Term(term.op, args, term.name, term.value))


def _in_full(term: Term) -> Term:
    """A law stands alone, so it gives the size of its sample and uses no glossary."""
    if term.op == "iid":
        return apply("has_law", *term.args, power(DATA, term.args[0].args[0]))
    if term.op in ("kl_moment", "square_moment"):
        return apply("mean", var("h"), term.args[0], _prior_moment(term))
    return Term(term.op, tuple(map(_in_full, term.args)), term.name, term.value)


def chained(conditions: Iterable[Term]) -> list[Term]:
    """The same conditions, with the two ends of a range joined as 0 < x < 1."""
    lower: dict[Term, Term] = {}
    upper: dict[Term, Term] = {}
    others: list[Term] = []
    for condition in conditions:
        if condition.op in ("le", "lt", "ge", "gt") and _is_plain_range(*condition.args):
            ends = upper if condition.op in ("le", "lt") else lower
            known = ends.setdefault(condition.args[0], condition)
            if (_size(condition) < _size(known)) == (ends is upper) and _size(condition) != _size(
                known
            ):
                ends[condition.args[0]] = condition
        else:
            others.append(condition)
    ranges = []
    for x in dict.fromkeys([*lower, *upper]):
        if x in lower and x in upper:
            ranges.append(apply("and", apply(MIRRORED[lower[x].op], lower[x].args[1], x), upper[x]))
        else:
            ranges.append(lower.get(x) or upper[x])
    return ranges + others


def _is_plain_range(subject: Term, limit: Term) -> bool:
    return subject.op == "var" and rational(limit) is not None


def _size(condition: Term) -> fmpq:
    return rational(condition.args[1])


def why_not(decision: Decision) -> str:
    """Why a claim was not accepted, to follow the claim in a sentence."""
    if decision.counterexample is None:
        return f"could not be proved{': ' if decision.reason else ''}{decision.reason}"
    point = decision.counterexample.point
    at = ", ".join(spoken(apply("eq", var(name), value)) for name, value in sorted(point.items()))
    repair = f"; it needs {spoken(decision.condition)}" if decision.condition else ""
    return f"is false{' at ' if at else ''}{at}{repair}"
