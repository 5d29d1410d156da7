"""Beyond the paper: why its bound says nothing, and three bounds that do. The techniques are standard."""

from flint import fmpq
from sympy import Max, Symbol

from proofs_check.core.matrices import Fit, column, gaussian_matrix, inner
from proofs_check.results import Verdict
from proofs_check.sampling import domain_experiments, matrix_experiments
from proofs_check.sampling.notation import (
    A,
    D,
    L,
    S,
    crude_drift,
    d,
    drift,
    g,
    lambda_floor,
    parzen_bound,
    r,
    residual_peak,
    rls_tight,
    t,
    text,
)
from proofs_check.sources import facts
from proofs_check.sources.approximation import RLS_SOLUTION
from proofs_check.sources.argument import Argument, Holds, HoldsAt, Witness
from proofs_check.sources.error_bound import DRIFT_FACTS, DRIFT_STEPS
from proofs_check.sources.optimum import ALLOWED, CONFIDENCE, SIZES, V_STAR_FLOOR
from theory.bound import better, symbols, terms

_SOURCE = "Beyond the paper"

_RADII = better.HOEFFDING_RADII
_EXPONENT = 2 * _RADII**2
_LOW_BARRIER = text(better.vacuous_barrier.subs(terms.r, Symbol("r")))
_FLOOR = text(better.vacuous_floor)
_TOP = ("0 < mu_max <= 1", "a*sqrt(mu_max) >= norm_f**2")

THEOREM_4_VACUOUS = Argument(
    "theorem-4-vacuous",
    _SOURCE,
    f"If M ≥ ‖f_ρ‖, then with probability at least `1 - (delta/(4*m))**{_EXPONENT}`, 2(D + S + A) is at "
    "least 2‖f_ρ‖² for every allowed λ: twice the error of predicting 0.",
    Verdict.DERIVED,
    given=(f"lam > {lambda_floor}", *CONFIDENCE, "c_v >= 0", "C_k >= 1"),
    steps=(
        Holds(
            "Sum this over the eigenfunctions of L_k, to get `a*sqrt(mu_max) >= norm_f**2`.",
            "alpha**2/sqrt(mu)*sqrt(mu_max) >= alpha**2",
            ("0 < mu <= mu_max",),
        ),
        Holds("So if λ ≥ μ_max, A alone is enough.", f"{A} >= norm_f**2", ("lam >= mu_max", *_TOP)),
        Holds(
            "Let e be the top eigenfunction, with H-norm 1. Then e² lies in [0, 1] and has the mean μ_max. "
            f"Write `r = {r}`. By Hoeffding, its sample mean falls short by {_RADII}r with probability at "
            f"most exp(−{_EXPONENT}·ln(4m/δ)).",
            f"2*m*({_RADII}*{r})**2 == {_EXPONENT}*{L}",
            CONFIDENCE,
        ),
        Holds("The radius is at least 1/m.", f"m*{r} >= 1", CONFIDENCE),
        Holds(
            "Otherwise the barrier is nearly μ_max, because b + 1 ≥ λ_max(K) ≥ Σ e(xᵢ)².",
            f"{text(terms.barrier)} >= {_LOW_BARRIER}",
            (f"b + 1 >= m*(mu_max - {_RADII}*r)", "m*r >= 1", "m >= 1"),
        ),
        Holds(
            "Between the barrier and μ_max, A falls short of ‖f_ρ‖² by little.",
            f"{A} >= norm_f**2*{_LOW_BARRIER}/mu_max",
            ("0 < lam < mu_max", f"lam >= {_LOW_BARRIER}", *_TOP),
        ),
        *V_STAR_FLOOR,
        Holds(
            "S makes up the difference.",
            f"{S} >= norm_f**2*(1 - {_LOW_BARRIER}/mu_max)",
            ("0 < lam < mu_max <= 1", "v >= 2*r > 0", "C_k >= 1", "M >= norm_f >= 0"),
        ),
        Holds(
            "In both cases S + A ≥ ‖f_ρ‖², and D is not negative.",
            f"{parzen_bound} >= {_FLOOR}",
            (f"{S} + {A} >= norm_f**2", *SIZES, *ALLOWED),
        ),
    ),
    facts=(
        facts.REPRODUCING,
        facts.COVARIANCE,
        facts.SPECTRAL,
        facts.RAYLEIGH,
        facts.GERSHGORIN,
        facts.HOEFFDING,
    ),
    experiments=(domain_experiments.BOUND_FLOOR,),
    notes=("Theorem 4 is true. This says that it carries no information, except on freak samples.",),
)

