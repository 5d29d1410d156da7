"""The entry point: lists the commands, and turns bad input into one message and exit status 2."""

import io
import os
import re
import sys
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand

from proofs_check.display.text import printable
from theory.errors import ParzenError

app = typer.Typer(
    no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
)


@app.callback()
def parzen() -> None:
    """Check learning theory by machine."""


class _TakesFormulas(TyperCommand):
    """A formula may start with a minus sign. A space in front keeps it from being read as options."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spaced = [
            f" {word}" if re.match(r"-(?!-|[a-z]$)", word) and before not in ("-o", "--output") else word
            for before, word in zip(["", *args], args, strict=False)
        ]
        return super().parse_args(ctx, spaced)


for name in ("verify", "check", "bound", "latex", "report", "table1", "compare", "simulate"):
    kind = _TakesFormulas if name in ("check", "latex") else TyperCommand
    app.command(name, cls=kind)(import_module(f"proofs_check.cli.commands.{name}").command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal that cannot show λ gets its escape instead. A failed write is seen at once.
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        app()
    except (ParzenError, OSError, MemoryError) as error:
        cause = "the memory ran out. Try a smaller input." if isinstance(error, MemoryError) else str(error)
        print(f"error: {printable(cause)}", file=sys.stderr)
        # What could not be written must not be tried again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(2)
