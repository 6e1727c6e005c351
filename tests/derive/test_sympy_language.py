"""Symbols, lines and bounds are sympy objects, which sympy takes and our functions take back."""

import pickle
import subprocess
import sys

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from symbolic_pac import derive as say
from symbolic_pac.derive import D, H, Mean, Pr, S, catalogue, delta, eps, h, m, n, sqrt, verbatim
from symbolic_pac.errors import PacError
from symbolic_pac.prover import order
from symbolic_pac.syntax import to_latex, to_unicode
from symbolic_pac.syntax.sympy_terms import from_sympy, to_sympy

a, x, y, i = say.symbols("a x y i")
u, v = say.vectors("u v")
A, B = say.matrices("A B")
X, g = say.random("X"), say.function("g")
p = sympy.Symbol("p", positive=True)
BAD = Pr(say.exists(h, H, say.err(h) > eps))


@pytest.fixture(scope="module")
def occam():
    return catalogue.load("finite-realizable")


def test_both_languages_have_the_same_names_and_only_one_loads_sympy():
    assert say.__all__ == verbatim.__all__
    assert not any(isinstance(getattr(say, name), verbatim.Term) for name in say.__all__)
    code = (
        "import sys; from symbolic_pac.derive import Bound, catalogue;"
        "catalogue.load('finite-realizable').at(eps=0.1, delta=0.1, H=9);"
        "sys.exit('sympy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_symbol_is_sympys_from_either_side():
    plain = sympy.Symbol("eps")
    assert eps == plain == eps and {eps} == {plain} and eps - plain == 0
    assert (plain**2).subs(eps, 3) == (eps**2).subs(plain, 3) == 9
    assert (sympy.log(eps) + 1).subs(sympy.log(plain), 1) == 2
    assert eps != sympy.Symbol("eps", positive=True)
    assert g(x) == sympy.Function("g")(sympy.Symbol("x"))


def test_sympy_works_on_a_bound(occam):
    f = occam.formula
    top = sympy.log(H) + sympy.log(1 / delta)
    assert f.free_symbols == {eps, delta, H}
    assert sympy.series(f * sympy.exp(eps), eps, 0, 1).removeO().expand() == (f + top).expand()
    assert sympy.lambdify((eps, delta, H), f)(0.1, 0.05, 3**10) == pytest.approx(139.8185)
    assert sympy.integrate(f, eps) == top * sympy.log(eps)
    root = sympy.nsolve(f.subs({delta: 0.05, H: 3**10}) - 139.8185, eps, (0.09, 0.11))
    assert float(root) == pytest.approx(0.1)
    assert (f * eps).subs(H, 1) == (eps * f).subs(H, 1) == sympy.log(1 / delta)


def test_sympy_works_around_a_probability():
    assert sympy.solve(BAD * x - 1, x, simplify=False) == [1 / BAD]
    assert sympy.factor(BAD**2 - 1) == (BAD - 1) * (BAD + 1)
    assert (BAD * x).diff(x) == BAD and BAD.diff(h) == 0 and BAD.diff(eps) != 0
    assert pickle.loads(pickle.dumps(BAD * u)) == BAD * u
    assert say.Integral(x, 0, 1, x**2).doit() == say.fraction(1, 3)
    assert "sin(x)" in str(BAD.subs(eps, sympy.sin(x)))


def test_our_functions_take_sympy_back(occam):
    f = occam.formula
    assert to_latex(f) == r"\frac{\ln|\mathcal{H}| + \ln(1/\delta)}{\varepsilon}"
    assert order.simplest_order(3 * f + 1) == f
    assert order.order_in(f, eps) == 1 / eps
    assert order.compare_orders(f, 1 / eps, directions={H: "fixed"}).relation == "Omega"
    assert order.dominance(m + n) == [(m, m >= n), (n, n >= m)]
    assert order.simplest_order(2 * p + 1) == p
    assert occam.evaluate({eps: 0.1, delta: 0.05, H: 3**10}).count == 140


def test_a_formula_in_gives_a_formula_out(occam):
    assert occam.at(H=3**n) == occam.at(H="3^n") == occam.formula.subs(H, 3**n)
    assert occam.at(H=p, eps=0.1).free_symbols == {p, delta}
    with pytest.raises(PacError, match="out of range"):
        occam.at(H=3**n, eps=2)
    with pytest.raises(PacError, match="no parameter Z"):
        occam.at(Z=n)


def test_a_bound_variable_is_neither_free_nor_captured():
    mean = Mean(x, D, x * y)
    assert mean.free_symbols == {y} and BAD.free_symbols == {eps, H}
    assert mean.subs(x, 1) == mean
    assert str(mean.subs(y, x)) == "E_{x'∼D}[x x']"
    assert say.sup(x, say.interval(0, x), x).subs(x, 1) == say.sup(x, say.interval(0, 1), x)


def test_vectors_and_matrices_do_not_commute_but_their_numbers_do():
    w, loss = say.indexed_vector("w"), say.define("loss", u, say.norm(u) ** 2)
    assert A * B != B * A and say.transpose(A) * B != B * say.transpose(A)
    assert not say.Sum(i, y, w(i)).is_commutative
    assert say.inner(u, v) * A == A * say.inner(u, v)
    assert to_unicode(loss(B * A * v * 2) > 1) == "loss(2B A v) > 1"


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (sqrt(a / (2 * m)), "√(a/(2m))"),
        (sqrt(2 * a / m), "√(2a/m)"),
        (1 / sqrt(2 * m), "1/√(2m)"),
        (sqrt(say.log(2 / delta) / (2 * p)), "√(ln(2/δ)/(2p))"),
        (sqrt(x) * sqrt(y), "√(x) √y"),
        (8 * say.lg(13 / eps) / eps, "8 log₂(13/ε)/ε"),
        (2 * H * say.exp(-2 * m * eps**2), "2|H| e^(−2mε²)"),
        (say.exp(-0.1 * m), "e^(−m/10)"),
        (say.growth(H, H), "Π_H(|H|)"),
        (Pr(x, D**1, h(x[1]) > S[i]), "Pr_{x∼D¹}[h(x₁) > S_i]"),
        (~X | ((x > 0) & g(x)), "¬X ∨ x > 0 ∧ g(x)"),
        (say.Derivative(x, x, g(x)).subs(x, 1), "[(d/dx) g(x)]_{x=1}"),
    ],
)
def test_it_comes_back_as_a_textbook_writes_it(expression, text):
    assert to_unicode(expression) == text


