import os
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction

import flint
import mpmath
import numpy as np
import pytest
import sympy

import numeric
from numeric.bounds import roots
from numeric.bounds.compiled import compiled_balance
from numeric.precision import arb_precision
from tests.numeric.bounds import oracle
from theory import InputError
from theory.bound.stable import LAMBDA_STAR

USUAL = {"m": 1000, "norm_b": 200, "a": 1}
REFERENCE = """
1000 0.05 200 1
0.247615088570556497184074117127 10.6336062231630319138974397803
10.6336601742071833582835465705 25.4899844625603493695021081981
10 0.05 9 1
1.70540129933133465901753521816 36.9061154635748896348665171648
36.9061301490267895515643169923 127.290672450022813776900058764
1 0.5 0 1
3.09971111584838677697699098488 54.6517361830857927274672173003
54.6517361830857927274672173003 220.493136045344161056077798388
100 0.01 0.5 1e6
0.693909091928429948427118566028 0.0241855785943852496288055384943
0.0242085762714698259311633841396 390773.644251942466081353768368
1e12 1e-9 3e11 1e30
0.000159157898937531419784971436264 2.10676098360435483294464742423e-13
0.300000000128879379824731574756 1.09544511536419581537745520873e30
"""


@pytest.mark.parametrize("row", np.reshape(REFERENCE.split(), (-1, 8)).tolist(), ids=lambda row: row[0])
@pytest.mark.parametrize("kind", [str, float])
def test_reference_values(row, kind):
    m, delta, b, a = map(kind, row[:4])
    found = numeric.solve(m=m, delta=delta, norm_b=b, a=a)
    printed = map(str, (found.v_star, found.lambda_star, found.lambda_sharp, found.parzen))
    assert list(map(Decimal, printed)) == list(map(Decimal, row[4:]))


def assert_agrees_with_oracle(setting, digits, bits=400):
    found = numeric.solve(**setting, digits=digits)
    for name, true in oracle.solve(**setting, bits=bits).items():
        value = getattr(found, name)
        low, high = value.enclosure
        leeway = abs(true) / 10 ** (digits + 25)
        assert low - leeway <= true <= high + leeway, (setting, name)
        # The oracle cannot round a tie, which only an exact value can be.
        assert Decimal(str(value)) == oracle.rounded(low if low == high else true, digits), (setting, name)


def random_setting(draw):
    def size(low, high):
        return Fraction(f"{10 ** draw.uniform(low, high):.6e}")

    m = draw.choice([draw.randint(1, 20), int(size(0, 30))])
    near_one = 1 + draw.choice([-1, 1]) * size(-20, -1)
    b = draw.choice([0, m - 1, 1, near_one, size(-30, 0), (m - 1) * size(-6, 0), (m - 1) * size(-1, 0)])
    setting = {"m": m, "norm_b": min(b, m - 1), "a": draw.choice([size(-30, 30), size(-2, 6)])}
    setting["delta"] = draw.choice([size(-300, -0.001), size(-3, -0.001), 1 - size(-20, -1)])
    for name, low in (("M", 0), ("c_v", -9), ("C_k", 0)):
        setting[name] = draw.choice([1, 1, size(low, 9)])
    return setting


def test_random_settings_against_the_oracle():
    draw = random.Random(0)
    for _ in range(int(os.environ.get("PARZEN_SOLVE_SETTINGS", 120))):
        assert_agrees_with_oracle(random_setting(draw), draw.choice([1, 2, 5, 17, 30, 40]))


@pytest.mark.parametrize(
    "setting",
    [
        {"m": "1e400", "norm_b": "5e399", "a": "1e400"},
        {"m": 5, "norm_b": "1e-500", "a": "1e-700", "delta": "1e-1000"},
        {"m": 10, "norm_b": 9, "a": "1e1000", "M": "1e200", "c_v": "1e-1000"},
    ],
)
def test_settings_beyond_the_range_of_floats(setting):
    assert_agrees_with_oracle(setting, 20, bits=1600)


def test_lambda_star_on_the_barrier_where_lambda_sharp_is_ill_conditioned():
    v = numeric.v_star(10, digits=90).enclosure[0]
    setting = {"m": 10, "norm_b": Fraction(7, 2), "M": 10**60, "a": 128 * 10**120 * v * 40}
    assert str(numeric.solve(**setting).lambda_star) == "0.25" + "0" * 28
    assert_agrees_with_oracle(setting, 40, bits=800)


def test_ten_thousand_digits_have_a_sign_change_around_them():
    found = numeric.solve(**USUAL, digits=10_000)
    with mpmath.workdps(10_100):
        texts = [str(x) for x in (found.v_star, found.lambda_star, found.lambda_sharp)]
        assert {len(Decimal(text).as_tuple().digits) for text in texts} == {10_000}
        v, L = mpmath.mpf(numeric.v_star(1000, digits=10_080)), mpmath.log(80_000)

        def slope(lam, b):
            g = 1000 * lam + 1 - b
            return lam**2 * mpmath.sqrt(lam) - 128 * v * (lam + 1) - 4 * b**2 * (g + 1000 * lam) / g**3

        equations = [lambda x: 250 * x**3 - L * x - 1, lambda x: slope(x, 0), lambda x: slope(x, 200)]
        for text, equation in zip(texts, equations, strict=True):
            unit = mpmath.mpf(10) ** Decimal(text).as_tuple().exponent
            value = int(Decimal(text.replace(".", ""))) * unit
            assert equation(value - unit / 2) < 0 < equation(value + unit / 2)


