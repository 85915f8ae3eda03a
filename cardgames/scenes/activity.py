"""The base class of all that a child taps: it answers taps with scenes, and can be stored."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar, Self, cast

from cardgames.language import resolve
from cardgames.scenes.nodes import taps
from cardgames.scenes.pen import Pen
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Reply, Scene

# Recovers from an error, so it is accepted in every scene.
RESTART = "restart"


class Activity(ABC):
    """A table, a lesson's tasks or the score pad. It keeps the language that it was made in."""

    topic: ClassVar[str]  # the catalogue that holds its sentences

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        """Picks the subclass for this environment, as `pathlib.Path` does."""
        return super().__new__(cast(type[Self], _concrete_class(cls)))

    def __init__(self, language: str | None = None) -> None:
        self.language = resolve(language)
        self.pen = Pen(self.language, self.topic)
        self.revision = 0

    @abstractmethod
    def scene(self) -> Scene:
        """Returns what is on screen now, and changes nothing."""

    def act(self, tap: Tap) -> list[Scene] | None:
        """Carries out one of the scene's taps. Returns any frames to show before the new scene."""
        frames: list[Scene] | None = tap.handler(self)(tap)
        return frames

    @abstractmethod
    def restart(self) -> None:
        """Goes back to a state that is sure to work."""

    @property
    def stars(self) -> int:
        return self.scene().get("stars", 0)

    @property
    def scores(self) -> tuple[int, ...]:
        return ()

    def stored(self) -> str | None:
        """Returns the text to keep on the device, or None while there is nothing to keep."""
        return None

    def load(self, stored: str) -> None:
        """Restores a stored text, and makes no move. Raises `ValueError` if it is unusable."""
        raise NotImplementedError

    def follow_link(self, query: str) -> None:  # noqa: B027 (optional)
        """Applies the query part of the page's address."""

    def resume(self, stored: str | None = None, query: str = "") -> Reply:
        """Loads a stored text, applies the address's query, and returns the first reply.

        If the text is unusable, nothing is loaded and the reply has `set_aside`.
        """
        is_unusable, before, attributes = False, self.scene(), vars(self).copy()
        if stored is not None:
            try:
                self.load(stored)
                self.scene()  # a damaged step may show only when it is drawn
            except (ValueError, TypeError, LookupError, AttributeError):
                vars(self).update(attributes)
                is_unusable = True
        loaded = self.stored()
        self.follow_link(query)
        if self.scene() != before:
            # Taps that were made on the page's first scene are stale now.
            self.revision += 1
        reply = self._reply([])
        if is_unusable:
            reply["set_aside"] = True
        elif stored and reply.get("store") == loaded:
            reply["store"] = stored  # a new text would look like a move to another tab
        return reply

    def handle(self, action: Mapping[str, Any]) -> Reply:
        """Answers `{"tap", "revision", "fields"}`. A stale or unknown tap changes nothing."""
        tap = action.get("tap", "")
        frames: list[Scene] = []
        if tap == RESTART:
            self.restart()
        elif action.get("revision") == self.revision and tap in taps(self.scene()):
            frames = self.act(Tap.read(tap, action.get("fields"))) or []
        else:
            return self._reply([]) | {"dropped": True}
        self.revision += 1
        return self._reply(frames)

    def tap(self, tap: str, **fields: str) -> Reply:
        """Handles a tap on the present scene."""
        return self.handle({"tap": tap, "revision": self.revision, "fields": fields})

    def _reply(self, frames: list[Scene]) -> Reply:
        reply: Reply = {"revision": self.revision, "frames": [*frames, self.scene()]}
        if (stored := self.stored()) is not None:
            reply["store"] = stored
        return reply

    def __repr__(self) -> str:
        scene = self.scene()
        return f"<{type(self).__name__} {self.language} {scene['name']}: {scene['say']}>"


@cache
def _concrete_class(activity_class: type[Activity]) -> type[Activity]:
    """Adds the widget base class where ipywidgets is installed. A browser does not have it."""
    try:
        from cardgames.display.jupyter.base import widget_class
    except ImportError:
        return activity_class
    return widget_class(activity_class)
