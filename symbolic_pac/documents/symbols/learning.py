"""Hypotheses, losses and risks, with the conventions that go with them."""

from __future__ import annotations

from dataclasses import replace

from symbolic_pac.conventions import SIZES
from symbolic_pac.documents.declarations import CLASS, HYPOTHESIS, LOSS, SAMPLE, Declaration, Kind
from symbolic_pac.documents.families import flat, indexed, is_member, symbol_of, symbols_in
from symbolic_pac.documents.shapes import contains
from symbolic_pac.documents.symbols.classes import default_class, note_classes, of_class
from symbolic_pac.documents.symbols.definitions import RISKS
from symbolic_pac.documents.symbols.from_shapes import optimum_at
from symbolic_pac.documents.symbols.samples import (
    data_law,
    is_learned,
    parts_of,
    region_met,
    require_size,
    sample,
    size,
)
from symbolic_pac.documents.symbols.table import Standing, View
from symbolic_pac.documents.symbols.translation import TOP, Assumption, Place, Rule, Translator
from symbolic_pac.kernel.language import UNIVERSE, empirical, equal, indicator, mean, member, space
from symbolic_pac.kernel.terms import (
    Term,
    apply,
    call,
    free_variables,
    joined,
    num,
    substitute,
    subterms,
    var,
)
from symbolic_pac.theory import written as say

_S = var("S")
_LOSS = "ell"
_OVER_A_SET = (
    "exists",
    "forall",
    "union_over",
    "intersection_over",
    "sup",
    "inf",
    "sum_over",
    "member",
)


def hypotheses_in(term: Term) -> set[str]:
    parts = [part for part in subterms(term) if part.op in (*RISKS, "card", "vcdim", "growth")]
    sets = [part.args[1] for part in subterms(term) if part.op in _OVER_A_SET]
    sets += filter(None, map(region_met, subterms(term)))
    return {
        name for part in (*(each.args[0] for each in parts), *sets) for name in symbols_in(part)
    }


def _is_chosen_by_the_sample(view: View, h: Term) -> bool:
    """As by "let h in H satisfy L_S(h) = 0"."""
    stated = [f for f in view.having(Standing.CONDITION) if not (f.local or f.distant)]
    brought = {f.sentence for f in stated if f.term.op == "member" and f.term.args[0] == h}
    brought |= {said.sentence for said in view.all_said(h.name, Kind.HYPOTHESIS)}
    return not view.said(h.name, Kind.FIXED, Kind.ARBITRARY) and any(
        side.op == "empirical_risk" and side.args[0] == h
        for fact in stated
        if fact.sentence in brought
        for side in (fact.term.args[-1] if fact.term.op == "forall" else fact.term).args
    )


def hypothesis(translator: Translator, written: Term, place: Place) -> Term:
    view, name = translator.view, symbol_of(flat(written))
    if written.op not in ("var", "call"):
        return Term("random", (translator.unknown(written, place),), "some hypothesis")
    is_bound = not free_variables(written).isdisjoint(place.bound)
    doubt = view.said(HYPOTHESIS, Kind.DEPARTURE, Kind.LEARNED, within=1)
    is_said = view.said(name, Kind.FIXED, Kind.ARBITRARY, within=1) or "star" in name
    is_unusual = written.op == "call" and not is_member(written)
    may_vary = (name == "g" or is_unusual) and not view.said(name, Kind.FIXED)
    if not is_bound and (may_vary or (doubt and not is_said)):
        translator.random |= {name}
    if not is_bound and _is_chosen_by_the_sample(view, written):
        translator.random |= {name}
    found = translator.term(written, place)
    if is_bound:
        return found
    translator.hypotheses[found] = name
    if say.is_random(found):
        if not view.said(name, Kind.LEARNED, Kind.MINIMISER, Kind.CONSISTENT):
            translator.lacks(f"say how {name.rstrip('_')} is chosen")
    elif contains(translator.written, "empirical_risk") and contains(
        translator.written, "pr", "expect", "variance"
    ):
        is_fixed = view.said(name, Kind.FIXED)
        words = "" if is_fixed else f"{name.rstrip('_')} is fixed before the sample is drawn"
        if not is_fixed or is_fixed.distant:
            translator.by_convention(None, words, name, HYPOTHESIS)
    return found


