"""Cutting JSON data to a size that an assistant can read, and saying what was cut."""

import json
from typing import Any

_WHOLE = 200  # characters of a value that is never cut


def shortened(data: dict[str, Any], room: int) -> dict[str, Any]:
    """At most about `room` characters. Lists and texts lose their ends, which `left_out` lists."""
    left_out: list[str] = []
    kept = _cut(data, room, "", left_out)
    return {"left_out": left_out, **kept} if left_out else data


def _size(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False)) + len(", ")


def _cut(value: Any, room: int, path: str, left_out: list[str]) -> Any:
    room = max(room, _WHOLE)
    if _size(value) <= room:
        return value
    if isinstance(value, dict):
        kept = dict(value)
        room -= _size(list(value))
        # Small parts first, so that the large ones share what is left.
        for done, key in enumerate(sorted(value, key=lambda key: _size(value[key]))):
            place = f"{path}.{key}" if path else key
            kept[key] = _cut(value[key], room // (len(value) - done), place, left_out)
            room -= _size(kept[key])
        return kept
    if isinstance(value, list | tuple):
        entries = [_cut(value[0], room, f"{path}[0]", left_out)]
        room -= _size(entries[0])
        for entry in value[1:]:
            room -= _size(entry)
            if room < 0:
                left_out.append(f"{path}: all but the first {len(entries)} of {len(value)}")
                break
            entries.append(entry)
        return entries
    if isinstance(value, str):
        length = len(value) * room // _size(value)  # escapes take room too
        left_out.append(f"{path}: all but the first {length} of {len(value)} characters")
        return value[:length] + "…"
    return value
