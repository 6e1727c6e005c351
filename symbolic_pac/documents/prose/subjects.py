"""What a clause speaks of, what a rule is, and what the reader remembers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from symbolic_pac.documents.declarations import (
    CLASS,
    HYPOTHESIS,
    LOSS,
    SAMPLE,
    Declaration,
    Kind,
)
from symbolic_pac.documents.families import family_of, indexed, is_member, symbol_of
from symbolic_pac.documents.prose.tokens import Token, is_name
from symbolic_pac.kernel.terms import Term, var


class Sort(StrEnum):
    UNKNOWN = auto()
    NUMBER = auto()
    RANDOM = auto()
    VECTOR = auto()
    MATRIX = auto()
    SET = auto()
    CLASS = auto()
    FUNCTION = auto()
    HYPOTHESIS = auto()
    DISTRIBUTION = auto()
    EVENT = auto()
    SAMPLE = auto()
    LOSS = auto()
    LEARNER = auto()
    THING = auto()  # a round, an expert, a literal


TOPIC_OF = {Sort.SAMPLE: SAMPLE, Sort.LOSS: LOSS, Sort.CLASS: CLASS, Sort.HYPOTHESIS: HYPOTHESIS}
_BY_LETTER = {"h": Sort.HYPOTHESIS, "H": Sort.CLASS, "ell": Sort.LOSS, "S": Sort.SAMPLE}
_BY_NAME = dict.fromkeys(("F_cal", "G_cal"), Sort.CLASS)


class Mode(StrEnum):
    """How a clause is meant, by the words that open it."""

    PLAIN = auto()
    ASSUMED = auto()  # let, suppose
    SUPPOSED = auto()  # if, for: for this sentence
    CLAIMED = auto()  # so, hence
    REASON = auto()  # since, because


@dataclass
class Memory:
    """Of one problem."""

    sorts: dict[str, Sort] = field(default_factory=dict)
    nouns: dict[str, tuple[Term, ...]] = field(default_factory=dict)  # "the prior" is P
    adjectives: dict[str, tuple[Term, ...]] = field(default_factory=dict)
    counts: dict[str, Term] = field(default_factory=dict)  # "2n literals"
    declared: set[object] = field(default_factory=set)  # kinds and details, and words explained
    learned: set[str] = field(default_factory=set)
    independent: set[str] = field(default_factory=set)
    defined: set[str] = field(default_factory=set)  # by a formula
    introduced: set[str] = field(default_factory=set)  # by "let" or the like, each by its family
    spans: dict[str, tuple[Term, ...]] = field(default_factory=dict)
    ranged: set[str] = field(default_factory=set)  # a formula gives its values
    assumed: list[Declaration] = field(default_factory=list)  # by the last sentence that did
    regular: list[str] = field(default_factory=list)  # the functions that are convex or the like
    in_statement: bool = False  # of a theorem
    family: Term | None = None  # for "their sum"
    last: Subject | None = None  # for "it" and "they", while nothing else can be meant
    recent: frozenset[str] = frozenset()  # all that they might point to

    def for_next_problem(self) -> Memory:
        """Letters are reused, but a word keeps its meaning."""
        return Memory(adjectives=self.adjectives)

    def named(self, sort: Sort, usual: str) -> Term:
        return self.nouns.get(sort, (var(usual),))[-1]

    @property
    def class_name(self) -> str:
        return symbol_of(self.named(Sort.CLASS, "H"))

    def sort_of(self, term: Term) -> Sort:
        return self.sort_named(symbol_of(term) if is_name(term) else "")

    def sort_named(self, name: str) -> Sort:
        known = self.sorts.get(name) or self.sorts.get(family_of(name)) or _BY_NAME.get(name)
        if known or (name.startswith("S_") and name[2:] in ("", "n", "m")):  # a sum, more often
            return known or Sort.UNKNOWN
        return _BY_LETTER.get(name.rstrip("'").partition("_")[0], Sort.UNKNOWN)


@dataclass(frozen=True)
class Subject:
    memory: Memory
    mode: Mode
    terms: tuple[Term, ...] = ()  # symbols, or expressions; none for a topic alone
    sort: Sort = Sort.UNKNOWN
    listed: bool = False  # it speaks of all the members of each family in it
    paired: bool = False  # as (x_i, y_i), whose parts belong together
    new: bool = False  # "a hypothesis", whatever the letter stood for before
    words: frozenset[str] = frozenset()  # all that the rules matched in its clause

    @property
    def symbols(self) -> list[str]:
        return [symbol_of(term) for term in self.terms if is_name(term)]

    @property
    def names(self) -> list[str]:
        """Where its declarations are filed."""
        has_topic = self.sort in TOPIC_OF and (self.sort is Sort.LOSS or not self.terms)
        return self.symbols + ([TOPIC_OF[self.sort]] if has_topic else [])


class Said(NamedTuple):
    """The words that a rule matched, and the tokens in its slots."""

    words: tuple[str, ...]
    slots: tuple[Token, ...]
    mentioned: tuple[Token, ...] = ()  # the formulas in the words that specify an open noun

    @property
    def values(self) -> tuple[Term, ...]:
        """For a list with dots, its general member."""
        found = (slot.value or next(iter(slot.terms), None) for slot in self.slots)
        return tuple(filter(None, found))

    def has(self, words: str) -> bool:
        return not set(words.split()).isdisjoint(self.words)


Found = list[Declaration] | None  # None: the words cannot be meant so of this subject
Meaning = Callable[[Subject, Said], Found]


class Part(StrEnum):
    NOUN = auto()  # "a random variable"
    QUALITY = auto()  # in front of a noun, after "is" or after the subject: "positive", "in [0, 1]"
    ATTRIBUTE = auto()  # after "with", "of" or "has": "mean 0"
    VERB = auto()  # "takes values in [0, 1]"
    CLAUSE = auto()  # "the target lies in H"
    IDIOM = auto()  # anywhere in narrative: "with probability at least 1 - delta"


class Rule(NamedTuple):
    part: Part
    name: str
    sorts: str  # that of a noun; else those that it can be said of, or "" for all
    pattern: str
    meaning: Meaning
    example: str
    near_miss: str
    is_open: bool = False  # a noun that any words may go on to specify: "the number of ..."


def varies(term: Term) -> bool:
    """It is a general member of a family, or a function's value."""
    member = indexed(term)
    return member.op == "call" and not (is_member(member) and symbol_of(term) != member.name)


