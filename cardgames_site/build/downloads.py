"""Makes the notebook that a page offers for download: ours whole, a teacher's from her page."""

import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from markdownify import markdownify
from mkdocs.structure.pages import Page

from cardgames.display import art
from cardgames.display.pictures import styled
from cardgames_site.build import notebooks, pages
from cardgames_site.build.contents import Contents
from cardgames_site.build.markdown import HEADINGS, to_html
from cardgames_site.build.page_info import PageInfo
from cardgames_site.build.sources import Source
from cardgames_site.build.wheel import WHEEL
from cardgames_site.language import say
from cardgames_site.worker.activities import run

Cell = dict[str, Any]

_LOCAL_LINK = re.compile(r"(?<=\]\()(?!#|\w+:)[^)]*\.(?:ipynb|md)\b")
_SITE = "SITE_ADDRESS/"  # the page puts its own address here, as it downloads the file
_INSTALL = f"""# %s
from importlib.util import find_spec
from pathlib import Path

if not getattr(find_spec("cardgames"), "origin", None):
    if Path("{WHEEL}").exists():
        %%pip install -q ./{WHEEL}
    else:
        %%pip install -q {_SITE}{WHEEL}"""


def downloads(source: Source, page: Page, info: PageInfo, files: Contents) -> Contents:
    """Returns the notebook, and a small one with no outputs for the offline copy, by address.

    `files` are the teacher's published ones.
    """
    if info.download is None:
        cells = [*_first_cells(info), *_course_cells(source, info)]
    else:
        cells = [*_first_cells(info), *_teachers_cells(page, info, files)]
    bare = [cell | {"outputs": []} if "outputs" in cell else cell for cell in cells]
    name = pages.download_address(page.file)
    return {name: _notebook(cells), f"{name}.json": _notebook(bare)}


def _notebook(cells: list[Cell]) -> bytes:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    saved = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(saved, indent=1, ensure_ascii=False).encode()


def _first_cells(info: PageInfo) -> Iterator[Cell]:
    install = _INSTALL % say("build.install", info.language)
    yield _cell("code", "get-package", install, "jupyter-only", is_folded=True)
    # On the site, a teacher's code has these names from the start.
    if any(cell and cell["source"] is not None for cell in info.download or ()):
        source = f'from cardgames import *\n\nset_language("{info.language}")'
        yield _cell("code", "import-package", source, "jupyter-only")


def _cell(
    kind: str, name: str, source: str, *tags: str, is_folded: bool = False, stills: Any = ()
) -> Cell:
    metadata: dict[str, Any] = {"tags": sorted(tags)} if tags else {}
    if is_folded:  # the answers stay out of sight
        metadata["jupyter"] = {"source_hidden": True}
    outputs = [
        {"output_type": "display_data", "metadata": {}, "data": {"text/html": html}}
        for html in stills
    ]
    not_run: Cell = {"outputs": outputs, "execution_count": None} if kind == "code" else {}
    return {"cell_type": kind, "id": name, "metadata": metadata, "source": source, **not_run}


def _course_cells(source: Source, info: PageInfo) -> Iterator[Cell]:
    def on_site(link: re.Match[str]) -> str:
        name = posixpath.normpath(posixpath.join(posixpath.dirname(source.name), link[0]))
        return _SITE + pages.address(name.partition("/")[2])

    for cell in notebooks.read(source.file, info.language).cells:
        text, tags, stills = cell.source, notebooks.tags(cell), info.stills.get(cell.id, [])
        if cell.cell_type != "code":
            text = _LOCAL_LINK.sub(on_site, text)
        elif "jupyter-only" in tags and not info.is_live:  # a figure, which the page has not run
            stills = [run(text, info.language, {})._repr_html_()]
        is_folded = cell.metadata.get("jupyter", {}).get("source_hidden", False)
        yield _cell(cell.cell_type, cell.id, text, *tags, is_folded=is_folded, stills=stills)


def _teachers_cells(page: Page, info: PageInfo, files: Contents) -> Iterator[Cell]:
    """The teacher's notebook is not read here. Texts come from the page, so nothing else can."""
    html = BeautifulSoup(page.content or "", "html.parser")
    _undo_the_site(html, unquote(page.url), files)
    texts = iter(html.select(".site-text"))
    for number, code in enumerate(info.download or ()):
        if not code:
            text = next(texts)
            source = "\n\n".join(filter(None, map(_as_markdown, text.contents)))
            tags = ["hide-cell"] if text.find_parent("details") else []
            yield _cell("markdown", f"text-{number}", source, *tags)
        elif code["source"] is None:  # a figure whose code is not published
            figures = "".join(code["stills"]).replace(styled(""), "")
            yield _cell("markdown", f"figure-{number}", figures)
        else:
            name, looks = code["id"] or f"code-{number}", {"is_folded": code["is_folded"]}
            yield _cell("code", name, code["source"], *code["tags"], stills=code["stills"], **looks)


def _undo_the_site(html: Tag, address: str, files: Contents) -> None:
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
            link["href"] = _SITE + urljoin(f"/{quote(address)}", href)[1:]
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
