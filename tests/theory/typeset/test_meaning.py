"""Whatever is printed must read back as the same number, and fit on the line."""

import random

import mpmath
import pytest
import sympy

from tests.tex import article, complaints, needs_tex
from tests.theory.typeset.reading import Reading
from theory import latex, latex_file
from theory.language.parser import parse_term
from theory.language.symbolic import to_sympy

POINT = {"x": "0.7", "m": "1.3", "lam": "2.1", "M": "0.4", "a": "1.7"}
LEAVES = [*POINT, *POINT, "2", "3", "10", "0.25", "1e-2", "2.5e1", "pi"]
# Each is real for all real arguments, and none grows fast.
SHAPES = [
    *["{} + {}", "{} - {}", "{}*{}", "{}*{}*{}", "{}/{}", "-{}", "{}**2", "{}**(-1)"] * 3,
    *["sqrt(abs({}))", "log(abs({}))", "exp(tanh({}))", "min({}, {})", "max({}, {}, {})", "x**tanh({})"],
    *["log(m)*{}", "{}*log(m)", "log(lam)**2", "sqrt(2*x/m)*{}", "{}/sqrt(8*lam)", "exp(-x/2)*{}"],
]
FUNCTIONS = {name: getattr(mpmath, name) for name in ("sqrt", "log", "exp", "tanh")}
FUNCTIONS |= {"abs": abs, "min": min, "max": max}
OPERATIONS = {
    "add": lambda *terms: mpmath.fsum(terms),
    "mul": lambda *factors: mpmath.fprod(factors),
    "sub": lambda left, right: left - right,
    "div": lambda left, right: left / right,
    "pow": lambda left, right: left**right,
    "neg": lambda value: -value,
    "pi": lambda: +mpmath.pi,
}


def generated(source, depth):
    if depth == 0 or source.random() < 0.15:
        return source.choice(LEAVES)
    shape = source.choice(SHAPES)
    return shape.format(*[f"({generated(source, depth - 1)})" for _ in range(shape.count("{}"))])


def value(term):
    if term.op == "num":
        return mpmath.mpf(term.value.numerator) / term.value.denominator
    if term.op == "var":
        return mpmath.mpf(POINT[term.name])
    return (OPERATIONS | FUNCTIONS)[term.op](*map(value, term.args))


def formulas(count, depth):
    source, found = random.Random(depth), []
    while len(found) < count:
        text = generated(source, depth)
        try:
            with mpmath.workdps(50):
                sizes = [abs(value(part)) for part in parse_term(text).walk()]
        except ZeroDivisionError:
            continue
        if all(1e-12 < size < 1e12 for size in sizes):
            found.append(text)
    return found


def reads_as(tex, text):
    with mpmath.workdps(50):
        values = {name.replace("lam", r"\lambda"): mpmath.mpf(digits) for name, digits in POINT.items()}
        return mpmath.almosteq(Reading(tex, values).value, value(parse_term(text)), 1e-20)


@pytest.mark.parametrize("width", [None, 31, 15])
@pytest.mark.parametrize("depth", [2, 3, 5])
def test_text_keeps_its_value(depth, width):
    for text in formulas(150, depth):
        assert reads_as(latex(text, width=width), text), text


@pytest.mark.parametrize("paper", [False, True])
def test_sympy_expressions_keep_their_value(paper):
    letters = {name: sympy.Symbol(name, positive=True) for name in POINT}
    for text in formulas(120, 3):
        expression = to_sympy(parse_term(text), letters)
        assert reads_as(latex(expression, paper=paper, notation={"a": "a"}), text), text


@pytest.mark.parametrize(
    ("wrong", "text"),
    [("2 3", "2*3"), (r"\ln x m", "log(x)*m"), ("x/m M", "x/m*M"), ("x - m + M", "x - (m + M)")],
)
def test_the_reader_catches_a_careless_printer(wrong, text):
    assert not reads_as(wrong, text)
    assert reads_as(latex(text), text)


LONG = [
    "x**" * 90 + "x",
    "a_very_long_name" * 12 + " + 1",
    "1" * 300 + "/" + "7" * 200,
    "sqrt(" + " + ".join(f"x{i}**2" for i in range(40)) + ")",
    "2**(" + " + ".join(f"W{i}" for i in range(30)) + ")",
    "*".join(f"(M + {i})" for i in range(30)),
    "(1 + " * 45 + "x" + ")**2" * 45,
    " <= ".join(f"diff(x**{i}*M, x, 2)" for i in range(12)),
]


@needs_tex
@pytest.mark.parametrize(("width", "fits"), [(31, True), (None, False)])
def test_no_line_is_overfull(tmp_path, width, fits):
    texts = [*formulas(60, 5), *LONG] if fits else LONG[:4]
    document = latex_file({f"f{place}": text for place, text in enumerate(texts)}, width=width)
    assert (complaints(document, tmp_path) == []) == fits


@needs_tex
def test_the_papers_formulas_fit_two_columns(tmp_path):
    equations = latex_file(style="equations", width=21)
    assert complaints(article(rf"\twocolumn\hsize=239pt\linewidth=239pt {equations}"), tmp_path) == []
