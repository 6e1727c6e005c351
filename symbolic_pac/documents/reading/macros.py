"""Users' macros: the ways to define one, and what a call of one stands for."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from symbolic_pac.documents.reading.pieces import group_end
from symbolic_pac.documents.reading.stream import Stream
from symbolic_pac.documents.reading.traced import Traced

NO_VALUE = "-NoValue-"
ASIDE_START, ASIDE_END = "\ue001", "\ue002"  # around a footnote, a caption or a margin note
_MARGINAL = re.compile(r"\\(marginnote|marginpar|sidenote|footnote(?!size)|todo)")
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z@]+\Z")


@dataclass(frozen=True)
class Parameter:
    kind: str  # "m" mandatory, "o" optional, "s" a star, "u" up to a delimiter, "l" literal text
    text: str = ""  # the default, the delimiter or the literal text


@dataclass(frozen=True)
class Macro:
    body: str
    parameters: tuple[Parameter, ...] = ()
    final: bool = False  # another name for a built-in, whose body is not expanded again

    @cached_property
    def _pieces(self) -> list[str]:
        """A line's end in the body must not join one in an argument, and so end a paragraph."""
        body = re.sub(r"\s*\n\s*", lambda gap: "\n\n" if gap[0].count("\n") > 1 else " ", self.body)
        return [piece for piece in re.split(r"(##|(?<!\\)#\d)", body) if piece]

    def expand(self, call: Traced, stream: Stream) -> Traced:
        arguments = list(self._arguments(call.origins[0], stream))
        if _MARGINAL.search(self.body):  # such a body is mostly TeX that places the note
            start, end = (Traced.at(mark, call.origins[0]) for mark in (ASIDE_START, ASIDE_END))
            return Traced.join([start, *arguments, end])
        parts = []
        for piece in self._pieces:
            if len(piece) == 2 and "#1" <= piece <= f"#{min(len(arguments), 9)}":
                part = arguments[int(piece[1]) - 1]
            else:
                part = Traced.at("#" if piece == "##" else piece, call.origins[0])
            parts.append(part)
            if _ENDS_IN_COMMAND.search(part.text[-40:]):
                parts.append(Traced.at(" ", call.origins[-1]))
        return Traced.join(parts)

    def _arguments(self, origin: int, stream: Stream) -> Iterator[Traced]:
        for parameter in self.parameters:
            if parameter.kind == "m":
                yield stream.argument()
            elif parameter.kind == "o":
                given = stream.optional()
                yield Traced.at(parameter.text, origin) if given is None else given
            elif parameter.kind == "s":
                yield Traced.at("*" if stream.flag("*") else NO_VALUE, origin)
            elif parameter.kind == "u":
                yield stream.until(re.escape(parameter.text))
            else:
                stream.match(re.compile(r"\s*" + re.escape(parameter.text)))


Macros = dict[str, Macro]  # `\name` for a command; `\begin{name}` and `\end{name}` too
MANDATORY, STAR = Parameter("m"), Parameter("s")


def _name(stream: Stream) -> str:
    stream.flag("*")
    return stream.argument().text.strip()


def _counted(stream: Stream) -> tuple[Parameter, ...]:
    count, default = stream.optional(), stream.optional()
    digit = count.text.strip() if count else ""
    parameters = (MANDATORY,) * (int(digit) if re.fullmatch("[0-9]", digit) else 0)
    return parameters if default is None else (Parameter("o", default.text), *parameters[1:])


def _newcommand(stream: Stream, _: Macros) -> Macros:
    name, parameters = _name(stream), _counted(stream)
    return {name: Macro(stream.argument().text, parameters)}


def _providecommand(stream: Stream, known: Macros) -> Macros:
    return {name: macro for name, macro in _newcommand(stream, known).items() if name not in known}


def _newenvironment(stream: Stream, _: Macros) -> Macros:
    name, parameters = _name(stream), _counted(stream)
    begin, end = stream.argument().text, stream.argument().text
    if not re.search(r"\\\[|\$|\\(begin\s*\{)?(equation|align|gather|eqnarray)", begin):
        return {}  # only its layout would be lost, and its name says more
    begin = re.sub(r"\\(equation|align|gather|eqnarray)\b", r"\\begin{\1}", begin)
    end = re.sub(r"\\end(equation|align|gather|eqnarray)\b", r"\\end{\1}", end)
    return {f"\\begin{{{name}}}": Macro(begin, parameters), f"\\end{{{name}}}": Macro(end)}


def _def(stream: Stream, _: Macros) -> Macros:
    name = _name(stream)
    first, *delimiters = re.split(r"#\d", stream.until(r"(?=\{)").text.strip())
    parameters = [Parameter("l", first)] if first else []
    parameters += [Parameter("u", text) if text.strip() else MANDATORY for text in delimiters]
    return {name: Macro(stream.argument().text, tuple(parameters))}


def _let(stream: Stream, known: Macros) -> Macros:
    name = _name(stream)
    stream.flag("=")
    other = stream.argument().text
    if other in ("\\relax", "\\undefined"):
        known.pop(name, None)
        return {}
    return {name: known.get(other) or Macro(other, final=True)}


