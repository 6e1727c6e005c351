"""Putting what symbols stand for in their place."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterator
from functools import lru_cache

from symbolic_pac import limits
from symbolic_pac.documents.families import (
    INDEX_LETTERS,
    flat,
    free_letters,
    indexed,
    is_member,
)
from symbolic_pac.documents.outline.readings import Choices
from symbolic_pac.documents.shapes import (
    ORDERS,
    is_constant,
    is_plain,
    is_symbol,
    is_true,
    rewritten,
)
from symbolic_pac.documents.symbols.arrays import is_array, worked_out
from symbolic_pac.documents.symbols.indices import may_pass
from symbolic_pac.documents.symbols.table import Fact, Standing
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.terms import (
    BINDERS,
    Term,
    apply,
    call,
    free_variables,
    fresh,
    functions,
    size,
    substitute,
    subterms,
    var,
)
from symbolic_pac.syntax.printing.printer import split_name
from symbolic_pac.theory.remembering import remembered

RISKS = ("risk", "empirical_risk")
_DEEPEST = 8
_DEFINING = (Standing.DEFINITION, Standing.VALUE)


def is_definition(equation: Term) -> bool:
    """`f(x) = ...` defines f only if the right side uses each argument, and else gives a value.

    A recurrence is no definition: it cannot be put in the place of its subject.
    """
    written, (subject, value) = equation.args[0], indexed(equation).args
    if is_member(subject) and any(part.name == subject.name for part in subterms(value)):
        return subject.args[0].op == "num" and is_symbol(written) and subject not in subterms(value)
    if is_array(value) and is_member(subject) and all(x.op == "num" for x in subject.args):
        return True
    is_function = written.op == "call" and all(_is_used(arg, value) for arg in subject.args)
    is_function = is_function and subject.name not in functions(value)
    return (is_symbol(written) or is_function) and subject not in subterms(value)


def _is_used(parameter: Term, value: Term) -> bool:
    """As a number or as a function. What depends on the sample need not show it."""
    names = free_variables(value) | functions(value) | ({"S"} if not is_plain(value) else set())
    parts = parameter.args if parameter.op == "tuple" else (parameter,)
    return all(part.op == "var" and part.name in names for part in parts)


def defines_risk(equation: Term) -> bool:
    """By a loss of the author's own. The usual 0-1 loss needs no definition."""
    subject, value = equation.args
    if subject.op not in RISKS or subject.args[0].op != "var":
        return False
    used = {part.op for part in subterms(value)}
    if subject.op in used:  # it extends the risk to a posterior
        return False
    mentions = any(part.name == subject.args[0].name for part in subterms(value))
    return mentions and not used.isdisjoint(("expect", "sum", "sum_over")) and "ne" not in used


@remembered
def _arguments(term: Term) -> tuple[Term, ...]:
    """With each of the subscripts of a member."""
    first = term.args[0].args if is_member(term) and term.args[0].op == "tuple" else term.args[:1]
    return tuple(arg for arg in (*first, *term.args[1:]) if arg.op != "script")


def _spread(parameter: Term, argument: Term) -> tuple[Term, ...]:
    """A parameter such as (x, y) takes the parts of its argument, if that has as many."""
    if parameter.op != "tuple":
        return (argument,)
    fits = argument.op == "tuple" and len(argument.args) == len(parameter.args)
    return argument.args if fits else ()


def _by_subscript(term: Term) -> Term | None:
    """`err_c(h)` as the member c of a family."""
    stem, _, label = term.name.partition("_")
    is_letter = len(label.partition("_")[0]) == 1 and label.islower()
    return call(f"{stem}_", var(label), *term.args) if term.op == "call" and is_letter else None


@remembered
def _sides(equation: Term) -> tuple[Term, Term]:
    """Any letter is an index, as h is in eps_h, if the value has it."""
    subject, value = indexed(equation).args
    stem, _, letter = subject.name.rpartition("_")
    is_indexed = subject.op == "var" and stem and letter in free_letters(value) and letter.islower()
    return call(f"{stem}_", var(letter)) if is_indexed else subject, value


def _with_label(term: Term, defined: Container[object]) -> Term:
    stem, _, letter = term.name.rpartition("_")
    is_indexed = term.op == "var" and len(letter) == 1 and (f"{stem}_", 1) in defined
    return call(f"{stem}_", var(letter)) if is_indexed and letter.islower() else term


@remembered
def _key(equation: Term) -> Term | tuple[str, object]:
    """A function is found by its name, and anything else by the whole of it."""
    subject, value = _sides(equation)
    if subject.op in RISKS:
        return subject.op, ""
    is_general = subject.op == "call" and all(_is_parameter(arg, value) for arg in subject.args)
    return (subject.name, len(_arguments(subject))) if is_general else subject


