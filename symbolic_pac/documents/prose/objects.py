"""What the rules mean that speak of hypotheses, losses and functions."""

from __future__ import annotations

from dataclasses import replace

from symbolic_pac.documents.declarations import (
    CLASS,
    EVERYTHING,
    HYPOTHESIS,
    LOSS,
    SAMPLE,
    Declaration,
    Kind,
)
from symbolic_pac.documents.families import family_of, flat, is_member, symbol_of
from symbolic_pac.documents.prose import quantities
from symbolic_pac.documents.prose.chance import (
    frequency,
    independent,
    is_family,
    jointly,
)
from symbolic_pac.documents.prose.subjects import (
    Found,
    Meaning,
    Mode,
    Said,
    Sort,
    Subject,
    condition,
    says,
    varies,
)
from symbolic_pac.documents.prose.tokens import RELATION, SYMBOL, Token, is_name
from symbolic_pac.kernel.language import UNIVERSE
from symbolic_pac.kernel.terms import Term, apply, call, num, var


def independent_of(subject: Subject, said: Said) -> Found:
    """Of a hypothesis, it means that it is fixed."""
    memory = subject.memory
    other = said.values[0] if said.values else memory.named(Sort.SAMPLE, "S")
    is_sample = not said.values or memory.sort_of(other) is Sort.SAMPLE
    if is_sample and subject.sort not in (Sort.SAMPLE, Sort.RANDOM, Sort.EVENT):
        return says(Kind.FIXED)(subject, Said((), ()))
    if memory.sort_of(other) is Sort.HYPOTHESIS and subject.sort is Sort.SAMPLE:
        return says(Kind.HELD_OUT)(subject, Said((), ()))
    if subject.sort not in (Sort.SAMPLE, Sort.RANDOM, Sort.EVENT, Sort.UNKNOWN, Sort.VECTOR):
        return [] if subject.sort is Sort.NUMBER and said.values else None
    if said.has("everything else rest other"):
        return independent(subject, said) if any(map(is_family, subject.terms)) else None
    whole = (*subject.terms, other)
    are_apart = all(symbol_of(t) in memory.independent for t in whole if is_family(t))
    if len(subject.terms) != 1 or not are_apart or not is_name(other):
        return None
    is_chance = subject.sort is not Sort.UNKNOWN or subject.terms[0].name[:1] in "UVWXYZ"
    joint = replace(subject, terms=whole, listed=True)
    return jointly(Kind.INDEPENDENT, joint, False) if is_chance else None


_PARAMETERS = {*"BCGKLMRd", "delta", "eps", "gamma", "rho", "sigma", "lambda", "beta"}
_POINTS = frozenset({"x_", "y_", "z_", "a_", "v_"})


def fixed(subject: Subject, said: Said) -> Found:
    """To fix what was learned changes nothing, unless the words say that it comes first."""
    is_input = subject.sort is Sort.UNKNOWN or {"test", "point"} <= subject.words
    if said.words == ("fix",) and subject.symbols in (["x"], ["x_0"]) and is_input:
        return says(Kind.FIXED)(subject, said)
    if "point" in subject.words and not any(map(varies, subject.terms)):
        return None
    if subject.sort not in (Sort.HYPOTHESIS, Sort.CLASS, Sort.DISTRIBUTION, Sort.FUNCTION):
        is_chance = subject.sort in (Sort.SAMPLE, Sort.RANDOM)
        is_listed = subject.mode is Mode.ASSUMED and any(map(varies, subject.terms))
        is_first = said.has("before") or (is_listed and _POINTS.issuperset(subject.symbols))
        is_chance |= not is_first and any("_hat" in name for name in subject.names)  # an estimate
        is_first |= subject.mode is Mode.SUPPOSED and all(  # "for fixed B and d", as n grows
            x.op == "var" and x.name in _PARAMETERS for x in subject.terms
        )
        return None if is_chance else says(Kind.FIXED)(subject, said) if is_first else []
    is_old = len(said.words) == 1 and not subject.new
    is_learned = any(name in subject.memory.learned or "_S" in name for name in subject.names)
    is_learned |= (
        HYPOTHESIS in subject.memory.learned and "$" not in subject.words and not subject.new
    )
    return [] if is_old and is_learned else says(Kind.FIXED)(subject, Said((), ()))


def learned(subject: Subject, said: Said) -> Found:
    samples = [term for term in said.values if subject.memory.sort_of(term) is Sort.SAMPLE]
    found = [Declaration(Kind.LEARNED, name, tuple(samples[:1])) for name in subject.names]
    if said.has("erm minimisation minimiser"):
        found += [Declaration(Kind.MINIMISER, name, detail="training") for name in subject.names]
    if said.has("consistent"):
        found += [Declaration(Kind.CONSISTENT, name) for name in subject.names]
    if said.has("over") and said.has("class") and said.values:
        kinds = (Kind.CLASS, *[Kind.FINITE] * said.has("finite"))
        found += [Declaration(kind, symbol_of(flat(said.values[-1]))) for kind in kinds]
    if subject.sort is Sort.CLASS:
        found.append(Declaration(Kind.DEPARTURE, CLASS))
    return found or None


