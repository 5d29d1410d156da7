"""Derivatives and limits in λ, and the polynomials whose roots are v*, √λ* and √λ#."""

from sympy import And, Dummy, Expr, Integer, Max, Mul, Poly, oo
from sympy.logic.boolalg import Boolean

from theory.bound.symbols import lam, s, v
from theory.bound.terms import A, D, L, S, barrier, g, r, v_equation


def _expand_in_lam(expression: Expr) -> Expr:
    """A sum of powers of λ, with the factor common to all of them in front."""
    constant, rest = expression.expand().factor().as_independent(lam)
    return constant * rest.expand()


A1 = A.diff(lam)
A2 = A1.diff(lam)
S1 = _expand_in_lam(S.diff(lam))
S2 = S1.diff(lam)
D1 = D.diff(lam)
D2 = D1.diff(lam)


def limit(expression: Expr, point: Expr) -> Expr:
    """The limit as λ falls to `point` or grows to ∞, by the leading term. Every other letter is positive."""
    step = Dummy(positive=True)
    moved = expression.subs(lam, 1 / step if point == oo else point + step).together()
    coefficient, power = moved.leadterm(step)
    if power == 0:
        return coefficient
    if power > 0:
        return Integer(0)
    factors = Mul.make_args(coefficient.factor())
    return oo * Mul(*[factor for factor in factors if not _is_positive(factor)])


def _is_positive(factor: Expr) -> bool:
    base, exponent = factor.as_base_exp()
    return bool(base.is_Symbol or exponent.is_even)


def _in_s(expression: Expr) -> Expr:
    positive = Dummy(positive=True)
    return expression.subs(lam, positive**2).subs(positive, s)


def _cleared(slope: Expr, denominator: Expr) -> Expr:
    """`slope` times `denominator`, in s = √λ, with g left whole."""
    return _in_s((slope * denominator).together())


# (S + A)′ = Q(√λ)/(2λ³) and (D + S + A)′ = P(√λ)/(2λ³g³).
rls_polynomial = _cleared(A1, 2 * lam**3) + _cleared(S1, 2 * lam**3)
parzen_polynomial = rls_polynomial * _in_s(g) ** 3 + _cleared(D1, 2 * lam**3 * g**3)


_logarithm = Dummy()  # stands for L, which Poly would expand


def _one_sign_change(polynomial: Expr, variable: Expr) -> Boolean:
    """When the leading coefficient alone is positive, so that Descartes' rule leaves one positive root."""
    leading, *others = Poly(polynomial.subs(L, _logarithm), variable).coeffs()
    return And(
        *[part.as_content_primitive()[1] > 0 for part in (leading, *[-other for other in others])]
    ).subs(_logarithm, L)


def _three_real_roots() -> Boolean:
    """When eq. 10 also has two negative roots: its discriminant is positive."""
    discriminant = Poly(v_equation.subs(L, _logarithm), v).discriminant().factor()
    constant, sign = discriminant.as_independent(_logarithm)
    return (sign * constant.as_coeff_Mul()[0]).as_content_primitive()[1].subs(_logarithm, L) > 0


v_star_condition = _one_sign_change(v_equation, v)
v_star_floor = 2 * r  # the positive root of eq. 10 without c_v; v* is larger
three_roots_condition = _three_real_roots()
lambda_star_condition = _one_sign_change(rls_polynomial, s)
# Here g > 0, so λD′ rises as λ(S + A)′ does, and the conditions for λ* give one λ# as well.
lambda_floor = Max(barrier, 0, evaluate=False)
lambda_sharp_condition = And(lambda_star_condition, lam > lambda_floor)
