"""Getting the paper's data sets, from a folder or from OpenML, and preparing them as it does."""

import os
from collections.abc import Sequence
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.datasets import fetch_openml, load_iris

from numeric.data.cells import quoted
from numeric.data.reader import read_table
from numeric.experiments.catalogue import SOURCES, Source
from numeric.experiments.protocol import Problem, standardised
from numeric.kernels.inputs import Floats
from theory.errors import InputError

Folder = str | os.PathLike[str] | None
Examples = tuple[pd.DataFrame, pd.Series]


def load_problems(names: Sequence[str], data_dir: Folder = None) -> list[Problem]:
    """From `data_dir` alone if it is given, and otherwise from OpenML. Iris needs neither."""
    files = {} if data_dir is None else _files(names, Path(data_dir).expanduser())
    problems = []
    for name in names:
        source = SOURCES[name]
        if name in files:
            data = read_table(files[name], label=True)
            origin, examples = str(files[name]), (data.features, data.labels)
        elif name == "iris":
            iris = load_iris(as_frame=True)
            origin, examples = "scikit-learn's iris", (iris.data, pd.Series(iris.target_names[iris.target]))
        else:
            origin = f"OpenML's data set {source.openml_id}"
            try:
                examples = _download(source)
            except (OSError, HTTPException, ValueError, EOFError) as error:
                wanted = [other for other in names if other != "iris"]
                raise InputError(
                    f"cannot get {name} from OpenML: {error}\nOnly iris works offline. To run the others, "
                    f"put these files in a folder and name it with --data-dir:\n{_shopping_list(wanted)}"
                ) from error
        try:
            problems.append(_prepared(source, *examples))
        except InputError as error:
            raise InputError(
                f"{origin} is not the paper's {name}: {error} Put a good copy in a folder and name it with "
                f"--data-dir:\n{_shopping_list([name])}"
            ) from None
    return problems


def _shopping_list(names: Sequence[str]) -> str:
    return "\n".join(
        f"  {name}.arff, from https://www.openml.org/d/{SOURCES[name].openml_id}" for name in names
    )


def _files(names: Sequence[str], folder: Path) -> dict[str, Path]:
    try:
        present = {file.name.lower(): file for file in sorted(folder.iterdir())}
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}. Give --data-dir a folder.") from error
    files = {}
    for name in names:
        source = SOURCES[name]
        stems = (
            name,
            Path(source.file).stem,
            source.openml_name,
            f"dataset_{source.openml_id}_{source.openml_name}",
        )
        choices = (stem + suffix for suffix in (".arff", ".csv") for stem in stems)
        if file := next(filter(None, map(present.get, choices)), None):
            files[name] = file
    if missing := [name for name in names if name not in files and name != "iris"]:
        raise InputError(f"{folder} lacks these files. Download them into it:\n{_shopping_list(missing)}")
    return files


def _download(source: Source) -> Examples:
    """scikit-learn keeps what it downloads, so only the first call needs a network."""
    # As text, because its parser fails on categories such as {1, 2, 3} where pandas reads them as integers.
    features, labels = fetch_openml(
        data_id=source.openml_id,
        as_frame=True,
        parser="pandas",
        read_csv_kwargs={"dtype": str},
        return_X_y=True,
    )
    if not isinstance(labels, pd.Series):
        raise ValueError("it does not have exactly one target column")
    features = features.loc[:, features.notna().mean() >= 0.5]
    complete = features.notna().all(axis=1) & labels.notna()
    return features[complete], labels[complete]


def _prepared(source: Source, features: pd.DataFrame, labels: pd.Series) -> Problem:
    names = labels.map(_plain).astype(str)
    groups = source.classes or [(name,) for name in names.value_counts().index]
    members = [names.isin(group).to_numpy() for group in groups]
    counts = tuple(int(rows.sum()) for rows in members)
    if counts != source.counts:
        raise InputError(f"its classes have {counts[:5]} complete rows, not {source.counts}.")
    chosen = members[0] | members[1]
    features = features[chosen]
    columns = [_coded(column, source.orders.get(place)) for place, (_, column) in enumerate(features.items())]
    X, y = np.column_stack(columns), members[1][chosen].astype(np.intp)
    X = X[:, np.ptp(X, axis=0) > 0]
    if X.shape[1] != source.attributes:
        raise InputError(f"it has {X.shape[1]} attributes that vary, not {source.attributes}.")
    # Copies of a set may list its rows in different orders, and should still give the same splits.
    order = np.lexsort((y, *X.T))
    return Problem(standardised(X[order], X[order]), y[order], source.attributes)


def _plain(value: object) -> str:
    return str(value).strip("' ").lower().removeprefix("iris-").removesuffix(".0")


def _coded(column: pd.Series, order: str | None) -> Floats:
    values = [_plain(value) for value in column]
    if order is None:
        with suppress(ValueError):
            return np.array(values, dtype=float)
    levels = order.split() if order else sorted(set(values))
    if strange := set(values) - set(levels):
        raise InputError(f"its column {quoted(str(column.name))} holds {quoted(min(strange))}.")
    if not order and len(levels) > 2:
        raise InputError(f"its column {quoted(str(column.name))} holds categories where numbers are due.")
    return np.array([levels.index(value) for value in values], dtype=float)
