"""Slow, exact versions of the kernels and estimators. They share no code with the product."""

import math
from collections import Counter
from fractions import Fraction

import mpmath
import numpy as np

mp = mpmath.mp.clone()
mp.dps = 80

# Scales and offsets that ruin the expansion ‖x‖² + ‖x′‖² − 2x·x′, or overflow a square.
PLACES = [(1.0, 0.0), (1.0, 1.7e9), (1e-3, -3e8), (1e-200, 0.0), (1e200, 0.0), (1e250, 1e260)]


def cloud(rows, dimension, seed=0):
    return np.random.default_rng(seed).normal(size=(rows, dimension))


def column(*values):
    return np.array(values, dtype=float)[:, None]


def power_distance(a, b, p):
    """‖a − b‖ᵖ as a fraction; for p = ∞, the distance itself."""
    gaps = [abs(Fraction(x) - Fraction(y)) for x, y in zip(a, b, strict=True)]
    if p == math.inf:
        return max(gaps)
    return sum(gap**p for gap in gaps) if isinstance(p, int) else mp.fsum(real(gap) ** p for gap in gaps)


def real(fraction):
    return mp.mpf(fraction.numerator) / fraction.denominator if isinstance(fraction, Fraction) else fraction


def kernel(first, second, sigma):
    """Rows of exp(−‖a − b‖²/σ²)."""
    square = Fraction(sigma) ** 2
    return [[mp.exp(-real(power_distance(a, b, 2) / square)) for b in second] for a in first]


def floats(rows):
    return np.array(rows, dtype=object).astype(float)


def gaussian_log_density(queries, points, h):
    scale = len(points) * (mp.sqrt(2 * mp.pi) * mp.mpf(h)) ** len(points[0])
    return floats([mp.log(mp.fsum(map(mp.sqrt, row)) / scale) for row in kernel(queries, points, h)])


def parzen_posteriors(queries, points, labels, sigma):
    """Rows of exact posteriors, in the order of the sorted labels."""
    return [
        [mp.fsum(np.array(row)[labels == name]) / mp.fsum(row) for name in np.unique(labels)]
        for row in kernel(queries, points, sigma)
    ]


def rls_coefficients(points, y, sigma, lam):
    m = len(points)
    system = mp.matrix(kernel(points, points, sigma)) + mp.eye(m) * mp.mpf(lam) * m
    return list(mp.lu_solve(system, mp.matrix([float(value) for value in y])))


def rls_predictions(queries, points, y, sigma, lam):
    c = rls_coefficients(points, y, sigma, lam)
    return [mp.fdot(row, c) for row in kernel(queries, points, sigma)]


def knn(query, points, labels, k, p):
    """The shares of the vote, and the classes that the stated rule allows to win."""
    distances = [power_distance(query, point, p) for point in points]
    kth = sorted(distances)[k - 1]
    share = Fraction(k - sum(distance < kth for distance in distances), distances.count(kth))
    votes = Counter()
    for distance, label in zip(distances, labels, strict=True):
        votes[label] += 1 if distance < kth else share if distance == kth else 0
    leaders = [
        (distance, tuple(point), label)
        for distance, point, label in zip(distances, points, labels, strict=True)
        if votes[label] == max(votes.values())
    ]
    winners = {label for *place, label in leaders if tuple(place) == min(leaders)[:2]}
    return [float(Fraction(votes[name]) / k) for name in np.unique(labels)], winners
