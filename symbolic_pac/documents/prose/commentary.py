"""Whether a clause that no rule consumes only comments on the argument.

A comment says what the author does, recalls a general truth, describes a term of the calculation,
appraises a result or gives a formula a name. With known words alone, none of these adds a condition
on a symbol that the text has already introduced. So it bars no counterexample, though it still
keeps a step from being called proved.
"""

from __future__ import annotations

from enum import Enum, auto
from itertools import pairwise

from symbolic_pac.documents.declarations import Kind
from symbolic_pac.documents.families import symbol_of
from symbolic_pac.documents.prose import vocabulary as v
from symbolic_pac.documents.prose.bearing import Narrative
from symbolic_pac.documents.prose.clauses import Clause
from symbolic_pac.documents.prose.phrases import Grammar
from symbolic_pac.documents.prose.subjects import Memory, Mode
from symbolic_pac.documents.prose.talk import CENTRING, FUNCTIONS
from symbolic_pac.documents.prose.tokens import AMOUNT, FORMULAS, RELATION, SYMBOL

_EXACT = v.words("exactly equal zero vanish")
_RELATIVE = (v.COMPARING | v.SIGNED | v.words("never increase decrease twice")) - _EXACT
_VANISHING = v.words("zero vanish disappear die mean diagonal")
_ERRING = v.words("mistake wrong err")
_DEGREES = _RELATIVE | v.words(
    "small large big same whole opposite deterministic good close exactly"
)
# Nouns for the argument itself, which no symbol stands for
_ARGUMENT = v.words(
    "proof argument algebra calculation computation reasoning idea trick plan story recipe method"
    " form way problem application route approach manipulation derivation formula analysis"
)
_TERMS = v.words(
    "term factor exponent side summand bracket integrand expression numerator denominator diagonal"
    " remainder bound line inequality integral series sum total logarithm complexity supremum"
)
_OPERATIONS = v.OPERATORS | v.words("square maximum minimum infimum average exponential variance")
_TOOLS = v.words(
    "inequality lemma theorem bound convexity concavity smoothness independence jensen markov"
    " chebyshev hoeffding schwarz computation calculation induction argument trick"
)
_YIELDING = v.words("give say yield show tell provide imply turn let do")
# With these verbs an author may arrange for something to hold.
_ARRANGING = v.words(
    "take make let set put keep fix get have know ensure require arrange label name call number"
    " list say consider look focus stop start begin wait run repeat continue go need want use work"
    " treat handle deal do turn move draw obtain find"
)
_APPRAISING = v.words("tight tighter sharp sharper useless vacuous better worse improved largest")
_EXPLAINING = v.words("because since as by need require use assume hold valid true")
_PRONOUNS = v.words("it its they them their both these those each former latter")
_LEADS = v.words("we i now first next then just simply can may will also only again finally to")
_CASES = v.words("if when whenever once provided unless long")
_PLACES = v.words("in on at for near within outside inside under with after before over there")


class Comment(Enum):
    """By what the text must have said of a symbol, for the words to add nothing to that."""

    ON_NAMES = auto()  # it has introduced it
    ON_VALUES = auto()  # it has given its range, its law or its definition


