# mypy: allow-untyped-calls
"""Makes a notebook's page. mkdocs-jupyter renders its code cells, between the two steps."""

from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer
from mkdocs_jupyter.utils import slugify

from cardgames.language.speech import spoken
from cardgames_site.build import maths, notebooks
from cardgames_site.build.execution import Execution
from cardgames_site.build.kernel import Kernel
from cardgames_site.build.markdown import to_html
from cardgames_site.build.notebooks import is_code_shown, tags
from cardgames_site.build.page_html import PageHtml
from cardgames_site.build.page_info import PageInfo
from cardgames_site.language import say


class NotebookPage:
    """Runs the notebook at once. `code_cells` is then the notebook for mkdocs-jupyter."""

    def __init__(self, file: Path, page: PageInfo, kernel: Kernel) -> None:
        notebook, self._page = notebooks.read(file, page.language), page
        is_tagged = any("live" in tags(it) for it in notebook.cells if _is_for_the_site(it))
        page.is_live = is_tagged or file.name.startswith("workshop-")
        self._cells = _wanted_cells(notebook.cells, page)
        code = [cell for cell in self._cells if cell.cell_type == "code"]
        texts = {it.id: _text(it) for it in self._cells if it.cell_type == "markdown"}
        page.has_game = any(text.find(id="game") for text in texts.values())
        execution = Execution(code, file, page, kernel)
        self._texts: dict[str, Tag] = {}
        with PageHtml(page) as self._pieces:
            for cell in self._cells:
                if cell.id in texts:
                    number = cell.metadata.site.number
                    self._texts[cell.id] = self._pieces.finished(str(texts[cell.id]), number)
                else:
                    shown = {"text/html": self._pieces.outputs(execution, cell)}
                    cell.outputs = [nbformat.v4.new_output("display_data", shown)]
        self._code = execution.code
        if page.is_teachers:
            page.download = execution.download(self._cells)
        execution.note_hidden_code()
        self.code_cells = nbformat.NotebookNode(notebook, cells=code)

    def content(self, rendered: str) -> BeautifulSoup:
        """Takes the cells out of mkdocs-jupyter's HTML. The rest has scripts from other hosts."""
        only = SoupStrainer(class_="jp-Notebook")
        found = BeautifulSoup(rendered, "html.parser", parse_only=only).select(".jp-Cell[id]")
        rendered_cells = {str(tag["id"]).removeprefix("cell-id="): tag for tag in found}
        page, html = self._page, BeautifulSoup("", "html.parser")
        html.append(content := _element("site-workshop" if page.is_live else "site-lesson"))
        for cell in self._cells:
            if cell.id in self._texts:
                parts = [_element("site-text", *self._texts[cell.id].contents)]
            else:
                parts = self._code_cell(cell, rendered_cells[cell.id])
            content.extend([self._folded(*parts)] if parts and "hide-cell" in tags(cell) else parts)
        for picture in html.select(".site-activity ~ * img"):  # the first task's come first
            picture["loading"] = "lazy"
        self._pieces.complete(html, slugify)
        _add_speaker_buttons(html, page.language)
        return html

    def _folded(self, *children: Any) -> Tag:
        summary = _element("", say("build.show", self._page.language), name="summary")
        return _element("", summary, *children, name="details")

    def _code_cell(self, cell: Any, rendered: Tag) -> list[Any]:
        page, site = self._page, cell.metadata.site
        outputs = rendered.select(".jp-OutputArea-output")
        parts: list[Any] = [it for each in outputs for it in each.contents if str(it).strip()]
        if parts and "hide-output" in tags(cell):
            parts = [self._folded(*parts)]
        code = []
        if is_code_shown(cell, page):
            code = [_element("highlight", *rendered.find_all(class_="highlight-ipynb")[0].contents)]
        if not page.is_live or (source := self._code.of_cell(cell)) is None:
            return code + parts
        # Running only a cell's imports must not wipe its outputs.
        inside, after = (parts, []) if self._code.is_whole(cell) else ([], parts)
        element = _element("site-cell", *code, _element("site-output", *inside))
        name = cell.id if code or not page.is_teachers else f"hidden-{site.number}"
        element["data-cell"], element["data-source"] = name, source
        if not code:
            element["data-hidden"] = ""
        if "raises-exception" in tags(cell):
            element["data-raises"] = ""
        if page.is_teachers:  # by these, a child's stored code finds its cell if its id changes
            element["data-likeness"] = site.likeness
            if not site.had_id:
                element["data-position"] = str(site.number - 1)
        return [element, *after]


def _is_for_the_site(cell: Any) -> bool:
    return cell.cell_type != "raw" and not tags(cell) & {"jupyter-only", "remove-cell"}


def _wanted_cells(cells: list[Any], page: PageInfo) -> list[Any]:
    """Leaves out the cells that are neither run nor shown. An empty one may be for an answer."""
    wanted: list[Any] = []
    for cell in cells:
        is_code, site = cell.cell_type == "code", cell.metadata.site
        if site.is_folded and cell.source.strip() and _is_for_the_site(cell):
            page.note(site.number, "folded")
        if cell.cell_type == "raw" and cell.source.strip() and not tags(cell):
            page.note(site.number, "raw")
        if "jupyter-only" in tags(cell) or not (is_code or site.has_source):
            continue
        follows_text = bool(wanted) and wanted[-1].cell_type == "markdown"
        is_for_an_answer = is_code and page.is_live and ("live" in tags(cell) or follows_text)
        if cell.source.strip() or is_for_an_answer:
            wanted.append(cell)
    return wanted


def _text(cell: Any) -> BeautifulSoup:
    """Renders a Markdown cell alone, so that a stray tag cannot reach into another cell."""
    html, attachments = to_html(cell.source), cell.get("attachments", {})
    for picture in html.select("img[src^='attachment:']"):
        # A missing one is left as a plain address, and is named with the other dead links.
        name = picture["src"] = unquote(str(picture["src"]).removeprefix("attachment:"))
        for kind, data in attachments.get(name, {}).items():
            picture["src"] = f"data:{kind};base64,{data}"
    return html


def _element(kind: str, *children: Any, name: str = "div") -> Tag:
    element = Tag(name=name, attrs={"class": kind} if kind else {})
    element.extend(children)
    return element


def _add_speaker_buttons(html: BeautifulSoup, language: str) -> None:
    for block in html.select(".site-lesson .site-text > :is(p, ul, ol, blockquote)"):
        words = maths.in_words(block, language)
        if words == " ".join(link.get_text() for link in block.select("a")):
            continue  # nothing but links
        attributes = {
            "class": "site-speak",
            "type": "button",
            "aria-label": say("view.listen", language),
            "data-speech": spoken(words, language),
        }
        wrapper = block.wrap(_element("site-spoken"))
        wrapper.insert(0, html.new_tag("button", attrs=attributes))
