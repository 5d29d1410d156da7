"""What fails in the paper when it is read literally. Each counterexample is evaluated afresh on every run."""

from collections.abc import Iterable

from flint import fmpq
from sympy import Rational, Symbol

from proofs_check.core.matrices import Domain, Fit, Sample, column, gaussian_matrix, norm
from proofs_check.results import Verdict
from proofs_check.sampling.notation import (
    D,
    L,
    barrier,
    d,
    eq_10,
    eq_18_bound,
    lambda_floor,
    parzen_bound,
    rls_bound,
    text,
    tidy,
)
from proofs_check.sources.approximation import on_a_line
from proofs_check.sources.argument import Argument, FailsAt, Holds, HoldsAt, Witness
from proofs_check.sources.optimum import ALLOWED, CONFIDENCE, FOR_RLS, SIZES
from theory.bound import calculus, printed, symbols, terms

TRANSCRIPTION = (
    "We read a transcription of the source, so a typo may be the transcription's and not the authors'."
)
_LINE = (
    "The points xᵢ lie on a line and have the labels yᵢ. With σ² = 1/ln(1/q), neighbours have the kernel "
    "value q."
)
_DRAWS = "Each point's mass is its probability, and its count is how often it was drawn."
_USUAL = {"delta": "1/20", "c_v": 1, "C_k": 1}
_V_STAR = (*CONFIDENCE, "c_v > 0", "v > 0", f"{eq_10} == 0")
_SLOPE = calculus.D1 + calculus.S1 + calculus.A1


def slip(
    id: str,
    source: str,
    statement: str,
    counterexample: FailsAt,
    correction: str,
    *notes: str,
    steps: tuple = (),
) -> Argument:
    """A typo or an unstated hypothesis: the literal reading is false, and the result stands."""
    return Argument(
        f"{id}-as-printed",
        source,
        statement,
        Verdict.REFUTED,
        steps=steps,
        counterexample=counterexample,
        kind="slip",
        correction=correction,
        notes=(*notes, TRANSCRIPTION),
    )


def false_as_it_stands(statement: str, given: tuple[str, ...], witness: Witness) -> FailsAt:
    """The counterexample to a claim that is scalar already, so that the search is given the claim itself."""
    return FailsAt(statement, given, witness, search=Holds("The claim is a scalar one.", statement, given))


def _root(equation: str, low: str, high: str) -> str:
    return f"root({tidy(equation)}, {low}, {high})"


def _numbered(**lists: Iterable[object]) -> dict[str, object]:
    """x = (0, 1) as x1 = 0 and x2 = 1, so that each value of a witness is one number."""
    return {f"{name}{i}": value for name, values in lists.items() for i, value in enumerate(values, 1)}


def _of_line(fit: Fit) -> Witness:
    return {**_numbered(x=range(fit.m), y=fit.y.entries()), "q": fit.K[0, 1], "m": fit.m, "b": fit.b}


def _of_two_points(sample: Sample) -> Witness:
    domain = sample.domain
    points = _numbered(x=range(2), y=domain.target.entries(), mass=domain.masses, count=sample.counts)
    return {**points, "q": domain.kernel[0, 1], "m": sample.m}


def _of_one_point(sample: Sample) -> Witness:
    return {"f_rho": sample.domain.target[0, 0], "y": sample.votes[0, 0] / sample.m, "m": sample.m}


VECTOR_NORM = slip(
    "vector-norm",
    "Errata, the definition before Lemma 1",
    "The largest entry of a vector, with no absolute value taken, is a norm, and so is never negative.",
    false_as_it_stands("max(x1, x2) >= 0", (), {"x1": -1, "x2": -1}),
    "Take absolute values: ‖x‖∞ = maxᵢ |xᵢ|.",
)

