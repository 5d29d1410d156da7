import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from numeric import KNNClassifier, ParzenClassifier
from tests.numeric.kernels import oracle
from tests.numeric.kernels.oracle import PLACES, cloud, column
from theory.errors import InputError


@pytest.mark.parametrize("distance", [60, 1e9, 1e17, 1e100, 1e300])
def test_any_distance_into_the_tails(distance):
    model = ParzenClassifier(1).fit(column(0, 1), ["left", "right"])
    assert model.predict(column(distance, -distance, 0.4)).tolist() == ["right", "left", "left"]


def test_far_along_a_column_that_says_nothing():
    model = ParzenClassifier(1).fit([[0, 5], [1, 5]], [0, 1])
    assert_allclose(model.predict_proba([[0.7, 1e12]]), model.predict_proba([[0.7, 5]]), rtol=1e-12)


@pytest.mark.parametrize(("scale", "offset"), PLACES)
@pytest.mark.parametrize(("dimension", "sigma"), [(1, 0.3), (4, 1), (50, 0.5), (2, 1e12)])
def test_exact_posteriors_and_decisions(scale, offset, dimension, sigma):
    X, y = cloud(9, dimension) * scale + offset, np.arange(9) % 3
    queries = cloud(5, dimension, seed=1) * column(1, 1, 1, 8, 1e3) * scale + offset
    exact = oracle.parzen_posteriors(queries, X, y, sigma * scale)
    model = ParzenClassifier(sigma * scale).fit(X, y)
    assert_allclose(model.predict_proba(queries), oracle.floats(exact), rtol=1e-9, atol=1e-300)
    assert_array_equal(model.predict(queries), np.argmax(exact, axis=1))


def test_terms_that_cancel_do_not_hide_those_that_decide():
    model = ParzenClassifier(0.01).fit(column(0, 0, -3, 2), list("abab"))
    assert model.predict(column(0, -0.6)).tolist() == ["b", "a"]


@pytest.mark.parametrize("labels", ["ab", "ba"])
def test_an_exact_tie_goes_to_the_first_point(labels):
    model = ParzenClassifier(1).fit(column(2, -2), list(labels))
    assert model.predict([[0]]) == labels[1]
    assert_allclose(model.predict_proba([[0]]), [[0.5, 0.5]], rtol=3e-16)


def test_a_narrow_kernel_is_one_nearest_neighbour():
    X, y, queries = cloud(200, 3), np.arange(200) % 4, cloud(100, 3, seed=1)
    nearest = KNNClassifier(k=1).fit(X, y).predict(queries)
    assert_array_equal(ParzenClassifier(1e-300).fit(X, y).predict(queries), nearest)
    assert (ParzenClassifier(1).fit(X, y).predict(queries) != nearest).any()


@pytest.mark.parametrize("y", [[1, -1, 1], [-1, 1, -1]])
def test_equations_1_and_14(y):
    X, queries = column(0, 1, 2), column(1, 9)
    exact = oracle.floats(oracle.kernel(queries, X, 2)) @ y
    model = ParzenClassifier(2).fit(X, y)
    assert_allclose(model.parzen_function(queries), exact)
    assert_allclose(model.parzen_function(queries, lam=1 / 3), exact / 2)
    with pytest.raises(InputError, match="2 classes"):
        model.fit(X, [0, 1, 2]).parzen_function(queries)


@pytest.mark.parametrize("kind", [ParzenClassifier, KNNClassifier])
@pytest.mark.parametrize(
    ("labels", "deferred"), [([0, 1], None), ([0, 1], -1), ([0, 1], "?"), ("ab", "unsure")]
)
def test_doubtful_cases_are_deferred(kind, labels, deferred):
    X, y, queries = column(0, 1, 2, 4, 5, 6), np.repeat(list(labels), 3), column(0, 3, 6)
    model = kind(defer_below=0.9, defer_label=deferred).fit(X, y)
    assert model.predict(queries).tolist() == [labels[0], deferred, labels[1]]
    assert model.score(queries, y[[0, 0, 5]]) == pytest.approx(2 / 3)
    with pytest.raises(InputError, match="one of the classes"):
        kind(defer_below=0.9, defer_label=labels[0]).fit(X, y)


def test_a_probability_at_the_threshold_is_not_deferred():
    X, y = column(0, 1, 2, 3, 4), [0, 0, 0, 0, 1]
    assert [KNNClassifier(5, defer_below=at).fit(X, y).predict([[0]])[0] for at in (0.8, 0.81)] == [0, None]
