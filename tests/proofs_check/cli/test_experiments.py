import csv
import json
import sys

import pytest

import numeric
from proofs_check.cli.main import main
from proofs_check.cli.progress import progress_bar
from tests.tex import article, complaints, needs_tex

QUICK = ["--repeats", "2", "--jobs", "1"]
ROWS = [f"{n % 7 + n % 2 * 2.5},{n % 5},{'ab'[n % 2]}" for n in range(30)]


@pytest.fixture
def parzen(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["parzen", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def clean(tmp_path):
    (tmp_path / "clean.csv").write_text("\n".join(["x,z,kind", *ROWS]))
    return tmp_path / "clean.csv"


def test_table1_prints_json_and_writes_the_same_figures(parzen, tmp_path):
    status, out, _ = parzen("table1", "iris", "--json", "-o", tmp_path / "t.csv", *QUICK)
    rows = json.loads(out)["rows"]
    assert status == 0 and [row["method"] for row in rows] == ["3nn", "parzen", "rls", "svm"]
    assert (rows[0]["dataset"], rows[0]["paper_mean"], rows[0]["paper_sd"]) == ("iris", 0.068, 0.027)
    written = csv.DictReader((tmp_path / "t.csv").read_text().splitlines())
    assert [float(row["mean"]) for row in written] == [row["mean"] for row in rows]


def test_explain_adds_its_findings(parzen):
    status, out, _ = parzen("table1", "iris", "--explain", "--noise", "3", "--repeats", "1", "-j", "1")
    assert status == 0 and "paper" in out and "3 columns of noise" in out


def test_compare_gives_a_messy_file_the_clean_files_result(parzen, clean, tmp_path):
    lines = [f"{n};{row.replace(',', ';').replace('.', ',').upper()}" for n, row in enumerate(ROWS)]
    (tmp_path / "=messy.csv").write_text("\r\n".join(["\ufeffSurvey", "", ";X;Z; Kind", *lines]), "utf-8")
    table = tmp_path / "t.csv"
    status, out, _ = parzen(
        "compare", tmp_path / "=messy.csv", "--label", "kind", "--json", "-o", table, *QUICK
    )
    expected = numeric.compare(numeric.read_table(clean), repeats=2, jobs=1).rows()
    assert status == 0 and json.loads(out)["rows"] == [row | {"dataset": "=messy"} for row in expected]
    assert table.read_text().splitlines()[1].startswith("'=messy,3nn")


def test_latex_gets_the_table_as_it_is_printed(parzen, tmp_path):
    assert parzen("table1", "catdog", "-o", tmp_path / "t.tex")[0] == 0
    assert "paper & 0.411 & 0.362" in (tmp_path / "t.tex").read_text()


@needs_tex
def test_the_latex_compiles(parzen, clean, tmp_path):
    assert parzen("compare", clean, "-o", tmp_path / "t.tex", *QUICK)[0] == 0
    assert complaints(article(r"\input{t}"), tmp_path) == []


def test_compare_never_writes_over_its_input(parzen, clean):
    before = clean.read_text()
    assert parzen("compare", clean, "-o", clean)[0] == 2
    assert clean.read_text() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["table1", "irys"], "Choose from"),
        (["table1", "iris", "-o", "t.xlsx"], ".csv"),
        (["table1", "iris", "-o", "absent/t.csv"], "folder"),
        (["table1", "iris", "--noise", "3"], "--explain"),
        (["compare", "absent.csv"], "No such file"),
    ],
)
def test_bad_input_exits_2_with_one_message(parzen, arguments, message):
    status, out, errors = parzen(*arguments)
    assert (status, out) == (2, "") and message in errors


def test_ctrl_c_exits_130_and_writes_nothing(parzen, monkeypatch, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("numeric.experiments.protocol.run_trial", interrupt)
    assert parzen("table1", "iris", "-o", tmp_path / "t.csv", *QUICK)[:2] == (130, "")
    assert not list(tmp_path.iterdir())


def test_the_bar_is_drawn_on_a_terminal_only(monkeypatch, capsys):
    with progress_bar("Working") as progress:
        assert progress is None
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    with progress_bar("Working") as progress:
        progress(1, 2)
    out, errors = capsys.readouterr()
    assert out == "" and "50%" in errors
