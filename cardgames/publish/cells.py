"""Runs a page's cells and turns what they show into HTML."""

import ast
import json
from contextlib import redirect_stdout
from html import escape
from io import StringIO
from typing import Any

from cardgames.cards import Card, Cards
from cardgames.display import art
from cardgames.language import say
from cardgames.publish.live import Namespace, run
from cardgames.publish.recording import record
from cardgames.scenes import nodes as scenes
from cardgames.scenes.activity import Activity
from cardgames.scenes.figures import show
from cardgames.tasks.lesson import Lesson

_SMALL_PICTURE = 10_000


def compact(data: object) -> str:
    """JSON that is also safe inside a script element."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


class PageCells:
    """The cells of one page, which share their variables. `root` leads to the site's top."""

    def __init__(self, name: str, language: str, root: str) -> None:
        self.name, self.language, self.root = name, language, root
        # The first scene's pictures that are too large to put in the page.
        self.large_pictures: list[str] = []
        self.has_activity = self.needs_python = False
        self._namespace = Namespace()
        self._definitions: list[str] = []

    def art_url(self, name: str) -> str:
        art.svg(name)  # refuses an unknown name
        return f"{self.root}art/{name}.svg"

    def run(self, source: str) -> str:
        printed = StringIO()
        with redirect_stdout(printed):
            value = run(source, self.language, self._namespace)
        html = self._activity(value, source) if isinstance(value, Activity) else self._still(value)
        self._definitions += [
            ast.unparse(line)
            for line in ast.parse(source).body
            if isinstance(line, ast.Import | ast.ImportFrom | ast.FunctionDef)
        ]
        return _plain(printed.getvalue()) + html

    def _still(self, value: Any) -> str:
        if value is None:
            return ""
        if isinstance(value, Card | Cards):
            value = show(value)
        if hasattr(value, "html"):
            return str(value.html(self.art_url))
        if hasattr(value, "_repr_html_"):
            return str(value._repr_html_())
        return _plain(repr(value))

    def _activity(self, activity: Activity, source: str) -> str:
        self.has_activity = True
        first = activity.resume()
        # A lesson earns its own stars, also on the front page.
        name = activity.name if isinstance(activity, Lesson) else self.name
        data: dict[str, Any] = {"name": name, "first": first}
        if activity.state() is None:
            self.needs_python = True
            data |= self._live(activity, "\n".join([*self._definitions, source]))
        else:
            data["recording"] = record(activity)
            data["art"] = self._first_pictures(activity.scene())
        sentence = escape(first["frames"][-1]["say"])
        no_script = say("site.no_script", self.language)
        stuck = say("site.script.cannot_load", self.language)
        return (
            f'<div class="site-activity"><script type="application/json">{compact(data)}</script>'
            f'<p class="site-if-stuck" data-search-exclude>{stuck}</p>'
            f"<noscript data-search-exclude><p>{sentence}</p><p>{no_script}</p></noscript></div>"
        )

    def _first_pictures(self, scene: scenes.Scene) -> dict[str, str]:
        """The small ones, to go in the page. Some marks are drawn with a picture of their name."""
        named = {
            name
            for node in scenes.nodes(scene)
            for name in (node.get("art"), *node.get("marks", ()))
        }
        urls = {name: art.data_url(name) for name in art.names() if name in named}
        small = {name: url for name, url in urls.items() if len(url) < _SMALL_PICTURE}
        self.large_pictures += [self.art_url(name) for name in urls if name not in small]
        return small

    def _live(self, activity: Activity, source: str) -> dict[str, Any]:
        """What the worker needs to make the activity again. Doing so here proves that it can."""
        with redirect_stdout(StringIO()):
            again = run(source, self.language, Namespace())
        deck = scenes.pile("fan", [scenes.back(f"waiting-{n}") for n in range(5)], size="large")
        waiting = activity.frame("waiting", say("site.waiting", self.language), [deck])
        data: dict[str, Any] = {"source": source, "waiting": {"revision": 0, "frames": [waiting]}}
        if again.scene() != activity.scene():  # a new deal each time
            data["first"] = None
        return data


def _plain(text: str) -> str:
    return f'<pre class="site-printed">{escape(text.rstrip())}</pre>' if text.strip() else ""
