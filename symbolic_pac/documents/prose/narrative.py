"""A clause that no rule consumes: which of its words are mere narrative, and which may restrict."""

from __future__ import annotations

from itertools import count

from symbolic_pac.documents.prose import vocabulary as v
from symbolic_pac.documents.prose.bearing import LINKS, Bearing, Narrative, Place, Stretch
from symbolic_pac.documents.prose.meanings import understood
from symbolic_pac.documents.prose.phrases import Grammar
from symbolic_pac.documents.prose.rules import rules_for
from symbolic_pac.documents.prose.subjects import TOPIC_OF, Memory, Mode, Part, Sort, Subject
from symbolic_pac.documents.prose.talk import Talk
from symbolic_pac.documents.prose.tokens import AMOUNT, FORMULAS, RELATION, SYMBOL

_ASSUMING = (Mode.ASSUMED, Mode.SUPPOSED, Mode.REASON)
_GIVING_VALUES = ("with some probability", "a bound in words")
_VERBS_TOO = v.words("set map draw output bound count sample estimate average sum factor scale")
_NO_ADJECTIVES = v.DETERMINERS | v.PREPOSITIONS | v.words("we i and short simplicity case one")
_TUNABLE = v.words("lambda eta t alpha beta gamma rho tau")
_PHRASE_ENDS = v.PUNCTUATION | {RELATION, "we", "i", "it", "that"}
_LONGEST_APPOSITION = 7  # words in front of the symbol


