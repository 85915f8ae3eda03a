"""Sorts the files in a teacher's folder into pages to publish and files that stay behind."""

import os
import re
from pathlib import Path
from unicodedata import normalize

from cardgames.language import LANGUAGES
from cardgames_site.build import notebooks
from cardgames_site.build.cleaning import picture
from cardgames_site.build.contents import decoded
from cardgames_site.build.pictures import MOST_PIXELS, LeftOut, is_photo
from cardgames_site.language import say
from cardgames_site.teacher.copying import WELCOME, untouched

TOPS = ("notebooks", "tutorial")
_SCRATCH = re.compile(r"untitled ?-?\d*(-copy\d+)?", re.IGNORECASE)  # as editors name a new file
_NOT_HERS = re.compile(r"(^|/)(\.|__pycache__/)|^tutorial/art/")
_PICTURE = re.compile(
    r".*\.(svgz?|jpe?g|png|gif|webp|avif|tiff?|bmp|hei[cf]|jxl|psd|dng|cr\d)", re.I
)


def is_page(name: str) -> bool:
    return name.lower().endswith((".ipynb", ".md"))


def language_of(name: str) -> str | None:
    """Returns the language of the folder that a file is in, such as notebooks/sv, or None."""
    match name.split("/"):
        case [top, language, _, *_] if top in TOPS and language in LANGUAGES:
            return language
    return None


def _entries(folder: Path) -> dict[str, Path]:
    found = [folder / top for top in TOPS] + [it for it in folder.glob("*") if is_page(it.name)]
    found += [
        it for top in TOPS if _holds(folder, folder / top) for it in folder.glob(f"{top}/**/*")
    ]
    named = {_name(path.relative_to(folder)): path for path in sorted(found)}
    return {name: path for name, path in named.items() if not _NOT_HERS.search(name)}


def _holds(folder: Path, path: Path) -> bool:
    """Checks if a path stays in the folder when its symbolic links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(folder.resolve())


def course_files(folder: Path) -> dict[str, Path]:
    """Returns the files under notebooks/ and tutorial/ and the pages beside those, by name."""
    return {name: file for name, file in _entries(folder).items() if os.path.isfile(file)}


def has_changes(folder: Path) -> bool:
    """Checks if a folder holds new or changed pages of the course."""
    files = {name: file for name, file in course_files(folder).items() if _holds(folder, file)}
    pages = {name: files[name] for name in files if is_page(name) and language_of(name)}
    return bool(pages.keys() - untouched(folder, pages))


def _name(path: Path) -> str:
    """A Mac spells å in two parts, and Windows lets a page end in .IPYNB."""
    if is_page(path.name):
        path = path.with_suffix(path.suffix.lower())
    return normalize("NFC", path.as_posix())


def _is_draft(name: str) -> bool:
    return any(part.startswith("_") for part in name.split("/"))


def _is_empty(name: str, file: Path) -> bool:
    if not decoded(file.read_bytes()).strip():
        return True
    if name.endswith(".md"):
        return False
    cells = notebooks.read(file, language_of(name)).cells
    shown = [it for it in cells if "jupyter-only" not in notebooks.tags(it) and it.source.strip()]
    has_output = any(it.metadata.site.has_output for it in shown if it.cell_type == "code")
    return not (has_output or any(cell.metadata.site.has_source for cell in shown))


class TeachersFolder:
    """`pages` are her new and changed pages. Another file goes out only through `publish`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._left_out = {
            name: "link" for name, it in _entries(path).items() if not _holds(path, it)
        }
        self.files = {name: it for name, it in course_files(path).items() if _holds(path, it)}
        self.pages: dict[str, Path] = {}
        self._linked: dict[str, str] = {}  # each with the key of its line in the report
        self.notes: list[str] = []  # on what her pages have that the site cannot show
        pages = {name: file for name, file in self.files.items() if is_page(name)}
        self._ours = untouched(path, pages)
        for name, file in pages.items():
            if name in self._ours:
                continue
            if reason := self._why_not(name, file):
                self._left_out[name] = reason
            else:
                self.pages[name] = file

    @staticmethod
    def _why_not(name: str, file: Path) -> str | None:
        if _is_draft(name):
            return "draft"
        if not language_of(name):
            return "outside"
        if _SCRATCH.fullmatch(Path(name).stem):
            return "scratch"
        return "empty" if _is_empty(name, file) else None

    def publish(self, name: str, is_picture: bool) -> tuple[str, bytes] | None:
        """Returns a linked file's published name and content, or None if it must stay."""
        if name not in self.files:  # Windows and macOS find it in any letter case
            name = next((each for each in self.files if each.lower() == name.lower()), name)
        file = self.files.get(name, self.path / name)
        if not (_holds(self.path, file) and os.path.isfile(file)):
            return None
        for each in (name, file.resolve().relative_to(self.path.resolve()).as_posix()):
            if is_page(each) or re.search(r"(^|/)[._]", each):  # a hidden file, or a draft
                return None
        content = file.read_bytes()
        if not (is_picture or _PICTURE.fullmatch(name) or is_photo(content)):
            self._linked[name] = "published_as_it_is"
            return name, content
        self._linked[name] = "published"
        try:
            kind, content = picture(
                content, lambda *_, **__: self._linked.update({name: "published_in_part"})
            )
        except LeftOut as reason:
            self._linked[name] = str(reason)
            return None
        suffix = kind.removesuffix("+xml")
        has_suffix = name.lower().replace(".jpg", ".jpeg").endswith(f".{suffix}")
        return name if has_suffix else f"{name}.{suffix}", content

    def report(self) -> list[str]:
        """Returns a line for each of her files: that it goes out, or why it does not."""
        reasons = dict.fromkeys(self.pages, "published") | self._left_out | self._linked
        for name in self.files.keys() - reasons.keys() - self._ours:
            reasons[name] = "draft" if _is_draft(name) else "not_linked"
        if WELCOME in reasons:  # it is for Jupyter, and has no page
            del reasons[WELCOME]
        order = sorted(reasons, key=lambda name: (not reasons[name].startswith("published"), name))
        return [self._line(name, reasons[name]) for name in order] + self.notes

    def _line(self, name: str, reason: str) -> str:
        written_in = [language_of(page) for page in self.pages]
        language = language_of(name) or max(LANGUAGES, key=written_in.count)
        return say(f"build.file.{reason}", language, file=name, millions=MOST_PIXELS // 10**6)
