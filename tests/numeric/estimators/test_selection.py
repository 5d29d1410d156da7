"""Sharing work across a grid must give the errors of refitting for every fold and setting."""

from functools import partial
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    LeaveOneOut,
    ShuffleSplit,
    StratifiedKFold,
    TimeSeriesSplit,
)

import numeric
from tests.numeric.kernels.oracle import cloud, column
from theory.errors import InputError

X = cloud(26, 2) + 1.7e9
Y = np.random.default_rng(1).permutation(26) % 3
SPLITS = {
    "loo": LeaveOneOut(),
    "uneven folds": KFold(4, shuffle=True, random_state=0),
    "hold-out": ShuffleSplit(1, test_size=0.3, random_state=0),
    "time series": TimeSeriesSplit(3),
    "bootstrap and overlap": [(np.r_[:20, :5], np.r_[18:26]), (np.r_[3:26], np.r_[:3])],
}


def mistakes(model, X, y):
    return np.mean(model.predict(X) != y)


def squared_error(model, X, y):
    return np.mean((model.predict(X) - y) ** 2)


def surprise(model, X, y):
    return -model.score(X) / len(X)


def window_case(window):
    kinds = (partial(kind, window=window) for kind in (numeric.ParzenDensityCV, numeric.ParzenDensity))
    return *kinds, [[0.5, 9]], Y, surprise


# At the narrowest σ every held-out prediction underflows.
RLS_GRID = [[0.002, 1.5], [1e-6, 0.1]]
CASES = {
    "rls": (numeric.RLSCV, numeric.RLS, RLS_GRID, cloud(26, 2, seed=2), squared_error),
    "rls, 2 classes": (numeric.RLSClassifierCV, numeric.RLSClassifier, RLS_GRID, Y == 0, mistakes),
    "rls, 3 classes": (numeric.RLSClassifierCV, numeric.RLSClassifier, RLS_GRID, Y, mistakes),
    "parzen": (numeric.ParzenClassifierCV, numeric.ParzenClassifier, [[0.002, 0.7, 1e9]], Y, mistakes),
    "knn": (numeric.KNNClassifierCV, numeric.KNNClassifier, [[1, 2, 5]], Y, mistakes),
    "gaussian": window_case("gaussian"),
    "epanechnikov": window_case("epanechnikov"),
    "hypercube": window_case("hypercube"),
}


def refitted(kind, grids, X, y, loss, splits):
    errors = [
        np.mean([loss(kind(*setting).fit(X[train], y[train]), X[test], y[test]) for train, test in splits])
        for setting in product(*grids)
    ]
    return np.reshape(errors, [len(grid) for grid in grids])


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("split", SPLITS)
def test_the_curves_and_the_choice_are_those_of_refitting(case, split):
    (chooser, kind, grids, y, loss), cv = CASES[case], SPLITS[split]
    expected = refitted(kind, grids, X, y, loss, cv if isinstance(cv, list) else list(cv.split(X)))
    model = chooser(*[grid[::-1] for grid in grids], cv=cv).fit(X, y)
    assert_allclose(model.cv_errors_, expected, rtol=1e-7)
    assert model.best_error_ == pytest.approx(expected.min())
    choice = list(product(*grids))[expected.round(12).argmin()]
    assert loss(model, X + 0.1, y) == loss(kind(*choice).fit(X, y), X + 0.1, y)


def test_leaving_out_one_of_several_equal_rows():
    points, y = column(0, 0, 0, 1, 1, 2, 3, 3, 3, 5), np.array([0, 0, 0, 1, 1, 0, 1, 1, 1, 0])
    expected = refitted(
        numeric.KNNClassifier, [range(1, 10)], points, y, mistakes, list(LeaveOneOut().split(y))
    )
    assert_allclose(numeric.KNNClassifierCV(range(1, 10)).fit(points, y).cv_errors_, expected)


def test_a_number_of_folds_means_what_it_does_in_scikit_learn():
    for kind, splitter in [(numeric.RLSClassifierCV, StratifiedKFold(5)), (numeric.RLSCV, KFold(5))]:
        pairs = splitter.split(X, Y)
        assert_array_equal(kind([1], cv=5).fit(X, Y).cv_errors_, kind([1], cv=pairs).fit(X, Y).cv_errors_)


def test_a_fraction_is_held_out():
    errors = numeric.KNNClassifierCV(cv=0.5).fit(X, Y).cv_errors_
    assert errors.any()
    assert_allclose(errors * 13, np.round(errors * 13))


def test_groups_keep_twins_on_one_side():
    twins, y, groups = np.r_[X, X], np.r_[Y, Y], np.r_[:26, :26]
    assert numeric.KNNClassifierCV([1]).fit(twins, y).best_error_ == 0
    assert numeric.KNNClassifierCV([1], cv=GroupKFold(4)).fit(twins, y, groups).best_error_ > 0.3
    with pytest.raises(InputError, match="ignore the groups"):
        numeric.KNNClassifierCV(cv=4).fit(twins, y, groups)


def test_ties_go_to_the_smallest_values():
    points, y = column(0, 1, 2, 3, 50, 51, 52, 53), [0] * 4 + [1] * 4
    model = numeric.RLSClassifierCV([3, 1, 2], [1, 0.5]).fit(points, y)
    assert (model.sigma_, model.lam_, model.cv_errors_.max()) == (1, 0.5, 0)
    assert numeric.ParzenClassifierCV([3, 1, 2]).fit(points, y).sigma_ == 1
    assert numeric.KNNClassifierCV([3, 1, 2]).fit(points, y).k_ == 1


@pytest.mark.parametrize("scale", [2.0**-600, 2.0**600])
def test_default_grids_follow_the_units(scale):
    points = cloud(26, 2)
    for kind, name in [
        (numeric.RLSCV, "sigma_"),
        (numeric.ParzenClassifierCV, "sigma_"),
        (numeric.ParzenDensityCV, "h_"),
    ]:
        assert getattr(kind().fit(points * scale, Y), name) == getattr(kind().fit(points, Y), name) * scale


@pytest.mark.parametrize(
    ("cv", "message"),
    [("all", "loo"), ([], "no folds"), ([([0, 1], [99])], "below 26"), (1, "n_splits"), (1.5, "test_size")],
)
def test_bad_folds(cv, message):
    with pytest.raises(ValueError, match=message):
        numeric.ParzenClassifierCV(cv=cv).fit(X, Y)
