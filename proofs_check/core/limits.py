"""One-sided limits, by leading terms."""

from fractions import Fraction
from typing import NamedTuple

from proofs_check.core.arithmetic import follows
from proofs_check.core.field import Field
from proofs_check.core.goals import Rejected, require
from proofs_check.core.normal import Premises, normal
from proofs_check.core.terms import ONE, ZERO, add, exp, is_root, log, mul, power, substitute
from theory.language.tree import Relation, Term, number, variable

_CONSTANT = (Fraction(0), Fraction(0))
_VANISHING = (Fraction(-100), Fraction(0))


class Leading(NamedTuple):
    """(coefficient + o(1)) * s**p * log(s)**q as s grows, where `order` is (p, q).

    The coefficient may be 0, and then the term is only known to be smaller than that order.
    """

    coefficient: Term
    order: tuple[Fraction, Fraction]


def approach(term: Term, x: str, point: Term | None, side: int, premises: Premises) -> Leading:
    """How `term` behaves as x nears `point` from above (side 1) or below (side -1).

    No point means the infinity that is neared from that side. The term must have values on the way,
    and neither the point nor the premises may mention x.
    """
    s = variable(x)
    path = mul(number(-side), s) if point is None else add(point, mul(number(side), power(s, -1)))
    return _leading(substitute(term, {x: path}), x, premises)


def limit(leading: Leading, premises: Premises) -> Term | int:
    """The limit: a term, or 1 or -1 for an infinite one."""
    if leading.order <= _CONSTANT:
        return leading.coefficient if leading.order == _CONSTANT else ZERO
    return final_sign(leading, premises)


def final_sign(leading: Leading, premises: Premises) -> int:
    """The sign that the term has in the end."""
    for sign, op in ((1, ">"), (-1, "<")):
        if follows(premises, Relation(leading.coefficient, op, ZERO)):
            return sign
    raise Rejected("the sign of a leading term is not known")


def _leading(term: Term, s: str, premises: Premises) -> Leading:
    """Cancel as far as polynomial arithmetic can, and then take the largest terms."""
    if s not in term.variables:
        return Leading(term, _CONSTANT)
    field = Field([term])
    top, bottom = field.reduced(term)
    try:
        return _combine(mul(field.term(top), power(field.term(bottom), -1)), s, premises)
    except Rejected:
        # The field writes exp(-s) as 1/exp(s), which has no leading term.
        return _combine(term, s, premises)


def _combine(term: Term, s: str, premises: Premises) -> Leading:
    if s not in term.variables:
        return Leading(term, _CONSTANT)
    if term.op == "var":
        return Leading(ONE, (Fraction(1), Fraction(0)))
    if term.op in ("add", "mul"):
        parts = [_combine(arg, s, premises) for arg in term.args]
        if term.op == "mul":
            p, q = (sum((part.order[i] for part in parts), Fraction(0)) for i in (0, 1))
            return Leading(mul(*(part.coefficient for part in parts)), (p, q))
        order = max(part.order for part in parts)
        return Leading(normal(add(*(c for c, o in parts if o == order)), premises), order)
    inner = (_leading if term.op != "pow" or is_root(term) else _combine)(term.args[0], s, premises)
    coefficient, (p, q) = inner
    if term.op == "pow" and term.args[1].op == "num":
        n = term.args[1].value
        if n < 0 or is_root(term):
            require(final_sign(inner, premises) == 1 or not is_root(term), "a root of a negative term")
        return Leading(power(coefficient, n), (p * n, q * n))
    if term.op == "log" and (p != 0 or q == 0):
        require(final_sign(inner, premises) == 1, "a logarithm of a negative term")
        return Leading(number(p), (Fraction(0), Fraction(1))) if p else Leading(log(coefficient), _CONSTANT)
    if term.op == "exp":
        end = limit(inner, premises)
        if isinstance(end, Term):
            return Leading(exp(end), _CONSTANT)
        if end == -1:
            return Leading(ZERO, _VANISHING if p > 0 else _CONSTANT)
    raise Rejected("the leading term is not known")
