"""One reader for CSV, TSV and ARFF files, as people really save them."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from numeric.data.arff import is_arff, read_arff
from numeric.data.cells import OTHER_MARK, counted, is_number, is_word, listed, name_key, quoted
from numeric.data.columns import Column, read_columns
from numeric.data.dataset import Dataset
from numeric.data.delimited import read_delimited
from numeric.data.sheet import BETWEEN, Sheet
from theory.errors import InputError

MAX_BYTES = 10**9
MAX_CLASSES = 10
"""A numeric column with more values than this is not taken for the label unless it is named as such."""

_LABEL_NAMES = {"class", "label", "labels", "target"}
_INDEX_NAME = re.compile(r"id|rowid|rownames?|#|unnamed:\d+(\.\d+)?")
_SERIAL_NAME = re.compile(r"(?i:(.*[\W_])?(id|no|nr)\.?)|.*[a-z](Id|ID)")
_REMARK_NAME = re.compile(r"notes|remarks?|comments?")


def read_table(
    path: str | os.PathLike[str],
    label: str | int | bool | None = None,
    *,
    header: bool | None = None,
    decimal: str | None = None,
    drop: Iterable[str | int] = (),
    categorical: Iterable[str | int] = (),
) -> Dataset:
    """The examples in a UTF-8 CSV, TSV or ARFF file. Print the result to see what was read and dropped.

    Columns go by name, in any case and spacing, or by number from 1 (or back from -1).

    label: the label's column. By default it is the one that looks like a label, if any does.
        False means that there is none, and True that there must be one.
    header: whether the table starts with column names, where that cannot be told.
    decimal: "." or ",", where that cannot be told.
    drop: columns to leave out.
    categorical: columns to read as categories, whatever they hold.
    """
    if decimal not in (None, *OTHER_MARK):
        raise InputError(f"the decimal mark is '.' or ',', not {decimal!r}.")
    file = Path(path).expanduser()
    try:
        sheet = _sheet(file, header, decimal)
        return _dataset(file.stem, sheet, label, decimal, _find(sheet, drop), _find(sheet, categorical))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except MemoryError:
        raise InputError(f"{path}: it does not fit in memory. Use a sample of its rows.") from None


def _find(sheet: Sheet, columns: Iterable[str | int]) -> set[int]:
    return {sheet.find(column) for column in ([columns] if isinstance(columns, str | int) else columns)}


def _sheet(file: Path, header: bool | None, decimal: str | None) -> Sheet:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise InputError(f"it is larger than {MAX_BYTES:,} bytes, the limit. Use a sample of its rows.")
        if not file.is_file():
            raise InputError("it is not a regular file. Name a CSV, TSV or ARFF file.")
        with file.open(encoding="utf-8-sig", newline="") as lines:
            arff = file.suffix.lower() == ".arff" or is_arff(lines)
            lines.seek(0)
            return read_arff(lines) if arff else read_delimited(lines, header, decimal)
    except OSError as error:
        raise InputError(f"{error.strerror}. Check the file's name and permissions.") from error
    except UnicodeDecodeError as error:
        near = error.object[max(0, error.start - 10) : error.end + 10]
        raise InputError(f'it is not UTF-8 text, near {near!r}. Save it as "CSV UTF-8".') from error


def _dataset(
    name: str,
    sheet: Sheet,
    label: str | int | bool | None,
    decimal: str | None,
    drop: set[int],
    text: set[int],
) -> Dataset:
    notes = list(sheet.notes)
    target = None if label is None or isinstance(label, bool) else sheet.find(label)
    if target in drop:
        raise InputError("the label cannot be dropped. Name different columns for --label and --drop.")
    chosen = text | ({target} if target is not None else set())

    kept = []
    for c in range(len(sheet.names)):
        reason = "as asked" if c in drop else None if c in chosen else _why_not_a_feature(sheet, c)
        if reason is None:
            kept.append(c)
        elif reason != "which is empty" or sheet.names[c]:
            notes.append(f"Dropped {sheet.title(c)}, {reason}.")
    columns = read_columns(sheet, kept, text, decimal, notes)
    if target is None and label is not False:
        target = _named_label(sheet, columns)
    for c in [c for c in columns if c != target]:
        if reason := _why_useless(columns[c], c in chosen or bool(sheet.declared.get(c))):
            notes.append(f"Dropped {sheet.title(c)}, {reason}.")
            del columns[c]
    if target is None and label is not False and _named_label(sheet, range(len(sheet.names))) is None:
        target = _likely_label(sheet, columns, needed=label is True)
        if target is not None:
            notes.append(f"Took {sheet.title(target)} for the label by its contents; --label names another.")
    if target is None and label is True:
        choices = listed([quoted(sheet.name(c)) for c in columns], most=20)
        raise InputError(f"no column stands out as the label. Name one with --label: {choices}.")
    if not set(columns) - {target}:
        raise InputError(
            " ".join(["no column is left to serve as a feature.", *notes, "Check the separator."])
        )

    uses = Counter(sheet.name(c) for c in columns)
    names = {c: sheet.name(c) + (f" ({c + 1})" if uses[sheet.name(c)] > 1 else "") for c in columns}
    frame = _complete_rows(pd.DataFrame({names[c]: columns[c] for c in columns}, index=sheet.rows), notes)
    labels = None if target is None else frame.pop(names[target])
    if labels is not None and isinstance(labels.dtype, pd.CategoricalDtype):
        labels = labels.cat.remove_unused_categories()
    return Dataset(name, frame, labels, tuple(notes))


def _why_not_a_feature(sheet: Sheet, column: int) -> str | None:
    name = name_key(sheet.names[column])
    if re.fullmatch(rf"[\s{BETWEEN}]*+", sheet.texts[column]):
        return "which is empty"
    if len(sheet.names) == 1:
        return None
    if _INDEX_NAME.fullmatch(name):
        return "an index"
    if _SERIAL_NAME.fullmatch(sheet.names[column]):
        cells = sheet.cells(column)
        if all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells):
            return "an index"
    if _REMARK_NAME.fullmatch(name) and any(map(is_word, sheet.cells(column))):
        return "which holds remarks (--categorical keeps it)"
    if column == 0 and any(sheet.names) and name in ("", "index", "row"):
        cells = sheet.cells(column)
        if all(map(str.isdecimal, cells)) or (not name and _are_distinct_names(cells)):
            return "an index"
        if not name:
            raise InputError(
                f"{sheet.place(0, column)} has no name above it, and may be an index or a feature. "
                "Give it a name, or leave it out with --drop 1."
            )
    return None


def _are_distinct_names(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells) and not all(map(is_number, cells))


def _distinct(column: Column) -> int:
    return int(pd.Series(column).nunique())


def _why_useless(column: Column, vouched_for: bool) -> str | None:
    present = int(pd.notna(column).sum())
    if 2 * present < len(column):
        return "which is over half empty"
    if isinstance(column, pd.Categorical) and not vouched_for:
        distinct = _distinct(column)
        if distinct == present > 3 or distinct > max(20, present / 2):
            return "whose text seldom repeats (--categorical keeps it)"
    return None


def _named_label(sheet: Sheet, columns: Collection[int]) -> int | None:
    named = [c for c in columns if name_key(sheet.names[c]) in _LABEL_NAMES]
    if len(named) > 1:
        titles = " and ".join(sheet.title(c) for c in named[:2])
        raise InputError(f"{titles} may each be the label. Name one with --label.")
    return named[0] if named else None


def _likely_label(sheet: Sheet, columns: dict[int, Column], needed: bool) -> int | None:
    """The last column if it holds classes; the first, if it alone is text; or classes called y."""
    if len(columns) < 2:
        return None
    first, *_, last = columns
    if _holds_classes(columns, last, needed):
        return last
    if [c for c in columns if isinstance(columns[c], pd.Categorical)] == [first]:
        return first
    called_y = (c for c in columns if name_key(sheet.names[c]) == "y")
    return next((c for c in called_y if _holds_classes(columns, c, needed)), None)


def _holds_classes(columns: dict[int, Column], column: int, needed: bool) -> bool:
    values = columns[column]
    if isinstance(values, pd.Categorical):
        return True
    present = values[~np.isnan(values)]
    classes = len(np.unique(present))
    coded = 2 <= classes <= min(MAX_CLASSES, len(present) / 2) and bool((present % 1 == 0).all())
    # Among columns that are as coarse, such as counts or a grid's coordinates, it does not stand out.
    finer = (_distinct(columns[c]) > classes for c in columns if c != column)
    return coded and (needed or (any(finer) if classes == 2 else all(finer)))


def _complete_rows(frame: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    gaps = frame.isna()
    incomplete = gaps.index[gaps.any(axis=1)]
    if incomplete.empty:
        return frame
    places = [f"row {row} in {quoted(gaps.loc[row].idxmax())}" for row in incomplete[:3]]
    where = ", ".join(places) + (" and others" if len(incomplete) > 3 else "")
    if len(incomplete) == len(frame):
        raise InputError(f"every row lacks a value: {where}. Fill them in, or leave columns out with --drop.")
    notes.append(f"Dropped {counted(len(incomplete), 'row')} with a missing value: {where}.")
    return frame.drop(index=incomplete)
