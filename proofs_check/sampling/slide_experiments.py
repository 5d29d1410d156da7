"""Statements of the slides, on cases small enough that every sum and integral is exact."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise, product

from flint import fmpq
from hypothesis import strategies as st

from proofs_check.core.matrices import Number, Point, squared_distance
from proofs_check.sampling import cases
from proofs_check.sampling.runs import Experiment

_LABELS = st.sampled_from([1, -1])


def _measure_count(case: tuple[fmpq, int, int]) -> dict[str, Number]:
    P, n, k = case
    chances = [fmpq(0)] * (n + 1)
    for inside in product((0, 1), repeat=n):
        chances[sum(inside)] += math.prod(P if hit else 1 - P for hit in inside)
    mean = sum((chance * count / n for count, chance in enumerate(chances)), fmpq(0))
    variance = sum(chance * (fmpq(count, n) - mean) ** 2 for count, chance in enumerate(chances))
    k %= n + 1
    return {
        "P": P,
        "n": n,
        "k": k,
        "ways": math.comb(n, k),
        "chance": chances[k],
        "mean": mean,
        "var": variance,
    }


COUNTS = Experiment(
    "Every outcome of up to 6 draws, enumerated; `ways` is the binomial coefficient",
    st.tuples(cases.fractions(1, 96, 97), st.integers(1, 6), st.integers(0, 6)),
    _measure_count,
    ("chance == ways*P**k*(1 - P)**(n - k)", "mean == P", "var == P*(1 - P)/n"),
)


@dataclass(frozen=True)
class Window:
    """A density that is a product of one step function per axis, used at the width h."""

    weights: tuple[int, ...]
    """The relative heights on [−1, 0), [0, 1), ..."""
    h: fmpq
    dimension: int

    @property
    def volume(self) -> fmpq:
        return self.h**self.dimension

    @property
    def peak(self) -> fmpq:
        return fmpq(max(self.weights), sum(self.weights)) ** self.dimension

    def estimate(self, x: Point, sample: tuple[Point, ...]) -> fmpq:
        """p_n(x)."""
        heights = dict(enumerate(self.weights, -1))
        total = sum(
            math.prod(heights.get(int(((p - q) / self.h).floor()), 0) for p, q in zip(x, point, strict=True))
            for point in sample
        )
        return fmpq(total, len(sample) * sum(self.weights) ** self.dimension) / self.volume


@st.composite
def _windows_and_points(draw: st.DrawFn) -> tuple[Window, tuple[Point, ...]]:
    weights = (draw(st.integers(1, 5)), *draw(st.lists(st.integers(0, 5), max_size=2)))
    window = Window(weights, draw(cases.rationals(-1, 1)), draw(st.integers(1, 2)))
    return window, tuple(draw(st.lists(cases.lattice_points(window.dimension), min_size=1, max_size=3)))


def _measure_mass(case: tuple[Window, tuple[Point, ...]]) -> dict[str, Number]:
    window, sample = case
    # The estimate is constant on each cell of the grid that the windows' edges make.
    edges = [
        sorted({x + step * window.h for x in axis for step in range(-1, len(window.weights))})
        for axis in zip(*sample, strict=True)
    ]
    cells = list(product(*map(pairwise, edges)))
    heights = [window.estimate([low for low, _ in cell], sample) for cell in cells]
    volumes = [math.prod(high - low for low, high in cell) for cell in cells]
    return {
        "mass": sum(p * volume for p, volume in zip(heights, volumes, strict=True)),
        "least": min(heights),
    }


PARZEN_MASS = Experiment(
    "The integral and the least value of p_n, for step windows in one and two dimensions",
    _windows_and_points(),
    _measure_mass,
    ("mass == 1", "least >= 0"),
)


def _measure_moments(case: tuple[tuple[Window, tuple[Point, ...]], int]) -> dict[str, Number]:
    (window, atoms), n = case
    origin = (0,) * window.dimension
    estimates = [window.estimate(origin, sample) for sample in product(atoms, repeat=n)]
    mean = sum(estimates, fmpq(0)) / len(estimates)
    return {
        "n": n,
        "V": window.volume,
        "peak": window.peak,
        "mean": mean,
        "var": sum((p - mean) ** 2 for p in estimates) / len(estimates),
        "convolution": sum(window.estimate(origin, (atom,)) for atom in atoms) / len(atoms),
    }


PARZEN_MOMENTS = Experiment(
    "The mean and variance of p_n(0) over every sample of up to 3 draws from up to 3 atoms, for step windows",
    st.tuples(_windows_and_points(), st.integers(1, 3)),
    _measure_moments,
    ("var <= peak*mean/(n*V)", "mean == convolution"),
)


@dataclass(frozen=True)
class Query:
    """Distinct labelled points, and a point to classify."""

    labelled: dict[Point, int]
    x: Point

    def ranked(self, x: Point) -> list[Point]:
        return sorted(self.labelled, key=lambda point: squared_distance(point, x))

    def lead(self, x: Point) -> int:
        """By how much the second squared distance from `x` exceeds the first."""
        first, second, *_ = self.ranked(x)
        return squared_distance(second, x) - squared_distance(first, x)


def _queries(dimension: int) -> st.SearchStrategy[Query]:
    points = cases.lattice_points(dimension, reach=3)
    return st.builds(Query, st.dictionaries(points, _LABELS, min_size=2, max_size=6), points)


_QUERIES = _queries(1) | _queries(2)


def _measure_cells(case: tuple[Query, int]) -> dict[str, Number]:
    query, tenths = case
    site, *others = query.ranked(query.x)
    between = [10 * p + tenths * (q - p) for p, q in zip(site, query.x, strict=True)]

    def distance(point: Point) -> fmpq:
        return fmpq(squared_distance([10 * p for p in point], between), 100)

    return {
        "lead": query.lead(query.x),
        "own": distance(site),
        "other": min(map(distance, others)),
        "mistakes": sum(query.labelled[query.ranked(x)[0]] != y for x, y in query.labelled.items()),
    }


VORONOI_CELLS = Experiment(
    "Squared distances from a point between a query and its nearest site, to that site and to the next; and "
    "the training mistakes of 1-NN, on up to 6 distinct points",
    st.tuples(_QUERIES, st.integers(0, 10)),
    _measure_cells,
    ("own < other", "mistakes == 0"),
    given=("lead > 0",),
)


def _measure_votes(case: tuple[Query, fmpq]) -> dict[str, Number]:
    query, q = case
    nearest = query.ranked(query.x)[0]
    votes = {point: y * q ** squared_distance(point, query.x) for point, y in query.labelled.items()}
    against = 1 - sum(votes.values()) / votes[nearest]
    return {"n": len(votes), "q": q, "lead": query.lead(query.x), "against": against}


NEAREST_VOTE = Experiment(
    "The net vote against the nearest point's label, in units of that point's vote, for "
    "`q == exp(-1/sigma**2)`",
    st.tuples(_QUERIES, cases.kernel_values()),
    _measure_votes,
    ("against < 1",),
    given=("(n - 1)*q**lead < 1",),
)


def _measure_triangle(case: tuple[Point, Point, fmpq]) -> dict[str, Number]:
    u, w, p = case
    return {"p": p, **{f"{name}{i}": x for name, side in (("u", u), ("w", w)) for i, x in enumerate(side, 1)}}


def length(*coordinates: str) -> str:
    """The L_p norm of a vector, in the formula language."""
    return f"({' + '.join(f'abs({x})**p' for x in coordinates)})**(1/p)"


TRIANGLE = f"{length('u1 + w1', 'u2 + w2')} <= {length('u1', 'u2')} + {length('w1', 'w2')}"
TRIANGLES = Experiment(
    "Triangles in the plane, with two sides u and w, for p from 1 to 20",
    st.tuples(cases.lattice_points(2, reach=9), cases.lattice_points(2, reach=9), cases.fractions(4, 80, 4)),
    _measure_triangle,
    (TRIANGLE,),
    given=("u1*w2 != u2*w1",),
)
