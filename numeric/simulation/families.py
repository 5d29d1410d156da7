"""Distributions of x for which the eigenfunctions of L_k are known."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
import sympy
from flint import acb, acb_poly, arb

from numeric.precision import arb_precision
from numeric.simulation.atoms import Atom, Polynomial, degree
from numeric.simulation.target import POSITION, Array, ball
from theory.bound import spectra
from theory.errors import InputError

MAX_EIGENFUNCTIONS = 1000
NEGLIGIBLE = 1e-18  # eigenvalues below this change no float


class _Continuous:
    sigma: float

    def eigenvalue(self, index: int) -> arb:
        raise NotImplementedError

    def constant(self, formula: sympy.Expr, index: int = 0) -> acb:
        values = {sympy.Symbol(name): acb(getattr(self, name)) for name in self.__match_args__}  # type: ignore[attr-defined]
        return ball(formula, values | {spectra.j: acb(index)})

    @cached_property
    def eigenvalues(self) -> Array:
        """Those that matter, from the largest down."""
        found: list[float] = []
        with arb_precision(256):
            while not (value := float(self.eigenvalue(len(found)))) < NEGLIGIBLE:
                found.append(value)
                if len(found) > MAX_EIGENFUNCTIONS:
                    raise InputError(
                        f"sigma = {self.sigma:g} needs more than the limit of {MAX_EIGENFUNCTIONS:,} "
                        "eigenfunctions. Use a wider kernel."
                    )
        return np.array(found)


@dataclass(frozen=True)
class Circle(_Continuous):
    """Uniform on the unit circle. The eigenfunctions are 1, √2 cos θ, √2 sin θ, √2 cos 2θ and so on."""

    sigma: float

    periodic: ClassVar[bool] = True
    reach: ClassVar[float] = math.pi
    names: ClassVar[dict[str, sympy.Expr]] = {
        "theta": POSITION,
        "θ": POSITION,
        "x": sympy.cos(POSITION),
        "y": sympy.sin(POSITION),
    }

    def __str__(self) -> str:
        return f"uniform on the unit circle, sigma = {self.sigma:g}"

    def eigenvalue(self, index: int) -> arb:
        return self.constant(spectra.circle_eigenvalue, (index + 1) // 2).real

    def draw(self, size: int, random: np.random.Generator) -> Array:
        return random.uniform(-math.pi, math.pi, size)

    def density(self, positions: Array) -> Array:
        return np.full_like(positions, 1 / math.tau)

    def basis(self, positions: Array) -> Array:
        """The eigenfunctions at `positions`, with shape (eigenfunctions, positions)."""
        rows = np.ones((len(self.eigenvalues), len(positions)))
        turn = np.exp(1j * positions)
        wave = math.sqrt(2) * turn
        for row in range(1, len(rows), 2):
            rows[row], rows[row + 1] = wave.real, wave.imag
            wave *= turn
        return rows

    def growth(self, exponent: Polynomial) -> arb:
        """Below 1 if an atom's series for `a` converges, and above 1 if it diverges.

        exp(c·wᵏ) has coefficients c^(n/k)/(n/k)!, and √μₙ is about ((z/2)ⁿ/n!)^(1/2), so k = 4 is the edge.
        """
        top = degree(exponent)
        if top < 4:
            return arb(0)
        lead = abs(exponent.get(top, acb(0))).max(abs(exponent.get(-top, acb(0))))
        return 8 * lead / self.constant(spectra.z).real if top == 4 else _if_nonzero(lead)

    def terms_needed(self, atom: Atom) -> float:
        return 8 * sum(abs(k) * float(abs(c)) for k, c in atom.exponent.items()) + 4 * degree(atom.factor)

    def series(self, atom: Atom, size: int) -> list[acb]:
        """The coefficients of 1, w, 1/w, w², ..., which carry the same energies as those of the waves."""
        rising, falling = (
            _exp_series({sign * k: c for k, c in atom.exponent.items()}, size) for sign in (1, -1)
        )
        shift = degree(atom.factor)
        factor = acb_poly([atom.factor.get(k, 0) for k in range(-shift, shift + 1)])
        product = factor * acb_poly(rising) * acb_poly(falling[::-1])
        return [product[size - 1 + shift + (-1) ** (index + 1) * ((index + 1) // 2)] for index in range(size)]


@dataclass(frozen=True)
class Normal(_Continuous):
    """N(0, τ²) on the line. The eigenfunctions are Hermite functions."""

    sigma: float
    tau: float

    periodic: ClassVar[bool] = False
    names: ClassVar[dict[str, sympy.Expr]] = {"x": POSITION}

    def __str__(self) -> str:
        return f"normal with tau = {self.tau:g}, sigma = {self.sigma:g}"

    @property
    def reach(self) -> float:
        """Beyond this the density is below 1e-31 of its peak."""
        return 12 * self.tau

    def eigenvalue(self, index: int) -> arb:
        return self.constant(spectra.normal_eigenvalue, index).real

    def draw(self, size: int, random: np.random.Generator) -> Array:
        return random.normal(0, self.tau, size)

    def density(self, positions: Array) -> Array:
        return np.exp(-((positions / self.tau) ** 2) / 2) / (self.tau * math.sqrt(math.tau))

    @cached_property
    def _shape(self) -> tuple[float, float]:
        with arb_precision(64):
            return float(self.constant(spectra.p).real), float(self.constant(spectra.c).real)

    def basis(self, positions: Array) -> Array:
        """The eigenfunctions at `positions`, with shape (eigenfunctions, positions)."""
        p, c = self._shape
        rows = np.empty((len(self.eigenvalues), len(positions)))
        rows[0] = (c / p) ** 0.25 * np.exp((p - c) * positions**2)
        for j in range(1, len(rows)):
            np.multiply(rows[j - 1], 2 * math.sqrt(c / j) * positions, out=rows[j])
            if j > 1:
                rows[j] -= math.sqrt(1 - 1 / j) * rows[j - 2]
        return rows

    def growth(self, exponent: Polynomial) -> arb:
        """Below 1 if an atom's series for `a` converges, and above 1 if it diverges.

        Its squared coefficients shrink by |2c/width − 1| each, and √μ by √R. A finite `a` allows no faster
        growth in the complex plane than exp(const·|x|²).
        """
        if (top := degree(exponent)) > 2:
            return _if_nonzero(abs(exponent[top]))
        shrink = 2 * self.constant(spectra.c) / self._width(exponent) - 1
        return abs(shrink) / self.constant(spectra.R).real.sqrt()

    def _width(self, exponent: Polynomial) -> acb:
        return self.constant(spectra.c + spectra.p) - exponent.get(2, 0)

    def terms_needed(self, atom: Atom) -> float:
        return 4 * degree(atom.factor)

    def series(self, atom: Atom, size: int) -> list[acb]:
        """The coefficients of the eigenfunctions, from the generating function of the Hermite polynomials."""
        p, c = self.constant(spectra.p), self.constant(spectra.c)
        width, linear, top = self._width(atom.exponent), atom.exponent.get(1, acb(0)), degree(atom.factor)
        roots = [arb(j).sqrt() for j in range(size + top + 1)]
        drift, shrink = linear * c.sqrt() / width, 2 * c / width - 1
        column = [(c / p).root(4) * (2 * p / width).sqrt() * (linear * linear / (4 * width)).exp()]
        for j in range(size + top - 1):
            column.append((drift * column[j] + shrink * roots[j] * column[j - 1]) / roots[j + 1])
        total, step = [acb(0)] * size, 1 / (2 * c.sqrt())
        for power in range(top + 1):
            if power in atom.factor:
                total = [
                    so_far + atom.factor[power] * new for so_far, new in zip(total, column, strict=False)
                ]
            # Multiplying by x mixes each coefficient's two neighbours.
            column = [
                step * (roots[j + 1] * column[j + 1] + roots[j] * column[j - 1])
                for j in range(len(column) - 1)
            ]
        return total


@dataclass(frozen=True, eq=False)
class Finite:
    """Finitely many points. A position is a point's index."""

    sigma: float
    masses: Array
    eigenvalues: Array
    eigenfunctions: Array  # with shape (eigenfunctions, points)

    def __str__(self) -> str:
        return f"{len(self.masses)} points, sigma = {self.sigma:g}"

    def basis(self, positions: Array) -> Array:
        return self.eigenfunctions[:, positions]  # type: ignore[index]


def _if_nonzero(size: arb) -> arb:
    return arb.pos_inf() if size > 0 else arb.nan()


def _exp_series(exponent: Polynomial, size: int) -> list[acb]:
    """The Taylor coefficients of exp of the positive powers in `exponent`."""
    terms = [acb(1)]
    for n in range(1, size):
        terms.append(sum((k * c * terms[n - k] for k, c in exponent.items() if 0 < k <= n), acb(0)) / n)
    return terms
