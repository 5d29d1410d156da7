"""The report as the text of a file."""

from collections.abc import Iterable
from typing import Literal

from proofs_check.display import markdown
from proofs_check.report import latex, referee
from proofs_check.report.claim import reader_for
from proofs_check.results import Result
from theory.errors import InputError

Format = Literal["latex", "markdown"]

_WRITERS = {"latex": latex.write, "markdown": markdown.write}


def report_text(
    results: Result | Iterable[Result], format: Format = "latex", title: str | None = None
) -> str:
    """The report on what `verify`, `check` or `check_file` returned, as "latex" or "markdown".

    The LaTeX is a whole document, for pdflatex.
    """
    if format not in _WRITERS:
        raise InputError(f"there is no format {format!r}. Choose latex or markdown.")
    listed = [results] if isinstance(results, Result) else list(results)
    if not all(isinstance(result, Result) for result in listed):
        raise InputError("a report needs results. Pass what verify, check or check_file returned.")
    if listed and all(reader_for(result).guess for result in listed):
        return _WRITERS[format](title or referee.TITLE, referee.on_the_paper(listed))
    return _WRITERS[format](title or "Report on the claims", referee.on_claims(listed))
