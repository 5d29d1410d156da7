"""The Parzen classifier: each training point votes for its class with weight exp(−‖x − xᵢ‖²/σ²)."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from numeric.estimators.posterior import PosteriorClassifier
from numeric.estimators.samples import as_queries
from numeric.estimators.selection import best, make_folds, sigma_grid
from numeric.kernels.distances import SquaredDistances
from numeric.kernels.inputs import Floats, Indices, positive
from numeric.kernels.sums import TOLERANCE, gaussian_sums
from theory.errors import InputError

# Classes whose sums are this close are compared again, term by term.
CLOSE = 10 * TOLERANCE


def class_sums(
    queries: Floats, points: Floats, codes: Indices, sigmas: Sequence[float], skip: Indices | None = None
) -> tuple[Floats, Indices]:
    """Each class's share of the kernel sum, of shape (sigmas, queries, classes), and the winning codes."""
    members = (codes[:, None] == np.arange(codes.max() + 1)).astype(np.float64)
    sums = gaussian_sums(queries, points, sigmas, members, skip=skip).scaled
    winners = sums.argmax(axis=2)
    rivals = sums >= (1 - CLOSE) * sums.max(axis=2, keepdims=True)
    contested = rivals.sum(axis=2) > 1
    if len(rows := np.flatnonzero(contested.any(axis=0))):
        distances = SquaredDistances(queries[rows], points, sigmas, tolerance=0)
        for place, row in enumerate(rows):
            squares = distances.tile(slice(place, place + 1), slice(None))[0]
            voters = codes if skip is None else np.where(np.arange(len(codes)) == skip[row], -1, codes)
            levels, level = np.unique(squares, return_inverse=True)
            for width in np.flatnonzero(contested[:, row]):
                winner, *others = np.flatnonzero(rivals[width, row])
                for other in others:
                    lead = np.bincount(level, 1.0 * (voters == other) - (voters == winner))
                    if _outweighs(levels, lead, distances.factors[width]):
                        winner = other
                winners[width, row] = winner
    return sums / sums.sum(axis=2, keepdims=True), winners


def _outweighs(squares: Floats, lead: NDArray[Any], factor: float) -> bool:
    """Whether Σ lead·exp(−factor·squares) > 0, for increasing squares and whole-number leads.

    Terms that cancel are dropped before they can hide smaller ones, and expm1 keeps what a very
    wide kernel adds to the bare count.
    """
    squares, lead = squares[lead != 0], lead[lead != 0]
    with np.errstate(over="ignore"):
        return bool(lead.sum() + lead @ np.expm1(-factor * (squares - squares[:1])) > 0)


class _Parzen(PosteriorClassifier):
    sigma_: float

    def _posteriors(self, queries: Floats) -> tuple[Floats, Indices]:
        shares, winners = class_sums(queries, self._sample.points, self._sample.targets, [self.sigma_])
        return shares[0], winners[0]

    def parzen_function(self, X: ArrayLike, lam: float = 0.0) -> Floats:
        """Σ yᵢ·k(xᵢ, x)/(1 + λm): eq. 1 at λ = 0, and eq. 14 otherwise.

        There must be two classes: `classes_[1]` is y = +1. The sign is eq. 3, which `predict` gives
        even where this value underflows.
        """
        queries, sample = as_queries(self, X), self._sample
        if len(self.classes_) != 2:
            raise InputError(f"Eq. 1 is for 2 classes, not {len(self.classes_)}. Use predict_proba.")
        signs = np.where(sample.targets == sample.class_codes[1], 1.0, -1.0)[:, None]
        sums = gaussian_sums(queries, sample.points, [self.sigma_], signs).values[0, :, 0]
        return sums / (1 + positive(lam, "lam", or_zero=True) * len(signs))


class ParzenClassifier(_Parzen):
    """Choose the class with the largest Σ exp(−‖x − xᵢ‖²/σ²) over its training points.

    An exact tie goes to the class whose points come first in dictionary order.

    Parameters
    ----------
    sigma : the σ of the kernel.
    defer_below : `predict` gives `defer_label` where no class is at least this probable.
    defer_label : what stands for a deferred case.
    """

    def __init__(self, sigma: float = 1.0, *, defer_below: float = 0.0, defer_label: Any = None) -> None:
        self.sigma = sigma
        self.defer_below = defer_below
        self.defer_label = defer_label

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        sigma = positive(self.sigma, "sigma")
        self._read(X, y)
        self.sigma_ = sigma
        return self


class ParzenClassifierCV(_Parzen):
    """A `ParzenClassifier` whose σ makes the fewest validation mistakes; the smallest, if several do.

    Parameters
    ----------
    sigmas : the σ to try. By default, a grid that follows the spread of the data.
    cv : "loo", a number of folds, a fraction to hold out, a splitter, or (train, test) pairs.
    defer_below, defer_label : as in `ParzenClassifier`. They play no part in the choice.

    Attributes
    ----------
    sigma_, best_error_ : the choice, and its misclassification rate.
    sigmas_, cv_errors_ : the sorted grid, and the rate at each σ.
    """

    def __init__(
        self,
        sigmas: ArrayLike | None = None,
        cv: Any = "loo",
        *,
        defer_below: float = 0.0,
        defer_label: Any = None,
    ) -> None:
        self.sigmas = sigmas
        self.cv = cv
        self.defer_below = defer_below
        self.defer_label = defer_label

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        sample = self._read(X, y)
        points, codes = sample.points, sample.targets
        sigmas = sigma_grid(self.sigmas, points)

        def mistakes(train: Indices, test: Indices, skip: Indices | None) -> Floats:
            _, winners = class_sums(points[test], points[train], codes[train], sigmas.tolist(), skip)
            return winners != codes[test]

        self.cv_errors_ = make_folds(self.cv, sample, groups, stratified=True).mean_loss(mistakes)
        choice = best(self.cv_errors_)
        self.sigmas_, self.sigma_ = sigmas, float(sigmas[choice])
        self.best_error_ = float(self.cv_errors_[choice])
        return self
