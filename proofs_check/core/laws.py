"""All that the core knows about the size of exp and log: they increase, and Taylor's theorem."""

from fractions import Fraction
from math import factorial
from typing import NamedTuple

from proofs_check.core.arithmetic import Clause
from proofs_check.core.goals import require
from proofs_check.core.terms import BUILD, ONE, add, div, mul, power, sub
from theory.language.tree import Relation, Term, number


class Law(NamedTuple):
    """A fact about `function` at u and at `centre`: that it increases (order 0), or a Taylor bound."""

    function: str
    u: Term
    centre: Term
    order: int

    @property
    def terms(self) -> tuple[Term, Term]:
        """The law holds wherever these have values."""
        return BUILD[self.function](self.u), BUILD[self.function](self.centre)

    @property
    def polynomial(self) -> Term:
        """The Taylor polynomial about the centre."""
        at_centre, orders = self.terms[1], range(1, self.order + 1)
        if self.function == "exp":
            h = sub(self.u, self.centre)
            return mul(
                at_centre, add(ONE, *(mul(number(Fraction(1, factorial(k))), power(h, k)) for k in orders))
            )
        h = sub(div(self.u, self.centre), ONE)
        return add(at_centre, *(mul(number(Fraction(-((-1) ** k), k)), power(h, k)) for k in orders))

    def clauses(self) -> list[Clause]:
        require(self.function in ("exp", "log") and self.order in range(20), "no such law")
        # The remainder is the next derivative somewhere between, times (u - centre)**(order + 1).
        # Every derivative of exp is positive; those of log alternate, starting with a positive one.
        odd = self.order % 2 == 1
        right = "<" if self.function == "log" and odd else ">"
        left = right if odd else "<"
        value, polynomial = self.terms[0], self.polynomial
        return [
            (Relation(self.u, "<=", self.centre), Relation(value, right, polynomial)),
            (Relation(self.u, "!=", self.centre), Relation(value, "==", polynomial)),
            (Relation(self.u, ">=", self.centre), Relation(value, left, polynomial)),
        ]
