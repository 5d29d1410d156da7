"""An mpmath number that knows its digits are right, and prints them whatever `mp.dps` is."""

from __future__ import annotations

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

import mpmath
from flint import arb, fmpq, fmpz
from mpmath import libmp

from numeric.bounds.balls import Real

_HALF = arb(0.5)


class Certified(mpmath.mpf):
    """A value whose `str` is the true value correctly rounded to `digits` significant digits.

    Ties go to the even digit, and a value that needs fewer digits shows fewer. Arithmetic on it gives
    ordinary mpmath numbers, at the caller's precision.
    """

    __slots__ = ("_decimal", "_ends", "digits")
    _decimal: tuple[fmpz, int]  # the significand and its power of ten
    _ends: tuple[Any, ...]  # a rational, or the mantissas and exponents of a midpoint and a radius
    digits: int

    @property
    def enclosure(self) -> tuple[Fraction, Fraction]:
        """Two rationals with the true value between them. They are equal if it is known exactly."""
        if len(self._ends) == 1:
            value = Fraction(int(self._ends[0].p), int(self._ends[0].q))
            return value, value
        middle, radius = (int(mantissa) * Fraction(2) ** int(power) for mantissa, power in self._ends)
        return middle - radius, middle + radius

    def __str__(self) -> str:
        significand, power = self._decimal
        return str(Decimal(f"{significand}e{power}")).lower()

    def __repr__(self) -> str:
        return str(self)

    def __format__(self, spec: str) -> str:
        # Starting from the guard digits avoids rounding twice.
        return format(Decimal(libmp.to_str(self._mpf_, self.digits + 10)), spec) if spec else str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _build, (self._mpf_, self._decimal, self._ends, self.digits)


def _build(binary: Any, decimal: tuple[fmpz, int], ends: tuple[Any, ...], digits: int) -> Certified:
    number = object.__new__(Certified)
    number._mpf_, number._decimal, number._ends, number.digits = binary, decimal, ends, digits
    return number


def bits_for(digits: int) -> int:
    return math.ceil(digits * math.log2(10))


def certify(value: Real, digits: int) -> Certified | None:
    """`value` to `digits`, or None if it is a ball whose ends round differently."""
    if isinstance(value, arb) and value.is_zero():
        value = fmpq(0)
    if isinstance(value, fmpq):
        binary = libmp.from_rational(int(value.p), int(value.q), bits_for(digits + 20), "n")
        return _build(binary, _round_rational(value, digits), (value,), digits)
    if not (value.is_finite() and value > 0):
        return None
    mantissa, exponent = middle = value.mid().man_exp()
    length = mantissa.bit_length()
    # Never too high: 30103/100000 is within 5e-9 of log₁₀2, and the exponents are below 10⁶.
    power = ((int(exponent) + length - 1) * 30103 - 1000) // 100_000 - digits + 1
    while True:
        scaled = value * _ten_to(-power) if power < 0 else value / _ten_to(power)
        significand = (scaled + _HALF).floor().unique_fmpz()
        if significand is None:
            return None
        if significand < _ten_to(digits):
            binary = (0, libmp.MPZ(int(mantissa)), int(exponent), length)
            return _build(binary, (significand, power), (middle, value.rad().man_exp()), digits)
        power += 1


def _round_rational(value: fmpq, digits: int) -> tuple[fmpz, int]:
    if value == 0:
        return fmpz(0), 0
    power = len(str(abs(value.p))) - len(str(value.q)) - digits
    while True:
        scaled = value * _ten_to(-power) if power < 0 else value / _ten_to(power)
        significand = scaled.round()  # type: ignore[attr-defined]
        if abs(significand) < _ten_to(digits):
            break
        power += 1
    if significand == scaled and power < 0:
        text = str(significand)
        zeros = min(len(text) - len(text.rstrip("0")), -power)
        return significand // _ten_to(zeros), power + zeros
    return significand, power


@lru_cache(maxsize=256)
def _ten_to(power: int) -> fmpz:
    return fmpz(10) ** power
