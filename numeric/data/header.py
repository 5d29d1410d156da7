"""Telling a title, the column names and the data apart, at the top of a CSV file."""

from collections import Counter
from collections.abc import Iterable
from itertools import dropwhile, pairwise

from numeric.data.cells import is_missing, is_number, is_word, key, quoted
from numeric.data.sheet import Record
from theory.errors import InputError

CELLS_CONSULTED = 5000


def surely_data(sample: list[Record]) -> list[Record]:
    """The later half of the rows that follow any lines of plain text."""
    table = list(dropwhile(lambda record: is_word(record[1][0]) and not any(record[1][1:]), sample))
    rows = table if len(table) > 1 else sample
    return rows[len(rows) // 2 :]


def find_header(sample: list[Record], width: int, header: bool | None) -> tuple[list[str] | None, int]:
    """The column names, or None, and the place in `sample` of the table's first row."""
    grid = [[cell.strip() for cell in cells[:width]] + [""] * (width - len(cells)) for _, cells in sample]
    later = grid[-min(len(surely_data(sample)), 5 + CELLS_CONSULTED // width) :]
    used = [c for c in range(width) if any(row[c] for row in later)]
    numeric = [c for c in used if _lead_of_numbers(row[c] for row in later) > 0]

    def fills(row: list[str]) -> bool:
        return 2 * sum(bool(row[c]) for c in used) > len(used)

    def is_data(index: int) -> bool:
        row = grid[index]
        numbers = not numeric or _lead_of_numbers(row[c] for c in numeric) > 0
        return numbers and len(sample[index][1]) >= width and fills(row)

    first = next(filter(is_data, range(len(grid))), 0)
    above = [i for i in range(first) if fills(grid[i]) or (not grid[i][0] and all(grid[i][1:]))]
    worded = [i for i in above if not any(is_number(grid[i][c]) for c in numeric)]
    worded = [i for i in worded if any(is_word(grid[i][c]) for c in numeric)]
    if text := sorted(set(used) - set(numeric)):
        # A row whose text is among the values below it is data, with a stray word.
        data = [row for row in grid[first:] if any(is_number(row[c]) for c in numeric[:1])]
        values = {c: {row[c] for row in data} for c in text}
        worded = [i for i in worded if header or not all(grid[i][c] in values[c] - {""} for c in text)]
    whole = [i for i in worded if len(sample[i][1]) >= width and all(grid[i][c] for c in used)] or worded
    if header is not False and len(whole) > 1:
        one, other = (sample[i][0] for i in whole[-2:])
        if other == one + 1:  # An empty row would set a title apart.
            word = next(c for c in numeric if is_word(grid[whole[-1]][c]))
            raise InputError(
                f"rows {one} and {other} both look like column names: row {other}, column {word + 1} has "
                f"{quoted(grid[whole[-1]][word])} above numbers. Keep one header, or correct that cell."
            )
    if header is not False and whole:
        start = whole[-1]
    else:
        start = next((i for i in range(first) if i in above or is_number(grid[i][0])), first)
        if header is None:
            header = _names_columns(sample[start][0], grid[start:], numeric, used)
        if not header:
            return None, start
    return _names(sample[start][1], width, used), start


def _lead_of_numbers(cells: Iterable[str]) -> int:
    """How many more numbers there are than words."""
    return sum(1 if is_number(cell) else -(not is_missing(cell)) for cell in cells)


def _names(cells: list[str], width: int, used: list[int]) -> list[str]:
    names = [" ".join(cell.split()) for cell in cells]
    if names[0].startswith("# "):  # NumPy writes its header as a comment.
        names[0] = names[0][2:]
    elif names[0] == "#" and len(names) > width:
        del names[0]
    if len(names) == width - 1 and width - 1 in used:  # R gives its row names no heading.
        return ["", *names]
    while len(names) > width and not names[-1]:
        names.pop()
    return names + [""] * (width - len(names))


def _names_columns(row: int, grid: list[list[str]], numeric: list[int], used: list[int]) -> bool:
    """Whether the first row is a header, though it has no words where the others have numbers."""
    top, *rest = grid
    if len(rest) < 2:
        return not any(map(is_number, top))
    text = sorted(set(used) - set(numeric))
    seen = {c: Counter(key(cells[c]) for cells in rest) for c in text}
    # Only a column whose values all repeat can show that its first cell is not one of them.
    telling = [c for c in text if sum(count for count in seen[c].values() if count > 1) >= 0.9 * len(rest)]
    strangers = [c for c in telling if key(top[c]) not in seen[c] and not is_missing(top[c])]
    if not numeric and not any(key(top[c]) in seen[c] for c in text):
        return True

    numbers = [top[c] for c in numeric if top[c]]
    counts_columns = bool(numbers) and numbers == [str(n) for n in range(len(numbers))]  # as pandas does
    fractions = all(any("." in cells[c] or "," in cells[c] for cells in rest) for c in numeric if top[c])
    if counts_columns and (not top[0] or strangers or (fractions and len(numbers) > 2)):
        return True
    rising = all(map(str.isdecimal, numbers)) and all(float(a) < float(b) for a, b in pairwise(numbers))
    years = rising and len(numbers) > 2 and fractions and len(set(map(len, numbers))) == 1
    unlike_data = bool(strangers) and len(rest) >= 8 and 2 * len(strangers) > len(telling)
    if unlike_data or years or (counts_columns and len(numbers) > (1 if fractions else 2)):
        column = (strangers or numeric)[0]
        raise InputError(
            f"row {row} may be column names or data: see {quoted(top[column])} in column {column + 1}. "
            "Say which with --header or --no-header."
        )
    return False
