"""The options that the commands which run experiments share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofs_check.cli.output import writable, write_whole
from theory.errors import InputError

if TYPE_CHECKING:
    from numeric.experiments.outcomes import Report
    from numeric.simulation.experiment import Simulation


def _writable_table(path: Path | None) -> Path | None:
    """Refuse a bad name before the long run, not after it."""
    if path is None:
        return None
    from numeric.tables import FORMATS

    if path.suffix.lower() not in FORMATS:
        raise InputError(f"cannot tell which format {path} should have. End it in {', '.join(FORMATS)}.")
    writable(path)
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


def write_report(path: Path | None, report: Report | Simulation) -> None:
    """Write the `TableFile`, if one was given. LaTeX gets the table as printed; the rest, every digit."""
    if path is not None:
        from numeric.tables import FORMATS

        suffix = path.suffix.lower()
        write_whole(path, FORMATS[suffix](report.summary() if suffix == ".tex" else report.rows()))
