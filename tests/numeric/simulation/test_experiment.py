import math

import numpy as np
import pytest
from scipy.stats import binomtest

import numeric
from numeric.runs import random_stream
from numeric.simulation import experiment, trials
from tests.numeric.test_runs import local_cluster
from theory import InputError

POINTS, MASSES, VALUES = (
    np.array([[0, 0], [1, 0], [0, 2.0]]),
    np.array([0.5, 0.3, 0.2]),
    np.array([0.9, -1, 0.2]),
)


def on_circle(theta):
    return np.column_stack([np.cos(theta), np.sin(theta)])


def circle():
    nodes = (np.arange(4000) + 0.5) * math.tau / 4000
    return (
        numeric.circle_problem("x*y + y/2", 0.7),
        on_circle,
        nodes,
        1 / 4000,
        np.sin(nodes) * (np.cos(nodes) + 0.5),
    )


def gaussian():
    nodes = np.linspace(-20, 20, 4001)
    weights = np.exp(-(nodes**2) / 8) / np.exp(-(nodes**2) / 8).sum()
    return numeric.gaussian_problem("sin(x)", 0.7, tau=2), lambda x: x[:, None], nodes, weights, np.sin(nodes)


def finite():
    return (
        numeric.finite_problem(VALUES, 0.7, POINTS, 10 * MASSES),
        POINTS.__getitem__,
        np.arange(3),
        MASSES,
        VALUES,
    )


@pytest.mark.parametrize("case", [circle, gaussian, finite])
def test_one_run_agrees_with_kernel_matrices_and_quadrature(case, monkeypatch):
    monkeypatch.setattr(trials, "BLOCK", 1)
    problem, place, nodes, weights, target = case()
    m, seed = 300, 5
    positions, counts, votes = problem.draw(m, random_stream(seed, m, 0))
    X = np.repeat(place(positions), counts.astype(int), axis=0)
    y = np.repeat(votes / counts, counts.astype(int))
    K, between = (np.exp(-((Q[:, None] - X) ** 2).sum(axis=2) / 0.49) for Q in (X, place(nodes)))
    best = numeric.solve(m=m, norm_b=K.sum(axis=1).max() - 1, a=problem.a)

    def rls(lam):
        return between @ np.linalg.solve(K + m * float(lam) * np.eye(m), y)

    parzen = between @ y / (1 + m * float(best.lambda_sharp))
    expected = {
        "rls": (rls(best.lambda_star) - target, best.rls),
        "rls_tight": (rls(best.lambda_tight) - target, best.rls_tight),
        "parzen": (parzen - target, best.parzen),
        "parzen_as_printed": (between @ y - target, best.parzen),
        "D": (parzen - rls(best.lambda_sharp), best.D),
        "gap_spectral": (parzen - rls(best.lambda_sharp), best.gap_spectral),
    }
    found = numeric.simulate(problem, m=m, repeats=1, seed=seed, jobs=1)
    for name, (difference, bound) in expected.items():
        (outcome,) = found[name]
        assert outcome.error == pytest.approx(np.sum(weights * difference**2), rel=1e-9, abs=0)
        assert outcome.value == pytest.approx(float(bound), rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("build", "target"),
    [
        (numeric.circle_problem, "cos(theta)"),
        (numeric.circle_problem, "sign(x)"),
        (numeric.gaussian_problem, "sin(x)"),
        (numeric.finite_problem, [0.9, -0.2]),
    ],
)
def test_the_mean_error_is_the_exact_expected_error(build, target):
    problem = build(target)
    (outcome,) = numeric.simulate(problem, m=12, repeats=1200, jobs=1)["parzen_direct_best"]
    assert abs(outcome.error - outcome.expected) < 3.5 * outcome.standard_error
    assert abs(outcome.error - problem.expected_error(24, outcome.scale)) > 3.5 * outcome.standard_error


def test_true_bounds_hold_and_theorem_4_as_printed_fails():
    found = numeric.simulate(m=[1, 1000], repeats=20, jobs=1)
    assert [(one.m, one.bound, one.held) for one in found.outcomes if one.held < 20] == [
        (1000, "parzen_as_printed", 0)
    ]
    values = [found[name][1].value for name in ("parzen", "parzen_direct", "parzen_direct_best")]
    assert values == pytest.approx([26, 0.379, 0.079], rel=0.003)
    assert [one.beats_zero for one in found["parzen_direct"]] == [False, True]


def test_a_finite_domain_reaches_sizes_at_which_the_paper_says_something():
    assert [
        one.beats_zero for one in numeric.simulate("finite", m=[1e6, 1e15], repeats=3, jobs=1)["rls"]
    ] == [False, True]


@pytest.mark.parametrize(("target", "a", "value"), [("sign(x)", "inf", "inf"), ("sqrt(1 + x)/2", None, None)])
def test_without_a_finite_a_the_papers_bounds_get_no_number(target, a, value):
    found = numeric.simulate(numeric.circle_problem(target), m=50, repeats=5, jobs=1).as_dict()
    rows = {row["bound"]: row for row in found["rows"]}
    assert (found["a"], rows["rls"]["value"], rows["rls"]["held"]) == (a, value, None)
    assert rows["parzen_direct"]["held"] == 5


@pytest.mark.parametrize("held", [0, 7, 20])
def test_the_interval_is_clopper_and_pearsons(held):
    assert experiment._interval(held, 20) == pytest.approx(tuple(binomtest(held, 20).proportion_ci()))


def test_results_depend_on_the_seed_alone():
    options = {"m": [5, 3000], "repeats": 3}
    alone = numeric.simulate(jobs=1, **options).outcomes
    assert numeric.simulate(jobs=2, **options).outcomes == alone
    assert numeric.simulate(jobs=1, seed=1, **options).outcomes != alone
    with local_cluster(2) as cluster:
        assert numeric.simulate(scheduler=cluster.scheduler_address, **options).outcomes == alone


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"problem": "square"}, "not a problem"),
        ({"m": []}, "empty"),
        ({"m": 2.5}, "whole"),
        ({"m": 1e9}, "limit"),
        ({"repeats": 0}, "repeats"),
        ({"repeats": 10**8}, "limit"),
        ({"delta": "1e-400"}, "delta"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        numeric.simulate(**options)


def test_a_lambda_too_small_for_floats_is_refused():
    with pytest.raises(InputError, match="ill-conditioned"):
        numeric.simulate(numeric.circle_problem("cos(40*theta)"))
