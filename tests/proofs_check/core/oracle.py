"""Evaluates a formula as written, in exact rationals or mpmath's intervals. It uses nothing of the core."""

import operator
from fractions import Fraction
from functools import reduce
from math import comb

import gmpy2
from mpmath.ctx_iv import MPIntervalContext

from theory.language.parser import Definition, parse_term
from theory.language.tree import Term, variable

iv = MPIntervalContext()
iv.prec = 1_300

_SIGNS = {"<": {-1}, "<=": {-1, 0}, "==": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}
_ROOT = {"root": Definition(("f", "a", "b"), Term("root", *map(variable, "fab")))}


class NoValue(Exception):
    """The term certainly has no real value."""


class Unsure(Exception):
    """Too close to call, or too large to compute."""


def interval(x):
    return iv.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


def sign(x):
    if isinstance(x, Fraction):
        return (x > 0) - (x < 0)
    if x.a > 0 or x.b < 0:
        return 1 if x.a > 0 else -1
    if x.a == x.b == 0:
        return 0
    raise Unsure


def combine(operation, x, y):
    exact = isinstance(x, Fraction) and isinstance(y, Fraction)
    return operation(x, y) if exact else operation(interval(x), interval(y))


def minus(x, y):
    return Fraction(0) if x is y else combine(operator.sub, x, y)


def _times(x, y):
    return (
        Fraction(0)
        if any(isinstance(z, Fraction) and z == 0 for z in (x, y))
        else combine(operator.mul, x, y)
    )


def _divide(x, y):
    if sign(y) == 0:
        raise NoValue
    return _times(x, 1 / y)


def _exp(x):
    if abs(interval(x)).b > 1e6:
        raise Unsure
    return Fraction(1) if isinstance(x, Fraction) and x == 0 else iv.exp(interval(x))


def _log(x):
    if sign(x) <= 0:
        raise NoValue
    return Fraction(0) if isinstance(x, Fraction) and x == 1 else iv.log(interval(x))


def _power(base, exponent):
    exact = isinstance(exponent, Fraction)
    if exact and exponent.denominator == 1:
        if abs(exponent) > 2_000:
            raise Unsure
        size = Fraction(1) if exponent == 0 else base ** abs(int(exponent))
        return size if exponent >= 0 else _divide(Fraction(1), size)
    if sign(base) < 0:
        whole = not exact and (abs(exponent).b > 1e15 or round(float(exponent.mid)) in exponent)
        raise Unsure if whole else NoValue
    if sign(base) == 0:
        if sign(exponent) < 0:
            raise NoValue
        return Fraction(sign(exponent) == 0)
    if exact and isinstance(base, Fraction) and exponent.denominator < 20:
        roots = [gmpy2.iroot(n, exponent.denominator) for n in base.as_integer_ratio()]
        if all(perfect for _, perfect in roots):
            return _power(Fraction(*(int(root) for root, _ in roots)), Fraction(exponent.numerator))
    return _exp(_times(exponent, _log(base)))


def _select(test, then, otherwise):
    try:
        return then if sign(test) >= 0 else otherwise
    except Unsure:
        return _hull(then, otherwise)


def _hull(x, y):
    x, y = interval(x), interval(y)
    return iv.mpf([min(x.a, y.a), max(x.b, y.b)])


def _sinh(x):
    return minus(_exp(x), _exp(-x)) / 2


def _cosh(x):
    return combine(operator.add, _exp(x), _exp(-x)) / 2


_OPERATIONS = {
    "pi": lambda: +iv.pi,
    "add": lambda *xs: reduce(lambda x, y: combine(operator.add, x, y), xs),
    "mul": lambda *xs: reduce(_times, xs),
    "max": lambda *xs: reduce(lambda x, y: _select(minus(x, y), x, y), xs),
    "min": lambda *xs: reduce(lambda x, y: _select(minus(x, y), y, x), xs),
    "sub": minus,
    "div": _divide,
    "neg": operator.neg,
    "abs": abs,
    "pow": _power,
    "sqrt": lambda x: _power(x, Fraction(1, 2)),
    "exp": _exp,
    "log": _log,
    "sinh": _sinh,
    "cosh": _cosh,
    "tanh": lambda x: _divide(_sinh(x), _cosh(x)),
    "select": _select,
}


def value(term, point):
    """A `Fraction` or an interval. Raises `NoValue` or `Unsure`."""
    if term.op == "num":
        return term.value
    if term.op == "var":
        return point[term.name]
    if term.op == "diff":
        return _derivative(term.args[0], term.args[1].name, int(term.args[2].value), point)
    return _OPERATIONS[term.op](*[value(arg, point) for arg in term.args])


def _derivative(f, x, order, point):
    """By differences on each side, which must agree. Here alone the width of an interval is an estimate."""
    bits = 90 if any(part.op == "diff" for part in f.walk()) else 270
    step = Fraction(1, 2**bits)
    if isinstance(point[x], Fraction) and point[x].denominator > 2 ** (bits // 2):
        raise Unsure  # It may lie within a step of a kink, and yet not on it.
    values = {
        k: interval(value(f, point | {x: combine(operator.add, point[x], k * step)}))
        for k in range(-order, order + 1)
    }
    for n in range(1, order + 1):
        right, left = (
            sum((-1) ** (n - k) * comb(n, k) * values[side * k] for k in range(n + 1))
            / interval(side * step) ** n
            for side in (1, -1)
        )
        size = 1 + max(abs(left).b, abs(right).b)
        if abs(right - left).a > 1e-6 * size:
            raise NoValue
        if size > 2 ** (bits // 3):
            raise Unsure
    return _hull(left, right) + iv.mpf([-1, 1]) * size / 2 ** (bits // 2)


def truth(relations, point):
    """ "true", "false", "undefined" or "unsure", of all the relations together."""
    answers = set()
    for left, op, right in relations:
        try:
            sides = value(left, point), value(right, point)
            answers.add("true" if (0 if left == right else sign(minus(*sides))) in _SIGNS[op] else "false")
        except NoValue:
            answers.add("undefined")
        except Unsure:
            answers.add("unsure")
    return next((answer for answer in ("undefined", "false", "unsure") if answer in answers), "true")


def agree(x, y):
    """Whether two values may be the same number."""
    difference = minus(x, y)
    return difference == 0 if isinstance(difference, Fraction) else 0 in difference


def read_point(witness):
    """The point that the strings of a witness describe."""
    point = {}
    for name, text in witness.items():
        term = parse_term(text, _ROOT)
        point[name] = _root(name, *term.args, point) if term.op == "root" else value(term, point)
    return point


def _root(name, f, low, high, point):
    low, high = value(low, {}), value(high, {})
    start, finish = (sign(value(f, point | {name: end})) for end in (low, high))
    assert start * finish <= 0, "no change of sign"
    if start * finish == 0:
        return low if start == 0 else high
    for _ in range(150):
        middle = (low + high) / 2
        if (here := sign(value(f, point | {name: middle}))) == 0:
            return middle
        low, high = (middle, high) if here == start else (low, middle)
    return _hull(low, high)
