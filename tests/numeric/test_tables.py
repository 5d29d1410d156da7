import csv
import io
import json
import math

import numpy as np
import pytest

from numeric.tables import as_csv, as_html, as_json, as_latex, as_text

ROWS = [{"name": "a, b", "mean": -1 / 3, "held": True}, {"name": "c", "mean": None, "m": 10}]


def read_back(rows):
    return list(csv.reader(io.StringIO(as_csv(rows), newline="")))


def test_csv_keeps_every_digit_and_every_column():
    assert read_back(ROWS) == [
        ["name", "mean", "held", "m"],
        ["a, b", repr(-1 / 3), "True", ""],
        ["c", "", "", "10"],
    ]
    assert read_back([{"x": np.float64(0.1)}])[1] == ["0.1"]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-a", "@SUM(A1)", "\tx", "\rx", "  =1"])
def test_csv_text_is_never_a_formula(text):
    assert read_back([{text: text}]) == [[f"'{text}"], [f"'{text}"]]


def test_json_is_strict():
    assert json.loads(as_json(ROWS)) == {"rows": ROWS}
    assert json.loads(as_json([{"a": math.inf}])) == {"rows": [{"a": "inf"}]}


def test_latex_escapes_text_and_typesets_numbers():
    lines = as_latex([{"a_b": "[5% & $x]", "n": -1.5e-7}, {"a_b": r"\input", "n": math.inf}]).splitlines()
    assert lines[0] == r"\begin{tabular}{lr}"
    assert r"a\_b" in lines[2]
    assert lines[4].startswith("{") and r"5\% \& \$x" in lines[4]
    assert lines[4].endswith(r"& $-1.5 \times 10^{-7}$ \\")
    assert r"\input" not in lines[5] and lines[5].endswith(r"$\infty$ \\")


def test_text_is_aligned_and_cannot_steer_a_terminal():
    assert as_text(ROWS).splitlines() == [
        "name     mean  held   m",
        "a, b  -0.3333  yes",
        "c                    10",
    ]
    assert as_text([{"x": "\x1b[2J\n"}]) == "x\n\\x1b[2J\\n"


def test_html_holds_no_markup_from_cells_or_notes():
    page = as_html([{"<i>": "<script>"}], ["<b>"])
    assert not any(tag in page for tag in ("<i>", "<script>", "<b>"))
    assert "<td>&lt;script&gt;</td>" in page
