"""A claim, written as an argument, and the verdict that the argument earns when it is checked."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from proofs_check.core.matrices import rational
from proofs_check.core.verdicts import all_of
from proofs_check.display.table import counted
from proofs_check.reading import read_claim
from proofs_check.results import Result, Step, Verdict
from proofs_check.sampling.comparisons import decide_at
from proofs_check.sampling.notation import tidy, tidy_prose
from proofs_check.sampling.runs import EXAMPLES, Experiment, run
from proofs_check.search.analysis import decide_limit, decide_unique_root
from proofs_check.search.decide import decide, refute_at

Witness = Mapping[str, object]


@dataclass(frozen=True)
class Holds:
    """A relation that the checker must prove."""

    text: str
    statement: str
    given: tuple[str, ...] = ()
    integers: tuple[str, ...] = ()

    def check(self) -> Result:
        return decide(read_claim(self.statement, self.given, self.integers))


@dataclass(frozen=True)
class Tends:
    """`term` tends to `value` as `variable` falls to `point`, or grows to "oo"."""

    text: str
    term: str
    variable: str
    point: str
    value: str
    given: tuple[str, ...] = ()

    def check(self) -> Result:
        return decide_limit(self.term, self.variable, self.point, self.value, self.given)


@dataclass(frozen=True)
class OneRoot:
    """`term` is 0 for exactly one value of `variable` that exceeds `above`."""

    text: str
    term: str
    variable: str
    above: str
    given: tuple[str, ...] = ()

    def check(self) -> Result:
        return decide_unique_root(self.term, self.variable, self.above, self.given)


@dataclass(frozen=True)
class HoldsAt:
    """A relation that holds for the quantities that `measure` computes from one exact instance."""

    text: str
    statement: str
    measure: Callable[[], Witness]

    def check(self) -> Result:
        claim, values = read_claim(self.statement), self.measure()
        point = {name: rational(str(value)) for name, value in values.items() if name in claim.variables}
        given = tuple(f"{name} == {value}" for name, value in point.items())
        result = decide_at(claim.statement, point)
        return replace(result, statement=tidy(self.statement), given=given)


@dataclass(frozen=True, eq=False)
class FailsAt:
    """A stored counterexample. The core evaluates the relation and its hypotheses there on every run."""

    statement: str
    given: tuple[str, ...]
    witness: Witness | Callable[[], Witness]
    """The values, or a function that computes them from an exact instance and adds that instance's own."""
    headline: tuple[str, ...] = ()
    """The names to quote in one line of evidence; all of them by default."""
    search: Holds | None = None
    """The scalar heart of the claim, which the checker must also refute with no hint."""

    def check(self) -> Result:
        values = self.witness() if callable(self.witness) else self.witness
        witness = {name: str(value) for name, value in values.items()}
        claim = read_claim(self.statement, self.given)
        result = refute_at(claim, {name: witness[name] for name in witness if name in claim.variables})
        if result.verdict != Verdict.REFUTED:
            return result
        where = _quoted({name: witness[name] for name in self.headline or witness})
        return replace(result, witness=witness, evidence=f"fails at {where}")


Scalar = Holds | Tends | OneRoot | HoldsAt
Part = Scalar | FailsAt | Experiment


@dataclass(frozen=True, eq=False)
class Argument:
    """One claim of a source. `expected` is only recorded; it has no part in reaching the verdict."""

    id: str
    source: str
    statement: str
    expected: Verdict
    given: tuple[str, ...] = ()
    uses: tuple[Argument, ...] = ()
    steps: tuple[Scalar, ...] = ()
    facts: tuple[str, ...] = ()
    experiments: tuple[Experiment, ...] = ()
    counterexample: FailsAt | None = None
    kind: str | None = None
    correction: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def parts(self) -> list[Part]:
        """Everything that must be checked, with what the claims that this one uses need."""
        stored = self.counterexample
        return [
            *(part for used in self.uses for part in used.parts),
            *self.experiments,
            *self.steps,
            *filter(None, [stored, stored.search] if stored else []),
        ]


def check_part(part: Part, examples: int) -> Result:
    return run(part, examples) if isinstance(part, Experiment) else part.check()


