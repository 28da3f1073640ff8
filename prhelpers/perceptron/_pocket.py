"""The pocket algorithm, for data that no line separates."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from prhelpers._checks import Array, Seed
from prhelpers._shown import shown
from prhelpers.perceptron._base import BasePerceptron, Pass, dot
from prhelpers.perceptron._primal import one_pass

Line = tuple[Array, float]
Pocket = tuple[float, Line]


@shown("perceptron.pocket")
def keep_best(pocket: Pocket, lines: Iterable[Line], X: Array, y: Array) -> Pocket:
    """Return the line with the fewest training mistakes so far, the earliest among equals."""
    fewest, best = pocket
    for w, b in lines:
        wrong = np.sum(y * (dot(w, X) + b) <= 0)
        if wrong < fewest:
            fewest, best = wrong, (w, b)
    return fewest, best


class PocketPerceptron(BasePerceptron):
    """The perceptron that returns the best line it has met, and not the last.

    On overlapping classes the cap is its normal end, so it gives no warning there; `converged_`
    still tells. Each update costs a look at all rows. Its parameters and attributes are those of
    `Perceptron`, and `updates_` holds every line that it tried.

    Parameters
    ----------
    shuffle : bool
        Whether each pass visits the rows in a new random order. That tries far more varied lines
        when the rows are sorted by class.
    random_state : int, Generator or None
        The seed of those orders.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [3], [4]], [0, 0, 1, 0, 1]
    >>> PocketPerceptron(max_epochs=20).fit(X, y).score(X, y)
    0.8
    """

    def __init__(
        self,
        *,
        learning_rate: float = 1.0,
        initial_weight: float = 0.0,
        max_epochs: int = 1000,
        shuffle: bool = False,
        random_state: Seed = None,
        record: bool = False,
    ) -> None:
        self.learning_rate = learning_rate
        self.initial_weight = initial_weight
        self.max_epochs = max_epochs
        self.shuffle = shuffle
        self.random_state = random_state
        self.record = record

    def _passes(self, X: Array, y: Array) -> Iterator[Pass]:
        rng = np.random.default_rng(self.random_state)
        w, b = self._start(X), 0.0
        pocket = keep_best((math.inf, (w, b)), [(w, b)], X, y)
        while True:
            order = rng.permutation(len(X)) if self.shuffle else np.arange(len(X))
            start = w, b
            w, b, visits = one_pass(X[order], y[order], w, b, self.learning_rate)
            mistakes = order[visits]
            lines = zip(*self._replay(X, y, mistakes, *start), strict=True)
            pocket = keep_best(pocket, lines, X, y)
            yield *pocket[1], mistakes

    def _reached_cap(self) -> None:
        """Stay silent: the line in the pocket is the answer."""
