"""Where a claim's indices must lie for a counterexample to be fair."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from symbolic_pac.kernel import language as core
from symbolic_pac.kernel.operators import Sort, sort_of
from symbolic_pac.kernel.terms import BINDERS, TRUE, Term, binding, free_variables
from symbolic_pac.theory.models.small.clauses import Clause
from symbolic_pac.theory.models.small.kinds import Kinds, Symbol, symbol_of
from symbolic_pac.theory.remembering import remembered

Place = tuple[Symbol, int, Term, Term | None]  # an argument, and its set if it is a bound variable


@remembered
def _indexed(term: Term) -> tuple[Place, ...]:
    found: dict[Place, None] = {}

    def visit(part: Term, sets: dict[str, Term]) -> None:
        if part.op in BINDERS:
            x, domain, body = binding(part)
            visit(domain, sets)
            visit(body, {**sets, x.name: domain})
            return
        for at, arg in enumerate(part.args, 1):
            if part.op in ("call", "error_region"):
                own = [sets[name] for name in sorted(free_variables(arg)) if name in sets]
                if not own or arg.op in ("var", "add"):
                    found[symbol_of(part), at, arg, own[0] if own else None] = None
            visit(arg, sets)

    visit(term, {})
    return tuple(found)


def in_range(conclusion: Term, stated: list[Clause]) -> Iterator[Term]:
    """Beside a sum of a_i over a range, a_j is one of its terms unless the text places j.

    Likewise a law of what a set's members stand for is a law on that set.
    """
    known = free_variables(core.both(conclusion, *(each.whole for each in stated)))
    plain = [each.formula for each in stated if not each.scope]
    placed = {f.args[0] for f in plain if f.op in ("member", "le", "lt", "eq")}
    placed |= {f.args[1] for f in plain if f.op in ("ge", "gt")}
    sets = {
        (symbol, at): domain
        for symbol, at, arg, domain in reversed(_indexed(conclusion))
        if domain and arg.op == "var" and domain.op in ("range", "var")
        if free_variables(domain) <= known and sort_of(domain) != Sort.LAW
    }
    for symbol, at, arg, domain in _indexed(conclusion):
        whole = sets.get((symbol, at))
        if domain and whole and whole.op == domain.op == "var" and sort_of(domain) == Sort.LAW:
            yield core.surely(arg, domain, core.member(arg, whole)) if arg.op == "var" else TRUE
        if domain or not whole or arg in placed:
            continue
        if arg.op == "var" and arg.name not in free_variables(whole):
            yield core.member(arg, whole)
        elif arg.op == "num" and whole.op == "range" and whole.args[1].op == "var":
            yield whole.args[1] >= arg if arg.value > 1 else TRUE


def covered(stated: Iterable[Clause], kinds: Kinds) -> set[tuple[Symbol, int]]:
    """The places of the indices of which the clauses speak, over a range or at a typical one."""

    def is_typical(symbol: Symbol, at: int, arg: Term) -> bool:
        is_index = "index" in kinds.of(symbol, at - 1).uses
        return is_index and arg.op == "var" and symbol_of(arg) not in kinds.sizes

    return {
        (symbol, at)
        for each in stated
        for symbol, at, arg, domain in _indexed(each.whole)
        if (domain.op == "range" if domain else is_typical(symbol, at, arg))
    }
