"""The laws of inner products and of matrices. Nothing says that matrices commute."""

from functools import partial

from symbolic_pac.kernel.language import UNIVERSE, both, equal, finite, forall, total
from symbolic_pac.kernel.laws.stating import A, Law, c, f, holds, i, x, y, z
from symbolic_pac.kernel.terms import Term, apply, binder, var

inner, add, scale, times, transpose, length = (
    partial(apply, op)
    for op in ("inner", "vector_add", "scale", "matrix_product", "transpose", "length")
)
M, N = var("M"), var("N")

LAWS = (
    Law(
        "bilinearity",
        "An inner product is symmetric and linear",
        {
            "inner-symmetric": holds(equal(inner(x, y), inner(y, x))),
            "inner-origin": holds(equal(inner(Term("origin"), y), 0)),
            "inner-add": holds(equal(inner(add(x, z), y), inner(x, y) + inner(z, y))),
            "inner-scale": holds(equal(inner(scale(c, x), y), c * inner(x, y))),
            "inner-sum": holds(
                equal(inner(binder("vector_sum", i, A, f(i)), y), total(i, A, inner(f(i), y))),
                finite(A),
            ),
        },
    ),
    Law(
        "positivity",
        "An inner product gives a length, and tells vectors apart",
        {
            "length": holds(both(length(x) >= 0, equal(length(x) ** 2, inner(x, x)))),
            "equal-vectors": holds(
                equal(x, y), forall(z, UNIVERSE, equal(inner(x, z), inner(y, z)))
            ),
        },
    ),
    Law(
        "matrices",
        "Products and transposes of matrices",
        {
            "product-associative": holds(equal(times(times(M, N), x), times(M, times(N, x)))),
            "product-add": holds(equal(times(M, add(x, y)), add(times(M, x), times(M, y)))),
            "product-scale": holds(equal(times(M, scale(c, x)), scale(c, times(M, x)))),
            "add-product": holds(equal(times(add(M, N), x), add(times(M, x), times(N, x)))),
            "scale-product": holds(equal(times(scale(c, M), x), scale(c, times(M, x)))),
            "adjoint": holds(equal(inner(times(transpose(M), x), y), inner(x, times(M, y)))),
            "transpose-twice": holds(equal(transpose(transpose(M)), M)),
            "transpose-product": holds(
                equal(transpose(times(M, N)), times(transpose(N), transpose(M)))
            ),
        },
    ),
)
