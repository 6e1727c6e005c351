"""The tools as an assistant sees them. Arguments are named after the commands' options."""

import json
from typing import Any, NamedTuple

from symbolic_pac import limits
from symbolic_pac.assistant import jobs

Schema = dict[str, Any]

INSTRUCTIONS = """\
Checked mathematics for learning theory and analysis. `proved` means that a proof kernel accepted \
it, and `refuted` that the kernel confirmed a counterexample. `undecided`, `tested` and `unread` \
mean neither: never report them as right or as wrong. Each result repeats the formula as it was \
read, so compare that with what you meant. Everything is text: no tool opens a file. \
A long result is cut, and its `left_out` says where. Where a message names an option such as \
--assume, use the argument of that name."""

_NOTATION = (
    "Formulas are plain text, Unicode or LaTeX, with ^, exp, log (natural), log2, sqrt, abs, min, "
    "max, floor, ceil, n!, binomial(n, k) and Sum(f, (i, 0, d)). Decimals are exact."
)
_RANGES = (
    "A variable with no range in `assume` is positive; eps and delta are also below 1, and the "
    "counts m, n, N, d, k, H, T and M are at least 1. Assume 'x > -oo' to allow every real x."
)


class Tool(NamedTuple):
    job: jobs.Job
    about: str
    required: dict[str, Schema]
    optional: dict[str, Schema]
    example: jobs.Data

    @property
    def description(self) -> str:
        return f"{self.about} Example: {json.dumps(self.example)}"

    @property
    def schema(self) -> Schema:
        return {
            "type": "object",
            "properties": self.required | self.optional,
            "required": list(self.required),
            "additionalProperties": False,
        }

    @property
    def defaults(self) -> jobs.Data:
        return {name: schema.get("default") for name, schema in self.optional.items()}


def _text(about: str, **more: object) -> Schema:
    return {"type": "string", "description": about, **more}


def _texts(about: str) -> Schema:
    return {"type": "array", "items": {"type": "string"}, "default": [], "description": about}


def _by_name(about: str) -> Schema:
    value = {"anyOf": [{"type": "string"}, {"type": "number"}]}
    return {"type": "object", "additionalProperties": value, "default": {}, "description": about}


def _flag(about: str) -> Schema:
    return {"type": "boolean", "default": False, "description": about}


def _count(about: str, default: int, **ends: int) -> Schema:
    return {"type": "integer", "default": default, **ends, "description": about}


_ASSUME = _texts('Conditions, one formula each, such as ["0 < x < 1", "m >= 1"].')
_INTEGER = _texts('The variables that are integers, such as ["m"].')
_LATEX = _flag("Also give the answer as LaTeX, in `fragment`.")
_VALUES = _by_name('Values of parameters, such as {"eps": "0.1", "H": "3^10"}.')

