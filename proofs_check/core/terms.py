"""The core's terms: num, var, pi, add, mul, pow, exp, log and select.

select(u, a, b) is a where u >= 0 and b elsewhere. A power b**e has a value when b > 0, when b == 0 and
e >= 0 (0**0 is 1), and when b < 0 and e is an integer. A term has a value only if all its parts have.

Wherever its arguments make a term with a value, each function here returns a term with that same value.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import prod

from theory.language.tree import Term, number

ZERO, ONE, MINUS_ONE = number(0), number(1), number(-1)
_EXACT_BITS = 100_000


def add(*terms: Term) -> Term:
    parts = [part for term in terms for part in (term.args if term.op == "add" else [term])]
    rest = [part for part in parts if part.op != "num"]
    if constant := sum(part.value for part in parts if part.op == "num"):
        rest.append(number(constant))
    return Term("add", *rest) if len(rest) > 1 else rest[0] if rest else ZERO


def mul(*terms: Term) -> Term:
    parts = [part for term in terms for part in (term.args if term.op == "mul" else [term])]
    rest = [part for part in parts if part.op != "num"]
    constant = prod(part.value for part in parts if part.op == "num")
    if constant == 0:
        return ZERO
    if constant != 1:
        rest.insert(0, number(constant))
    return Term("mul", *rest) if len(rest) > 1 else rest[0] if rest else ONE


def neg(term: Term) -> Term:
    return mul(MINUS_ONE, term)


def sub(left: Term, right: Term) -> Term:
    return ZERO if left == right else add(left, neg(right))


def div(top: Term, bottom: Term) -> Term:
    return mul(top, power(bottom, -1))


def power(base: Term, exponent: Term | Fraction | int) -> Term:
    exponent = exponent if isinstance(exponent, Term) else number(exponent)
    if exponent == ZERO or base == ONE:
        return ONE
    if exponent == ONE:
        return base
    if base.op == exponent.op == "num":
        b, e = base.value, exponent.value
        if b == 0 and e > 0:
            return ZERO
        bits = (abs(b.numerator) * b.denominator).bit_length() - 1
        if b != 0 and e.denominator == 1 and bits * abs(e) <= _EXACT_BITS:
            return number(b ** int(e))
    return Term("pow", base, exponent)


def exp(term: Term) -> Term:
    return ONE if term == ZERO else Term("exp", term)


def log(term: Term) -> Term:
    return ZERO if term == ONE else Term("log", term)


def select(test: Term, then: Term, otherwise: Term) -> Term:
    if test.op == "num":
        return then if test.value >= 0 else otherwise
    return then if then == otherwise else Term("select", test, then, otherwise)


BUILD: Mapping[str, Callable[..., Term]] = {f.__name__: f for f in (add, mul, exp, log, select)} | {
    "pow": power
}


def is_root(term: Term) -> bool:
    """A power whose exponent is a rational number but not an integer."""
    return term.op == "pow" and term.args[1].op == "num" and term.args[1].value.denominator != 1


def is_symbolic_power(term: Term) -> bool:
    return term.op == "pow" and term.args[1].op != "num"


def is_integer(term: Term, integers: frozenset[str]) -> bool:
    """True only if `term` is an integer whenever the named variables are."""
    if term.op in ("add", "mul"):
        return all(is_integer(arg, integers) for arg in term.args)
    if term.op == "pow":
        base, exponent = term.args
        return is_integer(base, integers) and is_integer(exponent, frozenset()) and exponent.value > 0
    return term.value.denominator == 1 if term.op == "num" else term.op == "var" and term.name in integers


def is_analytic(term: Term, x: str) -> bool:
    """Whether `term` is continuous in x on its domain, and smooth wherever its roots' bases are positive."""
    return not any(x in t.variables and (t.op == "select" or is_symbolic_power(t)) for t in term.walk())


def substitute(term: Term, values: Mapping[str, Term]) -> Term:
    """Put all of `values` in at once."""
    if term.variables.isdisjoint(values):
        return term
    return (
        values[term.name] if term.op == "var" else BUILD[term.op](*[substitute(a, values) for a in term.args])
    )


@lru_cache(maxsize=20_000)
def derivative(term: Term, x: str) -> Term:
    """Valid where no select that holds x is at its kink, and each such non-integer power has a base > 0."""
    if x not in term.variables:
        return ZERO
    args = term.args
    match term.op:
        case "var":
            return ONE
        case "add":
            return add(*[derivative(arg, x) for arg in args])
        case "mul":
            return add(*[mul(*args[:i], derivative(arg, x), *args[i + 1 :]) for i, arg in enumerate(args)])
        case "exp":
            return mul(derivative(args[0], x), term)
        case "log":
            return div(derivative(args[0], x), args[0])
        case "select":
            return select(args[0], derivative(args[1], x), derivative(args[2], x))
    base, exponent = args
    by_base = mul(exponent, power(base, sub(exponent, ONE)), derivative(base, x))
    return add(by_base, mul(term, log(base), derivative(exponent, x)))
