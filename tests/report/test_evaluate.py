"""The report is right where the truth is known, and claims no more than its data show."""

import math

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.compose import make_column_transformer
from sklearn.metrics import confusion_matrix
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from prhelpers import datasets, plots, setup
from prhelpers.classroom._setup import translated
from prhelpers.datasets import Dataset, TwoGaussians
from prhelpers.evaluation import error_interval
from prhelpers.report import evaluate
from prhelpers.report._features import Prepare, numbered
from prhelpers.report._models import Procedure, inner_folds


def dataset(X, y, groups=None):
    return Dataset(X, np.asarray(y), tuple(f"x{j}" for j in range(np.shape(X)[1])), groups)


def quick(data, **options):
    return evaluate(data, **{"n_repeats": 2, "n_permutations": 19} | options)


def subjects(seed):
    """Return 24 subjects of five nearly equal rows each, with labels that mean nothing."""
    rng, groups = np.random.default_rng(seed), np.repeat(np.arange(24), 5)
    return rng.normal(size=(24, 6))[groups] + rng.normal(0, 0.1, (120, 6)), groups % 2, groups


@pytest.fixture(scope="module")
def gaussians():
    problem = TwoGaussians(n_features=3, separation=2)
    return problem, quick(dataset(*problem.sample(200, random_state=0)))


def test_a_real_signal_is_found_and_measured(gaussians):
    problem, result = gaussians
    assert result.beats_baseline
    assert result.permutation.p_value == 0.05
    assert problem.bayes_error in result.errors["linear SVM"]
    assert "cannot tell" in repr(result)
    assert result.differences()["clear"].tolist() == [True] * 3 + [False] * 3


def test_tables_agree_with_the_folds(gaussians):
    result = gaussians[1]
    study = result._study
    truth, answers = [study.y[test] for _, test in study.splits], study.predictions["k-NN"]
    counts = confusion_matrix(np.concatenate(truth), np.concatenate(answers)) / 2
    np.testing.assert_allclose(result.confusion("k-NN"), counts)
    np.testing.assert_allclose(result.recall("k-NN")["recall"], counts.diagonal() / counts.sum(1))


def test_the_interval_is_nadeau_and_bengios_where_that_is_wider():
    study = quick(dataset(*datasets.pure_noise(40, 3, random_state=0)), n_repeats=1)._study
    wrong = [0, 8, 2, 6, 4]
    study.predictions["k-NN"] = [
        study.y[test] ^ (np.arange(8) < k) for (_, test), k in zip(study.splits, wrong, strict=True)
    ]
    reach = stats.t.ppf(0.975, 4) * np.std(wrong, ddof=1) / 8 * math.sqrt(1 / 5 + 1 / 4)
    assert study._share(np.array(wrong)) == pytest.approx((0.5, reach))
    assert (study.error("k-NN").low, study.error("k-NN").high) == (0, 1)


def test_no_mistakes_is_not_certainty():
    y = np.arange(20) % 2
    result = quick(dataset(np.c_[y * 10 + np.linspace(0, 1, 20)], y))
    assert result.errors["k-NN"].estimate == 0
    assert result.errors["k-NN"].high == pytest.approx(error_interval(0, 20).high)
    assert result.recall("k-NN")["low"].tolist() == pytest.approx([error_interval(10, 10).low] * 2)


def test_four_rows_prove_nothing():
    result = quick(dataset([[0], [1], [10], [11]], list("aabb")))
    assert not result.beats_baseline
    assert "2-fold" in repr(result.methods())


def test_noise_holds_no_signal():
    results = [quick(dataset(*datasets.pure_noise(60, 20, random_state=s))) for s in range(8)]
    # At a rate of 5%, three or more false alarms in eight have a probability below 0.01.
    assert sum("Nothing beats the baseline" not in repr(result) for result in results) <= 2
    assert sum(result.permutation.p_value <= 0.05 for result in results) <= 2


def test_repeated_subjects_fool_only_a_report_without_groups():
    assert quick(dataset(*subjects(0)[:2])).errors["k-NN"].estimate < 0.05
    grouped = [quick(dataset(*subjects(seed))) for seed in range(4)]
    assert 0.38 < np.mean([result.errors["k-NN"].estimate for result in grouped]) < 0.68
    assert sum(result.beats_baseline for result in grouped) <= 1
    assert {result.errors["baseline"].estimate for result in grouped} == {0.5}
    assert "between whole groups" in repr(grouped[0].methods())


def test_a_curved_boundary_tells_the_models_apart():
    X = np.random.default_rng(0).uniform(-1, 1, (200, 2))
    result = quick(dataset(X, X[:, 0] * X[:, 1] > 0), tested="perceptron", cv=3)
    assert (result.best, result.tied) == ("k-NN", ())
    assert "clearly better than the other two" in repr(result)
    # The test is of the model that was named, and not of the winner.
    assert result.permutation.error > 0.25


