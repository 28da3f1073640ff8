"""Build the book and the slides in both languages.

python -m tools.publish
"""

import argparse
import shutil
import sys
from subprocess import CalledProcessError

from tools.publish.pages import ROOT
from tools.publish.site import write_site


def main() -> None:
    """Replace the folder site/ with a new build."""
    purpose = "Build the book and the slides from the stored lessons, replacing the folder site/."
    argparse.ArgumentParser(prog="python -m tools.publish", description=purpose).parse_args()
    site = ROOT / "site"
    if site.exists():
        shutil.rmtree(site)
    try:
        write_site(site)
    except CalledProcessError:
        sys.exit("The book is not complete. Mend what Sphinx reports above, and build again.")
    print(f"Open {(site / 'index.html').as_uri()}")


if __name__ == "__main__":
    main()
