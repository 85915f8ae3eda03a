"""What every activity shares: revisions, stale taps, and taking up what was stored."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import Any, ClassVar

from cardgames.language import resolve
from cardgames.scenes.nodes import taps
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Reply, Scene
from cardgames.scenes.widget_proxy import WIDGETS, WidgetProxy

# The way on after an error, so it is accepted in every scene.
RESTART = "restart"


class Activity(WidgetProxy, ABC):
    """A table, a lesson's tasks or the score pad. It keeps the language that it was made in."""

    topic: ClassVar[str]  # the catalogue that it speaks from

    def __init__(self, language: str | None = None) -> None:
        self.language = resolve(language)
        self.pen = Pen(self.language, self.topic)
        self.revision = 0

    @abstractmethod
    def scene(self) -> Scene:
        """What is on screen now. Calling it changes nothing."""

    def act(self, tap: Tap) -> list[Scene] | None:
        """Carry out one of the scene's taps. Return any frames to show before the new scene."""
        frames: list[Scene] | None = tap.handler(self)(tap)
        return frames

    @abstractmethod
    def restart(self) -> None:
        """Go back to a state that is sure to work."""

    @property
    def stars(self) -> int:
        return self.scene().get("stars", 0)

    @property
    def scores(self) -> tuple[int, ...]:
        return ()

    def state(self) -> Hashable | None:
        """All that decides future scenes, if the states are few enough to record; else None."""
        return None

    def stored(self) -> str | None:
        """The text to keep on the device; None while there is nothing to keep."""
        return None

    def load(self, stored: str) -> None:
        """Take up a stored text. If it is unusable, raise `ValueError` and change nothing."""
        raise NotImplementedError

    def follow_link(self, query: str) -> None:
        """Take up the query part of the page's address."""

    def resume(self, stored: str | None = None, query: str = "") -> Reply:
        """Start from what the device kept. `set_aside` tells the host that it was unusable."""
        is_unusable, before = False, self.scene()
        if stored is not None:
            try:
                self.load(stored)
            except ValueError:
                is_unusable = True
        self.follow_link(query)
        if self.scene() != before:
            # Taps that were made on the page's first scene are stale now.
            self.revision += 1
        return self._reply([]) | {"set_aside": True} if is_unusable else self._reply([])

    def handle(self, action: Mapping[str, Any]) -> Reply:
        """Answer `{"tap", "revision", "fields"}`. A stale or unknown tap changes nothing."""
        tap = action.get("tap", "")
        frames: list[Scene] = []
        if tap == RESTART:
            self.restart()
        elif action.get("revision") == self.revision and tap in taps(self.scene()):
            frames = self.act(Tap.read(tap, action.get("fields"))) or []
        else:
            return self._reply([]) | {"dropped": True}
        self.revision += 1
        reply = self._reply(frames)
        if self in WIDGETS:
            WIDGETS[self].follow(reply)
        return reply

    def tap(self, tap: str, **fields: str) -> Reply:
        """`handle` for a tap on the present scene."""
        return self.handle({"tap": tap, "revision": self.revision, "fields": fields})

    def _reply(self, frames: list[Scene]) -> Reply:
        reply: Reply = {"revision": self.revision, "frames": [*frames, self.scene()]}
        if (stored := self.stored()) is not None:
            reply["store"] = stored
        return reply

    def __repr__(self) -> str:
        scene = self.scene()
        return f"<{type(self).__name__} {self.language} {scene['name']}: {scene['say']}>"
