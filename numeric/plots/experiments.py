"""What simulations and comparisons found."""

import numpy as np
from matplotlib.axes import Axes

from numeric.experiments.comparison import Comparison
from numeric.plots.style import BLACK, BLUE, GREEN, GREY, RED, Plot, label, legend, logarithmic, panels, span
from numeric.simulation.experiment import Simulation

_METHODS = {"3nn": "3-NN", "parzen": "Parzen", "rls": "RLS", "svm": "SVM"}


def against_the_truth(simulation: Simulation) -> Plot:
    """Each bound beside the true error of the estimator that it speaks of, as the sample grows."""
    figure, row = panels(2, legend_rows=2)
    pairs = {"RLS": ("rls", "rls_tight"), "Parzen windows": ("parzen", "parzen_direct")}
    zero = simulation.problem.zero_error
    shown = []
    for axes, (title, (theirs, ours)) in zip(row, pairs.items(), strict=True):
        shown += _bound_and_error(axes, simulation, theirs, BLUE, "s", "the paper's")
        shown += _bound_and_error(axes, simulation, ours, RED, "o", "ours")
        label(axes, title, "sample size m", "squared error")
    shown += _bound_and_error(row[1], simulation, "parzen_direct_best", GREEN, "^", "ours, at the best scale")
    sizes = [outcome.m for outcome in simulation.outcomes]
    for axes in row:
        axes.axhline(zero, color=GREY, ls=":", label="error of predicting 0" * (axes is row[1]))
        logarithmic(axes, span(sizes, margin=1.5), span(*shown, zero))
    legend(figure, columns=4)
    return figure


def _bound_and_error(
    axes: Axes, simulation: Simulation, bound: str, color: str, marker: str, name: str
) -> list[np.ndarray]:
    if bound not in simulation.bounds:
        return []
    m, value, error = np.array([(o.m, o.value, o.error) for o in simulation[bound]], dtype=float).T
    axes.plot(m, value, f"{marker}--", color=color, mfc="white", label=f"bound: {name}")
    axes.plot(m, error, f"{marker}-", color=color, label=f"true error: {name}")
    return [value, error]


def four_methods(comparison: Comparison) -> Plot:
    """The test error of each method on each split, and its mean."""
    figure, (axes,) = panels(1, height=2.2)
    for place, method in enumerate(_METHODS):
        errors = [trial.errors[method] for trial in comparison.trials]
        # Splits with equal errors would hide one another on one line.
        heights = place + np.linspace(-0.22, 0.22, len(errors))
        axes.plot(errors, heights, "o", color=BLUE, mfc="white", ms=5, label="one split")
        axes.plot(np.mean(errors), place, "|", color=BLACK, ms=26, mew=2.5, label="their mean")
    axes.set_yticks(range(len(_METHODS)), list(_METHODS.values()))
    axes.set(ylim=(len(_METHODS) - 0.5, -0.5))
    label(axes, f"Test errors on {len(comparison.trials)} splits", "share of mistakes")
    legend(figure)
    return figure
