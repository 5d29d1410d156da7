import json
import math
import shlex
import sys

import pytest

from proofs_check.cli.main import main

USUAL = "bound --m 1000 --norm-b 200 --a 1"


@pytest.fixture
def parzen(monkeypatch, capsys, tmp_path):
    """Runs a command line in an empty folder, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        monkeypatch.setattr(sys, "argv", ["parzen", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        assert (stop.value.code, out if status else err) == (status, "")
        return err if status else out

    return run


def test_json_has_decimal_strings(parzen):
    found = json.loads(parzen(f"{USUAL} --json"))
    assert found["lambda_sharp"] == "10.6336601742071833582835465705"
    assert found["no_better_than_trivial"] == ["rls", "parzen"]
    assert float(found["parzen"]) == pytest.approx(2 * sum(float(found[name]) for name in "DSA"))


def test_each_constant_reaches_its_own_place(parzen):
    found = json.loads(parzen(f"{USUAL} --M 2 --C-k 3 --c-v 4 --delta 1/3 --digits 5 --json"))
    assert [found[name] for name in ("m", "M", "C_k", "c_v", "delta")] == [1000, "2", "3", "4", "1/3"]


def test_the_text_fits_and_says_what_the_bound_is_for(parzen):
    text = parzen(USUAL)
    assert max(map(len, text.splitlines())) <= 80
    for phrase in ("probability 1 − δ", "scaled estimator", "No better than the trivial", "gap_spectral"):
        assert phrase in text


def test_the_inverse_question(parzen):
    sizes = json.loads(parzen("bound --a 1 --error 1 --json"))["sample_size"]
    assert (sizes["rls"], sizes["rls_tight"]) == ("3869874527", "36")


def test_a_file(parzen, tmp_path):
    (tmp_path / "points.csv").write_text("x,spare,kind\n0,5,a\n1,9,b\n2,4,a\n")
    line = "bound points.csv --sigma 1 --label kind --drop spare --json"
    found = json.loads(parzen(line))
    assert (found["m"], float(found["norm_b"])) == (3, pytest.approx(2 / math.e))
    assert "parzen" not in found
    assert {"parzen", "sample_size"} <= json.loads(parzen(f"{line} --a 1 --error 1")).keys()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bound --m 1000 --norm-b 200", "no default is safe"),
        ("bound --m 10 --norm-b 200 --a 1", "norm_b must be at most"),
        (f"{USUAL} --delta nan", "delta must be a finite"),
        (f"{USUAL} --sigma 1", "--sigma needs a FILE"),
        ("bound points.csv", "missing --sigma"),
        ("bound points.csv --sigma 1 --m 3", "--m is measured"),
        ("bound absent.csv --sigma 1", "absent.csv"),
    ],
)
def test_bad_input(parzen, line, cause):
    assert cause in parzen(line, status=2)
