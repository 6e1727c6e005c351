"""Laws that have names, as a prior and a posterior do: means over them, densities, divergences."""

from __future__ import annotations

from symbolic_pac.documents.declarations import CLASS, Kind
from symbolic_pac.documents.families import flat, symbol_of
from symbolic_pac.documents.symbols import samples
from symbolic_pac.documents.symbols.chance.draws import Draw
from symbolic_pac.documents.symbols.chance.scripts import Average, averages_in, is_listed
from symbolic_pac.documents.symbols.classes import default_class
from symbolic_pac.documents.symbols.translation import TOP, Place, Rule, Translator
from symbolic_pac.kernel.language import equal, finite, forall, subset, total
from symbolic_pac.kernel.operators import Sort, sorted_name
from symbolic_pac.kernel.terms import Term, apply, call, joined, subterms, var
from symbolic_pac.theory import written as say
from symbolic_pac.theory.remembering import remembered

_DIVERGENCES = ("KL", "D_KL")


@remembered
def _laws(written: Term) -> frozenset[str]:
    """Those that something is drawn from here, or that a divergence compares."""
    drawn = [d.args[1] for each in averages_in(written) for d in each.own if d.op == "sim"]
    drawn += [x for part in subterms(written) if part.name in _DIVERGENCES for x in part.args]
    return frozenset(each.name for each in drawn if each.op == "var")


def law(translator: Translator, written: Term, place: Place) -> Term:
    named = flat(written)
    name, args = sorted_name(named.name, Sort.LAW), [translator.term(x, place) for x in named.args]
    translator.met[symbol_of(named)] = named
    for variable, _ in place.scope:
        if variable.name in (named.name, *named.name.split("_")[1:]):
            return call(name, variable, *args)  # it varies with the binder
    if samples.is_learned(translator.view, named.name):
        return say.random(name, *args, *(s for source, s in place.drawn if source == "S"))
    return call(name, *args) if args else var(name)


def drawn(translator: Translator, draw: Term, place: Place) -> Draw:
    """For `h ~ Q`, or `h in H` uniformly."""
    x, source = draw.args
    if draw.op == "member":
        found = apply("uniform", translator.collection(source, place))
    elif is_listed(source) and translator.view.said(source.name, Kind.SAMPLE, Kind.ENTRIES):
        found = samples.as_law(translator, source, place)
    else:
        is_named = source.op in ("var", "call") and not source.args
        found = law(translator, source, place) if is_named else translator.unknown(source, place)
    return Draw(var(translator.sorted(x.name)), found)


def _is_by_masses(translator: Translator) -> bool:
    """Whether the step adds up the masses of a law."""
    laws = _laws(translator.written)
    sums = [part for part in subterms(translator.premises.goal) if part.op == "sum_over"]
    return any(part.op == "call" and part.name in laws for each in sums for part in subterms(each))


def as_sum(translator: Translator, each: Average, place: Place) -> Term | None:
    """Then a mean over that law is a sum, too."""
    if len(each.own) != 1 or each.named or each.conditions or each.op != "expect":
        return None
    (x, source), view = each.own[0].args, translator.view
    values = default_class(view)
    is_finite = view.said(values.name, Kind.FINITE) or view.said(CLASS, Kind.FINITE)
    if source.op != "var" or not is_finite or not _is_by_masses(translator):
        return None
    values = translator.collection(values, TOP)
    mass = translator.term(call(source.name, x), place.inside(x, values))
    for formula in (finite(values), forall(x, values, mass >= 0), equal(total(x, values, mass), 1)):
        translator.wherever(TOP, formula)
    is_partial = any(part.name == source.name for part in subterms(each.body))
    values = subset(x, values, mass > 0) if is_partial else values
    return total(x, values, mass * translator.term(each.body, place.inside(x, values)))


def _compared(translator: Translator, laws: tuple[Term, ...], place: Place) -> tuple[Term, Term]:
    first, second = laws
    ours, theirs = (law(translator, each, place) for each in (first, second))
    words = f"the divergence of {first.name} from {second.name} is finite"
    translator.by_convention(translator.everywhere(place, apply("posterior", ours, theirs)), words)
    return ours, theirs


def named(translator: Translator, term: Term, place: Place) -> Term | None:
    """A divergence. The mass of one point is not tied to its law, unless means are sums."""
    if term.name in _DIVERGENCES and [each.op for each in term.args] == ["var", "var"]:
        are_laws = all(x.name[0] in "PQ" or x.name in ("rho", "pi") for x in term.args)
        if are_laws and not _is_by_masses(translator):
            return apply("divergence", *_compared(translator, term.args, place))
    is_mass = term.op == "call" and term.name in _laws(translator.written)
    if is_mass and not _is_by_masses(translator):
        translator.not_understood[f"the masses of {term.name} are not tied to its means"] = None
    return None


def _quotient(translator: Translator, term: Term, place: Place) -> Term:
    """Under a mean over Q, the ratio Q(h)/P(h) is a density."""
    top, bottom = (each.args if each.op == "mul" else (each,) for each in term.args)
    for x, values in reversed(place.scope):
        ours = values.args[0].name.rpartition(":")[2] if values.op == "space" else ""
        masses = [[f for f in side if f.op == "call" and f.args == (x,)] for side in (top, bottom)]
        laws = _laws(translator.written) | {"P", "Q", "pi", "rho"} if ours else set()
        pairs = [(a, b) for a in masses[0] for b in masses[1] if {a.name, b.name} <= laws]
        for a, b in (pair for pair in pairs if ours in (pair[0].name, pair[1].name)):
            first, second = (a, b) if a.name == ours else (b, a)
            density = apply(
                "density", *_compared(translator, (var(first.name), var(second.name)), place), x
            )
            rest = [
                joined(
                    "mul",
                    [translator.term(f, place) for f in side if f is not mass]
                    + [density] * (mass is first),
                )
                for side, mass in ((top, a), (bottom, b))
            ]
            return rest[0] if bottom == (second,) else rest[0] / rest[1]
    return translator.term(term.args[0], place) / translator.term(term.args[1], place)


def _density(translator: Translator, term: Term, place: Place) -> Term:
    """dQ/dP at what a mean over Q draws."""
    for x, values in reversed(place.scope) if len(term.args) == 3 else ():
        ours = values.args[0].name.rpartition(":")[2] if values.op == "space" else ""
        if term.args[::2] == (var(ours), x) and term.args[1].op == "var":
            return apply("density", *_compared(translator, term.args[:2], place), x)
    return translator.unknown(term, place)


RULES: dict[str, Rule] = {"div": _quotient, "partial": _density}