TOOLS = {
    "prove": Tool(
        jobs.prove,
        "Prove or refute one inequality, equality, chain or implication about real numbers. "
        "Variables range over ALL reals, so state every range in `assume`. The `verdict` is "
        "proved; refuted, with a `counterexample`; conditional (false as stated, and proved under "
        "`condition`); or undecided, with a `reason`. For probabilities, expectations or vectors, "
        f"use check. {_NOTATION}",
        {"claim": _text("The statement, such as '1 - x <= exp(-x)'.")},
        {"assume": _ASSUME, "integer": _INTEGER},
        {"claim": "(1-x)^m <= exp(-x*m)", "assume": ["0 <= x <= 1", "m >= 1"], "integer": ["m"]},
    ),
    "solve": Tool(
        jobs.solve,
        "Solve an inequality for one variable, with proof. `general` is a sufficient condition in "
        "closed form, and `exact_condition` an equivalent one. If every other variable has a "
        "value, `intervals` is the whole solution set, and `threshold` the least integer from "
        f"which it always holds. What was not found is null. {_RANGES} {_NOTATION}",
        {"relation": _text("The inequality."), "for": _text("The unknown, such as 'm'.")},
        {
            "values": _VALUES,
            "assume": _ASSUME,
            "integer": _INTEGER,
            "best": _flag("The unknown is a constant: bracket its best value that always works."),
            "digits": _count("Of that bracket.", 5, minimum=1, maximum=limits.CONSTANT_DIGITS),
            "latex": _LATEX,
        },
        {
            "relation": "H*(1 - eps)^m <= delta",
            "for": "m",
            "values": {"H": "3^10", "eps": "0.1", "delta": "0.05"},
        },
    ),
    "minimise": Tool(
        jobs.minimise,
        "Find the best value of one free parameter, such as a learning rate, and prove that it is "
        "the best. If the `verdict` is proved, `minimum` (or `maximum`) is reached at `at`, under "
        "the `assumptions` and `provisos`; or it is not `attained`, and only approached. If the "
        "answer depends on the other variables, it is in `cases`. With an `enclosure`, the numbers "
        f"are rounded. If undecided, see `reason`. {_RANGES} {_NOTATION}",
        {
            "expression": _text("What is to be small: an expression, not a relation."),
            "over": _text("The free parameter, such as 'eta'."),
        },
        {
            "values": _VALUES,
            "assume": _ASSUME,
            "integer": _INTEGER,
            "maximum": _flag("Find the greatest value instead."),
        },
        {"expression": "ln(n)/eta + eta*T/8", "over": "eta", "assume": ["n >= 2"]},
    ),
    "order": Tool(
        jobs.order,
        "Orders of growth in several variables at once, with proof. With `f` alone, `theta` is "
        "its simplest order. With `g` too, `relation` is Theta, O (f = O(g) only), Omega (g = O(f) "
        "only), incomparable or undecided. What depends on a fixed parameter, or on the side of a "
        "point, is in `cases`. `upper` and `lower` may have a proved `inequality` with a constant. "
        "In one variable there are also `limit` and `expansions`; for the limit alone, write `f` "
        "as limit(n^a/log(n), n, oo). Variables are positive; eps, delta, eta, gamma, rho, "
        f"tau and err go to 0, and the others to infinity. {_NOTATION}",
        {"f": _text("A formula, without O(...) around it, or the name of a result of derive.")},
        {
            "g": _text("Another, to compare f with."),
            "assume": _ASSUME,
            "as": _by_name(
                'Other directions: "oo", "fixed", or a point such as "0", "p", "1+" or "1-".'
            ),
            "ties": _by_name('Variables in terms of others, such as {"d": "n^2"}.'),
            "soft": _flag("Without g: also give the order without its log factors."),
            "expand": _texts("Without g: the variables in which to give the leading terms."),
            "terms": _count("How many of them.", 3, minimum=1, maximum=limits.EXPANSION_TERMS),
            "latex": _LATEX,
        },
        {"f": "d*log(e*m/d)", "g": "d*log(m)", "assume": ["m >= d^2"]},
    ),
    "derive": Tool(
        jobs.derive,
        "A proved result of learning theory from the built-in catalogue: its theorem, premises, "
        "closed `formula` and each step. With `values`, a bound on the sample size also gives `m`, "
        "from that formula, and `m_exact`, from the unrelaxed bound `failure`. Its `kind` says "
        "whether so many examples are sufficient or necessary, and `unmet` what does not hold. "
        "Call it with no arguments to list the results, with example values for their parameters.",
        {},
        {
            "name": _text(
                "Such as finite-realizable, finite-agnostic (both take H, eps, delta), "
                "vc-realizable, vc-agnostic (d, eps, delta), rademacher, pac-bayes or hoeffding."
            ),
            "values": _VALUES,
            "for": _text("A parameter to solve for instead, such as 'eps' when m has a value."),
        },
        {"name": "finite-realizable", "values": {"eps": "0.1", "delta": "0.05", "H": "3^10"}},
    ),
    "check": Tool(
        jobs.check,
        "Check each step of a proof, homework or notes, including probability, expectations, sums "
        "and vectors. Send the words too, since they say what the symbols are, and the macros. "
        "For handwriting or a picture, transcribe it faithfully, mistakes included, and tell the "
        "user that the verdicts are about your transcription. In `files[0]`, `coverage` counts all "
        "verdicts, and `steps` has mistakes first, then open steps, then the rest, each with its "
        "`line` and its `reading`. Mistakes: refuted, conditional (a condition is missing). Open, "
        "so not known to be right or wrong: tested, undecided, unread. The rest: proved, follows "
        "(from a line or a reading that is in doubt), given (a definition or an assumption).",
        {
            "text": _text(
                "The document itself, never a path: LaTeX, Markdown with $...$, or plain text. "
                f"At most {limits.REQUEST_BYTES:,} bytes."
            )
        },
        {
            "format": _text("Guessed if left out.", enum=["tex", "md", "txt", "ipynb"]),
            "assume": _ASSUME,
            "skip": _count("If `steps` was cut: how many you have, to get the next.", 0, minimum=0),
        },
        {"text": r"Let $0 < p < 1$ and $m \ge 1$. Then $(1-p)^m \le e^{-pm} \le e^{-2pm}$."},
    ),
}
