"""The Gaussian kernel matrix."""

import numpy as np
from numpy.typing import ArrayLike

from numeric.kernels.distances import SquaredDistances, product_roundoff
from numeric.kernels.inputs import Floats, as_points, positive, require_memory
from numeric.kernels.threads import map_blocks, spans
from theory.errors import InputError

TILE_SIDE = 256
# Solving with K magnifies its errors, so the product is used only within this many σ² of the middle,
# where it is about as accurate as differences, and only in enough dimensions to be much faster.
PRODUCT_REACH = 32
PRODUCT_DIMENSIONS = 16


def kernel_matrix(X: ArrayLike, sigma: float, Y: ArrayLike | None = None) -> Floats:
    """Kᵢⱼ = exp(−‖xᵢ − yⱼ‖²/σ²), accurate at any offset and scale.

    Without Y, the points are paired with themselves: K is exactly symmetric, with ones on its diagonal.

    >>> kernel_matrix([[1.7e9], [1.7e9 + 1]], sigma=1).round(5).tolist()
    [[1.0, 0.36788], [0.36788, 1.0]]
    """
    points = as_points(X)
    others = points if Y is None else as_points(Y, "Y")
    (height, dimension), width = points.shape, len(others)
    if others.shape[1] != dimension:
        raise InputError(f"X has {dimension} columns and Y has {others.shape[1]}. Give them the same ones.")
    tolerance = PRODUCT_REACH * product_roundoff(dimension, np.float64) * (dimension >= PRODUCT_DIMENSIONS)
    distances = SquaredDistances(points, others, [positive(sigma, "sigma")], tolerance)
    require_memory(height * width, f"A {height:,} × {width:,} kernel matrix", "Use fewer rows.")
    K = np.empty((height, width))

    def fill(rows: slice) -> None:
        for columns in spans(rows.start if Y is None else 0, width, TILE_SIDE):
            tile = distances.tile(rows, columns)
            if Y is not None:
                tile += distances.base[rows, None]
            with np.errstate(over="ignore"):
                tile *= -distances.factors[0]
            np.exp(np.minimum(tile, 0, out=tile), out=tile)
            if Y is None and columns == rows:
                tile = np.minimum(tile, tile.T)
                np.fill_diagonal(tile, 1)
            K[rows, columns] = tile
            if Y is None:
                K[columns, rows] = tile.T

    map_blocks(fill, spans(0, height, TILE_SIDE))
    return K
