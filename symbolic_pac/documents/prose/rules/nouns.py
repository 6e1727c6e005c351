"""Nouns: each gives its subject a sort."""

from __future__ import annotations

from functools import partial

from symbolic_pac.documents.declarations import Kind
from symbolic_pac.documents.prose import chance, classes, counts, objects
from symbolic_pac.documents.prose import quantities as q
from symbolic_pac.documents.prose.subjects import Part, Rule, both, is_a, nothing, says

noun = partial(Rule, Part.NOUN)
role = partial(Rule, Part.NOUN, is_open=True)

EXAMPLES = (
    "(iid|independent|fresh|training|test|labelled|random|data|sample)*"
    " examples|samples|points|draws|instances|observations|tosses|flips|trials"
)
PREDICTOR = "hypothesis|classifier|predictor|concept|model|learner"
_OF_CLASS = "(of (the? (hypothesis|concept|function|loss)? class|space|set)? #?)?"
_CLASS_OF = "((hypothesis|concept)? class|set|family of all?)?"
_LINE = "(on|in|over (the real? line / #))?"
_SPACE = "(in|on|over (the plane / # dimensions?))"
_BITS = "on|over # (boolean|binary)? variables|features|bits"

# fmt: off
ROWS = (
    # Numbers
    noun("number", "number", "number|quantity|value|coefficient|term|factor|entry|ratio", nothing,
         "Let $x$ be a number", "Let $x$ be a prime number"),
    noun("scalar", "number", "scalar", is_a(Kind.NUMBER),
         "Let $w$ be a scalar", "Let $w$ be a scalar product"),
    noun("integer", "number", "integer / whole number", q.having_values(q.INTEGERS),
         "Let $x$ be an integer", "Let $x$ be half an integer"),
    noun("natural number", "number", "natural number",
         both(q.having_values(q.INTEGERS), q.at_least_one),
         "Let $x$ be a natural number", "Let $x$ be the inverse of a natural number"),
    noun("constant", "number", "(absolute|universal|numerical)? constant", q.constant,
         "Here $C$ is a universal constant", "Here $f$ is constant"),
    noun("sign", "number", "sign", q.having_values(q.SIGNS),
         "Here $y h(x)$ is a sign", "Here $y$ has the sign of $x$"),
    role("parameter", "number",
         "(learning|noise|decay)? rate / step (size|length)? / stepsize"
         " / margin|edge|advantage / (regularisation|accuracy|confidence|tuning|free|scale)?"
         " parameter / regularisation strength|constant|weight"
         " / lipschitz|normalising|smoothness constant / normalisation constant|factor?"
         " / (upper|lower)? bound / standard? deviation"
         " / tolerance|precision|threshold|level|radius|diameter|width"
         "|scale / length|distance|norm|gap|budget|slope|temperature|cost|regret|reward|payoff"
         "|score / inverse temperature"
         " / weight|potential|normaliser|correlation|bias|excess|penalty|offset|intercept"
         "|exponent / (total|cumulative) loss|weight|mass / excess risk|error"
         " / (weighted|approximation) error / estimation error"
         " / size|depth|degree|horizon|time|index", q.described,
         r"Let $\eta$ be the learning rate", r"Let $\eta$ be the smallest safe learning rate"),
    role("label", "number", "label|prediction / target value", q.label,
         r"Take a label $y \in \{0, 1\}$", "Let $y$ be a label"),
    role("probability", "number",
         "accuracy|confidence / (failure|success)? probability|chance"
         " / learner? error (probability|rate)? / mass", chance.frequency,
         "Let $r$ be the probability of rain", "Let $r$ be the logarithm of a probability"),
    role("frequency", "number",
         "(empirical|observed|sample)? frequency|fraction|proportion / empirical estimate",
         chance.frequency,
         r"Let $\hat p$ be the fraction of heads", r"Let $\hat p$ be a shrunken frequency"),
    role("count", "number", "total? number of / dimension / count", counts.count,
         "Let $p$ be the number of features", "Let $p$ be twice the number of features"),
    noun("sample size", "number",
         f"sample size / number of {EXAMPLES} / size of the training? sample|data set?"
         " / size of the training set", counts.sample_size,
         "Let $n$ be the number of examples", "Let $n$ be the number of examples per class"),
    noun("size of the class", "number",
         "number of hypotheses (in #)? / size|cardinality of"
         " (the hypothesis? class|space #? / the hypothesis set #? / #)", counts.measure_of("card"),
         "Let $M$ be the number of hypotheses", "Let $M$ be the number of hypotheses left"),
    noun("VC dimension", "number", f"vc dimension|dim {_OF_CLASS}", counts.measure_of("vcdim"),
         "Let $d$ be the VC dimension of $H$", "Let $d$ be the VC dimension of the union"),
    noun("things counted", "thing",
         f"# distinct? ({counts.PLENTY}|mistakes|errors|updates|heads|times|hypotheses)",
         counts.counted,
         "We play for $T$ rounds", "We play for $T$ extra rounds"),
    noun("index", "unknown",
         "round|iteration|expert|action|arm|block|coordinate|literal|index|comparator|competitor",
         nothing,
         "Fix an expert $j$", "Fix a perfect expert $j$"),
    # Vectors, sets and functions
    noun("vector", "vector", "(column|weight|feature|input|parameter)? vector", is_a(Kind.VECTOR),
         "Let $w$ be a vector", "Let $w$ be a sparse vector"),
    noun("unit vector", "vector", "unit (norm|length)? vector",
         both(is_a(Kind.VECTOR), q.has_length(q.ONE)),
         "Let $u$ be a unit vector", "Let $u$ be nearly a unit vector"),
    noun("basis vector", "vector", "standard|canonical (basis|unit) vector", objects.basis,
         "Let $e_i$ be the standard basis vectors", "Let $e_i$ be some basis vectors"),
    noun("gradient at", "vector", "gradient|subgradient of $ at #", objects.gradient,
         "Let $g$ be a subgradient of $f$ at $w$", "Let $g$ be a gradient of $f$ near $w$"),
    role("gradient", "vector", "gradient|subgradient", both(is_a(Kind.VECTOR), q.described),
         "Let $g$ be the gradient of $f$", "Let $g$ be a noisy gradient"),
    noun("matrix", "matrix", "_? (design|data)? matrix", is_a(Kind.MATRIX),
         "Let $A$ be a matrix", "Let $A$ be a symmetric matrix"),
    noun("set", "set", "set / (input|instance|label|output|feature) space|set / domain",
         is_a(Kind.SET),
         "Let $A$ be a set", "Let $A$ be a closed set"),
    noun("convex set", "set", "(closed|compact|,|and)* convex set|body",
         is_a(Kind.SET),
         "Let $K$ be a closed convex set", "Let $K$ be a strictly convex set"),
    noun("convex subset", "set", "(closed|compact|,|and)* convex (subset of / set in) #",
         both(is_a(Kind.SET), q.member),
         "Let $K$ be a convex subset of $V$", "Let $K$ be a convex part of $V$"),
    noun("projection", "function", "euclidean? projection onto $", objects.projection,
         r"Let $\Pi_K$ be the projection onto $K$", "Let $u$ be the projection onto $K$"),
    noun("subset", "set", "subset of # / set of (vectors|points) in #",
         both(is_a(Kind.SET), q.member),
         "Let $A$ be a subset of $B$", "Let $A$ be a proper subset of $B$"),
    noun("set in words", "set",
         "set of (all|the)* @ @ / set of (all|the|bad)* hypotheses (in #)? (,? those)?"
         f" (with|whose|of / that have) true? error|risk be? {q.COMPARISON} #", classes.set_of,
         r"Let $B$ be the set of hypotheses with error above $\epsilon$",
         r"Let $B$ be the set of hypotheses with error near $\epsilon$"),
    noun("simplex", "set", "probability? simplex", says(Kind.STANDARD, "simplex"),
         r"Let $\Delta$ be the probability simplex", r"Let $\Delta$ be a face of the simplex"),
    noun("function", "function",
         "function|map|mapping|objective / objective function / regulariser", is_a(Kind.FUNCTION),
         "Let $f$ be a function", "Let $f$ be an odd function"),
    # Chance
    noun("random variable", "random",
         "random variable|quantity / rv|rvs|noise / noise term|variable", is_a(Kind.RANDOM),
         "Let $X$ be a random variable", "Let $X$ be a symmetric random variable"),
    noun("variable", "unknown", "variable|pair|sequence|point|input|element|member|outcome",
         nothing,
         "Let $x$ be a point", "Let $x$ be an extreme point"),
    noun("coin", "random", "fair? coin (flip|toss)?", chance.law("bernoulli"),
         "Let $X$ be a fair coin", "Let $X$ be the sum of two coins"),
    noun("random sign", "random",
         "(uniform|uniformly|random|fair|rademacher) (random|rademacher)? sign",
         chance.law("signs"),
         "Let $s$ be a random sign", "Let $s$ be a biased random sign"),
    noun("copy", "random",
         "independent|iid copy of (# / a (square? integrable)? random variable)", chance.copies,
         "Let $Y$ be an independent copy of $X$", "Let $Y$ be a noisy copy of $X$"),
    noun("random vector", "vector", "random vector", both(is_a(Kind.VECTOR), is_a(Kind.RANDOM)),
         "Let $X$ be a random vector", "Let $X$ be a random unit ball"),
    noun("indicator of a formula", "random",
         "indicator (random? variable / function)? of|that (the event that?)? =", chance.indicator,
         "Let $J$ be the indicator of $X > c$", "Let $J$ be the indicator of $X > c$ twice"),
    role("indicator", "random", "indicator (random? variable)?", chance.indicator,
         "Let $J$ be the indicator of a mistake", "Let $J$ be a sum of indicators"),
    noun("their sum", "random",
         "(sample|empirical)? sum|average (of the? $ / of these|them variables?)?"
         " / sample|empirical mean (of the? $)? / their mean", chance.total,
         r"Let $X_1, \dots, X_n$ be independent, and let $T$ be their sum",
         r"Let $X_1, \dots, X_n$ be independent, and let $T$ be their weighted sum"),
    noun("mean of", "number", "(mean|expectation|variance / expected value) of $", chance.moment_of,
         r"Let $X$ be a random variable, and let $\mu$ be the mean of $X$",
         r"Let $X$ be a random variable, and let $\mu$ be the conditional mean of $X$"),
    role("mean", "number", "mean|expectation|variance|estimate|estimator / expected value",
         q.described,
         r"Let $\mu$ be the mean of block $j$", r"Let $\mu$ be the trimmed mean"),
    noun("event", "event", "event", is_a(Kind.EVENT),
         "Let $A$ be an event", "Let $A$ be a rare event"),
    noun("event that", "event", "event that? =", chance.event,
         "Let $A$ be the event that $X > t$", "Let $A$ be the event that $X > t$ twice"),
    noun("distribution on a finite set", "distribution",
         "probability? distribution|law|measure on|over a|the finite set|space|domain|alphabet $",
         objects.on_a_finite_set,
         "Let $P$ be a distribution on a finite set $U$",
         "Let $P$ be a distribution on a finite part of $U$"),
    noun("distribution", "distribution",
         "(probability|data|prior|posterior)? (distribution|law) (on|over #"
         " / of the? examples|data / on|over the same finite? set|space|domain)?"
         " / prior|posterior (on|over #)?"
         " / probability measure|vector (on|over #)?", is_a(Kind.DISTRIBUTION),
         "Let $P$ be a distribution on $H$", "Let $P$ be a product distribution"),
    # Learning
    noun("sample", "sample",
         "(training|test|holdout|validation|ghost"
         " / held|hold out)? (sample|example|observation|data)"
         " / (training|test|holdout|validation|data / held|hold out) set|sequence|point"
         " / dataset / sample point / draw / list of examples", chance.examples,
         "Let $S$ be a sample", "Let $S$ be a stratified sample"),
    noun("list of examples", "sample", f"sequence|list|set of # {EXAMPLES}", chance.sized,
         "Let $S$ be a sequence of $m$ random examples",
         "Let $S$ be a sequence of $m$ easy examples"),
    noun("examples counted", "sample", f"# {EXAMPLES}", chance.examples_counted,
         "We draw $N$ i.i.d. examples", "We draw $N$ correlated examples"),
    noun("class", "class",
         "(hypothesis|concept|function|model)? class / hypothesis set|space"
         f" / class|set|family|collection of (binary? {PREDICTOR} / functions)", is_a(Kind.CLASS),
         "Let $G$ be a hypothesis class", "Let $G$ be a multiclass hypothesis class"),
    noun("hypothesis", "hypothesis",
         "(binary|base|weak|target)? hypothesis|classifier|predictor|concept",
         is_a(Kind.HYPOTHESIS),
         "Let $g$ be a classifier", "Let $g$ be a randomised classifier"),
    noun("output", "hypothesis",
         "(learner|algorithm) output|hypothesis"
         " / output of (the|a|our)? consistent? learning? (erm|learner|algorithm) #? (on #)?"
         " (over ((a|the) finite? hypothesis? class)? #)?"
         " / erm (hypothesis|output|solution|predictor|classifier)? (over #)?"
         " / empirical risk minimiser (over|in #)? / final hypothesis", objects.learned,
         "Let $g$ be the output of ERM", "Let $g$ be the output of the last layer"),
    noun("minimiser", "unknown",
         "minimiser (of (# / the (training|empirical|true|population|expected) error|risk|loss))?"
         " / best hypothesis|predictor|classifier in (the class / _)", objects.minimiser,
         "Let $g$ be a minimiser of the training error", "Let $g$ be a local minimiser of $F$"),
    noun("minimiser over a set", "unknown", "minimiser (of #)? over|on|in #",
         objects.minimiser_over,
         "Let $u$ be the minimiser of $f$ over $K$", "Let $u$ be the minimiser of $f$ near $K$"),
    noun("learner", "learner", "learning? algorithm / learner", nothing,
         "Let $A$ be a learning algorithm", "Let $A$ be a stable learning algorithm"),
    noun("loss", "loss", "(zeroone / zero one)? loss function?", objects.loss,
         "We use the 0-1 loss", "We use the clipped loss"),
    noun("other loss", "loss",
         "(squared|square|hinge|absolute|logistic|exponential|quadratic|log|ramp|margin|surrogate"
         " / cross entropy) loss function?", objects.other_loss,
         "We use the hinge loss", "We use a loss like the hinge"),
    noun("risk", "unknown",
         "((true|population|generalisation|expected / out of sample) error|risk|loss / risk)"
         f" (of (a|the)? ({PREDICTOR})? _)?", objects.standard("risk"),
         "Let $J(h)$ be the true error of $h$", "Let $J(h)$ be the adversarial risk of $h$"),
    noun("empirical risk", "unknown",
         f"(empirical|training|sample / in sample) error|risk|loss (of (a|the)? ({PREDICTOR})?"
         " _)? (on (the sample)? _?)?", objects.standard("empirical risk"),
         "Let $J(h)$ be the training error of $h$", "Let $J(h)$ be the penalised training error"),
    noun("growth function", "function",
         f"(growth function / shatter|shattering coefficient) {_OF_CLASS}",
         objects.standard("growth function"),
         "Let $G$ be the growth function of $H$", "Let $G$ be a bound on the growth function"),
    noun("Rademacher complexity", "function", f"rademacher complexity {_OF_CLASS}",
         objects.standard("rademacher complexity"),
         "Let $R_n$ be the Rademacher complexity", "Let $R_n$ be the local Rademacher complexity"),
    noun("empirical Rademacher complexity", "function",
         f"empirical rademacher complexity {_OF_CLASS}",
         objects.standard("empirical rademacher complexity"),
         "Let $R_S$ be the empirical Rademacher complexity",
         "Let $R_S$ be the Gaussian complexity"),
    noun("divergence", "function", "(kl / kullback leibler) divergence / relative entropy",
         objects.standard("divergence"),
         "Let $D$ be the relative entropy", "Let $D$ be a Bregman divergence"),
    # The standard classes
    noun("rays", "class", f"{_CLASS_OF} (positive|negative rays / half lines) {_LINE}",
         classes.standard_class("positive-rays"),
         "Let $H$ be the class of positive rays", "Let $H$ be the class of rays in the plane"),
    noun("signed rays", "class", f"{_CLASS_OF} positive and|or negative rays {_LINE}",
         classes.standard_class("signed-rays"),
         "Let $H$ be the class of positive and negative rays", "Let $H$ be the class of two rays"),
    noun("thresholds", "class", f"{_CLASS_OF} threshold (functions|classifiers) {_LINE}"
         f" / class|set|family of thresholds {_LINE}",
         classes.standard_class("thresholds"),
         "Let $H$ be the class of thresholds", "Let $H$ be the class of thresholds on a circle"),
    noun("intervals", "class", f"{_CLASS_OF} positive intervals {_LINE}"
         f" / class|set|family of all? closed? intervals {_LINE}",
         classes.standard_class("intervals"),
         "Let $H$ be the class of intervals", "Let $H$ be the class of intervals of length one"),
    noun("unions of intervals", "class",
         f"{_CLASS_OF} unions of (at most)? # intervals (on the real? line)?",
         classes.standard_class("unions-of-intervals", 1),
         "Let $H$ be the class of unions of $k$ intervals",
         "Let $H$ be the class of finite unions"),
    noun("rectangles", "class", f"{_CLASS_OF} axis aligned|parallel rectangles|boxes {_SPACE}",
         classes.standard_class("rectangles", 1),
         "Let $H$ be the class of axis-aligned rectangles in the plane",
         "Let $H$ be the class of rectangles in the plane"),
    noun("half-spaces", "class",
         f"{_CLASS_OF} (homogeneous|nonhomogeneous|affine)? (halfspaces|perceptrons / half spaces"
         f" / linear classifiers|separators) (through the origin)? {_SPACE}",
         classes.standard_class("half-spaces", 1),
         r"Let $H$ be the class of half-spaces in $\mathbb{R}^d$",
         r"Let $H$ be the class of half-spaces in $\mathbb{R}^d$ with a margin"),
    noun("half-planes", "class", f"{_CLASS_OF} (halfplanes / half planes)",
         classes.standard_class("half-spaces", 1),
         "Let $H$ be the class of half-planes", "Let $H$ be the class of pairs of half-planes"),
    noun("signed intervals", "class", f"{_CLASS_OF} positive and|or negative intervals {_LINE}",
         classes.standard_class("signed-intervals"),
         "Let $H$ be the class of positive or negative intervals",
         "Let $H$ be the class of positive or negative numbers"),
    noun("singletons", "class", f"class|set|family of all? singletons {_LINE}",
         classes.standard_class("singletons"),
         "Let $H$ be the class of singletons", "Let $H$ be the class of unions of singletons"),
    noun("squares", "class", f"{_CLASS_OF} axis aligned|parallel squares in the plane",
         classes.standard_class("squares", 1),
         "Let $H$ be the class of axis-aligned squares in the plane",
         "Let $H$ be the class of squares in the plane"),
    noun("triangles", "class", "class|set|family of all? triangles in the plane",
         classes.standard_class("convex-polygons", 1),
         "Let $H$ be the class of triangles in the plane",
         "Let $H$ be the class of right triangles in the plane"),
    noun("convex sets", "class", "class|set|family of all? convex sets in the plane",
         classes.standard_class("convex-sets", 1),
         "Let $H$ be the class of convex sets in the plane",
         "Let $H$ be the class of convex sets on the line"),
    noun("boolean functions", "class", f"class|set|family of all boolean functions {_BITS}",
         classes.standard_class("all-boolean-functions", 1),
         "Let $H$ be the class of all Boolean functions on $n$ bits",
         "Let $H$ be a class of Boolean functions on $n$ bits"),
    noun("balls", "class", f"{_CLASS_OF} (balls {_SPACE} / discs|disks|circles in the plane)",
         classes.standard_class("balls", 1),
         "Let $H$ be the class of discs in the plane", "Let $H$ be the class of unit discs"),
    noun("conjunctions", "class", f"{_CLASS_OF} monotone? conjunctions|monomials {_BITS}",
         classes.standard_class("conjunctions", 1),
         "Let $H$ be the class of conjunctions over $n$ variables",
         "Let $H$ be the class of short conjunctions over $n$ variables"),
    noun("parities", "class", f"{_CLASS_OF} parity functions? {_BITS}",
         classes.standard_class("parities", 1),
         "Let $H$ be the class of parities on $n$ bits", "Let $H$ be the class of sparse parities"),
)
# fmt: on
