"""What the search looks in: the pages' own words, a section at a time."""

import re
import tomllib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from mkdocs.structure.pages import Page

from cardgames.tasks.topics import TOPICS
from cardgames_site.build.pages import home

# A notebook's folds are private or give an answer away, and a sheet only repeats the guide.
_NOT_PROSE = """figure, pre, dialog, svg, .story, .site-activity, .site-cell, [data-cardgames],
    .doors, .play, :is(.site-lesson, .site-workshop) details, .halves,
    .sheet :is(h2, h2 ~ *, .panel, table), table:has(td[lang]) thead"""


def index(pages: Iterable[Page], language: str) -> dict[str, Any]:
    words, questions = _read("search.toml")[language], _read(f"search.{language}.toml")
    docs = []
    for page in pages:
        address = page.url.removeprefix(home(language))
        for section in _sections(page.url, page.title, page.content or ""):
            anchor = section["location"].partition("#")[2]
            asked = [*section["asked"], *questions.get(address, {}).get(anchor, "").splitlines()]
            game = _game(address, section.get("chapter", ""), words["games"])
            docs.append(section | {"asked": asked, "game": game})
    return {"docs": docs, **words}


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))


def _game(address: str, chapter: str, games: dict[str, list[str]]) -> str:
    """Returns the game that a section is about, by its address or its chapter's title, if any."""
    page = address.rstrip("/")
    for game, phrases in games.items():
        is_lesson = page in TOPICS and TOPICS[page].stage == game
        if is_lesson or f"{game}/" in address or chapter.lower() in phrases:
            return game
    return ""


def _text(element: Tag) -> str:
    return " ".join(element.get_text().split())


@lru_cache(512)  # while serving, most pages are as they were
def _sections(url: str, title: str, html: str) -> list[dict[str, Any]]:
    page = BeautifulSoup(html, "html.parser")
    for extra in page.select(_NOT_PROSE):
        extra.extract()
    section: dict[str, Any] = {"location": url, "title": title, "text": "", "asked": []}
    docs, first_heading = [section], page.select_one("h1, h2, h3")
    for block in page.select("h1, h2, h3, :is(p, li, dt, dd):not(li *), tr"):
        if block.name in ("h1", "h2", "h3"):
            if block.name != "h1" or block is not first_heading:
                section = section | {"location": f"{url}#{block.get('id', '')}", "text": ""}
                docs.append(section)
            asked = re.findall(r"[^.?!]+", str(block.get("data-answers", "")))
            section |= {"title": _text(block), "asked": asked}
            if block.name == "h2":
                section["chapter"] = section["title"]
        elif block.select("td[lang]"):  # a word in the glossary
            word, *_, meaning = map(_text, block("td"))
            names = [_text(name) for name in block.select("[lang], em")]
            docs.append(section | {"title": word, "text": meaning, "asked": names})
        elif line := " – ".join(map(_text, block.select(":scope > :is(th, td)") or [block])):
            section["text"] += f"{line}\n"
    return docs[:1] + [doc for doc in docs[1:] if doc["text"]]
