"""Enclosures in Arb's ball arithmetic.

An Arb comparison is False both for "no" and for "cannot tell", so none is ever negated here.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial, reduce

from flint import arb, fmpq

from numeric.precision import arb_precision
from proofs_check.core import work
from proofs_check.core.goals import COMPARE, Goal, gap, negation
from proofs_check.core.terms import derivative, is_analytic
from theory.language.tree import Relation, Term

Box = Mapping[str, tuple[Fraction, Fraction]]
NAN = arb.nan()
_ZERO = arb(0)


def ball(value: Fraction) -> arb:
    return arb(fmpq(value.numerator, value.denominator))


def enclose(term: Term, point: Mapping[str, arb], interior: bool = False) -> arb:
    """A ball that holds every value that `term` takes on the balls in `point`. It may be NaN.

    Points where the term has no value are ignored. With `interior`, a term with no select gets a finite
    ball only if it has a value throughout, and each of its roots a positive base.
    """
    leaves, steps = _program(term, interior)
    work.spend(2 + (len(leaves) + len(steps)) / 2)
    values = [point[leaf] if isinstance(leaf, str) else arb(leaf) for leaf in leaves]
    for operation, arguments in steps:
        values.append(operation(*[values[i] for i in arguments]))
    return values[-1]


@lru_cache(maxsize=5_000)
def _program(
    term: Term, interior: bool
) -> tuple[list[str | fmpq], list[tuple[Callable[..., arb], list[int]]]]:
    """The variables and numbers of a term, and then each operation with the places of its arguments."""
    nodes = sorted(term.walk(), key=lambda node: node.op not in ("var", "num"))
    places = {node: i for i, node in enumerate(nodes)}
    operations: dict[str, Callable[..., arb]] = {**OPERATIONS, "pow": partial(_power, interior=interior)}
    leaves = [
        t.name if t.op == "var" else fmpq(*t.value.as_integer_ratio())
        for t in nodes
        if t.op in ("var", "num")
    ]
    return leaves, [(operations[t.op], [places[arg] for arg in t.args]) for t in nodes[len(leaves) :]]


def _power(base: arb, exponent: arb, interior: bool = False) -> arb:
    whole = exponent.is_integer()
    if base > _ZERO or (whole and base < _ZERO):
        return base**exponent
    if exponent > 0 and base.is_finite() and base.contains(0) and (whole or not interior):
        top = base.abs_upper() ** exponent if base.abs_upper() > 0 else arb(0)
        # A negative base gives a value only with an integer exponent, and a negative one only if that is odd.
        never_negative = base >= 0 or (exponent / 2).is_integer() or not exponent.contains_integer()
        return top.union(arb(0) if never_negative else -top)
    return arb(1) if exponent.is_zero() and not interior else NAN


def _select(test: arb, then: arb, otherwise: arb) -> arb:
    return then if test >= 0 else otherwise if test < 0 else then.union(otherwise)


OPERATIONS: Mapping[str, Callable[..., arb]] = {
    "pi": arb.pi,
    "add": lambda *values: reduce(operator.add, values),
    "mul": lambda *values: reduce(operator.mul, values),
    "pow": _power,
    "exp": arb.exp,
    "log": arb.log,
    "select": _select,
}


def certainly(value: arb, op: str) -> bool:
    """Whether every number in the ball stands in the relation `op`, one of > >= == !=, to 0."""
    if op == "==":
        return bool(value.is_zero())
    return bool(value > 0 or value < 0) if op == "!=" else bool(COMPARE[op](value, 0))


def covers(goal: Goal, box: Box, pieces: int) -> bool:
    """Whether bisection into at most `pieces` parts shows `goal` to be valid on `box`."""
    # A part is done when the claim is true on it, or a hypothesis false.
    ways: Sequence[Relation] = [goal.claim, *map(negation, goal.given)]
    exits = [gap(way) for way in ways if way.variables <= box.keys()]
    if not box:
        return any(_settled(exits, {}, bits) for bits in (128, 1024, 16_384))
    f, op = gap(goal.claim)
    smooth = f.variables <= box.keys() and all(is_analytic(f, x) for x in box)
    pending, names = [(dict(box), 0)], sorted(box)
    while pending and pieces > 0:
        part, depth = pending.pop()
        pieces -= 1
        bits = 128 + 2 * depth
        if _settled(exits, part, bits) or (smooth and _mean_value(f, op, part, bits)):
            continue
        if depth > 200:
            return False
        x = names[depth % len(names)]
        low, high = part[x]
        middle = (low + high) / 2
        pending += [(part | {x: (middle, high)}, depth + 1), (part | {x: (low, middle)}, depth + 1)]
    return not pending


def _balls(part: Box) -> dict[str, arb]:
    return {x: ball(low).union(ball(high)) for x, (low, high) in part.items()}


def _settled(exits: Sequence[tuple[Term, str]], part: Box, bits: int) -> bool:
    with arb_precision(bits):
        point = _balls(part)
        return any(certainly(enclose(f, point), op) for f, op in exits)


def _mean_value(f: Term, op: str, part: Box, bits: int) -> bool:
    """The mean-value form, whose overestimate shrinks with the square of the width."""
    with arb_precision(bits):
        point = _balls(part)
        if not enclose(f, point, interior=True).is_finite():
            return False
        centre = {x: value.mid() for x, value in point.items()}
        total = enclose(f, centre)
        for x in part:
            total += enclose(derivative(f, x), point) * (point[x] - centre[x])
        return certainly(total, op)
