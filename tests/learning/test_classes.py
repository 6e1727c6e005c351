"""Every formula of the table of classes, against brute force that shares no code with it."""

from itertools import combinations, product
from math import comb

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from symbolic_pac.errors import LimitError, PacError
from symbolic_pac.learning import FiniteClass, hypothesis_class, shatter


def number(term):
    return int(term.value)


def growth(rows, m):
    points = range(len(next(iter(rows))))
    return max(len({tuple(r[j] for j in s) for r in rows}) for s in combinations(points, m))


def dimension(rows):
    d, width = 0, len(next(iter(rows)))
    while d < width and growth(rows, d + 1) == 2 ** (d + 1):
        d += 1
    return d


def combined(parts, join, most=None):
    width = range(len(parts[0]))
    sizes = range(1 + (len(parts) if most is None else most))
    chosen = (c for size in sizes for c in combinations(parts, size))
    return {tuple(join(p[j] for p in c) for j in width) for c in chosen}


def trees(n, tests):
    cube = list(product((0, 1), repeat=n))
    found = {(False,) * 2**n, (True,) * 2**n}
    for left in range(tests):
        for a, b, i in product(trees(n, left), trees(n, tests - 1 - left), range(n)):
            found.add(tuple(a[j] if x[i] else b[j] for j, x in enumerate(cube)))
    return found