def _is_parameter(arg: Term, value: Term) -> bool:
    """Not a name with a label, as in C(T_new) = ..., which gives one value."""
    return _is_used(arg, value) and len(split_name(arg.name).subscript) < 2


def _stem(name: str) -> str:
    return name.partition("_")[0].rstrip("'").lstrip("∇")


@remembered
def _stems(term: Term) -> frozenset[str]:
    """A definition bears on a term only if its subject has one of these at its top."""
    return frozenset([_stem(term.name or term.op)]).union(*map(_stems, term.args))


def _is_ruled_out(fact: Fact, arguments: dict[str, Term]) -> bool:
    """As f(-1) is, where f is defined "for x >= 0"."""
    cases = [substitute(each, arguments) for each in fact.holds_for]
    return any(is_constant(each) and not is_true(each) for each in cases)


def _note_range(fact: Fact, low: Term, high: Term, conditions: Collection[Term]) -> None:
    """Raises `PacError` for indices up to n, where a family is defined "for i <= k"."""
    subject = indexed(fact.term.args[0])
    own = subject.args[0].name if is_member(subject) else ""
    uppers = [f.args[f.op == "le"] for f in fact.holds_for if f.op in ("le", "ge")]
    uppers += [f.args[f.op == "lt"] - 1 for f in fact.holds_for if f.op in ("lt", "gt")]
    if own and (
        (low != high and _is_ruled_out(fact, {own: low}))
        or any(may_pass(high, x, conditions) for x in uppers if own not in free_variables(x))
    ):
        raise PacError(f"{subject.name.rstrip('_')} is defined for only some of these indices")


class _Table:
    """Some definitions, with what they made of each term. Many steps have the same ones."""

    def __init__(self, facts: tuple[Fact, ...]) -> None:
        self.facts = {_key(fact.term): fact for fact in facts}
        names = [(x.name or x.op) if isinstance(x, Term) else x[0] for x in self.facts]
        self.stems = frozenset(_stem(name) for name in names)
        self.known: Callable[[Term], list[tuple[Term, tuple[Fact, ...]]]] = remembered(lambda _: [])


@lru_cache(maxsize=16)
def _table(facts: tuple[Fact, ...], *_setting: object) -> _Table:
    return _Table(facts)


