"""Claims, which anyone can state, and theorems, which only the kernel's rules can make."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple, NoReturn, ParamSpec, TypeVar

from symbolic_pac.errors import RejectedError
from symbolic_pac.kernel.classes import Symbol, objects_in, objects_under, still_in
from symbolic_pac.kernel.terms import Term


@dataclass(frozen=True)
class Claim:
    """Wherever every assumption is defined and true, the conclusion is defined and true.

    It speaks of all values of its variables and of all total functions for the ones that it calls.
    `integer(m)` is an assumption like any other.
    """

    assumptions: tuple[Term, ...]
    conclusion: Term


@dataclass(frozen=True)
class Cited(Claim):
    """A claim that is taken from the literature, under these names."""

    cites: tuple[str, ...]


class Call(NamedTuple):
    rule: str
    arguments: tuple[object, ...]


class Sealed:
    """A result that only the kernel makes, and that nobody changes."""

    __slots__ = ()

    def __init__(self, *_: object, **__: object) -> None:
        raise RejectedError(f"only the kernel's rules make a {type(self).__name__.lower()}")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise RejectedError(f"a {type(self).__name__.lower()} cannot be changed")


class Theorem(Sealed):
    """A claim that the kernel accepted, with the entries of the cited table that it rests on."""

    __slots__ = ("assumptions", "cites", "conclusion", "objects", "proof")
    assumptions: tuple[Term, ...]
    conclusion: Term
    cites: frozenset[str]
    objects: frozenset[Symbol]  # its proof used these as objects, though its claim may not
    proof: Any  # what the rule that made it recorded, for explanations and certificates

    def __repr__(self) -> str:
        return f"{', '.join(map(repr, self.assumptions))} ⊢ {self.conclusion!r}"

    @property
    def claim(self) -> Claim:
        return Claim(self.assumptions, self.conclusion)


Result = TypeVar("Result", bound=Sealed)
Arguments = ParamSpec("Arguments")
RULES: dict[str, Callable[..., Theorem]] = {}


# These three are for the kernel's rules alone; a test holds that no other package names them.
def _seal(kind: type[Result], **fields: object) -> Result:
    result = object.__new__(kind)
    for name, value in fields.items():
        object.__setattr__(result, name, value)
    return result


def _mint(
    assumptions: Iterable[Term],
    conclusion: Term,
    cites: Iterable[str] = (),
    proof: object = None,
    objects: frozenset[Symbol] = frozenset(),
) -> Theorem:
    fields = {"conclusion": conclusion, "proof": proof, "objects": objects}
    given = tuple(dict.fromkeys(assumptions))
    return _seal(Theorem, assumptions=given, cites=frozenset(cites), **fields)


def _hidden_objects(claim: Claim, arguments: tuple[object, ...]) -> frozenset[Symbol]:
    objects = set[Symbol]()
    for used in arguments:
        if isinstance(used, Theorem):
            objects |= used.objects | objects_in((used.conclusion, *used.assumptions))
        elif isinstance(used, Mapping):  # the values of an instance follow their theorem
            objects = objects_under(objects, used)
    formulas = (claim.conclusion, *claim.assumptions)
    hidden = objects - objects_in(formulas)
    return still_in(hidden, formulas) if hidden else frozenset()


def _is_argument(value: object) -> bool:
    """A claim has the fields of a theorem, and would pass for one."""
    parts = value.values() if isinstance(value, Mapping) else (value,)
    return all(type(part) in (Theorem, Term, str, int) for part in parts)


def _rule(derive: Callable[Arguments, Claim]) -> Callable[Arguments, Theorem]:
    """Make a rule of a function that gives a claim. The theorem records the call, for replay."""

    @wraps(derive)
    def rule(*arguments: Arguments.args, **named: Arguments.kwargs) -> Theorem:
        require(not named, "a rule takes its arguments by position")
        require(all(map(_is_argument, arguments)), "a rule takes theorems, terms, names and places")
        claim = derive(*arguments, **named)
        cites = [name for used in arguments if isinstance(used, Theorem) for name in used.cites]
        cites += claim.cites if isinstance(claim, Cited) else ()
        call, objects = Call(derive.__name__, arguments), _hidden_objects(claim, arguments)
        return _mint(claim.assumptions, claim.conclusion, cites, call, objects)

    RULES[derive.__name__] = rule
    return rule


def require(condition: object, what: str) -> None:
    """A side condition. Unlike `assert`, it survives `python -O`."""
    if not condition:
        raise RejectedError(what)
