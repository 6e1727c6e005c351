"""`pac solve`."""

from typing import Annotated, Literal

import typer

from symbolic_pac import limits
from symbolic_pac.cli.common import Output, Status, assignments, show, show_json

EXAMPLE = 'pac solve "H*(1 - eps)^m <= delta" --for m H=3^10 eps=0.1 delta=0.05'


def command(
    relation: Annotated[str, typer.Argument(metavar="RELATION", help="An inequality.")],
    variable: Annotated[str, typer.Option("--for", metavar="VAR", help="The unknown.")],
    values: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PARAM=VALUE]...", help="Other variables' values."),
    ] = None,
    assume: Annotated[
        list[str] | None, typer.Option(metavar="COND", help="A condition; may be repeated.")
    ] = None,
    integer: Annotated[
        list[str] | None, typer.Option(metavar="VAR", help="A variable that is an integer.")
    ] = None,
    best: Annotated[
        bool,
        typer.Option("--best", help="Bracket the best constant VAR for which it always holds."),
    ] = False,
    digits: Annotated[
        int, typer.Option(min=1, max=limits.CONSTANT_DIGITS, help="The digits of that bracket.")
    ] = 5,
    form: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
    output: Output = None,
) -> None:
    """Solve an inequality: all its solutions, closed forms, the least integer."""
    from symbolic_pac.kernel.terms import apply, var
    from symbolic_pac.prover.solve import solve, solve_for_constant
    from symbolic_pac.reports import solutions
    from symbolic_pac.syntax import parse, symbol_name

    name = symbol_name(variable)
    point = {symbol_name(x): parse(value) for x, value in assignments(values or ()).items()}
    formula, *assumptions = (
        parse(text, names=(name, *point)) for text in (relation, *(assume or ()))
    )
    assumptions += [apply("integer", var(symbol_name(x))) for x in integer or ()]
    if best:
        bracket = solve_for_constant(formula, name, assumptions, point, digits=digits)
        data, text = solutions.bracket_data(name, bracket), solutions.bracket_text(name, bracket)
        answered = bracket is not None
    else:
        solution = solve(formula, name, assumptions, point)
        data, text = solutions.solution_data(solution), solutions.solution_text(solution)
        answers = "closed_form", "exact_condition", "intervals", "threshold", "largest"
        answered = any(data[key] is not None for key in answers)
    if form == "json":
        show_json(data, output)
    else:
        show(text, output)
    raise typer.Exit(Status.FINE if answered else Status.NO_ANSWER)
