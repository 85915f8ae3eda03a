# mypy: allow-untyped-calls
"""Makes a page's content from its texts and its cells' outputs, for Markdown and for notebooks."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from markdown.extensions.toc import unique
from nbformat import v4

from cardgames_site.build.cleaning import cleaned
from cardgames_site.build.execution import Execution
from cardgames_site.build.kernel import Kernel
from cardgames_site.build.links import heading_id, mark_links
from cardgames_site.build.markdown import HEADINGS, to_html
from cardgames_site.build.maths import Typesetter
from cardgames_site.build.page_info import PageInfo


class PageHtml(Typesetter):
    """Finishes the pieces of one page, in order."""

    def __init__(self, page: PageInfo) -> None:
        super().__init__()
        self._page = page

    def finished(self, source: str, cell: int) -> BeautifulSoup:
        """Returns a text or an output as it is published, but for its links."""
        note = partial(self._page.note, cell)
        is_teachers = self._page.is_teachers
        html = cleaned(source, note) if is_teachers else BeautifulSoup(source, "html.parser")
        if html.select(".language-mermaid"):
            note("diagram")
        mark_links(html, cell)
        return self.typeset(html, note)

    def outputs(self, execution: Execution, cell: Any) -> str:
        number = cell.metadata.site.number
        return "".join(
            html if is_activity else str(self.finished(html, number))
            for html, is_activity in execution.outputs(cell)
        )

    def complete(self, html: Tag, slug: Callable[[str], str]) -> None:
        """Gives each heading an id, and the formulas their style sheet."""
        taken = {str(element["id"]) for element in html.select("[id]")}
        for heading in html.select(f"{HEADINGS}:not([id])"):
            heading["id"] = unique(slug(heading.get_text()), taken)
        if self.styles:
            html.append(BeautifulSoup(f"<style>{self.styles}</style>", "html.parser"))


def markdown_page(text: str, file: Path, page: PageInfo, kernel: Kernel) -> BeautifulSoup:
    """Each `cardgames` block runs as a cell, and its outputs take its place."""
    with PageHtml(page) as pieces:
        html = pieces.finished(str(to_html(text, is_page=True)), cell=0)
        blocks = html.select("pre:has(> code.language-cardgames)")
        cells = [v4.new_code_cell(block.get_text()) for block in blocks]
        for number, cell in enumerate(cells, 1):
            cell.metadata["site"] = {"number": number, "has_source": False, "has_output": True}
        execution = Execution(cells, file, page, kernel)
        for block, cell in zip(blocks, cells, strict=True):
            shown = f"<div>{pieces.outputs(execution, cell)}</div>"
            block.replace_with(BeautifulSoup(shown, "html.parser"))
        pieces.complete(html, heading_id)
    execution.note_hidden_code()
    return html
