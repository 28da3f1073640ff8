"""Distances, the kd-tree, the k-nearest-neighbor classifier and the choice of k.

Every search gives the same rows in the same order: nearest first, and the lower row number first
among equal distances.
"""

from prhelpers.neighbors._choice_of_k import error_by_k
from prhelpers.neighbors._classifier import KNNClassifier
from prhelpers.neighbors._distance import minkowski
from prhelpers.neighbors._kd_tree import KDTree

__all__ = ["KDTree", "KNNClassifier", "error_by_k", "minkowski"]
