"""The words beside a step: what its proof really uses, and then what its author says."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache

from symbolic_pac.derive.derivation import Step
from symbolic_pac.derive.notation import Words
from symbolic_pac.derive.prose import listed
from symbolic_pac.kernel.laws.cited import TABLE
from symbolic_pac.kernel.terms import RELATIONS, Term, subterms
from symbolic_pac.kernel.theorem import Call, Theorem
from symbolic_pac.theory import library
from symbolic_pac.theory.premises import is_numeric

# Laws and lemmas in plain words. Where a step uses several, the first one names it.
_TELLING = {
    "random signs": "random-signs swap-pairs",
    "symmetry of the signs": "opposite-signs flip-signs",
    "exchangeability": "swap-one",
    "the supremum of a mean": "sup-of-mean",
    "the supremum of a sum": "sup-of-sum",
    "Jensen's inequality": "jensen jensen-concave mean-of-logarithm mean-of-square mean-by-square "
    "exponential-of-mean mean-of-exponential mean-of-root",
    "the Cauchy-Schwarz inequality": "cauchy-schwarz",
}
_COMPARING = {
    "monotonicity": "mean-monotone sum-monotone prod-monotone integral-monotone sup-monotone",
    "a bound on every term": "sup-least inf-greatest sup-at-most",
    "one term of a sum": "one-term",
}
_EQUATING = {
    "linearity": "mean-linear mean-of-sum sum-linear integral-linear inner-add inner-sum "
    "one-sample-each",
    "equal terms": "sum-constant prod-constant",
    "the last term": "sum-last prod-last last-term",
}
# These are named only where the author applies them, since they also serve side conditions.
_APPLIED = {
    "Bernstein's inequality": "bernstein-average-upper bernstein-average-lower",
    "Bernstein's exponential bound": "bernstein-exponential",
    "the Chernoff method": "chernoff-method",
    "Hoeffding's inequality": "hoeffding-sum hoeffding-average-upper hoeffding-average-both",
    "Hoeffding's lemma": "hoeffding-lemma hoeffding-lemma-weighted",
    "Chebyshev's inequality": "chebyshev",
    "Massart's lemma": "massart massart-on-sample",
    "a maximum is at most the sum": "exponential-of-maximum",
    "a bound on every term": "small-supremum",
    "convexity": "moment-of-share",
    "exponential moments of signs": "moment-of-signs",
    "expand the square": "length-after-update square-of-sum length-of-signed-sum",
    "a squared length": "length-of-difference",
    "linearity": "inner-after-update",
    "the zero vector": "inner-with-zero",
    "the weights grow slowly": "length-after-mistake",
    "the least normaliser": "least-normaliser normaliser-of-round",
    "the weights add up to 1": "weights-add-up",
    "the weights telescope": "weights-telescope",
    "a change of law": "reweighted",
    "the mean under its law": "mean-by-law",
    "a positive factor": "sup-of-share",
    "positive terms": "positive-sum",
    "count the subset": "one-more-condition",
    "the sum telescopes": "telescope",
    "variances add up": "variance-of-sum",
    "stability in the mean": "stability-in-mean",
}


@cache
def _words() -> dict[str, str]:
    tables = (_TELLING, _COMPARING, _EQUATING, _APPLIED)
    found = {name: words for table in tables for words, x in table.items() for name in x.split()}
    return {name: law.title for law in TABLE.values() for name in law.forms} | found


def _leaves(theorem: Theorem, labels: Mapping[int, str]) -> Iterator[str]:
    """The labels of the earlier lemmas that a proof uses, and the names of laws and lemmas."""
    pending, seen = [theorem], {id(theorem)}
    for part in pending:
        if name := labels.get(id(part)) or library.name_of(part):
            yield name
        elif isinstance(part.proof, Call):
            if part.proof.rule == "stated":
                yield str(part.proof.arguments[0])
            for used in part.proof.arguments:
                if isinstance(used, Theorem) and id(used) not in seen:
                    seen.add(id(used))
                    pending.append(used)


def earlier(theorem: Theorem, labels: Mapping[int, str]) -> str:
    """Such as "by (a) and (c)". `labels` are by the identity of a lemma's theorem."""
    leaves = set(_leaves(theorem, labels)) if labels else set()
    used = [label for label in labels.values() if label in leaves]
    return f"by {listed(used)}" if used else ""


def _says_how_much(premise: Term) -> bool:
    return not is_numeric(premise) and any(part.op in RELATIONS for part in subterms(premise))


def _found(step: Step, labels: Mapping[int, str], is_after_lemma: bool) -> str:
    """For a line of the author's own, whose reason the prover found."""
    if step.rule == "monotonicity":
        are_events = step.left.op == step.right.op == "pr"
        return "the same event" if step.relation == "eq" and are_events else step.rule
    used = set(_leaves(step.theorem.kernel, labels))
    table = _TELLING | (_EQUATING if step.relation == "eq" else _COMPARING)
    if words := next((x for x, names in table.items() if not used.isdisjoint(names.split())), ""):
        return words
    if is_after_lemma:
        return ""
    if any(map(_says_how_much, step.theorem.assumptions)):
        return "by assumption"
    return "by cases" if "indicator-of-truth" in used else step.rule


def reasons_for(step: Step, labels: Mapping[int, str]) -> tuple[str | Words, ...]:
    own, *remarks = step.reasons
    lemmas = earlier(step.theorem.kernel, labels)
    if step.applied is None and step.rule != "induction":
        own = _found(step, labels, bool(lemmas))
    elif own == "lemma" and lemmas:
        own = ""
    elif step.applied and step.applied.takes is None and own == step.rule.replace("-", " "):
        own = _words().get(step.rule) or f"the lemma {step.rule}"
    if own and lemmas:
        own = Words(f"{own.text}, {lemmas}", *own.terms) if isinstance(own, Words) else own
        own = f"{own}, {lemmas}" if isinstance(own, str) else own
    said = str(own).partition(", by (")[0]
    return (own or lemmas, *(remark for remark in remarks if remark != said))
