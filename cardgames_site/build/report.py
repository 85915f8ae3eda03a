"""Tells the author what a page loses on the site."""

from mkdocs.exceptions import PluginError

from cardgames_site.build.page_info import PageInfo
from cardgames_site.language import say
from cardgames_site.teacher.folder import TeachersFolder

_LINK_PAGES = ("lesson", "today")


def report(
    name: str, page: PageInfo, lost_links: list[tuple[int, str]], folder: TeachersFolder | None
) -> None:
    """Adds a teacher's losses to her folder's notes. A loss in the course stops the build."""
    notes = sorted({*page.notes, *lost_links})
    lines = [f"{page.place(name, cell)}: {note}" for cell, note in notes]
    if folder and page.is_teachers:
        if page.name in _LINK_PAGES and name.endswith(".ipynb"):
            lines.append(say("build.takes_address", page.language, file=name, name=page.name))
        folder.notes += lines
    elif lines:
        raise PluginError("\n".join(lines))
