"""A result as plain text that fits 80 columns."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence

from proofs_check.results import Result, Step

WIDTH = 80
_LABEL = 12
_SHORT = 30  # a formula of this length is kept on one line
_GLUE = "\N{NO-BREAK SPACE}"
_DEEPEST = 40  # steps nested further stop moving right, so that a line keeps room for its text


def as_text(result: Result) -> str:
    """Every field of `result` that has something in it."""
    return "\n".join(_lines(result))


def printable(text: str) -> str:
    """`text` with its control characters spelt out, so that it cannot steer a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def wrapped(text: str, first: str = "", rest: str | None = None) -> list[str]:
    """`text` in lines that begin with `first` and then `rest`. It cannot steer a terminal or fake a line."""
    plain = re.sub(r"`([^`]*)`", _unbroken, printable(" ".join(text.split())))
    indent = " " * len(first) if rest is None else rest
    lines = textwrap.wrap(
        plain, WIDTH, initial_indent=first, subsequent_indent=indent, break_on_hyphens=False
    )
    return [line.replace(_GLUE, " ") for line in lines] or [first.rstrip()]


def _unbroken(formula: re.Match[str]) -> str:
    return formula[1].replace(" ", _GLUE) if len(formula[1]) <= _SHORT else formula[1]


def _listed(formulas: Iterable[str]) -> str:
    return ", ".join(f"`{formula}`" for formula in formulas)


def _equations(values: Mapping[str, str]) -> list[str]:
    return [
        f"{name} {value}" if value.startswith("≈") else f"{name} = {value}" for name, value in values.items()
    ]


def _lines(result: Result) -> Iterator[str]:
    verdict = f"{result.verdict} ({result.kind})" if result.kind else str(result.verdict)
    yield from wrapped(f"{result.id}: {verdict}" if result.id else verdict, rest="  ")
    sampled = None if result.cases is None else f"{result.cases:,} generated"
    fields: dict[str, Sequence[str | None]] = {
        "claim": [result.statement],
        "given": [_listed(result.given)],
        "integers": [", ".join(result.integers)],
        "source": [result.source],
        "evidence": [result.evidence],
        "error": [None if (result.error or "") in result.evidence else result.error],
        "on record": [result.expected if result.expected != result.verdict else None],
        "witness": _equations(result.witness or {}),
        "values": _equations({side: value for side, value in result.values.items() if side != value}),
        "cases": [sampled],
        "closest": [result.closest],
        "correction": [result.correction],
    }
    for label, items in fields.items():
        for number, item in enumerate(filter(None, items)):
            first = f"  {'' if number else label:<{_LABEL}}"
            # Where there are several items, a hanging indent tells them apart.
            yield from wrapped(item, first, " " * (len(first) + 2 * (len(items) > 1)))
    yield from _section("Steps", _steps(result.steps, "  "))
    yield from _section("Left to show", _steps(result.open_goals, "  "))
    yield from _section("Assumed, not checked", _bullets(result.facts))
    yield from _section("Notes", _bullets(result.notes))


def _section(title: str, body: Iterable[str]) -> list[str]:
    lines = list(body)
    return ["", title, *lines] if lines else []


def _bullets(items: Iterable[str]) -> Iterator[str]:
    for item in items:
        yield from wrapped(item, "  - ")


def _steps(steps: Sequence[Step], indent: str) -> Iterator[str]:
    for number, step in enumerate(steps, 1):
        marker = f"{indent}{number}. " if len(steps) > 1 else f"{indent}- "
        inside = " " * len(marker)
        yield from wrapped(step.text, marker)
        if step.formula:
            yield from wrapped(step.formula, inside + "  ", inside + "    ")
        if step.given:
            yield from wrapped(_listed(step.given), inside + "  given ")
        yield from _steps(step.steps, inside[:_DEEPEST])
