"""Prints a formula in the language, so that the parser reads the same formula back."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

from theory.language.tree import Relation, Term

if TYPE_CHECKING:
    from sympy import Basic

_SUM, _PRODUCT, _SIGNED, _POWER, _ATOM = range(5)
_INFIX = {"add": (" + ", _SUM), "sub": (" - ", _SUM), "mul": ("*", _PRODUCT), "div": ("/", _PRODUCT)}


def show(term: Term) -> str:
    return _within(term, _SUM)


def show_chain(links: Sequence[Relation]) -> str:
    """`a < b <= c`. Links that do not meet are joined by "and"."""
    text = ""
    for before, link in zip([None, *links], links, strict=False):
        if before is None or before.right != link.left:
            text += " and " * bool(text) + show(link.left)
        text += f" {link.op} {show(link.right)}"
    return text


def formula(expression: Basic) -> str:
    """A SymPy expression or relation as text in the language."""
    from sympy import Expr

    from theory.language.symbolic import from_sympy, relations_from_sympy

    if isinstance(expression, Expr):
        return show(from_sympy(expression))
    return show_chain(relations_from_sympy(expression))


def _within(term: Term, least: int) -> str:
    text, level = _written(term)
    return text if level >= least else f"({text})"


def _written(term: Term) -> tuple[str, int]:
    match term.op, term.args:
        case "num", _ if not term.name:
            # Decimal, because str(int) refuses numbers of more than 4,300 digits.
            top, bottom = (f"{Decimal(part):f}" for part in term.value.as_integer_ratio())
            return (
                (f"{top}/{bottom}", _PRODUCT)
                if bottom != "1"
                else (top, _SIGNED if term.value < 0 else _ATOM)
            )
        case op, ():
            return term.name or op, _ATOM
        case op, (first, *rest) if op in _INFIX:
            sign, level = _INFIX[op]
            later = [_within(arg, level + 1) for arg in rest]
            return sign.join(
                [_within(first, level), *(f"({t})" if t[:1] == "-" else t for t in later)]
            ), level
        case "neg", (arg,):
            return f"-{_within(arg, _POWER)}", _SIGNED
        case "pow", (base, exponent):
            return f"{_within(base, _ATOM)}**{_within(exponent, _ATOM)}", _POWER
        case "diff", (function, by, order) if order.value == 1:
            return f"diff({show(function)}, {show(by)})", _ATOM
    return f"{term.op}({', '.join(map(show, term.args))})", _ATOM
