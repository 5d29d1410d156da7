import math

import numpy as np
import pytest
from scipy.special import ive

from numeric import circle_problem, finite_problem, gaussian_problem
from theory import InputError


def test_the_three_examples_have_their_closed_forms():
    assert circle_problem().a == pytest.approx(0.5 / math.sqrt(ive(1, 2)), rel=1e-14)
    assert gaussian_problem().a == pytest.approx(2 * math.e / 3**1.5, rel=1e-14)
    assert finite_problem().a == pytest.approx(0.25 * math.sqrt(2 / (1 - 1 / math.e)), rel=1e-14)


@pytest.mark.parametrize(
    ("build", "target"),
    [
        (circle_problem, "x*y"),
        (circle_problem, "cos(θ + 1)^3"),
        (circle_problem, "exp(x - 1)*sin(2*theta)"),
        (circle_problem, "sin(x + y/2)"),
        (gaussian_problem, "1/2"),
        (gaussian_problem, "sin(2*x + 1)"),
        (gaussian_problem, "x^3*exp(-x^2) - exp(-(x - 1)^2/2)/2"),
    ],
)
def test_the_series_for_a_agrees_with_quadrature(build, target):
    problem = build(target, sigma=0.8)
    assert problem.a == pytest.approx(
        np.sum(problem.coefficients**2 / np.sqrt(problem.eigenvalues)), rel=1e-7
    )


def test_a_counts_eigenfunctions_that_floats_would_drop():
    true = 0.125 / math.sqrt(ive(1, 2)) + 0.5e-18 / math.sqrt(ive(40, 2))
    assert circle_problem("x/2 + 1e-9*cos(40*theta)").a == pytest.approx(true, rel=1e-12)


@pytest.mark.parametrize(
    ("build", "infinite", "finite"),
    [
        (circle_problem, "sign(cos(theta))", "cos(theta)"),
        (circle_problem, "x/abs(x)", "x/abs(-2)"),
        (circle_problem, "max(x, y)", "(x + y)/2"),
        (circle_problem, "tanh(x/9)", "sinh(x/9)"),
        (circle_problem, "1/(2 + x)", "2^x/2"),
        (circle_problem, "cos(theta/2)", "cos(2*theta)"),
        (circle_problem, "exp(cos(5*theta) - 1)", "exp(cos(3*theta) - 1)"),
        (circle_problem, "exp(0.26*cos(4*theta) - 1)^2", "exp(0.2*cos(4*theta) - 1)^2"),
        (circle_problem, "x/2 + 1e-12*abs(y)", "x/2 + 1e-12*y"),
        (gaussian_problem, "exp(-5*x^2)", "exp(-3*x^2)"),
        (gaussian_problem, "exp(-x^4)", "exp(-x^2)"),
        (gaussian_problem, "1/(1 + x^2)", "cos(x)"),
    ],
)
def test_an_infinite_a_is_never_truncated(build, infinite, finite):
    assert build(infinite).a == math.inf
    assert math.isfinite(build(finite).a)


@pytest.mark.parametrize("target", ["abs(2 + x)/3", "tanh(x)*cosh(x)/2", "sqrt(x^2 + y^2)"])
def test_a_disguised_smooth_target_is_never_called_infinite(target):
    assert circle_problem(target).a != math.inf


def test_eigenvalues_lost_in_rounding_leave_a_undecided():
    assert math.isnan(finite_problem("x/30", sigma=10, points=range(30)).a)
    assert math.isfinite(finite_problem("x/30", sigma=1, points=range(30)).a)


def test_a_jump_is_integrated_to_full_precision():
    problem = circle_problem("sign(cos(theta - 0.3))")
    assert problem.coefficients[1] == pytest.approx(math.sqrt(8) / math.pi * math.cos(0.3), rel=1e-12)
    assert problem.zero_error == pytest.approx(1, rel=1e-12)


def test_the_exact_expected_errors_on_the_circle():
    problem = circle_problem()
    assert problem.best_scale == pytest.approx(4.645, abs=5e-4)
    assert problem.expected_error(1000) == pytest.approx(0.308, abs=5e-4)
    assert problem.expected_error(1000, problem.best_scale) == pytest.approx(0.00397, abs=5e-6)


@pytest.mark.parametrize(
    ("build", "options", "cause"),
    [
        (circle_problem, {"target": "2*x"}, "between −1 and 1"),
        (circle_problem, {"target": "log(x)"}, "no real value"),
        (circle_problem, {"target": "x - x"}, "a > 0"),
        (circle_problem, {"target": "z"}, "uses z"),
        (circle_problem, {"target": "open(x)"}, "unknown function open"),
        (circle_problem, {"target": "exp(exp(exp(exp(9))))"}, "float can hold"),
        (circle_problem, {"target": "sin(1/theta)"}, "too fast"),
        (circle_problem, {"sigma": 0}, "sigma must be"),
        (circle_problem, {"sigma": 0.001}, "wider kernel"),
        (gaussian_problem, {"target": "x/100"}, "between −1 and 1"),
        (finite_problem, {"points": [0, 0]}, "listed twice"),
        (finite_problem, {"masses": [1, 0]}, "positive"),
        (finite_problem, {"target": [1, 0, 1]}, "2 values"),
        (finite_problem, {"points": [[0, 0], [0, 1]]}, "on a line"),
    ],
)
def test_bad_problems(build, options, cause):
    with pytest.raises(InputError, match=cause):
        build(**options)
