import pytest

from tests.tex import article, complaints, needs_tex
from theory.typeset.escape import escape


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("heart-c (v2)", "heart-c (v2)"),
        ("a_b & 5% #1 $x$", r"a\_b \& 5\% \#1 \$x\$"),
        (r"\input{secret}", r"{\textbackslash}input\{secret\}"),
        ("^^5c", r"{\textasciicircum}{\textasciicircum}5c"),
        ("a\n\nb", "a  b"),
        ("---", "-{}-{}-"),
        ("cafe\u0301", r"caf{\'e}"),
        ("xᵢ", r"x\textsubscript{i}"),
        ("中\x1b", "{[}U+4E2D{]}{[}U+001B{]}"),
    ],
)
def test_text_stays_text(text, expected):
    assert escape(text) == expected


@needs_tex
def test_every_character_compiles(tmp_path):
    codes = [*range(0x500), *range(0x1D00, 0x3010), *range(0x1D400, 0x1D440), 0xD800, 0xFEFF, 0x1F600]
    body = "\n\n".join(f"x{escape(chr(code))}x" for code in codes)
    assert complaints(article(body), tmp_path) == []


@needs_tex
@pytest.mark.parametrize(("treat", "compiles"), [(escape, True), (str, False)])
def test_a_cell_is_not_an_option_of_the_line_break(tmp_path, treat, compiles):
    table = rf"\begin{{tabular}}{{l}} a \\ {treat('[b]')} \end{{tabular}}"
    assert (complaints(article(table), tmp_path) == []) == compiles
