"""Copies the notebooks, and the guide that they link to, to a folder for JupyterLab."""

import json
import posixpath
import re
from hashlib import sha256
from pathlib import Path

from bs4 import BeautifulSoup
from markdown import markdown

from cardgames.display import art
from cardgames.publish import CONTENT
from cardgames.publish.assets import read_files
from cardgames.publish.cells import PageCells

RECEIPT = ".cardgames-copied.json"
_FENCE = re.compile(r"^```cardgames\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# JupyterLab takes style sheets out of Markdown, but leaves these.
_STYLES = {
    ".still-card, .still-seat, .still-picture": "display:inline-block;margin:3px",
    ".still-card > img": "border:1px solid #888;border-radius:5px",
    ".is-lit > img": "border:4px solid #ffd34e;border-radius:5px",
    ".still-caption, .still-name, .still-bubble": "display:block",
}


def readable(name: str, text: str) -> str:
    """A guide page as JupyterLab's Markdown preview can show it: with its pictures drawn."""
    language, _, path = name.partition("/")
    cells = PageCells(path, language, "../" * name.count("/"))

    def still(fence: re.Match[str]) -> str:
        html = cells.run(fence[1])
        # An activity needs a kernel, so the page shows the line to run in a notebook.
        return f"```python\n{fence[1]}```" if "site-activity" in html else html

    html = markdown(_FENCE.sub(still, text), extensions=["extra", "admonition", "meta"])
    page = BeautifulSoup(html, "html.parser")
    for image in page.select("img"):
        if str(image["src"]).startswith("art:"):
            image["src"] = cells.art_url(str(image["src"])[4:])
        image["width"] = "24" if "still-crown" in image.get_attribute_list("class") else "60"
    for selector, style in _STYLES.items():
        for element in page.select(selector):
            element["style"] = style
    for link in page.select("a[href*='.ipynb']"):
        notebook = posixpath.basename(str(link["href"]).partition("?")[0])
        link["href"] = f"{cells.root}../notebooks/{language}/{notebook}"
    return str(page)


def copy_notebooks(folder: Path) -> list[str]:
    """Add what is missing and renew what is untouched. Returns the changed files, which stay."""
    files = read_files(CONTENT, "notebooks/*/*.ipynb")
    for name, text in read_files(CONTENT / "tutorial", "**/*.md").items():
        files[f"tutorial/{name}"] = readable(name, text.decode()).encode()
    files |= {f"tutorial/art/{name}.svg": art.svg(name).encode() for name in art.names()}
    try:
        copied = dict(json.loads((folder / RECEIPT).read_bytes()))
    except (OSError, ValueError, TypeError):
        copied = {}
    kept = []
    for name, content in files.items():
        target, newest = folder / name, sha256(content).hexdigest()
        present = sha256(target.read_bytes()).hexdigest() if target.exists() else None
        if present not in (None, newest, copied.get(name)):
            kept.append(name)
            continue
        if present != newest:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
        copied[name] = newest
    (folder / RECEIPT).write_text(json.dumps(copied))
    return kept
