import numpy as np
import pytest
from hypothesis import Phase, find, given, settings

from proofs_check import strategies
from theory.errors import InputError

seeded = settings(derandomize=True, deadline=None, database=None, phases=[Phase.generate])


def barrier(problem):
    fit = problem.exact()
    return (fit.b - 1) / fit.m


@seeded
@given(strategies.problems())
def test_a_problem_is_gaussian_and_exactly_above_the_barrier(problem):
    points = problem.points
    expected = np.exp(-np.square((points[:, None] - points) / problem.sigma).sum(axis=-1))
    assert pytest.approx(expected) == problem.K
    assert (problem.K == problem.K.T).all()
    assert set(problem.y) <= {1, -1} and len(problem.y) == len(points)
    assert problem.exact().lam > max(barrier(problem), 0)


HARD_CASES = {
    "one point": lambda p: len(p.K) == 1,
    "repeated points": lambda p: 1 < len(np.unique(p.points, axis=0)) < len(p.K),
    "K is the identity": lambda p: len(p.K) > 2 and (np.eye(len(p.K)) == p.K).all(),
    "K is all but ones": lambda p: np.ptp(p.points[:, 0]) > 1 and p.K.min() > 1 - 1e-8,
    "K is neither": lambda p: ((p.K > 0.1) & (p.K < 0.9)).any(),
    "just above the barrier": lambda p: barrier(p) > 0 and p.lam - float(barrier(p)) < 1e-9,
    "negative lambda": lambda p: p.lam < 0,
}


@pytest.mark.parametrize("name", HARD_CASES)
def test_a_hard_case_comes_up_in_a_short_run(name):
    assert HARD_CASES[name](find(strategies.problems(positive=False), HARD_CASES[name], settings=seeded))


@settings(seeded, max_examples=10)
@given(strategies.kernel_matrices(min_size=20, max_size=25, max_dimension=1))
def test_sizes_are_kept(K):
    assert 20 <= len(K) <= 25


@pytest.mark.parametrize("sizes", [{"min_size": 0}, {"min_size": 5, "max_size": 4}, {"max_dimension": 0}])
@pytest.mark.parametrize("strategy", [strategies.kernel_matrices, strategies.problems])
def test_impossible_sizes_are_refused_at_once(strategy, sizes):
    with pytest.raises(InputError, match="min_size"):
        strategy(**sizes)
