"""Where a variable goes, as users say it. The kernel knows only 0 from above, oo and fixed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from symbolic_pac.conventions import COUNTS, POSITIVE, VANISHING
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.orders.regions import Direction
from symbolic_pac.kernel.terms import INFINITY, MIRRORED, Term, apply, free_variables, var
from symbolic_pac.prover.solve.algebra import ZERO, plus, rational
from symbolic_pac.syntax import is_formula, parse, to_text, to_unicode

_SIDES = {"+-": 0, "±": 0, "^+": 1, "^-": -1, "+": 1, "-": -1}
_SPELLINGS = {"inf": "oo", "infinity": "oo", "∞": "oo", "+oo": "oo", "0+": "0", "-inf": "-oo"}


@dataclass(frozen=True)
class Approach:
    """The variable is `centre` + `side` * u, where u is positive and goes the kernel's `way`."""

    way: Direction
    centre: Term = ZERO
    side: int = 1  # 0 for either

    @property
    def is_plain(self) -> bool:
        return self.centre == ZERO and self.side == 1

    @property
    def spelling(self) -> str:
        if self.is_plain or self.way == "fixed":
            return self.way
        if self.way == "oo":
            return "-oo"
        either = "+-" if self.centre == ZERO else ""
        return to_text(self.centre) + {1: "+", -1: "-", 0: either}[self.side]

    @property
    def end(self) -> Term:
        return self.value(INFINITY) if self.way == "oo" else self.centre

    @property
    def whence(self) -> str:
        if self.is_plain or self.way != "0":
            return ""
        return " from " + {1: "above", -1: "below", 0: "either side"}[self.side]

    def value(self, u: Term) -> Term:
        signed = -u if self.side < 0 else u
        return signed if self.centre == ZERO else self.centre + signed

    def distance(self, x: Term) -> Term:
        gap = plus(self.centre - x if self.side < 0 else x - self.centre)
        return gap if self.side else apply("abs", gap)


def approach(name: str, way: str) -> Approach:
    match way := _SPELLINGS.get(way.strip(), way.strip()):
        case "0" | "oo" | "fixed":
            return Approach(way)
        case "-oo":
            return Approach("oo", side=-1)
    mark = next((mark for mark in _SIDES if way.endswith(mark)), "")
    text = way.removesuffix(mark)
    wrong = PacError(
        f"{name} cannot go to '{way}': write 0, oo or fixed, or a point such as 1, 1+ or 1-"
    )
    try:
        centre = parse(text, strict=True)
    except PacError:
        raise wrong from None
    if centre in (INFINITY, -INFINITY):
        return Approach("oo", side=1 if centre == INFINITY else -1)
    is_word = text.isalpha() and len(text) > 1 and to_unicode(centre).isascii()  # as "up" is
    if name in free_variables(centre) or is_formula(centre) or is_word:
        raise wrong
    if rational(centre) == 0:
        return Approach("0", side=_SIDES.get(mark, 1))
    return Approach("0", centre, _SIDES.get(mark, 0))


def _letter(name: str) -> str:
    return name.partition("_")[0].rstrip("'")


def _vanishes(name: str) -> bool:
    return _letter(name) in (*VANISHING, "epsilon")


def is_usually_positive(name: str) -> bool:
    return _vanishes(name) or _letter(name) in (*COUNTS, *POSITIVE)


def approaches(
    names: Iterable[str], given: Mapping[str, str], stated: list[Term]
) -> dict[str, Approach]:
    """A letter without a usual way is a parameter if its range or a finite point suggests so."""
    said = {name: approach(name, way) for name, way in given.items()}
    centres = frozenset().union(*(free_variables(each.centre) for each in said.values()))
    if moving := sorted(x for x in centres & said.keys() if said[x].way != "fixed"):
        raise PacError(f"{moving[0]} is part of a point that is approached, so it must be fixed")
    is_local = any(each.way == "0" and not each.is_plain for each in said.values())

    def chosen(name: str) -> Approach:
        ends = list(_ends(name, stated))
        if name in said:
            found = said[name]
        elif name in centres:
            found = Approach("fixed")
        elif _vanishes(name):
            found = Approach("0")
        else:
            is_held = is_local or any(op in ("lt", "le") or sign < 0 for op, sign in ends)
            found = Approach("fixed" if is_held and _letter(name) not in COUNTS else "oo")
        is_negative = {("lt", 0), ("lt", -1), ("le", -1)}.intersection(ends)
        return Approach("fixed", side=-1) if found.way == "fixed" and is_negative else found

    return {name: chosen(name) for name in sorted(centres.union(names, said))}


def has_open_sign(name: str, stated: Iterable[Term]) -> bool:
    """Whether the stated range of a parameter reaches 0, as that of `a > -oo` does."""
    ends = set(_ends(name, stated))
    reaching = {("gt", -1), ("ge", -1), ("ge", 0), ("le", 0)}
    settling = {("gt", 0), ("gt", 1), ("ge", 1), ("lt", 0), ("lt", -1), ("le", -1)}
    return bool(ends & reaching) and not ends & settling


def _ends(name: str, stated: Iterable[Term]) -> Iterator[tuple[str, int]]:
    """How the variable compares with a number, and the sign of that number."""
    for formula in stated:
        if formula.op not in ("lt", "le", "gt", "ge"):
            continue
        a, b = formula.args
        for op, x, end in ((formula.op, a, b), (MIRRORED[formula.op], b, a)):
            if x == var(name) and (q := -1 if end == -INFINITY else rational(end)) is not None:
                yield op, (q > 0) - (q < 0)
