"""Sides and signs become chains, across rows, displays and the words between them."""

from __future__ import annotations

import re

from symbolic_pac.documents.outline.chains import ARROWS, MISSING, Break, Chain, Mark, Side
from symbolic_pac.documents.reading.traced import Traced
from symbolic_pac.kernel.terms import free_variables

_BORDER = re.compile(r"[&|;]")  # between the cells of a table; Markdown's bar may come as ";"
_ARITHMETIC = re.compile(r"\A\s*([-+−*/×·])[ \t]*\Z")  # typed between two formulas
_LATTICE = ("\\wedge", "\\vee", "∧", "∨")
_IN_WORDS = {
    **dict.fromkeys(("comma", "gap"), ", "),
    "colon": ": ",
    "and": " and ",
    "or": " or ",
    "forall": " for all ",
    "exists": " there exists ",
}


class ChainBuilder:
    """Takes tokens, and adds words and chains to `parts`."""

    def __init__(self) -> None:
        self.parts: list[str | Chain] = []
        self._open: Chain | None = None  # its next token may follow at once
        self._last: Chain | None = None  # a row that starts with a sign continues it
        self._resumed: Chain | None = None  # that one, once it has, until another begins
        self._interruption = ""  # the words since then
        self._row = Break(display=False)
        self._row_words = ""
        self._arrow: Mark | None = None
        self._remark: Chain | None = None
        self._row_has_if = self._has_case = False  # this row, and the one before
        self._is_reason = False  # the rest of this row gives one, and the next row passes over it
        self._is_joined = False  # the next side is the second half of `a ∧ b`
        self._gap = ""  # the prose since the last side
        self._in_table = False  # a border stood before the last chain

    def forget(self) -> None:
        """No chain runs across a heading."""
        self._end()
        self._last = self._resumed = self._arrow = None
        self._gap, self._in_table = "", False

    def add(self, token: Side | Mark | Break | str) -> None:
        if isinstance(token, Break):
            self._has_case = self._row.display and self._row_has_if
            self._row_has_if = self._is_reason = False
            self._row, self._row_words, self._remark = token, "", None
            if self._open and not self._waiting():
                self._open = None
        elif self._row.remark:
            self._add_to_remark(token)
        elif isinstance(token, str):
            self._add_words(token, inside=True)
        elif isinstance(token, Side):
            self._add_side(token)
        elif token.op in ARROWS:
            self._end()
            self._arrow = token
        elif token.op in _IN_WORDS:
            is_lattice = token.text.text.strip() in _LATTICE
            self._is_joined = is_lattice and bool(self._open and not self._open.signs)
            if not (token.op == "gap" and self._waiting()):
                self._end()
                self.parts.append(_IN_WORDS[token.op])
        else:
            self._add_sign(Mark("and", token.text) if token.op == "both" else token)

    def add_prose(self, words: str) -> None:
        self._row = Break(display=False)
        self._gap = self._gap[-80:] + words
        self._add_words(words, inside=False)

    def open_bracket(self) -> None:
        """What stands in brackets after a formula does not continue its chain."""
        if not self._waiting():
            self._open, self._gap = None, self._gap[-80:] + "("

    def _waiting(self) -> bool:
        return self._open is not None and len(self._open.signs) == len(self._open.sides)

    def _end(self) -> None:
        if self._open and self._waiting():
            self._open.sides.append(MISSING)
        self._open = None

    def _add_words(self, words: str, inside: bool) -> None:
        self._row_has_if |= inside and words.split()[:1] in (["if"], ["when"])
        self._is_reason |= inside and words.split()[:1] in (["since"], ["because"])
        if any(map(str.isalpha, words)):
            if inside and self._open and self._waiting():
                self._open.sides.append(_in_words(words, self._open.signs[-1]))
            self._end()
            self._interruption += words
            self._row_words = words if inside else ""
            if len(words.split()) > 3:
                self._arrow = None
        self.parts.append(words)

    def _add_side(self, side: Side) -> None:
        words = self._row_words.split() or _ARITHMETIC.findall(self._gap)
        before = self.parts[-2] if len(words) == 1 and len(self.parts) > 1 else None
        if isinstance(before, Chain) and before.sides[-1].readings and _is_operator(words[0]):
            trouble = f"'{words[0]}' stands between two expressions, and may join them"
            before.sides[-1], side = (Side(x.text, None, trouble) for x in (before.sides[-1], side))
        if self._is_joined:
            side = Side(side.text, None, "∧ or ∨ may be a minimum or a maximum here")
            self._is_joined = False
        if self._open and self._waiting():
            self._open.sides.append(side)
        else:
            self._begin(side)
        self._interruption = self._row_words = self._gap = ""

    def _begin(self, side: Side) -> Chain:
        chain = self._open = Chain(
            [side], display=self._row.display, arrow=self._arrow, whole=self._row.whole
        )
        self._arrow, self._resumed = None, self._last if self._is_reason else None
        self._in_table = bool(_BORDER.match(self._gap.rstrip()[-1:]))
        self.parts.append(chain)
        if not self._is_reason and (chain.display or not (self._last and self._last.display)):
            self._last = chain
        return chain

    def _add_sign(self, sign: Mark) -> None:
        if self._open and self._waiting():
            if self._open.signs[-1].op == sign.op:  # repeated at the start of the next row
                self._open.signs[-1] = sign
                return
            self._end()
        if self._open is None:
            previous = self._resumed or next(
                (part for part in self.parts[-3:][::-1] if isinstance(part, Chain)), None
            )
            if self._row_words and self._row.display:
                self._begin(_in_words(self._row_words, sign))
            elif previous and self._runs_on(previous):
                self._open = previous
            elif self._last and self._row.display and self._may_resume():
                self._open = self._resumed = self._last
            else:
                self._begin(MISSING)
        assert self._open is not None
        self._open.signs.append(sign)

    def _may_resume(self) -> bool:
        """After a row with "if", the next one is another case of the same left side."""
        return len(self._interruption) < 200 and not self._has_case

    def _runs_on(self, previous: Chain) -> bool:
        """A table's cells are one chain only if they are laid out as a derivation."""
        if (
            previous.remark
            or self._has_case
            or self._interruption
            or self._arrow
            or "(" in self._gap
        ):
            return False
        if not _BORDER.search(self._gap):
            return self._row.display or not self._in_table
        first = previous.sides[0].term
        starts_row = "\n" in self._gap.rstrip()
        return bool(first and free_variables(first)) and starts_row == bool(previous.signs)

    def _add_to_remark(self, token: Side | Mark | str) -> None:
        chain = self._remark
        waiting = chain is not None and len(chain.signs) == len(chain.sides)
        if isinstance(token, Side) and chain and waiting:
            chain.sides.append(token)
        elif isinstance(token, Side):
            self._remark = Chain([token], remark=True)
            self.parts.append(self._remark)
        elif (
            isinstance(token, Mark)
            and chain
            and not waiting
            and token.op not in {*ARROWS, *_IN_WORDS}
        ):
            chain.signs.append(token)
        else:
            self._remark = None


def _is_operator(word: str) -> bool:
    """Such as "mod" or "xor"; and not "if", or "und" between two statements."""
    return bool(_ARITHMETIC.match(word)) or word.lower() in (
        "mod",
        "modulo",
        "div",
        "xor",
        "choose",
        "times",
        "over",
        "plus",
        "minus",
        "of",
    )


def _in_words(words: str, beside: Mark) -> Side:
    return Side(Traced.at(" ".join(words.split()), beside.text.origins[0]))
