"""The options that the commands which run experiments share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofs_check.cli.output import write_whole
from theory.errors import InputError

if TYPE_CHECKING:
    from numeric.experiments.outcomes import Report
    from numeric.tables import Rows


def _writable_table(path: Path | None) -> Path | None:
    """Refuse a bad name before the long run, not after it."""
    if path is None:
        return None
    from numeric.tables import FORMATS

    if path.suffix.lower() not in FORMATS:
        raise InputError(f"cannot tell which format {path} should have. End it in {', '.join(FORMATS)}.")
    if path.is_dir() or not path.resolve().parent.is_dir():
        raise InputError(f"cannot write {path}. Name a file in a folder that exists.")
    return path


Seed = Annotated[int, typer.Option("--seed", min=0, help="The results depend on this alone.")]
Repeats = Annotated[int, typer.Option("--repeats", help="How many random splits to average over.")]
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", help="Processes to use. The default is all cores.")]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Send the work to this Dask scheduler.")
]
TableFile = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        callback=_writable_table,
        help="Also write the table to a .csv, .json or .tex file.",
    ),
]


def write_table(path: Path | None, rows: Rows) -> None:
    """Write `rows` to the `TableFile`, if one was given."""
    if path is not None:
        from numeric.tables import FORMATS

        write_whole(path, FORMATS[path.suffix.lower()](rows))


def write_report(path: Path | None, report: Report) -> None:
    """LaTeX is for readers, and gets the table as it is printed. CSV and JSON get every digit."""
    write_table(path, report.summary() if path and path.suffix.lower() == ".tex" else report.rows())
