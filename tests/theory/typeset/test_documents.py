import re

import pytest

from tests.tex import article, complaints, needs_tex
from theory import CATALOGUE, InputError, latex_file


def test_equations_are_labelled():
    text = latex_file(["D", "risk: 1/n", "x + 1"], "equations")
    assert re.findall(r"\\label\{(.*)\}", text) == ["eq:D", "eq:risk", "eq:formula-3"]


def test_a_macro_holds_the_value_without_its_name():
    assert (
        latex_file("barrier", "macros") == "\\newcommand{\\pbBarrier}{\\ensuremath{\\frac{\\|B\\| - 1}{m}}}\n"
    )


@needs_tex
def test_the_standalone_document_compiles(tmp_path):
    assert complaints(latex_file(), tmp_path) == []


@needs_tex
def test_every_macro_can_be_used(tmp_path):
    macros = latex_file(style="macros")
    (tmp_path / "macros.tex").write_text(macros)
    names = re.findall(r"\\newcommand\{(\\[A-Za-z]+)\}", macros)
    assert len(names) == len(CATALOGUE)
    uses = "\n".join(rf"\[ {name} \]" for name in names)
    assert complaints(article(rf"\input{{macros}} {uses}"), tmp_path) == []


@pytest.mark.parametrize(
    ("formulas", "style", "message"),
    [
        (["lema-2"], "bare", "Try lemma-2"),
        (["x-1"], "bare", "spaces around a minus"),
        ([r"a}\b: x"], "equations", "cannot be a label"),
        (["a-b: x", "aB: y"], "macros", "too alike"),
        (["D"], "pdf", "no style"),
        ([1], "bare", "in a mapping"),
    ],
)
def test_bad_input_is_named(formulas, style, message):
    with pytest.raises(InputError, match=message):
        latex_file(formulas, style)
