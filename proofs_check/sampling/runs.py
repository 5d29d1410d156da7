"""Runs Hypothesis on an experiment, steering it toward the bound."""

from __future__ import annotations

import math
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from random import Random
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, configuration
from hypothesis.errors import NoSuchExample, Unsatisfiable
from hypothesis.strategies import SearchStrategy

from proofs_check.core.matrices import Number, rational
from proofs_check.reading import read_claim
from proofs_check.results import Result, Step, Verdict
from proofs_check.sampling.comparisons import Comparison, Point, compare
from proofs_check.sampling.notation import tidy
from proofs_check.search.decide import refute_at
from theory.errors import InputError
from theory.language.parser import parse_relations

EXAMPLES = 100
MAX_EXAMPLES = 1_000_000

# While it runs, Hypothesis seeds the process's random generators, and it restores them afterwards.
_one_run_at_a_time = threading.Lock()


@dataclass(frozen=True, eq=False)
class Experiment:
    """Relations between exact quantities, which `measure` computes for each case."""

    text: str
    """What the cases are, and what the names stand for."""
    cases: SearchStrategy[Any]
    measure: Callable[[Any], Mapping[str, Number]]
    statements: tuple[str, ...]
    """The search is steered toward the bound in the first one."""
    given: tuple[str, ...] = ()

    def point(self, case: object) -> Point:
        return {name: rational(value) for name, value in self.measure(case).items()}


def run(experiment: Experiment, examples: int = EXAMPLES, shrink: bool = True) -> Result:
    """`tested` if every case satisfies every statement. A failure is shrunk, and the core confirms it."""
    tally = _Tally(experiment)
    settings = hypothesis.settings(
        max_examples=examples,
        phases=[Phase.generate, Phase.target] + [Phase.shrink] * shrink,
        database=None,
        deadline=None,
        derandomize=False,
        backend="hypothesis",
        verbosity=Verbosity.quiet,
        suppress_health_check=list(HealthCheck),
    )
    try:
        with _one_run_at_a_time, _scratch_storage():
            case = hypothesis.find(experiment.cases, tally.fails, settings=settings, random=Random(0))
    except NoSuchExample:
        return tally.result()
    except Unsatisfiable:
        return _unknown(experiment, experiment.statements[0], "no generated case met the hypotheses")
    return _failure(experiment, case)


@contextmanager
def _scratch_storage() -> Iterator[None]:
    """Even with no database, Hypothesis would leave a cache in the working directory."""
    home = configuration.storage_directory(intent_to_write=False).path
    with tempfile.TemporaryDirectory() as folder:
        configuration.set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            configuration.set_hypothesis_home_dir(home)


class _Tally:
    """Counts the cases that meet the hypotheses, and keeps each statement's least slack."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.given = [link for text in experiment.given for link in parse_relations(text)]
        self.chains = [parse_relations(text) for text in experiment.statements]
        self.slacks = [math.inf] * len(self.chains)
        self.cases = 0

    def fails(self, case: object) -> bool:
        point = self.experiment.point(case)
        hypothesis.assume(all(compare(link, point).holds for link in self.given))
        self.cases += 1
        found = [[compare(link, point) for link in chain] for chain in self.chains]
        slacks = [min(link.slack for link in chain) for chain in found]
        self.slacks = list(map(min, self.slacks, slacks))
        if math.isfinite(slacks[0]):
            # In thousandths, or the search would spend its cases on the last digits of one near tie.
            hypothesis.target(-round(slacks[0], 3))
        return not all(link.holds for chain in found for link in chain)

    def result(self) -> Result:
        experiment = self.experiment
        nearness = [_nearness(slack) for slack in self.slacks]
        return Result(
            Verdict.TESTED,
            tidy(experiment.statements[0]),
            tuple(map(tidy, experiment.given)),
            evidence=f"held on {self.cases:,} generated cases",
            steps=tuple(
                Step(f"Held; closest: {near}." if near else "Held.", tidy(statement))
                for near, statement in zip(nearness, experiment.statements, strict=True)
            ),
            cases=self.cases,
            closest=nearness[0],
        )


def _nearness(slack: float) -> str | None:
    if slack == 0:
        return "the bound is attained"
    if slack < 0.001:
        return f"within 1e{math.ceil(math.log10(slack))} of the bound, relatively"
    if slack < 0.999:
        return f"{math.floor(1000 * (1 - slack)) / 10}% of the bound"
    return "under 0.1% of the bound" if slack <= 1 else None


def _failure(experiment: Experiment, case: object) -> Result:
    point = experiment.point(case)

    def comparisons(text: str) -> list[Comparison]:
        return [compare(link, point) for link in parse_relations(text)]

    statement = next(text for text in experiment.statements if not all(c.holds for c in comparisons(text)))
    claim = read_claim(statement, experiment.given)
    relations = [link for text in (statement, *experiment.given) for link in parse_relations(text)]
    witness = {name: str(x) for name, x in point.items() if any(name in link.variables for link in relations)}
    try:
        result = refute_at(claim, witness)
    except InputError:
        result = _unknown(experiment, statement, "a generated case fails, with numbers too long to replay")
    return replace(result, notes=(f"The generated case: {case!r}",))


def _unknown(experiment: Experiment, statement: str, reason: str) -> Result:
    goal = Step(reason, statement, experiment.given)
    return Result(Verdict.UNKNOWN, statement, experiment.given, evidence=reason, open_goals=(goal,))
