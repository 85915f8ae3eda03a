"""The menu: its sections, and the picture of each page."""

from collections.abc import Iterator, Mapping

from mkdocs.structure.pages import Page
from natsort import natsorted

from cardgames.language import LANGUAGES
from cardgames.tasks.topics import GAME_OF_STAGE, TOPICS
from cardgames_site.build.page_info import PageInfo
from cardgames_site.build.pages import is_listed

Section = dict[str, str | None]  # pictures by page name

TEACHERS_LESSONS, TEACHERS_PAGES = "course-own", "own"
STAGE_OF_SECTION = {f"course-{stage}": stage for stage in GAME_OF_STAGE}
LESSON_SECTIONS = (*STAGE_OF_SECTION, TEACHERS_LESSONS)
LAST_PAGE_OF_COURSE = "hearts"
_LAST_LETTERS = {"nb": "æøå", "sv": "åäö"}


class Menu:
    """`sections` is the plugin's setting. An empty stage of the course gets its lessons."""

    def __init__(self, sections: dict[str, Section | None]) -> None:
        self._sections = {name: pages or _lessons(name) for name, pages in sections.items()}
        self._course = {name: self._sections[name] for name in sections if name in STAGE_OF_SECTION}
        self.names = {name for pages in self._sections.values() for name in pages}
        order = [name for pages in self._course.values() for name in pages]
        self.onward = dict(zip(order, [*order[1:], LAST_PAGE_OF_COURSE], strict=False))

    def faults(self, pages: Mapping[tuple[str, str], Page], infos: list[PageInfo]) -> Iterator[str]:
        """Yields a sentence for each entry without a page, and each of our pages without one."""
        entries = {(language, name) for language in LANGUAGES for name in ("", *self.names)}
        for language, name in sorted(entries - pages.keys()):
            yield f"The page {language}/{name} has no file."
        for key in sorted({(it.language, it.name) for it in infos if not it.is_teachers} - entries):
            if is_listed(pages[key]):
                yield f"The page {pages[key].file.src_uri} is not in the menu in mkdocs.yml."

    def sections(self, pages: list[PageInfo], language: str) -> dict[str, Section]:
        """Returns a language's sections, with a teacher's new pages right after the course."""
        own = [page for page in pages if page.is_teachers and page.language == language]
        new = [page for page in own if page.name and page.name not in self.names]
        lessons = [page.name for page in new if page.lessons]
        others = [page.name for page in new if not page.lessons]
        added: dict[str, Section] = {
            TEACHERS_LESSONS: dict.fromkeys(_in_order(lessons, language), "school"),
            TEACHERS_PAGES: dict.fromkeys(_in_order(others, language), "memo"),
        }
        return self._course | {name: added[name] for name in added if added[name]} | self._sections


def _in_order(names: list[str], language: str) -> list[str]:
    """Sorts as a person does: 2 before 10, in any letter case, and by the language's alphabet."""
    alphabet = str.maketrans(_LAST_LETTERS[language] + "-_", "{|}  ")  # these three follow z
    return natsorted(names, key=lambda name: name.lower().translate(alphabet))


def _lessons(section: str) -> Section:
    stage = STAGE_OF_SECTION.get(section)
    return {name: topic.art for name, topic in TOPICS.items() if topic.stage == stage}
