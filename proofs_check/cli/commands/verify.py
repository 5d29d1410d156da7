"""`parzen verify`: the claims of the paper and of the slides, each with its verdict."""

from typing import Annotated

import typer

from proofs_check.cli.options import Jobs
from proofs_check.cli.output import JsonFlag, print_json
from proofs_check.cli.progress import progress_bar


def command(
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="ID", help="Show these claims in full, such as lemma-2."),
    ] = None,
    examples: Annotated[
        int | None,
        typer.Option(metavar="N", help="Generated cases for each sampled statement. [default: 100]"),
    ] = None,
    jobs: Jobs = None,
    as_json: JsonFlag = False,
) -> None:
    """Check the claims of the paper and of the slides.

    Exits with 0 if every claim gets the verdict on record, and with 1 otherwise. An erratum is on
    record as refuted.
    """
    from proofs_check.sources.registry import verify

    with progress_bar("Checking") as progress:
        results = verify(ids or None, examples, jobs=jobs, progress=progress)
    if as_json:
        print_json({"claims": [result.to_json() for result in results]})
    elif ids:
        print(*results, sep="\n\n\n")
    else:
        print(f"{results}\nFor a claim's statement, steps and assumed facts: parzen verify ID")
    if not all(result.as_expected for result in results):
        raise typer.Exit(1)
