"""`parzen table1`."""

import warnings
from pathlib import Path
from typing import Annotated, Any

import typer

from proofs_check.cli.options import Jobs, Repeats, Scheduler, Seed, TableFile, write_report
from proofs_check.cli.output import JsonFlag, print_json
from proofs_check.cli.progress import progress_bar
from theory.errors import InputError


def command(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME...]", help="Data sets, such as iris. The default is all."),
    ] = None,
    data_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Read the data sets from this folder, not from OpenML.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Also test the paper's explanations. This takes twice as long.")
    ] = False,
    noise: Annotated[
        int | None, typer.Option(help="How many irrelevant columns --explain adds. The default is 40.")
    ] = None,
    seed: Seed = 0,
    repeats: Repeats = 10,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    output: TableFile = None,
    as_json: JsonFlag = False,
) -> None:
    """Run the paper's Table 1 again, and print our figures beside its own."""
    if noise is not None and not explain:
        raise InputError("--noise belongs to the test of the paper's explanations. Add --explain.")
    import numeric

    options: dict[str, Any] = {"data_dir": data_dir, "seed": seed, "repeats": repeats}
    with progress_bar("Table 1") as progress, warnings.catch_warnings():
        # A download that fails ends in one message, which says more than each retry's warning.
        warnings.filterwarnings("ignore", "A network error occurred")
        options |= {"jobs": jobs, "scheduler": scheduler, "progress": progress}
        options |= {} if noise is None else {"noise": noise}
        explanations = numeric.explain_table1(names, **options) if explain else None
        table = explanations.table if explanations else numeric.table1(names, **options)
    if as_json:
        print_json(table.as_dict() | ({"explanations": explanations.as_dict()} if explanations else {}))
    else:
        print(f"{table}\n\n{explanations}" if explanations else table)
    write_report(output, table)
