"""Learning problems whose target f_ρ is known. Labels are ±1 with mean f_ρ(x), so M = 1."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np
import sympy
from numpy.typing import ArrayLike

from numeric.bounds.arrays import as_floats, evaluate
from numeric.bounds.inputs import Number, exact
from numeric.simulation.families import MAX_EIGENFUNCTIONS, Circle, Finite, Normal
from numeric.simulation.smoothness import smoothness
from numeric.simulation.target import KINKS, POSITION, Array, read_target, require_labels, values_at
from theory.bound import better, spectra
from theory.errors import InputError

WIDTHS = (1e-6, 1e6)
GRID = 20_000
PANELS = 24
MAX_KINKS = 200


@dataclass(frozen=True, repr=False, eq=False)
class Problem:
    """A distribution of x, a kernel and a target, with the target's eigenfunction expansion."""

    family: Circle | Normal | Finite
    target: str
    a: float  # infinite if the series diverges, and NaN if that could not be decided
    zero_error: float  # ‖f_ρ‖², the error of predicting 0
    coefficients: Array  # αⱼ, for each of `eigenvalues`
    _values: sympy.Expr | Array

    @property
    def eigenvalues(self) -> Array:
        """μⱼ, from the largest down to those too small to change a float."""
        return self.family.eigenvalues

    @property
    def best_scale(self) -> float:
        """The scale at which the Parzen sum has the least bias. It takes knowing the target."""
        smoothed = self.eigenvalues * self.coefficients
        return float(smoothed @ self.coefficients / (smoothed @ smoothed)) if smoothed.any() else 1.0

    @property
    def unreachable(self) -> float:
        """The part of ‖f_ρ‖² on eigenfunctions whose eigenvalues are too small to keep."""
        rest = self.zero_error - float(self.coefficients @ self.coefficients)
        return rest if rest > 1e-13 * self.zero_error else 0.0

    def bias(self, scale: float) -> float:
        """‖(scale·L_k − I) f_ρ‖."""
        return math.sqrt(self._sum(better.bias_term, scale=scale))

    def expected_error(self, m: int, scale: float = 1.0) -> float:
        """The exact mean of ‖f − f_ρ‖² for the Parzen sum f = (scale/m) Σ yᵢk(xᵢ,·)."""
        return self._sum(better.expected_error_term, scale=scale, m=m)

    def _sum(self, term: sympy.Expr, **values: float) -> float:
        spectrum = {"mu": self.eigenvalues, "alpha": self.coefficients}
        return float(evaluate(term, {**spectrum, **values}).sum()) + self.unreachable

    def draw(self, m: int, random: np.random.Generator) -> tuple[Array, Array, Array]:
        """A sample: its positions, how often each was drawn, and the sum of the labels there."""
        if isinstance(self.family, Finite):
            counts = random.multinomial(m, self.family.masses)
            votes = 2 * random.binomial(counts, np.clip((1 + self._values) / 2, 0, 1)) - counts
            drawn = np.flatnonzero(counts)
            return drawn, counts[drawn].astype(float), votes[drawn].astype(float)  # type: ignore[return-value]
        positions = self.family.draw(m, random)
        means = values_at(self._values, positions)
        require_labels(means, positions)
        return positions, np.ones(m), np.where(random.uniform(-1, 1, m) < means, 1.0, -1.0)

    def __repr__(self) -> str:
        a = "undecided" if math.isnan(self.a) else f"{self.a:.6g}".replace("inf", "∞")
        return f"Target {self.target}; {self.family}; a = {a}; predicting 0 costs {self.zero_error:.4g}."


def circle_problem(target: str = "cos(theta)", sigma: Number = 1) -> Problem:
    """x uniform on the unit circle. Write `target` in the angle theta, from −π to π, or in x and y."""
    return _continuous(Circle(_width("sigma", sigma)), target)


def gaussian_problem(target: str = "x*exp((1 - x^2)/2)", sigma: Number = 1, tau: Number = 1) -> Problem:
    """x normal with mean 0 and standard deviation `tau`. Write `target` in x."""
    return _continuous(Normal(_width("sigma", sigma), _width("tau", tau)), target)


