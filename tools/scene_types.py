"""Writes the view's types from Python's: `python tools/scene_types.py`. A test runs it too."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from cardgames.scenes import types

TARGET = Path(__file__).parents[1] / "cardgames/display/view/scene.js"
_RECORDS = {types.Node: "SceneNode", types.Scene: "Scene", types.Reply: "Reply"}
_CHOICES = {name: getattr(types, name) for name in ("Kind", "Style", "Mark", "Icon")}
_NAMES = {str: "string", int: "number", bool: "boolean", NoneType: "", **_RECORDS}


def spelt(hint: Any, *, named: bool = True) -> str:
    """Without None and False, which never reach the JSON."""
    origin, parts = get_origin(hint), get_args(hint)
    if named and (names := [name for name, choice in _CHOICES.items() if choice == hint]):
        return names[0]
    if origin is Literal:
        return " | ".join(json.dumps(part) for part in parts if part is not False)
    if origin in (Union, UnionType):
        return " | ".join(filter(None, map(spelt, parts)))
    if origin is Mapping:
        return f"Record<string, {spelt(parts[1])}>"
    if origin in (list, Sequence, Iterable):
        return f"Array<{spelt(parts[0])}>"
    return _NAMES[hint]


def source() -> str:
    lines = [f"@typedef {{{spelt(hint, named=False)}}} {name}" for name, hint in _CHOICES.items()]
    for record, name in _RECORDS.items():
        lines.append(f"@typedef {{object}} {name}")
        for part, hint in get_type_hints(record, vars(types)).items():
            is_required = part in record.__required_keys__  # type: ignore[attr-defined]
            lines.append(f"@property {{{spelt(hint)}}} {part if is_required else f'[{part}]'}")
    body = "".join(f" * {line}\n" for line in lines)
    origin = "// Written by tools/scene_types.py from scenes/types.py."
    return f"{origin}\n/**\n{body} */\n\nexport {{}};\n"


if __name__ == "__main__":
    TARGET.write_text(source(), "utf-8")
