"""What the build knows about one page."""

from dataclasses import dataclass, field
from typing import Any

from cardgames.display import art
from cardgames_site.language import say


@dataclass
class PageInfo:
    """Where a page is on the site. The fields after `is_teachers` are filled in as it is made."""

    name: str
    language: str
    root: str  # the relative path to the site's top
    onward: str | None = None  # the page after this lesson
    is_teachers: bool = False
    is_live: bool = False
    has_game: bool = False  # it has an element with the id "game"
    has_recording: bool = False
    needs_python: bool = False
    lessons: dict[str, str] = field(default_factory=dict)  # the HTML of those it plays, by name
    # A teacher's notebook as it is downloaded: its cells, but None for each of its texts.
    download: list[dict[str, Any] | None] | None = None
    # The HTML of the figures and first scenes that each cell shows, by the cell's id.
    stills: dict[str, list[str]] = field(default_factory=dict)
    # The first scene's pictures that are too large to put in the page.
    large_pictures: list[str] = field(default_factory=list)
    # What the site cannot show, each with its cell's number. The page as a whole is cell 0.
    notes: list[tuple[int, str]] = field(default_factory=list)

    def note(self, cell: int, key: str, **values: object) -> None:
        if (note := (cell, say(f"build.{key}", self.language, **values))) not in self.notes:
            self.notes.append(note)

    def place(self, file: object, cell: int) -> str:
        """Returns words that name a file and its cell."""
        return say("build.cell", self.language, file=file, number=cell) if cell else str(file)

    @property
    def has_download(self) -> bool:
        return not self.is_teachers or self.download is not None

    @property
    def has_activity(self) -> bool:
        return self.has_recording or self.needs_python

    def art_url(self, name: str) -> str:
        art.svg(name)  # refuses an unknown name
        return f"{self.root}art/{name}.svg"
