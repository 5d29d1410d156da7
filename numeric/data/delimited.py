"""CSV and TSV: finding the separator, and splitting the rows."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from numeric.data.cells import is_number, is_word, key, quoted
from numeric.data.header import find_header, surely_data
from numeric.data.sheet import Record, Sheet, gather
from theory.errors import InputError

SAMPLE = 200
"""How many rows decide the separator and the header."""
MAX_COLUMNS = 500_000

# In a tie the comma loses, because it is also a decimal mark.
_SEPARATORS = "\t;|,"
_SUMMARIES = {"total", "totals", "grandtotal", "sum", "mean", "average"}
_FOOTER_ROWS = 10


def read_delimited(lines: Iterator[str], header: bool | None, decimal: str | None) -> Sheet:
    first_lines = list(islice(lines, SAMPLE))
    hint = re.fullmatch(r'"?sep=([^"\r\n])"?\s*', first_lines[0], re.IGNORECASE) if first_lines else None
    if hint:
        first_lines[0] = "\n"
    separator = hint[1] if hint else _separator(first_lines, decimal)
    records = _records(chain(first_lines, lines), separator)
    sample = list(islice(records, SAMPLE))
    if not sample:
        raise InputError("it is empty. Check that it was saved completely.")
    width = _usual_width(sample)[0]
    if width > MAX_COLUMNS:
        raise InputError(
            f"it has {width:,} columns, and the limit is {MAX_COLUMNS:,}. Give each point a row."
        )
    names, start = find_header(sample, width, header)
    notes = [f"Skipped row {row}, above the table: {quoted(_first(cells))}." for row, cells in sample[:start]]
    if names is None:
        if start and separator == "," and _may_be_one_column(sample[start - 1 :]) and decimal is None:
            row, cells = sample[start]
            raise InputError(
                f"row {row}, column 1: {quoted(','.join(cells))} may be one number or two. "
                "Say which with --decimal , or --decimal ."
            )
        notes.append("There is no header, so columns go by number.")
    else:
        start += 1
    names = names or [""] * width
    body = _without_footer(sample[start:], records, len(names), notes)
    return Sheet(names, *gather(body, len(names)), notes, separator)


def _records(lines: Iterable[str], separator: str) -> Iterator[Record]:
    """The rows that hold anything."""
    if separator == " ":
        lines = (line.strip() for line in lines)
    row = 0
    try:
        # Strict, or a quote that is never closed would swallow the rest of the file in silence.
        for row, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
        ):
            if any(map(str.strip, cells)) and not cells[0].startswith("```"):
                yield row, cells
    except csv.Error as error:
        raise InputError(
            f"row {row + 1} cannot be split into cells ({error}). "
            "Close each quote just before a separator, and double any quote inside a cell."
        ) from error


def _usual_width(sample: list[Record]) -> tuple[int, int]:
    """The commonest number of cells, and how many rows have it."""
    width = Counter(len(cells) for _, cells in reversed(surely_data(sample))).most_common(1)[0][0]
    return width, sum(len(cells) == width for _, cells in sample)


def _separator(lines: list[str], decimal: str | None) -> str:
    samples: dict[str, list[Record]] = {separator: [] for separator in _SEPARATORS + " "}
    for separator, sample in samples.items():
        with suppress(InputError):  # Quotes need not pair up under the wrong separator.
            for record in _records(lines, separator):
                sample.append(record)
    fits = {s: _usual_width(samples[s]) for s in _SEPARATORS if samples[s]}
    if splitting := [separator for separator, (width, _) in fits.items() if width > 1]:
        best = max(splitting, key=lambda separator: fits[separator][1])
        return ";" if best == decimal == "," and _may_be_one_column(samples[best]) else best
    spaced = samples[" "]
    return " " if spaced and sum(map(is_number, spaced[-1][1])) > 1 else ";"


def _may_be_one_column(sample: list[Record]) -> bool:
    """Whether these rows could be one name above numbers with decimal commas."""
    rows = [",".join(cells) for _, cells in sample]
    return len(sample[0][1]) == 1 and all(re.fullmatch(r"[+-]?\d+(,\d+)?", row) for row in rows[1:])


def _without_footer(
    head: list[Record], rest: Iterable[Record], width: int, notes: list[str]
) -> Iterator[Record]:
    """The records, less any remarks and totals at their end."""
    records = chain(head, rest)
    tail = deque(islice(records, _FOOTER_ROWS))
    for record in records:
        tail.append(record)
        yield tail.popleft()
    footer = []
    while len(tail) > 1:
        row, cells = tail[-1]
        remark = width > 2 and is_word(cells[0]) and not "".join(cells[1:]).strip()
        summary = _is_summary(cells, [other for number, other in chain(head, tail) if number < row])
        if not (remark or summary):
            break
        footer.append(f"Skipped row {row}, below the table: {quoted(_first(cells))}.")
        tail.pop()
    notes.extend(reversed(footer))
    yield from tail


def _is_summary(cells: list[str], others: list[list[str]]) -> bool:
    """A row that starts with a word such as "Average" is still data if other rows share one of its words."""
    if key(_first(cells)).rstrip(":") not in _SUMMARIES:
        return False
    words = [(c, key(cell)) for c, cell in enumerate(cells) if is_word(cell.strip())]
    return not any(key(other[c]) == word for other in others for c, word in words if c < len(other))


def _first(cells: list[str]) -> str:
    return next(filter(None, map(str.strip, cells)))