RLS_TIGHT = Argument(
    "rls-tight",
    _SOURCE,
    f"If |y| ≤ M and a is finite, then with probability 1 − δ, ∫(f_z − f_ρ)² is at most `{rls_tight}`, for "
    "every λ > 0 at once.",
    Verdict.DERIVED,
    given=CONFIDENCE,
    uses=(RLS_SOLUTION,),
    steps=(
        *DRIFT_STEPS,
        Holds(
            "The L² norm is at most the H-norm. Add the residual to the better bound on Δ, and round "
            "nothing.",
            "(Delta + residual)**2 <= (min(crude, fine) + most)**2",
            ("0 <= Delta <= crude", "Delta <= fine", "0 <= residual <= most"),
        ),
        Holds(
            "Put in the three bounds.",
            f"(min({crude_drift}, {drift}) + sqrt({residual_peak}*{A}))**2 == {rls_tight}",
            ("lam > 0", "a > 0", "M > 0", *CONFIDENCE),
        ),
    ),
    facts=DRIFT_FACTS,
    experiments=(domain_experiments.RLS_ERROR_TIGHT,),
    notes=(
        "With `M == 1`, `a == 1` and δ = 0.05, its least value first falls below 1 at m = 36. That of S + "
        "A does at m = 3,869,874,527.",
    ),
)

_H, _KAPPA_0 = text(better.gap_weight), text(better.kappa_0)
_RIDGE = ("lam > 0", "m >= 1")
_TURN = f"(kappa**2 + (3*{t} + 1)*kappa - {t})"
_AT_TURN = ("k0 > 0", f"k0**2 + (3*{t} + 1)*k0 == {t}", *_RIDGE)
_LOW_PEAK = Max(better.kappa_0, 1 - symbols.b, evaluate=False)
_BOUND_IN_K = text(better.gap_spectral.xreplace({_LOW_PEAK: Symbol("k")}))


def _weight(at: str) -> str:
    """h at the eigenvalue `at`."""
    return _H.replace("kappa", f"({at})")


def _one_repeated_point() -> Witness:
    fit = Fit(gaussian_matrix([(0,)] * 10, "1/2"), column([1] * 10), fmpq(2))
    difference = fit.c_hat - fit.c
    return {"m": fit.m, "b": fit.b, "lam": fit.lam, "gap": inner(difference, fit.K * difference)}


GAP_SPECTRAL = Argument(
    "gap-spectral",
    _SOURCE,
    f"Let h(κ) = `{_H}` and κ₀ = `{_KAPPA_0}`. If ‖y‖₂² ≤ m, then on both sides of the barrier, (f₁₄ − "
    "f_z)² is everywhere at most (m/d²)·max(h(1 + b), h(max(κ₀, 1 − b))). For `b > 0` this is below D "
    "wherever D is defined.",
    Verdict.DERIVED,
    given=("lam > 0",),
    steps=(
        Holds(
            "An eigenvector u of K, with the eigenvalue κ, adds this times (u·y)² to ‖f₁₄ − f_z‖²_H. Those "
            "squares sum to at most m, and κ ≥ 0 is within b of 1.",
            f"kappa*(1/{d} - 1/(kappa + {t}))**2 == {_H}/{d}**2",
            ("kappa >= 0", *_RIDGE),
        ),
        Holds(
            "Differentiate h.",
            f"diff({_H}, kappa) == (kappa - 1)*{_TURN}/(kappa + {t})**3",
            ("kappa >= 0", *_RIDGE),
        ),
        Holds("κ₀ lies between 0 and 1.", f"0 < {_KAPPA_0} < 1", _RIDGE),
        Holds(
            "It is the positive root of the quadratic.", f"{_TURN.replace('kappa', _KAPPA_0)} == 0", _RIDGE
        ),
        Holds("So h rises up to `k0` = κ₀.", f"diff({_H}, kappa) >= 0", ("0 <= kappa <= k0", *_AT_TURN)),
        Holds(
            "It falls from there to 1. So left of 1 it is largest at max(κ₀, 1 − b).",
            f"diff({_H}, kappa) <= 0",
            ("k0 <= kappa <= 1", *_AT_TURN),
        ),
        Holds(
            "Right of 1 it rises, and is largest at 1 + b.",
            f"diff({_H}, kappa) >= 0",
            ("kappa >= 1", *_RIDGE),
        ),
        Holds(
            "The larger of the two values gives the bound. Here `k` is max(κ₀, 1 − b).",
            f"m/{d}**2*max({_weight('1 + b')}, {_weight('k')}) == {_BOUND_IN_K}",
            ("k > 0", "b >= 0", *_RIDGE),
        ),
        Holds(
            "To compare it with D, first bound the value at 1 + b.",
            f"m/{d}**2*{_weight('1 + b')} <= (m*b/({d}*({d} + b)))**2",
            ("0 < b <= m - 1", *_RIDGE),
        ),
        Holds("That is below D.", f"(m*b/({d}*({d} + b)))**2 < {D}", ("b > 0", f"{g} != 0", *_RIDGE)),
        Holds(
            "Then bound h left of 1.",
            f"{_H} <= (min(b, 1)/{t})**2",
            ("0 <= kappa <= 1", "kappa >= 1 - b", *_RIDGE),
        ),
        Holds(
            "That is below D as well.", f"m/{d}**2*(min(b, 1)/{t})**2 < {D}", ("b > 0", f"{g} != 0", *_RIDGE)
        ),
        HoldsAt(
            "For ten copies of one point, all labelled +1, the value at 1 + b is the larger.",
            f"{_weight(text(_LOW_PEAK))} < {_weight('1 + b')}",
            _one_repeated_point,
        ),
        HoldsAt("There the bound is attained.", f"gap == m/{d}**2*{_weight('1 + b')}", _one_repeated_point),
    ),
    facts=(facts.REPRODUCING, facts.SPECTRAL, facts.GERSHGORIN, facts.MEAN_VALUE),
    experiments=(matrix_experiments.SPECTRAL_GAP,),
    notes=(
        "So the barrier belongs to the proof by a Neumann series, and not to the method.",
        "The paper's argument for a unique λ# does not carry over: λ times this bound's slope is not "
        "monotone.",
    ),
)

