"""A coefficient as a textbook prints it. This only suggests: what holds it is proved afterwards."""

from __future__ import annotations

from contextlib import suppress

from symbolic_pac.errors import PacError
from symbolic_pac.kernel.analysis.factoring import factorise
from symbolic_pac.kernel.analysis.polynomial import as_fmpq
from symbolic_pac.kernel.analysis.translation import value
from symbolic_pac.kernel.orders.rules import Setting
from symbolic_pac.kernel.terms import Term, free_variables, num, size, subterms, var
from symbolic_pac.prover.display import readable
from symbolic_pac.prover.order.lemmas import has_remainder, sign_lemma
from symbolic_pac.prover.solve.algebra import ZERO, Product, factored, merged_logs, plus, times
from symbolic_pac.prover.solve.roots import positive_algebra


def neat(term: Term, setting: Setting) -> Term:
    plain = factored(merged_logs(term))
    sums = [part for part in subterms(plain) if part.op == "add" and free_variables(part)]
    if not sums or has_remainder(plain):
        return plain
    with suppress(PacError, ZeroDivisionError):
        whole = value(positive_algebra(term), term, {})
        if not whole.terms:
            return ZERO
        scale, factors = factorise(whole)
        powers = (merged_logs(readable(base)) ** num(as_fmpq(q)) for base, q in factors)
        return min(_with_positive_sums(times(num(scale), *powers), setting), plain, key=size)
    return plain


def _with_positive_sums(term: Term, setting: Setting) -> Term:
    """With 1 - p for p - 1, where p < 1."""
    known = (*(var(name) > 0 for name in sorted(free_variables(term))), *setting.facts)
    given = Product.of(term)
    product = Product(given.number)
    for base, q in given.powers.items():
        sign = sign_lemma(known, base) if base.op == "add" and q.q == 1 else None
        product.include(-plus(-base) if sign and sign.conclusion.op == "lt" else base, q)
    return product.term()
