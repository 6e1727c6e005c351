"""Proofs and counterexamples as JSON, and their replay by the kernel alone.

Version 1 holds one claim of analysis, with a point or its proof (`analysis.saving`). Version 2
holds a proof by any of the kernel's rules (`transcript`).
"""

from __future__ import annotations

import json
from typing import Any

from symbolic_pac import limits
from symbolic_pac.errors import LimitError, PacError
from symbolic_pac.kernel import terms
from symbolic_pac.kernel.analysis import saving
from symbolic_pac.kernel.analysis.proof import Proof
from symbolic_pac.kernel.counterexample import Counterexample, confirm
from symbolic_pac.kernel.theorem import Claim, Theorem, require

FORMAT = "symbolic_pac certificate"
_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)


def write(result: Theorem | Counterexample) -> str:
    data: dict[str, Any] = {
        "format": FORMAT,
        "version": 1,
        "assumptions": list(map(terms.encode, result.claim.assumptions)),
        "conclusion": terms.encode(result.claim.conclusion),
    }
    if isinstance(result, Counterexample):
        data["counterexample"] = {name: terms.encode(term) for name, term in result.point.items()}
    elif isinstance(result.proof, Proof):
        data |= saving.tables(result.proof)
    else:
        from symbolic_pac.kernel.transcript import Writer

        writer = Writer()
        writer.step(result)
        data |= {"version": 2, "terms": writer.terms, "steps": writer.steps}
    return json.dumps(data, separators=(",", ":"))


def replay(text: str | bytes) -> Theorem | Counterexample:
    """Raises `RejectedError` if a step fails, and `PacError` if the text is no certificate."""
    if len(text) > limits.CERTIFICATE_BYTES:
        raise LimitError(f"a certificate may have at most {limits.CERTIFICATE_BYTES:,} bytes")
    try:
        return _replayed(json.loads(text))
    except _MALFORMED as error:
        cause = f"{type(error).__name__}: {error}"[:200]
        raise PacError(
            f"not a certificate ({cause}); `pac prove --certificate` writes one"
        ) from None


def _replayed(data: Any) -> Theorem | Counterexample:
    if data["format"] != FORMAT or data["version"] not in (1, 2):
        raise PacError(f"this release reads versions 1 and 2 of '{FORMAT}', and this is neither")
    claim = Claim(tuple(map(terms.decode, data["assumptions"])), terms.decode(data["conclusion"]))
    if "counterexample" in data:
        return confirm(claim, {x: terms.decode(v) for x, v in data["counterexample"].items()})
    if data["version"] == 1:
        return saving.replayed(claim, data)
    from symbolic_pac.kernel.transcript import Reader

    theorem = Reader(data).theorem()
    require(theorem.claim == claim, "the steps prove another claim than the one that is stated")
    return theorem
