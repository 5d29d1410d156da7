import json
import math
from decimal import Decimal
from fractions import Fraction

import mpmath
import numpy as np
import pytest

import numeric
from numeric import data_bound
from numeric.data.digits import agreed
from theory.errors import InputError

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(12, 2))
Y = np.array([1, -1, -1] * 4)


def exact_kernel(points, sigma):
    rows = [mpmath.matrix(point) for point in np.asarray(points, dtype=float).tolist()]
    return mpmath.matrix([[mpmath.exp(-((mpmath.norm(p - q) / sigma) ** 2)) for q in rows] for p in rows])


def rounds_to(truth, text):
    return abs(truth - mpmath.mpf(text)) <= mpmath.mpf(10) ** Decimal(text).as_tuple().exponent / 2


@pytest.mark.parametrize(("offset", "sigma"), [(0, 1), (1.7e9, 1), (0, 0.03125), (0, 1024)])
def test_every_digit_shown_is_right(offset, sigma):
    points, m = X + offset, len(X)
    shown = data_bound(points, sigma=sigma, a=2).decimals
    with mpmath.workdps(80):
        B = exact_kernel(points, sigma) - mpmath.eye(m)
        b, radius = mpmath.mnorm(B, "inf"), max(mpmath.eigsy(B, eigvals_only=True))
        solution = numeric.solve(m=m, norm_b=b, a=2, digits=50)
        truth = {"norm_b": b, "spectral_threshold": (radius - 1) / m}
        for name, text in shown.items():
            assert rounds_to(truth[name] if name in truth else getattr(solution, name), text), name
        assert not rounds_to(b * (1 + 1e-8), shown["norm_b"])
    assert 9 <= len(Decimal(shown["norm_b"]).as_tuple().digits) <= 12
    assert len(Decimal(shown["lambda_star"]).as_tuple().digits) == 30


def test_agreed_stops_at_the_first_doubtful_digit():
    assert agreed(1.23449, 1.23451) == "1.2345"
    assert agreed(0.9999999, 1.0000001) == "1.00000"
    assert agreed(Fraction(1, 3), most=4) == "0.3333"
    assert agreed(-1e-12, 1e-12) is None


def test_a_barrier_that_cancels_has_no_digits():
    result = data_bound([[0], [1], [2]], sigma=1 / math.sqrt(math.log(2)))
    assert result.decimals["barrier"] == "0"
    assert any("within" in note for note in result.notes)


def test_the_threshold_is_where_the_series_starts_to_converge():
    result = data_bound([[0], [1], [2]], sigma=1 / math.sqrt(math.log(4 / 3)))
    assert result.norm_b == pytest.approx(1.5)
    assert 1 + 3 * result.spectral_threshold == pytest.approx(1.2306, abs=1e-4)


@pytest.mark.parametrize("points", [RANDOM.normal(size=(600, 3)), np.arange(600.0)[:, None]])
def test_lanczos_agrees_with_a_full_decomposition(points):
    top = np.linalg.eigvalsh(numeric.kernel_matrix(points, 1))[-1]
    assert rounds_to((top - 2) / 600, data_bound(points, sigma=1).decimals["spectral_threshold"])


@pytest.mark.parametrize("lam", [1e-9, 0.01, 0.5, 1e6])
def test_the_gaps_are_those_of_an_exact_solve(lam):
    result = data_bound(X, Y, sigma=1.5, lams=[lam])
    (gap,), m = result.gaps, len(X)
    with mpmath.workdps(60):
        K, y, t = exact_kernel(X, 1.5), mpmath.matrix(Y.tolist()), mpmath.mpf(lam) * m
        c, b = mpmath.lu_solve(K + t * mpmath.eye(m), y), mpmath.mnorm(K, "inf") - 1
        difference = c - y / (1 + t)
        squares = [float(value**2) for value in K * difference]
        assert gap.coefficients == pytest.approx(float(mpmath.norm(difference, "inf")), rel=6e-4, abs=0)
        assert gap.opposite_signs == sum(p * q < 0 for p, q in zip(K * y, K * c, strict=True))
    assert (gap.mean_square, gap.largest_square) == pytest.approx((np.mean(squares), max(squares)), 6e-4, 0)
    assert gap.largest_square <= gap.gap_spectral
    if lam > result.barrier:
        assert gap.lemma_2 == pytest.approx(float(b / ((1 + t) * (1 + t - b))), rel=6e-4, abs=0)
        assert gap.coefficients <= gap.lemma_2 and gap.gap_spectral <= gap.D
    else:
        assert gap.lemma_2 is None and gap.D is None


