"""Writes the core's terms as a person would, in the formula language."""

from contextlib import suppress

from proofs_check.core.field import Field
from proofs_check.core.goals import Rejected
from proofs_check.core.terms import ONE, add, mul, neg, sub
from theory.language.text import show
from theory.language.tree import Relation, Term, number

_ORDER = {"pi": 0, "var": 1, "exp": 3, "log": 4}


def text(item: Term | Relation) -> str:
    if isinstance(item, Relation):
        return f"{text(item.left)} {item.op} {text(item.right)}"
    return show(written(item))


def written(term: Term) -> Term:
    """`term` with differences, quotients, square roots, abs, min and max put back."""
    if term.op == "num":
        size = number(abs(term.value.numerator))
        signed = Term("neg", size) if term.value < 0 else size
        return signed if term.value.denominator == 1 else Term("div", signed, number(term.value.denominator))
    if term.op == "add":
        first, *rest = sorted(term.args, key=_is_negative)
        total = written(first)
        for part in rest:
            total = (
                Term("sub", total, written(neg(part)))
                if _is_negative(part)
                else Term("add", total, written(part))
            )
        return total
    if term.op == "mul" or _is_reciprocal(term):
        return _product(term.args if term.op == "mul" else (term,))
    if term.op == "pow" and term.args[1].op == "num" and term.args[1].value * 2 == 1:
        return Term("sqrt", written(term.args[0]))
    if term.op == "select":
        return _choice(*term.args)
    if term.op == "exp" and term.args[0].op == "mul":
        logs = [factor for factor in term.args[0].args if factor.op == "log"]
        if len(logs) == 1:
            exponent = mul(*(factor for factor in term.args[0].args if factor.op != "log"))
            return Term("pow", written(logs[0].args[0]), written(exponent))
    return Term(term.op, *map(written, term.args)) if term.args else term


def _is_negative(term: Term) -> bool:
    return (term.args[0] if term.op == "mul" else term).value < 0


def _is_reciprocal(term: Term) -> bool:
    return term.op == "pow" and term.args[1].value < 0


def _product(factors: tuple[Term, ...]) -> Term:
    constant = factors[0].value if factors[0].op == "num" else ONE.value
    if constant == -1 and len(factors) == 2 and factors[1].op == "add":
        return written(add(*map(neg, factors[1].args)))
    above, below = ([number(n)] if n != 1 else [] for n in abs(constant).as_integer_ratio())
    for factor in sorted(factors, key=lambda f: _ORDER.get((f.args[0] if f.op == "pow" else f).op, 2)):
        if _is_reciprocal(factor):
            base, exponent = factor.args
            below.append(written(base if exponent.value == -1 else Term("pow", base, neg(exponent))))
        elif factor.op != "num":
            above.append(written(factor))
    above = above or [ONE]
    if constant < 0:
        above[0] = Term("neg", above[0])
    top, bottom = (
        Term("mul", *parts) if len(parts) > 1 else next(iter(parts), ONE) for parts in (above, below)
    )
    return Term("div", top, bottom) if below else top


def _choice(test: Term, then: Term, otherwise: Term) -> Term:
    with suppress(Rejected):
        field = Field([test, then, otherwise])
        for op, difference in (("max", sub(then, otherwise)), ("min", sub(otherwise, then))):
            if field.quotient(sub(test, difference))[0].is_zero():
                return Term(op, written(then), written(otherwise))
        if field.quotient(sub(test, then))[0].is_zero() and field.quotient(add(test, otherwise))[0].is_zero():
            return Term("abs", written(test))
    # Only the derivative of an abs, min or max comes to this.
    return Term("if_nonnegative", *map(written, (test, then, otherwise)))
