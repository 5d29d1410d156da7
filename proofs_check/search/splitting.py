"""Tactics that split a goal, or turn it round."""

from collections.abc import Iterator
from itertools import combinations

from proofs_check.core.balls import enclose
from proofs_check.core.field import Field
from proofs_check.core.goals import FALSE, Goal, gap, negation
from proofs_check.core.rules import Arithmetic, Cases, IntegerCases, Lemma, Restate, Sum
from proofs_check.core.terms import ZERO, mul, sub
from proofs_check.search.algebra import atoms, collect
from proofs_check.search.plans import Plan, bounds, is_inequality
from proofs_check.search.samples import fraction, plausible, possibly, samples, signs
from theory.language.tree import Relation, variable


def integers(goal: Goal) -> Iterator[Plan]:
    """Cut away a place between two integers where the claim fails."""
    names = [variable(x) for x in sorted(goal.integers & goal.variables)]
    relaxed, (f, op) = goal._replace(integers=frozenset()), gap(goal.claim)
    failing = [s for s in samples(relaxed) if not possibly(enclose(f, s.point), op)] if names else []
    for term in (*names, *(sub(a, b) for a, b in combinations(names, 2))):
        found = [v for sample in failing if not (v := enclose(term, sample.point)).contains_integer()]
        cuts = sorted({int(fraction(value) // 1) for value in found}, key=abs)
        if 0 < len(cuts) <= 8 or (cuts and len(names) == 1):
            yield (IntegerCases(term, cuts[0]),)
    for name in names:
        low, high = bounds(goal, name.name, 1), bounds(goal, name.name, -1)
        for edge in (low, high):
            if len(edge) == 1 and edge[0].op == "num" and edge[0].value % 1:
                yield (IntegerCases(name, int(edge[0].value // 1)),)


def summands(goal: Goal) -> Iterator[Plan]:
    """Group the terms by the powers of one unknown, if no group is then negative."""
    f, op = gap(goal.claim)
    for unknown in Field([f]).unknowns if is_inequality(goal) and len(f.variables) > 1 else ():
        parts = [mul(*group) for group in collect(f, unknown.__eq__)]
        if len(parts) > 1 and all(-1 not in signs(part, goal) for part in parts):
            parts.sort(key=lambda part: 0 not in signs(part, goal))
            if op == ">=" or signs(parts[-1], goal) == {1}:
                yield (Sum(tuple(parts)),)
                return


def contradictions(goal: Goal) -> Iterator[Plan]:
    """No point was found to meet the hypotheses, so prove that one of them is false."""
    for hypothesis in sorted(goal.given, key=lambda r: -r.left.size - r.right.size):
        lemma = Goal(tuple(r for r in goal.given if r != hypothesis), negation(hypothesis), goal.integers)
        if samples(lemma) or not lemma.given:
            yield Lemma(lemma, ()), Arithmetic()
    yield from integers(goal)


def others(goal: Goal) -> Iterator[Plan]:
    """The last resorts."""
    f, op = gap(goal.claim)
    if op == "==":
        yield Restate((*goal.given, Relation(f, ">=", ZERO), Relation(f, "<=", ZERO))), Arithmetic()
    elif op == "!=":
        for way in (">", "<"):
            yield Restate((*goal.given, Relation(f, way, ZERO))), Arithmetic()
    for x in sorted(f.variables):
        # A boundary on its own, since a function may be smooth or strictly monotone only inside.
        for side, way in ((1, "<="), (-1, ">=")):
            for edge in bounds(goal, x, side):
                if signs(sub(variable(x), edge), goal) == {0, side}:
                    yield (Cases(Relation(variable(x), way, edge)),)
        if signs(variable(x), goal) >= {1, -1}:
            yield (Cases(Relation(variable(x), ">=", ZERO)),)
    if is_inequality(goal) and goal.claim != FALSE:
        for hypothesis in goal.given:
            if atoms(gap(hypothesis)[0]):
                rest = (*(r for r in goal.given if r != hypothesis), negation(goal.claim))
                lemma = Goal(rest, negation(hypothesis), goal.integers)
                if plausible(lemma):
                    yield Cases(goal.claim), Lemma(lemma, ()), Arithmetic()
