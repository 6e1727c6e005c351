"""Whether the text ties the symbols of a step together, so that a model can stand for them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from symbolic_pac.conventions import SAMPLE_SIZES
from symbolic_pac.documents.declarations import (
    COMMENT,
    LOSS,
    Kind,
    Origin,
)
from symbolic_pac.documents.families import (
    INDEX_LETTERS,
    averaged,
    family_of,
    indexed,
    is_member,
    symbol_of,
    symbols_in,
)
from symbolic_pac.documents.judging.gate import free_symbols, spoken, words_about
from symbolic_pac.documents.shapes import ORDERS, contains, is_constant, is_plain, quantities
from symbolic_pac.documents.symbols import classes
from symbolic_pac.documents.symbols.claims import sorted_claim
from symbolic_pac.documents.symbols.from_shapes import law_named
from symbolic_pac.documents.symbols.premises import Premises, subjects_of
from symbolic_pac.documents.symbols.products import IDENTITIES
from symbolic_pac.documents.symbols.table import Fact, Standing, View
from symbolic_pac.documents.symbols.translation import SIGNUMS
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.terms import BINDERS, Term, apply, free_variables, subterms, var
from symbolic_pac.syntax import to_unicode
from symbolic_pac.theory.models import is_quoted_bound

_MEANS = ("pr", "expect", "variance")
_SPECIFIED = (Kind.LAW, Kind.VALUES, Kind.MEAN, Kind.VARIANCE, Kind.ARBITRARY, Kind.SAMPLE_SIZE)
_INTRODUCED: tuple[Kind, ...] = (
    *_SPECIFIED,
    Kind.RANDOM,
    Kind.EVENT,
    Kind.NUMBER,
    Kind.FAMILY,
    Kind.FUNCTION,
)
_INTRODUCED += (Kind.SET, Kind.CLASS, Kind.INDEPENDENT, Kind.SAMPLE, Kind.LEARNED, Kind.FINITE)
_ANY_ROLE: tuple[Kind, ...] = (
    *_INTRODUCED,
    Kind.VECTOR,
    Kind.MATRIX,
    Kind.PROPERTY,
    Kind.STANDARD,
    Kind.HYPOTHESIS,
)
_ANY_ROLE += (Kind.DISTRIBUTION, Kind.MINIMISER, Kind.IDENTICAL, Kind.ENTRIES)


def untied(premises: Premises, view: View) -> str:
    """Why the step reads as a fact about particular things, which no model can stand for.

    A symbol on one side only must be tied to the rest by what the text states in formulas.
    """
    whole = subjects_of(premises.goal)
    left, right = ({*map(family_of, free_symbols(side))} for side in premises.goal.args[:2])
    ties = [
        subjects_of(term)
        for fact, term in premises.chosen.items()
        if _ties(fact, term, premises.goal)
    ]
    functions = {part.name for part in subterms(premises.goal) if part.op == "call"}
    factors = {x for part in subterms(premises.goal) if part.op == "mul" for x in part.args}
    applied = {name for name in functions if var(name) in factors}
    for name in sorted(_hypotheses(premises.goal) | applied):
        if name in applied or var(name) in quantities(premises.goal):
            return f"{spoken(name)} is read both as a number and as a function: rename one"
    if name := _loose_mean(premises, view):
        return f"{spoken(name)} may be a mean: define it by a formula"
    equated = {side for fact in premises.facts if fact.term.op == "eq" for side in fact.term.args}
    for name in sorted(free_variables(premises.goal)):
        is_read = view.said(name, Kind.MINIMISER, Kind.ENTRIES, Kind.STANDARD_CLASS)
        said = None if is_read else view.said(name, Kind.EQUATED)
        if said and not said.distant and var(name) not in equated and name in left ^ right:
            return f"it may rest on {said.words}: write := there if that is a definition"
    for name in _strangers(premises, view):
        if name in left ^ right or not _is_only_rewritten(name, premises.goal, view):
            return f"the text never says what {spoken(name)} is: introduce it, with its range"
    for part in subterms(premises.goal) if contains(premises.goal, "pr", "expect") else ():
        if law_named(part) and part.name in left ^ right:
            return f"{to_unicode(part)} may be a law: give a variable that law with ~"
    for name in _of_unknown_law(premises.goal, view):
        return f"the law of {spoken(name)} may be given elsewhere: introduce it, with what is known"
    if _sums_over_unknown_values(premises.goal):
        return "say which values the sum runs over"
    if name := _of_two_shapes(premises):
        return f"{spoken(name)} may have more indices than were read: add commas"
    if loose := _unknown_values(premises):
        return f"no formula in the text fixes {to_unicode(loose[0])}: give the one that it uses"
    for name in sorted(_averaged(premises.goal) & (left ^ right)):
        if not (_is_introduced(name, premises, view) or _is_quoted(premises, view)):
            return f"nothing is said of {spoken(name)}: give its law, or its range"
    ties += map(subjects_of, premises.given)
    for name in sorted(left ^ right):
        is_linked = any(name in tie and len(tie & whole) > 1 for tie in ties)
        is_tied = is_linked or (not premises.plain and any(name in tie for tie in ties))
        if name in functions and not _is_known(name, premises, view):
            return f"nothing that is known fixes {spoken(name)}: give its rule, or its range"
        is_described = any(x.detail != COMMENT for x in words_about(view, [name], Kind.DESCRIBED))
        if is_described and not (is_linked or _has_its_place(name, premises, view)):
            if _is_quoted(premises, view):
                return ""
            return (
                f"{spoken(name)} is described in words: say in a formula how it is tied to the rest"
            )
        if not (premises.plain or is_tied or _is_specified(name, premises, view)):
            if _is_quoted(premises, view):
                return ""
            return f"{spoken(name)} stands on one side only: say how it is tied to the rest"
    return ""


def _ties(fact: Fact, term: Term, goal: Term) -> bool:
    """A bound fixes no value. Nor does an open link that only leads up to this one."""
    if goal.op != "eq":
        return fact.standing is not Standing.LINE or bool(fact.doubts)
    if fact.standing is Standing.LINE:
        leads_up = term.args[-1] == goal.args[0] and contains(term.args[0], "expect", "pr")
        return bool(fact.doubts) and term.op == "eq" and not leads_up
    # A mean that is quoted in passing comes from a law that we are not told.
    is_quoted = bool(fact.words) and contains(term, "expect", "variance")
    return not is_quoted and (term.op not in ORDERS or is_plain(goal))


def _strangers(premises: Premises, view: View) -> list[str]:
    """The functions, families, vectors and random things that the text does not introduce.

    The question that it answers may say anything of them. Only an equation that rewrites
    what stands around them can do without that.
    """
    goal = premises.goal
    bound = {part.args[0].name for part in subterms(goal) if part.op in BINDERS}
    names = {family_of(symbol_of(part)) for part in subterms(goal) if part.op == "call"}
    names |= {name for name in subjects_of(goal) if view.said(name, Kind.VECTOR, Kind.MATRIX)}
    names |= _averaged(goal) | {
        x for x in subjects_of(goal) if x[:2] == "S_" and contains(goal, "pr")
    }
    stated = [t for f, t in premises.chosen.items() if f.standing is not Standing.LINE]
    steady = [each for name in names for each in view.all_said(name, Kind.DIFFERENCES)]
    stated += [term for each in steady for term in each.terms]  # as the c_i of f's differences
    known = bound.union(_hypotheses(goal), *map(subjects_of, (*stated, *premises.given)))
    known |= {each.symbol for each in steady}

    def is_introduced(name: str) -> bool:
        stems = {name, name.rstrip("_"), f"{name}_", name.removesuffix("bar"), name.lstrip("∇")}
        stems.add(averaged(name) or name)
        said = [each for stem in stems for each in view.all_said(stem, *_ANY_ROLE)]
        return not known.isdisjoint(stems) or any(
            each.terms or each.origin is not Origin.SHAPE for each in said
        )

    return sorted(
        name
        for name in names - {*SIGNUMS}
        if not (is_introduced(name) or _has_a_role(name, premises, view))
    )


def _uses(name: str, side: Term) -> set[Term]:
    """The means, and the values at points that no sum ranges over, that have this symbol."""
    free = free_variables(indexed(side))
    return {
        part
        for part in subterms(indexed(side))
        if (part.op in _MEANS and name in subjects_of(part))
        or (
            part.op == "call"
            and free_variables(part) <= free
            and family_of(symbol_of(part)) == name
        )
    }


def _is_only_rewritten(name: str, goal: Term, view: View) -> bool:
    """Then what the question may say of it, as that it is symmetric, is unlikely to matter."""
    if goal.op != "eq" or view.said(name, Kind.MATRIX):
        return False
    return _uses(name, goal.args[0]) == _uses(name, goal.args[1])


def _of_unknown_law(goal: Term, view: View) -> Iterator[str]:
    """What the text only mentions or recalls, in an equation that takes its law to work out."""
    chances = [{x for x in subterms(side) if x.op in ("pr", "variance")} for side in goal.args[:2]]
    changed = chances[0] ^ chances[1] if goal.op == "eq" else set()
    densities = [x for x in subterms(goal) if x.op == "call" and _is_density(x.name)]
    yield from (x.name[2:] for x in densities if any(x not in subterms(s) for s in goal.args[:2]))
    inside = (x for x in changed if x.op == "pr" or contains(x, "sum", "sum_over"))
    for name in sorted(set[str]().union(*map(_averaged, inside))):
        stems = (name, name.rstrip("_"), f"{name}_", averaged(name) or name)
        said = [each for stem in stems for each in view.all_said(stem, *_INTRODUCED)]
        if not any(
            not (x.claimed or x.distant) and (x.terms or x.origin is not Origin.SHAPE) for x in said
        ):
            yield name


def _is_density(name: str) -> bool:
    """Or a distribution function, as F_X is."""
    return name[:2] in ("f_", "F_", "p_") and name[2:].partition("_")[0] in tuple("RUVWXYZ")


def _loose_mean(premises: Premises, view: View) -> str:
    """An X̄ beside the X_i, that the claim still has as a symbol of its own."""
    own = symbols_in(premises.goal)
    stems = {name.rstrip("_") for name in own}
    barred = [name for name in sorted(own) if name.endswith("_bar") and name[:-4] in stems]
    with suppress(PacError):
        parts = subterms(sorted_claim(premises, view).goal) if barred else ()
        left = {part.name.rpartition(":")[2] for part in parts}
        tied = set[str]().union(*(symbols_in(t.args[0]) for t in premises.stated if t.op == "eq"))
        return next((name for name in barred if name in left - tied), "")
    return ""


def _sums_over_unknown_values(goal: Term) -> bool:
    """With no range, and on one side only. A model would give it any set at all."""
    unranged = [
        any(x.op == "sum_over" and x.args[1].op == "universe" for x in subterms(side))
        for side in goal.args[:2]
    ]
    is_of_hypotheses = bool(_hypotheses(goal))
    return goal.op == "eq" and unranged[0] != unranged[1] and not is_of_hypotheses


def _is_known(name: str, premises: Premises, view: View) -> bool:
    """Whether the text introduces the function or family, or says something of these values."""
    if view.said(name, *_INTRODUCED) or _is_specified(name, premises, view):
        return True
    goal = premises.goal
    if any(symbol_of(f.term.args[0]) == name for f in view.having(Standing.DEFINITION)):
        with suppress(PacError):  # a vector that is defined by its entries is put in later
            if all(name not in x.name for x in subterms(sorted_claim(premises, view).goal)):
                return True
    own = {part for part in subterms(goal) if part.op == "call" and part.name == name}
    is_family = name.endswith("_") or name in view.recurring

    def bears(fact: Fact, term: Term) -> bool:
        is_within = subjects_of(term) - subjects_of(goal) <= INDEX_LETTERS
        is_rule = term.op != "eq" or any(indexed(side).name == name for side in term.args)
        is_stated = fact.standing is not Standing.LINE and is_rule
        return (is_within or is_stated) and (is_family or own <= set(subterms(term)))

    return any(bears(f, term) for f, term in premises.chosen.items() if name in subjects_of(term))


def _of_two_shapes(premises: Premises) -> str:
    """As when the subscript of w_{i(j+1)} is read as a product."""
    shapes: dict[str, set[int]] = {}
    for part in subterms(apply("and", premises.goal, *premises.stated)):
        if is_member(part) and part.args[0].op == "mul":
            if all(x.name in INDEX_LETTERS for x in part.args[0].args):
                return part.name
        elif is_member(part) and part.args[0].op == "tuple":
            shapes.setdefault(part.name, set()).add(len(part.args[0].args))
    return next((name for name in sorted(shapes) if len(shapes[name]) > 1), "")


def _unknown_values(premises: Premises) -> list[Term]:
    """In an equation, the symbols and values of functions on one side that no equation gives."""
    if premises.goal.op != "eq" or premises.plain:
        return []
    sides = premises.goal.args
    equations = [term for term in premises.stated if contains(term, "eq")]
    given = {part for term in equations for part in quantities(term)}
    found = []
    for own, other in (sides, sides[::-1]):
        absent = [x for x in quantities(own) if symbol_of(x) not in symbols_in(other)]
        found += [
            x
            for x in quantities(own) - quantities(other) - {t.args[0] for t in equations}
            if x.op == "call" and x.args and all(map(is_constant, x.args))
            if not is_member(indexed(x))
        ]
        found += [x for x in absent if x == own and x.op == "var" and x not in given]
        found += [
            x
            for x in absent
            if x.op == "call" and not is_member(indexed(x)) and x not in given
            if any(part.name == x.name for part in given)
        ]
    return sorted(found, key=repr)


def _averaged(term: Term) -> set[str]:
    """The capitals inside means and probabilities, which are random variables or events."""
    inside = [part.args[0] for part in subterms(term) if part.op in ("pr", "expect", "variance")]
    names = {family_of(name) for part in inside for name in symbols_in(part)}
    return {name for name in names if name[0] in "ABEFUVWXYZ"}


def _is_introduced(name: str, premises: Premises, view: View) -> bool:
    known = any(view.said(x, *_INTRODUCED) for x in (name, f"{name}_", name.removesuffix("bar")))
    return known or any(
        fact.standing is Standing.CONDITION
        and name in subjects_of(term) <= subjects_of(premises.goal)
        for fact, term in premises.chosen.items()
    )


def _is_quoted(premises: Premises, view: View) -> bool:
    """A tail bound, in which each symbol has its role."""
    with suppress(PacError):
        return contains(premises.goal, "pr") and is_quoted_bound(
            sorted_claim(premises, view).claim()
        )
    return False


def _has_its_place(name: str, premises: Premises, view: View) -> bool:
    """A law's parameter, the size of the step's sample, or a number of terms that has a range."""
    goal = premises.goal
    is_size = view.said(name, Kind.SAMPLE_SIZE) and contains(goal, "empirical_risk")
    is_end = any(x.op in ("sum", "prod") and x.args[2] == var(name) for x in subterms(goal))
    is_ranged = any(
        f.about == {var(name)} for f in view.having(Standing.CONDITION) if not f.distant
    )
    return bool(is_size) or (is_end and is_ranged) or _is_parameter(name, view, Kind.LAW)


def _is_parameter(name: str, view: View, *kinds: Kind) -> bool:
    return any(name in subjects_of(term) for x in view.all_said(None, *kinds) for term in x.terms)


def _is_specified(name: str, premises: Premises, view: View) -> bool:
    kinds = (Kind.LAW, Kind.VALUES, Kind.MEAN, Kind.VARIANCE, Kind.FAMILY)
    is_parameter = _is_parameter(name, view, *kinds)
    is_parameter |= name == "H" and any(
        view.said(each, Kind.MINIMISER) for each in _hypotheses(premises.goal)
    )
    is_parameter |= name in classes.specified(premises.goal, view)
    is_usual = name in ("S", "D") or (
        contains(premises.goal, "risk")
        and contains(premises.goal, "empirical_risk")
        and name in _hypotheses(premises.goal)
    )
    is_usual |= contains(premises.goal, "empirical_mean") and name in (
        "x_",
        "y_",
        "z_",
        *SAMPLE_SIZES,
    )
    is_specified = any(view.said(each, *_SPECIFIED) for each in (name, f"{name}_"))
    is_pair = name in ("X", "Y", *_hypotheses(premises.goal)) and all(
        view.said(each, Kind.RANDOM) for each in "XY"
    )
    is_defined = any(
        symbol_of(fact.term.args[0]) == name for fact in view.having(Standing.DEFINITION)
    )
    is_specified |= is_pair and contains(premises.goal, "risk") and (name in "XY" or is_defined)
    is_specified |= _is_a_copy(name, premises.goal, view)
    return is_parameter or is_usual or is_specified or _has_a_role(name, premises, view)


def _is_a_copy(name: str, goal: Term, view: View) -> bool:
    """It has the law of a variable on both sides, or it is an example of their listed sample."""
    shared = subjects_of(goal.args[0]) & subjects_of(goal.args[1])
    for said in view.all_said(None, Kind.IDENTICAL):
        alike = {family_of(symbol_of(term)) for term in said.terms}
        if name in alike and alike & shared and view.said(name, Kind.INDEPENDENT):
            return True
    listed = view.said("S", Kind.ENTRIES)
    entries = {term.name for term in listed.terms} if listed else set()
    return bool(entries & shared) and f"{name.rstrip('_')}_" in entries


def _has_a_role(name: str, premises: Premises, view: View) -> bool:
    """The claim says all of a minimiser, a convex function, a fixed hypothesis and a sample.

    But a bound by a number alone is about particular ones.
    """
    goal = premises.goal
    if name in IDENTITIES and (contains(goal, "transpose") or view.said(name, Kind.MATRIX)):
        return True
    if any(is_constant(side) for side in goal.args):
        return False
    if view.said(name.lstrip("∇"), Kind.MINIMISER, Kind.PROPERTY):
        return True
    if name == "ell" and view.said(LOSS, Kind.VALUES):
        return True
    if contains(goal, "expect") and name in _hypotheses(goal) and view.said(name, Kind.FIXED):
        return True
    with suppress(PacError):
        parts = (
            [*subterms(sorted_claim(premises, view).goal)] if contains(goal, "pr", "expect") else []
        )
        sizes = {part.args[0].name for part in parts if part.op == "sample"}
        is_entry = name in ("x_", "y_") and all(name not in part.name for part in parts)
        return name in sizes or (is_entry and bool(sizes))
    return False


def _hypotheses(term: Term) -> frozenset[str]:
    if term.op in ("risk", "empirical_risk"):
        return subjects_of(term.args[0])
    if is_plain(term):
        return frozenset()
    return frozenset[str]().union(*map(_hypotheses, term.args))
