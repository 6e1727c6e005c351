"""What `pac order` found, as data and as text made from that data."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from symbolic_pac.kernel.terms import TRUE, Term, apply, num, var
from symbolic_pac.prover.order import Branch, Case, Comparison, Explicit, Profile, Question, Side
from symbolic_pac.prover.solve.algebra import conjuncts, tidied
from symbolic_pac.reports.solutions import written_ranges
from symbolic_pac.syntax import to_latex, to_text

_HEADLINES = {
    "Theta": "f = Θ(g)",
    "O": "f = O(g), and not Ω(g)",
    "Omega": "f = Ω(g), and not O(g)",
    "incomparable": "f and g are incomparable",
    "undecided": "undecided",
}
_CASES_SHOWN = 12
_POLYNOMIAL = {True: "yes", False: "no", None: "undecided"}


def _question_data(question: Question) -> dict[str, Any]:
    return {
        "directions": question.directions,
        "assumptions": written_ranges(question.assumptions),
        "ties": {name: to_text(value) for name, value in question.ties.items()},
    }


def _question_lines(question: Question) -> list[str]:
    data = _question_data(question)
    ways = [
        f"{x} fixed" if to.way == "fixed" else f"{x} → {_end(to.end)}{to.whence}"
        for x, to in question.approaches.items()
    ]
    ties = [f"{name} = {value}" for name, value in data["ties"].items()]
    parts = (("as", ways), ("with", ties), ("assuming", data["assumptions"]))
    return [f"{word} {', '.join(items)}" for word, items in parts if items]


def _end(term: Term) -> str:
    return {"oo": "∞", "-oo": "-∞"}.get(text := to_text(term), text)


def when(case: Branch[Any]) -> str:
    signs = {"eq": " = ", "ne": " != "}
    return " and ".join(
        signs[c.op].join(map(to_text, c.args)) if c.op in signs else to_text(c) for c in case.when
    )


def past(question: Question, bound: Explicit) -> list[Term]:
    """Where an explicit bound holds, in the user's variables."""
    threshold, whole = bound.threshold, [a for a in bound.theorem.assumptions if a.op == "integer"]
    found = [question.written(a) for a in whole if a not in question.setting.assumptions]
    for name, to in question.approaches.items():
        x, edge = var(name), num(threshold) if to.way == "oo" else num(1, threshold)
        edge = tidied(to.value(edge))
        if to.way == "oo":
            found.append(x >= edge if to.side > 0 else x <= edge)
        elif to.way == "0":
            found += [x > to.centre, x <= edge] if to.side > 0 else [x >= edge, x < to.centre]
    return found


def explicit_bounds(found: Comparison | Profile) -> list[tuple[Term, Explicit] | None]:
    """Each way round, an inequality between the sizes of f and of g, or of f and its order."""
    question, sizes = found.question, found.sizes
    if sizes is None:
        return [None, None]
    sides = [
        var(name) if size == term else apply("abs", var(name))
        for name, size, term in zip("fg", sizes, question.terms, strict=False)
    ]
    sides += [question.written(size) for size in sizes[len(sides) :]]
    return [
        (a <= (b if each.constant == 1 else each.constant * b), each) if each else None
        for each, (a, b) in zip(found.constants, (sides, sides[::-1]), strict=True)
    ]


def _bound_data(question: Question, bound: tuple[Term, Explicit] | None) -> dict[str, Any]:
    if bound is None:
        return {"constant": None, "threshold": None, "inequality": None}
    inequality, found = bound
    where = ", ".join(written_ranges(tuple(past(question, found))))
    return {
        "constant": found.constant,
        "threshold": found.threshold,
        "inequality": to_text(inequality) + (f" for {where}" if where else ""),
    }


def _case_data(case: Case) -> dict[str, Any]:
    return {
        "where": {name: to_text(value) for name, value in case.values.items()},
        "growing": case.growing,
        "settling": {name: limit and to_text(limit) for name, limit in case.settling.items()},
        "ruled_out_by": case.broken and to_text(case.broken),
        "orders": [to_text(order) for order in case.orders],
    }


