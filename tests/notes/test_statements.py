"""Theorems read as in a textbook, after the definitions and lemmas that they need."""

import pytest

from symbolic_pac.derive import (
    Derivation,
    Eq,
    Pr,
    S,
    Sum,
    averaging,
    d,
    eps,
    forall,
    fraction,
    iid,
    learning_error,
    m,
    mass,
    premise,
    shattered_set,
    sup,
    symbols,
    worst_case,
)
from symbolic_pac.documents import check_text
from symbolic_pac.reports.notes import Notes, choose
from symbolic_pac.syntax import parse, to_latex, to_unicode


def notes(*names, **options):
    return " ".join(Notes(choose(names), **options).document().split())


def theorem(name):
    return notes(name).partition(r"\begin{theorem}")[2].partition(r"\end{theorem}")[0]


def test_a_guarantee_has_its_confidence_and_its_margin():
    assert (
        r"with probability at least $1 - \delta$, for all $h \in \mathcal{H}$, \[ \mathrm{err}(h) "
        r"\le \mathrm{err}_{S}(h) + 2\mathfrak{R}_{m}(\mathcal{H}) + "
        r"\sqrt{\frac{\ln(1/\delta)}{2m}}."
    ) in theorem("rademacher")


def test_a_margin_that_must_stay_below_one_stays_a_condition():
    assert r"If \[ \varepsilon \ge" in theorem("sample-compression")


def test_the_opposite_of_a_weak_inequality_is_strict():
    assert r"\right| < \varepsilon." in theorem("hoeffding")


@pytest.mark.parametrize(
    ("name", "least"),
    [("vc-lower-bound", "d"), ("confidence-lower-bound", "2"), ("no-free-lunch", "2m")],
)
def test_a_lower_bound_states_its_dimension_and_not_its_construction(name, least):
    text = theorem(name)
    assert rf"$\mathrm{{VCdim}}(C) \ge {least}$" in text
    assert "there is a distribution" in text
    assert "shatters" not in text


def test_a_construction_stays_in_a_statement_that_speaks_of_it():
    c, x, targets, rare = symbols("c x C X")
    setting = [iid(S), shattered_set(targets, rare, d), forall(x, rare, Eq(mass(x), eps / d))]

    worst = sup(c, targets, Pr(learning_error(c) > eps))
    total = Derivation(Sum(x, rare, mass(x)), given=setting).apply(worst_case)
    chain = Derivation(worst, given=setting, lemmas=[total]).apply(averaging)
    assert "VCdim" not in chain.conclude().latex()


def test_definitions_and_lemmas_come_first_and_once():
    text = notes(
        "rademacher", "rademacher-empirical", "pac-bayes", "pac-bayes-mcallester", "adaboost"
    )
    for piece, user in [
        ("def:rademacher-complexity", "rademacher"),
        ("lem:mcdiarmid", "rademacher"),
        ("def:relative-entropy", "pac-bayes"),
        ("def:binary-relative-entropy", "pac-bayes"),
        ("lem:markov", "pac-bayes"),
        ("def:adaboost", "adaboost"),
    ]:
        assert text.count(rf"\label{{{piece}}}") == 1
        assert text.index(rf"\label{{{piece}}}") < text.index(rf"\label{{thm:{user}}}")
    assert text.count("Define the Kullback-Leibler divergence") == 1


def test_a_range_keeps_its_reason():
    chain = Derivation(1 / m, given=premise(m >= 8, "the pilot study")).step("<=", fraction(1, 8))
    assert r"$m \ge 8$ (the pilot study)" in chain.conclude().latex()


def test_a_rounded_number_has_a_power_of_ten():
    text = notes("growth-function", values={"m": "100", "d": "4"})
    assert text.count(r"2.13274 \cdot 10^{7}") == 2


@pytest.mark.parametrize(
    ("typed", "latex", "unicode"),
    [
        ("ln(d+3)*(n+1)", r"\ln(d + 3) \cdot (n + 1)", "ln(d + 3)·(n + 1)"),
        ("2*n!", r"2 \cdot n!", "2·n!"),
    ],
)
def test_a_product_cannot_be_misread(typed, latex, unicode):
    assert (to_latex(parse(typed)), to_unicode(parse(typed))) == (latex, unicode)


def test_a_likely_claim_about_independent_terms_is_not_taken_for_a_sure_one():
    assert check_text(Notes(choose(["hoeffding"])).document(), "tex").mistakes in ([], ())


def test_lemmas_have_none_of_the_kernels_idioms():
    text = notes("vc-realizable", "vc-uniform-convergence", "rademacher-vc", "pac-bayes")
    for idiom in ("outcomes", "S(x)", r"z \sim S", "Prior", r"\lnot", "(the class is"):
        assert idiom not in text
    assert text.count("independent fair signs") == 1
    assert r"Sauer's lemma, Lemma~\ref{lem:sauer-shelah}" in text


def test_the_summary_names_what_is_bounded_and_where():
    summary = notes("pac-bayes", "pac-bayes-mcallester").partition(r"\section{Summary}")[2]
    assert r"upper bound on $\operatorname{kl}(" in summary
    assert r"upper bound on $\mathrm{err}(Q) - \mathrm{err}_{S}(Q)$" in summary
    assert summary.count(r"at $\delta = ") == 2