def test_recall_shows_the_class_that_the_error_hides():
    X = np.random.default_rng(0).normal(size=(100, 2))
    result = quick(dataset(X, ["cancer"] * 6 + ["healthy"] * 94))
    assert result.errors[result.best].estimate < 0.1
    assert result.recall().loc["cancer", "recall"] < 0.2
    assert 'is for "cancer"' in repr(result)


def test_nothing_is_learned_from_a_test_group(monkeypatch):
    X, y, groups = subjects(0)
    fit, transform, checked = Prepare.fit, Prepare.transform, []

    def spy_fit(self, X, y=None):
        self.seen = X[:, 0]
        return fit(self, X)

    def spy_transform(self, X):
        if not np.array_equal(self.seen, X[:, 0]):
            checked.append(np.isin(X[:, 0], self.seen).any())
        return transform(self, X)

    monkeypatch.setattr(Prepare, "fit", spy_fit)
    monkeypatch.setattr(Prepare, "transform", spy_transform)
    quick(dataset(np.c_[groups, X], y, groups), n_repeats=1)
    # Five outer folds of three models, two tunings of three folds, and 20 runs of tuned k-NN.
    assert checked == [False] * (5 * (3 + 2 * 3) + 20 * 5 * (1 + 3))


def test_preparation_agrees_with_scikit_learn():
    frame = datasets.read_table(datasets.penguins_file(), "species").X
    X, text = numbered(frame)
    numbers, words = frame.columns[~np.array(text)], frame.columns[np.array(text)]
    theirs = make_column_transformer((StandardScaler(), numbers), (OneHotEncoder(), words))
    expected = np.nan_to_num(theirs.fit(frame[::2]).transform(frame[1::2]))
    ours = Prepare(text).fit(X[::2]).transform(X[1::2])
    # The order of the columns is free, so compare inner products.
    np.testing.assert_allclose(ours @ ours.T, expected @ expected.T, atol=1e-9)


def test_the_group_is_no_feature():
    y = np.arange(30) // 15
    X = np.c_[np.zeros(30), np.arange(30)]
    assert len(set(Procedure("linear SVM", (False,), 0).fit(X, y).predict(X))) == 1


def test_inner_folds_never_train_on_one_class():
    y = np.array([0] * 8 + [1])
    folds = list(inner_folds(y, np.arange(9), np.random.default_rng(0)).split())
    assert [set(y[train]) for train, _ in folds] == [{0, 1}] * 2


def test_awkward_columns():
    rng, y = np.random.default_rng(0), np.arange(45) % 3
    columns = {
        "huge": (y + rng.normal(0, 0.1, 45)) * 1e300,
        "empty": np.nan,
        "constant": 0.1,
        "flag": rng.random(45) < 0.1,
        "word": [None, "a", "a", "a", "b"] * 9,
    }
    frame = pd.DataFrame(columns, index=rng.permutation(45))
    assert quick(dataset(frame, y)).errors["k-NN"].estimate < 0.2


def test_workers_change_nothing():
    data = dataset(*datasets.pure_noise(30, 2, random_state=0))
    assert repr(quick(data).methods()) == repr(quick(data, n_jobs=2).methods())


@pytest.mark.parametrize(
    ("y", "groups", "options", "message"),
    [
        ("aaaaaa", None, {}, 'Every row has the label "a"'),
        ("aaabbc", None, {}, 'one row each.*"c"'),
        ("aaabbb", [1, 2, 3, 4, 4, 4], {}, 'one group each.*"b"'),
        ("aaabbb", [1, 2, 3, 4, 5, None], {}, "no value in row 5"),
        ("aaabbb", None, {"tested": "best"}, "tested must be one of"),
        ("aaabbb", None, {"n_permutations": 5}, "at least 19"),
        ("aaabbb", None, {"cv": 1}, "cv must be"),
        ("aaabbb", None, {"n_repeats": 0}, "n_repeats must be"),
    ],
)
def test_bad_input(y, groups, options, message):
    with pytest.raises(ValueError, match=message):
        quick(dataset(np.eye(6), list(y), groups), **options)


def test_labels_stay_text_in_every_table_and_figure():
    names = ["$a^$ <b>", "baseline", "良性"]
    result = quick(dataset(np.eye(15), names * 5))
    setup()
    for shown in result.methods(), translated(result.recall()), translated(result.confusion()):
        html = shown._repr_html_()
        assert "$a^$ &lt;b&gt;" in html
        assert "mathjax_ignore" in html
    ax = plots.report_confusion(result)
    ax.figure.canvas.draw()  # Read as mathematics, the first name would be a syntax error.
    assert [label.get_text() for label in ax.get_yticklabels()] == [r"\$a^\$ <b>", *names[1:]]
    plt.close(ax.figure)
