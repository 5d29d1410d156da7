"""Exact points, and what is true at them."""

from collections.abc import Iterable, Mapping

from proofs_check.core.claims import Claim, Requirement
from proofs_check.core.goals import FALSE, Goal, defined, negation, put, require
from proofs_check.core.replay import Prover, establish
from proofs_check.core.terms import ZERO, is_analytic, is_integer, mul, substitute
from theory.language.tree import Relation, Term, variable

Witness = Mapping[str, Term]
"""For each variable, a term or root(f, low, high): a zero of f between two numbers.

A value may use the variables that come before it, and f the variable itself.
"""


class Point:
    """A point that is known to exist, and at which the hypotheses of `claim` are true."""

    def __init__(self, claim: Claim, witness: Witness, prover: Prover) -> None:
        self.values: dict[str, Term] = {}
        self.context = Goal((), FALSE)
        self._prover = prover
        for name, value in witness.items():
            self._assign(name, value)
        require(set(claim.variables) <= set(self.values), "a variable has no value")
        integers = claim.integers.intersection(self.values)
        require(
            all(is_integer(self.values[x], frozenset()) for x in integers), "an integer has another value"
        )
        self.meets(claim.hypotheses.requirements)
        self.satisfies(*claim.hypotheses.relations)

    def _assign(self, name: str, value: Term) -> None:
        if value.op != "root":
            require(value.variables <= set(self.values), "a value uses a variable that has none")
            self._establish(defined(self.context, value, at=self.values))
            self.values[name] = substitute(value, self.values)
            return
        f, low, high = value.args
        require(f.variables <= {name, *self.values}, "a root uses a variable that has no value")
        require(low.op == high.op == "num" and low.value < high.value, "a root lies between two numbers")
        x = variable(name)
        between = Relation(x, ">=", low), Relation(x, "<=", high)
        self._establish(defined(self.context.asking(FALSE, *between), f, at=self.values))
        f = substitute(f, self.values)
        # By the intermediate-value theorem there is a zero. What is shown later holds at every such zero.
        require(is_analytic(f, name), "the function may jump")
        ends = mul(substitute(f, {name: low}), substitute(f, {name: high}))
        self._establish([self.context.asking(Relation(ends, "<=", ZERO))])
        self.values[name] = x
        self.context = self.context.asking(FALSE, *between, Relation(f, "==", ZERO))

    def _establish(self, goals: Iterable[Goal]) -> None:
        for goal in goals:
            establish(goal, self._prover)

    def meets(self, requirements: Iterable[Requirement]) -> None:
        """Return only if the requirements hold here."""
        self._establish(
            goal for r in requirements for goal in r.condition.at(self.values).goals(self.context)
        )

    def satisfies(self, *relations: Relation) -> None:
        """Return only if the relations are true here. Their terms must be known to have values."""
        self._establish(self.context.asking(put(relation, self.values)) for relation in relations)

    def violates(self, requirement: Requirement) -> None:
        """Return only if the requirement fails here in a way that leaves its term with no value."""
        condition = requirement.condition.at(self.values)
        require(requirement.decisive is not None, "the term may have a value all the same")
        if condition.exponent is not None:
            require(
                condition.exponent.op == "num" and condition.exponent.value % 1, "the exponent may be whole"
            )
        self.satisfies(*condition.when, negation(condition.needs))
        for relation in requirement.decisive or ():
            self._establish(defined(self.context, relation.left, at=self.values))
            self.satisfies(relation)
