# mypy: allow-untyped-calls
"""The Jupyter host: an ipywidgets widget, through anywidget. All its views follow the activity."""

import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets  # type: ignore[import-untyped]
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from cardgames.display import art
from cardgames.display.jupyter.base import WidgetActivity
from cardgames.display.jupyter.still import still_html
from cardgames.language import catalogue, entry
from cardgames.scenes.nodes import nodes
from cardgames.scenes.types import Reply
from cardgames.tasks.lesson import Lesson
from cardgames.tasks.saving import share_offer

_BUNDLES = Path(__file__).parents[2] / "_vendor/bundles"
# A widget whose kernel is gone shows an English error, and only an output of its own can stand
# in for that. It takes the widget's place where no view is alive, in JupyterLab and its exports.
# A page that was opened before anywidget was installed cannot draw it, and is asked to reload.
_STAND_IN = """<style>
.jp-OutputArea:not(:has(.widget-container, .cardgames:not([data-scene=stopped]))) {
  & .cg-stand-in { display: block !important }
  &:has(.jupyter-widgets-error-widget, .lm-Widget > .still-scene) .cg-reload {
    display: block !important
  }
  & > :has(.cg-stand-in) + :not(:has(.cg-stand-in)) { display: none }
}
</style><div class="cg-stand-in" hidden style="display:none">
<h3 class="cg-reload" style="display:none">%s</h3>%s</div>"""


class ActivityWidget(anywidget.AnyWidget):
    _esm = (_BUNDLES / "jupyter.js").read_text("utf-8")
    _css = (_BUNDLES / "jupyter.css").read_text("utf-8")
    opening: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)
    stars = traitlets.Int(read_only=True)
    scores = traitlets.Tuple(read_only=True)

    def __init__(self, activity: WidgetActivity) -> None:
        self._activity, self._words = activity, catalogue("view", activity.language)
        self._sent_art: set[str] = set()
        self._has_stand_in = False
        super().__init__()
        self.on_msg(self._answer)
        self._set_opening()

    def close(self) -> None:
        """Also closes the layout, which ipywidgets would keep, and detaches from the activity."""
        if self.comm is not None:
            self._renew_stand_in("")
            self.layout.close()
            self._activity._widget = None
        super().close()

    def _set_opening(self) -> None:
        """Sets the scene that a new view begins with."""
        activity = self._activity
        self._sent_art.clear()
        first = self._with_art({"revision": activity.revision, "frames": [activity.scene()]})
        opening = {"language": activity.language, "words": self._words, **first}
        if isinstance(activity, Lesson) and activity.site:
            opening["share"] = [share_offer(activity), entry("sharing.code", activity.language)]
        self.opening = opening
        self._update_traits()

    def _with_art(self, reply: Reply) -> dict[str, Any]:
        """Returns the reply with the pictures that the views still lack."""
        used = {node["art"] for scene in reply["frames"] for node in nodes(scene) if "art" in node}
        new = {"pointer", "moon", *used} - self._sent_art
        self._sent_art |= new
        return {"reply": {**reply, "art": {name: art.data_url(name) for name in new}}}

    def _update_traits(self) -> None:
        self.set_trait("stars", self._activity.stars)
        self.set_trait("scores", self._activity.scores)

    def follow(self, reply: Reply) -> None:
        """Sends a reply to all views, whether a view or Python code tapped."""
        self.send(self._with_art(reply))
        self._update_traits()
        if self._has_stand_in and not reply["frames"][-1].get("auto"):
            self._renew_stand_in(_STAND_IN % (self._words["reload"], self.still()))

    def _answer(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if message["action"]["tap"] == "look":  # as a new view does
            self._sent_art.clear()
        try:
            if (reply := self._activity.handle(message["action"])).get("dropped"):
                self.send({"id": message["id"], **self._with_art(reply)})
        except Exception:
            # The view logs this and tells the child how to go on.
            self.send({"id": message["id"], "error": traceback.format_exc()})

    def still(self) -> str:
        return still_html(self._activity.scene(), self._activity.language)

    def show_stand_in(self) -> None:
        """Adds a hidden picture to the running cell's outputs. It follows the play."""
        # Colab saves the widgets themselves with the notebook.
        if hasattr(get_ipython(), "kernel") and "google.colab" not in sys.modules:
            html = _STAND_IN % (self._words["reload"], self.still())
            display({"text/html": html}, raw=True, display_id=self.model_id)
            self._has_stand_in = True

    def _renew_stand_in(self, html: str) -> None:
        if self._has_stand_in:
            display({"text/html": html}, raw=True, display_id=self.model_id, update=True)

    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Returns what Jupyter displays, and the metadata without which Colab shows nothing."""
        self._set_opening()
        self.show_stand_in()
        data, metadata = self._repr_mimebundle_() or ({}, {})
        return data | {"text/plain": repr(self._activity), "text/html": self.still()}, metadata


def _widgets_in(box: Any) -> Iterator[ActivityWidget]:
    for child in box.children:
        if isinstance(child, WidgetActivity):
            yield child.widget
        elif isinstance(child, ipywidgets.Box):
            yield from _widgets_in(child)


def _box_html(box: Any) -> str | None:
    """Gives a box the pictures and stand-ins of the activities in it."""
    for widget in (inside := [*_widgets_in(box)]):
        widget.show_stand_in()
    return "".join(widget.still() for widget in inside) or None


if (shell := get_ipython()) and shell.display_formatter:
    shell.display_formatter.formatters["text/html"].for_type(ipywidgets.Box, _box_html)
