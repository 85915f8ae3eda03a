"""Where each page lies on the site."""

import posixpath
import re
from pathlib import Path
from urllib.parse import quote

from mkdocs.structure.files import File
from mkdocs.structure.pages import Page

from cardgames.language import LANGUAGES


def home(language: str) -> str:
    """The first language lies at the root."""
    return "" if language == LANGUAGES[0] else f"{language}/"


def identify(uri: str) -> tuple[str, str]:
    """Returns a page's language and its name, such as "guide/cards", or "" for the front page."""
    language, _, path = uri.partition("/")
    return language, re.sub(r"(^|/)index$", "", posixpath.splitext(path)[0])


def address(uri: str) -> str:
    """Returns the folder that a page is published in, from the site's top."""
    language, name = identify(uri)
    return posixpath.join(home(language), name, "")


def is_notebook(file: File) -> bool:
    return file.src_uri.endswith(".ipynb")


def is_listed(page: Page) -> bool:
    """Checks if the page belongs in the menu and the search. Its front matter may say not."""
    return bool(page.meta.get("listed", True))


def download_address(notebook: File) -> str:
    return address(notebook.src_uri) + posixpath.basename(notebook.src_uri)


def set_address(file: File, site: str) -> None:
    file.url = quote(address(file.src_uri)) or "./"
    file.dest_uri = f"{address(file.src_uri)}index.html"
    file.abs_dest_path = str(Path(site, file.dest_uri))
