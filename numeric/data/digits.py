"""Showing only the digits that a value computed in float64 supports."""

from decimal import Context, Decimal
from fractions import Fraction

import numpy as np

from numeric.kernels.distances import CANCELLATION
from numeric.kernels.norm import FINAL_TOLERANCE

MOST_DIGITS = 15
UNDERFLOW = 1e-290
"""A sum of kernel values below this may have lost terms to underflow."""


def relative_error(norm_b: float, m: int, dimension: int) -> float:
    """A bound on the relative error of a row sum of B. An exponent's error grows with its size."""
    roundings = m + CANCELLATION * (dimension + 5) * (1 + abs(np.log(max(norm_b, UNDERFLOW))))
    return float(2 * FINAL_TOLERANCE + roundings * np.finfo(float).eps)


def agreed(*values: Fraction | float, most: int = MOST_DIGITS) -> str | None:
    """The longest decimal to which all the values round, or None if not even one digit is shared."""
    ratios = [value.as_integer_ratio() for value in values]
    for digits in range(most, 0, -1):
        rounded = {Context(prec=digits).divide(Decimal(top), Decimal(bottom)) for top, bottom in ratios}
        if len(rounded) == 1:
            return str(rounded.pop()).lower()
    return None
