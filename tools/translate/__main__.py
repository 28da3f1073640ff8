"""Update the catalogs and, once they are complete, generate and execute the Chinese lessons."""

import argparse

import nbformat

from tools.refresh import store
from tools.translate import catalogs, edition


def main() -> None:
    """Translate all lessons, or those whose numbers are on the command line."""
    numbers = [lesson.name[:2] for lesson in edition.LESSONS]
    parser = argparse.ArgumentParser(prog="python -m tools.translate", description=__doc__)
    parser.add_argument("lessons", nargs="*", metavar="NN", help="such as 04; by default, all")
    chosen = parser.parse_args().lessons or numbers
    if unknown := sorted(set(chosen) - set(numbers)):
        parser.error(f"there is no lesson {unknown[0]}; choose from {', '.join(numbers)}")
    lessons = [lesson for lesson in edition.LESSONS if lesson.name[:2] in chosen]

    faults = []
    for catalog, messages in edition.messages_by_catalog(lessons).items():
        catalogs.update(messages, catalog)
        faults += catalogs.faults(messages, catalog)
    if faults:
        raise SystemExit("\n".join([*faults, "Translate these entries, then run this again."]))

    for lesson in lessons:
        target = edition.generated_from(lesson)
        target.parent.mkdir(exist_ok=True)
        english = nbformat.read(lesson, as_version=4)
        store(edition.translate(english, edition.catalog_of(lesson)), target)


if __name__ == "__main__":
    main()
