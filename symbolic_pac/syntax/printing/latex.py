"""LaTeX for amsmath and amssymb."""

import re
from dataclasses import replace

from symbolic_pac.kernel.terms import Term, subterms, var
from symbolic_pac.syntax import vocabulary as table
from symbolic_pac.syntax.printing.notation import HEAD, USUAL, Notation
from symbolic_pac.syntax.printing.printer import Level, Printed, bare_name, split_name, visible
from symbolic_pac.syntax.printing.shapes import printable
from symbolic_pac.syntax.printing.textbook import Textbook

_LETTERS = {
    form: spelling.latex[0]
    for spelling in table.LETTERS.values()
    for form in spelling.text + spelling.unicode
}
_MARKS = {mark: spelling.latex[0] for mark, spelling in (table.FONTS | table.ACCENTS).items()}
_BRACKETS = {
    **{end: table.PUNCTUATION[end].latex[0] for end in "()[]⌊⌋⌈⌉‖|"},
    "{": r"\{",
    "}": r"\}",
}
_TALL = re.compile(r"\\(?:frac|binom|sum|prod|sqrt|left|sup|inf|int)(?![a-z])")
_STRETCHING = {"indicator": ("[", "]"), "inner": (r"\langle", r"\rangle")}
_OPENS = re.compile(r"\(|\\left\(")
_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
)
_LONG_EXPONENT = 16
# The symbols and the signs that templates have built in.
_BUILT_IN = {r"\mathcal{D}": "D_cal", r"\sigma": "sigma", "h": "h", "S'": "S'"}
_INSIDE = re.compile(r"\\mathcal\{D\}|\\sigma|^h(?=_)|^S'")
_STATED_OF = {"posterior": "divergence", "finite_dimension": "vcdim"}
_OWN_BRACE = "{\0"  # an author's {1} is no field of a template


def to_latex(formula: object, notation: Notation = USUAL) -> str:
    return _Latex(notation)(printable(formula))


def _literal(latex: str) -> str:
    return latex.replace("{", _OWN_BRACE)


def _whole(latex: str) -> str:
    """Fit to take a script."""
    return f"{{{latex}}}" if re.search("[_^]", latex) else latex


