"""Table 1 against the same protocol through GridSearchCV, and reading a large file against pandas.

The data come from the folder in PARZEN_DATA_DIR, or else from OpenML.
"""

import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import numeric
from benchmarks.harness import Row, best_time
from numeric.experiments import protocol
from numeric.experiments.catalogue import SOURCES
from numeric.experiments.loading import load_problems


class PlainParzen(ClassifierMixin, BaseEstimator):
    def __init__(self, gamma: float = 1.0) -> None:
        self.gamma = gamma

    def fit(self, X: np.ndarray, y: np.ndarray) -> "PlainParzen":
        self.classes_, self.points_, self.signs_ = np.unique(y), X, 2 * y - 1
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return (rbf_kernel(X, self.points_, gamma=self.gamma) @ self.signs_ > 0).astype(int)


class PlainRLS(ClassifierMixin, BaseEstimator):
    def __init__(self, gamma: float = 1.0, lam: float = 1.0) -> None:
        self.gamma, self.lam = gamma, lam

    def fit(self, X: np.ndarray, y: np.ndarray) -> "PlainRLS":
        self.classes_ = np.unique(y)
        self.ridge_ = KernelRidge(alpha=self.lam * len(y), kernel="rbf", gamma=self.gamma).fit(X, 2 * y - 1)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return (self.ridge_.predict(X) > 0).astype(int)


def accuracy(model: BaseEstimator, X: np.ndarray, y: np.ndarray) -> float:
    """Quicker than scikit-learn's own scorer, which checks its input on every fold."""
    return float(np.mean(model.predict(X) == y))


def by_grid_search(problem: protocol.Problem) -> dict[str, float]:
    """The first split of seed 0, with our folds and grids."""
    X, y, queries, truth, folds = protocol.divide(problem, 0, 0)

    def tuned(model: BaseEstimator, widths: np.ndarray, **others: np.ndarray) -> GridSearchCV:
        grid = [{"gamma": [1 / (problem.attributes * width**2)], **others} for width in widths]
        return GridSearchCV(model, grid, cv=folds, scoring=accuracy, n_jobs=-1)

    models = {
        "3nn": KNeighborsClassifier(3),
        "parzen": tuned(PlainParzen(), protocol.WIDTHS),
        "rls": tuned(PlainRLS(), protocol.WIDTHS, lam=protocol.LAMBDAS),
        "svm": tuned(SVC(), protocol.SVM_WIDTHS, C=protocol.COSTS),
    }
    return {name: float(np.mean(model.fit(X, y).predict(queries) != truth)) for name, model in models.items()}


def table_rows(folder: str | None) -> Iterator[Row]:
    problems = load_problems(list(SOURCES), folder)
    start = time.perf_counter()
    whole = numeric.table1(data_dir=folder)
    note = f"{4 * len(SOURCES) - len(whole.misses)} of {4 * len(SOURCES)} cells agree with the paper"
    yield Row("Table 1, all 10 splits", time.perf_counter() - start, target="about 90 s", note=note)

    ours = best_time(lambda: numeric.table1(data_dir=folder, repeats=1), repeats=1)
    start = time.perf_counter()
    errors = [by_grid_search(problem) for problem in problems]
    theirs = time.perf_counter() - start
    # The two break ties between neighbours, and between settings, in different ways.
    apart = np.array(
        [
            abs(error - whole.trials[name][0].errors[method])
            for name, found in zip(SOURCES, errors, strict=True)
            for method, error in found.items()
        ]
    )
    if apart.mean() > 0.003:
        raise RuntimeError(f"GridSearchCV's errors differ from ours by {apart.mean():.4f} on average")
    note = (
        f"{np.sum(apart == 0)} of {len(apart)} errors are equal; the rest differ by at most {apart.max():.3f}"
    )
    yield Row("Table 1, 1 of its 10 splits on both sides", ours, "GridSearchCV", theirs, "5×", note)


def reading_row() -> Row:
    points = np.random.default_rng(0).normal(size=(200_000, 10))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "points.csv")
        pd.DataFrame(points, columns=list("abcdefghij")).to_csv(file, index=False)
        if not np.array_equal(numeric.read_table(file).X, points):
            raise RuntimeError("the file did not come back as it was written")
        ours = best_time(lambda: numeric.read_table(file))
        theirs = best_time(lambda: pd.read_csv(file))
    return Row(
        "read 200,000 × 10 from CSV",
        ours,
        "pandas.read_csv",
        theirs,
        note="ours converts each cell in Python, to name faults and mixed notations",
    )


def run() -> Iterator[Row]:
    yield reading_row()
    yield from table_rows(os.environ.get("PARZEN_DATA_DIR"))
