"""Packages whose names load on first use, so that a command starts quickly."""

import importlib
from collections.abc import Callable, Mapping


def on_first_use(package: str, homes: Mapping[str, tuple[str, ...]]) -> Callable[[str], object]:
    """The package's `__getattr__`. `homes` gives the names that each of its modules holds."""

    def found(name: str) -> object:
        for module, names in homes.items():
            if name in names:
                return getattr(importlib.import_module(f"{package}.{module}"), name)
        raise AttributeError(f"module '{package}' has no attribute '{name}'")

    return found
