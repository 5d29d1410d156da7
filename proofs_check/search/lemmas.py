"""Uses claims that are already proved."""

from collections.abc import Iterator, Sequence

from proofs_check.core.goals import Goal
from proofs_check.search.plans import Plan

Known = Goal


def instances(goal: Goal, lemmas: Sequence[Known]) -> Iterator[Plan]:
    yield from ()
