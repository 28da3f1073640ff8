"""Starting Chromium, working a player, and looking for faults on a page."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from noto_cjk_sans_otc import FONT_PATH
from playwright.sync_api import expect

PATIENCE = 180_000  # In milliseconds. Only a test that fails waits this long.
SCREEN = {"width": 1280, "height": 720}
FAULTS = (Path(__file__).parent / "faults.js").read_text(encoding="utf-8")


def find_chromium(playwright):
    """Return the system's Chromium, or else Playwright's own, or None."""
    names = ["chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright, folder):
    """Start Chromium. On Linux it is lent the figures' Chinese font, in case there is no other."""
    fonts = folder / "fonts.conf"
    fonts.write_text(
        '<fontconfig><include ignore_missing="yes">/etc/fonts/fonts.conf</include>'
        f"<dir>{Path(FONT_PATH).parent}</dir></fontconfig>",
        encoding="utf-8",
    )
    return playwright.chromium.launch(
        executable_path=find_chromium(playwright), env=os.environ | {"FONTCONFIG_FILE": str(fonts)}
    )


@contextmanager
def offline_page(browser):
    """Yield a page that fails its test if it asks for the network, or for a missing file."""
    faults = []

    def outside(url):
        return url.startswith("http") and urlsplit(url).hostname != "127.0.0.1"

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    def note_missing(request):
        if request.url.startswith("file:") and "NOT_FOUND" in request.failure:
            faults.append(request.url)

    with browser.new_context(viewport=SCREEN) as context:
        context.set_default_timeout(PATIENCE)
        context.route(outside, refuse)
        context.on("requestfailed", note_missing)
        yield context.new_page()
    assert faults == []


def visit(page, file, anchor=""):
    """Open a page from disk, and wait for its mathematics and its fonts."""
    page.goto(file.as_uri() + (anchor and f"#{anchor}"))
    page.evaluate("async () => { await window.MathJax?.startup?.promise }")
    page.evaluate(
        "async () => { await Promise.allSettled([...document.fonts].map(f => f.load())) }"
    )


def slide_faults(page):
    """Turn to each slide of an open deck, with all its fragments. Return the faults by slide."""
    page.wait_for_function("Reveal.isReady()")
    return page.evaluate(
        f"""() => Object.fromEntries(Reveal.getSlides().map((slide, number) => {{
            Reveal.slide(number, 0, 99);
            const sheet = slide.querySelector(".sheet");
            const {{ right, bottom }} = sheet.getBoundingClientRect();
            const margin = parseFloat(getComputedStyle(sheet).paddingRight);
            return [slide.id, ({FAULTS})(sheet, {{ right: right - margin, bottom }})];
        }}))"""
    )


def article_faults(page, html):
    """Return the faults of a page of the book. It is not displayed, which would take long.

    Its formulas are read by the MathJax of the page that is open.
    """
    return page.evaluate(
        f"""(html) => {{
            const parsed = new DOMParser().parseFromString(html, "text/html");
            const article = parsed.querySelector("article.bd-article");
            for (const formula of article.querySelectorAll(".math")) {{
                formula.innerHTML = MathJax.tex2mml(formula.textContent.trim().slice(2, -2));
            }}
            return ({FAULTS})(article);
        }}""",
        html,
    )


def step_through(page, player):
    """Check that a player steps by button and by key, to its last frame and no further."""
    picture, count = player.locator("[part=picture]"), player.locator("output")
    expect(count).to_have_text(re.compile(r"^1 / \d+$"))
    first, total = picture.get_attribute("src"), int(count.inner_text().split()[-1])
    player.locator("[data-action=next]").click()
    expect(count).to_have_text(f"2 / {total}")
    assert picture.get_attribute("src") != first
    player.locator("[data-action=back]").click()
    assert picture.get_attribute("src") == first

    picture.click()
    for _ in range(total):
        page.keyboard.press("ArrowRight")
    expect(count).to_have_text(f"{total} / {total}")
    page.keyboard.press("ArrowLeft")
    expect(count).to_have_text(f"{total - 1} / {total}")
