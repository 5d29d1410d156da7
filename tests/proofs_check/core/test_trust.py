"""Only the core may make the verdicts proved, refuted, undefined and vacuous."""

import ast
from pathlib import Path

import pytest

import proofs_check

ROOT = Path(proofs_check.__file__).parent.parent
CORE = ROOT / "proofs_check" / "core"
OPEN = {"Verdict.UNKNOWN", "Verdict.TESTED", "Verdict.DERIVED"}


def outcomes(node):
    """The text of everything that an expression may come to."""
    return outcomes(node.body) | outcomes(node.orelse) if isinstance(node, ast.IfExp) else {ast.unparse(node)}


def guarded_verdicts(source):
    """The lines that give a result a verdict that is not plainly one of the open ones."""
    lines = []
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        name = ast.unparse(call.func).rpartition(".")[2]
        given = [keyword.value for keyword in call.keywords if keyword.arg == "verdict"]
        if name == "Result":
            given = given or call.args[:1] or [call]
        elif name in ("setattr", "__setattr__"):
            given = call.args[-1:] if "'verdict'" in map(ast.unparse, call.args) else []
        if any(not outcomes(value) <= OPEN for value in given):
            lines.append(call.lineno)
    return lines


def test_nothing_outside_the_core_makes_a_guarded_verdict():
    files = [
        path for package in ("proofs_check", "numeric", "theory") for path in (ROOT / package).rglob("*.py")
    ]
    makers = {path for path in files if guarded_verdicts(path.read_text(encoding="utf-8"))}
    assert makers == {CORE / "verdicts.py", CORE / "analysis.py"}


@pytest.mark.parametrize(
    "source",
    [
        "Result(Verdict.PROVED, text)",
        "results.Result(statement=text, verdict='refuted')",
        "Result(Verdict.TESTED if sampled else Verdict.VACUOUS, text)",
        "Result(chosen, text)",
        "Result(**fields)",
        "replace(result, verdict=Verdict.UNDEFINED)",
        "object.__setattr__(result, 'verdict', Verdict.PROVED)",
    ],
)
def test_a_forgery_is_noticed(source):
    assert guarded_verdicts(source) == [1]


def test_the_core_never_imports_the_search():
    for path in CORE.glob("*.py"):
        imports = [
            node
            for node in ast.walk(ast.parse(path.read_bytes()))
            if isinstance(node, ast.Import | ast.ImportFrom)
        ]
        assert not [line for line in map(ast.unparse, imports) if "search" in line or "sympy" in line], path
