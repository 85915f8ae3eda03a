"""An activity's scene as a still picture, for a notebook that is read with no kernel."""

from collections.abc import Iterator
from typing import Any

from cardgames.display.pictures import figure_html, styled
from cardgames.language import say
from cardgames.scenes.figures import Figure
from cardgames.scenes.nodes import text
from cardgames.scenes.types import Scene

_CONTROLS = {"choice", "check", "field", "details", "link", "share", "button"}


def still_html(scene: Scene, language: str) -> str:
    """Draws the scene's sentence and its board, with a caption that says how to play it."""
    nodes = [text(scene["say"], "heading"), *_to_look_at(scene.get("board", ()))]
    figure = figure_html(Figure(nodes, say("view.still", language)))
    return styled(f'<div class="still-scene" lang="{language}">{figure}</div>')


def _to_look_at(nodes: Any) -> Iterator[Any]:
    """Leaves out forms and buttons, which would not work. A tile is a part of the picture."""
    for node in nodes:
        is_tile = node.get("style") == "tile"
        if node["type"] == "row":  # a table's cells must keep their columns
            node = node | {"children": [cell | {"type": "text"} for cell in node["children"]]}
        if is_tile or not (node["type"] in _CONTROLS or "when" in node):
            words = node.get("badges") or [node.get("badge"), is_tile and node.get("label")]
            caption = node.get("caption") or ", ".join(filter(None, words))
            yield node | {"caption": caption, "children": [*_to_look_at(node.get("children", ()))]}
