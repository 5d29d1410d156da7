"""`parzen compare`."""

from pathlib import Path
from typing import Annotated

import typer

from proofs_check.cli.options import Jobs, Repeats, Scheduler, Seed, TableFile, write_report
from proofs_check.cli.output import JsonFlag, print_json
from proofs_check.cli.progress import progress_bar
from proofs_check.cli.reading import Categorical, DecimalMark, Drop, Header, Label
from theory.errors import InputError


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A CSV, TSV or ARFF file.")],
    label: Label = None,
    header: Header = None,
    decimal: DecimalMark = None,
    drop: Drop = None,
    categorical: Categorical = None,
    sample: Annotated[int | None, typer.Option(metavar="ROWS", help="Use this many random rows.")] = None,
    seed: Seed = 0,
    repeats: Repeats = 10,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    output: TableFile = None,
    as_json: JsonFlag = False,
) -> None:
    """Compare 3-NN, Parzen windows, RLS and an SVM on your own data."""
    if output is not None and output.exists() and file.exists() and output.samefile(file):
        raise InputError(f"the table would replace your data in {file}. Give -o another name.")
    import numeric

    data = numeric.read_table(
        file,
        True if label is None else label,
        header=header,
        decimal=decimal,
        drop=drop or (),
        categorical=categorical or (),
    )
    with progress_bar("Comparing") as progress:
        result = numeric.compare(
            data, seed=seed, repeats=repeats, sample=sample, jobs=jobs, scheduler=scheduler, progress=progress
        )
    if as_json:
        print_json(result.as_dict())
    else:
        print(result)
    write_report(output, result)
