"""Σⱼ wⱼ·exp(−‖q − xⱼ‖²/σ²), in cache-sized tiles, on every core, at any distance into the tails."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from numeric.kernels.distances import SquaredDistances
from numeric.kernels.inputs import Floats, Indices
from numeric.kernels.threads import map_blocks, spans

TILE_ROWS = 128
TILE_SIZE = 2**17
# The most that a matrix product may move an exponent, and so the relative error that it may give a term.
TOLERANCE = 1e-10
# exp is several times slower where it underflows, so smaller exponents are raised to this one.
LOWEST_EXPONENT = -700.0


@dataclass(frozen=True)
class GaussianSums:
    """Sums kept as scaled·exp(−shift). In a weighted sum, the nearest point's kernel value is scaled to 1."""

    scaled: Floats  # (sigmas, queries, columns of weights)
    shift: Floats  # (sigmas, queries, 1)

    @property
    def values(self) -> Floats:
        # In two halves, so that a large sum times a factor that underflows still comes out right.
        half = np.exp(-self.shift / 2)
        return self.scaled * half * half

    @property
    def logs(self) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.scaled) - self.shift


def decay(squares: Floats, factor: float, out: Floats | None = None, reach: float = math.inf) -> Floats:
    """exp(−factor·squares), with values under 1e-304 taken as 0. `reach` bounds factor·squares."""
    with np.errstate(over="ignore"):
        out = np.multiply(squares, -factor, out=out)
    if reach < -LOWEST_EXPONENT or out.min() > LOWEST_EXPONENT:
        return np.exp(out, out=out)
    np.exp(np.clip(out, LOWEST_EXPONENT, math.inf, out=out), out=out)
    out -= np.exp(LOWEST_EXPONENT)
    return out


def omit(tile: Floats, columns: slice, skip: Indices, value: float) -> None:
    """Overwrite, in each row of a tile, the entry for the point that the row skips."""
    rows = np.flatnonzero((columns.start <= skip) & (skip < columns.stop))
    tile[rows, skip[rows] - columns.start] = value


def gaussian_sums(
    queries: Floats,
    points: Floats,
    sigmas: Sequence[float],
    weights: Floats | None = None,
    *,
    skip: Indices | None = None,
    tolerance: float = TOLERANCE,
    finished: Callable[[slice], None] = lambda rows: None,
) -> GaussianSums:
    """The sum at each query, for each σ and each column of `weights` (by default, one of ones).

    `skip` names one point to leave out for each query. `finished` is told of each block of queries.
    """
    distances = SquaredDistances(queries, points, sigmas, tolerance)
    factors = distances.factors
    plain = weights is None and skip is None and len(factors) == 1
    weights = np.ones((len(points), 1)) if weights is None else weights
    scaled = np.zeros((len(factors), len(queries), weights.shape[1]))
    nearest = np.full(len(queries), np.finfo(np.float64).max / 2)

    def add_up(rows: slice) -> None:
        height = rows.stop - rows.start
        buffer, spare = np.empty((2, min(TILE_SIZE, height * len(points))))
        strip, everything = spans(0, len(points), TILE_SIZE // height), slice(None)
        if (
            plain
            and distances.product_suits(rows, everything)
            and distances.reach(rows, everything) < -LOWEST_EXPONENT
        ):
            # Nothing can underflow, so a tile takes just one product and one exp2, the quickest exp.
            left = distances.left[rows] * (-factors[0] / math.log(2))
            for columns in strip:
                right = distances.right[columns]
                tile = np.matmul(left, right.T, out=buffer[: height * len(right)].reshape(height, -1))
                scaled[0, rows] += np.exp2(tile, out=tile) @ weights[columns]
            nearest[rows] = 0
            return
        for columns in strip:
            tile = distances.tile(rows, columns, buffer)
            if skip is not None:
                omit(tile, columns, skip[rows], math.inf)
            least = np.minimum(nearest[rows], tile.min(axis=1))
            if columns.start:
                with np.errstate(over="ignore"):
                    scaled[:, rows] *= np.exp(np.outer(factors, least - nearest[rows]))[..., None]
            nearest[rows] = least
            tile -= least[:, None]
            terms = tile if len(factors) == 1 else spare[: tile.size].reshape(tile.shape)
            reach = distances.reach(rows, columns) if skip is None else math.inf
            for total, factor in zip(scaled, factors, strict=True):
                total[rows] += decay(tile, factor, terms, reach) @ weights[columns]

    # Squarer tiles suit the matrix product, as long as there are enough blocks for the cores.
    height = max(TILE_ROWS, TILE_SIZE // len(points), min(len(queries) // 32, 4 * TILE_ROWS))
    map_blocks(add_up, spans(0, len(queries), height), finished)
    with np.errstate(over="ignore"):
        return GaussianSums(scaled, np.outer(factors, distances.base + nearest)[..., None])
