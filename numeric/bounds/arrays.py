"""The bounds in float64, over arrays that broadcast."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from operator import truediv
from typing import Any, TypeVar

import numpy as np
from flint import fmpq
from numpy.typing import ArrayLike, NDArray
from sympy import Expr

from numeric.bounds import balls, roots
from numeric.bounds.compiled import Arithmetic, Values, compiled, compiled_balance
from numeric.bounds.inputs import NORM_B_CEILING, RULES, refusal
from numeric.tables import Rows, as_html, as_text
from theory.bound import better, optima, stable, terms
from theory.bound.stable import Balance
from theory.errors import InputError

Array = NDArray[np.float64]

FLOATS = Arithmetic(truediv, np.sqrt, np.exp, np.log, np.maximum, np.minimum)
MAX_SETTINGS = 10**8
MAX_MAGNITUDE = 1e40  # within it and its reciprocal, nothing on the way overflows
CHUNK = 16_000  # the arrays of one Newton step then stay in the processor's cache
NEAR = 1e-7  # after a relative step this small, the error left is about 1e-14
FLAT = 0.02  # where a ratio falls more slowly than this, its rounding can move D by 1e-12


class _Arrays:
    """Fields that are all arrays of one shape."""

    def as_dict(self) -> dict[str, Array]:
        return {field.name: getattr(self, field.name) for field in fields(self)}  # type: ignore[arg-type]

    def _summary(self) -> tuple[Rows, str]:
        arrays = self.as_dict()
        rows: Rows = [
            {
                "name": name,
                "least": float(np.fmin.reduce(array, None)),
                "most": float(np.fmax.reduce(array, None)),
            }
            for name, array in arrays.items()
            if array.size
        ]
        return rows, f"{type(self).__name__} of shape {arrays['D'].shape}"

    def __repr__(self) -> str:
        rows, title = self._summary()
        return f"{title}\n{as_text(rows)}"

    def _repr_html_(self) -> str:
        rows, title = self._summary()
        return as_html(rows, [title])


@dataclass(frozen=True, repr=False, eq=False)
class Sweep(_Arrays):
    """The fields of a `Solution`, each an array."""

    v_star: Array
    barrier: Array
    lambda_star: Array
    rls: Array
    lambda_sharp: Array
    parzen: Array
    D: Array
    S: Array
    A: Array


@dataclass(frozen=True, repr=False, eq=False)
class Curves(_Arrays):
    """The bounds at given values of λ. `D` and `parzen` are NaN up to the barrier, where they do not hold.

    `rls_tight` and `gap_spectral` are NaN unless C_k = 1.
    """

    D: Array
    S: Array
    A: Array
    rls: Array
    parzen: Array
    rls_tight: Array
    gap_spectral: Array


Result = TypeVar("Result", Sweep, Curves)


def sweep(
    *,
    m: ArrayLike,
    norm_b: ArrayLike,
    a: ArrayLike,
    delta: ArrayLike = 0.05,
    M: ArrayLike = 1,
    c_v: ArrayLike = 1,
    C_k: ArrayLike = 1,
) -> Sweep:
    """`solve` for every setting at once, to 1e-12 relative. Here `m` need not be whole."""
    return _in_chunks(Sweep, _solve_chunk, m=m, norm_b=norm_b, a=a, delta=delta, M=M, c_v=c_v, C_k=C_k)


def curves(
    lam: ArrayLike,
    *,
    m: ArrayLike,
    norm_b: ArrayLike,
    a: ArrayLike,
    delta: ArrayLike = 0.05,
    M: ArrayLike = 1,
    c_v: ArrayLike = 1,
    C_k: ArrayLike = 1,
) -> Curves:
    """Every bound at `lam`, where `sweep` takes each at its best λ."""
    return _in_chunks(
        Curves, _curves_chunk, lam=lam, m=m, norm_b=norm_b, a=a, delta=delta, M=M, c_v=c_v, C_k=C_k
    )


def evaluate(formula: Expr | tuple[Expr, ...], values: Values) -> Any:
    return compiled(formula, FLOATS)(values)


def _solve_chunk(values: Values) -> Sequence[Array]:
    star = _with_v(values)
    star["lam"], _ = _root(stable.LAMBDA_STAR, star)
    barrier = evaluate(terms.barrier, values)
    floor, offset = np.maximum(barrier, 0), np.maximum(-barrier, 0)
    order = np.where(barrier > 0, *map(float, stable.POLE_ORDERS))
    shifts = {"floor": floor, "offset": offset, "lam_star": star["lam"], "pole_order": order}
    distance, fall = _root(stable.LAMBDA_SHARP, star | shifts)
    # That needs λ* within a few per cent of a positive barrier, and the clearance is then their difference.
    for row in np.flatnonzero(fall < FLAT):
        setting = {letter: array[row if array.size > 1 else 0] for letter, array in values.items()}
        distance[row] = _clearance(setting)
    sharp = star | {"lam": distance + floor, "clearance": distance + offset}
    rls = evaluate(terms.rls_bound, star)
    return [star["v"], barrier, star["lam"], rls, sharp["lam"], *evaluate(stable.PARZEN_AND_TERMS, sharp)]


def _curves_chunk(values: Values) -> Sequence[Array]:
    point = _with_v(values)
    clearance = point["lam"] - evaluate(terms.barrier, point)
    point["clearance"] = np.where(clearance > 0, clearance, np.nan)
    parzen, D, S, A = evaluate(stable.PARZEN_AND_TERMS, point)
    gaussian = np.where(point["C_k"] == 1, 1, np.nan)
    improved = [gaussian * evaluate(bound, point) for bound in (better.rls_tight, optima.stable_gap)]
    return [D, S, A, evaluate(terms.rls_bound, point), parzen, *improved]


def _clearance(setting: Values) -> float:
    """How far λ# is above the barrier, by ball arithmetic."""
    exact = {letter: fmpq(*value.as_integer_ratio()) for letter, value in setting.items()}

    def attempt(bits: int, slack: int) -> float | None:
        clearance = roots.at_lambda_sharp(roots.at_lambda_star(exact, bits, slack), bits, slack)["clearance"]
        return float(clearance) if clearance.is_finite() else None

    return balls.settle(attempt, 53)


