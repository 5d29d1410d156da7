"""The paper, first half: Parzen windows as an approximation to RLS (eq. 1 to 16, Lemmas 1 and 2)."""

from flint import fmpq

from proofs_check.core.matrices import Fit, column, gaussian_matrix
from proofs_check.results import Verdict
from proofs_check.sampling import matrix_experiments as experiments
from proofs_check.sampling.notation import barrier, d, g, lemma_2_bound, t, text
from proofs_check.sources import facts
from proofs_check.sources.argument import Argument, Holds, HoldsAt, Witness
from theory.bound import printed

NOTATION = (
    "B = K − I, `b` = ‖B‖∞ and `d = 1 + lam*m`. f_z is the RLS solution, f₁ = Σ yᵢk(xᵢ,·) is eq. 1, and "
    "f₁₄ = f₁/d is eq. 14."
)
SIZES = ("m >= 1", "b >= 0")
_DOMINANT = (*SIZES, f"{d} > b")


def on_a_line(q: fmpq, y: tuple[int, ...], lam: fmpq) -> Fit:
    """The points 0, 1, 2, ... with these labels, where neighbours have the kernel value q."""
    return Fit(gaussian_matrix([(x,) for x in range(len(y))], q), column(y), lam)


RLS_SOLUTION = Argument(
    "rls-solution",
    "Paper, eq. 4 to 6",
    "The function f_z = Σ cᵢk(xᵢ,·), where (mλI + K)c = y, is the only minimiser of eq. 4.",
    Verdict.DERIVED,
    given=("lam > 0",),
    steps=(
        Holds(
            "K has eigenvalues `kappa >= 0`, so eq. 6 has one solution.",
            f"kappa + {t} > 0",
            ("kappa >= 0", "lam > 0", "m >= 1"),
        ),
        Holds(
            "Add any h to f_z. The penalty gains λ‖h‖² + 2λ Σ cᵢh(xᵢ). At each point, eq. 6 makes the cross "
            "terms cancel.",
            "(y - f - h)**2/m + 2*lam*c*h == (y - f)**2/m + h**2/m",
            (f"{t}*c + f == y", "m >= 1"),
        ),
        Holds(
            "So eq. 4 grows by the mean of h(xᵢ)² and by λ‖h‖², which is positive unless h = 0.",
            "squares/m + lam*size**2 > 0",
            ("squares >= 0", "size > 0", "lam > 0", "m >= 1"),
        ),
    ),
    facts=(facts.REPRODUCING, facts.SPECTRAL),
    experiments=(experiments.RLS_OBJECTIVE,),
)

PARZEN_SIGN = Argument(
    "parzen-sign",
    "Paper, eq. 3 and 14",
    "f₁ and f₁₄ = f₁/d have the same sign at every point, so they are the same classifier.",
    Verdict.PROVED,
    given=(f"{d} > 0",),
    steps=tuple(
        Holds(f"Where f₁ is {name}, so is f₁₄.", f"f/{d} {op} 0", (f"f {op} 0", f"{d} > 0"))
        for name, op in (("positive", ">"), ("negative", "<"), ("zero", "=="))
    ),
)

_PARTIAL_SUMS = Holds(
    "By induction, (dI + B) times the sum of n terms is I − (−B/d)ⁿ. Here x stands for B and u for (−B/d)ⁿ.",
    "(d + x)*(total + u/d) == 1 - u*(-x/d)",
    ("(d + x)*total == 1 - u", "d != 0"),
)
_SOLUTION_NORM = Holds(
    "If (dI + B)c = y, then d‖c‖ ≤ ‖y‖ + b‖c‖. So the inverse has norm at most 1/(d − b).",
    f"c_norm <= y_norm/{g}",
    (f"{d}*c_norm <= y_norm + b*c_norm", *_DOMINANT),
)

LEMMA_1 = Argument(
    "lemma-1",
    "Paper, Lemma 1",
    "The series Σ (−1)ⁱBⁱ/dⁱ⁺¹ sums to (K + λmI)⁻¹. After n terms, the ∞-norm of the remainder is at most "
    "`(b/d)**n/(d - b)`.",
    Verdict.DERIVED,
    given=(f"lam > {barrier}",),
    steps=(
        Holds("Above the barrier, dI + B is diagonally dominant.", f"{d} > b", (f"lam > {barrier}", *SIZES)),
        Holds("The ratio of the series is then below 1.", f"0 <= b/{d} < 1", _DOMINANT),
        _PARTIAL_SUMS,
        _SOLUTION_NORM,
        Holds(
            "So the remainder is (−B/d)ⁿ times the inverse, and its norm is at most the product of theirs.",
            "1/(d + x) - total == u/(d + x)",
            ("(d + x)*total == 1 - u", "d + x != 0"),
        ),
    ),
    facts=(facts.NORMS, facts.POLYNOMIALS, facts.DOMINANCE, facts.GEOMETRIC),
    experiments=(experiments.NEUMANN_RATE,),
    notes=(NOTATION,),
)

