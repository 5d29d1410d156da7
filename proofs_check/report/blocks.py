"""What a report is made of, whatever it is then written in."""

from __future__ import annotations

from typing import NamedTuple

from theory.typeset.formula import Formula
from theory.typeset.prose import Spans


class Heading(NamedTuple):
    level: int
    text: Spans


class Paragraph(NamedTuple):
    text: Spans


class Display(NamedTuple):
    formula: Formula


class Listing(NamedTuple):
    """Items that each begin with a paragraph."""

    items: tuple[tuple[Block, ...], ...]
    numbered: bool = False


class Detail(NamedTuple):
    """Blocks that a reader may skip. If `folded`, a screen shows only their title at first."""

    title: str
    blocks: tuple[Block, ...]
    folded: bool


class Table(NamedTuple):
    """A name, a verdict and the evidence, for each claim."""

    header: tuple[str, str, str]
    rows: tuple[tuple[Spans, Spans, Spans], ...]


Block = Heading | Paragraph | Display | Listing | Detail | Table
