"""`pac check`: a verdict for each step of documents, or of a whole class's submissions."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from symbolic_pac import inputs, limits
from symbolic_pac.cli.common import Output, Status, destination
from symbolic_pac.errors import PacError

if TYPE_CHECKING:
    from symbolic_pac.documents.course import Assignment, Result, Submission

EXAMPLE = "pac check homework.tex\n  pac check submissions.zip --reports marking"
_INTERRUPTED = 130


def command(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH...",
            help="A .tex, .md, .ipynb or .txt file, or a folder or zip of submissions.",
        ),
    ],
    assume: Annotated[
        list[str] | None, typer.Option(metavar="COND", help="A condition that holds throughout.")
    ] = None,
    config: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Default: pac.toml beside the submissions, else here."),
    ] = None,
    root: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Read included files only under DIR.")
    ] = None,
    encoding: Annotated[
        str, typer.Option(help="For files that are neither Unicode nor Western, such as cp949.")
    ] = "utf-8",
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 3 if a step is left open.")
    ] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Show every step in full.")
    ] = False,
    form: Annotated[
        Literal["text", "json", "html", "csv", "feedback", "editor", "github"],
        typer.Option("--format"),
    ] = "text",
    output: Output = None,
    reports: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write report.html, results.csv and feedback/ there."),
    ] = None,
    requests: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write there what to ask a language model."),
    ] = None,
    readings: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Use the language model's answers that are kept there."),
    ] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Default: one for each core.")] = None,
    limit: Annotated[
        float,
        typer.Option(metavar="SECONDS", min=0.01, max=1e6, help="CPU time for each submission."),
    ] = limits.SUBMISSION_SECONDS,
) -> None:
    """Check each step of homework or lecture notes."""
    from symbolic_pac.documents import course
    from symbolic_pac.reports.course.writers import Reports
    from symbolic_pac.reports.findings import terminal_safe

    batches = [Path(path) for path in paths if course.is_batch(path)]
    if batches and root:
        raise PacError("--root is for single files: a submission reads only its own")
    assignment = _assignment(config, batches)
    settings = replace(
        assignment.settings, root=root, encoding=encoding, readings=_readings(readings, batches)
    )
    assignment = replace(assignment, settings=settings).assuming(assume or ())
    children = _children(paths, assignment, output, reports, requests)
    submissions = [each for each in children if not each.is_stray]
    strays = [each.name for each in children if each.is_stray]
    if strays:
        typer.echo(terminal_safe(f"Skipped, as no documents: {', '.join(strays)}"), err=True)
    asked = 0
    with ExitStack() as stack:
        progress = stack.enter_context(_progress_bar())
        out = stack.enter_context(destination(output))
        quiet = reports and form == "text" and not verbose
        written = stack.enter_context(Reports(assignment, len(submissions), strays))
        if not quiet:
            written.to_stream(form, out, verbose=verbose)
        if reports:
            written.to_folder(reports)
        if batches or len(paths) > 1:
            stop = stack.enter_context(_stopped_by_ctrl_c())
            results = course.check_all(
                submissions,
                assignment,
                jobs=jobs,
                seconds=limit,
                render=written.render,
                stop=stop,
                progress=progress,
            )
        else:
            results = iter(
                [course.check_alone(submissions[0], assignment, seconds=limit, progress=progress)]
            )
        for result in results:
            written.add(result)
            if requests:
                asked += _write_requests(result, requests)
            for error in result.errors:
                typer.echo(terminal_safe(f"pac: {error}"), file=sys.stderr)
    totals = written.totals
    if form == "text" and (quiet or len(submissions) > 1):
        typer.echo(
            "\n" * (not quiet) + totals.summary("submission" if batches else "file"),
            err=bool(output),
        )
    if reports:
        typer.echo(f"Wrote report.html, results.csv and feedback/ in {reports}", err=True)
    if requests:
        typer.echo(f"Wrote {asked} request{'s' * (asked != 1)} in {requests}", err=True)
    if written.unreached:
        typer.echo(
            f"pac: stopped, with {written.unreached} not reached; the rest are kept", err=True
        )
        raise typer.Exit(_INTERRUPTED)
    if totals.failed:
        raise typer.Exit(Status.BAD_CALL)
    if totals.wrong or (strict and totals.open):
        raise typer.Exit(Status.WRONG if totals.wrong else Status.NO_ANSWER)


def _readings(folder: Path | None, batches: list[Path]) -> Path | None:
    if folder is None:
        return None
    if not folder.is_dir():
        raise PacError(f"--readings {folder} is no folder: name the one that holds the answers")
    for batch in batches:
        if folder.resolve().is_relative_to(batch.resolve()):
            raise PacError(f"--readings lies among the submissions in {batch}: move it out")
    return folder.resolve()


def _write_requests(result: "Result", folder: Path) -> int:
    from symbolic_pac.reports.requests import write_requests

    return sum(len(write_requests(report, folder)) for report in result.reports)


def _children(
    paths: list[str],
    assignment: "Assignment",
    output: Path | None,
    reports: Path | None,
    requests: Path | None,
) -> list["Submission"]:
    """What is to be checked. An earlier run's reports are left out, and the rest is protected."""
    from symbolic_pac.documents import SUFFIXES, course
    from symbolic_pac.documents.course.submissions import files_under

    own = [*assignment.files, *(each.resolve() for each in [requests] if each)]
    if output:
        from symbolic_pac.outputs import is_ours

        suffix = output.suffix.lower()
        is_source = suffix in {*SUFFIXES, ".zip", ".toml"} - {".txt"}
        if is_ours(output) and (suffix == ".md" or not is_source):
            own.append(output)
        elif is_source:
            inputs.protect(output)  # such as the course's solution, which this run does not read
    if reports:
        reports = Path(os.path.realpath(reports))
        own += _report_places(reports)
    children = [each for path in paths for each in course.children(path, own)]
    folders = {"--reports": reports, "--requests": requests and requests.resolve()}
    is_writing = output or reports or requests
    for place in dict.fromkeys(Path(each.path) for each in children if is_writing):
        for option, folder in folders.items():
            if folder and place.is_dir() and folder.is_relative_to(place.resolve()):
                raise PacError(
                    f"{option} would write into the submission {place}: name another place"
                )
        for file in (place, *files_under(place)):
            inputs.protect(file)
    return children


def _report_places(folder: Path) -> list[Path]:
    """What `--reports` writes, and the folders that are there for it alone."""
    from symbolic_pac.ledger import FILE_NAME
    from symbolic_pac.reports.course.writers import FOLDER

    places = [folder / name for name in FOLDER]
    held = {each.name for each in folder.glob("*")}
    if not held or FILE_NAME in held or held >= set(FOLDER):
        places.append(folder)
        for above in folder.parents:
            if any(each != places[-1] for each in above.glob("[!.]*")):
                break
            places.append(above)
    return places


def _assignment(config: Path | None, batches: list[Path]) -> "Assignment":
    """It is never looked for inside a submission."""
    from symbolic_pac.documents.course import Assignment, load_assignment
    from symbolic_pac.documents.course.assignment import FILE_NAME

    places = [folder / FILE_NAME for folder in (*(each.parent for each in batches[:1]), Path())]
    if found := config or next(filter(Path.is_file, places), None):
        typer.echo(f"Settings: {found}", err=True)
        return load_assignment(found)
    return Assignment()


@contextmanager
def _stopped_by_ctrl_c() -> Iterator[threading.Event]:
    stop = threading.Event()
    before = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True, soft_wrap=True)
    # Results go above the bar only if they are bound for the same terminal.
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task("Checking", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
