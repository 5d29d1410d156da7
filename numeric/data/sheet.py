"""A file split into cells, before any of them is interpreted. CSV and ARFF both arrive here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice

import numpy as np

from numeric.data.cells import counted, listed, name_key, quoted
from theory.errors import InputError

Record = tuple[int, list[str]]
"""A row's number, as an editor or a spreadsheet shows it, and its cells."""

MAX_CELLS = 100_000_000


@dataclass(frozen=True)
class Sheet:
    names: list[str]
    """One for each column, empty where the file gives none."""
    rows: np.ndarray
    cells: np.ndarray
    """Strings, of shape (rows, columns)."""
    notes: list[str] = field(default_factory=list)
    separator: str = ","
    declared: Mapping[int, tuple[str, ...] | None] = field(default_factory=dict)
    """The types that the file declares: None for numbers, else the categories, or () for any text."""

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


def gather(records: Iterable[Record], width: int) -> tuple[np.ndarray, np.ndarray]:
    """The row numbers and the cells, packed in blocks because Python's strings take far more room."""
    remaining = iter(records)
    rows: list[int] = []
    blocks = []
    while block := list(islice(remaining, 1 + 20_000 // width)):
        for row, cells in block:
            if len(cells) < width or (len(cells) > width and "".join(cells[width:]).strip()):
                raise InputError(
                    f"row {row} has {counted(len(cells), 'cell')} where the table has {width}, so column "
                    f"{min(len(cells), width) + 1} is {'missing' if len(cells) < width else 'extra'}. "
                    "Complete or delete the row, and put quotes round any cell that holds the separator."
                )
            rows.append(row)
        if len(rows) * width > MAX_CELLS:
            raise InputError(f"it has more than {MAX_CELLS:,} cells, the limit. Use a sample of its rows.")
        flat = list(map(str.strip, chain.from_iterable(cells[:width] for _, cells in block)))
        blocks.append(np.array(flat, dtype=np.dtypes.StringDType()).reshape(-1, width))
    if not rows:
        raise InputError("it has no rows of data. Check that it was saved completely.")
    return np.array(rows), np.concatenate(blocks)