def _is_usual_loss(translator: Translator) -> bool:
    """0-1, or else with no name and values from 0 to 1, of which that is one case."""
    view = translator.view
    translator.met[LOSS] = var(_LOSS)
    if view.said(LOSS, Kind.DEPARTURE) or _LOSS in symbols_in(translator.written):
        return False
    own = [f.term.args[1] for f in view.having(Standing.DEFINITION) if f.term.args[0].op in RISKS]
    if any(contains(each, "pow", "log", "exp", "max") for each in own):  # as of squared errors
        return False
    values = view.said(LOSS, Kind.VALUES) or view.said(_LOSS, Kind.VALUES)
    if values and values.terms[0].op == "interval":
        translator.has_any_loss = True
    elif contains(translator.written, "pr", "expect", "variance"):
        translator.by_convention(None, "the loss is 0-1", LOSS, _LOSS)
    return True


def _mean_loss(translator: Translator, h: Term, law: Term, place: Place) -> Term:
    """With the loss in the form that the step gives it, if it has it."""
    view, z = translator.view, var(f"example {len(place.scope)}")
    parts = {f"part {at} of {z.name}": each for at, each in enumerate(parts_of(translator, z))}
    names = [var(name) for name in parts]
    uses = [p for p in subterms(translator.written) if p.op == "call" and p.name == _LOSS]
    uses += [
        f.term.args[0] for f in view.having(Standing.DEFINITION) if f.term.args[0].name == _LOSS
    ]
    use = indexed(uses[0]).args if uses else ()
    if (
        use
        and use[0].op == "call"
        and len(use[0].args) > is_member(use[0])
        and not is_sample_argument(use[0])
    ):
        args = [call(h.name, *h.args, names[0]), *names[1:]]
    else:
        args = [h, *names] if len(use) > 2 else [h, joined("tuple", names)]
    if not (view.said(_LOSS, Kind.VALUES) or view.said(LOSS, Kind.VALUES)) or (
        use and len(use) != len(args)
    ):
        translator.not_understood["its risks are under another law or loss"] = None
    inner = place.inside(z, space(say.DATA))
    inner = replace(inner, drawn=(*inner.drawn, *parts.items()))
    loss = translator.said(call(_LOSS, *args), inner)
    return mean(z, law, loss)


def is_sample_argument(term: Term) -> bool:
    return term.args[-1].name[:1] == "S"


def _mixed(translator: Translator, term: Term, place: Place) -> Term | None:
    """The risk of a posterior is the mean of that of its hypotheses."""
    mixture, h = term.args[0], var("h drawn")
    if mixture.op != "var" or not (
        translator.view.said(mixture.name, Kind.DISTRIBUTION) or mixture.name in ("Q", "rho")
    ):
        return None
    translator.by_convention(None, f"the risks of {mixture.name} are means over it", mixture.name)
    script = apply("script", apply("sim", h, mixture))
    return translator.term(apply("expect", Term(term.op, (h, *term.args[1:])), script), place)


def _risk(translator: Translator, term: Term, place: Place) -> Term:
    view, written = translator.view, term.args[0]
    if found := _mixed(translator, term, place):
        return found
    role = view.said("R", Kind.FUNCTION, Kind.PROPERTY)
    if role and not term.args[1:] and not view.said("R", Kind.STANDARD):  # as a regulariser is
        translator.not_understood["R(h) may be no risk here: give R another letter"] = None
        return call("another risk", hypothesis(translator, written, place))
    law, usual = data_law(translator), view.said(SAMPLE, Kind.LAW)
    script = term.args[1].args if term.args[1:] else usual.terms[:1] if usual else ()
    is_of_pair = all(view.said(name, Kind.RANDOM) for name in "XY") and not script
    is_of_pair &= "Y" in symbols_in(translator.written)
    if is_of_pair and not contains(translator.written, "empirical_risk"):
        is_fixed = written.op == "var" and not is_learned(view, written.name)
        if is_fixed and not view.said(LOSS, Kind.DEPARTURE):
            translator.by_convention(None, "the loss is 0-1", LOSS, _LOSS)
            return translator.said(
                apply("pr", apply("ne", call(written.name, var("X")), var("Y"))), place
            )
    h = hypothesis(translator, written, place)
    if script[1:] or (script and ((law and script[0] != law) or script[0].name in place.bound)):
        translator.not_understood["its risks are under another law or loss"] = None
        others = [translator.unknown(each, place) for each in script]
        return call("another risk", h, *others)
    return (
        say.risk(h)
        if _is_usual_loss(translator)
        else _mean_loss(translator, written, say.DATA, place)
    )


