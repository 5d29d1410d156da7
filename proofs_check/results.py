"""A verdict and its evidence."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any


class Verdict(StrEnum):
    """Only `proofs_check.core` may make PROVED, REFUTED, UNDEFINED and VACUOUS."""

    PROVED = "proved"
    DERIVED = "derived"
    TESTED = "tested"
    REFUTED = "refuted"
    UNDEFINED = "undefined"
    VACUOUS = "vacuous"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Step:
    """A reason in `text`, and the `formula` that it shows or leaves, under `given`.

    `formula` and `given` are in the formula language. So is anything between backticks in `text`.
    """

    text: str
    formula: str | None = None
    given: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Result:
    """What is known about one claim. Text between backticks, in any field, is a formula."""

    verdict: Verdict
    statement: str
    """The claim as it was read."""
    given: tuple[str, ...] = ()
    integers: tuple[str, ...] = ()
    evidence: str = ""
    """The reason for the verdict, in one line."""
    witness: Mapping[str, str] | None = None
    """Exact values at which the claim fails or is undefined."""
    values: Mapping[str, str] = field(default_factory=dict)
    """What each side comes to at the witness."""
    steps: tuple[Step, ...] = ()
    facts: tuple[str, ...] = ()
    """Textbook facts that are assumed, not checked."""
    open_goals: tuple[Step, ...] = ()
    """What was left to show, when the verdict is unknown."""
    cases: int | None = None
    """How many generated cases were tried."""
    closest: str | None = None
    """How near those cases came to the bound."""
    id: str | None = None
    source: str | None = None
    kind: str | None = None
    """For an erratum: "slip" or "substance"."""
    correction: str | None = None
    notes: tuple[str, ...] = ()
    error: str | None = None
    """Why a claim in a file could not be read. Its verdict is then unknown."""
    expected: Verdict | None = None
    """The verdict on record, if there is one."""

    @property
    def as_expected(self) -> bool:
        """Whether the verdict is the one on record, or `proved` where none is."""
        return self.verdict == (self.expected or Verdict.PROVED)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        from proofs_check.display.text import as_text

        return as_text(self)

    def _repr_markdown_(self) -> str:
        from proofs_check.display.markdown import as_markdown

        return as_markdown(self)
