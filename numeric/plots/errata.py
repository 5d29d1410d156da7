"""The errata that a picture explains."""

import numpy as np
from sympy import Poly

from numeric.bounds.arrays import evaluate, sweep
from numeric.plots.bound import slopes
from numeric.plots.style import (
    BLACK,
    BLUE,
    GREY,
    ORANGE,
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
from theory.bound import symbols, terms

_CUBIC = tuple(Poly(terms.v_equation, symbols.v).all_coeffs())


def cubic(m: float = 100, delta: float = 0.05) -> Plot:
    """The left side of eq. 10, and its real roots."""
    coefficients = np.array(evaluate(_CUBIC, {"m": m, "delta": delta, "c_v": 1.0}), dtype=float)
    roots = np.roots(coefficients)
    *others, star = np.sort(roots[roots.imag == 0].real)
    v = np.linspace(-1.15 * star, 1.15 * star, 200)

    figure, (axes,) = panels(1, height=2.6)
    axes.axhline(0, color=GREY, lw=0.8)
    axes.plot(v, np.polyval(coefficients, v), color=BLUE, lw=2)
    axes.plot(star, 0, "D", color=BLACK, label=f"v* = {short(star)}")
    if others:
        listed = " and ".join(map(short, others))
        axes.plot(others, np.zeros(len(others)), "o", color=RED, label=f"the other roots, {listed}")
    count = "three real roots" if others else "one real root"
    label(axes, f"For m = {short(m)}, eq. 10 has {count}", "v", "left side of eq. 10")
    legend(figure)
    return figure


def stationary_points(m: float = 10, norm_b: float = 9, a: float = 1, delta: float = 0.05) -> Plot:
    """The two sides of A′ = −S′ − D′, on both sides of the barrier."""
    best = sweep(m=m, delta=delta, norm_b=norm_b, a=a)
    barrier, sharp = float(best.barrier), float(best.lambda_sharp)
    low, high = span(barrier, best.lambda_star, sharp, margin=10)
    near = barrier * (1 + np.outer([-1, 1], np.geomspace(1e-6, 0.9, 400)).ravel())
    lam = np.union1d(np.geomspace(low, high, 400), near[near > low])
    d_slope, s_slope, a_slope = slopes(lam, m, norm_b, a, float(best.v_star))
    falling = -d_slope - s_slope
    excess = falling - a_slope
    crossings = lam[:-1][(excess[:-1] > 0) & (excess[1:] <= 0) & (lam[1:] < barrier)]

    figure, (axes,) = panels(1, height=2.8)
    for side in (lam < barrier, lam > barrier):
        axes.plot(lam[side], falling[side], color=RED, lw=2, label="−S′ − D′")
    axes.plot(lam, a_slope, "-.", color=ORANGE, label="A′")
    logarithmic(axes, (low, high), (a_slope[-1] / 10, max(a_slope[0], np.median(-s_slope)) * 1000))
    axes.plot(sharp, np.interp(sharp, lam, a_slope), "D", color=BLACK, label=f"λ# = {short(sharp)}")
    for other in crossings:
        name = f"another solution, {short(other)}"
        axes.plot(other, np.interp(other, lam, a_slope), "o", color=BLACK, mfc="white", label=name)
    below_barrier(axes, barrier)
    label(axes, "Theorem 4's equation has one solution above the barrier", "λ", "slope")
    legend(figure)
    return figure


def unscaled_sum(M: float = 1, delta: float = 0.05) -> Plot:
    """Theorem 4 on one point whose label is always +1, where eq. 1 sums to m and the target is 1."""
    m = np.union1d(np.arange(2, 300), np.geomspace(300, 10_000, 40).round())
    best = sweep(m=m, delta=delta, norm_b=m - 1, a=1, M=M)
    d = evaluate(terms.d, {"m": m, "lam": best.lambda_sharp})
    unscaled, scaled = (m - 1) ** 2, (m / d - 1) ** 2
    failing = m[unscaled > best.parzen]

    figure, (axes,) = panels(1, height=2.8)
    axes.plot(m, best.parzen, color=BLACK, lw=2, label="the bound of Theorem 4")
    axes.plot(m, unscaled, "--", color=RED, label="error of the sum in eq. 1")
    axes.plot(m, scaled, "-.", color=BLUE, label="error of that sum divided by 1 + λ#m")
    logarithmic(axes, (m[0], m[-1]), span(unscaled, scaled, best.parzen, margin=5))
    title = f"As printed, it fails from m = {failing[0]:,.0f}" if failing.size else "It fails at a larger m"
    label(axes, title, "sample size m", "squared error")
    legend(figure)
    return figure