class Definitions:
    """Remembers which definitions it used."""

    def __init__(self, facts: Collection[Fact], choices: Choices, sizes: bool = True) -> None:
        self._choices = choices
        defining = [
            fact
            for fact in facts
            if fact.standing in _DEFINING and (sizes or fact.term.args[0].op != "card")
        ]
        self._is_partial = any(fact.holds_for for fact in defining)
        stated = [f for f in facts if f.standing is Standing.CONDITION] if self._is_partial else []
        self._bounds = frozenset(f.term for f in stated if f.term.op in ORDERS and not f.distant)
        table = _table(tuple(defining), self._bounds, *choices.items())
        self._facts, self._known, self._stems = table.facts, table.known, table.stems
        self.used: dict[Fact, None] = {}

    def __contains__(self, fact: Fact) -> bool:
        return fact in self._facts.values()

    def unfold(self, term: Term) -> Term:
        return worked_out(_with_covariances(self._unfold(term)))

    def _unfold(self, term: Term) -> Term:
        if self._stems.isdisjoint(_stems(term)):
            return term
        if not (known := self._known(term)):
            used: list[Fact] = []
            for fact, index in self._partial_uses(indexed(term)):
                if free_variables(index) <= free_variables(indexed(term)):
                    _note_range(fact, index, index, self._bounds)
            whole = self._unfolded(indexed(term), frozenset(), (), used)
            known.append((flat(whole) if used else term, tuple(used)))
        whole, facts = known[0]
        if facts:
            self.used |= dict.fromkeys(facts)
        return whole

    def _unfolded(
        self, term: Term, bound: frozenset[str], open_: tuple[Fact, ...], used: list[Fact]
    ) -> Term:
        if self._stems.isdisjoint(_stems(term)):
            return term
        if term.op == "num" or (term.op in ("var", "call") and term.name in bound):
            return self._parts(term, bound, open_, used)
        if moved := self._on_another_sample(term, bound, open_, used):
            return moved
        term = _with_label(term, self._facts)
        fact = self._facts.get(term) or self._facts.get(
            (term.op, "") if term.op in RISKS else (term.name, len(_arguments(term)))
        )
        if not fact and (other := self._with_another_subscript(term, bound, open_, used)):
            return other
        if not fact and (slope := self._as_derivative(term)):
            return self._unfolded(slope, bound, open_, used)
        if not fact or fact in open_ or len(open_) > _DEEPEST:
            return self._parts(term, bound, open_, used)
        subject, value = _sides(fact.readings.under(self._choices))
        found = [fact]
        is_function = not isinstance(_key(fact.term), Term)
        if is_function and subject.op != term.op:  # as another reading has it
            return self._parts(term, bound, open_, used)
        parameters = _arguments(subject) if is_function else ()
        names = [part.name for each in parameters for part in _spread(each, each)]
        if (free_letters(value) - {*names, "S"}) & bound:
            # In "let a = x_i", the i may be one index, or whichever a later sum runs over.
            raise PacError(f"it is not clear whether {term.name.rstrip('_')} varies with the index")
        # A letter that two definitions share is one index, as k is in "q_i = w_k(i), r_k = Σ q_i".
        value = self._unfolded(value, frozenset(names) - INDEX_LETTERS, (*open_, fact), found)
        if is_function:
            given = _arguments(self._parts(term, bound, open_, found))
            args = [part for pair in zip(parameters, given, strict=True) for part in _spread(*pair)]
            if len(args) != len(names) or _is_ruled_out(fact, dict(zip(names, args, strict=True))):
                return self._parts(term, bound, open_, used)
            value = _apart(value, frozenset[str]().union(*map(free_letters, args)) - {*names})
            changed = {x: arg for x, arg in zip(names, args, strict=True) if arg != var(x)}
            if examples := changed.pop("S", None):
                value = _on_sample(value, examples)
            value = _holding(value, [var(x) for x in changed if x[:1].islower()])
            applied = _applied(value, dict(zip(names, args, strict=True)) | {"S": var("S")})
            if applied is None:
                return self._parts(term, bound, open_, used)
            value = applied
        if size(value) > limits.POLYNOMIAL_TERMS // 4:  # left as it is, it would be free in a model
            raise PacError(f"{term.name.rstrip('_')} is too long once its definitions are put in")
        used += found
        return value

    def _on_another_sample(
        self, term: Term, bound: frozenset[str], open_: tuple[Fact, ...], used: list[Fact]
    ) -> Term | None:
        """F_{S'}(w), where F_S(w) is defined."""
        if term.name.endswith("_S'"):
            name, examples, args = term.name[:-1], var("S'"), term.args
        elif is_member(term) and term.args[0].name.startswith(("S_", "S'")):
            name, examples, args = f"{term.name}S", term.args[0], term.args[1:]
        else:
            return None
        holes = [var(f"argument {at}") for at in range(len(args))]
        usual = call(name, *holes) if holes else var(name)
        if term in self._facts or (value := self._unfolded(usual, bound, open_, used)) == usual:
            return None
        given = [self._unfolded(arg, bound, open_, used) for arg in args]
        return _applied(
            _on_sample(value, examples), {x.name: y for x, y in zip(holes, given, strict=True)}
        )

    def _with_another_subscript(
        self, term: Term, bound: frozenset[str], open_: tuple[Fact, ...], used: list[Fact]
    ) -> Term | None:
        """Where err_c(h) is defined through c: the same for a c that is bound, or has a mark."""
        use = term if is_member(term) else _by_subscript(term)
        if not use or use.args[0].op != "var":
            return None
        label, *args = use.args
        letter = label.name.rstrip("'").partition("_")[0]
        fact = self._facts.get((use.name + letter, len(args)))
        if not fact or fact in open_ or (use is term and label.name not in bound):
            return None
        if not _is_used(var(letter), fact.term.args[1]):
            return None
        holes = [var(f"argument {at}") for at in range(len(args))]
        value = self._unfolded(call(use.name + letter, *holes), bound - {letter}, open_, used)
        given = {
            x.name: self._unfolded(y, bound, open_, used) for x, y in zip(holes, args, strict=True)
        }
        return _applied(value, given | {letter: label})

    def _as_derivative(self, term: Term) -> Term | None:
        """f'(a) or ∇f(a), where f is defined and that is not."""
        if term.name[:1] == "∇" and (fact := self._facts.get((term.name[1:], 1))):
            calls = (x for x in subterms(indexed(fact.term.args[1])) if x.op == "call")
            if len(term.args) == 1 and all(is_member(x) and not x.args[1:] for x in calls):
                x = var("∇ the variable")  # the sign gives it its sort
                return apply("derivative", x, term.args[0], call(term.name[1:], x))
        stem = term.name.rstrip("_")
        name = stem.removesuffix("'") + term.name[len(stem) :]
        is_defined = (name.replace("'", ""), len(term.args)) in self._facts
        if name == term.name or not is_defined or len(term.args) != 1 + is_member(term):
            return None
        x = fresh("the variable", free_variables(term))
        return apply("derivative", x, term.args[-1], call(name, *term.args[:-1], x))

    def _partial_uses(self, term: Term, depth: int = 2) -> Iterator[tuple[Fact, Term]]:
        """The indices at which it needs a definition with bounds, also by way of another."""
        for use in filter(is_member, subterms(term) if self._is_partial and depth else ()):
            if fact := self._facts.get((use.name, len(_arguments(use)))):
                subject, value = _sides(fact.term)
                yield from [(fact, use.args[0])] * bool(fact.holds_for)
                for inner, index in self._partial_uses(value, depth - 1):
                    if (own := subject.args[0].name) in free_variables(index):
                        yield inner, substitute(index, {own: use.args[0]})

    def _parts(
        self, term: Term, bound: frozenset[str], open_: tuple[Fact, ...], used: list[Fact]
    ) -> Term:
        if not term.args or term.op == "script":
            return term
        args = list(term.args)
        binds = term.op in BINDERS or term.op in _OTHER_BINDERS
        ends = (args[1].args if args[1].op == "range" else args[1:-1]) if binds else ()
        for fact, index in self._partial_uses(args[-1]) if len(ends) == 2 else ():
            if args[0].name in free_variables(index):
                low, high = (substitute(index, {args[0].name: end}) for end in ends)
                _note_range(fact, low, high, self._bounds)
        for at, arg in enumerate(args):
            is_index = at == 0 and (binds or (is_member(term) and arg.op == "var"))
            inside = bound | {args[0].name} if binds and at == len(args) - 1 else bound
            args[at] = arg if is_index else self._unfolded(arg, inside, open_, used)
        return Term(term.op, tuple(args), term.name)


