"""Density estimates pₙ(x) = (kₙ/n)/Vₙ: Parzen windows fix the volume, and neighbours fix the count."""

import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, DensityMixin

from numeric.estimators.knn import require_neighbours
from numeric.estimators.samples import as_queries, distinct, unlabelled_sample
from numeric.estimators.selection import as_grid, best, make_folds, standard_deviation
from numeric.kernels.inputs import Floats, Indices, positive, whole
from numeric.kernels.minkowski import as_exponent, log_ball_volume
from numeric.kernels.neighbours import Neighbours, NeighbourSearch
from numeric.kernels.windows import Window, WindowFunction, as_window
from theory.errors import InputError


def scott_width(points: Floats, window: Window) -> float:
    """The h at which the window's standard deviation is the data's times n^(−1/(d+4))."""
    n, dimension = points.shape
    if (deviation := standard_deviation(points)) == 0:
        cause = "X has 1 sample" if n == 1 else "all the rows of X are the same"
        raise InputError(f"Scott's rule needs some spread, but {cause}. Give the width as a number.")
    return deviation * n ** (-1 / (dimension + 4)) / window.spread(dimension)


def log_densities(
    window: Window, queries: Floats, points: Floats, widths: Sequence[float], skip: Indices | None = None
) -> Floats:
    """ln pₙ, of shape (widths, queries)."""
    n, dimension = len(points) - (skip is not None), points.shape[1]
    return window.log_sums(queries, points, widths, skip) - math.log(n) - dimension * np.log(widths)[:, None]


class _Density(DensityMixin, BaseEstimator):
    def _log_density(self, queries: Floats) -> Floats:
        raise NotImplementedError

    def score_samples(self, X: ArrayLike) -> Floats:
        """The natural log of the density at each row of X."""
        return self._log_density(as_queries(self, X))

    def score(self, X: ArrayLike, y: object = None) -> float:
        """The total log-likelihood of X."""
        return float(self.score_samples(X).sum())


class _Parzen(_Density):
    h_: float
    _window: Window
    _points: Floats

    def _log_density(self, queries: Floats) -> Floats:
        return log_densities(self._window, queries, self._points, [self.h_])[0]


class ParzenDensity(_Parzen):
    """pₙ(x) = (1/n)·Σ φ((x − xᵢ)/h)/hᵈ.

    Parameters
    ----------
    h : the width, or "scott" for Scott's rule, which also applies if neither h nor v1 is given.
        It is the Gaussian's standard deviation, the hypercube's edge, or Epanechnikov's radius.
    window : "gaussian", "hypercube", "epanechnikov", or a density φ that maps an array of shape
        (n, d) to n values. A function may be called from several threads at once.
    v1 : in place of h, the V₁ of the schedule hᵈ = V₁/√n.

    Attributes
    ----------
    h_ : the width in use.
    """

    def __init__(
        self,
        h: float | str | None = None,
        window: str | WindowFunction = "gaussian",
        *,
        v1: float | None = None,
    ) -> None:
        self.h = h
        self.window = window
        self.v1 = v1

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        window, points = as_window(self.window), unlabelled_sample(self, X).points
        self.h_ = self._width(points, window)
        self._window, self._points = window, points
        return self

    def _width(self, points: Floats, window: Window) -> float:
        if self.v1 is not None:
            if self.h is not None:
                raise InputError("h and v1 both set the width. Give only one of them.")
            n, dimension = points.shape
            return (positive(self.v1, "v1") / math.sqrt(n)) ** (1 / dimension)
        if self.h is None or (isinstance(self.h, str) and self.h == "scott"):
            return scott_width(points, window)
        return positive(self.h, 'h, unless it is "scott" or left to ParzenDensityCV,')


class ParzenDensityCV(_Parzen):
    """A `ParzenDensity` whose h gives held-out rows the highest likelihood; the smallest, if several do.

    Parameters
    ----------
    hs : the widths to try. By default, half-octaves from 1/32 to 8 times Scott's.
    window : as in `ParzenDensity`.
    cv : "loo", a number of folds, a fraction to hold out, a splitter, or (train, test) pairs.

    Attributes
    ----------
    h_, best_error_ : the choice, and its mean negative log density.
    hs_, cv_errors_ : the sorted grid, and that error at each h.
    """

    def __init__(
        self, hs: ArrayLike | None = None, window: str | WindowFunction = "gaussian", cv: Any = "loo"
    ) -> None:
        self.hs = hs
        self.window = window
        self.cv = cv

    def fit(self, X: ArrayLike, y: object = None, groups: ArrayLike | None = None) -> Self:
        window, sample = as_window(self.window), unlabelled_sample(self, X)
        points = sample.points
        grid = scott_width(points, window) * 2.0 ** np.arange(-5, 3.5, 0.5) if self.hs is None else self.hs
        hs = as_grid(grid, "hs", positive)

        def surprise(train: Indices, test: Indices, skip: Indices | None) -> Floats:
            return -log_densities(window, points[test], points[train], hs.tolist(), skip)

        errors = make_folds(self.cv, sample, groups, stratified=False).mean_loss(surprise)
        if np.isinf(errors).all():
            raise InputError(
                f"At every h up to {hs[-1]:g}, some held-out row has density 0. "
                'Give larger hs, or use window="gaussian".'
            )
        choice = best(errors)
        self.hs_, self.cv_errors_, self.best_error_ = hs, errors, float(errors[choice])
        self.h_, self._window, self._points = float(hs[choice]), window, points
        return self


class KNNDensity(_Density):
    """pₙ(x) = (k/n)/V, where V is the volume of the least ball about x that holds k training points.

    It is +∞ where k training points coincide with x, and its integral diverges.

    Parameters
    ----------
    k : the number of neighbours. By default, √n rounded to the nearest integer.
    p : the Minkowski exponent of the ball, from 1 to `math.inf`.

    Attributes
    ----------
    k_ : the k in use.
    """

    def __init__(self, k: int | None = None, p: float = 2) -> None:
        self.k = k
        self.p = p

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        p, sample = as_exponent(self.p), unlabelled_sample(self, X)
        n = len(sample.points)
        k = round(math.sqrt(n)) if self.k is None else whole(self.k, "k")
        require_neighbours(k, n)
        starts, counts = distinct(sample.points, sample.targets)
        self.k_, self._search = k, NeighbourSearch(sample.points[starts], counts, p)
        return self

    def _log_density(self, queries: Floats) -> Floats:
        radii = np.empty(len(queries))

        def record(found: Neighbours) -> None:
            inside = np.bincount(found.row[found.nearer(self._search.counts[found.index]) < self.k_])
            radii[found.queries] = found.distance[found.first_pairs + inside - 1]

        self._search.visit(queries, self.k_, record)
        dimension = queries.shape[1]
        with np.errstate(divide="ignore"):
            log_volumes = log_ball_volume(dimension, self._search.p) + dimension * np.log(radii)
        return math.log(self.k_ / self._search.counts.sum()) - log_volumes
