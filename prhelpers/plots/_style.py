"""The one style of all figures, and the few strokes that all topics share."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib import font_manager
from matplotlib.axes import Axes
from noto_cjk_sans_otc import FONT_PATH

from prhelpers._common.checks import check_count
from prhelpers._common.text import _, language
from prhelpers.datasets._course import COURSE_NAMES

# Okabe and Ito's palette, whose colors stay distinct in the common kinds of color blindness.
BLUE, ORANGE, GREEN, PURPLE, RED, SKY = COLORS = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#D55E00",
    "#56B4E9",
)
INK, GRAY, PALE = "#222222", "#767676", "#DDDDDD"
MARKERS = ("o", "^", "s", "D", "v", "P", "X")

# In inches, shown at 100 pixels each. At this height a slide still holds a few lines of code.
HEIGHT, WIDTH, FULL_WIDTH = 3.6, 6.4, 10.0


@cache
def _chinese_font() -> str:
    """Add the bundled font. Before 3.11, matplotlib reads only the file's Japanese face."""
    font_manager.fontManager.addfont(str(FONT_PATH))
    known = "Noto Sans CJK SC" in font_manager.fontManager.get_font_names()
    return "Noto Sans CJK SC" if known else "Noto Sans CJK JP"


def use_style() -> None:
    """Make the course's style the default of matplotlib."""
    fonts = ["DejaVu Sans", _chinese_font()]
    settings: dict[Any, Any] = {
        # A label that holds mathematics is set in the first font alone.
        "font.family": fonts[::-1] if language() == "zh" else fonts,
        "font.size": 12,
        "text.color": INK,
        "figure.figsize": (WIDTH, HEIGHT),
        "figure.dpi": 100,
        "figure.facecolor": "white",
        "figure.constrained_layout.use": True,
        "axes.prop_cycle": mpl.rcsetup.cycler(color=COLORS),
        "axes.edgecolor": GRAY,
        "axes.labelcolor": INK,
        "axes.titlesize": 13,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "xtick.labelsize": 11,
        "ytick.labelsize": 11,
        "lines.linewidth": 2,
        "legend.fontsize": 11,
        "legend.frameon": False,
    }
    mpl.rcParams.update(settings)


def panels(
    titles: int | Sequence[str], *, sharex: bool = False, sharey: bool = False
) -> list[Axes]:
    """Return a row of empty panels, to pass as `ax` to other plots.

    Parameters
    ----------
    titles : int or sequence of str
        The number of panels, or the title of each.
    sharex, sharey : bool
        Whether all panels have one scale on that axis.

    Returns
    -------
    list of Axes

    Examples
    --------
    >>> left, right = panels(["before", "after"])
    >>> right.get_title()
    'after'
    """
    names = [""] * titles if isinstance(titles, int) else list(titles)
    count = check_count("titles", len(names))
    size = (WIDTH if count == 1 else FULL_WIDTH, HEIGHT)
    grid = plt.subplots(1, count, figsize=size, sharex=sharex, sharey=sharey, squeeze=False)[1]
    for ax, name in zip(grid[0], names, strict=True):
        ax.set_title(name)
    return list(grid[0])


def axes_or_new(ax: Axes | None) -> Axes:
    """Return the given axes, or those of a new figure."""
    return panels(1)[0] if ax is None else ax


def class_style(number: int) -> dict[str, Any]:
    """Return the color and marker of a class, by its position among the sorted labels."""
    return {"color": COLORS[number % len(COLORS)], "marker": MARKERS[number % len(MARKERS)]}


def literal(text: object) -> str:
    """Return a user's text so that matplotlib draws it as it is, and not as mathematics."""
    escaped = str(text).replace("$", r"\$")
    # A legend leaves out labels that begin with an underscore.
    return f"\u200b{escaped}" if escaped.startswith("_") else escaped


def course_name(name: object) -> str:
    """Return a class or feature name for a figure, translated if it is one of the course's."""
    if not isinstance(name, str):
        return literal(name).replace("-", "−")
    return literal(_(name) if name in COURSE_NAMES else name)


def legend_beside(ax: Axes) -> None:
    """Put the legend to the right of a panel, where it can hide no data."""
    ax.legend(loc="upper left", bbox_to_anchor=(1.01, 1), borderaxespad=0, handletextpad=0.4)
