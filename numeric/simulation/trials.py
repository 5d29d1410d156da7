"""Fits Parzen windows and RLS to random samples, and measures their true errors.

Both are fitted in the eigenfunctions of L_k. That needs no m × m matrix, and makes each integral a sum.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from numeric.bounds.arrays import curves, evaluate, sweep
from numeric.runs import random_stream
from numeric.simulation.problems import Problem
from numeric.simulation.target import Array
from theory.bound import better

BLOCK = 2**19  # numbers held at once, while a sample is summed up
# A bound that is attained must not fail by rounding.
RELATIVE_SLACK, ABSOLUTE_SLACK = 1e-9, 1e-20


class Moments(NamedTuple):
    """All that the two methods use of a sample. φ is the vector of eigenfunctions."""

    gram: Array  # the mean of φφᵀ
    votes: Array  # the mean of yφ
    norm_b: float


def moments(problem: Problem, positions: Array, counts: Array, votes: Array) -> Moments:
    m, size = counts.sum(), len(problem.eigenvalues)
    step = max(256, BLOCK // size)
    blocks = [slice(start, start + step) for start in range(0, len(positions), step)]
    gram, signed, total = np.zeros((size, size)), np.zeros(size), np.zeros(size)
    is_weighted = m != len(positions)
    for block in blocks:
        basis = problem.family.basis(positions[block])
        gram += (basis * counts[block] if is_weighted else basis) @ basis.T
        signed += basis @ votes[block]
        total += basis @ counts[block]
    # Mercer's expansion gives each row sum of K. The last block is still at hand.
    row = problem.eigenvalues * total
    peaks = [
        (row @ basis).max(),
        *[(row @ problem.family.basis(positions[one])).max() for one in blocks[:-1]],
    ]
    return Moments(gram / m, signed / m, float(np.clip(max(peaks) - 1, 0, m - 1)))


def rls_coefficients(problem: Problem, gram: Array, votes: Array, lam: ArrayLike) -> Array:
    """The expansions of the RLS solutions for a stack of samples."""
    roots = np.sqrt(problem.eigenvalues)
    system = roots[:, None] * gram * roots + np.multiply.outer(lam, np.eye(len(roots)))
    return roots * np.linalg.solve(system, (roots * votes)[..., None])[..., 0]


@dataclass(frozen=True)
class Batch:
    """Some of the runs at one sample size."""

    m: int
    runs: range
    lambda_tight: float


class Measured(NamedTuple):
    """One bound on each run of a batch."""

    bound: str
    error: Array
    value: ArrayLike
    lam: ArrayLike = math.nan
    scale: ArrayLike = math.nan


class Tally(NamedTuple):
    """What a batch sends back about one bound. The first four are means."""

    error: float
    value: float
    lam: float
    scale: float
    variance: float
    closest: float
    held: int


def run_batch(problem: Problem, delta: float, seed: int, batch: Batch) -> dict[str, Tally]:
    samples = [
        moments(problem, *problem.draw(batch.m, random_stream(seed, batch.m, run))) for run in batch.runs
    ]
    gram, votes, norm_b = map(np.array, zip(*samples, strict=True))
    return {one.bound: _tally(one) for one in _measure(problem, delta, batch, gram, votes, norm_b)}


def _tally(one: Measured) -> Tally:
    value = np.asarray(one.value)
    allowed = value * (1 + RELATIVE_SLACK) + ABSOLUTE_SLACK
    error, mean_value, lam, scale = (float(np.mean(column)) for column in one[1:])  # type: ignore[arg-type]
    closest, held = float(np.max(one.error / allowed)), int(np.sum(one.error <= allowed))
    return Tally(error, mean_value, lam, scale, float(one.error.var()), closest, held)


def _measure(
    problem: Problem, delta: float, batch: Batch, gram: Array, votes: Array, norm_b: Array
) -> Iterator[Measured]:
    m = float(batch.m)

    def rls(lam: ArrayLike) -> Array:
        return rls_coefficients(problem, gram, votes, lam)

    def parzen(scale: ArrayLike) -> Array:
        return np.reshape(scale, (-1, 1)) * problem.eigenvalues * votes

    def error(fitted: Array) -> Array:
        return ((fitted - problem.coefficients) ** 2).sum(axis=1) + problem.unreachable

    is_finite = math.isfinite(problem.a)
    # The gap's bounds do not involve a, so any value will do for them.
    setting = {"m": m, "norm_b": norm_b, "delta": delta, "a": problem.a if is_finite else 1.0}
    best = sweep(**setting)  # type: ignore[arg-type]
    lam = best.lambda_sharp if is_finite else np.full_like(norm_b, fallback_lambda(batch.m))
    scale = evaluate(better.paper_scale, {"m": m, "lam": lam})
    gap = ((parzen(scale) - rls(lam)) ** 2).sum(axis=1)

    if is_finite:
        tight = curves(batch.lambda_tight, **setting).rls_tight  # type: ignore[arg-type]
        yield Measured("rls", error(rls(best.lambda_star)), best.rls, best.lambda_star)
        yield Measured("rls_tight", error(rls(batch.lambda_tight)), tight, batch.lambda_tight)
        yield Measured("parzen", error(parzen(scale)), best.parzen, lam, scale)
        yield Measured("parzen_as_printed", error(parzen(m)), best.parzen, lam, m)
    else:
        yield Measured("rls", error(rls(lam)), problem.a, lam)
        yield Measured("parzen", error(parzen(scale)), problem.a, lam, scale)
    for name, fixed in (("parzen_direct", 1.0), ("parzen_direct_best", problem.best_scale)):
        facts = {"M": 1, "mu_max": problem.eigenvalues[0], "scale": fixed, "bias": problem.bias(fixed)}
        yield Measured(
            name, error(parzen(fixed)), evaluate(better.parzen_direct, setting | facts), scale=fixed
        )
    if is_finite:
        yield Measured("D", gap, best.D, lam, scale)
    yield Measured("gap_spectral", gap, curves(lam, **setting).gap_spectral, lam, scale)  # type: ignore[arg-type]


def fallback_lambda(m: int) -> float:
    """Without a finite `a` no λ is best, so take the usual rate."""
    return m**-0.5
