import html
import re

import pytest
from markdown_it import MarkdownIt

from proofs_check import Result, Step, Verdict
from proofs_check.display.markdown import as_markdown, table_markdown
from tests.proofs_check.report.hostile import AWKWARD, TEXT


def page(markdown):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)


def test_a_result_is_typeset():
    result = Result(
        Verdict.REFUTED,
        "lam < abs(x)/2",
        given=("lam > 0",),
        evidence="false at lam = 1, x = 1/2",
        witness={"lam": "1", "x": "1/2"},
        values={"lam": "1", "abs(x)/2": "1/4"},
    )
    assert result._repr_markdown_().split("\n\n") == [
        r"$$\lambda \lt \frac{\lvert x\rvert }{2}$$",
        r"Given: $\lambda \gt 0$.",
        r"Verdict: **refuted**: false at $\lambda = 1$, $x = 1/2$.",
        r"There: $\lambda = 1$ and $\lvert x\rvert /2 = 1/4$.",
    ]


@pytest.mark.parametrize("markdown", [as_markdown(AWKWARD), table_markdown([AWKWARD])], ids=["one", "table"])
def test_users_text_stays_text(markdown):
    shown = page(markdown)
    assert not {"script", "a", "h1", "s"} & set(re.findall(r"<(\w+)", shown))
    words = " ".join(TEXT.replace("\x1b", r"\x1b").split())
    assert words in html.unescape(re.sub("<[^>]*>", "", shown))
    assert "$x" not in markdown.partition("50% of ")[2][:30]


def test_a_note_does_not_start_a_list():
    assert "<p>1. not a list</p>\n<p>- nor this</p>" in page(as_markdown(AWKWARD))


def test_markdown_leaves_every_formula_alone():
    statement = "max(lam_star, lam_sharp)*abs(err_1) < sqrt(x)*log(1 + x/(1 + x))*err_2*lam_star"
    markdown = table_markdown([Result(Verdict.UNKNOWN, statement)])
    (formula,) = re.findall(r"\$.*\$", markdown)
    assert f">{formula}</td>" in page(markdown)


@pytest.mark.parametrize(("steps", "folded"), [(2, False), (9, True)])
def test_a_long_proof_is_folded(steps, folded):
    result = Result(Verdict.PROVED, "x == x", steps=(Step("So", "x == x"),) * steps)
    shown = page(as_markdown(result))
    assert ("<details>" in shown) == folded
    assert shown.count("<li>") == steps


def test_a_letter_that_pdflatex_lacks_is_kept():
    assert as_markdown(Result(Verdict.UNKNOWN, "ж > 0")).startswith(r"$$\text{ж} \gt 0$$")
