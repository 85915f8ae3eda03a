"""The MkDocs plugin. It hands each of MkDocs's events to the module that does the work."""

import re
from fnmatch import fnmatch
from pathlib import Path

from jinja2 import Environment
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import write_file
from mkdocs.utils.templates import TemplateContext

from cardgames.language import LANGUAGES
from cardgames_site.build import offline, pages
from cardgames_site.build.assets import Assets
from cardgames_site.build.context import describe
from cardgames_site.build.downloads import downloads
from cardgames_site.build.links import Links
from cardgames_site.build.menu import Menu
from cardgames_site.build.page_info import PageInfo
from cardgames_site.build.page_json import page_json
from cardgames_site.build.pages import identify, is_notebook
from cardgames_site.build.rendering import Rendered, Renderer
from cardgames_site.build.report import report
from cardgames_site.build.site_files import site_files
from cardgames_site.build.sources import Source, page_sources
from cardgames_site.build.wheel import WHEEL
from cardgames_site.paths import SITE_PACKAGE
from cardgames_site.teacher.folder import TeachersFolder, is_page

log = get_plugin_logger(__name__)
_PLACEHOLDER = re.compile(r'<div data-cardgames="([\w-]+)">\s*</div>')


class SiteConfig(Config):  # type: ignore[no-untyped-call]
    menu = config_options.Type(dict, default={})


class SitePlugin(BasePlugin[SiteConfig]):  # type: ignore[no-untyped-call]
    """`extra.own` in the settings is a teacher's folder, to lay over the course."""

    _is_mkdocs_serve = False

    def __init__(self) -> None:
        self._last_results: dict[str, Rendered] = {}

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """With this event, MkDocs keeps the same plugin object from one build to the next."""
        self._is_mkdocs_serve = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        self._renderer = Renderer(self._last_results)
        config.theme.dirs.insert(0, str(SITE_PACKAGE / "theme"))
        config.theme.static_templates.clear()
        self._folder: TeachersFolder | None = config.extra.get("own")
        self._assets = Assets()
        self._menu = Menu(self.config.menu)

    def on_build_error(self, *, error: Exception) -> None:
        self._renderer.close()

    @event_priority(50)  # before mkdocs-jupyter, which takes the notebooks from here
    def on_files(self, files: Files, *, config: MkDocsConfig) -> Files:
        sources = page_sources(Path(config.docs_dir).parent, self._folder)
        others = self._folder.files.items() if self._folder else ()
        beside = [(name, file.stat().st_mtime_ns) for name, file in others if not is_page(name)]
        made = [self._renderer.file(it, self._new_info(it), beside, config) for it in sources]
        own = [file for file in files if file.src_dir == config.docs_dir]
        # Of the theme's files, pages use only Material's main style sheet.
        theme = [file for file in files if fnmatch(file.src_uri, "*/main.*.min.css")]
        return Files(made + theme + [file for file in own if not file.is_documentation_page()])

    def _new_info(self, source: Source) -> PageInfo:
        language, name = identify(source.uri)
        root = "../" * pages.address(source.uri).count("/")
        return PageInfo(name, language, root, self._menu.onward.get(name), source.is_teachers)

    def on_nav(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> None:
        self._pages = {identify(page.file.src_uri): page for page in nav.pages}
        for page in nav.pages:
            pages.set_address(page.file, config.site_dir)

    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        self._renderer.begin(page, markdown)
        return ""

    def on_page_content(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        self._renderer.finish(page, html)

    def _info(self, page: Page) -> PageInfo:
        return self._renderer.results[page.file.src_uri].info

    def on_env(self, env: Environment, *, config: MkDocsConfig, files: Files) -> Environment:
        results = [(it, self._renderer.results[it.file.src_uri]) for it in self._pages.values()]
        links = Links({it.source.name: (page, it.info) for page, it in results}, self._folder)
        self._files = links.files
        for page, result in results:
            lost = links.resolve(
                result.source.name, page, self._renderer.html(result), result.links
            )
            report(result.source.name, result.info, lost, self._folder)
        for page, result in results:
            if is_notebook(page.file) and result.info.has_download:
                self._files |= downloads(result.source, page, result.info, links.files)
        infos = [result.info for _, result in results]
        for fault in self._menu.faults(self._pages, infos):
            log.warning(fault)
        self._sections = {language: self._menu.sections(infos, language) for language in LANGUAGES}
        if not (config.extra.get("is_preview") and self._last_results):
            self._environment = env  # a preview keeps the templates that it has compiled
            env.filters["tojson"] = page_json
            env.globals["wheel"] = WHEEL
        return self._environment

    def on_page_context(
        self, context: TemplateContext, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        info = self._info(page)
        sections, is_offline = self._sections[info.language], not self._is_mkdocs_serve
        site = describe(page, info, sections, self._pages, self._assets, is_offline)
        context["site"] = site  # type: ignore[typeddict-unknown-key]

        def fill(match: re.Match[str]) -> str:
            return self._environment.get_template(f"placeholders/{match[1]}.html").render(context)

        page.content = _PLACEHOLDER.sub(fill, page.content or "")

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        site = Path(config.site_dir)
        files = self._files | self._assets.files | site_files(self._pages, self._environment)
        for name, content in files.items():
            write_file(content, str(site / name))
        offline.write_service_worker(site, is_preview=bool(config.extra.get("is_preview")))
        self._renderer.close()
        self._last_results = self._renderer.results
