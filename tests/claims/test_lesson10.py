"""Lesson 10's simulations, on seeds that the lesson does not use."""

import numpy as np
import pytest
from scipy import stats
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import ShuffleSplit
from sklearn.svm import SVC

from prhelpers import datasets
from prhelpers.evaluation import cross_validation_error, perturbation_interval, simulate

CLOUDS = datasets.TwoGaussians(n_features=5, separation=2)


class NearestMean(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        first, second = (X[y == label].mean(axis=0) for label in self.classes_)
        self.coef_ = np.array([second - first])
        self.intercept_ = -self.coef_ @ (first + second) / 2
        return self

    def predict(self, X):
        return self.classes_[(X @ self.coef_[0] + self.intercept_ > 0).astype(int)]


@pytest.fixture
def rng():
    return np.random.default_rng(1001)


def coverage(problem, model, method, n, rng):
    trials = simulate(problem, model, {"only": method}, n=n, n_trials=100, random_state=rng)
    return trials.to_frame()["coverage"]


def test_more_than_half_of_the_laboratories_miss_with_the_naive_interval(rng):
    digits = datasets.mnist().select(classes=[3, 8])
    X, y, covered = digits.X / 255, digits.y, []
    for _ in range(30):
        own, new = np.split(rng.permutation(1000), [100])
        truth = 1 - NearestMean().fit(X[own], y[own]).score(X[new], y[new])
        splits = ShuffleSplit(100, test_size=0.2)
        result = cross_validation_error(NearestMean(), X[own], y[own], cv=splits, random_state=rng)
        covered.append([truth in result.interval(method) for method in ["naive", "corrected"]])
    naive, corrected = np.mean(covered, axis=0)
    assert naive < 0.5
    assert corrected > 0.85


def test_splits_are_correlated_and_their_mean_stops_improving(rng):
    splits = ShuffleSplit(100, test_size=0.2)
    samples = (CLOUDS.sample(100, random_state=rng) for _ in range(100))
    results = (
        cross_validation_error(NearestMean(), *s, cv=splits, random_state=rng) for s in samples
    )
    errors = np.array([result.fold_errors for result in results])
    assert np.corrcoef(errors.T)[np.triu_indices(100, k=1)].mean() == pytest.approx(0.2, abs=0.07)
    real = errors.mean(axis=1).std(ddof=1)
    assert real > 0.85 * errors[:, :25].mean(axis=1).std(ddof=1)
    assert real > 3.5 * errors.std(axis=1, ddof=1).mean() / 10


def test_repeats_ruin_the_naive_interval_and_not_the_corrected_one(rng):
    def intervals(model, X, y, random_state):
        once, often = (
            cross_validation_error(model, X, y, n_repeats=count, random_state=random_state)
            for count in [1, 10]
        )
        naive = {"once": once.interval("naive"), "often": often.interval("naive")}
        return naive | {"corrected": often.interval()}

    found = coverage(CLOUDS, NearestMean(), intervals, 100, rng)
    assert found["often"] < 0.62
    assert found["once"] > 0.82
    assert found["corrected"] > 0.9


@pytest.mark.parametrize(
    ("n", "d", "separation", "perturbed", "corrected"),
    [
        (200, 5, 2, (0.85, 1), (0.9, 1)),
        (50, 5, 4, (0, 0.45), (0.5, 0.88)),
        (50, 20, 2, (0, 0.4), (0.88, 1)),
    ],
    ids=["many rows", "rare errors", "many features"],
)
def test_where_each_interval_fails(n, d, separation, perturbed, corrected, rng):
    def intervals(model, X, y, random_state):
        options = {"cv": 5, "random_state": random_state}
        return {
            "perturbed": perturbation_interval(X, y, n_perturbations=12, **options),
            "corrected": cross_validation_error(model, X, y, **options).interval(),
        }

    problem = datasets.TwoGaussians(n_features=d, separation=separation)
    found = coverage(problem, SVC(kernel="linear"), intervals, n, rng)
    assert perturbed[0] <= found["perturbed"] <= perturbed[1]
    assert corrected[0] <= found["corrected"] <= corrected[1]


def test_with_rare_errors_about_one_sample_in_five_shows_none(rng):
    problem = datasets.TwoGaussians(n_features=5, separation=4)
    samples = (problem.sample(50, random_state=rng) for _ in range(150))
    svm = SVC(kernel="linear")
    errors = [cross_validation_error(svm, *s, cv=5, random_state=rng).error for s in samples]
    assert 0.1 < np.mean(np.equal(errors, 0)) < 0.3


def test_the_naive_test_finds_a_winner_among_equals(rng):
    def differences(seed):
        noise, y = datasets.pure_noise(100, 2, random_state=rng)
        a, b = (
            cross_validation_error(NearestMean(), X, y, n_repeats=5, random_state=seed).fold_errors
            for X in np.hsplit(noise + y[:, None], 2)
        )
        return a - b

    d = np.array([differences(seed) for seed in range(1001, 1101)])
    sizes = np.abs(d.mean(axis=1)) / d.std(axis=1, ddof=1) / stats.t.ppf(0.975, 49)
    assert np.mean(sizes > np.sqrt(1 / 50)) > 0.25
    assert np.mean(sizes > np.sqrt(1 / 50 + 1 / 9)) < 0.08
