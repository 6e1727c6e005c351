"""Relations that a sentence offers as alternatives, of which it asserts or assumes no one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

from symbolic_pac.documents.outline.chains import Chain
from symbolic_pac.documents.outline.readings import Readings
from symbolic_pac.documents.shapes import are_opposed, is_constant
from symbolic_pac.kernel.terms import RELATIONS, Term, joined

_JOINT = re.compile(r"[\s,;]*(?:(and|or)\b(?: else)?(?: that| if| when| for)?)?[\s,]*")
_OR = re.compile(r"\s*or\s*|.*\bor else\b.*")
_SOME_OF = re.compile(r"\b(?:one|two|some|any|either|none|neither) of\b[^.§]{0,40}\Z")
_MOST = 6


@dataclass(frozen=True)
class Alternatives:
    chains: tuple[Chain, ...]
    is_clear: bool  # only "or" joins them

    @property
    def formula(self) -> Readings | None:
        links = [link for chain in self.chains for link in chain.links]
        is_read = all(link.readings and link.sign.op in (*RELATIONS, "member") for link in links)
        if not (self.is_clear and is_read and len(links) <= _MOST):
            return None
        each = [
            Readings.combine(
                lambda *parts: joined("and", parts), *(x.readings for x in c.links if x.readings)
            )
            for c in self.chains
        ]
        return Readings.combine(lambda *parts: joined("or", parts), *each)


class Listed(NamedTuple):
    chain: Chain
    lead: str  # the words since the relation before
    is_held: bool  # it is assumed or supposed


def alternatives(listed: Sequence[Listed]) -> Iterator[Alternatives]:
    start = 0
    for end in range(1, len(listed) + 1):
        if end < len(listed) and _goes_on(listed[end - 1], listed[end]):
            continue
        run, start = listed[start:end], end
        joints = {found[1] for _, lead, _ in run[1:] if (found := _JOINT.fullmatch(lead))}
        is_some = len(run) > 1 and bool(_SOME_OF.search(run[0].lead))
        chains = tuple(each.chain for each in run)
        # After a comma, "or" mostly puts a claim in another way.
        is_choice = run[0].is_held or "either" in run[0].lead or _are_exclusive(chains, True)
        is_choice |= any(_OR.fullmatch(each.lead) for each in run[1:])
        if ("or" in joints and is_choice) or is_some:
            yield Alternatives(chains, not is_some and "and" not in joints)
        elif run[0].is_held and _are_exclusive(chains):  # "for n = 1 and n = 2"
            yield Alternatives(chains, all(_are_exclusive(pair) for pair in pairwise(chains)))


def _are_exclusive(chains: Sequence[Chain], nearly: bool = False) -> bool:
    """Nearly so are `a <= b` and `a >= b`."""
    relations = [x.relation for chain in chains[:_MOST] for x in chain.links if x.readings]
    return any(
        (are_opposed(first, second) and (nearly or {first.op, second.op} != {"le", "ge"}))
        or (_is_value(first) and _is_value(second) and first.args[0] == second.args[0])
        for first, second in combinations(relations[: 2 * _MOST], 2)
    )


def _is_value(relation: Term) -> bool:
    return relation.op == "eq" and is_constant(relation.args[1])


def _goes_on(before: Listed, now: Listed) -> bool:
    joint = _JOINT.fullmatch(now.lead)
    if not joint or now.chain.whole or now.chain.arrow:
        return False
    return joint[1] == "or" or (before.is_held == now.is_held and bool(now.lead.strip()))
