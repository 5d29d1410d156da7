from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from proofs_check.core.goals import FALSE, Goal, Rejected, gap
from proofs_check.core.laws import Law
from proofs_check.core.replay import subgoals
from proofs_check.core.rules import (
    Arithmetic,
    Balls,
    Cases,
    Compare,
    Eliminate,
    Factor,
    IntegerCases,
    Lemma,
    Let,
    Restate,
    Sum,
)
from proofs_check.core.terms import ONE, ZERO, add, div, sub
from tests.proofs_check.core import generator, oracle
from tests.proofs_check.core.build import (
    assert_cannot_prove,
    assert_proves,
    fails_at,
    goal,
    relation,
    relations,
    term,
)
from theory.language.parser import parse_term
from theory.language.tree import Relation

pytestmark = pytest.mark.usefixtures("session")

x, y, n = map(term, "xyn")
TANGENT = Law("exp", x, ZERO, 1)
UNIT = (("x", Fraction(0), Fraction(1)),)
# Equal to x, but only where x > 0.
ALMOST_X = term("exp(log(x))")

VALID = [
    (Arithmetic(), goal("x**2 + y**2 >= 2*x*y")),
    (Arithmetic((TANGENT,)), goal("exp(x) >= 1 + x")),
    (Arithmetic(expanded=True), goal("exp(x + y) == exp(x)*exp(y)")),
    (Balls(UNIT, 50), goal("exp(x) < 2.72", "0 <= x <= 1")),
    (Cases(relation("x > 0")), goal("abs(x) >= x")),
    (IntegerCases(n, 0), goal("n**2 >= n")),
    (Restate(relations("x > 0")), goal("x >= 0", "x > 1")),
    (Let("t", term("x**2")), goal("x**4 >= 0")),
    (Eliminate("x", term("2*y")), goal("exp(x) == exp(2*y)", "x == 2*y")),
    (Factor(x, term("x - 1")), goal("x**2 > x", "x > 1")),
    (Factor(x, term("x - 1")), goal("x**2 == x", "x == 1")),
    (Sum((term("x**2"), ONE)), goal("x**2 + 1 > 0")),
    (Sum((term("x**2"), term("y**2"))), goal("x**2 + y**2 >= 0")),
    (Compare(x, y, "exp"), goal("x > y", "exp(x) > exp(y)")),
    (Compare(x, y, "log"), goal("x > y", "log(x) > log(y)")),
    (Compare(x, y, 2), goal("x > y", "x >= 0", "y >= 0", "x**2 > y**2")),
    (Lemma(goal("n >= 1", "n > 0"), (("n", term("k + 1")),)), goal("k >= 0", "k > -1")),
]

FALSE_TWINS = [
    (Arithmetic(), goal("x**2 + y**2 > 2*x*y")),
    (Arithmetic(), goal("x > 0", "x >= 0")),
    (Arithmetic((TANGENT,)), goal("exp(x) > 1 + x")),
    (Arithmetic((Law("log", x, ONE, 1),), expanded=True), goal("log(x**2) <= 2*x - 2")),
    (Arithmetic((Law("exp", term("sqrt(x)"), ZERO, 1),)), goal("x >= 0")),
    (Arithmetic((Law("exp", ZERO, term("sqrt(x)"), 1),)), goal("x >= 0")),
    (Arithmetic(expanded=True), goal("sqrt(x**2) == x")),
    (Balls(UNIT, 50), goal("exp(x) < 2.71", "0 <= x <= 1")),
    (Balls(UNIT, 50), goal("exp(x) < 2.72", "0 <= x <= 2")),
    (Balls(UNIT, 50), goal("exp(x) > 0.99", "-1 <= x <= 1")),
    (Balls(UNIT, 0), goal("x > 5", "0 <= x <= 1")),
    (Balls(), goal("x > 0")),
    (Cases(relation("x > 0")), goal("x != 0")),
    (Cases(relation("x > 0")), goal("x <= 0")),
    (Cases(relation("log(x) > 0")), goal("x > 0")),
    (Cases(relation("0 > log(x)")), goal("x > 0")),
    (IntegerCases(x, 0), goal("x**2 >= x")),
    (IntegerCases(term("n/2"), 0), goal("n != 1")),
    (IntegerCases(n, Fraction(1, 2)), goal("n != 1")),
    (IntegerCases(n, 0), goal("n != 1")),
    (IntegerCases(n, 0), goal("n != 0")),
    (IntegerCases(n, 2.0**53 + 2), goal(f"n != {2**53 + 3}", f"n == {2**53 + 3}")),
    (Restate(relations("x > 1")), goal("x >= 1", "x > 0")),
    (Restate(relations("x > 0")), goal("x >= 1", "x > 0")),
    (Restate(relations("sqrt(x) >= 0")), goal("x >= 0")),
    (Let("x", ONE), goal("x > 0")),
    (Let("y", ONE), goal("x > 0", "x == y")),
    (Let("t", term("t + 1")), goal("x > 0")),
    (Let("t", term("log(x)")), goal("x > 0")),
    (Let("t", x), goal("x > 0")),
    (Let("n", x), goal("2*x != 1")._replace(integers=frozenset("n"))),
    (Eliminate("x", ONE), goal("x > 0")),
    (Eliminate("x", ALMOST_X), goal("x > 0")),
    (Eliminate("x", y), goal("x > 0", "x == y")),
    (Factor(x, ONE), goal("x > 0", "x >= 0")),
    (Factor(ONE, x), goal("x > 0", "x >= 0")),
    (Factor(x, ONE), goal("x != 0")),
    (Factor(x, ONE), goal("x != 0", "x < 1")),
    (Factor(ZERO, ONE), goal("x > x")),
    (Factor(ONE, ONE), goal("x > 0")),
    (Factor(ONE, x), goal("x == 0")),
    (Factor(ALMOST_X, ONE), goal("x > 0")),
    (Factor(ONE, ALMOST_X), goal("x > 0")),
    (Sum((ONE,)), goal("x > 0")),
    (Sum(()), goal("x - x > 0")),
    (Sum((x, ONE)), goal("x + 1 > 0")),
    (Sum((ONE, x, ONE)), goal("x + 2 > 0")),
    (Sum((ZERO, term("x**2"))), goal("x**2 > 0")),
    (Sum((ONE, ZERO)), goal("1 == 0")),
    (Sum((ONE, term("-1"))), goal("0 != 0")),
    (Sum((ALMOST_X,)), goal("x > 0")),
    (Compare(x, y, 2), goal("x > y", "x**2 > y**2", "y >= 0")),
    (Compare(x, y, 2), goal("x == y", "x**2 == y**2", "x >= 0")),
    (Compare(x, y, 0), goal("x >= y", "x > 0", "y > 0")),
    (Compare(x, y, Fraction(1, 2)), goal("x >= y", "x > 0", "y > 0")),
    (Compare(x, y, -1), goal("x > y", "0 < x < y")),
    (Compare(x, y, "log"), goal("x > 0 + y", "x == 0", "y == 1")),
    (Compare(x, y, "log"), goal("x > y", "x < y")),
    (Compare(x, y, "exp"), goal("x > y", "x >= y")),
    (Compare(x, y, "exp"), goal("y > x", "x > y")),
    (Compare(ALMOST_X, ZERO, "exp"), goal("x > 0")),
    (Lemma(goal("x > 0"), ()), goal("x > 0")),
    (Lemma(goal("x > 0", "x > 1"), ()), goal("x > 0")),
    (Lemma(goal("y**2 >= 0"), ()), goal("x > 0")),
    (Lemma(goal("2*n != 1"), (("n", x),)), goal("2*x != 1")),
    (Lemma(goal("2*n != 2*k + 1"), (("n", x), ("k", ZERO))), goal("2*x != 1")),
    (Lemma(goal("2*n != 1"), ()), goal("2*n != 1")._replace(integers=frozenset())),
    (Lemma(goal("y**2 >= 0"), (("y", term("log(x)")),)), goal("x > 0")),
    (Lemma(goal("x > 0", "y*log(x) == 0"), (("y", ZERO),)), goal("x > 0")),
    (Lemma(goal("x + y*log(x) > y*log(x)"), (("y", ZERO),)), goal("x > 0")),
]


