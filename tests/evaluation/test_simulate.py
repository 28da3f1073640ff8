import warnings

import numpy as np
import pytest
from sklearn.linear_model import RidgeClassifier

from prhelpers.datasets import TwoGaussians
from prhelpers.evaluation import Interval, cross_validation_error, simulate
from prhelpers.perceptron import PocketPerceptron

PROBLEM, MODEL = TwoGaussians(), PocketPerceptron(max_epochs=1)


def oracle(estimator, X, y, random_state):
    """Miss by 0.02 plus noise of deviation 0.01, with an interval that covers 84.1% of the time."""
    truth = PROBLEM.true_error(estimator.fit(X, y))
    estimate = truth + np.random.default_rng(random_state).normal(0.02, 0.01)
    return Interval(estimate, estimate - 0.03, estimate + 0.03)


def test_a_method_of_known_bias_spread_and_coverage():
    result = simulate(PROBLEM, MODEL, {"mine": oracle}, n=10, n_trials=900, random_state=0)
    row = result.to_frame().loc["mine"]
    assert row.bias_se == pytest.approx(0.01 / 30, rel=0.1)
    assert row.spread_se == pytest.approx(0.01 / np.sqrt(1800), rel=0.2)
    assert row.bias == pytest.approx(0.02, abs=3 * row.bias_se)
    assert row.spread == pytest.approx(0.01, abs=3 * row.spread_se)
    assert row.coverage == pytest.approx(0.841, abs=0.04)
    assert row.coverage_high - row.coverage_low == pytest.approx(0.048, abs=0.005)
    assert row.width == pytest.approx(0.06)


def test_methods_do_not_disturb_each_other_and_workers_change_nothing():
    def vandal(estimator, X, y):
        X *= 0
        warnings.warn("Careful.", stacklevel=1)
        return {"zero": 0, "all": Interval(0.5, 0, 1)}

    options = {"n": 20, "n_trials": 4, "random_state": 0}
    alone = simulate(PROBLEM, RidgeClassifier(), {"cv": cross_validation_error}, **options)
    methods = {"two": vandal, "cv": cross_validation_error}
    both = simulate(PROBLEM, RidgeClassifier(), methods, n_jobs=2, **options).to_frame()
    assert both.loc["cv", "bias"] == alone.to_frame().loc["cv", "bias"]
    assert both["n_warned"].to_dict() == {"zero": 4, "all": 4, "cv": 0}
    assert both["coverage"].dropna().to_dict() == {"all": 1}


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        ([oracle], "dict from names"),
        ({}, "dict from names"),
        ({"mine": lambda *_: None}, "'mine' must return a finite number"),
        ({"mine": lambda *_: np.nan}, "'mine' must return a finite number"),
        ({"a": oracle, "b": lambda *_: {"a": 0}}, "named 'a'"),
        ({"a": lambda _, X, y: Interval(0, 0, 1) if y[0] else 0}, "same kind"),
    ],
)
def test_bad_methods(methods, message):
    with pytest.raises(ValueError, match=message):
        simulate(PROBLEM, MODEL, methods, n=10, n_trials=20, random_state=0)