_OTHER_V = text(terms.v_equation, v=Symbol("w"))
V_STAR = slip(
    "v-star-unique",
    "Errata, eq. 10",
    "Eq. 10 has only one solution.",
    FailsAt(
        "v == w",
        (f"{eq_10} == 0", f"{_OTHER_V} == 0", *CONFIDENCE, "c_v > 0"),
        {
            "m": 100,
            "delta": "1/20",
            "c_v": 1,
            "v": _root(eq_10, "0.64", "0.65"),
            "w": _root(_OTHER_V, "-0.12", "-0.11"),
        },
        headline=("m", "delta", "c_v"),
        search=Holds(
            "With no other root, the cubic would be negative for all v < 0.",
            f"{eq_10} < 0",
            ("v < 0", "c_v > 0", *CONFIDENCE),
        ),
    ),
    "v* is the only positive solution (v-star-unique).",
    "There are three real roots when `16*log(4*m/delta)**3 > 27*m*c_v**2`. With δ = 0.05 and `c_v = 1` "
    "that is for every m up to 804. At m = 100 they are −0.5334, −0.1156 and 0.6489.",
)


def _below_the_barrier() -> Witness:
    fit = on_a_line(fmpq(3, 4), (1, 1, 1), fmpq(2, 15))
    norms = {"distance": norm(fit.c - fit.c_hat), "power_norm": norm((fit.B / fit.d) ** 2)}
    return {**_of_line(fit), "lam": fit.lam, **norms}


LEMMA_2 = slip(
    "lemma-2",
    "Errata, Lemma 2",
    "Wherever the series of eq. 15 converges, the distance ‖c − ĉ‖∞ is at most `b/(d*(d - b))`.",
    FailsAt(
        f"distance <= {text(printed.lemma_2_bound)}",
        ("lam > 0",),
        _below_the_barrier,
        ("m", "b", "lam"),
        Holds(
            "A bound on a norm cannot be negative.",
            f"{text(printed.lemma_2_bound)} >= 0",
            ("lam > 0", "0 <= b <= m - 1", f"{d} != b"),
        ),
    ),
    "Add Lemma 1's hypothesis, `d > b`, which the proof uses (lemma-2).",
    _LINE,
    steps=(
        HoldsAt("The series converges there, since ‖(B/d)²‖∞ < 1.", "power_norm < 1", _below_the_barrier),
    ),
)


def _submultiplicative() -> Witness:
    fit = on_a_line(fmpq(1, 2), (1, 1, -1), fmpq(1))
    return {**_of_line(fit), "norm_By": norm(fit.B * fit.y), "norm_BB": norm(fit.B * fit.B)}


LEMMA_2_PROOF = slip(
    "lemma-2-proof",
    "Errata, the proof of Lemma 2",
    "For labels ±1, ‖By‖∞ = ‖B‖∞; and ‖B²‖∞ = ‖B‖∞².",
    FailsAt(
        "norm_By == b",
        (),
        _submultiplicative,
        ("b", "norm_By"),
    ),
    "Both of these “=” should be “≤”. The lemma is unharmed.",
    _LINE,
    steps=(HoldsAt("The second equality fails on the same points.", "norm_BB < b**2", _submultiplicative),),
)


def _two_points(q: fmpq) -> Domain:
    """Two equally likely points, with the noiseless labels 1 and −1."""
    return Domain(gaussian_matrix([(0,), (1,)], q), (fmpq(1, 2),) * 2, column((1, -1)))


def _one_point(target: fmpq, m: int) -> Sample:
    """m draws of the only point, all labelled +1."""
    return Sample(Domain(gaussian_matrix([(0,)], "1/2"), (fmpq(1),), column([target])), (m,), (0,))


def _negative_lambda() -> Witness:
    sample, lam = Sample(_two_points(fmpq(1, 10)), (1, 0), (0, 1)), fmpq(-2, 5)
    gap = sample.domain.integral(sample.domain.kernel * (sample.parzen(lam) - sample.rls(lam)))
    return {**_of_two_points(sample), "b": sample.b, "lam": lam, "gap": gap}


