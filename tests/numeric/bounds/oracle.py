"""The roots and bounds by plain bisection in MPFR. It shares no formula and no arithmetic with `numeric`."""

from decimal import Context, Decimal
from fractions import Fraction

import gmpy2
from gmpy2 import log, mpfr, mpq, sqrt


def crossing(is_left, bits):
    low, high = mpfr(2) ** -8192, mpfr(2) ** 8192
    for _ in range(bits):
        middle = sqrt(low * high)
        low, high = (middle, high) if is_left(middle) else (low, middle)
    return high


def solve(m, norm_b, a, delta="0.05", M=1, c_v=1, C_k=1, bits=400):
    """Every field of a solution as a Fraction, good to about `bits`, less what a near pole costs D."""
    barrier = (Fraction(norm_b) - 1) / Fraction(m)
    with gmpy2.context(precision=bits + 60):
        m, b, a, delta, M, c_v, C = (mpfr(mpq(Fraction(x))) for x in (m, norm_b, a, delta, M, c_v, C_k))
        L = log(4 * m / delta)
        v = crossing(lambda v: m * v**3 / 4 < L * v + c_v, bits)

        def rls_slope(lam):
            return a / (2 * sqrt(lam)) - 64 * M**2 * v * (C / lam**2 + C**2 / lam**3)

        def parzen_falls(lam):
            g = lam * m + 1 - b
            return g <= 0 or rls_slope(lam) < 2 * b**2 / (lam**3 * g**2) + 2 * b**2 * m / (lam**2 * g**3)

        def S(lam):
            return 32 * M**2 * (lam + C) ** 2 / lam**2 * v

        star, lam = crossing(lambda lam: rls_slope(lam) < 0, bits), crossing(parzen_falls, bits)
        D, A, t = (b / (lam * (lam * m + 1 - b))) ** 2, a * sqrt(lam), lam * m

        epsilon, k = (1 + sqrt(2 * log(2 / delta))) / sqrt(m), sqrt(3 * sqrt(mpfr(3)) * a / 16)
        tights = [
            crossing(lambda x: M / (2 * sqrt(x)) > k * sqrt(sqrt(x)) / 4, bits),
            crossing(lambda x: M * epsilon * (1 + 3 / (4 * sqrt(x))) / x > k * sqrt(sqrt(x)) / 4, bits),
        ]
        rls_tight, lambda_tight = min(
            ((min(M / sqrt(x), M * epsilon / x * (1 + 1 / (2 * sqrt(x)))) + k * sqrt(sqrt(x))) ** 2, x)
            for x in tights
        )
        peak = 2 * t / (sqrt((9 * t + 1) * (t + 1)) + 3 * t + 1)
        gap = max((1 + e) * e**2 / (1 + e + t) ** 2 for e in (b, max(peak - 1, -b))) * m / (1 + t) ** 2

        found = {"v_star": v, "lambda_star": star, "rls": S(star) + a * sqrt(star), "lambda_sharp": lam}
        found |= {"parzen": 2 * (D + S(lam) + A), "D": D, "S": S(lam), "A": A}
        if C == 1:
            found |= {"rls_tight": rls_tight, "lambda_tight": lambda_tight, "gap_spectral": gap}
        return {name: Fraction(*map(int, x.as_integer_ratio())) for name, x in found.items()} | {
            "barrier": barrier
        }


def rounded(value, digits):
    return Context(prec=digits).divide(Decimal(value.numerator), Decimal(value.denominator))