def _empirical_risk(translator: Translator, term: Term, place: Place) -> Term:
    written, name = term.args[0], flat(term.args[1]).name
    for each in term.args[2].args if term.args[2:] else ():
        if each.name not in SIZES:
            return translator.unknown(term, place, "its risks are against another target")
        require_size(translator, each)
    if found := _mixed(translator, term, place):
        return found
    h = hypothesis(translator, written, place)
    examples = sample(translator, term.args[1], place)
    held_out = translator.view.said(name, Kind.HELD_OUT) or translator.view.said(
        SAMPLE, Kind.HELD_OUT, within=6
    )
    if say.is_random(h) and held_out and examples.op == "sample":
        translator.assume(say.independent(h, examples), held_out)
    if _is_usual_loss(translator):
        return say.empirical_risk(h, examples)
    return _mean_loss(translator, written, empirical(examples, size(translator)), place)


def _is_label(translator: Translator, label: Term, point: Term) -> bool:
    """The y that goes with this x, or the target's value there. Another hypothesis is no target."""
    if label.name not in ("c", "f", "f_star", "h_star"):
        return label.name.lower() == f"y{point.name[1:]}".lower() and label.args == point.args
    is_chosen = translator.view.said(label.name, Kind.MINIMISER, Kind.LEARNED, Kind.HYPOTHESIS)
    is_member_too = any(
        x.op == "member" and x.args[0] == var("f") for x in translator.premises.stated
    )
    if label.name == "f" and is_member_too and not translator.view.said("f", Kind.DESCRIBED):
        return False
    has_labels = not symbols_in(translator.premises.goal).isdisjoint(("y", "y_"))
    return label.args == (point,) and not is_chosen and not has_labels


def mistake(translator: Translator, event: Term, place: Place) -> Term | None:
    """Beside risks, `h(x_i) != y_i` says that h errs on that example."""
    if event.op not in ("ne", "eq") or not contains(translator.written, *RISKS, "growth", "vcdim"):
        return None
    for guess, label in (event.args, event.args[::-1]):
        if guess.op != "call" or len(guess.args) <= is_member(guess) or guess.name in ("c", "y_"):
            continue
        point = guess.args[-1]
        if point.name[:1] not in ("x", "X") or not _is_label(translator, label, point):
            continue
        x = translator.term(point, place)
        draw = x.args[0] if x.op == "call" and x.args else x
        is_example = draw.op == "at" or draw.name.startswith("example ")
        if is_example and _is_usual_loss(translator) and not translator.has_any_loss:
            h = call(guess.name, *guess.args[:-1]) if guess.args[1:] else var(guess.name)
            translator.by_convention(None, "the loss is 0-1", LOSS, _LOSS)
            wrong = member(draw, apply("error_region", hypothesis(translator, h, place)))
            return wrong if event.op == "ne" else apply("not", wrong)
    return None


def risk_as_probability(
    translator: Translator, op: str, event: Term, conditions: tuple[Term, ...], place: Place
) -> Term | None:
    """Beside other risks, the chance that `h(x) != y` is one."""
    if op != "pr" or conditions or event.op != "ne" or not contains(translator.written, *RISKS):
        return None
    guess, label = event.args
    if _is_label(translator, label, var("x")) and guess.op == "call" and guess.args == (var("x"),):
        return _risk(translator, apply("risk", var(guess.name)), place)
    return None


def _card(translator: Translator, term: Term, place: Place) -> Term:
    (inside,) = term.args
    if inside == _S:
        return size(translator)
    is_number = inside.op in ("sum", "add") or (
        inside.op == "var" and translator.view.said(inside.name, Kind.RANDOM, Kind.MEAN)
    )
    return abs(translator.term(inside, place)) if is_number else of_class(translator, term, place)


def _may_be_outside(view: View, name: str, hypotheses: str) -> bool:
    """Of the class, as the Bayes classifier may be."""
    role = view.said(name, Kind.DESCRIBED, Kind.FUNCTION, Kind.HYPOTHESIS)
    is_target = "bayes" in name.lower() or (name[:1] == "f" and hypotheses[:1] != "F")
    is_other = role.kind is not Kind.HYPOTHESIS if role else is_target
    return is_other and not is_learned(view, name)


