import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from proofs_check import verify
from proofs_check.cli.main import app
from proofs_check.results import Verdict
from proofs_check.sources import registry
from theory.errors import InputError
from theory.language.parser import parse_relations

PROVED = """parzen-sign barrier-below-one lemma-2-tight signs-can-differ v-star-unique a-derivatives
    s-derivatives d-first-derivative d-second-derivative monotonicity lambda-star-unique lambda-sharp-unique
    lambda-sharp-right-of-star parzen-above-rls volume-schedule knn-schedule knn-posterior units-matter"""


def parzen(*arguments):
    return CliRunner().invoke(app, ["verify", *arguments])


def test_the_record():
    """`pytest proofs_check` holds each claim to the record, so the record must not be softened unnoticed."""
    for id, claim in registry.CLAIMS.items():
        erratum = id.endswith("-as-printed")
        assert claim.expected == ("refuted" if erratum else "proved" if id in PROVED.split() else "derived")
        assert claim.kind == ("substance" if id == "theorem-4-as-printed" else "slip" if erratum else None)
        assert bool(claim.correction) == erratum
        assert bool(claim.facts or claim.uses) or claim.expected != "derived"


def test_the_table(monkeypatch):
    ids = ("barrier-below-one", "lemma-2", "eq-18-as-printed", "theorem-4-as-printed", "units-matter")
    monkeypatch.setattr(registry, "CLAIMS", {id: registry.CLAIMS[id] for id in ids})
    done = parzen("--examples", "5")
    rows = [line.split()[:2] for line in done.stdout.splitlines()]
    assert done.exit_code == 0
    assert ["lemma-2", "derived"] in rows and ["1", "slip:"] in rows and ["1", "fault"] in rows
    assert max(map(len, done.stdout.splitlines())) <= 80


def test_one_claim_in_full():
    done = parzen("Lemma 2", "--examples", "7")
    for part in ("lemma-2: derived", "Paper, Lemma 2", "Steps", "Assumed, not checked", "7 generated"):
        assert part in done.stdout


def test_json():
    done = parzen("--json", "d-second-derivative-as-printed", "knn-schedule")
    erratum, schedule = json.loads(done.stdout)["claims"]
    assert (erratum["verdict"], erratum["witness"]) == ("refuted", {"lam": "1", "m": "2", "b": "1/2"})
    assert (schedule["id"], schedule["verdict"], schedule["witness"]) == ("knn-schedule", "proved", None)
    assert [len(parse_relations(step["formula"])) for step in schedule["steps"] if step["formula"]] == [1, 1]


def test_a_verdict_that_is_not_on_record_exits_1(monkeypatch):
    claim = replace(registry.CLAIMS["vector-norm-as-printed"], expected=Verdict.PROVED)
    monkeypatch.setattr(registry, "CLAIMS", {claim.id: claim})
    done = parzen()
    assert done.exit_code == 1 and "NOT AS ON RECORD" in done.stdout


def test_ids_keep_their_order_and_are_not_repeated():
    results = verify(["units-matter", "parzen-sign", "units-matter"])
    assert [result.id for result in results] == ["units-matter", "parzen-sign"]
    assert "parzen-sign" in results._repr_markdown_()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"ids": "lema-2"}, "Did you mean lemma-2"),
        ({"ids": ["lemma-2", "zzz"]}, "lists them all"),
        ({"examples": 0}, "from 1 to"),
        ({"examples": 2.5}, "whole number"),
        ({"examples": 10**9}, "1,000,000"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(InputError, match=message):
        verify(**arguments)


def test_fresh_workers_give_the_same_evidence_and_leave_no_files(tmp_path):
    command = [Path(sys.executable).with_name("parzen"), "verify", "lemma-1", "--jobs", "2"]
    environment = {**os.environ, "PYTHONUTF8": "1"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{verify('lemma-1')[0]}\n", "")
    assert list(tmp_path.iterdir()) == []


def test_pytest_runs_a_claim_from_the_installed_package(tmp_path):
    command = [sys.executable, "-m", "pytest", "-v", "--pyargs", "proofs_check", "-k", "lemma-2-as-printed"]
    done = subprocess.run([*command, "--proof-examples", "5"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and "[lemma-2-as-printed is refuted] PASSED" in done.stdout


def test_the_docs_name_every_claim():
    docs = Path(__file__).parents[3] / "docs"
    pages = "".join((docs / name).read_text("utf-8") for name in ("errata.md", "claims-of-the-sources.md"))
    assert [id for id in registry.CLAIMS if f"`{id}`" not in pages] == []