class Commentary:
    def __init__(self, grammar: Grammar, memory: Memory, clause: Clause, told: Narrative) -> None:
        self._grammar, self._memory, self._clause, self._told = grammar, memory, clause, told
        words = self._words = grammar.words
        self._said, self._opening = (
            words[clause.body : clause.end],
            words[clause.start : clause.body],
        )
        self._strange = {words[at] for at in told.strange if not self._is_idle(at)}
        self._has_symbols = not {SYMBOL, AMOUNT}.isdisjoint(self._said)

    def kind(self) -> Comment | None:
        said, told, opening = self._said, self._told, self._opening
        if not said or "a restriction" in told.rules:
            return None
        if self._memory.in_statement and self._words[0] == "then" and self._is_concluded():
            return Comment.ON_NAMES
        if self._is_appraisal() or self._is_aim() or self._is_of_a_part():
            return Comment.ON_NAMES if all(map(v.is_english, self._strange)) else None
        if not _CASES.isdisjoint(opening) or (told.is_choice and not self._is_chosen_before()):
            return None
        if self._is_naming():
            return self._of_a_name()
        is_assumed = self._clause.is_opened or opening[:1] == ["and"]
        is_assumed &= self._clause.mode is Mode.ASSUMED
        if self._is_general() and (opening == ["where"] or not is_assumed):
            is_spelled_out = self._grammar.lacking.isdisjoint(("no indicator", "no relation"))
            allowed = v.VALUES | (_ERRING if is_spelled_out else set())
            return Comment.ON_NAMES if self._only_compares(allowed) else None
        if is_assumed:
            return None
        if self._is_action():
            is_free = self._only_compares() and not self._has_symbols and _PRONOUNS.isdisjoint(said)
            is_contrast = "right" in said and self._strange == {"wrong"}
            if is_free and self._strange and not _TERMS.isdisjoint(said):
                return Comment.ON_VALUES
            return Comment.ON_NAMES if not self._strange or is_contrast or is_free else None
        return self._of_a_term() if self._is_of_a_term() else self._of_nothing()

    def _is_idle(self, at: int) -> bool:
        """An everyday word, or one said of the argument, as in "the whole proof"."""
        word, following = self._words[at : at + 2]
        is_last = word == "exactly" and at + 1 == self._clause.end and self._told.is_choice
        return v.is_everyday(word) or is_last or (word in _DEGREES and following in _ARGUMENT)

    def _only_compares(self, others: frozenset[str] = frozenset()) -> bool:
        return all(not _RELATIVE.isdisjoint(v.stems(word)) for word in self._strange - others)

    def _is_concluded(self) -> bool:
        """What a theorem concludes in words, it does not assume."""
        return self._clause.mode is Mode.CLAIMED and RELATION not in self._words

    def _is_appraisal(self) -> bool:
        """As all of "this is tight for a fair coin"."""
        words = self._words
        start = next((at for at, word in enumerate(words) if word in ("this", "that", "bound")), -1)
        rest = words[start:]
        is_own = 0 <= start < 2 or (start > 0 and words[start - 2 : start] == [",", "and"])
        is_own &= start < self._clause.end and RELATION not in rest
        return is_own and not _APPRAISING.isdisjoint(rest[:5]) and _EXPLAINING.isdisjoint(rest)

    def _is_aim(self) -> bool:
        """What is still to be shown is not assumed."""
        said = self._said
        is_aim = said[0] in ("we", "i") and said[1:4] in (
            ["want", "to", x] for x in ("show", "prove")
        )
        return is_aim and RELATION not in said

    def _is_of_a_part(self) -> bool:
        """As "the part of the mean where X is small", which says that of no other part."""
        front = self._words[max(self._clause.start - 4, 0) : self._clause.start]
        is_part = front[:2] == ["part", "of"] and front[-1] in _OPERATIONS | {"mean"}
        return is_part and self._opening == ["where"]

    def _is_chosen_before(self) -> bool:
        """As "the step size was chosen so that ...", of one that a formula gives."""
        said = ["stepsize" if word == "step" else word for word in self._said]
        letters = {letter for word in said for letter in v.LETTERS.get(word, ())}
        defined = {name.partition("_")[0] for name in self._memory.defined}
        return ("be", "chosen") in pairwise(said) and not letters.isdisjoint(defined)

    def _is_naming(self) -> bool:
        """As "let M = ... be our total", "the share w = ..." and "write D = ... for the gap"."""
        clause, said, tokens = self._clause, self._said, self._grammar.tokens
        if self._opening == ["for"] and said[0] == "the" and "write" in self._words[: clause.start]:
            return tokens[clause.start - 1].sign == "eq" and not self._has_symbols
        relations = [at for at in range(clause.body, clause.end) if tokens[at].word == RELATION]
        if len(relations) != 1 or not v.SUPPOSING.isdisjoint(self._opening):
            return False
        token, after = tokens[relations[0]], self._words[relations[0] + 1 : clause.end]
        if after[:2] == ["record", "whether"]:
            return token.sign == "member"
        is_described = after[:2] in (["be", "the"], ["be", "our"]) or after[:1] in (["the"], ["of"])
        is_definition = token.sign == "eq" and len(token.terms) == 1
        return (
            is_definition and (is_described or len(after) <= 1) and FORMULAS.isdisjoint(after[:2])
        )

    def _of_a_name(self) -> Comment | None:
        """A name such as "the number of heads" may tell what values the formula's parts have."""
        is_count = not {"number", "whether", "make"}.isdisjoint(self._said)
        for word in (
            self._strange - v.words("number average mean sum") - (_ERRING if is_count else set())
        ):
            if not v.is_mere_name(word):
                return None
        return Comment.ON_VALUES if is_count else Comment.ON_NAMES

    def _is_general(self) -> bool:
        """As "a maximum is at most a sum" and "squaring a number makes it smaller"."""
        first, second, third, fourth = (*self._said, "", "", "")[:4]
        is_any = first == "a" or (first.endswith("ing") and second == "a")
        is_of_any = second in _OPERATIONS and third == "of" and fourth not in _PRONOUNS | {"the"}
        is_general = is_any or (first == "the" and (second in FUNCTIONS or is_of_any))
        return is_general and not self._has_symbols and _PRONOUNS.isdisjoint(self._said[:3])

    def _is_action(self) -> bool:
        """As "to make this usable", "splitting the sum" and "convexity gives a little more"."""
        said = self._said
        start = next((at for at, word in enumerate(said[:5]) if word in ("we", "i")), 0)
        said = said[start:] if (_TOOLS | _TERMS | {"the"}).issuperset(said[:start]) else said
        verb = next((word for word in said if word not in _LEADS), "")
        if self._told.stating:
            return False
        is_cited = any(a in _TOOLS and b in _YIELDING for a, b in pairwise(said[:5]))
        if is_cited or said[:3] == ["to", "make", "this"] or verb in ("by", "from"):
            return True
        is_verb = verb != said[0] or verb.endswith("ing") or verb in v.OPERATIONS
        is_verb |= said[1:2] in (["the"], ["off"], ["out"]) and v.is_narrative(verb)
        is_own = verb not in v.DETERMINERS | v.PREPOSITIONS | FORMULAS | _PRONOUNS
        is_on_a_term = not _TERMS.isdisjoint(said[:4]) and verb.endswith("ing")
        return is_verb and is_own and (is_on_a_term or _ARRANGING.isdisjoint(v.stems(verb)))

    def _is_of_a_term(self) -> bool:
        """Its subject is a part of the calculation, or something that a formula defines."""
        tokens, body, said = self._grammar.tokens, self._clause.body, self._said
        first = tokens[body - 2 if said[0] == "which" and body > 1 else body]
        if first.word in (SYMBOL, AMOUNT):
            is_defined = first.symbols and {*map(symbol_of, first.terms)} <= self._memory.defined
            return bool(is_defined and (first.terms or len(first.symbols) == 1))
        if said[0] == "be" and FORMULAS.isdisjoint(self._words[:body]):  # after an aside
            said = self._words
        is_led = said[0] in ("the", "each", "every", "one", "both", "all", "only")
        return first.word in _TERMS or (is_led and not _TERMS.isdisjoint(said[:4]))

    def _of_a_term(self) -> Comment | None:
        declared, allowed = self._memory.declared, v.words("good function")
        allowed |= _VANISHING if not declared.isdisjoint(CENTRING) else set()
        allowed |= v.words("equal random") if Kind.IDENTICAL in declared else set()
        allowed |= {"sign"} if ("right", "sign") in pairwise(self._said) else set()
        may_err = any(x[0] in "yh" for token in self._grammar.tokens for x in token.symbols)
        is_known = self._only_compares(allowed) and not (may_err and "mistake unread" in declared)
        return Comment.ON_VALUES if is_known else None

    def _of_nothing(self) -> Comment | None:
        """It names nothing that a symbol stands for, or its subject is the argument."""
        said, memory = self._said, self._memory
        if said[0] in _PLACES or "for" in self._opening:
            return None
        if said[:2] in (["it", "be"], ["this", "be"]) and len(said) < 6 and said[-1] in _ARGUMENT:
            return None if self._strange - {"pure"} else Comment.ON_NAMES
        if not _ARGUMENT.isdisjoint(said[:3]) and not self._has_symbols:
            return None if self._strange - {"one"} else Comment.ON_NAMES
        things = v.GENERAL | v.OBJECTS | (_PRONOUNS - {"these"})
        nouns = (things, v.LETTERS, v.TOPICS, memory.nouns)
        is_about = self._has_symbols or any(word in each for word in said for each in nouns)
        return (
            None if self._strange or (is_about and not self._told.is_choice) else Comment.ON_NAMES
        )
