"""What the theme's templates get as `site`."""

import posixpath
from functools import partial
from typing import Any
from urllib.parse import quote

from mkdocs.structure.pages import Page

from cardgames.bots.animals import LADDERS
from cardgames.language import LANGUAGES
from cardgames.scenes.pen import local_art
from cardgames_site.build import routes
from cardgames_site.build.activities import waiting_reply
from cardgames_site.build.assets import Assets
from cardgames_site.build.menu import LESSON_SECTIONS, STAGE_OF_SECTION, Section
from cardgames_site.build.page_info import PageInfo
from cardgames_site.build.page_json import page_json
from cardgames_site.build.pages import home, is_notebook
from cardgames_site.language import catalogue, say


def describe(
    page: Page,
    info: PageInfo,
    sections: dict[str, Section],
    pages: dict[tuple[str, str], Page],
    assets: Assets,
    is_offline: bool,
) -> dict[str, Any]:
    language, root = info.language, info.root
    words = catalogue("site", language)
    menu = {
        section: [
            {
                "name": name,
                "art": picture and local_art(picture, language),
                "title": found.title,
                "url": root + found.url,
            }
            for name, picture in pictures.items()
            if (found := pages.get((language, name)))
        ]
        for section, pictures in sections.items()
    }
    lessons = [item for section in menu if section in LESSON_SECTIONS for item in menu[section]]
    # A teacher's lessons have no numbers, which would change whenever she added one.
    course = [item for section in menu if section in STAGE_OF_SECTION for item in menu[section]]
    for number, lesson in enumerate(course, 1):
        lesson["number"] = number
    (other,) = set(LANGUAGES) - {language}
    twin = pages.get((other, info.name))
    for_scripts = {
        "root": root or "./",
        "home": root + home(language) or "./",
        "app": assets.app,
        "pyodide": assets.pyodide,
        "wasmBytes": assets.wasm_bytes,
        "offline": is_offline,
        "hasLiveCells": info.is_live,
        "words": words["script"],
        "view": catalogue("view", language),
        "links": catalogue("links", language)["everywhere"],
    }
    bundle = "activities" if info.has_activity else "site"
    if info.is_live:
        bundle, for_scripts["editor"] = "workshop", catalogue("editor", language)
        for_scripts["share"] = catalogue("links", language)["share"]
    return {
        "name": info.name,
        "language": language,
        "words": words,
        "catalogue": partial(catalogue, language=language),
        "menu": menu,
        "lesson_sections": LESSON_SECTIONS,
        "lessons": lessons,
        "course": course,
        "number": next((each["number"] for each in course if each["name"] == info.name), 0),
        "no_stars": say("view.stars", language, count=0),
        "section": next((section for section in menu if info.name in sections[section]), ""),
        "root": root,
        "home": for_scripts["home"],
        "app": f"{root}{assets.app}/",
        "other": {
            "language": other,
            "label": catalogue("site", other)["language"],
            "url": root + (twin.url if twin else home(other)),
        },
        "notebook": is_notebook(page.file)
        and info.has_download
        and quote(posixpath.basename(page.file.src_uri)),
        "get_package": say("build.get_package", language),
        "is_live": info.is_live,
        "bundle": page.meta.get("bundle", bundle),
        "early_script": assets.early_script,
        "needs_python": info.needs_python,
        "has_recording": info.has_recording,
        "large_pictures": info.large_pictures,
        "code_words": lambda: catalogue("sharing", language)["code"],
        "ladders": LADDERS,
        "route_stops": partial(routes.stops, menu, language),
        "game_form": partial(routes.game_form, language=language),
        "waiting_reply": partial(waiting_reply, language),
        "for_scripts": page_json(for_scripts),
    }
