"""`simulate` against fitting the same samples with scikit-learn and integrating the errors."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel

import numeric
from benchmarks.harness import Row, best_time, command_time
from numeric.runs import random_stream

ANGLES = np.linspace(-np.pi, np.pi, 128, endpoint=False)


def on_circle(angles: np.ndarray) -> np.ndarray:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def ours(problem: numeric.Problem, m: int, repeats: int) -> list[float]:
    found = numeric.simulate(problem, m=m, repeats=repeats, jobs=1)
    return [found[name][0].error for name in ("rls", "rls_tight", "D")]


def theirs(problem: numeric.Problem, m: int, repeats: int) -> list[float]:
    tight, errors = float(numeric.solve(m=m, norm_b=0, a=problem.a).lambda_tight), []
    for run in range(repeats):
        angles, _, y = problem.draw(m, random_stream(0, m, run))
        X = on_circle(angles)
        K, between = rbf_kernel(X, gamma=1), rbf_kernel(on_circle(ANGLES), X, gamma=1)
        best = numeric.solve(m=m, norm_b=K.sum(axis=1).max() - 1, a=problem.a)
        lams = [float(best.lambda_star), tight, float(best.lambda_sharp)]
        fits = [KernelRidge(m * lam, kernel="precomputed").fit(K, y).predict(between) for lam in lams]
        others = [np.cos(ANGLES), np.cos(ANGLES), between @ y / (1 + m * lams[2])]
        errors.append(np.mean(np.subtract(fits, others) ** 2, axis=1))
    return list(np.mean(errors, axis=0))


def run() -> Iterator[Row]:
    problem = numeric.circle_problem()
    for m, repeats in ((30, 500), (300, 100), (2000, 4)):
        np.testing.assert_allclose(ours(problem, m, repeats), theirs(problem, m, repeats), rtol=1e-8)
        yield Row(
            f"`simulate`, {repeats} samples of {m:,}, one process",
            best_time(partial(ours, problem, m, repeats)),
            "`KernelRidge` and quadrature",
            best_time(partial(theirs, problem, m, repeats)),
            "2×",
        )
    yield Row("`parzen simulate`", command_time("parzen", "simulate"), target="seconds")
