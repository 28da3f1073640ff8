"""A quick version of the simulation in docs/report.md, on other seeds and with less effort."""

import pytest

from tools.benchmark.report_validity import TABLES, outcomes, trial

pytestmark = pytest.mark.slow


def simulate(signal, count):
    seeds = range(5000, 5000 + count)
    return outcomes(
        [trial(name, signal, seed, cv=3, n_repeats=2) for name in TABLES for seed in seeds]
    )


def test_noise_is_rarely_called_a_signal_and_intervals_cover():
    found = simulate(False, 3)
    # At a rate of 5%, four or more false alarms in fifteen have a probability of 0.005.
    assert found["Either"].sum() <= 3
    assert found[["Score", "Difference", "Recall"]].mean().min() > 0.85


def test_a_strong_signal_is_found_and_intervals_cover():
    found = simulate(True, 1)
    assert found[["p ≤ 0.05", "Beats baseline"]].sum().min() >= 4
    assert found[["Score", "Difference", "Recall"]].mean().min() > 0.85
