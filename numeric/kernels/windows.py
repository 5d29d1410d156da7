"""Window functions φ, and the sums Σⱼ φ((q − xⱼ)/h) that make a Parzen density."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from numeric.kernels.distances import SquaredDistances
from numeric.kernels.inputs import Floats, Indices
from numeric.kernels.lattice import lattice_sums
from numeric.kernels.minkowski import lengths, log_ball_volume
from numeric.kernels.sums import TILE_ROWS, TILE_SIZE, gaussian_sums, omit
from numeric.kernels.threads import map_blocks, spans
from theory.errors import InputError

WindowFunction = Callable[[Floats], ArrayLike]
# Given rows of queries and columns of points, a function from the number of a width to that tile's terms.
Tiles = Callable[[Indices, slice], Callable[[int], Floats]]


class Window:
    """A density φ on d dimensions."""

    # φ(u) is zero wherever some |uⱼ| exceeds this.
    support = math.inf

    def spread(self, dimension: int) -> float:
        """The standard deviation of φ along an axis."""
        return 1.0

    def log_height(self, dimension: int) -> float:
        """ln of the constant factor of φ that `tiles` leaves out."""
        return 0.0

    def tiles(self, queries: Floats, points: Floats, widths: Sequence[float]) -> Tiles:
        raise NotImplementedError

    def log_sums(
        self, queries: Floats, points: Floats, widths: Sequence[float], skip: Indices | None = None
    ) -> Floats:
        """ln Σⱼ φ((q − xⱼ)/h), of shape (widths, queries). `skip` names a point to leave out for each."""
        # With both sides sorted along one axis, a block of queries meets only one run of the points.
        axis = np.ptp(points, axis=0).argmax()
        by_point, by_query = np.argsort(points[:, axis], kind="stable"), np.argsort(queries[:, axis])
        points = points[by_point]
        skip = None if skip is None else np.argsort(by_point)[skip]
        positions, reach = points[:, axis].copy(), self.support * max(widths) * (1 + 1e-9)
        tiles = self.tiles(queries, points, widths)
        sums = np.zeros((len(widths), len(queries)))

        def add_up(block: slice) -> None:
            rows = by_query[block]
            first = np.searchsorted(positions, queries[rows[0], axis] - reach)
            last = np.searchsorted(positions, queries[rows[-1], axis] + reach, side="right")
            for columns in spans(int(first), int(last), self.tile_size(points.shape[1]) // len(rows)):
                terms_for = tiles(rows, columns)
                for number, total in enumerate(sums):
                    terms = terms_for(number)
                    if skip is not None:
                        omit(terms, columns, skip[rows], 0)
                    total[rows] += terms.sum(axis=1)

        map_blocks(add_up, spans(0, len(queries), max(TILE_ROWS, 2**15 // len(points))))
        with np.errstate(divide="ignore"):
            return np.log(sums) + self.log_height(points.shape[1])

    def tile_size(self, dimension: int) -> int:
        return TILE_SIZE


class Gaussian(Window):
    """φ(u) = exp(−‖u‖²/2)/(2π)^(d/2), so h is the standard deviation."""

    def log_sums(
        self, queries: Floats, points: Floats, widths: Sequence[float], skip: Indices | None = None
    ) -> Floats:
        sigmas = math.sqrt(2) * np.array(widths)
        sums = np.array([lattice_sums(queries, points, sigma) for sigma in sigmas])
        if skip is not None:
            # Take the skipped term away again, unless that would cancel most of the sum.
            with np.errstate(over="ignore"):
                own = np.exp(-((lengths(queries - points[skip], 2) / sigmas[:, None]) ** 2))
            sums = np.where(sums > 1.1 * own, sums - own, np.nan)
        logs, missing = np.log(sums), np.isnan(sums)
        # Widths that the lattice did not serve at all share their distances. The rest have a few gaps.
        for which in (missing.all(axis=1), missing.any(axis=1) & ~missing.all(axis=1)):
            if len(rows := np.flatnonzero(missing[which].any(axis=0))):
                skipped = None if skip is None else skip[rows]
                direct = gaussian_sums(queries[rows], points, sigmas[which].tolist(), skip=skipped)
                logs[np.ix_(which, rows)] = direct.logs[..., 0]
        return logs - points.shape[1] * math.log(2 * math.pi) / 2


class Hypercube(Window):
    """φ(u) = 1 where every |uⱼ| ≤ 1/2, so h is the edge."""

    support = 0.5

    def spread(self, dimension: int) -> float:
        return 1 / math.sqrt(12)

    def tiles(self, queries: Floats, points: Floats, widths: Sequence[float]) -> Tiles:
        def tile(rows: Indices, columns: slice) -> Callable[[int], Floats]:
            gaps = cdist(queries[rows], points[columns], "chebyshev")
            return lambda number: gaps <= self.support * widths[number]

        return tile


class Epanechnikov(Window):
    """φ(u) ∝ 1 − ‖u‖² where that is positive, so h is the radius."""

    support = 1.0

    def spread(self, dimension: int) -> float:
        return 1 / math.sqrt(dimension + 4)

    def log_height(self, dimension: int) -> float:
        return math.log(dimension / 2 + 1) - log_ball_volume(dimension, 2)

    def tiles(self, queries: Floats, points: Floats, widths: Sequence[float]) -> Tiles:
        # Only differences will do: at the rim, the product's error would turn a zero into a positive term.
        distances = SquaredDistances(queries, points, widths, tolerance=0)
        with np.errstate(over="ignore"):
            rims = np.minimum(np.ldexp(widths, -distances.exponent), 2.0**510) ** 2

        def tile(rows: Indices, columns: slice) -> Callable[[int], Floats]:
            squares = cdist(distances.queries[rows], distances.points[columns], "sqeuclidean")

            def terms(number: int) -> Floats:
                depth = rims[number] - squares
                np.clip(depth, 0, math.inf, out=depth)
                return np.divide(depth, rims[number], out=depth)

            return terms

        return tile


@dataclass(frozen=True)
class Custom(Window):
    """A user's φ, which maps an array of shape (n, d) to n values."""

    function: WindowFunction

    def tile_size(self, dimension: int) -> int:
        return TILE_SIZE // dimension

    def tiles(self, queries: Floats, points: Floats, widths: Sequence[float]) -> Tiles:
        def tile(rows: Indices, columns: slice) -> Callable[[int], Floats]:
            offsets = (queries[rows, None] - points[columns]).reshape(-1, points.shape[1])
            return lambda number: self._values(offsets / widths[number]).reshape(len(rows), -1)

        return tile

    def _values(self, u: Floats) -> Floats:
        values = np.array(self.function(u), dtype=np.float64)
        if values.shape not in ((len(u),), (len(u), 1)):
            raise InputError(
                f"The window was given u of shape {u.shape} and returned shape {values.shape}. "
                "It must return one value for each row of u: reduce over axis=1."
            )
        if not (values.min() >= 0 and values.max() < math.inf):
            raise InputError("The window returned a negative, infinite or NaN value. It must be a density.")
        return values


WINDOWS = {"gaussian": Gaussian(), "hypercube": Hypercube(), "epanechnikov": Epanechnikov()}


def as_window(window: str | WindowFunction) -> Window:
    if callable(window):
        return Custom(window)
    if not isinstance(window, str) or window not in WINDOWS:
        raise InputError(f"window must be {', '.join(map(repr, WINDOWS))} or a function, not {window!r}.")
    return WINDOWS[window]
