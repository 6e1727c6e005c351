"""The details that a reader asks for, as paragraphs of LaTeX, Markdown or plain text."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from symbolic_pac.derive.bound import Bound
from symbolic_pac.derive.derivation import Derivation
from symbolic_pac.derive.details.reading import facts_of
from symbolic_pac.derive.details.telling import Sentence, Teller
from symbolic_pac.derive.outline import Shown
from symbolic_pac.derive.prose import WIDTH, Prose, listed
from symbolic_pac.derive.statement import Statement
from symbolic_pac.errors import PacError
from symbolic_pac.kernel.terms import Term, free_variables, size, subterms
from symbolic_pac.kernel.theorem import Theorem
from symbolic_pac.theory import library
from symbolic_pac.theory.elaboration import elaborated

ALL, SOLVE = "all", "solve"
_DEEPEST = 3  # LaTeX nests only so many lists
