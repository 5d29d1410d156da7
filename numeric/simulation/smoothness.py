"""Works out a = Σ αⱼ²/√μⱼ for a target, or shows that it is infinite.

No partial sum can tell those apart, so convergence is decided first, from the formula.
"""

import math
import sys
from collections.abc import Iterator, Sequence

import sympy
from flint import acb, arb

from numeric.precision import arb_precision
from numeric.simulation.atoms import Atom, NotAtomic, atoms, degree
from numeric.simulation.families import Circle, Normal
from numeric.simulation.target import KINKS, POSITION, ball

SERIES_BITS = 1024
MAX_WORK = 10**6  # terms of the series, times the powers that each one mixes
CONTOUR_HEIGHTS = (0.27, 1.03, 3.11, 9.73, 31.3, 101.7)


def smoothness(family: Circle | Normal, formula: sympy.Expr, norm: float, probes: Sequence[float]) -> float:
    """`a`, which may be infinite, or NaN if that cannot be decided.

    `norm` is ‖f_ρ‖², and `probes` has a position on each side of every kink.
    """
    with arb_precision(SERIES_BITS):
        try:
            return _from_atoms(family, atoms(formula, family.periodic), norm)
        except NotAtomic:
            pass
    # The eigenvalues fall so fast that a finite `a` makes the target analytic in the whole complex plane.
    with arb_precision(64):
        return math.inf if _is_singular(family, formula, probes) else math.nan


def _from_atoms(family: Circle | Normal, parts: list[Atom], norm: float) -> float:
    growths = [family.growth(atom.exponent) for atom in parts]
    for atom, growth in zip(parts, growths, strict=True):
        # Atoms with different exponents cannot cancel each other's growth.
        if growth > 1 and any(abs(coefficient) > 0 for coefficient in atom.factor.values()):
            return math.inf
    if not all(growth < 1 for growth in growths):
        return math.nan

    size = 64 + math.ceil(min(MAX_WORK, max(map(family.terms_needed, parts))))
    weights: list[arb] = []
    while size * sum(degree(atom.factor) + 20 for atom in parts) <= MAX_WORK:
        weights += [family.eigenvalue(index).rsqrt() for index in range(len(weights), size)]
        columns = [family.series(atom, size) for atom in parts]
        if all(_has_converged(_energies(column, weights)) for column in columns):
            total = [sum(row, acb(0)) for row in zip(*columns, strict=True)]
            a, parseval = (
                sum(_energies(total, weights), arb(0)),
                sum(_energies(total, [arb(1)] * size), arb(0)),
            )
            is_sound = a.rel_accuracy_bits() > 53 and math.isclose(float(parseval), norm, rel_tol=1e-6)
            return min(float(a), sys.float_info.max) if is_sound else math.nan
        size *= 2
    return math.nan


def _energies(coefficients: Sequence[acb], weights: Sequence[arb]) -> list[arb]:
    return [(c * c.conjugate()).real * weight for c, weight in zip(coefficients, weights, strict=True)]


def _has_converged(terms: Sequence[arb]) -> bool:
    """Whether the second half of a convergent series adds nothing."""
    sizes = [term.abs_upper() for term in terms]
    return bool(sum(sizes[len(sizes) // 2 :], arb(0)) <= 1e-20 * sum(sizes, arb(0)))


def _is_singular(family: Circle | Normal, formula: sympy.Expr, probes: Sequence[float]) -> bool:
    """True only if no function that is analytic everywhere agrees with `formula`."""
    branches = [
        (acb(probe), branch) for probe in probes if (branch := _branch(formula, acb(probe))) is not None
    ]
    candidate = next((branch for _, branch in branches if _is_single_valued(branch)), None)
    if candidate is None:
        return False
    # Such a function would equal this branch everywhere, by the identity theorem.
    turns = (acb(0), 2 * acb.pi()) if family.periodic else (acb(0),)
    for position, branch in branches:
        value = ball(branch, {POSITION: position})
        if any(abs(ball(candidate, {POSITION: position + turn}) - value) > 0 for turn in turns):
            return True
    return any(abs(integral) > 0 for integral in _contour_integrals(candidate, family.reach))


def _branch(formula: sympy.Expr, position: acb) -> sympy.Expr | None:
    """The formula without kinks that holds around `position`, if balls can tell which it is."""
    args = [_branch(arg, position) for arg in formula.args]
    if None in args:
        return None
    if formula.func not in KINKS:
        return formula.func(*args) if args else formula
    choices = args if len(args) > 1 else [args[0], -args[0]]  # type: ignore[operator]
    sign = -1 if formula.func is sympy.Min else 1
    heights = [sign * ball(choice, {POSITION: position}).real for choice in choices]
    for index, height in enumerate(heights):
        if all(height > other for other in heights[:index] + heights[index + 1 :]):
            return sympy.Integer(1 - 2 * index) if formula.func is sympy.sign else choices[index]
    return None


def _is_single_valued(formula: sympy.Expr) -> bool:
    cuts = [
        *formula.atoms(sympy.log),
        *[power.base for power in formula.atoms(sympy.Pow) if not power.exp.is_Integer],
    ]
    return not any(cut.has(POSITION) for cut in cuts)


def _contour_integrals(formula: sympy.Expr, reach: float) -> Iterator[acb]:
    """Integrals around rectangles, which Cauchy's theorem makes 0 unless a singularity is inside."""

    def integrand(position: acb, analytic: bool) -> acb:
        # The weight keeps symmetric residues from cancelling, and gives double poles a residue.
        return ball(formula, {POSITION: position}) * (position * acb(1, 1) / (7 * reach)).exp()

    for height in CONTOUR_HEIGHTS:
        corners = [acb(x * 1.01 * reach, y * height) for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
        sides = zip(corners, corners[1:] + corners[:1], strict=True)
        yield sum(
            (
                acb.integral(integrand, *side, rel_tol=2**-30, abs_tol=2**-30, eval_limit=3000)
                for side in sides
            ),
            acb(0),
        )
