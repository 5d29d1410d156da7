from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from proofs_check.core.arithmetic import QUICK, contradictory, follows
from proofs_check.core.claims import lower
from proofs_check.core.goals import Rejected
from proofs_check.core.laws import Law
from proofs_check.core.terms import ZERO
from tests.proofs_check.core import generator, oracle
from tests.proofs_check.core.build import evaluated, relation, relations, term
from theory.language.tree import Relation, number, variable

pytestmark = pytest.mark.usefixtures("session")


def test_what_is_true_at_a_point_is_not_contradictory():
    random = Random(0)
    for written, found in evaluated(250, each=2):
        for point, _ in found:
            links = [Relation(lower(written, []), op, ZERO) for op in generator.OPS]
            if true := [link for link in links if oracle.truth([link], point) == "true"]:
                pins = [Relation(variable(x), "==", number(value)) for x, value in point.items()]
                with suppress(Rejected):
                    assert not contradictory(tuple((r,) for r in true + pins), QUICK, random.randrange(3)), (
                        written
                    )


@pytest.mark.parametrize(
    ("true", "false", "given"),
    [
        ("x**2 >= 0", "x**2 > 0", []),
        ("exp(x) > 0", "exp(x) > 1e-9", []),
        ("sqrt(x) >= 0", "sqrt(x) > 0", []),
        ("log(x) >= 0", "log(x) > 0", ["x >= 1"]),
        ("log(x) <= 0", "log(x) < 0", ["x <= 1"]),
        ("log(x) > 0", "log(x) > 1e-9", ["x > 1"]),
        ("log(x) < 0", "log(x) < -1e-9", ["x < 1"]),
        ("sqrt(x + 1)**2 == x + 1", "sqrt(x + 1) == x + 1", []),
        ("sqrt(1/(x + 1))**2*(x + 1) == 1", "sqrt(1/(x + 1))**2 == x + 1", []),
        ("((x + 1)**(2/3))**3 == (x + 1)**2", "((x + 1)**(2/3))**3 == x + 1", []),
        ("1/x < 0", "1/x > 0", ["x <= 0"]),
        ("1/x**2 > 0", "1/x**2 > 1", []),
        ("x/y != 0", "x/y > 0", ["x != 0"]),
        ("abs(x) >= x", "abs(x) > x", []),
        ("diff(abs(x), x) == 1", "diff(abs(x), x) == -1", ["x == 0"]),
        ("x**y > 0", "x**y > 1", ["x > 0"]),
        ("x**y == 0", "x**y > 0", ["x == 0", "y > 0"]),
        ("x**y == 1", "x**y == 0", ["x == 0", "y == 0"]),
        ("x < 0", "x**y > 0", ["x == -1"]),
        ("x < 0", "x**y == 0", ["x == -1", "y == 1"]),
        ("x > 3.1415", "x > 3.14159265359", ["x == pi"]),
        ("x < 3.1416", "x < 3.14159265358", ["x == pi"]),
        ("x > -0.7", "x > -0.69314718055", ["x == log(1/2)"]),
        ("x > z", "x > z + 1", ["x > y", "y > z"]),
        ("log(1 + 1e-30) > 0", "log(1 + 1e-30) > 1e-30", []),
    ],
)
def test_follows(true, false, given):
    assert follows(relations(*given), relation(true))
    assert not follows(relations(*given), relation(false))


def test_giving_up_is_not_a_contradiction():
    clauses = tuple((r,) for r in relations("x**2 + y**2 < 1", "x*y > 1"))
    assert contradictory(clauses, QUICK)
    assert not contradictory(clauses, 1)


@pytest.mark.parametrize(("function", "order"), list(product(("exp", "log"), range(6))))
def test_every_law_is_true(function, order):
    clauses = Law(function, term("x"), term("y"), order).clauses()
    values = [Fraction(n, 100) for n in (1, 99, 100, 101, 700, *((0, -1, -500) if function == "exp" else ()))]
    for x, y in product(values, values):
        for clause in clauses:
            answers = {oracle.truth([link], {"x": x, "y": y}) for link in clause}
            assert "true" in answers or ("unsure" in answers and clause[1].op == "=="), (clause, x, y)


@pytest.mark.parametrize(("function", "order"), [("add", 1), ("mul", 0), ("exp", -1), ("log", 20)])
def test_there_are_no_other_laws(function, order):
    with pytest.raises(Rejected):
        Law(function, term("x"), term("y"), order).clauses()
