"""The rules that rest on the mean-value theorem. Each moves one variable and holds the others still."""

from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from proofs_check.core.goals import Goal, defined, gap, put, require
from proofs_check.core.limits import approach, limit
from proofs_check.core.rules import sides
from proofs_check.core.terms import ZERO, derivative, is_analytic, is_root, mul, substitute
from theory.language.tree import Relation, Term, number, variable


class End(NamedTuple):
    """An end of an interval. An open end is only approached, and one with no point is infinite."""

    point: Term | None
    open: bool = False


def _within(t: Term, end: End, side: int, strictly: bool) -> list[Relation]:
    """t is above the end (side 1) or below it (side -1)."""
    op = (">" if side == 1 else "<") + ("" if strictly or end.open else "=")
    return [] if end.point is None else [Relation(t, op, end.point)]


def regular(goal: Goal, f: Term, x: str, low: End, high: End, kept: tuple[Relation, ...]) -> list[Goal]:
    """Goals that make f continuous in x up to each closed end, and smooth strictly between the ends.

    The `kept` relations hold there too. A new variable t runs over the interval, since x may be an end.
    """
    require(is_analytic(f, x), "the function may have a kink")
    names = goal.variables.union(goal.integers, f.variables, *(r.variables for r in kept))
    names = names.union(*(end.point.variables for end in (low, high) if end.point))
    t = variable(next(name for n in count(1) if (name := f"{x}_{n}") not in names))
    closed, inside = (
        goal.asking(goal.claim, *_within(t, low, 1, strictly), *_within(t, high, -1, strictly))
        for strictly in (False, True)
    )
    moved = [put(relation, {x: t}) for relation in kept]
    bases = [substitute(part.args[0], {x: t}) for part in f.walk() if is_root(part) and x in part.variables]
    return [
        *defined(closed, f, at={x: t}),
        *(inside.asking(Relation(base, ">", ZERO)) for base in bases),
        *defined(inside, *sides(*kept), at={x: t}),
        *map(inside.asking, moved),
    ]


def _at_end(goal: Goal, x: str, end: End, side: int, strictly: bool) -> list[Goal]:
    """Goals that put x on `side` of the end, and make the claim hold at that end, or in the limit.

    If `strictly`, x is not the end itself, and the two sides may be equal there.
    """
    f, op = gap(goal.claim)
    require(op in (">", ">="), "not an inequality")
    require(end.point is None or x not in end.point.variables, "the end moves with the variable")
    require(end.point is not None or end.open, "an infinite end is open")
    placed = [*defined(goal, end.point or ZERO), *map(goal.asking, _within(variable(x), end, side, strictly))]
    if end.point is not None and not end.open:
        value: Term | int = substitute(f, {x: end.point})
    else:
        value = limit(approach(f, x, end.point, side, _fixed(goal, x)), _fixed(goal, x))
    if isinstance(value, int):
        require(value == 1, "the function falls without bound")
        return placed
    return [*placed, goal.asking(Relation(value, ">=" if strictly else op, ZERO))]


def _fixed(goal: Goal, x: str) -> tuple[Relation, ...]:
    """The premises that stay true however x moves."""
    return tuple(relation for relation in goal.premises if x not in relation.variables)


def _everywhere(goal: Goal, x: str, claim: Relation, *where: Relation) -> Goal:
    """A goal in which x stands for any point of the interval, and so is no longer an integer."""
    return Goal(tuple(dict.fromkeys((*_fixed(goal, x), *where))), claim, goal.integers - {x})


@dataclass(frozen=True)
class Monotone:
    """The claim holds at `end`, and the gap between its sides grows from there to x.

    x is above the end (`side` 1) or below it (-1). The `kept` relations are shown to hold on the way,
    and may then be used to find the sign of the slope. With `strictly`, that slope is never 0.
    """

    x: str
    end: End
    side: int
    kept: tuple[Relation, ...] = ()
    strictly: bool = False

    def subgoals(self, goal: Goal) -> list[Goal]:
        require(self.side in (1, -1), "a side is 1 or -1")
        f, here = gap(goal.claim)[0], End(variable(self.x))
        low, high = (self.end, here)[:: self.side]
        growth = Relation(mul(number(self.side), derivative(f, self.x)), ">" if self.strictly else ">=", ZERO)
        inside = _within(variable(self.x), self.end, self.side, True)
        return [
            *regular(goal, f, self.x, low, high, self.kept),
            *_at_end(goal, self.x, self.end, self.side, self.strictly),
            _everywhere(goal, self.x, growth, *self.kept, *inside),
        ]


@dataclass(frozen=True)
class Concave:
    """The claim holds at both ends, and the gap between its sides is concave. The rest is as in Monotone."""

    x: str
    low: End
    high: End
    kept: tuple[Relation, ...] = ()
    strictly: bool = False

    def subgoals(self, goal: Goal) -> list[Goal]:
        f, x = gap(goal.claim)[0], variable(self.x)
        bend = Relation(derivative(derivative(f, self.x), self.x), "<" if self.strictly else "<=", ZERO)
        inside = _within(x, self.low, 1, True) + _within(x, self.high, -1, True)
        return [
            *regular(goal, f, self.x, self.low, self.high, self.kept),
            *_at_end(goal, self.x, self.low, 1, self.strictly),
            *_at_end(goal, self.x, self.high, -1, self.strictly),
            _everywhere(goal, self.x, bend, *self.kept, *inside),
        ]
