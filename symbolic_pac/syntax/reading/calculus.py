"""Derivatives, gradients, integrals, and values between two limits."""

from symbolic_pac.kernel.terms import INFINITY, Term, free_variables, num, substitute, subterms, var
from symbolic_pac.syntax.reading import arithmetic, binders, brackets, formulas, names
from symbolic_pac.syntax.reading.cursor import Cursor
from symbolic_pac.syntax.reading.superscripts import letter_of
from symbolic_pac.syntax.reading.tokens import SIGNS, Token
from symbolic_pac.syntax.vocabulary import NABLA

_MEASURES = ("mu", "nu", "pi", "rho")
_HIGHEST_ORDER = 4


def _is_differential(token: Token) -> bool:
    return token.kind == "partial" or (token.kind == "name" and token.text == "d")


def quotient(cursor: Cursor, head: Token) -> Term | None:
    r"""The derivative that `\frac{d...}{dx}` is, with the cursor at its numerator."""
    start = cursor.index
    if cursor.token.kind != "{" or not _is_differential(cursor.peek()):
        return None
    top = cursor.script()
    is_by = cursor.token.kind == "{" and _is_differential(cursor.peek())
    if not is_by or cursor.peek(2).kind not in ("name", "accent"):
        cursor.go(start)
        return None
    if cursor.context.alone:
        cursor.fail("this looks like a derivative, which is not supported", head)
    variables = cursor.within(cursor.script(), _variables)
    body = cursor.within(top, _numerator) or _operand(cursor)
    if body.op == "var" and cursor.token.kind == "(":
        return Term("partial", (body, *variables, *brackets.arguments(cursor)))
    for variable in reversed(variables):
        body = _derivative(variable, body)
    return body


def slashed(cursor: Cursor) -> Term:
    """`∂f/∂x`."""
    head = cursor.token
    slashes = (index for index in cursor.level(cursor.index) if cursor.tokens[index].kind == "/")
    slash = next(slashes, 0)
    if not slash or cursor.tokens[slash + 1].kind != "partial" or cursor.context.alone:
        cursor.fail("of the uses of ∂, only a quotient such as ∂f/∂x can be read", head)
    body = cursor.within(range(cursor.index, slash), _numerator)
    cursor.go(slash + 1)
    variables = _variables(cursor)
    body = body or _operand(cursor)
    for variable in reversed(variables):
        body = _derivative(variable, body)
    return body


def _numerator(cursor: Cursor) -> Term | None:
    cursor.advance()
    if cursor.accept("^"):
        cursor.script()  # the denominator shows the order too
    return None if cursor.token.kind == "end" else arithmetic.expression(cursor)


def _variables(cursor: Cursor) -> list[Term]:
    found: list[Term] = []
    while _is_differential(cursor.token):
        cursor.advance()
        variable, order = arithmetic.factor(cursor), 1
        if variable.op == "pow" and variable.args[1].value in range(2, _HIGHEST_ORDER + 1):
            variable, order = variable.args[0], int(variable.args[1].value.p)
        found += [variable] * order
    return found


def _operand(cursor: Cursor) -> Term:
    """All the factors that follow, unless a bracket closes the first."""
    start = cursor.index
    first = arithmetic.factor(cursor)
    if not arithmetic.factor_follows(cursor) and cursor.token.kind not in ("*", "/"):
        return first
    is_closed = cursor.tokens[cursor.index - 1].kind in (")", "]")
    if is_closed and cursor.choose("derivative", "product", "first") == "first":
        return first
    cursor.go(start)
    return arithmetic.product(cursor)


def _derivative(variable: Term, body: Term) -> Term:
    """`partial` stands where the body may depend on the variable in a way that it does not show."""
    letter = letter_of(variable.name)
    namesakes = {part for part in subterms(body) if letter_of(part.name) == letter}
    if variable.op == "var" and namesakes == {variable}:
        return Term("derivative", (variable, variable, body))
    return Term("partial", (body, variable))