LEMMA_1_SHARP = Argument(
    "lemma-1-sharp",
    "Paper, Lemma 1, sharpened",
    "Lemma 1's series converges exactly when λ_max(K) − 1 < |d|.",
    Verdict.DERIVED,
    given=(f"{d} != 0",),
    steps=(
        Holds(
            "B has no negative entry, so its spectral radius is `rho` = λ_max(K) − 1. If that is below "
            "|d|, the series is geometric along each eigenvector, with a ratio below 1 in size.",
            "abs(x/d) < 1",
            ("abs(x) <= rho", "rho < abs(d)"),
        ),
        _PARTIAL_SUMS,
        Holds(
            "Otherwise its terms do not shrink along the top eigenvector.",
            "abs(rho/d) >= 1",
            ("rho >= abs(d)", "d != 0"),
        ),
    ),
    facts=(facts.SPECTRAL, facts.PERRON, facts.GEOMETRIC),
    experiments=(experiments.NEUMANN_CONVERGES, experiments.NEUMANN_DIVERGES),
    notes=(
        "The barrier is sufficient and not necessary. The points 0, 1, 2, with the kernel value 3/4 between "
        "neighbours, have λ_max(K) − 1 = 1.2306 and `b = 3/2`.",
    ),
)

BARRIER_BELOW_ONE = Argument(
    "barrier-below-one",
    "Paper, Lemma 1",
    "The barrier `(b - 1)/m` is below 1, so every λ ≥ 1 is allowed.",
    Verdict.PROVED,
    given=("m >= 1", "b <= m - 1"),
    steps=(Holds("A row of B has m − 1 entries of at most 1.", f"{barrier} < 1", ("m >= 1", "b <= m - 1")),),
)

LEMMA_2 = Argument(
    "lemma-2",
    "Paper, Lemma 2",
    "With c the solution of eq. 6 and ĉ = y/d, ‖c − ĉ‖∞ is at most ‖y‖∞ times `b/(d*(d - b))`.",
    Verdict.DERIVED,
    given=(f"{d} > b",),
    steps=(
        Holds("In each row, eq. 6 gives c − ĉ = −Bc/d.", "c - y/d == -Bc/d", ("d*c + Bc == y", "d > 0")),
        _SOLUTION_NORM,
        Holds(
            "So the distance is at most b‖c‖/d.",
            f"b*c_norm/{d} <= y_norm*{lemma_2_bound}",
            (f"c_norm <= y_norm/{g}", *_DOMINANT),
        ),
        Holds("This is the printed bound.", f"{lemma_2_bound} == {text(printed.lemma_2_bound)}", _DOMINANT),
    ),
    facts=(facts.NORMS, facts.DOMINANCE),
    experiments=(experiments.COEFFICIENT_DISTANCE,),
    notes=(NOTATION,),
)

LEMMA_2_TIGHT = Argument(
    "lemma-2-tight",
    "Paper, Lemma 2, sharpened",
    "Lemma 2 is an equality for two points with opposite labels, so its constant cannot be improved.",
    Verdict.PROVED,
    given=("m == 2", f"{d} > b"),
    steps=tuple(
        Holds(
            f"The two points have the kernel value b. Solve eq. 6 for y = ({y}, {-y}).",
            f"max(abs(c1 - {y}/{d}), abs(c2 + {y}/{d})) == {lemma_2_bound}",
            (f"{d}*c1 + b*c2 == {y}", f"b*c1 + {d}*c2 == {-y}", f"{d} > b", "b >= 0"),
        )
        for y in (1, -1)
    ),
)


def _opposite_classes() -> Witness:
    fit = on_a_line(fmpq(3, 5), (1, -1, 1), fmpq(1, 3))
    return {"m": fit.m, "b": fit.b, "lam": fit.lam, "f1": (fit.K * fit.y)[1, 0], "fz": (fit.K * fit.c)[1, 0]}


SIGNS_CAN_DIFFER = Argument(
    "signs-can-differ",
    "Paper, after eq. 14",
    "Above the barrier, Parzen windows and RLS can still choose opposite classes.",
    Verdict.PROVED,
    steps=(
        HoldsAt(
            "Take the points 0, 1, 2, the kernel value 3/5 between neighbours, and y = (1, −1, 1). λ is "
            "above the barrier.",
            f"lam > {barrier}",
            _opposite_classes,
        ),
        HoldsAt("At the middle point, f₁ and f_z have opposite signs.", "fz < 0 < f1", _opposite_classes),
    ),
    notes=("The paper says that one approximates the other. It does not say that they always agree.",),
)

CLAIMS = (
    RLS_SOLUTION,
    PARZEN_SIGN,
    LEMMA_1,
    LEMMA_1_SHARP,
    BARRIER_BELOW_ONE,
    LEMMA_2,
    LEMMA_2_TIGHT,
    SIGNS_CAN_DIFFER,
)
