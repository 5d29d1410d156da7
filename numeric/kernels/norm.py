"""‖B‖ = ‖K − I‖∞, without storing K."""

import math
from collections.abc import Callable
from threading import Lock

import numpy as np
from numpy.typing import ArrayLike

from numeric.kernels.distances import SquaredDistances
from numeric.kernels.inputs import Floats, Indices, as_points, positive
from numeric.kernels.sums import TOLERANCE, gaussian_sums
from numeric.kernels.threads import map_blocks, spans

TILE_SIDE = 512
# Screening may move an exponent by this much. More would leave too many rows to be summed again.
SCREEN_TOLERANCE = 2e-3
# Rounding an exponent of up to 80, its exp, and a sum along one side of a tile, all in float32.
SCREEN_ROUNDING = (TILE_SIDE + 100) * float(np.finfo(np.float32).eps)
LOWEST_EXPONENT = -80.0
FINAL_TOLERANCE = 1e-12
STEPS, SCREEN_STEPS = 1000, 900


def norm_b(X: ArrayLike, sigma: float, progress: Callable[[int, int], None] | None = None) -> float:
    """maxᵢ Σⱼ≠ᵢ exp(−‖xᵢ − xⱼ‖²/σ²), to about 12 digits, in memory proportional to X.

    `progress(done, total)` is called from the caller's thread. `total` stays the same, and `done`
    rises to meet it.

    >>> round(norm_b([[0], [1], [2]], sigma=1), 6)
    0.735759
    """
    points, sigma = as_points(X), positive(sigma, "sigma")
    m = len(points)

    def report(done: int) -> None:
        if progress is not None:
            progress(done, STEPS)

    report(0)
    rows = np.arange(m)
    if m > TILE_SIDE:
        rows = _contenders(points, sigma, lambda fraction: report(int(SCREEN_STEPS * fraction)))
    # The diagonal is left out, not subtracted, so that a tiny ‖B‖ keeps its digits.
    sums = gaussian_sums(
        points[rows],
        points,
        [sigma],
        skip=rows,
        tolerance=FINAL_TOLERANCE,
        finished=lambda block: report(SCREEN_STEPS + (STEPS - SCREEN_STEPS) * block.stop // len(rows)),
    )
    return float(sums.values.max())


def _contenders(points: Floats, sigma: float, report: Callable[[float], None]) -> Indices:
    """The rows that may have the largest sum, judged in float32 from one triangle of K."""
    m = len(points)
    distances = SquaredDistances(points, points, [sigma], TOLERANCE)
    left, right = distances.single_precision
    ones = np.ones(TILE_SIDE, dtype=np.float32)
    sums, adding = np.zeros(m), Lock()

    def screen(rows: slice) -> float:
        """Add a strip's terms to the sums, and return the largest error in their exponents."""
        strip, worst = np.zeros(m), 0.0
        buffer = np.empty((TILE_SIDE, TILE_SIDE), dtype=np.float32)
        for columns in spans(rows.start, m, TILE_SIDE):
            tile = buffer[: rows.stop - rows.start, : columns.stop - columns.start]
            if (error := distances.product_error(rows, columns, np.float32)) <= SCREEN_TOLERANCE:
                np.matmul(left[rows], right[columns].T, out=tile)
                worst = max(worst, error)
            else:
                with np.errstate(over="ignore"):
                    np.multiply(distances.tile(rows, columns), -distances.factors[0], out=tile)
            if distances.reach(rows, columns) > -LOWEST_EXPONENT:
                np.clip(tile, LOWEST_EXPONENT, 0, out=tile)
            np.exp(tile, out=tile)
            if columns == rows:
                np.fill_diagonal(tile, 0)
            else:
                strip[columns] += ones[: tile.shape[0]] @ tile
            strip[rows] += tile @ ones[: tile.shape[1]]
        with adding:
            np.add(sums, strip, out=sums)
        return worst

    errors = map_blocks(screen, spans(0, m, TILE_SIDE), lambda rows: report(1 - (1 - rows.stop / m) ** 2))
    slack = math.exp(max(errors) + SCREEN_ROUNDING)
    # Each term that was raised to the lowest exponent made its sum too large by at most that much.
    surely_reached = sums.max() / slack - m * math.exp(LOWEST_EXPONENT)
    return np.flatnonzero(sums * slack >= surely_reached)
