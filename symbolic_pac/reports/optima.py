"""What `pac minimise` found, as text, LaTeX and data."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from symbolic_pac.kernel.terms import Term, free_variables, var
from symbolic_pac.prover.exact import decimal
from symbolic_pac.prover.optima import Best, Optimum
from symbolic_pac.prover.optima.answers import ENDLESS
from symbolic_pac.reports.solutions import written_ranges
from symbolic_pac.syntax import to_latex, to_text
from symbolic_pac.syntax.printing.display import equations

_ALL_DIGITS = 30  # more than the ends of an enclosure have
_LONGEST_FORM = 80  # characters, past which a closed form hides its number


def _number(term: Term | None) -> str | None:
    return None if term is None or free_variables(term) or term in ENDLESS else decimal(term)


def _written(case: Best, term: Term, write: Callable[[Term], str] = to_text) -> str:
    return decimal(term) if case.enclosure else write(term)


def _ends(pair: tuple[Term, Term]) -> list[str]:
    return [decimal(end, digits=_ALL_DIGITS) for end in pair]


def _case_data(optimum: Optimum, case: Best | None) -> dict[str, Any]:
    name, enclosure = "maximum" if optimum.maximum else "minimum", case and case.enclosure
    return {
        "at": case and case.at and _written(case, case.at),
        "minimum": None,
        name: case and _written(case, case.value),
        "at_value": case and _number(case.at),
        "value": case and _number(case.value),
        "attained": case and case.at is not None,
        "towards": case and case.towards and to_text(case.towards),
        "enclosure": enclosure and {"at": _ends(enclosure.at), name: _ends(enclosure.value)},
    }


def optimum_data(optimum: Optimum) -> dict[str, Any]:
    return {
        "verdict": optimum.verdict.value,
        **_case_data(optimum, optimum.best),
        "expression": to_text(optimum.expression),
        "variable": optimum.variable,
        "assumptions": [to_text(assumption) for assumption in optimum.assumptions],
        "provisos": [to_text(proviso) for proviso in optimum.provisos],
        "cases": [
            {"when": " and ".join(map(to_text, case.when)), **_case_data(optimum, case)}
            for case in optimum.cases
            if not optimum.best
        ],
        "latex": optimum_latex(optimum) if optimum.cases else None,
        "reason": optimum.reason or None,
    }


def _case_lines(optimum: Optimum, case: Best) -> list[str]:
    def stated(term: Term, ends: tuple[Term, Term] | None) -> str:
        if ends:
            return f"{decimal(term)}, between {' and '.join(_ends(ends))}"
        text, number = to_text(term), _number(term)
        if number and len(text) > _LONGEST_FORM:
            return f"≈ {number} (--format json has its closed form)"
        return f"{text} ≈ {number}" if number not in (None, text) else text

    at, value = case.enclosure or (None, None)
    about = "≈ " if case.enclosure else ""
    lines = [f"{optimum.name_of(case).capitalize() + ':':10}{about}{stated(case.value, value)}"]
    if case.at is not None:
        place = stated(case.at, at)
        sign = "≈ " if at else "" if place.startswith("≈") else "= "
        lines.append(f"At:       {optimum.variable} {sign}{place}")
    elif case.towards is not None:
        how = "unbounded" if case.value in ENDLESS else "not attained, but approached"
        lines.append(f"At:       {how} as {optimum.variable} -> {to_text(case.towards)}")
    if case.when:
        return [f"If {' and '.join(map(to_text, case.when))}:", *(f"  {line}" for line in lines)]
    return lines


def optimum_text(optimum: Optimum) -> str:
    verb = "Maximising" if optimum.maximum else "Minimising"
    lines = [f"{verb} {to_text(optimum.expression)} over {optimum.variable}"]
    for word, formulas in (("assuming", optimum.assumptions), ("provided", optimum.provisos)):
        lines += [f"{word} {', '.join(written_ranges(formulas))}"] if formulas else []
    if optimum.point:
        lines.append("at " + ", ".join(f"{x} = {to_text(v)}" for x, v in optimum.point.items()))
    lines += ["", *(line for case in optimum.cases for line in _case_lines(optimum, case))]
    return "\n".join([*lines, f"undecided: {optimum.reason}" if optimum.reason else "proved"])


def optimum_latex(optimum: Optimum) -> str:
    """A display for each case that is proved, and the ranges in words."""
    x, lines = to_latex(var(optimum.variable)), []
    for case in optimum.cases:
        sign = r"\approx" if case.enclosure else "="
        line = rf"\{optimum.name_of(case)[:3]}_{{{x}}} \left({to_latex(optimum.expression)}\right)"
        line += f" {sign} {_written(case, case.value, to_latex)}"
        if case.at is not None:
            line += rf" \quad\text{{at }} {x} {sign} {_written(case, case.at, to_latex)}"
        elif case.towards is not None:
            line += rf" \quad\text{{as }} {x} \to {to_latex(case.towards)}"
        line += r", \quad\text{if } " + r",\ ".join(map(to_latex, case.when)) if case.when else ""
        lines.append(rf"\[ {line} \]")
    given = [*optimum.assumptions, *optimum.provisos, *equations(optimum.point.items())]
    lines += (
        ["for " + ", ".join(f"${to_latex(a)}$" for a in given) + "."] if given and lines else []
    )
    return "\n".join([*lines, f"% undecided: {optimum.reason}"] if optimum.reason else lines)
