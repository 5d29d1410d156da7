"""Arithmetic on exact rationals for as long as the results are rational, and on Arb balls after that.

So a value that is exactly zero, or exactly on a rounding tie, is known to be.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from flint import arb, fmpq
from sympy import Expr

from numeric.bounds.compiled import Arithmetic, Values, compiled
from numeric.precision import arb_precision
from theory.errors import ParzenError

Real = arb | fmpq
Answer = TypeVar("Answer")

FIRST_SLACK = 24
MAX_SLACK = 2**20


def root(value: Real, order: int) -> Real:
    """The root of a `value` that is not negative."""
    if isinstance(value, fmpq):
        exact = fmpq(value.p.root(order), value.q.root(order))
        if exact**order == value:
            return exact
    return arb(value).root(order)


def larger(left: Real, right: Real) -> Real:
    return left if left >= right else right if right >= left else arb(left).max(right)


def smaller(left: Real, right: Real) -> Real:
    return left if left <= right else right if right <= left else arb(left).min(right)


BALLS = Arithmetic(
    fraction=cache(fmpq),
    sqrt=lambda value: value.sqrt() if type(value) is arb else root(fmpq(value), 2),
    exp=lambda value: arb(value).exp(),
    log=lambda value: arb(value).log(),
    larger=larger,
    smaller=smaller,
)


def evaluate(formula: Expr | tuple[Expr, ...], values: Values) -> Any:
    return compiled(formula, BALLS)(values)


def is_at_most(left: Real, right: Real) -> bool | None:
    """None where the balls cannot tell."""
    return True if left <= right else False if left > right else None


def settle(attempt: Callable[[int, int], Answer | None], bits: int) -> Answer:
    """Call `attempt(bits, slack)` at rising precision until it has an answer.

    It should aim for `bits` of accuracy, and may lose `slack` more to rounding on the way.
    """
    slack = FIRST_SLACK
    while slack <= MAX_SLACK:
        with arb_precision(bits + 2 * slack):
            answer = attempt(bits + slack, slack)
        if answer is not None:
            return answer
        slack *= 4
    raise ParzenError(
        f"{MAX_SLACK:,} extra bits did not settle the result. Give the inputs with fewer digits."
    )
