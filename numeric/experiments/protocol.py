"""One run of the paper's experiment: split the data, tune four classifiers, and test them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import psutil
from joblib import cpu_count

from numeric.bounds.arrays import evaluate
from numeric.estimators.knn import KNNClassifier
from numeric.estimators.parzen import ParzenClassifierCV
from numeric.estimators.rls import RLSClassifier, RLSClassifierCV
from numeric.estimators.selection import Split, best
from numeric.experiments import svm
from numeric.experiments.outcomes import Trial
from numeric.kernels.inputs import Floats, Indices, whole
from numeric.kernels.norm import norm_b
from numeric.runs import Progress, random_stream, run_all
from theory.bound import terms
from theory.errors import InputError

TRAINING_SHARE = 0.6
FOLDS = 10
MAX_REPEATS = 10_000
# The σ are these multiples of √n, where n is the number of attributes.
WIDTHS = 2.0 ** np.arange(-4, 3.5, 0.5)
SVM_WIDTHS = 2.0 ** np.arange(-3, 4)
LAMBDAS = 10.0 ** np.arange(-6, 1.5, 0.5)
COSTS = 10.0 ** np.arange(-1, 4)
MATRICES = 10
"""About how many kernel matrices one run holds at a time."""


@dataclass(frozen=True, eq=False)
class Problem:
    """Points, and classes numbered from 0."""

    X: Floats
    y: Indices
    attributes: int
    rescaled: np.ndarray | None = None
    """The columns to standardise on each training part. None if that was done on the whole set."""
    stratified: bool = False
    noise: int = 0
    """How many columns of standard normal noise each run adds."""


def standardised(X: Floats, reference: Floats) -> Floats:
    """X in the units that give `reference` mean 0 and variance 1. Where that is constant, X becomes 0."""
    origin, spread = reference.min(axis=0), np.ptp(reference, axis=0)
    unit = np.where(spread > 0, spread, np.inf)  # Dividing by it first keeps the squares in range.
    scaled = (reference - origin) / unit
    return ((X - origin) / unit - scaled.mean(axis=0)) / np.where(spread > 0, scaled.std(axis=0), 1)


def divide(problem: Problem, seed: int, repeat: int) -> tuple[Floats, Indices, Floats, Indices, list[Split]]:
    """The training points and classes, the test points and classes, and the folds of the training part."""
    X, y, random = problem.X, problem.y, random_stream(seed, repeat)
    order = random.permutation(len(y))
    groups = [order[y[order] == code] for code in np.unique(y)] if problem.stratified else [order]
    train = np.concatenate([group[: round(TRAINING_SHARE * len(group))] for group in groups])
    test = np.setdiff1d(order, train)
    if problem.rescaled is not None:
        X = np.where(problem.rescaled, standardised(X, X[train]), X)
    X = np.hstack([X, random.standard_normal((len(y), problem.noise))])

    # Dealing the rows out class by class gives every fold its share of each.
    train = train[np.argsort(y[train], kind="stable")]
    dealt = np.arange(len(train)) % FOLDS
    folds = [(np.flatnonzero(dealt != fold), np.flatnonzero(dealt == fold)) for fold in np.unique(dealt)]
    return X[train], y[train], X[test], y[test], folds


def run_trial(problem: Problem, seed: int, repeat: int) -> Trial:
    X, y, queries, truth, folds = divide(problem, seed, repeat)
    radius = np.sqrt(problem.attributes + problem.noise)
    sigmas = radius * WIDTHS
    parzen = ParzenClassifierCV(sigmas, cv=folds).fit(X, y)
    rls = RLSClassifierCV(sigmas, LAMBDAS, cv=folds).fit(X, y)
    svm_sigma, cost = svm.choose(X, y, folds, (radius * SVM_WIDTHS).tolist(), COSTS.tolist())

    barriers = evaluate(terms.barrier, {"b": np.array([norm_b(X, sigma) for sigma in sigmas]), "m": len(y)})
    row, column = best(np.where(barriers[:, None] < LAMBDAS, rls.cv_errors_, np.nan))
    held = RLSClassifier(sigmas[row], LAMBDAS[column]).fit(X, y)

    def error(predictions: Indices) -> float:
        return float(np.mean(predictions != truth))

    return Trial(
        errors={
            "3nn": error(KNNClassifier(k=3).fit(X, y).predict(queries)),
            "parzen": error(parzen.predict(queries)),
            "rls": error(rls.predict(queries)),
            "svm": error(svm.classify(X, y, queries, svm_sigma, cost)),
        },
        sigmas={"parzen": parzen.sigma_, "rls": rls.sigma_, "svm": svm_sigma},
        lam=rls.lam_,
        cost=cost,
        barrier=float(barriers[np.searchsorted(sigmas, rls.sigma_)]),
        rls_above_barrier=error(held.predict(queries)),
    )


def run_trials(
    problems: Sequence[Problem],
    seed: int,
    repeats: int,
    jobs: int | None,
    scheduler: str | None,
    progress: Progress | None,
) -> list[tuple[Trial, ...]]:
    """Each problem's trials. They do not depend on which other problems run with it."""
    seed, repeats = whole(seed, "seed", least=0), whole(repeats, "repeats")
    if repeats > MAX_REPEATS:
        raise InputError(f"{repeats:,} repeats are past the limit of {MAX_REPEATS:,}. Use several seeds.")
    # The largest go first, so that no core is left with a long run at the end.
    by_size = sorted(range(len(problems)), key=lambda index: -len(problems[index].y))
    if jobs is None and scheduler is None and problems:
        each = 8 * MATRICES * (TRAINING_SHARE * len(problems[by_size[0]].y)) ** 2
        jobs = max(1, min(cpu_count(), int(psutil.virtual_memory().available / each)))
    work = [(problems[index], seed, repeat) for index in by_size for repeat in range(repeats)]
    trials = run_all(_run, work, jobs=jobs, scheduler=scheduler, progress=progress)
    starts = (repeats * by_size.index(index) for index in range(len(problems)))
    return [tuple(trials[start : start + repeats]) for start in starts]


def _run(work: tuple[Problem, int, int]) -> Trial:
    return run_trial(*work)
