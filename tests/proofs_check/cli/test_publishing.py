import json

import pytest
from typer.testing import CliRunner

import theory
from proofs_check.cli.main import app
from proofs_check.sources import registry
from tests.tex import complaints, needs_tex

CLAIMS = r"""
[[claim]]
id = 'tangent_1 & 50% \relax'
statement = "log(1 + x) <= x"
given = ["x > -1"]

[[claim]]
id = "false"
statement = "lambda**2 >= lambda"
"""


def parzen(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.fixture
def claims(tmp_path):
    path = tmp_path / "my_own.claims.toml"
    path.write_text(CLAIMS)
    return path


def test_latex_prints_names_and_formulas():
    assert parzen("latex", "D", "b + 1").stdout == f"{theory.latex('D')}\n\nb + 1\n"
    assert parzen("latex", "--paper", "b + 1").stdout == "\\|B\\| + 1\n"


def test_a_leading_minus_sign_is_not_an_option(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert parzen("latex", "-omega**2", "-o", "-out.tex").exit_code == 0
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"-out.tex": "-\\omega^2\n"}
    assert "--given" in parzen("check", "x > 0", "--givn", "x > 1").stderr


def test_latex_writes_a_file_and_json(tmp_path):
    done = parzen("latex", "S", "--standalone", "--json", "-o", tmp_path / "s.tex")
    assert json.loads(done.stdout)["formulas"] == [{"name": "S", "latex": theory.latex("S")}]
    assert (tmp_path / "s.tex").read_text() == theory.latex_file(["S"])


def test_latex_lists_every_name():
    assert [line.split()[0] for line in parzen("latex", "--list").stdout.splitlines()] == list(
        theory.CATALOGUE
    )


@pytest.mark.parametrize("arguments", [["D", "nonesuch"], ["--macros", "--standalone"], ["--width", "0"]])
def test_a_refused_latex_leaves_the_file_alone(arguments, tmp_path):
    (tmp_path / "old.tex").write_text("old")
    assert isinstance(parzen("latex", *arguments, "-o", tmp_path / "old.tex").exception, theory.InputError)
    assert (tmp_path / "old.tex").read_text() == "old"


def test_the_report_is_on_the_paper_by_default(monkeypatch, tmp_path):
    monkeypatch.setattr(registry, "CLAIMS", {id: registry.CLAIMS[id] for id in ["vector-norm-as-printed"]})
    assert parzen("report", "-o", tmp_path / "report.MD").exit_code == 0
    assert (tmp_path / "report.MD").read_text(encoding="utf-8").startswith("# Referee's report")


@needs_tex
def test_the_report_on_a_claim_file(claims, tmp_path):
    done = parzen("report", claims, "-o", tmp_path / "report.tex", "--json")
    assert [claim["verdict"] for claim in json.loads(done.stdout)["claims"]] == ["proved", "refuted"]
    text = (tmp_path / "report.tex").read_text()
    assert r"tangent\_1 \& 50\% {\textbackslash}relax" in text
    assert complaints(text, tmp_path) == []


@pytest.mark.parametrize("name", ["report.pdf", "missing/report.tex", "loop.tex"])
def test_a_bad_name_is_refused_before_any_checking(name, tmp_path):
    (tmp_path / "loop.tex").symlink_to("loop.tex")
    error = parzen("report", tmp_path / "absent.toml", "-o", tmp_path / name).exception
    assert isinstance(error, theory.InputError) and name in str(error)


def test_a_report_with_an_unread_claim_is_written_and_is_an_error(claims, tmp_path):
    claims.write_text(CLAIMS.replace("lambda**2", "2lambda"))
    error = parzen("report", claims, "-o", tmp_path / "report.md", "--timeout", "30").exception
    assert isinstance(error, theory.InputError) and "line 9" in str(error)
    assert "1 proved, 1 unknown" in (tmp_path / "report.md").read_text(encoding="utf-8")


def test_the_report_does_not_replace_its_claims(claims):
    renamed = claims.rename(claims.with_suffix(".md"))
    assert isinstance(parzen("report", renamed, "-o", renamed).exception, theory.InputError)
    assert renamed.read_text() == CLAIMS
