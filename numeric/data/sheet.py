"""A file split into cells, before any of them is interpreted. CSV and ARFF both arrive here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from numeric.data.cells import counted, listed, name_key, quoted
from theory.errors import InputError

Record = tuple[int, list[str]]
"""A row's number, as an editor or a spreadsheet shows it, and its cells."""

MAX_CELLS = 100_000_000
BETWEEN = "\0"


@dataclass(frozen=True)
class Sheet:
    names: list[str]
    """One for each column, empty where the file gives none."""
    rows: np.ndarray
    texts: list[str]
    """Each column's cells, joined by `BETWEEN`. As separate strings they would take far more room."""
    notes: list[str] = field(default_factory=list)
    separator: str = ","
    declared: Mapping[int, tuple[str, ...] | None] = field(default_factory=dict)
    """The types that the file declares: None for numbers, else the categories, or () for any text."""

    def cells(self, column: int) -> list[str]:
        return list(map(str.strip, self.texts[column].split(BETWEEN)))

    def name(self, column: int) -> str:
        return self.names[column] or f"column {column + 1}"

    def title(self, column: int) -> str:
        return f"column {quoted(self.names[column]) if self.names[column] else column + 1}"

    def place(self, index: int, column: int) -> str:
        return f"row {self.rows[index]}, {self.title(column)}"

    def find(self, wanted: str | int) -> int:
        """The column of this name, whatever its case and spacing, or of this number, counted from 1."""
        columns = range(len(self.names))
        if isinstance(wanted, str):
            found = [c for c in columns if self.name(c) == wanted]
            found = found or [c for c in columns if name_key(self.name(c)) == name_key(wanted)]
            if len(found) == 1:
                return found[0]
            if found:
                numbers = listed([str(c + 1) for c in found])
                raise InputError(
                    f"columns {numbers} are all called {quoted(wanted)}. Give the number of one."
                )
        for column in columns:
            if str(wanted).strip() in (str(column + 1), str(column - len(columns))):
                return column
        choices = listed([quoted(self.name(c)) for c in columns], most=20)
        raise InputError(
            f"there is no column {quoted(str(wanted))}. "
            f"Give a number from 1 to {len(columns)}, or one of {choices}."
        )


def gather(records: Iterable[Record], width: int) -> tuple[np.ndarray, list[str]]:
    """The `rows` and the `texts` of a sheet."""
    remaining = iter(records)
    rows: list[int] = []
    blocks = []
    while block := list(islice(remaining, min(256, 1 + 10**6 // width))):
        numbers, lines = zip(*block, strict=True)
        if set(map(len, lines)) != {width}:
            _require_width(block, width)
        rows += numbers
        if len(rows) * width > MAX_CELLS:
            raise InputError(f"it has more than {MAX_CELLS:,} cells, the limit. Use a sample of its rows.")
        blocks.append(list(map(BETWEEN.join, islice(zip(*lines, strict=False), width))))
    if not rows:
        raise InputError("it has no rows of data. Check that it was saved completely.")
    texts = list(map(BETWEEN.join, zip(*blocks, strict=True)))
    for column, text in enumerate(texts, start=1):
        if text.count(BETWEEN) >= len(rows):
            raise InputError(f'column {column} holds a NUL, so it is not plain text. Save it as "CSV UTF-8".')
    return np.array(rows), texts


def _require_width(records: Iterable[Record], width: int) -> None:
    for row, cells in records:
        if len(cells) < width or "".join(cells[width:]).strip():
            raise InputError(
                f"row {row} has {counted(len(cells), 'cell')} where the table has {width}, so column "
                f"{min(len(cells), width) + 1} is {'missing' if len(cells) < width else 'extra'}. "
                "Complete or delete the row, and put quotes round any cell that holds the separator."
            )
