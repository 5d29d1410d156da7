import math
from itertools import permutations

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

from numeric import KNNClassifier
from tests.numeric.kernels import oracle
from tests.numeric.kernels.oracle import PLACES, cloud, column
from theory.errors import InputError


def assert_exact(X, y, queries, k, p):
    model = KNNClassifier(k, p).fit(X, y)
    for query, shares, winner in zip(
        queries, model.predict_proba(queries), model.predict(queries), strict=True
    ):
        exact, allowed = oracle.knn(query, X, y, k, p)
        assert_allclose(shares, exact, rtol=1e-15)
        assert winner in allowed


def test_timestamps():
    X = 1.7e9 + column(0, 1, 2, 3)
    assert KNNClassifier(k=1).fit(X, [0, 1, 2, 3]).predict(X).tolist() == [0, 1, 2, 3]


@pytest.mark.parametrize("labels", ["ab", "ba"])
@pytest.mark.parametrize("step", [1, -1])
def test_the_stated_tie_rules(labels, step):
    y = list(labels)[::step]
    equidistant = KNNClassifier(k=1).fit(column(-2, 2)[::step], y)
    assert equidistant.predict([[0]]) == labels[0]
    assert_allclose(equidistant.predict_proba([[0]]), [[0.5, 0.5]], rtol=3e-16)
    assert KNNClassifier(k=2).fit(column(1, 5)[::step], y).predict([[4.9]]) == labels[1]


@pytest.mark.parametrize("p", [1, 2, 3, math.inf])
@pytest.mark.parametrize("dimension", [2, 4, 14])
@pytest.mark.parametrize("k", [1, 4, 70])
def test_lattices_full_of_ties(p, dimension, k):
    rng = np.random.default_rng(k)
    X, queries = (rng.integers(0, 3, (n, dimension)).astype(float) for n in (70, 4))
    assert_exact(X, rng.integers(0, 3, 70), queries + 0.5 * column(0, 0, 1, 1), k, p)


@pytest.mark.parametrize(("scale", "offset"), PLACES)
@pytest.mark.parametrize(
    ("dimension", "p"), [(2, 2), (14, 2), (3, 1), (2, 1.5), (2, 16), (2, 300.0), (3, math.inf)]
)
def test_any_offset_scale_and_distance(scale, offset, dimension, p):
    queries = cloud(4, dimension, seed=1) * column(1, 1, 1e14, 1e30) * scale + offset
    assert_exact(cloud(20, dimension) * scale + offset, np.arange(20) % 4, queries, 3, p)


@pytest.mark.parametrize("p", [1, 2, 7, math.inf])
def test_points_on_very_different_scales(p):
    X = column(0, 1e-250, 3e-250, 1, 1e250)
    assert_exact(X, np.arange(5), column(1.9e-250, 2.1e-250, 0.4, 1e100, 1e300), 1, p)


@pytest.mark.parametrize("p", [1, 2, 3])
def test_equal_distances_tie_however_their_sums_round(p):
    X = np.array(list(permutations([0.1, 0.2, 0.3, 0.7])))
    assert_exact(X, np.arange(24) % 5, np.zeros((1, 4)), 2, p)


@pytest.mark.parametrize("dimension", [3, 20])
@pytest.mark.parametrize("p", [1, 2, 40])
@pytest.mark.parametrize("gap", [0, 300, 1e8])
def test_the_screens_lose_no_neighbour(dimension, p, gap):
    X, queries = (cloud(n, dimension, seed=n) + gap * (np.arange(n) % 2)[:, None] for n in (1501, 30))
    if p == 40:
        X, queries = X / 2**10, queries / 2**10
    y = np.arange(1501) % 7
    nearest = np.argsort(cdist(queries, X, "minkowski", p=p), axis=1)[:, :5]
    expected = (y[nearest][..., None] == np.arange(7)).mean(axis=1)
    assert_allclose(KNNClassifier(5, p).fit(X, y).predict_proba(queries), expected)


@pytest.mark.parametrize("dimension", [2, 9])
@pytest.mark.parametrize("k", [1, 3, 40])
def test_a_tree_gets_past_ties_and_repeats_among_many_classes(dimension, k):
    rng = np.random.default_rng(0)
    embedding = rng.integers(1, 3, (2, dimension)) if dimension > 2 else np.eye(2)
    X, queries = (rng.integers(0, 25, (n, 2)) @ embedding * 1.0 for n in (1300, 2))
    assert_exact(X, rng.integers(0, 30, 1300), queries + column(0, 0.5), k, 1)


def test_many_blocks_of_queries_keep_their_order():
    X, y = cloud(3000, 2), np.arange(3000) % 5
    assert_array_equal(KNNClassifier(k=1).fit(X, y).predict(X), y)


def test_impossible_settings():
    with pytest.raises(InputError, match="not a distance"):
        KNNClassifier(1, p=0.5).fit([[0]], [0])
    with pytest.raises(InputError, match="k ≤ 2"):
        KNNClassifier(3).fit([[0], [1]], [0, 1])
