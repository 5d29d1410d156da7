"""Writes a target as a sum of atoms P·exp(Q), whose eigenfunction series are known in closed form.

P and Q are polynomials in x on the line, and in w = exp(iθ) and 1/w on the circle.
"""

from functools import reduce
from typing import NamedTuple

import sympy
from flint import acb

from numeric.simulation.target import POSITION, ball

Polynomial = dict[int, acb]  # the coefficient of each power

MAX_ATOMS = 64
MAX_DEGREE = 256
_ZERO = acb(0)


class Atom(NamedTuple):
    factor: Polynomial
    exponent: Polynomial  # without a constant term


class NotAtomic(Exception):
    """The formula is not such a sum, or not a small one."""


def atoms(formula: sympy.Expr, periodic: bool) -> list[Atom]:
    """Atoms with distinct exponents that add up to `formula`."""
    if not formula.has(POSITION):
        return [Atom({0: ball(formula, {})}, {})]
    if formula == POSITION and not periodic:
        return [Atom({1: acb(1)}, {})]
    if formula.is_Add:
        return _merged([atom for part in formula.args for atom in atoms(part, periodic)])
    if formula.is_Mul:
        return reduce(_product, [atoms(part, periodic) for part in formula.args])
    if formula.func in (sympy.sin, sympy.cos, sympy.sinh, sympy.cosh):
        return atoms(formula.rewrite(sympy.exp, deep=False), periodic)
    base, power = formula.as_base_exp()
    if base.is_number and base.is_positive:
        return [_exponential(power * sympy.log(base), periodic)]
    if power.is_Integer and 1 < power <= MAX_DEGREE:
        return reduce(_product, [atoms(base, periodic)] * int(power))
    raise NotAtomic


def degree(polynomial: Polynomial) -> int:
    return max(map(abs, polynomial), default=0)


def _exponential(argument: sympy.Expr, periodic: bool) -> Atom:
    turns = sympy.Integer(0)
    if periodic:
        argument = sympy.expand_mul(argument, deep=False)
        turns = argument.coeff(POSITION) / sympy.I
        argument -= turns * sympy.I * POSITION
    (exponent, inner), *others = atoms(argument, periodic)
    if inner or others or not turns.is_Integer or abs(turns) > MAX_DEGREE:
        raise NotAtomic
    return Atom({int(turns): exponent.get(0, _ZERO).exp()}, {k: c for k, c in exponent.items() if k})


def _product(left: list[Atom], right: list[Atom]) -> list[Atom]:
    return _merged(
        [Atom(_times(p.factor, q.factor), _plus(p.exponent, q.exponent)) for p in left for q in right]
    )


def _merged(terms: list[Atom]) -> list[Atom]:
    """Add up the atoms whose exponents cannot be told apart."""
    merged: list[Atom] = []
    for factor, exponent in terms:
        for index, other in enumerate(merged):
            pairs = {
                k: (exponent.get(k, _ZERO), other.exponent.get(k, _ZERO)) for k in exponent | other.exponent
            }
            if all(mine.overlaps(theirs) for mine, theirs in pairs.values()):
                both = {k: mine.union(theirs) for k, (mine, theirs) in pairs.items()}
                merged[index] = Atom(_plus(factor, other.factor), both)
                break
        else:
            merged.append(Atom(factor, exponent))
        if len(merged) > MAX_ATOMS or degree(factor) > MAX_DEGREE:
            raise NotAtomic
    return merged


def _plus(left: Polynomial, right: Polynomial) -> Polynomial:
    total = {k: left.get(k, _ZERO) + right.get(k, _ZERO) for k in left | right}
    return {k: c for k, c in total.items() if not c.is_zero()}


def _times(left: Polynomial, right: Polynomial) -> Polynomial:
    product: Polynomial = {}
    for j, p in left.items():
        for k, q in right.items():
            product[j + k] = product.get(j + k, _ZERO) + p * q
    return product