def test_a_small_lambda_on_many_points_agrees_with_the_estimator():
    points, y = RANDOM.normal(size=(300, 2)), RANDOM.choice([-1.0, 1.0], 300)
    c = numeric.RLS(sigma=1, lam=1e-8).fit(points, y).dual_coef_
    (gap,) = data_bound(points, y, sigma=1, lams=1e-8).gaps
    assert gap.coefficients == pytest.approx(np.abs(c - y).max(), rel=6e-4)


def test_signs_can_differ_above_the_barrier():
    result = data_bound([[0], [1], [2]], [1, -1, 1], sigma=1 / math.sqrt(math.log(5 / 3)), lams=[1 / 3])
    assert result.gaps[0].D is not None and result.gaps[0].opposite_signs == 1


def test_labels_may_have_any_names_classes_or_real_values():
    def gaps(y):
        return data_bound(X, y, sigma=1).gaps

    assert gaps(Y) == gaps(np.where(Y > 0, "yes", "no")) == gaps(Y > 0) == gaps([5, 0, 0, 7, 0, 0] * 2)
    assert gaps(Y) != gaps(Y[::-1])
    assert gaps(X[:, 0] * 64) == gaps(X[:, 0] * 8)


def test_without_a_it_says_why_and_with_a_it_measures_at_lambda_sharp():
    without, given = data_bound(X, Y, sigma=1), data_bound(X, Y, sigma=1, a=1)
    assert without.lambda_sharp is None and "lambda_sharp" not in without.as_dict()
    assert "f_ρ" in str(without)
    assert given.gaps[-1].lam == given.lambda_sharp == float(given.as_dict()["lambda_sharp"])
    assert json.dumps(given.as_dict(), allow_nan=False) and "Lemma 1" in given._repr_html_()


def test_what_needs_the_whole_matrix_is_skipped_with_a_reason():
    result = data_bound(X, Y, sigma=1, max_gigabytes=1e-6)
    assert (result.spectral_threshold, result.gaps) == (None, ())
    assert result.norm_b == data_bound(X, sigma=1).norm_b
    assert any("12 × 12" in note for note in result.notes)


def test_the_extremes_of_the_norm():
    assert data_bound([[3.0]], sigma=1, a=1).barrier == -1
    assert data_bound(np.zeros((5, 2)), sigma=1, a=1).norm_b == 4
    assert any("counts as 0" in note for note in data_bound([[0], [99]], [0, 1], sigma=1).notes)


@pytest.mark.parametrize(
    "options",
    [
        {"sigma": 0},
        {"a": -1},
        {"delta": 2},
        {"y": Y[1:]},
        {"y": Y * np.nan},
        {"lams": [1]},
        {"y": Y, "lams": [0]},
    ],
)
def test_bad_input_is_refused_before_the_long_part(options):
    with pytest.raises(InputError):
        data_bound(X, **{"sigma": 1} | options, progress=lambda *_: pytest.fail("the sum had started"))


def test_a_norm_that_counts_as_zero_leaves_no_gap_above_its_bound():
    found = data_bound([[0], [26.2]], ["a", "b"], sigma=1)
    assert {(gap.coefficients, gap.lemma_2) for gap in found.gaps} == {(0, 0)}


def test_sigma_may_be_a_fraction_like_the_other_inputs():
    assert data_bound([[0], [1]], sigma="1/2").norm_b == pytest.approx(math.exp(-4))
