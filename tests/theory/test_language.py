import os
import pickle
import re
import time
from collections import Counter
from fractions import Fraction
from random import Random

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.proofs_check.core import generator
from theory import InputError
from theory.language.parser import (
    FUNCTIONS,
    MAX_DEPTH,
    MAX_LENGTH,
    parse_definition,
    parse_relations,
    parse_term,
)
from theory.language.symbolic import assumptions, from_sympy, relations_from_sympy, to_sympy
from theory.language.text import formula, show, show_chain
from theory.language.tree import Term, number, variable

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=200)


def value(text, **point):
    return to_sympy(parse_term(text), {name: sympy.S(v) for name, v in point.items()})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2^3^2", 512),
        ("-2**2", -4),
        ("2**-1", Fraction(1, 2)),
        ("1 + 2^3*2", 17),
        ("8/4/2", 1),
        ("8/4*2", 4),
        ("1 - 2 - 3 + 4", 0),
        ("0.1 + 0.2", Fraction(3, 10)),
        ("1e-17", Fraction(1, 10**17)),
        (".5 + 5.", Fraction(11, 2)),
        ("3² × 2 − 1", 17),
        ("ln(1) + max(1, 2, 3)", 3),
    ],
)
def test_precedence_and_exact_decimals(text, expected):
    assert value(text) == expected


@pytest.mark.parametrize(
    "name", ["lambda", "λ", "gamma", "S", "N", "I", "E", "e", "in", "None", "x_1", "x₁", "ρ_X"]
)
def test_any_name_is_a_variable(name):
    assert parse_term(name) == variable(name)


def test_pi_as_it_is_pasted():
    assert parse_term("π") == parse_term("𝜋") == Term("pi")


def test_nothing_is_cancelled_or_reordered():
    for text in ("x/x", "0*log(x)", "sqrt(log(2/delta)/(2*n))", "1/(2*(lam + 1))", "0.50*y + x"):
        assert show(parse_term(text)) == text


def test_a_chain_has_a_link_for_each_relation():
    chain = parse_relations("0 < p ≤ q = 1")
    assert [link.op for link in chain] == ["<", "<=", "=="]
    assert show_chain(chain) == "0 < p <= q == 1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("len('abc') + x > x", "column 1 .* unknown function len"),
        ("__import__('os') > 0", "unknown function __import__"),
        ("2x > 1", r"column 2 .* Write \* for a product"),
        ("n(x + 1) > 1", r"write n\*\(...\)"),
        ("|x| > 0", "found '|'"),
        ("x > 0 and y > 0", "each relation on its own"),
        ("(x > 0", r"expected '\)'"),
        ("x + 1", "not a relation"),
        ("", "expected a number"),
        ("log x > 0", "log is a function"),
        ("log(x, 2) > 0", "another base"),
        ("max(x) > 0", "from 2 to"),
        ("diff(x, 2) > 0", r"diff\(formula, variable\)"),
        ("diff(x, x, 1.5) > 0", "whole number"),
        ("0 < x < oo", "column 9 .* not a real number"),
        ("x > -Inf", "not a real number"),
        ("eˣ >= 1 + x", "raised letter"),
        ("x½ > 0", "a fraction"),
        ("x > 1e999999999", "decimal exponent is limited"),
        ("(" * (MAX_DEPTH + 1) + "x" + ")" * (MAX_DEPTH + 1) + " > 0", "nested more than"),
        ("x" + " - 1" * (MAX_DEPTH + 1) + " > 0", "nested more than"),
        ("x" * MAX_LENGTH + " > 0", "the limit is"),
    ],
    ids=lambda item: item[:30],
)
def test_errors_name_their_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_relations(text)


@pytest.mark.parametrize("level", ["x**", "-", "(x)**"])
def test_the_tallest_tree_reads_back_with_its_brackets(level):
    term = parse_term(level * (MAX_DEPTH - 1) + "x")
    assert parse_term(show(term)) == term
    with pytest.raises(InputError, match="nested more than"):
        parse_term(level * 3_000 + "x")


def test_long_numbers_survive():
    digits = "7" * 6000
    assert show(parse_term(digits)) == digits


def definitions(*texts):
    found = {}
    for text in texts:
        name, found[name] = parse_definition(text, found)
    return found


def test_arguments_go_in_all_at_once():
    known = definitions("f(x, y) = x - y", "half = 1/2", "g(x) = f(half, x)")
    assert show(parse_term("f(y, x) + g(y)", known)) == "y - x + (1/2 - y)"


def test_a_parameter_cannot_capture_a_variable_of_another_definition():
    assert show(parse_term("g(2)", definitions("h(u) = u + a", "g(u) = u*h(1)"))) == "2*(1 + a)"
    for texts in (("h(u) = u + a", "g(a) = a*h(1)"), ("h = 2*a", "g(u, a) = h + u")):
        with pytest.raises(InputError, match="h uses the claim's own a"):
            definitions(*texts)


def test_a_definition_cannot_change_what_a_derivative_is_by():
    known = definitions("slope(x, y) = diff(x*y, x)")
    assert show(parse_term("slope(t, 2)", known)) == "diff(t*2, t)"
    for text in ("slope(2, y)", "slope(y, y)", "slope(x, 2*x)"):
        with pytest.raises(InputError, match="differentiates by x"):
            parse_term(text, known)


def test_definitions_that_double_are_refused_early():
    texts = ["f0(x) = x + x", *(f"f{i + 1}(x) = f{i}(f{i}(x))" for i in range(10))]
    with pytest.raises(InputError, match="Split"):
        definitions(*texts)


