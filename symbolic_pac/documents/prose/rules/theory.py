"""The less common objects of the theory: regions, shattered sets, random targets, densities."""

from __future__ import annotations

from symbolic_pac.documents.declarations import LEARNER, NARROWING, Declaration, Kind
from symbolic_pac.documents.families import indexed
from symbolic_pac.documents.prose import objects
from symbolic_pac.documents.prose.chance import drawn
from symbolic_pac.documents.prose.subjects import (
    Found,
    Part,
    Rule,
    Said,
    Subject,
    both,
    condition,
    is_a,
    nothing,
    says,
)
from symbolic_pac.kernel.terms import Term, apply, num, var


def _of_its_argument(name: str, subject: Subject, said: Said) -> Found:
    """The words speak of the function's last argument."""
    if len(subject.terms) != 1 or subject.terms[0].args[-1:] != said.values:
        return None
    return [Declaration(Kind.STANDARD, symbol, detail=name) for symbol in subject.symbols]


def _error_region(subject: Subject, said: Said) -> Found:
    return _of_its_argument("error region", subject, said)


def _reconstruction(subject: Subject, said: Said) -> Found:
    return _of_its_argument("reconstruction", subject, said)


def _outcomes(subject: Subject, said: Said) -> Found:
    return _of_its_argument("outcomes", subject, said)


def _named_formula(subject: Subject, _: Said) -> Found:
    return [] if subject.symbols and {*subject.symbols} <= subject.memory.defined else None


def _convention(_: Subject, said: Said) -> Found:
    zero = num(0)
    return [] if said.values == (zero * apply("log", zero), zero) else None


def _over_a_sample(_: Subject, said: Said) -> Found:
    drawn, sample = said.slots
    is_meant = drawn.sign == "sim" and drawn.chain and drawn.chain.sides[-1].term == sample.value
    return [] if is_meant and sample.terms[0].name.startswith("S") else None


def _boosted(_: Subject, said: Said) -> Found:
    """The library's lemma `exponential-loss` proves this bound from the formulas of the update."""
    vote, rounds, index, error = said.values
    if vote.op != "var" or index.op != "var":
        return None
    error, played = indexed(error), apply("range", 1, rounds)
    is_defined = apply("forall", index, played, apply("and", error > 0, error < 1))
    product = apply("prod", index, 1, rounds, 2 * apply("sqrt", error * (1 - error)))
    bound = apply("empirical_risk", vote, var("S")) <= product
    return [
        Declaration(Kind.LEARNED, vote.name),
        Declaration(Kind.UNEXPLAINED, vote.name, detail=NARROWING),
        condition(apply("implies", is_defined, bound)),
    ]


def _deterministic(_subject: Subject, _said: Said) -> Found:
    return [Declaration(Kind.FIXED, LEARNER)]


def _density(subject: Subject, said: Said) -> Found:
    is_ratio = all(term.op == "partial" and term.args[:2] == said.values for term in subject.terms)
    return [] if is_ratio else None


def _product_law(_: Subject, said: Said) -> Found:
    whole, count, *law = said.values
    base = whole.args[:1] if whole.op == "pow" and whole.args[1] == count else ()
    is_meant = [each.op for each in base] == ["set"] if said.has("sign") else law in ([], [*base])
    return [] if base and is_meant else None


def _indicator(_: Subject, said: Said) -> Found:
    shape: Term = said.values[0]
    return (
        [] if shape.op == "indicator" and list(map(repr, said.values[1:])) == ["1", "0"] else None
    )


