"""LaTeX that knows roughly how wide it is, and where it may be broken."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

INDENT = 1.0
"""The width of the \\quad that starts a continued line. All widths are in ems."""

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\S")
# Upper estimates for Computer Modern, with the space that TeX puts around operators.
_WIDTHS = {
    **dict.fromkeys([r"{", r"}", r"^", r"_", r"\!", r"\mathrm", r"\mathit", r"\mathbin", r"\hat", r"\bar", r"\tilde", r"\left", r"\right"], 0.0),
    **dict.fromkeys([r"\,", r"\biggl", r"\biggr"], 0.35),
    **dict.fromkeys([r"(", r")", r".", r"\lvert", r"\rvert", r"i", r"l", r"t"], 0.4),
    **dict.fromkeys([r"0", r"1", r"2", r"3", r"4", r"5", r"6", r"7", r"8", r"9", r"/", r",", r"*", r"\|", r"\{", r"\}", r"c", r"e", r"r", r"s", r"z"], 0.5),
    **dict.fromkeys([r"m", r"\cdot", r"\ln", r"\#", r"\sqrt"], 1.0),
    **dict.fromkeys([r"M", r"W"], 1.1),
    **dict.fromkeys([r"+", r"-", r"=", r"<", r">", r"\le", r"\ge", r"\ne", r"\times"], 1.35),
    **dict.fromkeys([r"\exp", r"\min", r"\max", r"\sinh", r"\cosh", r"\tanh"], 2.2),
}


class Binding(IntEnum):
    """How tightly a formula holds together, which decides whether its neighbours need it bracketed."""

    SUM = 0
    SIGNED = 1
    SLASH = 2
    OPEN = 3
    """Ends in an operator such as `ln x`, which would swallow a factor after it."""
    PRODUCT = 4
    POWER = 5
    ATOM = 6


class Piece(NamedTuple):
    """LaTeX that stays on one line."""

    tex: str
    width: float


class Box(NamedTuple):
    """A formula, which may be broken between its pieces."""

    pieces: tuple[Piece, ...]
    binding: Binding = Binding.ATOM
    tall: bool = False

    @property
    def tex(self) -> str:
        return "".join([piece.tex for piece in self.pieces])

    @property
    def width(self) -> float:
        return sum([piece.width for piece in self.pieces])


def whole(tex: str, width: float, binding: Binding = Binding.ATOM, tall: bool = False) -> Box:
    return Box((Piece(tex, width),), binding, tall)


@lru_cache(maxsize=4096)
def literal(tex: str) -> Box:
    """A symbol or an operator, measured token by token."""
    tokens = _TOKEN.findall(tex)
    return whole(tex, sum(_WIDTHS.get(token, 0.66 if token.islower() else 0.93) for token in tokens))


def fill(pieces: Iterable[Piece], room: float) -> tuple[Piece, ...]:
    """Join neighbours for as long as they fit in `room`."""
    lines: list[Piece] = []
    for piece in pieces:
        if lines and lines[-1].width + piece.width <= room:
            lines[-1] = Piece(lines[-1].tex + piece.tex, lines[-1].width + piece.width)
        else:
            lines.append(piece)
    return tuple(lines)


def attach(boxes: Sequence[Box], room: float, binding: Binding = Binding.ATOM) -> Box:
    """Boxes side by side, with no break between one and the next unless `room` forces it."""
    pieces = list(boxes[0].pieces)
    for box in boxes[1:]:
        pieces[-1:] = [*fill((pieces[-1], box.pieces[0]), room), *box.pieces[1:]]
    return Box(tuple(pieces), binding, any([box.tall for box in boxes]))


def row(boxes: Sequence[Box], room: float, binding: Binding) -> Box:
    """Boxes side by side, breakable between them if they do not fit in `room` together."""
    pieces = tuple([piece for box in boxes for piece in box.pieces])
    box = Box(pieces, binding, any([box.tall for box in boxes]))
    width = box.width
    return whole(box.tex, width, binding, box.tall) if width <= room else box
