"""The equations of the roots, in forms that neither cancel nor overflow.

Each root is the x > 0 at which a sum of positive terms k·(x + c)⁻ᵖ(x + c′)^(−q) falls to 1. If no term has
degree above P, the sum to the power −1/P is concave and rises, so Newton's method on that power climbs to
the root from any point on its left.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from sympy import (
    Add,
    Expr,
    Max,
    Min,
    Mul,
    Rational,
    Symbol,
    exp,
    expand_mul,
    expand_multinomial,
    log,
    sqrt,
    symbols,
)

from theory.bound import terms
from theory.bound.symbols import a, b, delta, lam, m, v
from theory.bound.terms import A, D, L, S, g, v_equation

x = Symbol("x")  # the unknown

# λ# may be closer to the barrier β than rounding can tell, so its unknown is the distance from max(β, 0).
floor = Symbol("floor")  # max(β, 0), so that λ = x + floor
offset = Symbol("offset")  # max(−β, 0), so that g/m = x + offset
clearance = Symbol("clearance")  # g/m = λ − β
lam_star = Symbol("lam_star")
pole_order = Symbol("pole_order")  # of D′/A′ at x = 0: the first of these if β > 0, else the second
POLE_ORDERS = (Fraction(3), Fraction(5, 2))

expanded_L = log(4 * m) - log(delta)  # 4m/δ may overflow
_stable_g = {g: m * clearance}
PARZEN_AND_TERMS = tuple(term.xreplace(_stable_g) for term in (terms.parzen_bound, D, S, A))
parzen_bound = PARZEN_AND_TERMS[0]


@dataclass(frozen=True, eq=False)
class Balance:
    """An equation `ratio` = 1, with what Newton's method needs to solve it."""

    weights: Mapping[Symbol, Expr]  # the constants of `steps`, from the inputs
    steps: tuple[tuple[Symbol, Expr], ...]  # named parts of `ratio` and `fall`, in order
    ratio: Expr
    fall: Expr  # −x·ratio′
    halvings: int  # P = 2**halvings will do, and square roots reach its reciprocal
    start: Expr  # left of the root, and near it; from the weights and the inputs


def balance(ratio: Expr, bases: Mapping[Symbol, Expr]) -> Balance:
    """Arrange `ratio`, a sum of products of negative powers of `bases`, each of which is x plus a shift."""
    parts: dict[Expr, Expr] = {}
    for term in Add.make_args(expand_mul(expand_multinomial(ratio))):
        weight, shape = term.as_independent(*bases, as_Add=False)
        parts[shape] = parts.get(shape, 0) + weight
    powers = [[-shape.as_powers_dict()[base] for base in bases] for shape in parts]
    weights, summands = symbols(f"k:{len(parts)}"), symbols(f"term:{len(parts)}")
    inverses, common = symbols(f"inverse:{len(bases)}"), Symbol("common")
    columns = list(zip(*powers, strict=True))
    shared = Mul(*[inverse ** min(column) for inverse, column in zip(inverses, columns, strict=True)])
    steps = [(inverse, 1 / base) for inverse, base in zip(inverses, bases.values(), strict=True)]
    steps.append((common, shared))
    for term, weight, power in zip(summands, weights, powers, strict=True):
        steps.append((term, weight * common * Mul(*map(pow, inverses, power)) / shared))
    slopes = [Add(*map(Mul, column, summands)) for column in columns]
    shares = [1 if base == x else x * inverse for inverse, base in zip(inverses, bases.values(), strict=True)]
    shifts = {shift: shift for base in bases.values() for shift in base.free_symbols - {x}}
    return Balance(
        weights=dict(zip(weights, parts.values(), strict=True)) | shifts,
        steps=tuple(steps),
        ratio=Add(*summands),
        fall=Add(*map(Mul, shares, slopes)),
        halvings=int(ceil(max(map(sum, powers))) - 1).bit_length(),
        # Without shifts, one term alone is 1 here.
        start=exp(
            Max(
                *[log(k, evaluate=False) / sum(p) for k, p in zip(weights, powers, strict=True)],
                evaluate=False,
            ),
            evaluate=False,
        ),
    )


def _sharp_start() -> Expr:
    """λ# is above λ*, and above the x where a lower bound on −D′/A′ is 1.

    One of λ and g/m is x and the other is x + |β|, so with q the order of the pole and any n ≥ |β|,
    −D′/A′ ≥ (2b/m)²/a · x^(−q) (x + n)^(q − 9/2), and x + n ≤ 2·max(x, n) costs a factor 4 at most.
    """
    size, degree = 2 * log(b / (m * sqrt(a))), Rational(9, 2)
    near = (size - (degree - pole_order) * log(floor + offset + lam_star)) / pole_order
    pushed = exp(Min(size / degree, near, evaluate=False), evaluate=False)
    return Max(lam_star - floor, pushed, evaluate=False)


logarithm = Symbol("logarithm")  # L
_cubic = v_equation.xreplace({L: logarithm})
V_STAR = balance(1 - _cubic / (_cubic.coeff(v, 3) * v**3), {v: x})

_sample_pull = -S.diff(lam) / A.diff(lam)
_gap_pull = -D.diff(lam).xreplace(_stable_g) / A.diff(lam)
LAMBDA_STAR = balance(_sample_pull, {lam: x})
LAMBDA_SHARP = replace(
    balance(_sample_pull + _gap_pull, {lam: x + floor, clearance: x + offset}), start=_sharp_start()
)
