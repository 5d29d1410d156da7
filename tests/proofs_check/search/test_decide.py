import subprocess
import sys
from fractions import Fraction

import pytest
import sympy

from proofs_check.reading import read_claim
from proofs_check.search.analysis import decide_limit, decide_unique_root
from proofs_check.search.decide import decide, refute_at
from theory.errors import InputError


def run(statement, given="", integers="", **options):
    return decide(read_claim(statement, [g for g in given.split(";") if g], integers.split()), **options)


@pytest.mark.parametrize(
    ("statement", "given", "verdict"),
    [
        ("log(1 + 10**-30) > 0", "", "proved"),
        ("0.1 + 0.2 <= 0.3", "", "proved"),
        ("1 + 1e-17 <= 1", "", "refuted"),
        ("(x**2-4)/(x**2-4) >= 1", "", "undefined"),
        ("exp(log(x)) == x", "", "undefined"),
        ("0*log(x) == 0", "", "undefined"),
        ("I**2 + lambda**2 + gamma**2 + S**2 + N**2 + E**2 >= 0", "", "proved"),
        ("E > 2", "", "refuted"),
        ("(-27)**(1/3) < 0", "", "undefined"),
        ("diff(max(0, 1-x), x) == -1/2", "x == 1", "undefined"),
        ("1/a == 7", "a == 0", "undefined"),
        ("a > 0", "1/a == 7; a == 0", "undefined"),
        ("x > 5", "x > 1; x < 0", "vacuous"),
        ("x > 5", "exp(x) < x", "vacuous"),
        ("log(1+v) <= v", "v > -1", "proved"),
        ("exp(-1000000*(x - 3.7)**2) < 1/2", "1e-6 <= x <= 1e3", "refuted"),
        ("x**p > 0", "p > 0; x != 0", "undefined"),
        ("diff(abs(x)**2, x) == 2*x", "", "proved"),
    ],
)
def test_inputs_that_other_libraries_get_wrong(statement, given, verdict):
    assert run(statement, given).verdict == verdict


# One claim for each method, with the text to change that makes its false twin.
METHODS = {
    "polynomials": ("a/(b+c) + b/(a+c) + c/(a+b) >= 3/2", "a > 0; b > 0; c > 0", "3/2", "1.5001"),
    "radicals": ("1/sqrt(t) <= 2*(sqrt(t) - sqrt(t-1))", "t >= 1", "2*", "1.999*"),
    "identity": ("diff(x**x, x) == x**x*(1 + log(x))", "x > 0", "1 +", "1 -"),
    "tangent": ("-log(1-x) <= x/(1-x)", "x < 1", "x/(1-x)", "x"),
    "turning point": ("x*log(x) >= -exp(-1)", "x > 0", "exp(-1)", "0.36787944117144"),
    "repeated slopes": ("log(1 - p + p*exp(t)) - p*t <= t**2/8", "0 <= p <= 1", "/8", "/8.001"),
    "limit": ("(1 + 1/n)**(n + 1) >= exp(1)", "n > 0", "n + 1", "n + 0.49"),
    "concavity": ("1 - x >= 4**(-x)", "0 <= x <= 1/2", "4**", "3.999**"),
    "bisection": ("exp(x) <= 1 + x + 0.7183*x**2", "x <= 1", "0.7183", "0.7182"),
    "substitution": ("sqrt(a*b) <= (a-b)/(log(a) - log(b))", "a > b > 0", "sqrt(a*b)", "(a+b)/2"),
    "logarithms": ("(1 - e)**n <= exp(-n*e)", "0 <= e < 1; n >= 0", "-n*e", "-1.01*n*e"),
    "kinks": ("abs(max(a, b) - max(c, d)) <= max(abs(a-c), abs(b-d))", "", "<= max", "<= min"),
    "many kinks": ("abs(max(a,b,c) - max(x,y,z)) <= max(abs(a-x), abs(b-y), abs(c-z))", "", "c-z", "c-y"),
    "a kink of one sign": (
        "abs(a**r - b**r) <= abs(a - b)**r",
        "a > b > 0; 0 < r <= 1",
        "<= abs",
        "<= r*abs",
    ),
    "power of a logarithm": ("log(x)**k <= (k/exp(1))**k*x", "x > 1; k > 0", "*x", "*x/1.01"),
    "tangents at one point": (
        "p*log(p) + q*log(q) + r*log(r) <= log(p**2 + q**2 + r**2)",
        "p > 0; q > 0; r > 0; p + q + r == 1",
        "<= log",
        "<= 1.01*log",
    ),
    "separate variables": ("tanh(y)/y <= tanh(x)/x", "0 < x < y", "tanh(x)/x", "tanh(x)/y"),
    "sum": ("a*(exp(x) - 1 - x) + b*(cosh(x) - 1) >= 0", "a > 0; b > 0", "+ b", "- b"),
    "chain": ("x/(1+x) <= log(1+x) <= x", "x > -1", "<= x", "<= x/2"),
}


@pytest.mark.parametrize("method", METHODS)
def test_each_method_proves_its_claim_and_the_twin_is_refuted(method):
    statement, given, old, new = METHODS[method]
    assert run(statement, given).verdict == "proved"
    assert run(statement.replace(old, new), given).verdict == "refuted"


def test_integers_are_not_reals():
    assert run("2**n >= n + 1", "n >= 0", "n").verdict == "proved"
    assert run("2**n >= n + 1", "n >= 0").verdict == "refuted"
    assert run("2**n >= n**2", "n >= 0", "n").witness == {"n": "3"}
    assert run("n > 5", "0 < 2*n < 2", "n").verdict == "vacuous"


