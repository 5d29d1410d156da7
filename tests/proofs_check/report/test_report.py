from dataclasses import replace

import pytest

from proofs_check import Result, Verdict, report_text, verify
from tests.proofs_check.report.hostile import AWKWARD
from tests.tex import complaints, needs_tex
from theory import InputError


@pytest.fixture(scope="module")
def paper():
    return verify(examples=2)


@needs_tex
def test_the_report_on_the_paper_compiles_with_no_overfull_line(paper, tmp_path):
    assert complaints(report_text(paper), tmp_path) == []


@pytest.mark.parametrize("format", ["latex", "markdown"])
def test_the_report_on_the_paper_is_whole(paper, format):
    text = report_text(paper, format)
    assert all(text.count(result.id) >= 2 for result in paper)
    assert text.count("Correction.") == sum(result.verdict == "refuted" for result in paper)
    assert "-75/7" in text
    assert "McDiarmid" in text.partition("Facts assumed, not checked")[2]
    assert "transcription" in text
    # Code is what a formula that could not be read falls back to.
    assert r"\texttt" not in text and "<code>" not in text


def test_a_verdict_that_is_not_on_record_is_not_hidden(paper):
    broken = replace(paper["theorem-4"], verdict=Verdict.UNKNOWN)
    sound, text = report_text(paper["theorem-4"]), report_text(broken)
    assert "on record as derived" in text and "on record as" not in sound
    assert r"\textbf{theorem-4. }" in sound and r"\textbf{theorem-4. }" not in text


@needs_tex
def test_users_text_compiles_and_is_not_run(tmp_path):
    text = report_text([AWKWARD, replace(AWKWARD, id=None)], title=AWKWARD.id)
    assert r"\input" not in text
    assert complaints(text, tmp_path) == []


@needs_tex
@pytest.mark.parametrize("results", [[], [Result(Verdict.UNKNOWN, "x > 0")]])
def test_a_report_with_little_to_say_compiles(results, tmp_path):
    assert complaints(report_text(results), tmp_path) == []


def test_a_users_claim_is_not_taken_for_the_papers():
    text = report_text(Result(Verdict.UNKNOWN, "b > a", id="lemma-2", source="Mine", notes=("f_z",)))
    assert r"\[ b > a \]" in text and r"f\_z" in text and "Zhang" not in text


def test_steps_that_are_left_out_are_counted():
    text = report_text(AWKWARD, "markdown")
    assert "14 further steps" in text and "11 further steps" in text


@pytest.mark.parametrize(("results", "format"), [([], "pdf"), (["x > 0"], "latex")])
def test_bad_input(results, format):
    with pytest.raises(InputError):
        report_text(results, format)
