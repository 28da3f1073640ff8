"""Displaying a figure as a small PNG."""

import base64
import io
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

import matplotlib.pyplot as plt
import numpy as np
from IPython.display import publish_display_data
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from PIL import Image

from prhelpers._common.text import _
from prhelpers.classroom._summary import summarize

Drawing: TypeAlias = Figure | Axes | list[Axes]

PAGE_DPI = 100
SHARP_DPI = 150

_saved: dict[Path, bytes] = {}
_renderer = lru_cache(maxsize=8)(RendererAgg)


class _Canvas(FigureCanvasAgg):
    """Figures of one size share a renderer, which remembers the texts that it has measured."""

    def get_renderer(self) -> RendererAgg:
        return _renderer(*self.get_width_height(physical=True), self.figure.dpi)


def show(figure: Drawing, alt: str | None = None, *, save: str | Path | None = None) -> None:
    """Display a figure, with a few summary numbers behind it that the tests compare.

    Parameters
    ----------
    figure : Figure, Axes or list of Axes
    alt : str, optional
        What the figure shows, for readers who cannot see it. By default, its titles and labels.
    save : path, optional
        Also write the figure to this file, in the format of its suffix, such as ``.pdf`` or
        ``.svg``. Running the cell again updates the file. No other file is ever replaced.

    Examples
    --------
    >>> show(plots.scatter(X, y), "Two classes that a line can separate.")  # doctest: +SKIP
    """
    whole = take_figure(figure)
    if save is not None:
        _save(whole, Path(save))
    publish_display_data(*picture(whole, alt))


def take_figure(drawing: Drawing) -> Figure:
    """Return the whole figure, and close it in pyplot, which would display it a second time."""
    part = drawing[0] if isinstance(drawing, list | tuple | np.ndarray) else drawing
    if not isinstance(part, Figure | Axes):
        message = _("Expected a matplotlib figure or axes, but got {kind}. Is a return missing?")
        raise ValueError(message.format(kind=type(part).__name__))
    figure = part.get_figure(root=True)
    assert figure is not None
    plt.close(figure)
    return figure


def picture(figure: Figure, alt: str | None = None) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the data and the metadata of the notebook output that shows a figure."""
    width, height = page_size(figure)
    data = {"image/png": encode(render(figure, SHARP_DPI)), "text/plain": summarize(figure)}
    return data, {"image/png": {"width": width, "height": height, "alt": alt or _labels(figure)}}


def page_size(figure: Figure) -> list[int]:
    """Return the width and height at which a figure is displayed, in pixels."""
    return [round(inches * PAGE_DPI) for inches in figure.get_size_inches()]


def render(figure: Figure, dpi: int) -> Image.Image:
    """Draw a figure."""
    figure.set_dpi(dpi)
    canvas: Any = _Canvas(figure)
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def encode(image: Image.Image) -> str:
    """Return a PNG in base 64. A palette makes it a third of the size."""
    reduced = image.quantize(256, method=Image.Quantize.FASTOCTREE)
    # The palette's entry for the paper is an average, a shade off white. Put it right.
    palette = np.reshape(reduced.getpalette() or [], (-1, 3))
    palette[palette.min(axis=1) >= 252] = 255
    reduced.putpalette(palette.ravel().tolist())
    file = io.BytesIO()
    # Level 9 takes over twice as long, to save 2% more.
    reduced.save(file, "png", compress_level=8)
    return base64.b64encode(file.getvalue()).decode("ascii")


def _labels(figure: Figure) -> str:
    texts = (
        text for ax in figure.axes for text in (ax.get_title(), ax.get_ylabel(), ax.get_xlabel())
    )
    return "; ".join(dict.fromkeys(filter(None, texts))) or _("A figure")


def _save(figure: Figure, path: Path) -> None:
    """Write a figure, unless that would replace a file that `show` did not write as it is."""
    kind, file = path.suffix[1:].lower() or "png", io.BytesIO()
    # With no date and no random names in it, the same figure gives the same file.
    dates = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}
    with plt.rc_context({"svg.hashsalt": "prhelpers"}):
        figure.savefig(file, format=kind, dpi=300, metadata=dates.get(kind))
    path, content = path.with_suffix(path.suffix or ".png").resolve(), file.getvalue()
    if path.exists() and path.read_bytes() not in (content, _saved.get(path)):
        message = _("save={name!r} exists already. Delete it or choose another name.")
        raise ValueError(message.format(name=path.name))
    path.write_bytes(content)
    _saved[path] = content
