"""The look that all figures share.

Sliders redraw a figure at every step, so it has fixed margins, few ticks and plain Unicode labels: automatic
layout, minor ticks and mathtext would each take longer than the drawing.
"""

import io
import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator
from numpy.typing import ArrayLike
from PIL import Image

# Okabe and Ito's colours, which stay apart under colour blindness. Lines also differ in their dashes.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
BLACK, GREY, SHADE = "#000000", "#666666", "#E8E8E8"

_WIDTH = 9.6  # inches, as are the margins
_LEFT, _RIGHT, _TOP, _BOTTOM, _BETWEEN, _LEGEND_ROW = 0.75, 0.2, 0.4, 0.55, 0.8, 0.25
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Plot(Figure):
    """A figure that a notebook shows without pyplot."""

    def _repr_png_(self) -> bytes:
        canvas = FigureCanvasAgg(self)
        canvas.draw()
        file = io.BytesIO()
        Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB").save(file, "png", compress_level=3)
        return file.getvalue()


def panels(
    count: int, height: float = 3.0, legend_rows: int = 1, shared: bool = False
) -> tuple[Plot, list[Axes]]:
    """Axes in a row, above room for a legend. `shared` axes have one vertical scale, labelled once."""
    bottom = _BOTTOM + _LEGEND_ROW * legend_rows + 0.1
    total = height + _TOP + bottom
    figure = Plot(figsize=(_WIDTH, total), dpi=100, facecolor="white")
    between = 0.2 if shared else _BETWEEN
    width = (_WIDTH - _LEFT - _RIGHT - between * (count - 1)) / count
    for place in range(count):
        left = _LEFT + place * (width + between)
        axes = figure.add_axes((left / _WIDTH, bottom / total, width / _WIDTH, height / total))
        axes.spines[["top", "right"]].set_visible(False)
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_locator(
            NullLocator() if shared and place else MaxNLocator(5, steps=[1, 2, 5, 10])
        )
    return figure, figure.axes


def label(axes: Axes, title: str, x: str, y: str = "") -> None:
    # With their places given, Matplotlib need not measure every tick to put them.
    axes.set_title(title, fontsize=10.5, y=1.0)
    axes.set_xlabel(x)
    box, (width, height) = axes.get_position(original=True), axes.figure.get_size_inches()  # type: ignore[union-attr]
    axes.xaxis.set_label_coords(0.5, -0.3 / (box.height * height))
    axes.set_ylabel(y)
    axes.yaxis.set_label_coords(-0.52 / (box.width * width), 0.5)


def logarithmic(
    axes: Axes, x: tuple[float, float] | None = None, y: tuple[float, float] | None = None
) -> None:
    """Give each axis that has limits here a logarithmic scale."""
    for name, axis, limits in (("x", axes.xaxis, x), ("y", axes.yaxis, y)):
        if limits:
            axes.set(**{f"{name}scale": "log"})
            axes.set(**{f"{name}lim": limits})
            narrow = limits[1] / limits[0] < 150
            axis.set_major_locator(LogLocator(subs=(1, 3) if narrow else (1,), numticks=7))
            axis.set_major_formatter(FuncFormatter(lambda value, _: short(value)))
            axis.set_minor_locator(NullLocator())


def legend(figure: Figure, columns: int | None = None) -> None:
    """One legend under all the panels, where it can hide nothing."""
    entries: dict[str, Any] = {}
    for axes in figure.axes:
        handles, names = axes.get_legend_handles_labels()
        entries.update(zip(names, handles, strict=True))
    figure.legend(
        list(entries.values()),
        list(entries),
        loc="lower center",
        ncols=columns or len(entries),
        frameon=False,
        columnspacing=1.1,
        handletextpad=0.5,
        borderaxespad=0.1,
    )


def below_barrier(axes: Axes, barrier: float) -> None:
    """Shade the λ at which Lemma 1 does not apply."""
    low, high = axes.get_xlim()
    if barrier > low:
        axes.axvspan(low, min(barrier, high), color=SHADE, lw=0, zorder=0, label="below the barrier")


def span(*values: ArrayLike, margin: float = 2.0) -> tuple[float, float]:
    """Limits for a logarithmic axis that shows every positive value."""
    flat = np.concatenate([np.ravel(np.asarray(part, dtype=float)) for part in values])
    shown = flat[np.isfinite(flat) & (flat > 0)]
    return (shown.min() / margin, shown.max() * margin) if shown.size else (0.1, 10.0)


def short(value: float) -> str:
    """Three digits, with a power of ten written as one.

    >>> short(0.04567), short(1e-5), short(2.5e7)
    ('0.0457', '10⁻⁵', '2.5·10⁷')
    """
    if value == 0 or not math.isfinite(value) or 0.00999 <= abs(value) < 9995:
        return f"{float(f'{value:.3g}'):g}".replace("-", "−")
    digits, _, exponent = f"{value:.2e}".partition("e")
    power = "10" + str(int(exponent)).translate(_SUPERSCRIPTS)
    return power if digits == "1.00" else f"{float(digits):g}·{power}".replace("-", "−")
