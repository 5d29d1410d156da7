"""Every formula that can be exported, under the short name that the command line uses."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from sympy import Basic, Eq, Expr, Integer, Limit, oo

from theory.bound import better, calculus, printed, terms
from theory.bound.symbols import lam, v


@dataclass(frozen=True)
class Entry:
    """`left relation expression`. Where `left` is empty, `expression` is a whole statement.

    `left` is an identifier, as a symbol's name is, and a printer gives it its notation.
    """

    title: str
    left: str
    expression: Basic
    relation: str = "="


def _limit(title: str, expression: Expr, point: Expr) -> Entry:
    value = calculus.limit(expression, point)
    return Entry(title, "", Eq(Limit(expression, lam, point), value, evaluate=False))


def _root(title: str, polynomial: Expr) -> Entry:
    return Entry(title, "", Eq(polynomial, 0, evaluate=False))


_zero = Integer(0)

CATALOGUE: Mapping[str, Entry] = MappingProxyType(
    {
        "D": Entry("The gap between Parzen windows and RLS (eq. 18)", "D", terms.D),
        "S": Entry("The sample error (eq. 9)", "S", terms.S),
        "A": Entry("The approximation error (eq. 8)", "A", terms.A),
        "barrier": Entry("The barrier of Lemma 1", "beta", terms.barrier),
        "lemma-2": Entry("Lemma 2, above the barrier", "coefficient_error", terms.lemma_2_bound, "<="),
        "eq-18": Entry("Eq. 18 before its last step", "gap", terms.eq_18_bound, "<="),
        "eq-7": Entry("The bound for RLS (eq. 7)", "rls_error", terms.rls_bound, "<="),
        "lemma-3": Entry("The bound for Parzen windows (Lemma 3)", "parzen_error", terms.parzen_bound, "<="),
        "eq-10": _root("The equation of v* (eq. 10)", terms.v_equation),
        "A1": Entry("The first derivative of A", "A1", calculus.A1),
        "A2": Entry("The second derivative of A", "A2", calculus.A2),
        "S1": Entry("The first derivative of S", "S1", calculus.S1),
        "S2": Entry("The second derivative of S", "S2", calculus.S2),
        "D1": Entry("The first derivative of D", "D1", calculus.D1),
        "D2": Entry("The second derivative of D", "D2", calculus.D2),
        "D2-as-printed": Entry("The second derivative of D, as misprinted", "D2", -printed.minus_D2),
        "S-at-zero": _limit("S near zero", terms.S, _zero),
        "S-at-infinity": _limit("S at infinity", terms.S, oo),
        "A-at-zero": _limit("A near zero", terms.A, _zero),
        "A-at-infinity": _limit("A at infinity", terms.A, oo),
        "D-at-barrier": _limit("D near a positive barrier", terms.D, terms.barrier),
        "D-at-infinity": _limit("D at infinity", terms.D, oo),
        "A1-at-zero": _limit("The scaled slope of A near zero", lam * calculus.A1, _zero),
        "A1-at-infinity": _limit("The scaled slope of A at infinity", lam * calculus.A1, oo),
        "S1-at-zero": _limit("The scaled slope of S near zero", lam * calculus.S1, _zero),
        "S1-at-infinity": _limit("The scaled slope of S at infinity", lam * calculus.S1, oo),
        "D1-at-infinity": _limit("The scaled slope of D at infinity", lam * calculus.D1, oo),
        "rls-polynomial": _root(
            "S + A is stationary where s, the root of lambda, solves", calculus.rls_polynomial
        ),
        "parzen-polynomial": _root(
            "D + S + A is stationary where s, the root of lambda, solves", calculus.parzen_polynomial
        ),
        "v-star-unique": Entry("Eq. 10 has exactly one positive root if", "", calculus.v_star_condition),
        "v-star-floor": Entry("A lower bound on v*", "", v > calculus.v_star_floor),
        "three-roots": Entry("Eq. 10 has three real roots if", "", calculus.three_roots_condition),
        "lambda-star-unique": Entry("S + A has exactly one minimum if", "", calculus.lambda_star_condition),
        "lambda-sharp-unique": Entry(
            "D + S + A has exactly one minimum where", "", calculus.lambda_sharp_condition
        ),
        "trivial": Entry("The error of predicting zero", "zero_error", better.trivial_bound, "<="),
        "theorem-4-vacuous": Entry(
            "With overwhelming probability, Lemma 3 is no better than predicting zero",
            "",
            terms.parzen_bound >= better.vacuous_floor,
        ),
        "theorem-4-vacuous-probability": Entry(
            "The probability with which Lemma 3 is no better than predicting zero",
            "P",
            better.vacuous_probability,
            ">=",
        ),
        "rls-tight": Entry("A usable bound for RLS", "rls_error", better.rls_tight, "<="),
        "gap-spectral": Entry("The gap, on both sides of the barrier", "gap", better.gap_spectral, "<="),
        "parzen-direct": Entry(
            "A direct bound for Parzen windows", "parzen_error", better.parzen_direct, "<="
        ),
        "parzen-direct-jensen": Entry(
            "The same from norms of the target alone, if the scale times the top eigenvalue is at most 1",
            "parzen_error",
            better.parzen_direct_jensen,
            "<=",
        ),
    }
)
