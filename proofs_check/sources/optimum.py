"""The paper's Discussion: the derivatives of D, S and A, and the best λ for each bound."""

from sympy import Expr, Symbol

from proofs_check.results import Verdict
from proofs_check.sampling.notation import A, D, L, S, barrier, eq_10, g, lambda_floor, r, text
from proofs_check.sources.argument import Argument, Holds, OneRoot, Tends
from theory.bound import calculus, printed, terms
from theory.bound.symbols import b, lam, m

CONFIDENCE = ("m >= 1", "0 < delta < 1")
FOR_S = ("M > 0", "C_k >= 1", "v > 0")
FOR_RLS = ("a > 0", *FOR_S)
SIZES = ("m >= 1", "b >= 0")
ALLOWED = ("lam > 0", f"lam > {barrier}")
RLS_SLOPE = f"diff({S} + {A}, lam)"
PARZEN_SLOPE = f"diff({D} + {S} + {A}, lam)"

# Eq. 10 with its logarithm written as m·r², which keeps the later steps polynomial.
_EQ_10_IN_R = text(terms.v_equation.subs(terms.L, m * Symbol("r") ** 2))
_POSITIVE_LOGARITHM = Holds(f"The logarithm is positive, so `r = {r}` is too.", f"{L} > 0", CONFIDENCE)
V_STAR_FLOOR = (
    _POSITIVE_LOGARITHM,
    Holds(
        "Eq. 10 gives v* ≥ 2r.", "v >= 2*r", (f"{_EQ_10_IN_R} == 0", "v > 0", "r > 0", "c_v >= 0", "m >= 1")
    ),
)

V_STAR_UNIQUE = Argument(
    "v-star-unique",
    "Paper, eq. 10",
    f"`{eq_10} == 0` has exactly one positive root v*, and it exceeds `{text(calculus.v_star_floor)}`.",
    Verdict.PROVED,
    given=(*CONFIDENCE, "c_v > 0"),
    steps=(
        Holds("This is the printed equation.", f"{eq_10} == {text(printed.v_equation)}", CONFIDENCE),
        OneRoot(
            "Divided by v, the cubic rises from −∞ to ∞.", f"{eq_10}/v", "v", "0", (*CONFIDENCE, "c_v > 0")
        ),
        _POSITIVE_LOGARITHM,
        Holds(
            "The root exceeds that of the cubic without its constant.",
            f"v > {text(calculus.v_star_floor.subs(terms.r, Symbol('r')))}",
            (f"{_EQ_10_IN_R} == 0", "v > 0", "r > 0", "c_v > 0", "m >= 1"),
        ),
    ),
)


def _derivative(name: str, term: str, order: int, value: Expr, given: tuple[str, ...]) -> Holds:
    return Holds(f"Differentiate {name}.", f"diff({term}, lam, {order}) == {text(value)}", given)


def _as_printed(name: str, term: str, value: Expr, given: tuple[str, ...]) -> Holds:
    return Holds(
        f"{name}, built from the steps of its proof, is as printed.", f"{term} == {text(value)}", given
    )


_POSITIVE = ("lam > 0",)
_OFF_THE_POLE = ("lam > 0", f"{g} != 0")

A_DERIVATIVES = Argument(
    "a-derivatives",
    "Paper, Discussion",
    "A, A′ and A″ are as printed.",
    Verdict.PROVED,
    given=_POSITIVE,
    steps=(
        _as_printed("A", A, printed.A, _POSITIVE),
        _derivative("A once", A, 1, printed.A1, _POSITIVE),
        _derivative("A twice", A, 2, printed.A2, _POSITIVE),
    ),
)
S_DERIVATIVES = Argument(
    "s-derivatives",
    "Paper, Discussion",
    "S, S′ and S″ are as printed.",
    Verdict.PROVED,
    given=_POSITIVE,
    steps=(
        _as_printed("S", S, printed.S, _POSITIVE),
        _derivative("−S once", f"-{S}", 1, printed.minus_S1, _POSITIVE),
        _derivative("−S twice", f"-{S}", 2, printed.minus_S2, _POSITIVE),
    ),
)
D_FIRST_DERIVATIVE = Argument(
    "d-first-derivative",
    "Paper, Discussion",
    "D and D′ are as printed.",
    Verdict.PROVED,
    given=_OFF_THE_POLE,
    steps=(
        _as_printed("D", D, printed.D, _OFF_THE_POLE),
        _derivative("−D once", f"-{D}", 1, printed.minus_D1, _OFF_THE_POLE),
    ),
)
D_SECOND_DERIVATIVE = Argument(
    "d-second-derivative",
    "Paper, Discussion",
    "D″ is as printed, once its first denominator is `lam**4*(lam*m + 1 - b)**2`.",
    Verdict.PROVED,
    given=_OFF_THE_POLE,
    steps=(
        _derivative(
            "−D twice", f"-{D}", 2, printed.minus_D2.xreplace({lam * m - 1 + b: terms.g}), _OFF_THE_POLE
        ),
    ),
)

_FOR_D = ("m >= 1", "b > 0", *ALLOWED)
_D_FALLS = Holds("D is positive and falls.", f"diff({D}, lam) < 0 < {D}", _FOR_D)

