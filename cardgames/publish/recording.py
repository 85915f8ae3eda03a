"""Every state of a small activity, so that a browser can play it without Python.

`states[n]` maps each tap in state n to `[next state, frame, ...]`. Frames are indexes into
`nodes`, where a node's children are indexes too.
"""

from copy import deepcopy
from typing import Any

from cardgames.scenes.activity import RESTART, Activity
from cardgames.scenes.nodes import Node, taps

MOST_STATES = 20_000
_NODE_LISTS = ("top", "board", "buttons", "settings", "children")


def record(start: Activity) -> dict[str, Any]:
    nodes: list[Node] = []
    places: dict[str, int] = {}

    def intern(node: Node) -> int:
        flat = node | {
            part: [intern(child) for child in node[part]] for part in _NODE_LISTS if part in node
        }
        place = places.setdefault(repr(flat), len(nodes))
        if place == len(nodes):
            nodes.append(flat)
        return place

    found = [start]
    restarted = [0, intern(start.scene())]
    numbers = {start.state(): 0}
    states = []
    for activity in found:  # grows as new states are met
        edges = {RESTART: restarted}
        for tap in taps(activity.scene()):
            after = deepcopy(activity)
            frames = [*after.act(tap, {}), after.scene()]  # `tap` would draw the scene twice
            if (state := after.state()) is None or len(found) > MOST_STATES:
                raise ValueError(f"{start!r} has too many states to record.")
            number = numbers.setdefault(state, len(found))
            if number == len(found):
                found.append(after)
            edges[tap] = [number, *map(intern, frames)]
        states.append(edges)
    return {"nodes": nodes, "states": states}
