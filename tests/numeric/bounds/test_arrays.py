import itertools
import random
from fractions import Fraction

import numpy as np
import pytest

import numeric
from numeric.bounds.arrays import CHUNK
from tests.numeric.bounds.test_solution import random_setting
from theory import InputError

pytestmark = pytest.mark.filterwarnings("error")


def assert_agrees_with_solve(settings):
    columns = {name: np.array([float(setting[name]) for setting in settings]) for name in settings[0]}
    columns["delta"] = np.minimum(columns["delta"], 1 - 1e-16)
    columns["norm_b"] = np.minimum(columns["norm_b"], (columns["m"] - 1) * (1 - 2e-16))
    rows = [
        dict(zip(columns, map(Fraction, row), strict=True)) for row in zip(*columns.values(), strict=True)
    ]
    exact = [numeric.solve(**row, digits=17) for row in rows]
    for name, array in numeric.sweep(**columns).as_dict().items():
        true = [float(getattr(one, name)) for one in exact]
        np.testing.assert_allclose(array, true, rtol=1e-12, atol=1e-305, err_msg=name)


def test_random_settings():
    draw = random.Random(1)
    assert_agrees_with_solve([random_setting(draw) for _ in range(1500)])


def test_the_corners_of_the_allowed_range():
    ends = {"m": (1, 2, 1e40), "norm_b": (0, 1e-300, 0.5, 1, 1e40), "delta": (5e-324, 0.999)}
    ends |= {"a": (1e-40, 1e40), "c_v": (1e-40, 1e40), "M": (1, 1e40), "C_k": (1, 1e40)}
    assert_agrees_with_solve([dict(zip(ends, row, strict=True)) for row in itertools.product(*ends.values())])


def test_d_keeps_its_digits_where_lambda_star_lies_on_the_barrier():
    setting = {"m": 10**12, "a": 1e30, "M": 1e7, "C_k": 1e7}
    on_it = 1e12 * float(numeric.solve(norm_b=0, **setting).lambda_star)
    steps = [0, *np.geomspace(1e-15, 0.1, 15), *-np.geomspace(1e-15, 0.1, 15)]
    assert_agrees_with_solve([setting | {"delta": 0.05, "norm_b": on_it * (1 + step)} for step in steps])


def test_it_broadcasts_over_several_chunks_and_leaves_its_inputs_alone():
    m, a = np.array([[300], [1000]]), np.geomspace(1e-3, 1e9, CHUNK + 7)[::-1]
    before = a.copy()
    found = numeric.sweep(m=m, norm_b=200, a=a)
    assert {array.shape for array in found.as_dict().values()} == {(2, CHUNK + 7)}
    assert np.array_equal(a, before)
    for column in (0, CHUNK - 1, CHUNK, -1):
        true = numeric.solve(m=1000, norm_b=200, a=a[column]).lambda_sharp
        assert found.lambda_sharp[1, column] == pytest.approx(float(true), rel=1e-12)


def test_scalars_and_empty_arrays():
    assert numeric.sweep(m=1000, norm_b=200, a=1).parzen == pytest.approx(25.489984462560349, rel=1e-12)
    assert numeric.sweep(m=[], norm_b=0, a=1).D.shape == (0,)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"a": [1, np.nan]}, "a must be a finite"),
        ({"a": [1, 1e300]}, "solve goes further"),
        ({"a": [1j]}, "a must be a real"),
        ({"a": np.ma.array([1, 2], mask=[0, 1])}, "none missing"),
        ({"delta": [0.5, 1]}, "delta .* got 1.0"),
        ({"m": [1000, 100]}, "norm_b must be at most"),
        ({"m": [300, 400], "a": [1, 2, 3]}, "do not broadcast"),
        ({"m": np.full((10**5, 1), 300), "a": np.ones(10**5)}, "past the limit"),
    ],
)
def test_bad_arrays(change, cause):
    with pytest.raises(InputError, match=cause):
        numeric.sweep(**{"m": 1000, "norm_b": 200, "a": 1} | change)


@pytest.mark.parametrize("norm_b", [200, 1e-25])
def test_curves_pass_through_the_best_bounds(norm_b):
    best = numeric.solve(m=1000, norm_b=norm_b, a=1)
    places = {"rls": best.lambda_star, "rls_tight": best.lambda_tight}
    for name in ("rls", "rls_tight", "parzen", "D", "gap_spectral"):
        lam = float(places.get(name, best.lambda_sharp))
        curve = getattr(numeric.curves(lam, m=1000, norm_b=norm_b, a=1), name)
        assert curve == pytest.approx(float(getattr(best, name)), rel=1e-12, abs=0)


def test_only_the_spectral_gap_holds_below_the_barrier():
    found = numeric.curves([0.1, 0.199, 0.3], m=1000, norm_b=200, a=1)
    assert np.isnan(found.D).tolist() == np.isnan(found.parzen).tolist() == [True, True, False]
    assert np.isfinite(found.gap_spectral).all()
    assert np.isnan(numeric.curves(1, m=1000, norm_b=200, a=1, C_k=2).rls_tight)
