"""`pac order`."""

from __future__ import annotations

import difflib
import re
import time
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

import typer

from symbolic_pac import limits
from symbolic_pac.cli.common import Output, Status, answer_batch, assignments, show, show_json
from symbolic_pac.errors import PacError

if TYPE_CHECKING:
    from symbolic_pac.kernel.terms import Term

EXAMPLE = 'pac order "d*log(e*m/d)" "d*log(m)" --assume "m >= d^2"'

_TIE = re.compile(r"[^=<>!]+=[^=]+")
_RESULT_NAME = re.compile(r"(?!eps$|delta$)[a-z][a-z0-9-]{2,}")
_SPELLINGS = {"inf": "oo", "infinity": "oo", "∞": "oo"}


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="F [G] [VAR=TIE]...", help="Formulas or results' names, and ties such as d=n^2."
        ),
    ] = None,
    ways: Annotated[
        list[str] | None,
        typer.Option(
            "--as",
            metavar="VAR=0|oo|fixed",
            help="By default eps, delta, eta, gamma, rho, tau and err go to 0, and the rest to oo.",
        ),
    ] = None,
    assume: Annotated[
        list[str] | None, typer.Option(metavar="COND", help="A condition; may be repeated.")
    ] = None,
    soft: Annotated[
        bool, typer.Option("--soft", help="Also give F without its log factors.")
    ] = False,
    expand: Annotated[
        list[str] | None, typer.Option(metavar="VAR", help="Give F's leading terms in VAR.")
    ] = None,
    terms: Annotated[
        int, typer.Option(min=1, max=limits.EXPANSION_TERMS, help="How many leading terms.")
    ] = 3,
    batch: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Answer each JSON line of FILE.")
    ] = None,
    limit: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, help="The time for one comparison.")
    ] = 10,
    form: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
    output: Output = None,
) -> None:
    """Give the simplest order of growth of F, or compare F with G."""
    from symbolic_pac.kernel.terms import apply, free_variables, var
    from symbolic_pac.prover.budget import Budget
    from symbolic_pac.prover.order import compare_orders, profile
    from symbolic_pac.reports import orders
    from symbolic_pac.syntax import parse, symbol_name

    if batch is not None:
        if words or ways or assume:
            raise PacError("--batch takes its questions from the file: give no formula with it")
        answer_batch(batch, partial(_answer, seconds=limit), {"relation": "undecided"}, output)
        return
    ties = assignments(word for word in words or () if _TIE.fullmatch(word))
    read = [_formula(word) for word in words or () if not _TIE.fullmatch(word)]
    if len(read) not in (1, 2):
        raise PacError(f"give one or two formulas, each in quotes, as in: {EXAMPLE}")
    if len(read) == 2 and (soft or expand):
        raise PacError("--soft and --expand describe one formula: leave out G")
    assumptions = [condition for each in read for condition in each.conditions]
    assumptions += map(parse, assume or ())
    tied = {symbol_name(x): parse(value) for x, value in ties.items()}
    assumptions += [apply("eq", var(x), value) for x, value in tied.items()]
    notes = [each.note for each in read if each.note]
    if notes and expand:
        raise PacError(f"{notes[0]}, so it has no expansion")
    directions = {x: way for each in read for x, way in each.directions.items() if x not in ties}
    directions |= {symbol_name(x): _SPELLINGS.get(w, w) for x, w in assignments(ways or ()).items()}
    known = frozenset().union(*map(free_variables, (*(each.term for each in read), *assumptions)))
    if unknown := sorted(set(directions) - known):
        raise PacError(f"{unknown[0]} is in no formula: those have {', '.join(sorted(known))}")
    where = assumptions, directions, Budget(seconds=limit)
    if {"H", "d"} <= tied.keys():
        from symbolic_pac.derive.sizes import require_some_class

        require_some_class(tied)
        if compare_orders(var("d"), apply("log", 2 * var("H")), *where).upper.holds is False:
            raise PacError("d outgrows log₂|H| here, but every class has d ≤ log₂|H|")
    if len(read) == 2:
        comparison = compare_orders(read[0].term, read[1].term, *where)
        data, text = orders.comparison_data(comparison), orders.comparison_text(comparison)
        answered = comparison.relation != "undecided"
    else:
        names = map(symbol_name, expand or ())
        found = profile(read[0].term, *where, soft=soft, expand=names, terms=0 if notes else terms)
        data, text = orders.profile_data(found), orders.profile_text(found)
        answered = found.theta is not None
    if form == "json":
        show_json({**data, "notes": notes}, output)
    else:
        show("\n".join([*notes, text]), output)
    raise typer.Exit(Status.FINE if answered else Status.NO_ANSWER)


class _Formula(NamedTuple):
    term: Term
    conditions: Sequence[Term] = ()
    directions: Mapping[str, str] = {}
    note: str = ""  # if the term only has the order of the result that was named


def _formula(word: str) -> _Formula:
    """A formula, or a result's closed form with the conditions on its variables."""
    from symbolic_pac.kernel.terms import free_variables
    from symbolic_pac.syntax import parse

    if _RESULT_NAME.fullmatch(word):
        from symbolic_pac.derive import catalogue

        if word in catalogue.entries():
            bound = catalogue.load(word)
            growth, names = bound.growth, free_variables(bound.growth.term)
            conditions = [c for c in bound.conditions if free_variables(c) <= names]
            conditions += growth.conditions
            cited = ", ".join(growth.cites)
            note = cited and f"{word} is shown by a term of the same order, citing {cited}"
            return _Formula(growth.term, conditions, growth.directions, note)
        if near := difflib.get_close_matches(word, catalogue.entries(), 1, 0.75):
            raise PacError(f"there is no result named {word}: did you mean {near[0]}?")
    return _Formula(parse(word))


def _answer(row: dict[str, Any], seconds: float) -> dict[str, Any]:
    from symbolic_pac.prover.budget import Budget
    from symbolic_pac.prover.order import compare_orders
    from symbolic_pac.syntax import parse

    began = time.process_time()
    ways, assume = row.get("vars", {}), row.get("assume", [])
    if not (isinstance(ways, dict) and isinstance(assume, list)):
        raise PacError('"vars" must be an object, and "assume" a list')
    texts = [row.get("f"), row.get("g"), *assume]
    if not all(isinstance(text, str) for text in texts):
        raise PacError('"f", "g" and each assumption must be a formula in quotes')
    f, g, *assumptions = (parse(str(text), strict=True) for text in texts)
    directions = {name: str(way) for name, way in ways.items()}
    comparison = compare_orders(f, g, assumptions, directions, Budget(seconds=seconds))
    reply = {"relation": comparison.relation, "seconds": round(time.process_time() - began, 5)}
    reason = comparison.upper.reason or comparison.lower.reason
    return {**reply, "reason": reason} if reason else reply
