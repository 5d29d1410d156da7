"""The paper, second half: the error bounds (eq. 7, eq. 18, Lemma 3 and Theorem 4)."""

from flint import fmpq
from sympy import Symbol

from proofs_check.core.matrices import Domain, column, gaussian_matrix
from proofs_check.results import Verdict
from proofs_check.sampling import domain_experiments as experiments
from proofs_check.sampling.notation import (
    A,
    D,
    L,
    S,
    crude_drift,
    d,
    drift,
    epsilon,
    eq_18_bound,
    lambda_floor,
    lemma_2_bound,
    norm_bound,
    parzen_bound,
    r,
    residual_peak,
    text,
)
from proofs_check.sources import facts
from proofs_check.sources.approximation import LEMMA_2, NOTATION, PARZEN_SIGN, RLS_SOLUTION
from proofs_check.sources.argument import Argument, Holds, HoldsAt, Witness
from proofs_check.sources.optimum import ALLOWED, CONFIDENCE, LAMBDA_SHARP_UNIQUE, SIZES, V_STAR_FLOOR
from theory.bound import terms

EQ_18 = Argument(
    "eq-18",
    "Paper, eq. 18",
    f"If ‖y‖∞ ≤ 1, then ∫(f₁₄ − f_z)² is at most `{eq_18_bound}`, and so at most D = `{D}`.",
    Verdict.DERIVED,
    given=(f"lam > {lambda_floor}",),
    uses=(LEMMA_2,),
    steps=(
        Holds("The hypothesis of Lemma 2 holds.", f"{d} > b", (*SIZES, *ALLOWED)),
        Holds(
            "At any x, each of the m terms (ĉᵢ − cᵢ)k(xᵢ, x) is within Lemma 2's bound.",
            "abs(difference*k) <= bound",
            ("abs(difference) <= bound", "0 <= k <= 1"),
        ),
        Holds(
            "So their sum is within m times it. Square, and integrate.",
            f"total**2 <= {eq_18_bound}",
            (f"abs(total) <= m*{lemma_2_bound}", *SIZES, *ALLOWED),
        ),
        Holds("Replace d by the smaller λm. This needs λ > 0.", f"{eq_18_bound} <= {D}", (*SIZES, *ALLOWED)),
    ),
    facts=(facts.INTEGRALS,),
    experiments=(experiments.INTEGRATED_GAP,),
    notes=(NOTATION,),
)

_SCALES = ("lam > 0", "M > 0")
_RADIUS = ("r > 0", *_SCALES)
_ROUNDED = text(terms.rounded_drift.subs(terms.L / terms.m, Symbol("r") ** 2))

# The steps that eq. 7 shares with the tighter bound for RLS.
DRIFT_STEPS = (
    Holds(
        "Let T = E[k_x⊗k_x] and w = E[y·k_x], with sample means T̂ and ŵ. Then f_z = (T̂ + λ)⁻¹ŵ. Put f_λ "
        "= (T + λ)⁻¹w and Δ = ‖f_z − f_λ‖_H. Both ‖T̂ − T‖_HS and ‖ŵ − w‖_H/M have a mean of at most 1/√m, "
        f"and one draw moves each by at most 2/m. By McDiarmid each exceeds ε = `{epsilon}` with "
        "probability at most δ/2. No λ occurs in this event.",
        f"exp(-2*({epsilon} - 1/sqrt(m))**2/(m*(2/m)**2)) == delta/2",
        CONFIDENCE,
    ),
    Holds(
        f"Along each eigenvector this holds, so f_z and f_λ have H-norms of at most `{norm_bound}`.",
        f"M**2*mu/(mu + lam)**2 <= {norm_bound}**2",
        ("mu >= 0", *_SCALES),
    ),
    Holds(
        "The crude bound on Δ is the sum of the two norms.",
        f"first + second <= {crude_drift}",
        (f"first <= {norm_bound}", f"second <= {norm_bound}", *_SCALES),
    ),
    Holds(
        "(T̂ + λ)(f_z − f_λ) = (ŵ − w) − (T̂ − T)f_λ, an identity that moves no operator past another.",
        "(T_hat + lam)*(fz - f) == (w_hat - w) - (T_hat - T)*f",
        ("(T_hat + lam)*fz == w_hat", "(T + lam)*f == w"),
    ),
    Holds(
        "T̂ + λ has no eigenvalue below λ, which gives the fine bound on Δ.",
        f"(M*{epsilon} + {epsilon}*{norm_bound})/lam == {drift}",
        (*CONFIDENCE, *_SCALES),
    ),
    Holds(
        "An eigenfunction with the coefficient α adds α²λ²/(μ + λ)² to ‖f_λ − f_ρ‖², and α²/√μ to a. So "
        f"‖f_λ − f_ρ‖² is at most `{residual_peak}` times A.",
        f"a*{text(terms.residual_weight)} <= {residual_peak}*{A}",
        ("mu > 0", "lam > 0", "a >= 0"),
    ),
)
DRIFT_FACTS = (
    facts.REPRODUCING,
    facts.COVARIANCE,
    facts.SPECTRAL,
    facts.NORMS,
    facts.VARIANCES,
    facts.MCDIARMID,
)

