from fractions import Fraction

import pytest

import numeric
from tests.numeric.bounds import oracle
from theory import InputError


def test_the_sizes_that_reach_the_trivial_bound():
    sizes = numeric.sample_sizes(1, a=1)
    assert (sizes.rls, sizes.rls_tight) == (3_869_874_527, 36)


@pytest.mark.parametrize(("error", "a", "b"), [("0.001", 2, 0), (100, 1, "7.5"), ("0.3", "1e-6", 1000)])
def test_each_size_reaches_the_error_and_one_less_does_not(error, a, b):
    sizes = numeric.sample_sizes(error, a=a, norm_b=b, delta="0.01")
    for name in ("rls", "parzen", "rls_tight"):
        size, norm_b = getattr(sizes, name), Fraction(b) * (name == "parzen")
        assert oracle.solve(size, norm_b, a, "0.01")[name] <= Fraction(error)
        assert size - 2 < norm_b or oracle.solve(size - 1, norm_b, a, "0.01")[name] > Fraction(error)


def test_an_error_that_a_bound_meets_exactly():
    assert numeric.sample_sizes("1.6875", a=1).rls_tight == 1
    assert numeric.sample_sizes("1.6874", a=1).rls_tight > 1


@pytest.mark.parametrize(("error", "cause"), [(0, "error must be above 0"), ("1e-100", "limit of 1e1000")])
def test_an_error_out_of_reach(error, cause):
    with pytest.raises(InputError, match=cause):
        numeric.sample_sizes(error, a=1)
