"""Lecture notes, fragments and exercise sheets, written from derivations."""

from symbolic_pac.reports.notes.document import Notes, Version, choose
from symbolic_pac.reports.notes.outline import read_outline

__all__ = ["Notes", "Version", "choose", "read_outline"]
