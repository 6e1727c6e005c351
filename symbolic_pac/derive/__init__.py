"""Derivations: the language they are written in, their premises, their rules and their results."""

import importlib


def __getattr__(name: str) -> object:
    if name in ("catalogue", "verbatim"):
        return importlib.import_module(f"{__name__}.{name}")
    return getattr(importlib.import_module(f"{__name__}.verbatim"), name)
