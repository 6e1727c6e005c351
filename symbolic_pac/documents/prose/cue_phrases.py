"""The phrases that give a formula its stance, as patterns over `signals.Words`."""

import re

_FILLER = (
    r"(?:[\s,:(]|\b(?:that|also|further|now|first|instead|again|only|simply|just|both|us|we|have"
    r"|all|any|every|each|some|the|an?|fixed|arbitrary|given|positive|real|integers?|numbers?"
    r"|constants?|values?|parameters?|e\.g|say|example|instance|simplicity|wlog|contradiction"
    r"|following|inequality|for(?= (?:simplicity|(?:a )?contradiction|example|instance)))\b\.?)*"
)


def directly(phrases: str, tail: str = "") -> re.Pattern[str]:
    """One of the phrases, with nothing of weight between it and the formula."""
    return re.compile(rf"\b({phrases})(?!\w){tail}{_FILLER}\Z")


ASSUMING = (
    r"let|assum(?:e|es|ing|ptions?)|suppos(?:e|ing)|fix(?:ing|ed(?= \Z))?|given|told"
    r"|defin(?:e|ed|ing|ition)|denot(?:e|ing)|writ(?:e|ing)|sets?|setting|put(?:ting)?|tak(?:e|ing)"
    r"|choos(?:e|ing)|chosen|(?<!this )(?<!that )choice|choice (?:is|of)"
    r"|pick(?:ing)?|select(?:ing)?|try(?:ing)?|throughout"
    r"|initiali[sz]e[sd]?|start(?:s|ing)? (?:at|from|with)|abbreviate"
    r"|(?:plug(?:ging)?|substitut(?:e|ing))(?: in)?|consider|hypothesis|premise"
    r"|(?:learner|oracle|assumption|condition) (?:guarantees|ensures|promises)"
    r"|sei|seien|soit|soient|sea|sean|angenommen|supposons|supongamos|fie"
)
SUPPOSING = (
    r"(?<!only )if|when(?:ever)?|for|with|where(?:in)?|here|provided|as (?:long|soon) as|once|at"
    r"|case(?: \w{1,3})?|subj(?:ect|\.)? to(?: the constraints?)?|satisfying|on the event|under"
    r"|regime|range|valid|conditions?|wenn|falls|für|si|pour|para|dacă"
)
_PROVING = r"(?:show|prove|verify|establish)"
WANTING = (
    r"(?:want|need|have|wish|like|going|remains|suffices|enough|is|order|how|asked|task)s? to "
    rf"(?:{_PROVING}|get|obtain|have)|(?:must|should|will|shall|'ll|let us|let's) (?:\w+ )?"
    rf"{_PROVING}(?: by induction)?|(?:start|begin) by (?:showing|proving)"
    rf"|(?:(?<=\A)|(?<=[,;:.)] )|(?<=now )|(?<=so )|(?<=and ))(?:to (?:get|obtain|have)|"
    rf"(?:to )?{_PROVING})"
    r"|want(?:s|ed)?|(?<!is all we )(?<!is all that we )need(?:s|ed)?"
    r"|requir(?:e|es|ed|ing|ement)|wish|would like|goal|aim"
    r"|demand(?:ing)?|to (?:ensure|make|guarantee|achieve|force)|in order"
    r"|(?<!so we )(?<!hence we )(?<!thus we )(?<!then we )(?<!therefore we )"
    r"(?:must|should)(?: obey| satisfy| meet)?"
    r"|asks? for|hop(?:e|ed|ing) (?:to \w+|for|that)"
    r"|solve|impos(?:e|ing)|done once|target|objective"
)
NAMING = (
    r"(?<!on the )(?<!on this )(?:(?:events?|probability|chance|likelihood)(?: \S+)? (?:that|of"
    r"|where)|events?)|whether(?: or not)?|except(?: \w+)?|unless|until|instead of"
    r"|(?:regardless|irrespective) of|contradict(?:s|ing)"
    r"|(?:know|find|determine|see|ask)(?: out)? (?:when|for which)"
    r"|(?:counts?|number of|set of|fraction of|those)\b.{0,25}\b(?:such that|for which)"
    r"|(?:smallest|largest|least|first|minimal|find)\b.{0,40}\b"
    r"(?:such that|with|for which|satisfying)"
    r"|(?:not|never|cannot|can't|\w+n't|no longer)(?: \w+){0,2} (?:true|hold|have|imply|mean"
    r"|conclude|say|claim|write|follow|assum\w+|require|need|suppose|the case)|tempting to \w+"
    r"|(?<!we are )(?<!ways to be )(?<!go )(?<!goes )(?<!get )(?<!gets )(?<!got )"
    r"(?:wrong(?:ly)?|false(?:ly)?"
    r"|incorrect(?:ly)?|mistaken(?:ly)?|naive(?:ly)?"
    r"|mistake (?:is )?to)"
    r"(?!(?<=ly),| (?:on|at|in|positive|negative|with|for|when|if|point|example|one)s?\b)"
    r"(?: \w+){0,2}"
    r"|(?:one|you|we) (?:might|may) (?:think|hope|expect|guess)|disprove|counterexample to"
    r"|true or false|there (?:may|might|need) (?:be no|not be)[^,;]{0,40}"
    r"|(?:drop|remov|without)\w* the (?:assumption|condition|requirement)"
)
# These assert, though they end in a word that mostly supposes or assumes.
ARRIVING = (
    r"(?:ends?|ended|ending|winds?) up with|(?:left|leaves us) with|arriv\w+ at"
    r"|with th(?:is|at) choice|(?:can|may) (?:re)?write"
)
CITING = (
    r"since|because|(?<!long )(?<!soon )as|by|using|uses?|used|recall(?:ing)?|we (?:already )?know"
    r"|(?:by|from) (?:the |our )?(?:inducti\w+ )?(?:assumption|hypothesis)(?: \d)?"
)
CONCLUDING = (
    r"then|so|hence|thus|therefore|consequently|gives?|giving|yields?|gets?|obtain|follows"
    r"|impl(?:y|ies)|conclude|donc|alors|entonces|folgt|daher"
)
ASSERTING = (
    r"ha(?:ve|s)|since|because|using|uses?|by|recall|note|notice|observe|see|know|becomes?|means"
    r"|says|states|tells|finds?|suffices|enough|show(?:s|ed|n)?|prove[sd]?|claim|check|verify"
    r"|deduce|derive|infer|reach|compute|calculate|indicates|reveals|confirms|establishes|ensures"
    r"|produces|leaves|satisf(?:ies|y)|obeys|holds|turns out"
    r"|(?:observation|point|fact|reason|upshot) is|guarantees?|clearly|obviously|indeed"
    r"|(?:leads?|reduces?|simplif\w+|expands?|comes?|boils down|combines?|amounts?"
    r"|adds? up|evaluates) to"
    r"|gilt|on a"
)
ASSERTING_LAST = (
    rf"\b(?:{CONCLUDING}|{ASSERTING}|that|us|fact|bound(?: of)?|inequality|identity|estimate)\s*\Z"
)
# After these the formula is a clause of its own.
CLOSED = (
    r"(?:\A|[,:;(.]|\b(?:is|are|and|or|but|while|whereas|also|now|moreover|furthermore|likewise"
    r"|similarly|finally|again|still|always|namely|at most|at least|equals?|equal to|as follows"
    r"|in particular|that is|here)|(?:\A|\.)\s*(?:first|second|third|next|there))"
    r"[\s*_>|-]*\Z"
)
ASIDE = r"\([^()]*\)\s*\Z|\bfor (?:all|every|each|any)(?: \w+)? ?§?\s*\Z"
# A consequence, or else a requirement.
FORCED = r"\b(?:so|hence|thus|then|therefore) we (?:must|should)"
# It spells out a word, as in "a mistake means that".
MEANING = r"\b(?!this |which |that |it |also |turn )\w+ means(?: that)?[\s:]*\Z"
# A denial in its own clause, or a word that needs to be understood for its preposition.
UNSURE = r"(?:\bnot|n't|\bnever)\b[^,;:]{0,30}\Z|\w (?:by|as|while)\s*\Z"
# As in "Expanding the square,".
DOING = r"\A\W*(?:(?:now|and|after) )?(?!assum|suppos|requir|demand|impos|lett|want)(\w{3,}ing)\b"
CONDITIONS = (
    r"\b(constraints?|conditions?|system|assumptions?|requirements?)\b"
    r"(?: (?:of|equations|is|are|as|reads?|follows))*[\s:]*\Z"
)
REASON = r"\b(?:by|from|using|under)\b[^,:;]*[\s:]*\Z"
IF_IT_HAS = (
    r"\b(if|when|whenever|that|which|who)(?:(?! then| we )[^,;:]){0,50}?"
    r" (?:ha(?:ve|s|d)|satisf(?:y|ies))(?: \w+)?\s*\Z"
)
SPELLED_OUT = r"(?:\b(?:satisf\w+|obeys?|ha(?:ve|s)|that is,?|i\.e\.?,?|meaning)|\w and)\s*\Z"
ASSUMED_FOR_ALL = (
    r"\b(assume|suppose)\w*( that)?,? for (all|every|each|any) [§¶],?( we have| it holds)?"
    r"( that)?[ ,:]*\Z"
)
DENIED = (
    r"[\s,)]*(?:which |this |that )?(?:is |would be |are )?"
    r"(?:clearly |simply |also |in general |generally )?"
    r"(?:an? )?(?:false|wrong|incorrect|not (?:true|valid|correct|always|assumed|required|needed)"
    r"|invalid|impossible|absurd"
    r"|fails|does(?: not|n't) (?:hold|follow)|cannot|need not|no longer)|[^¶]{0,30}\?"
    r"|\s*(?:とは限らない|で(?:は)?ない|[가이] 아니|不一定|不成立)"
)
# In Korean and Japanese, "if" and "when" follow the condition; in Chinese, "when" does.
SUPPOSED_AFTER = r"\s*(?:일 때|이면|라면|에 대해|이라 가정|のとき|ならば|时|時)"
