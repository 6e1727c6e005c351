"""What the rules mean that speak of random variables, events and samples."""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations

from symbolic_pac.documents.declarations import (
    APART,
    SAMPLE,
    Declaration,
    Kind,
)
from symbolic_pac.documents.families import indexed, is_member, symbol_of
from symbolic_pac.documents.prose import counts, quantities
from symbolic_pac.documents.prose.subjects import (
    Found,
    Meaning,
    Said,
    Sort,
    Subject,
    condition,
    if_defined,
    says,
)
from symbolic_pac.documents.prose.tokens import SYMBOL, Token, is_name
from symbolic_pac.kernel.terms import Term, apply, num, var


def is_family(term: Term) -> bool:
    return is_name(term) and symbol_of(term).endswith("_")


def _of_the_sample(subject: Subject) -> bool:
    return subject.paired or (
        subject.sort is Sort.SAMPLE and not any(map(is_family, subject.terms))
    )


def jointly(kind: Kind, subject: Subject, within_each: bool) -> Found:
    terms, names = subject.terms, subject.symbols
    if len(set(names)) < len(terms):
        return None  # "X_i and X_j" speaks of pairs
    if any(term.op == "call" and not is_family(term) for term in terms):
        return None  # and "f(x) and g(x)" of values, which no declaration names
    if subject.paired:
        return [Declaration(kind, SAMPLE), *(examples(subject, Said((), ())) or ())]
    if _of_the_sample(subject) and (within_each or len(terms) < 2):
        return [Declaration(kind, name) for name in subject.names]
    families = sum(map(is_family, terms))
    if (len(terms) < 2 and not families) or (families and len(terms) > 1 and not subject.listed):
        return None  # "X_i and Y_i" may speak of each i alone
    listed = tuple(indexed(term) if is_family(term) else term for term in terms)
    is_apart = families > 1 and not subject.words.isdisjoint(("two", "sequence", "sample"))
    is_open = kind is Kind.IDENTICAL or (
        within_each and subject.words.isdisjoint(("independent", "sample"))
    )
    detail = APART if is_apart and is_open else ""
    found = [Declaration(kind, name, listed, detail) for name in names]
    if subject.sort in (Sort.UNKNOWN, Sort.NUMBER, Sort.HYPOTHESIS):
        are_events = all(name[0] in "ABE" for name in names)
        found += [Declaration(Kind.RANDOM, name) for name in names if not are_events]
    return found


def independent(subject: Subject, said: Said) -> Found:
    if said.has("iid identically"):
        parts = [jointly(kind, subject, True) for kind in (Kind.INDEPENDENT, Kind.IDENTICAL)]
        return None if None in parts else [each for part in parts for each in part or ()]
    return jointly(Kind.INDEPENDENT, subject, False)


def copies(subject: Subject, said: Said) -> Found:
    whole = replace(subject, terms=(*subject.terms, *said.values), sort=Sort.UNKNOWN, listed=True)
    if any(subject.memory.sort_of(term) is Sort.SAMPLE for term in whole.terms):
        return [Declaration(Kind.SAMPLE, name) for name in whole.symbols]
    if any(map(is_family, said.values)) and said.values[0].name not in subject.memory.independent:
        return None  # copies of the members of a family are independent only if those are
    found = independent(whole, Said(("iid",), ()))
    moments = integrable(replace(whole, sort=Sort.RANDOM), said) if said.has("integrable") else []
    return found and found + (moments or [])


def identical(subject: Subject, _: Said) -> Found:
    return jointly(Kind.IDENTICAL, subject, False)


def differences(subject: Subject, said: Said) -> Found:
    (slot,) = said.slots
    if slot.sign:  # the constants are worked out, and not assumed
        return if_defined(subject, said)
    change = said.values[0]
    return says(Kind.DIFFERENCES, "", change)(subject, said)


def tested(subject: Subject, said: Said) -> Found:
    size = counts.sample_size(replace(subject, terms=said.values), said) or []
    return [Declaration(Kind.HELD_OUT, SAMPLE), *size]


def its_moment(subject: Subject, said: Said) -> Found:
    last = subject.memory.last
    kind = Kind.VARIANCE if said.has("variance") else Kind.MEAN
    return moment(kind)(last, said) if last else None


def examples(subject: Subject, said: Said) -> Found:
    """A sample, or the family that lists it."""
    members = tuple(indexed(term) for term in subject.terms if is_family(term))
    ends = subject.memory.spans.get(symbol_of(members[0])) if members else None
    if members and ends and subject.listed:
        size = replace(subject, terms=ends[1:] if ends[0] == num(1) else ())
        return [
            Declaration(Kind.ENTRIES, SAMPLE, members),
            *(counts.sample_size(size, said) or ()),
        ]
    is_whole = said.has("sample set data dataset sequence") and not subject.paired
    names = [name for name in subject.symbols if name[0].isupper()] if is_whole else []
    kinds = (Kind.SAMPLE, Kind.HELD_OUT) if said.has("test holdout held hold") else (Kind.SAMPLE,)
    return [Declaration(kind, name) for name in names for kind in kinds]


