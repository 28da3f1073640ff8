import numpy as np
import pytest
from scipy import stats

from prhelpers.evaluation import error_interval, stratified_error


@pytest.mark.parametrize(
    ("k", "n", "method", "ends"),
    [
        (0, 20, "wilson", [0, 0.1611251581]),
        (0, 20, "exact", [0, 0.1684334710]),
        (10, 100, "wilson", [0.0552291371, 0.1743656615]),
        (10, 100, "exact", [0.0490046892, 0.1762225977]),
        (0, 5, "exact", [0, 0.5218237501]),
        (9, 9, "wilson", [0.7008549516, 1]),
        (10, 100, "wald", [0.1 - 0.03 * 1.959963985, 0.1 + 0.03 * 1.959963985]),
    ],
)
def test_the_values_of_r(k, n, method, ends):
    found = error_interval(k, n, method=method)
    assert [found.estimate, found.low, found.high] == pytest.approx([k / n, *ends], abs=1e-10)


@pytest.mark.parametrize("method", ["wilson", "exact"])
@pytest.mark.parametrize("confidence", [0.8, 0.99])
def test_agreement_with_scipy(method, confidence):
    for n in [1, 2, 17]:
        for k in range(n + 1):
            ours = error_interval(k, n, method=method, confidence=confidence)
            theirs = stats.binomtest(k, n).proportion_ci(confidence, method)
            assert (ours.low, ours.high) == pytest.approx(theirs, abs=1e-9)
            assert k / n in ours


def coverage(n, rates, method):
    intervals = [error_interval(k, n, method=method) for k in range(n + 1)]
    covers = [[rate in interval for interval in intervals] for rate in rates]
    return (stats.binom.pmf(np.arange(n + 1), n, np.c_[rates]) * covers).sum(axis=1)


def test_true_coverage():
    found = [coverage(20, [0.05], method)[0] for method in ["wald", "wilson", "exact"]]
    assert found == pytest.approx([0.639, 0.925, 0.984], abs=5e-4)


@pytest.mark.parametrize("n", [1, 5, 16, 20, 100])
def test_the_exact_interval_never_covers_less_than_it_says(n):
    assert coverage(n, np.linspace(0, 1, 1001), "exact").min() >= 0.95


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((3, 2), {}, "n_errors must be a whole number from 0 to 2"),
        ((0.1, 20), {}, "n_errors"),
        ((0, 0), {}, "n must"),
        ((1, 9), {"confidence": 95}, r"confidence must be a number in \(0, 1\)"),
        ((1, 9), {"method": "normal"}, "'wilson'"),
    ],
)
def test_bad_counts(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        error_interval(*arguments, **options)


def test_the_stratified_estimate():
    found = stratified_error([7, 9], [70, 30], priors=[0.7, 0.3])
    assert (found.estimate, found.variance) == pytest.approx((0.16, 0.00126))
    assert stratified_error([16], [100], priors=[1]).variance == pytest.approx(0.001344)


def test_the_stratified_variance_is_that_of_simulated_estimates():
    sizes, priors = np.array([20, 50, 30]), np.array([0.6, 0.1, 0.3])
    counts = np.random.default_rng(0).binomial(sizes, [0.1, 0.4, 0.2], size=(100_000, 3))
    found = stratified_error([2, 20, 6], sizes, priors=priors)
    estimates = counts / sizes @ priors
    assert (found.estimate, found.variance) == pytest.approx(
        (estimates.mean(), estimates.var()), 0.02
    )


@pytest.mark.parametrize(
    ("n_errors", "n", "priors", "message"),
    [
        ([1, 2], [5, 5], [70, 30], "sum to 100"),
        ([1, 2], [5, 5], [1.5, -0.5], "priors"),
        ([1, 2], [5], [0.5, 0.5], "one number per class"),
        (1, 5, 1, "one number per class"),
        ([1, 0], [5, 0], [0.5, 0.5], "n must"),
        ([6, 0], [5, 5], [0.5, 0.5], "n_errors"),
    ],
)
def test_bad_strata(n_errors, n, priors, message):
    with pytest.raises(ValueError, match=message):
        stratified_error(n_errors, n, priors=priors)