def _case_lines(a: str, b: str, chain: list[dict[str, Any]]) -> Iterator[str]:
    for case in chain[:_CASES_SHOWN]:
        where = [f"{name} = {value}" for name, value in case["where"].items()]
        where += [f"{name} → ∞" for name in case["growing"]]
        where += [f"{x} → {limit or 'a positive limit'}" for x, limit in case["settling"].items()]
        if case["ruled_out_by"]:
            found = f"ruled out by {case['ruled_out_by']}"
        else:
            found = f"{a} = O({case['orders'][0]}) and {b} = Θ({case['orders'][1]})"
        yield f"    if {', '.join(where)}: {found}" if where else f"    {found}"
    if rest := chain[_CASES_SHOWN:]:
        yield f"    and {len(rest)} more, which --format json lists"


def path_of(question: Question, side: Side) -> dict[str, Term]:
    return {x: question.approaches[x].value(u) for x, u in (side.path or {}).items()}


def _side_data(comparison: Comparison, side: Side) -> dict[str, Any]:
    question = comparison.question
    bound = explicit_bounds(comparison)[side is not comparison.upper]
    # Near a point, the kernel's cases are about distances, which the user has no names for.
    is_plain = all(to.is_plain for to in question.approaches.values())
    cites = [
        *(side.theorem.cites if side.theorem else ()),
        *(bound[1].theorem.cites if bound else ()),
    ]
    path = {x: to_text(value) for x, value in path_of(question, side).items()}
    return {
        "chain": [_case_data(case) for case in comparison.chain(side)] if is_plain else [],
        "holds": side.holds,
        "cases": side.cases or None,
        **_bound_data(question, bound),
        "path": None if side.path is None else path,
        "cites": sorted(set(cites)),
        "parameter": side.parameter or None,
        "reason": side.reason or None,
    }


def comparison_data(comparison: Comparison) -> dict[str, Any]:
    f, g = map(to_text, comparison.question.asked)
    return {
        "relation": comparison.relation,
        "f": f,
        "g": g,
        **_question_data(comparison.question),
        "upper": _side_data(comparison, comparison.upper),
        "lower": _side_data(comparison, comparison.lower),
        "cases": [
            {"when": when(case), "relation": case.answer.relation, **_support(case)}
            for case in comparison.cases
            if case.when
        ],
    }


def _support(case: Branch[Comparison]) -> dict[str, Any]:
    """Constants are given only where one proof covers the whole case."""
    sides = [side for part in case.answers for side in (part.upper, part.lower)]
    bounds = [] if case.answers[1:] else filter(None, explicit_bounds(case.answer))
    return {
        "inequalities": [_bound_data(case.answer.question, b)["inequality"] for b in bounds],
        "cites": sorted({name for side in sides if side.theorem for name in side.theorem.cites}),
        "reason": next(filter(None, (side.reason for side in sides)), None),
    }


def comparison_text(comparison: Comparison) -> str:
    data = comparison_data(comparison)
    lines = [f"f = {data['f']}", f"g = {data['g']}", *_question_lines(comparison.question), ""]
    if comparison.cases:
        lines += ["by cases"] if data["cases"] else []
        for case in comparison.cases:
            support, headline = _support(case), _HEADLINES[case.answer.relation]
            headline += f": {support['reason']}" if support["reason"] else ""
            lines.append(f"  if {when(case)}: {headline}" if case.when else headline)
            lines += [f"    {inequality}" for inequality in support["inequalities"]]
            lines += [f"    citing {', '.join(support['cites'])}"] if support["cites"] else []
        return "\n".join(lines)
    lines.append(_HEADLINES[data["relation"]])
    for (a, b), side in (("fg", data["upper"]), ("gf", data["lower"])):
        if side["holds"]:
            how = ", by cases:" if side["chain"][1:] else ":" if side["chain"] else ""
            lines += [f"  {a} = O({b}) is proved{how}", *_case_lines(a, b, side["chain"])]
            lines += [f"    {side['inequality']}"] if side["inequality"] else []
        elif side["holds"] is None:
            lines.append(f"  {a} = O({b}) is undecided: {side['reason']}")
        else:
            path = ", ".join(f"{name} = {value}" for name, value in side["path"].items())
            along = f" along {path} as {side['parameter']} → ∞" if path else ""
            lines.append(f"  {a} = O({b}) is refuted: {a}/{b} is unbounded{along}")
    if cited := sorted({*data["upper"]["cites"], *data["lower"]["cites"]}):
        lines.append(f"  citing {', '.join(cited)}")
    return "\n".join(lines)


