"""From notebooks and guide to the published files."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# The folder with mkdocs.yml, notebooks/ and tutorial/: in the wheel, or else the checkout.
CONTENT = PACKAGE / "_content" if (PACKAGE / "_content").is_dir() else PACKAGE.parent
