"""The better bounds in the forms that computing them needs: their best λ, and no cancellation."""

from sympy import Dummy, Expr, Max, Rational

from theory.bound.better import gap_spectral, kappa_0, residual
from theory.bound.stable import balance, x
from theory.bound.symbols import M, a, b, lam
from theory.bound.terms import crude_drift, drift

# rls-tight is the smaller of two branches, so its minimum is the smaller of their minima.
_residual = residual.expand(force=True)
drift_branch = (drift + _residual) ** 2

LAMBDA_TIGHT = balance(-drift.diff(lam) / _residual.diff(lam), {lam: x})


def _crude_optimum() -> tuple[Expr, Expr]:
    """Both parts of the crude branch are powers of λ, so its minimum has a closed form."""
    positive = {M: Dummy(positive=True), a: Dummy(positive=True)}
    weight, power = (-crude_drift.diff(lam) / _residual.diff(lam)).as_coeff_exponent(lam)
    best = weight.xreplace(positive) ** (Rational(-1) / power)
    value = (crude_drift + _residual).xreplace(positive | {lam: best}) ** 2
    back = {dummy: letter for letter, dummy in positive.items()}
    return (best**3).xreplace(back), (value**3).xreplace(back)


# The cubes are rational in M and a, which lets a value such as 27/16 be found exactly.
crude_lambda_cubed, crude_minimum_cubed = _crude_optimum()

# (1 − b) − 1 would lose a small b.
stable_gap = gap_spectral.xreplace(
    {Max(kappa_0, 1 - b, evaluate=False) - 1: Max(kappa_0 - 1, -b, evaluate=False)}
)