def minimiser(subject: Subject, said: Said) -> Found:
    score = said.values[0] if said.values else None
    if said.words == ("minimiser",) and "its" in subject.words and subject.memory.regular:
        score = var(subject.memory.regular[-1])
    elif said.words == ("minimiser",):
        return [] if RELATION in subject.words or SYMBOL in subject.words else None
    if score is not None and score.op not in ("risk", "empirical_risk") and not is_name(score):
        return None
    name = score.name if score else ""
    is_training = said.has("training empirical in-sample") or said.words[-3:-1] == ("in", "sample")
    is_training |= name in ("L_S", "err_S", "E_in") or "_hat" in name
    is_training |= score is not None and score.op == "empirical_risk"
    is_true = said.has("true population expected generalisation best") or name in ("L_D", "err_D")
    is_true |= said.words[1:3] == ("the", "risk")
    if is_training:
        return learned(subject, Said(("erm",), ()))
    if is_true or (score is not None and score.op == "risk"):
        return [
            Declaration(kind, symbol, detail=detail)
            for symbol in subject.symbols
            for kind, detail in ((Kind.MINIMISER, "true"), (Kind.FIXED, ""))
        ] or None
    if score is None or len(subject.terms) != 1:
        return None
    x = score.args[0] if score.op == "call" and len(score.args) == 1 else var("x")
    if x.op != "var" or (score.op == "call" and len(score.args) != 1):
        return None
    optimum = apply("argmin", x, UNIVERSE, Term("call", (x,), score.name))
    return says(Kind.MINIMISER, "", optimum)(subject, said)


def minimiser_over(subject: Subject, said: Said) -> Found:
    """With no function named, it is "its minimiser"."""
    *named, region = said.values
    scores = named or [var(x) for x in subject.memory.regular[-1:] if "its" in subject.words]
    if not scores:
        return None
    score = Token(SYMBOL, 0, 0, value=scores[0])
    found = minimiser(subject, Said(said.words, (score,)))
    if (
        not found
        or not found[0].terms
        or quantities.on_all_numbers(subject, Said((), said.slots[-1:])) is not None
    ):
        return found
    optimum = found[0].terms[0]
    within = Term(optimum.op, (optimum.args[0], region, optimum.args[2]))
    return [replace(found[0], terms=(within,))] if region.op == "var" else None


def on_a_finite_set(subject: Subject, said: Said) -> Found:
    laws = [Declaration(Kind.DISTRIBUTION, name, said.values) for name in subject.symbols]
    x, points = var("x"), said.values[0]
    for mass in (Term("call", (x,), name) for name in subject.symbols):
        facts = (
            apply("eq", apply("sum_over", x, points, mass), 1),
            apply("forall", x, points, mass >= 0),
        )
        laws += [Declaration(Kind.CONDITION, terms=(fact,)) for fact in facts]
    return laws + [Declaration(kind, said.values[0].name) for kind in (Kind.SET, Kind.FINITE)]


def minimised(subject: Subject, said: Said) -> Found:
    """As in "the minimiser w of F"."""
    return minimiser(subject, said) if "minimiser" in subject.words else None


def has_minimiser(subject: Subject, said: Said) -> Found:
    if len(subject.terms) != 1:
        return None
    function = Token(SYMBOL, 0, 0, value=subject.terms[0])
    return minimiser(replace(subject, terms=said.values, sort=Sort.UNKNOWN), Said((), (function,)))


def labels(subject: Subject, said: Said) -> Found:
    """Where no symbol is named, the labels are the y."""
    (values,) = said.values
    values = (
        apply("set", -values.args[-1], values.args[-1]) if values.op == "plus_minus" else values
    )
    named = subject.memory.nouns.get("label", (var("y"), call("y_", var("i"))))
    named += (call("h", var("x")), call("h_", var("t"), var("x"))) * said.has("prediction")
    found = quantities.within(replace(subject, terms=named), values) if values.op == "set" else None
    return found and [replace(each, claimed=True) for each in found]


def projection(subject: Subject, _: Said) -> Found:
    return [] if all(name.startswith("Pi") for name in subject.symbols) else None


def gradient(subject: Subject, said: Said) -> Found:
    function, point = said.values
    if len(subject.terms) != 1 or not subject.symbols or any(slot.sign for slot in said.slots):
        return None
    meant = (subject.terms[0], call(f"∇{flat(function).name}", point))
    name = subject.symbols[0]
    return [Declaration(Kind.VECTOR, name), Declaration(Kind.DEFINITION, name, meant)]


