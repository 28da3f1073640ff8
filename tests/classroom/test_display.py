import base64
import html
import io
import itertools
import json
import re
import subprocess
import sys

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from prhelpers import explore, play, plots, show, show_source
from prhelpers.classroom import _show
from prhelpers.classroom._summary import summarize

POINTS = np.array([[0.0, 1.0], [1.0, 3.0], [2.0, 2.0], [4.0, 0.5]])


def line(slope=1):
    (ax,) = plots.panels(["A line"])
    ax.plot([0, 1], [0, 1 / slope])
    return ax


def test_a_picture_is_matplotlibs_own_whatever_was_drawn_before():
    first = _show.render(line(2).figure, 100)
    before = first.tobytes()
    second = _show.render(line(3).figure, 100)
    alone = line(3).figure
    alone.set_dpi(100)
    alone.canvas.draw()
    assert np.array_equal(second, np.asarray(alone.canvas.buffer_rgba())[..., :3])
    assert first.tobytes() == before != second.tobytes()


def test_the_title_of_a_panel_stays_above_ticks_at_the_top():
    (ax,) = plots.panels(["title"])
    ax.xaxis.tick_top()
    _show.render(ax.figure, 100)
    assert ax.title.get_window_extent().y0 > ax.get_xticklabels()[0].get_window_extent().y1


def test_importing_the_package_loads_nothing_heavy():
    program = "import sys, prhelpers; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert not {b"numpy", b"matplotlib", b"sklearn", b"IPython"} & set(loaded.stdout.split())


def test_show_gives_one_png_with_alt_text_on_white_paper(outputs):
    show(line(), "It rises.")
    show(line())
    assert [meta["image/png"]["alt"] for _, meta in outputs] == ["It rises.", "A line"]
    image = Image.open(io.BytesIO(base64.b64decode(outputs[0][0]["image/png"])))
    assert image.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
    assert not plt.get_fignums()


@pytest.mark.parametrize(
    ("name", "start"), [("a.pdf", b"%PDF"), ("a.svg", b"<?xml"), ("a.png", b"\x89PNG")]
)
def test_show_saves_again_but_replaces_no_other_file(outputs, tmp_path, name, start):
    path = tmp_path / name
    show(line(), save=path)
    first = path.read_bytes()
    assert first.startswith(start)
    _show._saved.clear()  # As after a restart of the kernel
    show(line(), save=path)
    show(line(2), save=path)
    assert path.read_bytes() != first
    path.write_bytes(b"Edited in another program")
    with pytest.raises(ValueError, match="exists already"):
        show(line(2), save=path)
    assert path.read_bytes() == b"Edited in another program"


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax, data: ax.plot(*data.T),
        lambda ax, data: ax.scatter(*data.T),
        lambda ax, data: ax.bar(*data.T),
        lambda ax, data: ax.fill_between(*data.T),
        lambda ax, data: ax.imshow(data),
    ],
)
def test_the_summary_sees_changed_data_but_not_rounding(draw):
    def summary(data):
        figure, ax = plt.subplots()
        draw(ax, data)
        return summarize(figure)

    moved, mirrored = POINTS.copy(), np.column_stack([POINTS[:, 0], POINTS[::-1, 1]])
    moved[2, 1] += 0.2
    assert summary(POINTS) == summary(POINTS * (1 + 1e-13))
    assert len({summary(POINTS), summary(moved), summary(mirrored)}) == 3


def test_the_summary_sees_swapped_classes():
    first, second = (plots.scatter(POINTS, y).figure for y in ([0, 0, 1, 1], [1, 1, 0, 0]))
    assert summarize(first) != summarize(second)


def test_a_player_holds_every_frame_and_keeps_captions_as_text(outputs):
    caption = '</script><b> "$x$" 鸢尾'
    play(lambda slope: (line(slope), caption), [1, 2, 3])
    page = outputs[0][0]["text/html"]
    data = json.loads(html.unescape(re.search(r'data-player="(.*?)"', page)[1]))
    assert [text for _, text in data["rest"]] == [caption] * 2
    assert (page.count("</script>"), page.count("<b>"), page.count("http")) == (1, 0, 0)
    assert "Run this cell" in page


@pytest.mark.parametrize("steps", [[], itertools.count()])
def test_a_player_refuses_no_steps_and_endless_ones(steps):
    with pytest.raises(ValueError, match="from 1 to 100"):
        play(line, steps)


@pytest.fixture
def made(monkeypatch):
    """The last widget of each kind that was made."""
    widgets = {}

    def note(widget):
        widgets[type(widget).__name__] = widget

    monkeypatch.setattr(ipywidgets.Widget, "_widget_construction_callback", note)
    return widgets


def test_a_slider_starts_at_the_default_redraws_and_reports_errors(outputs, made):
    explore(line, slope=("Slope", [0, 1, 2]))
    slider, trouble, first = made["SelectionSlider"], made["HTML"], outputs[-1]
    assert (slider.description, slider.label) == ("Slope", "1")
    assert "image/png" in first[0]
    slider.index = 2
    assert outputs[-1] != first
    slider.index = 0
    assert "ZeroDivisionError" in trouble.value
    slider.index = 1
    assert (trouble.value, outputs[-1]) == ("", first)


@pytest.mark.parametrize(
    ("values", "default"),
    [(POINTS, (1, 3)), (list(POINTS), POINTS[1]), (np.arange(4.0), 1), (("a", "b"), "b")],
)
def test_a_slider_offers_arrays_and_words(outputs, made, values, default):
    drawn = []
    explore(lambda w=default: drawn.append(w) or line(), w=values)
    made["SelectionSlider"].index = 0
    assert np.array_equal(drawn, [values[1], values[0]])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: show(None), "return missing"),
        (lambda: explore(line, height=[1, 2]), "height must be a parameter"),
        (lambda: explore(line, slope=[2, 3]), "slope=1 is not among"),
        (lambda: show_source("perceptron.updates"), "'perceptron.update'"),
        (lambda: plots.scatter(np.ones((3, 4)), [0, 1, 0]), "two columns"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
