"""Looks up sentences in catalogues: one TOML file for each topic and language.

`say("rules.follow_suit", "sv", suit=Suit.CLUBS)` reads `follow_suit` in `sv/rules.toml`.
"""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("nb", "sv")
CATALOGUE_FOLDER = Path(__file__).parent

_LANGUAGE_NAMES = {
    "nb": ("nb", "no", "nb-no", "norsk", "bokmål", "norsk bokmål", "norska", "norwegian"),
    "sv": ("sv", "se", "sv-se", "svenska", "svensk", "swedish"),
}
_PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")
_SENTENCE_START = re.compile(r"(?:^|[.!?][»”]? |«|(?:^| )”)$")
_current = LANGUAGES[0]
# The picture and name of each seat that is not its usual animal. An animal needs no name.
Cast = dict[int, tuple[str, str]]
_cast: Cast = {}


class PlainError(ValueError):
    """An error whose message is written for a child, and is shown without a traceback."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through our own code."""
        return [str(self)]


class Word:
    """A value with a name in each language. The placeholder `{rank:many}` gets the form "many"."""

    __slots__ = ()

    def word(self, language: str, form: str) -> str:
        raise NotImplementedError


class Player(Word):
    """Names a seat: by its animal, or as "you" in the forms "name" (du) and "object" (deg)."""

    __slots__ = ("animal", "is_you", "name")
    ANIMALS = ("hare", "fox", "owl", "bear", "frog")

    def __init__(self, seat: int, you: int | None = None, cast: Cast | None = None) -> None:
        self.animal, self.name = (cast or _cast).get(seat, (self.ANIMALS[seat], ""))
        self.is_you = seat == you

    def word(self, language: str, form: str = "name") -> str:
        if self.is_you:
            return say(f"cards.you.{form}", language)
        return self.name or say(f"cards.animal.{self.animal}", language)


@contextmanager
def casting(cast: Cast) -> Iterator[None]:
    """Names the players inside a `with` block, for the coach, which knows only seats."""
    _cast.update(cast)
    try:
        yield
    finally:
        _cast.clear()


def set_language(language: str) -> None:
    """Sets the language of all that is made from now on: "nb" (bokmål) or "sv" (Swedish)."""
    global _current
    _current = _language_code(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Sets the language inside a `with` block, so that errors raised there are in it."""
    before = _current
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def resolve(language: str | None = None) -> str:
    """Returns the code of the given language, or of the current one."""
    return _current if language is None else _language_code(language)


def _language_code(language: str) -> str:
    if language in LANGUAGES:
        return language
    name = str(language).strip().lower().replace("_", "-")
    for code, names in _LANGUAGE_NAMES.items():
        if name in names:
            return code
    raise PlainError(say("errors.no_language", name=language))


class Catalogues:
    """The sentences in the files `<folder>/<language>/<topic>.toml` of some folders."""

    def __init__(self, *folders: Path) -> None:
        self._folders = folders
        self.catalogue = cache(self._read)

    def _read(self, topic: str, language: str) -> dict[str, Any]:
        for folder in self._folders:
            if (file := folder / language / f"{topic}.toml").is_file():
                return tomllib.loads(file.read_text("utf-8"))
        raise KeyError(topic)

    def entry(self, key: str, language: str | None = None) -> Any:
        """Returns the raw text, list or table at a dotted key, whose first part is the topic."""
        topic, *path = key.split(".")
        found: Any = self.catalogue(topic, resolve(language))
        for name in path:
            found = found[name]
        return found

    def say(self, key: str, language: str | None = None, /, **values: object) -> str:
        """Returns a sentence with its placeholders filled in.

        An entry with `one` and `other` is chosen by `count`. A list becomes "a, b and c". A `Word`
        gets a capital letter at the start of a sentence; other values are never changed.
        """
        language = resolve(language)
        text = self.entry(key, language)
        if isinstance(text, dict):
            text = text["one" if values["count"] == 1 else "other"]

        def fill(match: re.Match[str]) -> str:
            value = values[match[1]]
            words = _in_words(value, language, match[2] or "name")
            if not isinstance(value, str) and _SENTENCE_START.search(text, 0, match.start()):
                return capitalised(words)
            return words

        return _PLACEHOLDER.sub(fill, text)


_CATALOGUES = Catalogues(CATALOGUE_FOLDER)
catalogue, entry, say = _CATALOGUES.catalogue, _CATALOGUES.entry, _CATALOGUES.say


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _in_words(value: object, language: str, form: str) -> str:
    if isinstance(value, Word):
        return value.word(language, form)
    if isinstance(value, list | tuple):
        words = [_in_words(item, language, form) for item in value]
        if len(words) < 2:
            return "".join(words)
        return say("cards.and", language, first=", ".join(words[:-1]), last=words[-1])
    return str(value)
