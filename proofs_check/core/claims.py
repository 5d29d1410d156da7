"""From a claim as it was written to the core's terms, keeping every condition on its domain."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from typing import NamedTuple

from proofs_check.core.goals import FALSE, Condition, Goal, conditions, unconditional
from proofs_check.core.terms import (
    BUILD,
    MINUS_ONE,
    ONE,
    ZERO,
    add,
    derivative,
    div,
    exp,
    is_analytic,
    is_root,
    is_symbolic_power,
    mul,
    neg,
    select,
    sub,
)
from theory.language.tree import Relation, Term, number

_HALF = number(Fraction(1, 2))


class Requirement(NamedTuple):
    """A condition that a written term puts on the point. If all of them hold, the term has a value."""

    term: Term
    condition: Condition
    decisive: tuple[Relation, ...] | None = ()
    """If the earlier requirements hold, this one fails and these are true, the term has no value.
    None when a failure leaves that open."""


def lower(term: Term, found: list[Requirement]) -> Term:
    """`term` in the core's operations. Its requirements are added to `found`, the innermost first."""
    if term.op == "diff":
        return _differentiate(term, found)
    args = [lower(arg, found) for arg in term.args]

    def build(op: str, *args: Term) -> Term:
        found.extend(Requirement(term, condition) for condition in conditions(op, *args))
        return BUILD[op](*args)

    match term.op:
        case "num":
            return number(term.value)
        case "var" | "pi":
            return term
        case "neg":
            return neg(*args)
        case "sub":
            return sub(*args)
        case "div":
            return mul(args[0], build("pow", args[1], MINUS_ONE))
        case "sqrt":
            return build("pow", args[0], _HALF)
        case "abs":
            return select(args[0], args[0], neg(args[0]))
        case "max":
            return reduce(lambda a, b: select(sub(a, b), a, b), args)
        case "min":
            return reduce(lambda a, b: select(sub(b, a), a, b), args)
        case "sinh":
            return mul(_HALF, sub(exp(args[0]), exp(neg(args[0]))))
        case "cosh":
            return mul(_HALF, add(exp(args[0]), exp(neg(args[0]))))
        case "tanh":
            growth = exp(mul(number(2), args[0]))
            return div(sub(growth, ONE), add(growth, ONE))
    return build(term.op, *args)


def _differentiate(term: Term, found: list[Requirement]) -> Term:
    """A derivative is two-sided, so its argument needs a value, and no kink, around the point."""
    written, x, order = term.args[0], term.args[1].name, int(term.args[2].value)
    inner: list[Requirement] = []
    f = lower(written, inner)
    found += inner
    for part in written.walk():
        if part.op in ("pow", "sqrt") and x in part.variables:
            base = lower(part.args[0], [])
            whole = Term("pow", base, lower(part.args[1], []) if part.op == "pow" else _HALF)
            if is_root(whole) or is_symbolic_power(whole):
                # Where the base of a root crosses 0, one side has no values.
                steep = is_root(whole) and whole.args[1].value < 1 and is_analytic(base, x)
                crosses = (Relation(derivative(base, x), "!=", ZERO),) if steep else None
                found.append(Requirement(term, Condition(Relation(base, ">", ZERO)), crosses))
    kinks = _kinks(f, x)
    for _ in range(order):
        for test in kinks:
            at_kink = (Relation(test, "==", ZERO),)
            for other in kinks:
                if other != test:
                    found.append(Requirement(term, Condition(Relation(other, "!=", ZERO), at_kink), None))
        for test in kinks:
            # At a lone kink f switches between two smooth functions, whose slopes must agree.
            slopes = [derivative(_branch(f, test, side), x) for side in (1, 2)]
            crosses = (Relation(derivative(test, x), "!=", ZERO),)
            agree = Condition(Relation(slopes[0], "==", slopes[1]), (Relation(test, "==", ZERO),))
            found.append(Requirement(term, agree, crosses))
        f = derivative(f, x)
    # Slopes that agree at the point need not agree around it, so a derivative of a derivative avoids kinks.
    nested = [r.condition.when[0].left for r in inner if r.term.op == "diff" and r.condition.when]
    for test in nested + (kinks if order > 1 else []):
        found.append(Requirement(term, Condition(Relation(test, "!=", ZERO)), None))
    return f


def _kinks(f: Term, x: str) -> list[Term]:
    return list(dict.fromkeys(t.args[0] for t in f.walk() if t.op == "select" and x in t.args[0].variables))


def _branch(f: Term, test: Term, side: int) -> Term:
    """`f` with each select on `test` replaced by its first or its second branch."""
    if f.op == "select" and f.args[0] == test:
        return _branch(f.args[side], test, side)
    return BUILD[f.op](*[_branch(arg, test, side) for arg in f.args]) if f.args else f


class Lowered(NamedTuple):
    relations: tuple[Relation, ...]
    requirements: tuple[Requirement, ...]


def lower_all(written: tuple[Relation, ...]) -> Lowered:
    found: list[Requirement] = []
    relations = tuple(Relation(lower(left, found), op, lower(right, found)) for left, op, right in written)
    return Lowered(relations, tuple(dict.fromkeys(found)))


@dataclass(frozen=True)
class Claim:
    """A chain of relations and its hypotheses, as written. A hypothesis is true only where it has a value."""

    statement: tuple[Relation, ...]
    given: tuple[tuple[Relation, ...], ...] = ()
    integers: frozenset[str] = frozenset()

    @cached_property
    def conclusion(self) -> Lowered:
        return lower_all(self.statement)

    @cached_property
    def hypotheses(self) -> Lowered:
        return lower_all(sum(self.given, ()))

    @cached_property
    def variables(self) -> tuple[str, ...]:
        return tuple(sorted({name for r in sum(self.given, self.statement) for name in r.variables}))

    @cached_property
    def context(self) -> Goal:
        """The hypotheses as a goal, which is valid if they contradict each other. Needs `smooth` proved."""
        relations, requirements = self.hypotheses
        implied = unconditional(r.condition for r in requirements if r.term.op != "diff")
        return Goal(tuple(dict.fromkeys((*relations, *implied))), FALSE, self.integers)

    @cached_property
    def smooth(self) -> list[Goal]:
        """A derivative may exist where its formula has no value. The other hypotheses must rule that out."""
        needed = [r.condition for r in self.hypotheses.requirements if r.term.op == "diff"]
        plain = [
            (r,)
            for r in sum(self.given, ())
            if all(t.op != "diff" for t in (*r.left.walk(), *r.right.walk()))
        ]
        return [goal for c in needed for goal in c.goals(Claim((), tuple(plain), self.integers).context)]

    @property
    def domain_goals(self) -> list[Goal]:
        """With these valid, the statement has a value wherever the hypotheses hold."""
        needed = [goal for r in self.conclusion.requirements for goal in r.condition.goals(self.context)]
        return list(dict.fromkeys(self.smooth + needed))

    @property
    def goals(self) -> list[Goal]:
        return [self.context.asking(link) for link in self.conclusion.relations]
