"""What an assistant asks of the library. Each job runs in a worker, and none opens a user's file.

A job takes its tool's arguments, with the defaults filled in, and gives its command's JSON.
"""

import io
import json
from collections.abc import Callable, Mapping
from typing import Any

from symbolic_pac import limits
from symbolic_pac.assistant.shortening import shortened
from symbolic_pac.errors import PacError

Data = dict[str, Any]
Job = Callable[[Data], Data]


def answer(job: Job, arguments: Data) -> str:
    return json.dumps(shortened(job(arguments), limits.ANSWER_CHARACTERS), ensure_ascii=False)


def warm_up() -> None:
    """Load the prover and the checker, so that the first call need not."""
    check({"text": r"$1 - x \le e^{-x} \le 1$", "format": None, "assume": [], "skip": 0})


def _typed(values: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in values.items()}


def prove(given: Data) -> Data:
    from symbolic_pac.prover import claims
    from symbolic_pac.reports.proofs import decision_data

    return decision_data(claims.prove(given["claim"], given["assume"], given["integer"]))


def solve(given: Data) -> Data:
    from symbolic_pac import questions

    answer = questions.solve(
        given["relation"],
        given["for"],
        _typed(given["values"]),
        given["assume"],
        given["integer"],
        best=given["best"],
        digits=int(given["digits"]),
    )
    return answer.data | ({"fragment": answer.latex()} if given["latex"] else {})


def minimise(given: Data) -> Data:
    from symbolic_pac.prover import optima
    from symbolic_pac.reports.optima import optimum_data

    found = optima.minimise(
        given["expression"],
        given["over"],
        given["assume"],
        _typed(given["values"]),
        integer=given["integer"],
        maximum=given["maximum"],
    )
    return optimum_data(found)


def order(given: Data) -> Data:
    from symbolic_pac import questions

    answer = questions.order(
        [given["f"], given["g"]] if given["g"] else [given["f"]],
        _typed(given["ties"]),
        _typed(given["as"]),
        given["assume"],
        soft=given["soft"],
        expand=given["expand"],
        terms=int(given["terms"]),
    )
    return answer.data | ({"fragment": answer.latex()} if given["latex"] else {})


def derive(given: Data) -> Data:
    from symbolic_pac.derive import catalogue
    from symbolic_pac.derive.request import Request
    from symbolic_pac.reports import rearrangements
    from symbolic_pac.reports.derivations import data
    from symbolic_pac.syntax import Notation

    if not given["name"]:
        if given["values"] or given["for"]:
            raise PacError("name: it is missing: give it, or give no arguments to list the results")
        listed = data.listing(catalogue.entries())  # too long with its summaries
        return {"results": [{k: each[k] for k in ("name", "title", "example")} for each in listed]}
    result = catalogue.pick(catalogue.entries(), given["name"], "call derive alone to list them")
    request = Request(result(), _typed(given["values"]), given["for"] or None)
    if request.answer:
        return rearrangements.data(request.answer)
    return data.report(request.bound, request.numbers, *request.checks(), Notation())


def check(given: Data) -> Data:
    from dataclasses import replace

    from symbolic_pac.documents import check_text
    from symbolic_pac.documents.course import Assignment, Result
    from symbolic_pac.documents.results import OPEN, WRONG
    from symbolic_pac.reports.course.streams import Json

    if given["text"].startswith("%PDF-"):
        raise PacError("text: this is a PDF: send its source, or a transcription")
    report = check_text(
        given["text"], given["format"], Assignment().assuming(given["assume"]).settings
    )
    rest = (step for step in report.steps if step.verdict not in WRONG | OPEN)
    report = replace(report, steps=(*report.mistakes, *report.open_steps, *rest))
    remarks = () if report.steps else (f"{report.coverage}: send the text itself, not a path",)
    writer = Json(out := io.StringIO())
    writer.add(Result(report.path, (report,), remarks=remarks))
    writer.finish(0)
    data: Data = json.loads(out.getvalue())
    del data["files"][0]["steps"][: int(given["skip"])]
    return data