def test_the_witness_is_simple_and_comes_with_both_values():
    result = run("(a + b)**2 <= a**2 + b**2")
    assert result.witness == {"a": "1", "b": "1"}
    assert result.values == {"(a + b)**2": "4", "a**2 + b**2": "2"}


def test_values_show_enough_digits_to_differ():
    left, right = run("sqrt(2) <= 1.41421356237309504880").values.values()
    assert left == "sqrt(2) ≈ 1.41421356237309504880169"
    assert right.split("≈")[1] != left.split("≈")[1]


def test_a_witness_is_algebraic_where_it_must_be():
    assert run("(x**2 - 2)**2 > 0", "x > 0").witness == {"x": "sqrt(2)"}
    assert run("(x**3 - x - 1)**2 > 0").witness["x"].startswith("root(x**3 - x - 1,")


def test_a_witness_may_lie_beyond_floats():
    assert Fraction(run("log(log(n)) <= 7", "n >= 3").witness["n"]) > 10**476


def test_failing_only_at_equality_is_said_only_when_so():
    assert "only at equality" in run("a**2 + b**2 > 2*a*b").evidence
    assert "only at equality" not in run("x**3 > 0").evidence


def test_vacuous_names_only_the_culprits():
    evidence = run("x > y", "x > 1; y > 7; x < 0").evidence
    assert "x > 1" in evidence and "x < 0" in evidence and "y > 7" not in evidence


def test_what_a_hypothesis_tacitly_needs_is_said():
    assert "x > 0" in run("x > 1", "log(x) > 0").notes[0]
    assert run("x > 1", "log(x) > 0; x > 0").notes == ()


def test_unknown_shows_the_goal_that_was_left():
    result = run(
        "(1-p)*exp(-t*p) + p*exp(t*(1-p)) <= exp((1-2*p)*t**2/(4*log((1-p)/p)))", "0 < p < 1/2", units=300_000
    )
    assert result.verdict == "unknown"
    left = result.open_goals[0]
    assert read_claim(left.formula, left.given).variables == ("p", "t")


def test_a_stored_counterexample_is_evaluated_again():
    claim = read_claim("v > 0.65", ["25*v**3 - log(8000)*v - 1 == 0", "v > 0"])
    root = "root(25*v**3 - log(8000)*v - 1, {}, {})"
    assert refute_at(claim, {"v": root.format(0.1, 1)}).verdict == "refuted"
    for wrong in (root.format(-1, -0.3), root.format(1, 2), "0.6489", root.format("0/0", 1)):
        assert refute_at(claim, {"v": wrong}).verdict == "unknown"


def test_limits_and_unique_roots():
    assert decide_limit("(x + c)**2/x**2", "x", "oo", "1").verdict == "proved"
    assert decide_limit("(x + c)**2/x**2", "x", "oo", "c**2 + 2").verdict == "refuted"
    assert decide_limit("a/sqrt(x)", "x", "0", "oo", ["a > 0"]).verdict == "proved"
    assert decide_limit("a/sqrt(x)", "x", "0", "oo").verdict == "unknown"
    assert decide_limit("n**p*(1/n + log(n)/n)", "n", "oo", "0", ["p > 0"]).verdict != "proved"
    assert decide_unique_root("x**2 - a/x", "x", "0", ["a > 0"]).verdict == "proved"
    assert decide_unique_root("(x - 1)*(x - 2)*(x - 3)", "x", "0").verdict == "unknown"


def test_a_hypothesis_on_the_moving_variable_is_not_ignored():
    with pytest.raises(InputError, match="mentions x"):
        decide_unique_root("x - 5", "x", "0", ["x < 1"])
    with pytest.raises(InputError, match="mentions x"):
        decide_limit("1/x", "x", "oo", "0", ["0 < a < x"])


def test_what_a_symbol_was_declared_to_be_is_a_hypothesis():
    x, a = sympy.symbols("x a", positive=True)
    assert decide_limit(a * x, x, "oo", "oo").verdict == "proved"
    assert decide_limit(-a * x, x, "oo", "oo").verdict == "refuted"
    with pytest.raises(InputError, match="integer"):
        decide_unique_root(2 * (n := sympy.Symbol("n", integer=True)) - 1, n, "0")


def test_a_root_outside_the_declared_sign_is_not_counted():
    x = sympy.Symbol("x", positive=True)
    assert decide_unique_root(x - 1, x, "0").verdict == "proved"
    with pytest.raises(InputError, match="declared to have x > 0"):
        decide_unique_root(x + 1, x, "-2")
    with pytest.raises(InputError, match="declared to have y < 0"):
        decide_limit(1 / (y := sympy.Symbol("y", negative=True)), y, "oo", "0")


def test_results_do_not_depend_on_the_run():
    script = (
        "from proofs_check.reading import read_claim; from proofs_check.search.decide import decide\n"
        "for s in 'p*log(p/q) >= p - q + (p - q)**2/2', 'p*log(p/q) >= p - q + 0.7*(p - q)**2':\n"
        "    print(ascii(decide(read_claim(s, ['0 < p < 1', '0 < q < 1']))))"
    )
    runs = {
        subprocess.run(
            [sys.executable, "-c", script], env={"PYTHONHASHSEED": seed}, capture_output=True
        ).stdout
        for seed in "12"
    }
    assert len(runs) == 1 and b"'proved'" in min(runs) and b"'refuted'" in min(runs)
