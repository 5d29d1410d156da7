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
_TOKENS_OF_WIDTH = {
    0.0: r"{ } ^ _ \! \mathrm \mathit \hat \bar \tilde \left \right",
    0.35: r"\, \biggl \biggr",
    0.4: r"( ) . \lvert \rvert i l t",
    0.5: r"0 1 2 3 4 5 6 7 8 9 / , * \| \{ \} c e r s z",
    1.0: r"m \mathbin \cdot \ln \# \sqrt",
    1.1: "M W",
    1.35: r"+ - = < > \le \ge \ne \times",
    2.2: r"\exp \min \max \sinh \cosh \tanh",
}
_WIDTHS = {token: width for width, tokens in _TOKENS_OF_WIDTH.items() for token in tokens.split()}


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
    return Box(tuple(pieces), binding, any(box.tall for box in boxes))


def row(boxes: Sequence[Box], room: float, binding: Binding) -> Box:
    """Boxes side by side, breakable between them if they do not fit in `room` together."""
    pieces = tuple([piece for box in boxes for piece in box.pieces])
    box = Box(pieces, binding, any(box.tall for box in boxes))
    width = box.width
    return whole(box.tex, width, binding, box.tall) if width <= room else box
