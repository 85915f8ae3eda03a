"""Chooses the file that each page is made from: the course's, or a teacher's in its place."""

from pathlib import Path
from typing import NamedTuple

from mkdocs.exceptions import PluginError

from cardgames_site.build.pages import address, identify
from cardgames_site.language import say
from cardgames_site.teacher.folder import TeachersFolder, course_files, is_page, language_of


class Source(NamedTuple):
    name: str  # such as "notebooks/sv/hearts.ipynb"
    file: Path
    is_teachers: bool

    @property
    def uri(self) -> str:
        """The page's path for MkDocs, such as "sv/hearts.ipynb"."""
        return self.name.partition("/")[2]


def page_sources(course: Path, folder: TeachersFolder | None) -> list[Source]:
    """Raises PluginError if two files would get one address."""
    own = [Source(name, file, True) for name, file in folder.pages.items()] if folder else []
    replaced = {identify(source.uri) for source in own}
    files = {name: file for name, file in course_files(course).items() if language_of(name)}
    ours = [Source(name, file, False) for name, file in files.items() if is_page(name)]
    sources = own + [source for source in ours if identify(source.uri) not in replaced]
    taken: dict[str, str] = {}
    for source in sources:
        if (other := taken.setdefault(address(source.uri).lower(), source.name)) != source.name:
            names = {"one": other, "other": source.name}
            raise PluginError(say("build.same_address", language_of(source.name), **names))
    return sources
