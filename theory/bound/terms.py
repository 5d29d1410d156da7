"""D, S and A, each built from the steps of its proof.

    ‖f_z − f_ρ‖² ≤ S + A              eq. 7, for the RLS solution f_z
    ‖f₁₄ − f_ρ‖² ≤ 2(D + S + A)       Lemma 3, for the scaled Parzen sum f₁₄ of eq. 14

Each step replaces a factor by a larger one. That it is larger is a claim, which `proofs_check` proves.
"""

from sympy import Dummy, Expr, Rational, log, sqrt

from theory.bound.symbols import C_k, M, a, b, c_v, delta, lam, m, mu, u, v

t = lam * m
d = t + 1
g = d - b
barrier = (b - 1) / m  # g = 0 here; above it, Lemma 1's series converges

L = log(4 * m / delta)
r = sqrt(L / m)
v_equation = m * v**3 / 4 - L * v - c_v  # eq. 10: this is 0 at v*

# --- D, from Lemma 2 ---

# c − ĉ is a series whose norms are at most a geometric one, with this first term and ratio.
neumann_first_term = b / d**2
neumann_ratio = b / d
lemma_2_bound = neumann_first_term / (1 - neumann_ratio).together()
# The kernel is at most 1, so f₁₄ − f_z is at most m times the error of one coefficient.
eq_18_bound = (m * lemma_2_bound) ** 2
D = eq_18_bound.xreplace({d: t})

# --- A, from the distance between f_ρ and f_λ = (L_k + λ)⁻¹ L_k f_ρ ---

# One eigenfunction adds α²(λ/(μ+λ))² to the squared distance, and α²/√μ to a. This is their ratio.
residual_weight = (lam / (mu + lam)) ** 2 * sqrt(mu)


def _separate_residual_weight() -> tuple[Expr, Expr]:
    """With μ = uλ, the weight is a function of λ times a function of u."""
    positive = Dummy(positive=True)
    weight = residual_weight.subs(mu, u * lam).subs(lam, positive).together()
    shape, rate = weight.as_independent(positive)
    return rate.subs(positive, lam), shape


def _peak(shape: Expr) -> Expr:
    """The value of `shape` at its one stationary point, where its slope's numerator is linear in u."""
    constant, slope = shape.diff(u).together().as_numer_denom()[0].expand().as_independent(u)
    return shape.subs(u, -constant / slope.coeff(u))


_rate, residual_shape = _separate_residual_weight()
residual_peak = _peak(residual_shape)
# The peak is below 1/2, which pays for the factor 2 in ‖x + y‖² ≤ 2‖x‖² + 2‖y‖².
A = a * _rate

# --- S, from the distance Δ between f_z and f_λ in the kernel's norm ---

# With probability 1 − δ, the sample means of y·k_x and k_x⊗k_x are within Mε and ε of their expectations.
epsilon = (1 + sqrt(2 * log(2 / delta))) / sqrt(m)
norm_bound = M / (2 * sqrt(lam))  # on both f_z and f_λ
crude_drift = 2 * norm_bound  # Δ ≤ this, by the triangle inequality
_drift_factor = (1 + norm_bound / M) * M / lam
drift = epsilon * _drift_factor  # Δ ≤ this, by the resolvent identity

PAPER_CONSTANT = 32


def _rounded_drift(radius: Expr) -> Expr:
    """A bound on drift², by ε² ≤ 3r² and Cauchy–Schwarz: (1 + c/√λ)² ≤ (1 + c²)(1 + λ)/λ."""
    c = norm_bound * sqrt(lam) / M
    return (
        3
        * radius**2
        * (_drift_factor**2).xreplace({1 + c / sqrt(lam): sqrt(1 + c**2) * sqrt(1 + lam) / sqrt(lam)})
    )


def _sample_error() -> Expr:
    """A bound on 2Δ² where λ > r. Elsewhere the crude drift is below it."""
    radius = Dummy()
    bound = 2 * _rounded_drift(radius) * lam / radius
    return bound.subs(radius, Rational(1, 2) * v).xreplace({1 + lam: (lam + C_k) ** 2})


rounded_drift = _rounded_drift(r)
# The proof needs only this constant, 15/4. The paper cites a larger one.
proof_constant, _sample_shape = _sample_error().as_coeff_Mul()
S = PAPER_CONSTANT * _sample_shape

rls_bound = S + A
parzen_bound = 2 * (D + S + A)