def gradient(cursor: Cursor) -> Term:
    """`∇f(w)` is a value of the function named `∇f`. A lone `∇_t` is a name."""
    start, prefix, by = cursor.index, NABLA, None
    cursor.advance()
    while cursor.token.kind in ("_", "^"):
        if cursor.advance().kind == "_":
            by = cursor.within(cursor.script(), arithmetic.expression)
        elif [cursor.tokens[index].text for index in cursor.script()] == ["2"]:
            prefix = 2 * NABLA
        else:
            break
    if not arithmetic.factor_follows(cursor):
        cursor.go(start)
        return names.named(cursor)
    after = cursor.index
    if cursor.token.kind in ("name", "accent") and not (by and by.name == cursor.token.text):
        value = names.ordinary(cursor, prefix)
        shown = [letter_of(arg.name) for arg in value.args[value.name.endswith("_") :]]
        is_by_first = by is None or len(shown) < 2 or shown[0] == letter_of(by.name)
        if is_by_first and (value.op != "var" or not arithmetic.factor_follows(cursor)):
            return value
    cursor.go(after)
    return Term("partial", (_operand(cursor), *([by] if by else [])), prefix)


def integral(cursor: Cursor, head: Token, low: range | None, high: Term | None) -> Term:
    """Its dx is the first that no inner integral takes."""
    waiting = 1
    for index in cursor.level(cursor.index):
        token = cursor.tokens[index]
        waiting += token.text == "integral"
        waiting -= token.text == "d" and cursor.tokens[index + 1].kind in ("name", "accent")
        if not waiting or token.kind in SIGNS:
            break
    if waiting or (cursor.context.alone and not (low and high)):
        cursor.fail("an integral needs both limits and its dx", head)
    start = cursor.within(low, formulas.formula) if low else binders.UNIVERSE
    inside = range(cursor.index, index)
    cursor.go(index + 1)
    variable = names.symbol(cursor)
    if inside:
        body = cursor.within(inside, arithmetic.expression)
    else:  # as in ∫ dx f(x)
        follows = arithmetic.factor_follows(cursor) and cursor.token.text != "d"
        body = arithmetic.product(cursor) if follows else num(1)
    letter = letter_of(variable.name)
    is_measure = letter in _MEASURES or letter in ("P", "Q", "F", "D")
    if is_measure and (cursor.token.kind == "(" or not high):
        cursor.fail("an integral against a measure is not read: write it as a mean", head)
    if start.op in ("eq", "member") and start.args[0] == variable:
        start = start.args[1]
    # The x of a density f_x names it, and is no index.
    return (
        Term("integral", (variable, start, high, body))
        if high
        else Term("integral_over", (variable, start, body))
    )


def evaluated(cursor: Cursor, body: Term) -> Term:
    """`[F]_a^b` or `F|_{x=a}`, with the cursor at the first script."""
    head = cursor.token
    limits = {
        mark: cursor.within(span, formulas.formula) for mark, span in cursor.scripts().items()
    }
    named = {limit.args[0] for limit in limits.values() if limit.op == "eq"}
    values = {mark: each.args[1] if each.op == "eq" else each for mark, each in limits.items()}
    if not named and len(limits) == 2:
        free = free_variables(body).difference(*map(free_variables, values.values()))
        named = set(map(var, free if len(free) == 1 else free & cursor.usage.differentials))
    if len(named) != 1 or "_" not in values or next(iter(named)).op != "var":
        cursor.fail("it is not clear which variable takes this value: write it as in x=0", head)
    (variable,) = named
    if any(part.op == "partial" for part in subterms(body)):
        return Term("partial", (body, variable, *values.values()))
    low = _at(body, variable, values["_"])
    return _at(body, variable, values["^"]) - low if "^" in values else low


def _at(body: Term, variable: Term, value: Term) -> Term:
    if value in (INFINITY, -INFINITY):
        return Term("limit", (variable, value, body))
    return substitute(body, {variable.name: value})
