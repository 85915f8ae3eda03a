"""The files that are made from all the pages together."""

from collections.abc import Mapping

from jinja2 import Environment
from mkdocs.structure.pages import Page

from cardgames.display import art
from cardgames.language import LANGUAGES
from cardgames_site.build import offline, search
from cardgames_site.build.contents import Contents
from cardgames_site.build.page_json import page_json
from cardgames_site.build.pages import home, is_listed
from cardgames_site.language import catalogue


def site_files(pages: Mapping[tuple[str, str], Page], templates: Environment) -> Contents:
    """Returns each language's search index and web manifest, and the page for a wrong address."""
    versions = [(each, home(each), catalogue("site", each)) for each in LANGUAGES]
    not_found = templates.get_template("not-found.html")
    files = {"404.html": not_found.render(versions=versions, owl=art.data_url("owl"))}
    for language in LANGUAGES:
        top = home(language)
        listed = [page for key, page in pages.items() if key[0] == language and is_listed(page)]
        files[f"{top}search/search_index.json"] = page_json(search.index(listed, language))
        files[f"{top}manifest.webmanifest"] = offline.manifest(language, "../" * top.count("/"))
    return {name: text.encode() for name, text in files.items()}
