"""Formulas and numbers that a sentence attaches to a claim: its confidence, quantifiers, size."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from symbolic_pac.documents.outline.chains import Chain, Link
from symbolic_pac.documents.outline.sentences import BLANK, Sentence
from symbolic_pac.documents.reading.traced import Traced
from symbolic_pac.kernel.terms import Term

_CONFIDENCE = re.compile(
    r"(?<!except )(?:with (?:an? )?(?:probability|confidence)|w\.p\.)(?: of)?"
    rf"(?: at least| (?:no less|more|greater|larger) than)? ?({BLANK})",
    re.IGNORECASE,
)
_QUANTIFIER = re.compile(
    r"\b(?:all|every|each|any) (?!fixed|single|given)"
    rf"(?:(?:hypothes[ie]s|classifiers?|functions?|members?) |(\w+) (?:(?!in |of )\w+ )?)?({BLANK})"
    r"(,? (?:that|which|whose|with(?! prob)|such|satisfying|consistent|having)\b)?",
    re.IGNORECASE,
)
_EXISTS = re.compile(r"(?:\A\s*|\bthen,? )there (?:is|are|exists?)\b", re.IGNORECASE)
_COMMA = 3  # characters from one name to the next, unless a formula ends between them
_SIZE = re.compile(
    r"(?<![\d.,=])\b(\d{1,3}(?:,\d{3})+|\d{1,15})\s+"
    r"(?:(?:i\.?i\.?d\.?|fresh|training|test|independent|labell?ed|random|data|sample) )*"
    r"(?:examples|samples|points|draws|instances|observations|tosses|flips|trials|rounds)\s+"
    r"(?:suffice|will do|(?:are|is) (?:enough|sufficient))",
    re.ASCII,
)


def confidence(sentence: Sentence) -> Chain | None:
    """The 1 - delta of "with probability at least 1 - delta"."""
    said = _CONFIDENCE.search(sentence.text)
    return sentence.chains_in(said[1])[0] if said else None


class Quantifier(NamedTuple):
    chain: Chain  # the `h in H` of "for every h in H"
    is_restricted: bool  # as by "every consistent h", or "every h such that"


def quantifiers(sentence: Sentence) -> list[Quantifier]:
    return [
        Quantifier(sentence.chains_in(blank)[0], bool(adjective or clause))
        for adjective, blank, clause in _QUANTIFIER.findall(sentence.text)
    ]


def says_there_is(sentence: Sentence, chain: Chain) -> bool:
    """Whether the chain is claimed of something that "there is", after any condition."""
    before = sentence.text.partition(f"⟦{chain.number}⟧")[0]
    return bool(_EXISTS.search(before))


def partners(sentence: Sentence, chain: Chain) -> list[Chain]:
    """The chain that "and" joins to this one."""
    own = f"⟦{chain.number}⟧"
    pair = re.search(rf"{own},? and ({BLANK})|({BLANK}),? and {own}", sentence.text)
    return sentence.chains_in(pair[1] or pair[2]) if pair else []


def listed_before(sentence: Sentence, chain: Chain) -> list[Term]:
    """The a and b of `a, b, c in S`, and the X_1 and the dots of `X_1, ..., X_n in S`."""
    found: list[Term] = []
    following = chain
    for earlier in reversed(sentence.chains[: chain.number]):
        side, start = earlier.sides[0], following.sides[0].text.origins
        term = None if earlier.signs else side.term
        if term is None or term.op not in ("var", "dots") or not start:
            break
        is_one_formula = 0 < start[0] - side.text.origins[-1] <= _COMMA
        is_listed = is_one_formula or "dots" in (each.op for each in (term, *found[:1]))
        if not (is_listed and sentence.after(earlier.number).startswith(f", ⟦{following.number}⟧")):
            break
        found, following = [term, *found], earlier
    return found


def sufficient_sizes(sentence: Sentence) -> Iterator[tuple[Traced, int]]:
    """Such as the 300 of "so 300 points will do"."""
    for words in sentence.prose:
        for found in _SIZE.finditer(words.text):
            yield words[slice(*found.span(1))], int(found[1].replace(",", ""))


def names_in(link: Link) -> list[str]:
    """What may be symbols, in a link that could not be read."""
    written = " ".join(text.text for text in link.texts).replace("δ", " delta ")
    return re.findall(r"[A-Za-z]+", re.sub("(var)?epsilon|ε", " eps ", written))
