"""Gives the links of a page, which are written as in Jupyter, their addresses on the site."""

import posixpath
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import SplitResult, quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from mkdocs_jupyter.utils import slugify
from pymdownx import slugs

from cardgames.display import art
from cardgames_site.build.contents import Contents
from cardgames_site.build.page_info import PageInfo
from cardgames_site.build.pages import download_address, is_notebook
from cardgames_site.language import say
from cardgames_site.teacher.folder import TeachersFolder, language_of

_MARK = "data-in-cell"
_ATTRIBUTES = ("href", "src", "poster")


class Link(NamedTuple):
    cell: int
    text: str
    kind: str  # "link", "download", "picture" or "media"


def heading_id(text: str) -> str:
    return str(slugs.slugify(case="lower")(text, "-"))


def mark_links(html: Tag, cell: int) -> None:
    """Marks the links for `Links.resolve`, which can run only when every page is rendered."""
    for element in html.select(":is([href], [src], [poster]):not(svg *)"):
        element[_MARK] = str(cell)


def _link(element: Tag, attribute: str) -> Link:
    kind = "picture" if element.name == "img" or attribute == "poster" else "media"
    if element.name == "a":
        kind = "download" if element.has_attr("download") else "link"
    return Link(int(str(element[_MARK])), str(element[attribute]).strip(), kind)


def marked_links(html: Tag) -> list[Link]:
    marked = html.select(f"[{_MARK}]")
    return [_link(each, name) for each in marked for name in _ATTRIBUTES if each.has_attr(name)]


@lru_cache(512)  # while serving, most pages are as they were
def _rewritten(source: str, addresses: tuple[tuple[Link, str | None], ...]) -> str:
    """A link without an address leaves its words, and a picture, a sound or a film nothing."""
    html, found = BeautifulSoup(source, "html.parser"), dict(addresses)
    for element in html.select(f"[{_MARK}]"):
        new = {name: found[_link(element, name)] for name in _ATTRIBUTES if element.has_attr(name)}
        del element[_MARK]
        if None not in new.values():
            element.attrs.update(new)  # type: ignore[arg-type]
        elif element.name == "a":
            element.unwrap()
        elif element.parent and element.parent.name == "a" and len(element.parent) == 1:
            element.parent.extract()  # such as Colab's badge
        else:
            element.extract()
    return str(html)


class Links:
    """`pages` has every page, with what is known of it, by the name of its file."""

    def __init__(
        self, pages: Mapping[str, tuple[Page, PageInfo]], folder: TeachersFolder | None
    ) -> None:
        self._pages = {name.lower(): page for name, (page, _) in pages.items()}
        # In the guide's own Markdown, the notebooks lie beside the pages.
        for page, _ in pages.values():
            self._pages.setdefault(f"tutorial/{page.file.src_uri}".lower(), page)
        self._infos = {page.url: info for page, info in pages.values()}
        self._by_address = {_joined("", unquote(page.url)): page for page, _ in pages.values()}
        self._art = {f"art/{name}.svg" for name in art.names()}
        self._folder = folder
        self._addresses: dict[str, str] = {}  # of the teacher's linked files, by name
        self.files: Contents = {}  # those files, by address

    def resolve(self, name: str, page: Page, html: str, links: list[Link]) -> list[tuple[int, str]]:
        """Gives the page its content. Returns a note on each link that is lost, with its cell."""
        addresses, notes, info = [], [], self._infos[page.url]
        for link in links:
            parts = _split(link.text)
            if parts.scheme == "art":
                address: str | None = info.art_url(parts.path)
            elif parts.scheme or parts.netloc:
                schemes = ("", "http", "https", "mailto", "tel") if link.kind == "link" else ()
                address = link.text if parts.scheme in ("data", *schemes) else None
            else:
                address = self._address(parts, link.kind, name, page)
            addresses.append((link, address))
            if address is None:
                key = "build.other_host" if parts.scheme or parts.netloc else "build.dead_link"
                notes.append((link.cell, say(key, info.language, link=unquote(link.text))))
        page.content = _rewritten(html, tuple(addresses))
        return notes

    def _address(self, link: SplitResult, kind: str, name: str, page: Page) -> str | None:
        if not link.path:
            return _with_anchor(link, page)
        path = normalize("NFC", unquote(link.path)).replace("\\", "/")
        real = _joined(posixpath.dirname(name), path)
        # A link may also be spelt as on the site, which is how our figures get their art.
        on_site = _joined(unquote(page.url), path)
        if on_site in self._art:
            return link.geturl()
        if target := self._pages.get(real.lower()) or self._by_address.get(on_site):
            is_own_file = target is page and not (link.fragment or link.query)
            has_file = is_notebook(target.file) and self._infos[target.url].has_download
            if has_file and (kind == "download" or is_own_file):
                return get_relative_url(quote(download_address(target.file)), page.url)
            link = link._replace(path=get_relative_url(target.url, page.url))
            if self._infos[target.url].is_teachers and not self._infos[page.url].is_teachers:
                return _with_anchor(link, target) or link.path  # she may have reworded a heading
            return _with_anchor(link, target)
        if self._folder and (found := self._folder.publish(real, is_picture=kind == "picture")):
            self.files[address := self._file_address(found[0])] = found[1]
            return link._replace(path=get_relative_url(quote(address), page.url)).geturl()
        return None

    def _file_address(self, name: str) -> str:
        """A file lies beside its language's pages, unless that could hide another file."""
        if name not in self._addresses:
            short = name.partition("/")[2]
            is_free = short not in self._addresses.values() and short not in self._by_address
            is_short = is_free and language_of(name) and not name.endswith("/index.html")
            self._addresses[name] = short if is_short else f"files/{name}"
        return self._addresses[name]


def _split(link: str) -> SplitResult:
    try:
        return urlsplit(link.replace("\\", "/"))
    except ValueError:
        return urlsplit("unreadable:")


def _joined(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path)).lstrip("/")


def _with_anchor(link: SplitResult, target: Page) -> str | None:
    """Jupyter writes #Del-to where the site has the id "del-to"."""
    fragment = normalize("NFC", unquote(link.fragment))
    if not fragment or target.meta.get("reads_fragment"):
        return link.geturl() or "#"
    for anchor in (fragment, heading_id(fragment), slugify(fragment)):
        if anchor in (target.present_anchor_ids or ()):
            return link._replace(fragment=anchor).geturl()
    return None
