"""Builds a scene's nodes, and puts taps and marks on those that a board has drawn."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Unpack, cast

from cardgames.scenes.taps import Tap
from cardgames.scenes.types import (
    ButtonStyle,
    Children,
    GroupStyle,
    Kind,
    Mark,
    Node,
    Parts,
    PileStyle,
    Scene,
    Style,
    TextStyle,
)

NODE_LISTS = ("top", "board", "buttons", "settings", "children")
# The cards, or keys of other nodes, that get each mark.
Marks = Mapping[Mark, Iterable[object]]


def tidy(parts: Mapping[str, Any]) -> Any:
    """Returns the properties of a node or scene without the empty ones, to keep JSON small."""
    lists = {name: [*filter(None, parts[name])] for name in (*NODE_LISTS, "marks") if name in parts}
    return {name: part for name, part in {**parts, **lists}.items() if part}


def node(kind: Kind, style: Style = "", /, **parts: Unpack[Parts]) -> Node:
    return cast(Node, tidy({"type": kind, "style": style, **parts}))


def back(key: str, /, **parts: Unpack[Parts]) -> Node:
    """Makes a face-down card. Its key must say where it lies, never which card it is."""
    return node("card", **parts | {"key": key, "art": "back"})


def pile(style: PileStyle, cards: Children, /, **parts: Unpack[Parts]) -> Node:
    return node("pile", style, **parts | {"children": cards})


def group(style: GroupStyle, children: Children, /, **parts: Unpack[Parts]) -> Node:
    return node("group", style, **parts | {"children": children})


def text(words: str, style: TextStyle = "", /, **parts: Unpack[Parts]) -> Node:
    return node("text", style, **parts | {"text": words})


def picture(art: str, /, **parts: Unpack[Parts]) -> Node:
    return node("picture", **parts | {"art": art})


def button(label: str, tap: str, style: ButtonStyle = "", /, **parts: Unpack[Parts]) -> Node:
    return node("button", style, **parts | {"label": label, "tap": tap})


def table(head: Sequence[str | Node], rows: Sequence[Sequence[str | Node]], label: str) -> Node:
    def cells(row: Sequence[str | Node]) -> Node:
        return node("row", children=[text(c) if isinstance(c, str) else c for c in row])

    return node("table", children=[cells(row) for row in (head, *rows)], label=label)


def nodes(within: Scene | Node | Children) -> Iterator[Node]:
    """Yields every node of a scene, under a node, or in a list."""
    if isinstance(within, dict):
        within = [child for part in NODE_LISTS for child in cast(Any, within).get(part, ())]
    for child in within:
        if child:
            yield child
            if "children" in child:
                yield from nodes(child["children"])


def taps(scene: Scene) -> list[str]:
    """Returns all taps that a scene offers, including the one that the view sends by itself."""
    found = [each.get("tap") for each in nodes(scene)] + [scene.get("auto")]
    return list(dict.fromkeys(tap for tap in found if tap))


def amend(within: Scene | Children, changes: Mapping[Any, Parts]) -> None:
    """Sets properties on nodes in place. `changes` maps a card or a node's key to them."""
    by_key = {str(key): parts for key, parts in changes.items()}
    for each in nodes(within):
        each.update(tidy(by_key.get(each.get("key", ""), {})))


def offer(within: Scene | Children, offered: Iterable[Tap]) -> None:
    """Makes nodes tappable, in place: each tap goes on the node whose key is `tap.key`."""
    by_key = {tap.key: str(tap) for tap in offered}
    for each in nodes(within):
        if tap := by_key.get(each.get("key", "")):
            each["tap"] = tap
            if each["type"] == "seat":  # as a button, it is named by all that is on it
                each.pop("label", None)


def mark(within: Scene | Children, marks: Marks) -> None:
    """Adds marks to nodes in place. `marks` maps a mark, such as "lit", to cards or keys."""
    keys = {name: set(map(str, marked)) for name, marked in marks.items()}
    for each in nodes(within):
        if own := [name for name in keys if each.get("key") in keys[name]]:
            each["marks"] = [*dict.fromkeys([*each.get("marks", ()), *own])]
