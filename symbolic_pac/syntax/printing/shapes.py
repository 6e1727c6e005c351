"""Which of several equal forms a reader is shown."""

from symbolic_pac.kernel.terms import Term, apply, num, var
from symbolic_pac.syntax.values import as_term


def printable(value: object) -> Term:
    """A term stays as it is. What sympy holds has no form of its author's to keep."""
    return value if isinstance(value, Term) else shown(as_term(value))


def shown(term: Term) -> Term:
    """The term with a few forms in the shape that reads best."""
    if term.op == "surely":
        return shown(term.args[0])
    args = tuple(map(shown, term.args))
    if term.op == "eq" and args[0].op == "frequency" and args[1] == num(0):
        region, examples = args[0].args
        is_point = region == var("x")
        return (
            apply("not_member", region, examples) if is_point else apply("misses", examples, region)
        )
    if term.op == "range":
        return apply("integers", *args)
    if term.op == "error" and len(args) == 3:
        return apply("error_on", *args)
    if term.op == "signed_mean" and args[1].op == "signs":
        return apply(term.op, args[0], args[1].args[0])
    return Term(term.op, args, term.name, term.value)
