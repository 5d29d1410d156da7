"""Labelled points in the plane, and the regions that a classifier gives each class."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from numeric.kernels.inputs import Floats
from numeric.plots.style import BLACK, BLUE, ORANGE
from theory.errors import InputError

TINTS = ("#D6E8F3", "#FBEFD6")


def two_classes(X: ArrayLike, y: ArrayLike, plane: bool = True) -> tuple[Floats, Floats]:
    """The points, and labels of −1 for the class that sorts first and +1 for the other."""
    points, (classes, codes) = np.asarray(X, dtype=float), np.unique(np.asarray(y), return_inverse=True)
    if points.ndim != 2 or codes.shape != points.shape[:1] or (plane and points.shape[1] != 2):
        wanted = "(m, 2)" if plane else "(m, d)"
        raise InputError(f"X has the shape {points.shape} and y {codes.shape}. Give {wanted} and (m,).")
    if len(classes) != 2:
        raise InputError(f"this figure shows two classes, and y has {len(classes)}. Keep two of them.")
    return points, 2.0 * codes - 1


class Plane:
    """A grid over the points, with a margin."""

    def __init__(self, points: Floats, steps: int = 70) -> None:
        margin = 0.08 * (np.ptp(points, axis=0).max() or 1)
        low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
        self.x, self.y = np.linspace(low, high, steps).T
        self.queries = np.stack(np.meshgrid(self.x, self.y), axis=-1).reshape(-1, 2)

    def frame(self, axes: Axes) -> None:
        axes.set(xlim=self.x[[0, -1]], ylim=self.y[[0, -1]])

    def shaped(self, values: Floats) -> Floats:
        return values.reshape(len(self.y), len(self.x))

    def fill(self, axes: Axes, scores: Floats) -> None:
        """Tint each side of the boundary, where `scores` changes sign."""
        axes.contourf(self.x, self.y, self.shaped(scores), [-np.inf, 0, np.inf], colors=TINTS)
        self.frame(axes)

    def outline(self, axes: Axes, scores: Floats, name: str, dashes: str = "-", color: str = BLACK) -> None:
        if scores.min() < 0 < scores.max():
            axes.contour(self.x, self.y, self.shaped(scores), [0], colors=color, linestyles=dashes)
        axes.plot([], [], dashes, color=color, label=name)


def scatter(axes: Axes, points: Floats, signs: Floats, size: float = 4) -> None:
    for sign, marker, color in ((-1, "o", BLUE), (1, "^", ORANGE)):
        name = f"class {sign:+d}".replace("-", "−")
        axes.plot(*points[signs == sign].T, marker, color=color, ms=size, mec=BLACK, mew=0.4, label=name)
