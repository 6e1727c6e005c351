"""What the three styles share: precedence, brackets, numbers, formulas and templates."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from typing import ClassVar, NamedTuple

from flint import fmpq

from symbolic_pac.kernel.operators import Sort, operator
from symbolic_pac.kernel.terms import (
    BINDERS,
    RELATIONS,
    Term,
    free_variables,
    joined,
    num,
    subterms,
)
from symbolic_pac.syntax import vocabulary as table
from symbolic_pac.syntax.printing.notation import RISKS, Notation, Template, against_target
from symbolic_pac.syntax.printing.templates import TEMPLATES


class Level(IntEnum):
    """How tightly a piece of text holds together."""

    ARROW = 0
    OR = 1
    AND = 2
    RELATION = 3
    SET = 4
    SUM = 5
    SIGNED = 6
    QUOTIENT = 7
    PRODUCT = 8
    OPEN = 9  # such as `ln x`, which would swallow a factor after it
    POWER = 10
    ATOM = 11


Printed = tuple[str, Level]
SIGNS = table.RELATION_SIGNS | table.ARROWS | table.LOGIC | table.SET_OPERATORS
_FIELD = re.compile(r"\{([0-9]|name)\}")
_NAME = re.compile(
    r"([^_']*?)([0-9]*)((?:_(?:hat|bar|tilde|vec|cal|bb|bf|frak|star))*)(?:_(.*?))?('*)_?"
)
_INNER_MARKS = re.compile(rf"^\??(?:(?:{'|'.join(Sort)}):)?[~?_]?")
_INNER_NAMES = {"′": "S'", "⚁": "c_tilde", "ℙ": "P_bb", "𝒟": "D_cal"}
_INFIX = {
    **dict.fromkeys(table.RELATION_SIGNS, Level.RELATION),
    **dict.fromkeys(table.SET_OPERATORS, Level.SET),
    **dict.fromkeys(("implies", "iff"), Level.ARROW),
    "or": Level.OR,
    "and": Level.AND,
}
WRITTEN_FORMULAS = frozenset({"misses", "iid", "has_law", "posterior"})
_WRITTEN_SETS = {"not_member": 1, "rademacher": 0, "sample_rademacher": 0, "coins": 0}
# After these, a reader cannot see where the bound variable ends.
_RUNNING_ON = BINDERS - {"mean", "integral_over", "function", "conditioned", "conditional"}


class NameParts(NamedTuple):
    stem: str
    marks: list[str]
    subscript: str
    primes: str


def split_name(name: str) -> NameParts:
    """`p_hat_1'` is the letter p, with a hat, a subscript and a prime."""
    match = _NAME.fullmatch(name)
    if not match:
        return NameParts(name, [], "", "")
    stem, digits, marks, subscript, primes = match.groups("")
    if not stem or subscript:
        stem, digits = stem + digits, ""
    return NameParts(stem, marks.split("_")[1:], subscript or digits, primes)


def bare_name(name: str) -> str:
    """Without the marks of its sort, and of a random or an open symbol."""
    stem = _INNER_MARKS.sub("", name) or name
    return _INNER_NAMES.get(stem, stem)


def takes_set(term: Term, at: int) -> bool:
    """Whether this argument is a set, so that H there is the class and not its size."""
    takes, place = operator(term).takes, at - (term.op in BINDERS)
    if term.op in _WRITTEN_SETS:
        return _WRITTEN_SETS[term.op] == at
    return place >= 0 and bool(takes) and takes[min(place, len(takes) - 1)] == Sort.SET


def flattened(term: Term) -> list[Term]:
    """The terms of a sum or the factors of a product, however it was put together."""
    return [p for arg in term.args for p in (flattened(arg) if arg.op == term.op else [arg])]


def visible(term: Term) -> Iterator[Term]:
    """Its parts, without the definition that a user's operator carries."""
    yield term
    for arg in term.args[term.op == "defined" :]:
        yield from visible(arg)


