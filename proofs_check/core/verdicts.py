"""The verdicts on relations. Each function raises `Rejected` unless its evidence holds."""

from collections.abc import Iterable

from proofs_check.core.claims import Claim
from proofs_check.core.goals import negation
from proofs_check.core.points import Point, Witness
from proofs_check.core.replay import Prover, establish
from proofs_check.evidence import describe
from proofs_check.results import Result, Step, Verdict


def proved(claim: Claim, example: Witness, prover: Prover) -> Result:
    """The hypotheses hold at `example`, and wherever they hold the statement has a value and is true."""
    Point(claim, example, prover)
    domain = [establish(goal, prover) for goal in claim.domain_goals]
    links = [establish(goal, prover) for goal in claim.goals]
    return Result(Verdict.PROVED, **describe.proof(claim, example, domain, links))


def refuted(claim: Claim, witness: Witness, link: int, prover: Prover) -> Result:
    """At `witness` the hypotheses hold and the statement has a value, but one of its links is false."""
    point = Point(claim, witness, prover)
    point.meets(claim.conclusion.requirements)
    point.satisfies(negation(claim.conclusion.relations[link]))
    return Result(Verdict.REFUTED, **describe.counterexample(claim, witness, link, point))


def undefined(claim: Claim, witness: Witness, index: int, prover: Prover) -> Result:
    """At `witness` the hypotheses hold, but the term of one requirement has no value."""
    point = Point(claim, witness, prover)
    requirement = claim.conclusion.requirements[index]
    point.meets(claim.conclusion.requirements[:index])
    point.violates(requirement)
    return Result(Verdict.UNDEFINED, **describe.undefined(claim, witness, requirement))


def vacuous(claim: Claim, culprits: Iterable[int], prover: Prover) -> Result:
    """The hypotheses at these places contradict each other."""
    few = Claim((), tuple(claim.given[i] for i in culprits), claim.integers)
    proofs = [establish(goal, prover) for goal in (*few.smooth, few.context)]
    return Result(Verdict.VACUOUS, **describe.contradiction(claim, few, proofs[-1]))


def all_of(statement: str, parts: Iterable[tuple[str, Result]]) -> Result:
    """Proved if there are parts and every one is proved, and otherwise unknown. Each has a line of text.

    `statement` is only a name for all the parts together. Nothing checks that it follows from them.
    """
    parts = list(parts)
    steps = [(Step(text, part.statement, part.given, part.steps), part) for text, part in parts]
    left = tuple(step for step, part in steps if part.verdict != Verdict.PROVED)
    if left or not parts:
        return Result(
            Verdict.UNKNOWN, statement, evidence=f"{len(left)} steps are not proved", open_goals=left
        )
    evidence = f"{len(parts)} steps, each proved" if len(parts) > 1 else parts[0][1].evidence
    return Result(Verdict.PROVED, statement, evidence=evidence, steps=tuple(step for step, _ in steps))
