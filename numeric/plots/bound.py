"""The paper's Figures 1 and 2, and its bounds beside better ones."""

import numpy as np
from matplotlib.axes import Axes

from numeric.bounds.arrays import Array, curves, evaluate, sweep
from numeric.plots.style import (
    BLACK,
    BLUE,
    GREEN,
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
from theory.bound import better, calculus

_POINTS = 240


def slopes(lam: Array, m: float, norm_b: float, a: float, v_star: float) -> tuple[Array, Array, Array]:
    """D′, S′ and A′, with M = C_k = 1."""
    letters = {"lam": lam, "m": m, "b": norm_b, "a": a, "v": v_star, "M": 1.0, "C_k": 1.0}
    with np.errstate(divide="ignore"):
        return evaluate((calculus.D1, calculus.S1, calculus.A1), letters)


def rls_bound(m: float = 1000, delta: float = 0.05, a: float = 100) -> Plot:
    """Figure 1: S, A and their sum, and the slopes that cross at λ*."""
    best = sweep(m=m, delta=delta, norm_b=0, a=a)
    star, least = float(best.lambda_star), float(best.rls)
    lam = np.geomspace(star / 100, star * 1000, _POINTS)
    values = curves(lam, m=m, delta=delta, norm_b=0, a=a)
    _, s_slope, a_slope = slopes(lam, m, 0, a, float(best.v_star))
    crossing = float(np.interp(star, lam, a_slope))

    figure, (left, right) = panels(2)
    left.plot(lam, values.S, "--", color=BLUE, label="S, and −S′ on the right")
    left.plot(lam, values.A, "-.", color=ORANGE, label="A, and A′ on the right")
    left.plot(lam, values.rls, color=BLACK, lw=2, label="S + A")
    logarithmic(left, (lam[0], lam[-1]), (least / 100, least * 100))
    label(left, f"The least bound is {short(least)}, for m = {short(m)}", "λ", "squared error")
    right.plot(lam, -s_slope, "--", color=BLUE)
    right.plot(lam, a_slope, "-.", color=ORANGE)
    logarithmic(right, (lam[0], lam[-1]), (crossing / 1000, crossing * 1000))
    label(right, f"−S′ and A′ cross at λ* = {short(star)}", "λ", "size of the slope")
    _mark(left, star, least, "o", "λ*")
    _mark(right, star, crossing, "o", "λ*")
    legend(figure)
    return figure


def parzen_bound(m: float = 1000, delta: float = 0.05, norm_b: float = 200, a: float = 10_000) -> Plot:
    """Figure 2: the terms of Lemma 3, the barrier, and the slopes that cross at λ#."""
    best = sweep(m=m, delta=delta, norm_b=norm_b, a=a)
    star, sharp, barrier = float(best.lambda_star), float(best.lambda_sharp), float(best.barrier)
    lam = _around(barrier, star / 10, sharp * 100, sharp)
    values = curves(lam, m=m, delta=delta, norm_b=norm_b, a=a)
    d_slope, s_slope, a_slope = slopes(lam, m, norm_b, a, float(best.v_star))
    at_star, at_sharp = np.interp([star, sharp], lam, 2 * a_slope)

    figure, (left, right) = panels(2)
    left.plot(lam, 2 * values.D, ":", color=GREEN, lw=2, label="2D")
    left.plot(lam, 2 * values.S, "--", color=BLUE, label="2S, −2S′")
    left.plot(lam, 2 * values.A, "-.", color=ORANGE, label="2A, 2A′")
    left.plot(lam, values.parzen, color=BLACK, lw=2, label="2(D + S + A)")
    logarithmic(left, (lam[0], lam[-1]), (float(best.rls) / 100, float(best.parzen) * 50))
    label(
        left,
        f"The least bound is {short(float(best.parzen))}, for ‖B‖ = {short(norm_b)}",
        "λ",
        "squared error",
    )
    right.plot(lam, -2 * s_slope, "--", color=BLUE)
    right.plot(lam, 2 * a_slope, "-.", color=ORANGE)
    allowed = lam > barrier
    right.plot(lam[allowed], -2 * (d_slope + s_slope)[allowed], color=RED, lw=2, label="−2D′ − 2S′")
    logarithmic(right, (lam[0], lam[-1]), (at_sharp / 300, at_star * 300))
    label(right, f"The slopes cross at λ* = {short(star)} and λ# = {short(sharp)}", "λ", "size of the slope")
    _mark(right, star, at_star, "o", "λ*")
    for axes, height in ((left, float(best.parzen)), (right, at_sharp)):
        _mark(axes, sharp, height, "D", "λ#")
        below_barrier(axes, barrier)
    legend(figure)
    return figure


def better_rls_bound(m: float = 1000, a: float = 1, delta: float = 0.05) -> Plot:
    """The paper's bound for RLS and ours: against λ for one m, and at their best against m."""
    lam, sizes = np.geomspace(1e-4, 1e4, _POINTS), np.geomspace(1, 1e12, 49)
    here = curves(lam, m=m, delta=delta, norm_b=0, a=a)
    paper = sweep(m=sizes, delta=delta, norm_b=0, a=a).rls
    grid = np.geomspace(1e-7, 1e4, 400)[:, None]
    ours = curves(grid, m=sizes, delta=delta, norm_b=0, a=a).rls_tight.min(axis=0)
    trivial = float(evaluate(better.trivial_bound, {"M": 1.0, "a": a}))

    figure, (left, right) = panels(2)
    for axes, x, theirs, tight in ((left, lam, here.rls, here.rls_tight), (right, sizes, paper, ours)):
        axes.plot(x, theirs, "--", color=BLUE, label="S + A, the paper's")
        axes.plot(x, tight, color=RED, lw=2, label="rls-tight")
        axes.axhline(trivial, color=GREY, ls=":", label="predicting 0 is sure to achieve this")
        logarithmic(axes, (x[0], x[-1]), span(paper, ours, trivial))
    right.axvline(m, color=GREY, lw=0.8)
    label(left, f"For m = {short(m)}", "λ", "squared error")
    label(right, "Each at its best λ", "sample size m", "squared error")
    legend(figure)
    return figure


def vacuous(m: float, norm_b: float, a: float, zero_error: float, delta: float = 0.05) -> Plot:
    """Why Lemma 3 never beats predicting 0: where A is small, the barrier forbids λ or S is large."""
    best = sweep(m=m, delta=delta, norm_b=norm_b, a=a)
    lam = _around(float(best.barrier), 1e-4, 1e3, float(best.lambda_sharp))
    values = curves(lam, m=m, delta=delta, norm_b=norm_b, a=a)

    figure, (axes,) = panels(1)
    axes.plot(lam, 2 * values.S, "--", color=BLUE, label="2S")
    axes.plot(lam, 2 * values.A, "-.", color=ORANGE, label="2A")
    axes.plot(lam, values.parzen, color=BLACK, lw=2, label="2(D + S + A)")
    axes.axhline(2 * zero_error, color=GREY, ls=":", label="twice the error of predicting 0")
    logarithmic(axes, (lam[0], lam[-1]), (zero_error / 30, float(best.parzen) * 30))
    _mark(axes, float(best.lambda_sharp), float(best.parzen), "D", "λ#")
    below_barrier(axes, float(best.barrier))
    times = short(float(best.parzen) / zero_error)
    label(
        axes, f"For m = {short(m)} the bound is {times} times the error of predicting 0", "λ", "squared error"
    )
    legend(figure)
    return figure


def _around(barrier: float, low: float, high: float, sharp: float) -> Array:
    """Values of λ that crowd towards the barrier, where D has its pole."""
    even = np.geomspace(low, high, _POINTS)
    if barrier <= low:
        return even
    near = barrier + np.geomspace((sharp - barrier) / 100, barrier, _POINTS // 2)
    return np.union1d(even, near[(near > barrier) & (near < high)])


def _mark(axes: Axes, lam: float, height: float, marker: str, name: str) -> None:
    hollow = marker == "o"
    face, size = ("white", 9) if hollow else (BLACK, 5)
    axes.plot(lam, height, marker, color=BLACK, mfc=face, ms=size, label=name, zorder=4 - hollow)
