"""Folds, grids and the choice of the best setting, shared by every estimator that cross-validates."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.model_selection import LeaveOneOut, ShuffleSplit, StratifiedShuffleSplit, check_cv

from numeric.estimators.samples import Sample
from numeric.kernels.inputs import Floats, Indices, magnitude, positive
from numeric.kernels.threads import map_blocks
from theory.errors import InputError

Value = TypeVar("Value", int, float)
Split = tuple[Indices, Indices]


@dataclass(frozen=True)
class Folds:
    """Pairs (train, test) of sorted positions in a `Sample`. Leave-one-out's m pairs are never stored."""

    m: int
    listed: list[Split] | None

    def __iter__(self) -> Iterator[Split]:
        return LeaveOneOut().split(np.empty(self.m)) if self.listed is None else iter(self.listed)

    @property
    def smallest_training_set(self) -> int:
        return self.m - 1 if self.listed is None else min(len(train) for train, _ in self.listed)

    def mean_loss(self, losses: Callable[[Indices, Indices, Indices | None], NDArray[Any]]) -> Floats:
        """The mean over folds of the mean of `losses(train, test, skip)`, of shape (settings, tests).

        Leave-one-out is a single call in which each test point skips itself.
        """
        if self.listed is None:
            everything = np.arange(self.m)
            return losses(everything, everything, everything).mean(axis=1)
        return np.mean(map_blocks(lambda split: losses(*split, None).mean(axis=1), self.listed), axis=0)


def make_folds(cv: Any, sample: Sample, groups: ArrayLike | None, *, stratified: bool) -> Folds:
    """`cv` is "loo", a number of folds, a fraction to hold out, a splitter, or pairs of row numbers."""
    m, positions = len(sample.points), sample.positions
    if m < 2:
        raise InputError("Cross-validation needs at least 2 rows, but X has 1 sample.")
    if groups is not None and isinstance(cv, str | Real | LeaveOneOut):
        raise InputError(f"cv={cv!r} would ignore the groups. Use a splitter such as GroupKFold.")
    if isinstance(cv, LeaveOneOut) or (isinstance(cv, str) and cv == "loo"):
        return Folds(m, None)
    if isinstance(cv, str):
        raise InputError(f'cv must be "loo", a number, a splitter or (train, test) pairs, not {cv!r}.')
    # Splitters see the rows as the caller gave them, and the classes in the order of their names.
    y = (np.argsort(sample.class_codes)[sample.targets] if stratified else sample.targets)[positions]
    if isinstance(cv, float):
        cv = (StratifiedShuffleSplit if stratified else ShuffleSplit)(1, test_size=cv, random_state=0)
    splits = check_cv(cv, y, classifier=stratified).split(sample.points[positions], y, groups)
    try:
        listed = [(np.sort(positions[train]), np.sort(positions[test])) for train, test in splits]
    except IndexError as error:
        raise InputError(f"cv must give pairs of row numbers below {m}: {error}.") from error
    if not listed or not all(len(train) and len(test) for train, test in listed):
        raise InputError("cv gave no folds, or an empty one. If it is a spent generator, pass a list.")
    return Folds(m, listed)


def as_grid(values: Any, name: str, check: Callable[[object, str], Value]) -> NDArray[Any]:
    """The distinct values in increasing order."""
    listed = list(values) if np.iterable(values) and not isinstance(values, str) else [values]
    if not listed:
        raise InputError(f"{name} is empty. Give at least one value, or None for the default grid.")
    return np.unique([check(value, f"Each of {name}") for value in listed])


def standard_deviation(points: Floats) -> float:
    """The root of the mean of the columns' variances, or 0 if all the rows are the same."""
    offsets = points - points[len(points) // 2]
    if (unit := magnitude(offsets)) == 0:
        return 0.0
    return unit * math.sqrt((offsets / unit).var(axis=0, ddof=1).mean())


def sigma_grid(sigmas: Any, points: Floats) -> Floats:
    """The given σ, or half-octaves from 1/64 to 8 times the radius of the data."""
    if sigmas is not None:
        return as_grid(sigmas, "sigmas", positive)
    radius = standard_deviation(points) * math.sqrt(points.shape[1]) or 1.0
    return radius * 2.0 ** np.arange(-6, 3.5, 0.5)


def best(errors: Floats) -> tuple[int, ...]:
    """The first of the least errors. Those that differ only by the rounding of a mean are level."""
    least = np.nanmin(errors)
    first = np.argmax(errors <= least + 1e-13 * abs(least))
    return tuple(int(index) for index in np.unravel_index(first, errors.shape))
