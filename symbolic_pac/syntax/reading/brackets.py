"""Everything between a pair of brackets: groups, lists, intervals, sets, bars and tables."""

from symbolic_pac.kernel.terms import TRUE, Term, apply, joined
from symbolic_pac.syntax.reading import arithmetic, binders, formulas
from symbolic_pac.syntax.reading.cursor import Cursor
from symbolic_pac.syntax.reading.tokens import ARITHMETIC, Token
from symbolic_pac.syntax.vocabulary import SET_OPERATORS

_PARTNERS = {"(": (")",), "[": ("]",), "\\{": ("\\}",), "{": ("}",)}
_ENCLOSURES = {"⌊": ("floor", "⌋"), "⌈": ("ceil", "⌉"), "⟨": ("inner", "⟩")}
_SETS = {"set", "subset", "image", "restriction", "union_over", *SET_OPERATORS}
_OPERATORS = ARITHMETIC - {"set_operator"} | {"!", "relation"}


def is_remark(cursor: Cursor) -> bool:
    """Whether the bracket here holds a statement or words, and so is no factor."""
    return not cursor.kinds_inside().isdisjoint(("relation", "text", "arrow"))


def bracketed(cursor: Cursor) -> Term:
    before = cursor.tokens[cursor.index - 1]
    opener = cursor.advance()
    outer_bar = cursor.closing_bar
    cursor.closing_bar = opener.kind if opener.kind in ("|", "‖") else ""
    if opener.kind in ("(", "["):
        result = _round(cursor, opener, before)
    elif opener.kind == "{":
        result = formulas.formula(cursor)
        if cursor.token.kind == "infix":
            result = Term(cursor.advance().text, (result, formulas.formula(cursor)))
        cursor.close(opener, "}")
    elif opener.kind == "\\{":
        result = _set(cursor, opener, before)
    elif opener.kind == "begin":
        result = _table(cursor, opener, before)
    elif opener.kind in _ENCLOSURES:
        op, closer = _ENCLOSURES[opener.kind]
        result = Term(op, tuple(_listed(cursor) if op == "inner" else [arithmetic.total(cursor)]))
        cursor.close(opener, closer)
    else:
        result = _bars(cursor, opener)
    cursor.closing_bar = outer_bar
    return result


def _listed(cursor: Cursor) -> list[Term]:
    items = [formulas.formula(cursor)]
    while cursor.accept(","):
        items.append(formulas.formula(cursor))
    return items


def arguments(cursor: Cursor) -> list[Term]:
    """A function's bracketed arguments. The bars of KL(q || p) part them as a comma does."""
    if cursor.token.kind not in _PARTNERS:
        cursor.unexpected("a bracket")
    opener = cursor.advance()
    outer_bar, cursor.closing_bar = cursor.closing_bar, ""
    items = [] if cursor.token.kind == ")" else _listed(cursor)
    if cursor.token.kind == cursor.peek().kind == "|":
        cursor.advance()
    if cursor.token.kind in ("‖", "|") and cursor.tokens[cursor.index - 1].kind != "(":
        is_divergence = cursor.token.kind == "‖" or cursor.tokens[cursor.index - 1].kind == "|"
        cursor.advance()
        rest = _listed(cursor)
        items += rest if is_divergence else [Term("given", tuple(rest))]
    cursor.close(opener, *_PARTNERS[opener.kind])
    cursor.closing_bar = outer_bar
    return items


def event(cursor: Cursor) -> list[Term]:
    """What Pr or E applies to, and its condition if it has one."""
    opener = cursor.advance()
    outer_bar, cursor.closing_bar = cursor.closing_bar, ""
    parts = [formulas.statement(cursor)]
    if cursor.accept("|"):
        parts.append(formulas.statement(cursor))
    cursor.close(opener, *_PARTNERS[opener.kind])
    cursor.closing_bar = outer_bar
    return parts


def _round(cursor: Cursor, opener: Token, before: Token) -> Term:
    items = _listed(cursor)
    if len(items) == 2 and not formulas.is_formula(items[0]):
        ends = opener.kind + cursor.close(opener, ")", "]").kind
        if ends != "()" or before.text in ("member", "not_member"):
            return Term("interval", tuple(items), ends)
        return Term("tuple", tuple(items))
    cursor.close(opener, *_PARTNERS[opener.kind])
    if len(items) > 1:
        return Term("and" if all(map(formulas.is_formula, items)) else "tuple", tuple(items))
    if opener.kind == "[" and before.text in ("member", "subseteq"):
        return apply("range", 1, items[0])
    if formulas.is_formula(items[0]) and {before.kind, cursor.token.kind} & _OPERATORS:
        if opener.kind == "[":
            return Term("indicator", (items[0],))
        if cursor.context.alone or {before.kind, cursor.token.kind} & ARITHMETIC:
            cursor.fail("this bracket holds a statement, where a number is needed", opener)
    return items[0]


