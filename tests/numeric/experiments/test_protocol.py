from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from numeric.experiments import svm
from numeric.experiments.protocol import Problem, divide, run_trial, standardised

X, Y = make_classification(80, 4, n_informative=3, n_redundant=0, flip_y=0.1, random_state=0)
PROBLEM = Problem(X, Y, 4)


def test_a_split_is_sixty_forty_with_ten_balanced_folds():
    train, classes, test, _, folds = divide(PROBLEM, 0, 0)
    assert (len(train), len(test), len(folds)) == (48, 32, 10)
    assert sorted([*train[:, 0], *test[:, 0]]) == sorted(X[:, 0])
    assert sorted(np.concatenate([held for _, held in folds])) == list(range(48))
    assert np.ptp([classes[held].sum() for _, held in folds]) <= 1
    assert not np.array_equal(train, divide(PROBLEM, 0, 1)[0])
    assert not np.array_equal(train, divide(PROBLEM, 1, 0)[0])


def test_scaling_sees_only_the_training_part():
    problem = Problem(X, Y, 4, rescaled=np.array([True, True, True, False]))
    train, _, test, _, _ = divide(problem, 0, 0)
    assert train[:, :3].mean(axis=0) == pytest.approx(0) and train[:, :3].std(axis=0) == pytest.approx(1)
    spoilt = X + 1e6 * np.isin(X[:, 3], test[:, 3])[:, None]
    assert np.array_equal(divide(replace(problem, X=spoilt), 0, 0)[0], train)


@pytest.mark.parametrize(("scale", "offset"), [(1e-200, 0), (1e200, 0), (1, 2.0**40)])
def test_standardising_works_at_any_scale(scale, offset):
    points = np.array([[0.0, 5], [2, 5]]) * scale + offset
    assert standardised(points, points).tolist() == [[-1, 0], [1, 0]]


def test_noise_is_added_to_the_same_split():
    clean, noisy = divide(PROBLEM, 0, 0)[0], divide(replace(PROBLEM, noise=40), 0, 0)[0]
    assert np.array_equal(noisy[:, :4], clean)
    assert noisy[:, 4:].shape == (48, 40) and noisy[:, 4:].std() == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_svm_search_chooses_what_the_full_grid_does(classes):
    points, y = make_classification(90, 5, n_informative=4, n_redundant=0, n_classes=classes, random_state=1)
    train, labels, test, _, folds = divide(Problem(points, y, 5), 0, 0)
    sigmas, costs = [0.5, 2.0, 8.0], [0.1, 10.0, 1000.0]
    grid = [{"gamma": [sigma**-2], "C": costs} for sigma in sigmas]
    search = GridSearchCV(SVC(), grid, cv=folds).fit(train, labels)
    sigma, cost = svm.choose(train, labels, folds, sigmas, costs)
    assert {"gamma": sigma**-2, "C": cost} == search.best_params_ != {"gamma": 4, "C": 0.1}
    assert np.array_equal(svm.classify(train, labels, test, sigma, cost), search.predict(test))


def test_a_trial_reports_the_errors_of_plain_implementations_at_its_settings():
    state = np.random.get_state()[1].copy()
    trial = run_trial(PROBLEM, 0, 0)
    assert np.array_equal(np.random.get_state()[1], state)
    train, y, test, truth, _ = divide(PROBLEM, 0, 0)
    gamma = {method: sigma**-2 for method, sigma in trial.sigmas.items()}

    def kernel(rows, method):
        return np.exp(-gamma[method] * ((rows[:, None] - train) ** 2).sum(axis=2))

    ridge = KernelRidge(alpha=48 * trial.lam, kernel="rbf", gamma=gamma["rls"]).fit(train, 2 * y - 1)
    predictions = {
        "3nn": KNeighborsClassifier(3).fit(train, y).predict(test),
        "parzen": kernel(test, "parzen") @ (2 * y - 1) > 0,
        "rls": ridge.predict(test) > 0,
        "svm": SVC(C=trial.cost, gamma=gamma["svm"]).fit(train, y).predict(test),
    }
    assert trial.errors == {method: np.mean(found != truth) for method, found in predictions.items()}
    assert trial.barrier == pytest.approx((kernel(train, "rls").sum(axis=1).max() - 2) / 48)
