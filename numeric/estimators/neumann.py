"""The Neumann series of Lemma 1, which leads from Parzen windows (order 0) to RLS (order ∞)."""

import math
import warnings
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags

from numeric.estimators.expansion import Classification, Expansion, Regression
from numeric.estimators.ridge import ridge_of
from numeric.kernels.inputs import Floats, magnitude, positive, whole
from numeric.kernels.norm import norm_b
from numeric.kernels.sums import TOLERANCE, gaussian_sums
from theory.errors import InputError

# An allowance for the relative rounding error of a kernel sum.
ROUNDING = 2 * TOLERANCE


def _lemmas(m: int, lam: float, b: float) -> tuple[float, float, float, float]:
    """The barrier; the series' ratio; and, above the barrier, Lemma 2's bound and a bound on ‖c‖/‖y‖."""
    from sympy import Integer, Rational

    from theory.bound import symbols, terms

    values = {symbols.m: Integer(m), symbols.lam: Rational(lam), symbols.b: Rational(b)}
    barrier = float(terms.barrier.xreplace(values))
    values[symbols.b] *= 1 + Rational(ROUNDING)
    ratio = float(terms.neumann_ratio.xreplace(values))
    if ratio >= 1:
        return barrier, ratio, math.inf, math.inf
    return barrier, ratio, float(terms.lemma_2_bound.xreplace(values)), float(1 / terms.g.xreplace(values))


class _Neumann(Expansion):
    def __init__(self, sigma: float = 1.0, lam: float = 1.0, order: int = 1) -> None:
        self.sigma = sigma
        self.lam = lam
        self.order = order

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        sigma, lam = positive(self.sigma, "sigma"), positive(self.lam, "lam", or_zero=True)
        return self._expand(*self._read(X, y), sigma, lam)

    def _solve(self, points: Floats, targets: Floats, sigma: float, lam: float) -> Floats:
        m, order = len(points), whole(self.order, "order", least=0)
        d, b = 1 + ridge_of(lam, m), norm_b(points, sigma)
        barrier, ratio, lemma_2, amplification = _lemmas(m, lam, b)
        if ratio < 1:
            # Each step's rounding is carried forward by the same ratio as the terms are.
            error = magnitude(targets) * (lemma_2 * ratio**order + ROUNDING * amplification / (1 - ratio))
            # Later terms are far below that allowance.
            order = min(order, math.ceil(math.log(1e-17) / math.log(ratio)) if ratio else 0)
        else:
            error = math.inf
            message = f"lam={lam:g} is not above the barrier {barrier:g}, so no error bound holds."
            warnings.warn(message, ConvergenceWarning, stacklevel=4)

        coefficients = targets / d
        for _ in range(order):
            if magnitude(coefficients) > 1e300 / m:
                raise InputError(f"The series overflows at lam={lam:g}. Use a lam above {barrier:g}.")
            others = gaussian_sums(points, points, [sigma], coefficients, skip=np.arange(m)).values[0]
            coefficients = (targets - others) / d
        self.norm_b_, self.barrier_, self.coef_error_, self.error_bound_ = b, barrier, error, m * error
        return coefficients


class NeumannRLS(_Neumann, Regression):
    """c = Σᵢ₌₀ⁿ (−B)ⁱy/dⁱ⁺¹, with B = K − I and d = 1 + λm. K is never stored.

    Parameters
    ----------
    sigma, lam : as in `RLS`. Every λ ≥ 1 is above the barrier.
    order : n, the highest power of B. Order 0 is the Parzen function of eq. 14.

    Attributes
    ----------
    dual_coef_ : c, in the order of the training rows.
    norm_b_, barrier_ : ‖B‖, and the λ above which the bounds below are finite.
    coef_error_ : no coefficient is further than this from that of `RLS`. It is Lemma 2's bound times
        ‖y‖∞·(‖B‖/d)ⁿ, plus an allowance for rounding.
    error_bound_ : no value of f, at any x, is further than this from that of `RLS`.
    """

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        # A λ that is above the barrier for all data shrinks f too much for a good R².
        tags.regressor_tags.poor_score = True
        return tags


class NeumannClassifier(_Neumann, Classification):
    """`NeumannRLS` on labels ±1, with each class against the rest if there are more than two.

    With two classes, it agrees with `RLSClassifier` wherever |decision_function| > `error_bound_`.
    """
