"""Formulas as they were written: nothing is cancelled, reordered or evaluated."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple


class Term:
    """An immutable node of a formula.

    op         args                       leaf
    "num"      none                       `value`; `name` keeps a decimal as it was typed
    "var"      none                       `name`
    "pi"       none
    "add", "mul", "min", "max"            two or more
    "sub", "div", "pow"                   two
    "neg", "exp", "log", "sqrt", "abs", "sinh", "cosh", "tanh"    one
    "diff"     formula, variable, order
    """

    __slots__ = ("_hash", "_key", "args", "depth", "name", "op", "size", "value", "variables")

    def __init__(self, op: str, *args: Term, name: str = "", value: Fraction = Fraction(0)) -> None:
        self.op, self.args, self.name, self.value = op, args, name, value
        size, depth, variables = 1, 0, frozenset([name] if op == "var" else ())
        for arg in args:
            size, depth, variables = size + arg.size, max(depth, arg.depth), variables | arg.variables
        self.size: int = size
        self.depth: int = depth + 1
        self.variables: frozenset[str] = variables
        self._key = (op, args) if args else value.as_integer_ratio() if op == "num" else (op, name)
        self._hash = hash(self._key)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Term) and self._hash == other._hash and self._key == other._key
        )

    def __reduce__(self) -> tuple[object, ...]:
        # Hashes of strings differ between processes, so the stored one must not travel.
        return _rebuild, (self.op, self.args, self.name, self.value)

    def __repr__(self) -> str:
        from theory.language.text import show

        return show(self)

    def walk(self) -> Iterator[Term]:
        """Every distinct subterm, each after its own arguments."""
        seen: dict[Term, None] = {}

        def visit(term: Term) -> None:
            if term not in seen:
                for arg in term.args:
                    visit(arg)
                seen[term] = None

        visit(self)
        return iter(seen)

    def replace(self, changes: Mapping[Term, Term]) -> Term:
        """This term with each key of `changes` replaced, all at once."""
        if self in changes:
            return changes[self]
        return Term(self.op, *[arg.replace(changes) for arg in self.args]) if self.args else self


def _rebuild(op: str, args: tuple[Term, ...], name: str, value: Fraction) -> Term:
    return Term(op, *args, name=name, value=value)


def number(value: int | Fraction) -> Term:
    return Term("num", value=Fraction(value))


def variable(name: str) -> Term:
    return Term("var", name=name)


class Relation(NamedTuple):
    """`left op right`, where op is one of < <= == != >= >. A chain is a tuple of these."""

    left: Term
    op: str
    right: Term

    @property
    def variables(self) -> frozenset[str]:
        return self.left.variables | self.right.variables

    def __repr__(self) -> str:
        return f"{self.left} {self.op} {self.right}"