def _operator(stream: Stream, _: Macros) -> Macros:
    name = _name(stream)
    return {name: Macro(f"\\operatorname{{{stream.argument().text}}}")}


def _paired_delimiter(stream: Stream, _: Macros) -> Macros:
    name, left, right = _name(stream), stream.argument().text, stream.argument().text
    return {name: Macro(f"\\left{left} #3\\right{right}", (STAR, Parameter("o"), MANDATORY))}


def _delimited_body(stream: Stream, _: Macros, has_affixes: bool = False) -> Macros:
    """mathtools' X and XPP forms. Their star and their size come before the arguments."""
    name, count = _name(stream), stream.optional()
    parameters = (MANDATORY,) * (int(count.text) if count and count.text in tuple("1234567") else 0)
    before = stream.argument().text if has_affixes else ""
    left, right = stream.argument().text, stream.argument().text
    after = stream.argument().text if has_affixes else ""
    body = f"{before}\\left{left} {stream.argument().text}\\right{right} {after}"
    body = re.sub(r"#([1-7])", lambda found: f"#{int(found[1]) + 2}", body)
    return {name: Macro(body, (STAR, Parameter("o"), *parameters))}


def _xparse(stream: Stream, _: Macros) -> Macros:
    name, signature, body = _name(stream), stream.argument().text, stream.argument().text
    parameters, at = [], 0
    while at < len(signature):
        letter, at = signature[at], at + 1
        if letter == "O" and signature[at : at + 1] == "{":
            end = group_end(signature, at) or len(signature)
            parameters.append(Parameter("o", signature[at + 1 : end - 1]))
            at = end
        elif letter in "mos":
            parameters.append(Parameter(letter, NO_VALUE))
        elif letter not in " \n+!":
            return {}  # it stays unknown, so formulas that use it are unread
    return {name: Macro(body, tuple(parameters))}


DEFINERS: dict[str, Callable[[Stream, Macros], Macros]] = {
    **dict.fromkeys(("\\newcommand", "\\renewcommand", "\\DeclareRobustCommand"), _newcommand),
    **dict.fromkeys(("\\newenvironment", "\\renewenvironment"), _newenvironment),
    **dict.fromkeys(("\\def", "\\gdef", "\\edef", "\\xdef"), _def),
    **{f"\\{verb}DocumentCommand": _xparse for verb in ("New", "Renew", "Declare", "Provide")},
    "\\providecommand": _providecommand,
    "\\let": _let,
    "\\DeclareMathOperator": _operator,
    "\\DeclarePairedDelimiter": _paired_delimiter,
    "\\DeclarePairedDelimiterX": _delimited_body,
    "\\DeclarePairedDelimiterXPP": partial(_delimited_body, has_affixes=True),
}

# Commands that only place, space or annotate things.
LAYOUT: Macros = {
    **{
        f"\\{name}": Macro("")
        for name in [
            "xspace",
            "protect",
            "relax",
            "bgroup",
            "egroup",
            "aftergroup",
            "noindent",
            "nonumber",
            "notag",
            "qedhere",
            "qed",
            "qedsymbol",
            "hfill",
            "allowbreak",
            "displaybreak",
            "centering",
            "maketitle",
            "medskip",
            "smallskip",
            "bigskip",
            "newpage",
            "makeatletter",
            "makeatother",
            "checkmark",
            "blacksquare",
        ]
    },
    **{
        f"\\{name}": Macro("", (STAR, Parameter("o"), MANDATORY))
        for name in [
            "vspace",
            "phantom",
            "vphantom",
            "hphantom",
            "index",
            "includegraphics",
            "url",
            "color",
            "pagestyle",
            "thispagestyle",
            "bibliography",
            "bibliographystyle",
            "hypersetup",
            "lstset",
            "tikzset",
            "lstinline",
            "todo",
            "title",
            "author",
            "date",
        ]
    },
    **{
        f"\\{name}": Macro(f"{ASIDE_START}#4{ASIDE_END}", (STAR, *[Parameter("o")] * 2, MANDATORY))
        for name in ("footnote", "footnotetext", "sidenote", "marginnote", "marginpar", "caption")
    },
    **dict.fromkeys(("\\mathopen", "\\mathclose"), Macro("#1", (MANDATORY,))),
    **dict.fromkeys(("\\sout", "\\xout"), Macro("", (MANDATORY,))),  # struck out
    **{f"\\{name}": Macro("\n\n") for name in ("State", "STATE", "Statex")},
    **{
        f"\\{name}": Macro(f"\n\n{word} ")
        for word in ("If", "For", "While", "Until")
        for name in (word, word.upper())
    },
    "\\hspace": Macro("\\quad", (STAR, MANDATORY)),
    "\\newtheorem": Macro("", (STAR, *(MANDATORY, Parameter("o")) * 2)),
    "\\setlength": Macro("", (MANDATORY, MANDATORY)),
    "\\setcounter": Macro("", (MANDATORY, MANDATORY)),
    "\\textcolor": Macro("#3", (Parameter("o"), MANDATORY, MANDATORY)),
    "\\texorpdfstring": Macro("#1", (MANDATORY, MANDATORY)),
}
