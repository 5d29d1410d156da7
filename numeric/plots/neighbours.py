"""The nearest-neighbour classifier: its cells, its k and its distance."""

import math

import numpy as np
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike
from scipy.spatial import Voronoi

from numeric.estimators.knn import KNNClassifier, KNNClassifierCV
from numeric.kernels.inputs import Floats
from numeric.kernels.minkowski import lengths
from numeric.plots.regions import TINTS, Plane, scatter, two_classes
from numeric.plots.style import BLACK, BLUE, GREY, RED, Plot, label, legend, logarithmic, panels, short


def _votes(points: Floats, signs: Floats, queries: Floats, k: int = 1, p: float = 2) -> Floats:
    """Positive where k-NN says +1."""
    return KNNClassifier(k, p).fit(points, signs).predict(queries).astype(float)


def voronoi(X: ArrayLike, y: ArrayLike) -> Plot:
    """Each point's Voronoi cell, tinted with its class."""
    points, signs = two_classes(X, y)
    plane = Plane(points)
    # Four far corners close every cell that can be seen.
    corners = points.mean(axis=0) + 10 * np.ptp(plane.queries) * np.array(
        [[1, 1], [1, -1], [-1, 1], [-1, -1]]
    )
    diagram = Voronoi(np.vstack([points, corners]))
    inner = diagram.ridge_points.max(axis=1) < len(points)
    walls = diagram.vertices[np.array(diagram.ridge_vertices)[inner]]
    divides = signs[diagram.ridge_points[inner]].prod(axis=1) < 0

    figure, (axes,) = panels(1, height=4)
    for sign, region in zip(signs, diagram.point_region, strict=False):
        axes.fill(*diagram.vertices[diagram.regions[region]].T, color=TINTS[int(sign > 0)], lw=0)
    axes.add_collection(LineCollection(list(walls[~divides]), colors=GREY, lw=0.5, label="between cells"))
    axes.add_collection(LineCollection(list(walls[divides]), colors=BLACK, lw=2, label="between classes"))
    scatter(axes, points, signs, size=6)
    plane.frame(axes)
    axes.set_aspect("equal")
    label(axes, "1-NN gives each Voronoi cell the class of its point", "x₁", "x₂")
    legend(figure)
    return figure


class ChoiceOfK:
    """Call it with k for the regions of k-NN, beside the training and validation errors of every k."""

    def __init__(self, X: ArrayLike, y: ArrayLike) -> None:
        self.points, self.signs = two_classes(X, y)
        self.plane = Plane(self.points, steps=60)
        m = len(self.signs)
        self.ks = np.arange(1, m, 2)
        self.validation, self.training = (
            KNNClassifierCV(self.ks, cv=cv).fit(self.points, self.signs).cv_errors_
            for cv in ("loo", [(np.arange(m), np.arange(m))])
        )

    def __call__(self, k: int) -> Plot:
        figure, (left, right) = panels(2)
        self.plane.fill(left, _votes(self.points, self.signs, self.plane.queries, k))
        scatter(left, self.points, self.signs)
        label(left, f"The regions for k = {k}", "x₁", "x₂")
        right.plot(self.ks, self.training, "--", color=BLUE, label="training error")
        right.plot(self.ks, self.validation, color=RED, lw=2, label="leave-one-out error")
        right.axvline(k, color=GREY, lw=0.8, label="this k")
        right.set_ylim(-0.02, 0.52)
        logarithmic(right, x=(0.9, len(self.signs)))
        label(right, f"Validation chooses k = {self.ks[self.validation.argmin()]}", "k", "share of mistakes")
        legend(figure)
        return figure


def minkowski(X: ArrayLike, y: ArrayLike, p: float = 3) -> Plot:
    """The unit ball of Lp among those of L₁, L₂ and L∞, and the regions of 1-NN under it."""
    points, signs = two_classes(X, y)
    plane = Plane(points, steps=110)
    votes = _votes(points, signs, plane.queries, p=p)
    angles = np.linspace(0, 2 * math.pi, 361)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])

    figure, (left, right) = panels(2)
    for exponent, name, dashes in ((1, "1", ":"), (2, "2", "--"), (math.inf, "∞", "-.")):
        left.plot(*(circle.T / lengths(circle, exponent)), dashes, color=GREY, lw=1, label=f"p = {name}")
    left.plot(*(circle.T / lengths(circle, p)), color=RED, lw=2, label="this p")
    left.set(xlim=(-1.55, 1.55), ylim=(-1.19, 1.19))
    label(left, f"The unit ball for p = {short(p)}", "x₁", "x₂")
    plane.fill(right, votes)
    scatter(right, points, signs, size=6)
    label(right, "The regions of 1-NN", "x₁", "x₂")
    legend(figure)
    return figure


def units(X: ArrayLike, y: ArrayLike, stretch: float = 10) -> Plot:
    """The regions of 1-NN before and after the first coordinate is measured in other units."""
    points, signs = two_classes(X, y)
    plane, scale = Plane(points, steps=110), np.array([stretch, 1])
    before, after = _votes(points, signs, plane.queries), _votes(points * scale, signs, plane.queries * scale)

    figure, row = panels(2, shared=True)
    changed = f"With x₁ times {short(stretch)}: {np.mean(before != after):.0%} changes class"
    for axes, votes, title in zip(row, (before, after), ("In the units given", changed), strict=True):
        plane.fill(axes, votes)
        scatter(axes, points, signs, size=6)
        label(axes, title, "x₁, in the units given", "x₂" * (axes is row[0]))
    legend(figure)
    return figure
