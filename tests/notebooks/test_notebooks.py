import json
import re

import nbformat
import pytest

from notebooks.refresh import MOVE_THE_SLIDERS, NOTEBOOKS, executed

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def outputs(cells):
    return [output for cell in cells for output in cell.get("outputs", [])]


def verdicts(cells):
    shown = " ".join(output.get("data", {}).get("text/markdown", "") for output in outputs(cells))
    return re.findall(r"\*\*(proved|derived|tested|refuted|undefined|vacuous|unknown)\*\*", shown)


def test_the_notebooks_are_found():
    assert len(NOTEBOOKS) >= 6


@each_notebook
def test_it_runs_with_the_verdicts_that_it_shows_and_its_sliders_work(path):
    *cells, last = executed(path, MOVE_THE_SLIDERS).cells
    assert [output.text for output in outputs([*cells, last]) if output.get("name") == "stderr"] == []
    assert verdicts(cells) == verdicts(nbformat.read(path, as_version=4).cells)
    assert "unknown" not in verdicts(cells)
    moves = json.loads(last.outputs[0].text)
    assert bool(moves) == any("Explorer(" in cell.source for cell in cells)
    assert [move for move in moves if move["error"]] == []
    assert {move["name"] for move in moves if move["changed"]} == {move["name"] for move in moves}


@each_notebook
def test_it_is_stored_run_small_and_clean(path):
    text = path.read_text(encoding="utf-8")
    code = [cell for cell in nbformat.reads(text, as_version=4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert len(text) < 600_000
    assert "vnd.jupyter.widget" not in text
    without_images = re.sub(r'"image/png": "[^"]*"', "", text)
    assert not re.search(r"/(tmp|home|root|work|usr|Users)/| at 0x", without_images)