def terms():
    leaves = st.sampled_from([variable("x"), variable("λ"), number(0), number(7), Term("pi")])

    def grow(inner):
        unary = st.sampled_from(["neg", "exp", "log", "sqrt", "abs", "tanh"])
        binary = st.sampled_from(["add", "sub", "mul", "div", "pow", "min"])
        return st.builds(Term, unary, inner) | st.builds(Term, binary, inner, inner)

    return st.recursive(leaves, grow, max_leaves=10)


def flattened(term):
    args = [flattened(arg) for arg in term.args]
    if term.op in ("add", "mul") and args[0].op == term.op:
        args[:1] = args[0].args
    return Term(term.op, *args) if args else term


@SEEDED
@given(terms())
def test_what_is_printed_reads_back(term):
    assert parse_term(show(term)) == flattened(term)
    assert pickle.loads(pickle.dumps(term)) == term


CASES = int(os.environ.get("PARZEN_CASES", 1_000))
PIECES = [
    *FUNCTIONS,
    *"x y λ f r pi oo 1 0 0.5 1e3 1e-9999 e . ( ( ) ) , + - * ** ^ / < <= == = != ! ² ˣ ≤ − ' \\ ٣".split(),  # noqa: SIM905
    *" \n\x00\u200b\ud800",
]


def noise(random):
    if random.random() < 0.5:
        return random.randbytes(random.randrange(12)).decode(errors="surrogateescape")
    return "".join(chr(random.randrange(random.choice((128, 0x2200, 0x110000)))) for _ in range(6))


def soup(random):
    return "".join(random.choices(PIECES, k=random.randrange(12)))


def mutated(random):
    """A claim with a few slips, or with one stretch of it repeated until it may pass a limit."""
    left, right = (generator.formula(random, ("x", "y", "r", "f(y, x)"), depth, True) for depth in (3, 1))
    text = random.choice((left, f"{left} <= {right}", f"g(x, y) = {left}"))
    for _ in range(random.randrange(3)):
        start = random.randrange(len(text) + 1)
        end = start + random.randrange(5)
        again = text[start:end] * random.choice((2, 2, 2, 40, 101, 3_000))
        text = text[:start] + random.choice(("", random.choice(PIECES), again)) + text[end:]
    return text


def sides(chain):
    return [(flattened(left), op, flattened(right)) for left, op, right in chain]


def test_any_text_is_read_or_refused():
    """PARZEN_CASES=200000 tries more texts; add -s to see the totals."""
    known, read, slowest = definitions("f(u, v) = diff(u*v, u)", "r = 1/a"), Counter(), 0
    for seed in range(CASES):
        random = Random(seed)
        source = random.choice((noise, soup, mutated, mutated))
        text, start, found = source(random), time.thread_time(), {}
        for parse in (parse_term, parse_relations, parse_definition):
            try:
                found[parse] = parse(text, known)
            except InputError as error:
                assert re.match("column|the formula has", str(error)) and str(error).isprintable(), seed
        slowest = max(slowest, time.thread_time() - start)
        # The printer adds spaces, which may take a long formula past the limit.
        if (term := found.get(parse_term)) and len(show(term)) <= MAX_LENGTH:
            assert flattened(parse_term(show(term))) == flattened(term), seed
        if (chain := found.get(parse_relations)) and len(show_chain(chain)) <= MAX_LENGTH:
            assert sides(parse_relations(show_chain(chain))) == sides(chain), seed
        read[source.__name__] += bool(found)
    print(f"\n{CASES} texts, of which these were read: {dict(read)}. The slowest took {slowest:.2f} s")
    assert read["mutated"] > CASES / 10 and slowest < 5


def test_sympy_expressions_keep_their_value():
    x, y = sympy.symbols("x y", real=True)
    for expression in (
        -x / (2 * y * sympy.sqrt(1 + x)) - 3,
        x ** sympy.Rational(-3, 4) * sympy.E - sympy.pi * sympy.Abs(y),
        sympy.Max(x, 1 - y) / (x - y) ** 2,
        sympy.Rational(-1, 2),
    ):
        assert to_sympy(parse_term(formula(expression))) == expression


def test_a_sympy_float_is_the_decimal_that_was_typed():
    assert from_sympy(sympy.Float(0.1)).value == Fraction(1, 10)
    assert from_sympy(sympy.Float("0.1234567890123456789012345")).value == Fraction(
        "0.1234567890123456789012345"
    )


def test_what_the_language_lacks_is_refused():
    x = sympy.Symbol("x")
    for expression in (sympy.sin(x), sympy.I * x, sympy.oo):
        with pytest.raises(InputError, match="outside the formula language"):
            from_sympy(expression)
    with pytest.raises(InputError, match="reduced to True"):
        relations_from_sympy(sympy.Symbol("p", positive=True) > 0)
    with pytest.raises(InputError, match="prime"):
        assumptions([sympy.Symbol("p", prime=True) < x])
    with pytest.raises(InputError, match="too large"):
        to_sympy(parse_term("9**9**9**9"))


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        (r"\log(x) \le x", "not LaTeX"),
        ("x^{2} >= 0", "not LaTeX"),
        ("x =< 1", "The relations are"),
        ("x in [0, 1]", "Write a range"),
        ("√x >= 0", "Write sqrt"),
        ("2*[x + 1] > 0", "round brackets"),
    ],
)
def test_other_notations_are_met_with_a_remedy(text, remedy):
    with pytest.raises(InputError, match=remedy):
        parse_relations(text)
