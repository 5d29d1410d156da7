from fractions import Fraction

import pytest

from proofs_check.core import verdicts
from proofs_check.core.goals import Rejected
from proofs_check.core.replay import Proof
from proofs_check.core.rules import Arithmetic
from proofs_check.core.terms import ZERO
from proofs_check.reading import read_claim
from proofs_check.results import Result, Verdict
from tests.proofs_check.core.build import prover, term
from theory.language.parser import parse_term
from theory.language.tree import Term, number

pytestmark = pytest.mark.usefixtures("session")


def claim(text):
    """ "statement | hypothesis | ...", where n is an integer."""
    statement, *given = text.split("|")
    return read_claim(statement, given, {"n"} & set(read_claim(statement, given).variables))


def root(f, low, high):
    return Term("root", term(f), term(low), term(high))


def witness(values):
    return {x: v if isinstance(v, Term) else term(str(v)) for x, v in values.items()}


def bluff(goal):
    """An honest proof where there is one, and otherwise a proof that is only claimed."""
    return prover(goal) or Proof(goal, Arithmetic())


def undefined_at(text, values):
    """The verdicts that some requirement gives at this point."""
    found = []
    for index in range(len(claim(text).conclusion.requirements)):
        try:
            found.append(verdicts.undefined(claim(text), witness(values), index, bluff).verdict)
        except Rejected:
            continue
    return found


@pytest.mark.parametrize(
    ("true", "false", "example"),
    [
        ("x >= 0 | x >= 0", "x > 0 | x >= 0", {"x": 1}),
        ("0 < x < 2 | 0 < x < 1", "0 < x < 1 | 0 < x < 2", {"x": "1/2"}),
        ("0 < x < 2 | 0 < x < 1", "0 < x < 2 | -1 < x < 1", {"x": "1/2"}),
        ("x > 0 | x > 1", "x > 0 | x > 1 | x < 0", {"x": 2}),
        ("x/x == 1 | x > 0", "x/x == 1", {"x": 1}),
        ("0*log(x) == 0 | x > 0", "0*log(x) == 0 | x >= 0", {"x": 1}),
        ("x > 0 | 0*log(x) == 0", "x > 0 | 0*sqrt(x) == 0", {"x": 1}),
        ("0*(-1)**n == 0", "0*(-1)**x == 0", {"x": 1, "n": 1}),
        ("0*0**n == 0 | n >= 0", "0*0**n == 0", {"n": 1}),
        ("x >= 0 | x**(1/2) > 0", "x >= 0 | x**n > 0", {"x": 1, "n": 1}),
        ("n >= 1 | n > 0", "x >= 1 | x > 0", {"x": 1, "n": 1}),
        ("diff(x*abs(x), x) >= 0", "diff(abs(x), x) <= 1", {"x": 1}),
        ("0*diff(x*abs(x), x, 2) == 0 | x > 0", "0*diff(x*abs(x), x, 2) == 0", {"x": 1}),
        ("0*diff(x*abs(x), x) == 0", "0*diff(diff(x*abs(x), x), x) == 0", {"x": 1}),
        ("0*diff(sqrt(x), x) == 0 | x > 0", "0*diff(sqrt(x), x) == 0 | x >= 0", {"x": 1}),
        ("0*diff(x**y, x) == 0 | x > 0", "0*diff(x**y, x) == 0 | x >= 0 | y == 1/2", {"x": 1, "y": "1/2"}),
        ("0*diff(max(0, x), x) == 0 | x > 0", "0*diff(max(0, x), x) == 0", {"x": 1}),
        ("0*diff(x*max(x + 1, 1), x) == 0", "0*diff(max(2*x, x), x) == 0", {"x": 1}),
        # Only the kink that the point is on may switch: away from it, each select keeps its own branch.
        (
            "0*diff(max(x, 0)*max(x - 1, 0), x) == 0 | x == 0",
            "0*diff(max(x, 0)*(max(x - 1, 0) - x + 1), x) == 0 | x == 0",
            {"x": 0},
        ),
        # The inner derivative exists at the origin, but at no other point with x = 0.
        (
            "diff(y**2*abs(x), x) == 0 | y == 0",
            "diff(diff(y**2*abs(x), x), y) == 0 | y == 0",
            {"x": 0, "y": 0},
        ),
        # At 0 each kink hides the other: with either one held to a branch, the slopes agree.
        (
            "0*diff(abs(x)*x, x) == 0",
            "0*diff(max(min(x, 0), min(2*x, -x**2)) + max(0, min(x, 3*x)), x) == 0",
            {"x": 1},
        ),
        # The derivative of sqrt(x**4) exists at 0, though its formula has no value there.
        ("x != 0 | diff(sqrt(x**4), x) >= 0 | x > 0", "x != 0 | diff(sqrt(x**4), x) >= 0", {"x": 1}),
    ],
)
def test_proved(true, false, example):
    assert verdicts.proved(claim(true), witness(example), bluff).verdict == "proved"
    with pytest.raises(Rejected):
        verdicts.proved(claim(false), witness(example), bluff)


