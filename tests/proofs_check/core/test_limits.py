from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest

from proofs_check.core.claims import lower
from proofs_check.core.goals import Rejected
from proofs_check.core.limits import approach, limit
from tests.proofs_check.core import oracle
from tests.proofs_check.core.build import assert_value, evaluated, relations, term
from theory.language.tree import number

pytestmark = pytest.mark.usefixtures("session")


def test_a_term_follows_its_leading_term():
    s, checked = Fraction(10**150), 0
    for (written, _), (end, side) in product(
        evaluated(150, names=("x",), each=0), [(None, 1), (None, -1), (0, 1), (1, -1)]
    ):
        with suppress(Rejected, oracle.NoValue, oracle.Unsure):
            value = oracle.value(written, {"x": -side * s if end is None else end + side / s})
            coefficient, (p, q) = approach(
                lower(written, []), "x", None if end is None else number(end), side, ()
            )
            scale = oracle.value(term(f"x**({p})*log(x)**({q})"), {"x": s})
            expected = oracle.interval(oracle.value(coefficient, {}))
            # A term that is smaller only by a logarithm is still a few per cent of the leading one.
            assert abs(oracle.interval(value) / oracle.interval(scale) - expected).a < 0.03 * (
                1 + abs(expected).b
            )
            checked += 1
    assert checked > 300


def found(text, end, side, *given):
    premises = relations(*given)
    return limit(approach(term(text), "x", end and term(end), side, premises), premises)


@pytest.mark.parametrize(
    ("text", "end", "side", "expected"),
    [
        ("(3*x**2 + 1)/(2*x**2 - x)", None, -1, "3/2"),
        ("sqrt(4*x**2 + 1)/x", None, 1, "-2"),
        ("x*log(x)", "0", 1, "0"),
        ("x**50*exp(-x)", None, -1, "0"),
        ("log(x**3)/log(x)", None, -1, "3"),
        ("log(2 + 1/x) + exp(1 + 1/x)", None, -1, "log(2) + exp(1)"),
        ("log(x)**2/log(x**3)", None, -1, 1),
        ("1/x", "0", 1, 1),
        ("1/x", "0", -1, -1),
        ("log(x)", "0", 1, -1),
        ("x - log(x)**9", None, -1, 1),
    ],
)
def test_limits(text, end, side, expected):
    if isinstance(expected, int):
        assert found(text, end, side) == expected
    else:
        assert_value(found(text, end, side), {}, oracle.value(term(expected), {}))


@pytest.mark.parametrize(
    "text",
    [
        "a*x",
        "1/(a + 1/x)",
        "sqrt(x**2 + x) - x",
        "sqrt(a*x + 1)/x",
        "sqrt(-x)",
        "log(-x)",
        "log(a*x + 1)/log(x)",
        "log(log(x))",
        "x*log(1 + 1/x)",
        "x*exp(-log(x))",
        "x*exp(-sqrt(log(x)))",
        "exp(x)",
        "(1 + 1/x)**x",
        "abs(x)",
    ],
)
def test_leading_terms_that_settle_nothing(text):
    with pytest.raises(Rejected):
        found(text, None, -1, "a >= 0")