EQ_18 = slip(
    "eq-18",
    "Errata, eq. 18",
    "For every λ above the barrier `(b - 1)/m`, the gap ∫(f₁₄ − f_z)² is at most D.",
    FailsAt(
        f"gap <= {text(printed.D)}",
        (f"lam > {barrier}",),
        _negative_lambda,
        ("m", "b", "lam"),
        Holds(
            "This is the last line of the proof.",
            f"{eq_18_bound} <= {text(printed.D)}",
            (f"lam > {barrier}", "lam != 0", "0 <= b <= m - 1"),
        ),
    ),
    f"The barrier can be negative. Ask for `lam > {lambda_floor}`, as the Discussion does (eq-18).",
    f"{_LINE} {_DRAWS}",
)

D_SECOND_DERIVATIVE = slip(
    "d-second-derivative",
    "Errata, Discussion",
    "The first term of −D″ has the denominator `lam**4*(lam*m - 1 + b)**2`.",
    false_as_it_stands(
        f"-diff({D}, lam, 2) == {text(printed.minus_D2)}",
        (*SIZES, *ALLOWED, "lam*m - 1 + b != 0"),
        {"lam": 1, "m": 2, "b": "1/2"},
    ),
    "The denominator is `lam**4*(lam*m + 1 - b)**2` (d-second-derivative). The term's sign, which is all "
    "that the argument uses, is right.",
    "The two forms agree at `b == 1`.",
)

_OTHER_SLOPE = text(_SLOPE, lam=Symbol("other"))
LAMBDA_SHARP = slip(
    "lambda-sharp-unique",
    "Errata, Theorem 4",
    "A′ = −S′ − D′ has only one solution λ > 0.",
    FailsAt(
        "lam == other",
        (f"{text(_SLOPE)} == 0", f"{_OTHER_SLOPE} == 0", "lam > 0", "other > 0", "b <= m - 1", *_V_STAR),
        {"m": 10, "b": 9, "a": 1, "M": 1, **_USUAL}
        | {"v": _root(eq_10, "1.7", "1.71"), "lam": _root(text(_SLOPE), "36.9", "36.91")}
        | {"other": _root(_OTHER_SLOPE, "0.63", "0.64")},
        headline=("m", "b", "a"),
        search=Holds(
            "The slope starts negative. With no other root, it would stay so up to the barrier.",
            f"{text(_SLOPE)} < 0",
            (f"0 < lam < {barrier}", "b <= m - 1", "m >= 1", *FOR_RLS),
        ),
    ),
    f"It has only one above `{lambda_floor}`. The Discussion says so, and the theorem does not repeat it "
    "(lambda-sharp-unique).",
    "The barrier here is 0.8, between the solutions 0.6373 and 36.906.",
)


def _freak_sample() -> Witness:
    sample, lam = _one_point(fmpq(1, 1000), 10**24), fmpq(1)
    error = sample.domain.error(sample.rls(lam))
    letters = {**_of_one_point(sample), "lam": lam, "a": sample.domain.a, "M": 2, **_USUAL}
    return {**letters, "error": error, "v": _root(eq_10, "1e-8", "2e-8")}


EQ_7 = slip(
    "eq-7",
    "Errata, eq. 7",
    "For every sample, the error ∫(f_z − f_ρ)² is at most S + A.",
    FailsAt(
        f"error <= {rls_bound}",
        ("lam > 0", *_V_STAR),
        _freak_sample,
        ("f_rho", "y", "lam"),
    ),
    "It holds with probability 1 − δ (eq-7), and so do Lemma 3 and Theorem 4.",
    "There is one point, and all 10²⁴ of its labels happen to be +1. That is possible, though very unlikely.",
)


def _noiseless_sample() -> Witness:
    sample, lam = Sample(_two_points(fmpq(1, 2)), (1, 0), (0, 0)), fmpq(1, 100)
    error = sample.domain.error(sample.rls(lam))
    letters = {**_of_two_points(sample), "lam": lam, "a": sample.domain.a, "M": "1/10000", **_USUAL}
    return {**letters, "error": error, "v": _root(eq_10, "4", "5")}


