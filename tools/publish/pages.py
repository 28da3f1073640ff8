"""Which files become pages, and where the links between them lead."""

import re
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LANGUAGES = ("en", "zh")
FILE_LINK = re.compile(r"(?<=\]\()(?![a-z]+:)([^()\s#]+\.\w+)(?=(?:#[^()\s]*)?\))")


def edition(folder: Path, language: str) -> Path:
    """Return the part of a folder that is in a language. English is at the top."""
    return folder if language == "en" else folder / language


def lessons(language: str) -> list[Path]:
    """Return the notebooks of one language, in the order of the course."""
    return sorted(edition(ROOT / "notebooks", language).glob("*.ipynb"))


def relink(markdown: str, source: Path, address: Callable[[Path], str]) -> str:
    """Point each link to a file of the project at the address that the file has on the site."""
    return FILE_LINK.sub(lambda link: address((source.parent / link[0]).resolve()), markdown)
