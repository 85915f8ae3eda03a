"""Watching bots play with open hands. Nothing moves until the child taps."""

from typing import Any

from cardgames.scenes.nodes import button, group
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Scene
from cardgames.tables.play_screen import STEP, PlayScreen


class WatchScreen:
    """`step` makes one move, `follow` goes on to the viewer's bot, and `finish` to the scores."""

    def __init__(self, playing: PlayScreen[Any, Any]) -> None:
        self.playing = playing

    def scene(self) -> Scene:
        scene = self._with_controls(self.playing.scene())
        scene.pop("auto", None)
        return scene

    def act(self, tap: Tap) -> list[Scene]:
        playing, skips = self.playing, tap.verb in ("follow", "finish")
        while True:
            is_followed = tap.verb == "follow" and playing.game.turn == playing.viewer
            frames = playing.act(Tap(STEP) if skips else tap)
            if not skips or is_followed or playing.failed_bot or playing.results():
                return [self._with_controls(frame) for frame in frames]

    def _with_controls(self, scene: Scene) -> Scene:
        playing, pen = self.playing, self.playing.pen
        if scene["name"] != playing.game.name or playing.failed_bot:
            return scene
        follow = pen.say("watch.follow", player=pen.player(playing.viewer))
        controls = [
            button(pen.say("watch.step"), STEP, key=STEP),
            button(follow, "follow", "primary", key="follow"),
            button(pen.say("watch.finish"), "finish", key="finish"),
        ]
        # Above the cards, they stay under the finger while the hands shrink.
        return scene | {"board": [group("row", controls), *scene["board"]]}
