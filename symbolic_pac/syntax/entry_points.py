"""A function of terms that also takes sympy, and then answers in sympy."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar

from symbolic_pac.kernel.terms import Term
from symbolic_pac.syntax.values import as_term, is_sympy, sympy_in

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")


def takes_sympy(function: Callable[_Arguments, _Answer]) -> Callable[_Arguments, _Answer]:
    """What a symbol is declared to be joins the function's `assumptions`, if it has any."""

    @wraps(function)
    def either(*args: _Arguments.args, **named: _Arguments.kwargs) -> Any:
        if not (given := list(sympy_in((args, named)))):
            return function(*args, **named)
        from symbolic_pac.syntax.sympy_terms import symbol_assumptions

        call = signature(function).bind(*args, **named)
        for name, value in call.arguments.items():
            wanted = str(call.signature.parameters[name].annotation)
            call.arguments[name] = _taken(value, "Term" in wanted or "Point" in wanted)
        facts = symbol_assumptions(*given)
        if "assumptions" in call.signature.parameters:
            stated = call.arguments.get("assumptions", ())
            stated = [stated] if isinstance(stated, Term) else stated
            call.arguments["assumptions"] = [*stated, *facts]
        return _given_back(function(*call.args, **call.kwargs), given)

    return either


def _taken(value: object, is_term: bool) -> object:
    """Where no term is wanted, a symbol stands for its name."""
    if isinstance(value, Mapping):
        return {_taken(key, False): _taken(item, is_term) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_taken(item, is_term) for item in value]
    if is_term and value is not None:
        return as_term(value)
    return as_term(value).name if is_sympy(value) else value


def _given_back(value: object, given: list[Any]) -> object:
    from symbolic_pac.syntax.sympy_terms import to_sympy

    if isinstance(value, Term):
        own = {x for expr in given for x in expr.free_symbols}
        return to_sympy(value, symbols={as_term(x).name: x for x in own})
    if type(value) in (list, tuple) and isinstance(value, list | tuple):
        return type(value)(_given_back(item, given) for item in value)
    return value
