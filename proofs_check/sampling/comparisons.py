"""Compares two formulas at a rational point, with no tolerance."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from flint import arb, fmpq

from numeric.precision import arb_precision
from proofs_check.core.matrices import rational
from proofs_check.reading import read_claim
from proofs_check.results import Result, Verdict
from proofs_check.search.decide import decide
from theory.language.text import show_chain
from theory.language.tree import Relation, Term, number, variable

Point = Mapping[str, fmpq]
_Value = fmpq | arb

_BITS = 256
_NEAREST = 1e-50
_ARITHMETIC: dict[str, Callable[[_Value, _Value], _Value]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
}
# Each relation, and its opposite: a ball's "False" may only mean that it cannot tell.
_RELATIONS = {
    "<": (operator.lt, operator.ge),
    "<=": (operator.le, operator.gt),
    "==": (operator.eq, operator.ne),
    "!=": (operator.ne, operator.eq),
    ">=": (operator.ge, operator.lt),
    ">": (operator.gt, operator.le),
}


class Comparison(NamedTuple):
    holds: bool | None
    """None if a side has no value, or if even the checker cannot settle it."""
    slack: float = math.inf
    """For an inequality with a positive larger side, (larger − smaller)/larger. It is 0 only at equality."""


def compare(relation: Relation, point: Point) -> Comparison:
    """Rationals are compared exactly, and other numbers as balls. A closer call goes to the checker."""
    is_true, is_false = _RELATIONS[relation.op]
    with arb_precision(_BITS):
        try:
            left, right = _value(relation.left, point), _value(relation.right, point)
        except ZeroDivisionError:
            return Comparison(None)
        holds = True if is_true(left, right) else False if is_false(left, right) else None
        smaller, larger = (left, right) if "<" in relation.op else (right, left)
        slack = math.inf
        if relation.op not in ("==", "!=") and larger > 0 and arb(smaller).is_finite():
            slack = 0.0 if smaller == larger else _clear_of_zero(float(arb((larger - smaller) / larger)))
    if holds is None:
        holds = {Verdict.PROVED: True, Verdict.REFUTED: False}.get(decide_at([relation], point).verdict)
    return Comparison(holds, slack)


def _clear_of_zero(slack: float) -> float:
    """Nearer to 0 than this, the digits of a ball are noise."""
    return slack if abs(slack) > _NEAREST else _NEAREST


def decide_at(chain: Sequence[Relation], point: Point) -> Result:
    """The checker's verdict on `chain`, with the numbers of `point` put in."""
    numbers = {variable(name): number(Fraction(int(x.p), int(x.q))) for name, x in point.items()}
    closed = [Relation(left.replace(numbers), op, right.replace(numbers)) for left, op, right in chain]
    return decide(read_claim(show_chain(closed)))


def _value(term: Term, point: Point) -> _Value:
    match term.op, [_value(arg, point) for arg in term.args]:
        case "num", _:
            return rational(term.value)
        case "var", _:
            return point[term.name]
        case op, args if op in _ARITHMETIC:
            return reduce(_ARITHMETIC[op], args)
        case "neg", [x]:
            return -x
        case "abs", [x]:
            return _larger(x, -x)
        case "pow", [x, fmpq() as n] if n.q == 1:
            return x ** int(n)
        case "pow", [x, y]:
            return x if x == 0 and y > 0 else arb(x) ** arb(y)
        case "min", args:
            return -reduce(_larger, [-x for x in args])
        case "max", args:
            return reduce(_larger, args)
        case ((("sqrt" | "exp" | "log") as op), [x]):
            return getattr(arb(x), op)()
    raise ValueError(f"a sampled statement cannot use {term.op}")


def _larger(x: _Value, y: _Value) -> _Value:
    """A rational that is surely the larger stays rational, so that equality with a bound can be seen."""
    return x if x >= y else y if y >= x else arb(x).max(arb(y))
