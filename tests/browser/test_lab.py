"""The lessons in JupyterLab, as a student runs them and an instructor presents them."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser import lab
from tests.browser.driving import FAULTS, step_through
from tools.publish.pages import ROOT


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    shutil.copytree(ROOT / "notebooks", folder, dirs_exist_ok=True)
    with lab.serve(folder) as template:
        yield template


def test_after_run_all_the_player_steps_and_the_slider_redraws(page, address):
    lab.open_notebook(page, address, "04_perceptron.ipynb")
    lab.run_all(page)
    step_through(page, page.locator("pr-player"))

    picture = page.locator("img.widget-image").first
    before = picture.screenshot()
    source = picture.get_attribute("src")
    lab.drag(page, page.locator(".widget-slider").first, to_end=False)
    expect(picture).not_to_have_attribute("src", source)
    assert picture.screenshot() != before

    assert page.locator("mjx-container").count() > 50
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    prose = page.locator(".jp-RenderedMarkdown").all()
    assert [fault for cell in prose for fault in cell.evaluate(FAULTS)] == []


@pytest.mark.parametrize("name", ["05_perceptron_convergence.ipynb", "zh/04_perceptron.ipynb"])
def test_the_live_deck_fits_the_screen(page, address, name):
    lab.open_notebook(page, address, name)
    lab.run_all(page)
    slides = dict(lab.live_slides(page))
    assert len(slides) > 30
    assert {name: faults for name, faults in slides.items() if faults} == {}
