"""ARFF, the format of Weka and OpenML.

SciPy's reader refuses string attributes, liac-arff refuses the ranges in older UCI files, and neither
names the row and column of a bad value.
"""

import re
from collections.abc import Iterable, Iterator

from numeric.data.cells import quoted
from numeric.data.sheet import Record, Sheet, gather
from theory.errors import InputError

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s++({_QUOTED}|[^\s{{]++)\s*+(.+)", re.IGNORECASE)
_CELL = re.compile(rf"""\s*+({_QUOTED}|(?!['"])[^,%}}]*+)\s*+(,|[%}}].*|$)""")


def is_arff(lines: Iterable[str]) -> bool:
    return next(_content(lines), (0, ""))[1].lower().startswith("@relation")


def _content(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    stripped = enumerate(map(str.strip, lines), start=1)
    return ((row, line) for row, line in stripped if line and not line.startswith("%"))


def read_arff(lines: Iterable[str]) -> Sheet:
    content = _content(lines)
    names: list[str] = []
    declared = {}
    for row, line in content:
        if line.lower().startswith("@data") and names:
            break
        if attribute := _ATTRIBUTE.fullmatch(line):
            declared[len(names)] = _type(row, attribute[2])
            names.append(_unquoted(attribute[1]))
        elif not line.lower().startswith("@relation"):
            raise InputError(
                f"row {row} is {quoted(line)}. Before @data, ARFF has lines like `@attribute NAME numeric`."
            )
    else:
        raise InputError("it has no @data line. Check that it was saved completely.")
    return Sheet(names, *gather(_records(content), len(names)), declared=declared)


def _type(row: int, text: str) -> tuple[str, ...] | None:
    if text.startswith("{"):
        return tuple(dict.fromkeys(_split(row, text[1:])))
    if text.lower().startswith(("numeric", "real", "integer")):
        return None
    if text.lower().startswith(("string", "date")):
        return ()
    raise InputError(f"row {row} declares the type {quoted(text)}. Use numeric, string, date or {{a, b}}.")


def _records(content: Iterable[tuple[int, str]]) -> Iterator[Record]:
    for row, line in content:
        if line.startswith("{"):
            raise InputError(f"row {row} is in sparse ARFF, which is not read. Save it as dense ARFF or CSV.")
        if "'" in line or '"' in line or "%" in line:
            yield row, _split(row, line)
        else:
            yield row, line.split("," if "," in line else "\t")


def _split(row: int, line: str) -> list[str]:
    cells: list[str] = []
    position = 0
    while cell := _CELL.match(line, position):
        cells.append(_unquoted(cell[1].strip()))
        if cell[2] != ",":
            return cells
        position = cell.end()
    raise InputError(f"row {row}, column {len(cells) + 1} has a stray quote. Close it or remove it.")


def _unquoted(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1]).strip() if text.startswith(("'", '"')) else text
