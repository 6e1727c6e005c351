"""`pac replay`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from symbolic_pac import limits
from symbolic_pac.cli.common import Output, Status, show, show_json
from symbolic_pac.errors import PacError, RejectedError

EXAMPLE = "pac replay proof.json"


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From --certificate.")],
    form: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
    output: Output = None,
) -> None:
    """Check a saved proof or counterexample with the kernel alone."""
    from symbolic_pac.kernel.certificate import replay
    from symbolic_pac.kernel.theorem import Call, Theorem
    from symbolic_pac.prover.verdict import Decision, Verdict
    from symbolic_pac.reports import proofs

    with file.open("rb") as stream:
        text = stream.read(limits.CERTIFICATE_BYTES + 1)
    try:
        result = replay(text)
    except RejectedError as error:
        if form == "json":
            show_json({"verdict": "rejected", "reason": str(error)}, output)
        else:
            show(f"rejected: {error}", output)
        raise typer.Exit(Status.WRONG) from None
    except PacError as error:
        raise PacError(f"{file}: {error}") from None
    if isinstance(result, Theorem) and isinstance(result.proof, Call):
        from symbolic_pac.reports.derivations import replayed

        if form == "json":
            return show_json(replayed.data(result), output)
        return show(replayed.text(result), output)
    if isinstance(result, Theorem):
        decision = Decision(result.claim, Verdict.PROVED, theorem=result)
    else:
        decision = Decision(result.claim, Verdict.REFUTED, counterexample=result)
    if form == "json":
        show_json(proofs.decision_data(decision), output)
    else:
        show(proofs.summary_text(decision), output)
    raise typer.Exit(Status.FINE if decision.theorem else Status.WRONG)
