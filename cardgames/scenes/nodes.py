"""The JSON that the view draws. docs/scenes.md lists every node, style and mark."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cardgames.cards import Card
from cardgames.language import Player, capitalised, entry, say

Node = dict[str, Any]
Scene = dict[str, Any]
Children = Iterable[Node | None]


def node(kind: str, **parts: Any) -> Node:
    """A node without its empty parts, which keeps recordings small."""
    if "children" in parts:
        parts["children"] = [child for child in parts["children"] if child]
    if "marks" in parts:
        parts["marks"] = [mark for mark in parts["marks"] if mark]
    return {"type": kind} | {name: part for name, part in parts.items() if part}


def card_art(card: Card, corners: str) -> str:
    """The picture's name. `corners` is the language whose corner letters it has."""
    rank = card.rank.code
    is_plain = entry("cards.corner", corners).get(rank, rank) == rank
    return card.code if is_plain else f"{card.code}-{corners}"


def card(face: Card, language: str, corners: str | None = None, **parts: Any) -> Node:
    art = card_art(face, corners or language)
    parts.setdefault("key", face.code)
    parts.setdefault("label", face.name(language))
    return node("card", code=face.code, art=art, **parts)


def back(key: str, **parts: Any) -> Node:
    """A card face down. Its key must say where it lies, never which card it is."""
    return node("card", key=key, art="back", **parts)


def pile(style: str, cards: Children, **parts: Any) -> Node:
    return node("pile", style=style, children=cards, **parts)


def group(style: str, children: Children, **parts: Any) -> Node:
    return node("group", style=style, children=children, **parts)


def text(words: str, style: str = "", **parts: Any) -> Node:
    return node("text", text=words, style=style, **parts)


def picture(art: str, **parts: Any) -> Node:
    return node("picture", art=art, **parts)


def button(label: str, tap: str, style: str = "", **parts: Any) -> Node:
    return node("button", label=label, tap=tap, style=style, **parts)


def link(label: str, page: str, style: str = "") -> Node:
    return node("link", label=label, page=page, style=style)


def seat(number: int, language: str, you: int | None = None, **parts: Any) -> Node:
    player = Player(number, you)
    name = capitalised(player.word(language))
    return node("seat", key=f"seat-{number}", art=player.animal, name=name, **parts)


def stars(earned: int, language: str) -> Node:
    label = say("view.stars", language, count=earned)
    pictures = [picture("star", marks=["won" if n < earned else "dim"]) for n in range(3)]
    return group("stars", pictures, label=label)


def steps(done: int, total: int, label: str) -> Node:
    return node("steps", done=done, total=total, label=label)


def table(
    head: Sequence[str | Node], rows: Sequence[Sequence[str | Node]], label: str, **parts: Any
) -> Node:
    def cells(row: Sequence[str | Node]) -> Node:
        return node("row", children=[text(c) if isinstance(c, str) else c for c in row])

    return node("table", children=[cells(row) for row in (head, *rows)], label=label, **parts)


def option(value: str, label: str, **parts: Any) -> Node:
    return node("option", value=value, label=label, **parts)


def choice(name: str, label: str, options: Children, value: str, **parts: Any) -> Node:
    return node("choice", name=name, label=label, children=options, value=value, **parts)


def check(name: str, label: str, value: bool, **parts: Any) -> Node:
    return node("check", name=name, label=label, value=value, **parts)


def field(name: str, label: str, value: str = "", **parts: Any) -> Node:
    return node("field", name=name, label=label, value=value, **parts)


def details(label: str, children: Children, **parts: Any) -> Node:
    return node("details", label=label, children=children, **parts)


def nodes(scene: Scene) -> Iterator[Node]:
    """Every node of a scene, or under a node."""
    for part in ("top", "board", "buttons", "settings", "children"):
        for child in scene.get(part, ()):
            yield child
            yield from nodes(child)


def taps(scene: Scene) -> list[str]:
    """All that can be tapped in a scene, and the tap that the view sends by itself."""
    found = [each.get("tap") for each in nodes(scene)] + [scene.get("auto")]
    return list(dict.fromkeys(tap for tap in found if tap))
