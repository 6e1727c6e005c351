"""The symbols that the lemmas share."""

from functools import partial

from symbolic_pac.derive.verbatim import Derivation, Fact, function, random, symbols

a, b, c, i, j, s, t, v, x, y, z, C, I, R = symbols("a b c i j s t v x y z C I R")  # noqa: E741
f, g, p = map(function, "fgp")
A, B, X, Y = map(random, "ABXY")

# A lemma holds for all values of its symbols, so none has a usual range.
fact, chain = partial(Fact, standard=False), partial(Derivation, standard=False)
