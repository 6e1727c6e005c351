"""How the terms of probability are shown to a reader."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from flint import fmpq

from symbolic_pac.kernel.terms import MIRRORED, Term, apply, num, replaced, substitute, var
from symbolic_pac.prover.solve.algebra import rational
from symbolic_pac.prover.verdict import Decision
from symbolic_pac.syntax import Notation, Template, to_latex, to_unicode
from symbolic_pac.syntax.printing.markdown import for_markdown
from symbolic_pac.theory.definitions import DEFINITIONS, SIZE

Style = Literal["latex", "markdown", "unicode"]

_OPERATORS = {
    "class": Template(r"\mathcal{{name}}", "{name}"),
    "learned": Template("h_{{0}}", "h_{0}"),
    "ghost": Template("S'", "S′"),
    "mass": Template(r"\mathcal{D}({0})", "D({0})"),
    "frequency": Template(r"\frac{|{1} \cap {0}|}{|{1}|}", "|{1} ∩ {0}|/|{1}|"),
    "misses": Template(r"{0} \cap {1} = \emptyset", "{0} ∩ {1} = ∅"),
    "error_region": Template(r"\mathrm{Wrong}({0})", "Wrong({0})"),
    "finite": Template(r"|{0}| < \infty", "|{0}| < ∞"),
    "finite_dimension": Template(r"\mathrm{VCdim}({0}) < \infty", "VCdim({0}) < ∞"),
    "iid": Template(r"{0} \text{ is i.i.d.}", "{0} is i.i.d."),
    "moment": Template(r"\mathbb{E}[|{0}|^{{1}}] < \infty", "E[|{0}|^{1}] < ∞"),
    "integers": Template(r"\{{0}, \dots, {1}\}", "{{0}, …, {1}}"),
    "cube": Template("[-1, 1]^{{0}}", "[−1, 1]^{0}"),
    "signed_mean": Template(r"\frac{\langle \sigma, {0} \rangle}{{1}}", "⟨σ, {0}⟩/{1}"),
    "rademacher": Template(r"\mathfrak{R}_{{1}}({0})", "Rad_{1}({0})"),
    "sample_rademacher": Template(r"\hat{\mathfrak{R}}_{{1}}({0})", "Rad_{1}({0})"),
    "choices": Template(r"\mathrm{Sub}({0}, {1})", "Sub({0}, {1})"),
    "rebuilt": Template(r"\mathrm{fit}({0}, {1})", "fit({0}, {1})"),
    "kl": Template(r"\operatorname{kl}({0} \,\|\, {1})", "kl({0} ‖ {1})"),
    "divergence": Template(r"\mathrm{KL}({0} \,\|\, {1})", "KL({0} ‖ {1})"),
    "kl_moment": Template(r"\xi({1})", "ξ({1})"),
    "square_moment": Template(r"\xi({1})", "ξ({1})"),
    "tail_inverse": Template(
        r"\overline{\mathrm{Bin}}\left({0}, {1}, {2}\right)", "Bin⁻¹({0}, {1}, {2})"
    ),
    "true_mean": Template(r"\mathcal{D}({0})", "D({0})"),
    "sample_mean": Template(r"\mathrm{avg}({0}, {1})", "avg({0}, {1})"),
    "trained": Template("h_{{0}}", "h_{0}"),
    "coins": Template(r"\tilde{c}", "c̃"),
    "error": Template(r"\mathrm{err}_{{1}}({0})", "err_{1}({0})"),
    "error_on": Template(r"\mathrm{err}_{{1}, {2}}({0})", "err_{{1},{2}}({0})"),
}
# What the less usual operators mean, in terms of their own arguments; the whole is the last field.
GLOSSARY = {
    "ghost": "{1} is a second sample of {0} i.i.d. examples",
    "mass": "{1} is the probability that one example lands in {0}",
    "error_region": "{1} is the set of examples on which {0} errs",
    "signed_mean": "{2} is the mean of the entries of {0}, each times an independent fair sign",
    "rademacher": "{2} is the Rademacher complexity of the losses of {0} on {1} examples",
    "sample_rademacher": "{2} is the Rademacher complexity of the losses of {0} on {1}",
    "choices": "{2} holds the sets of at most {1} out of {0} indices",
    "rebuilt": "{2} is the hypothesis that a fixed rule builds from the examples at {1}",
    "kl": "{2} is the relative entropy of two coins",
    "tail_inverse": "{3} is the largest error rate at which so few mistakes have probability {2}",
    "true_mean": "{1} is the mean of {0} over one example",
    "sample_mean": "{2} is the mean of {0} over {1}",
    "coins": "{2} is a target whose labels on {1} are fair coins",
    "error": "{2} is the error of {0} when the target is {1}",
    "prior_moment": "{1} is the mean of {0} over the prior",
    "error_on": "{3} is the part of the error that falls on {2}",
}


class Words:
    """A sentence in which {0}, {1}, ... stand for terms."""

    def __init__(self, text: str, *terms: Term) -> None:
        self.text, self.terms = text, terms


def meaning(term: Term) -> Words | None:
    """What a term stands for, if a reader may not know its operator."""
    if term.op in ("kl_moment", "square_moment"):
        (long,) = (each.long for each in DEFINITIONS if each.short.op == term.op)
        power = substitute(
            replaced(long.args[2], {SIZE: term.args[1].args[0]}), {"?b": term.args[1]}
        )
        return Words(GLOSSARY["prior_moment"], power, term)
    return Words(GLOSSARY[term.op], *term.args, term) if term.op in GLOSSARY else None


def shown(term: Term) -> Term:
    """The term with a few forms in the shape that reads best."""
    if term.op == "surely":
        return shown(term.args[0])
    args = tuple(map(shown, term.args))
    if term.op == "eq" and args[0].op == "frequency" and args[1] == num(0):
        region, examples = args[0].args
        is_point = region == var("x")
        return (
            apply("not_member", region, examples) if is_point else apply("misses", examples, region)
        )
    if term.op in ("mixed_risk", "mixed_empirical_risk"):
        return apply(term.op.removeprefix("mixed_"), *args)
    if term.op == "range":
        return apply("integers", *args)
    if term.op == "error" and len(args) == 3:
        return apply("error_on", *args)
    if term.op == "signed_mean" and args[1].op == "signs":
        return apply(term.op, args[0], args[1].args[0])
    if term.op == "sample" and len(args) > 1:
        return Term("call", args[1:], term.name.rstrip("_") + "_")
    return Term(term.op, args, term.name, term.value)


def render(term: Term, style: Style, notation: Notation | None = None) -> str:
    notation = notation or Notation()
    notation = replace(notation, operators={**_OPERATORS, **notation.operators})
    text = (to_unicode if style == "unicode" else to_latex)(shown(term), notation)
    return for_markdown(text) if style == "markdown" else text


def spoken(term: Term) -> str:
    """For a message."""
    return render(term, "unicode")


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
