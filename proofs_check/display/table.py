"""Many verdicts as one table that fits 80 columns, with a summary that separates slips from substance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from proofs_check.display.text import printable, wrapped
from proofs_check.results import Result, Verdict

_ID = 31
_VERDICT = 10


class Results(tuple[Result, ...]):
    """Results in order. It displays as a table, and `results["lemma-2"]` finds one by its id."""

    __slots__ = ()

    def __getitem__(self, key):  # type: ignore[no-untyped-def]
        if isinstance(key, str):
            return {result.id: result for result in self}[key]
        return Results(super().__getitem__(key)) if isinstance(key, slice) else super().__getitem__(key)

    def __repr__(self) -> str:
        return as_table(self)

    def _repr_pretty_(self, printer, cycle):  # type: ignore[no-untyped-def]
        printer.text(repr(self))

    def _repr_markdown_(self) -> str:
        from proofs_check.display.markdown import table_markdown

        return table_markdown(self)


def as_table(results: Sequence[Result]) -> str:
    lines: list[str] = []
    # A source is cited as "work, place".
    for work, group in groupby(results, lambda result: (result.source or "Claim").split(",")[0]):
        lines += _row(work, "verdict", "evidence")
        lines.append(f"{'-' * (_ID - 1)} {'-' * (_VERDICT - 1)} {'-' * 39}")
        for result in group:
            evidence = f"{result.kind}: {result.evidence}" if result.kind else result.evidence
            lines += _row(result.id or result.statement, result.verdict, evidence)
        lines.append("")
    return "\n".join(lines + [line for sentence in summary(results) for line in wrapped(sentence, rest="  ")])


def _row(name: str, verdict: str, evidence: str) -> list[str]:
    if len(printable(name)) < _ID and name.isprintable():
        return wrapped(evidence, f"{name:<{_ID}}{verdict:<{_VERDICT}}")
    return wrapped(name, rest="  ") + _row("", verdict, evidence)


def summary(results: Sequence[Result]) -> Iterator[str]:
    """The sentences under the table."""
    counts = Counter(result.verdict for result in results)
    totals = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
    yield f"{counted(len(results), 'claim')}: {totals}." if results else "No claims."
    errata = [result for result in results if result.verdict == Verdict.REFUTED]
    if slips := [result for result in errata if result.kind == "slip"]:
        yield (
            f"{counted(len(slips), 'slip')}: a typo or an unstated hypothesis, and the result stands. We "
            "read transcriptions, so a typo may not be the authors'."
        )
    if faults := [result for result in errata if result.kind == "substance"]:
        corrections = " ".join(f"{result.id}. {result.correction or ''}" for result in faults)
        yield f"{counted(len(faults), 'fault')} of substance: {corrections}"
    if surprises := [result for result in results if result.expected and not result.as_expected]:
        details = "; ".join(f"{r.id} is {r.verdict}, not {r.expected}" for r in surprises)
        yield f"NOT AS ON RECORD: {details}."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
