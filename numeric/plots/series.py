"""The Neumann series that leads from Parzen windows to RLS, on a sample."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from numeric.bounds.arrays import evaluate
from numeric.estimators.rls import RLS
from numeric.kernels.inputs import Floats
from numeric.kernels.matrix import kernel_matrix
from numeric.plots.regions import Plane, scatter, two_classes
from numeric.plots.style import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    RED,
    Plot,
    below_barrier,
    label,
    legend,
    logarithmic,
    panels,
    short,
    span,
)
from theory.bound import better, terms

_ORDERS = 60


class _Sample:
    """Points with labels ±1, and their kernel matrix."""

    def __init__(self, X: ArrayLike, y: ArrayLike, sigma: float, plane: bool = False) -> None:
        self.points, self.y = two_classes(X, y, plane)
        self.K = kernel_matrix(self.points, sigma)
        self.B = self.K - np.eye(len(self.y))
        self.norm_b = self.B.sum(axis=1).max()
        self.barrier = float(self.value(terms.barrier, 0.0))

    def value(self, formula: object, lam: float | Floats) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):
            return evaluate(formula, {"m": float(len(self.y)), "b": self.norm_b, "lam": lam})

    def partial_sums(self, lam: float, highest: int) -> Floats:
        """The coefficients of each order, whether or not they converge."""
        d = self.value(terms.d, lam)
        sums = [self.y / d]
        for _ in range(highest):
            sums.append((self.y - self.B @ sums[-1]) / d)
        return np.array(sums)


def convergence(X: ArrayLike, y: ArrayLike, sigma: float, lam: float) -> Plot:
    """The distance from RLS order by order, and the ratios that decide whether it falls."""
    sample = _Sample(X, y, sigma)
    exact = RLS(sigma, lam).fit(sample.points, sample.y).dual_coef_
    orders = np.arange(_ORDERS + 1)
    errors = np.abs(sample.partial_sums(lam, _ORDERS) - exact).max(axis=1)
    radius, ratio = np.linalg.eigvalsh(sample.B)[-1], float(sample.value(terms.neumann_ratio, lam))
    rate = radius / float(sample.value(terms.d, lam))

    figure, (left, right) = panels(2)
    left.plot(orders, errors, color=BLACK, lw=2, label="the series itself")
    if ratio < 1:
        left.plot(orders, sample.value(terms.lemma_2_bound, lam) * ratio**orders, "--", color=BLUE)
    left.set_xlim(0, _ORDERS)
    logarithmic(left, y=(1e-10, 1e4))
    outcome = "converges" if ratio < 1 else "converges, though below the barrier" if rate < 1 else "diverges"
    label(left, f"It {outcome}", "order n", "‖c − cₙ‖∞")

    lams = np.geomspace(*span(lam, sample.barrier, margin=3), 100)
    d = sample.value(terms.d, lams)
    right.plot(lams, radius / d, color=BLACK, lw=2)
    right.plot(lams, sample.norm_b / d, "--", color=BLUE, label="what Lemma 1 guarantees")
    right.axhline(1, color=GREY, lw=0.8)
    right.plot(lam, rate, "o", color=RED, label=f"λ = {short(lam)}")
    right.set_ylim(0, max(2.5, 1.1 * rate))
    logarithmic(right, x=(lams[0], lams[-1]))
    below_barrier(right, sample.barrier)
    label(right, f"Each order multiplies the error by about {rate:.2f}", "λ", "ratio of the series")
    legend(figure)
    return figure


def boundaries(
    X: ArrayLike, y: ArrayLike, sigma: float, lam: float, orders: Sequence[int] = (0, 1, 8)
) -> Plot:
    """The decision boundary of each order, beside that of RLS."""
    sample = _Sample(X, y, sigma, plane=True)
    plane = Plane(sample.points)
    kernel = kernel_matrix(plane.queries, sigma, sample.points)
    exact = kernel @ RLS(sigma, lam).fit(sample.points, sample.y).dual_coef_
    sums = sample.partial_sums(lam, max(orders))

    figure, row = panels(len(orders), height=2.6, shared=True)
    for axes, order in zip(row, orders, strict=True):
        scores = kernel @ sums[order]
        plane.fill(axes, scores)
        plane.outline(axes, exact, "the boundary of RLS")
        scatter(axes, sample.points, sample.y)
        name = f"Order {order}" if order else "Parzen, order 0"
        differing = np.mean((scores > 0) != (exact > 0))
        label(axes, f"{name}: {differing:.1%} differs", "x₁", "x₂" * (axes is row[0]))
    legend(figure)
    return figure


def gaps(X: ArrayLike, y: ArrayLike, sigma: float) -> Plot:
    """How far Parzen windows are from RLS, beside Lemma 2, D and the spectral bound."""
    sample = _Sample(X, y, sigma)
    lams = np.geomspace(1e-3, 100, 150)
    eigenvalues, vectors = np.linalg.eigh(sample.K)
    t, d = sample.value(terms.t, lams), sample.value(terms.d, lams)
    exact = vectors @ ((vectors.T @ sample.y)[:, None] / (eigenvalues[:, None] + t))
    differences = sample.y[:, None] / d - exact
    distance, gap = np.abs(differences).max(axis=0), ((sample.K @ differences) ** 2).max(axis=0)
    lemma_2, D = (
        np.where(lams > sample.barrier, sample.value(bound, lams), np.nan)
        for bound in (terms.lemma_2_bound, terms.D)
    )
    spectral = sample.value(better.gap_spectral, lams)

    figure, (left, right) = panels(2)
    left.plot(lams, distance, color=BLACK, lw=2, label="the truth")
    left.plot(lams, lemma_2, "--", color=BLUE, label="Lemma 2")
    logarithmic(left, (lams[0], lams[-1]), span(distance, margin=10))
    reach = np.nanmax(distance / lemma_2) if sample.norm_b else 1
    label(left, f"The truth reaches {reach:.0%} of Lemma 2's bound", "λ", "‖c − ĉ‖∞")
    right.plot(lams, gap, color=BLACK, lw=2)
    right.plot(lams, D, ":", color=GREEN, lw=2, label="D")
    right.plot(lams, spectral, "-.", color=RED, label="gap-spectral")
    logarithmic(right, (lams[0], lams[-1]), span(gap, spectral, margin=10))
    label(right, "The functions, at the sample's points", "λ", "largest squared gap")
    for axes in (left, right):
        below_barrier(axes, sample.barrier)
    legend(figure)
    return figure
