from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from flint import arb

from proofs_check.core.balls import NAN, ball, certainly, covers, enclose
from proofs_check.core.claims import lower
from tests.proofs_check.core import oracle
from tests.proofs_check.core.build import evaluated, goal, term

pytestmark = pytest.mark.usefixtures("session")


def assert_contains(found, expected):
    if found.is_finite():
        low, high = (oracle.iv.ldexp(*map(int, end.man_exp())) for end in (found.lower(), found.upper()))
        assert low.a <= oracle.interval(expected).b and oracle.interval(expected).a <= high.b, (
            found,
            expected,
        )


def test_a_ball_holds_every_value():
    random, finite = Random(0), 0
    for written, found in evaluated(400):
        for point, expected in found:
            widths = [random.choice((0, 0, Fraction(1, 100), 1, 3)) for _ in "ab"]
            box = {x: ball(v - widths[0]).union(ball(v + widths[1])) for x, v in point.items()}
            if expected is not None:
                assert_contains(result := enclose(lower(written, []), box), expected)
                finite += result.is_finite()
    assert finite > 1_000


def test_powers_of_every_kind_of_ball():
    ends = [Fraction(n, 2) for n in (-6, -2, -1, 0, 1, 2, 3, 4, 6)]
    spans = [(low, high) for low, high in product(ends, ends) if low <= high]
    for bases, exponents in product(spans, spans):
        box = {x: arb(float(a + b) / 2, float(b - a) / 2) for x, (a, b) in (("x", bases), ("y", exponents))}
        if (found := enclose(term("x**y"), box)).is_finite():
            for x, y in product({*bases, 0 if bases[0] < 0 < bases[1] else bases[0]}, set(exponents)):
                with suppress(oracle.NoValue):
                    assert_contains(found, oracle.value(term("x**y"), {"x": Fraction(x), "y": y}))


@pytest.mark.parametrize(
    "text", ["sqrt(x)", "x**1.5", "1/x", "log(x)", "exp(sqrt(x))", "log(x)**(exp(y) - 1)"]
)
def test_the_interior_leaves_out_the_edge_of_a_domain(text):
    assert enclose(term(text), {"x": arb(3, 1), "y": arb(0)}, interior=True).is_finite()
    assert not enclose(term(text), {"x": arb(1, 1), "y": arb(0)}, interior=True).is_finite()


@pytest.mark.parametrize(
    ("value", "ops"),
    [
        (arb(1), {">", ">=", "!="}),
        (arb(0), {">=", "=="}),
        (arb(-1), {"!="}),
        (arb(0, 1e-300), set()),
        (arb(1, 2), set()),
        (arb(0, float("inf")), set()),
        (NAN, set()),
    ],
)
def test_cannot_tell_is_never_yes(value, ops):
    assert {op for op in (">", ">=", "==", "!=") if certainly(value, op)} == ops


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("x*(1 - x) < 0.2501", "x*(1 - x) < 0.2499"),
        ("x*(1 - x) + y*(1 - y) < 0.51", "x*(1 - x) + y*(1 - y) < 0.49"),
        ("abs(x - 1/3) > -1e-9", "abs(x - 1/3) > 1e-9"),
        ("abs(x - 0.7) > -1e-3", "abs(x - 0.7) > 1e-90"),
        ("x < 1.001", "x < 1"),
        ("x > -0.001", "x > 0"),
        ("x**2 != 2", "x**2 != 1/2"),
        ("exp(pi) > pi**exp(1)", "exp(pi) < pi**exp(1)"),
    ],
)
def test_bisection(true, false):
    box = dict.fromkeys(goal(true).variables, (Fraction(0), Fraction(1)))
    assert covers(goal(true), box, 1_000)
    assert not covers(goal(false), box, 1_000)


def test_running_out_of_pieces_is_failure():
    box = {"x": (Fraction(0), Fraction(1))}
    assert not any(covers(goal("x < 0.9"), box, pieces) for pieces in range(8))


def test_a_part_where_a_hypothesis_is_false_is_done():
    box = {"x": (Fraction(0), Fraction(1))}
    assert covers(goal("x < 0.6", "x < 0.5"), box, 100)
    assert not covers(goal("x < 0.4", "x < 0.5"), box, 100)


def test_the_mean_value_form_is_not_used_across_a_jump():
    assert not covers(goal("diff(abs(x), x) > 0"), {"x": (Fraction(-1), Fraction(2))}, 50)
    box = {"x": (Fraction(-1), Fraction(2)), "y": (Fraction(0), Fraction(1))}
    assert not covers(goal("diff(abs(x), x) + y/10 > 0"), box, 50)


def test_the_mean_value_form_settles_a_near_miss_in_few_pieces():
    box = {"x": (Fraction(0), Fraction(1))}
    assert covers(goal("x*(1 - x) < 1/4 + 1e-12"), box, 200)
    assert not covers(goal("x*(1 - x) < 1/4 - 1e-12"), box, 200)


def test_a_ball_that_ends_at_a_jump_holds_both_branches():
    up_to_zero = -arb(0, 2).nonnegative_part()
    assert up_to_zero <= 0
    assert enclose(term("diff(abs(x), x)"), {"x": up_to_zero}).contains(1)
