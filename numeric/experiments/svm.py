"""The SVM of the comparison: scikit-learn's `SVC`, tuned with far fewer fits than a full grid needs."""

import heapq
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from sklearn import config_context
from sklearn.svm import SVC

from numeric.estimators.selection import Split
from numeric.kernels.inputs import Floats, Indices
from numeric.kernels.matrix import kernel_matrix

# SVC draws a seed that it does not use, from NumPy's global generator unless it is given another.
_UNUSED_SEEDS = np.random.RandomState(0)


def choose(
    X: Floats, y: Indices, folds: Sequence[Split], sigmas: Sequence[float], costs: Sequence[float]
) -> tuple[float, float]:
    """The σ and C of least validation error; of several, the first σ and then the first C.

    Errors only add up from fold to fold. So the setting with the least so far always goes next, and the
    first to get through every fold is the one that the full grid would choose.
    """
    kernels = [kernel_matrix(X, sigma) for sigma in sigmas]
    # Where no multiplier reaches C, the solution is also that of every larger C.
    unconstrained: dict[tuple[int, int], tuple[float, int]] = {}

    def mistakes(width: int, cost: float, fold: int) -> int:
        if (known := unconstrained.get((width, fold))) and known[0] < cost:
            return known[1]
        train, test = folds[fold]
        columns = kernels[width][:, train]
        machine = _fitted(columns[train], y[train], cost)
        wrong = int(np.sum(_predict(machine, columns[test]) != y[test]))
        if (largest := np.abs(machine.dual_coef_).max()) < cost:
            unconstrained[width, fold] = largest, wrong
        return wrong

    queue = [(Fraction(0), width, place, 0) for width in range(len(sigmas)) for place in range(len(costs))]
    while True:
        error, width, place, fold = heapq.heappop(queue)
        if fold == len(folds):
            return float(sigmas[width]), float(costs[place])
        error += Fraction(mistakes(width, costs[place], fold), len(folds[fold][1]))
        heapq.heappush(queue, (error, width, place, fold + 1))


def classify(X: Floats, y: Indices, queries: Floats, sigma: float, cost: float) -> Indices:
    return _predict(_fitted(kernel_matrix(X, sigma), y, cost), kernel_matrix(queries, sigma, X))


def _fitted(K: Floats, y: Indices, cost: float) -> SVC:
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return SVC(C=cost, kernel="precomputed", random_state=_UNUSED_SEEDS).fit(K, y)


def _predict(machine: SVC, rows: Floats) -> Indices:
    if len(machine.classes_) > 2:
        return machine.predict(rows)
    # On small folds, `predict` spends most of its time on checking its input.
    scores = rows[:, machine.support_] @ machine.dual_coef_[0] + machine.intercept_[0]
    return machine.classes_[(scores >= 0).astype(int)]
