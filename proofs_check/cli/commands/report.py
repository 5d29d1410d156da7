"""`parzen report`: the verdicts, counterexamples and proofs as a document."""

import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from proofs_check.cli.commands.check import Timeout, refuse_unread
from proofs_check.cli.output import JsonFlag, print_json, writable, write_whole
from proofs_check.cli.progress import progress_bar
from theory.errors import InputError

_FORMATS: dict[str, Literal["latex", "markdown"]] = {
    ".tex": "latex",
    ".md": "markdown",
    ".markdown": "markdown",
}


def command(
    claims: Annotated[
        Path | None,
        typer.Argument(metavar="FILE.toml", help="A claim file. The default is the paper and the slides."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="A .tex or .md file. The default is to print Markdown."
        ),
    ] = None,
    timeout: Timeout = 5,
    as_json: JsonFlag = False,
) -> None:
    """Write the referee's report on the paper, or on your own claims."""
    import proofs_check

    # A bad name is refused before the claims are checked, not after.
    if output and output.suffix.lower() not in _FORMATS:
        raise InputError(f"cannot tell which format {output} should have. End it in .tex or .md.")
    if output and writable(output) == (claims and Path(os.path.realpath(claims))):
        raise InputError(f"the report would replace its own claim file, {claims}. Choose another name.")
    format = _FORMATS[output.suffix.lower()] if output else "markdown"

    with progress_bar("Checking") as progress:
        if claims:
            results = proofs_check.check_file(claims, timeout=timeout, progress=progress)
        else:
            results = proofs_check.verify(progress=progress)
    text = proofs_check.report_text(results, format, f"Report on {claims.name}" if claims else None)
    if output:
        write_whole(output, text)
    if as_json:
        where = {"file": str(output)} if output else {"text": text}
        print_json({"format": format, **where, "claims": [result.to_json() for result in results]})
    elif not output:
        print(text, end="")
    refuse_unread([result.error for result in results])
