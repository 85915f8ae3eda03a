"""A notebook as a page: run before mkdocs-jupyter renders it, and tidied afterwards."""

import json
from collections.abc import Callable
from pathlib import Path

from bs4 import BeautifulSoup

from cardgames.language import say
from cardgames.language.speech import spoken
from cardgames.publish.cells import PageCells


def executed(notebook: Path, cells: PageCells) -> str:
    """The notebook with its outputs, and without the cells that only Jupyter shows."""
    data = json.loads(notebook.read_text("utf-8"))
    data["metadata"]["shows_code"] = notebook.name.startswith("workshop-")
    data["cells"] = [
        cell for cell in data["cells"] if "jupyter-only" not in cell["metadata"].get("tags", ())
    ]
    for cell in data["cells"]:
        if cell["cell_type"] == "code":
            html = cells.run("".join(cell["source"]))
            output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": html}}
            cell["outputs"] = [output] if html else []
    return json.dumps(data)


def tidied(html: str, language: str, address: Callable[[str], str]) -> str:
    """Give links their published `address`, and paragraphs what their speaker button says."""
    page = BeautifulSoup(html, "html.parser")
    for extra in [*page.find_all("style", recursive=False), *page.select(".anchor-link")]:
        extra.decompose()
    for link in page.select(".site-text a[href]"):
        link["href"] = address(str(link["href"]))
    for block in page.select(".site-lesson .site-text > :is(p, ul, ol, blockquote)"):
        words = " ".join(block.get_text().split())
        is_only_links = words == " ".join(link.get_text() for link in block.select("a"))
        if not is_only_links:
            wrapper = block.wrap(page.new_tag("div", attrs={"class": "site-spoken"}))
            parts = {
                "class": "site-speak",
                "type": "button",
                "aria-label": say("view.listen", language),
                "data-speech": spoken(words, language),
            }
            wrapper.insert(0, page.new_tag("button", attrs=parts))
    return str(page)
