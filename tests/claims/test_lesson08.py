import numpy as np
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from prhelpers import datasets
from prhelpers.neighbors import KNNClassifier
from prhelpers.perceptron import PocketPerceptron


def test_perfect_scores_are_common_and_mean_little_and_most_mistakes_are_missed_cancers():
    cancer, found = datasets.breast_cancer(), []
    for seed in range(300, 600):
        train, test, unseen = np.split(np.random.default_rng(seed).permutation(569), [64, 80])
        model = make_pipeline(StandardScaler(), KNNClassifier(5))
        wrong = model.fit(cancer.X[train], cancer.y[train]).predict(cancer.X) != cancer.y
        found.append(
            [wrong[test].sum(), wrong[unseen].mean(), wrong[cancer.y == "malignant"].mean()]
        )
    counts, later, missed = np.transpose(found)
    assert 0.28 < np.mean(counts == 0) < 0.45
    assert later[counts == 0].mean() == pytest.approx(later[counts > 0].mean(), abs=0.01)
    assert missed.mean() > 1.8 * later.mean()


def test_the_test_error_is_unbiased_with_the_binomial_variance():
    problem = datasets.TwoGaussians()
    line = PocketPerceptron(max_epochs=20).fit(*problem.sample(100, random_state=2))
    X, y = problem.sample(500_000, random_state=3)
    rates, truth = (line.predict(X) != y).reshape(-1, 50).mean(axis=1), problem.true_error(line)
    assert rates.mean() == pytest.approx(truth, abs=0.002)
    assert rates.var() == pytest.approx(truth * (1 - truth) / 50, rel=0.05)


def test_only_proportional_strata_beat_a_random_sample():
    rng, priors, errors = np.random.default_rng(1), [0.7, 0.3], [0.1, 0.3]
    at_random = np.var(rng.binomial(100, 0.16, 500_000) / 100)
    good, bad = (
        np.var(rng.binomial(n, errors, (500_000, 2)) / n @ priors) for n in ([70, 30], [30, 70])
    )
    assert good / at_random == pytest.approx(0.94, abs=0.01)
    assert bad / at_random > 1.25