_S_IS_LARGE = ("v >= 2*r", "C_k >= 1", *_RADIUS)
SURE_RADIUS = "1/128"
_CRUDE_IS_ENOUGH = f"2*{crude_drift}**2 <= {S}"

EQ_7 = Argument(
    "eq-7",
    "Paper, eq. 7",
    f"If |y| ≤ M and a is finite, then with probability 1 − δ, ∫(f_z − f_ρ)² is at most S + A = `{S} + "
    f"{A}`, for every λ > 0 at once.",
    Verdict.DERIVED,
    given=(*CONFIDENCE, "c_v >= 0", "C_k >= 1"),
    uses=(RLS_SOLUTION,),
    steps=(
        *DRIFT_STEPS,
        *V_STAR_FLOOR,
        Holds("If λ ≤ r, the crude bound gives 2Δ² ≤ S.", _CRUDE_IS_ENOUGH, ("lam <= r", *_S_IS_LARGE)),
        Holds(
            f"If `r >= {SURE_RADIUS}` it does so for every λ, and for every sample.",
            _CRUDE_IS_ENOUGH,
            (f"r >= {SURE_RADIUS}", *_S_IS_LARGE),
        ),
        Holds("That covers m < 2.", f"{r} >= {SURE_RADIUS}", ("m < 2", *CONFIDENCE)),
        Holds("For larger m, ε² ≤ 3r².", f"{epsilon}**2 <= 3*{L}/m", ("m >= 2", "0 < delta < 1")),
        Holds(
            "Put that into the fine bound.",
            f"((M*eps + eps*{norm_bound})/lam)**2 <= {_ROUNDED}",
            ("eps**2 <= 3*r**2", *_RADIUS),
        ),
        Holds("If λ > r, this gives 2Δ² ≤ S.", f"2*{_ROUNDED} <= {S}", ("lam > r", *_S_IS_LARGE)),
        Holds(
            "The L² norm is at most the H-norm, so ‖f_z − f_ρ‖ is at most Δ plus the residual ‖f_λ − f_ρ‖.",
            "(Delta + residual)**2 <= S + A",
            ("2*Delta**2 <= S", f"residual**2 <= {residual_peak}*A"),
        ),
    ),
    facts=DRIFT_FACTS,
    experiments=(experiments.RLS_ERROR, experiments.DRIFT),
    notes=(
        "The paper cites this bound from Cucker and Smale (2002) and gives no value for c_v. This proof, "
        "by standard techniques, works for any `c_v >= 0`, and for a λ that depends on the sample.",
        "That no generated case breaks eq. 7 is no evidence for it. It is so loose that it holds for every "
        f"sample once `r >= {SURE_RADIUS}`, which at δ = 0.05 is for all m up to 277,122. The evidence is "
        "in the single steps, which the cases do come near.",
    ),
)

_LEMMA_3_GIVEN = (*CONFIDENCE, "M >= 1", "c_v >= 0", "C_k >= 1")

