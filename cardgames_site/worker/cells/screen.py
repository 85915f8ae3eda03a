"""Turns what a cell prints and displays into messages for the page."""

import io
import json
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from cardgames.scenes.activity import Activity
from cardgames_site.explainer import explained
from cardgames_site.worker import activities as live

Output = dict[str, Any]

LONGEST_TEXT = 20_000


class Screen(io.TextIOBase):
    """Stands in for `sys.stdout` and `display`. `send` takes one message as JSON."""

    def __init__(self, send: Callable[[str], object]) -> None:
        self.is_muted = False  # while a cell runs whose output the page already has
        self._send = send
        self._cell = self._shown = 0

    def begin(self, cell: int, basis: str) -> None:
        self._cell, self._shown, self.is_muted = cell, 0, False
        self.post({"begins": cell, "basis": basis})

    def post(self, message: Output) -> None:
        if not self.is_muted:
            self._send(json.dumps(message))

    def write(self, text: str) -> int:
        self.post({"printed": text[:LONGEST_TEXT]})
        return len(text)

    def display(self, *things: object, raw: bool = False, display_id: object = None) -> Any:
        """As IPython's. With `display_id`, it returns a handle whose `update` draws anew."""
        self._shown += 1
        place = {"place": self._shown} if display_id else {}

        def update(*things: object, raw: bool = False) -> None:
            for thing in things:
                self.post(self.output(thing, raw) | place)

        update(*things, raw=raw)
        return SimpleNamespace(update=update) if display_id else None

    def output(self, thing: Any, raw: bool = False) -> Output:
        if raw:
            return {"html": thing.get("text/html"), "text": thing.get("text/plain")}
        if isinstance(thing, Activity):
            if self.is_muted:
                return {}  # the table on the page plays on
            self._shown += 1
            live.activities[name := f"cell/{self._cell}/{self._shown}"] = thing
            return {"activity": name, "first": live.first_reply(thing)}
        thing = explained(thing)
        if hasattr(type(thing), "_repr_html_") and (html := thing._repr_html_()):
            return {"html": html[: 50 * LONGEST_TEXT]}
        text = repr(thing)
        return {"text": text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT] + " …"}
