"""Checks on points, parameters and matrix sizes, with messages that name the remedy."""

import math
from numbers import Integral

import numpy as np
import psutil
from numpy.typing import ArrayLike, NDArray

from theory.errors import InputError

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

# Below this, no difference of coordinates and no sum of such differences overflows.
LARGEST_COORDINATE = 1e301


def as_points(X: ArrayLike, name: str = "X") -> Floats:
    """X as a finite float64 array of shape (samples, features)."""
    require_unmasked(X, name)
    try:
        if np.asarray(X).dtype.kind in "cmM":
            raise TypeError("it holds complex numbers or times")
        points = np.asarray(X, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be a dense table of real numbers: {error}.") from error
    if points.ndim != 2 or points.size == 0:
        raise InputError(
            f"{name} has shape {points.shape}, but needs one row for each point and one column for each "
            f"feature, at least one of each. For a single feature, use np.reshape({name}, (-1, 1))."
        )
    if not magnitude(points) <= LARGEST_COORDINATE:
        row, column = np.argwhere(~(np.abs(points) <= LARGEST_COORDINATE))[0]
        raise InputError(
            f"{name}[{row}, {column}] is {points[row, column]}. Coordinates must be finite and at most "
            f"{LARGEST_COORDINATE:g} in size: drop, fill or rescale it."
        )
    return points


def require_unmasked(values: object, name: str) -> None:
    """Converting a masked array would use the values under its mask."""
    if np.ma.is_masked(values):
        raise InputError(f"{name} has masked entries. Drop or fill them.")


def magnitude(values: Floats) -> float:
    """The largest absolute value, found without a copy."""
    return float(max(values.max(), -values.min()))


def as_number(value: object) -> float:
    """The value as a float, or NaN, which fails every range check, if it is not a number."""
    try:
        return math.nan if isinstance(value, bool) else float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        return math.nan


def positive(value: object, name: str, *, or_zero: bool = False) -> float:
    """A finite parameter above zero."""
    number = as_number(value)
    if not (0 < number < math.inf or (or_zero and number == 0)):
        raise InputError(f"{name} must be a finite number {'≥' if or_zero else '>'} 0, not {value!r}.")
    return number


def whole(value: object, name: str, *, least: int = 1) -> int:
    """An integer parameter."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be an integer ≥ {least}, not {value!r}.")
    return int(value)


def require_memory(floats: int, job: str, remedy: str) -> None:
    """Refuse, before anything is allocated, a job whose arrays would not fit in free memory."""
    needed = 8 * floats
    if needed > 2**27 and needed > (free := psutil.virtual_memory().available):
        raise InputError(
            f"{job} needs {needed / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB is free. {remedy}"
        )
