import pytest

from proofs_check.core.analysis import has_limit, has_unique_root
from proofs_check.core.claims import Claim
from proofs_check.core.goals import Rejected
from proofs_check.reading import read_claim
from tests.proofs_check.core.build import prover
from theory.language.parser import parse_term
from theory.language.tree import number

pytestmark = pytest.mark.usefixtures("session")

EXAMPLE = {"a": number(1)}


def limit(text, point, value, *given):
    value = parse_term(value) if isinstance(value, str) else value
    setting = read_claim("0 == 0", given)
    return has_limit(
        parse_term(text), "x", point and parse_term(point), value, setting, EXAMPLE, prover
    ).verdict


def unique_root(text, above, slope, *given):
    setting = read_claim("0 == 0", given)
    return has_unique_root(parse_term(text), "x", parse_term(above), slope, setting, EXAMPLE, prover).verdict


@pytest.mark.parametrize(
    ("text", "point", "true", "false"),
    [
        ("a*x/(x + 1)", None, "a", "2*a"),
        ("1/x", None, "0", 1),
        ("1/x", "0", 1, -1),
        ("a/(a - x)", "a", -1, "0"),
        ("x*log(x)/a", "0", "0", "1"),
        ("1/(1 - x)", None, "0", "1"),
    ],
)
def test_limits(text, point, true, false):
    assert limit(text, point, true, "a > 0") == "proved"
    assert limit(text, point, false, "a > 0") == "refuted"


@pytest.mark.parametrize(
    "arguments",
    [
        ("1/x", None, 0),
        ("x", None, "1/0"),
        ("1/x", None, "0*x"),
        ("1/x", None, "0/a"),
        ("x", "0/a", "0"),
        ("x", "x", "x"),
        ("1/x", None, "0", "x < 1"),
        ("1/x", None, "0", "a < 0"),
        ("0*log(-x)", None, "0"),
        ("0*sqrt(1 - x)", None, "0"),
        ("0/(x - x)", None, "0"),
        ("0*log(a) + 1/x", None, "0"),
        ("0*0**(-x)", None, "0"),
        ("0*a**x", None, "0"),
        ("0*diff(abs(x - 1) + abs(a), a)", None, "0"),
        ("0*(a - a)**(-x)", None, "0"),
        ("0*diff(abs(a - 1)*x, a)", None, "0"),
        ("a*x/x", None, "1", "a > 0"),
        ("b**2 + 1/x", None, "-1"),
        ("1/x + a**2/(a**2 + 1/x)", None, "1", "diff(sqrt(a**4), a) >= 0"),
    ],
)
def test_limits_that_get_no_verdict(arguments):
    with pytest.raises(Rejected):
        limit(*arguments)


@pytest.mark.parametrize("setting", [read_claim("0 == 0", ["x < 2"]), Claim((), (), frozenset("x"))])
def test_the_setting_must_leave_the_variable_free(setting):
    with pytest.raises(Rejected, match="mention the variable"):
        has_limit(parse_term("1/x"), "x", None, number(0), setting, {"x": number(1)}, prover)


def test_a_derivative_in_the_setting_must_have_its_formula():
    # The hypothesis also holds at a = 0, where the limit is 0.
    with pytest.raises(Rejected):
        limit("a**2*x/(1 + 1/x)", None, 1, "diff(sqrt(a**4), a) >= 0", "a >= 0")
    assert limit("a**2*x/(1 + 1/x)", None, 1, "diff(sqrt(a**4), a) >= 0", "a > 0") == "proved"


@pytest.mark.parametrize(("text", "slope"), [("x**2 - a", 1), ("1/x - a", -1), ("log(x)", 1)])
def test_a_unique_root(text, slope):
    assert unique_root(text, "0", slope, "a > 0") == "proved"
    with pytest.raises(Rejected):
        unique_root(text, "0", -slope, "a > 0")


@pytest.mark.parametrize(
    "arguments",
    [
        ("x - a", "0", 1, "a >= 0"),
        ("-1/x", "0", 1),
        ("x + 1", "0", 1),
        ("x - 1", "0", 2),
        ("(x - 1)*(x - 2)*(x - 3)", "0", 1),
        ("x - 1/(x - 1) - 5", "0", 1),
        ("x - 1 + 0/(x - 1)", "0", 1),
        ("x - 1", "0/a", 1),
        ("x - 1", "0*x", 1),
        ("x - 1", "0", 1, "x > 2"),
        ("x - 1", "0", 1, "a < 0"),
    ],
)
def test_roots_that_get_no_verdict(arguments):
    with pytest.raises(Rejected):
        unique_root(*arguments)
