"""The Jupyter host: an ipywidgets widget, through anywidget."""

import traceback
from collections.abc import Collection
from typing import Any

import anywidget
import traitlets

from cardgames.display import art
from cardgames.display.bundle import bundles
from cardgames.language import catalogue
from cardgames.scenes.activity import Activity
from cardgames.scenes.nodes import nodes
from cardgames.scenes.types import Reply


def _with_art(reply: Reply, has: Collection[str] = ()) -> dict[str, Any]:
    """The reply with the pictures that the page still lacks."""
    used = {node["art"] for scene in reply["frames"] for node in nodes(scene) if "art" in node}
    return {**reply, "art": {name: art.data_url(name) for name in {"pointer", *used} - {*has}}}


class ActivityWidget(anywidget.AnyWidget):
    _esm = bundles("jupyter")["jupyter.js"].decode()
    _css = bundles("jupyter")["jupyter.css"].decode()
    opening: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)

    def __init__(self, activity: Activity) -> None:
        language = activity.language
        reply = _with_art({"revision": activity.revision, "frames": [activity.scene()]})
        words = catalogue("view", language)
        super().__init__(opening={"language": language, "words": words, "reply": reply})
        self._activity = activity
        self.on_msg(self._answer)

    def _answer(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        try:
            reply = _with_art(self._activity.handle(message["action"]), message["has"])
        except Exception:
            # The view logs this and tells the child how to go on.
            self.send({"id": message["id"], "error": traceback.format_exc()})
        else:
            self.send({"id": message["id"], "reply": reply})

    def bundle(self) -> Any:
        """What Jupyter displays. Its plain text is the activity's, which nbval can compare."""
        data, metadata = self._repr_mimebundle_() or ({}, {})
        return data | {"text/plain": repr(self._activity)}, metadata
