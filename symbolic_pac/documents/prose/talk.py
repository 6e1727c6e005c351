"""Whether a word of a clause that no rule consumes can state a condition."""

from __future__ import annotations

from itertools import takewhile

from symbolic_pac.documents.declarations import Kind
from symbolic_pac.documents.prose import vocabulary as v
from symbolic_pac.documents.prose.bearing import Stretch
from symbolic_pac.documents.prose.phrases import Grammar
from symbolic_pac.documents.prose.subjects import Memory, Mode
from symbolic_pac.documents.prose.tokens import FORMULAS, RELATION, SYMBOL

_ASSUMING = (Mode.ASSUMED, Mode.SUPPOSED, Mode.REASON)
_AUTHORS = v.words("we i you us")
FUNCTIONS = v.words("logarithm exponential log exp graph tangent parabola")
_LEADING = v.words(
    "given defined determined computed written obtained expressed by as follow then thus therefore"
    " now just simply exactly equal to :"
)
_COMMENTS = v.words(
    "annoying awkward important useful needed known unknown called used what enough sufficient"
    " required"
)
_LABELLED = v.words("example point label ray interval instance")
_CITING = v.words("by use using from via thank due exploit invoke recall remember under")
_RESULTS = v.words("inequality lemma theorem bound formula identity trick argument series method")
_PROPERTIES = ("ity", "ness", "ence", "ance", "ally")
_SIGNS = v.words("positive negative nonnegative nonpositive dominate dominated")
_VANISHING = v.words("zero vanish disappear diagonal")
_ORDINALS = v.words("first second last other")
_THINGS = v.words("they these both it which each") | {SYMBOL}
_AMOUNTS = v.words(
    "sample example point data feature dimension size rate step term factor ratio base exponent log"
    " logarithm denominator numerator constant side quantity number value argument bracket fraction"
    " coefficient parameter margin horizon round accuracy confidence tolerance variable regime case"
)
_COMPOUNDS = v.words("sum average product function")
CENTRING = (Kind.MEAN, Kind.MINIMISER, "signs", "mean defined")


