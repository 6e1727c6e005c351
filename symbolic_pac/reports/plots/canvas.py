"""Figures that stand apart from pyplot, in one style, and the ways to write them out."""

import io
import threading
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from symbolic_pac.errors import PacError
from symbolic_pac.kernel.terms import var
from symbolic_pac.outputs import write
from symbolic_pac.syntax import to_unicode

# Okabe and Ito's colours, which stay apart for colour-blind readers; markers do so in print.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#8C8C8C")
MARKERS = "osD^vP<>X"
SUFFIXES = (".pdf", ".svg", ".png")
_UNDATED = {"pdf": {"CreationDate": None}, "svg": {"Date": None}, "png": {}}
_drawing = threading.RLock()  # matplotlib shares its fonts and its formula parser between figures


class Plot(Figure):
    """A matplotlib figure that a notebook shows by itself."""

    def _repr_png_(self) -> bytes:
        return _written(self, "png", dpi=110)


def new_plot(width: float = 6.2, height: float = 3.9) -> Plot:
    return Plot(figsize=(width, height), layout="constrained")


def new_axes(
    figure: Figure, title: str, x: str, y: str, place: tuple[int, int, int] = (1, 1, 1)
) -> Axes:
    axes = figure.add_subplot(*place)
    axes.set_title(literal(title), fontsize=10, loc="left", wrap=True)
    axes.set_xlabel(literal(x))
    axes.set_ylabel(literal(y))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#E6E6E6", linewidth=0.6)
    axes.set_axisbelow(True)
    return axes


def literal(text: str) -> str:
    """Text that matplotlib shows as it is, and never reads as a formula."""
    return text.replace("$", r"\$")


def symbol(name: str) -> str:
    return to_unicode(var(name))


def use_log_scale(axes: Axes, axis: str) -> None:
    """Call it after plotting: over a few decades the ticks are plain numbers at 1, 2 and 5."""
    axes.set(**{f"{axis}scale": "log"})
    ticks = getattr(axes, f"{axis}axis")
    low, high = ticks.get_view_interval()
    if low >= 1e-4 and high <= 1e7:
        steps = (
            (1, 2, 3, 5, 7)
            if high / low < 10
            else (1, 2, 5)
            if high / low < (2000 if axis == "y" or high < 5e4 else 200)
            else (1,)
        )
        ticks.set_major_locator(LogLocator(subs=steps))
        ticks.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
        ticks.set_minor_formatter(NullFormatter())


def _written(figure: Figure, kind: str, dpi: int = 200) -> bytes:
    out = io.BytesIO()
    undated: Any = _UNDATED[kind]
    with _drawing:
        figure.savefig(out, format=kind, dpi=dpi, metadata=undated)
    return out.getvalue()


def svg(figure: Figure) -> str:
    """An `<svg>` element to put in a page."""
    text = _written(figure, "svg").decode()
    return text[text.index("<svg") :]


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise PacError(f"cannot draw to {path}: end its name with {', '.join(SUFFIXES)}")


def save(figure: Figure, path: str | Path) -> None:
    """Write a PDF, SVG or PNG file, by its suffix."""
    check_suffix(path := Path(path))
    write(path, _written(figure, path.suffix.lower()[1:]))
