"""What every estimator promises: scikit-learn's protocol, and results that ignore what should not matter."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import numeric
from tests.numeric.kernels.oracle import cloud
from theory.errors import InputError

ESTIMATORS = [
    numeric.ParzenDensity(),
    numeric.ParzenDensity(window="hypercube"),
    numeric.ParzenDensity(window="epanechnikov"),
    numeric.ParzenDensityCV(),
    numeric.KNNDensity(),
    numeric.ParzenClassifier(),
    numeric.ParzenClassifierCV(),
    numeric.KNNClassifier(),
    numeric.KNNClassifier(k=2, p=np.inf),
    numeric.KNNClassifierCV(),
    numeric.RLS(),
    numeric.RLSCV(sigmas=[1, 4]),
    numeric.RLSClassifier(),
    numeric.RLSClassifierCV(sigmas=[1, 4]),
    numeric.NeumannRLS(),
    numeric.NeumannClassifier(),
]
CLASSIFIERS = list(filter(is_classifier, ESTIMATORS))
each_estimator = pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)


def output(model, X):
    names = ["predict_proba", "decision_function", "predict", "score_samples"]
    return getattr(model, next(name for name in names if hasattr(model, name)))(X)


def lattice(classes, seed=0):
    """Few distinct points, so that distances, votes and scores all tie."""
    rng = np.random.default_rng(seed)
    queries = np.mgrid[-3:4, -3:4].reshape(2, -1).T / 2
    return rng.integers(-1, 2, (24, 2)).astype(float), rng.permutation(24) % classes, queries


@each_estimator
def test_scikit_learns_checks(estimator):
    results = check_estimator(estimator, on_skip=None, on_fail=None)
    assert len(results) > 30
    assert [result for result in results if result["status"] == "failed"] == []


@each_estimator
def test_pipelines_and_data_frames(estimator):
    X, y = cloud(30, 2), np.arange(30) % 2
    frame = pd.DataFrame(X, columns=["a", "b"], index=np.arange(30)[::-1])
    pipeline = make_pipeline(StandardScaler().set_output(transform="pandas"), clone(estimator))
    scaled = StandardScaler().fit_transform(X)
    expected = output(clone(estimator).fit(scaled, y), scaled)
    assert_allclose(output(pipeline.fit(frame, pd.Series(y, frame.index)), frame), expected, atol=1e-9)
    with pytest.raises(ValueError, match="feature names"):
        output(pipeline[-1], frame[["b", "a"]])


@each_estimator
def test_row_order_and_the_sign_of_zero_change_nothing(estimator):
    X, y, queries = lattice(3)
    order = np.random.default_rng(1).permutation(len(X))
    first, second = clone(estimator).fit(X, y), clone(estimator).fit(np.where(X, X, -0.0)[order], y[order])
    assert_array_equal(output(first, queries), output(second, queries))


@each_estimator
def test_an_offset_changes_nothing(estimator):
    X, y, queries = lattice(2)
    first, second = clone(estimator).fit(X, y), clone(estimator).fit(X + 1.7e9, y)
    assert_allclose(output(first, queries), output(second, queries + 1.7e9), rtol=1e-12)


@each_estimator
def test_the_callers_arrays_are_not_kept(estimator):
    X, y, queries = lattice(2)
    model = clone(estimator).fit(X, y)
    before = output(model, queries)
    X[:], y[:] = 0, 0
    assert_array_equal(output(model, queries), before)


@pytest.mark.parametrize("estimator", CLASSIFIERS, ids=repr)
@pytest.mark.parametrize("classes", [2, 4])
def test_renaming_the_classes_changes_nothing(estimator, classes):
    names = np.array(list("dbca"))
    for seed in range(4):
        X, y, queries = lattice(classes, seed)
        numbered, named = clone(estimator).fit(X, y), clone(estimator).fit(X, names[y])
        assert_array_equal(names[numbered.predict(queries)], named.predict(queries))
        if hasattr(named, "predict_proba"):
            assert_array_equal(named.classes_[named.predict_proba(queries).argmax(1)], named.predict(queries))


@each_estimator
def test_a_flat_array_is_told_how_to_reshape(estimator):
    with pytest.raises(ValueError, match=r"reshape\(-1, 1\)"):
        clone(estimator).fit(np.arange(9.0), np.arange(9) % 2)


@each_estimator
def test_a_failed_fit_leaves_no_half_fitted_model(estimator):
    X, y, queries = lattice(2)
    model = clone(estimator).fit(X, y)
    with pytest.raises(InputError, match="rescale"):
        model.fit(X * 1e305, y)
    with pytest.raises(NotFittedError):
        output(model, queries)


@each_estimator
def test_every_parameter_is_checked(estimator):
    X, y, _ = lattice(2)
    for name in estimator.get_params().keys() - {"defer_label", "cv"}:
        for value in (-1, np.nan, "many", [], True):
            with pytest.raises(InputError, match=name):
                clone(estimator).set_params(**{name: value}).fit(X, y)


@pytest.mark.parametrize("estimator", list(filter(is_regressor, ESTIMATORS)), ids=repr)
def test_the_shape_of_y_is_kept(estimator):
    X, y, queries = lattice(3)
    assert clone(estimator).fit(X, np.c_[y, -y]).predict(queries).shape == (len(queries), 2)
    assert clone(estimator).fit(X, y).predict(queries).shape == (len(queries),)


def test_masked_values_and_times_are_not_taken_for_numbers():
    masked = np.ma.array([[0.0], [1], [999]], mask=[0, 0, 1])
    fitted = numeric.ParzenDensity(1).fit(masked.data)
    for use in (fitted.score_samples, fitted.fit, lambda X: numeric.norm_b(X, 1)):
        with pytest.raises(ValueError, match="masked"):
            use(masked)
    with pytest.raises(ValueError, match="times"):
        numeric.norm_b(np.array([["2020"], ["NaT"]], dtype="datetime64[s]"), 1)
