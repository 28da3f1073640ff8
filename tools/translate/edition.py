"""The files of the Chinese edition, and how a lesson is made from its English source."""

import copy
from pathlib import Path
from typing import Any

import nbformat

from tools.translate import catalogs
from tools.translate.messages import Message, lesson_messages, package_messages, spans

ROOT = Path(__file__).resolve().parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PACKAGE_CATALOG = ROOT / "prhelpers" / "locale" / "zh.po"


def catalog_of(lesson: Path) -> Path:
    """Return the catalog of an English lesson."""
    return ROOT / "translations" / "zh" / f"{lesson.stem}.po"


def generated_from(lesson: Path) -> Path:
    """Return where the Chinese version of an English lesson is stored."""
    return lesson.parent / "zh" / lesson.name


def messages_by_catalog(lessons: list[Path]) -> dict[Path, list[Message]]:
    """Return what the package's catalog and those of some lessons must translate."""
    return {PACKAGE_CATALOG: package_messages(ROOT / "prhelpers")} | {
        catalog_of(lesson): lesson_messages(nbformat.read(lesson, as_version=4))
        for lesson in lessons
    }


def translate(english: Any, catalog: Path) -> Any:
    """Return a notebook in Chinese. Its outputs are still the English ones."""
    entries, notebook = catalogs.read(catalog), copy.deepcopy(english)
    for cell in notebook.cells:
        source = cell.source
        for span in reversed(spans(cell)):
            chinese = entries[Message(cell.id, cell.source[span])].msgstr
            source = source[: span.start] + chinese + source[span.stop :]
        if cell.cell_type == "code":
            source = source.replace("\nsetup()", '\nsetup(language="zh")')
        cell.source = source
    return notebook
