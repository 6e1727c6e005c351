"""Unicode for a terminal or a message, which `parse` reads back."""

import re
import unicodedata
from contextlib import suppress

from symbolic_pac.kernel.operators import Sort
from symbolic_pac.kernel.terms import Term
from symbolic_pac.syntax import vocabulary as table
from symbolic_pac.syntax.printing.notation import USUAL, Notation
from symbolic_pac.syntax.printing.printer import Level, Printed, split_name
from symbolic_pac.syntax.printing.shapes import printable
from symbolic_pac.syntax.printing.textbook import Textbook

_LETTERS = {form: s.unicode[0] for s in table.LETTERS.values() for form in s.text}
_GREEK = frozenset(_LETTERS.values())
_NUMBER_SETS = {"R_bb": "ℝ", "N_bb": "ℕ", "Z_bb": "ℤ", "Q_bb": "ℚ"}
_LAWS = {"ℙ": "ℙ", "𝒟": "D"}
_FONTS = {
    "cal": ("MATHEMATICAL SCRIPT", "SCRIPT"),
    "bb": ("MATHEMATICAL DOUBLE-STRUCK", "DOUBLE-STRUCK"),
    "bf": ("MATHEMATICAL BOLD",),
    "frak": ("MATHEMATICAL FRAKTUR", "BLACK-LETTER"),
}
_RAISED = str.maketrans({**table.SUPERSCRIPTS, "−": "⁻"})
_LOWERED = str.maketrans(table.SUBSCRIPTS)
_ONE_TOKEN = re.compile(r"[^\W\d_]|[0-9]+|∞")


def to_unicode(formula: object, notation: Notation = USUAL) -> str:
    return _Unicode(notation)(printable(formula))


def to_read(formula: object, notation: Notation = USUAL) -> str:
    """For people alone: `h_star` is h* and `Q_cal` is 𝒬, which `parse` would take for others."""
    return _ForPeople(notation)(printable(formula))


class _Unicode(Textbook):
    style = "unicode"
    times = "·"
    minus = "−"
    measures = {"pr": "Pr", "expect": "E", "variance": "Var", "empirical_mean": "Ê"}  # noqa: RUF012
    given = " | "
    such_that = ": "
    maps_to = " ↦ "
    transposed = "ᵀ"
    thin_space = " "

    def symbol(self, name: str) -> str:
        if name.startswith(f"{Sort.LAW}:") and name[-1] in _LAWS:
            return _LAWS[name[-1]]
        name = self.spelled(name)
        stem, marks, subscript, primes = split_name(name)
        if name in _NUMBER_SETS or stem + subscript == name != stem:
            return _NUMBER_SETS.get(name, name)
        text = _LETTERS.get(stem, stem)
        for mark in marks:
            text = self.marked(text, mark)
        if subscript:
            below = self.symbol(subscript)
            text += below.translate(_LOWERED) if below.isdigit() else "_" + below
        return text + primes

    def marked(self, text: str, mark: str) -> str:
        return text + (table.ACCENTS[mark].unicode[0] if mark in table.ACCENTS else "_" + mark)

    def field(self, term: Term, match: re.Match[str]) -> str:
        text = super().field(term, match)
        is_subscript = match.string.endswith("_", 0, match.start())
        return f"{{{text}}}" if is_subscript and len(text) > 1 else text

    def set_name(self, name: str) -> str:
        return self.symbol(name)

    def function_name(self, op: str) -> str:
        return op

    def words(self, text: str) -> str:
        return text

    def small(self, term: Term) -> str:
        return self(term)

    def script(self, mark: str, text: str) -> str:
        if re.fullmatch("−?[0-9]+" if mark == "^" else "[0-9]+", text):
            return text.translate(_RAISED if mark == "^" else _LOWERED)
        if _ONE_TOKEN.fullmatch(text):
            return mark + text
        return f"^({text})" if mark == "^" else f"_{{{text}}}".replace("_{−1}", "₋₁")

    def multiplied(self, left: str, right: str, last: Term) -> str:
        if right[0].isdigit() or (right[0] == "(" and self.looks_like_call(last)):
            return "·"
        is_number = last.op == "num" and left[-1] in "0123456789"
        is_letter = last.op == "var" and len(self(last)) == 1
        starts_word = re.match("[A-Za-z]{2}|e\\^|[∑∏]", right)
        if right[0] == "(" and (is_number or is_letter or left[-1] in ")|"):
            return ""
        if is_number and not starts_word and right[0] not in "eE":
            return ""
        beside_greek = left[-1] in _GREEK or right[0] in _GREEK
        return "" if is_letter and beside_greek and right[0].isalpha() and not starts_word else " "

    def needs_no_bracket(self, argument: Term) -> bool:
        return argument.op == "card" or argument.name in self.notation.sizes

    def on_sqrt(self, term: Term) -> Printed:
        inside = self(term.args[0])
        if _ONE_TOKEN.fullmatch(inside):
            return "√" + inside, Level.OPEN
        return f"√({inside})", Level.POWER

    def closed(self, term: Term, least: Level) -> str:
        return "√" + self.listed(term.args) if term.op == "sqrt" else super().closed(term, least)

    def on_abs(self, term: Term) -> Printed:
        inside = self(term.args[0])
        return f"abs({inside})" if "|" in inside else f"|{inside}|", Level.ATOM


class _ForPeople(_Unicode):
    def marked(self, text: str, mark: str) -> str:
        letter = unicodedata.name(text[0], "").partition(" ")[2].replace("LETTER ", "")
        for font in _FONTS.get(mark, ()):
            with suppress(KeyError):
                return unicodedata.lookup(f"{font} {letter}") + text[1:]
        return text + "*" if mark == "star" else super().marked(text, mark)
