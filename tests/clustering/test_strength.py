"""Prediction strength against R's fpc, and against counting pairs."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import DBSCAN, AgglomerativeClustering, KMeans
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler, scale

from prhelpers import datasets
from prhelpers.clustering import prediction_strength
from prhelpers.clustering._strength import weakest_share

WINE = scale(datasets.wine().X)
EVEN_ODD = [(range(0, 178, 2), range(1, 178, 2))]
WARD = AgglomerativeClustering(3)


@pytest.mark.parametrize(
    ("assign", "wanted"),
    [
        ("nearest", [0.8927553928, 0.7111677116, 0.5294670846]),
        ("centroid", [0.8436593275, 0.8420815296, 0.6320644872]),
    ],
)
def test_wine_has_the_values_of_r(assign, wanted):
    found = [
        prediction_strength(AgglomerativeClustering(k), WINE, assign=assign, splits=EVEN_ODD)
        for k in (2, 3, 4)
    ]
    assert found == pytest.approx(wanted, abs=1e-10)


def test_the_share_is_that_of_counting_pairs():
    for own, predicted in np.random.default_rng(0).integers(3, size=(100, 2, 9)):
        shares = [
            np.mean([a == b for a, b in combinations(predicted[own == cluster], 2)] or [1])
            for cluster in set(own)
        ]
        assert weakest_share(own, predicted) == pytest.approx(min(shares))


def test_splits_are_averaged():
    pairs = [*EVEN_ODD, (range(60), range(100, 178))]
    each = [prediction_strength(WARD, WINE, splits=[pair]) for pair in pairs]
    assert prediction_strength(WARD, WINE, splits=pairs) == pytest.approx(np.mean(each))


def test_one_cluster_scores_one():
    assert prediction_strength(KMeans(1), WINE, splits=2, random_state=0) == 1


@pytest.mark.slow
def test_the_seed_alone_decides_the_result():
    def strength(seed, n_jobs=None):
        return prediction_strength(model, WINE, splits=3, random_state=seed, n_jobs=n_jobs)

    model = KMeans(5)
    assert strength(0) == strength(0) == strength(0, n_jobs=2) != strength(1)
    assert model.random_state is None
    assert not hasattr(model, "labels_")


@pytest.mark.parametrize("assign", ["nearest", "centroid"])
def test_moving_the_points_or_framing_them_changes_nothing(assign):
    def strength(X):
        return prediction_strength(WARD, X, assign=assign, splits=3, random_state=0)

    frame = pd.DataFrame(WINE, index=np.random.default_rng(0).permutation(178))
    assert strength(frame) == strength(WINE[:, ::-1] + 1e6) == strength(WINE)


def test_a_pipeline_measures_distances_after_its_transformers():
    units = np.logspace(-3, 3, 13)
    pipeline = make_pipeline(FunctionTransformer(lambda X: X / units), "passthrough", WARD)
    found = prediction_strength(pipeline, WINE * units, splits=EVEN_ODD)
    assert found == pytest.approx(0.7111677116)


def test_a_pipeline_may_pick_columns_by_name():
    frame = pd.DataFrame({"a": WINE[:, 0], "b": WINE[:, 9], "note": "text"})
    named = make_pipeline(make_column_transformer((StandardScaler(), ["a", "b"])), WARD)
    plain = make_pipeline(StandardScaler(), WARD)
    wanted = prediction_strength(plain, WINE[:, [0, 9]], splits=EVEN_ODD)
    assert prediction_strength(named, frame, splits=EVEN_ODD) == wanted


def test_a_clusterer_may_choose_its_own_count_and_mark_noise():
    X = [[0], [0.1], [0.2], [0.3], [5], [5.1], [5.2], [5.3], [20], [21]]
    splits = [(range(0, 10, 2), range(1, 10, 2))]
    assert prediction_strength(DBSCAN(min_samples=2), X, splits=splits) == 1


@pytest.mark.parametrize(
    "splits",
    [
        0,
        2.5,
        "ten",
        [],
        ([0, 1], [2, 3]),
        [([0, 1], [1, 2])],
        [([0, 1], [2, 178])],
        [([0, 1], [2, -1])],
        [([0, 1], [2])],
        [([0, 1], [2.0, 3.0])],
    ],
)
def test_bad_splits_are_named(splits):
    with pytest.raises(ValueError, match="splits must be"):
        prediction_strength(KMeans(2), WINE, splits=splits)


@pytest.mark.parametrize(
    ("clusterer", "X", "options", "message"),
    [
        (WARD, WINE, {"assign": "mean"}, "assign must be"),
        (KMeans, WINE, {}, "fit_predict"),
        (StandardScaler(), WINE, {}, "fit_predict"),
        (WARD, WINE[:3], {}, "at least 4 rows"),
        (WARD, WINE[:5], {}, "2 rows, too few for 3 clusters"),
        (WARD, WINE[:, 0], {}, "Expected 2D array"),
        (WARD, WINE * np.nan, {}, "X contains NaN"),
    ],
)
def test_bad_input_is_named(clusterer, X, options, message):
    with pytest.raises(ValueError, match=message):
        prediction_strength(clusterer, X, **options)