def test_the_certificate_refuses_a_point_that_is_not_the_root():
    equation = compiled_balance(LAMBDA_STAR, roots.BALLS)
    weights = [flint.arb(4), flint.arb(16)]  # the root is 4
    with arb_precision(200):
        assert roots._certify(flint.arb(4 + 2**-45), equation, weights, 40, 24).contains(4)
        assert roots._certify(flint.arb(4 + 2**-35), equation, weights, 40, 24).is_nan()


@pytest.mark.parametrize(
    ("m", "b", "digits", "text"),
    [
        (20, 4, 1, "0.2"),
        (20, 6, 1, "0.2"),
        (1000, 996, 2, "1.0"),
        (20, 1, 30, "0"),
        (1, 0, 5, "-1"),
        (8, 0, 2, "-0.12"),
        (3, 2, 3, "0.333"),
    ],
)
def test_the_barrier_is_exact_and_ties_go_to_even(m, b, digits, text):
    found = numeric.solve(m=m, norm_b=b, a=1, digits=digits).barrier
    assert (str(found), found.enclosure) == (text, (Fraction(b - 1, m),) * 2)


def test_exact_zeros_and_an_exact_tie_in_the_better_bounds():
    found = numeric.solve(m=1, norm_b=0, a=1, digits=4)
    assert list(map(str, (found.D, found.gap_spectral, found.rls_tight))) == ["0", "0", "1.688"]
    assert found.rls_tight.enclosure == (Fraction(27, 16),) * 2
    assert found.lambda_sharp == found.lambda_star


def test_a_value_a_hair_above_a_tie_rounds_up():
    found = numeric.solve(m=20, norm_b=6, a="1e300", digits=1)
    assert (str(found.barrier), str(found.lambda_sharp)) == ("0.2", "0.3")


def test_global_precision_neither_matters_nor_changes():
    expected, bits = str(numeric.v_star(1000, digits=50)), flint.ctx.prec
    for dps in (5, 200):
        with mpmath.workdps(dps):
            value = numeric.v_star(1000, 0.05, digits=50)
            assert str(value) == repr(value) == f"{value}" == mpmath.nstr(value, 50) == expected
            assert (mpmath.mp.dps, flint.ctx.prec) == (dps, bits)


def test_results_are_mpmath_numbers_that_format_and_pickle():
    found = numeric.solve(**USUAL)
    assert isinstance(found.v_star, mpmath.mpf)
    assert type(found.v_star + 1) is mpmath.mpf
    assert (f"{found.v_star:.3f}", f"{found.parzen:.2e}") == ("0.248", "2.55e+1")
    assert repr(pickle.loads(pickle.dumps(found))) == repr(found)


def test_threads_at_different_precisions():
    def job(digits):
        return repr(numeric.solve(**USUAL, digits=digits))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(job, range(1, 600, 13))) == list(map(job, range(1, 600, 13)))


@pytest.mark.parametrize(
    "delta",
    [0.05, "1/20", " 5e-2 ", Fraction(1, 20), Decimal("0.05"), np.float32(0.05), sympy.Rational(1, 20)],
)
def test_a_decimal_means_what_was_typed(delta):
    assert str(numeric.v_star(np.int64(1), delta)) == str(numeric.v_star(1, "0.05"))
    assert str(numeric.v_star(1, mpmath.mpf(0.05))) != str(numeric.v_star(1, "0.05"))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("m", [0, 2.5, "1,000", True, "1e999999999", [1000], None]),
        ("norm_b", [-1, "999.0000001", "1/0"]),
        ("a", [0, -1, float("nan"), "inf", mpmath.inf, "1e-1001", 10**1001, mpmath.mpf("1e99999999"), 1j]),
        ("delta", [0, 1, "", "0." + "1" * 30_000]),
        ("M", [0.5]),
        ("c_v", [0]),
        ("C_k", [0.9]),
        ("digits", [0, 100_001, 2.5, 10**5000]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_impossible_input_is_named(name, values):
    for value in values:
        with pytest.raises(InputError, match=f"^{name} "):
            numeric.solve(**USUAL | {name: value})


def test_it_says_which_bounds_are_no_better_than_trivial():
    assert numeric.solve(m=35, norm_b=0, a=1).no_better_than_trivial == ("rls", "parzen", "rls_tight")
    assert numeric.solve(m=36, norm_b=0, a=1).no_better_than_trivial == ("rls", "parzen")
    assert "No better" in numeric.solve(**USUAL)._repr_html_()
    assert "No better" not in repr(numeric.solve(m=1e20, norm_b=0, a=1))


def test_the_better_bounds_need_a_gaussian_kernel():
    found = numeric.solve(**USUAL | {"a": 0.5}, C_k=2)
    assert (found.rls_tight, found.gap_spectral, found.trivial) == (None, None, 1)
    assert numeric.solve(**USUAL | {"a": 0.5}).trivial == 0.5
