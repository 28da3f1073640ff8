"""Judging a clustering without true labels: five indices, and prediction strength.

Distances are Euclidean. Labels may be numbers or text, and every distinct label is a cluster, even
the −1 with which some algorithms mark noise.
"""

from prhelpers.clustering._indices import (
    cluster_indices,
    compactness,
    connectivity,
    dunn,
    index_table,
    separation,
    silhouette,
    silhouette_samples,
)
from prhelpers.clustering._strength import prediction_strength

__all__ = [
    "cluster_indices",
    "compactness",
    "connectivity",
    "dunn",
    "index_table",
    "prediction_strength",
    "separation",
    "silhouette",
    "silhouette_samples",
]
