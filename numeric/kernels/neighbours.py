"""The k nearest points to each query, together with every point that ties with the k-th.

A fast screen (a k-d tree, a matrix product or plain distances) proposes the points that
rounding leaves in contention. Only their distances are then taken with care, by `minkowski.rank`.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree
from scipy.spatial.distance import cdist

from numeric.kernels.distances import left_factor, middle, product_roundoff, right_factor
from numeric.kernels.inputs import Floats, Indices, magnitude
from numeric.kernels.minkowski import rank, tie_tolerance
from numeric.kernels.threads import map_blocks, spans

PAIRS_AT_ONCE = 2**21
# The screens raise coordinates to the power p. Past this p they use L∞, which brackets Lp.
LARGEST_SCREEN_P = 16
# Points are rescaled to a size of 2^20. Queries up to 2^50 then overflow in no screen.
POINT_BITS, QUERY_BITS = 20, 50
# A tree is always used up to the first of these dimensions, and never past the second.
FEW_DIMENSIONS, MANY_DIMENSIONS = 3, 16

# Some queries, and for each proposed pair its place among those queries and its point.
Proposal = tuple[Indices, Indices, Indices]


@dataclass(frozen=True)
class Neighbours:
    """Pairs of a query and a point, sorted by query and then by distance. Some may lie past the k-th."""

    queries: Indices  # which queries these are
    row: Indices  # for each pair, its position in `queries`
    index: Indices  # for each pair, its point
    distance: Floats
    farther: NDArray[np.bool_]  # False where a pair ties with the one before it

    @cached_property
    def first_pairs(self) -> Indices:
        """For each query, where its pairs start."""
        return np.flatnonzero(np.diff(self.row, prepend=-1))

    def nearer(self, counts: Indices) -> Indices:
        """For each pair, how many samples are strictly nearer, if each pair stands for `counts` samples."""
        before = np.cumsum(counts) - counts
        return np.maximum.accumulate(before * self.farther) - before[self.first_pairs][self.row]


class NeighbourSearch:
    """An index of points under the Minkowski distance Lp. Each point stands for `counts` samples."""

    def __init__(self, points: Floats, counts: Indices, p: float) -> None:
        self.points, self.counts, self.p = points, counts, p
        dimension = points.shape[1]
        self._screen_p = p if p <= LARGEST_SCREEN_P else math.inf
        self._slack = (1 + 8 * tie_tolerance(dimension)) * dimension ** (1 / p - 1 / self._screen_p)
        self._underflow = 2.0 ** (-1000 / (1 if self._screen_p == math.inf else p))
        self._exponent = POINT_BITS - math.frexp(magnitude(points))[1]
        self._scaled = np.ldexp(points, self._exponent)
        self._right: dict[type[np.floating], NDArray[np.floating]] = {}
        self._tree = None
        if dimension <= FEW_DIMENSIONS or (dimension <= MANY_DIMENSIONS and self._tree_pays()):
            self._tree = cKDTree(self._scaled, balanced_tree=False)

    def _tree_pays(self) -> bool:
        """A tree's work doubles with each dimension that the points really fill; a scan's goes with m."""
        m, dimension = self.points.shape
        if m < 1000:
            return False
        # In D dimensions, 8 times as many neighbours lie within 8^(1/D) times the distance.
        squares = np.partition(cdist(self._scaled[:: m // 16], self._scaled, "sqeuclidean"), 32)[:, :33]
        squares = np.sort(squares) + 2.0**-900
        doublings = np.log2(squares[:, 32] / squares[:, 4]).mean() / 2
        scan_work = m * (1 if self.p == 2 else dimension / 3)
        return bool(doublings * math.log2(scan_work / 200) > 3)

    def visit(self, queries: Floats, k: int, use: Callable[[Neighbours], None], width: int = 1) -> None:
        """Hand `use` the neighbours of every query, a block at a time, from several threads.

        `width` is how many numbers `use` holds for each neighbour; blocks shrink to allow for it.
        """
        height = max(1, min(PAIRS_AT_ONCE // (16 * k * width), max(256, len(queries) // 8)))
        with np.errstate(over="ignore"):
            scaled = np.ldexp(queries, self._exponent)
        # Queries that are near each other walk the same branches of the tree, which are then in the cache.
        order = np.argsort(queries[:, 0])

        def search(block: slice) -> None:
            for chosen, row, index in self._propose(scaled, order[block], k):
                use(Neighbours(chosen, *rank(queries[chosen], row, self.points, index, self.p)))

        map_blocks(search, spans(0, len(queries), height))

    def _propose(self, queries: Floats, chosen: Indices, k: int) -> Iterator[Proposal]:
        m = len(self.points)
        if magnitude(queries[chosen]) > 2.0**QUERY_BITS:
            huge = np.abs(queries[chosen]).max(axis=1) > 2.0**QUERY_BITS
            for query in chosen[huge]:
                yield np.array([query]), np.zeros(m, dtype=np.intp), np.arange(m)
            chosen = chosen[~huge]
        # The tree is asked for more and more neighbours, until it gets past those that tie with the k-th.
        wanted = k + 1
        while self._tree is not None and len(chosen) and wanted <= m // 4:
            unfinished = []
            for block in spans(0, len(chosen), PAIRS_AT_ONCE // wanted):
                distance, index = self._tree.query(queries[chosen[block]], wanted, p=self._screen_p)
                kth = (self.counts[index].cumsum(axis=1) >= k).argmax(axis=1)
                close = distance <= self._radius(np.take_along_axis(distance, kth[:, None], axis=1))
                done = ~close[:, -1]
                unfinished.append(chosen[block][~done])
                if done.any():
                    yield chosen[block][done], np.nonzero(close[done])[0], index[done][close[done]]
            chosen, wanted = np.concatenate(unfinished), 3 * wanted
        for block in spans(0, len(chosen), max(PAIRS_AT_ONCE // m, min(64, queries.shape[1]))):
            yield chosen[block], *self._scan(queries[chosen[block]], min(k, m))

    def _radius(self, kth: Floats) -> Floats:
        """How far a screen must look, given an upper bound on the k-th distance as it measures it."""
        return (kth + self._underflow) * self._slack

    @cached_property
    def _centre(self) -> Floats:
        return middle(self._scaled)

    def _scan(self, queries: Floats, k: int) -> tuple[Indices, Indices]:
        before = None
        for dtype in (np.float32, np.float64):
            if self.p == 2 and product_roundoff(queries.shape[1], dtype) < 0.25:
                row, index = self._scan_by_product(left_factor(queries - self._centre), k, dtype)
                if len(row) <= len(queries) * (2 * k + len(self.points) // 16):
                    return row, index
                # Many contenders are ties if more precision keeps them all, yet does rule others out.
                if before == len(row) < len(queries) * len(self.points) // 2:
                    return row, index
                before = len(row)
        return _within(cdist(queries, self._scaled, "minkowski", p=self._screen_p), k, self._radius)

    def _scan_by_product(self, left: Floats, k: int, dtype: type[np.floating]) -> tuple[Indices, Indices]:
        if dtype not in self._right:
            self._right[dtype] = right_factor(self._scaled - self._centre).astype(dtype)
        # A point at distance r has ‖x‖ ≤ ‖q‖ + r, so the error in r² is at most relative·r² + absolute.
        relative = 2 * product_roundoff(self.points.shape[1], dtype)
        absolute = 4 * relative * left[:, -1] + 2.0**-80
        return _within(
            left.astype(dtype) @ self._right[dtype].T,
            k,
            lambda kth: (kth + absolute) * (1 + relative) / (1 - relative) + absolute,
        )


def _within(table: NDArray, k: int, radius: Callable[[Floats], Floats]) -> tuple[Indices, Indices]:
    """The entries of each row up to `radius(an upper bound on its k-th least)`, in one pass over it.

    The columns are dealt into groups. The k-th least of the groups' minima is such a bound, and only
    the few groups whose minimum is within the radius are looked at again.
    """
    height, m = table.shape
    size = min(max(m // (16 * k), 1), 32)
    groups = m // size
    dealt = table[:, : size * groups].reshape(height, size, groups)
    minima = dealt.min(axis=1)
    limit = radius(np.partition(minima, k - 1, axis=1)[:, k - 1].astype(np.float64))[:, None]
    row, group = np.nonzero(minima <= limit)
    pair, place = np.nonzero(dealt[row, :, group] <= limit[row])
    spare_row, spare = np.nonzero(table[:, size * groups :] <= limit)
    return np.append(row[pair], spare_row), np.append(place * groups + group[pair], size * groups + spare)
