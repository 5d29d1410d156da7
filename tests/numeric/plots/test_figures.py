"""The figures show the right numbers, and can be read."""

from itertools import combinations

import matplotlib
import numpy as np
import pytest
from sklearn.datasets import make_moons

import numeric
from numeric.plots import bound, densities, errata, neighbours, series
from numeric.plots.sliders import Explorer, slider
from theory import InputError

X, y = make_moons(30, noise=0.3, random_state=0)
BARRIER = float(numeric.barrier(30, numeric.norm_b(X, 1)))

FIGURES = {
    "figure 1": bound.rls_bound,
    "figure 2": bound.parzen_bound,
    "figure 2, one point": lambda: bound.parzen_bound(1, 0.5, 0, 1),
    "figure 2, at the pole": lambda: bound.parzen_bound(1e8, 1e-9, 1e6, 1e8),
    "better": bound.better_rls_bound,
    "vacuous": lambda: bound.vacuous(1000, 300, 1.08, 0.5),
    "convergence": lambda: series.convergence(X, y, 1, 0.8 * BARRIER),
    "boundaries": lambda: series.boundaries(X, y, 1, 1),
    "gaps": lambda: series.gaps(X, y, 1),
    "cubic": errata.cubic,
    "stationary points": errata.stationary_points,
    "unscaled sum": errata.unscaled_sum,
    "parzen, line": densities.parzen_on_a_line,
    "parzen, plane": densities.parzen_in_the_plane,
    "neighbours, line": densities.neighbours_on_a_line,
    "voronoi": lambda: neighbours.voronoi(X, y),
    "choice of k": lambda: neighbours.ChoiceOfK(X, y)(3),
    "minkowski": lambda: neighbours.minkowski(X, y),
    "units": lambda: neighbours.units(X, y),
}


def line(axes, label):
    return next(drawn for drawn in axes.lines if drawn.get_label().startswith(label)).get_xydata()


def faults(figure):
    """Texts that leave the figure or run into one another."""
    figure._repr_png_()
    texts = [*figure.legends]
    for axes in figure.axes:
        texts += [text for text in (axes.title, axes.xaxis.label, axes.yaxis.label) if text.get_text()]
        for axis in (axes.xaxis, axes.yaxis):
            low, high = sorted(axis.get_view_interval())
            ticks = zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=False)
            texts += [text for place, text in ticks if low <= place <= high]
    boxes = [(text, text.get_window_extent()) for text in texts]
    outside = [text for text, box in boxes if figure.bbox.count_contains(box.corners()) < 4]
    return outside + [(one, other) for (one, a), (other, b) in combinations(boxes, 2) if a.overlaps(b)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", FIGURES)
def test_every_figure_is_labelled_and_nothing_overlaps(name):
    settings = dict.copy(matplotlib.rcParams)
    figure = FIGURES[name]()
    assert figure.axes[0].get_xlabel() and figure.axes[0].get_ylabel()
    assert faults(figure) == []
    assert dict.copy(matplotlib.rcParams) == settings


def test_an_overlap_would_be_seen():
    figure = bound.rls_bound()
    figure.axes[0].set_title("long " * 40)
    assert faults(figure)


def test_figure_2_marks_the_minimum_and_the_crossing():
    left, right = bound.parzen_bound(m=1000, delta=0.05, norm_b=200, a=10_000).axes
    exact = numeric.solve(m=1000, delta=0.05, norm_b=200, a=10_000)
    assert line(left, "λ#")[0] == pytest.approx([float(exact.lambda_sharp), float(exact.parzen)])
    assert np.nanmin(line(left, "2(D")[:, 1]) == pytest.approx(float(exact.parzen), rel=1e-3)
    sharp, height = line(right, "λ#")[0]
    assert np.interp(sharp, *line(right, "−2D′").T) == pytest.approx(height, rel=0.02)


@pytest.mark.parametrize(("times", "title"), [(1.2, "It converges"), (0.4, "It diverges")])
def test_the_series_does_what_its_title_says(times, title):
    left = series.convergence(X, y, 1, times * BARRIER).axes[0]
    errors = line(left, "the series")[:, 1]
    assert left.get_title() == title
    assert (errors[-1] < errors[0]) == (times > 1)
    if times > 1:
        assert (errors <= left.lines[1].get_ydata() + 1e-15).all()


def test_lemma_2_is_attained_by_two_points_and_not_by_many():
    assert "100%" in series.gaps([[0], [1]], ["a", "b"], 2).axes[0].get_title()
    assert "100%" not in series.gaps(X, y, 1).axes[0].get_title()


def test_the_errata_have_their_known_values():
    assert "three" in errata.cubic(804).axes[0].get_title()
    assert "one" in errata.cubic(805).axes[0].get_title()
    assert errata.unscaled_sum().axes[0].get_title().endswith("m = 12")
    assert line(errata.stationary_points().axes[0], "another")[0, 0] == pytest.approx(0.6373, rel=0.01)


@pytest.mark.parametrize(("points", "labels"), [(X[:, :1], y), (X, np.arange(30) % 3), (X, y[1:])])
def test_data_that_cannot_be_drawn(points, labels):
    with pytest.raises(InputError):
        neighbours.voronoi(points, labels)


def test_a_slider_redraws_and_reports_a_failure():
    explorer = Explorer(lambda m: bound.parzen_bound(m, norm_b=20), m=slider("m", 100, 1, 1000))
    first = explorer.image.value
    explorer.controls["m"].value = 5
    assert "Not redrawn" in explorer.message.value and explorer.image.value == first
    explorer.controls["m"].value = 500
    assert not explorer.message.value and explorer.image.value != first


def test_a_fault_in_the_first_figure_raises():
    with pytest.raises(InputError):
        Explorer(lambda m: bound.parzen_bound(m, norm_b=20), m=slider("m", 5, 1, 1000))
