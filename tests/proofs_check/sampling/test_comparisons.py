import math

import pytest
from flint import fmpq

from proofs_check.sampling.comparisons import compare
from theory.language.parser import parse_relations

TINY = fmpq(1, 10**200)


def at(relation, x):
    return compare(parse_relations(relation)[0], {"x": x})


@pytest.mark.parametrize(
    ("relation", "x", "holds"),
    [
        ("1 + x <= 1", TINY, False),
        ("1 + x > 1", TINY, True),
        ("x + 0.2 == 0.3", fmpq(1, 10), True),
        ("x < x", fmpq(1), False),
        ("x != x", fmpq(1), False),
        ("-abs(x) >= x**3", fmpq(-2), True),
        ("log(x) < exp(x) - 6.69", fmpq(2), True),
        ("log(x) < exp(x) - 6.70", fmpq(2), False),
        ("max(x, sqrt(2)) == x", fmpq(5, 3), True),
        ("min(x, sqrt(2)) == x", fmpq(5, 3), False),
        ("x**(1/3) == 0", fmpq(0), True),
        ("-x < 0", fmpq(2), True),
        ("x**log(1) == 1", fmpq(0), True),
        ("x**(-1/2) >= 0", fmpq(0), None),
        ("max(sqrt(x), 1) >= 1", fmpq(-1), None),
        # Balls cannot tell these apart, so the checker must.
        ("sqrt(2)*sqrt(2) <= 2 + x", fmpq(0), True),
        ("sqrt(2)*sqrt(2) < 2 + x", fmpq(0), False),
        ("sqrt(2)*sqrt(2) <= 2 - x", TINY, False),
        ("max(sqrt(2)*sqrt(2), 2) > 2 - x", TINY, True),
        ("1/x > 0", fmpq(0), None),
        ("sqrt(x) >= 0", fmpq(-1), None),
    ],
)
def test_no_tolerance_and_no_rounding(relation, x, holds):
    assert at(relation, x).holds is holds


def test_slack_is_zero_only_at_equality():
    assert at("x <= 4", fmpq(3)).slack == at("4 > x", fmpq(3)).slack == 0.25
    assert at("x <= 4", fmpq(4)).slack == 0
    assert at("4 - x**3 <= 4", TINY).slack > 0
    assert at("x == 4", fmpq(4)).slack == at("x <= 0", fmpq(-1)).slack == math.inf
    assert at("x != 4", fmpq(3)).slack == math.inf
