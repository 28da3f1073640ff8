import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import PATIENCE, find_chromium, launch, offline_page


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with sync_playwright() as playwright:
        if find_chromium(playwright) is None:
            give_up = pytest.fail if os.environ.get("PRHELPERS_REQUIRE_BROWSER") else pytest.skip
            give_up("There is no Chromium. Install it, or run: playwright install chromium")
        expect.set_options(timeout=PATIENCE / 6)
        with launch(playwright, tmp_path_factory.mktemp("fonts")) as chromium:
            yield chromium


@pytest.fixture
def page(browser):
    with offline_page(browser) as page:
        yield page