def condition(formula: Term, symbol: str = "") -> Declaration:
    return Declaration(Kind.CONDITION, symbol, (formula,))


def nothing(_subject: Subject, _said: Said) -> Found:
    return []


def if_defined(subject: Subject, _: Said) -> Found:
    """Of what a formula defines it is a consequence, which adds nothing."""
    is_defined = subject.symbols and {*subject.symbols} <= subject.memory.defined
    return [] if is_defined and subject.mode is not Mode.ASSUMED else None


def says(kind: Kind, detail: str = "", *terms: Term) -> Meaning:
    """Its terms are those given, or else the amounts in the rule's slots."""

    def meaning(subject: Subject, said: Said) -> Found:
        if len(subject.symbols) < len(subject.terms):
            return None
        return [Declaration(kind, name, terms or said.values, detail) for name in subject.names]

    return meaning


def both(*meanings: Meaning) -> Meaning:
    def meaning(subject: Subject, said: Said) -> Found:
        parts = [each(subject, said) for each in meanings]
        return None if None in parts else [each for part in parts for each in part or ()]

    return meaning


def is_a(kind: Kind) -> Meaning:
    """A sort. Of an expression, such as "the vector w - u", it says nothing."""
    return lambda subject, said: [Declaration(kind, name, said.values) for name in subject.symbols]