M_CONSTANT = slip(
    "m-constant",
    "Errata, eq. 9",
    "Eq. 7 holds for any M > 0 with |f(x) − y| ≤ M, where the unnamed f is read as f_ρ.",
    FailsAt(
        f"error <= {rls_bound}",
        ("lam > 0", "M > 0", *_V_STAR),
        _noiseless_sample,
        ("m", "M", "lam"),
    ),
    "Let M bound |y|, so that `M >= 1` for labels ±1 (eq-7).",
    "The labels are noiseless, so every M > 0 qualifies. The two possible samples mirror each other, so "
    "the bound fails with probability 1.",
    f"{_LINE} {_DRAWS}",
)


def _unscaled_sum() -> Witness:
    sample = _one_point(fmpq(1), 12)
    letters = {**_of_one_point(sample), "b": sample.b, "a": sample.domain.a, "M": 1, **_USUAL}
    roots = {"v": _root(eq_10, "1", "2"), "lam": _root(text(_SLOPE), "30", "40")}
    return {**letters, "error": sample.domain.error(sample.votes), **roots}


THEOREM_4 = Argument(
    "theorem-4-as-printed",
    "Errata, Theorem 4",
    "The error ∫(f₁ − f_ρ)² of the sum in eq. 1, which does not depend on λ, is at most 2(D + S + A) at λ#.",
    Verdict.REFUTED,
    counterexample=FailsAt(
        f"error <= {parzen_bound}",
        (f"{text(_SLOPE)} == 0", f"lam > {lambda_floor}", *_V_STAR),
        _unscaled_sum,
        ("m", "b", "error"),
        Holds(
            "The bound would also hold for any larger v and any allowed λ.",
            f"(m - 1)**2 <= {text(terms.parzen_bound, a=1, M=1, C_k=1, b=symbols.m - 1)}",
            ("lam >= 1", "m >= 1", "v > 0", f"{text(terms.v_equation, c_v=1, delta=Rational(1, 20))} >= 0"),
        ),
    ),
    steps=(
        Holds(
            "No choice of constants saves it. The error here is (m − 1)², while ln(4m/δ)/m stays bounded.",
            f"{L} <= m*log(4/delta)",
            CONFIDENCE,
        ),
        Holds(
            "Therefore v* stays bounded. Here `limit` is that bound and L the logarithm.",
            "v <= 1 + 4*limit + 4*c_v",
            (
                f"{text(terms.v_equation.subs(terms.L, Symbol('L')))} == 0",
                "0 <= L <= m*limit",
                "c_v > 0",
                "m >= 1",
            ),
        ),
        Holds(
            "So do D, S and A at the allowed value λ = 2, and the bound at λ# is smaller still.",
            f"{D} <= 1/4",
            ("lam == 2", "b == m - 1", "m >= 1"),
        ),
    ),
    kind="substance",
    correction=(
        "The bound is claimed for the sum in eq. 1, but proved for that sum divided by 1 + λ#m, for which it "
        "holds (theorem-4). Both give the same classifier."
    ),
    notes=(
        "There is one point, whose label is always +1, so there is only one sample. The bound first fails "
        "at m = 12, where it is 118.89 and the error is 121. At m = 100 they are 54.73 and 9,801.",
        "In fairness, the paper writes f_p for both eq. 1 and eq. 14, and its interest is the classifier, "
        "which scaling does not change. A squared error does change, and the theorem rests on its not "
        "depending on λ.",
    ),
)

CLAIMS = (
    VECTOR_NORM,
    V_STAR,
    LEMMA_2,
    LEMMA_2_PROOF,
    EQ_18,
    D_SECOND_DERIVATIVE,
    LAMBDA_SHARP,
    EQ_7,
    M_CONSTANT,
    THEOREM_4,
)
