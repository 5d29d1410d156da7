import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import logsumexp

from numeric.kernels.distances import SquaredDistances
from numeric.kernels.sums import gaussian_sums
from tests.numeric.kernels.oracle import cloud, power_distance


@pytest.mark.parametrize("dimension", [2, 12])
@pytest.mark.parametrize("spread", [1, 1e5])
def test_many_tiles_widths_and_weights(dimension, spread):
    points = cloud(2500, dimension) + spread * (np.arange(2500) % 2)[:, None]
    skip, sigmas, weights = np.arange(0, 2500, 17), [0.02, 0.5, 30], np.exp(cloud(2500, 2, seed=1))
    squares = ((points[skip, None] - points) ** 2).sum(axis=2)
    squares[np.arange(len(skip)), skip] = np.inf
    expected = [logsumexp(-squares[..., None] / sigma**2, axis=1, b=weights) for sigma in sigmas]
    found = gaussian_sums(points[skip], points, sigmas, weights, skip=skip)
    assert_allclose(found.logs, expected, rtol=1e-14, atol=1e-10)


@pytest.mark.parametrize("dimension", [1, 4, 50])
def test_the_products_error_bound_holds_and_is_needed(dimension):
    points, everything = cloud(12, dimension) + 1e3 * (np.arange(12) % 2)[:, None], slice(None)
    distances = SquaredDistances(points, points, [1.0], tolerance=0)
    exact = np.array([[float(power_distance(a, b, 2)) for b in points] for a in points])
    left, right = distances.single_precision
    products = {
        np.float64: distances.left @ distances.right.T * distances.factors,
        np.float32: -left @ right.T,
    }
    for dtype, product in products.items():
        bound = distances.product_error(everything, everything, dtype)
        assert bound / 1e4 < np.abs(product - exact).max() < bound


@pytest.mark.parametrize("sigma", [0.1, 0.7, 5])
def test_plain_sums_with_and_without_underflow(sigma):
    points, queries = cloud(2500, 10) + 1.7e9, cloud(140, 10, seed=1) + 1.7e9
    queries[-1] += 1e3
    expected = logsumexp(-((queries[:, None] - points) ** 2).sum(axis=2) / sigma**2, axis=1)
    assert_allclose(gaussian_sums(queries, points, [sigma]).logs.ravel(), expected, rtol=1e-14, atol=1e-11)