def functions(name, n, k=None, s=None):
    cube = list(product((0, 1), repeat=n))
    plain = [tuple(x[i] == 1 for x in cube) for i in range(n)]
    literals = plain + [tuple(not y for y in row) for row in plain]
    match name:
        case "conjunctions":
            return combined(literals, all)
        case "monotone-conjunctions":
            return combined(plain, all)
        case "monotone-k-cnf":
            pairs = combinations(plain, k)
            return combined([tuple(map(any, zip(*c, strict=True))) for c in pairs], all)
        case "k-cnf" | "k-dnf":
            inner, outer = (any, all) if name == "k-cnf" else (all, any)
            found = combined([literals[0]], outer, 0)
            for part in combined(literals, inner, k):
                found |= {tuple(map(outer, zip(part, old, strict=True))) for old in found}
            return found
        case "k-term-dnf":
            return combined(list(combined(literals, all)), any, k)
        case "k-clause-cnf":
            return combined(list(combined(literals, any)), all, k)
        case "decision-trees":
            return trees(n, (s - 1) // 2)
        case "decision-trees-by-tests":
            return trees(n, s)
    return set(product((False, True), repeat=2**n))


def within(estimate, value):
    low = 0 if estimate.lower is None else number(estimate.lower)
    return low <= value <= number(estimate.upper)


def check_formulas(chosen, rows):
    assert within(chosen.size, len(rows))
    assert within(chosen.vc_dimension, dimension(rows))
    for m in range(1, min(len(next(iter(rows))), 5) + 1):
        assert within(chosen.growth(m), growth(rows, m))


SMALL = [
    *[(name, {"n": n}) for name in ("conjunctions", "monotone-conjunctions") for n in (1, 2, 3)],
    *[("all-boolean-functions", {"n": n}) for n in (1, 2)],
    *[
        (name, {"n": n, "k": k})
        for name in ("monotone-k-cnf", "k-cnf", "k-dnf", "k-term-dnf", "k-clause-cnf")
        for n, k in ((1, 1), (2, 2), (3, 1), (3, 2))
    ],
    *[("decision-trees", {"n": 3, "s": s}) for s in (1, 3, 6, 7)],
    *[("decision-trees-by-tests", {"n": n, "s": s}) for n, s in ((1, 1), (2, 3), (3, 2))],
]


@pytest.mark.parametrize(("name", "values"), SMALL, ids=str)
def test_boolean_classes(name, values):
    chosen, rows = hypothesis_class(name, **values), functions(name, **values)
    check_formulas(chosen, rows)
    assert set(map(tuple, chosen.enumerate().table.tolist())) == rows


@pytest.mark.parametrize(
    ("name", "counts"), [("k-cnf", [16, 166, 4170]), ("k-term-dnf", [16, 158, 1886])]
)
def test_known_counts(name, counts):
    assert [len(hypothesis_class(name, n=n, k=2).enumerate()) for n in (2, 3, 4)] == counts


@pytest.mark.parametrize("counts", [[2, 2], [3, 2], [2, 3, 2]])
def test_categorical_tables(counts):
    points = list(product(*map(range, counts)))
    tests = [tuple(x[i] == v for x in points) for i, c in enumerate(counts) for v in range(c)]
    check_formulas(hypothesis_class("categorical-tables", v=counts), combined(tests, all))


def test_grid_rectangles():
    cells = list(product(range(3), range(4)))
    rows = {
        tuple(a <= x <= b and c <= y <= d for x, y in cells)
        for a, b, c, d in product(range(4), repeat=4)
    }
    check_formulas(hypothesis_class("grid-rectangles", a=3, b=4), rows)


@pytest.mark.parametrize("m", range(1, 7))
def test_growth_on_the_line(m):
    cuts = range(m + 1)
    thresholds = {tuple(x < a for x in range(m)) for a in cuts}
    intervals = {tuple(a <= x < b for x in range(m)) for a in cuts for b in cuts}
    for name, rows in (("thresholds", thresholds), ("intervals", intervals)):
        estimate = hypothesis_class(name).growth(m)
        assert estimate.is_exact
        assert number(estimate.upper) == len(rows)


@pytest.mark.parametrize(("n", "m"), [(1, 4), (2, 3), (2, 6), (3, 6)])
def test_growth_of_half_spaces(n, m):
    """On the moment curve, the labellings are the sign patterns of polynomials of degree n."""
    signs = product((0, 1), repeat=m)
    count = sum(np.count_nonzero(np.diff(row)) <= n for row in signs)
    assert number(hypothesis_class("half-spaces", n=n).growth(m).upper) == count
    assert n != 2 or number(hypothesis_class("half-planes").growth(m).upper) == count


def parabola(count):
    return [(x, x * x) for x in range(count)]


@pytest.mark.parametrize(
    ("name", "values", "points"),
    [
        ("thresholds", {}, [0, 1]),
        ("intervals", {}, [0, 1, 2]),
        ("rectangles", {}, [(0, 1), (1, 0), (0, -1), (-1, 0), (5, 5)]),
        ("boxes", {"n": 3}, [*np.eye(3, dtype=int), *-np.eye(3, dtype=int), (2, 3, 4)]),
        ("half-planes", {}, parabola(4)),
        ("half-spaces", {"n": 3}, [(x, x**2, x**3) for x in range(5)]),
        ("convex-polygons", {"k": 3}, parabola(8)),
        ("convex-polygons", {"k": 4}, parabola(10)),
    ],
)
def test_geometric_classes_shatter_d_points_and_not_the_next(name, values, points):
    chosen = hypothesis_class(name, **values)
    assert number(chosen.vc_dimension.upper) == len(points) - 1
    assert not shatter(chosen, points).shattered
    found = shatter(chosen, points[:-1])
    hypotheses = list(found.hypotheses())
    assert len({labels for labels, _ in hypotheses}) == 2 ** len(found.points)
    for labels, region in hypotheses:
        assert tuple(point in region for point in found.points) == labels
        assert len(region.sides) <= values.get("k", 6)


GRID = range(-2, 3)
POINTS = st.lists(
    st.tuples(*[st.sampled_from(GRID[1:-1])] * 2), min_size=1, max_size=5, unique=True
)


@settings(max_examples=60)
@given(POINTS)
def test_shattering_in_the_plane_agrees_with_trying_every_shape(points):
    half_planes = {
        tuple(a * x + b * y >= c for x, y in points)
        for a, b, c in product(range(-4, 5), range(-4, 5), range(-8, 9))
    }
    meets = {tuple(map(all, zip(*s, strict=True))) for s in product(half_planes, repeat=2)}
    boxes = {
        tuple(a <= x <= b and c <= y <= d for x, y in points)
        for a, b, c, d in product(GRID, repeat=4)
    }
    triangles = {tuple(map(all, zip(*s, strict=True))) for s in product(meets, half_planes)}
    for chosen, rows in (
        (hypothesis_class("half-planes"), half_planes),
        (hypothesis_class("rectangles"), boxes),
        (hypothesis_class("convex-polygons", k=3), triangles),
    ):
        found = shatter(chosen, points)
        assert found.shattered == (len(rows) == 2 ** len(points))
        assert found.missed not in rows
        for labels, region in found.hypotheses():
            assert tuple(point in region for point in found.points) == labels


def test_shattering_is_exact():
    planes = hypothesis_class("half-planes")
    assert not shatter(planes, "0.1,0.3 0.2,0.6 0.3,0.9").shattered
    assert shatter(planes, "0.1,0.3 0.2,0.6 0.3,0.9+10^-40").shattered


@pytest.mark.parametrize(
    "text",
    ["0,1 1/2,-1", "0, 1; 0.5, -1", "(0, 1), (0.5, −1)", "{(0,1) (1/2,-1)}", "[[0,1],[0.5,-1]]"],
)
def test_points_are_read_as_people_write_them(text):
    rectangles = hypothesis_class("rectangles")
    assert shatter(rectangles, text).points == shatter(rectangles, [(0, 1), (0.5, -1)]).points


def test_conjunctions_shatter_the_unit_vectors():
    conjunctions = hypothesis_class("conjunctions")
    found = dict(shatter(conjunctions, "100,010,001").hypotheses())
    assert found[True, False, True] == "¬x2"
    assert shatter(conjunctions, "00 01 11").missed == (True, False, True)


def test_formulas_are_sympy_expressions_and_say_whether_they_are_exact():
    size = hypothesis_class("conjunctions").size
    (n,) = size.expression.free_symbols
    assert size.is_exact
    assert size.expression == 3**n + 1
    assert not hypothesis_class("k-cnf", n=10, k=3).size.is_exact
    assert hypothesis_class("all-convex-polygons").vc_dimension.expression == sympy.oo


@settings(max_examples=60)
@given(st.lists(st.tuples(*[st.booleans()] * 6), min_size=1, max_size=40))
def test_a_table_has_its_exact_dimension_and_growth(rows):
    table = FiniteClass(rows)
    assert table.vc_dimension == dimension(set(rows))
    assert table.vc_dimension == 0 or shatter(table, table.shattered_set).shattered
    for m in range(1, 7):
        assert table.growth(m) == growth(set(rows), m) <= table.sauer_bound(m)


def test_a_predicate_on_many_points():
    ends = list(combinations(range(71), 2))
    intervals = FiniteClass.from_predicate(lambda h, x: h[0] <= x < h[1], ends, range(70))
    assert (intervals.vc_dimension, intervals.growth(3)) == (2, comb(4, 2) + 1)
    with pytest.raises(LimitError, match="limit of"):
        intervals.growth(30)


@pytest.mark.parametrize(
    ("text", "points", "names"),
    [
        ("0,0\n1,0\n0,1\n", ("1", "2"), ("h1", "h2", "h3")),
        ("0.0;0.0;\n1.0;0.0;\n0.0;1.0;\n", ("1", "2"), ("h1", "h2", "h3")),
        ("a,b\n-,-\n+,-\n-,+", ("a", "b"), ("h1", "h2", "h3")),
        ("\ufeff,0,1\r\nf, 0, 0\r\ng,1,0\r\nh,0,1\r\n\r\n", ("0", "1"), ("f", "g", "h")),
        ("name,0,1\nf,0,0\ng,1,0\nh,0,1\n", ("0", "1"), ("f", "g", "h")),
        ("f,FALSE,FALSE\ng,TRUE,FALSE\nh,FALSE,TRUE\n", ("1", "2"), ("f", "g", "h")),
    ],
)
def test_tables_as_people_save_them(tmp_path, text, points, names):
    (path := tmp_path / "class.csv").write_bytes(text.encode())
    table = FiniteClass.from_csv(path)
    assert (table.points, table.names) == (points, names)
    assert table.table.tolist() == [[0, 0], [1, 0], [0, 1]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["-1,0,1\n0,0,1\n0,1,1\n", "é,-1,0,1\nf,-1,-1,1\ng,-1,+1,1\n"])
def test_points_may_be_named_like_labels(tmp_path, text, encoding):
    (path := tmp_path / "class.csv").write_bytes(text.encode(encoding))
    table = FiniteClass.from_csv(path)
    assert table.points == ("-1", "0", "1")
    assert table.table.tolist() == [[0, 0, 1], [0, 1, 1]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a,b\n0,1\n1,2\n", "class.csv:3: '2' is not a label"),
        (b"0,1\n1\n", "class.csv:2: 1 cells"),
        (b"", "no labels"),
        (b"name,a\n,-\nf,1\n", "class.csv:2: this row has no name"),
        (b"-1,1\n0,1\n1,0\n", "class.csv:2: the labels so far are -1, 0, 1"),
        (b"no,yes\n0,1\n", "first row is a header"),
        (b"0,1\n1,1\n-1,1\n", "class.csv:3: the labels so far"),
        (b"-1,0,1\n", "no labels"),
    ],
)
def test_bad_tables_are_explained(tmp_path, content, message):
    (path := tmp_path / "class.csv").write_bytes(content)
    with pytest.raises(PacError, match=message):
        FiniteClass.from_csv(path)


@pytest.mark.parametrize(
    "call",
    [
        lambda: hypothesis_class("all-boolean-functions", n=5).enumerate(),
        lambda: hypothesis_class("conjunctions", n="10^9").enumerate(),
        lambda: shatter(hypothesis_class("intervals"), range(10**12)),
        lambda: FiniteClass.from_predicate(lambda h, x: 1 / 0, range(10**12), range(3)),
    ],
)
def test_what_is_too_large_to_list_is_refused_with_the_limit(call):
    with pytest.raises(LimitError, match="limit of"):
        call()
