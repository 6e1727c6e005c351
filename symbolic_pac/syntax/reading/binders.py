"""Operators that bind a variable: sums, suprema, integrals, quantifiers and set-builders."""

from symbolic_pac.kernel.terms import Term, call, free_variables, joined, substitute, var
from symbolic_pac.syntax.reading import arithmetic, brackets, formulas, names
from symbolic_pac.syntax.reading.cursor import Cursor
from symbolic_pac.syntax.reading.tokens import SIGNS, Token

UNIVERSE = Term("universe")
_LARGE_FORMS = {
    "min": "inf",
    "max": "sup",
    "union": "union_over",
    "intersection": "intersection_over",
}


def bind(op: str, variable: Term, *rest: Term) -> Term:
    """Under a binder of i, the name `x_i` stands for a family and not for one number."""
    *outside, body = rest
    if variable.op == "tuple":
        whole = var("_".join(part.name for part in variable.args))
        parts = {part.name: call(part.name + "_", whole) for part in variable.args}
        variable, body = whole, substitute(body, parts)
    return Term(op, (variable, *outside, _indexed(body, variable)))


def _indexed(term: Term, index: Term) -> Term:
    args = tuple([_indexed(arg, index) for arg in term.args])
    if term.op in ("var", "call") and term.name.rstrip("'").endswith("_" + index.name):
        family, _, last = term.name.rpartition("_")
        return call(family + last.removeprefix(index.name) + "_", index, *args)
    return Term(term.op, args, term.name) if args else term


def _is_variable(term: Term) -> bool:
    return term.op == "var" or (term.op == "tuple" and all(a.op == "var" for a in term.args))


def set_builder(element: Term, condition: Term) -> Term:
    if element.op in ("member", "sim") and _is_variable(element.args[0]):
        return bind("subset", *element.args, condition)
    if _is_variable(element):
        return bind("subset", element, UNIVERSE, condition)
    return Term("image", (element, condition))


def _ranging(cursor: Cursor, head: Token, clause: Term) -> tuple[Term, Term]:
    """The variable and the set that `h in H`, `1 <= i <= n` or `i < j` speaks of."""
    if _is_variable(clause):
        return clause, UNIVERSE
    if clause.op in ("member", "to", "sim") and _is_variable(clause.args[0]):
        return clause.args[0], clause.args[1]
    if clause.op == "and" and [link.op for link in clause.args] == ["le", "le"]:
        (low, variable), (again, high) = (link.args for link in clause.args)
        if variable == again and variable.op == "var":
            return variable, Term("range", (low, high))
    links = clause.args if clause.op == "and" else (clause,)
    sides = links[0].args if links and formulas.is_formula(links[0]) else ()
    bare = (side.args[0] if side.op in ("abs", "card", "norm") else side for side in sides)
    named = [side for side in bare if side.op == "var"]
    if not named:
        cursor.fail("it is not clear which variable this ranges over: write it as 'x in A'", head)
    return named[0], Term("subset", (named[0], UNIVERSE, clause))


def _range_clause(cursor: Cursor) -> tuple[Term, Term]:
    head = cursor.token
    clauses = [formulas.formula(cursor)]
    while cursor.token.kind in (",", ":", "|"):
        cursor.advance()
        clauses.append(formulas.formula(cursor))
    first, *rest = clauses
    if first.op == "eq" and first.args[0].op == "var":
        if first.args[1].op == "range" and not rest:
            return first.args[0], first.args[1]
        if [clause.op for clause in rest[:-1]] == ["dots"] or _counts_up(first.args[1], rest):
            return first.args[0], Term("range", (first.args[1], rest[-1]))
    if first.op == "var" and rest and all(clause.op == "var" for clause in rest):
        return Term("tuple", tuple(clauses)), UNIVERSE
    variable, domain = _ranging(cursor, head, first)
    if not rest:
        return variable, domain
    return variable, bind("subset", variable, domain, joined("and", rest))


def _counts_up(start: Term, rest: list[Term]) -> bool:
    """Whether this is 1, 2, ..., n."""
    shape = [start.op, *(clause.op for clause in rest[:-1])]
    return shape == ["num", "num", "dots"] and bool(rest[0].value == start.value + 1)


