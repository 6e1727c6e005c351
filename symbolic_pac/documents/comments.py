"""`pac: ignore`, `pac: claim`, and comments that declare, such as `pac: assume m >= d`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

from symbolic_pac.documents.declarations import Declaration, Kind, Origin
from symbolic_pac.documents.outline.chains import Chain
from symbolic_pac.documents.outline.readings import Readings
from symbolic_pac.documents.outline.sentences import Sentence
from symbolic_pac.documents.prose.reader import declared_by
from symbolic_pac.documents.prose.statements import has_words, sentences_of
from symbolic_pac.documents.reading.traced import Atlas, Traced
from symbolic_pac.documents.results import Directive, Location
from symbolic_pac.documents.settings import Settings
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.terms import Term
from symbolic_pac.syntax import Context, Operand, Sign, Usage, read, relate

_CLAIM = re.compile(r"(?P<nth>[1-9]\d?)? ?(?:with probability (?:at least )?(?P<level>.+))?")


def conditions(text: str, usage: Usage | None = None) -> list[Term]:
    """Conditions as a caller or a comment writes them, such as `0 < eta < 1/2, m >= d`."""
    items = read(text.replace("$", ""), Context(latex="\\" in text, usage=usage))[0].items
    found = [
        relate(sign.op, left.term, right.term)
        for (left, sign), right in zip(pairwise(items), items[2:], strict=False)
        if isinstance(left, Operand) and isinstance(sign, Sign) and isinstance(right, Operand)
        if sign.op not in ("comma", "and", "gap")
    ]
    if not found or not all(isinstance(item, Operand | Sign) for item in items):
        raise PacError(f"'{text}' is not a condition: write one such as m >= d")
    return found


def stated(text: str, usage: Usage | None = None) -> list[Declaration]:
    """One statement of the author's, in words or as bare conditions."""
    if has_words(text):
        return declared_by(text, usage)
    return [
        Declaration(Kind.CONDITION, terms=(each,), words=text, origin=Origin.AUTHOR)
        for each in conditions(text, usage)
    ]


def level_of(text: str, usage: Usage | None) -> Readings | None:
    """A probability, such as `1 - delta`."""
    said = sentences_of(f"${text.strip('$')}$", usage) if text else []
    return next((chain.sides[-1].readings for each in said for chain in each.chains), None)


def declared_in(settings: Settings, expand: Callable[[str], str]) -> Iterator[Declaration]:
    for number, text in enumerate(settings.declare, 1):
        try:
            yield from stated(expand(text))
        except PacError as error:
            raise PacError(f"declare, entry {number}: {error}") from None


class Comments:
    """A comment that ends a line is for that line; one on a line of its own, for what follows."""

    def __init__(
        self, atlas: Atlas, sentences: list[Sentence], honoured: bool, expand: Callable[[str], str]
    ) -> None:
        self._expand = expand
        self.claimed: dict[Chain, Readings | None] = {}  # with the chance that it is said to have
        self.directives: list[Directive] = []
        self.declared: defaultdict[int, list[Declaration]] = defaultdict(list)  # by sentence
        self._atlas, self._honoured = atlas, honoured
        self._ignored_lines: set[tuple[int, int]] = set()
        self._ignored_chains: set[Chain] = set()
        for number, sentence in enumerate(sentences):
            for comment in filter(None, sentence.directives):
                self._read(comment, number, sentence, sentences[max(number - 1, 0) : number + 4])

    def ignores(self, chain: Chain | None) -> Callable[[Location], bool]:
        return lambda place: chain in self._ignored_chains or _line(place) in self._ignored_lines

    def _read(
        self, comment: Traced, number: int, sentence: Sentence, nearby: list[Sentence]
    ) -> None:
        place = self._atlas.locate(comment.origins[0], [comment])
        verb, _, rest = comment.text.partition(" ")
        signs = [
            (at, chain, self._atlas.locate(sign.text.origins[0]))
            for at, sentence in enumerate(nearby, max(number - 1, 0))
            for chain in sentence.chains
            for sign in chain.signs
        ]
        later = [
            each for each in signs if each[2].source is place.source and each[2].line >= place.line
        ]
        honoured = self._honoured
        try:
            if verb == "claim":
                self._claim(self._expand(rest), [chain for _, chain, _ in later], sentence.usage)
            elif verb != "ignore":
                typed = self._expand(rest if verb in ("assume", "declare") else comment.text)
                said = stated(typed, sentence.usage)
                first = later[0][0] if later else number
                after = nearby[nearby.index(sentence) + 1 :][:1]
                is_ending = first > number and after[0].scope is not sentence.scope
                self.declared[min(first, number + is_ending)] += said * honoured
            elif honoured and not re.match(r"\s*(%+|#|<!--)\s*pac:", place.source_line):
                self._ignored_lines.add(_line(place))
            elif honoured and later:
                _, chain, sign = later[0]
                if self._atlas.locate(chain.signs[0].text.origins[0]) == sign:
                    self._ignored_chains.add(chain)
                self._ignored_lines.add(_line(sign))
        except PacError as error:
            honoured = False
            self._atlas.notice(comment.origins[0], f"this comment was not understood: {error}")
        self.directives.append(Directive(place, comment.text, honoured))

    def _claim(self, text: str, later: list[Chain], usage: Usage | None) -> None:
        """The next chain, or the n-th, is asserted whatever its words and its shape suggest."""
        found, chains = _CLAIM.fullmatch(text.strip()), list(dict.fromkeys(later))
        if not found or int(found["nth"] or 1) > len(chains):
            raise PacError("put 'claim', or 'claim with probability 1 - delta', before a formula")
        level = level_of(found["level"] or "", usage)
        if self._honoured:
            self.claimed[chains[int(found["nth"] or 1) - 1]] = level


def _line(place: Location) -> tuple[int, int]:
    return id(place.source), place.line