@pytest.mark.parametrize(
    ("text", "good", "bad"),
    [
        ("x > 0", {"x": 0}, {"x": 1}),
        ("x >= 0", {"x": -1}, {"x": 0}),
        ("x > 1 | x > 0", {"x": 1}, {"x": 0}),
        ("x > 1 | 0*log(x) == 0", {"x": 1}, {"x": 0}),
        ("x + 0*log(x) > 1", {"x": 1}, {"x": 0}),
        ("x > 1 > 0*log(x)", {"x": 1}, {"x": 0}),
        ("n**2 > n", {"n": 1}, {"n": "1/2"}),
        ("x**2 + y**2 < 0", {"x": 1, "y": 1}, {"x": 1}),
        ("x**2 < 0", {"y": 1, "x": "y"}, {"x": "y", "y": 1}),
        ("x**2 < 0", {"x": "log(2)"}, {"x": "log(-2)"}),
        ("x**2 < 0", {"y": 1, "x": "y*log(y)"}, {"y": 0, "x": "y*log(y)"}),
        ("x**2 < 0", {"x": 1}, {"x": parse_term("sqrt(-1)")}),
        ("x**2 != 2", {"x": root("x**2 - 2", "1", "2")}, {"x": root("x**2 - 2", "2", "3")}),
        ("x**2 != 2", {"x": root("x**2 - 2", "1", "2")}, {"x": root("x**2 - 2", "2", "1")}),
        ("x**2 != 2", {"x": root("x**2 - 2", "1", "2")}, {"x": root("x**2 - 2", "1", "pi")}),
        ("x**2 != 2", {"x": root("x**2 - 2", "1", "2")}, {"x": root("x**2 - 3", "1", "2")}),
        ("x > 5", {"x": root("x", "-1", "1")}, {"x": root("1/x", "-1", "1")}),
        ("x > 5", {"x": root("x", "-1", "1")}, {"x": root("diff(abs(x), x)", "-1", "1")}),
        ("x > 5", {"x": root("x", "-1", "1")}, {"x": root("x + 1/(y**2 + 2)", "-1", "1")}),
        ("x != 0", {"x": root("x", "0", "1")}, {"x": root("x**2 - x", "0", "1")}),
        ("x <= 0", {"x": root("x - 1", "1", "2")}, {"x": root("x", "0", "1")}),
        ("x >= 0", {"x": root("x + 1", "-2", "-1")}, {"x": root("x", "-1", "0")}),
        ("x < 0", {"x": 1}, {"x": root("x + 3", "-1", "-2*pi")}),
        ("n > 5", {"n": 1}, {"n": root("n**2 - 2", "1", "2")}),
    ],
)
def test_refuted(text, good, bad):
    assert verdicts.refuted(claim(text), witness(good), 0, bluff).verdict == "refuted"
    with pytest.raises(Rejected):
        verdicts.refuted(claim(text), witness(bad), 0, bluff)


def test_the_named_link_must_be_the_false_one():
    assert verdicts.refuted(claim("0 < x < 1"), {"x": number(2)}, 1, bluff).witness == {"x": "2"}
    with pytest.raises(Rejected):
        verdicts.refuted(claim("0 < x < 1"), {"x": number(2)}, 0, bluff)


