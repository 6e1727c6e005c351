"""Our symbols and operators as sympy objects, for what sympy has no class of its own."""

from __future__ import annotations

from typing import Any, NoReturn

import sympy
from sympy.core.function import AppliedUndef, UndefinedFunction
from sympy.core.symbol import Str
from sympy.logic.boolalg import Boolean
from sympy.printing.precedence import PRECEDENCE

from symbolic_pac.errors import PacError
from symbolic_pac.kernel.operators import Sort, operator
from symbolic_pac.kernel.terms import BINDERS, Term, fresh, var
from symbolic_pac.syntax.printing.latex import to_latex
from symbolic_pac.syntax.printing.printer import WRITTEN_FORMULAS, bare_name
from symbolic_pac.syntax.printing.unicode import to_unicode

Expr = Any  # sympy has no type annotations

_OPEN_ENDED = frozenset({"sum_over", "prod_over", "sup", "inf", "derivative"})
# These are vectors or matrices if one of these arguments is.
_PASSED_ON = {
    **dict.fromkeys(("sum_over", "function"), slice(2, 3)),
    **dict.fromkeys(("at", "defined"), slice(1)),
    "choose": slice(1, 3),
}


def is_array(name: str) -> bool:
    return name.startswith((f"{Sort.VECTOR}:", f"{Sort.MATRIX}:"))


def symbol(name: str) -> Expr:
    return Symbol(name, commutative=False) if is_array(name) else Symbol(name)


def applied(name: str, *args: Expr) -> Expr:
    """Equal to `sympy.Function(name)(*args)`, unless sympy would print or commute that wrongly."""
    if name.endswith("_") or bare_name(name) != name:
        return operation("call", name, *args)
    return UndefinedFunction(name, bases=(_Applied,))(*args)


def operation(op: str, name: str, *args: Expr) -> Expr:
    is_formula = operator(Term(op)).gives == Sort.FORMULA or op in WRITTEN_FORMULAS
    return (Formula if is_formula else Quantity)(Str(op), Str(name), *args)


def _joined(op: str, *parts: object) -> Expr:
    if any(isinstance(part, bool) for part in parts):
        raise PacError("Python made True or False of a formula: write Eq(a, b) for a == b")
    return operation(op, "", *parts)


class _Value:
    """A sample has draws S[i], a hypothesis has values h(x), and a law has powers D**m."""

    __slots__ = ()
    __iter__ = None

    def __getitem__(self, index: object) -> Expr:
        return operation("at", "", self, index)

    __call__ = __getitem__

    def __pow__(self, exponent: object, modulus: None = None) -> Expr:
        op = getattr(self, "op", "")
        is_law = op == "data" or operator(Term(op)).gives == Sort.LAW
        if is_law or getattr(self, "name", "").startswith(f"{Sort.LAW}:"):
            return operation("power", "", self, exponent)  # sympy would take D**1 for D
        return sympy.Expr.__pow__(self, exponent, modulus)

    def __xor__(self, other: object) -> NoReturn:
        raise PacError("in Python a power is written a**b, not a^b")

    __rxor__ = __xor__


class _Event(_Value):
    """A random thing or a function may be an event, though to sympy it is a number."""

    __slots__ = ()

    def __and__(self, other: object) -> Expr:
        return _joined("and", self, other)

    def __rand__(self, other: object) -> Expr:
        return _joined("and", other, self)

    def __or__(self, other: object) -> Expr:
        return _joined("or", self, other)

    def __ror__(self, other: object) -> Expr:
        return _joined("or", other, self)

    def __invert__(self) -> Expr:
        return _joined("not", self)


class Symbol(_Value, sympy.Symbol):  # type: ignore[misc]
    """The same symbol as `sympy.Symbol(name)`, which is also typeset as we set it: eps as ε."""

    __slots__ = ()
    __hash__ = sympy.Symbol.__hash__  # it hashes the name of the class, which is the same
    __class__ = sympy.Symbol  # `subs` compares classes, and must take one symbol for the other

    def __eq__(self, other: Any) -> bool:
        is_symbol = other.__class__ is sympy.Symbol
        return is_symbol and bool(self._hashable_content() == other._hashable_content())

    def __reduce_ex__(self, protocol: object) -> tuple[object, ...]:
        return symbol, (self.name,)

    def _latex(self, printer: Any) -> str:
        return str(printer._settings["symbol_names"].get(self) or to_latex(var(self.name)))

    def _sympystr(self, printer: Any) -> str:
        return str(self.name.rpartition(":")[2])


class _Applied(_Event, AppliedUndef):  # type: ignore[misc]
    pass


class Operation(sympy.Basic):  # type: ignore[misc]
    """Its arguments are an operator, a name and then `parts`, so that sympy can rebuild it."""

    def __new__(cls, *args: object) -> Any:
        return super().__new__(cls, *(sympy.sympify(arg, strict=True) for arg in args))

    @property
    def op(self) -> str:
        return str(self.args[0].name)

    @property
    def label(self) -> str:
        return str(self.args[1].name)

    @property
    def parts(self) -> tuple[Expr, ...]:
        return tuple(self.args[2:])

    @property
    def bound_symbols(self) -> list[Expr]:
        return list(self.parts[:1]) if self.op in BINDERS else []

    @property
    def free_symbols(self) -> set[Expr]:
        found = [part.free_symbols for part in self.parts]
        if self.bound_symbols:
            found = [*found[1:-1], found[-1] - found[0]]
        return set().union(*found)

    def _eval_subs(self, old: Expr, new: Expr) -> Expr:
        if not self.bound_symbols:
            return None
        own, *outside, body = self.parts
        if own not in old.free_symbols:
            changed = body._subs(old, new)
            if own in new.free_symbols and changed != body:  # the binder would capture it
                taken = {x.name for x in sympy.Tuple(body, old, new).atoms(sympy.Symbol)}
                renamed = symbol(fresh(own.name, taken).name)
                own, changed = renamed, body._subs(own, renamed)._subs(old, new)
            body = changed
        return self.func(*self.args[:2], own, *(part._subs(old, new) for part in outside), body)

    def _latex(self, printer: Any) -> str:
        try:
            return to_latex(self)
        except PacError:  # sympy has put something inside that we have no term for
            return rf"\text{{{self.op}}}{printer._print(self.parts)}"

    def _sympystr(self, printer: Any) -> str:
        try:
            return to_unicode(self)
        except PacError:
            return f"{self.op}({printer.stringify(self.parts, ', ')})"

    def _pretty(self, printer: Any) -> Any:
        return printer.emptyPrinter(self)

    @property
    def precedence(self) -> int:
        if isinstance(self, Formula):
            return int(PRECEDENCE["Xor"])
        return int(PRECEDENCE["Add" if self.op in _OPEN_ENDED else "Atom"])


class Quantity(_Event, Operation, sympy.Expr):  # type: ignore[misc]
    """Anything but a formula. sympy knows nothing of its value, so it decides nothing about it."""

    is_number = False

    def _eval_is_commutative(self) -> bool:
        if is_array(self.label) or operator(Term(self.op)).gives in (Sort.VECTOR, Sort.MATRIX):
            return False
        passed = self.parts[_PASSED_ON.get(self.op, slice(0))]
        return all(part.is_commutative is not False for part in passed)


class Formula(Operation, Boolean):  # type: ignore[misc]
    def __bool__(self) -> NoReturn:
        raise TypeError(f"cannot determine truth value of {self}: write And, Or or Not")
