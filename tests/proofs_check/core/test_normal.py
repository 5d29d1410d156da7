from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest

from proofs_check.core.claims import lower
from proofs_check.core.field import Field
from proofs_check.core.goals import Rejected
from proofs_check.core.normal import expand, normal
from proofs_check.core.terms import ZERO, div
from tests.proofs_check.core import oracle
from tests.proofs_check.core.build import assert_value, evaluated, relations, term

pytestmark = pytest.mark.usefixtures("session")


def signs_at(point):
    return relations(*(f"{x} {'>=' if value >= 0 else '<'} 0" for x, value in point.items()))


def test_every_form_has_the_value_of_the_written_term():
    for written, found in evaluated(200, each=3):
        f = lower(written, [])
        for point, expected in found:
            if expected is not None:
                with suppress(Rejected):
                    field = Field([f])
                    assert_value(div(*map(field.term, field.reduced(f))), point, expected)
                    assert_value(expand(f, ()), point, expected)
                    assert_value(normal(f, signs_at(point)), point, expected)


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("sqrt(x*y**2)", []),
        ("sqrt(x*y)", ["x >= 0"]),
        ("sqrt(x**2*y**4/12)", []),
        ("sqrt(x**3*y)", ["x <= 0"]),
        ("sqrt(-x**3)", ["x <= 0"]),
        ("(x**2*y)**(-1/3)", ["y > 0"]),
        ("(sqrt(x)**3*exp(y)**2)**(2/3)", []),
        ("sqrt(sqrt(x)) + sqrt(x) + x**(1/3) + x**(121/2)", []),
        ("1/(sqrt(x + 1) + 1)**3 + sqrt((x + 1)/y)**3", []),
        ("log(x*y)", []),
        ("log(x*y**2)", ["y <= 0"]),
        ("log(x*y**3/18)", ["y <= 0"]),
        ("log(sqrt(x)**3*exp(y)**2)", []),
        ("exp(2*log(x) + y/(x + 1) + (x**2 + y)*log(x)/(2*x + 1))", []),
        ("exp(y*log(x)) + exp(log(x)*log(y)) + exp(3*x/2) + sqrt(exp(x))", []),
        ("x**y", ["x >= 0"]),
        ("x**y", ["x == 0"]),
        ("x**y", ["x >= 0", "y > 0"]),
        ("x**y", ["x < 0", "y > 0"]),
        ("x**y", ["x == 0", "y >= 0"]),
        ("x**y", ["x == 0", "y > 0"]),
        ("x**((y + 1)**2 - y**2 - 2*y + 1)", []),
        ("abs(x) + diff(abs(x), x)", ["x <= 0"]),
        ("diff(abs(x**2 + x), x)", ["-1 <= x <= 0"]),
        ("exp(x**4*log(x)/(x + 1) + 1/(x + 2))", []),
        ("exp((-2)**log(x))", []),
        ("x/(2*x + 3)", []),
        ("log(x*(2**5001 + 1))", []),
        ("max(x, y)", ["x >= y"]),
    ],
)
def test_forms_at_the_edges_of_their_domains(text, given):
    f, premises, checked = term(text), relations(*given), 0
    for x, y in product(map(Fraction, (-3, -1, 0, 1, 2)), repeat=2):
        point = {"x": x, "y": y}
        if oracle.truth((*premises, *relations(f"{text} == {text}")), point) == "true":
            assert_value(normal(f, premises), point, oracle.value(f, point))
            checked += 1
    assert checked


@pytest.mark.parametrize(
    ("difference", "enough", "too_little"),
    [
        ("sqrt(x**2) - x", "x >= 0", "x >= -1"),
        ("abs(x) + x", "x <= 0", "x <= 1"),
        ("x**y - exp(y*log(abs(x)))", "x > 0", "x != 0"),
    ],
)
def test_a_law_is_used_only_under_its_premises(difference, enough, too_little):
    assert normal(term(difference), relations(enough)) == ZERO
    assert normal(term(difference), relations(too_little)) != ZERO


@pytest.mark.parametrize(
    "text", ["(x + y + 1)**400", "(x**200)**(-200)", "(x + y + 1)**100*(u + v + 1)**100"]
)
def test_what_is_too_large_to_expand_is_refused(text):
    with pytest.raises(Rejected, match="too large"):
        Field([term(text)]).quotient(term(text))