def test_a_root_has_a_value_before_its_terms_cancel():
    hidden = Term("add", term("x"), Term("mul", ZERO, term("log(x - y)")))
    with pytest.raises(Rejected):
        values = {"y": number(5), "x": Term("root", hidden, number(Fraction(-1, 2)), number(1))}
        verdicts.refuted(claim("x > y"), values, 0, bluff)


@pytest.mark.parametrize(
    ("text", "good", "bad"),
    [
        ("log(x) < x", {"x": 0}, {"x": 1}),
        ("sqrt(x) >= 0", {"x": -1}, {"x": 0}),
        ("1/x > 0 | y > 0", {"x": 0, "y": 1}, {"x": 0, "y": 0}),
        ("x**y > 0", {"x": -1, "y": "1/2"}, {"x": -1, "y": 2}),
        ("x**y > 0", {"x": -1, "y": "-3/2"}, {"x": -1, "y": "sqrt(4)"}),
        ("x**y > 0", {"x": 0, "y": -1}, {"x": 1, "y": -1}),
        ("x**y > 0", {"x": 0, "y": -1}, {"x": 0, "y": 0}),
        ("diff(abs(x), x) > 0", {"x": 0}, {"x": 1}),
        ("diff(abs(x**3 + y*x), x) > 0", {"x": 0, "y": 1}, {"x": 0, "y": 0}),
        ("diff(sqrt(x**4 + y*x), x) > 0", {"x": 0, "y": 1}, {"x": 0, "y": 0}),
        ("diff(abs(x)*(x + y), x) > 0", {"x": 0, "y": 1}, {"x": 0, "y": 0}),
        ("diff(abs(x)*(x**3 + y*x), x, 2) > 0", {"x": 0, "y": 1}, {"x": 0, "y": 0}),
        ("diff(abs(x**4 + y*x**2), x, 2) + 1/(x - 1) > 0", {"x": 1, "y": 1}, {"x": 0, "y": 1}),
        ("diff(abs(x) - abs(-x), x) + 1/y > 0", {"x": 1, "y": 0}, {"x": 0, "y": 1}),
        ("diff(abs(x)**1.5 + (x**2)**0.75, x) + 1/y > 0", {"x": 1, "y": 0}, {"x": 0, "y": 1}),
        ("diff(sqrt(max(x, 0))*x**2, x) + 1/y > 0", {"x": 1, "y": 0}, {"x": 0, "y": 1}),
        ("diff(x**y, x) > 0", {"x": 0, "y": -1}, {"x": 0, "y": 2}),
    ],
)
def test_undefined(text, good, bad):
    assert undefined_at(text, good) == ["undefined"]
    assert undefined_at(text, bad) == []


@pytest.mark.parametrize(
    ("given", "culprits", "innocent"),
    [
        ("x > 1 | x < 0 | x < 2", [0, 1], [0, 2]),
        ("x > 0 | x <= 0 | x >= 0", [0, 1], [1, 2]),
        ("0 < n < 1 | 0 < x < 1", [0], [1]),
        ("log(x) < 5 | x < 0", [0, 1], []),
        ("x > 1 | x == 0 | diff(sqrt(x**4), x) == 0", [0, 1], [1, 2]),
    ],
)
def test_vacuous(given, culprits, innocent):
    assert verdicts.vacuous(claim(f"0 > 1 | {given}"), culprits, bluff).verdict == "vacuous"
    with pytest.raises(Rejected):
        verdicts.vacuous(claim(f"0 > 1 | {given}"), innocent, bluff)


@pytest.mark.parametrize("other", list(Verdict))
def test_all_of_needs_every_part_proved(other):
    parts = [("first", Result(Verdict.PROVED, "1 > 0")), ("second", Result(other, "2 > 0"))]
    assert verdicts.all_of("both", parts).verdict == ("proved" if other == "proved" else "unknown")


def test_all_of_nothing_proves_nothing():
    assert verdicts.all_of("none", []).verdict == "unknown"
