"""The rules of proof that need no calculus. If all of a rule's subgoals are valid, so is its goal.

A claim's *gap* is its greater side less its smaller, so that the claim compares the gap with 0.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from proofs_check.core.arithmetic import QUICK, Clause, contradictory
from proofs_check.core.balls import covers
from proofs_check.core.goals import Goal, defined, gap, negation, put, require
from proofs_check.core.laws import Law
from proofs_check.core.normal import expand, normal
from proofs_check.core.terms import ONE, ZERO, add, exp, is_integer, log, mul, power, sub
from theory.language.tree import Relation, Term, number, variable


class Rule(Protocol):
    def subgoals(self, goal: Goal) -> list[Goal]:
        """What is left to prove. Raises `Rejected` if the rule does not apply."""


def sides(*relations: Relation) -> list[Term]:
    return [side for left, _, right in relations for side in (left, right)]


def _require_equal(goal: Goal, left: Term, right: Term) -> None:
    require(normal(sub(left, right), goal.premises) == ZERO, "the two forms are not the same")


@dataclass(frozen=True)
class Arithmetic:
    """The claim follows from the hypotheses and `laws` by polynomial reasoning."""

    laws: tuple[Law, ...] = ()
    expanded: bool = False
    effort: int = QUICK
    seed: int = 0

    def clauses(self, goal: Goal) -> tuple[Clause, ...]:
        require(all(type(law) is Law for law in self.laws), "not a law of the core")
        clauses: list[Clause] = [(r,) for r in (*goal.premises, negation(goal.claim))]
        clauses += [clause for law in self.laws for clause in law.clauses()]
        if not self.expanded:
            return tuple(clauses)
        known = goal.premises
        return tuple(
            tuple(Relation(expand(a, known), op, expand(b, known)) for a, op, b in c) for c in clauses
        )

    def subgoals(self, goal: Goal) -> list[Goal]:
        if goal.claim not in goal.premises:
            require(contradictory(self.clauses(goal), self.effort, self.seed), "Z3 did not confirm it")
        return defined(goal, *(term for law in self.laws for term in law.terms))


@dataclass(frozen=True)
class Balls:
    """The variables lie in `box`, on which ball arithmetic settles the claim."""

    box: tuple[tuple[str, Fraction, Fraction], ...] = ()
    pieces: int = 1

    def subgoals(self, goal: Goal) -> list[Goal]:
        require(covers(goal, {x: (low, high) for x, low, high in self.box}, self.pieces), "the balls overlap")
        ends = [(x, op, end) for x, low, high in self.box for op, end in ((">=", low), ("<=", high))]
        return [goal.asking(Relation(variable(x), op, number(end))) for x, op, end in ends]


@dataclass(frozen=True)
class Cases:
    """Either `test` is true or it is false."""

    test: Relation

    def subgoals(self, goal: Goal) -> list[Goal]:
        cases = [goal.asking(goal.claim, case) for case in (self.test, negation(self.test))]
        return defined(goal, *sides(self.test)) + cases


@dataclass(frozen=True)
class IntegerCases:
    """No integer lies between `cut` and `cut` + 1."""

    term: Term
    cut: int

    def subgoals(self, goal: Goal) -> list[Goal]:
        below = number(self.cut)
        require(all(is_integer(t, goal.integers) for t in (self.term, below)), "not known to be an integer")
        cases = Relation(self.term, "<=", below), Relation(self.term, ">=", add(below, ONE))
        return [goal.asking(goal.claim, case) for case in cases]


@dataclass(frozen=True)
class Restate:
    """Other hypotheses, each of which follows from the present ones, are enough."""

    given: tuple[Relation, ...]

    def subgoals(self, goal: Goal) -> list[Goal]:
        new = [relation for relation in self.given if relation not in goal.premises]
        return [*defined(goal, *sides(*new)), *map(goal.asking, new), goal._replace(given=self.given)]


@dataclass(frozen=True)
class Let:
    """A new name for a term."""

    name: str
    value: Term

    def subgoals(self, goal: Goal) -> list[Goal]:
        require(self.name not in goal.variables | goal.integers | self.value.variables, "the name is in use")
        return [
            *defined(goal, self.value),
            goal.asking(goal.claim, Relation(variable(self.name), "==", self.value)),
        ]


@dataclass(frozen=True)
class Eliminate:
    """A variable equals `value`, which takes its place."""

    name: str
    value: Term

    def subgoals(self, goal: Goal) -> list[Goal]:
        values = {self.name: self.value}
        rest = Goal(tuple(put(r, values) for r in goal.premises), put(goal.claim, values), goal.integers)
        return [
            *defined(goal, self.value),
            goal.asking(Relation(variable(self.name), "==", self.value)),
            rest,
        ]


@dataclass(frozen=True)
class Factor:
    """The gap is `factor` * `rest`. The claim holds of both, or for an equation, of `rest`."""

    factor: Term
    rest: Term

    def subgoals(self, goal: Goal) -> list[Goal]:
        f, op = gap(goal.claim)
        _require_equal(goal, f, mul(self.factor, self.rest))
        signs = [] if op == "==" or self.factor == ONE else [goal.asking(Relation(self.factor, op, ZERO))]
        return [*defined(goal, self.factor, self.rest), *signs, goal.asking(Relation(self.rest, op, ZERO))]


@dataclass(frozen=True)
class Sum:
    """The gap is a sum. The claim holds of its last part, and no other part is negative."""

    parts: tuple[Term, ...]

    def subgoals(self, goal: Goal) -> list[Goal]:
        f, op = gap(goal.claim)
        require(self.parts and op in (">", ">="), "not an inequality")
        _require_equal(goal, f, add(*self.parts))
        signs = [Relation(part, ">=", ZERO) for part in self.parts[:-1]] + [
            Relation(self.parts[-1], op, ZERO)
        ]
        return [*defined(goal, *self.parts), *map(goal.asking, signs)]


@dataclass(frozen=True)
class Compare:
    """The claim compares `left` with `right`, and a strictly increasing function keeps their order."""

    left: Term
    right: Term
    function: str | int
    """"exp", "log", or the exponent of a power."""

    def subgoals(self, goal: Goal) -> list[Goal]:
        f, op = gap(goal.claim)
        pair = self.left, self.right
        _require_equal(goal, f, sub(*pair))
        if self.function == "exp":
            signs, images = [], [exp(side) for side in pair]
        elif self.function == "log":
            signs, images = [Relation(side, ">", ZERO) for side in pair], [log(side) for side in pair]
        else:
            require(isinstance(self.function, int) and self.function > 0, "not an increasing function")
            signs, images = (
                [Relation(side, ">=", ZERO) for side in pair],
                [power(s, int(self.function)) for s in pair],
            )
        return [
            *defined(goal, *pair),
            *map(goal.asking, signs),
            goal.asking(Relation(images[0], op, images[1])),
        ]


@dataclass(frozen=True)
class Lemma:
    """`lemma` is valid, and is used with `values` for its variables."""

    lemma: Goal
    values: tuple[tuple[str, Term], ...]
    name: str = ""

    def subgoals(self, goal: Goal) -> list[Goal]:
        values = {x: variable(x) for x in sorted(self.lemma.variables | self.lemma.integers)} | dict(
            self.values
        )
        require(all(is_integer(values[x], goal.integers) for x in self.lemma.integers), "not an integer")
        return [
            self.lemma,
            *defined(goal, *values.values()),
            *defined(goal, *sides(*self.lemma.given, self.lemma.claim), at=values),
            *(goal.asking(put(relation, values)) for relation in self.lemma.given),
            goal.asking(goal.claim, put(self.lemma.claim, values)),
        ]
