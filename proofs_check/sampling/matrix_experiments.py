"""Statements about one kernel matrix: eq. 4 to 6, Lemmas 1 and 2, and the spectral bound on the gap."""

from dataclasses import replace

import numpy as np
from flint import fmpq, fmpq_mat
from hypothesis import assume
from hypothesis import strategies as st

from proofs_check.core.matrices import (
    Fit,
    Number,
    column,
    inner,
    is_positive_definite,
    norm,
    rational,
    shifted,
)
from proofs_check.sampling import cases
from proofs_check.sampling.notation import barrier, d, g, gap_spectral, lemma_2_bound
from proofs_check.sampling.runs import Experiment
from proofs_check.strategies import Problem, problems

_FITS = cases.fits()
_ROUNDING = 1 + fmpq(1, 10**9)
_TERMS = st.integers(1, 6)
_FLOATS = "kernel matrices of up to 8 real points, each float taken as exact"
_LATTICE = "rational kernel matrices of up to 6 points"


def _letters(fit: Fit) -> dict[str, Number]:
    return {"m": fit.m, "b": fit.b, "lam": fit.lam}


def _remainder(fit: Fit, n: int) -> fmpq_mat:
    """The inverse, less the first n terms of its series."""
    return fit.system.inv() - sum(fit.series(n), fmpq_mat(fit.m, fit.m))


@st.composite
def _moved_solutions(draw: st.DrawFn) -> tuple[Fit, fmpq_mat]:
    fit = draw(_FITS)
    return fit, column(draw(st.integers(-3, 3)) for _ in range(fit.m)) * draw(cases.rationals(-6, 1))


def _measure_objective(case: tuple[Fit, fmpq_mat]) -> dict[str, Number]:
    fit, move = case

    def objective(c: fmpq_mat) -> fmpq:
        residual = fit.y - fit.K * c
        return inner(residual, residual) / fit.m + fit.lam * inner(c, fit.K * c)

    return {
        "at_solution": objective(fit.c),
        "elsewhere": objective(fit.c + move),
        "move": inner(move, fit.K * move),
    }


RLS_OBJECTIVE = Experiment(
    f"Eq. 4 at the solution of eq. 6 and at other coefficients, on {_LATTICE}",
    _moved_solutions(),
    _measure_objective,
    ("at_solution < elsewhere",),
    given=("move > 0",),
)


def _measure_remainder(case: tuple[Problem, int]) -> dict[str, Number]:
    fit, n = case[0].exact(), case[1]
    return {**_letters(fit), "n": n, "remainder": norm(_remainder(fit, n))}


NEUMANN_RATE = Experiment(
    f"The ∞-norm of the remainder after n terms, on {_FLOATS}",
    st.tuples(problems(positive=False), _TERMS),
    _measure_remainder,
    (f"remainder <= (b/{d})**n/{g}",),
    given=(f"lam > {barrier}",),
)


@st.composite
def _around_the_radius(draw: st.DrawFn, converging: bool) -> tuple[Fit, fmpq, int]:
    """A fit with |d| just past the radius λ_max(K) − 1 or just short of it, and a certified rho between."""
    fit = draw(_FITS)
    guess = rational(np.linalg.eigvalsh([[float(x) for x in row] for row in fit.B.tolist()])[-1])
    margin = 1 + draw(cases.rationals(-9, 1))
    radius = (guess or fmpq(1)) * _ROUNDING if converging else guess / _ROUNDING
    assume(radius > 0 and is_positive_definite(shifted(-fit.B, radius)) == converging)
    size = radius * margin if converging else radius / margin
    return replace(fit, lam=(draw(st.sampled_from([size, -size])) - 1) / fit.m), radius, draw(_TERMS)


def _measure_convergence(case: tuple[Fit, fmpq, int]) -> dict[str, Number]:
    fit, radius, n = case
    remainder = _remainder(fit, n)
    return {**_letters(fit), "n": n, "rho": radius, "remainder": inner(remainder, remainder)}


def _measure_divergence(case: tuple[Fit, fmpq, int]) -> dict[str, Number]:
    fit, radius, n = case
    term = fit.series(n + 1)[-1]
    return {**_letters(fit), "n": n, "rho": radius, "term": inner(term, term)}


NEUMANN_CONVERGES = Experiment(
    f"The sum of squares of the remainder after n terms, where λ_max(K) − 1 < `rho` < |d|, on {_LATTICE}",
    _around_the_radius(converging=True),
    _measure_convergence,
    (f"remainder <= m*(rho/{d})**(2*n)/(abs({d}) - rho)**2",),
)
NEUMANN_DIVERGES = Experiment(
    f"The sum of squares of term n, where |d| < `rho` ≤ λ_max(K) − 1, on {_LATTICE}",
    _around_the_radius(converging=False),
    _measure_divergence,
    (f"(rho/{d})**(2*n)/{d}**2 <= term",),
)


def _measure_coefficients(problem: Problem) -> dict[str, Number]:
    fit = problem.exact()
    return {**_letters(fit), "y_norm": norm(fit.y), "distance": norm(fit.c - fit.c_hat)}


COEFFICIENT_DISTANCE = Experiment(
    f"The distance ‖c − ĉ‖∞, on {_FLOATS}",
    problems(positive=False),
    _measure_coefficients,
    (f"distance <= y_norm*{lemma_2_bound}",),
    given=(f"{d} > b",),
)


def _measure_spectral_gap(fit: Fit) -> dict[str, Number]:
    difference = fit.c_hat - fit.c
    values = fit.K * difference
    return {**_letters(fit), "gap": inner(difference, values), "largest": norm(values) ** 2}


SPECTRAL_GAP = Experiment(
    f"The gap ‖f₁₄ − f_z‖²_H and the largest (f₁₄ − f_z)² at a sample point, on {_LATTICE}, for any λ > 0",
    _FITS,
    _measure_spectral_gap,
    (f"gap <= {gap_spectral}", "largest <= gap"),
)
