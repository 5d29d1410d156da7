"""Enclosures of v*, λ* and λ#. Newton's method proposes a root, and ball arithmetic certifies it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from flint import arb, fmpq

from numeric.bounds.balls import BALLS, evaluate
from numeric.bounds.compiled import Values, compile_steps
from numeric.precision import arb_precision
from theory.bound import stable, terms
from theory.bound.stable import Balance

Function = Callable[..., Any]

NEAR = arb(2.0**-20)  # after a relative step this small, ROUGH_BITS are right
ROUGH_BITS = 36


def enclose(balance: Balance, values: Values, bits: int, slack: int) -> arb:
    """A ball of about `bits` that holds the root of `balance`, or NaN if `slack` was too little to tell."""
    formulas, ratio, ratio_and_fall, halvings = _prepared(balance)
    weights = [arb(weight) for weight in evaluate(formulas, values)]

    with arb_precision(ROUGH_BITS + 4 + slack):
        named = {letter.name: weight for letter, weight in zip(balance.weights, weights, strict=True)}
        x = arb(evaluate(balance.start, {**values, **named})).mid()
        power, step = 2**halvings, arb(1)
        while step > NEAR:
            size, fall = ratio_and_fall(x, *weights)
            step = (size.root(power) - 1) * size * power / fall
            x = (x + x * step).mid()

    half = bits // 2 + 6
    for accuracy in _ladder(half):
        with arb_precision(accuracy + slack):
            size, fall = ratio_and_fall(x, *weights)
            x = (x + x * (size - 1) / fall).mid()
    return _certify(x, ratio, ratio_and_fall, weights, half, slack)


def _certify(
    x: arb, ratio: Function, ratio_and_fall: Function, weights: Sequence[arb], half: int, slack: int
) -> arb:
    """One interval Newton step, which doubles the accuracy and proves it.

    If the step lands inside the neighbourhood over which the slope was enclosed, then by the mean-value
    theorem ratio − 1 changes sign between the ends of the result. It falls for all x > 0, so that is the root.
    """
    excess = ratio(x, *weights) - 1
    with arb_precision(half + slack):
        neighbourhood = arb(x, x * arb((1, -half)))
        correction = excess * neighbourhood / ratio_and_fall(neighbourhood, *weights)[1]
    found = x + correction
    return found if neighbourhood > 0 and neighbourhood.contains_interior(found) else arb.nan()


def _ladder(accuracy: int) -> list[int]:
    """The accuracies, in bits, that successive Newton steps reach on the way to `accuracy`."""
    return [*_ladder(accuracy // 2 + 4), accuracy] if accuracy > ROUGH_BITS else []


@cache
def _prepared(balance: Balance) -> tuple[tuple[Any, ...], Function, Function, int]:
    arguments = [stable.x, *balance.weights]
    return (
        tuple(balance.weights.values()),
        compile_steps(arguments, balance.ratio, BALLS, balance.steps),
        compile_steps(arguments, [balance.ratio, balance.fall], BALLS, balance.steps),
        balance.halvings,
    )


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
