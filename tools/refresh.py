"""Execute lessons and store their outputs, after printing what changed.

python -m tools.refresh notebooks/04_perceptron.ipynb
"""

import argparse
import difflib
import time
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from prhelpers._progress import WIDGET

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def execute(notebook: Any) -> None:
    """Run a notebook in place, and keep only what means something without its kernel."""
    notebook.metadata = nbformat.from_dict(METADATA)
    NotebookClient(notebook, timeout=900, record_timing=False, coalesce_streams=True).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET, None)
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]


def results(notebook: Any) -> list[str]:
    """List the plain text of all outputs, each line behind the id of its cell."""
    return [
        f"[{cell.id}] {line}"
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        for line in (
            output.get("text") or output.get("data", {}).get("text/plain", "")
        ).splitlines()
    ]


def store(notebook: Any, path: Path) -> None:
    """Execute a notebook and write it to `path`, and print how its results differ from those."""
    before = results(nbformat.read(path, as_version=4)) if path.exists() else []
    started = time.perf_counter()
    execute(notebook)
    seconds = time.perf_counter() - started
    for line in difflib.unified_diff(before, results(notebook), "stored", "new", n=0, lineterm=""):
        print(line)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    print(f"{path.name}: {seconds:.0f} s, {path.stat().st_size // 1000} kB")


def main() -> None:
    """Refresh the lessons that are named on the command line."""
    parser = argparse.ArgumentParser(description="Execute lessons and store their outputs.")
    parser.add_argument("lessons", nargs="+", type=Path)
    for path in parser.parse_args().lessons:
        store(nbformat.read(path, as_version=4), path)


if __name__ == "__main__":
    main()
