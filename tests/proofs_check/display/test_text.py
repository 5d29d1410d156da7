from dataclasses import fields, replace

import pytest

from proofs_check.display.table import Results
from proofs_check.results import Result, Step, Verdict

FULL = Result(
    Verdict.UNKNOWN,
    statement="the-statement",
    given=("the-given",),
    integers=("the-integers",),
    evidence="the-evidence",
    witness={"x": "the-witness"},
    values={"left": "the-values"},
    steps=(
        Step("the-steps", "outer-formula", ("outer-given",), (Step("inner `x + 1`", "inner-formula"),)),
        Step("second"),
    ),
    facts=("the-facts",),
    open_goals=(Step("the-open_goals"),),
    cases=1234,
    closest="the-closest",
    id="the-id",
    source="the-source",
    kind="the-kind",
    correction="the-correction",
    notes=("the-notes",),
    error="the-error",
    expected=Verdict.DERIVED,
)


@pytest.mark.parametrize("name", [field.name for field in fields(Result)])
def test_every_field_is_shown(name):
    assert {"verdict": "unknown", "cases": "1,234", "expected": "derived"}.get(name, f"the-{name}") in str(
        FULL
    )


def test_steps_nest():
    lines = str(FULL).splitlines()
    assert lines[lines.index("Steps") + 1 :][:6] == [
        "  1. the-steps",
        "       outer-formula",
        "       given outer-given",
        "     - inner x + 1",
        "         inner-formula",
        "  2. second",
    ]


def test_empty_fields_are_left_out():
    assert str(Result(Verdict.TESTED, "x > 0")) == "tested\n  claim       x > 0"


def test_long_and_deep_results_fit_80_columns():
    step = Step("word " * 40, "9" * 300)
    for _ in range(40):
        step = Step("word " * 40, "x + " * 50, ("y > 0",) * 30, (step,))
    result = replace(FULL, id="x" * 200, steps=(step,), witness={"x": "7" * 500}, evidence="word " * 40)
    assert max(map(len, f"{result}\n{Results([result])}".splitlines())) <= 80


def test_text_cannot_steer_the_terminal_or_fake_a_line():
    result = replace(FULL, id="a\x1b[2Jb\nforged: proved", notes=("\x07\rforged: proved",))
    for text in (str(result), str(Results([result]))):
        assert all(line.isprintable() and not line.startswith("forged") for line in text.splitlines())


def erratum(id, kind):
    return Result(Verdict.REFUTED, "", id=id, kind=kind, correction="Mend it.", expected=Verdict.REFUTED)


def test_the_summary_separates_slips_from_substance():
    table = str(Results([erratum("one", "slip"), erratum("two", "slip"), erratum("three", "substance")]))
    assert "3 claims: 3 refuted." in table
    assert "2 slips" in table and "transcriptions" in table
    assert "1 fault of substance: three. Mend it." in table
    assert "NOT AS ON RECORD" not in table


def test_the_summary_names_a_verdict_that_has_changed():
    assert "NOT AS ON RECORD: the-id is unknown, not derived." in str(Results([FULL]))


def test_results_are_found_by_id_and_by_place():
    results = Results([FULL, erratum("one", "slip")])
    assert results["one"] is results[-1]
    assert isinstance(results[:1], Results) and results[:1] == (FULL,)
    with pytest.raises(KeyError):
        results["none"]
