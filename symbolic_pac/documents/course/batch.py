"""Checking one submission, and many on all cores."""

import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

from symbolic_pac import inputs, limits
from symbolic_pac.documents.checking import check_file
from symbolic_pac.documents.course.answers import judge_all
from symbolic_pac.documents.course.assignment import FILE_NAME, Assignment
from symbolic_pac.documents.course.results import Problem, Result
from symbolic_pac.documents.course.submissions import (
    Submission,
    cause,
    documents,
    has_own_settings,
    is_packed,
    unpack,
    unread_work,
)
from symbolic_pac.documents.course.workers import (
    OutOfTimeError,
    Workers,
    cores,
    memory_limit,
    time_limit,
)
from symbolic_pac.documents.results import Answer, Report, Step
from symbolic_pac.documents.walk import Progress
from symbolic_pac.errors import PacError

Render = Callable[[Result], str]
_AHEAD = 256  # results that may wait behind a slow one


def check_all(
    submissions: Sequence[Submission],
    assignment: Assignment,
    *,
    jobs: int | None = None,
    seconds: float = limits.SUBMISSION_SECONDS,
    render: Render | None = None,
    stop: threading.Event | None = None,
    progress: Progress | None = None,
) -> Iterator[Result]:
    """A result for each submission, in order. Once `stop` is set, only the finished ones follow.

    Each is checked in another process for at most `seconds` of CPU time, and `render` runs there
    too. As with any use of processes, a script must call this under `if __name__ == "__main__"`.
    """
    waiting, stop = deque(submissions), stop or threading.Event()
    pending: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(jobs or cores()) as threads, Workers(cpu_time=True) as workers:

        def supervise(submission: Submission) -> Result:
            try:
                with tempfile.TemporaryDirectory(prefix="pac-") as scratch:
                    arguments = (submission, assignment, Path(scratch), render)
                    result, read = workers.run(seconds, _check_in_worker, *arguments)
            except Exception as error:  # whatever went wrong, the other submissions go on
                return Result(submission.name, errors=(_message(submission.name, error),))
            for file in read:
                inputs.protect(file)
            return result

        try:
            while not stop.is_set():
                while waiting and len(pending) < _AHEAD:
                    pending.append(threads.submit(supervise, waiting.popleft()))
                if progress:
                    left = len(waiting) + sum(not future.done() for future in pending)
                    progress(len(submissions) - left, len(submissions))
                if not pending:
                    return
                if wait([pending[0]], timeout=0.1).done and not stop.is_set():
                    yield pending.popleft().result()
            finished = [future.result() for future in pending if future.done()]
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
    yield from (result for result in finished if result.reports)


def check_alone(
    submission: Submission,
    assignment: Assignment,
    *,
    seconds: float = limits.SUBMISSION_SECONDS,
    progress: Progress | None = None,
) -> Result:
    """Under the same limits, in the main thread, which saves the start of a process."""
    try:
        with time_limit(seconds), memory_limit():
            return check_submission(submission, assignment, progress=progress)
    except Exception as error:
        return Result(submission.name, errors=(_message(submission.name, error),))


def _message(name: str, error: Exception) -> str:
    text = cause(error) + ", or raise --limit" * isinstance(error, OutOfTimeError)
    return text if text.startswith(name) or f"/{name}" in text else f"{name}: {text}"


def _check_in_worker(
    submission: Submission, assignment: Assignment, scratch: Path, render: Render | None
) -> tuple[Result, list[str]]:
    """The result, and the files that were read for it."""
    with inputs.watching() as watch:
        if is_packed(submission):
            place = unpack(submission, scratch).relative_to(scratch)
            with chdir(scratch):  # so that reports name files by their place in the archive
                result = check_submission(replace(submission, path=str(place)), assignment)
        else:
            result = check_submission(submission, assignment)
    if render and result.reports:
        result = replace(result, rendered=render(result))
    return result, [file for file in watch.read.values() if not file.startswith(str(scratch))]


def check_submission(
    submission: Submission, assignment: Assignment, *, progress: Progress | None = None
) -> Result:
    """Check a file or a folder, in this process and with no limit on time."""
    if submission.error:
        return Result(submission.name, errors=(submission.error,))
    place, in_class = Path(submission.path), submission.in_class
    comments = not in_class if assignment.comments is None else assignment.comments
    settings = replace(assignment.settings, honour_comments=comments)
    if in_class:
        settings = replace(settings, root=place, submission=True)
    try:
        files = [str(file) for file in documents(place)] if in_class else [submission.path]
    except PacError as error:
        return Result(submission.name, errors=(str(error),))
    reports: list[Report] = []
    errors, included = [], set()
    for file in files:
        if Path(file).resolve() in included:
            continue
        try:
            report = check_file(file, settings, progress=progress)
        except (PacError, OSError) as error:
            errors.append(_message(file, error))
            continue
        included |= {Path(source.path).resolve() for source in report.sources}
        reports.append(report)
    remarks = [f"its own {FILE_NAME} was not used"] * (in_class and has_own_settings(place))
    unread = ", ".join(unread_work(place, reports)) if in_class and place.is_dir() else ""
    if unread and any(report.steps for report in reports):
        remarks.append(f"not checked, and no document refers to it: {unread}")
    elif unread:
        errors.append(f"{submission.name}: {unread} cannot be checked: read it yourself")
    return Result(
        submission.name,
        tuple([report for report in reports if report.steps or report.notices] or reports[:1]),
        problems(reports, assignment) if reports else (),
        tuple(errors),
        tuple(remarks),
        is_partial=bool(unread),
        in_class=in_class,
    )


def problems(reports: Iterable[Report], assignment: Assignment) -> tuple[Problem, ...]:
    steps: dict[str, list[Step]] = {name: [] for name in assignment.problems}
    answers: dict[str, list[Answer]] = {name: [] for name in assignment.problems}
    loose: list[Answer] = []
    for report in reports:
        for step in report.steps:
            steps.setdefault(assignment.problem_of(step.problem, step.section), []).append(step)
        for answer in report.answers:
            name = assignment.problem_of(answer.problem, answer.step.section)
            if name in answers or not name[:1].isdigit():
                answers.get(name, loose).append(answer)
    judgements = judge_all(answers, loose, assignment)
    return tuple(Problem(name, (*found,), judgements.get(name)) for name, found in steps.items())
