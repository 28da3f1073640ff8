"""A student's copy of a released lesson still runs. Its results may have been corrected."""

import re

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

# Figures are built, but not turned into pixels. That takes long, and today's lessons test it.
NO_PIXELS = """
from PIL import Image
from prhelpers.classroom import _player, _show
_player.render = _show.render = lambda figure, dpi, dot=Image.new("RGB", (1, 1)): dot
"""
# The long simulations make the same calls with five trials, draws or shuffles.
TRIALS = re.compile(r"(n_trials ?= ?|n_draws=|n_permutations=|seed in progress\(range\()\d+")


def test_every_lesson_of_version_1_runs_with_this_package(version1):
    english = sorted((version1 / "notebooks").glob("*.ipynb"))
    assert len(english) == 14
    cells = [new_code_cell(NO_PIXELS)]
    # The Chinese lessons have the same code. Only the capstone's settings could differ in effect.
    for path in [*english, version1 / "notebooks" / "zh" / "13_your_own_data.ipynb"]:
        cells.append(new_code_cell(f"%reset -f\nimport os\nos.chdir({str(path.parent)!r})"))
        lesson = nbformat.read(path, as_version=4).cells
        code = [cell.source for cell in lesson if cell.cell_type == "code"]
        cells += [new_code_cell(TRIALS.sub(r"\g<1>5", source)) for source in code]
    NotebookClient(new_notebook(cells=cells), timeout=600).execute()
    assert cells[-1].execution_count
