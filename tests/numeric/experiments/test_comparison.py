import numpy as np
import pandas as pd
import pytest

import numeric
from theory.errors import InputError

RANDOM = np.random.default_rng(0)
Y = np.arange(40) % 2
NOISE = RANDOM.normal(size=(40, 2))
X = NOISE + Y[:, None]


def compare(X, y, **options):
    return numeric.compare(X, y, **{"repeats": 1, "jobs": 1} | options)


def test_units_constant_columns_and_class_names_do_not_matter():
    expected = compare(X, Y).trials[0].errors
    changed = np.column_stack([X * [1e9, 1e-9] + [1e12, 0], np.ones(40)])
    assert compare(changed, np.where(Y, "a", "b")).trials[0].errors == expected
    assert compare(X, Y, seed=1).trials[0].errors != expected


def test_text_columns_are_learnt_from_and_noise_is_not():
    colours = np.array(["red", "green", "blue", "grey"])[np.arange(40) % 4]
    assert set(compare(pd.DataFrame({"colour": colours}), Y).trials[0].errors.values()) == {0}
    assert min(row["mean"] for row in compare(NOISE, Y, repeats=2).rows()) > 0.25


def test_many_classes_with_a_rare_one():
    y = np.append(np.arange(39) % 3, 7)
    result = compare(NOISE + 20 * y[:, None], y)
    assert max(row["mean"] for row in result.rows()) == 0
    assert "7 (1)" in str(result) and result.baseline == pytest.approx(27 / 40)


def test_the_smallest_input_runs_and_a_sample_is_reported():
    assert len(compare(X[:10], [0] * 7 + [1] * 3).rows()) == 4
    assert "20 of the 40" in str(compare(X, Y, sample=20))


@pytest.mark.parametrize(
    ("points", "y", "message"),
    [
        (X, None, "needs classes"),
        (X, Y[1:], "each of the 40 rows"),
        (X, Y * 0, "two classes"),
        (X, X[:, 0], "too many"),
        (X[:9], Y[:9], "10 or more"),
        (X * 0, Y, "constant"),
        (np.zeros((10_002, 1)), np.arange(10_002) % 2, "--sample"),
        (pd.DataFrame({"a": [None, *X[1:, 0]]}), Y, "position 0 of column 'a'"),
        (pd.DataFrame({"a": [np.inf, *X[1:, 0]]}), Y, "finite"),
        (pd.DataFrame({"a": pd.date_range("2024", periods=40)}), Y, "times"),
    ],
)
def test_what_cannot_be_compared_is_refused(points, y, message):
    with pytest.raises(InputError, match=message):
        compare(points, y)
