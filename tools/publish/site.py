"""The whole site: the English book at the top, the Chinese one in zh/, and slides/ in each."""

from pathlib import Path

from tools.publish.book import write_book
from tools.publish.pages import LANGUAGES, edition, lessons
from tools.publish.slides import write_decks


def write_site(folder: Path) -> None:
    """Write the book and the slides of each language into a folder."""
    for language in LANGUAGES:
        write_decks(lessons(language), edition(folder, language) / "slides", language)
        write_book(edition(folder, language), language)
