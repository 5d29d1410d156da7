"""Enclosures of v*, λ* and λ#. Newton's method proposes a root, and ball arithmetic certifies it."""

import math
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from operator import truediv
from typing import Any

from flint import arb, fmpq

from numeric.bounds.balls import BALLS, FIRST_SLACK, evaluate
from numeric.bounds.compiled import Arithmetic, Equation, Values, compiled_balance
from numeric.precision import arb_precision
from theory.bound import stable, terms
from theory.bound.stable import Balance

SCALARS = Arithmetic(truediv, math.sqrt, math.exp, math.log, max, min)
ROUGH_BITS = 50  # the accuracy of a climb, which ends after a relative step below NEAR
NEAR = 2.0**-27
_ZERO, _ONE = arb(0), arb(1)


def enclose(balance: Balance, values: Values, bits: int, slack: int) -> arb:
    """A ball of about `bits` that holds the root of `balance`, or NaN if `slack` was too little to tell."""
    equation = compiled_balance(balance, BALLS)
    weights = list(map(arb, equation.weights(values)))
    if slack == FIRST_SLACK:
        # Floats are quicker. Where they overflow or mislead, the certificate fails and balls take over.
        try:
            x = arb(_climb(balance, SCALARS, values, weights, float))
        except (ArithmeticError, ValueError):
            return arb.nan()
    else:
        with arb_precision(ROUGH_BITS + slack):
            x = _climb(balance, BALLS, values, weights, lambda value: arb(value).mid())

    half = bits // 2
    for accuracy in _ladder(half):
        with _lowered(accuracy + slack, half):
            size, fall = equation.ratio_and_fall(x, *weights)
            x = (x + x * (size - _ONE) / fall).mid()
    return _certify(x, equation, weights, half, slack)


def _climb(
    balance: Balance,
    arithmetic: Arithmetic,
    values: Values,
    weights: Sequence[arb],
    point: Callable[[Any], Any],
) -> Any:
    """Newton's method on the concave form of `balance`, from the left. `point` drops a value's error."""
    equation = compiled_balance(balance, arithmetic)
    constants = list(map(point, weights))
    x = point(equation.start(*constants, *[point(values[name]) for name in equation.start_inputs]))
    power = 2**balance.halvings
    while True:
        size, fall = equation.ratio_and_fall(x, *constants)
        step = (size ** (1 / power) - 1) * size * power / fall
        x = point(x + x * step)
        if not step > NEAR:  # A ball that is too wide to tell ends the climb too.
            return x


def _certify(x: arb, equation: Equation, weights: Sequence[arb], half: int, slack: int) -> arb:
    """One interval Newton step, which doubles the accuracy and proves it.

    If the step lands inside the neighbourhood over which the slope was enclosed, then by the mean-value
    theorem ratio − 1 changes sign between the ends of the result. The ratio only falls, so it is the root.
    """
    excess = equation.ratio(x, *weights) - _ONE
    with _lowered(half + slack, half):
        neighbourhood = arb(x, x * arb((1, -half)))
        correction = excess * neighbourhood / equation.ratio_and_fall(neighbourhood, *weights)[1]
    found = x + correction
    return found if neighbourhood > _ZERO and neighbourhood.contains_interior(found) else arb.nan()


def _lowered(precision: int, half: int) -> AbstractContextManager[None]:
    """Less precision for a block, unless the whole job is so small that switching would cost more."""
    return arb_precision(precision) if half > 200 else nullcontext()


def _ladder(accuracy: int) -> list[int]:
    """The accuracies, in bits, that successive Newton steps reach on the way to `accuracy`."""
    return [*_ladder(accuracy // 2 + 3), accuracy] if accuracy > ROUGH_BITS else []


def with_v(values: Values, bits: int, slack: int) -> dict[str, Any]:
    """`values` and v*."""
    logarithm = evaluate(terms.L, values)
    return {**values, "v": enclose(stable.V_STAR, {**values, "logarithm": logarithm}, bits, slack)}


def at_lambda_star(values: Values, bits: int, slack: int) -> dict[str, Any]:
    """`values`, with v* and with λ = λ*."""
    point = with_v(values, bits, slack)
    return point | {"lam": enclose(stable.LAMBDA_STAR, point, bits, slack)}


def at_lambda_sharp(star: Values, bits: int, slack: int) -> dict[str, Any]:
    """The values at λ*, moved to λ#, with its clearance above the barrier."""
    barrier, zero = evaluate(terms.barrier, star), fmpq(0)
    floor, offset = max(barrier, zero), max(-barrier, zero)
    if star["b"] == 0:
        distance = star["lam"]
    else:
        order = _POLE_ORDERS[0 if barrier > 0 else 1]
        shifts = {"floor": floor, "offset": offset, "lam_star": star["lam"], "pole_order": order}
        distance = enclose(stable.LAMBDA_SHARP, {**star, **shifts}, bits, slack)
    return {**star, "lam": distance + floor, "clearance": distance + offset}


_POLE_ORDERS = [fmpq(*order.as_integer_ratio()) for order in stable.POLE_ORDERS]
