"""Commands whose arguments are formulas, which may begin with a minus sign."""

import re
from typing import Any

from typer.core import TyperCommand

_MATHEMATICS = re.compile(r"[<>=≤≥≠^*]|\\(le|ge|ne)q?\b")


class FormulaCommand(TyperCommand):
    """`-x <= 0` and `-omega < 1` are formulas, and `-oFILE` is an option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        takes_value = {
            name: not getattr(parameter, "is_flag", False)
            for parameter in self.get_params(ctx)
            for name in parameter.opts
            if name.startswith("-")
        }
        options: list[str] = []
        arguments: list[str] = []
        words = iter(args)
        for word in words:
            if word == "--":
                arguments += words
            elif takes_value.get(word):
                value = next(words, None)
                if value is None:
                    return super().parse_args(ctx, [word])  # which says that the value is missing
                options += [word, value]
            elif word.startswith("--") or (
                word[:2] in takes_value and not _MATHEMATICS.search(word)
            ):
                options.append(word)
            else:
                arguments.append(word)
        return super().parse_args(ctx, [*options, "--", *arguments])