# fmt: off
ROWS = (
    Rule(Part.CLAUSE, "boosted vote", "",
         "$ be adaboost vote after $ rounds , where round $ have weighted error #", _boosted,
         "Let $g$ be AdaBoost's vote after $T$ rounds, where round $t$ has weighted error $e_t$",
         "Let $g$ be AdaBoost's vote after $T$ rounds, where round $t$ has true error $e_t$"),
    Rule(Part.NOUN, "region", "set", "region", is_a(Kind.SET),
         "Let $R$ be a region", "Let $R$ be a thin region"),
    Rule(Part.NOUN, "error region", "set",
         "set of examples|points|instances (on which / where) $ (err / make a mistake / be wrong)"
         " / error region of $", _error_region,
         "Let $W(h)$ be the error region of $h$", "Let $W(h)$ be the error region of $g$"),
    Rule(Part.NOUN, "what a law can draw", "set",
         "set of values|outcomes that a draw from # can take", _outcomes,
         "Here $V(P)$ is the set of values that a draw from $P$ can take",
         "Here $V(P)$ is the set of values that a draw from $Q$ can take"),
    Rule(Part.NOUN, "reconstruction", "hypothesis",
         "hypothesis (that a fixed rule build|construct / reconstructed|rebuilt|decompressed) from"
         " the? examples|points (at / indexed by / with indices in) $", _reconstruction,
         r"Let $\rho(S, I)$ be the hypothesis reconstructed from the examples indexed by $I$",
         r"Let $\rho(S, I)$ be the hypothesis reconstructed from the examples outside $I$"),
    Rule(Part.NOUN, "query", "hypothesis", "(statistical|adaptive|random)* query",
         both(says(Kind.STANDARD, "query"), says(Kind.LEARNED)),
         "Let $g$ be a statistical query", "Let $g$ be a membership query"),
    Rule(Part.CLAUSE, "mean over a sample", "",
         "(a|the) mean|expectation over|for = be (the|a) average over (the examples of|in)? $",
         _over_a_sample,
         r"Here the expectation over $z \sim S$ is an average over $S$",
         r"Here the expectation over $z \sim S$ is an average over $T$"),
    Rule(Part.NOUN, "class of targets", "class", "class|set|family of target (concepts|functions)?",
         is_a(Kind.CLASS),
         "Let $C$ be a class of targets", "Let $C$ be a class of noisy targets"),
    Rule(Part.NOUN, "output for a target", "hypothesis",
         "learner|algorithm output on $ ,? labelled by (the target / _)", objects.learned,
         "Let $g$ be the learner's output on $S$ labelled by $c$",
         "Let $g$ be the learner's output on $S$ labelled by an adversary"),
    Rule(Part.NOUN, "random target", "hypothesis",
         "random member|target|concept|function of|in|from $ whose labels|values on $ be"
         " independent fair coin (flips|tosses)?",
         both(is_a(Kind.RANDOM), says(Kind.LAW, "random labels")),
         "Let $c$ be a random concept in $C$ whose labels on $X$ are independent fair coin flips",
         "Let $c$ be a random concept in $C$ whose labels on $X$ are biased coin flips"),
    Rule(Part.NOUN, "density", "function",
         "(density / radon nikodym derivative) of $ with respect to $", _density,
         r"Here $\frac{dQ}{dP}$ is the density of $Q$ with respect to $P$",
         r"Here $\frac{dQ}{dP}$ is the density of $P$ with respect to $Q$"),
    Rule(Part.NOUN, "a formula's name", "function",
         "binary (relative entropy / kl divergence) / inverse of the binomial tail"
         " / binomial tail inverse|inversion / exponential moment"
         " / true? mean of a query (on a sample)? / error|risk against (a|the target / _) (on _)?",
         _named_formula,
         r"Let $\xi = \mathbb{E}[e^X]$ be the exponential moment",
         r"Let $\xi$ be the exponential moment"),
    Rule(Part.CLAUSE, "zero times its logarithm", "",
         "# be (taken|understood|defined (to be / as) / read as) #", _convention,
         r"Here $0 \ln 0$ is taken to be 0", r"Here $0 \ln 0$ is taken to be 1"),
    Rule(Part.QUALITY, "a sample from a law", "sample", "from $", drawn,
         "Let $S$ be a sample of size $m$ from $D$", "Let $S$ be a sample from near $D$"),
    Rule(Part.QUALITY, "countable", "unknown set class", "countable", says(Kind.COUNTABLE),
         "Let $H$ be a countable class", "Let $H$ be a locally countable class"),
    Rule(Part.QUALITY, "deterministic learner", "learner", "deterministic", _deterministic,
         "Let the learner be deterministic", "Let the learner be nearly deterministic"),
    Rule(Part.QUALITY, "a sample apart", "sample",
         "independent of (everything|all else / the first (one|sample)?)", nothing,
         "Let $S'$ be a second sample, independent of the first",
         "Let $S'$ be a second sample, independent of the first half"),
    Rule(Part.VERB, "shatters a set", "unknown class", "shatter (the set)? #", says(Kind.SHATTERS),
         "Let $H$ shatter $X$", "Let $H$ shatter half of $X$"),
    Rule(Part.CLAUSE, "product law", "",
         "# be the product? law|distribution of # independent"
         " (draws|examples|samples (from #)? / fair|random|uniform signs)", _product_law,
         "Here $D^m$ is the law of $m$ independent draws from $D$",
         "Here $D^m$ is the law of $n$ independent draws from $D$"),
    Rule(Part.CLAUSE, "what an indicator is", "",
         "# be|equal # if|when its|the condition|argument|event (hold / be true) ,? and #"
         " (otherwise / if not)", _indicator,
         r"Here $\mathbf{1}[A]$ is 1 if its argument is true, and 0 otherwise",
         r"Here $\mathbf{1}[A]$ is 0 if its argument is true, and 1 otherwise"),
)
# fmt: on