class _Latex(Textbook):
    style = "latex"
    measures = {"pr": r"\Pr", "expect": r"\mathbb{E}", "variance": r"\operatorname{Var}"}  # noqa: RUF012
    measures["empirical_mean"] = r"\hat{\mathbb{E}}"
    times = r" \cdot "
    given = r" \mid "
    such_that = " : "
    maps_to = r" \mapsto "
    transposed = r"^{\top}"
    thin_space = r"\,"

    def __init__(self, notation: Notation) -> None:
        super().__init__(notation)
        if notation.forms:
            self.measures = {op: notation.forms.get(op, x) for op, x in self.measures.items()}

    def symbol(self, name: str) -> str:
        key = "H" if name == "H_cal" else bare_name(name)
        text = self.notation.letters.get(key) or self._symbol(name)
        if self.notation.watch and not key.isdigit():
            self.notation.watch("symbol", key, text)
        return text

    def _symbol(self, name: str) -> str:
        stem, marks, subscript, primes = split_name(self.spelled(name))
        is_own = bare_name(name) == self.spelled(name)
        own = is_own and {*marks} <= {"star"} and self.notation.letters.get(stem)
        text = _whole(own) if own else self.letters(stem)
        for mark in marks:
            text = f"{_MARKS[mark]}{{{text}}}" if mark in _MARKS else text
        if subscript:
            text += f"_{{{self.symbol(subscript)}}}"
        return text + primes + "^{*}" * ("star" in marks)

    def letters(self, word: str) -> str:
        if word in _LETTERS:
            return _LETTERS[word]
        if word.startswith(table.NABLA):
            return r"\nabla" + (" " + self.letters(word[1:]) if word[1:] else "")
        if not word.isalnum():
            return self.words(word)
        return word if len(word) == 1 or word.isdigit() else rf"\mathrm{{{word}}}"

    def set_name(self, name: str) -> str:
        return self.symbol(name + "_cal" if name in self.notation.sizes | {"H"} else name)

    def template(self, term: Term) -> str:
        notation, usual = self.notation, super().template(term)
        if term.op == "class" and term.name in notation.letters:
            return "{name}"
        if not usual or not (
            notation.letters or notation.forms or notation.symbols or notation.watch
        ):
            return usual
        if _STATED_OF.get(term.op) in notation.forms:
            return self.template(Term(_STATED_OF[term.op], term.args)) + r" < \infty"
        form = _INSIDE.sub(lambda x: _literal(_whole(self.symbol(_BUILT_IN[x[0]]))), usual)
        own = _literal(
            notation.forms.get(term.op) or notation.forms.get(term.op.removeprefix("mixed_"), "")
        )
        if "#" in own:
            own = re.sub(r"(?<=[_^])#\d", r"{\g<0>}", own)
            form = re.sub(r"#(\d)", lambda at: f"{{{int(at[1]) - 1}}}", own)
        elif own:
            head = HEAD.match(form)
            form = own + form[head.end() :] if head and term.args else own
        if notation.watch:
            notation.watch("operator", term.op, form.replace(_OWN_BRACE, "{"))
            lost = [
                x
                for at, x in enumerate(term.args)
                if f"{{{at}}}" in usual and f"{{{at}}}" not in form
            ]
            if lost and "#" in own:
                notation.watch("hidden", term.op, ", ".join(map(self, lost)))
        return form

    def spelling(self, entry: table.Spelling) -> str:
        return (
            entry is table.FUNCTIONS["ln"] and self.notation.forms.get("ln")
        ) or super().spelling(entry)

    def function_name(self, op: str) -> str:
        if op in self.notation.forms:
            return self.notation.forms[op]
        if op in table.FUNCTIONS:
            return table.FUNCTIONS[op].latex[0]
        return rf"\operatorname{{{op.translate(_ESCAPES)}}}"

    def words(self, text: str) -> str:
        return rf"\text{{{text.translate(_ESCAPES)}}}"

    def script(self, mark: str, text: str) -> str:
        return f"{mark}{{{text}}}"

    def small(self, term: Term) -> str:
        return _SmallLatex(self.notation)(term)

    def bracket(self, text: str, ends: str = "()") -> str:
        left, right = (_BRACKETS[end] for end in ends)
        left += " " * left[-1].isalpha()
        if _TALL.search(text) or (ends == "||" and "|" in text):
            return rf"\left{left}{text}\right{right}"
        return left + text + right

    def multiplied(self, left: str, right: str, last: Term) -> str:
        is_number = left[-1].isdigit()
        if right[0].isdigit() or (is_number and right.startswith((r"\frac", r"\mathbf{1}"))):
            return r" \cdot "
        if _OPENS.match(right):
            return r" \cdot " if self.looks_like_call(last) else ""
        if right.startswith(r"\mathrm") and left[-1].isalpha():
            return self.thin_space  # or m err(h) would be set as one word
        return "" if is_number else " "

    def needs_no_bracket(self, argument: Term) -> bool:
        if argument.op in ("var", "card", "abs", "binomial", "pi", "e"):
            return True
        # To print the argument here too would take time exponential in the depth of logarithms.
        if argument.op == "div":
            return self(replace(argument, args=(var("a"), var("b")))).startswith(r"\frac")
        if argument.op == "num":
            text, level = self.show(argument)
            return text.startswith(r"\frac") or level == Level.ATOM
        return False

    def show(self, term: Term) -> Printed:
        text, level = super().show(term)
        text = text.replace(_OWN_BRACE, "{")
        left, right = _STRETCHING.get(term.op, ("", ""))
        if left and _TALL.search(text) and text.endswith(right):
            text = text.replace(left, rf"\left{left}", 1).removesuffix(right) + rf"\right{right}"
        return text, level

    def on_div(self, term: Term) -> Printed:
        top, bottom = map(_FractionLatex(self.notation), term.args)
        return rf"\frac{{{top}}}{{{bottom}}}", Level.POWER

    def on_exp(self, term: Term) -> Printed:
        parts = [part.op for part in visible(term.args[0])]
        crowded = "div" in parts and len(parts) > _LONG_EXPONENT
        if crowded or not {"sum", "sum_over", "exp", "binomial"}.isdisjoint(parts):
            return r"\exp" + self.listed(term.args), Level.POWER
        return super().on_exp(term)

    def on_sqrt(self, term: Term) -> Printed:
        return rf"\sqrt{{{self(term.args[0])}}}", Level.POWER

    def on_abs(self, term: Term) -> Printed:
        inside = self(term.args[0])
        if inside.startswith(r"\left|"):  # two such bars in a row are a norm
            inside = self.bracket(inside)
        return self.bracket(inside, "||"), Level.ATOM

    def on_binomial(self, term: Term) -> Printed:
        top, bottom = map(self, term.args)
        return rf"\binom{{{top}}}{{{bottom}}}", Level.ATOM


class _FractionLatex(_Latex):
    """Inside a fraction, ln(1/δ) is easier to read than a second fraction."""

    def on_log(self, term: Term, *, closed: bool = False) -> Printed:
        is_flat = sum(part.op == "div" for part in subterms(term)) == 1
        printer = _SmallLatex(self.notation) if is_flat else _Latex(self.notation)
        return printer.on_log(term, closed=closed)


class _SmallLatex(_Latex):
    """In a script, a fraction is written with a slash."""

    def on_div(self, term: Term) -> Printed:
        return Textbook.on_div(self, term)
