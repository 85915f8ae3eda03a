"""The MkDocs plugin: two languages, notebooks as pages, and activities that play."""

import json
import posixpath
import re
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote, urlsplit

from jinja2 import Environment
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file
from mkdocs.utils.templates import TemplateContext
from mkdocs_jupyter.config import settings as jupyter_settings
from pymdownx.superfences import SuperFencesException

from cardgames.display import art
from cardgames.language import LANGUAGES, catalogue, say
from cardgames.publish import PACKAGE, cache, notebooks, offline
from cardgames.publish.assets import Assets, digest, read_files
from cardgames.publish.cells import PageCells, compact

log = get_plugin_logger(__name__)
_HERE = Path(__file__).parent
_ART = re.compile(r'(?<=src=")art:([\w-]+)')
_PLACEHOLDER = re.compile(r'<div data-cardgames="(\w+)">\s*</div>')


def home(language: str) -> str:
    """The first language lies at the root."""
    return "" if language == LANGUAGES[0] else f"{language}/"


def identify(file: File) -> tuple[str, str]:
    """A page's language, and its name in every language: "guide/cards", or "" for the front."""
    language, _, path = file.src_uri.partition("/")
    return language, re.sub(r"(^|/)index$", "", posixpath.splitext(path)[0])


class SiteConfig(Config):  # type: ignore[no-untyped-call]
    menu = config_options.Type(dict, default={})


