"""Claims, which anyone can state, and theorems, which only the kernel's rules can make."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple, NoReturn, ParamSpec, TypeVar

from symbolic_pac.errors import RejectedError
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

    __slots__ = ("assumptions", "cites", "conclusion", "proof")
    assumptions: tuple[Term, ...]
    conclusion: Term
    cites: frozenset[str]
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
    assumptions: Iterable[Term], conclusion: Term, cites: Iterable[str] = (), proof: object = None
) -> Theorem:
    given, cited = tuple(dict.fromkeys(assumptions)), frozenset(cites)
    return _seal(Theorem, assumptions=given, conclusion=conclusion, cites=cited, proof=proof)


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
        return _mint(claim.assumptions, claim.conclusion, cites, Call(derive.__name__, arguments))

    RULES[derive.__name__] = rule
    return rule


def require(condition: object, what: str) -> None:
    """A side condition. Unlike `assert`, it survives `python -O`."""
    if not condition:
        raise RejectedError(what)
