"""What a tactic proposes, and the pieces that several tactics build their proposals from."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from proofs_check.core import work
from proofs_check.core.balls import enclose
from proofs_check.core.goals import Goal, gap
from proofs_check.core.rules import Rule
from proofs_check.core.terms import ZERO, sub
from proofs_check.search.algebra import boundaries
from proofs_check.search.samples import fraction, signs, values
from theory.language.tree import Relation, Term, variable

Plan = tuple[Rule, ...]
"""Rules to apply in turn, each to the last subgoal of the one before."""


class Offer(NamedTuple):
    """A plan, and a guess at how hard the goals that it leaves are."""

    cost: float
    plan: Plan
    then: Callable[[Goal], Iterable["Offer"]] | None = None
    """After a split: how to go on in each case."""
    hints: tuple[tuple[Term, Plan], ...] = ()
    """How to find the signs of terms that the plan leaves."""


@work.remembered
def bounds(goal: Goal, x: str, side: int) -> list[Term]:
    """The lower (side 1) or upper (side -1) bounds on x that are the nearest at some sample."""
    edges = [z for z in boundaries(goal, x) if -side not in signs(sub(variable(x), z), goal)]
    edges.sort(key=lambda z: z.size)
    nearest = set()
    for row in zip(*(values(edge, goal) for edge in edges), strict=True):
        best = None
        for i, value in enumerate(row):
            if value.is_finite() and (best is None or side * (value - row[best]) > 0):
                best = i
        nearest.add(best)
    return [edge for i, edge in enumerate(edges) if i in nearest]


def constant_bound(goal: Goal, x: str, side: int) -> Fraction | None:
    """A rational number at or just beyond the nearest constant bound on x."""
    edges = [
        z for z in boundaries(goal, x) if not z.variables and -side not in signs(sub(variable(x), z), goal)
    ]
    ends = [
        z.value if z.op == "num" else Fraction(side * (fraction(side * value) * 10**6 // 1 - 1), 10**6)
        for z in edges
        if (value := enclose(z, {})).abs_upper() < 1e300
    ]
    return max(ends, key=lambda end: side * end, default=None)


def is_inequality(goal: Goal) -> bool:
    return gap(goal.claim)[1] in (">", ">=")


def at_most_zero(term: Term) -> Relation:
    """The test whose *second* case, where a plan goes on, has `term` positive."""
    return Relation(term, "<=", ZERO)