@pytest.mark.parametrize(("rule", "target"), VALID)
def test_a_valid_use(rule, target):
    assert_proves(rule, target)


@pytest.mark.parametrize(("rule", "target"), FALSE_TWINS)
def test_a_false_twin(rule, target):
    assert_cannot_prove(rule, target)


def test_a_look_alike_law_is_rejected():
    class Wish(Law):
        def clauses(self):
            return [(FALSE,)]

    with pytest.raises(Rejected):
        subgoals(Arithmetic((Wish(*TANGENT),)), goal("x > 0"))


@pytest.mark.parametrize("rule", [Balls(), Sum((ONE,)), Factor(ONE, ONE)])
def test_an_unknown_sign_is_rejected(rule):
    # Z3 would read this hypothesis as 1 == 0, so it must never be proved.
    with pytest.raises(Rejected):
        subgoals(rule, Goal((), Relation(ONE, "=", ZERO)))


def test_a_term_in_the_written_form_is_rejected():
    with pytest.raises(Rejected):
        subgoals(Let("t", parse_term("sqrt(x)")), goal("x >= 0"))


def any_rule(random, target):
    """Arguments that fit the goal well enough to get past the first checks."""
    f = gap(target.claim)[0]
    u, v = (term(generator.formula(random, ("x", "n"), random.randint(0, 2))) for _ in "uv")
    test = Relation(u, random.choice(generator.OPS), v)
    law = Law(random.choice(("exp", "log")), u, v, random.randrange(3))
    return random.choice(
        [
            Arithmetic((law,), random.random() < 0.5),
            Balls((("x", Fraction(-1), Fraction(2)), ("n", Fraction(0), Fraction(3))), 10),
            Cases(test),
            IntegerCases(u, random.randint(-1, 1)),
            Restate((test, *target.given[1:])),
            Eliminate(random.choice("xn"), u),
            Factor(u, div(f, u)),
            Sum((u, sub(f, u))),
            Compare(add(f, u), u, random.choice(("exp", "log", 2, 3))),
            Lemma(Goal((test,), target.claim), ()),
        ]
    )


def test_where_a_goal_fails_so_does_one_of_its_subgoals():
    applied = set()
    for random in map(Random, range(1_200)):
        point = generator.point(random, ("x", "n"), ["n"])
        claim, given = (
            f"{generator.formula(random, ('x', 'n'), 2)} {random.choice(generator.OPS)} x" for _ in "cg"
        )
        if fails_at(target := goal(claim, given), point):
            with suppress(Rejected):
                left = subgoals(rule := any_rule(random, target), target)
                answers = [(oracle.truth(g.given, point), oracle.truth([g.claim], point)) for g in left]
                assert any(a in ("true", "unsure") and b in ("false", "unsure") for a, b in answers), (
                    rule,
                    target,
                )
                applied.add(type(rule))
    assert len(applied) >= 8