def examples_counted(subject: Subject, said: Said) -> Found:
    found = counts.counted(subject, said)
    if found is None:
        return None
    found += examples(subject, Said((), ())) or ()
    if said.has("fresh test") and subject.memory.learned:
        found.append(Declaration(Kind.HELD_OUT, SAMPLE, claimed=True))
    return found + (independent(subject, said) or [] if said.has("iid independent") else [])


def random(subject: Subject, _: Said) -> Found:
    is_plain = subject.sort is Sort.SAMPLE
    return [] if is_plain else [Declaration(Kind.RANDOM, name) for name in subject.symbols] or None


def bias(subject: Subject, said: Said) -> Found:
    """Of a coin. Other laws have parameters too."""
    return law("bernoulli")(subject, said) if "coin" in subject.words else None


def sub_gaussian(subject: Subject, said: Said) -> Found:
    """Authors put either the scale or its square in front."""
    if not said.values:
        return [] if "proxy" in subject.words else None
    (scale,) = said.values
    is_square = scale.op == "pow" and scale.args[1] == num(2)
    if not is_square and scale not in (var("sigma"), num(1)):
        return None
    return law("sub-gaussian", scale if is_square else scale**2)(subject, Said((), ()))


def integrable(subject: Subject, said: Said) -> Found:
    is_random = subject.sort is Sort.RANDOM or not subject.words.isdisjoint(("iid", "independent"))
    if said.has("bounded") and subject.sort is Sort.FUNCTION:  # as it is in every finite model
        return [] if subject.words <= {"a", "any", "bounded", "function", "measurable"} else None
    if said.has("bounded") and (not is_random or subject.sort is Sort.LOSS):
        return None
    order = num(2) if said.has("square bounded") else num(1)
    return says(Kind.MOMENT, "", order)(subject, Said((), ()))


def disjoint(subject: Subject, _: Said) -> Found:
    if len(subject.terms) < 2 or any(map(is_family, subject.terms)):
        return None
    pairs = combinations(subject.terms, 2)
    return [condition(apply("eq", apply("pr", apply("intersection", *pair)), 0)) for pair in pairs]


def uncorrelated(subject: Subject, _: Said) -> Found:
    if len(subject.terms) < 2 or any(x.op != "var" or is_family(x) for x in subject.terms):
        return None
    # It introduces neither: their laws may stand in a question that the text does not repeat.
    found = [Declaration(Kind.MOMENT, name, (num(2),)) for name in subject.symbols]
    for x, y in combinations(subject.terms, 2):
        product = apply("expect", x) * apply("expect", y)
        found.append(condition(apply("eq", apply("expect", x * y), product)))
    return found


def not_random(subject: Subject, said: Said) -> Found:
    """What is random or learned may be called so under a condition, which this would lose."""
    memory, names = subject.memory, [symbol_of(x) for x in said.values]
    is_chance = any(memory.sort_of(x) in (Sort.RANDOM, Sort.SAMPLE) for x in said.values)
    is_learned = any(x in memory.learned or "_hat" in x or "_S" in x for x in names)
    if is_chance or is_learned or not all(map(is_name, said.values)):
        return None
    return [Declaration(Kind.FIXED, name) for name in names]


def has_total(subject: Subject, said: Said) -> Found:
    if len(subject.terms) != 1 or not subject.listed:
        return None
    family = Token(SYMBOL, 0, 0, terms=subject.terms)
    whole = replace(subject, terms=said.slots[0].terms, words=frozenset({"their"}))
    return total(whole, Said(said.words, (family,)))


def event(subject: Subject, said: Said) -> Found:
    formula = formula_in(said)
    if not subject.terms:
        return []
    if formula is None or len(subject.symbols) != 1:
        return None
    name = subject.symbols[0]
    return [
        Declaration(Kind.EVENT, name),
        Declaration(Kind.DEFINITION, name, (subject.terms[0], formula)),
    ]


def listed(subject: Subject, _: Said) -> Found:
    return [] if subject.terms and all(map(is_family, subject.terms)) else None


def if_identical(subject: Subject, _: Said) -> Found:
    return None if subject.memory.declared.isdisjoint((Kind.IDENTICAL, "signs")) else []


def sized(subject: Subject, said: Said) -> Found:
    """As in "of size m" and "of m i.i.d. examples"."""
    size = said.values[-1]
    if said.has("distinct") and subject.terms and quantities.relation_in(said) == "eq":
        return [condition(apply("card", term) >= size) for term in subject.terms]
    if subject.sort is not Sort.SAMPLE:
        return counts.class_size(subject, said) if subject.terms or subject.names else None
    if quantities.relation_in(said) != "eq":
        return None
    found = [Declaration(Kind.SAMPLE, name, (size,)) for name in subject.symbols]
    found += counts.sample_size(replace(subject, terms=(size,)), said) or ()
    is_iid = said.has("iid independent")
    return found + (independent(subject, said) or [] if is_iid else [])