def quantified(cursor: Cursor, op: str) -> Term:
    head = cursor.token
    listed = [names.symbol(cursor)]
    while (
        cursor.token.kind == ","
        and cursor.peek().kind == "name"
        and cursor.peek(2).text == "member"
    ):
        cursor.advance()
        listed.append(names.symbol(cursor))
    domain = UNIVERSE
    if cursor.token.kind == "relation":
        sign = cursor.advance().text
        # In `exists h in H L(h) = 0` only a space may end the set.
        bound = arithmetic.factor(cursor) if sign == "member" else arithmetic.expression(cursor)
        domain = _ranging(cursor, head, Term(sign, (listed[0], bound)))[1]
    if cursor.token.kind in (",", ":") or cursor.token.text in ("with", "where"):
        cursor.advance()
    noted = len(cursor.draws)
    body = formulas.statement(cursor)
    for variable in reversed(listed):
        if op == "exists":
            _refuse_varying_law(cursor, head, variable, noted)
        body = bind(op, variable, domain, body)
    return body


def large_operator(cursor: Cursor) -> Term:
    head, noted = cursor.advance(), len(cursor.draws)
    op = _LARGE_FORMS.get(head.text, head.text)
    scripts: dict[str, range] = {}
    while cursor.token.kind in ("_", "^") and cursor.token.kind not in scripts:
        mark = cursor.advance().kind
        scripts[mark] = cursor.script()
    high = cursor.within(scripts["^"], arithmetic.expression) if "^" in scripts else None
    if op == "integral":
        return _integral(cursor, head, scripts.get("_"), high)
    if not scripts and op in ("sum_over", "prod_over", "union_over"):
        body = _body(cursor, op, var("i"))
        _refuse_varying_law(cursor, head, var("i"), noted)
        if "i" in free_variables(_indexed(body, var("i"))):
            return bind(op, var("i"), UNIVERSE, body)
    if "_" not in scripts:
        cursor.fail("this has no index: write its range below it", head)
    if high:
        start = cursor.within(scripts["_"], formulas.formula)
        if start.op != "eq" or start.args[0].op != "var":
            cursor.fail("the lower limit is not clear: write it as in i=1", head)
        variable, domain = start.args[0], Term("range", (start.args[1], high))
    else:
        variable, domain = cursor.within(scripts["_"], _range_clause)
    is_class = variable.name[:1].isupper() and domain is UNIVERSE
    if op == "prod_over" and is_class and cursor.token.kind == "(":
        return Term("growth", (variable, brackets.bracketed(cursor)))
    body = _body(cursor, op, variable)
    _refuse_varying_law(cursor, head, variable, noted)
    if domain.op == "range" and op in ("sum_over", "prod_over"):
        return bind(op.removesuffix("_over"), variable, *domain.args, body)
    return bind(op, variable, domain, body)


def _refuse_varying_law(cursor: Cursor, head: Token, variable: Term, since: int) -> None:
    """The body leaves its law out, so it would seem not to depend on the variable."""
    for draw in cursor.draws[since:]:
        if free_variables(variable) & free_variables(_indexed(draw, variable)):
            cursor.fail("the law changes with this index, and a step is read under one law", head)


def _body(cursor: Cursor, op: str, variable: Term) -> Term:
    bracketed = cursor.token.kind in ("(", "[") and cursor.closer(cursor.index) + 1
    terms = [arithmetic.product(cursor)]
    if cursor.token.kind not in ("+", "-"):
        return terms[0]
    # Later terms belong to the sum if they use its variable; if not, they might.
    bound, binds_again = free_variables(variable), False
    for stop in cursor.level(cursor.index):
        token = cursor.tokens[stop]
        binds_again = token.kind == "large" or token.text in ("min", "max")
        if binds_again or token.kind in SIGNS or token.kind in (cursor.closing_bar, "gap", "text"):
            break
    later = cursor.tokens[cursor.index : stop]
    uses_variable = any(token.kind == "name" and token.text in bound for token in later)
    if uses_variable and not any(token.kind == "large" for token in later):
        runs_on = True
    else:
        doubtful = op == "sum_over" and not binds_again and bracketed != cursor.index
        runs_on = doubtful and cursor.choose("sum", "term", "rest") == "rest"
    while runs_on and cursor.token.kind in ("+", "-") and cursor.index < stop - 1:
        negative = cursor.advance().kind == "-"
        term = arithmetic.product(cursor)
        terms.append(-term if negative else term)
    return joined("add", terms)


def _integral(cursor: Cursor, head: Token, low: range | None, high: Term | None) -> Term:
    ends = [
        index
        for index in cursor.level(cursor.index)
        if cursor.tokens[index].text == "d" and cursor.tokens[index + 1].kind == "name"
    ]
    if not (ends and low and high):
        cursor.fail("an integral needs both limits and its dx", head)
    start = cursor.within(low, arithmetic.expression)
    body = cursor.within(range(cursor.index, ends[0]), arithmetic.expression)
    cursor.go(ends[0] + 1)
    return bind("integral", names.symbol(cursor), start, high, body)
