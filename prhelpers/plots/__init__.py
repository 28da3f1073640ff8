"""The course's figures: results in, matplotlib axes out."""

from prhelpers.plots._classes import decision_regions, scatter
from prhelpers.plots._style import panels

__all__ = ["decision_regions", "panels", "scatter"]
