"""A statement as an author types it in a comment or a setting, with or without dollars."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from symbolic_pac.documents.declarations import Declaration, Kind
from symbolic_pac.documents.outline.sentences import Sentence, sentences
from symbolic_pac.documents.prose.tokens import as_typed
from symbolic_pac.documents.reading import pieces
from symbolic_pac.documents.reading.traced import Traced
from symbolic_pac.errors import LimitError, PacError
from symbolic_pac.limits import DECLARATION_CHARACTERS
from symbolic_pac.syntax import Context, Usage
from symbolic_pac.syntax.vocabulary import LETTERS

_TEXT = re.compile(r"\\(?:text[a-z]{0,3}|mbox)\s*\{([^{}]*)\}")
_SPACING = re.compile(r"\\(?:q?quad|[ ,;!]|(?:eq|c|C)?ref\{[^{}]*\})|[&~]")
_REALS = re.compile(r"(?:(?<=\bin )|(?<=-> )|(?<=: )|(?<=\bon ))R\b")
_CHUNK = re.compile(r"\$[^$]+\$|[^\s$]+|\$")
_WORD = re.compile(r"\(?(?:[A-Za-z]{2,}(?:['’-][A-Za-z]+)*|(?:[a-z]\.){2,}|0-1)\)?[,.;:]?")
_QUALIFIED = re.compile(r"(?<=\S)-(?=[A-Za-z]{5})(?!eps|lambda|gamma|delta|sigma|alpha|theta)")
_NAMES = {*LETTERS, "eps", "epsilon", "ell", "ln", "log", "exp", "sqrt", "max", "min", "sum", "inf"}
_AFTER_A_LETTER = {"is", "be", "are", "and", "has", "in", "takes", "lies", "with", "to", "denotes"}
_SIGN = re.compile(r"[<>=≤≥≠∈+*/^]|\A-\Z|\\(?:le|ge|ne|in|sim)")


def sentences_of(text: str, usage: Usage | None = None) -> list[Sentence]:
    if len(text) > DECLARATION_CHARACTERS:
        raise LimitError(
            f"a declaration has at most {DECLARATION_CHARACTERS} characters: split this one"
        )
    found = sentences(_pieces(text), Context(latex="\\" in text, usage=usage))
    for sentence in found:
        for chain in sentence.chains:
            if chain.headless or not all(side.term for side in chain.sides):
                start = sentence.text.index(f"⟦{chain.number}⟧")
                typed = as_typed(sentence, start, sentence.text.index("⟧", start) + 1)
                raise PacError(f"'{typed.strip('$')}' cannot be read as a formula")
    return found


def remark_sentences(remark: str) -> list[Sentence]:
    """A reason beside a row, in which `\\text` holds the words, as running text."""
    bare = _SPACING.sub(" ", remark[:DECLARATION_CHARACTERS]).strip(" .,")
    parts = _TEXT.split(bare[1:-1] if bare[:1] + bare[-1:] in ("()", "[]") else bare)
    if len(parts) > 1:
        parts[::2] = [f"${part}$" if part.strip(" ()[],.") else "" for part in parts[::2]]
    text = re.sub(r"\bby \([a-h]\)", "by the lemma", " ".join(parts))  # a label, and no symbol
    text = text.strip(" ()[]#")
    return sentences(_pieces(f"since {text}"), Context(latex="\\" in text)) if text else []


def has_words(text: str) -> bool:
    words = [each.text.text for each in _pieces(text) if each.kind is pieces.Kind.WORDS]
    return bool(set(re.findall(r"[^\W\d_]{2,}", " ".join(words))) - {"and"})


def formulas_in(sentence: Sentence) -> Iterator[Declaration]:
    for chain in sentence.chains:
        if chain.whole:
            yield Declaration(Kind.CONDITION, terms=(chain.whole.first,))
        elif [sign.op for sign in chain.signs] != ["to"] and not _is_named(sentence, chain.number):
            yield from (Declaration(Kind.CONDITION, terms=(link.relation,)) for link in chain.links)


def _is_named(sentence: Sentence, number: int) -> bool:
    """As the formula of "the event that X > t" is, which does not hold."""
    cue = r"\b(event|indicator|if|when|iff|whenever|minimiser of)\b[^,;⟦]*\Z"
    return bool(re.search(cue, sentence.before(number)))


def _pieces(text: str) -> Iterator[pieces.Piece]:
    is_plain = "\\" not in text and "$" not in text
    chunks = _CHUNK.findall(text if "$" in text else _apart(text))
    for is_word, run in groupby(range(len(chunks)), lambda at: _is_word(chunks, at, "$" in text)):
        typed = " ".join(chunks[at] for at in run)
        formula = "" if is_word else typed.replace("$", "").rstrip(",;:")
        formula = formula if formula.endswith("...") else formula.removesuffix(".")
        if formula:
            yield pieces.Piece(pieces.Kind.INLINE, Traced.at(formula, 0), plain=is_plain)
        rest = typed.replace("$", "")[len(formula) :]
        yield pieces.Piece(pieces.Kind.WORDS, Traced.at(f" {rest} " if is_word else f"{rest} ", 0))


def _apart(text: str) -> str:
    """With "L-Lipschitz" as a formula and a word."""
    text = _REALS.sub("ℝ", text)
    return " ".join(
        chunk
        if _WORD.fullmatch(chunk) and not _is_name(chunk.partition("-")[0])
        else _QUALIFIED.sub(" ", chunk)
        for chunk in text.split()
    )


def _is_name(word: str) -> bool:
    return word in _NAMES


def _is_word(chunks: list[str], at: int, has_dollars: bool) -> bool:
    chunk, (before, after) = (
        chunks[at],
        (chunks[at - 1] if at else "", "".join(chunks[at + 1 : at + 2])),
    )
    if has_dollars:
        return not chunk.startswith("$")
    if chunk in ("a", "A"):
        is_article = bool(_WORD.fullmatch(after)) and after not in _AFTER_A_LETTER
        return is_article or (before in ("is", "be") and not _SIGN.search(after) and bool(after))
    is_operand = _SIGN.fullmatch(before[-1:]) or _SIGN.fullmatch(after[:1]) or after == "-"
    is_log = chunk == "log" and (not after or bool(_WORD.fullmatch(after)))
    return is_log or (
        bool(_WORD.fullmatch(chunk)) and not _is_name(chunk.strip(",.;:")) and not is_operand
    )
