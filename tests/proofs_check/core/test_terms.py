from contextlib import suppress
from fractions import Fraction

import pytest

from proofs_check.core.claims import lower
from proofs_check.core.goals import Rejected, domain, gap, negation, unconditional
from proofs_check.core.terms import ONE, ZERO, derivative, is_analytic, is_integer, power, select, substitute
from tests.proofs_check.core import generator, oracle
from tests.proofs_check.core.build import assert_value, evaluated, relation, relations, term
from theory.language.parser import parse_term
from theory.language.tree import Relation, Term, number, variable


def holds(condition, point):
    """Raises `NoValue` if the condition's own terms have no values."""
    needs, when = oracle.truth([condition.needs], point), oracle.truth(condition.when, point)
    assert "undefined" not in (needs, when), (condition, point)
    if needs == "true" or when == "false":
        return True
    exponent = oracle.value(condition.exponent, point) if condition.exponent else Fraction(1, 2)
    if "unsure" in (needs, when) or not isinstance(exponent, Fraction):
        raise oracle.Unsure
    return exponent.denominator == 1


def test_lowering_keeps_every_value_and_every_domain():
    seen = set()
    for written, found in evaluated(700, diff=True):
        requirements = []
        lowered = lower(written, requirements)
        for point, expected in found:
            with suppress(oracle.Unsure):
                failed = next((r for r in requirements if not holds(r.condition, point)), None)
                if failed is None:
                    assert expected is not None, (written, point)
                    assert_value(lowered, point, expected)
                elif failed.decisive is not None and oracle.truth(failed.decisive, point) == "true":
                    assert expected is None, (written, point)
                seen.add(failed and failed.term.op)
    assert seen == {None, "div", "log", "pow", "sqrt", "diff"}


def test_the_domain_of_a_core_term_is_exact():
    for written, found in evaluated(300):
        lowered = lower(written, [])
        for point, _ in found:
            with suppress(oracle.Unsure):
                answer = oracle.truth([Relation(lowered, "==", lowered)], point)
                if answer != "unsure":
                    assert all(holds(c, point) for c in domain(lowered)) == (answer == "true"), (
                        lowered,
                        point,
                    )
                if answer == "true":
                    assert oracle.truth(unconditional(domain(lowered)), point) != "false"


def test_putting_numbers_in_keeps_the_value():
    for written, found in evaluated(300):
        for point, expected in found:
            if expected is not None:
                constant = substitute(lower(written, []), {x: number(v) for x, v in point.items()})
                assert_value(constant, {}, expected)


def test_values_go_in_all_at_once():
    assert substitute(term("x - 2*y"), {"x": variable("y"), "y": variable("x")}) == term("y - 2*x")


def test_a_derivative_agrees_with_differences():
    point, checked = {"x": Fraction(7, 11), "y": Fraction(13, 17)}, 0
    for written, _ in evaluated(300, each=0):
        with suppress(oracle.NoValue, oracle.Unsure):
            expected = oracle.value(Term("diff", written, variable("x"), ONE), point)
            assert oracle.agree(oracle.value(derivative(lower(written, []), "x"), point), expected), written
            checked += 1
    assert checked > 200


@pytest.mark.parametrize("op", generator.OPS)
@pytest.mark.parametrize("x", [-1, 0, 1])
def test_gap_and_negation(op, x):
    link, point = relation(f"x + 1 {op} 1"), {"x": Fraction(x)}
    assert oracle.truth([Relation(*gap(link), ZERO)], point) == oracle.truth([link], point)
    assert oracle.truth([negation(link)], point) != oracle.truth([link], point)


def test_folding_leaves_a_term_with_no_value_alone():
    assert power(ZERO, -1).op == power(number(-8), Fraction(1, 3)).op == "pow"
    assert (power(ZERO, 0), power(ZERO, Fraction(1, 2)), select(ZERO, ONE, ZERO)) == (ONE, ZERO, ONE)
    assert unconditional(domain(term("1/0 + log(0) + 1/2 + log(2)"))) == list(relations("0 != 0", "0 > 0"))


@pytest.mark.parametrize("text", ["n", "3", "n*n - 2*n", "(n + 1)**3"])
def test_integers(text):
    assert is_integer(term(text), frozenset("n"))


@pytest.mark.parametrize(
    "text", ["x", "pi", "n/2", "1/n", "n + x", "x**2", "2**n", "sqrt(n)", "n**1.5", "exp(n)"]
)
def test_terms_that_may_not_be_integers(text):
    assert not is_integer(term(text), frozenset("n"))


def test_kinks_and_symbolic_powers_are_not_analytic():
    assert is_analytic(term("abs(y)*2**y*sqrt(x)"), "x")
    assert not any(is_analytic(term(text), "x") for text in ("1 + abs(x)", "0**x", "x**y"))


@pytest.mark.parametrize(
    "foreign",
    [
        parse_term("1 + sqrt(x)"),
        parse_term("1/x"),
        Term("exp", ONE, ONE),
        Term("add"),
        Term("root", ONE, ONE, ONE),
    ],
)
def test_only_the_cores_own_terms_have_a_domain(foreign):
    with pytest.raises(Rejected):
        domain(foreign)


def test_an_exponent_that_is_too_large_to_fold_may_be_negative():
    assert not is_integer(term("n**(-2**200000)"), frozenset("n"))


def test_a_huge_power_is_not_folded():
    assert power(number(3), 200_000).op == power(number(3), -200_000).op == "pow"
