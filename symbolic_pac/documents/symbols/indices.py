"""Which letters count rounds or examples, and over what they range."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from symbolic_pac.documents.families import INDEX_LETTERS, indexed, indices_in, is_member
from symbolic_pac.documents.shapes import ORDERS, is_true
from symbolic_pac.kernel.terms import Term, free_variables, num, subterms, var
from symbolic_pac.theory.remembering import remembered

Slot = tuple[str, int]  # a family, and the place of one of its indices
_COUNTERS = ("i", "j")  # these are indices wherever they stand
_RUNNING = frozenset({*"ijklrst", "tau", "ell"})  # these are taken to stay within their family


class Use(NamedTuple):
    """A letter in an index, as t is in w_{t+1}."""

    slot: Slot
    letter: str
    offset: int


def _shifted(index: Term) -> tuple[str, int] | None:
    letter, *rest = index.args if index.op == "add" and len(index.args) == 2 else (index,)
    sign, size = (-1, rest[0].args[0]) if rest and rest[0].op == "neg" else (1, (*rest, num(0))[0])
    is_such = letter.op == "var" and size.op == "num" and size.value.q == 1
    return (letter.name, sign * int(size.value.p)) if is_such else None


@remembered
def all_uses(term: Term) -> tuple[Use, ...]:
    """Of letters that are free or bound, as arguments of any function."""
    calls = [part for part in subterms(indexed(term)) if part.op == "call"]
    found = ((c.name, at, _shifted(arg)) for c in calls for at, arg in enumerate(c.args))
    return tuple(dict.fromkeys(Use((name, at), *shift) for name, at, shift in found if shift))


@remembered
def recurrences(term: Term) -> frozenset[Use]:
    """The earlier of two neighbouring members that it has, as w_t is with w_{t+1}."""
    uses = all_uses(term)
    return frozenset(
        use
        for use in uses
        if use.letter in INDEX_LETTERS and use._replace(offset=use.offset + 1) in uses
    )


def ties(rule: Term) -> list[tuple[str, str]]:
    """The k and the i of w_{k+1} = w_k + x_i, where each round has an example of its own."""
    if rule.op != "eq" or not recurrences(rule):
        return []
    own = free_variables(indexed(rule.args[0]))
    rounds = {use.letter for use in recurrences(rule)} & own
    others = (indices_in(rule) & _RUNNING) - own - {use.letter for use in recurrences(rule)}
    return [(k, i) for k in sorted(rounds) for i in sorted(others)]


def free_uses(term: Term, sequences: Iterable[str] = ()) -> Iterator[Use]:
    """In a subscript, in the round of one of these sequences, or of i and j."""
    free, named = free_variables(indexed(term)) & INDEX_LETTERS, set(sequences)
    for use in all_uses(term):
        name, at = use.slot
        is_index = (at == 0 and (name.endswith("_") or name in named)) or use.letter in _COUNTERS
        is_index |= name.endswith("_sup_") and use.letter in ("k", "n")  # as in u_n^{(t)}
        if is_index and use.letter in free:
            yield use


def ranges_in(term: Term, slots: Iterable[Slot], letter: str) -> Iterator[tuple[Term, ...]]:
    """The limits of the term's sums and maxima over these indices, or else with this letter."""
    wanted, free, named = set(slots), free_variables(indexed(term)), []
    for part in subterms(indexed(term)):
        is_range = part.op in ("sup", "inf") and part.args[1].op == "range"
        ends = part.args[1].args if is_range else part.args[1:3] * (part.op in ("sum", "prod"))
        if ends and ends[1].op != "infinity" and free_variables(ends[0] + ends[1]) <= free:
            own = part.args[0].name
            if any(use.letter == own and use.slot in wanted for use in all_uses(part.args[-1])):
                yield ends
            elif own == letter:
                named.append(ends)
    yield from named


def linked(slots: Collection[Slot], facts: Iterable[Term]) -> set[Slot]:
    """The indices that some equation gives the same letter, as w_{t+1}(i) = w_t(i) c_t(i) does."""
    found = set[Slot]()
    for fact in (each for each in facts if each.op == "eq"):
        uses = [use for use in free_uses(fact) if use.letter in _COUNTERS and not use.offset]
        letters = {use.letter for use in uses if use.slot in slots}
        found |= {use.slot for use in uses if use.letter in letters}
    return found


def may_pass(index: Term, last: Term, conditions: Collection[Term]) -> bool:
    """Whether nothing keeps the index at or below the last, as nothing keeps n below k."""
    if index.op == last.op == "num":
        return is_true(index > last)
    (letter, offset), (end, spare) = _shifted(index) or ("", 0), _shifted(last) or ("", 0)
    if letter and letter == end:
        return offset > spare
    others, own = free_variables(index) - _RUNNING, free_variables(last)
    if all(x in own or x.upper() in own or x.startswith("the last") for x in others):
        return False
    sides = [x.args[:: 1 if x.op in ("le", "lt") else -1] for x in conditions if x.op in ORDERS]
    below = {small for small, large in sides if large == last}
    return index not in below and not (letter and offset <= 0 and var(letter) in below)


def starts_at_zero(term: Term, letter: str) -> bool:
    """Whether a recurrence in this letter needs its round 0, as w_{t+1} = ... does with w_0."""
    first = zeros(term)
    return any(u.letter == letter and u.offset == 0 and u.slot in first for u in recurrences(term))


def zeros(term: Term) -> set[Slot]:
    calls = [part for part in subterms(indexed(term)) if part.op == "call"]
    return {(c.name, at) for c in calls for at, arg in enumerate(c.args) if arg == num(0)}


def is_start(equation: Term, recurring: Iterable[str]) -> bool:
    """Whether it gives the first member of a sequence that has a recurrence."""
    subject = indexed(equation.args[0])
    return is_member(subject) and subject.args[0].op == "num" and subject.name in recurring
