"""What lesson 13 says of the penguins and of single splits, on seeds that it does not use."""

import numpy as np
import pytest
from sklearn.model_selection import ShuffleSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from prhelpers import datasets, report


@pytest.mark.parametrize("seed", [1301, 1302, 1303])
def test_one_split_of_80_biopsies_scores_almost_anything(seed):
    biopsies = datasets.breast_cancer()
    rows = np.random.default_rng(seed).choice(569, size=80, replace=False)
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(5))
    splits = ShuffleSplit(200, test_size=0.2, random_state=seed)
    scores = cross_val_score(model, biopsies.X[rows], biopsies.y[rows], cv=splits)
    assert scores.max() == 1
    assert scores.min() <= 0.875


@pytest.mark.parametrize("seed", [1301, 1302, 1303])
def test_all_learners_beat_the_baseline_on_the_penguins_and_none_beats_another(seed):
    table = datasets.read_table(datasets.penguins_file(), "species", drop=["island", "year"])
    result = report.evaluate(table, n_permutations=19, random_state=seed)
    assert result.differences()["clear"].tolist() == [True] * 3 + [False] * 3
    assert result.recall()["low"].idxmin() == "Chinstrap"
    assert result.permutation.p_value == 0.05
