"""A formula or a statement in any form, as lines of LaTeX."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from theory.errors import InputError
from theory.language.parser import parse_relations, parse_term
from theory.language.tree import Relation, Term, variable
from theory.typeset.boxes import INDENT, Box, Piece, attach, fill, literal
from theory.typeset.names import PAPER, symbols
from theory.typeset.printer import Printer

if TYPE_CHECKING:
    from sympy import Basic

Source: TypeAlias = "str | Basic | Term | Relation | Sequence[Relation]"

WIDTH = 31.0
"""In ems: the line of a standard article, less an equation's number."""
NARROWEST = 15.0
NAME = re.compile(r"[A-Za-z][A-Za-z0-9-]*")

_AND = "and"
_SIGNS = {"<": " < ", "<=": r" \le ", "==": " = ", "=": " = ", "!=": r" \ne ", ">=": r" \ge ", ">": " > "}
_SIGNS[_AND] = r", \quad "
_SIGN_WIDTH = 1.5
_WORTH_A_NAME = 20  # nodes
_LEADING_SIGNS = (r" \cdot", r" \mathbin", r" \times", " +", " -", *_SIGNS.values())
_RELATION = re.compile("[<>=≤≥≠]")


class Formula(NamedTuple):
    """Terms, the relations between them, and LaTeX for the names that have a notation of their own."""

    sides: tuple[Term, ...]
    signs: tuple[str, ...] = ()
    notation: Mapping[str, str] = {}

    def printer(self, width: float) -> Printer:
        names = frozenset().union(*[side.variables for side in self.sides])
        return Printer(symbols(names, self.notation), width)

    def boxes(self, printer: Printer, small: bool = False) -> list[Box]:
        """One box for each side, with the sign that comes before it."""
        first, *rest = [printer.box(side, small) for side in self.sides]
        signs = [literal(_SIGNS[sign]) for sign in self.signs]
        return [first, *[attach(pair, math.inf) for pair in zip(signs, rest, strict=True)]]

    def lines(self, width: float) -> list[str]:
        """The formula in one line if it fits in `width` ems, or else in rows for amsmath to align."""
        printer = self.printer(width)
        boxes = self.boxes(printer)
        if sum([box.width for box in boxes]) <= width:
            return ["".join([box.tex for box in boxes])]
        if _AND in self.signs:
            at = self.signs.index(_AND)
            head = self._replace(sides=self.sides[: at + 1], signs=self.signs[:at]).lines(width - INDENT)
            tail = self._replace(sides=self.sides[at + 1 :], signs=self.signs[at + 1 :]).lines(width)
            return ["&" + line.replace("&", "") for line in (*head[:-1], head[-1] + ",", *tail)]
        # A short left side hangs to the left of all the rows.
        hangs = len(boxes) > 1 and boxes[0].width <= width / 4
        room = width - INDENT - (boxes[0].width if hangs else 0)
        sides = [box.pieces for box in self.boxes(printer.narrowed(room - _SIGN_WIDTH))[hangs:]]
        if len(self.signs) == 1 and not hangs:
            sides = [sides[0] + sides[1]] if len(sides[1]) == 1 else sides
        rows = [
            "&" + r"\quad " * (part > 0 or (place > 0 and not hangs)) + _continued(line)
            for place, pieces in enumerate(sides)
            for part, line in enumerate(fill(pieces, room - INDENT))
        ]
        return [f"{boxes[0].tex} " * hangs + rows[0], *rows[1:]]

    def tex(self, width: float) -> str:
        lines = self.lines(width)
        return lines[0] if len(lines) == 1 else environment("aligned", " \\\\\n".join(lines))


def latex(
    formula: Source,
    *,
    paper: bool | None = None,
    notation: Mapping[str, str] | None = None,
    width: float | None = WIDTH,
) -> str:
    r"""LaTeX for a formula or a relation, without dollar signs. It needs amsmath.

    formula:  text in the formula language, which keeps its written order; a SymPy expression or relation;
              or the name of one of the paper's formulas, such as "D" or "lemma-3".
    paper:    whether b, a and v are the paper's ‖B‖, ‖L_k^(−1/4) f_ρ‖² and v*(m,δ). By default they are
              only in the paper's own formulas and in SymPy expressions built from them.
    notation: LaTeX of your own for some names. It is used as it stands.
    width:    the line's width in ems. Longer formulas are broken; None never breaks them.

    >>> print(latex("sqrt(log(2/delta)/(2*n))"))
    \sqrt{\frac{\ln(2/\delta)}{2 n}}
    """
    entry = named(formula) if isinstance(formula, str) else None
    read_formula = entry or read(formula, paper, notation)
    return read_formula._replace(notation={**read_formula.notation, **(notation or {})}).tex(checked(width))


