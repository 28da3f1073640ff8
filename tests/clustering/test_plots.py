"""The figures of lesson 12 draw the numbers that they are given."""

import numpy as np
import pytest

from prhelpers import plots
from prhelpers.clustering import index_table

X = [[0], [1], [5], [7], [11]]
TABLE = index_table(X, {3: [0, 0, 1, 1, 2], 2: [0, 0, 1, 1, 1]}, n_neighbors=2)


def test_each_ring_marks_the_best_k_in_the_direction_of_its_index():
    rings = [ax.collections[0].get_offsets()[:, 0].tolist() for ax in plots.index_curves(TABLE)]
    assert rings == [[3], [2], [2, 3], [2], [3]]


def test_curves_need_numbers_of_clusters_and_one_index_to_a_panel():
    with pytest.raises(ValueError, match="numbers of clusters"):
        plots.index_curves(TABLE.rename(index=str))
    with pytest.raises(ValueError, match="ax holds one index"):
        plots.index_curves(TABLE, ax=plots.panels(1)[0])


def test_the_bars_reach_each_width_even_of_a_lone_point():
    ax = plots.silhouette_bars([[10], [0], [2]], ["b", "a", "a"])
    reached = [np.unique(bars.get_paths()[0].vertices[:, 0]).tolist() for bars in ax.collections]
    assert reached == [[0, 0.75, 0.8], [0]]
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["a", "b"]
