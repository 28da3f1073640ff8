import numpy as np
import pandas as pd
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import SelectKBest, VarianceThreshold
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from prhelpers.datasets import pure_noise, wine
from prhelpers.evaluation import selection_bias

FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
NEAREST = KNeighborsClassifier(1)


def error(model, X, y):
    return np.mean(cross_val_predict(model, X, y, cv=FOLDS) != y)


@pytest.mark.parametrize("transformer", [SelectKBest(k=5), PCA(2), LinearDiscriminantAnalysis()])
def test_agrees_with_scikit_learn(transformer):
    X, y = pure_noise(53, 30, random_state=0)
    result = selection_bias(transformer, NEAREST, X, y, cv=FOLDS)
    assert not hasattr(transformer, "n_features_in_")
    assert result.cv1 == error(NEAREST, transformer.fit_transform(X, y), y)
    assert result.cv2 == error(make_pipeline(transformer, NEAREST), X, y)


def test_on_noise_cv1_is_near_zero_and_cv2_averages_a_half():
    rng = np.random.default_rng(0)
    results = [
        selection_bias(
            SelectKBest(k=100), NEAREST, *pure_noise(50, 5000, random_state=rng), random_state=rng
        )
        for _ in range(25)
    ]
    assert np.mean([result.cv1 for result in results]) == pytest.approx(0.01, abs=0.015)
    assert np.mean([result.cv2 for result in results]) == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("pls", [PLSRegression(2), make_pipeline(PLSRegression(2))])
def test_pls_takes_any_labels_as_indicator_columns(pls):
    data = wine()
    indicators = data.y[:, None] == np.unique(data.y)
    wrong = 0
    for train, test in FOLDS.split(data.X, data.y):
        scores = PLSRegression(2).fit(data.X[train], indicators[train]).transform(data.X)
        model = KNeighborsClassifier(1).fit(scores[train], data.y[train])
        wrong += np.sum(model.predict(scores[test]) != data.y[test])
    result = selection_bias(pls, NEAREST, data.X, data.y, cv=FOLDS)
    assert result.cv2 == wrong / len(data.y)
    assert result.selection_counts is result.refit_features is result.voted_features is None


def test_both_final_feature_sets():
    X, y = pure_noise(40, 200, random_state=0)
    result = selection_bias(SelectKBest(k=20), NEAREST, X, y, cv=FOLDS)
    counts = sum(SelectKBest(k=20).fit(X[a], y[a]).get_support() for a, _ in FOLDS.split(X, y))
    refit = SelectKBest(k=20).fit(X, y).get_support(indices=True).tolist()
    ranked = sorted(range(200), key=lambda j: (-counts[j], j not in refit, j))
    assert result.selection_counts.tolist() == counts.tolist()
    assert result.refit_features.tolist() == refit
    assert result.voted_features.tolist() == sorted(ranked[:20])


@pytest.mark.parametrize("as_frame", [False, True])
def test_a_pipeline_reports_the_columns_of_x(as_frame):
    X, y = pure_noise(40, 6, random_state=0)
    X[:, 0], X[:, 4] = 1, X[:, 4] + 10 * y
    if as_frame:
        X = pd.DataFrame(X, columns=list("fedcba"), index=np.arange(40)[::-1])
    steps = make_pipeline(VarianceThreshold(), StandardScaler(), SelectKBest(k=1))
    result = selection_bias(steps, NEAREST, X, y, random_state=0)
    assert result.selection_counts.tolist() == [0, 0, 0, 0, 5, 0]
    assert result.refit_features.tolist() == result.voted_features.tolist() == [4]
    assert repr(result) == "SelectionBias(cv1=0, cv2=0)"


@pytest.mark.parametrize("step", [PCA(3), FunctionTransformer(np.fliplr)])
def test_columns_that_cannot_be_traced_to_x_are_not_reported(step):
    steps = make_pipeline(step, SelectKBest(k=1))
    assert selection_bias(steps, NEAREST, *pure_noise(20, 5, random_state=0)).refit_features is None


def test_swapped_arguments_are_named():
    with pytest.raises(ValueError, match="transformer has no transform"):
        selection_bias(NEAREST, SelectKBest(), *pure_noise(20, 5, random_state=0))