def drawn(subject: Subject, said: Said) -> Found:
    law = said.values[0] if said.values else None
    if law is not None and law.op == "call":
        return None
    found = independent(subject, said) if said.has("iid independently") else []
    if found is None or law is None:
        return found
    if law.op == "pow" and subject.sort is Sort.SAMPLE:
        law, size = law.args
        found += [Declaration(Kind.SAMPLE, name, (size,)) for name in subject.symbols]
    names = [SAMPLE] if subject.paired else subject.names
    if subject.memory.sort_of(law) in (Sort.SET, Sort.CLASS) or not is_name(law) or not names:
        return None
    return found + [Declaration(Kind.LAW, name, (law,), "drawn from") for name in names]


def law(name: str, *terms: Term) -> Meaning:
    def meaning(subject: Subject, said: Said) -> Found:
        values = list(map(quantities.as_range, said.values))
        given = (num(1, 2),) if name == "bernoulli" and said.has("fair") else terms or tuple(values)
        sort = [] if subject.sort is Sort.DISTRIBUTION else [Kind.RANDOM]
        if len(subject.symbols) < len(subject.terms) or not subject.terms:
            return None
        return [
            *(Declaration(kind, symbol) for symbol in subject.symbols for kind in sort),
            *(Declaration(Kind.LAW, symbol, given, name) for symbol in subject.symbols),
        ]

    return meaning


def uniform_on(subject: Subject, said: Said) -> Found:
    """On a set that has a size and no name. "Of them" makes it part of the last such set."""
    whole = subject.memory.nouns.get("support")
    if (
        len(subject.symbols) != 1
        or subject.terms[0].name[0] in "XYZ"
        or (said.has("them") and not whole)
    ):
        return None
    name = subject.symbols[0]
    support = var(f"supp_{name}")
    subject.memory.nouns.setdefault("support", (support,))
    return [
        Declaration(Kind.DISTRIBUTION, name),
        Declaration(Kind.LAW, name, (support,), "uniform"),
        Declaration(Kind.FINITE, support.name),
        condition(apply("eq", apply("card", support), said.values[0])),
        *(condition(apply("subseteq", support, each)) for each in whole or () if said.has("them")),
    ]


def moment(kind: Kind, *terms: Term) -> Meaning:
    """The mean or the variance. Of an expression it is a formula."""
    op = "expect" if kind is Kind.MEAN else "variance"

    def meaning(subject: Subject, said: Said) -> Found:
        value, relation = (terms or said.values)[-1], quantities.relation_in(said)
        found: list[Declaration] = []
        for term in subject.terms:
            if is_name(term) and relation == "eq":
                found.append(Declaration(kind, symbol_of(term), (value,)))
            else:
                found.append(condition(apply(relation, apply(op, term), value)))
        return found or None

    return meaning


def total(subject: Subject, said: Said) -> Found:
    """Their sum, or their average."""
    family = indexed(said.slots[0].terms[0]) if said.slots else subject.memory.family
    ends = subject.memory.spans.get(family.name) if family else None
    if not subject.terms or subject.words.isdisjoint(("their", "sample", "empirical", "of")):
        return None
    if not (family and ends and is_member(family) and family.args[0].op == "var"):
        return None
    whole = apply("sum", family.args[0], *ends, family)
    if len(subject.terms) != 1 or subject.terms[0].op != "var" or ends[1].op == "infinity":
        return None
    if not said.has("sum") and ends[0] != num(1):
        return None
    value = whole if said.has("sum") else whole / ends[1]
    return [Declaration(Kind.DEFINITION, subject.symbols[0], (subject.terms[0], value))]


def moment_of(subject: Subject, said: Said) -> Found:
    """As in "mu is the mean of X". The mean of a list is its average."""
    if said.slots[0].span:
        return total(subject, said) if said.has("mean") else None
    if len(subject.terms) != 1 or subject.memory.sort_of(said.values[0]) is not Sort.RANDOM:
        return quantities.described(subject, said)
    kind = Kind.VARIANCE if said.has("variance") else Kind.MEAN
    return [Declaration(kind, symbol_of(said.values[0]), subject.terms)]


def formula_in(said: Said) -> Term | None:
    chain = said.slots[-1].chain
    links = [link.readings.first for link in chain.links if link.readings] if chain else []
    if not chain or not links or len(links) < len(chain.links):
        return None
    return links[0] if len(links) == 1 else apply("and", *links)


def indicator(subject: Subject, said: Said) -> Found:
    formula = formula_in(said) if said.slots else None
    if formula is not None and len(subject.symbols) == 1:
        meant = (subject.terms[0], apply("indicator", formula))
        return [Declaration(Kind.DEFINITION, subject.symbols[0], meant)]
    found = law("bernoulli")(subject, Said((), ())) or []
    return found + [Declaration(Kind.DESCRIBED, name) for name in subject.symbols]


def frequency(subject: Subject, said: Said) -> Found:
    if list(subject.symbols) == ["nu"]:  # as in Learning from Data
        return law("frequency", var("mu"))(subject, said)
    if [name.endswith("_hat") for name in subject.symbols] != [True]:
        return quantities.share(subject, said)
    return law("frequency", var(subject.symbols[0].removesuffix("_hat")))(subject, said)
