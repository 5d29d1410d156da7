import re
from contextlib import suppress
from random import Random

import pytest

from proofs_check.core.calculus import Concave, End, Monotone
from proofs_check.core.goals import Rejected
from proofs_check.core.replay import subgoals
from proofs_check.core.terms import ZERO
from tests.proofs_check.core import generator
from tests.proofs_check.core.build import (
    assert_cannot_prove,
    assert_proves,
    goal,
    is_false,
    prover,
    relations,
    term,
)
from theory.language.tree import Relation, Term

pytestmark = pytest.mark.usefixtures("session")

INFINITY = End(None, True)


def at(text):
    return End(term(text))


def near(text):
    return End(term(text), True)


VALID = [
    (Monotone("x", at("0"), 1), goal("log(1 + x) <= x", "x >= 0")),
    (Monotone("x", at("0"), -1, relations("x > -1")), goal("log(1 + x) <= x", "-1 < x <= 0")),
    (Monotone("x", at("0"), 1, strictly=True), goal("log(1 + x) < x", "x > 0")),
    (Monotone("x", INFINITY, -1, relations("x > 0"), True), goal("log(1 + 1/x) < 1/x", "x > 0")),
    (Monotone("x", near("0"), 1, relations("x < 1")), goal("x - x*log(x) >= 0", "0 < x < 1")),
    (Monotone("x", at("0"), 1), goal("sqrt(x) >= 0", "x >= 0")),
    (Concave("x", at("0"), at("1")), goal("x >= x**2", "0 <= x <= 1")),
    (Concave("x", near("0"), at("1"), strictly=True), goal("x*log(x) < 0", "0 < x < 1")),
    (Monotone("x", at("0"), 1), goal("x*y >= 0", "x >= 0", "y >= 0")),
    (Concave("x", at("0"), at("1")), goal("x*y >= y*x**2", "0 <= x <= 1", "y >= 0")),
    (Concave("x", at("1"), INFINITY), goal("log(x) >= 0", "x >= 1")),
]

# 0*log(x - 1) as a tree. It has a value only where x > 1, but is 0 once it has been rebuilt.
HIDDEN = Relation(Term("mul", ZERO, term("log(x - 1)")), "==", ZERO)