class Printer(ABC):
    """A term's operator picks the method `on_<operator>`, a template, or `operator(arguments)`."""

    style: ClassVar[str]
    minus: ClassVar[str] = "-"
    times: ClassVar[str] = "*"

    def __init__(self, notation: Notation) -> None:
        self.notation = notation

    @abstractmethod
    def symbol(self, name: str) -> str: ...

    @abstractmethod
    def function_name(self, op: str) -> str: ...

    @abstractmethod
    def multiplied(self, left: str, right: str, last: Term) -> str:
        """What stands between two factors. `last` is the left one."""

    def bracket(self, text: str, ends: str = "()") -> str:
        return ends[0] + text + ends[1]

    def __call__(self, term: Term, least: Level = Level.ARROW) -> str:
        text, level = self.show(term)
        return self.bracket(text) if level < least else text

    def closed(self, term: Term, least: Level) -> str:
        """A factor that something follows."""
        text, level = self.show(term)
        return self.bracket(text) if level < least or level == Level.OPEN else text

    def as_set(self, term: Term, least: Level = Level.SET) -> str:
        return self(term, least)

    def listed(self, terms: tuple[Term, ...], ends: str = "()") -> str:
        return self.bracket(", ".join(map(self, terms)), ends)

    def spelling(self, entry: table.Spelling) -> str:
        forms: list[str] = getattr(entry, self.style)
        return forms[0] if forms else ""

    def show(self, term: Term) -> Printed:
        op = term.op
        if term.args and term.args[-1].op == "script":
            return self.scripted(Term(op, term.args[:-1]), term.args[-1].args)
        if form := self.template(term):
            is_formula = operator(term).gives == Sort.FORMULA or op in WRITTEN_FORMULAS
            text = _FIELD.sub(lambda match: self.field(term, match), form)
            return text, Level.RELATION if is_formula else Level.ATOM
        if method := getattr(self, "on_" + op, None):
            printed: Printed = method(term)
            return printed
        if op in _INFIX and self.spelling(SIGNS[op]):
            return self.infix(term)
        if op in table.ORDERS:
            return self.symbol(table.ORDERS[op]) + self.listed(term.args), Level.ATOM
        return self.as_call(term)

    def scripted(self, term: Term, script: tuple[Term, ...]) -> Printed:
        """A subscript is shown unless it names what is usual: the law D, or the sample S."""
        drawn = [each.args[0] if each.op in ("sim", "pow") else each for each in script]
        names = [each.name for each in drawn]
        if term.op == "empirical_risk" or names in (["S"], ["D"]):
            return self.show(term)
        if term.op == "risk":
            return self.show(Term("call", (joined("tuple", script), *term.args), "L_"))
        return self.measured(term, ", ".join(map(self, script)))

    @abstractmethod
    def measured(self, term: Term, subscript: str) -> Printed:
        """A probability, a mean or a variance."""

    def template(self, term: Term) -> str:
        own = self.notation.operators
        found = own.get(term.name if term.op == "call" else term.op) if own else None
        if not found and (op := term.op.removeprefix("mixed_")) in ("risk", "empirical_risk"):
            style, is_empirical = self.notation.risk, op != "risk"
            if style == "E" and is_empirical and term.args[1].name != "S":
                style = "err"  # E_in has no place for a second sample
            found = RISKS[style][is_empirical]
        if not found and term.op in ("error", "error_on") and self.notation.risk != "err":
            found = Template(*[against_target(term.op, self.notation.risk)] * 2)
        found = found or TEMPLATES.get(term.op)
        return str(getattr(found, self.style)) if found else ""

    def field(self, term: Term, match: re.Match[str]) -> str:
        if match[1] == "name":
            return self.symbol(term.name)
        index = int(match[1])
        if index >= len(term.args) or match.string.endswith(r"\mathbf", 0, match.start()):
            return match[0]
        return (self.as_set if takes_set(term, index) else self)(term.args[index])

    def as_call(self, term: Term) -> Printed:
        return self.function_name(term.op) + self.listed(term.args), Level.ATOM

    def infix(self, term: Term) -> Printed:
        if not term.args:
            return self.function_name(str(term.op == "and")), Level.ATOM
        if len(term.args) == 1:
            return self.show(term.args[0])
        level, sign = _INFIX[term.op], self.spelling(SIGNS[term.op])
        parts = [
            (self.as_set if takes_set(term, index) else self)(arg, Level(level + 1))
            for index, arg in enumerate(term.args)
        ]
        return f" {sign} ".join(parts), level

    def on_and(self, term: Term) -> Printed:
        links = term.args
        if len(links) < 2 or not all(self.chains(link) for link in links):
            return self.infix(term)
        if any(a.args[1] != b.args[0] for a, b in pairwise(links)):
            return self.infix(term)
        rest = (
            f"{self.spelling(SIGNS[link.op])} {self(link.args[1], Level.SET)}" for link in links
        )
        return " ".join([self(links[0].args[0], Level.SET), *rest]), Level.RELATION

    def chains(self, link: Term) -> bool:
        return link.op in RELATIONS

    def on_var(self, term: Term) -> Printed:
        return self.symbol(term.name), Level.ATOM

    def on_defined(self, term: Term) -> Printed:
        return self.show(Term("call", term.args[1:], term.name))

    def on_tuple(self, term: Term) -> Printed:
        return self.listed(term.args), Level.ATOM

    def on_interval(self, term: Term) -> Printed:
        return self.listed(term.args, term.name), Level.ATOM

    def on_set(self, term: Term) -> Printed:
        return self.listed(term.args, "{}"), Level.ATOM

    def on_num(self, term: Term) -> Printed:
        value = term.value
        if value < 0:
            return self.on_neg(-num(-value))
        if value.q == 1:
            return str(value.p), Level.ATOM
        return self.decimal(value) or self.show(num(value.p) / num(value.q))

    def decimal(self, value: fmpq) -> Printed | None:
        """0.05 and 10^-9 are written so, but 1/2, 3/8 and 1/3 are fractions."""
        bits = int(value.q.bit_length())
        scaled = value * fmpq(10) ** bits
        if scaled.q != 1 or (value.q % 5 and bits <= 7 and value < 10):
            return None
        digits = str(scaled.p).rstrip("0")
        places = bits - (len(str(scaled.p)) - len(digits))
        if len(digits) > 15:
            return None
        if places - len(digits) < 4:
            digits = digits.rjust(places + 1, "0")
            return f"{digits[:-places]}.{digits[-places:]}", Level.ATOM
        scale = num(10) ** num(len(digits) - 1 - places)
        return self.show(
            scale if digits == "1" else num(int(digits), 10 ** (len(digits) - 1)) * scale
        )

    def on_neg(self, term: Term) -> Printed:
        return self.minus + self(term.args[0], Level.QUOTIENT), Level.SIGNED

    def on_add(self, term: Term) -> Printed:
        terms = flattened(term)
        if len(terms) == 1:
            return self.show(terms[0])
        free = free_variables(term)
        pieces = []
        for part in terms:
            # A sum over i would seem to run on into a later term that has an i of its own.
            clashes = any(t.op in _RUNNING_ON and t.args[0].name in free for t in visible(part))
            text = self(part, Level.ATOM if clashes else Level.SIGNED)
            negative = text.startswith(self.minus)
            pieces.append(f" {self.minus} {text[1:]}" if negative else f" + {text}")
        first = pieces[0][3:] if pieces[0][1] == "+" else self.minus + pieces[0][3:]
        return first + "".join(pieces[1:]), Level.SUM

    def on_mul(self, term: Term) -> Printed:
        if any(part.name.startswith(f"{Sort.MATRIX}:") for part in subterms(term)):
            first, *rest = term.args  # M(Nx) is another term than (MN)x, and a law says so
            factors = [*(flattened(first) if first.op == "mul" else [first]), *rest]
            grouped = [Term("tuple", (each,)) if each.op == "mul" else each for each in factors]
            return self.product(grouped, closed=False)
        return self.product(flattened(term), closed=False)

    def product(self, factors: list[Term], *, closed: bool) -> Printed:
        first, *rest = factors
        if first.op == "num" and first.value < 0:
            first = -num(-first.value)
        if first.op == "neg" and rest:
            return self.minus + self.unsigned([*first.args, *rest], closed)[0], Level.SIGNED
        return self.unsigned(factors, closed) if rest or closed else self.show(first)

    def unsigned(self, factors: list[Term], closed: bool) -> Printed:
        text = ""
        for index, factor in enumerate(factors):
            is_last = index == len(factors) - 1 and not closed
            piece = (self if is_last else self.closed)(factor, Level.PRODUCT)
            if index and factor.op == "factorial":  # 2n! may be taken for (2n)!
                text += self.times
            elif index:
                text += self.multiplied(text, piece, factors[index - 1])
            text += piece
        return text, Level.PRODUCT

    def on_div(self, term: Term) -> Printed:
        top, bottom = term.args
        if top.op == "neg":
            return self.on_neg(-(top.args[0] / bottom))
        text, level = self.product(flattened(top) if top.op == "mul" else [top], closed=True)
        return f"{text}/{self.closed(bottom, Level.OPEN)}", min(level, Level.QUOTIENT)

    def on_factorial(self, term: Term) -> Printed:
        return self(term.args[0], Level.ATOM) + "!", Level.POWER
