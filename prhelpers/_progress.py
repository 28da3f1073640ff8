"""One progress bar, which appears once the work has taken a couple of seconds."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

Item = TypeVar("Item")

DELAY = 2.0
WIDGET = "application/vnd.jupyter.widget-view+json"


class _CellBar:
    """The bar of the running cell, which all loops of that cell take turns to fill."""

    def __init__(self) -> None:
        self.started: float | None = None
        self.widget: Any = None

    def open(self, *_event: object) -> None:
        self.started = time.monotonic()

    def update(self, share: float) -> None:
        if self.widget is None:
            from IPython.display import publish_display_data
            from ipywidgets import FloatProgress

            self.widget = FloatProgress(max=1.0)
            # With no text/plain part, nbval does not see a bar that only slow machines show.
            publish_display_data({WIDGET: self.widget._repr_mimebundle_()[WIDGET]})
        if abs(share - self.widget.value) >= 0.01:
            self.widget.value = share

    def close(self, *_event: object) -> None:
        if self.widget is not None:
            self.widget.layout.display = "none"
        self.started = self.widget = None


_cell = _CellBar()


def follow_cells(register: Callable[[str, Callable[..., None]], None]) -> None:
    """Count the delay from the start of each cell, so that many short loops get a bar too."""
    register("pre_run_cell", _cell.open)
    register("post_run_cell", _cell.close)
    _cell.open()


def track(items: Iterable[Item], total: int) -> Iterator[Item]:
    """Yield the items, and show what share of `total` is done."""
    if _cell.started is None:
        from tqdm import tqdm

        yield from tqdm(items, total=total, delay=DELAY, leave=False, file=sys.stderr)
        return
    for done, item in enumerate(items):
        if _cell.started is not None and time.monotonic() - _cell.started > DELAY:
            _cell.update(done / total)
        yield item
