"""No test row reaches `fit`, and no result depends on the number of workers."""

from dataclasses import asdict
from functools import partial

import numpy as np
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.tree import ExtraTreeClassifier

from prhelpers.datasets import pure_noise
from prhelpers.evaluation import (
    compare_classifiers,
    cross_validation_error,
    permutation_test,
    perturbation_interval,
    selection_bias,
)

ROWS = np.arange(36)
X, y = ROWS[:, None], ROWS % 2
with_and_without_groups = pytest.mark.parametrize(
    "groups", [None, ROWS % 12, ROWS // 3], ids=["rows", "pure groups", "mixed groups"]
)


@pytest.fixture
def spy():
    """Give a step that marks each row it is fitted on, and a classifier that reports them."""
    reports = []

    class Marker(TransformerMixin, BaseEstimator):
        def fit(self, X, y):
            self.rows_ = X[:, 0]
            return self

        def transform(self, X):
            return np.column_stack([X[:, 0], np.tile(self.rows_, (len(X), 1))])

    class Reporter(ClassifierMixin, BaseEstimator):
        def fit(self, X, y):
            self.rows_, self.classes_ = np.unique(X), np.unique(y)
            return self

        def predict(self, X):
            reports.append((self.rows_, X[:, 0]))
            return np.zeros(len(X), dtype=int)

    return Marker(), Reporter(), reports


def leaks(reports, groups):
    units = ROWS if groups is None else groups
    return [bool(np.isin(units[tested], units[seen]).any()) for seen, tested in reports]


@with_and_without_groups
def test_only_cv1_shows_test_rows_to_the_selector(spy, groups):
    marker, reporter, reports = spy
    selection_bias(marker, reporter, X, y, cv=3, groups=groups, random_state=0)
    assert leaks(reports, groups) == [True, False] * 3
    assert [len(seen) for seen, _ in reports[::2]] == [36] * 3


@with_and_without_groups
def test_the_permutation_test_refits_every_step_without_the_test_rows(spy, groups):
    marker, reporter, reports = spy
    steps = make_pipeline(marker, reporter)
    permutation_test(steps, X, y, cv=3, n_permutations=4, groups=groups, random_state=0)
    assert leaks(reports, groups) == [False] * 15


@with_and_without_groups
@pytest.mark.filterwarnings("ignore:Every split gave the same result")
def test_a_comparison_keeps_the_test_rows_out(spy, groups):
    marker, reporter, reports = spy
    steps = make_pipeline(marker, reporter)
    compare_classifiers(steps, reporter, X, y, cv=3, n_repeats=2, groups=groups, random_state=0)
    assert leaks(reports, groups) == [False] * 12


def test_nested_tuning_never_meets_the_outer_test_rows(spy):
    marker, reporter, reports = spy
    search = GridSearchCV(make_pipeline(marker, reporter), {"verbose": [False]}, cv=2)
    cross_validation_error(search, X, y, cv=3, random_state=0)
    assert len(reports) == 9
    for *inner, (_, outer) in (reports[:3], reports[3:6], reports[6:]):
        assert not any(np.isin(outer, np.concatenate(report)).any() for report in inner)


@pytest.mark.parametrize(
    "method",
    [
        partial(permutation_test, ExtraTreeClassifier(), n_permutations=5),
        partial(selection_bias, SelectKBest(k=2), ExtraTreeClassifier()),
        partial(selection_bias, PCA(2, svd_solver="randomized"), ExtraTreeClassifier()),
        partial(compare_classifiers, ExtraTreeClassifier(), ExtraTreeClassifier(max_depth=2), cv=2),
        partial(perturbation_interval, n_perturbations=10),
    ],
    ids=lambda method: method.func.__name__,
)
def test_workers_change_nothing_and_the_global_generator_is_left_alone(method):
    data = pure_noise(60, 4, random_state=0)
    before = np.random.get_state()  # noqa: NPY002
    serial, parallel = (asdict(method(*data, n_jobs=n, random_state=0)) for n in [1, 2])
    np.testing.assert_equal(serial, parallel)
    np.testing.assert_equal(np.random.get_state(), before)  # noqa: NPY002
