"""Decides a claim: first whether it says anything, then whether it has a value, then whether it is true."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from proofs_check.core import verdicts, work
from proofs_check.core.claims import Claim, Requirement, lower
from proofs_check.core.goals import FALSE, Goal, Rejected, domain, require, unconditional
from proofs_check.core.points import Point, Witness
from proofs_check.core.replay import Proof
from proofs_check.core.terms import ONE, ZERO
from proofs_check.evidence import describe
from proofs_check.reading import echo
from proofs_check.results import Result, Step, Verdict
from proofs_check.search.counterexample import Hunt
from proofs_check.search.lemmas import Use, suggestions
from proofs_check.search.prover import Prover
from theory.language.parser import Definition, parse_term
from theory.language.tree import Relation, Term, number, variable

DEFAULT_WORK = 3_200_000
_REACHES = (0, 3, 6, 9, 12, 16, 22, 30)
_ROOT = {"root": Definition(("f", "a", "b"), Term("root", *map(variable, "fab")))}


def decide(claim: Claim, units: float = DEFAULT_WORK) -> Result:
    """The verdict that `units` of work can reach. It is the same on every run."""
    with work.session():
        return Decision(claim).within(units)


def refute_at(claim: Claim, witness: Mapping[str, str]) -> Result:
    """Re-evaluate a stored counterexample. A value is a formula, or `root(f, low, high)`."""
    with work.session(), work.allowance(DEFAULT_WORK):
        prover = Decision(claim).persistent
        for link in range(len(claim.statement)):
            with suppress(Rejected):
                return verdicts.refuted(
                    claim, {x: _stored(text) for x, text in witness.items()}, link, prover
                )
    return unknown(claim, "the stored point was not confirmed as a counterexample")


def _stored(text: str) -> Term:
    written = parse_term(text, _ROOT)
    found: list[Requirement] = []
    parts = [lower(part, found) for part in (written.args if written.op == "root" else [written])]
    # The core sees only what is left after cancelling, so 0/0 must not reach it as 0.
    kept = {condition for part in parts for condition in domain(part)}
    require(
        all(r.condition in kept or not r.condition.goals(Goal((), FALSE)) for r in found), "it has no value"
    )
    return Term("root", *parts) if written.op == "root" else parts[0]


def unknown(claim: Claim, evidence: str, *left: Step) -> Result:
    return Result(Verdict.UNKNOWN, **echo(claim), evidence=evidence, open_goals=left)


class Decision:
    """The state of the search on one claim."""

    def __init__(self, claim: Claim, uses: Sequence[Use] = ()) -> None:
        self.claim, self.uses = claim, uses
        self.prover = Prover()
        self.example: Witness | None = None
        self.counterexample: tuple[Witness, int] | None = None
        self.hunts: dict[Goal, Hunt] = {}

    def within(self, units: float) -> Result:
        result = None
        with work.allowance(units), suppress(Rejected):
            result = self._decide(units)
        result = result or self._unknown()
        if result.verdict == Verdict.REFUTED and result.evidence.startswith("the sides are equal"):
            with work.allowance(units / 2), suppress(Rejected):
                result = self._only_at_equality(result, units / 2)
        return result

    def persistent(self, goal: Goal) -> Proof | None:
        """A prover for the core to call on small goals."""
        return next(filter(None, (self.prover.prove(goal, reach) for reach in _REACHES[:4])), None)

    def _decide(self, units: float) -> Result | None:
        claim = self.claim
        self.prover.proofs |= {proof.goal: proof for use in self.uses for proof in use.proofs}
        for goal in claim.domain_goals + claim.goals if self.uses else ():
            self.prover.suggested[goal] = suggestions(goal, self.uses)
        for reach in _REACHES:
            # Easy claims fall to the quick hunt or a short proof. Only the rest pay for a thorough hunt.
            hunt = {0: Hunt.quick, 9: Hunt.thorough}.get(reach)
            if hunt:
                with work.allowance(units / 4):
                    self.example = self.example if self.example is not None else self.find_example(hunt)
                with work.allowance(units / 3):
                    if result := self._undefined(claim, hunt) or self._refuted(hunt):
                        return result
            with work.allowance(units / 6 if reach < 9 else units):
                if self.example is None:
                    if result := self._vacuous(reach):
                        return result
                elif all(self.prover.prove(goal, reach) for goal in claim.domain_goals + claim.goals):
                    return verdicts.proved(claim, self.example, self.persistent)
        return None

    def _witnesses(self, goal: Goal, hunt: Callable[[Hunt], Iterator[Witness]]) -> Iterator[Witness]:
        if goal not in self.hunts:
            self.hunts[goal] = Hunt(goal, self.claim.variables)
        return islice(hunt(self.hunts[goal]), 8)

    def find_example(self, hunt: Callable[[Hunt], Iterator[Witness]]) -> Witness | None:
        for witness in self._witnesses(self.claim.context.asking(Relation(ZERO, ">", ONE)), hunt):
            with suppress(Rejected):
                Point(self.claim, witness, self.persistent)
                return witness
        return None

    def _undefined(self, claim: Claim, hunt: Callable[[Hunt], Iterator[Witness]]) -> Result | None:
        for index, requirement in enumerate(claim.conclusion.requirements):
            for goal in requirement.condition.goals(claim.context):
                if requirement.decisive is not None and not self.prover.prove(goal, 0):
                    for witness in self._witnesses(_fractional(goal, requirement.condition.exponent), hunt):
                        with suppress(Rejected):
                            return verdicts.undefined(claim, witness, index, self.persistent)
        return None

    def _refuted(self, hunt: Callable[[Hunt], Iterator[Witness]]) -> Result | None:
        # A point must give a value to every term as written, even one that cancels.
        needs = unconditional(r.condition for r in self.claim.conclusion.requirements)
        for link, goal in enumerate(self.claim.goals):
            if goal in self.prover.proofs:
                continue
            for witness in self._witnesses(goal.asking(goal.claim, *needs), hunt):
                with suppress(Rejected):
                    result = verdicts.refuted(self.claim, witness, link, self.persistent)
                    self.counterexample = witness, link
                    return result
        return None

    def _vacuous(self, reach: int) -> Result | None:
        claim = self.claim

        def contradictory(places: list[int]) -> bool:
            few = Claim((), tuple(claim.given[i] for i in places), claim.integers)
            return all(self.prover.prove(goal, reach) for goal in (*few.smooth, few.context))

        culprits = list(range(len(claim.given)))
        if not contradictory(culprits):
            return None
        for place in list(culprits):
            if contradictory(fewer := [i for i in culprits if i != place]):
                culprits = fewer
        for place in culprits:
            # If the others leave a hypothesis with no value at all, that is the thing to report.
            alone = Claim(
                claim.given[place], tuple(claim.given[i] for i in culprits if i != place), claim.integers
            )
            needs = unconditional(r.condition for r in alone.conclusion.requirements)
            if needs and self.prover.prove(alone.context.asking(FALSE, *needs), reach):
                others = claim.given[:place] + claim.given[place + 1 :]
                if result := self._undefined(replace(alone, given=others), Hunt.quick):
                    return replace(result, **echo(claim), evidence=f"in a hypothesis, {result.evidence}")
        return verdicts.vacuous(claim, culprits, self.persistent)

    def _only_at_equality(self, result: Result, units: float) -> Result:
        """The sides were equal at the witness. Find out whether the claim would hold if it allowed that."""
        relaxed = {"<": "<=", ">": ">="}
        weak = tuple(r._replace(op=relaxed.get(r.op, r.op)) for r in self.claim.statement)
        if weak == self.claim.statement:
            return result
        other = Decision(replace(self.claim, statement=weak))
        outcome = other._decide(units)
        if other.counterexample:
            return verdicts.refuted(self.claim, *other.counterexample, self.persistent)
        if outcome and outcome.verdict == Verdict.PROVED:
            note = f"With equality allowed, `{outcome.statement}` is proved."
            return replace(result, evidence=f"fails only at equality: {result.evidence}", notes=(note,))
        return result

    def _unknown(self) -> Result:
        claim = self.claim
        if self.example is None:
            evidence = "found neither a point that meets the hypotheses nor a contradiction among them"
            return unknown(claim, evidence, describe.open_goal(claim.context, "Can the hypotheses hold?"))
        left = []
        for reason, goals in (
            ("Needed for every term to have a value", claim.domain_goals),
            ("Left to prove", claim.goals),
        ):
            left += [
                describe.open_goal(self.prover.left_over(g), reason)
                for g in goals
                if g not in self.prover.proofs
            ]
        evidence = "no counterexample by sampling, descent or Z3, and no proof by algebra, bounds or calculus"
        return unknown(claim, evidence, *left)


def _fractional(goal: Goal, exponent: Term | None) -> Goal:
    """A negative base matters only under an exponent that is not whole, so look where it is not."""
    if exponent is None or not exponent.variables:
        return goal
    return goal.asking(goal.claim, *(Relation(exponent, "!=", number(n)) for n in range(-3, 11)))
