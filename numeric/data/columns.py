"""Reading each column of a sheet as numbers or as categories."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import repeat
from typing import TypeAlias

import numpy as np
import pandas as pd

from numeric.data.cells import MISSING, OTHER_MARK, is_missing, is_number, key, listed, number, quoted
from numeric.data.sheet import BETWEEN, Sheet
from theory.errors import InputError

Column: TypeAlias = np.ndarray | pd.Categorical
"""Floats or categories. In both, NaN stands for a missing value."""

_QUANTITY = re.compile(r"""[-+$€£¥<>≤≥~='" ]*+\d[\d.,]*+(D[-+]\d+|\s?[^\s\d]{1,6})?""")
_AS_NAN = {spelling: "nan" for word in MISSING for spelling in (word, word.upper())}


def read_columns(
    sheet: Sheet, wanted: Iterable[int], categorical: Collection[int], decimal: str | None, notes: list[str]
) -> dict[int, Column]:
    """The `wanted` columns, by position. What was assumed on the way is added to `notes`."""
    columns: dict[int, Column] = {}
    readings: dict[int, dict[str, np.ndarray]] = {}
    marks = "." if sheet.declared else decimal or ".,"
    for c in sorted(wanted):
        if c not in categorical and sheet.declared.get(c) is None:
            if ways := _readings(sheet.texts[c], marks):
                readings[c] = ways
                continue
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


def _readings(text: str, marks: str) -> dict[str, np.ndarray]:
    """The cells as numbers, under each decimal mark that fits them all, or under "" if they hold no mark."""
    candidates = list(marks) if "." in text or "," in text else [""]
    return {mark: values for mark in candidates if (values := _numbers(text, mark or ".")) is not None}


def _numbers(text: str, mark: str) -> np.ndarray | None:
    """None if a cell is neither a finite number nor missing."""
    if OTHER_MARK[mark] not in text and "_" not in text:  # float() reads 1_0 as 10.
        plain = text.replace(",", ".").split(BETWEEN)
        with suppress(ValueError):
            values = np.fromiter(map(float, map(_AS_NAN.get, plain, plain)), float, len(plain))
            return None if np.isinf(values).any() else values
    known: dict[str, float] = {}
    readings = []
    for cell in _one_by_one(text):
        if cell not in known:
            value = number(cell, mark)
            if value is None and is_missing(cell):
                value = np.nan
            if value is None or value in (np.inf, -np.inf):
                return None
            known[cell] = value
        readings.append(known[cell])
    return np.array(readings)


def _one_by_one(text: str) -> Iterator[str]:
    """A column's cells. Under the wrong decimal mark, few are ever needed."""
    *first, rest = text.split(BETWEEN, 20)
    yield from map(str.strip, first)
    yield from map(str.strip, rest.split(BETWEEN))


def _decimal_mark(sheet: Sheet, column: int, shown: set[str]) -> str:
    """The mark of a column in which every point or comma has three digits after it."""
    if len(shown) == 1:
        return next(iter(shown))
    usual = "," if sheet.separator == ";" else "."
    if OTHER_MARK[usual] not in sheet.texts[column]:
        return usual
    index, cell = next(pair for pair in enumerate(sheet.cells(column)) if OTHER_MARK[usual] in pair[1])
    raise InputError(
        f"{sheet.place(index, column)}: {quoted(cell)} may mean {number(cell, '.'):g} or "
        f"{number(cell, ','):g}. Name the decimal mark with --decimal . or --decimal ,"
    )


def _refuse_stray_words(sheet: Sheet, column: int, marks: str) -> None:
    """Raise if the column is meant to hold numbers, given that not every cell of it is one."""
    cells = sheet.cells(column)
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
            f"{sheet.place(cells.index(cell), column)}: {quoted(cell)} looks like a number with a unit or "
            "a mark. Remove those, or give the column to --categorical or --drop."
        )


def _categories(sheet: Sheet, column: int, notes: list[str]) -> pd.Categorical:
    """Categories in the order declared, or else in one that does not depend on case or on row order."""
    cells = sheet.cells(column)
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
    coded = np.fromiter(map(codes.get, cells, repeat(-1)), np.intp, len(cells))
    return pd.Categorical.from_codes(coded, pd.Index(levels, dtype=object))
