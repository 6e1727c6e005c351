"""Steps with O, Ω and Θ."""

from __future__ import annotations

from dataclasses import dataclass, replace

from symbolic_pac import prover
from symbolic_pac.conventions import SMALL
from symbolic_pac.documents.declarations import Kind
from symbolic_pac.documents.judging import gate, wording
from symbolic_pac.documents.judging.evidence import Evidence
from symbolic_pac.documents.results import Step
from symbolic_pac.documents.shapes import (
    contains,
    is_constant,
    is_named,
    is_plain,
    is_symbol,
    quantities,
    solved,
)
from symbolic_pac.documents.symbols.premises import as_numbers
from symbolic_pac.documents.symbols.table import Fact, Standing
from symbolic_pac.kernel.terms import Term, free_variables, num, substitute, subterms, var
from symbolic_pac.prover.verdict import Verdict

_CHECKED = {"big_o": (True,), "big_omega": (False,), "big_theta": (True, False)}
ORDER_SIGNS = (*_CHECKED, "little_o", "little_omega", "soft_o", "soft_omega", "soft_theta")
# A width, a step or a rate may be meant to shrink as well as to grow.
_EITHER_WAY = (*"hpqrsuxyz", "Delta", "alpha", "beta", "lambda", "mu", "sigma", "theta")


@dataclass(frozen=True)
class _Comparison:
    pairs: list[tuple[Term, Term]]  # in each, the first is to be O of the second
    stated: tuple[Term, ...]
    limits: dict[str, str]
    fixed: frozenset[str]  # said to be constant

    @property
    def symbols(self) -> frozenset[str]:
        return free_variables(self.pairs[0][0] + self.pairs[0][1])

    @property
    def held(self) -> frozenset[str]:
        """An exponent is meant as a constant too."""
        return (self.fixed | _exponents(*self.pairs[0])) - self.limits.keys()

    def holds(self) -> str | None:
        """A note on the sense in which it holds; None if it was not shown to."""
        if all(prover.big_o(*pair, self.stated, self.limits).holds for pair in self.pairs):
            return ""
        moving = sorted(self.symbols - self.held)
        if not self.held or len(moving) != 1:
            return None
        for top, bottom in self.pairs:
            ratio = prover.order_in(top / bottom, moving[0], directions=self.limits)
            if not (ratio and free_variables(ratio) <= {*moving}):
                return None
            if not prover.big_o(ratio, num(1), (), self.limits).holds:
                return None
        return f"with {', '.join(sorted(self.held))} held fixed"

    def failure(self, constants: frozenset[str]) -> tuple[Term, dict[str, Term]] | None:
        """A ratio that is unbounded along a path, also with the constants held fixed."""
        values = {x: num(1, 4) if is_named(var(x), *SMALL) else num(3) for x in constants}
        for top, bottom in self.pairs:
            side = prover.big_o(top, bottom, self.stated, self.limits)
            if values and side.holds is False:
                side = prover.big_o(
                    substitute(top, values), substitute(bottom, values), (), self.limits
                )
            if side.holds is False:
                return top / bottom, {**values, **(side.path or {})}
        return None


def judge_order(evidence: Evidence, relation: Term) -> Step:
    f, order = map(evidence.unfolded, relation.args)
    if order.op not in _CHECKED or relation.op not in ("eq", "member", "le", "ge", "approx"):
        return evidence.undecided("only a side that is wholly O, Ω or Θ of something is checked")
    f, step = f.args[0] if f.op in (order.op, "big_theta") else f, evidence.step
    is_named_bound = is_symbol(f) and f not in quantities(order.args[0])
    if is_named_bound:  # "m = O(...)" speaks of the bound that was found for m
        facts = evidence.view.having(Standing.RESULT, Standing.LINE)
        bounds = [(solved(fact.readings.under(evidence.choices)), fact) for fact in facts]
        ours = [(b, fact) for b, fact in bounds if b and b.args[0] == f and _fits(b, order, fact)]
        if not ours:
            return evidence.undecided(f"give a formula for {wording.spoken(f)} to compare with")
        f, step = ours[-1][0].args[1], replace(step, depends_on=ours[-1][1].doubts)
    g = order.args[0]
    if not (is_plain(f) and is_plain(g)) or contains(g, *ORDER_SIGNS):
        return evidence.undecided("the order of a quantity that has no formula is not checked")
    return _compared(replace(evidence, step=step), f, g, order.op, is_named_bound)


