"""Reading each column of a sheet as numbers or as categories."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import TypeAlias

import numpy as np
import pandas as pd

from numeric.data.cells import OTHER_MARK, is_missing, is_number, key, listed, number, quoted
from numeric.data.sheet import Sheet
from theory.errors import InputError

Column: TypeAlias = np.ndarray | pd.Categorical
"""Floats or categories. In both, NaN stands for a missing value."""

_QUANTITY = re.compile(r"[-+$€£¥ ]*+\d[\d.,]*+(\s?(%|[$€£¥]|[^\W\d]{1,3}))?")


def read_columns(
    sheet: Sheet, wanted: Iterable[int], categorical: Collection[int], decimal: str | None, notes: list[str]
) -> dict[int, Column]:
    """The `wanted` columns, by position. What was assumed on the way is added to `notes`."""
    columns: dict[int, Column] = {}
    readings: dict[int, dict[str, np.ndarray]] = {}
    marks = "." if sheet.declared else decimal or ".,"
    for c in sorted(wanted):
        if c not in categorical and sheet.declared.get(c) is None:
            cells = sheet.cells[:, c]
            readings[c] = {
                mark: v for mark in _marks(cells, marks) if (v := _numbers(cells, mark)) is not None
            }
            if readings[c]:
                continue
            del readings[c]
            _refuse_stray_words(sheet, c, marks)
        columns[c] = _categories(sheet, c, notes)

    # 1,234 can be read in two ways. Columns that can be read in only one show which the file uses.
    shown = {mark for ways in readings.values() if len(ways) == 1 for mark in ways} - {""}
    for c, ways in readings.items():
        mark = next(iter(ways)) if len(ways) == 1 else _decimal_mark(sheet, c, shown)
        columns[c] = ways[mark]
        if mark == "," and "Commas are read as decimal marks." not in notes:
            notes.append("Commas are read as decimal marks.")
    return dict(sorted(columns.items()))


def _holds(cells: np.ndarray, character: str) -> np.ndarray:
    return np.strings.find(cells, character) >= 0


def _marks(cells: np.ndarray, allowed: str) -> list[str]:
    """The decimal marks to try, or "" where there is nothing to choose."""
    return list(allowed) if _holds(cells, ".").any() or _holds(cells, ",").any() else [""]


def _numbers(cells: np.ndarray, mark: str) -> np.ndarray | None:
    """The cells as numbers under this decimal mark, or None if one is neither that nor missing."""
    mark = mark or "."
    if not (_holds(cells, OTHER_MARK[mark]).any() or _holds(cells, "_").any()):  # float() reads 1_0 as 10.
        with suppress(ValueError):
            values = (cells if mark == "." else np.strings.replace(cells, mark, ".")).astype(float)
            return None if np.isinf(values).any() else values
    known: dict[str, float] = {}
    for cell in cells:
        if cell not in known:
            value = number(cell, mark)
            if value is None and is_missing(cell):
                value = np.nan
            if value is None or value in (np.inf, -np.inf):
                return None
            known[cell] = value
    return np.array([known[cell] for cell in cells.tolist()])


def _decimal_mark(sheet: Sheet, column: int, shown: set[str]) -> str:
    """The mark of a column in which every point or comma has three digits after it."""
    if len(shown) == 1:
        return next(iter(shown))
    cells = sheet.cells[:, column]
    usual = "," if sheet.separator == ";" else "."
    doubtful = _holds(cells, OTHER_MARK[usual])
    if not doubtful.any():
        return usual
    index = int(doubtful.argmax())
    cell = cells[index]
    raise InputError(
        f"{sheet.place(index, column)}: {quoted(cell)} may mean {number(cell, '.'):g} or "
        f"{number(cell, ','):g}. Name the decimal mark with --decimal . or --decimal ,"
    )


def _refuse_stray_words(sheet: Sheet, column: int, marks: str) -> None:
    """Raise if the column is meant to hold numbers, given that not every cell of it is one."""
    cells = sheet.cells[:, column].tolist()
    counts = {cell: count for cell, count in Counter(cells).items() if not is_missing(cell)}
    numbers = sum(count for cell, count in counts.items() if is_number(cell))
    if column in sheet.declared or 2 * numbers >= sum(counts.values()):
        faults = {
            mark: [cell for cell in counts if (value := number(cell, mark)) is None or np.isinf(value)]
            for mark in marks
        }
        mark = min(marks, key=lambda mark: sum(counts[cell] for cell in faults[mark]))
        cell = faults[mark][0]
        index = cells.index(cell)
        fault = "is not a finite number"
        if number(cell, mark) is None and is_number(cell):
            fault = f"is not a number with the decimal mark {mark!r}"
        remedy = "Correct or empty the cell, or give the column to --categorical or --drop."
        if index == 0 and not any(sheet.names):
            remedy += " If the row holds the column names, say --header."
        raise InputError(f"{sheet.place(index, column)}: {quoted(cell)} {fault}. {remedy}")
    if len(counts) > min(10, len(cells) - 1) and all(map(_QUANTITY.fullmatch, counts)):
        cell = next(cell for cell in counts if not is_number(cell))
        if not cell.strip("0123456789.,"):  # a date, such as 31.01.2024
            return
        raise InputError(
            f"{sheet.place(cells.index(cell), column)}: {quoted(cell)} looks like a number with a unit. "
            "Remove the units, or give the column to --categorical or --drop."
        )


def _categories(sheet: Sheet, column: int, notes: list[str]) -> pd.Categorical:
    """Categories in the order declared, or else in one that does not depend on case or on row order."""
    cells = sheet.cells[:, column].tolist()
    counts = Counter(cells)
    declared = sheet.declared.get(column) or ()
    exact = set(declared)
    keys = {cell: key(cell) for cell in counts if cell not in exact and not is_missing(cell)}
    present = set(keys.values())
    keys = {cell: k[:-1] if k.endswith(".") and k[:-1] in present else k for cell, k in keys.items()}

    spelling = {key(level): level for level in declared}
    for cell in sorted(keys, key=lambda cell: (-counts[cell], cell)):
        if declared and keys[cell] not in spelling:
            raise InputError(
                f"{sheet.place(cells.index(cell), column)}: {quoted(cell)} is not among the values declared, "
                f"{listed([quoted(level) for level in declared])}. Correct the cell or the declaration."
            )
        spelling.setdefault(keys[cell], cell)
    merged = [f"{quoted(cell)} as {quoted(spelling[k])}" for cell, k in keys.items() if cell != spelling[k]]
    if merged:
        notes.append(f"In {sheet.title(column)}, read {listed(merged)}.")

    levels = list(declared) or [spelling[k] for k in sorted(spelling)]
    codes = {level: code for code, level in enumerate(levels)}
    codes |= {cell: codes[spelling[k]] for cell, k in keys.items()}
    return pd.Categorical.from_codes([codes.get(cell, -1) for cell in cells], pd.Index(levels, dtype=object))
