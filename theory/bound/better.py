"""Bounds on squared L² distances that improve on the paper's, for a Gaussian kernel and |y| ≤ M."""

from sympy import Add, Max, Min, Mul, Pow, log, sqrt

from theory.bound.symbols import M, a, alpha, b, bias, delta, kappa, m, mu, mu_max, norm_f, scale
from theory.bound.terms import A, crude_drift, d, drift, r, residual_peak, t

# Predicting 0 costs ‖f_ρ‖², which is at most this.
trivial_bound = Min(M**2, a, evaluate=False)

# --- theorem-4-vacuous: with this probability, 2(D + S + A) is at least the floor for every allowed λ ---

HOEFFDING_RADII = 62  # the barrier falls short of μ_max by more than this many r, plus 2/m, only by a freak
vacuous_floor = 2 * norm_f**2
vacuous_barrier = mu_max - (HOEFFDING_RADII + 2) * r
# Left to itself, SymPy would write out 4 to this power.
_freak = Pow(delta / (4 * m), 2 * HOEFFDING_RADII**2, evaluate=False)
vacuous_probability = Add(1, Mul(-1, _freak, evaluate=False), evaluate=False)

# --- rls-tight: the proof of eq. 7 without its rounding. ‖f_z − f_ρ‖² is at most this, for all λ > 0 ---

residual = sqrt(residual_peak * A)  # ‖f_λ − f_ρ‖ is at most this
rls_tight = (Min(crude_drift, drift, evaluate=False) + residual) ** 2

# --- gap-spectral: sup (f₁₄ − f_z)² is at most this, for all λ > 0, if ‖y‖₂² ≤ m ---

# Along an eigenvector of K the two coefficient vectors differ by 1/d − 1/(κ + t) = (κ − 1)/(d(κ + t)).
gap_weight = kappa * (d * (1 / d - 1 / (kappa + t))).together() ** 2
# The weight's one peak between 0 and 1, written so that nothing cancels.
kappa_0 = 2 * t / (sqrt((9 * t + 1) * (t + 1)) + 3 * t + 1)
# Gershgorin puts every eigenvalue within b of 1.
gap_spectral = (m / d**2) * Max(
    gap_weight.xreplace({kappa: 1 + b}),
    gap_weight.xreplace({kappa: Max(kappa_0, 1 - b, evaluate=False)}),
    evaluate=False,
)

# --- parzen-direct: ‖f₁₄ − f_ρ‖² is at most this, where f₁₄ = (scale/m) Σ yᵢk(xᵢ,·) ---

paper_scale = m / d
parzen_noise = scale * sqrt(mu_max) * M * (1 + sqrt(2 * log(1 / delta))) / sqrt(m)
parzen_direct = (parzen_noise + bias) ** 2
# bias² is the sum of this over the eigenfunctions.
bias_term = alpha**2 * (scale * mu - 1) ** 2
# If only a and ‖f_ρ‖ are known, bias² is at most this, where scale·μ_max ≤ 1.
bias_jensen = norm_f**2 - scale * norm_f**6 / a**2
parzen_direct_jensen = parzen_direct.subs(bias, sqrt(bias_jensen))
# For labels ±1, E‖f₁₄ − f_ρ‖² is exactly the sum of this over the eigenfunctions.
expected_error_term = bias_term + scale**2 / m * mu**2 * (1 - alpha**2)
