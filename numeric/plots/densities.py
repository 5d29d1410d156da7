"""Parzen and nearest-neighbour estimates of a known density."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm

from numeric.estimators.density import KNNDensity, ParzenDensity
from numeric.kernels.inputs import Floats
from numeric.plots.regions import Plane
from numeric.plots.style import BLACK, BLUE, GREY, Plot, label, legend, panels, short

# The truth is a mixture of two round Gaussians. In one dimension it keeps the first coordinate.
_WEIGHTS = np.array([0.4, 0.6])
_CENTRES = np.array([[-1.5, -0.8], [1.0, 0.6]])
_SPREADS = np.array([0.4, 0.9])
_REACH = 4.5


def _draw(n: int, dimension: int, seed: int) -> Floats:
    """The first n points of one stream, so that a larger sample extends a smaller one."""
    parts = (np.random.default_rng([seed, 0]).random(n) > _WEIGHTS[0]).astype(int)
    noise = np.random.default_rng([seed, 1]).standard_normal((n, 2))
    return (_CENTRES[parts] + _SPREADS[parts, None] * noise)[:, :dimension]


def _truth(queries: Floats) -> Floats:
    dimension = queries.shape[1]
    squares = ((queries[:, None] - _CENTRES[:, :dimension]) ** 2).sum(axis=2)
    return np.exp(-squares / (2 * _SPREADS**2)) / (math.sqrt(2 * math.pi) * _SPREADS) ** dimension @ _WEIGHTS


def _on_a_line(axes: Axes, estimator: ParzenDensity | KNNDensity, points: Floats) -> None:
    x = np.linspace(-_REACH, _REACH, 400)[:, None]
    axes.plot(x, np.exp(estimator.score_samples(x)), color=BLUE, label="the estimate")
    axes.plot(x, _truth(x), "--", color=BLACK, lw=1, label="the true density")
    axes.plot(points[:300], np.full(len(points[:300]), -0.025), "|", color=GREY, label="the sample")
    axes.set(xlim=(-_REACH, _REACH), ylim=(-0.05, 0.8))


def parzen_on_a_line(
    v1: float = 2, window: str = "gaussian", sizes: Sequence[int] = (4, 64, 1024), seed: int = 0
) -> Plot:
    """Parzen estimates from more and more points, with the window's volume shrinking as V₁/√n."""
    figure, row = panels(len(sizes), height=2.4, shared=True)
    for axes, n in zip(row, sizes, strict=True):
        points = _draw(n, 1, seed)
        estimator = ParzenDensity(window=window, v1=v1).fit(points)
        _on_a_line(axes, estimator, points)
        label(axes, f"n = {n:,}, h = {short(estimator.h_)}", "x", "density" * (axes is row[0]))
    legend(figure)
    return figure


def parzen_in_the_plane(h: float = 0.4, n: int = 100, window: str = "gaussian", seed: int = 0) -> Plot:
    """A Parzen estimate in two dimensions, beside the truth, on one scale."""
    points, plane = _draw(n, 2, seed), Plane(np.array([[-3.0, -2.2], [3.2, 2.8]]), steps=80)
    estimate = np.exp(ParzenDensity(h, window).fit(points).score_samples(plane.queries))
    truth = _truth(plane.queries)

    figure, row = panels(2, legend_rows=2, shared=True)
    titles = f"The estimate from n = {len(points):,}, h = {short(h)}", "The true density"
    shades = PowerNorm(0.5, vmin=0, vmax=truth.max())
    for axes, density, title in zip(row, (estimate, truth), titles, strict=True):
        extent = (plane.x[0], plane.x[-1], plane.y[0], plane.y[-1])
        image = axes.imshow(
            plane.shaped(density), "Blues", shades, aspect="auto", origin="lower", extent=extent
        )
        label(axes, title, "x₁", "x₂" * (axes is row[0]))
    row[0].plot(*points.T, ".", color=BLACK, ms=2)
    plane.frame(row[0])
    bar = figure.add_axes((0.38, 0.07, 0.3, 0.035))
    figure.colorbar(image, bar, orientation="horizontal", extend="max", ticks=[0, 0.1, 0.2, 0.3])
    figure.text(0.37, 0.087, "density", ha="right", va="center")
    return figure


def neighbours_on_a_line(k1: float = 1, sizes: Sequence[int] = (4, 64, 1024), seed: int = 0) -> Plot:
    """Nearest-neighbour estimates from more and more points, with k = k₁√n."""
    figure, row = panels(len(sizes), height=2.4, shared=True)
    for axes, n in zip(row, sizes, strict=True):
        points, k = _draw(n, 1, seed), min(n, max(1, round(k1 * math.sqrt(n))))
        _on_a_line(axes, KNNDensity(k).fit(points), points)
        label(axes, f"n = {n:,}, k = {k}", "x", "density" * (axes is row[0]))
    legend(figure)
    return figure
