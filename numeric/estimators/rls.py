"""Regularised least squares (eq. 4–6), for regression and classification."""

import warnings
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import LinAlgWarning
from sklearn.base import is_classifier

from numeric.estimators import ridge
from numeric.estimators.expansion import Classification, Expansion, Regression, winning_codes
from numeric.estimators.samples import Sample
from numeric.estimators.selection import as_grid, best, make_folds, sigma_grid
from numeric.kernels.inputs import Floats, Indices, magnitude, positive

DEFAULT_LAMS = 10.0 ** np.arange(-6, 1.5, 0.5)


class _Exact(Expansion):
    def _solve(self, points: Floats, targets: Floats, sigma: float, lam: float) -> Floats:
        return ridge.solve(points, targets, sigma, lam)


class _Given(_Exact):
    def __init__(self, sigma: float = 1.0, lam: float = 1e-3) -> None:
        self.sigma = sigma
        self.lam = lam

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        sigma, lam = positive(self.sigma, "sigma"), positive(self.lam, "lam", or_zero=True)
        return self._expand(*self._read(X, y), sigma, lam)


class _Chosen(_Exact):
    def __init__(
        self, sigmas: ArrayLike | None = None, lams: ArrayLike | None = None, cv: Any = "loo"
    ) -> None:
        self.sigmas = sigmas
        self.lams = lams
        self.cv = cv

    def _loss(self, sample: Sample, targets: Floats) -> tuple[ridge.Loss, float]:
        """The loss, and the unit in which it is measured."""
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        sample, targets = self._read(X, y)
        sigmas = sigma_grid(self.sigmas, sample.points)
        lams = as_grid(
            DEFAULT_LAMS if self.lams is None else self.lams, "lams", partial(positive, or_zero=True)
        )
        folds = make_folds(self.cv, sample, groups, stratified=is_classifier(self))
        loss, unit = self._loss(sample, targets)
        search = ridge.GridSearch(sample.points, targets, folds, lams, loss, rescale=is_classifier(self))
        errors = search.errors(sigmas)
        if (skipped := np.isnan(errors)).all():
            raise ridge.conditioning_error(sigmas[0], lams[-1])
        if skipped.any():
            message = f"Skipped {skipped.sum()} ill-conditioned settings. Any lam ≥ 1e-10 is safe."
            warnings.warn(message, LinAlgWarning, stacklevel=2)
        row, column = best(errors)
        self.sigmas_, self.lams_, self.cv_errors_ = sigmas, lams, errors * unit
        self.best_error_ = float(self.cv_errors_[row, column])
        return self._expand(sample, targets, float(sigmas[row]), float(lams[column]))


class RLS(_Given, Regression):
    """f(x) = Σ cᵢ·exp(−‖x − xᵢ‖²/σ²), where (mλI + K)c = y. There is no intercept.

    A system too ill-conditioned to give about six digits is refused; any λ ≥ 1e-10 is accepted.

    Parameters
    ----------
    sigma : the σ of the kernel.
    lam : the λ of eq. 4. scikit-learn's `alpha` is mλ, and its `gamma` is 1/σ².

    Attributes
    ----------
    dual_coef_ : c, in the order of the training rows.
    """


class RLSClassifier(_Given, Classification):
    """`RLS` on labels ±1, with each class against the rest if there are more than two.

    A tie goes to the class whose points come first in dictionary order.
    """


class RLSCV(_Chosen, Regression):
    """`RLS` with the σ and λ of least validation error; of several, the smallest σ and then λ.

    Parameters
    ----------
    sigmas : the σ to try. By default, a grid that follows the spread of the data.
    lams : the λ to try. By default, half-decades from 1e-6 to 10.
    cv : "loo", a number of folds, a fraction to hold out, a splitter, or (train, test) pairs.

    Attributes
    ----------
    sigma_, lam_, best_error_ : the choice, and its mean squared error.
    sigmas_, lams_, cv_errors_ : the sorted grids, and the errors, of shape (sigmas, lams).
    """

    def _loss(self, sample: Sample, targets: Floats) -> tuple[ridge.Loss, float]:
        # In units of the largest target, so that the choice does not hang on squares that underflow.
        unit = magnitude(targets) or 1.0

        def squared_error(predictions: Floats, tests: Indices, ridges: Floats) -> Floats:
            return (((predictions - targets[tests][:, :, None]) / unit) ** 2).mean(axis=-1)

        return squared_error, unit * unit


class RLSClassifierCV(_Chosen, Classification):
    """`RLSClassifier` with the σ and λ that make the fewest validation mistakes.

    Parameters, attributes and ties are those of `RLSCV`; the errors are misclassification rates.
    """

    def _loss(self, sample: Sample, targets: Floats) -> tuple[ridge.Loss, float]:
        def mistakes(predictions: Floats, tests: Indices, ridges: Floats) -> Floats:
            winners = winning_codes(predictions, len(self.classes_), ridges[:, None])
            return winners != sample.targets[tests][..., None]

        return mistakes, 1.0
