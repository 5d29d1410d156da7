"""Squared Euclidean distances, one tile at a time, by the fastest form that is accurate enough.

    differences   Σ (q − x)²             small relative error, always
    product       ‖q‖² − 2 q·x + ‖x‖²    one matrix product, with an error of (d + 5)·ε·(‖q‖ + ‖x‖)²

Here ε is the machine epsilon, and q and x are measured from the middle of the points.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from numeric.kernels.inputs import Floats, Indices, magnitude
from numeric.kernels.threads import spans
from theory.errors import InputError

LARGEST_COORDINATE_IN_WIDTHS = 1e303
# A query this many radii from the points is far: its distances to them share their leading digits.
FAR = 16
# Below this many coordinates in all, or this many dimensions, the product saves too little to matter.
SMALL_JOB = 2**20
FEW_DIMENSIONS = 3
# In this many dimensions few pairs are close, so it pays to take the product and redo only those.
MANY_DIMENSIONS = 32
# A pair is close if (‖q‖ + ‖x‖)² is over this many times ‖q − x‖².
CANCELLATION = 8
# The most that the product may move the exponent of any other pair.
DISTANT_TOLERANCE = 1e-8


def middle(points: Floats) -> Floats:
    """A central position that outliers do not move: the median of each column of a subsample."""
    sample = np.sort(points[:: len(points) // 128 + 1], axis=0)
    return sample[len(sample) // 2]


def product_roundoff(dimension: int, dtype: type[np.floating]) -> float:
    """The product form's error, centring and casting included, over (‖q‖ + ‖x‖)²."""
    # The sum of d + 2 terms and the norms inside it each round about d times, by up to ε/2.
    return (dimension + 5) * float(np.finfo(dtype).eps)


def squared_norms(vectors: Floats) -> Floats:
    return np.einsum("ij,ij->i", vectors, vectors)


def left_factor(centred: Floats) -> Floats:
    """Rows (−2q, 1, ‖q‖²). Times the transpose of `right_factor`, they give ‖q − x‖²."""
    return np.column_stack([-2 * centred, np.ones(len(centred)), squared_norms(centred)])


def right_factor(centred: Floats) -> Floats:
    """Rows (x, ‖x‖², 1)."""
    return np.column_stack([centred, squared_norms(centred), np.ones(len(centred))])


class SquaredDistances:
    """‖q − x‖²/σ² = (base[q] + tile[q, x])·factor, with one of `factors` for each σ.

    Coordinates are rescaled by a power of two, which is exact, so that no square overflows.
    `base` is zero except for far queries. There it holds the ‖q‖² that all the points share, which
    would otherwise round away the differences between them.

    The product form is used on tiles where it moves no ‖q − x‖²/σ² by more than `tolerance`, and in many
    dimensions on pairs that are not close. With a `tolerance` of 0, it is used only for far queries.
    """

    def __init__(self, queries: Floats, points: Floats, sigmas: Sequence[float], tolerance: float) -> None:
        largest, narrowest = max(magnitude(queries), magnitude(points)), float(min(sigmas))
        if largest > LARGEST_COORDINATE_IN_WIDTHS * narrowest:
            raise InputError(
                f"A coordinate of size {largest:g} is over {LARGEST_COORDINATE_IN_WIDTHS:g} times the "
                f"width {narrowest:g}. Use a larger width, or drop that point."
            )
        unit = max(largest * 2.0**-498, min(narrowest, largest or narrowest))
        self.exponent = exponent = math.frexp(unit)[1]
        self.points = np.ldexp(points, -exponent)
        self.queries = self.points if queries is points else np.ldexp(queries, -exponent)
        ratios = math.ldexp(0.5, exponent) / np.asarray(sigmas, dtype=np.float64) * 2
        self.factors = np.maximum(ratios**2, np.finfo(np.float64).tiny)

        centre = middle(self.points)
        self.left, self.right = left_factor(self.queries - centre), right_factor(self.points - centre)
        self._query_norms, self._point_norms = np.sqrt(self.left[:, -1]), np.sqrt(self.right[:, -2])
        self.far = self._query_norms > FAR * self._point_norms.max()
        self.base = np.where(self.far, self.left[:, -1], 0.0)
        self.left[self.far, -1] = 0.0

        dimension = points.shape[1]
        worthwhile = dimension > FEW_DIMENSIONS and len(queries) * points.size > SMALL_JOB
        self._tolerance = tolerance if worthwhile else -1.0
        self._redo_close_pairs = self._tolerance > 0 and dimension >= MANY_DIMENSIONS

    def reach(self, rows: slice | Indices, columns: slice) -> float:
        """An upper bound on ‖q − x‖²/σ² in a tile, for the narrowest σ."""
        span = float(self._query_norms[rows].max() + self._point_norms[columns].max())
        return span * span * float(self.factors.max())

    def product_error(self, rows: slice | Indices, columns: slice, dtype: type[np.floating]) -> float:
        """How far the product form can move ‖q − x‖²/σ² in a tile."""
        return product_roundoff(self.points.shape[1], dtype) * self.reach(rows, columns)

    def product_suits(self, rows: slice | Indices, columns: slice) -> bool:
        return self.product_error(rows, columns, np.float64) <= self._tolerance

    def tile(self, rows: slice | Indices, columns: slice, buffer: Floats | None = None) -> Floats:
        """The distances less `base`, written over the start of a flat `buffer` if one is given."""
        queries, points = self.queries[rows], self.points[columns]
        size = len(queries) * len(points)
        out = (np.empty(size) if buffer is None else buffer[:size]).reshape(len(queries), len(points))
        if self.product_suits(rows, columns):
            return np.matmul(self.left[rows], self.right[columns].T, out=out)
        if self._redo_close_pairs and self.product_error(rows, columns, np.float64) <= DISTANT_TOLERANCE:
            np.matmul(self.left[rows], self.right[columns].T, out=out)
            sizes = np.add.outer(self._query_norms[rows], self._point_norms[columns])
            close = (out < sizes * sizes / CANCELLATION) & ~self.far[rows, None]
            if np.count_nonzero(close) <= size // 8:
                row, column = np.nonzero(close)
                for pairs in spans(0, len(row), 2**16 // points.shape[1]):
                    i, j = row[pairs], column[pairs]
                    out[i, j] = squared_norms(queries[i] - points[j])
                return out
        cdist(queries, points, "sqeuclidean", out=out)
        if (far := self.far[rows]).any():
            out[far] = self.left[rows][far] @ self.right[columns].T
        return out

    @cached_property
    def single_precision(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Factors whose product is −‖q − x‖²/σ² for the first σ, to within `product_error`."""
        # Both factors are measured in widths, so entries overflow only in tiles that are never used.
        root = math.sqrt(self.factors[0])
        scale = np.full(self.points.shape[1], root)
        with np.errstate(over="ignore"):
            left = -self.left * np.append(scale, [1, root * root])
            right = self.right * np.append(scale, [root * root, 1])
            return left.astype(np.float32), right.astype(np.float32)
