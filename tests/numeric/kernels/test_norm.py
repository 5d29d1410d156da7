import threading
import tracemalloc

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from numeric import norm_b
from tests.numeric.kernels import oracle
from tests.numeric.kernels.oracle import PLACES, cloud, column


def by_definition(X, sigma):
    """Direct differences, a row at a time: nothing in it cancels."""
    return max(
        np.exp(-(((np.delete(X, i, axis=0) - x) / sigma) ** 2).sum(axis=1)).sum() for i, x in enumerate(X)
    )


@pytest.mark.parametrize("sigma", [0.04, 0.2, 1, 1e9])
def test_exact_even_when_tiny(sigma):
    X = column(0, 1, 2.5, 2.5 + 0.9)
    rows = oracle.kernel(X, X, sigma)
    exact = max(oracle.mp.fsum(row[:i] + row[i + 1 :]) for i, row in enumerate(rows))
    assert norm_b(X, sigma) == pytest.approx(float(exact), rel=1e-12, abs=0)


def test_one_point_and_repeats():
    assert norm_b([[3, 4]], 1) == 0
    assert norm_b(np.ones((700, 2)), 1e-9) == 699


ANGLES = np.arange(700) * 2 * np.pi / 700
SHAPES = {
    "cloud": (cloud(1100, 8), 2),
    "every row underflows in float32": (cloud(700, 30), 0.3),
    "rows closer than float32 can tell": (np.c_[np.cos(ANGLES), np.sin(ANGLES)] + 1e-9 * cloud(700, 2), 0.1),
    "wide for its width": (cloud(1100, 2) * 20, 1),
    "far clusters": (cloud(700, 6) + 1e7 * (np.arange(700) % 3)[:, None], 1),
    "outlier": (np.r_[cloud(1100, 5), np.full((1, 5), 1e30)], 1),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_screening_never_loses_the_largest_row(shape):
    X, sigma = SHAPES[shape]
    assert norm_b(X, sigma) == pytest.approx(by_definition(X, sigma), rel=1e-12, abs=0)


@pytest.mark.parametrize(("scale", "offset"), PLACES)
def test_any_offset_and_scale(scale, offset):
    X = cloud(600, 5) * scale + offset
    assert norm_b(X, scale) == pytest.approx(by_definition(X, scale), rel=1e-12)


@pytest.mark.parametrize("rows", [1, 3000])
def test_progress_rises_to_the_total_in_the_callers_thread(rows):
    calls = []
    norm_b(cloud(rows, 2), 1, lambda done, total: calls.append((done, total, threading.get_ident())))
    done, totals, threads = zip(*calls, strict=True)
    assert list(done) == sorted(done)
    assert done[0] == 0
    assert set(totals) == {done[-1]}
    assert set(threads) == {threading.get_ident()}


def test_memory_does_not_grow_with_the_pairs():
    X = cloud(12_000, 3)
    tracemalloc.start()
    try:
        with threadpool_limits(2):
            norm_b(X, 1)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 8 * len(X) ** 2 / 50
