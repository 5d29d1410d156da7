"""Gaussian sums in one to three dimensions, in time proportional to points plus queries.

A Gaussian is the convolution of two narrower ones. Along one axis, in units of σ,

    exp(−(q − x)²) = (2/√π) ∫ exp(−2(q − g)²)·exp(−2(x − g)²) dg.

By Poisson summation, the trapezoid rule with step δ has a relative error of 2·exp(−π²/4δ²) for every
q and x. So the points are spread onto a lattice and the queries read it back. No term is negative,
and so, unlike binning or an FFT, this keeps its relative accuracy in the tails.
"""

import math

import numpy as np

from numeric.kernels.inputs import Floats
from numeric.kernels.threads import map_blocks, spans

STEP = 0.25  # a relative error of 1.4e-17
MARGIN = 3.25  # the integrand is under 1e-18 of its peak this far from the midpoint of q and x
OVERHANG = 8.0  # queries further than this outside the points' box are not served
# Smaller factors are raised to this, so that no product of six of them underflows.
LOWEST_EXPONENT = -115.0
BAND = math.ceil(math.sqrt(-LOWEST_EXPONENT / 2) / STEP)  # a factor is that small this many steps away
# Positions on a longer axis would round by enough to move a term by 1e-11.
LONGEST_AXIS, MOST_NODES = 2**13, 2**21
# About how many multiply-adds of a matrix product take as long as one kernel value.
PRODUCTS_PER_EXP = 64


def lattice_sums(queries: Floats, points: Floats, sigma: float) -> Floats:
    """Σⱼ exp(−‖q − xⱼ‖²/σ²), with NaN where summing term by term would be quicker or more accurate."""
    sums = np.full(len(queries), np.nan)
    if points.shape[1] > 3 or min(len(queries), len(points)) < BAND:
        return sums
    corner = points.min(axis=0)
    with np.errstate(over="ignore"):
        sources, targets = (points - corner) / sigma, (queries - corner) / sigma
    extent = sources.max(axis=0)
    served = np.flatnonzero(((targets >= -OVERHANG) & (targets <= extent + OVERHANG)).all(axis=1))
    if not len(served) or extent.max() > LONGEST_AXIS * STEP:
        return sums
    # Sorted along the first axis, a block of positions touches only a band of the lattice.
    served = served[np.argsort(targets[served, 0], kind="stable")]
    sources, targets = sources[np.argsort(sources[:, 0], kind="stable")], targets[served]
    lows = np.minimum(targets.min(axis=0), 0) / 2 - MARGIN
    highs = (np.maximum(targets.max(axis=0), extent) + extent) / 2 + MARGIN
    axes = [STEP * np.arange(low // STEP, high // STEP + 2) for low, high in zip(lows, highs, strict=True)]
    length, breadth = len(axes[0]), math.prod(map(len, axes[1:]))
    height = min(max(2**16 // breadth, 64), 512)

    def cost(count: int) -> float:
        """Of spreading or reading this many positions, in kernel values."""
        band = min(length, 2 * BAND + length * height / count)
        return count * (1.5 * (band + breadth) + band * breadth / PRODUCTS_PER_EXP)

    if length * breadth > MOST_NODES or cost(len(sources)) + cost(len(targets)) > len(sources) * len(targets):
        return sums
    lattice = np.zeros((length, breadth))

    def spread(strip: slice) -> Floats:
        part = np.zeros_like(lattice)
        for block in spans(strip.start, strip.stop, height):
            band, first, rest = _factors(sources[block], axes)
            part[band] += first.T @ rest
        return part

    def gather(block: slice) -> None:
        band, first, rest = _factors(targets[block], axes)
        sums[served[block]] = np.vecdot(first @ lattice[band], rest)

    # The parts are added in a fixed order, so the result does not depend on which thread finishes first.
    for part in map_blocks(spread, spans(0, len(sources), max(height, len(sources) // 8 + 1))):
        lattice += part
    map_blocks(gather, spans(0, len(targets), height))
    sums *= (2 * STEP / math.sqrt(math.pi)) ** len(axes)
    # Below this, the factors that were raised or left out could show.
    sums[sums < len(points) * math.exp(LOWEST_EXPONENT) * 1e17] = np.nan
    return sums


def _factors(positions: Floats, axes: list[Floats]) -> tuple[slice, Floats, Floats]:
    """A band of the first axis, exp(−2(x − g)²) along it, and the products of that over the other axes."""
    start, stop = np.searchsorted(axes[0], positions[[0, -1], 0])
    band = slice(max(start - BAND, 0), stop + BAND)
    factors = []
    for coordinates, axis in zip(positions.T, [axes[0][band], *axes[1:]], strict=True):
        exponents = coordinates[:, None] - axis
        exponents *= exponents
        exponents *= -2
        factors.append(np.exp(np.clip(exponents, LOWEST_EXPONENT, 0, out=exponents), out=exponents))
    rest = np.ones((len(positions), 1))
    for factor in factors[1:]:
        rest = (rest[:, :, None] * factor[:, None, :]).reshape(len(positions), -1)
    return band, factors[0], rest
