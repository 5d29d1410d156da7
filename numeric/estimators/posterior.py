"""What the Parzen and k-NN classifiers share: posteriors, decisions, and deferring doubtful cases."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_consistent_length, column_or_1d

from numeric.estimators.samples import Sample, as_queries, labelled_sample
from numeric.kernels.inputs import Floats, Indices, as_number
from theory.errors import InputError


class PosteriorClassifier(ClassifierMixin, BaseEstimator):
    """A classifier that estimates each class's probability and picks the largest."""

    defer_below: float
    defer_label: Any

    def _posteriors(self, queries: Floats) -> tuple[Floats, Indices]:
        """The probabilities, with a column for each class code, and the code that wins in each row."""
        raise NotImplementedError

    def _read(self, X: ArrayLike, y: ArrayLike) -> Sample:
        if not 0 <= as_number(self.defer_below) <= 1:
            raise InputError(f"defer_below must be a probability from 0 to 1, not {self.defer_below!r}.")
        self._sample = labelled_sample(self, X, y)
        if self.defer_below and self.defer_label in self.classes_.tolist():
            raise InputError(f"defer_label={self.defer_label!r} is one of the classes. Choose another.")
        return self._sample

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Posterior probabilities, of shape (queries, classes), in the order of `classes_`.

        Where the largest are level, the winner's is raised by one ulp, so that it is the argmax.
        """
        posteriors, winners = self._posteriors(as_queries(self, X))
        rows, top = np.arange(len(winners)), posteriors.max(axis=1)
        contested = ((posteriors == top[:, None]).sum(axis=1) > 1) | (posteriors[rows, winners] < top)
        posteriors[rows[contested], winners[contested]] = np.nextafter(top[contested], 1)
        return posteriors[:, self._sample.class_codes]

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The most probable class, or `defer_label` where its probability is under `defer_below`."""
        posteriors, winners = self._posteriors(as_queries(self, X))
        labels = self.classes_[np.argsort(self._sample.class_codes)][winners]
        if not self.defer_below:
            return labels
        deferred = np.asarray(self.defer_label)
        if deferred.dtype.kind != labels.dtype.kind:
            # NumPy would otherwise turn numbers into text, or integers into floats.
            labels, deferred = labels.astype(object), deferred.astype(object)
        return np.where(posteriors.max(axis=1) < float(self.defer_below), deferred, labels)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Accuracy. A deferred case counts as a miss."""
        if not self.defer_below:
            return super().score(X, y, sample_weight)
        check_consistent_length(X, y, sample_weight)
        return float(np.average(self.predict(X) == column_or_1d(y), weights=sample_weight))  # type: ignore[arg-type]
