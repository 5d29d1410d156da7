"""A quantity that is measured too kindly would hide a violation, so these are pinned exactly."""

import numpy as np
import pytest
from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from proofs_check.core.matrices import Domain, Sample, column, gaussian_matrix
from proofs_check.sampling import cases
from proofs_check.sampling import domain_experiments as domains
from proofs_check.sampling import matrix_experiments as matrices
from proofs_check.sampling import slide_experiments as slides

seeded = settings(derandomize=True, deadline=None, max_examples=30, database=None)
HALF = fmpq(1, 2)
PAIR = Domain(gaussian_matrix([(0,), (1,)], HALF), (HALF, HALF), column([HALF, HALF]))


def test_the_drift_of_one_draw():
    # f_z has the coefficients (1/2, 0), and f_λ has (1/7, 1/7).
    assert domains.DRIFT.point((Sample(PAIR, (1, 0), (0, 0)), fmpq(1))) == {
        **dict.fromkeys(("m", "lam", "M", "C_k", "c_v"), 1),
        "b": 0,
        "mean_shift": fmpq(7, 16),
        "operator_shift": fmpq(3, 8),
        "drift": fmpq(19, 196),
        "size": fmpq(1, 4),
    }


def test_the_peak_of_a_window():
    assert slides.Window((1, 3), HALF, 2).peak == fmpq(9, 16)


def test_the_nearest_point_against_the_others():
    query = slides.Query({(0,): 1, (3,): -1, (4,): -1}, (1,))
    cells = {"lead": 3, "own": fmpq(1, 4), "other": fmpq(25, 4), "mistakes": 0}
    assert slides.VORONOI_CELLS.point((query, 5)) == cells
    assert slides.NEAREST_VOTE.point((query, HALF))["against"] == HALF**3 + HALF**8


@pytest.mark.parametrize("converging", [True, False])
def test_rho_lies_between_the_spectral_radius_and_d(converging):
    signs = set()

    @seeded
    @given((matrices.NEUMANN_CONVERGES if converging else matrices.NEUMANN_DIVERGES).cases)
    def check(case):
        fit, rho, _ = case
        radius = np.linalg.eigvalsh([[float(x) for x in row] for row in fit.B.tolist()])[-1]
        assert rho < abs(fit.d) <= 11 * rho if converging else rho / 11 <= abs(fit.d) < rho
        assert (float(rho) > radius) == converging and float(rho) == pytest.approx(radius or 1)
        signs.add(fit.d > 0)

    check()
    assert signs == {True, False}


def test_a_rho_on_the_wrong_side_of_the_radius_is_never_used(monkeypatch):
    eigenvalues = np.linalg.eigvalsh
    monkeypatch.setattr(np.linalg, "eigvalsh", lambda rows: eigenvalues(rows) / 2)

    @seeded
    @given(matrices.NEUMANN_CONVERGES.cases)
    def check(case):
        assert case[0].b == 0

    check()


@seeded
@given(cases.samples(st.just(Domain(PAIR.kernel, (fmpq(1, 5), fmpq(4, 5)), column([HALF, -1])))))
def test_a_sample_follows_its_domain(sample):
    counts, chances = sample.positives + sample.negatives, (0.15, 0, 0.05, 0.8)
    assert np.abs(counts - sample.m * np.array(chances)).max() <= 30 + 10 * sample.m**0.5
