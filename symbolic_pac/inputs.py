"""The files that a command has read, which it must not write.

Python reports each file that is opened, so no command has to name its inputs, and none can forget.
"""

import importlib.util
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from symbolic_pac.errors import PacError

Identity = tuple[int, int]  # the same under each spelling and link


@dataclass
class Watch:
    read: dict[Identity, str] = field(default_factory=dict)
    outputs: dict[Identity | str, Path] = field(default_factory=dict)  # a new file goes by name


class _Clash(BaseException):
    """No handler on its way may take it for one unreadable file, and work on."""


_watches: list[Watch] = []


@contextmanager
def watching() -> Iterator[Watch]:
    """For the whole of one command, or of one job in a worker."""
    _listen()
    _watches.append(watch := Watch())
    try:
        yield watch
    except _Clash as clash:
        raise PacError(str(clash)) from None
    finally:
        _watches.pop()


def protect(path: str | Path) -> None:
    """Count a file as read. Only one that another process reads, or none does, needs this."""
    if _watches and (identity := _identity(path)):
        _watches[-1].read.setdefault(identity, os.path.abspath(path))
        if output := _watches[-1].outputs.get(identity):
            raise _Clash(_refusal(output))


def require_unread(output: Path) -> None:
    if _watches and _identity(output) in _watches[-1].read:
        raise PacError(_refusal(output))


def reserve(output: Path, *, is_shared: bool) -> None:
    """From now on, reading this file ends the command at once, and not after its work."""
    require_unread(output)
    if _watches:
        key = _identity(output) or os.path.realpath(output)
        if key in _watches[-1].outputs and not is_shared:
            raise PacError(f"{output} is named for two outputs: give each its own file")
        _watches[-1].outputs[key] = output


def _refusal(output: Path) -> str:
    return f"{output} is an input, and would be overwritten: name another file for the output"


def _identity(path: str | Path) -> Identity | None:
    with suppress(OSError, ValueError):
        found = os.stat(path)
        if stat.S_ISREG(found.st_mode):  # a terminal is both read and written
            return found.st_dev, found.st_ino
    return None


@cache
def _listen() -> None:
    sys.addaudithook(_notice)


def _notice(event: str, details: tuple[Any, ...]) -> None:
    """`os.open` gives no mode. It does not count, so that an output's old content can be seen."""
    if event == "open" and _watches and details[1] == "r" and not isinstance(details[0], int):
        path = os.fsdecode(details[0])
        if path.endswith(".pyc"):  # an imported file's source need not be opened
            with suppress(ValueError):
                path = importlib.util.source_from_cache(path)
        protect(path)
