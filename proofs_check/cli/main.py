"""The entry point: lists the commands, and turns bad input into one message and exit status 2."""

import io
import sys
from importlib import import_module
from typing import cast

import typer

from proofs_check.cli.output import printable
from theory.errors import ParzenError

app = typer.Typer(
    no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
)


@app.callback()
def parzen() -> None:
    """Check learning theory by machine."""


for name in ("verify", "check", "bound", "latex", "report", "table1", "compare", "simulate"):
    # A formula may start with a minus sign, and is then no option.
    settings = {"ignore_unknown_options": name == "check"}
    app.command(name, context_settings=settings)(import_module(f"proofs_check.cli.commands.{name}").command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A terminal that cannot show λ gets its escape instead.
        cast("io.TextIOWrapper", stream).reconfigure(errors="backslashreplace")
    try:
        app()
    except ParzenError as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
