from fractions import Fraction

import numpy as np
import pytest
from flint import fmpq
from flint.utils.flint_exceptions import DomainError
from hypothesis import given, settings

from proofs_check.core import matrices
from proofs_check.core.goals import Rejected
from proofs_check.core.matrices import Domain, Fit, Sample, column, gaussian_matrix, matrix
from proofs_check.sampling import cases

LINE = [(0,), (1,), (2,)]
seeded = settings(derandomize=True, deadline=None, max_examples=25, database=None)


def floats(exact):
    return np.array([[float(entry) for entry in row] for row in exact.tolist()])


def test_a_float_is_its_binary_value_and_text_is_its_decimal_value():
    assert matrices.rational(0.1) == fmpq(3602879701896397, 2**55)
    assert matrices.rational("0.1") == matrices.rational(Fraction(1, 10)) == fmpq(1, 10)


def test_the_kernel_is_gaussian():
    points = [(0, 0), (1, 2), (-1, 1)]
    squared = np.square(np.array(points)[:, None] - points).sum(axis=-1)
    assert floats(gaussian_matrix(points, "1/3")) == pytest.approx(np.exp(-squared * np.log(3)))


def test_the_norm_sums_absolute_values_along_rows():
    assert matrices.norm(matrix([[1, -2], [0, 2]])) == 3
    assert matrices.norm(column([-5, 1])) == 5


@pytest.mark.parametrize(
    ("rows", "definite"),
    [
        ([[2, 1], [1, 1]], True),
        ([[1, 1], [1, 1]], False),
        ([[-1, 0], [0, -1]], False),
        ([[1, 2], [2, 1]], False),
    ],
)
def test_positive_definite(rows, definite):
    assert matrices.is_positive_definite(matrix(rows)) is definite


def test_a_fit_worked_by_hand():
    fit = Fit(gaussian_matrix(LINE[:2], "1/2"), column([1, -1]), fmpq(1, 2))
    assert (fit.m, fit.b, fit.d) == (2, fmpq(1, 2), 2)
    assert fit.c == column(["2/3", "-2/3"])
    assert fit.c_hat == column(["1/2", "-1/2"])
    assert fit.series(3) == [
        matrix([["1/2", 0], [0, "1/2"]]),
        matrix([[0, "-1/8"], ["-1/8", 0]]),
        matrix([["1/32", 0], [0, "1/32"]]),
    ]


def test_counts_give_the_same_functions_as_the_whole_matrix():
    domain = Domain(gaussian_matrix([*LINE, (5,)], "2/3"), (fmpq(1, 4),) * 4, column([0] * 4))
    sample, lam = Sample(domain, (2, 0, 1, 0), (1, 0, 2, 0)), fmpq(1, 7)
    points = [(0,)] * 3 + [(2,)] * 3
    fit = Fit(gaussian_matrix(points, "2/3"), column([1, 1, -1, 1, -1, -1]), lam)
    # The middle point was not drawn, so its row does not count toward b.
    assert (sample.m, sample.b) == (fit.m, fit.b)
    for merged, whole in ((sample.rls(lam), fit.c), (sample.parzen(lam), fit.c_hat)):
        c = whole.entries()
        assert merged == column([sum(c[:3]), 0, sum(c[3:]), 0])


def test_f_lambda_is_rls_on_a_sample_that_mirrors_the_distribution():
    domain = Domain(gaussian_matrix(LINE[:2], "1/3"), (fmpq(4, 5), fmpq(1, 5)), column(["1/2", -1]))
    sample = Sample(domain, (3, 0), (1, 1))
    assert sample.rls(fmpq(1, 9)) == domain.regularised(fmpq(1, 9))
    assert domain.error(column([0, 0])) == fmpq(2, 5)
    assert domain.error(column([1, 0])) == fmpq(4, 5) / 4 + fmpq(1, 5) * fmpq(16, 9)
    assert domain.kernel_norm(column([1, -1])) == fmpq(4, 3)


@seeded
@given(cases.cubes())
def test_a_agrees_with_an_eigendecomposition(domain):
    size = len(domain.masses)
    mu, vectors = np.linalg.eigh(floats(domain.kernel) / size)
    parts = (vectors.T @ floats(domain.target).ravel()) ** 2 / size
    assert sum(domain.spectrum.values()) == domain.integral(domain.target)
    assert float(max(domain.spectrum)) == pytest.approx(mu[-1])
    if mu[0] > 1e-9:
        assert float(domain.a) == pytest.approx((parts / np.sqrt(mu)).sum(), rel=1e-5)


def test_an_irrational_a_is_refused():
    with pytest.raises(ValueError, match="irrational"):
        _ = Domain(gaussian_matrix(LINE, "1/2"), (fmpq(1, 3),) * 3, column([1, 0, 0])).a
    with pytest.raises(DomainError):
        _ = Domain(gaussian_matrix(LINE[:2], "1/2"), (fmpq(1, 2),) * 2, column([1, 1])).a


KERNEL, HALVES, LABELS = matrix([[1, "1/2"], ["1/2", 1]]), (fmpq(1, 2), fmpq(1, 2)), column([1, -1])
NOT_KERNELS = ([[1, 0], ["1/2", 1]], [[1, 0], [0, "1/2"]], [[1, 2], [2, 1]], [[1, -1], [-1, 1]])


@pytest.mark.parametrize(
    ("make", "arguments"),
    [
        *((Fit, (matrix(rows), LABELS, fmpq(1))) for rows in NOT_KERNELS),
        (Domain, (matrix(NOT_KERNELS[0]), HALVES, LABELS)),
        (Domain, (KERNEL, (fmpq(3, 2), fmpq(-1, 2)), LABELS)),
        (Domain, (KERNEL, (fmpq(1, 2), fmpq(1, 3)), LABELS)),
        (Domain, (KERNEL, HALVES, 2 * LABELS)),
        (Sample, (Domain(KERNEL, HALVES, LABELS), (3, 0), (0, -1))),
        (Sample, (Domain(KERNEL, HALVES, LABELS), (0, 0), (0, 0))),
        (gaussian_matrix, (LINE, 0)),
        (gaussian_matrix, (LINE, 1)),
        (matrices.is_positive_definite, (matrix([[1, 9], [0, 1]]),)),
    ],
)
def test_what_is_not_an_instance_of_the_papers_objects_is_rejected(make, arguments):
    with pytest.raises(Rejected):
        make(*arguments)