FALSE_TWINS = [
    # The wrong end, side or slope.
    (Monotone("x", at("1"), 1), goal("x >= 1", "x >= 0")),
    (Monotone("x", at("0"), 1), goal("x >= 1", "x >= 0")),
    (Monotone("x", at("0"), -1), goal("x >= 0", "x <= 0")),
    (Monotone("x", at("0"), 1), goal("x <= 0", "x >= 0")),
    (Monotone("x", at("0"), 0), goal("x <= 0", "x >= 0")),
    (Monotone("x", at("0"), 2), goal("x <= 0", "x >= 0")),
    (Monotone("x", at("x - 1"), 1), goal("x >= 1", "x >= 2 - x - 1", "x <= 2")),
    (Monotone("x", near("x/2"), 1), goal("x <= 0", "x > 0")),
    (Monotone("x", at("sqrt(y)"), 1), goal("y >= 0", "x**2 >= y", "x >= 0")),
    (Monotone("x", at("0"), 1), goal("x == 0", "x >= 0")),
    (Monotone("x", at("1"), -1), goal("x**2 != 1/4", "0 <= x <= 1")),
    (Monotone("x", at("2 - 3*x"), 1), goal("x**2 >= x + 3", "x == 2")),
    (Monotone("x", at("exp(log(y))"), 1), goal("x > 0", "x >= y")),
    (Monotone("x", at("0"), 1, strictly=True), goal("x > 1", "x > 0")),
    (Concave("x", at("0"), INFINITY), goal("x <= 1", "x >= 0")),
    # Strictness.
    (Monotone("x", at("0"), 1), goal("x > 0", "x >= 0")),
    (Monotone("x", at("0"), 1, strictly=True), goal("x > 0", "x >= 0")),
    (Monotone("x", at("0"), 1, strictly=True), goal("x*y > 0", "x > 0", "y >= 0")),
    (Monotone("x", INFINITY, -1, relations("x > 0")), goal("y/x > 0", "x > 0", "y >= 0")),
    (Monotone("x", near("0"), 1), goal("log(x) >= 0", "x > 0")),
    (Monotone("x", INFINITY, 1), goal("x >= 0")),
    (Monotone("x", End(None), 1), goal("x >= 0")),
    (Monotone("x", near("0"), 1), goal("x*0**y + x >= 0", "y == 1", "x >= -1")),
    # A pole, a jump or a cusp on the way.
    (Monotone("x", at("-1"), 1), goal("-1/x >= 0", "x > 0")),
    (Monotone("x", at("0"), 1), goal("-1/x >= 0", "x > 0")),
    (Monotone("x", at("-1"), 1), goal("diff(abs(x), x) <= 0", "x >= -1")),
    (Monotone("x", at("0"), 1), goal("0**x >= 1", "x >= 0")),
    (Monotone("x", at("-1"), 1), goal("sqrt(x**2) >= x + 2", "x >= -1")),
    (Concave("x", at("-1"), at("1")), goal("sqrt(x**2) >= 1", "-1 <= x <= 1")),
    (Concave("x", at("-1"), at("1")), goal("abs(x) >= 1", "-1 <= x <= 1")),
    (Concave("x", at("-1"), at("1")), goal("1/x**2 <= 1", "-1 <= x <= 1")),
    # Hypotheses that do not hold on the way.
    (Monotone("x", at("-1"), 1), goal("x**2 >= 1", "x > 0")),
    (Monotone("x", at("-1"), 1, relations("x > 0")), goal("x**2 >= 1", "x > 0")),
    (Monotone("x", at("-1"), 1, relations("sqrt(x) >= 0")), goal("x**2 >= 1", "x > 0")),
    (Monotone("x", at("-2"), 1, (HIDDEN,)), goal("x**2 >= 4", "x > 1")),
    (Monotone("x", at("-1"), 1, relations("x > 0")), goal("x**2 >= 1", "x > 0", "x_1 == 5")),
    (Monotone("x", at("-1"), 1, relations("x == x_1")), goal("x**2 >= 1", "x > 0")),
    (Monotone("n", at("0"), 1), goal("(n - 1/2)**3/3 - n/5 + 1/24 >= 0", "n >= 0")),
    # Concavity.
    (Concave("x", at("0"), at("1")), goal("x**2 >= x", "0 <= x <= 1")),
    (Concave("x", at("0"), at("2")), goal("x >= x**2", "0 <= x <= 2")),
    (Concave("x", at("-1"), at("1")), goal("x >= x**2", "-1 <= x <= 1")),
    (Concave("x", at("0"), at("1")), goal("x >= x**2", "0 <= x")),
    (Concave("x", at("0"), at("1")), goal("x >= x**2", "x <= 1")),
    (Concave("x", at("0"), at("1"), strictly=True), goal("x > x**2", "0 < x <= 1")),
    (Concave("x", at("0"), at("1"), strictly=True), goal("y*x > y*x**2", "0 < x < 1", "y >= 0")),
    (Concave("x", at("-1"), at("1")), goal("x**3 >= x", "-1 <= x <= 1")),
    (Concave("x", at("-1"), at("1")), goal("x**3 <= x", "-1 <= x <= 1")),
    (Concave("x", at("-1"), at("1"), relations("x < 0")), goal("x**3 >= x", "-1 <= x <= 1")),
]


@pytest.mark.parametrize(("rule", "target"), VALID)
def test_a_valid_use(rule, target):
    assert_proves(rule, target)


@pytest.mark.parametrize(("rule", "target"), FALSE_TWINS)
def test_a_false_twin(rule, target):
    assert_cannot_prove(rule, target)


def test_no_rule_proves_a_false_goal():
    applied = 0
    for random in map(Random, range(250)):
        f = generator.formula(random, ["x"], 2)
        low, high = sorted(random.sample(range(-2, 3), 2))
        tight = re.sub(r"\bx\b", f"({random.choice((low, high))})", f)
        target = goal(f"{f} {random.choice(('<', '<=', '>=', '>'))} {tight}", f"{low} <= x <= {high}")
        ends = [random.choice((at, at, near))(str(end)) for end in (low, high)]
        strictly = random.random() < 0.3
        rules = [Monotone("x", ends[0], 1, (), strictly), Monotone("x", ends[1], -1, (), strictly)]
        for rule in (*rules, Concave("x", *ends, (), strictly)) if is_false(target, 10) else ():
            with suppress(Rejected):
                left = subgoals(rule, target)
                assert any(is_false(part, 15) for part in left[::-1]) or not all(map(prover, left)), (
                    rule,
                    target,
                )
                applied += 1
    assert applied > 100