def checked(width: float | None) -> float:
    if width is not None and not width >= NARROWEST:
        raise InputError(f"a line of {width} em is too narrow for a formula. Give {NARROWEST:g} or more.")
    return math.inf if width is None else width


def named(name: str) -> Formula | None:
    """The paper's formula of that name, with its left-hand side, if there is one."""
    if not NAME.fullmatch(name):
        return None
    from theory.bound.catalogue import CATALOGUE

    if (entry := CATALOGUE.get(name)) is None:
        return None
    # In its own equation, v is the unknown.
    formula = read(entry.expression, True, {"v": "v"} if name == "eq-10" else None)
    if not entry.left:
        return formula
    (right,) = formula.sides
    sides, signs = [variable(entry.left), right], [entry.relation]
    if repeated := _long_repeat(right):
        sides[1:] = right.replace({repeated: variable("w")}), variable("w"), repeated
        signs += [_AND, "="]
    return formula._replace(sides=tuple(sides), signs=tuple(signs))


def read(source: Source, paper: bool | None = False, notation: Mapping[str, str] | None = None) -> Formula:
    """Text, a tree or a SymPy object as a Formula. Text is never taken for a name."""
    if isinstance(source, str):
        source = parse_relations(source) if _RELATION.search(source) else parse_term(source)
    elif isinstance(source, Relation):
        source = (source,)
    is_tree = isinstance(source, Term) or (
        isinstance(source, tuple | list) and source and all(isinstance(link, Relation) for link in source)
    )
    if paper is None:
        paper = not is_tree and _is_from_the_paper(source)
    notation = {**(PAPER if paper else {}), **(notation or {})}
    tree = source if is_tree else _arranged(source, notation, paper)
    if isinstance(tree, Term):
        return Formula((tree,), (), notation)
    sides, signs = [tree[0].left], []
    for left, sign, right in tree:
        if left != sides[-1]:
            sides.append(left)
            signs.append(_AND)
        sides.append(right)
        signs.append(sign)
    return Formula(tuple(sides), tuple(signs), notation)


def environment(name: str, body: str) -> str:
    return f"\\begin{{{name}}}\n{body}\n\\end{{{name}}}"


def _arranged(source: object, notation: Mapping[str, str], paper: bool) -> Term | list[Relation]:
    import sympy

    from theory.typeset.order import Arranger

    arrange = Arranger(notation, paper).term
    if isinstance(source, sympy.Expr) and not source.is_Matrix:
        return arrange(source)
    links: Sequence[sympy.Rel] = source.args if isinstance(source, sympy.And) else [source]
    if not all(isinstance(link, sympy.Rel) for link in links):
        raise InputError(
            f"cannot typeset {type(source).__name__}. Give text, or a SymPy expression or relation."
        )
    return [Relation(arrange(link.lhs), link.rel_op, arrange(link.rhs)) for link in links]


def _long_repeat(term: Term) -> Term | None:
    """The largest part that is long and occurs more than once, which a writer would give a name."""
    uses = Counter(arg for node in term.walk() for arg in node.args if arg.size > _WORTH_A_NAME)
    return max((part for part, count in uses.items() if count > 1), key=lambda p: p.size, default=None)


def _is_from_the_paper(source: object) -> bool:
    """Whether `source` is in the paper's letters alone, and is or contains one of its formulas."""
    own, marks = _letters_and_marks()
    used = getattr(source, "free_symbols", None)
    if not used or not used <= own:
        return False
    if source.has(*marks):  # type: ignore[attr-defined]
        return True
    from theory.bound.catalogue import CATALOGUE

    return any(source == entry.expression for entry in CATALOGUE.values())


@cache
def _letters_and_marks() -> tuple[frozenset[Basic], tuple[Basic, ...]]:
    """The paper's letters, and the parts of its formulas that no one else would write by chance."""
    from sympy import Symbol

    from theory.bound import symbols as letters
    from theory.bound import terms

    own = frozenset(value for value in vars(letters).values() if isinstance(value, Symbol))
    return own, (letters.C_k, letters.c_v, terms.g, terms.A)


def _continued(line: Piece) -> str:
    """A line that may start in the middle of a product, which then gets its sign."""
    tex = line.tex
    if tex.startswith(" ") and not tex.startswith(_LEADING_SIGNS):
        return r"\times " + tex.removeprefix(r" \,").strip()
    return tex.strip()
