"""What every activity shares: revisions, stale taps, and showing itself in a notebook."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import Any

from cardgames.cards import Card
from cardgames.language import resolve, say
from cardgames.language.speech import spoken
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children, Node, Scene

Fields = Mapping[str, str]
Reply = dict[str, Any]

# The way on after an error, so it is accepted in every scene.
RESTART = "restart"


class Activity(ABC):
    """A table, a lesson's tasks or the score pad. It keeps the language that it was made in."""

    def __init__(self, language: str | None = None) -> None:
        self.language = resolve(language)
        self.revision = 0

    @abstractmethod
    def scene(self) -> Scene:
        """What is on screen now. Calling it changes nothing."""

    @abstractmethod
    def act(self, tap: str, fields: Fields) -> list[Scene]:
        """Carry out one of the scene's taps. Return any frames to show before the new scene."""

    @abstractmethod
    def restart(self) -> None:
        """Go back to a state that is sure to work."""

    def state(self) -> Hashable | None:
        """All that decides future scenes, if the states are few enough to record; else None."""
        return None

    def stored(self) -> str | None:
        """The text to keep on the device; None while there is nothing to keep."""
        return None

    def load(self, stored: str) -> None:
        """Take up a stored text. If it is unusable, raise `ValueError` and change nothing."""
        raise NotImplementedError

    def follow_link(self, query: str) -> None:  # noqa: B027 (most activities have no links)
        """Take up the query part of the page's address."""

    def resume(self, stored: str | None = None, query: str = "") -> Reply:
        """Start from what the device kept. `set_aside` tells the host that it was unusable."""
        flags, before = {}, self.scene()
        if stored is not None:
            try:
                self.load(stored)
            except ValueError:
                flags["set_aside"] = True
        self.follow_link(query)
        if self.scene() != before:
            # Taps that were made on the page's first scene are stale now.
            self.revision += 1
        return self._reply([]) | flags

    def handle(self, action: Mapping[str, Any]) -> Reply:
        """Answer `{"tap", "revision", "fields"}`. A stale or unknown tap changes nothing."""
        tap = action.get("tap")
        frames: list[Scene] = []
        if tap == RESTART:
            self.restart()
        elif action.get("revision") == self.revision and tap in scenes.taps(self.scene()):
            frames = self.act(tap, action.get("fields") or {})
        else:
            return self._reply([]) | {"dropped": True}
        self.revision += 1
        return self._reply(frames)

    def tap(self, tap: str, **fields: str) -> Reply:
        """`handle` for a tap on the present scene."""
        return self.handle({"tap": tap, "revision": self.revision, "fields": fields})

    def _reply(self, frames: list[Scene]) -> Reply:
        reply: Reply = {"revision": self.revision, "frames": [*frames, self.scene()]}
        if (stored := self.stored()) is not None:
            reply["store"] = stored
        return reply

    def say(self, key: str, /, **values: object) -> str:
        return say(key, self.language, **values)

    def card(self, face: Card, **parts: Any) -> Node:
        return scenes.card(face, self.language, **parts)

    def frame(self, name: str, sentence: str, board: Children, **parts: Any) -> Scene:
        """A scene. `parts`: mood, top, buttons, settings, pause, auto, stars, celebrate."""
        parts["board"] = board
        for area in ("top", "board", "buttons", "settings"):
            parts[area] = [child for child in parts.get(area, ()) if child]
        if (speech := spoken(sentence, self.language)) != sentence:
            parts["speech"] = speech
        return scenes.node("scene", name=name, say=sentence, **parts)

    def __repr__(self) -> str:
        scene = self.scene()
        return f"<{type(self).__name__} {self.language} {scene['name']}: {scene['say']}>"

    def _repr_mimebundle_(self, **_: object) -> Any:
        from cardgames.display.widget import ActivityWidget

        return ActivityWidget(self).bundle()
