"""Goals, and the conditions under which their terms have values.

A goal is *valid* if its claim is true at every point where all of its terms have values, its hypotheses
are true and its integers are integers. So a rule may assume that the goal's own terms have values,
and must ask `defined` about any term that it brings in.
"""

import operator
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from proofs_check.core.terms import ZERO, is_integer, sub, substitute
from theory.errors import ParzenError
from theory.language.tree import Relation, Term

FALSE = Relation(ZERO, ">", ZERO)
COMPARE = {">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne}
_NEGATION = {"<": ">=", "<=": ">", "==": "!=", "!=": "==", ">=": "<", ">": "<="}
_ARITY = {"num": 0, "var": 0, "pi": 0, "exp": 1, "log": 1, "pow": 2, "select": 3}


class Rejected(ParzenError):
    """A proposed step does not apply, or the core cannot confirm it."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Rejected(reason)


class Goal(NamedTuple):
    given: tuple[Relation, ...]
    claim: Relation
    integers: frozenset[str] = frozenset()

    @property
    def premises(self) -> tuple[Relation, ...]:
        """The hypotheses, and what follows from all the terms having values."""
        return _premises(self.given, self.claim)

    @property
    def variables(self) -> frozenset[str]:
        return self.claim.variables.union(*[relation.variables for relation in self.given])

    def asking(self, claim: Relation, *more: Relation) -> "Goal":
        """A goal with the same premises and `more`, and another claim."""
        return Goal(tuple(dict.fromkeys((*self.premises, *more))), claim, self.integers)


class Condition(NamedTuple):
    """A term has a value only if `needs` is true wherever `when` is, or else `exponent` is an integer."""

    needs: Relation
    when: tuple[Relation, ...] = ()
    exponent: Term | None = None

    def at(self, values: Mapping[str, Term]) -> "Condition":
        exponent = self.exponent and substitute(self.exponent, values)
        return Condition(put(self.needs, values), tuple(put(r, values) for r in self.when), exponent)

    def goals(self, context: Goal) -> list[Goal]:
        """What is left to prove for the condition to hold under the premises of `context`."""
        whole = self.exponent and is_integer(self.exponent, context.integers)
        if whole or _is_true_of_numbers(self.needs) or self.needs in context.premises:
            return []
        return [context.asking(self.needs, *self.when)]


@lru_cache(maxsize=20_000)
def gap(relation: Relation) -> tuple[Term, str]:
    """`relation` as (f, op), which says f op 0, with op one of > >= == !=."""
    left, op, right = relation
    require(op in _NEGATION, "not a relation")
    return (sub(right, left), op.replace("<", ">")) if "<" in op else (sub(left, right), op)


def negation(relation: Relation) -> Relation:
    return relation._replace(op=_NEGATION[relation.op])


def put(relation: Relation, values: Mapping[str, Term]) -> Relation:
    return Relation(substitute(relation.left, values), relation.op, substitute(relation.right, values))


def conditions(op: str, *args: Term) -> list[Condition]:
    """Exactly when the operation has a value, if its arguments have."""
    if op == "log":
        return [Condition(Relation(args[0], ">", ZERO))]
    if op != "pow":
        return []
    base, exponent = args
    if exponent.op != "num":
        return [
            Condition(Relation(base, ">=", ZERO), exponent=exponent),
            Condition(Relation(exponent, ">=", ZERO), when=(Relation(base, "==", ZERO),)),
        ]
    if exponent.value.denominator == 1:
        return [Condition(Relation(base, "!=", ZERO))] if exponent.value < 0 else []
    return [Condition(Relation(base, ">" if exponent.value < 0 else ">=", ZERO))]


@lru_cache(maxsize=20_000)
def domain(term: Term) -> tuple[Condition, ...]:
    """Exactly when `term` has a value. The terms of each condition have values if the earlier ones hold."""
    # Every proposed term passes through here. One in the written form, like sqrt(x), hides its conditions.
    count = len(term.args)
    require(
        count > 1 if term.op in ("add", "mul") else count == _ARITY.get(term.op), "not a term of the core"
    )
    inner = [condition for arg in term.args for condition in domain(arg)]
    return tuple(dict.fromkeys((*inner, *conditions(term.op, *term.args))))


def defined(context: Goal, *terms: Term, at: Mapping[str, Term] | None = None) -> list[Goal]:
    """Goals that, if valid, give `terms` values wherever the premises of `context` hold.

    The values in `at` go into the conditions, not the terms, where they might cancel a part with no value.
    """
    needed = [c.at(at) if at else c for term in terms for c in domain(term)]
    return list(dict.fromkeys(goal for condition in needed for goal in condition.goals(context)))


def unconditional(found: Iterable[Condition]) -> list[Relation]:
    """The relations that must be true for the conditions to hold: those with no `when` and no `exponent`."""
    return [c.needs for c in found if not c.when and c.exponent is None and not _is_true_of_numbers(c.needs)]


def _is_true_of_numbers(relation: Relation) -> bool:
    f, op = gap(relation)
    return f.op == "num" and COMPARE[op](f.value, 0)


@lru_cache(maxsize=5_000)
def _premises(given: tuple[Relation, ...], claim: Relation) -> tuple[Relation, ...]:
    implied = unconditional(c for left, _, right in (*given, claim) for c in (*domain(left), *domain(right)))
    return tuple(dict.fromkeys((*given, *implied)))
