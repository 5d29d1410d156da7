"""A table of examples, and the account of how it was read."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from numeric.data.cells import counted, listed, quoted
from numeric.data.sheet import MAX_CELLS
from numeric.kernels.inputs import require_unmasked
from numeric.tables import as_html
from theory.errors import InputError


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    name: str
    features: pd.DataFrame
    """Float and categorical columns with no missing value. The index is the row's number in the file."""
    labels: pd.Series | None = None
    notes: tuple[str, ...] = ()
    """Everything that was skipped, dropped, merged or assumed."""

    @property
    def label(self) -> str | None:
        return None if self.labels is None else str(self.labels.name)

    @property
    def X(self) -> np.ndarray:
        """The features in their own units, with one column of 0s and 1s for each category."""
        return one_hot(self.features)[0]

    @property
    def y(self) -> np.ndarray | None:
        return None if self.labels is None else self.labels.to_numpy()

    def as_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "rows": len(self.features),
            "columns": list(self.features.columns),
            "label": self.label,
            "notes": list(self.notes),
        }

    def account(self) -> list[str]:
        rows, columns = self.features.shape
        names = listed([quoted(name) for name in self.features.columns])
        lines = [f"Read {counted(rows, 'row')} and {counted(columns, 'feature column')}: {names}."]
        if text := [quoted(name) for name in self.features.select_dtypes("category").columns]:
            lines.append(f"Text columns are one-hot coded: {listed(text)}.")
        if self.labels is None:
            lines.append("No column is the label. Name one with --label.")
        else:
            classes = self.labels.value_counts().sort_index().items()
            counts = listed([f"{class_name(value)} ({count:,})" for value, count in classes])
            lines.append(f"The label is {quoted(str(self.label))}: {counts}.")
        return [*lines, *self.notes]

    def __repr__(self) -> str:
        return "\n".join(self.account())

    def _repr_html_(self) -> str:
        head = self.features.head().join(pd.DataFrame(self.labels).head())
        return as_html(head.to_dict("records"), self.account())


def class_name(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float | int | np.number) else quoted(str(value))


def one_hot(features: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The features as a matrix of floats, and which of its columns stand for categories."""
    numbers = features.select_dtypes("number")
    text = [pd.Categorical(column) for _, column in features.select_dtypes(exclude="number").items()]
    width = numbers.shape[1] + sum(len(column.categories) for column in text)
    if len(features) * width > MAX_CELLS:
        raise InputError(
            f"one-hot coding would make {len(features):,} × {width:,} cells, and the limit is {MAX_CELLS:,}. "
            "Leave out the text columns that have most values, with --drop."
        )
    indicators = [column.codes[:, None] == np.arange(len(column.categories)) for column in text]
    matrix = np.hstack([numbers.to_numpy(dtype=float), *indicators])
    return matrix, np.arange(width) >= numbers.shape[1]


def as_labels(y: ArrayLike, rows: int) -> pd.Series:
    require_unmasked(y, "y")
    values = np.asarray(y)
    if values.shape not in ((rows,), (rows, 1)):
        raise InputError(f"y has shape {values.shape}. Give one label for each of the {rows:,} rows.")
    labels = pd.Series(values.ravel()).infer_objects()
    if (unusable := labels.isna() | labels.isin([np.inf, -np.inf])).any():
        raise InputError(f"y[{unusable.argmax()}] is missing or infinite. Drop that row, or give it a label.")
    return labels if pd.api.types.is_numeric_dtype(labels) else labels.astype(str)
