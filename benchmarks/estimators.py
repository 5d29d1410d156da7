"""Densities, ‖B‖, RLS and k-NN against SciPy, scikit-learn and himalaya."""

import math
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import psutil
from himalaya.kernel_ridge import KernelRidgeCV
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import gaussian_kde
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neighbors import KernelDensity, KNeighborsClassifier
from threadpoolctl import threadpool_limits

import numeric
from benchmarks.harness import Row, best_time
from numeric.kernels.inputs import Floats

# Rows of rbf_kernel at a time: enough to hide the cost of a call, and few enough to stay in the cache.
CHUNK = 200


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    """The best time of a job, and its answer."""
    answers = []
    return best_time(lambda: answers.append(job()), patience=2), answers[-1]


def cloud(rows: int, dimension: int, seed: int = 0) -> Floats:
    return np.random.default_rng(seed).normal(size=(rows, dimension))


def noisy_labels(X: Floats) -> Floats:
    return np.where(np.sin(2 * X[:, 0]) + X[:, 1] + cloud(len(X), 1, seed=9)[:, 0] / 2 > 0, 1.0, -1.0)


def rbf_sums(queries: Floats, X: Floats, gamma: float) -> Floats:
    chunks = np.array_split(queries, len(queries) // CHUNK)
    return np.concatenate([rbf_kernel(chunk, X, gamma=gamma).sum(axis=1) for chunk in chunks])


def density(dimension: int, n: int = 10_000) -> Iterator[Row]:
    # SciPy's window has the data's covariance, so only on whitened data is it the same estimator.
    X, queries = cloud(n, dimension), cloud(n, dimension, seed=1)
    X = X @ np.linalg.inv(np.linalg.cholesky(np.cov(X.T))).T
    h = n ** (-1 / (dimension + 4))
    log_scale = math.log(n) + dimension * math.log(2 * math.pi * h * h) / 2
    ours, expected = timed(lambda: numeric.ParzenDensity(h).fit(X).score_samples(queries))
    peers = {
        "gaussian_kde": ("5×", lambda: np.log(gaussian_kde(X.T, h)(queries.T))),
        "KernelDensity": ("20×", lambda: KernelDensity(bandwidth=h).fit(X).score_samples(queries)),
        "summed rbf_kernel": ("2×", lambda: np.log(rbf_sums(queries, X, 0.5 / h**2)) - log_scale),
    }
    for peer, (target, job) in peers.items():
        theirs, answer = timed(job)
        # KernelDensity loses digits in the tails, so its misses are counted; the others must agree.
        wrong = np.abs(answer - expected) > 1e-6
        assert peer == "KernelDensity" or not wrong.any()
        note = f"the peer is off by over 1e-6 on {wrong.sum():,} queries" if wrong.any() else ""
        yield Row(f"Gaussian density, {n:,} × {n:,}, d = {dimension}", ours, peer, theirs, target, note)


def compact_density(n: int = 50_000, h: float = 0.2) -> Row:
    X, queries = cloud(n, 2), cloud(n, 2, seed=1)
    ours, expected = timed(lambda: numeric.ParzenDensity(h, "epanechnikov").fit(X).score_samples(queries))
    theirs, answer = timed(
        lambda: KernelDensity(bandwidth=h, kernel="epanechnikov").fit(X).score_samples(queries)
    )
    assert_allclose(np.exp(answer), np.exp(expected), atol=1e-9)
    return Row(f"Epanechnikov density, {n:,} × {n:,}, d = 2", ours, "KernelDensity", theirs)


def norm(m: int = 20_000, sigma: float = 3.0) -> Row:
    X = cloud(m, 10)
    ours, expected = timed(lambda: numeric.norm_b(X, sigma))
    theirs, answer = timed(lambda: rbf_sums(X, X, sigma**-2).max() - 1)
    assert_allclose(answer, expected, rtol=1e-10)
    return Row(f"‖B‖, {m:,} points, d = 10", ours, "chunked rbf_kernel", theirs, "10×")


def norm_memory(m: int = 200_000) -> Row:
    """In a process of its own, sampled from outside, so that the peak is this job's."""
    code = f"import numpy, numeric; numeric.norm_b(numpy.random.default_rng(0).normal(size=({m}, 10)), 3)"
    start, peak = time.perf_counter(), 0
    with subprocess.Popen([sys.executable, "-c", code]) as child:
        watched = psutil.Process(child.pid)
        while child.poll() is None:
            peak = max(peak, watched.memory_info().rss)
            time.sleep(0.02)
    assert child.returncode == 0
    seconds = time.perf_counter() - start
    return Row(f"‖B‖, {m:,} points, d = 10", seconds, target="under 500 MB", note=f"peak {peak / 1e6:.0f} MB")


def rls_grid(m: int = 460, folds: int = 10) -> Iterator[Row]:
    X = cloud(m, 8)
    y, cv = noisy_labels(X), KFold(folds)
    sigmas, lams = math.sqrt(8) * 2.0 ** np.arange(-4, 4), np.logspace(-6, 0, 13)
    gammas, alphas = sigmas**-2, lams * (m - m // folds)

    def grid_search() -> Floats:
        # GridSearchCV varies the last name, gamma, fastest.
        grid = {"alpha": alphas, "gamma": gammas}
        search = GridSearchCV(KernelRidge(kernel="rbf"), grid, cv=cv, scoring="neg_mean_squared_error")
        return -search.fit(X, y).cv_results_["mean_test_score"].reshape(len(lams), -1).T

    def himalaya() -> Floats:
        models = [KernelRidgeCV(alphas, "rbf", {"gamma": gamma}, cv=cv, warn=False) for gamma in gammas]
        # It keeps only the best λ's score for each σ.
        return -np.ravel([model.fit(X, y).cv_scores_ for model in models])

    job = f"RLS, {len(sigmas)} σ × {len(lams)} λ, {folds} folds, m = {m}"
    ours, errors = timed(lambda: numeric.RLSCV(sigmas, lams, cv).fit(X, y).cv_errors_)
    # On matrices this small, BLAS's threads slow both peers down, most of all on a busy machine.
    theirs, answer = timed(threadpool_limits.wrap(limits=1)(grid_search))
    assert_allclose(answer, errors, rtol=1e-7)
    yield Row(job, ours, "GridSearchCV(KernelRidge)", theirs, "15×")
    theirs, answer = timed(threadpool_limits.wrap(limits=1)(himalaya))
    assert_allclose(answer, errors.min(axis=1), rtol=1e-7)
    yield Row(job, ours, "himalaya", theirs, "5×")


def knn_prediction(m: int, n: int, dimension: int, p: float = 2) -> Row:
    X, queries = cloud(m, dimension), cloud(n, dimension, seed=1)
    y = noisy_labels(X)
    model, peer = numeric.KNNClassifier(5, p).fit(X, y), KNeighborsClassifier(5, p=p, n_jobs=-1).fit(X, y)
    ours, expected = timed(lambda: model.predict(queries))
    theirs, answer = timed(lambda: peer.predict(queries))
    assert_array_equal(answer, expected)
    return Row(
        f"5-NN, {n:,} queries, {m:,} points, d = {dimension}, p = {p}",
        ours,
        "KNeighborsClassifier",
        theirs,
        "1×",
    )


def knn_choice(m: int, dimension: int) -> Row:
    X, ks = cloud(m, dimension), list(range(1, 40, 2))
    y = noisy_labels(X)
    ours, errors = timed(lambda: numeric.KNNClassifierCV(ks, cv=10).fit(X, y).cv_errors_)
    theirs, search = timed(lambda: GridSearchCV(KNeighborsClassifier(), {"n_neighbors": ks}, cv=10).fit(X, y))
    assert_allclose(1 - search.cv_results_["mean_test_score"], errors)
    return Row(
        f"Choosing among {len(ks)} k, 10 folds, m = {m:,}, d = {dimension}",
        ours,
        "GridSearchCV",
        theirs,
        "10×",
    )


def run() -> Iterator[Row]:
    for dimension in (2, 10, 60):
        yield from density(dimension)
    yield compact_density()
    yield norm()
    yield norm_memory()
    yield from rls_grid()
    yield knn_prediction(500, 200, 8)
    yield knn_prediction(100_000, 100_000, 3)
    yield knn_prediction(20_000, 10_000, 10)
    yield knn_prediction(20_000, 10_000, 60)
    yield knn_prediction(10_000, 2_000, 30, p=1)
    yield knn_choice(5_000, 4)
    yield knn_choice(5_000, 30)