def _with_v(values: Values) -> dict[str, Array]:
    logarithm = evaluate(stable.expanded_L, values)
    return {**values, "v": _root(stable.V_STAR, {**values, "logarithm": logarithm})[0]}


def _root(balance: Balance, values: Values) -> tuple[Array, Array]:
    """The root, and the `fall` of the ratio there."""
    equation = compiled_balance(balance, FLOATS)
    weights = equation.weights(values)
    start = equation.start(*weights, *[values[name] for name in equation.start_inputs])
    start, *weights = np.broadcast_arrays(start, *weights)
    return _climb(balance, start, weights)


def _climb(balance: Balance, x: Array, weights: Sequence[Array]) -> tuple[Array, Array]:
    """Newton's method on the concave form of `balance`, from the left, until every step is small."""
    ratio_and_fall = compiled_balance(balance, FLOATS).ratio_and_fall
    while True:
        ratio, fall = ratio_and_fall(x, *weights)
        step = np.sqrt(ratio)
        for _ in range(1, balance.halvings):
            np.sqrt(step, out=step)
        step -= 1
        step *= ratio
        step /= fall
        step *= 2**balance.halvings
        far = step > NEAR
        # Only rounding makes a step negative, and where the ratio is flat that could carry x below 0.
        step[step < -NEAR] = 0
        step *= x
        x = np.add(x, step, out=step)
        remaining = np.count_nonzero(far)
        if 2 * remaining < x.size:
            if remaining:
                rest = np.flatnonzero(far)
                x[rest], fall[rest] = _climb(balance, x[rest], [weight[rest] for weight in weights])
            return x, fall


def _in_chunks(kind: type[Result], work: Callable[[Values], Sequence[Array]], **inputs: ArrayLike) -> Result:
    arrays: dict[str, Array] = {name: as_floats(name, given) for name, given in inputs.items()}
    try:
        size = np.broadcast(*arrays.values()).size
    except ValueError:
        shapes = ", ".join(f"{name} {array.shape}" for name, array in arrays.items() if array.ndim)
        raise InputError(f"these shapes do not broadcast: {shapes}. For a grid, use x[:, None].") from None
    if size > MAX_SETTINGS:
        raise InputError(f"{size:,} settings are past the limit of {MAX_SETTINGS:,}. Sweep them in parts.")
    for name, array in arrays.items():
        _check(name, array)
    _require(arrays["norm_b"] <= arrays["m"] - 1, "norm_b", NORM_B_CEILING, arrays["norm_b"])

    letters = [RULES[name].letter for name in arrays]
    constants = {RULES[name].letter: array.reshape(1) for name, array in arrays.items() if array.size == 1}
    operands: list[Array | None] = [*arrays.values(), *[None for _ in fields(kind)]]
    chunks = np.nditer(
        operands,
        flags=["external_loop", "buffered", "zerosize_ok"],
        order="C",
        buffersize=CHUNK,
    )
    # A term that is negligible may underflow, and the logarithm of b = 0 is rightly −∞.
    with chunks, np.errstate(divide="ignore", over="ignore", under="ignore"):
        for chunk in chunks:
            results = work(dict(zip(letters, chunk, strict=False)) | constants)
            for output, result in zip(chunk[len(letters) :], results, strict=True):
                output[...] = result
        return kind(*chunks.operands[len(letters) :])


def as_floats(name: str, given: ArrayLike) -> Array:
    try:
        if np.asarray(given).dtype.kind not in "bcmM" and not np.ma.is_masked(given):
            return np.asarray(given, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{name} must be a real number, or a rectangular array of them with none missing.")


def _check(name: str, array: Array) -> None:
    _require(np.isfinite(array), name, "a finite number", array)
    _require(RULES[name].holds(array), name, RULES[name].requirement, array)
    if name not in ("delta", "norm_b"):
        limits = f"between {1 / MAX_MAGNITUDE:g} and {MAX_MAGNITUDE:g} in float64 (solve goes further)"
        _require((array >= 1 / MAX_MAGNITUDE) & (array <= MAX_MAGNITUDE), name, limits, array)


def _require(holds: NDArray[np.bool_], name: str, requirement: str, array: Array) -> None:
    if not holds.all():
        raise refusal(name, requirement, np.broadcast_to(array, holds.shape).flat[holds.argmin()])