class Narrator:
    def __init__(self, grammar: Grammar, memory: Memory, stretch: Stretch) -> None:
        self._grammar, self._words, self._memory = grammar, grammar.words, memory
        self._stretch, self._mode, self._found = stretch, stretch.mode, Narrative()

    def narrative(self) -> Narrative:
        found, places = self._found, self._scan()
        talk = Talk(self._grammar, self._memory, self._stretch)
        self._sort_words(
            talk, any(place.topic or place.tokens[0].word != RELATION for place in places)
        )
        defined = [
            p.start
            for p in places
            if p.tokens and p.tokens[-1].sign == "eq" and p.end > p.start + 1
        ]
        if defined and self._mode is not Mode.ASSUMED:  # "decreasing steps a = 1/t": it shows how
            found.strange = [at for at in found.strange if at + 1 not in defined]
        if (
            self._words[self._stretch.body] == "be" and self._stretch.body
        ):  # its subject came before
            found.unexplained |= self._memory.recent if found.strange else set()
        qualifiers = self._qualifiers(places)
        found.strange += qualifiers
        found.unknown += qualifiers
        if self._is_supposition():
            found.strange = found.strange or found.loose[:1]
        found.unknown += [at for at in found.strange if talk.may_bound_a_size(at)]
        is_named = any(place.names for place in places)
        is_open_choice = found.is_choice and not (self._grammar.equations or is_named)
        found.passing |= _TUNABLE & self._grammar.scalars if is_open_choice else set()
        circumstances = self._circumstances()
        found.unknown += circumstances
        found.rules += ["a restriction"] * bool(circumstances)
        found.is_doubtful = bool(found.strange or circumstances) or is_open_choice
        Bearing(self._grammar, self._memory, self._stretch, found).note(places)
        return found

    def _scan(self) -> list[Place]:
        """Its symbols and topics. The words that no idiom or noun phrase takes are loose."""
        tokens, words, at, end = (
            self._grammar.tokens,
            self._words,
            self._stretch.body,
            self._stretch.end,
        )
        idioms, nouns = rules_for(Part.IDIOM), rules_for(Part.NOUN, Part.QUALITY)
        places: list[Place] = []
        formulas = [k for k in range(end - 1, at - 1, -1) if words[k] in FORMULAS]
        while at < end:
            word, place = words[at], None
            if idioms.begins(tokens[at]) and (stop := self._idiom(at)) > at:
                at = stop
                continue
            while formulas and formulas[-1] < at:
                formulas.pop()
            is_near = formulas and formulas[-1] - at < _LONGEST_APPOSITION
            if is_near and (word in v.DETERMINERS or nouns.begins(tokens[at])):
                place = self._apposition(at)
            if place is None and word in FORMULAS:
                is_idle = self._is_bound(at) or self._is_label(at)
                place = Place(at, at + 1, () if is_idle else (tokens[at],))
            elif place is None and word in v.TOPICS and words[at + 1] != "size":
                place = Place(at, at + 1, topic=v.TOPICS[word])
            if place is None:
                self._found.loose.append(at)
            elif place.tokens or place.topic:
                places.append(place)
            at = place.end if place else at + 1
        return places

    def _idiom(self, at: int) -> int:
        """Where it ends. "The error is at most a" is no mere narrative if it is assumed."""
        (end, idioms), found = self._grammar.match(at, Part.IDIOM), self._found
        for rule, said in idioms if end <= self._stretch.end else ():
            if rule.meaning(Subject(self._memory, self._mode), said) is None:
                continue
            found.rules.append(rule.name)
            if rule.name == "a restriction":
                found.strange.append(at)
                found.unknown.append(at)
            elif rule.name in _GIVING_VALUES and said.words[0] != "with":
                found.strange += [at] * (self._mode in _ASSUMING)
                found.loose += [k for k in range(at, end) if self._words[k] in v.STATING][:1]
            return end
        return at

    def _apposition(self, at: int) -> Place | None:
        grammar, words, stretch = self._grammar, self._words, self._stretch
        is_verb = words[at] in _VERBS_TOO or (words[at + 1] == SYMBOL and at == stretch.body)
        if is_verb and words[at + 1] in FORMULAS and words[at - 1] not in v.PREPOSITIONS:
            return None
        for subject in grammar.subjects(at, in_narrative=True):
            is_counted = subject.head and subject.head[0][0].name.endswith("counted")
            is_product = words[subject.end - 1] == "time" and words[subject.end] in LINKS - {","}
            if is_counted and is_product:
                return None
            if is_counted and self._is_bound(at) and not subject.mentions:
                return Place(at, subject.end)
            for phrase in grammar.continuations(subject, verbs=False):
                is_whole = (phrase.mentions or is_counted) and phrase.end <= stretch.end
                is_whole = is_whole and (phrase is subject or not self._goes_on(phrase.end))
                if is_whole and (meant := understood(phrase, self._memory, self._mode)):
                    self._found.appositions.append((at, meant))
                    is_named = meant.subject and phrase.head and phrase.mentions
                    sort = meant.subject.sort if meant.subject and is_named else Sort.THING
                    return Place(at, phrase.end, phrase.mentions, TOPIC_OF.get(sort, ""))
        return None

    def _goes_on(self, at: int) -> bool:
        """As an amount does in "equal to one third" and "at most a plus b"."""
        word = self._words[at]
        return (
            at < self._stretch.end and word != RELATION and word not in ("to", "and", "in", "for")
        )

    def _is_bound(self, at: int) -> bool:
        """The amount after "at most": it is what it bounds that the words restrict."""
        first, second = self._words[at - 2], self._words[at - 1]
        is_after = first in v.COMPARING and second in ("than", "by", "to")
        return (is_after or second in v.COMPARING) and self._words[at] != RELATION

    def _is_label(self, at: int) -> bool:
        """As the i of "in slab i"."""
        noun, terms = self._words[at - 1], self._grammar.tokens[at].terms
        if self._words[at] != SYMBOL or terms[0].name not in ("i", "j", "t"):
            return False
        is_adjective = noun in v.RESTRICTING or noun in v.DETERMINERS or noun in v.CHOOSING
        return (
            self._words[at - 2] in v.PREPOSITIONS and not is_adjective and v.is_english(noun, True)
        )

    def _sort_words(self, talk: Talk, has_places: bool) -> None:
        found, words = self._found, self._words
        special = [at for at in found.loose if not v.is_idle(words[at])]
        is_general = bool(special) and not has_places and talk.is_general()
        for at in special:
            if not v.CHOOSING.isdisjoint(v.stems(words[at])):
                found.is_choice = True
            elif not talk.is_harmless(at, is_general):
                found.strange.append(at)
                if v.LICENSED.get(words[at]) == ("mistake",):
                    self._memory.declared.add("mistake unread")
            elif found.stating and not is_general and talk.is_value(at):
                found.strange.append(at)
            if words[at] in v.STATING and talk.states(at):
                found.stating.append(at)

    def _circumstances(self) -> list[int]:
        """Beside a step, "at 0" or "for such n" says where it holds, unlike "in step 2"."""
        words, stretch = self._words, self._stretch
        if RELATION not in words:
            return []
        after = [at + 1 for at in range(stretch.body, stretch.end - 1) if words[at] == RELATION]
        found = []
        for at in (*range(stretch.start, stretch.body + 1), *after):
            is_from = words[at : at + 2] == ["from", AMOUNT] and words[at + 2] in ("on", "to")
            if (is_from or words[at] in v.CIRCUMSTANCES) and (
                at < stretch.body or at in self._found.loose
            ):
                end = next(k for k in count(at + 1) if k >= stretch.end or words[k] in _PHRASE_ENDS)
                found += [at] * (end > at + 1 and not self._is_no_restriction(at + 1, end))
        return found

    def _is_no_restriction(self, start: int, end: int) -> bool:
        said, tokens = self._words[start:end], self._grammar.tokens[start:end]
        if not v.OCCASIONS.isdisjoint(said):
            return True
        is_read = not any(
            start <= at < end and self._words[at].isalpha() for at in self._found.loose
        )
        is_general = said[0] in ("all", "any", "each", "every") or is_read
        is_particular = said[0] in ("such", "these", "those") or any(
            token.word == AMOUNT or (token.value and "_bb" in token.value.name) for token in tokens
        )
        return is_general and not is_particular

    def _qualifiers(self, places: list[Place]) -> list[int]:
        """Known words can make an unknown adjective, as in "for square-free n"."""
        stretch = self._stretch
        if self._words[stretch.body - 1] != "for" or not places or not places[0].tokens:
            return []
        front = [at for at in self._found.loose if at < places[0].start]
        is_adjective = 0 < len(front) < 4 and all(
            self._words[at] not in _NO_ADJECTIVES for at in front
        )
        return [at for at in front[-1:] if is_adjective and at not in self._found.strange]

    def _is_supposition(self) -> bool:
        """What follows "assume" or "if" is a condition, however plain its words."""
        found, stretch = self._found, self._stretch
        if v.SUPPOSING.isdisjoint(self._words[stretch.start : stretch.body]) or found.is_choice:
            return False
        said = self._words[stretch.body : stretch.end]
        is_action = said[:1] in (["we"], ["i"], ["you"]) and self._mode is not Mode.ASSUMED
        return RELATION not in said and not is_action and not LINKS.issuperset(said)