def _set(cursor: Cursor, opener: Token, before: Token) -> Term:
    if cursor.accept("\\}"):
        return Term("set")
    if cursor.token.kind == "begin":  # cases, drawn as a brace with no partner
        cases = _table(cursor, cursor.advance(), opener)
        cursor.accept("\\}")
        return cases
    items = _listed(cursor)
    if cursor.token.kind in (":", "|"):
        cursor.advance()
        conditions = [formulas.statement(cursor)]
        while cursor.accept("|") or cursor.accept(":"):
            conditions.append(formulas.statement(cursor))
        element = joined("tuple", items)
        result = binders.set_builder(element, joined("and", conditions))
    elif all(map(formulas.is_formula, items)):
        result = joined("and", items)
    elif len(items) == 1 and _is_third_bracket(cursor, items[0], before):
        result = items[0]
    else:
        result = Term("set", tuple(items))
    cursor.close(opener, "\\}")
    if cursor.accept("_"):  # the family {x_i}_{i=1}^m
        ranges = [cursor.within(cursor.script(), formulas.statement)]
        if cursor.accept("^"):
            ranges.append(cursor.within(cursor.script(), arithmetic.expression))
        return Term("image", (result, *ranges))
    return result


def _is_third_bracket(cursor: Cursor, inside: Term, before: Token) -> bool:
    if cursor.context.alone:
        return before.kind != "set_operator" and before.text not in ("member", "subseteq")
    return inside.op == "add" and before.kind in ("name", "number", "}", "*")


def _bars(cursor: Cursor, opener: Token) -> Term:
    doubled = cursor.token.kind == opener.kind
    inside = arithmetic.expression(cursor)
    last = cursor.tokens[cursor.index - 1]
    cursor.close(opener, *(("‖",) if opener.kind == "‖" else ("|", "|)")))
    if opener.kind == "‖" or (doubled and inside.op in ("abs", "card") and last.kind in "|)"):
        parts = (inside,) if opener.kind == "‖" else inside.args
        if cursor.accept("_"):
            parts += (cursor.within(cursor.script(), arithmetic.expression),)
        return Term("norm", parts)
    if not _is_set(cursor, inside):
        return Term("abs", (inside,))
    if cursor.context.alone and inside.op == "var":
        cursor.sizes.append(inside)
        return inside
    return Term("card", (inside,))


def _is_set(cursor: Cursor, term: Term) -> bool:
    if term.op in _SETS:
        return True
    if term.op == "pow" and term.args[0].name.startswith("H"):  # the class H^d
        return not cursor.context.alone
    context, name = cursor.context, term.name
    if term.op not in ("var", "call") or context.strict:
        return False
    if name in context.sets or name.rstrip("'").split("_")[0] == "H" or "_cal" in name:
        return True
    capital = name[0].isupper() and not name[1:2].isalpha()
    if name in context.variables or context.alone or not capital or term.op == "call":
        return False
    options = ("abs", "size") if name[0] in "XYZWUV" else ("size", "abs")
    return cursor.choose(f"bars:{name}", *options) == "size"


def _table(cursor: Cursor, opener: Token, before: Token) -> Term:
    cases = opener.text.endswith("cases") or before.kind == "\\{"
    parts = []
    while cursor.token.kind != "finish":
        parts.append(arithmetic.expression(cursor))
        if cases:
            while cursor.token.kind in (",", "cell") or cursor.token.text in ("if", "for", "when"):
                cursor.advance()
            otherwise = cursor.token.text.rstrip(".,") in ("otherwise", "else")
            parts.append(TRUE if otherwise and cursor.advance() else formulas.formula(cursor))
            while cursor.accept(",") and cursor.token.kind not in ("row", "finish"):
                parts[-1] = Term("and", (parts[-1], formulas.formula(cursor)))
        if not cursor.accept("row"):
            break
    cursor.close(opener, "finish")
    if not cases and (len(parts) != 2 or before.kind != "("):
        cursor.fail("of matrices, only a binomial coefficient can be read", opener)
    return Term("cases" if cases else "binomial", tuple(parts))
