"""Checks a whole proof."""

from collections.abc import Callable
from typing import NamedTuple

from proofs_check.core import calculus, rules, work
from proofs_check.core.goals import Goal, require

_RULES = (
    rules.Arithmetic,
    rules.Balls,
    rules.Cases,
    rules.Compare,
    rules.Eliminate,
    rules.Factor,
    rules.IntegerCases,
    rules.Lemma,
    rules.Let,
    rules.Restate,
    rules.Sum,
    calculus.Concave,
    calculus.Monotone,
)


class Proof(NamedTuple):
    """A rule for a goal, and a proof of each subgoal."""

    goal: Goal
    rule: rules.Rule
    parts: tuple["Proof", ...] = ()


Prover = Callable[[Goal], Proof | None]
"""Anything that proposes proofs. It is not trusted."""


@work.remembered
def subgoals(rule: rules.Rule, goal: Goal) -> tuple[Goal, ...]:
    require(type(rule) in _RULES, "not a rule of the core")
    work.spend(100)
    return tuple(dict.fromkeys(rule.subgoals(goal)))


def replay(goal: Goal, proof: Proof) -> None:
    """Return only if `proof` shows `goal` to be valid."""
    # A lemma's proof may be a part of many others. Checking it each time would take exponentially long.
    passed: dict[int, Proof] = {}

    def visit(goal: Goal, proof: Proof) -> None:
        require(proof.goal == goal, "the proof is of another goal")
        if id(proof) not in passed:
            left = subgoals(proof.rule, goal)
            require(len(left) == len(proof.parts), "a subgoal has no proof")
            for subgoal, part in zip(left, proof.parts, strict=True):
                visit(subgoal, part)
            passed[id(proof)] = proof

    visit(goal, proof)


def establish(goal: Goal, prover: Prover) -> Proof:
    """A replayed proof of `goal`. Raises `Rejected` if the prover has none."""
    proof = prover(goal)
    require(proof, "no proof was found")
    assert proof is not None
    replay(goal, proof)
    return proof
