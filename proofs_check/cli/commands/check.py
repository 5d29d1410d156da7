"""`parzen check`: decide a claim, or every claim in a file."""

import os
from pathlib import Path
from typing import Annotated

import typer

from proofs_check.cli.output import JsonFlag, print_json
from proofs_check.cli.progress import progress_bar
from theory.errors import InputError

Timeout = Annotated[float, typer.Option(metavar="S", help="Seconds for each of your claims.")]
_MOST_ERRORS = 20


def command(
    claim: Annotated[
        str,
        typer.Argument(
            metavar="STATEMENT|FILE.toml", help='A relation such as "log(1+x) <= x", or a claim file.'
        ),
    ],
    given: Annotated[
        list[str] | None, typer.Option(metavar="RELATION", help="A hypothesis. Repeat for more.")
    ] = None,
    integer: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A variable that is a whole number.")
    ] = None,
    define: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help='A term, as in "h(u) = u*log(u)".')
    ] = None,
    timeout: Timeout = 5,
    steps: Annotated[bool, typer.Option("--steps", help="Show every claim of a file in full.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Prove or refute your own inequality, or a file of them.

    Exits with 0 if all are proved, with 1 if any is refuted, undefined or vacuous, and otherwise with 3.
    A claim in a file that gets the verdict which it expects counts as proved.
    """
    import proofs_check
    from proofs_check.results import Verdict

    from_file = claim.lower().endswith(".toml")
    if not from_file and os.path.exists(claim):
        raise InputError(f"{claim} is not a claim file. Name one that ends in .toml, or give a relation.")
    if not from_file:
        results = [
            proofs_check.check(claim, given or (), integer or (), define=define or (), timeout=timeout)
        ]
    elif given or integer or define:
        raise InputError("--given, --integer and --define go with one statement. Put them in the file.")
    else:
        with progress_bar("Checking") as progress:
            results = list(proofs_check.check_file(Path(claim), timeout=timeout, progress=progress))
    surprises = [result for result in results if not result.as_expected]
    if as_json:
        print_json({"claims": [result.to_json() for result in results]})
    else:
        in_full = results if steps or not from_file else [result for result in surprises if not result.error]
        print(*in_full, *[proofs_check.Results(results)] * from_file, sep="\n\n")
    refuse_unread([result.error for result in results])
    if surprises:
        raise typer.Exit(3 if all(result.verdict == Verdict.UNKNOWN for result in surprises) else 1)


def refuse_unread(errors: list[str | None]) -> None:
    """A claim that could not be read is bad input, though the others have had their verdicts."""
    if found := [error for error in errors if error]:
        more = [f"… and {len(found) - _MOST_ERRORS:,} more."] * (len(found) > _MOST_ERRORS)
        raise InputError("\n".join(found[:_MOST_ERRORS] + more))
