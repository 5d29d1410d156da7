"""The paper's comparison on the user's own data."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from numeric.data.cells import counted, listed, quoted
from numeric.data.dataset import Dataset, as_labels, class_name, one_hot
from numeric.experiments.outcomes import METHODS, Report, Trial, figure, method_row
from numeric.experiments.protocol import FOLDS, Problem, run_trials
from numeric.kernels.inputs import Indices, as_points, whole
from numeric.runs import Progress, random_stream
from numeric.tables import Rows
from theory.errors import InputError

MIN_ROWS, MAX_ROWS = 10, 10_000
MAX_CLASSES = 100
SMALLEST_CLASS = 3
"""A class of this size has a training row in every fold, and a test row."""


@dataclass(frozen=True, repr=False)
class Comparison(Report):
    name: str
    trials: tuple[Trial, ...]
    seed: int
    baseline: float
    """The error of always choosing the commonest class."""
    remarks: tuple[str, ...] = ()
    data: Dataset | None = None

    def rows(self) -> Rows:
        return [method_row(self.name, method, self.trials) for method in METHODS]

    def summary(self) -> Rows:
        return [{"method": row["method"], "error": figure(row["mean"], row["sd"])} for row in self.rows()]

    def notes(self) -> list[str]:
        rls = method_row(self.name, "rls", self.trials)
        return [
            f"Test error, mean ± deviation over {counted(len(self.trials), 'split')}, seed {self.seed}. "
            f"Always choosing the commonest class would give {figure(self.baseline)}.",
            f"RLS chose a mean λ of {rls['lambda']:.3g}, where the mean barrier is {rls['barrier']:.3g}.",
            *([] if self.data is None else self.data.account()),
            *self.remarks,
        ]

    def as_dict(self) -> dict[str, object]:
        read = {} if self.data is None else {"data": self.data.as_dict()}
        return super().as_dict() | {"seed": self.seed, "baseline": self.baseline} | read


def compare(
    X: ArrayLike | pd.DataFrame | Dataset,
    y: ArrayLike | None = None,
    *,
    seed: int = 0,
    repeats: int = 10,
    sample: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """The test errors of 3-NN, Parzen, RLS and an SVM, over `repeats` stratified 60/40 splits.

    X is a matrix, a data frame, or what `read_table` returns, which brings its own labels. Numbers are
    standardised on each training part, and text is one-hot coded. `sample` keeps that many random rows.
    Results depend on `seed` alone, not on `jobs` (all cores by default) or on a Dask `scheduler`.
    """
    data = X if isinstance(X, Dataset) else None
    features = X.features if isinstance(X, Dataset) else _as_frame(X)
    if y is None and (data is None or (y := data.y) is None):
        raise InputError("a comparison needs classes. Give y, or name the label's column.")
    labels, remarks = as_labels(y, len(features)), []
    if sample is not None and whole(sample, "sample") < len(labels):
        chosen = np.sort(random_stream(seed).choice(len(labels), sample, replace=False))
        remarks.append(f"Used a random {sample:,} of the {len(labels):,} rows.")
        features, labels = features.iloc[chosen], labels.iloc[chosen]
    if len(labels) < MIN_ROWS:
        raise InputError(
            f"{counted(len(labels), 'row')} cannot be split and tuned on. Give {MIN_ROWS} or more."
        )
    if len(labels) > MAX_ROWS:
        raise InputError(
            f"{len(labels):,} rows are past the limit of {MAX_ROWS:,}: tuning RLS takes time in the cube of "
            "their number. Use some of them, as with --sample 2000."
        )
    codes = _classes(labels, remarks)
    features = features.loc[:, (features.nunique() > 1).to_numpy()]
    if features.empty:
        raise InputError("every feature is constant, so there is nothing to learn from. Add one that varies.")
    points, indicators = one_hot(features)
    problem = Problem(as_points(points), codes, features.shape[1], rescaled=~indicators, stratified=True)
    (trials,) = run_trials([problem], seed, repeats, jobs, scheduler, progress)
    baseline = float(1 - np.bincount(codes).max() / len(codes))
    return Comparison(
        "data" if data is None else data.name, trials, int(seed), baseline, tuple(remarks), data
    )


def _as_frame(X: ArrayLike | pd.DataFrame) -> pd.DataFrame:
    if not isinstance(X, pd.DataFrame):
        return pd.DataFrame(as_points(X))
    if (gaps := np.argwhere(X.isna().to_numpy())).size:
        row, column = gaps[0]
        raise InputError(
            f"X lacks a value at position {row} of column {quoted(str(X.columns[column]))}. Drop or fill it."
        )
    frame = X.infer_objects()
    if (odd := frame.select_dtypes(["datetime", "datetimetz", "timedelta", "complex"]).columns).size:
        raise InputError(
            f"column {quoted(str(odd[0]))} holds times or complex numbers. Make them real, or drop it."
        )
    return frame


def _classes(labels: pd.Series, remarks: list[str]) -> Indices:
    """Classes are numbered as they first appear, so that their names do not affect the result."""
    codes, names = pd.factorize(labels)
    sizes = np.bincount(codes)
    if len(names) > min(MAX_CLASSES, len(codes) / 2):
        raise InputError(
            f"the label has {len(names):,} values in {len(codes):,} rows, too many for classes (the limit is "
            f"{MAX_CLASSES}, and half the rows). Name a column of classes with --label."
        )
    counts = [f"{class_name(name)} ({size:,})" for name, size in zip(names, sizes, strict=True)]
    if np.sum(sizes >= SMALLEST_CLASS) < 2:
        raise InputError(
            f"a comparison needs two classes of {SMALLEST_CLASS} rows or more, and the label has "
            f"{listed(counts)}. Add rows, or name another column with --label."
        )
    if rare := [count for count, size in zip(counts, sizes, strict=True) if size < FOLDS]:
        remarks.append(f"These classes have too few rows to be learnt well, or are misspelt: {listed(rare)}.")
    return codes
