"""The JSON that the view draws. docs/scenes.md explains it; the view's types are made from it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, Required, TypedDict

Kind = Literal[
    "card", "pile", "group", "seat", "text", "picture", "arrow", "button", "link", "share",
    "steps", "table", "row", "choice", "option", "check", "field", "details",
]  # fmt: skip
PileStyle = Literal["row", "hand", "fan", "heap", "ladder"]
GroupStyle = Literal[
    "row", "column", "panel", "seats", "lines", "middle", "compass", "trick", "stars", "deck",
    "topics",
]  # fmt: skip
TextStyle = Literal["", "heading", "big", "note", "chip", "card"]
ButtonStyle = Literal["", "primary", "tile", "icon"]
Style = PileStyle | GroupStyle | TextStyle | ButtonStyle | Literal["symbol", "list"]
Size = Literal["", "tiny", "small", "large"]
Area = Literal["south", "west", "north", "east", "centre"]
Mark = Literal[
    "lit", "dim", "raised", "right", "wrong", "pointer", "turn", "taker", "closed", "set", "won"
]
Icon = Literal[
    "undo", "hint", "next", "back", "again", "play", "edit", "close", "tick", "crown", "speaker",
    "settings", "full", "link",
]  # fmt: skip
Mood = Literal["", "good", "oops"]
# What `condition and part` gives when the condition fails. It is left out of the JSON.
No = Literal[False] | None


class Parts(TypedDict, total=False):
    key: str
    origin: str
    tap: str | No
    anytime: bool
    drags: bool
    size: Size
    area: Area
    marks: Sequence[Mark | No]
    when: Mapping[str, Sequence[str]] | No
    children: "Children"
    label: str | No
    text: str
    caption: str | No
    help: str
    code: str
    art: str
    icon: Icon
    badge: str | No
    badges: Sequence[str]
    bubble: str | No
    name: str
    value: str | bool
    numeric: bool
    open: bool
    page: str | No
    direction: str
    slots: int
    done: int
    total: int


class Node(Parts, total=False):
    type: Required[Kind]
    style: Style


Children = Iterable[Node | No]


class SceneParts(TypedDict, total=False):
    speech: str
    private: bool
    mood: Mood
    top: Children
    board: Children
    buttons: Children
    settings: Children
    pause: int
    auto: str
    sound: Literal["set"] | No
    celebrate: bool
    stars: int
    topic: str
    passed: str | No
    beaten: str
    unaided: bool


class Scene(SceneParts):
    name: str
    say: str


class Reply(TypedDict, total=False):
    revision: Required[int]
    frames: Required[list[Scene]]
    store: str
    dropped: bool
    set_aside: bool
