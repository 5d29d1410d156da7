"""The formulas as the paper prints them, typed apart from the derived ones so the two can be compared.

They come from a transcription, so a typo may be the transcription's.
"""

from dataclasses import dataclass

from sympy import Expr, Rational, log, sqrt

from theory.bound import calculus, terms
from theory.bound.symbols import C_k, M, a, b, c_v, delta, lam, m, v

_d = 1 + lam * m
_g = lam * m + 1 - b

lemma_2_bound = b / (_d * (_d - b))
v_equation = m / 4 * v**3 - log(4 * m / delta) * v - c_v

A = sqrt(lam) * a
A1 = lam ** Rational(-1, 2) * a / 2
A2 = -(lam ** Rational(-3, 2)) * a / 4

S = 32 * M**2 * (lam + C_k) ** 2 / lam**2 * v
minus_S1 = 64 * M**2 * (C_k / lam**2 + C_k**2 / lam**3) * v
minus_S2 = -64 * M**2 * (2 * C_k / lam**3 + 3 * C_k**2 / lam**4) * v
S_limit = 32 * M**2 * v

D = b**2 / (lam**2 * _g**2)
minus_D1 = 2 * b**2 / (lam**3 * _g**2) + 2 * b**2 * m / (lam**2 * _g**3)
minus_D2 = (
    -6 * b**2 / (lam**4 * (lam * m - 1 + b) ** 2)
    - 8 * b**2 * m / (lam**3 * _g**3)
    - 6 * b**2 * m**2 / (lam**2 * _g**4)
)


@dataclass(frozen=True)
class Comparison:
    """One formula, as printed and as derived."""

    printed: Expr
    derived: Expr

    @property
    def difference(self) -> Expr:
        """Printed minus derived, in lowest terms."""
        return (self.printed - self.derived).factor()

    @property
    def agrees(self) -> bool:
        return self.difference == 0

    def __repr__(self) -> str:
        return f"as derived: {self.printed}" if self.agrees else f"printed − derived = {self.difference}"


COMPARISONS = {
    "lemma-2": Comparison(lemma_2_bound, terms.lemma_2_bound),
    "eq-10": Comparison(v_equation, terms.v_equation),
    "A": Comparison(A, terms.A),
    "A1": Comparison(A1, calculus.A1),
    "A2": Comparison(A2, calculus.A2),
    "S": Comparison(S, terms.S),
    "S1": Comparison(-minus_S1, calculus.S1),
    "S2": Comparison(-minus_S2, calculus.S2),
    "D": Comparison(D, terms.D),
    "D1": Comparison(-minus_D1, calculus.D1),
    "D2": Comparison(-minus_D2, calculus.D2),
}
