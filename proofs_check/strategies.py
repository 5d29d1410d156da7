"""Hypothesis strategies for Gaussian kernel matrices, labels and λ.

They reach the hard cases often: m = 1, repeated and nearly repeated points, a σ so small that K is the
identity or so large that K is all ones, and λ just above the barrier.

Every choice is an integer below 100 in size. Hypothesis mixes the larger constants of any imported module
into its draws, and a seeded run would then depend on what else had been imported.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

import numeric
from proofs_check.core.matrices import Fit, column, matrix, rational
from theory.errors import InputError

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Problem:
    """A sample, its kernel matrix, and a λ above the barrier."""

    points: Floats
    sigma: float
    K: Floats
    y: Floats
    lam: float

    def exact(self) -> Fit:
        """The same problem in rational arithmetic, with each float taken as the number that it holds."""
        return Fit(matrix(self.K.tolist()), column(self.y.tolist()), rational(self.lam))


@cache
def scales(low: int, high: int) -> st.SearchStrategy[Fraction]:
    """Powers of ten from 10**low ≤ 1 to 10**high ≥ 1, with finer steps from 0.01 to 10."""
    values = [
        digit * Fraction(10) ** power
        for power in range(low, high + 1)
        for digit in ((1, Fraction(3, 2), 2, 3, 5, 7) if -2 <= power < min(high, 1) else (1,))
    ]
    one = values.index(Fraction(1))
    return st.integers(-one, len(values) - one - 1).map(lambda step: values[one + step])


@cache
def point_sets(min_size: int = 1, max_size: int = 8, max_dimension: int = 3) -> st.SearchStrategy[Floats]:
    """Arrays of shape (m, dimension)."""
    if not (1 <= min_size <= max_size and max_dimension >= 1):
        raise InputError(
            "the sizes must have 1 <= min_size <= max_size, and max_dimension must be 1 or more."
        )
    return _point_sets(min_size, max_size, max_dimension)


_COORDINATES = st.integers(-30, 30).map(lambda tenths: tenths / 10)
_NUDGES = st.sampled_from([None, None, None, 0.0, 1e-3, 1e-8])


@st.composite
def _point_sets(draw: st.DrawFn, min_size: int, max_size: int, max_dimension: int) -> Floats:
    points = np.empty((draw(st.integers(min_size, max_size)), draw(st.integers(1, max_dimension))))
    for i in range(len(points)):
        nudge = draw(_NUDGES) if i else None
        points[i] = [draw(_COORDINATES) for _ in points[i]] if nudge is None else points[i - 1] + nudge
    return points


@cache
def widths() -> st.SearchStrategy[float]:
    """σ, from 10⁻⁹ to 10⁹."""
    return scales(-9, 9).map(float)


def kernel_matrices(
    min_size: int = 1, max_size: int = 8, max_dimension: int = 3
) -> st.SearchStrategy[Floats]:
    """Kᵢⱼ = exp(−‖xᵢ − xⱼ‖²/σ²). Rounding may leave an eigenvalue just below 0."""
    return st.builds(numeric.kernel_matrix, point_sets(min_size, max_size, max_dimension), widths())


@cache
def labels(m: int) -> st.SearchStrategy[Floats]:
    """m labels, each +1 or −1."""
    return st.tuples(*[st.sampled_from([1.0, -1.0])] * m).map(np.array)


def lambdas(K: Floats, positive: bool = True) -> st.SearchStrategy[float]:
    """λ above the barrier (‖K − I‖∞ − 1)/m, by as little as 10⁻¹². With `positive`, above 0 as well."""
    m = len(K)
    b = max(math.fsum(row) for row in np.abs(K - np.eye(m)))
    floor = (max(b, 1) - 1 if positive else b - 1) / m
    return scales(-12, 4).map(lambda gap: floor + float(gap))


def problems(
    min_size: int = 1, max_size: int = 8, max_dimension: int = 3, positive: bool = True
) -> st.SearchStrategy[Problem]:
    """Points, σ, K, labels and λ together."""
    return _problems(point_sets(min_size, max_size, max_dimension), positive)


@st.composite
def _problems(draw: st.DrawFn, point_sets: st.SearchStrategy[Floats], positive: bool) -> Problem:
    points, sigma = draw(point_sets), draw(widths())
    K = numeric.kernel_matrix(points, sigma)
    return Problem(points, sigma, K, draw(labels(len(K))), draw(lambdas(K, positive)))