class SitePlugin(BasePlugin[SiteConfig]):  # type: ignore[no-untyped-call]
    _is_preview = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._is_preview = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        config.theme.dirs.insert(0, str(_HERE / "theme"))
        config.theme.static_templates.clear()
        jupyter_settings.templates_dir = str(_HERE / "notebook_templates")
        fence = {"name": "cardgames", "class": "cardgames", "format": self._fence}
        config.mdx_configs["pymdownx.superfences"] = {"custom_fences": [fence]}
        self._assets = Assets()
        self._code = digest(read_files(PACKAGE, "**/*.py", "**/*.toml", "_vendor/**/*.svg"))
        self._scratch = TemporaryDirectory(prefix="cardgames-")
        self._cells: dict[str, PageCells] = {}
        self._pages: dict[tuple[str, str], Page] = {}
        self._notebooks = Path(config.docs_dir).parent / "notebooks"

    @event_priority(50)
    def on_files(self, files: Files, *, config: MkDocsConfig) -> Files:
        kept = [file for file in files if self._is_wanted(file, config)]
        for language in LANGUAGES:
            for notebook in sorted(self._notebooks.glob(f"{language}/*.ipynb")):
                uri = f"{language}/{notebook.name}"
                file = File(uri, self._scratch.name, config.site_dir, True)
                file.inclusion = InclusionLevel.INCLUDED
                write_file(notebook.read_bytes(), str(file.abs_src_path))
                kept.append(file)
        return Files(kept)

    @staticmethod
    def _is_wanted(file: File, config: MkDocsConfig) -> bool:
        """Of the theme's files, pages use only Material's main style sheet."""
        return file.src_dir == config.docs_dir or fnmatch(file.src_uri, "*/main.*.min.css")

    def on_nav(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> None:
        for page in nav.pages:
            language, name = identify(page.file)
            if language not in LANGUAGES:
                raise PluginError(f"{page.file.src_uri} must be in one of the folders {LANGUAGES}.")
            self._pages[language, name] = page
            page.file.url = posixpath.join(home(language), name, "") or "./"
            page.file.dest_uri = posixpath.join(home(language), name, "index.html")
            page.file.abs_dest_path = str(Path(config.site_dir, page.file.dest_uri))
        listed = {"", *(name for section in self.config.menu.values() for name in section)}
        wanted = {(language, name) for language in LANGUAGES for name in listed}
        for language, name in sorted(wanted ^ self._pages.keys()):
            where = "has no file" if name in listed else "is not in the menu in mkdocs.yml"
            log.warning(f"The page {language}/{name} {where}.")

    @event_priority(50)
    def on_pre_page(self, page: Page, *, config: MkDocsConfig, files: Files) -> None:
        language, name = identify(page.file)
        root = "../" * page.file.dest_uri.count("/")
        self._running = self._cells[page.file.src_uri] = PageCells(name, language, root)
        if _is_notebook(page):
            source = self._notebooks / page.file.src_uri
            cells = self._running

            def run() -> tuple[str, dict[str, Any]]:
                ran = notebooks.executed(source, cells)
                return ran, {key: value for key, value in vars(cells).items() if key[0] != "_"}

            try:
                inputs = self._code, vars(cells), source.read_bytes()
                ran, found = cache.remembered(page.file.src_uri, inputs, run)
            except Exception as error:
                raise PluginError(f"A cell in {source} failed: {error!r}") from error
            vars(cells).update(found)
            write_file(ran.encode(), str(page.file.abs_src_path))

    def _fence(self, source: str, *_: object, **__: object) -> str:
        try:
            return f"<div>{self._running.run(source)}</div>"
        except Exception as error:  # superfences would swallow any other kind
            raise SuperFencesException(f"This block failed with {error!r}:\n{source}") from error

    def on_page_content(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        cells = self._cells[page.file.src_uri]
        if _is_notebook(page):
            html = notebooks.tidied(html, cells.language, partial(_address, page, files))
        return _ART.sub(lambda match: cells.art_url(match[1]), html)

    @event_priority(-50)  # after the search plugin, which should not index the placeholders
    def on_page_context(
        self, context: TemplateContext, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        cells = self._cells[page.file.src_uri]
        config.theme["language"] = cells.language
        site = self._describe(page, cells)
        context["site"] = site  # type: ignore[typeddict-unknown-key]

        def fill(match: re.Match[str]) -> str:
            return self._environment.get_template(f"placeholders/{match[1]}.html").render(context)

        page.content = _PLACEHOLDER.sub(fill, page.content or "")

    def on_env(self, env: Environment, *, config: MkDocsConfig, files: Files) -> None:
        self._environment = env

    def _describe(self, page: Page, cells: PageCells) -> dict[str, Any]:
        """All that the templates need, as `site`."""
        language, root = cells.language, cells.root
        words = catalogue("site", language)
        menu = {
            section: [
                {"name": name, "art": picture, "title": found.title, "url": root + found.url}
                for name, picture in pages.items()
                if (found := self._pages.get((language, name)))
            ]
            for section, pages in self.config.menu.items()
        }
        (other,) = set(LANGUAGES) - {language}
        twin = self._pages.get((other, cells.name))
        for_scripts = {
            "root": root or "./",
            "home": root + home(language) or "./",
            "pyodide": self._assets.pyodide,
            "wasmBytes": self._assets.wasm_bytes,
            "offline": not self._is_preview,
            "words": words["script"],
            "view": catalogue("view", language),
        }
        return {
            "name": cells.name,
            "words": words,
            "menu": menu,
            "lessons": [item for s in menu if s.startswith("course") for item in menu[s]],
            "no_stars": say("view.stars", language, count=0),
            "section": next((s for s in menu if cells.name in self.config.menu[s]), ""),
            "root": root,
            "home": for_scripts["home"],
            "app": f"{root}{self._assets.app}/",
            "other": {
                "language": other,
                "label": catalogue("site", other)["language"],
                "url": root + (twin.url if twin else home(other)),
            },
            "notebook": _is_notebook(page) and posixpath.basename(page.file.src_uri),
            "bundle": "activities" if cells.has_activity else "site",
            "needs_python": cells.needs_python,
            "large_pictures": cells.large_pictures,
            "for_scripts": compact(for_scripts),
        }

    @event_priority(-50)  # after the search plugin has written its index
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        site = Path(config.site_dir)
        files = dict(self._assets.files)
        index = json.loads((site / "search/search_index.json").read_text("utf-8"))["docs"]
        for language in LANGUAGES:
            urls = {page.url for key, page in self._pages.items() if key[0] == language}
            own = [entry for entry in index if entry["location"].partition("#")[0] in urls]
            files[f"{home(language)}search/search_index.json"] = compact({"docs": own}).encode()
            manifest = offline.manifest(language, "../" * home(language).count("/"))
            files[f"{home(language)}manifest.webmanifest"] = manifest.encode()
        for page in self._pages.values():
            if _is_notebook(page):
                source = self._notebooks / page.file.src_uri
                files[page.url + source.name] = source.read_bytes()
        files["404.html"] = self._not_found_page().encode()
        for name, content in files.items():
            write_file(content, str(site / name))
        offline.write_service_worker(site)
        self._scratch.cleanup()

    def _not_found_page(self) -> str:
        return self._environment.get_template("not-found.html").render(
            versions=[(each, home(each), catalogue("site", each)) for each in LANGUAGES],
            owl=art.data_url("owl"),
        )


def _is_notebook(page: Page) -> bool:
    return page.file.src_uri.endswith(".ipynb")


def _address(page: Page, files: Files, link: str) -> str:
    """Where a link that works in Jupyter leads on the site."""
    parts = urlsplit(link)
    if parts.scheme or not parts.path:
        return link
    folder = posixpath.dirname(f"notebooks/{page.file.src_uri}")
    path = posixpath.normpath(posixpath.join(folder, unquote(parts.path)))
    top, _, uri = path.partition("/")
    target = files.get_file_from_path(uri)
    if not target or top != ("notebooks" if uri.endswith(".ipynb") else "tutorial"):
        log.warning(f"{page.file.src_uri} links to {link}, which does not exist.")
        return link
    return parts._replace(path=get_relative_url(target.url, page.url)).geturl()
