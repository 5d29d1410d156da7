"""The k-nearest-neighbour classifier, whose posterior for class i is kᵢ/k."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from numeric.estimators.posterior import PosteriorClassifier
from numeric.estimators.samples import distinct
from numeric.estimators.selection import as_grid, best, make_folds
from numeric.kernels.inputs import Floats, Indices, whole
from numeric.kernels.minkowski import as_exponent
from numeric.kernels.neighbours import Neighbours, NeighbourSearch
from theory.errors import InputError


def require_neighbours(k: int, available: int) -> None:
    if k > available:
        rows = "1 sample" if available == 1 else f"{available} samples"
        raise InputError(f"k = {k} is more than the {rows} to train on. Use k ≤ {available}.")


@dataclass(frozen=True)
class Tally:
    """The vote at some queries. Each has its own short list of candidates, padded with −1."""

    queries: Indices
    candidates: Indices  # (queries, places): class codes
    shares: Floats  # (queries, ks, places)
    winners: Indices  # (queries, ks): class codes


class Electorate:
    """Sorted training rows, with repeats merged, ready to vote for many k after one search."""

    def __init__(self, points: Floats, codes: Indices, p: float) -> None:
        starts, self.counts = distinct(points, codes)
        self.codes, self.classes = codes[starts], int(codes.max()) + 1
        self.search = NeighbourSearch(points[starts], self.counts, p)

    def poll(
        self, queries: Floats, ks: Indices, record: Callable[[Tally], None], skip: Indices | None = None
    ) -> None:
        """Hand `record` the vote of each block of queries. `skip` names a row to leave out for each."""
        skipped = None if skip is None else np.repeat(np.arange(len(self.counts)), self.counts)[skip]

        def use(found: Neighbours) -> None:
            counts = self.counts[found.index]
            if skipped is not None:
                counts -= found.index == skipped[found.queries][found.row]
            record(self._tally(found, counts, ks))

        k = int(ks[-1]) + (skip is not None)
        self.search.visit(queries, k, use, width=max(1, min(k, self.classes) // 4))

    def _candidates(self, row: Indices, code: Indices, height: int, depth: int) -> tuple[Indices, Indices]:
        """Each row's candidates, and each vote's place among them."""
        if self.classes <= 2 * depth:
            return np.tile(np.arange(self.classes), (height, 1)), code
        standing, which = np.unique(row * self.classes + code, return_inverse=True)
        owner = standing // self.classes
        place = np.arange(len(standing)) - np.searchsorted(owner, owner)
        candidates = np.full((height, place.max() + 1), -1)
        candidates[owner, place] = standing % self.classes
        return candidates, place[which]

    def _tally(self, found: Neighbours, counts: Indices, ks: Indices) -> Tally:
        height, depth = len(found.queries), int(ks[-1])
        nearer = found.nearer(counts)
        voting = (nearer < depth) & (counts > 0)
        row, index, nearer, counts = found.row[voting], found.index[voting], nearer[voting], counts[voting]
        candidates, place = self._candidates(row, self.codes[index], height, depth)
        places = candidates.shape[1]

        # A level is a set of tied points, filed under the number of points that are nearer still.
        cell = row * depth + nearer
        levels = np.bincount(cell * places + place, counts, height * depth * places).reshape(-1, places)
        sizes = np.bincount(cell, counts, height * depth)
        origins = np.arange(height)[:, None] * depth
        last = np.maximum.accumulate(np.arange(len(sizes)) * (sizes > 0))[origins + ks - 1]
        running = np.cumsum(levels.reshape(height, depth, places), axis=1).reshape(-1, places)
        # The last level shares out the votes that are left. Times its size, all votes are whole numbers.
        size, surplus = sizes[last][..., None], (last - origins + sizes[last] - ks)[..., None]
        votes = running.take(last, axis=0) * size - levels.take(last, axis=0) * surplus

        never = np.iinfo(np.intp).max
        first = np.full(height * places, never)
        np.minimum.at(first, row * places + place, nearer * len(self.counts) + index)
        leading = votes == votes.max(axis=2, keepdims=True)
        winners = np.where(leading, first.reshape(height, 1, places), never).argmin(axis=2)
        shares = votes / (size * ks[:, None])
        return Tally(found.queries, candidates, shares, np.take_along_axis(candidates, winners, axis=1))


class _KNN(PosteriorClassifier):
    def _index(self, k: int, p: float) -> Self:
        require_neighbours(k, len(self._sample.points))
        self._electorate = Electorate(self._sample.points, self._sample.targets, p)
        self.k_ = k
        return self

    def _posteriors(self, queries: Floats) -> tuple[Floats, Indices]:
        # The padding, −1, lands in one spare column.
        posteriors = np.zeros((len(queries), len(self.classes_) + 1))
        codes = np.empty(len(queries), dtype=np.intp)

        def record(tally: Tally) -> None:
            posteriors[tally.queries[:, None], tally.candidates] = tally.shares[:, 0]
            codes[tally.queries] = tally.winners[:, 0]

        self._electorate.poll(queries, np.array([self.k_]), record)
        return posteriors[:, :-1], codes


class KNNClassifier(_KNN):
    """Choose the class that holds most of the k nearest training points.

    Points that tie for the k-th place share the votes that are left. Of classes with equal votes,
    the one with the nearest point wins; at equal distance, the point first in dictionary order.

    Parameters
    ----------
    k : the number of neighbours.
    p : the Minkowski exponent, from 1 to `math.inf`.
    defer_below : `predict` gives `defer_label` where no class has at least this share of the votes.
    defer_label : what stands for a deferred case.
    """

    def __init__(
        self, k: int = 3, p: float = 2, *, defer_below: float = 0.0, defer_label: Any = None
    ) -> None:
        self.k = k
        self.p = p
        self.defer_below = defer_below
        self.defer_label = defer_label

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        k, p = whole(self.k, "k"), as_exponent(self.p)
        self._read(X, y)
        return self._index(k, p)


class KNNClassifierCV(_KNN):
    """A `KNNClassifier` whose k makes the fewest validation mistakes; the smallest, if several do.

    Parameters
    ----------
    ks : the k to try. By default, every k up to 2√n.
    p : the Minkowski exponent, from 1 to `math.inf`.
    cv : "loo", a number of folds, a fraction to hold out, a splitter, or (train, test) pairs.
    defer_below, defer_label : as in `KNNClassifier`. They play no part in the choice.

    Attributes
    ----------
    k_, best_error_ : the choice, and its misclassification rate.
    ks_, cv_errors_ : the sorted grid, and the rate at each k.
    """

    def __init__(
        self,
        ks: ArrayLike | None = None,
        p: float = 2,
        cv: Any = "loo",
        *,
        defer_below: float = 0.0,
        defer_label: Any = None,
    ) -> None:
        self.ks = ks
        self.p = p
        self.cv = cv
        self.defer_below = defer_below
        self.defer_label = defer_label

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        p, sample = as_exponent(self.p), self._read(X, y)
        points, codes = sample.points, sample.targets
        folds = make_folds(self.cv, sample, groups, stratified=True)
        available = folds.smallest_training_set
        default = range(1, min(math.isqrt(4 * len(points)), available) + 1)
        ks = as_grid(default if self.ks is None else self.ks, "ks", whole)
        require_neighbours(ks[-1], available)

        def mistakes(train: Indices, test: Indices, skip: Indices | None) -> NDArray[np.bool_]:
            wrong = np.empty((len(test), len(ks)), dtype=bool)

            def record(tally: Tally) -> None:
                wrong[tally.queries] = tally.winners != codes[test[tally.queries], None]

            Electorate(points[train], codes[train], p).poll(points[test], ks, record, skip)
            return wrong.T

        self.cv_errors_ = folds.mean_loss(mistakes)
        choice = best(self.cv_errors_)
        self.ks_, self.best_error_ = ks, float(self.cv_errors_[choice])
        return self._index(int(ks[choice]), p)
