"""A target function f_ρ given as text: reading it, and its values as floats or as complex balls."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
import sympy
from flint import acb, fmpq
from numpy.typing import NDArray

from theory.errors import InputError
from theory.language.parser import Definition, parse_term
from theory.language.symbolic import to_sympy
from theory.language.tree import Term, variable

Array = NDArray[np.float64]

MAX_LENGTH = 1000
MAX_DEPTH = 12
POSITION = sympy.Symbol("position", real=True)  # x on the line, and θ on the circle
KINKS = (sympy.Abs, sympy.sign, sympy.Min, sympy.Max)

_EXTRA = {"sin": sympy.sin, "cos": sympy.cos, "sign": sympy.sign}
_DEFINITIONS = {name: Definition(("u",), Term(name, variable("u"))) for name in _EXTRA}


def read_target(text: str, names: Mapping[str, sympy.Expr]) -> sympy.Expr:
    """`text` as a function of `POSITION`. The formula language gains sin, cos and sign here."""
    if isinstance(text, str) and len(text) > MAX_LENGTH:
        raise InputError(f"the target has more than the limit of {MAX_LENGTH:,} characters. Shorten it.")
    term = parse_term(text, _DEFINITIONS)
    if unknown := sorted(term.variables - set(names)):
        raise InputError(f"the target uses {unknown[0]}, which has no value. Write it in {', '.join(names)}.")
    if term.depth > MAX_DEPTH:
        raise InputError(f"the target is nested more than the limit of {MAX_DEPTH} deep. Simplify it.")
    # `to_sympy` knows only the plain language, so each node reaches it with its arguments already done.
    done: dict[Term, sympy.Expr] = {}
    for node in term.walk():
        args = {f"argument {index}": done[arg] for index, arg in enumerate(node.args)}
        if node.op == "diff":
            raise InputError("a target cannot use diff. Write the derivative out.")
        try:
            if node.op in _EXTRA:
                done[node] = _EXTRA[node.op](*args.values())
            else:
                done[node] = to_sympy(
                    Term(node.op, *map(variable, args)) if args else node, {**names, **args}
                )
        except ValueError as error:
            raise InputError("part of the target is too large, or is not real. Correct it.") from error
        if done[node].is_number and not _is_moderate(done[node]):
            raise InputError(
                "a constant in the target is not a real number that a float can hold. Correct it."
            )
    return done[term]


def _is_moderate(constant: sympy.Expr) -> bool:
    value = complex(constant)
    return value.imag == 0 and math.isfinite(value.real)


def values_at(formula: sympy.Expr, positions: Array) -> Array:
    with np.errstate(all="ignore"):
        return np.broadcast_to(np.asarray(_compiled(formula)(positions), dtype=float), positions.shape)


@lru_cache(maxsize=64)
def _compiled(formula: sympy.Expr) -> Callable[[Array], Any]:
    constants = {
        part: part.evalf(20) for part in formula.atoms(sympy.Rational) if abs(part.p) + part.q > 2**53
    }
    return sympy.lambdify(POSITION, formula.xreplace(constants), [np], docstring_limit=0)


def require_labels(values: Array, positions: Array) -> None:
    """Labels are ±1 with mean f_ρ, so f_ρ must lie between them."""
    fine = np.abs(values) <= 1 + 1e-12
    if not fine.all():
        worst = np.argmax(np.nan_to_num(np.abs(values), nan=np.inf))
        found = "has no real value" if np.isnan(values[worst]) else f"is {values[worst]:.6g}"
        raise InputError(
            f"the target {found} at {np.round(positions[worst], 6)}. "
            "It is the mean of labels ±1, so keep it between −1 and 1 everywhere."
        )


def ball(formula: sympy.Expr, values: Mapping[sympy.Symbol, acb]) -> acb:
    """`formula` at complex balls. It may not have `KINKS` that depend on them."""
    if formula.is_Symbol:
        return values[formula]
    if formula.is_Rational:
        return acb(fmpq(formula.p, formula.q))
    if formula in _CONSTANTS:
        return _CONSTANTS[formula]()
    args = [ball(arg, values) for arg in formula.args]
    if formula.is_Add:
        return sum(args, acb(0))
    if formula.is_Mul:
        return math.prod(args, start=acb(1))
    if formula.is_Pow:
        return args[0] ** args[1]
    if formula.func is sympy.besseli:
        return args[1].bessel_i(args[0])
    if formula.func in _ANALYTIC:
        return getattr(args[0], formula.func.__name__)()
    return acb("nan")


_CONSTANTS = {sympy.pi: acb.pi, sympy.E: lambda: acb(1).exp(), sympy.I: lambda: acb(0, 1)}
_ANALYTIC = (sympy.exp, sympy.log, sympy.sin, sympy.cos, sympy.sinh, sympy.cosh, sympy.tanh)
