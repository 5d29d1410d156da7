"""What needs the whole kernel matrix: its spectral radius, and the true gap between Parzen and RLS."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from flint import fmpq
from scipy.linalg import eigvalsh, solve
from scipy.sparse.linalg import ArpackNoConvergence, LinearOperator, cg, eigsh
from sympy import Expr

from numeric.bounds import arrays, balls
from numeric.bounds.inputs import exact
from numeric.data.digits import agreed
from numeric.kernels.inputs import Floats, require_memory
from theory.bound import optima, terms

DIGITS = 4
DENSE_ROWS = 500
"""Up to this size, a full eigenvalue routine is quicker than Lanczos."""


@dataclass(frozen=True)
class Gap:
    """How far Parzen's f₁₄ is from the RLS solution f_z at one λ, and what the bounds allow.

    `lemma_2` and `D` are None unless λ is above the barrier.
    """

    lam: float
    coefficients: float
    """‖c − ĉ‖∞."""
    lemma_2: float | None
    mean_square: float
    """The mean of (f₁₄ − f_z)² over the sample."""
    largest_square: float
    gap_spectral: float | None
    D: float | None
    opposite_signs: int
    """At how many of the sample's points the two choose opposite classes."""


def spectral_radius(B: Floats, norm_b: float) -> tuple[float, float] | None:
    """The largest eigenvalue of B and the solver's error in it, or None if the solver does not settle."""
    m = len(B)
    if norm_b == 0:
        return 0.0, 0.0
    if m <= DENSE_ROWS:
        return float(eigvalsh(B / norm_b)[-1]) * norm_b, 0.0
    scaled = LinearOperator(B.shape, lambda vector: B @ vector / norm_b, dtype=float)
    # Evenly spread points crowd the top of the spectrum, and then only a few digits are within reach.
    for tolerance in (1e-12, 1e-4):
        with suppress(ArpackNoConvergence):
            # B has no negative entry, so its top eigenvector is not orthogonal to a start of ones.
            (value,), vectors = eigsh(scaled, 1, which="LA", v0=np.ones(m), tol=tolerance, maxiter=30)
            residual = np.linalg.norm(scaled @ vectors[:, 0] - value * vectors[:, 0])
            return float(value) * norm_b, float(residual) * norm_b
    return None


def gap_at(lam: float, B: Floats, y: Floats, norm_b: tuple[float, float], error: float) -> Gap:
    """`norm_b` holds two values that enclose ‖B‖, and `error` is the relative error of B's entries."""
    m, b = len(y), norm_b[1]
    d = float(arrays.evaluate(terms.d, {"lam": lam, "m": m}))
    # Subtracting ĉ = y/d from c would cancel, so solve (B + dI)(c − ĉ) = −By/d.
    pull = _without_noise(B @ y, error * b)
    difference = _solve_shifted(B, d, -pull / d)
    largest = np.abs(difference).max()
    apart = _without_noise(B @ difference + difference, error * (1 + b) * largest)
    parzen = _without_noise(pull + y, error * (1 + b)) / d

    settings = [{"lam": exact("lam", lam), "m": fmpq(m), "b": exact("norm_b", end)} for end in norm_b]
    above = all(balls.evaluate(terms.g, setting) > 0 for setting in settings)
    spectral = [arrays.evaluate(optima.stable_gap, {"lam": lam, "m": m, "b": end}) for end in norm_b]
    return Gap(
        lam=lam,
        coefficients=_rounded(largest),
        lemma_2=_bound(terms.lemma_2_bound, settings) if above else None,
        mean_square=_rounded(np.mean(apart**2)),
        largest_square=_rounded(np.max(apart**2)),
        gap_spectral=_shared(*spectral),
        D=_bound(terms.D, settings) if above else None,
        opposite_signs=int(np.sum(np.sign(parzen) * np.sign(parzen + apart) < 0)),
    )


def _solve_shifted(B: Floats, d: float, right: Floats) -> Floats:
    """Near the barrier the system is well conditioned, and a few products with B solve it."""
    size = np.abs(right).max() or 1.0
    shifted = LinearOperator(B.shape, lambda vector: B @ vector / d + vector, dtype=float)
    solution, unfinished = cg(shifted, right / size, rtol=1e-13, maxiter=200)
    if not unfinished:
        return solution * (size / d)
    require_memory(B.size, f"Solving for {len(B):,} rows at so small a λ", "Use a larger one.")
    matrix = B.copy()
    np.fill_diagonal(matrix, d)
    return solve(matrix.T, right, assume_a="pos", overwrite_a=True, check_finite=False)


def _without_noise(values: Floats, noise: float) -> Floats:
    return np.where(np.abs(values) > noise, values, 0)


def _rounded(value: float | np.floating) -> float:
    return float(f"{value:.{DIGITS}g}")


def _shared(*values: Fraction | float) -> float | None:
    text = agreed(*values, most=DIGITS)
    return None if text is None else float(text)


def _bound(formula: Expr, settings: list[dict[str, fmpq]]) -> float | None:
    values = [balls.evaluate(formula, setting) for setting in settings]
    return _shared(*(Fraction(int(value.p), int(value.q)) for value in values))
