import math
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

from numeric import KNNDensity, ParzenDensity, ParzenDensityCV
from tests.numeric.kernels import oracle
from tests.numeric.kernels.oracle import PLACES, cloud, column, mp, power_distance, real
from theory.errors import InputError


def laplace(u):
    return np.exp(-np.abs(u).sum(axis=1)) / 2 ** u.shape[1]


def ball_volume(dimension):
    return mp.pi ** (mp.mpf(dimension) / 2) / mp.gamma(mp.mpf(dimension) / 2 + 1)


def test_the_centre_of_a_ring():
    angles = np.arange(400) * 2 * np.pi / 400
    ring = np.c_[np.cos(angles), np.sin(angles)]
    assert ParzenDensity(h=0.05).fit(ring).score([[0, 0]]) == pytest.approx(-195.846, abs=5e-4)


def test_a_constant_column():
    model = ParzenDensity(h=1).fit([[0, 5], [1, 5], [2, 5], [3, 5]])
    assert math.exp(model.score([[1, 5]])) == pytest.approx(0.0934397, abs=5e-8)


@pytest.mark.parametrize(("scale", "offset"), PLACES)
@pytest.mark.parametrize("dimension", [1, 3, 60])
def test_gaussian_at_any_offset_scale_and_distance(scale, offset, dimension):
    X = cloud(8, dimension) * scale + offset
    queries = cloud(4, dimension, seed=1) * column(1, 10, 1e3, 1e20) * scale + offset
    found = ParzenDensity(h=0.3 * scale).fit(X).score_samples(queries)
    assert_allclose(found, oracle.gaussian_log_density(queries, X, 0.3 * scale), rtol=1e-12)


def test_a_volume_that_overflows():
    X = cloud(3, 1500)
    for h in (1e-3, 1e3):
        assert_allclose(
            ParzenDensity(h).fit(X).score_samples(X[:1]), oracle.gaussian_log_density(X[:1], X, h)
        )


@pytest.mark.parametrize(("scale", "offset"), PLACES)
@pytest.mark.parametrize("dimension", [1, 3])
def test_other_windows_at_any_offset_and_scale(scale, offset, dimension):
    X, queries = (cloud(n, dimension, seed=n) * scale + offset for n in (30, 4))
    h = Fraction(1.5 * scale)
    height = (dimension + 2) / (2 * ball_volume(dimension))
    terms = {
        "hypercube": lambda q, x: int(power_distance(q, x, math.inf) <= h / 2),
        "epanechnikov": lambda q, x: height * real(max(1 - power_distance(q, x, 2) / h**2, 0)),
        laplace: lambda q, x: mp.exp(-real(power_distance(q, x, 1) / h)) / 2**dimension,
    }
    for window, term in terms.items():
        exact = [mp.log(mp.fsum(term(q, x) for x in X) / (30 * real(h) ** dimension)) for q in queries]
        found = ParzenDensity(float(h), window).fit(X).score_samples(queries)
        assert_allclose(found, oracle.floats(exact), rtol=1e-12)


@pytest.mark.parametrize("window", ["hypercube", "epanechnikov"])
def test_a_compact_window_is_zero_far_away(window):
    found = ParzenDensity(1, window).fit(cloud(50, 2)).score_samples([[30, 0], [0, 30], [1e200, 0]])
    assert (found == -np.inf).all()


@pytest.mark.parametrize("h", [0.1, 0.3, 7, 49])
def test_the_rims(h):
    cube, bowl = (ParzenDensity(h, window).fit([[0]]) for window in ("hypercube", "epanechnikov"))
    assert np.isfinite(cube.score_samples(column(-h / 2, h / 2, np.nextafter(h / 2, 99)))).tolist() == [
        1,
        1,
        0,
    ]
    assert np.isfinite(bowl.score_samples(column(-h, h, h * (1 - 1e-15)))).tolist() == [0, 0, 1]


def test_skipping_distant_tiles_loses_no_point():
    rng = np.random.default_rng(0)
    X, queries = rng.integers(0, 60, (3000, 2)), rng.integers(-5, 65, (700, 2))
    counts = (np.abs(queries[:, None] - X).max(axis=2) <= 2).sum(axis=1)
    assert_allclose(np.exp(ParzenDensity(4, "hypercube").fit(X).score_samples(queries)) * 3000 * 16, counts)


@pytest.mark.parametrize("window", ["gaussian", "hypercube", "epanechnikov"])
def test_scotts_rule_gives_each_window_unit_mass_and_one_spread(window):
    X = cloud(5, 2)
    model = ParzenDensity(window=window).fit(X)
    grid = np.mgrid[-4:4:0.02, -4:4:0.02].reshape(2, -1).T
    mass = np.exp(model.score_samples(grid)) * 0.02**2
    assert mass.sum() == pytest.approx(1, abs=0.02)
    added = np.cov(grid[:, 0], aweights=mass) - X[:, 0].var()
    assert added == pytest.approx(X.var(axis=0, ddof=1).mean() * 5 ** (-1 / 3), rel=0.05)


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1000, 0), (1, 1e15), (1e-200, 0), (1e200, 0)])
def test_scotts_rule_follows_the_data(scale, offset):
    model = ParzenDensity(h="scott").fit(column(0, 1, 2, 4, 8) * scale + offset)
    assert model.h_ / scale == pytest.approx(2.29195, abs=5e-6)


def test_the_schedule():
    assert ParzenDensity(v1=3).fit(cloud(100, 4)).h_ ** 4 == pytest.approx(0.3)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (ParzenDensity(), "spread"),
        (ParzenDensity(h=1, v1=1), "only one"),
        (ParzenDensity(1, np.exp), "one value for each row"),
        (ParzenDensity(1, lambda u: u[:, 0] - 1), "negative"),
        (KNNDensity(k=4), "k ≤ 3"),
    ],
)
def test_bad_settings(model, message):
    with pytest.raises(InputError, match=message):
        model.fit(np.full((3, 2), 0.1)).score([[0, 0]])


def test_no_width_reaches_an_outlier():
    with pytest.raises(InputError, match="larger hs"):
        ParzenDensityCV([1, 2], "hypercube").fit(column(0, 0.1, 50))


@pytest.mark.parametrize(("scale", "offset"), PLACES)
@pytest.mark.parametrize(("dimension", "p"), [(1, 2), (3, 2), (40, 2), (3, 1), (3, math.inf)])
def test_knn_density(scale, offset, dimension, p):
    X = np.repeat(cloud(8, dimension), [1, 2] * 4, axis=0) * scale + offset
    queries = cloud(3, dimension, seed=1) * column(1, 1, 1e25) * scale + offset
    volume = {
        1: mp.mpf(2) ** dimension / mp.factorial(dimension),
        2: ball_volume(dimension),
        math.inf: 2**dimension,
    }[p]
    powers = [real(sorted(power_distance(q, x, p) for x in X)[4]) for q in queries]
    exact = [mp.log(5 / (12 * volume * (mp.sqrt(r) if p == 2 else r) ** dimension)) for r in powers]
    assert_allclose(KNNDensity(5, p).fit(X).score_samples(queries), oracle.floats(exact), rtol=1e-12)


def test_knn_density_of_one_point_and_its_default_k():
    assert_allclose(np.exp(KNNDensity().fit([[0]]).score_samples(column(-2, 0, 5))), [1 / 4, np.inf, 1 / 10])
    assert [KNNDensity().fit(cloud(n, 1)).k_ for n in (2, 3, 100, 110, 111)] == [1, 2, 10, 10, 11]