class Talk:
    def __init__(self, grammar: Grammar, memory: Memory, stretch: Stretch) -> None:
        self._grammar, self._words, self._memory = grammar, grammar.words, memory
        self._stretch, self._mode = stretch, stretch.mode

    def is_harmless(self, at: int, is_general: bool) -> bool:
        word, memory = self._words[at], self._memory
        if v.is_narrative(word) or word == "sample" or word in memory.adjectives:
            return True
        if word == "err" and self._words[at + 1 : at + 3] == [SYMBOL, "time"]:
            return True  # it gives a count its name
        if word == "output" and RELATION in self._words[at + 1 : at + 4]:
            return True
        if word == "update" and self._words[at + 1] == RELATION and at == self._stretch.body:
            return True  # the formula says how
        if needed := next((v.LICENSED[stem] for stem in v.stems(word) if stem in v.LICENSED), ()):
            return not memory.declared.isdisjoint(needed) or not self._grammar.lacking.isdisjoint(
                needed
            )
        if not v.is_mathematical(word):
            if self._words[at + 1] in _RESULTS:
                return True  # "the harmonic series", "Kraft's inequality"
            return (is_general or self._is_of_the_argument(at)) and self._is_idle_there(at)
        if word == "exactly" and self._words[at + 1] in ("as", "the", "this", "what", "like"):
            return True
        if word == "close" and self._grammar.tokens[at].plural:
            return True
        is_relative = word in v.COMPARING or word in v.SIGNED or word == "never"
        return (is_relative and is_general) or self._bounds_a_formula(at) or self._is_evident(at)

    def is_general(self) -> bool:
        """As "a maximum is at least an average", which is true or false whatever the setting."""
        said = self._words[self._stretch.body : self._stretch.end]
        said = said[said.index("that") + 1 :] if "that" in said[:2] else said
        first, second = (*said, "", "")[:2]
        is_general = first == "a" or (first == "the" and second in FUNCTIONS)
        return is_general and self._mode is not Mode.ASSUMED

    def _is_of_the_argument(self, at: int) -> bool:
        """It is not said of a mathematical object, as "smuggle" in "we smuggle in a factor"."""
        body, words = self._stretch.body, self._words
        if self._mode in _ASSUMING:
            return self._mode is Mode.SUPPOSED and words[body] == "we"
        if self._is_adverbial(at):
            return False
        front = words[max(at - 5, body) : at]
        front = front[max((k + 1 for k, word in enumerate(front) if word in _AUTHORS), default=0) :]
        is_action = words[body].endswith("ing") or words[body] in v.OPERATIONS
        is_said = any(self._is_object(word) or word in _THINGS for word in front)
        is_pair = any(not v.is_english(each, True) for each in front[-2:] if each.isalpha())
        is_attribute = v.is_narrative(words[at + 1]) and words[at - 1] not in v.STATING
        is_attribute &= words[at - 1] in v.DETERMINERS or words[at - 1] in v.PREPOSITIONS
        return is_action or is_attribute or not (is_said or is_pair)

    def _is_adverbial(self, at: int) -> bool:
        """As "eventually" and "in the sparse regime", which say when a formula holds."""
        start, body, end = self._stretch.start, self._stretch.body, self._stretch.end
        first = (
            self._words[body - 1]
            if body > start and self._words[body - 1] in v.PREPOSITIONS
            else ""
        )
        first = first or self._words[body]
        if first in v.PREPOSITIONS and self._words[body : body + 2] != ["to", self._words[at]]:
            return at < body + 5 and _AUTHORS.isdisjoint(self._words[body:at])
        is_alone = end == body + 1 or self._words[body + 1] in FORMULAS
        return (is_alone and not first.endswith("ing")) or (at == body and first.endswith("ly"))

    def _is_object(self, word: str) -> bool:
        is_named = word in self._memory.nouns and word not in ("sum", "constant", "bound")
        return is_named or word in v.GENERAL or word in v.LETTERS or word in v.OBJECTS

    def _is_idle_there(self, at: int) -> bool:
        """It is not cited as a reason, and stands by no symbol or topic."""
        word, words = self._words[at], self._words
        said = words[self._stretch.body : self._stretch.end]
        is_setting = RELATION not in words and not v.LETTERS.keys().isdisjoint(said)
        if is_setting or not v.TOPICS.keys().isdisjoint(said):
            return False
        if word.endswith(_PROPERTIES) or not word.isascii() or not word.isalpha():
            return False
        after = words[at + 1 + (words[at + 1] in v.DETERMINERS)]
        if SYMBOL in (words[at - 1], after):
            return False
        near = words[max(at - 4, self._stretch.body) : at]
        return all(_CITING.isdisjoint(v.stems(each)) for each in near)

    def _bounds_a_formula(self, at: int) -> bool:
        """As "at most 2a" in a conclusion."""
        first, second = self._words[at + 1 : at + 3]
        is_before = first in FORMULAS or (first in ("than", "by", "to") and second in FORMULAS)
        return is_before and self._words[at] in v.COMPARING and self._mode not in _ASSUMING

    def _is_evident(self, at: int) -> bool:
        """A term's sign, where formulas have said all about its symbols, adds nothing to them."""
        word, memory = self._words[at], self._memory
        if self._mode in (Mode.ASSUMED, Mode.SUPPOSED) or "mistake unread" in memory.declared:
            return False
        if self._words[self._stretch.body] in ("it", "they", "these", "both"):
            return False
        is_unit = word in ("most", "least", "below", "above") and self._words[at + 1] in (
            "one",
            "zero",
        )
        if word in _VANISHING and self._words[at - 1] not in v.COMPARING:
            is_sign = not memory.declared.isdisjoint(CENTRING)
        else:
            is_sign = word in _SIGNS or is_unit or word == "zero"
        step, is_signed = (
            self._grammar.scalars,
            self._grammar.lacking.isdisjoint(("no norm", "no relation")),
        )
        loose = {name for name in step - memory.ranged - memory.defined if not v.is_size(name)}
        return is_sign and not loose - {"i", "j", "t"} and (is_signed or bool(step & memory.ranged))

    def may_bound_a_size(self, at: int) -> bool:
        """Most words speak of hypotheses, labels and the like, and not of how large anything is."""
        word, following = self._words[at : at + 2]
        if word in ("positive", "negative") and following in _LABELLED:
            return False
        if not v.LOOSENING.isdisjoint(v.stems(word)) or not word.isascii():
            return True
        is_quantity = word in v.COMPARING or word in v.SIGNED or word in v.SIZING
        if not is_quantity and v.is_english(word, True):
            return False
        near = self._words[max(at - 5, self._stretch.body) : min(at + 4, self._stretch.end)]
        is_reason = self._mode in _ASSUMING
        nouns = _AMOUNTS | _THINGS if is_reason and is_quantity else _AMOUNTS
        is_of_an_amount = not nouns.isdisjoint(near) and (is_quantity or is_reason or "be" in near)
        is_bare = is_quantity and self._stretch.end < self._stretch.body + 4
        return is_of_an_amount or is_bare or self._is_adverbial(at)

    def states(self, at: int) -> bool:
        """Whether "is" or "has" says something in words, and does not lead into a formula."""
        before, after = self._words[at - 1], self._words[at + 1]
        if before in ("we", "i", "there", "you") or after in ("that", "to") or after in _COMMENTS:
            return False
        ahead = list(takewhile(lambda word: word != RELATION, self._words[at + 1 : at + 5]))
        return len(ahead) == 4 or not _LEADING.issuperset(ahead)

    def is_value(self, at: int) -> bool:
        """As the last word of "each factor is one"."""
        before = self._words[at - 1]
        is_governed = before in v.PREPOSITIONS or before in v.COMPARING or before in _ORDINALS
        is_governed |= "as" in self._words[max(at - 4, 0) : at]
        is_governed |= self._words[at] in _COMPOUNDS and self._words[at + 1] == "of"
        return self._words[at] in v.VALUES and not is_governed
