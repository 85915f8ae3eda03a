"""The step within a turn, such as a chosen card, which a game's moves do not hold."""

from dataclasses import dataclass, replace
from typing import Any

from cardgames.rules.saving import field
from cardgames.scenes.taps import Tap

MOST_TAPS = 200


@dataclass(frozen=True)
class Bookmark:
    """Tell the last move again if the table had `just_moved`, then make these `taps` again.

    `just_moved` is None where nothing is known, as in a table that was stored without a step.
    """

    just_moved: bool | None = None
    taps: tuple[str, ...] = ()

    def after(self, tap: Tap, moves_gained: int) -> "Bookmark":
        if moves_gained:
            return Bookmark(just_moved=moves_gained > 0)
        # A hint is slow to work out, and the next tap takes it off the screen.
        earlier = [each for each in self.taps if each != "hint"]
        return replace(self, taps=(*earlier, str(tap))[:MOST_TAPS])

    def data(self) -> dict[str, Any]:
        step = {"just_moved": bool(self.just_moved), "taps": " ".join(self.taps)}
        return {"step": step} if self != Bookmark() else {}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Bookmark":
        if "step" not in data:
            return cls()
        step = field(data, "step", dict)
        taps = field(step, "taps", str).split()[:MOST_TAPS]
        return cls(field(step, "just_moved", bool), tuple(taps))