class Referee:
    """Judges arguments. A part that several of them share is checked once, unless it is `checked` already."""

    def __init__(self, examples: int = EXAMPLES, checked: Iterable[tuple[Part, Result]] = ()) -> None:
        self.examples = examples
        self._parts = dict(checked)
        self._arguments: dict[Argument, Result] = {}

    def check(self, argument: Argument) -> Result:
        if argument not in self._arguments:
            self._arguments[argument] = replace(
                self._judge(argument),
                id=argument.id,
                source=argument.source,
                statement=tidy_prose(argument.statement),
                given=tuple(map(tidy, argument.given)),
                expected=argument.expected,
                kind=argument.kind,
                correction=argument.correction and tidy_prose(argument.correction),
                notes=tuple(map(tidy_prose, argument.notes)),
            )
        return self._arguments[argument]

    def _part(self, part: Part) -> Result:
        if part not in self._parts:
            self._parts[part] = check_part(part, self.examples)
        return self._parts[part]

    def _judge(self, argument: Argument) -> Result:
        earlier = [self.check(used) for used in argument.uses]
        scalar = [(step.text, self._part(step)) for step in argument.steps]
        runs = [(experiment.text, self._part(experiment)) for experiment in argument.experiments]
        stored = argument.counterexample
        refutation = self._part(stored) if stored else None
        refutations = [("The stored counterexample breaks this.", refutation)] if refutation else []
        if stored and stored.search:
            found = self._part(stored.search)
            refutations.append((f"{stored.search.text} With no hint, the checker {_outcome(found)}.", found))

        checked = [
            *(_cited(result) for result in earlier),
            *(_shown(text, result, Verdict.REFUTED) for text, result in refutations),
            *(_shown(text, result, Verdict.PROVED) for text, result in scalar),
            *(_shown(f"{text}: {result.evidence}.", result, Verdict.TESTED) for text, result in runs),
        ]
        steps = tuple(step for step, _ in checked)
        # A claim carries what its lemmas assume.
        facts = tuple(dict.fromkeys([*argument.facts, *(fact for used in earlier for fact in used.facts)]))
        if failed := tuple(step for step, sound in checked if not sound):
            evidence = f"{len(failed)} of {counted(len(steps), 'step')} did not check"
            return Result(Verdict.UNKNOWN, "", evidence=evidence, steps=steps, facts=facts, open_goals=failed)
        if refutation:
            return replace(refutation, steps=steps, facts=facts)

        cases = sum(result.cases or 0 for _, result in runs)
        sizes = {"lemma": len(earlier), "step": len(scalar), "fact": len(facts), "case": cases}
        evidence = ", ".join(counted(size, noun) for noun, size in sizes.items() if size)
        if not facts and not runs:
            parts = [(used.id or "", used) for used in earlier] + scalar
            return replace(all_of(argument.statement, parts), steps=steps, evidence=evidence)
        return Result(
            Verdict.DERIVED if scalar or earlier else Verdict.TESTED if runs else Verdict.UNKNOWN,
            "",
            evidence=evidence,
            steps=steps,
            facts=facts,
            cases=cases or None,
            closest=runs[0][1].closest if runs else None,
        )


def _cited(result: Result) -> tuple[Step, bool]:
    sound = result.verdict in (Verdict.PROVED, Verdict.DERIVED)
    return Step(f"Use {result.id}, which is {result.verdict}."), sound


def _outcome(result: Result) -> str:
    return f"finds it {result.verdict}" + (f" at {_quoted(result.witness)}" if result.witness else "")


def _quoted(witness: Witness) -> str:
    return ", ".join(f"`{name} = {value}`" for name, value in witness.items())


def _shown(text: str, result: Result, needed: Verdict) -> tuple[Step, bool]:
    """`result` as a step, and whether it has the verdict that the argument needs."""
    text, sound = tidy_prose(text), result.verdict == needed
    if not sound:
        text = f"{text} NOT SHOWN: the checker {_outcome(result)}."
    # A scalar step's own proof would bury the argument, so only its method is kept.
    if result.verdict == Verdict.PROVED:
        inner: tuple[Step, ...] = (Step(f"Proved: {result.evidence}."),)
    else:
        inner = result.open_goals or result.steps
    if "`" in result.statement:  # a limit or a unique root, which is a sentence and not a formula
        return Step(f"{text} That is, {result.statement}.", None, result.given, inner), sound
    return Step(text, None if result.cases else result.statement, result.given, inner), sound
