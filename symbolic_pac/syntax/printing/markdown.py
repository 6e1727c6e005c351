"""LaTeX that survives Markdown. GitHub reads escapes, emphasis, links and tables inside dollars."""

import re

_COMMANDS = {
    r"\{": r"\lbrace",
    r"\}": r"\rbrace",
    r"\|": r"\Vert",
    "|": r"\vert",
    r"\,": r"\thinspace",
    "*": r"\ast",
    r"\operatorname": r"\mathrm",  # which GitHub forbids
}
_TOKEN = re.compile(
    r"\\(?:text|operatorname)\{(?P<words>(?:\\text\w+\{\}|\\.|[^{}])*)\}|\\[A-Za-z]+|\\.|."
)
_ESCAPED = re.compile(r"\\text(backslash|asciicircum|asciitilde)\{\}|\\(\W|_)")
_SPELLED = {"backslash": "\\", "asciicircum": "^", "asciitilde": "~"}
_FULL_WIDTH = str.maketrans({sign: chr(ord(sign) + 0xFEE0) for sign in "\\{}$%#&_^~*`<[]|"})


def inert(words: str) -> str:
    """For \\text. No escape there suits every renderer, so signs become their full-width forms."""
    return words.translate(_FULL_WIDTH).replace("\n", " ")


def for_markdown(latex: str) -> str:
    def respelled(token: re.Match[str]) -> str:
        before, after = latex[: token.start()][-1:], latex[token.end() :][:1]
        if token["words"] is not None:
            words = _ESCAPED.sub(lambda sign: sign[2] or _SPELLED[sign[1]], token["words"])
            command = token[0].partition("{")[0]
            return f"{_COMMANDS.get(command, command)}{{{inert(words)}}}"
        if token[0] in _COMMANDS:
            return _COMMANDS[token[0]] + " " * after.isalpha()
        opens = {"_": not before.isalnum(), "]": after == "(", "<": after != " "}
        return token[0] + " " * opens.get(token[0], False)  # no emphasis, link or tag then opens

    return _TOKEN.sub(respelled, latex)
