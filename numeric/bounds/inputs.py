"""Reads the inputs of a bound exactly, and refuses the impossible ones."""

from collections.abc import Callable
from decimal import MAX_PREC, Context, Decimal, InvalidOperation
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any, NamedTuple, TypeAlias

import mpmath
from flint import fmpq

from theory.errors import InputError

Number: TypeAlias = int | float | str | Fraction | Decimal | mpmath.mpf

MAX_DIGITS = 100_000
MAX_EXPONENT = 1000
MAX_INPUT_DIGITS = 20_000

_LARGEST = fmpq(10) ** MAX_EXPONENT
_SMALLEST = 1 / _LARGEST
_MAX_INPUT_BITS = 4 * (MAX_INPUT_DIGITS + MAX_EXPONENT)


class Rule(NamedTuple):
    """What an input must be. `holds` takes exact numbers or arrays."""

    letter: str
    holds: Callable[[Any], Any]
    requirement: str


RULES = {
    "m": Rule("m", lambda m: m >= 1, "at least 1, since it is the sample size"),
    "delta": Rule("delta", lambda p: (p > 0) & (p < 1), "strictly between 0 and 1, as a probability"),
    "norm_b": Rule("b", lambda b: b >= 0, "at least 0, since it is the norm of K − I"),
    "a": Rule("a", lambda a: a > 0, "above 0, since it is a squared norm of the target"),
    "M": Rule("M", lambda M: M >= 1, "at least 1, since it bounds |y| and the labels are ±1"),
    "c_v": Rule("c_v", lambda c: c > 0, "above 0, as in eq. 10"),
    "C_k": Rule("C_k", lambda c: c >= 1, "at least 1, by eq. 11 (a Gaussian kernel has 1)"),
    "lam": Rule("lam", lambda lam: lam > 0, "above 0"),
    "error": Rule("error", lambda error: error > 0, "above 0, since no bound reaches 0"),
}
NORM_B_CEILING = "at most m − 1, since a row of K − I has m − 1 entries between 0 and 1"


def read(**inputs: Number) -> dict[str, fmpq]:
    """The inputs as exact rationals, under their symbols' names."""
    values = {}
    for name, given in inputs.items():
        letter, holds, requirement = RULES[name]
        values[letter] = value = exact(name, given)
        if not holds(value):
            raise refusal(name, requirement, given)
    if "m" in values and values["m"].q != 1:
        raise refusal("m", "a whole number, since it is the sample size", inputs["m"])
    if "m" in values and "b" in values and values["b"] > values["m"] - 1:
        raise refusal("norm_b", NORM_B_CEILING, inputs["norm_b"])
    return values


def exact(name: str, given: object) -> fmpq:
    """The number that was typed: 0.05 is 1/20, as text or as a float."""
    if isinstance(given, bool):
        raise refusal(name, "a number", given)
    if isinstance(given, int):
        value = fmpq(given)
    elif isinstance(given, mpmath.mpf):
        value = _from_binary(name, given)
    elif isinstance(given, Rational):
        value = fmpq(int(given.numerator), int(given.denominator))
    elif isinstance(given, str) and given.count("/") == 1:
        top, bottom = (_from_decimal(name, part) for part in given.split("/"))
        if bottom == 0:
            raise refusal(name, "a finite number", given)
        value = top / bottom
    elif isinstance(given, str | Decimal | Real):
        value = _from_decimal(name, str(given))
    else:
        raise InputError(f"{name} must be one number, not {type(given).__name__}. For arrays, use sweep.")
    if value.height_bits() > 3 * MAX_EXPONENT:
        if not _SMALLEST <= abs(value) <= _LARGEST:
            raise _out_of_range(name)
        if value.height_bits() > _MAX_INPUT_BITS:
            raise _too_long(name)
    return value


def _from_decimal(name: str, text: str) -> fmpq:
    if len(text) > MAX_INPUT_DIGITS:
        raise _too_long(name)
    try:
        decimal = Decimal(text.replace("−", "-"))
    except InvalidOperation:
        raise refusal(name, "a number such as 1000, 0.05, 1e-9 or 1/20", text) from None
    if not decimal.is_finite():
        raise refusal(name, "a finite number", text)
    if decimal and abs(decimal.adjusted()) > MAX_EXPONENT:
        raise _out_of_range(name)
    return fmpq(*decimal.as_integer_ratio())


def _from_binary(name: str, given: mpmath.mpf) -> fmpq:
    if not mpmath.isfinite(given):
        raise refusal(name, "a finite number", given)
    sign, mantissa, exponent, length = given._mpf_
    if abs(exponent + length) > 4 * MAX_EXPONENT:
        raise _out_of_range(name)
    return (-1) ** sign * int(mantissa) * fmpq(2) ** exponent


def read_digits(digits: object) -> int:
    if isinstance(digits, bool) or not isinstance(digits, Integral) or not 1 <= int(digits) <= MAX_DIGITS:
        raise refusal("digits", f"a whole number from 1 to {MAX_DIGITS:,}", digits)
    return int(digits)


def shown(value: fmpq) -> str:
    """An input as text that reads back as the same number: a decimal if it is one, else a fraction."""
    places = value.q.bit_length()
    scaled = value * fmpq(10) ** places
    if scaled.q != 1:
        return str(value)
    decimal = Decimal(f"{scaled}e-{places}").normalize(Context(prec=MAX_PREC))
    return format(decimal, "f" if -7 < decimal.adjusted() < 16 else "e")


def refusal(name: str, requirement: str, given: object) -> InputError:
    # Python refuses to print a very long int, and FLINT does not.
    is_ratio = isinstance(given, int | Fraction) and not isinstance(given, bool)
    text = str(fmpq(*given.as_integer_ratio()) if is_ratio else given)  # type: ignore[attr-defined]
    return InputError(f"{name} must be {requirement}; got {text[:40] or 'nothing'}{'…' * (len(text) > 40)}.")


def _out_of_range(name: str) -> InputError:
    return InputError(
        f"{name} is past the limit. Keep its size between 1e-{MAX_EXPONENT} and 1e{MAX_EXPONENT}."
    )


def _too_long(name: str) -> InputError:
    return InputError(f"{name} has more than the limit of {MAX_INPUT_DIGITS:,} digits. Round it.")