def note_setting(translator: Translator) -> None:
    """Assume what is said, or usual, of the classes and hypotheses that were met."""
    view = translator.view
    if not translator.classes and any(
        view.said(n, Kind.MINIMISER) for n in translator.hypotheses.values()
    ):
        translator.collection(default_class(view), TOP)
    note_classes(translator)
    applied = {symbol_of(term) for term, _ in translator.calls if len(term.args) > is_member(term)}
    for name in sorted(applied & {*translator.hypotheses.values()}):
        translator.not_understood[f"the values of {name.rstrip('_')} are not tied to its risks"] = (
            None
        )
    for name in sorted(applied & {*translator.classes.values()}):
        translator.not_understood[f"{name.rstrip('_')} is used as a set and as a function"] = None
    for h, name in list(translator.hypotheses.items()):
        names = list(translator.classes.values())
        if len(names) == 1 and not view.said(names[0], Kind.SET):
            inside = translator.everywhere(TOP, member(h, *translator.classes))
            may_be_outside = _may_be_outside(view, name, *translator.classes.values())
            usual = Assumption(inside, is_convention=may_be_outside, is_for_models=may_be_outside)
            translator.assumed.setdefault(inside, usual)
        if said := view.said(name, Kind.CONSISTENT):
            seen = say.empirical_risk(h, sample(translator, _S, TOP))
            translator.wherever(TOP, equal(seen, 0), said)
    for found, name in translator.classes.items():
        if said := view.said(name, Kind.REALIZABLE) or view.said(CLASS, Kind.REALIZABLE):
            target = var("h''")
            translator.assume(apply("exists", target, found, equal(say.risk(target), 0)), said)
    for name, written in list(translator.met.items()):
        if said := view.said(name, Kind.MINIMISER):
            _optimal(translator, said, written)


def _is_lowest(translator: Translator, said: Declaration, own: Term, written: Term) -> bool:
    """Of the minimiser of a convex function of vectors. Models are told that it has no slope."""
    shapes = {each.detail for each in translator.view.all_said(own.name, Kind.PROPERTY)}
    if not said.terms or said.terms[0].op != "argmin" or own.args != (flat(written),):
        return False
    values = said.terms[0].args[1]
    is_free = values == UNIVERSE or (values.op == "pow" and values.args[0].name == "R_bb")
    if not is_free or shapes.isdisjoint(("convex", "strongly convex")):
        return False
    best, other = translator.said(written), var("vector:another point")
    if best.op != "var" or not best.name.startswith("vector:"):
        return False
    value = translator.said(own)
    least = apply("forall", other, UNIVERSE, value <= substitute(value, {best.name: other}))
    translator.assumed[least] = Assumption(least, said.words, is_for_proofs=True)
    return True


def _as_risk(translator: Translator, score: Term, h: Term) -> Term:
    """The training error, where an argmin writes it out as a sum or an average of losses."""
    sums = [x for x in subterms(indexed(score)) if x.op == "sum"]
    if len(sums) != 1:
        return score
    i, first, last, loss = (total := sums[0]).args
    on_example = (call(h.name, call("x_", i)), call("y_", i))
    is_any = translator.view.said(LOSS, Kind.VALUES)  # an earlier section's loss was an example
    definitions = translator.view.having(Standing.DEFINITION)
    defined = {fact.term.args[0].name for fact in definitions if not (fact.distant and is_any)}
    is_loss = loss in [call(name, *on_example) for name in {"l", _LOSS} - defined] or (
        loss == indicator(apply("ne", *on_example)) and _is_usual_loss(translator)
    )
    is_whole = first == num(1) and indexed(score) in (total, total / last, 1 / last * total)
    if not (is_loss and is_whole and translator.said(last) == size(translator)):
        return score
    translator.by_convention(None, "the sum under the argmin is the training error", LOSS, SAMPLE)
    return apply("empirical_risk", h, _S)


def _optimal(translator: Translator, said: Declaration, written: Term) -> None:
    other = var("h'")
    if said.terms:
        optimum = optimum_at(said, written)
        if optimum != said.terms[0]:
            translator.no_model_has(f"every minimiser {said.symbol.rstrip('_')}")
        if not optimum:
            return
        op, (other, values, score) = optimum.op, optimum.args
    else:
        score = (
            apply("empirical_risk", other, _S)
            if said.detail == "training"
            else apply("risk", other)
        )
        op, values = "argmin", default_class(translator.view)
    score = _as_risk(translator, score, other)
    if any(part.op == "call" and part.name == other.name for part in subterms(score)):
        translator.not_understood[f'"{said.words}" is not understood'] = None
        return
    free = var(f"{other.name}''")
    own, any_ = (substitute(score, {other.name: each}) for each in (flat(written), free))
    if _is_lowest(translator, said, own, written):
        return
    least = apply("forall", free, values, own <= any_ if op == "argmin" else own >= any_)
    translator.wherever(TOP, translator.said(least), said)
    translator.wherever(TOP, translator.said(member(flat(written), values)), said)


RULES: dict[str, Rule] = {
    "risk": _risk,
    "empirical_risk": _empirical_risk,
    "card": _card,
}
