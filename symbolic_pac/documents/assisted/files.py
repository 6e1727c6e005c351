"""Reading files, version 1. An entry that is malformed costs only itself."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from symbolic_pac import limits
from symbolic_pac.errors import LimitError, PacError
from symbolic_pac.text import decode

_NAMED = re.compile(r"[0-9a-f]{20}(?=[-.])")
_DOCUMENT = re.compile(r'"document"\s*:\s*"([0-9a-f]{20})"')


class Statement(NamedTuple):
    says: str
    quote: str


class Passage(NamedTuple):
    first: int
    last: int
    statements: tuple[Statement, ...]


class Entry(NamedTuple):
    """What a reading says of one step."""

    at: str
    statements: tuple[Statement, ...] = ()
    probability: str = ""
    sources: tuple[str, ...] = ()  # the steps that it is said to follow from, the main one first
    goal: str = ""  # the step that it is said to suffice for
    suspicion: str = ""
    witness: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Reading:
    document: str
    part: int
    round: int
    passages: tuple[Passage, ...]
    entries: tuple[Entry, ...]
    faults: tuple[str, ...]  # of the entries that were left out
    text: str  # its JSON, on one line


@cache
def schema() -> dict[str, Any]:
    text = files(__package__).joinpath("reading.schema.json").read_text(encoding="utf-8")
    return dict(json.loads(text))


def parse_reading(text: str) -> Reading:
    """The words and the fence that an assistant puts around its JSON are passed over."""
    from jsonschema import Draft202012Validator

    if len(text) > limits.READING_BYTES:
        raise LimitError(f"a reading has at most {limits.READING_BYTES:,} bytes")
    opening = re.search(r'\{\s*"', text)
    try:
        data, _ = json.JSONDecoder().raw_decode(text, opening.start() if opening else 0)
    except json.JSONDecodeError as fault:
        hint = ": write each backslash twice" * ("escape" in fault.msg)
        raise PacError(f"line {fault.lineno} is not JSON: {fault.msg}{hint}") from None
    except (RecursionError, ValueError):
        raise PacError("it nests too deeply, or has a number that is too long") from None
    faults: dict[tuple[Any, ...], str] = {}
    for error in Draft202012Validator(schema()).iter_errors(data):
        path = tuple(error.absolute_path)
        if path == ("version",):
            raise PacError(f"it has version {str(error.instance)[:20]}, and this pac reads 1")
        message = f"{error.json_path}: {error.message[-150:]}"
        if len(path) < 2:
            raise PacError(message)
        faults.setdefault(path[:2], message)

    def sound(key: str) -> Iterator[dict[str, Any]]:
        return (each for at, each in enumerate(data.get(key, ())) if (key, at) not in faults)

    return Reading(
        data["document"],
        int(data.get("part", 1)),
        int(data.get("round", 1)),
        tuple(Passage(x["lines"][0], x["lines"][1], _statements(x)) for x in sound("passages")),
        tuple(map(_entry, sound("steps"))),
        tuple(faults.values()),
        json.dumps(data, ensure_ascii=False, separators=(",", ":")),
    )


def _statements(holder: Mapping[str, Any]) -> tuple[Statement, ...]:
    return tuple(Statement(**each) for each in holder.get("declarations", ()))


def _entry(data: Mapping[str, Any]) -> Entry:
    return Entry(
        data["at"],
        _statements(data),
        data.get("probability", ""),
        tuple(data.get("from", "").replace(",", " ").split()),
        data.get("for", ""),
        data.get("suspicion", ""),
        tuple((name, str(value)) for name, value in data.get("witness", {}).items()),
    )


def readings_of(document: str, folder: Path) -> tuple[list[Reading], list[str]]:
    """The latest round first, and what is wrong with the files that cannot be used."""
    found, faults = [], []
    for file in _index(folder, folder.stat().st_mtime_ns).get(document, ()):
        try:
            reading = parse_reading(_text(file))
            if reading.document != document:
                raise PacError(f"its name is for {document}, but it is for {reading.document}")
            found.append(reading)
        except (PacError, OSError) as error:
            faults.append(f"{file.name}: {error}")
    return sorted(found, key=lambda each: -each.round), faults


@lru_cache(maxsize=4)
def _index(folder: Path, _changed: int) -> dict[str, list[Path]]:
    """A file need not be opened if it is named as its request was."""
    found = defaultdict(list)
    for file in sorted(each for each in folder.glob("*.json") if each.is_file()):
        if named := _NAMED.match(file.name):
            found[named[0]].append(file)
        elif said := _DOCUMENT.search(_text(file)):
            found[said[1]].append(file)
    return found


def _text(file: Path) -> str:
    with file.open("rb") as opened:
        return decode(opened.read(4 * limits.READING_BYTES))