BASES = [*map(sympy.Integer, (2, 3, 6, 8)), x, y, p, x / y, p + 1, sympy.log(2), sympy.log(p)]
POWERS = [sympy.Rational(k, 2) for k in (-4, -2, -1, 1, 2, 3)]


@given(st.lists(st.tuples(st.sampled_from(BASES), st.sampled_from(POWERS)), max_size=5))
def test_that_form_has_the_same_value_even_at_negative_numbers(factors):
    product = sympy.Mul(*(base**power for base, power in factors))
    back = to_sympy(from_sympy(product), symbols={"p": p})
    for point in ({x: 5, y: 7, p: 3}, {x: -5, y: -7, p: 3}):
        assert complex(back.subs(point)) == pytest.approx(complex(product.subs(point)))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Pr(x == y), "write Eq"),
        (lambda: X & (x != y), "write Eq"),
        (lambda: say.Fact(say.Abs(1 / x) >= 0), "sympy made True"),
        (lambda: say.Derivation(0.1 * eps / 3), "is rounded"),
        (lambda: m ^ n, r"a\*\*b"),
        (lambda: (1 - eps) ^ m, r"a\*\*b"),
        (lambda: say.Derivation(sympy.Symbol("m") ^ sympy.Symbol("n")), r"a\*\*b"),
    ],
)
def test_what_python_or_sympy_has_changed_is_refused(mistake, message):
    with pytest.raises(PacError, match=message):
        mistake()


@pytest.mark.parametrize(
    "mistake", [lambda: 0 < x < 1, lambda: say.member(h, H) and X, lambda: max(eps, delta)]
)
def test_python_cannot_ask_whether_a_formula_is_true(mistake):
    with pytest.raises(TypeError, match="truth value"):
        mistake()


def test_a_setting_may_be_a_python_function():
    setting = say.hoeffding_lemma(low=lambda t: a * t - 1).settings["low"]
    assert to_unicode(setting.args[-1]) == "t a − 1"
