"""What LaTeX and Unicode share: mathematics as a textbook sets it."""

from abc import abstractmethod
from typing import ClassVar

from symbolic_pac.kernel.terms import TRUE, Term, var
from symbolic_pac.syntax import vocabulary as table
from symbolic_pac.syntax.printing.printer import SIGNS, Level, Printed, Printer, bare_name

_OVER_RANGE = {"sum": "sum_over", "prod": "prod_over", "vector_sum": "sum_over"}
# Before a bracket these would be taken for functions.
_FUNCTION_LIKE = (
    table.USUAL_FUNCTIONS
    | table.PROBABILITY_NAMES
    | table.RISK_NAMES
    | {*table.ORDERS.values(), "E", "Pi"}
)


class Typeset(Printer):
    measures: dict[str, str]
    given: ClassVar[str]
    such_that: ClassVar[str]

    @abstractmethod
    def script(self, mark: str, text: str) -> str: ...

    @abstractmethod
    def small(self, term: Term) -> str:
        """A term as it is written in an exponent or a subscript."""

    @abstractmethod
    def set_name(self, name: str) -> str: ...

    @abstractmethod
    def words(self, text: str) -> str: ...

    @abstractmethod
    def needs_no_bracket(self, argument: Term) -> bool:
        """Whether a logarithm may be written as `ln x`."""

    def spelled(self, name: str) -> str:
        return self.notation.symbols.get(bare_name(name), bare_name(name))

    def looks_like_call(self, last: Term) -> bool:
        """Whether a bracket straight after this factor would read as its argument."""
        if last.op == "log":
            return True
        if last.op == "call":
            return last.name.endswith("_") and len(last.args) == 1
        if last.op == "neg":
            return self.looks_like_call(last.args[0])
        if last.op not in ("var", "random") or last.name in self.notation.sizes:
            return False
        name = self.spelled(last.name)
        return name in _FUNCTION_LIKE or (len(name) > 1 and name not in table.LETTERS)

    def as_set(self, term: Term, least: Level = Level.SET) -> str:
        return self.set_name(term.name) if term.op == "var" else self(term, least)

    def on_var(self, term: Term) -> Printed:
        if term.name in self.notation.sizes and term.name not in self.notation.symbols:
            return f"|{self.set_name(term.name)}|", Level.ATOM
        return self.symbol(term.name), Level.ATOM

    def on_call(self, term: Term) -> Printed:
        if term.name.startswith(table.NABLA) and term.name[1:].strip("_"):
            text = self.on_call(Term("call", term.args, term.name[1:]))[0]
            return f"{self.symbol(table.NABLA)} {text}", Level.POWER
        if term.name.endswith("_sup_") and term.args:
            return self.iterate(term.name.removesuffix("_sup_"), *term.args), Level.POWER
        name, args = self.symbol(term.name.removesuffix("_")), term.args
        if term.name.endswith("_") and args:
            index, args = args[0], args[1:]
            below = ",".join(map(self.small, index.args if index.op == "tuple" else [index]))
            name = f"{{{name}}}" if self.notation.letters and "_" in name else name
            name += self.script("_", below)
        return name + self.listed(args) * bool(args), Level.ATOM

    def iterate(self, name: str, index: Term, *args: Term) -> str:
        *below, above = index.args if index.op == "tuple" else [index]
        head = self.on_call(Term("call", (Term("tuple", (*below,)),) * bool(below), name + "_"))[0]
        raised = self.script("^", self.bracket(self.small(above)))
        return head + raised + self.listed(args) * bool(args)

    def on_random(self, term: Term) -> Printed:
        index = (Term("tuple", term.args),) if term.args else ()
        return self.on_call(Term("call", index, term.name + "_"))

    def on_prose(self, term: Term) -> Printed:
        return self.words(term.name), Level.RELATION

    def on_pow(self, term: Term) -> Printed:
        base, exponent = term.args
        text = self(base, Level.ATOM)
        if base.op in ("var", "ghost") and text.endswith(("'", "*", "*}")):
            text = self.bracket(text)
        return text + self.script("^", self.small(exponent)), Level.POWER

    def on_exp(self, term: Term) -> Printed:
        return "e" + self.script("^", self.small(term.args[0])), Level.POWER

    def on_log(self, term: Term, *, closed: bool = False) -> Printed:
        argument, *base = term.args
        head = self.spelling(table.FUNCTIONS["log" if base else "ln"])
        head += self.script("_", self.small(base[0])) if base else ""
        if closed or not self.needs_no_bracket(argument):
            return head + self.bracket(self(argument)), Level.OPEN
        text = self(argument)
        return head + " " * (bool(base) or not text.startswith(("|", r"\frac"))) + text, Level.OPEN

    def closed(self, term: Term, least: Level) -> str:
        return (
            self.on_log(term, closed=True)[0] if term.op == "log" else super().closed(term, least)
        )

    def on_lambertw(self, term: Term) -> Printed:
        branch = self.script("_", self.small(term.args[1]))
        return "W" + branch + self.listed(term.args[:1]), Level.ATOM

    def on_floor(self, term: Term) -> Printed:
        return self.listed(term.args, "⌊⌋"), Level.ATOM

    def on_ceil(self, term: Term) -> Printed:
        return self.listed(term.args, "⌈⌉"), Level.ATOM

    def on_norm(self, term: Term) -> Printed:
        order = "".join(self.script("_", self.small(arg)) for arg in term.args[1:])
        return self.listed(term.args[:1], "‖‖") + order, Level.ATOM

    def on_plus_minus(self, term: Term) -> Printed:
        sign = self.spelling(table.PUNCTUATION["±"])
        return (
            f"{self(term.args[0], Level.SUM)} {sign} {self(term.args[1], Level.QUOTIENT)}",
            Level.SUM,
        )

    def on_integer(self, term: Term) -> Printed:
        return self.show(Term("member", (term.args[0], var("Z_bb"))))

    def on_not(self, term: Term) -> Printed:
        sign = self.spelling(SIGNS["not"])
        return sign + " " * sign.isascii() + self(term.args[0], Level.ATOM), Level.RELATION

    def on_pr(self, term: Term) -> Printed:
        names = term.name.split(",") if term.name else ()
        return self.measured(term, ",".join(map(self.symbol, names)))

    def measured(self, term: Term, subscript: str) -> Printed:
        head = self.measures[term.op] + (self.script("_", subscript) if subscript else "")
        return head + self.bracket(self.given.join(map(self, term.args)), "[]"), Level.ATOM

    on_expect = on_variance = on_empirical_mean = on_pr

    def ranging(self, variable: Term, domain: Term) -> str:
        name = self.symbol(variable.name)
        if domain.op == "universe":
            return name
        if domain.op == "range":
            at_most = self.spelling(SIGNS["le"])
            return f" {at_most} ".join(
                [self.small(domain.args[0]), name, self.small(domain.args[1])]
            )
        return f"{name} {self.spelling(SIGNS['member'])} {self.as_set(domain)}"

    def on_subset(self, term: Term) -> Printed:
        variable, domain, condition = term.args
        inside = self.ranging(variable, domain) + self.such_that + self(condition)
        return self.bracket(inside, "{}"), Level.ATOM

    def on_exists(self, term: Term) -> Printed:
        variable, domain, body = term.args
        if term.op == "exists" and body == TRUE:
            sign, empty = self.spelling(SIGNS["ne"]), self.spelling(table.CONSTANTS["set"])
            return f"{self.as_set(domain)} {sign} {empty}", Level.RELATION
        sign = self.spelling(table.QUANTIFIERS[term.op])
        head = sign + " " * sign.isascii() + self.ranging(variable, domain)
        return head + self.such_that + self(body), Level.ARROW

    on_forall = on_exists

    def on_sum(self, term: Term) -> Printed:
        head = self.spelling(table.LARGE_OPERATORS[_OVER_RANGE.get(term.op, term.op)])
        if (
            term.op in ("sup", "inf")
            and term.args[1].op == "subset"
            and term.args[0] == term.args[2]
        ):
            return f"{head} {self(term.args[1])}", Level.OPEN
        return f"{head}{self.limits(term)} {self(term.args[-1], Level.QUOTIENT)}", Level.OPEN

    def limits(self, term: Term) -> str:
        """The scripts that say what a binder ranges over."""
        variable, *limits, _ = term.args
        domain = limits[0]
        if len(limits) == 2 or domain.op == "range":
            low, high = limits if len(limits) == 2 else domain.args
            start = f"{self.symbol(variable.name)}={self.small(low)}"
            return self.script("_", start) + self.script("^", self.small(high))
        if domain.op == "subset" and domain.args[0] == variable:
            condition = self.such_that + self.small(domain.args[2])
            return self.script("_", self.ranging(variable, domain.args[1]) + condition)
        return self.script("_", self.ranging(variable, domain))

    on_prod = on_sum_over = on_prod_over = on_sup = on_inf = on_vector_sum = on_sum
    on_union_over = on_intersection_over = on_argmin = on_argmax = on_sum
