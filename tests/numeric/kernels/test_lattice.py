import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from scipy.special import logsumexp

from numeric.kernels.lattice import lattice_sums
from numeric.kernels.windows import Gaussian
from tests.numeric.kernels.oracle import PLACES, cloud


def by_definition(queries, points, sigma):
    return np.array([logsumexp(-(((query - points) / sigma) ** 2).sum(axis=1)) for query in queries])


@pytest.mark.parametrize(("scale", "offset"), PLACES)
@pytest.mark.parametrize(("dimension", "sigma"), [(1, 0.02), (1, 50), (2, 0.5)])
def test_relative_accuracy_into_the_tails(scale, offset, dimension, sigma):
    points, queries = cloud(3000, dimension) * scale + offset, 3 * cloud(3000, dimension, 1) * scale + offset
    found = np.log(lattice_sums(queries, points, sigma * scale))
    served = np.flatnonzero(~np.isnan(found))
    assert len(served) > 1500
    some = np.r_[served[::50], served[np.argsort(found[served])[:20]]]
    assert_allclose(found[some], by_definition(queries[some], points, sigma * scale), rtol=0, atol=1e-11)


def test_three_dimensions():
    points = cloud(12_000, 3)
    found = np.log(lattice_sums(points, points, 2))
    assert_allclose(found[::300], by_definition(points[::300], points, 2), rtol=0, atol=1e-12)


def test_what_the_lattice_cannot_serve_is_summed_directly():
    points = np.r_[cloud(1000, 1), cloud(1000, 1, seed=1) + 40]
    queries = np.r_[np.linspace(-20, 60, 1000), 1e100][:, None]
    assert 50 < np.isnan(lattice_sums(queries, points, 0.5)).sum() < 800
    expected = by_definition(queries, points, 0.5) - np.log(2 * np.pi) / 2
    assert_allclose(Gaussian().log_sums(queries, points, [0.5 / 2**0.5])[0], expected, rtol=1e-13, atol=1e-11)


def test_leaving_out_an_isolated_point_does_not_cancel():
    points, widths = np.r_[cloud(800, 1), [[7]]], [1e-4, 0.05, 0.5]
    squares = cdist(points, points, "sqeuclidean")
    np.fill_diagonal(squares, np.inf)
    expected = [logsumexp(-squares / (2 * h * h), axis=1) - np.log(2 * np.pi) / 2 for h in widths]
    found = Gaussian().log_sums(points, points, widths, skip=np.arange(801))
    assert_allclose(found, expected, rtol=1e-13, atol=1e-11)
