"""The entry point: lists the commands, and turns bad input into one message and exit status 2."""

import pkgutil
import sys
from importlib import import_module

import typer

from proofs_check.cli import commands
from proofs_check.cli.output import printable
from theory.errors import ParzenError

app = typer.Typer(
    no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
)


@app.callback()
def parzen() -> None:
    """Check learning theory by machine."""


for module in pkgutil.iter_modules(commands.__path__):
    app.command(module.name)(import_module(f"{commands.__name__}.{module.name}").command)


def main() -> None:
    try:
        app()
    except ParzenError as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