_OTHER_BINDERS = ("argmin", "argmax", "union_over", "intersection_over", "integral")


@remembered
def _with_covariances(term: Term) -> Term:
    def meant(part: Term) -> Term | None:
        if part.name not in ("Cov", "cov") or len(part.args) != 2:
            return None
        x, y = part.args
        return apply("expect", x * y) - apply("expect", x) * apply("expect", y)

    return term if functions(term).isdisjoint(("Cov", "cov")) else rewritten(term, meant)


def _on_sample(value: Term, examples: Term) -> Term:
    """With another sample for S. Whether a family lists S is for the translator to say."""
    if value.op == "of_sample":
        return Term(value.op, (value.args[0], _on_sample(value.args[1], examples)))
    if value == var("S") or value.op == "script":
        return substitute(value, {"S": examples})
    args = tuple(_on_sample(arg, examples) for arg in value.args)
    if value.name.endswith("_S"):
        return call(value.name[:-1], examples, *args)
    whole = Term(value.op, args, value.name, value.value)
    return apply("of_sample", whole, examples) if is_member(value) and not args[1:] else whole


def _apart(value: Term, taken: frozenset[str]) -> Term:
    """What a mean in a definition draws is not the letter of an argument, as in D(R_z)."""
    drawn = {part.args[0].name for part in subterms(value) if part.op == "sim"}
    return substitute(value, {x: var(f"{x} drawn") for x in drawn & taken if x.islower()})


def _holding(value: Term, parameters: list[Term]) -> Term:
    """A mean in the definition of f(x) is not over x, whatever is put in for that."""
    args = tuple(_holding(arg, parameters) for arg in value.args) if parameters else value.args
    held = [x for x in parameters if x.name in free_variables(value) | functions(value)]
    if value.op not in ("pr", "expect", "variance") or not held:
        return Term(value.op, args, value.name, value.value)
    parts, script = (args[:-1], args[-1].args) if args[-1].op == "script" else (args, ())
    return apply(value.op, *parts, apply("script", *script, apply("held", *held)))


def _applied(value: Term, arguments: dict[str, Term]) -> Term | None:
    """With the arguments put in, also where one is a function. None if that cannot be written."""

    def renamed(term: Term) -> Term:
        args = tuple(map(renamed, term.args))
        if term.op == "call" and term.name in arguments:
            return Term("apply", (Term("var", name=term.name), *args))
        return Term(term.op, args, term.name, term.value)

    def called(term: Term) -> Term:
        args = tuple(map(called, term.args))
        if term.op == "apply" and args[0].op in ("var", "call"):
            return Term("call", (*args[0].args, *args[1:]), args[0].name)
        return Term(term.op, args, term.name, term.value)

    whole = called(substitute(renamed(value), arguments))
    return None if any(part.op == "apply" for part in subterms(whole)) else whole
