import os
import signal
import subprocess
import sys
import time
import warnings

import joblib
import numpy as np
import pytest
import sklearn
from distributed import Client, LocalCluster
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import Pipeline
from sklearn.tree import ExtraTreeClassifier
from threadpoolctl import threadpool_info, threadpool_limits

from prhelpers import datasets, evaluation
from prhelpers._common import progress as _progress
from prhelpers._common.folds import make_splits
from prhelpers._common.runner import run


def resample_everything(n_jobs):
    X, y = datasets.TwoGaussians(n_features=4).sample(40, random_state=0)
    # The forest has no seed of its own, so the caller's must reach it.
    forest, options = RandomForestClassifier(2), {"random_state": 1, "n_jobs": n_jobs}
    return [
        evaluation.cross_validation_error(forest, X, y, cv=4, **options).fold_errors.tolist(),
        evaluation.bootstrap_error(forest, X, y, resamples=8, **options).point632_plus,
        evaluation.permutation_test(forest, X, y, n_permutations=4, **options).null_errors.tolist(),
        evaluation.selection_bias(SelectKBest(k=2), forest, X, y, **options).cv2,
        evaluation.perturbation_interval(X[:, 1:], y, n_perturbations=20, **options).high,
    ]


@pytest.mark.slow
def test_results_are_identical_on_one_job_two_jobs_and_a_dask_cluster():
    serial = resample_everything(1)
    assert resample_everything(2) == serial
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        with joblib.parallel_config(backend="dask"):
            assert resample_everything(-1) == serial
            workers = set(run(lambda task: os.getpid(), range(4), n_jobs=-1))
        assert workers <= set(client.run(os.getpid).values())


def test_workers_get_the_configuration_of_scikit_learn():
    with sklearn.config_context(transform_output="pandas"):
        found = run(lambda task: sklearn.get_config()["transform_output"], range(2), n_jobs=2)
    assert found == ["pandas"] * 2


def test_all_cores_but_one_can_be_asked_for():
    with joblib.parallel_config(backend="threading"):
        assert run(abs, [-1, -2], n_jobs=-2) == [1, 2]


def test_threads_leave_the_thread_limits_and_the_warning_filters_as_they_were():
    def work(pause):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            time.sleep(pause)

    with threadpool_limits(2), joblib.parallel_config(backend="threading"):
        before = list(warnings.filters), threadpool_info()
        run(work, [0.02, 0.04, 0.06], n_jobs=3)
        assert (warnings.filters, threadpool_info()) == before


def test_the_seed_reaches_inner_splitters_and_the_estimators_of_a_grid():
    X, y = datasets.pure_noise(60, 4, random_state=0)
    grid = {"tree": [ExtraTreeClassifier(max_depth=depth) for depth in [2, 9]]}
    search = GridSearchCV(
        Pipeline([("tree", ExtraTreeClassifier())]), grid, cv=KFold(2, shuffle=True)
    )
    before = np.random.get_state()  # noqa: NPY002
    first, second = (
        evaluation.cross_validation_error(search, X, y, cv=4, random_state=0) for _ in range(2)
    )
    assert first.fold_errors.tolist() == second.fold_errors.tolist()
    np.testing.assert_equal(np.random.get_state(), before)  # noqa: NPY002
    assert search.cv.random_state is grid["tree"][0].random_state is None


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGINT to one process")
@pytest.mark.parametrize("n_jobs", [1, 2])
@pytest.mark.slow
def test_an_interrupt_ends_hours_of_work(n_jobs):
    program = f"""
import signal, time
from prhelpers._common.runner import run
signal.signal(signal.SIGINT, signal.default_int_handler)
def work(task):
    print("working", flush=True)
    time.sleep(3600)
try:
    run(work, range(10), n_jobs={n_jobs})
except KeyboardInterrupt:
    print("stopped")
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            # The pipe closes only when the workers, which share it, are gone too.
            assert b"stopped" in process.communicate(timeout=120)[0]
        finally:
            process.kill()


def test_only_slow_work_shows_a_bar_and_only_the_outer_run(capsys, monkeypatch):
    assert run(abs, [-1, -2]) == [1, 2]
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(_progress, "DELAY", 0)
    assert run(lambda n: sum(run(abs, [n] * 7)), [-1, -2, -3]) == [7, 14, 21]
    shown = capsys.readouterr().err
    assert "0/3" in shown
    assert "0/7" not in shown


@pytest.mark.parametrize(
    ("cv", "options", "message"),
    [
        (4, {}, "Class 'b' has 3 rows"),
        (1, {}, "cv must be a whole number"),
        ("ten", {}, "fold count"),
        ("loo", {"n_repeats": 2}, "same splits every time"),
        (3, {"groups": [0, 1] * 4}, "2 groups"),
        (2, {"groups": [0, 1, 2, None] * 2}, "row 3"),
        (KFold(2), {"groups": [0, 1] * 4}, "both sides"),
    ],
)
@pytest.mark.filterwarnings("ignore:The groups parameter is ignored")
def test_impossible_folds_are_named(cv, options, message):
    y = np.array(list("aaaaabbb"))
    with pytest.raises(ValueError, match=message):
        make_splits(cv, np.zeros((8, 1)), y, np.random.default_rng(0), **options)
