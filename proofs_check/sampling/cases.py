"""Strategies for cases whose Gaussian kernel is rational, so that K is exactly positive semidefinite."""

import math
from functools import cache
from itertools import product

from flint import fmpq
from hypothesis import strategies as st

from proofs_check.core.matrices import Domain, Fit, Point, Sample, column, gaussian_matrix, rational
from proofs_check.strategies import labels, scales


@cache
def rationals(low: int, high: int) -> st.SearchStrategy[fmpq]:
    return scales(low, high).map(rational)


@cache
def fractions(low: int, high: int, denominator: int) -> st.SearchStrategy[fmpq]:
    return st.integers(low, high).map(lambda numerator: fmpq(numerator, denominator))


@cache
def kernel_values() -> st.SearchStrategy[fmpq]:
    """q = exp(−1/σ²), from 10⁻⁶ to 1 − 10⁻⁶."""
    return rationals(-6, 6).map(lambda odds: odds / (1 + odds))


@cache
def lattice_points(dimension: int, reach: int = 2) -> st.SearchStrategy[Point]:
    return st.tuples(*[st.integers(-reach, reach)] * dimension)


@cache
def lattice_sets(max_size: int, unique: bool = False) -> st.SearchStrategy[list[Point]]:
    return st.one_of(
        [st.lists(lattice_points(n), min_size=1, max_size=max_size, unique=unique) for n in (1, 2)]
    )


@st.composite
def fits(draw: st.DrawFn) -> Fit:
    """Any λ > 0, on either side of the barrier."""
    points = draw(lattice_sets(6))
    K = gaussian_matrix(points, draw(kernel_values()))
    return Fit(K, column(draw(labels(len(points))).tolist()), draw(rationals(-6, 3)))


_HALF_DEVIATIONS = st.integers(-8, 8)
_TARGET_VALUES = fractions(-15, 15, 10).map(
    lambda value: max(fmpq(-1), min(value, fmpq(1)))
)  # often noiseless


@st.composite
def domains(draw: st.DrawFn) -> Domain:
    """Up to four points, with any masses."""
    points = draw(lattice_sets(4, unique=True))
    weights = [draw(st.integers(1, 20)) for _ in points]
    masses = tuple(fmpq(weight, sum(weights)) for weight in weights)
    target = column(draw(_TARGET_VALUES) for _ in points)
    return Domain(gaussian_matrix(points, draw(kernel_values())), masses, target)


@st.composite
def cubes(draw: st.DrawFn) -> Domain:
    """The corners of a cube, equally likely, for a σ that makes `a` rational.

    With q = cos 2θ, each eigenvalue of L_k is a product of factors cos²θ and sin²θ. A rational tan(θ/2),
    below tan(π/8) > 0.4142, makes both cos θ and sin θ rational.
    """
    tangent = fmpq(4142, 10000) * draw(kernel_values())
    sine = 2 * tangent / (1 + tangent**2)
    corners = list(product((0, 1), repeat=draw(st.integers(0, 2))))
    target = column(draw(_TARGET_VALUES) for _ in corners)
    return Domain(gaussian_matrix(corners, 1 - 2 * sine**2), (fmpq(1, len(corners)),) * len(corners), target)


@st.composite
def samples(draw: st.DrawFn, domains: st.SearchStrategy[Domain]) -> Sample:
    """From 1 to about 10¹² labels ±1, with each count up to four standard deviations from its mean."""
    domain, size = draw(domains), draw(rationals(0, 12))
    pairs = list(zip(domain.masses, domain.target.entries(), strict=True))
    means = [float(size * mass * (1 + label * f) / 2) for label in (1, -1) for mass, f in pairs]
    counts = [max(0, round(mean + draw(_HALF_DEVIATIONS) / 2 * math.sqrt(mean))) for mean in means]
    if not any(counts):
        counts[means.index(max(means))] = 1
    return Sample(domain, tuple(counts[: len(pairs)]), tuple(counts[len(pairs) :]))


@st.composite
def above_barrier(draw: st.DrawFn, samples: st.SearchStrategy[Sample]) -> tuple[Sample, fmpq]:
    """A sample, and a positive λ above its barrier."""
    sample = draw(samples)
    return sample, max(sample.b - 1, fmpq(0)) / sample.m + draw(rationals(-12, 4))
