"""Estimators of the form f(x) = Σ cᵢ·k(xᵢ, x) (eq. 5). They differ only in how they find c."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, MultiOutputMixin, RegressorMixin

from numeric.estimators.samples import Sample, as_queries, labelled_sample, regression_sample
from numeric.kernels.inputs import Floats, Indices
from numeric.kernels.sums import TOLERANCE, GaussianSums, gaussian_sums

# At mλ = 1, and with the nearest point's kernel value scaled to 1, scores closer than this are level.
LEVEL = 1e-13


def sign_columns(codes: Indices, classes: int) -> Floats:
    """Targets ±1 for each class against the rest. Of two classes, only the second needs a column."""
    return np.where(codes[:, None] == np.arange(classes == 2, classes), 1.0, -1.0)


def winning_codes(scores: Floats, classes: int, ridge: Floats | float) -> Indices:
    """The class with the highest score along the last axis; of level ones, the lowest code."""
    # The coefficients, and so the rounding of the scores, go as 1/mλ.
    level = LEVEL / np.maximum(ridge, 1e-6)
    if classes == 2:
        return (scores > level)[..., 0].astype(np.intp)
    return (scores >= scores.max(axis=-1, keepdims=True) - level).argmax(axis=-1)


class Expansion(BaseEstimator):
    """Subclasses supply `_solve`, and take `_read` from `Regression` or `Classification`."""

    sigma_: float
    lam_: float

    def _read(self, X: ArrayLike, y: ArrayLike) -> tuple[Sample, Floats]:
        """The sample, and the right-hand sides y, one in each column."""
        raise NotImplementedError

    def _solve(self, points: Floats, targets: Floats, sigma: float, lam: float) -> Floats:
        raise NotImplementedError

    def _expand(self, sample: Sample, targets: Floats, sigma: float, lam: float) -> Self:
        self._coefficients = self._solve(sample.points, targets, sigma, lam)
        self._sample, self.sigma_, self.lam_ = sample, sigma, lam
        self.dual_coef_ = self._as_given(self._coefficients)[sample.positions]
        return self

    def _as_given(self, columns: Floats) -> Floats:
        """Columns in the shape and order that the caller expects."""
        raise NotImplementedError

    def _sums(self, X: ArrayLike) -> GaussianSums:
        queries = as_queries(self, X)
        # At a small λ the coefficients are large and cancel, which magnifies any error in the kernel.
        tolerance = TOLERANCE * min(1.0, self.lam_ * len(self._coefficients))
        return gaussian_sums(
            queries, self._sample.points, [self.sigma_], self._coefficients, tolerance=max(tolerance, 1e-12)
        )


class Regression(MultiOutputMixin, RegressorMixin, Expansion):
    def _read(self, X: ArrayLike, y: ArrayLike) -> tuple[Sample, Floats]:
        sample = regression_sample(self, X, y)
        return sample, sample.targets.reshape(len(sample.points), -1)

    def _as_given(self, columns: Floats) -> Floats:
        return columns if self._sample.targets.ndim == 2 else columns[:, 0]

    def predict(self, X: ArrayLike) -> Floats:
        """f at each row of X, with one column for each column that y had."""
        return self._as_given(self._sums(X).values[0])


class Classification(ClassifierMixin, Expansion):
    def _read(self, X: ArrayLike, y: ArrayLike) -> tuple[Sample, Floats]:
        sample = labelled_sample(self, X, y)
        return sample, sign_columns(sample.targets, len(self.classes_))

    def _as_given(self, columns: Floats) -> Floats:
        codes = self._sample.class_codes
        return columns[:, 0] * (codes[1] - codes[0]) if len(codes) == 2 else columns[:, codes]

    def decision_function(self, X: ArrayLike) -> Floats:
        """f for y = +1 on `classes_[1]`; with more classes, a column for each against the rest."""
        return self._as_given(self._sums(X).values[0])

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class with the largest f, found even where every f underflows."""
        scores = self._sums(X).scaled[0]
        winners = winning_codes(scores, len(self.classes_), self.lam_ * len(self._coefficients))
        return self.classes_[np.argsort(self._sample.class_codes)][winners]
