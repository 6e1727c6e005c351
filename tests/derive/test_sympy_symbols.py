"""A derivation and the solver give back the user's own sympy symbols, and know their signs."""

import sympy

from symbolic_pac import derive as say
from symbolic_pac.derive import Derivation, H, Pr, S, eps, h, iid, verbatim
from symbolic_pac.prover.solve import exact_form, solve, threshold

p, t = sympy.symbols("p t", positive=True)
size = sympy.Symbol("m", positive=True, integer=True)


def test_a_declared_symbol_comes_back_and_its_sign_is_a_premise():
    chain = Derivation(H * (1 + p) ** -size).step("<=", H / (p * size))
    assert chain.lines[-1] == H / (p * size)
    assert chain.at_most(t).solve(size).formula.free_symbols == {H, p, t}


def test_also_from_a_premise_and_beside_the_size_of_the_sample():
    chain = Derivation(Pr(say.consistent(h, S)) * size, given=iid(S)).apply(say.independence)
    assert chain.lines[-1] == size * (1 - say.err(h)) ** size
    assert Derivation("p", given=say.premise(p < 1)).lines == [p]


def test_and_in_a_rule():
    shrink = say.rule(say.log(1 + p) <= p)
    assert Derivation(say.log(1 + eps)).apply(shrink).lines[-1] == eps


def test_a_place_is_found_whatever_order_sympy_gives_it():
    gap = verbatim.Abs(verbatim.err(verbatim.h, verbatim.S) - verbatim.err(verbatim.h))
    chain = Derivation(verbatim.Pr(gap > verbatim.eps * 2), given=iid(S))
    assert chain.apply(say.hoeffding, at=chain.lines[0]).lines[-1].has(sympy.exp)


def test_the_solver_takes_sympy():
    m, a = say.symbols("m a")
    assert threshold(m >= a * say.log(m), m, {a: 10}) == 36
    assert solve(m >= 10 * say.log(m), m).threshold == 36
    assert exact_form(p * a >= 1, a) == 1 / p