def basis(subject: Subject, _: Said) -> Found:
    names = {family_of(name) for name in subject.symbols}
    if len(names) != 1 or not (name := names.pop()).endswith("_"):
        return None
    i, j = var("i"), var("j")
    meant = (call(name, i, j), apply("indicator", apply("eq", i, j)))
    return [Declaration(Kind.VECTOR, name), Declaration(Kind.DEFINITION, name, meant)]


def elementary(_: Subject, said: Said) -> Found:
    """A formula stands for a known function only if it calls none of the author's."""
    return None if SYMBOL in said.words else []


def standard(name: str) -> Meaning:
    """A function under the author's own name. A plain letter is one of its values."""

    def meaning(subject: Subject, said: Said) -> Found:
        found: list[Declaration] = []
        for term in filter(is_name, subject.terms):
            one, symbol = replace(subject, terms=(term,)), symbol_of(term)
            is_function = term.op == "call" and not is_member(term)
            is_function |= symbol.partition("_")[0] in ("L", "R", "err", "E", "Pi", "er")
            if "risk" not in name or is_function:
                of = tuple(t for t in said.values if subject.memory.sort_of(t) is Sort.CLASS)
                found.append(Declaration(Kind.STANDARD, symbol, of, name))
            elif symbol.endswith("_hat") and term.op == "var":
                found += frequency(one, said) or ()
            else:
                found += quantities.share(one, said) or ()
        return found

    return meaning


def has_error(subject: Subject, said: Said) -> Found:
    sample = subject.memory.named(Sort.SAMPLE, "S")
    op, level = quantities.relation_in(said), said.values[-1] if said.values else num(0)
    if not subject.terms:  # "a classifier has error p" names no classifier
        is_value = op == "eq" and level.op == "var" and "every" not in said.words
        return quantities.share(replace(subject, terms=(level,)), said) if is_value else None
    if not said.has("training empirical"):
        return [condition(apply(op, apply("risk", h), level)) for h in subject.terms]
    found = [condition(apply(op, apply("empirical_risk", h, sample), level)) for h in subject.terms]
    return found + [Declaration(Kind.LEARNED, name) for name in subject.symbols]


def is_regular(name: str) -> Meaning:
    """Convex, Lipschitz and the like. A set can be convex too, which no declaration says."""

    def meaning(subject: Subject, said: Said) -> Found:
        is_set = any(t.op == "var" and t.name[0] in "ABCDKSUVWXZT" for t in subject.terms)
        if (subject.sort is Sort.UNKNOWN and is_set) or not subject.names:
            return None
        values, argument = said.values, said.values[:0]
        if said.has("in") and values:
            values, argument = values[:-1], values[-1:]
        if name in ("convex", "concave", "differentiable"):
            values = (num(0),) * len(argument)
        elif not values:
            return None
        found = says(Kind.PROPERTY, name, *values, *argument)(subject, Said((), ()))
        departs = subject.sort is Sort.LOSS and name != "lipschitz"
        return found and found + [Declaration(Kind.DEPARTURE, LOSS)] * departs

    return meaning


def loss(subject: Subject, _: Said) -> Found:
    """A function, or one of its values."""
    values = [name for name in subject.symbols if name[0] in "XYZ"]
    return [
        Declaration(Kind.UNEXPLAINED, name) for name in values if name not in subject.memory.ranged
    ]


def loss_in_range(subject: Subject, said: Said) -> Found:
    return quantities.in_range(Subject(subject.memory, subject.mode, (), Sort.LOSS), said)


def other_loss(subject: Subject, _: Said) -> Found:
    loss = replace(subject, sort=Sort.LOSS)
    return [
        Declaration(kind, name)
        for name in loss.names
        for kind in (Kind.DEPARTURE, Kind.UNEXPLAINED)
    ]


def replaced(subject: Subject, said: Said) -> Found:
    return says(Kind.REPLACED)(subject, said) if len(subject.terms) == 1 else None


def log_base(_: Subject, said: Said) -> Found:
    base = repr(said.values[-1]) if said.has("base") else "e" if said.has("natural") else "2"
    return [Declaration(Kind.LOG_BASE, "log", detail=base)] if base in ("e", "2", "10") else None


def about(kind: Kind) -> Meaning:
    """For the symbols and topics that the words list, or else for everything."""
    return lambda _, said: [Declaration(kind, name) for name in _listed(said) or [EVERYTHING]]


def _listed(said: Said) -> list[str]:
    topics = {"sample": SAMPLE, "loss": LOSS, "class": CLASS, "hypothesis": HYPOTHESIS}
    names = [name for slot in said.slots for name in sorted(slot.symbols)]
    return names + [topics[word] for word in said.words if word in topics]
