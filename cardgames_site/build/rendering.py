"""Renders each page's content, or reuses the last result if its inputs are the same."""

from contextlib import ExitStack
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from bs4 import BeautifulSoup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils import write_file

from cardgames.tasks.course import NOTEBOOKS
from cardgames_site.build import cache
from cardgames_site.build.contents import decoded, digest, read_files
from cardgames_site.build.kernel import Kernel
from cardgames_site.build.links import Link, marked_links
from cardgames_site.build.notebook_html import NotebookPage
from cardgames_site.build.page_html import markdown_page
from cardgames_site.build.page_info import PageInfo
from cardgames_site.build.pages import is_notebook
from cardgames_site.build.sources import Source
from cardgames_site.teacher.previews import restored


@dataclass
class Rendered:
    """A page's content. `html` is empty until the page has been rendered."""

    source: Source
    inputs: object
    info: PageInfo
    html: str = ""
    title: str = ""
    anchors: set[str] = field(default_factory=set)
    links: list[Link] = field(default_factory=list)


class _TextFile(File):
    """A page that has no file, so that mkdocs-jupyter passes it by."""

    def is_documentation_page(self) -> bool:
        return True


class Renderer(ExitStack):
    """Serves one build. `earlier` is the `results` of the build before it, by `Source.uri`."""

    def __init__(self, earlier: dict[str, Rendered]) -> None:
        super().__init__()
        self.results: dict[str, Rendered] = {}
        self._earlier = earlier
        self._scratch = self.enter_context(TemporaryDirectory(prefix="cardgames-"))
        self._course_kernel = self.enter_context(Kernel())

    def file(self, source: Source, info: PageInfo, beside: object, config: MkDocsConfig) -> File:
        """Returns what MkDocs gets for a page. `beside` changes with the teacher's other files."""
        uri, content = source.uri, source.file.read_bytes()
        lessons = b"exercise" in content and digest(read_files(NOTEBOOKS, "*/[0-9]*.ipynb"))
        inputs = content, astuple(info), source.is_teachers and beside, lessons
        result = self._earlier.get(uri)
        if not (result and result.html and result.inputs == inputs):
            result = None if source.is_teachers else cache.load(uri, inputs)
        self.results[uri] = (
            replace(result, source=source) if result else Rendered(source, inputs, info)
        )
        included = InclusionLevel.INCLUDED
        if uri.endswith(".ipynb") and not result:
            file = File(uri, self._scratch, config.site_dir, True, inclusion=included)
            write_file(b"", str(file.abs_src_path))  # `begin` writes it
            return file
        text = decoded(content) if uri.endswith(".md") else ""
        if text and source.is_teachers:
            text = restored(text, Path(config.docs_dir, uri))
        return _TextFile.generated(config, uri, content=text, inclusion=included)

    def begin(self, page: Page, markdown: str) -> None:
        """Runs a page's code. A Markdown page is then done, and a notebook needs `finish`."""
        result = self.results[page.file.src_uri]
        if result.html:
            return
        # A teacher's cells may change any module, so each of her pages gets a new kernel.
        with Kernel() as new:
            kernel = new if result.source.is_teachers else self._course_kernel
            if is_notebook(page.file):
                self._notebook = NotebookPage(result.source.file, result.info, kernel)
                nbformat.write(self._notebook.code_cells, page.file.abs_src_path)  # type: ignore[no-untyped-call]
            else:
                self._keep(page, markdown_page(markdown, result.source.file, result.info, kernel))

    def finish(self, page: Page, rendered: str) -> None:
        """Takes what MkDocs has rendered after `begin`."""
        result = self.results[page.file.src_uri]
        if not result.html:
            self._keep(page, self._notebook.content(rendered))
        page.title, page.present_anchor_ids = result.title, result.anchors

    def _keep(self, page: Page, content: BeautifulSoup) -> None:
        result = self.results[page.file.src_uri]
        if not (heading := content.h1):
            content.insert(0, heading := content.new_tag("h1", string=page.file.name))
        result.title = page.meta.get("title") or heading.get_text().strip()
        result.anchors = {str(element["id"]) for element in content.select("[id]")}
        result.html, result.links = str(content), marked_links(content)
        if not result.source.is_teachers:
            cache.save(result.source.uri, result.inputs, result)

    def html(self, result: Rendered) -> str:
        """Returns a page's content. A guide page plays the teacher's version of a lesson."""
        html, info = result.html, result.info
        for own in (each.info for each in self.results.values() if each.source.is_teachers):
            is_played = own.language == info.language and own.name in info.lessons
            if is_played and own.lessons and result.source.uri.endswith(".md"):
                html = html.replace(info.lessons[own.name], next(iter(own.lessons.values())))
        return html