LEMMA_3 = Argument(
    "lemma-3",
    "Paper, Lemma 3",
    "If the labels are ±1 and a is finite, then with probability 1 − δ, ∫(f₁₄ − f_ρ)² is at most 2(D + S + "
    "A), for every allowed λ at once.",
    Verdict.DERIVED,
    given=(f"lam > {lambda_floor}", *_LEMMA_3_GIVEN),
    uses=(EQ_18, EQ_7),
    steps=(
        Holds("At each point, split f₁₄ − f_ρ at f_z.", "(f14 - f)**2 <= 2*(f14 - fz)**2 + 2*(fz - f)**2"),
        Holds(
            "Integrate, and apply eq. 18 and eq. 7.",
            f"2*gap + 2*rls_error <= {parzen_bound}",
            (f"gap <= {D}", f"rls_error <= {S} + {A}", *SIZES, *ALLOWED),
        ),
    ),
    facts=(facts.INTEGRALS,),
    experiments=(experiments.PARZEN_ERROR,),
    notes=(
        NOTATION,
        "Like eq. 7, it is too loose for sampling to test as a whole. Its parts are tested singly.",
    ),
)

THEOREM_4 = Argument(
    "theorem-4",
    "Paper, Theorem 4",
    "If the labels are ±1 and a is finite, then with probability 1 − δ, the error ∫(f − f_ρ)² of the "
    "scaled sum f = f₁/(1 + λ#m) is at most 2(D + S + A) at λ#.",
    Verdict.DERIVED,
    given=("a > 0", *_LEMMA_3_GIVEN),
    uses=(LEMMA_3, LAMBDA_SHARP_UNIQUE),
    experiments=(experiments.ERROR_AT_LAMBDA_SHARP,),
    notes=(
        "λ# depends on the sample through b. That is allowed, because Lemma 3 holds for every λ at once.",
        "For the classifier, the excess risk is at most the square root of this bound (excess-risk).",
        "The bound does not tend to 0 by itself. Consistency in n dimensions needs σ → 0 and mσⁿ → ∞ "
        "(fixed-width-inconsistent).",
        "The bound is true, but almost surely no better than predicting 0 (theorem-4-vacuous).",
    ),
)

EXCESS_RISK = Argument(
    "excess-risk",
    "Paper, Theorem 4, for the classifier",
    "For labels ±1, the risk of the Parzen classifier exceeds the Bayes risk by at most ‖f₁₄ − f_ρ‖, the "
    "square root of the error that Theorem 4 bounds.",
    Verdict.DERIVED,
    uses=(PARZEN_SIGN,),
    steps=(
        Holds(
            "Where f_ρ has the value f, the two labels have the chances (1 ± f)/2. So the wrong choice "
            "costs |f|.",
            "max((1 + f)/2, (1 - f)/2) - min((1 + f)/2, (1 - f)/2) == abs(f)",
        ),
        Holds(
            "Where the choice is wrong, that is at most |f₁₄ − f_ρ|. Integrate.",
            "abs(f) <= abs(f14 - f)",
            ("f14*f <= 0",),
        ),
    ),
    facts=(facts.INTEGRALS, facts.VARIANCES),
)


def _outvoted_point() -> Witness:
    domain = Domain(gaussian_matrix([(0,), (1,)], fmpq(1, 2)), (fmpq(4, 5), fmpq(1, 5)), column((1, -1)))
    return {"vote": (domain.kernel * domain.moments)[1, 0], "label": domain.target[1, 0]}


FIXED_WIDTH_INCONSISTENT = Argument(
    "fixed-width-inconsistent",
    "Paper, Introduction",
    "At a fixed σ, the risk of the Parzen classifier need not tend to the Bayes risk.",
    Verdict.DERIVED,
    steps=(
        HoldsAt(
            "Take two points with the kernel value 1/2, the masses 4/5 and 1/5, and the noiseless labels 1 "
            "and −1. The Bayes risk is 0. At the second point f₁/m tends to a vote of the wrong sign, "
            "which costs 1/5.",
            "vote*label < 0",
            _outvoted_point,
        ),
    ),
    facts=(facts.LARGE_NUMBERS,),
    notes=("The convergence that the paper recalls holds when σ → 0 and mσⁿ → ∞, in n dimensions.",),
)

CLAIMS = (EQ_18, EQ_7, LEMMA_3, THEOREM_4, EXCESS_RISK, FIXED_WIDTH_INCONSISTENT)
