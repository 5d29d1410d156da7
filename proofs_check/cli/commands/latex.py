"""`parzen latex`: formulas ready to paste into a paper."""

from pathlib import Path
from typing import Annotated

import typer

from proofs_check.cli.output import JsonFlag, print_json, write_whole
from theory.errors import InputError


def command(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="NAME",
            help='A name from --list, a formula such as "sqrt(x)/2", or "label: formula". The default is '
            "all of the paper's.",
        ),
    ] = None,
    equations: Annotated[bool, typer.Option("--equations", help="Make labelled equations.")] = False,
    macros: Annotated[bool, typer.Option("--macros", help=r"Make a file of macros to \input.")] = False,
    standalone: Annotated[bool, typer.Option("--standalone", help="Make a whole document.")] = False,
    paper: Annotated[
        bool, typer.Option("--paper", help="Give a, b and v in your own formulas the paper's notation.")
    ] = False,
    width: Annotated[
        float | None,
        typer.Option(metavar="EM", help="Break lines at this width: 21 fits two columns. [default: 31]"),
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the names of the paper's formulas.")] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Print the paper's formulas, or your own, as LaTeX."""
    from theory.typeset.documents import Style, collect, render
    from theory.typeset.formula import WIDTH

    flags: dict[Style, bool] = {"equations": equations, "macros": macros, "standalone": standalone}
    styles = [style for style, chosen in flags.items() if chosen] or ["bare"]
    if len(styles) > 1:
        raise InputError(f"--{styles[0]} and --{styles[1]} make different files. Choose one.")
    if listing and names:
        raise InputError("--list takes no names. Leave out one or the other.")
    if listing:
        text, payload = _names()
    else:
        items, room = collect(names or None, paper), WIDTH if width is None else width
        text = render(items, styles[0], room)
        formulas = [{"name": item.name, "latex": item.formula.tex(room)} for item in items if as_json]
        payload = {"formulas": formulas, "text": text}
    if output:
        write_whole(output, text)
    if as_json:
        print_json(payload)
    elif not output:
        print(text, end="")


def _names() -> tuple[str, dict[str, object]]:
    from theory.bound.catalogue import CATALOGUE

    column = max(map(len, CATALOGUE)) + 2
    text = "".join(f"{name:<{column}}{entry.title}\n" for name, entry in CATALOGUE.items())
    return text, {"formulas": [{"name": name, "title": entry.title} for name, entry in CATALOGUE.items()]}
