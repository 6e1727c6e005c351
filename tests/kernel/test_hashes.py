"""Terms are the keys of every cache, so unequal ones must rarely share a hash."""

from symbolic_pac.kernel.language import total
from symbolic_pac.kernel.terms import var

i, j, A = map(var, "ijA")


def test_sums_that_differ_in_a_number_have_different_hashes():
    assert len({hash(total(i, A, i / number)) for number in range(1, 200)}) == 199


def test_the_name_of_the_index_makes_no_difference():
    first, second = (total(x, A, x / 2) for x in (i, j))
    assert hash(first) == hash(second) and first == second