_NOISE = text(better.parzen_noise)
_RADIUS = text(better.parzen_noise, scale=1, mu_max=1)
_DIRECT = ("scale > 0", "mu_max > 0", "M > 0", *CONFIDENCE)

PARZEN_DIRECT = Argument(
    "parzen-direct",
    _SOURCE,
    "Write f₁₄ as `scale` times (1/m) Σ yᵢk(xᵢ,·), and let `bias` = ‖(scale·L_k − I)f_ρ‖. If |y| ≤ M, then "
    f"with probability 1 − δ, ∫(f₁₄ − f_ρ)² is at most `{text(better.parzen_direct)}`, for every scale at "
    f"once. If `scale*mu_max <= 1`, the squared bias is at most `{text(better.bias_jensen)}`.",
    Verdict.DERIVED,
    given=("scale > 0", *CONFIDENCE),
    steps=(
        Holds(
            "With ŵ the sample mean of y·k_x, whose expectation is w = L_k f_ρ, the error has two parts.",
            "scale*w_hat - f == scale*(w_hat - w) + (scale*w - f)",
        ),
        Holds(
            "‖ŵ − w‖_H has a mean of at most M/√m, and one draw moves it by at most 2M/m. By McDiarmid it "
            f"exceeds `{_RADIUS}` with probability at most δ.",
            f"exp(-2*({_RADIUS} - M/sqrt(m))**2/(m*(2*M/m)**2)) == delta",
            ("M > 0", *CONFIDENCE),
        ),
        Holds(
            "An L² norm is at most √μ_max times the H-norm, which bounds the first part.",
            f"scale*sqrt(mu_max)*{_RADIUS} == {_NOISE}",
            _DIRECT,
        ),
        Holds(
            "Add the bias.",
            f"(noise + bias)**2 <= {text(better.parzen_direct)}",
            (f"0 <= noise <= {_NOISE}", "bias >= 0", *_DIRECT),
        ),
        Holds(
            "The squared bias is the sum of these terms, over the eigenfunctions.",
            f"{text(better.bias_term)} <= alpha**2*(1 - scale*mu)",
            ("0 <= scale*mu <= 1",),
        ),
        Holds(
            "Jensen's inequality, by a tangent: multiply this by α² and sum.",
            "mu >= 3*z**2 - 2*z**3/sqrt(mu)",
            ("mu > 0", "z >= 0"),
        ),
        Holds(
            "Choose z = ‖f_ρ‖²/a.",
            f"norm_f**2 - scale*(3*z**2*norm_f**2 - 2*z**3*a) == {text(better.bias_jensen)}",
            ("z == norm_f**2/a", "a > 0"),
        ),
    ),
    facts=(*DRIFT_FACTS, facts.RAYLEIGH),
    experiments=(domain_experiments.DIRECT_ERROR, domain_experiments.JENSEN_BIAS),
    notes=(
        f"The paper's scale is `{text(better.paper_scale)}`. The error depends on the scale, so say which "
        "is meant.",
        "The bound needs facts about f_ρ that real data do not give, so it belongs to simulations.",
    ),
)

CLAIMS = (THEOREM_4_VACUOUS, RLS_TIGHT, GAP_SPECTRAL, PARZEN_DIRECT)
