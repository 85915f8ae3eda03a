"""Tells the author what a page loses on the site."""

from mkdocs.exceptions import PluginError

from cardgames_site.build.page_info import PageInfo
from cardgames_site.language import say
from cardgames_site.teacher.folder import TeachersFolder

_LINK_PAGES = ("lesson", "today")


def report(
    name: str, page: PageInfo, dead_links: list[tuple[int, str]], folder: TeachersFolder | None
) -> None:
    """Adds a teacher's losses to her folder's notes. A loss in the course stops the build."""
    dead = [(cell, say("build.dead_link", page.language, link=link)) for cell, link in dead_links]
    lines = [f"{page.place(name, cell)}: {note}" for cell, note in sorted(page.notes + dead)]
    if lines and not folder:  # with one, she may have reworded a heading that the course links to
        raise PluginError("\n".join(lines))
    if folder and page.is_teachers:
        folder.notes += lines
        if page.name in _LINK_PAGES and name.endswith(".ipynb"):
            folder.notes.append(
                say("build.takes_address", page.language, file=name, name=page.name)
            )
