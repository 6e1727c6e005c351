"""A sentence as clauses, each consumed by the rules or else left as narrative."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from symbolic_pac.documents.prose import vocabulary as v
from symbolic_pac.documents.prose.bearing import Narrative, Stretch
from symbolic_pac.documents.prose.meanings import Understood, remember, understood
from symbolic_pac.documents.prose.narrative import Narrator
from symbolic_pac.documents.prose.patterns import Index
from symbolic_pac.documents.prose.phrases import Grammar, Phrase
from symbolic_pac.documents.prose.rules import RULES
from symbolic_pac.documents.prose.subjects import Memory, Mode, Part, Said, Sort, Subject
from symbolic_pac.documents.prose.tokens import AMOUNT, FORMULAS, RELATION, SYMBOL

_ADVERBS = "(will|shall|also|now|further|first|always|may|can|us|just|only|again|throughout)*"
# None keeps the mode of the clause before.
_OPENERS: dict[str, Mode | None] = {
    f"(we|i|let)? {_ADVERBS} assume|suppose|assuming|supposing {_ADVERBS} that?": Mode.ASSUMED,
    f"let {_ADVERBS} / we be given / given that? / where / here / throughout / say": Mode.ASSUMED,
    "(the|all)? asymptotics|orders|limits be (taken|meant)? for|as": Mode.ASSUMED,
    f"(we|i|let)? {_ADVERBS} fix|consider|take|draw|define|write|denote|let by?": Mode.ASSUMED,
    "if|when|whenever|once|for / provided that? / as long as": Mode.SUPPOSED,
    "since|because|as / using|use the fact? that": Mode.REASON,
    "so|then|hence|thus|therefore|clearly|obviously|consequently / it follow that"
    " / that be / ie / in other words / in particular / this|which mean|show|imply that?"
    " / we? note|notice|observe|see|conclude|know that / note|notice": Mode.CLAIMED,
    "and|but|now|also|first|next|further|furthermore|moreover|finally|again|that|with"
    "|likewise"
    " / we have|use / we? recall|remember that / in what follow / from now on"
    " / (exactly|just)? as (usual|before / in the @ case|setting|proof) / for simplicity"
    " / in this problem|section|exercise|part / in addition / wlog"
    " / without loss of generality": None,
}
_ENDS = v.PUNCTUATION | v.CONNECTIVES | {"", "and", "we", "i", "as", RELATION}
_BEFORE_A_SAMPLE = v.words("with before see seeing observe observing draw drawing")
_GOVERNED = v.words("for let assume suppose")  # these may depend on the words before them
_ASIDES = v.words("here throughout too now")
_CONDITIONAL = v.words("if when whenever once provided unless")


@cache
def _openers() -> Index[Mode | None]:
    return Index(_OPENERS.items())


@dataclass
class Clause:
    start: int  # of its opening words
    body: int
    end: int
    mode: Mode
    is_opened: bool  # words of its own give its mode
    meant: Understood | None = None
    narrative: Narrative | None = None
    has_verb: bool = False


class Splitter:
    def __init__(self, grammar: Grammar, memory: Memory) -> None:
        self._grammar, self._words, self._memory = grammar, grammar.words, memory
        self._length = len(grammar.tokens)

    def clauses(self) -> list[Clause]:
        found: list[Clause] = []
        at, mode = 0, Mode.PLAIN
        while at < self._length:
            if self._words[at] in v.PUNCTUATION:
                mode = Mode.PLAIN if self._words[at] in ";:" and mode is not Mode.ASSUMED else mode
                at += 1
                continue
            clause = self._clause(at, mode)
            found.append(clause)
            at, mode = clause.end, clause.mode
            if mode in (Mode.SUPPOSED, Mode.REASON) and "and" not in self._words[at : at + 2]:
                earlier = [each.mode for each in found if each.mode is Mode.ASSUMED]
                mode = earlier[-1] if earlier else Mode.CLAIMED
        return found

    def _opened(self, at: int, mode: Mode) -> Clause:
        clause = Clause(at, at, at, mode, False)
        while opener := _openers().longest(self._grammar.tokens, clause.body):
            meant, match = opener[0]
            is_idiom = self._grammar.match(clause.body, Part.IDIOM, Part.CLAUSE)[0] > match.end
            word, following = self._words[clause.body : clause.body + 2]
            if (is_idiom and following != "be") or (
                word == "that" and clause.body == 0 and not meant
            ):
                break
            meant = Mode.SUPPOSED if word == "with" and mode is not Mode.ASSUMED else meant
            if word == "where" and clause.body and self._words[clause.body - 1].isalpha():
                meant = Mode.SUPPOSED  # "the case where"
            clause.body = match.end
            if meant and not (clause.mode is Mode.ASSUMED and clause.is_opened):
                clause.mode, clause.is_opened = meant, True
        return clause

    def _clause(self, at: int, mode: Mode) -> Clause:
        clause = self._opened(at, mode)
        if self._consume(clause):
            assert clause.meant is not None
            self._add_samples(clause, clause.meant)
            remember(clause.meant, self._memory)
            return clause
        clause.end = max(self._end_of_narrative(clause), at + 1)
        is_purpose = clause.mode is Mode.SUPPOSED and not _CONDITIONAL & {
            *self._words[at : clause.body]
        }
        is_joined = clause.is_opened or self._words[at] in ("and", "that", "with", "but")
        is_aside = clause.mode is Mode.ASSUMED and not is_joined  # "given x, this is at most y"
        mode = Mode.PLAIN if is_purpose or is_aside else clause.mode
        is_idle = self._words[clause.body : clause.body + 3] == ["whether", "or", "not"]
        stretch = Stretch(at, clause.body, clause.end, mode)
        narrator = Narrator(self._grammar, self._memory, stretch)
        clause.narrative = Narrative() if is_idle else narrator.narrative()
        self._remember(clause)
        return clause

    def _add_samples(self, clause: Clause, meant: Understood) -> None:
        """As in "fixed before the i.i.d. sample S of size m", which also says what S is."""
        grammar, words = self._grammar, self._words
        for at in range(clause.body + 2, clause.end - 2):
            if words[at] in ("a", "the") and words[at - 1] in _BEFORE_A_SAMPLE:
                for subject in islice(grammar.subjects(at, in_narrative=True), 1):
                    inside = (p for p in grammar.continuations(subject) if p.end <= clause.end)
                    phrase = next(inside, None)
                    found = understood(phrase, self._memory, clause.mode) if phrase else None
                    if found and found.subject and found.subject.sort is Sort.SAMPLE:
                        remember(found, self._memory)
                        meant.declarations += found.declarations

    def _remember(self, clause: Clause) -> None:
        assert clause.narrative is not None
        memory, tokens = self._memory, self._grammar.tokens[clause.body : clause.end]
        memory.last = None
        for _, meant in clause.narrative.appositions:
            remember(meant, memory)
        named = [token for token in tokens if token.terms]
        if named:
            last = Subject(memory, clause.mode, named[-1].terms, listed=True)
            memory.recent = frozenset(last.symbols).union(
                Subject(memory, clause.mode, named[0].terms).symbols
            )
            is_alone = len(named) == 1 and tokens[-1] is named[0] and clause.mode is Mode.ASSUMED
            sort = memory.sort_of(last.terms[0])
            memory.last = Subject(memory, clause.mode, last.terms, sort, True) if is_alone else None
        else:
            memory.last = None

    def _consume(self, clause: Clause) -> bool:
        grammar, words, at = self._grammar, self._words, clause.body
        end, rows = grammar.match(at, Part.CLAUSE)
        for rule, said in rows if words[end] in _ENDS else ():
            declarations = rule.meaning(Subject(self._memory, clause.mode), said)
            if declarations is not None:
                clause.meant, clause.end = Understood(declarations, [rule.name]), end
                clause.has_verb = True
                return True
        opening = words[clause.start : at]
        is_written = "write" in (words[:at] if opening == ["and"] else opening)
        for subject in grammar.subjects(at):
            for phrase in grammar.continuations(subject, "for" if is_written else ""):
                if words[phrase.end] in _ASIDES and phrase.has_verb:
                    phrase = replace(phrase, end=phrase.end + 1)
                if words[phrase.end] in _ENDS and self._is_whole(phrase, opening):
                    if "fix" in opening:
                        phrase = _fixed(phrase)
                    if meant := understood(phrase, self._memory, clause.mode):
                        clause.meant, clause.end, clause.has_verb = (
                            meant,
                            phrase.end,
                            phrase.has_verb,
                        )
                        return True
        return False

    def _is_whole(self, phrase: Phrase, opening: list[str]) -> bool:
        """With no verb, a phrase may be the start of a longer subject."""
        following = self._words[phrase.end : phrase.end + 2]
        if phrase.has_verb:  # in "given Z, X and Y are ...", the comma ends a clause
            is_led = opening[-1:] in (["given"], ["for"], ["with"], ["fix"], ["take"])
            return not (is_led and len(phrase.mentions) > 1)
        says_more = phrase.head or phrase.qualities or phrase.determiners or "fix" in opening
        is_listed = any(token.span for token in phrase.mentions)
        is_named = phrase.mentions or (
            phrase.head and phrase.head[0][0].sorts in "sample loss class thing"
        )
        goes_on = following[0] == "as" or (following[0] == "and" and not opening)
        return bool((says_more or is_listed) and is_named and not goes_on and not phrase.pronoun)

    def _end_of_narrative(self, clause: Clause) -> int:
        words, at = self._words, clause.body
        while at < self._length:
            word, before = words[at], words[at - 1]
            is_list = (
                before in (SYMBOL, AMOUNT) and words[at + 1 + (words[at + 1] == "and")] in FORMULAS
            )
            if word in v.PUNCTUATION and not (
                word == "," and is_list and not self._starts_a_statement(clause, at)
            ):
                break
            if at > clause.body:
                if word in _GOVERNED:
                    if before == RELATION or self._is_own_assumption(clause, at):
                        break
                elif word in v.CONNECTIVES and before != "a":  # "a while"
                    break
                is_turn = word == "and" and words[at + 1] in ("we", "i", "that", *v.CONNECTIVES)
                if is_turn or (before == RELATION and word in ("and", "with")):
                    break
            at = max(
                at + 1,
                self._grammar.match(at, Part.IDIOM)[0] if word in ("if", "even", "for") else 0,
            )
        return at

    def _is_own_assumption(self, clause: Clause, at: int) -> bool:
        """As in "to simplify we assume", and unlike "we cannot assume"."""
        is_ours = self._words[at] != "for" and self._words[at - 1] in (
            "we",
            "i",
            "also",
            "now",
            "and",
        )
        is_ours &= self._words[clause.body] != "which"
        return is_ours and v.HEDGES.isdisjoint(self._words[clause.body : at])

    def _starts_a_statement(self, clause: Clause, comma: int) -> bool:
        """As the comma of "for each t, X is ..." does."""
        is_led = clause.mode in (Mode.SUPPOSED, Mode.REASON)
        return self._words[comma + 1] == RELATION or (
            is_led and self._words[comma + 2] in ("be", "have")
        )


def _fixed(phrase: Phrase) -> Phrase:
    """To fix h says what "a fixed h" says."""
    rule = next(rule for rule in RULES if rule.name == "fixed")
    return replace(phrase, qualities=(*phrase.qualities, ((rule, Said(("fix",), ())),)))
