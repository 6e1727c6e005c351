"""Finding a short chain of bounds between the two sides of a relation.

Each move bounds one quantity: by a lemma with `Role.BOUND`, by a known fact, or term by term.
`Context.prove` does the rest.
"""

from symbolic_pac.tactics.search.chains import search

__all__ = ["search"]
