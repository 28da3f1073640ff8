import math

import pytest
from scipy.stats import binom

from prhelpers.theory import generalization_bound


def test_reference_values():
    assert generalization_bound(10, 100) == pytest.approx(0.16276, abs=5e-6)
    assert generalization_bound(100, 1000) == pytest.approx(0.06165, abs=5e-6)


def test_a_count_too_large_for_a_float():
    wanted = math.sqrt(6401 * math.log(2) / 2e6)
    assert generalization_bound(2**6400, 10**6, delta=0.5) == pytest.approx(wanted)


@pytest.mark.parametrize("count", [1, 10, 1000])
@pytest.mark.parametrize("n", [10, 100, 5000])
def test_independent_models_break_it_less_often_than_delta(count, n):
    for risk in [0.1, 0.5, 0.8]:
        one = binom.cdf(n * (risk - generalization_bound(count, n, delta=0.2)), n, risk)
        assert 1 - (1 - one) ** count <= 0.2


@pytest.mark.parametrize(
    ("count", "n", "delta", "message"),
    [
        (math.inf, 10, 0.05, "only for a finite hypothesis space"),
        (0, 10, 0.05, "n_hypotheses"),
        (2.5, 10, 0.05, "n_hypotheses"),
        (10, 0, 0.05, "n_samples"),
        (10, 10, 0, "delta"),
        (10, 10, 5, "delta"),
    ],
)
def test_bad_input_is_refused(count, n, delta, message):
    with pytest.raises(ValueError, match=message):
        generalization_bound(count, n, delta=delta)
