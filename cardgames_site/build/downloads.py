"""Makes the notebook that a page offers for download: ours whole, a teacher's from her page."""

import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from markdownify import markdownify
from mkdocs.structure.pages import Page

from cardgames.display import art
from cardgames_site.build import notebooks
from cardgames_site.build.contents import Contents
from cardgames_site.build.markdown import HEADINGS, to_html
from cardgames_site.build.page_info import PageInfo
from cardgames_site.language import say

Cell = dict[str, Any]

_LOCAL_LINK = re.compile(r"(?<=\]\()(?!#|\w+:)[^)]*\.(?:ipynb|md)\b[^)]*(?=\))")


def download(file: Path, page: Page, info: PageInfo, files: Contents) -> str:
    """Returns the notebook's JSON. `files` are the teacher's published ones, by their addresses."""
    elsewhere = "#" + say("build.get_heading", info.language).replace(" ", "-")
    if info.download is None:
        cells = _course_cells(file, info.language, elsewhere)
    else:
        cells = _teachers_cells(page, info, files, elsewhere)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    saved = {"cells": [*_first_cells(info), *cells], "metadata": {"kernelspec": kernel}}
    return json.dumps(saved | {"nbformat": 4, "nbformat_minor": 5}, indent=1, ensure_ascii=False)


def _first_cells(info: PageInfo) -> list[Cell]:
    """What a reader needs first. Links to other files lead to this heading."""
    heading, note = (say(f"build.get_{part}", info.language) for part in ("heading", "package"))
    cells = [_cell("markdown", "get-package", f"#### {heading}\n\n{note}", "jupyter-only")]
    if any(info.download or ()):  # on the site, a teacher's code has these names from the start
        source = f'from cardgames import *\n\nset_language("{info.language}")'
        cells.append(_cell("code", "import-package", source, "jupyter-only"))
    return cells


def _cell(kind: str, name: str, source: str, *tags: str, is_folded: bool = False) -> Cell:
    metadata: dict[str, Any] = {"tags": sorted(tags)} if tags else {}
    if is_folded:  # the answers stay out of sight
        metadata["jupyter"] = {"source_hidden": True}
    not_run: Cell = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {"cell_type": kind, "id": name, "metadata": metadata, "source": source, **not_run}


def _course_cells(file: Path, language: str, elsewhere: str) -> Iterator[Cell]:
    for cell in notebooks.read(file, language).cells:
        source = (
            cell.source if cell.cell_type == "code" else _LOCAL_LINK.sub(elsewhere, cell.source)
        )
        is_folded = cell.metadata.get("jupyter", {}).get("source_hidden", False)
        yield _cell(cell.cell_type, cell.id, source, *notebooks.tags(cell), is_folded=is_folded)


def _teachers_cells(page: Page, info: PageInfo, files: Contents, elsewhere: str) -> Iterator[Cell]:
    """Her notebook is not read here. The texts come from the page, so nothing else can."""
    html = BeautifulSoup(page.content or "", "html.parser")
    _undo_the_site(html, unquote(page.url), files, elsewhere)
    texts = iter(html.select(".site-text"))
    for number, code in enumerate(info.download or ()):
        if code:
            name, is_folded = code["id"] or f"code-{number}", code["is_folded"]
            yield _cell("code", name, code["source"], *code["tags"], is_folded=is_folded)
        else:
            text = next(texts)
            source = "\n\n".join(filter(None, map(_as_markdown, text.contents)))
            tags = ["hide-cell"] if text.find_parent("details") else []
            yield _cell("markdown", f"text-{number}", source, *tags)


def _undo_the_site(html: Tag, address: str, files: Contents, elsewhere: str) -> None:
    """Takes out what the site has added, and puts the pictures into the text."""
    for button in html.select(".site-spoken > .site-speak"):
        button.find_parents()[0].unwrap()
        button.extract()
    headings = html.select(HEADINGS)
    in_jupyter = {f"#{it.attrs.pop('id', '')}": "-".join(it.get_text().split()) for it in headings}
    for link in html.select(".site-text a[href]:not(mjx-container *)"):
        if (href := str(link["href"])) in in_jupyter:
            link["href"] = f"#{in_jupyter[href]}"
        elif not href.startswith("#") and not any(urlsplit(href)[:2]):
            link["href"] = elsewhere
    for picture in html.select(".site-text img[src]"):
        del picture["loading"]
        name = posixpath.normpath(posixpath.join(address, unquote(str(picture["src"]))))
        if name in files:
            kind = name.rpartition(".")[2].lower().replace("svg", "svg+xml").replace("jpg", "jpeg")
            picture["src"] = f"data:image/{kind};base64,{b64encode(files[name]).decode()}"
        elif name.startswith("art/"):
            picture["src"] = art.data_url(Path(name).stem)


def _as_markdown(block: Any) -> str:
    """Returns a block as Markdown if that renders as the same, and else as HTML."""
    html = BeautifulSoup(
        str(block) if isinstance(block, Tag) else block.output_ready(), "html.parser"
    )
    formulas = [str(each["data-tex"]) for each in html.select("[data-tex]")]
    for number, formula in enumerate(html.select("[data-tex]")):
        formula.replace_with(f"@@{number}@@")
    text = markdownify(
        str(html),
        heading_style="atx",
        bullets="-",
        code_language_callback=lambda pre: "".join(pre.code.get("class", ()) if pre.code else ())[
            9:
        ],
    )
    if unquote(str(to_html(text))).split() != unquote(str(html)).split():
        text = re.sub(
            r"\n(?=\s*\n)", "&#10;", str(html).strip()
        )  # an empty line would end the HTML
    doubled = [re.sub(r"\A\\(?=[(\[])|\\(?=[)\]]\Z)", r"\\\\", tex) for tex in formulas]
    for number, tex in enumerate(doubled):
        text = text.replace(f"@@{number}@@", tex)
    return text
