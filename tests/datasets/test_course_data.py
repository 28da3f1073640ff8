import numpy as np
import pytest
from sklearn import datasets as reference
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from prhelpers import datasets


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer"])
def test_named_labels_group_the_rows_as_scikit_learn_does(name):
    ours, theirs = getattr(datasets, name)(), getattr(reference, f"load_{name}")()
    np.testing.assert_array_equal(ours.X, theirs.data)
    assert len(ours.feature_names) == ours.X.shape[1]
    pairs = set(zip(ours.y, theirs.target_names[theirs.target], strict=True))
    assert len(pairs) == len(theirs.target_names)
    assert name == "wine" or all(a == b for a, b in pairs)


def test_the_digits_load_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    digits = datasets.mnist()
    assert (digits.X.shape, digits.X.dtype, digits.X.max()) == ((2000, 784), np.uint8, 255)
    assert np.bincount(digits.y)[[0, 1, 3, 8]].tolist() == [500] * 4
    # The middle of the image is paper in a 0 and ink in a 1.
    middle = digits.X[:, 14 * 28 + 14]
    assert middle[digits.y == 0].mean() < 20 < 200 < middle[digits.y == 1].mean()


def test_select_takes_names_or_positions_in_the_order_given():
    iris = datasets.iris()
    part = iris.select(classes=["virginica"], features=["petal width", 0])
    np.testing.assert_array_equal(part.X, iris.X[100:, [3, 0]])
    assert list(part.to_frame()) == ["petal width", "sepal length", "label"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: datasets.iris().select(classes=["rose"]), "'rose'.*setosa"),
        (lambda: datasets.iris().select(features=[4]), "features holds 4"),
        (lambda: datasets.iris().select(classes="setosa"), "must be a list"),
        (lambda: datasets.worked_example("and"), "'xor'"),
        (lambda: datasets.TwoGaussians(separation=-1), "separation"),
        (lambda: datasets.TwoGaussians().true_error(LogisticRegression()), "fitted"),
        (lambda: datasets.pure_noise(2.5, 3), "n must be a whole number"),
        (lambda: datasets.noisy_sine(noise=np.nan), "noise"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_exact_true_error_agrees_with_counting():
    problem = datasets.TwoGaussians(n_features=5, separation=2)
    X, y = problem.sample(16, random_state=3)
    model = LogisticRegression().fit(X, y)
    counted = 1 - model.score(*problem.sample(400_000, random_state=4))
    assert problem.true_error(model) == pytest.approx(counted, abs=0.003)
    assert problem.true_error(make_pipeline(model)) == pytest.approx(counted, abs=0.012)
    model.coef_, model.intercept_ = np.eye(1, 5), np.zeros(1)
    assert problem.true_error(model) == pytest.approx(problem.bayes_error)
    model.coef_ *= 0
    assert problem.true_error(model) == 0.5


def test_the_curves_have_the_stated_noise():
    X, y = datasets.noisy_sine(20_000, random_state=0)
    assert np.std(y - np.sin(2 * np.pi * X[:, 0])) == pytest.approx(0.3, abs=0.01)
    X, y = datasets.noisy_sqrt(20_000, random_state=0)
    assert np.abs(y - np.sqrt(X[:, 0])).max() == pytest.approx(0.1, abs=0.001)
