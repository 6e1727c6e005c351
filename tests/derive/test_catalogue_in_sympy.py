"""The catalogue's own files prove the same results when their symbols are sympy's.

A few run by default. Set PAC_WHOLE_CATALOGUE=1 for all, which takes some minutes.
"""

import importlib
import os
import shutil
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
import sympy

from symbolic_pac.derive import catalogue
from symbolic_pac.theory import library

PACKAGE, COPY = "symbolic_pac.derivations", "derivations_in_sympy"
QUICK = "finite-agnostic rectangles description-length-prior pac-bayes union-bound mean-of-draw"
RESULTS = {**catalogue.lemmas(), **catalogue.entries()}


@pytest.fixture(scope="module")
def copy_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalogue")
    shutil.copytree(Path(__file__).parents[2] / "derivations", folder / COPY)
    for path in folder.rglob("*.py"):
        text = path.read_text("utf-8").replace("derive.verbatim import", "derive import")
        path.write_text(text.replace(PACKAGE, COPY), "utf-8")

    def find(result):
        module = importlib.import_module(result.recipe.__module__.replace(PACKAGE, COPY))
        assert isinstance(module.eps, sympy.Symbol)
        return getattr(module, result.recipe.__name__)

    sys.path.insert(0, str(folder))
    yield find
    sys.path.remove(str(folder))


@pytest.mark.parametrize("name", RESULTS if os.getenv("PAC_WHOLE_CATALOGUE") else QUICK.split())
def test_the_result_is_the_same(name, copy_of):
    ours, theirs = RESULTS[name], copy_of(RESULTS[name])
    with library.before(name) if ours.is_lemma else nullcontext():
        made = theirs.recipe()
    assert made.theorem.cites == ours.argument().theorem.cites
    if ours.title:
        assert theirs().verdict == ours().verdict
    if ours.example:
        assert theirs().at(**ours.example) == ours().at(**ours.example)
