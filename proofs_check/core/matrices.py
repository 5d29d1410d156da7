"""Exact instances of the paper's objects. Every number here is a rational; nothing is rounded."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from flint import fmpq, fmpq_mat

from proofs_check.core.goals import require

Number = int | float | str | Fraction | fmpq
Point = Sequence[int]


def rational(value: Number) -> fmpq:
    """`value` exactly. A float is the binary number that it holds."""
    return fmpq(value) if isinstance(value, int | fmpq) else fmpq(*Fraction(value).as_integer_ratio())


def matrix(rows: Iterable[Iterable[Number]]) -> fmpq_mat:
    return fmpq_mat([[rational(entry) for entry in row] for row in rows])


def column(entries: Iterable[Number]) -> fmpq_mat:
    return matrix([entry] for entry in entries)


def diagonal(entries: Sequence[Number]) -> fmpq_mat:
    result = fmpq_mat(len(entries), len(entries))
    for i, entry in enumerate(entries):
        result[i, i] = rational(entry)
    return result


def shifted(square: fmpq_mat, shift: Number) -> fmpq_mat:
    """`square` + shift·I."""
    return square + diagonal([shift] * square.nrows())


def norm(entries: fmpq_mat) -> fmpq:
    """The ∞-norm of a matrix or a column: the largest sum of absolute values in a row."""
    return max(sum(map(abs, row), fmpq(0)) for row in entries.tolist())


def inner(left: fmpq_mat, right: fmpq_mat) -> fmpq:
    """Σ leftᵢⱼ·rightᵢⱼ."""
    return sum((x * y for x, y in zip(left.entries(), right.entries(), strict=True)), fmpq(0))


def is_positive_definite(symmetric: fmpq_mat) -> bool:
    """By Sylvester's criterion: every leading minor is positive."""
    require(symmetric == symmetric.transpose(), "the matrix is not symmetric")
    rows = symmetric.tolist()
    return all(fmpq_mat([row[:n] for row in rows[:n]]).det() > 0 for n in range(1, len(rows) + 1))


def squared_distance(x: Point, y: Point) -> int:
    return sum((p - q) ** 2 for p, q in zip(x, y, strict=True))


def gaussian_matrix(points: Sequence[Point], q: Number) -> fmpq_mat:
    """The Gaussian kernel matrix of integer points for σ² = 1/ln(1/q), where k(x, x′) = q^‖x − x′‖²."""
    base = rational(q)
    require(0 < base < 1, "q must lie strictly between 0 and 1")
    return fmpq_mat([[base ** squared_distance(x, y) for y in points] for x in points])


def _require_kernel(K: fmpq_mat) -> None:
    unit = K.transpose() == K and all(K[i, i] == 1 for i in range(K.nrows()))
    require(unit and all(0 <= entry <= 1 for entry in K.entries()), "not the matrix of a Gaussian kernel")


@dataclass(frozen=True)
class Fit:
    """RLS and Parzen windows on one kernel matrix K, one column of labels y and one λ."""

    K: fmpq_mat
    y: fmpq_mat
    lam: fmpq

    def __post_init__(self) -> None:
        _require_kernel(self.K)

    @property
    def m(self) -> int:
        return self.K.nrows()

    @cached_property
    def B(self) -> fmpq_mat:
        return shifted(self.K, -1)

    @property
    def b(self) -> fmpq:
        return norm(self.B)

    @property
    def d(self) -> fmpq:
        return 1 + self.lam * self.m

    @property
    def system(self) -> fmpq_mat:
        """The matrix of eq. 6."""
        return shifted(self.K, self.lam * self.m)

    @property
    def c(self) -> fmpq_mat:
        return self.system.solve(self.y)

    @property
    def c_hat(self) -> fmpq_mat:
        """Eq. 13."""
        return self.y / self.d

    def series(self, count: int) -> list[fmpq_mat]:
        """The first `count` terms of Lemma 1's series."""
        terms = [diagonal([1 / self.d] * self.m)]
        while len(terms) < count:
            terms.append(-terms[-1] * self.B / self.d)
        return terms