def profile_data(profile: Profile) -> dict[str, Any]:
    return {
        "f": to_text(profile.question.asked[0]),
        **_question_data(profile.question),
        **_findings(profile, with_bounds=True),
        "cases": [
            {"when": when(case), **_findings(case.answer, with_bounds=not case.answers[1:])}
            for case in profile.cases
        ],
    }


def _findings(profile: Profile, *, with_bounds: bool) -> dict[str, Any]:
    theta = profile.theta
    upper, lower = explicit_bounds(profile) if with_bounds else (None, None)
    return {
        "limit": profile.limit and to_text(profile.limit.value),
        "upper": _bound_data(profile.question, upper),
        "lower": _bound_data(profile.question, lower),
        "theta": theta and to_text(theta),
        "latex": theta and rf"\Theta\left({to_latex(theta)}\right)",
        "soft": profile.soft and to_text(profile.soft),
        "in_each": {name: form and to_text(form) for name, form in profile.in_each.items()},
        "dominance": [
            {"term": to_text(term), "when": " and ".join(map(to_text, conjuncts([when])))}
            for term, when in profile.dominance
            if when != TRUE
        ],
        "polynomial": profile.polynomial,
        "expansions": {
            name: found and {"terms": to_text(found.terms), "remainder": to_text(found.remainder)}
            for name, found in profile.expansions.items()
        },
        "reason": profile.reason or None,
    }


def profile_text(profile: Profile) -> str:
    data = profile_data(profile)
    lines = [f"f = {data['f']}", *_question_lines(profile.question), ""]
    if profile.theta or profile.limit or not profile.cases:
        lines += _finding_lines(profile, data)
    for case, found in zip(profile.cases, data["cases"], strict=True):
        first, *rest = _finding_lines(case.answer, found)
        lines += [f"if {found['when']}: {first}", *rest]
    return "\n".join(lines)


def _finding_lines(profile: Profile, data: dict[str, Any]) -> list[str]:
    limit = profile.limit and f"f → {_end(profile.limit.value)}"
    lines = [
        f"f = Θ({data['theta']})" if data["theta"] else limit or f"undecided: {data['reason']}"
    ]
    lines += [f"f = Õ({data['soft']})"] if data["soft"] else []
    lines += [f"  {each}" for side in ("upper", "lower") if (each := data[side]["inequality"])]
    for name, form in data["in_each"].items():
        lines.append(f"  in {name} alone: {f'Θ({form})' if form else 'undecided'}")
    lines += [f"  {case['term']} dominates if {case['when']}" for case in data["dominance"]]
    moving = {x: to for x, to in profile.question.approaches.items() if to.way != "fixed"}
    far = [var(x) if to.way == "oo" else 1 / var(x) for x, to in moving.items()]
    if far and data["theta"] and all(to.side for to in moving.values()):
        sizes = ", ".join(to_text(profile.question.written(size)) for size in far)
        lines.append(f"  polynomial in {sizes}: {_POLYNOMIAL[data['polynomial']]}")
    lines += [f"  {limit}"] if limit and data["theta"] else []
    for name, found in data["expansions"].items():
        rest = f" + O({found['remainder']})" if found and found["remainder"] != "0" else ""
        lines.append(f"  expanded in {name}: {found['terms'] + rest if found else 'undecided'}")
    return lines
