"""Takes terms apart: their factors, their coefficients, and where they vanish."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache

from flint import fmpq_mpoly

from proofs_check.core import work
from proofs_check.core.field import Field
from proofs_check.core.goals import Goal, Rejected, gap
from proofs_check.core.normal import Premises, expand, normal
from proofs_check.core.terms import (
    ONE,
    ZERO,
    add,
    div,
    exp,
    is_root,
    is_symbolic_power,
    log,
    mul,
    neg,
    power,
    sub,
)
from theory.language.tree import Term, number, variable

HALF = Fraction(1, 2)


def is_transcendental(term: Term) -> bool:
    return bool(term.variables) and (term.op in ("exp", "log") or is_symbolic_power(term))


@lru_cache(maxsize=5_000)
def atoms(term: Term) -> list[Term]:
    """The exponentials, logarithms and roots in `term` that vary."""
    return [t for t in term.walk() if is_transcendental(t) or (is_root(t) and t.variables)]


def parts(goal: Goal) -> list[Term]:
    """Every subterm of a goal, those of the claim first."""
    sides = [side for relation in (goal.claim, *goal.given) for side in relation[::2]]
    return list(dict.fromkeys(part for side in sides for part in side.walk()))


@work.remembered
def factors(term: Term, premises: Premises) -> tuple[Term, list[tuple[Term, int]]]:
    """The constant and the factors of the normal form."""
    field = Field([expanded := expand(term, premises)])
    constant, found = field.factors(expanded)
    return number(constant), [(field.term(f), k) for f, k in found]


def collect(term: Term, chosen: Callable[[Term], bool]) -> list[tuple[Term, Term]]:
    """A polynomial as pairs (monomial in the chosen unknowns, its coefficient), the highest first."""
    field = Field([term])
    top, bottom = field.quotient(term)
    mask = [chosen(unknown) for unknown in field.unknowns] or [False]
    groups: dict[tuple[int, ...], fmpq_mpoly] = {}
    for powers, coefficient in top.terms():
        key = tuple(k * keep for k, keep in zip(powers, mask, strict=True))
        rest = tuple(k - taken for k, taken in zip(powers, key, strict=True))
        groups[key] = groups.get(key, 0) + field.ring.term(coefficient, rest)
    below = field.term(bottom)
    return [
        (field.term(field.ring.term(1, key)), div(field.term(c), below))
        for key, c in sorted(groups.items(), reverse=True)
    ]


def exponent(monomial: Term) -> Term:
    """The logarithm of a product of exponentials."""
    return add(*(e.args[0] for e in (monomial.args if monomial.op == "mul" else [monomial]) if e.op == "exp"))


@work.remembered
def solve(f: Term, x: str, premises: Premises = (), depth: int = 3) -> tuple[Term, ...]:
    """Formulas for zeros of f in x. Some may be missing, and some may have no value or be no zero."""
    if x not in f.variables or depth < 0 or f.size > 600:
        return ()
    try:
        field = Field([f])
        found = [z for p, k in field.factors(f)[1] if k > 0 for z in _zeros(field, p, x, premises, depth)]
        found = [
            min(z, normal(z, premises), key=lambda t: t.size) if z.size > 1 and _nested(z) else z
            for z in found
        ]
        return tuple(dict.fromkeys(z for z in found if x not in z.variables))
    except Rejected:
        return ()


def _nested(term: Term) -> bool:
    """Whether an exp holds a log or the other way round, so that they may cancel."""
    inverse = {"exp": "log", "log": "exp"}
    return any(inner.op == inverse[t.op] for t in term.walk() if t.op in inverse for inner in t.walk())


def _zeros(field: Field, polynomial: fmpq_mpoly, x: str, premises: Premises, depth: int) -> Iterator[Term]:
    degrees = polynomial.degrees()
    moving = [i for i, unknown in enumerate(field.unknowns) if x in unknown.variables and degrees[i] > 0]
    if len(moving) == 1:
        for value in _polynomial_zeros(field, polynomial, moving[0]):
            yield from _invert(field.unknowns[moving[0]], value, x, premises, depth)
    elif moving:
        f = field.term(polynomial)
        groups = collect(f, lambda u: x in u.variables and u.op in ("exp", "pow"))
        if (simpler := expand(f, premises)) != f:
            yield from solve(simpler, x, premises, depth - 1)
        elif len(groups) == 2:
            ratio = neg(div(mul(*groups[0]), mul(*groups[1])))
            yield from solve(normal(log(ratio), premises), x, premises, depth - 1)
        elif all(field.unknowns[i].op == "log" for i in moving):
            leading = collect(f, lambda u: x in u.variables)[0][1]
            yield from solve(normal(sub(exp(div(f, leading)), ONE), premises), x, premises, depth - 1)


def _polynomial_zeros(field: Field, polynomial: fmpq_mpoly, index: int) -> list[Term]:
    """Zeros in one unknown, if the polynomial has two terms in it or is a quadratic."""
    by_degree: dict[int, fmpq_mpoly] = {}
    for powers, coefficient in polynomial.terms():
        rest = (*powers[:index], 0, *powers[index + 1 :])
        by_degree[int(powers[index])] = by_degree.get(int(powers[index]), 0) + field.ring.term(
            coefficient, rest
        )
    n, c = max(by_degree), by_degree
    if len(c) == 1:
        return [ZERO]
    if len(c) == 2:
        sign = 1 if c[n].leading_coefficient() > 0 else -1
        value = div(field.term(-sign * c[0]), field.term(sign * c[n]))
        root = power(value, Fraction(1, n))
        return [root] if n == 1 else [root, neg(root if n % 2 == 0 else power(neg(value), Fraction(1, n)))]
    if n == 2:
        radical = power(field.term(c[1] ** 2 - 4 * c[2] * c[0]), HALF)
        return [div(add(field.term(-c[1]), r), field.term(2 * c[2])) for r in (radical, neg(radical))]
    return []


def _invert(unknown: Term, value: Term, x: str, premises: Premises, depth: int) -> tuple[Term, ...]:
    if unknown == variable(x):
        return (value,)
    inner = unknown.args[0]
    if unknown.op == "select":
        return tuple(
            z for branch in unknown.args[1:] for z in solve(sub(branch, value), x, premises, depth - 1)
        )
    if unknown.op == "exp":
        target = log(value)
    elif unknown.op == "log":
        target = exp(value)
    elif x in unknown.args[1].variables:
        inner, target = mul(unknown.args[1], log(inner)), log(value)
    else:
        target = power(value, power(unknown.args[1], -1))
    if (
        value.op == "num"
        and value.value <= 0
        and (unknown.op == "exp" or (is_root(unknown) and value.value < 0))
    ):
        return ()
    return solve(sub(inner, target), x, premises, depth - 1)


def boundaries(goal: Goal, x: str) -> list[Term]:
    """Values of x at which a hypothesis may start or stop being true."""
    return list(dict.fromkeys(z for relation in goal.premises for z in solve(gap(relation)[0], x)))