@dataclass(frozen=True)
class Domain:
    """Finitely many points: their kernel matrix, their masses under ρ_X, and f_ρ at each."""

    kernel: fmpq_mat
    masses: tuple[fmpq, ...]
    target: fmpq_mat

    def __post_init__(self) -> None:
        _require_kernel(self.kernel)
        require(min(self.masses) >= 0 and sum(self.masses) == 1, "the masses are not probabilities")
        require(norm(self.target) <= 1, "f_ρ is not the mean of labels ±1")

    def integral(self, values: fmpq_mat) -> fmpq:
        """∫f² dρ_X, for the f with these values."""
        return inner(values, diagonal(self.masses) * values)

    def error(self, coefficients: fmpq_mat) -> fmpq:
        """∫(f − f_ρ)² dρ_X, for f = Σ coefficientⱼ·k(xⱼ,·)."""
        return self.integral(self.kernel * coefficients - self.target)

    def kernel_norm(self, coefficients: fmpq_mat) -> fmpq:
        """‖f‖² in the kernel's own space."""
        return inner(coefficients, self.kernel * coefficients)

    @property
    def moments(self) -> fmpq_mat:
        """The coefficients of E[y·k_x]."""
        return diagonal(self.masses) * self.target

    def regularised(self, lam: fmpq) -> fmpq_mat:
        """The coefficients of f_λ, the f that minimises E(y − f(x))² + λ‖f‖²."""
        return shifted(diagonal(self.masses) * self.kernel, lam).solve(self.moments)

    @cached_property
    def spectrum(self) -> dict[fmpq, fmpq]:
        """Each eigenvalue μ of L_k, with the squared norm of the part of f_ρ that belongs to it."""
        operator = self.kernel * diagonal(self.masses)
        polynomial = operator.minpoly()
        eigenvalues = [root for root, _ in polynomial.roots()]
        if len(eigenvalues) != polynomial.degree():
            raise ValueError("this domain has an irrational eigenvalue")
        parts = {}
        for mu in eigenvalues:
            part = self.target
            for other in eigenvalues:
                if other != mu:
                    part = shifted(operator, -other) * part / (mu - other)
            parts[mu] = self.integral(part)
        return parts

    @property
    def a(self) -> fmpq:
        """‖L_k^(−1/4) f_ρ‖². FLINT raises an error unless every root that this needs is rational."""
        return sum((part / mu.sqrt() for mu, part in self.spectrum.items() if part != 0), fmpq(0))


@dataclass(frozen=True)
class Sample:
    """How often each point of a domain was drawn with the label +1, and with −1. Any m costs the same."""

    domain: Domain
    positives: tuple[int, ...]
    negatives: tuple[int, ...]

    def __post_init__(self) -> None:
        require(min(self.positives + self.negatives) >= 0 and self.m > 0, "not the counts of a sample")

    @property
    def counts(self) -> list[int]:
        return [p + n for p, n in zip(self.positives, self.negatives, strict=True)]

    @property
    def m(self) -> int:
        return sum(self.counts)

    @property
    def b(self) -> fmpq:
        sums = (self.domain.kernel * column(self.counts)).entries()
        return max(total for total, count in zip(sums, self.counts, strict=True) if count) - 1

    @property
    def votes(self) -> fmpq_mat:
        """The coefficients of eq. 1."""
        return column(self.positives) - column(self.negatives)

    def parzen(self, lam: fmpq) -> fmpq_mat:
        """The coefficients of eq. 14."""
        return self.votes / (1 + lam * self.m)

    def rls(self, lam: fmpq) -> fmpq_mat:
        """The coefficients of f_z: eq. 6, with the rows of each repeated point added together."""
        return shifted(diagonal(self.counts) * self.domain.kernel, lam * self.m).solve(self.votes)
