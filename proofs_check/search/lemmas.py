"""Fits claims that are already proved to a new goal."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from proofs_check.core.claims import lower
from proofs_check.core.goals import Goal, Rejected, gap, put
from proofs_check.core.replay import Proof, subgoals
from proofs_check.core.rules import Arithmetic, Lemma, Sum
from proofs_check.core.terms import add, sub, substitute
from proofs_check.search.algebra import atoms, parts, solve
from proofs_check.search.plans import Plan
from proofs_check.search.samples import plausible
from theory.language.tree import Term, variable

_MAX_INSTANCES = 6


class Use(NamedTuple):
    """A proved claim, and what the user says that its variables stand for, if anything."""

    name: str
    proofs: Sequence[Proof]
    values: Mapping[str, Term]


def suggestions(goal: Goal, uses: Sequence[Use]) -> list[Plan]:
    """Add each instance whose hypotheses seem to hold. Then finish by arithmetic, or go on searching."""
    rules: list[Lemma] = []
    for use in uses:
        for lemma in (proof.goal for proof in use.proofs):
            given = [{x: lower(value, []) for x, value in use.values.items()}]
            fitting = {
                put(lemma.claim, values): rule
                for values in (given if use.values else _matches(lemma, goal))
                if _fits(rule := Lemma(lemma, tuple(sorted(values.items())), use.name), goal)
            }
            rules += list(fitting.values())[:_MAX_INSTANCES]
    if not rules:
        return []
    # Often the goal is just the lemmas added up, and whatever is over is easy.
    facts = [gap(put(rule.lemma.claim, dict(rule.values))) for rule in rules]
    known = [f for f, op in sorted(facts, key=lambda fact: fact[1] == ">") if op in (">", ">=")]
    rest = sub(gap(goal.claim)[0], add(*known))
    sums: list[Plan] = [(*rules, Sum(parts)) for parts in ((*known, rest), (rest, *known))] if known else []
    return [(*rules, Arithmetic()), (*rules, Arithmetic(expanded=True)), *sums, tuple(rules)]


def _fits(rule: Lemma, goal: Goal) -> bool:
    with suppress(Rejected):
        return all(map(plausible, subgoals(rule, goal)[1:-1]))
    return False


def _matches(lemma: Goal, goal: Goal) -> Iterator[dict[str, Term]]:
    """The same names, and then values that turn a side or an atom of the lemma into a part of the goal."""
    yield {}
    left, _, right = lemma.claim
    targets = [part for part in parts(goal) if part.args and part.variables]
    for pattern in (left, right, *atoms(left), *atoms(right)):
        for target in (t for t in targets if t.op == pattern.op):
            values: dict[str, Term] = {}
            if _unify(pattern, target, values):
                yield values
            elif (
                pattern in atoms(pattern)
                and len(pattern.variables) == 1
                and pattern.args[1:] == target.args[1:]
            ):
                (x,) = pattern.variables
                # The lemma's variable is renamed first, since the goal may use the same name.
                equation = sub(substitute(pattern.args[0], {x: variable("?")}), target.args[0])
                yield from ({x: zero} for zero in solve(equation, "?"))


def _unify(pattern: Term, target: Term, values: dict[str, Term]) -> bool:
    if pattern.op == "var":
        return values.setdefault(pattern.name, target) == target
    if not pattern.args or (pattern.op, len(pattern.args)) != (target.op, len(target.args)):
        return pattern == target
    return all(_unify(p, t, values) for p, t in zip(pattern.args, target.args, strict=True))
