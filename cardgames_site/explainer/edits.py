"""Changes to a cell's text, and the rule for when one is certain enough to be advised."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from cardgames_site.language import say

HIDDEN = "\x01"
_TEXT_OR_COMMENT = re.compile(
    r'''""".*?"""|\'\'\'.*?\'\'\'|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#[^\n]*''', re.DOTALL
)


class Edit(NamedTuple):
    """Puts `new` between two offsets. `why` is the key of a sentence that gives the reason."""

    start: int
    end: int
    new: str
    why: str = ""

    def applied(self, source: str) -> str:
        return source[: self.start] + self.new + source[self.end :]

    def advice(self, source: str) -> str:
        """Returns the sentence that shows the mended line, without its comment."""
        line = self.applied(source).split("\n")[line_at(source, self.start) - 1]
        return say("python.write_line", code=line[: len(masked(line).rstrip())].strip())


def certain(groups: Iterable[Iterable[Edit]], works: Callable[[Edit], bool]) -> Edit | None:
    """Returns the only edit that works in the first group where any does. Two mean doubt."""
    for group in groups:
        if working := [edit for edit in set(group) if works(edit)]:
            return working[0] if len(working) == 1 else None
    return None


def line_at(source: str, offset: int) -> int:
    return source.count("\n", 0, offset) + 1


def masked(source: str) -> str:
    """Returns the source at the same length, with comments blank and texts filled with HIDDEN."""

    def mask(found: re.Match[str]) -> str:
        length = len(found[0])
        return " " * length if found[0][0] == "#" else f'"{HIDDEN * (length - 2)}"'

    return _TEXT_OR_COMMENT.sub(mask, source)
