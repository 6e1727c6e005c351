"""Whole clauses, and phrases of narrative that restrict nothing although their words might."""

from __future__ import annotations

from functools import partial

from symbolic_pac.documents.declarations import Kind
from symbolic_pac.documents.prose import chance, classes, counts, objects
from symbolic_pac.documents.prose import quantities as q
from symbolic_pac.documents.prose.subjects import Part, Rule, nothing

clause = partial(Rule, Part.CLAUSE)
idiom = partial(Rule, Part.IDIOM)

_IF = "(if|when|iff|whenever / if and only if)"
_ELEMENTARY = (
    "(log|logarithm|exp|exponential|square|maximum|max|supremum|norm|cosh|parabola|_"
    " / square root / absolute value) function?"
)
_SHAPE = "strictly? convex|concave|increasing|decreasing|monotone|monotonic"
_MEASURE = "probability|chance|confidence|error|accuracy|risk|mass|tolerance|budget|weight"
_ABOUT = "(# / the sample|loss|class|hypothesis)"

# fmt: off
ROWS = (
    clause("adjective", "",
           f"we? call|say that? (a|the)? @? $ be? @ {_IF} = / (a|the)? @? $ be (called"
           f" / said to be) @ {_IF} = / (we? call|say that?)? (a hypothesis $?"
           f" / $) (be called?)? @ {_IF} (its true? error|risk be?"
           f" / it have true? error|risk) {q.COMPARISON} # / a @ $ be @ {_IF} =", classes.adjective,
           r"A hypothesis is bad if its error exceeds $\epsilon$",
           "A hypothesis is bad if it errs"),
    clause("value in words", "", "we? set|setting|take|put $ (equal? to be?) #", q.set_to,
           "We set $c$ to 3", "We set $c$ close to 3"),
    clause("labels", "", "(the|all)? labels (and predictions)? (be|lie / take values) in? #",
           objects.labels,
           r"The labels lie in $\{0, 1\}$", r"The labels lie near $\{0, 1\}$"),
    clause("the usual loss", "", "the loss function? be the? (zeroone / zero one) loss?", nothing,
           "The loss is zero-one", "The loss is zero"),
    clause("not random", "", "$ (,? and? $)* be (not random / nonrandom)", chance.not_random,
           "$c$ is not random", "$c$ is not random enough"),
    clause("tested", "",
           "we? test|evaluate|score|validate|measure (it / _ / its error) on (# / a|the)"
           " iid? (fresh|new|independent|test / held out) iid? examples|points|samples|data|set",
           chance.tested,
           "We test it on $n$ fresh examples", "We test it on $n$ old examples"),
    clause("no independence after learning", "",
           "the losses|errors|mistakes of the|a learned|trained|chosen hypothesis|classifier"
           " be (not / no longer) independent|iid", nothing,
           "The errors of a trained classifier are not independent",
           "The errors of a fixed classifier are not independent"),
    clause("its mean", "", "its|their common? mean|expectation|variance be #", chance.its_moment,
           "Let $X$ be a random variable; its mean is $a$", "Let $X$ be random; its mode is $a$"),
    clause("realizable", "",
           "the? target (concept|function|hypothesis)? _? (be|lie|belong)? in|to (#"
           " / the finite? hypothesis? class #?)"
           " / (we be in|in)? the? realisable case|setting / realisability hold?",
           classes.realizable,
           "Assume the target lies in $H$", "Assume the target lies near $H$"),
    clause("least sample size", "", f"the sample size be {q.COMPARISON} #", counts.least_size,
           "Assume the sample size is at least 10", "Assume the sample size is large"),
    clause("break point", "",
           "# be a (break point / breakpoint) / no set of # points (be / can be) shattered",
           classes.shatters,
           "Assume no set of $k$ points is shattered", "Assume some set of $k$ points is not"),
    clause("base of log", "",
           "(all|the)? logs|logarithms (always|will|here)? (be|mean|denote"
           " / stand for)? (taken)? (to|in)? the? (natural|binary (log|logarithm)?"
           " / (log|logarithm)? (to|in)? the? base #) (everywhere|throughout)?"
           " / we use (the)? (natural|binary / base #) logs|logarithms throughout?",
           objects.log_base,
           "All logarithms are to base 2", "Some logarithms are to base 2"),
    clause("nothing else", "",
           f"nothing else|more be assumed (of|about (everything / {_ABOUT} (,? and? {_ABOUT})*))?",
           objects.about(Kind.EXPLAINED),
           "Nothing else is assumed of $w$", "Little else is assumed of $w$"),
    clause("new meaning", "",
           f"(everything / {_ABOUT} (,? and? {_ABOUT})*) have a new meaning",
           objects.about(Kind.RENEWED),
           "$w$ has a new meaning", "$w$ has a new value"),
    clause("something else", "", f"(more / something else) be assumed of|about {_ABOUT}",
           objects.about(Kind.UNEXPLAINED),
           "More is assumed of $w$", "More is known of $w$"),
    clause("no convention", "", f"no convention hold for {_ABOUT}", objects.about(Kind.DEPARTURE),
           "No convention holds for $p$", "No convention is stated for $p$"),
    idiom("with some probability", "",
          f"(with|of|at|to|have|a|the) (failure|true|weighted|high)? {_MEASURE} (of|level)?"
          f" ({q.COMPARISON})? _ / with high probability / within _", nothing,
          r"With probability at least $1 - \delta$, we are done",
          "With probability near $p$, we stop"),
    idiom("a bound in words", "",
          "(this|that|it|which|side|expression|line|bound|tail|probability|error|sum|result"
          "|total|quantity) (to? be|become|get"
          f" / must be) (then|therefore|thus|now|just)? ({q.COMPARISON})? _", nothing,
          r"So this is at most $\delta$", r"So this is close to $\delta$"),
    idiom("solving", "",
          "(set|setting|make|making|put)"
          " (this|it|that|the|derivative|gradient|right|left|hand|side|bound|last|expression"
          f"|probability|two|terms|both|them)* (equal to? / to / {q.COMPARISON}) _?"
          " / zero|root of the derivative / derivative|gradient vanish", nothing,
          r"Setting the right side equal to $\delta$, we are done",
          r"Setting $x$ near $\delta$ helps"),
    idiom("the same argument", "",
          "same argument|way|reasoning|proof|computation|calculation|bound|trick|idea|steps"
          "|method|technique|result|inequality|thing|holds|lines / the same be true"
          " / even if|though / if and only if / by symmetry of the argument / one|two sided"
          " / first|second order / upper|lower bound / triangle inequality"
          " / geometric series|sum / union bound / tower rule|property|law"
          " / total probability|expectation|variance / sanity check"
          " / linearity of expectation / at once / unit ball|interval|cube / almost surely"
          " / best|optimal fixed? expert|action|arm|comparator / closed form"
          " / whole point|sum|expression|argument / zero one loss / add up"
          " / flip|toss a fair|biased? coin _ times / exponential loss / one by one"
          " / inner|dot product / absolute value / moment generating function"
          " / change of measure|variables / bounded differences inequality"
          " / for example|instance / without loss of generality"
          " / induction|inductive hypothesis / sample complexity|mean|average|error|variance"
          " / in|of sample / double sample argument / training|test error"
          " / empirical risk minimisation / machine learning / learning theory|problem"
          " / (with|for) this|that choice / be updated by|as|via|according / signed sum"
          " / not even (need|use|require) / point|go in? the wrong way|direction"
          " / (increase|decrease) up to"
          " / any|once more / one more (time|step|application) / almost everything cancel"
          " / nothing depend on the index / compute exactly / large or small / small or large"
          " / drop out / ways to be wrong / correct and incorrect"
          " / law of large numbers / (be attained / peak) (at|in|by)?"
          " / in|from class / loss class / one of / each one / the one / this one", nothing,
          "The same argument gives the rest", "The two are the same"),
    idiom("a truism", "",
          "the (smallest|least term|one? / minimum) be at most the average|mean"
          " / the (largest term|one? / maximum) be (at least the average|mean / at most the sum)"
          " / the probability of a|the union be at most the sum (of the|their probabilities)?"
          " / inequality between the means", nothing,
          "The smallest term is at most the average", "The first term is at most the average"),
    idiom("what a mean is over", "",
          "expectation|probability|supremum|sum|maximum|minimum|average be taken? (over"
          " / with respect to) (the? random? distribution|choice|draw|randomness of|in)? all?"
          " (the? training? sample|data / _ (,? and? _)*)", nothing,
          "Here the expectation is over the draw of $S$",
          "Here the expectation is over half of $S$"),
    idiom("no dependence", "",
          "do? not depend on (_ / the training? sample|data)"
          " / to be chosen|determined|specified|tuned later?"
          " / which (we|i) will? optimise|choose|tune|pick (later / at the end)"
          " / uniform convergence|bound|deviation|gap|law", nothing,
          "The first term does not depend on the data", "The first term depends on the data"),
    idiom("a restriction", "",
          "in|with|for|given|at|after (high|few|many|enough|sufficient|long|little"
          " / plenty|lots of) (dimension|examples|samples|points|data|rounds|steps|features"
          "|horizon / _) / for? all but finitely / some point on / a while"
          " / beyond|past a|some certain? / long run / in the limit / up to"
          " / in expectation|practice|distribution / on average"
          " / leading|main term|order|coefficient / constant|log|logarithmic factor"
          " / lower|higher order / to first|second order / on this|that event"
          " / the sample be long|short enough?"
          " / by symmetry of $ / in (the first|second|former|latter|other|remaining / our) case",
          nothing,
          "Up to constants, we are done", "We go through all rounds"),
    idiom("a known law", "", "have the same distribution|law / _ be distributed like|as _",
          chance.if_identical,
          "Let $X$ and $Y$ be i.i.d., so that both sums have the same law",
          "Both sums have the same law"),
    idiom("a known shape", "",
          f"convexity|concavity|monotonicity of the? {_ELEMENTARY}"
          f" / the {_ELEMENTARY} be {_SHAPE} / log|exp be {_SHAPE}"
          f" / the {_ELEMENTARY} (lie|be|stay) above|below (its|any|every|each)"
          " tangent|chord line? (at (_ / the origin))?"
          " / (squares|norms|probabilities|variances|exponentials|divergence) be (always|all)?"
          " nonnegative|positive", objects.elementary,
          "We use the concavity of the logarithm", "We use the concavity of $g$"),
)
# fmt: on
