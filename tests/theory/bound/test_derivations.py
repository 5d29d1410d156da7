import pytest
import sympy
from sympy import Rational, oo, sqrt

import theory
from theory.bound import better, calculus, optima, stable, terms
from theory.bound.symbols import C_k, M, a, b, c_v, delta, kappa, lam, m, s, v

POINT = {m: 7, b: Rational(5, 2), a: 3, M: 2, C_k: Rational(3, 2), v: Rational(2, 3), delta: Rational(1, 20)}


@pytest.mark.parametrize("values", [[("m", 2), ("b", 1), ("lam", 1)], {"m": 2, "b": 1, "lam": 1}])
def test_a_name_substitutes_as_its_symbol_does(values):
    assert theory.D.subs(values) == theory.D.subs({theory.m: 2, theory.b: 1, theory.lam: 1}) == Rational(1, 4)


def test_every_letter_in_the_catalogue_can_be_substituted_by_name():
    for entry in theory.CATALOGUE.values():
        assert all(letter == sympy.Symbol(letter.name) for letter in entry.expression.free_symbols)


def test_only_the_second_derivative_of_D_is_misprinted():
    assert [name for name, pair in theory.COMPARISONS.items() if not pair.agrees] == ["D2"]
    pair, point = theory.COMPARISONS["D2"], {lam: 1, m: 2, b: Rational(1, 2)}
    assert (pair.derived.subs(point), pair.printed.subs(point)) == (Rational(406, 625), Rational(2018, 1875))
    assert pair.difference.subs(b, 1) == 0


def test_the_proof_gives_smaller_constants_than_the_paper_cites():
    assert terms.proof_constant == Rational(15, 4)
    assert terms.residual_peak == 3 * sqrt(3) / 16


def test_the_polynomials_are_the_slopes_without_their_denominators():
    point = POINT | {lam: 4, s: 2}
    rls, parzen = (2 * lam**3 * bound.diff(lam) for bound in (theory.rls_bound, theory.parzen_bound / 2))
    assert theory.rls_polynomial.subs(point) == rls.subs(point)
    assert theory.parzen_polynomial.subs(point) == (parzen * terms.g**3).subs(point)
    assert [sympy.degree(p, s) for p in (theory.rls_polynomial, theory.parzen_polynomial)] == [5, 11]


@pytest.mark.parametrize(
    ("expression", "point", "value"),
    [
        (terms.S, oo, 32 * M**2 * v),
        (terms.S, 0, oo),
        (terms.A, 0, 0),
        (terms.D, terms.barrier, oo),
        (terms.D, oo, 0),
        (lam * calculus.A1, oo, oo),
        (lam * calculus.S1, 0, -oo),
    ],
)
def test_limits(expression, point, value):
    assert calculus.limit(expression, point) == value


def test_the_conditions_hold_where_they_should_and_fail_elsewhere():
    usual = {delta: Rational(1, 20), c_v: 1}
    assert [bool(calculus.three_roots_condition.subs(usual | {m: size})) for size in (804, 805)] == [
        True,
        False,
    ]
    assert calculus.v_star_condition.subs(usual | {m: 1})
    assert not calculus.v_star_condition.subs(usual | {m: 1, c_v: -1})
    assert calculus.lambda_star_condition.subs(POINT)
    assert not calculus.lambda_star_condition.subs(POINT | {a: 0})
    assert calculus.lambda_sharp_condition.subs(POINT | {lam: 1})
    assert not calculus.lambda_sharp_condition.subs(POINT | {lam: Rational(1, 7)})


def whole(balance, part):
    for name, step in reversed(balance.steps):
        part = part.xreplace({name: step})
    return part.xreplace(balance.weights)


@pytest.mark.parametrize(
    "balance", [stable.V_STAR, stable.LAMBDA_STAR, stable.LAMBDA_SHARP, optima.LAMBDA_TIGHT]
)
def test_fall_is_the_slope_that_the_certificate_takes_it_for(balance):
    ratio, fall = whole(balance, balance.ratio), whole(balance, balance.fall)
    point = POINT | {
        c_v: 2,
        stable.logarithm: 3,
        stable.floor: 5,
        stable.offset: 7,
        stable.x: Rational(3, 11),
    }
    assert abs((fall / (stable.x * ratio.diff(stable.x))).subs(point).n(40) + 1) < 1e-35


@pytest.mark.parametrize("norm_b", [Rational(1, 100), 1, Rational(3, 2), 6])
@pytest.mark.parametrize("size", [Rational(1, 10**6), 1, 10**20])
def test_the_start_for_lambda_sharp_is_left_of_the_root(norm_b, size):
    barrier = (norm_b - 1) / sympy.Integer(7)
    point = POINT | {b: norm_b, a: size, stable.floor: max(barrier, 0), stable.offset: max(-barrier, 0)}
    order = stable.POLE_ORDERS[0 if barrier > 0 else 1]
    start = stable.LAMBDA_SHARP.start.subs(point | {stable.pole_order: order, stable.lam_star: 1e-30}).n(30)
    gap_alone = whole(stable.LAMBDA_SHARP, stable.LAMBDA_SHARP.ratio).subs(point | {v: 0, stable.x: start})
    assert 1 <= gap_alone.n() < 20


def test_the_spectral_gap_peaks_at_kappa_0_and_is_attained():
    point = {m: 10, lam: 2, b: 9}
    slope = better.gap_weight.diff(kappa).subs(point)
    assert abs(slope.subs(kappa, better.kappa_0.subs(point)).n(30, chop=True)) == 0
    assert abs(slope.subs(kappa, Rational(1, 2))) > 1e-5
    # Ten copies of one point, all labelled +1.
    gap = (Rational(10, 21) - Rational(10, 30)) ** 2
    assert better.gap_spectral.subs(point) == optima.stable_gap.subs(point) == gap
