import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import LinAlgWarning
from sklearn.exceptions import ConvergenceWarning

from numeric import RLS, RLSCV, NeumannClassifier, NeumannRLS, ParzenClassifier, RLSClassifier
from tests.numeric.kernels import oracle
from tests.numeric.kernels.oracle import PLACES, cloud, column
from theory.errors import InputError


def test_timestamps():
    X = 1.7e9 + column(0, 1, 2, 3)
    found = RLS(sigma=1, lam=0.1 / 4).fit(X, [1, -1, 1, -1]).predict(X)
    assert_allclose(found, [0.84164, -0.78780, 0.78780, -0.84164], atol=5e-6)


@pytest.mark.parametrize(("scale", "offset"), PLACES)
@pytest.mark.parametrize(("dimension", "sigma"), [(1, 0.5), (30, 6)])
def test_exact_at_any_offset_and_scale(scale, offset, dimension, sigma):
    X, queries = (cloud(n, dimension, seed=n) * scale + offset for n in (8, 3))
    y, sigma = cloud(8, 1)[:, 0], sigma * scale
    model = RLS(sigma, 0.01).fit(X, y)
    assert_allclose(model.dual_coef_, oracle.floats(oracle.rls_coefficients(X, y, sigma, 0.01)), rtol=1e-11)
    exact = oracle.rls_predictions(queries, X, y, sigma, 0.01)
    assert_allclose(model.predict(queries), oracle.floats(exact), rtol=1e-11)


@pytest.mark.parametrize("X", [column(0, 0, 1), column(0, 1e-7, 1), column(0, 1e-3, 2e-3)])
def test_right_or_refused_at_any_conditioning(X):
    y = [1, 0, 1]
    for lam in (1e-6, 1e-8, 1e-10):
        exact = oracle.floats(oracle.rls_predictions(X, X, y, 1, lam))
        assert_allclose(RLS(1, lam).fit(X, y).predict(X), exact, atol=2e-6)
    for lam in (1e-12, 1e-15 / 3, 0):
        with pytest.raises(InputError, match="ill-conditioned"):
            RLS(1, lam).fit(X, y)


def test_a_well_conditioned_kernel_needs_no_ridge():
    X = column(0, 1, 2)
    assert_allclose(RLS(1, 0).fit(X, [3, 1, 2]).predict(X), [3, 1, 2])


def test_cross_validation_skips_what_is_ill_conditioned():
    X, y = column(0, 0, 1, 2), [1, 0, 1, 0]
    with pytest.warns(LinAlgWarning, match="Skipped 1"):
        model = RLSCV([1], [1e-16, 0.1]).fit(X, y)
    assert model.lam_ == 0.1
    assert np.isnan(model.cv_errors_).tolist() == [[True, False]]
    with pytest.raises(InputError, match="ill-conditioned"):
        RLSCV([1], [1e-16]).fit(X, y)


@pytest.mark.parametrize("names", ["ab", "ba", "cab"])
@pytest.mark.parametrize("lam", [1e-3, 1e20])
def test_classes_are_right_where_every_score_underflows(names, lam):
    X, y = cloud(9, 2), np.resize(list(names), 9)
    queries = cloud(6, 2, seed=1) * column(1, 1, 1, 60, 1e4, 1e18)
    model = RLSClassifier(1, lam).fit(X, y)
    exact = np.array(
        [oracle.rls_predictions(queries, X, 2 * (y == name) - 1, 1, lam) for name in sorted(names)]
    )
    assert_array_equal(model.predict(queries), model.classes_[exact.argmax(axis=0)])
    scores = oracle.floats(exact[1] if len(names) == 2 else exact.T)
    assert_allclose(model.decision_function(queries), scores, rtol=1e-9, atol=1e-300)


@pytest.mark.parametrize("labels", ["ab", "ba"])
@pytest.mark.parametrize("lam", [1e-6, 0.1, 1e3])
def test_a_tie_goes_to_the_first_point(labels, lam):
    model = RLSClassifier(3, lam).fit(column(-2, -1, 1, 2), np.repeat(list(labels), 2))
    assert model.predict(column(0, 1e-3)).tolist() == list(labels)


def test_order_zero_is_the_parzen_function():
    X, y = cloud(20, 2), np.resize([1, -1], 20)
    expected = ParzenClassifier(1).fit(X, y).parzen_function(X, lam=2)
    assert_allclose(NeumannRLS(1, 2, order=0).fit(X, y).predict(X), expected)
    assert_allclose(NeumannClassifier(1, 2, order=0).fit(X, y).decision_function(X), expected)


@pytest.mark.parametrize("order", [0, 1, 2, 7, 10**9])
def test_the_guaranteed_error_holds(order):
    X, y, queries = cloud(10, 2) + 1.7e9, 5 * cloud(10, 1, seed=1)[:, 0], cloud(4, 2, seed=2) + 1.7e9
    model = NeumannRLS(1, 0.5, order).fit(X, y)
    c = oracle.floats(oracle.rls_coefficients(X, y, 1, 0.5))
    assert np.abs(model.dual_coef_ - c).max() <= model.coef_error_
    exact = oracle.floats(oracle.rls_predictions(queries, X, y, 1, 0.5))
    assert np.abs(model.predict(queries) - exact).max() <= model.error_bound_
    assert (model.error_bound_ < 1e-7) == (order > 7)


@pytest.mark.parametrize("order", [0, 1, 4])
def test_no_smaller_guarantee_holds_on_two_points(order):
    X, y = column(0, 1), [3, -3]
    model = NeumannRLS(1, 0.1, order).fit(X, y)
    error = np.abs(model.dual_coef_ - oracle.floats(oracle.rls_coefficients(X, y, 1, 0.1))).max()
    assert 0.99999 * model.coef_error_ < error <= model.coef_error_
    assert (model.norm_b_, model.barrier_) == pytest.approx((1 / math.e, (1 / math.e - 1) / 2))


def test_under_the_barrier_nothing_is_guaranteed():
    X, y = np.zeros((10, 1)), np.ones(10)
    with pytest.warns(ConvergenceWarning, match="barrier 0.8"):
        assert NeumannRLS(1, 0.8).fit(X, y).error_bound_ == math.inf
    assert NeumannRLS(1, 0.81).fit(X, y).error_bound_ < math.inf
    with pytest.warns(ConvergenceWarning), pytest.raises(InputError, match="overflows"):
        NeumannRLS(1, 0.01, order=1000).fit(X, y)
