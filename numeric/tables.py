"""A table as text: for a terminal, a notebook, a spreadsheet, a program or a paper.

A table is a sequence of rows, each a mapping from column name to cell. Every string counts as users'
text and is escaped. CSV and JSON keep all the digits of a float; the others round it for reading.
"""

import csv
import html
import io
import json
import math
from collections.abc import Callable, Mapping, Sequence

from theory.typeset.escape import escape

Cell = str | int | float | bool | None
Rows = Sequence[Mapping[str, Cell]]

DIGITS = 4


def as_csv(rows: Rows) -> str:
    names = _columns(rows)
    text = io.StringIO()
    lines: list[Sequence[Cell]] = [names, *([row.get(name) for name in names] for row in rows)]
    csv.writer(text).writerows([_inert(cell) for cell in line] for line in lines)
    return text.getvalue()


def as_json(rows: Rows) -> str:
    """`{"rows": [...]}`. JSON has no word for inf or nan, so those become strings."""
    records = [{name: str(cell) if _not_finite(cell) else cell for name, cell in row.items()} for row in rows]
    return json.dumps({"rows": records}, indent=2) + "\n"


def as_latex(rows: Rows) -> str:
    """A `tabular` that needs no package."""
    names = _columns(rows)
    alignment = "".join("r" if _is_numeric(rows, name) else "l" for name in names)
    head, *body = [" & ".join(line) + r" \\" for line in _grid(rows, _latex)]
    lines = [rf"\begin{{tabular}}{{{alignment}}}", r"\hline", head, r"\hline", *body, r"\hline"]
    return "\n".join([*lines, r"\end{tabular}", ""])


def as_text(rows: Rows) -> str:
    """Aligned columns, with control characters spelt out."""
    grid = _grid(rows, lambda cell: "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown(cell)))
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    sides = [">" if _is_numeric(rows, name) else "<" for name in _columns(rows)]
    return "\n".join(
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(line, sides, widths, strict=True)
        ).rstrip()
        for line in grid
    )


def as_html(rows: Rows, notes: Sequence[str] = ()) -> str:
    """A `<table>`, and under it a paragraph for each note."""
    head, *body = _grid(rows, lambda cell: html.escape(shown(cell)))
    lines = ["".join(f"<th>{cell}</th>" for cell in head)]
    lines += ["".join(f"<td>{cell}</td>" for cell in line) for line in body]
    table = "".join(f"<tr>{line}</tr>" for line in lines)
    paragraphs = "".join(f"<p>{html.escape(note)}</p>" for note in notes)
    # The classes keep MathJax, in its versions 2 and 3, from typesetting text between dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore"><table>{table}</table>{paragraphs}</div>'


FORMATS: Mapping[str, Callable[[Rows], str]] = {".csv": as_csv, ".json": as_json, ".tex": as_latex}
"""The writer for each file suffix."""


def shown(cell: Cell) -> str:
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return f"{cell:.{DIGITS}g}" if isinstance(cell, float) else str(cell)


def _columns(rows: Rows) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))


def _grid(rows: Rows, render: Callable[[Cell], str]) -> list[list[str]]:
    names = _columns(rows)
    return [[render(name) for name in names], *([render(row.get(name)) for name in names] for row in rows)]


def _is_numeric(rows: Rows, name: str) -> bool:
    return not any(isinstance(row.get(name), str | bool) for row in rows)


def _not_finite(cell: Cell) -> bool:
    return isinstance(cell, float) and not math.isfinite(cell)


def _inert(cell: Cell) -> Cell:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if isinstance(cell, str) and (cell.startswith(("\t", "\r")) or cell.lstrip().startswith(tuple("=+-@"))):
        return f"'{cell}"
    return cell


def _latex(cell: Cell) -> str:
    text = shown(cell)
    if isinstance(cell, str | bool | None) or text == "nan":
        return escape(text)
    mantissa, _, exponent = text.replace("inf", r"\infty").partition("e")
    return rf"${mantissa} \times 10^{{{int(exponent)}}}$" if exponent else f"${mantissa}$"