MONOTONICITY = Argument(
    "monotonicity",
    "Paper, Discussion",
    f"A rises. S, A′ and −S′ fall, and S tends to `{text(printed.S_limit)}`. If `b > 0`, D and −D′ fall "
    f"above `{lambda_floor}`. All six are positive.",
    Verdict.PROVED,
    given=("lam > 0", *FOR_RLS),
    steps=(
        Holds("A is positive.", f"{A} > 0", ("lam > 0", "a > 0")),
        Holds("A rises and A′ falls.", f"diff({A}, lam, 2) < 0 < diff({A}, lam)", ("lam > 0", "a > 0")),
        Holds("S is positive and falls.", f"diff({S}, lam) < 0 < {S}", ("lam > 0", *FOR_S)),
        Holds("−S′ falls.", f"diff({S}, lam, 2) > 0", ("lam > 0", *FOR_S)),
        Tends("S has the printed limit.", S, "lam", "oo", text(printed.S_limit), FOR_S),
        _D_FALLS,
        Holds("−D′ falls.", f"diff({D}, lam, 2) > 0", _FOR_D),
    ),
)

_RLS_SLOPE_RISES = Holds(
    "λ times the slope of S + A rises. So the slope is negative before its root and positive after it.",
    f"diff(lam*{RLS_SLOPE}, lam) > 0",
    ("lam > 0", *FOR_RLS),
)

LAMBDA_STAR_UNIQUE = Argument(
    "lambda-star-unique",
    "Paper, Discussion",
    "S + A has exactly one stationary point λ* > 0, and that is its minimum.",
    Verdict.PROVED,
    given=FOR_RLS,
    steps=(
        OneRoot("λ times the slope runs from −∞ to ∞.", f"lam*{RLS_SLOPE}", "lam", "0", FOR_RLS),
        _RLS_SLOPE_RISES,
    ),
    notes=(
        "The paper's argument shows that there is at most one. That there is one also needs λA′ → ∞, which "
        "holds.",
        f"√λ* is the one positive root s of `{text(calculus.rls_polynomial)}`.",
    ),
)


def _one_stationary_point(case: str, above: str, gap: str = D) -> OneRoot:
    return OneRoot(
        f"If `{case}`, the range begins at `{above}`, and λ times the slope runs from −∞ to ∞.",
        f"lam*diff({gap} + {S} + {A}, lam)",
        "lam",
        above,
        (case, "m >= 1", *FOR_RLS),
    )


LAMBDA_SHARP_UNIQUE = Argument(
    "lambda-sharp-unique",
    "Paper, Discussion",
    f"D + S + A has exactly one stationary point λ# above `{lambda_floor}`, and that is its minimum there.",
    Verdict.PROVED,
    given=(*SIZES, *FOR_RLS),
    steps=(
        _one_stationary_point("b > 1", barrier),
        _one_stationary_point("b == 1", "0", text(terms.D, b=1)),
        _one_stationary_point("0 < b < 1", "0"),
        _one_stationary_point("b == 0", "0", text(terms.D, b=0)),
        _RLS_SLOPE_RISES,
        Holds(
            "λD′ does not fall, so the same holds for D + S + A.",
            f"diff(lam*diff({D}, lam), lam) >= 0",
            (*SIZES, *ALLOWED),
        ),
    ),
    notes=(
        f"√λ# is the largest root s of `{text(calculus.parzen_polynomial)}`, of degree 11.",
        "Above the barrier D + S + A is strictly convex in ln λ, though not in λ.",
    ),
)

LAMBDA_SHARP_RIGHT_OF_STAR = Argument(
    "lambda-sharp-right-of-star",
    "Paper, after Theorem 4",
    "λ# > λ* if `b > 0`. If `b == 0`, as it is for one point, D vanishes and the two coincide.",
    Verdict.PROVED,
    given=(*SIZES, *FOR_RLS),
    uses=(LAMBDA_STAR_UNIQUE, LAMBDA_SHARP_UNIQUE),
    steps=(
        _D_FALLS,
        Holds(
            "So S + A is already rising at λ#, which is therefore past its minimum.",
            f"{RLS_SLOPE} > 0",
            (f"{PARZEN_SLOPE} == 0", *_FOR_D, *FOR_RLS),
        ),
        Holds("If b = 0, D is 0 for every λ.", f"{D} == 0", ("b == 0", "lam > 0", "m >= 1")),
    ),
)

PARZEN_ABOVE_RLS = Argument(
    "parzen-above-rls",
    "Paper, after Theorem 4",
    "The least value of 2(D + S + A) is at least twice the least value of S + A.",
    Verdict.PROVED,
    given=(*SIZES, *FOR_RLS),
    uses=(LAMBDA_STAR_UNIQUE, LAMBDA_SHARP_UNIQUE),
    steps=(
        Holds(
            "At any allowed λ, λ# included, S + A is at least its minimum, and D is not negative.",
            f"2*({D} + {S} + {A}) >= 2*least",
            (f"{S} + {A} >= least", *SIZES, *ALLOWED),
        ),
    ),
    notes=("This compares two upper bounds. It does not show that Parzen windows have the larger error.",),
)

CLAIMS = (
    V_STAR_UNIQUE,
    A_DERIVATIVES,
    S_DERIVATIVES,
    D_FIRST_DERIVATIVE,
    D_SECOND_DERIVATIVE,
    MONOTONICITY,
    LAMBDA_STAR_UNIQUE,
    LAMBDA_SHARP_UNIQUE,
    LAMBDA_SHARP_RIGHT_OF_STAR,
    PARZEN_ABOVE_RLS,
)
