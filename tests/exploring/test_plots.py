from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest

from symbolic_pac.derive import catalogue
from symbolic_pac.derive.compare import compare
from symbolic_pac.errors import LimitError, PacError
from symbolic_pac.learning import hypothesis_class, shatter, simulate
from symbolic_pac.reports import plots

USUAL = {"eps": 0.1, "delta": 0.05}


def test_curves_hold_the_values_and_stop_at_a_bounds_conditions():
    values = {"eps": "0.05,0.1,0.2", "delta": 0.01, "d": 65, "H": "2^99"}
    found = compare(["vc-realizable", "vc-lower-bound", "finite-agnostic"], values)
    realizable, agnostic = plots.sample_size_plot(found).axes
    assert realizable.lines[1].get_ydata() == pytest.approx([40, 20, np.nan], nan_ok=True)
    assert [line.get_label() for line in agnostic.lines] == ["finite-agnostic"]


def test_the_map_names_the_winners():
    values = {"delta": 0.05, "d": 4, "H": "2^x", "x": "10..1000", "eps": "0.01..0.5"}
    figure = plots.tightest_map(compare(["finite-realizable", "vc-realizable"], values, points=6))
    grid = figure.axes[0].collections[0].get_array()
    assert (grid[:, 0] == 1).all()
    assert (grid[:, -1] == 2).all()


def test_slack_adds_up_to_the_closed_form():
    figure = plots.slack_plot(catalogue.load("finite-realizable"), {**USUAL, "H": "3^10"})
    assert [text.get_text() for text in figure.axes[0].texts] == ["133", "140  (+7)", "140"]


def test_each_drawn_shape_holds_just_its_positive_points():
    found = shatter(hypothesis_class("rectangles"), "0,1 1,0 0,-1 -1,0")
    points = np.array([list(map(float, point)) for point in found.points])
    panels = plots.shattering_plot(found).axes
    for axes, (labels, _) in zip(panels, found.hypotheses(), strict=True):
        inside = [any(p.get_path().contains_point(x) for p in axes.patches) for x in points]
        assert tuple(inside) == labels
    with pytest.raises(LimitError, match="limit of 256"):
        plots.shattering_plot(shatter(hypothesis_class("conjunctions"), np.eye(9, dtype=int)))


def test_the_failure_curve_shows_the_measured_rates():
    found = simulate("intervals", m="5,20,80", trials=100)
    measured, bound = plots.failure_plot(found).axes[0].lines[:2]
    assert list(measured.get_ydata()) == [run.failure_rate for run in found.runs]
    assert bound.get_ydata()[-1] == found.runs[-1].bound


@pytest.mark.parametrize(
    ("words", "name", "start"),
    [
        ("compare rectangles eps=0.01..0.5 delta=0.05 --plot", "a.pdf", b"%PDF"),
        ("compare rectangles eps=0.1 delta=0.05 --slack", "a.svg", b"<?xml"),
        ("simulate bias-variance --trials 50 -o", "a.PNG", b"\x89PNG"),
        ("class conjunctions --shatter 10,01 --plot", "a.svg", b"<?xml"),
    ],
)
def test_commands_write_pictures(pac, tmp_path, words, name, start):
    assert pac(*words.split(), tmp_path / name).returncode == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_figures_show_in_a_notebook_and_can_be_drawn_in_threads():
    found = compare([r"\frac{x^2}{2}", "x"], {"x": "0..3"}, points=5)
    assert plots.sample_size_plot(found)._repr_png_().startswith(b"\x89PNG")
    with ThreadPoolExecutor(3) as pool:
        pages = list(pool.map(lambda _: plots.svg(plots.sample_size_plot(found)), range(3)))
    assert all(ElementTree.fromstring(page).tag.endswith("svg") for page in pages)


def test_a_plot_needs_a_range():
    with pytest.raises(PacError, match="one range"):
        plots.sample_size_plot(compare(["rectangles"], USUAL))
