"""What every command shares on the way out: JSON, the terminal and files."""

from __future__ import annotations

import json
import os
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from theory.errors import InputError

if TYPE_CHECKING:
    from rich.console import Console

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]


def print_json(payload: Mapping[str, object]) -> None:
    print(json.dumps(payload, indent=2, allow_nan=False))


def console(stderr: bool = False) -> Console:
    """A console that reads no markup, so that users' text stays text."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def writable(path: Path) -> Path:
    """The file that `path` leads to, if it can be written. Ask before a long run, not after it."""
    target = Path(os.path.realpath(path))
    if os.path.lexists(target) and not os.path.isfile(target):
        raise InputError(f"cannot write {path}: it is not a regular file. Name a file instead.")
    if not os.path.isdir(target.parent):
        raise InputError(f"cannot write {path}. Name a file in a folder that exists.")
    if not all(os.access(place, os.W_OK) for place in (target.parent, target) if os.path.exists(place)):
        raise InputError(f"cannot write {path}: it or its folder is read-only. Choose another place.")
    return target


def write_whole(path: Path, text: str) -> None:
    """Replace the file at `path` whole, or leave it as it was."""
    target = writable(path)
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.write_text(text, encoding="utf-8", newline="")
            if target.exists():
                shutil.copymode(target, draft)
            os.replace(draft, target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}. Choose another place.") from error
