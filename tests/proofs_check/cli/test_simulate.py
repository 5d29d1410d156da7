import csv
import json

import pytest

from tests.proofs_check.cli.test_bound import parzen as parzen

QUICK = "simulate --repeats 4 --jobs 1"


def test_json_and_the_table_file_hold_the_same_rows(parzen, tmp_path):
    options = "--family finite --points 0,1,3 --masses '1 2 1' --target 'sin(x)' --m 5,1e3 --m 20"
    rows = json.loads(parzen(f"{QUICK} {options} --json -o table.csv"))["rows"]
    written = csv.DictReader((tmp_path / "table.csv").read_text().splitlines())
    assert [float(row["error"]) for row in written] == [row["error"] for row in rows]
    assert {row["m"] for row in rows} == {5, 20, 1000}


def test_the_text_fits_and_reports_an_infinite_a(parzen):
    text = parzen(f"{QUICK} --target 'sign(x)' --m 10000")
    assert max(map(len, text.splitlines())) <= 80
    assert "a is infinite" in text
    assert "a is infinite" not in parzen(f"{QUICK} --m 10")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--family square", "no family called square"),
        ("--tau 2", "--tau means nothing"),
        ("--m 10,000", "commas"),
        ("--family finite --points a,b", "points must be"),
        ("--target 'x +'", "expected"),
    ],
)
def test_bad_input(parzen, options, cause):
    assert cause in parzen(f"{QUICK} {options}", status=2)
