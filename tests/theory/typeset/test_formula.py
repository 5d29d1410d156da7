import subprocess
import sys

import pytest
import sympy

import theory
from theory import InputError, latex
from theory.typeset.names import symbol

x, y, a, b, lam, delta = sympy.symbols("x y a b lam delta")
n = sympy.Symbol("n", positive=True)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("sqrt(log(2/delta)/(2*n))", r"\sqrt{\frac{\ln(2/\delta)}{2 n}}"),
        (sympy.sqrt(sympy.log(2 / delta) / (2 * n)), r"\sqrt{\frac{\ln(2/\delta)}{2 n}}"),
        ("1/(2*(lambda + 1))", r"\frac{1}{2 (\lambda + 1)}"),
        (1 / (2 * (lam + 1)), r"\frac{1}{2 (\lambda + 1)}"),
        (1 / sympy.sqrt(2 * n), r"\frac{1}{\sqrt{2 n}}"),
        (sympy.sqrt(x) * sympy.sqrt(y), r"\sqrt{x} \, \sqrt{y}"),
        (sympy.expand((x - y) ** 3), "x^3 - 3 x^2 y + 3 x y^2 - y^3"),
        (1 - x, "1 - x"),
        ("z + y*x/x - 0", r"z + \frac{y x}{x} - 0"),
        ("0 < p <= 1", r"0 < p \le 1"),
        ("λ ≠ 0.10", r"\lambda \ne 0.10"),
        ("exp(-t/2)", "e^{-t/2}"),
        ("e*exp(t)", r"e \exp(t)"),
        ("100000000*x", "10^8 x"),
        ("2*(1/3)", r"2 \cdot \frac{1}{3}"),
        ("lambda_star**2", r"(\lambda^*)^2"),
        ("x1 - x_1", r"\mathit{x1} - \mathit{x\_1}"),
        ("diff(x**3, x, 2)", r"\frac{\mathrm{d}^2}{\mathrm{d} x^2} x^3"),
        (sympy.Limit(1 / x, x, 0), r"\lim_{x \to 0^+} \frac{1}{x}"),
        (sympy.sin(lam) + 1, r"1 + \sin{\left(\lambda \right)}"),
        (sympy.And(x > 0, y > 1), r"x > 0, \quad y > 1"),
    ],
)
def test_written_as_a_mathematician_would(formula, expected):
    assert latex(formula) == expected


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (theory.D, r"\frac{\|B\|^2}{\lambda^2 (\lambda m + 1 - \|B\|)^2}"),
        (theory.S, r"\frac{32 M^2 (\lambda + C_k)^2}{\lambda^2} \, v^*(m,\delta)"),
        (theory.A, r"\sqrt{\lambda} \, \|L_k^{-1/4} f_\rho\|^2"),
        (theory.barrier, r"\frac{\|B\| - 1}{m}"),
        ("eq-10", r"\frac{m}{4} \, v^3 - \ln(4 m/\delta) v - c_v = 0"),
    ],
)
def test_the_papers_notation_and_order(formula, expected):
    assert latex(formula) == expected


def test_the_bound_lists_d_then_s_then_a():
    terms = " + ".join(latex(term) for term in (theory.D, theory.S, theory.A))
    assert latex(theory.parzen_bound, width=None) == rf"2 \left({terms}\right)"


def test_what_is_derived_from_the_paper_keeps_its_notation():
    assert r"\|B\|" in latex(theory.D.diff(theory.m))


@pytest.mark.parametrize("formula", ["a*lam + b", a * lam + b])
def test_a_users_letters_are_their_own_unless_they_ask(formula):
    assert latex(formula) == r"a \lambda + b"
    assert r"\|B\|" in latex(formula, paper=True)
    assert latex(formula, notation={"b": r"\beta_0"}) == r"a \lambda + \beta_0"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("lambda_sharp", r"\lambda^{\#}"),
        ("f_rho", r"f_{\rho}"),
        ("x₁", "x_1"),
        ("c_hat", r"\hat{c}"),
        ("input", r"\mathit{input}"),
        ("_x", r"\mathit{\_x}"),
    ],
)
def test_names(name, expected):
    assert symbol(name) == expected


def test_a_symbols_name_is_not_run_as_latex():
    assert r"\input" not in latex(sympy.Symbol(r"\input{secret}"))


@pytest.mark.parametrize(
    ("formula", "options", "message"),
    [
        ("len('abc')", {}, "unknown function"),
        ("x +", {}, "column 4"),
        (None, {}, "cannot typeset"),
        (sympy.Matrix([1]), {}, "cannot typeset"),
        ("x + 1", {"width": 3}, "too narrow"),
        ("x + 1", {"width": float("nan")}, "too narrow"),
    ],
)
def test_bad_input_is_named(formula, options, message):
    with pytest.raises(InputError, match=message):
        latex(formula, **options)


def test_text_needs_no_sympy():
    script = "import sys, theory; theory.latex('x + 1'); assert 'sympy' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
