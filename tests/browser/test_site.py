"""The book and the exported slides, opened from disk."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import FAULTS, slide_faults, step_through, visit
from tools.publish.pages import LANGUAGES, edition, lessons, sources
from tools.publish.site import write_site

every_language = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    write_site(folder)
    return folder


@every_language
@pytest.mark.parametrize("lesson", [path.stem for path in lessons("en")])
def test_no_slide_overflows_or_shows_raw_tex(page, site, language, lesson):
    visit(page, edition(site, language) / "slides" / f"{lesson}.html")
    slides = dict(slide_faults(page))
    assert len(slides) > 5
    assert {name: faults for name, faults in slides.items() if faults} == {}


def test_the_faults_of_a_spoiled_slide_are_found(page, site):
    visit(page, site / "slides" / "04_perceptron.html")
    spoiler = rf"<p style='height: 700px'>$\eta$</p><pre>{'x' * 100}</pre>"
    page.locator("#title .sheet").evaluate("(e, html) => { e.innerHTML += html }", spoiler)
    _, faults = next(slide_faults(page))
    assert [fault[:7] for fault in faults] == ["raw TeX", "too tal", "too wid"]


def test_an_answer_appears_only_after_its_question(page, site):
    visit(page, site / "slides" / "05_perceptron_convergence.html", "/two-runs-predict")
    slides = page.locator(".slides")
    answer = slides.get_by_text("Hitting the cap proves nothing.")
    expect(slides.get_by_text("Can you tell from the two curves")).to_be_visible()
    expect(answer).to_be_hidden()
    page.keyboard.press("Space")
    expect(answer).to_be_visible()


@every_language
def test_a_player_steps_on_its_slide_without_turning_it(page, site, language):
    visit(page, edition(site, language) / "slides" / "07_kd_trees.html", "/search-player")
    step_through(page, page.locator("#search-player pr-player"))
    assert page.evaluate("Reveal.getCurrentSlide().id") == "search-player"


@every_language
def test_players_step_in_the_book(page, site, language):
    visit(page, edition(site, language) / "07_kd_trees.html")
    players = page.locator("pr-player").all()
    assert len(players) == 3
    for player in players:
        step_through(page, player)
    assert page.url.endswith("07_kd_trees.html")


@every_language
def test_no_page_of_the_book_shows_raw_tex(page, site, language):
    found = {}
    for name in [*sources(language), "prhelpers.evaluation"]:
        visit(page, edition(site, language) / f"{name}.html")
        found[name] = page.locator("article.bd-article").evaluate(FAULTS)
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize(
    ("language", "words", "page_name"),
    [
        ("en", "Novikoff", "05_perceptron_convergence"),
        ("en", "bootstrap_error", "prhelpers.evaluation"),
        ("zh", "感知机", "04_perceptron"),
        ("zh", "预测效力", "12_cluster_validation"),
    ],
)
def test_search_finds_the_page(page, site, language, words, page_name):
    visit(page, edition(site, language) / "search.html")
    box = page.locator("main input[name=q]")
    box.fill(words)
    box.press("Enter")
    expect(page.locator(f"ul.search a[href^='{page_name}.html']").first).to_be_visible()


def test_a_lesson_links_to_its_translation_and_its_slides(page, site):
    visit(page, site / "04_perceptron.html")
    for link, target in ("中文", "zh/"), ("English", ""), ("Slides", "slides/"):
        expect(page.locator(".other-forms")).to_be_in_viewport(ratio=1)
        page.locator(".other-forms").get_by_text(link).click()
        address = (site / f"{target}04_perceptron.html").as_uri()
        expect(page).to_have_url(re.compile(re.escape(address)))