def finite_problem(
    target: str | ArrayLike = "1/2 - x",
    sigma: Number = 1,
    points: ArrayLike = (0, 1),
    masses: ArrayLike | None = None,
) -> Problem:
    """x one of `points`, with shape (n,) or (n, dimensions), with chances in proportion to `masses`.

    `target` is its n values or, for points on a line, a formula in x.
    """
    width, places = _width("sigma", sigma), as_floats("points", points)
    if places.ndim not in (1, 2) or not places.size or not np.isfinite(places).all():
        raise InputError("points must be finite, with shape (n,) or (n, dimensions). Give at least one.")
    size = len(places)
    if size > MAX_EIGENFUNCTIONS:
        raise InputError(f"{size:,} points are past the limit of {MAX_EIGENFUNCTIONS:,}. Use fewer.")
    rows = places.reshape(size, -1)
    if len(np.unique(rows, axis=0)) < size:
        raise InputError("a point is listed twice. List it once, with the two masses added.")
    chances = np.ones(size) if masses is None else as_floats("masses", masses)
    if chances.shape != (size,) or not ((chances > 0) & np.isfinite(chances)).all():
        raise InputError(f"masses must be {size} positive numbers, one for each point.")
    if isinstance(target, str):
        if rows.shape[1] > 1:
            raise InputError(
                "a formula needs points on a line. Give the target's value at each point instead."
            )
        values = values_at(read_target(target, Normal.names), rows[:, 0])
    elif (values := as_floats("target", target)).shape != (size,):
        raise InputError(f"the target must be a formula, or {size} values, one for each point.")
    require_labels(values, places)

    chances = chances / chances.max()
    chances /= chances.sum()
    roots = np.sqrt(chances)
    with np.errstate(over="ignore"):
        kernel = np.exp(-np.array([(((rows - row) / width) ** 2).sum(axis=1) for row in rows]))
    eigenvalues, vectors = np.linalg.eigh(roots[:, None] * kernel * roots)
    eigenvalues, vectors = np.maximum(eigenvalues[::-1], 0), vectors.T[::-1]
    coefficients = vectors @ (roots * values)
    family = Finite(width, chances, eigenvalues, vectors / roots)
    text = target if isinstance(target, str) else np.array2string(values, separator=", ", threshold=8)
    norm = _nonzero(float(chances @ values**2))
    return Problem(
        family, _one_line(text), _finite_a(eigenvalues, coefficients), norm, coefficients, values.copy()
    )


def _finite_a(eigenvalues: Array, coefficients: Array) -> float:
    """NaN if the rounding of the smallest eigenvalues could show in `a`."""
    noise = 4 * np.finfo(float).eps * eigenvalues[0]
    if eigenvalues[-1] <= noise:
        return math.nan
    least, a, most = (
        float(evaluate(spectra.a_term, {"alpha": coefficients, "mu": eigenvalues + shift}).sum())
        for shift in (noise, 0, -noise)
    )
    return a if math.isclose(least, most, rel_tol=1e-6) else math.nan


def _continuous(family: Circle | Normal, target: str) -> Problem:
    formula = read_target(target, family.names)
    # The grid misses round numbers, where a formula such as x/abs(x) has no value but the target is fine.
    grid = family.reach * ((np.arange(GRID) + 1 / math.e) / GRID * 2 - 1)
    require_labels(values_at(formula, grid), grid)
    if not family.periodic:
        far = family.reach * np.outer([-1, 1], np.geomspace(1, 1e9, 200)).ravel()
        values = values_at(formula, far)  # Out there, a part may overflow although the whole is small.
        require_labels(np.where(np.isfinite(values), values, 0), far)

    ends = np.unique([-family.reach, *_kinks(formula, grid), family.reach])
    integrals = _integrals(family, formula, np.union1d(ends, np.linspace(ends[0], ends[-1], PANELS + 1)))
    norm = _nonzero(float(integrals[-1]))
    probes = [left + (right - left) * share for left, right in pairwise(ends) for share in (0.47, 0.83)]
    return Problem(
        family, _one_line(target), smoothness(family, formula, norm, probes), norm, integrals[:-1], formula
    )


def _kinks(formula: sympy.Expr, grid: Array) -> list[float]:
    """Where abs, sign, min or max changes its branch."""
    switches = {
        switch
        for kink in formula.atoms(*KINKS)
        for switch in ([left - right for left, right in combinations(kink.args, 2)] or kink.args)
        if switch.has(POSITION)
    }
    found: list[float] = []
    for switch in switches:
        above = values_at(switch, grid) > 0
        changes = np.flatnonzero(above[1:] != above[:-1])
        left, right = grid[changes], grid[changes + 1]
        for _ in range(45):
            middle = (left + right) / 2
            same = (values_at(switch, middle) > 0) == above[changes]
            left, right = np.where(same, middle, left), np.where(same, right, middle)
        found += list(left)
        if len(found) > MAX_KINKS:
            raise InputError(f"the target has more than the limit of {MAX_KINKS} kinks. Simplify it.")
    return found


def _integrals(family: Circle | Normal, formula: sympy.Expr, edges: Array) -> Array:
    """The inner products of the target with each eigenfunction and, last, with itself."""
    from scipy.integrate import cubature

    def integrand(column: Array) -> Array:
        positions = column[:, 0]
        values = np.nan_to_num(values_at(formula, positions))
        return (np.vstack([family.basis(positions), values]) * values * family.density(positions)).T

    total = np.zeros(len(family.eigenvalues) + 1)
    for left, right in pairwise(edges):
        panel = cubature(integrand, [left], [right], atol=1e-13, rtol=1e-12, max_subdivisions=200)
        if panel.status != "converged":
            raise InputError(f"the target varies too fast to integrate near {left:.3g}. Use a smoother one.")
        total += panel.estimate
    return total


def _width(name: str, given: Number) -> float:
    value = exact(name, given)
    if not exact(name, WIDTHS[0]) <= value <= exact(name, WIDTHS[1]):
        raise InputError(f"{name} must be between {WIDTHS[0]:g} and {WIDTHS[1]:g}. Rescale the problem.")
    return float(value)


def _nonzero(norm: float) -> float:
    if norm < 1e-20:
        raise InputError(
            "the target is 0, or too close to it to measure, and the bounds need a > 0. Use another."
        )
    return norm


def _one_line(text: str) -> str:
    return " ".join(text.split())


FAMILIES: dict[str, Callable[..., Problem]] = {
    "circle": circle_problem,
    "gaussian": gaussian_problem,
    "finite": finite_problem,
}