def _fits(bound: Term, order: Term, fact: Fact) -> bool:
    """A solved size is meant either way; a line must bound its symbol on the side of the order."""
    signs = {"big_o": ("le", "lt", "eq"), "big_omega": ("ge", "gt", "eq")}.get(order.op, ("eq",))
    is_known = fact.standing is Standing.RESULT or bound.op in signs
    return is_known and not fact.distant and not is_constant(bound.args[1])


def _compared(evidence: Evidence, f: Term, g: Term, sign: str, is_named_bound: bool) -> Step:
    view, step = evidence.view, evidence.step
    names = {as_numbers(s).name: (s.name or s.args[0].name) for s in quantities(f + g)}
    said = {name: view.said(spoken, Kind.LIMIT) for name, spoken in names.items()}
    limits = {name: "0" if each.detail == "small" else "oo" for name, each in said.items() if each}
    stated = [x for x in evidence.premises(f <= g).stated if len(quantities(x)) > 1 and is_plain(x)]
    fixed = frozenset(x for x in names if view.said(names[x], Kind.FIXED, Kind.CONSTANT))
    f, g = as_numbers(f), as_numbers(g)
    pairs = [(f, g) if upper else (g, f) for upper in _CHECKED[sign]]
    usual = _Comparison(pairs, tuple(map(as_numbers, stated)), limits, fixed)
    unsaid = sorted(x for x in names.keys() - limits - fixed if is_named(var(x), *_EITHER_WAY))
    readings = [usual, *[replace(usual, limits=limits | dict.fromkeys(unsaid, "0"))] * bool(unsaid)]
    step = replace(step, conditions=tuple(map(wording.text, stated)))
    notes = [each.holds() for each in readings]
    if notes != [None] * len(notes):
        end = "grows" if notes[0] is not None else "shrinks"
        doubt = f"it holds as {', '.join(unsaid)} {end}: say if that is meant" * (None in notes)
        verdict = Verdict.FOLLOWS if step.depends_on or doubt else Verdict.PROVED
        return replace(step, verdict=verdict, message=doubt, note=notes[0] or notes[-1] or "")
    # A symbol that is missing from the order is often meant as a constant.
    constants = (free_variables(f) - free_variables(g) - limits.keys()) | usual.held
    constants = frozenset() if constants == usual.symbols else constants
    # With a symbol that its left side lacks, it says how the symbols are tied.
    is_claim = free_variables(g) <= free_variables(f) and (bool(free_variables(g)) or bool(limits))
    failures = [each.failure(constants) for each in readings if is_claim and not is_named_bound]
    if not (failures and failures[0] and all(failures)):
        held = f" unless {', '.join(sorted(constants))} is held fixed" if constants else ""
        return evidence.undecided(f"the order was not confirmed{held}: say which symbols grow")
    ratio, path = failures[0]
    step = replace(
        step,
        verdict=Verdict.REFUTED,
        depends_on=(),
        counterexample={name: wording.text(value) for name, value in path.items()},
        message=f"{wording.spoken(ratio)} is unbounded as t grows",
    )
    reason = gate.against_refuting(set(names.values()) - {names[x] for x in limits}, view)
    for tie in filter(None, (view.said(names[x], Kind.EQUATED) for x in sorted(constants))):
        reason = reason or f"it may rest on {tie.words}: put that in"
    for fact in view.having(Standing.LINE):
        if fact.term.op == "eq" and not fact.distant and constants & free_variables(fact.term):
            reason = reason or f"it may rest on {wording.spoken(fact.term)}: put that in"
    return wording.held_back(step, reason) if reason else step


def _exponents(f: Term, g: Term) -> frozenset[str]:
    powers = [part for part in subterms(f + g) if part.op == "pow" and free_variables(part.args[0])]
    return frozenset().union(
        *(free_variables(power.args[1]) - free_variables(power.args[0]) for power in powers)
    )
