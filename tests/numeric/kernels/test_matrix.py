import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from numeric import kernel_matrix
from tests.numeric.kernels import oracle
from tests.numeric.kernels.oracle import PLACES, cloud, column
from theory.errors import InputError


def test_timestamps():
    K = kernel_matrix(1.7e9 + column(0, 1, 2, 3), 1)
    assert_allclose(K[0], [1, 0.36788, 0.018316, 0.00012341], rtol=5e-5)


@pytest.mark.parametrize(("scale", "offset"), PLACES)
@pytest.mark.parametrize(("dimension", "sigma"), [(1, 0.3), (5, 1), (40, 9), (40, 0.5)])
def test_exact_at_any_offset_and_scale(scale, offset, dimension, sigma):
    X = cloud(600, dimension) * scale + offset
    K, some = kernel_matrix(X, sigma * scale), slice(None, None, 101)
    exact = oracle.floats(oracle.kernel(X[some], X[some], sigma * scale))
    assert_allclose(K[some, some], exact, rtol=1e-12, atol=1e-320)
    assert_array_equal(K, K.T)
    assert (K.diagonal() == 1).all()


def test_clusters_far_from_each_other():
    X = cloud(600, 20) + 1e9 * (np.arange(600) % 2)[:, None]
    assert_allclose(kernel_matrix(X, 6)[:6, :6], oracle.floats(oracle.kernel(X[:6], X[:6], 6)), rtol=1e-13)


def test_close_pairs_keep_their_digits_in_many_dimensions():
    X = 100 * cloud(300, 40)
    X[1::2] = X[::2] + cloud(150, 40, seed=1) / 2
    assert_allclose(kernel_matrix(X, 4)[:6, :6], oracle.floats(oracle.kernel(X[:6], X[:6], 4)), rtol=1e-14)


def test_two_sets_with_a_far_point():
    X, Y = column(0.5, 20, 1e200), column(0, 1)
    assert_allclose(kernel_matrix(X, 1, Y), oracle.floats(oracle.kernel(X, Y, 1)), rtol=1e-12)


def test_extreme_widths():
    X = column(0, 1, 1)
    assert_array_equal(kernel_matrix(X, 1e-300), [[1, 0, 0], [0, 1, 1], [0, 1, 1]])
    assert_array_equal(kernel_matrix(X, 1.7e308), np.ones((3, 3)))
    assert_array_equal(kernel_matrix(0 * X, 1.7e308), np.ones((3, 3)))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 2], 1), "reshape"),
        (([[1], [np.nan]], 1), r"X\[1, 0\] is nan"),
        (([["a"]], 1), "real numbers"),
        (([[1j]], 1), "complex"),
        (([[1], [1, 2]], 1), "real numbers"),
        (([[1]], 0), "sigma must be"),
        (([[1]], np.inf), "sigma must be"),
        (([[1e300]], 1e-300), "larger width"),
        (([[1]], 1, [[1, 2]]), "columns"),
        ((np.zeros((2_000_000, 1)), 1), "GB of memory"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(InputError, match=message):
        kernel_matrix(*arguments)


def test_kernels_leave_heavy_libraries_unimported():
    code = "import sys, numeric; numeric.norm_b, numeric.kernel_matrix; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert "numeric.kernels.norm" in modules
    assert not {"sklearn", "sympy", "pandas"} & set(modules)
