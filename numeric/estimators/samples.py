"""Validate training data, and put it in an order that owes nothing to row order or to labels' names.

Everything downstream is a function of the sorted rows and the class codes, so shuffling the rows or
renaming the classes cannot change a result, even in its last bit.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from numeric.kernels.inputs import Floats, Indices, as_points, require_unmasked

# Every fit sets one of these, once nothing more can fail.
FITTED = ["h_", "k_", "sigma_"]


@dataclass(frozen=True)
class Sample:
    """Training rows in dictionary order. Row i was the caller's row `order[i]`."""

    points: Floats
    order: Indices
    # Class codes, numbered by precedence; or real targets, one column each; or, for a density, zeros.
    targets: NDArray[Any]
    # For each of `classes_`, its code.
    class_codes: Indices

    @property
    def positions(self) -> Indices:
        """Where each of the caller's rows now is."""
        return np.argsort(self.order)


def point_ranks(points: Floats) -> Indices:
    """Each row's place in dictionary order. Equal rows share one."""
    ranks = np.unique(points[:, 0], return_inverse=True)[1]
    if ranks.max() == len(points) - 1 or points.shape[1] == 1:
        return ranks
    # Flip the floats' bits so that their bytes sort as they do. Adding 0.0 turns −0.0 into 0.0.
    bits = (points + 0.0).view(np.int64)
    bits ^= (bits >> 63) | np.int64(-(2**63))
    rows = bits.astype(">i8").view(f"V{8 * points.shape[1]}").ravel()
    return np.unique(rows, return_inverse=True)[1]


def _start_fit(estimator: BaseEstimator, *data: ArrayLike, **options: bool) -> Any:
    """Forget the last fit, so that one that fails cannot leave a mixture of the two, and validate."""
    for name in FITTED:
        vars(estimator).pop(name, None)
    for name, values in zip("Xy", data, strict=False):
        require_unmasked(values, name)
    return validate_data(estimator, *data, dtype=np.float64, **options)


def unlabelled_sample(estimator: BaseEstimator, X: ArrayLike) -> Sample:
    points = as_points(_start_fit(estimator, X))
    order = np.argsort(point_ranks(points))
    return Sample(points[order], order, np.zeros(len(points), dtype=np.intp), np.zeros(1, dtype=np.intp))


def regression_sample(estimator: BaseEstimator, X: ArrayLike, y: ArrayLike) -> Sample:
    table, values = _start_fit(estimator, X, y, y_numeric=True, multi_output=True)
    points = as_points(table)
    targets = as_points(values if values.ndim == 2 else values[:, None], "y")
    order = np.lexsort((*targets.T, point_ranks(points)))
    return Sample(points[order], order, targets.reshape(values.shape)[order], np.zeros(0, dtype=np.intp))


def labelled_sample(estimator: BaseEstimator, X: ArrayLike, y: ArrayLike) -> Sample:
    """Also sets `estimator.classes_`.

    Classes take precedence by their points: the one with the first point in dictionary order, then
    by the next point, and so on. Only classes with the very same points fall back on their names.
    """
    table, labels = _start_fit(estimator, X, y)
    check_classification_targets(labels)
    points = as_points(table)
    estimator.classes_, named = np.unique(labels, return_inverse=True)
    ranks = point_ranks(points)
    by_class = ranks[np.argsort(named * len(ranks) + ranks)].astype(">i8")
    members = [part.tobytes() for part in np.split(by_class, np.cumsum(np.bincount(named))[:-1])]
    class_codes = np.argsort(sorted(range(len(members)), key=members.__getitem__))
    codes = class_codes[named]
    order = np.argsort(ranks * len(members) + codes)
    return Sample(points[order], order, codes[order], class_codes)


def as_queries(estimator: BaseEstimator, X: ArrayLike) -> Floats:
    check_is_fitted(estimator, FITTED, all_or_any=any)
    require_unmasked(X, "X")
    return as_points(validate_data(estimator, X, dtype=np.float64, reset=False))


def distinct(points: Floats, codes: Indices) -> tuple[Indices, Indices]:
    """For sorted rows, where each run of one point with one class starts, and how long it is."""
    changed = (codes[1:] != codes[:-1]) | (points[1:, 0] != points[:-1, 0])
    same = np.flatnonzero(~changed)
    changed[same] = (points[same] != points[same + 1]).any(axis=1)
    starts = np.flatnonzero(np.append(True, changed))
    return starts, np.diff(starts, append=len(points))
