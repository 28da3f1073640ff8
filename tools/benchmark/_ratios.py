"""Times side by side with other libraries: interleaved, on one thread, warm, best of five."""

import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any, NamedTuple

from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import LeaveOneOut, StratifiedKFold
from threadpoolctl import threadpool_limits

from tools.benchmark import _data, _races
from tools.benchmark._table import duration, header, line, verdict


class Row(NamedTuple):
    """A race, the greatest ratio of our time to theirs that it may show, and what it needs."""

    work: str
    against: str
    target: float
    prepare: Callable[[], _races.Race]
    needs: tuple[str, ...] = ()


def tree_rows() -> Iterator[Row]:
    """List the races of the kd-tree."""
    for d in 2, 3, 8:
        work = f"kd-tree query, d = {d}"
        yield Row(work, "SciPy", 0.7, partial(_races.query, d), ("numba",))
        race = partial(_races.query, d, against_pykdtree=True)
        yield Row(work, "pykdtree", 1.0, race, ("numba", "pykdtree"))
    for d in 2, 3, 8:
        yield Row(f"kd-tree build, d = {d}", "SciPy", 0.9, partial(_races.build, d), ("numba",))
    for kind in _data.AWKWARD:
        for d in 2, 3, 8:
            work = f"kd-tree query, {kind}, d = {d}"
            yield Row(work, "SciPy", 2, partial(_races.query, d, kind), ("numba",))


def other_rows() -> Iterator[Row]:
    """List the races of the classifiers, the error estimates and the cluster indices."""
    rival = "scikit-learn"
    yield Row("`KNNClassifier`, iris grid", rival, 1, lambda: _races.classify(*_data.iris_grid()))
    yield Row("`KNNClassifier`, MNIST", rival, 1, lambda: _races.classify(*_data.mnist()))
    yield Row("`Perceptron`, ten passes", rival, 0.8, _races.perceptron, ("numba",))
    one_out = partial(_races.choose_k, *_data.wine(), LeaveOneOut(), theirs_once=True)
    yield Row("`error_by_k`, wine, leave-one-out", "`GridSearchCV`", 1 / 5000, one_out)
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    ten_folds = partial(_races.choose_k, *_data.digits(), folds)
    yield Row("`error_by_k`, digits, ten folds", "`GridSearchCV`", 1 / 20, ten_folds)
    yield Row("`bootstrap_error`, per replicate", "mlxtend", 1 / 50, _races.bootstrap, ("mlxtend",))
    for d in 2, 10:
        yield Row(f"`cluster_indices`, d = {d}", "silhouette alone", 1, partial(_races.clusters, d))


def report(wanted: Callable[[str], bool]) -> Iterator[str]:
    """Yield the table, a row at a time."""
    yield header("Work", "Needs `fast`", "Against", "Ours", "Theirs", "Ratio", "Target", "Result")
    for row in *tree_rows(), *other_rows():
        if wanted(row.work):
            yield line(row.work, "yes" if "numba" in row.needs else "no", row.against, *_cells(row))


def _cells(row: Row) -> list[str]:
    if missing := [name for name in row.needs if find_spec(name) is None]:
        return ["", "", "", _ratio(row.target), f"needs {' and '.join(missing)}"]
    ours, theirs = run(row.prepare())
    ratio = ours / theirs
    times = duration(ours), duration(theirs)
    return [*times, _ratio(ratio), _ratio(row.target), verdict(ratio <= row.target)]


def run(race: _races.Race) -> tuple[float, float]:
    """Return the best CPU time of each side, after a round that warms up and compares answers."""
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        their_answer, first = _timed(race.theirs)
        race.check(race.ours(), their_answer)
        ours, theirs = [], []
        for _lap in range(5):
            ours.append(_timed(race.ours)[1])
            theirs.append(first if race.theirs_once else _timed(race.theirs)[1])
    return min(ours) / race.our_share, min(theirs) / race.their_share


def _timed(call: Callable[[], Any]) -> tuple[Any, float]:
    started = time.process_time()
    return call(), time.process_time() - started


def _ratio(value: float) -> str:
    return f"{value:.2f}" if value >= 0.095 else f"1/{1 / value:,.0f}"
