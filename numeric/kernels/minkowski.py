"""Minkowski distances between chosen pairs of points, and which of them tie."""

import math

import gmpy2
import numpy as np
from numpy.typing import NDArray

from numeric.kernels.distances import squared_norms
from numeric.kernels.inputs import Floats, Indices, as_number
from numeric.kernels.threads import spans
from theory.errors import InputError

# Two points that are this much closer to each other than to the query can tie by rounding alone.
REMOTE = 2.0**-12


def as_exponent(p: object) -> float:
    """The p of a Minkowski distance."""
    if not (exponent := as_number(p)) >= 1:
        raise InputError(f"p must be a number ≥ 1 or math.inf, not {p!r}. Below 1, Lp is not a distance.")
    return exponent


def log_ball_volume(dimension: int, p: float) -> float:
    """ln of the volume of the unit ball of Lp."""
    return dimension * (math.log(2) + math.lgamma(1 + 1 / p)) - math.lgamma(1 + dimension / p)


def tie_tolerance(dimension: int) -> float:
    """The relative amount by which rounding can part two equal distances."""
    return (dimension + 8) * float(np.finfo(np.float64).eps)


def lengths(vectors: Floats, p: float) -> Floats:
    """‖v‖ₚ for each row, with no overflow or underflow on the way."""
    if p == 1:
        return np.einsum("ij->i", np.abs(vectors))
    if p == 2:
        result = np.sqrt(squared_norms(vectors))
        if (extreme := (result < 1e-140) | (result > 1e140)).any():
            result[extreme] = _rescaled_lengths(vectors[extreme], p)
        return result
    return _rescaled_lengths(vectors, p)


def _rescaled_lengths(vectors: Floats, p: float) -> Floats:
    sizes = np.abs(vectors.T, order="C")
    largest = sizes.max(axis=0)
    if p == math.inf:
        return largest
    sizes /= np.where(largest > 0, largest, 1)
    return largest * (sizes**p).sum(axis=0) ** (1 / p)


def pair_distances(first: Floats, i: Indices, second: Floats, j: Indices, p: float) -> Floats:
    """‖first[i] − second[j]‖ₚ for each pair of indices."""
    result = np.empty(len(i))
    for pairs in spans(0, len(i), 2**16 // first.shape[1]):
        result[pairs] = lengths(first.take(i[pairs], axis=0) - second.take(j[pairs], axis=0), p)
    return result


def rank(
    queries: Floats, row: Indices, points: Floats, index: Indices, p: float
) -> tuple[Indices, Indices, Floats, NDArray[np.bool_]]:
    """Sort pairs by row and then distance, and mark each one that does not tie with the one before."""
    distance = pair_distances(queries, row, points, index, p)
    # Complex numbers sort by real part first, and a stable sort is quick on what is nearly sorted.
    order = np.argsort(row + 1j * distance, kind="stable")
    row, index, distance = row[order], index[order], distance[order]
    farther = np.ones(len(row), dtype=bool)
    farther[1:] = (row[1:] != row[:-1]) | (np.diff(distance) > tie_tolerance(points.shape[1]) * distance[1:])

    tied = np.flatnonzero(~farther)
    gaps = pair_distances(points, index[tied], points, index[tied - 1], 1)
    if (remote := (gaps > 0) & (gaps < REMOTE * distance[tied])).any():
        edges = np.append(np.flatnonzero(farther), len(row))
        finest = math.log2(gaps[remote].min())
        for group in np.unique(np.searchsorted(edges, tied[remote], side="right") - 1):
            tie = slice(edges[group], edges[group + 1])
            bits_lost = math.log2(distance[tie.start]) - finest
            keys = _precise_keys(queries[row[tie.start]], points[index[tie]], p, bits_lost)
            order = np.argsort(keys, kind="stable")
            index[tie], keys = index[tie][order], keys[order]
            farther[tie][1:] = keys[1:] != keys[:-1]
    return row, index, distance, farther


def _precise_keys(query: Floats, points: Floats, p: float, bits_lost: float) -> NDArray[np.object_]:
    """Numbers in the order of the distances, with enough bits to tell close points apart from afar."""
    with gmpy2.context(precision=256 + int(min(p, 4) * max(bits_lost, 0))):
        origin = [gmpy2.mpfr(value) for value in query.tolist()]
        sizes = [[abs(q - x) for q, x in zip(origin, point, strict=True)] for point in points.tolist()]
        if p == math.inf:
            return np.array([max(size) for size in sizes], dtype=object)
        unit = gmpy2.exp2(gmpy2.get_exp(max(sizes[0])))
        return np.array([gmpy2.fsum([(part / unit) ** p for part in size]) for size in sizes], dtype=object)
