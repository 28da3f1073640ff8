"""What a lesson needs to put things on the page."""

from prhelpers.classroom._explore import explore
from prhelpers.classroom._player import play
from prhelpers.classroom._setup import progress, setup
from prhelpers.classroom._show import show
from prhelpers.classroom._source import show_source

__all__ = ["explore", "play", "progress", "setup", "show", "show_source"]
