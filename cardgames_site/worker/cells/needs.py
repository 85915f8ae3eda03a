"""Which cells above must run first, for a cell to give what Restart and Run All would give.

The page is read once from the top, noting which cells may have had a hand in each name's value.
A cell's `opening` always runs, so that using an imported name does not need the whole cell.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardgames_site.worker.cells.names import ANY_NAME, DICE, LIBRARY, Names, statements


class Cell(NamedTuple):
    code: str
    raises: bool = False  # on purpose, so the cells below go on


class Needs(NamedTuple):
    cells: set[int]  # the places of all the cells above that must run
    used: set[int]  # those whose names it uses. The others may have changed a value


@dataclass(eq=False)
class _Value:
    """All the objects that may hold one another, and so may be changed through one another."""

    cells: set[int]  # that may have made or changed them
    made_by: set[Names]  # the statements whose functions they may hold
    is_fixed: bool


def needs(cells: Sequence[Cell]) -> list[Needs]:
    """Returns what each cell needs."""
    page = _Page()
    for cell in cells:
        page.add(cell)
    return page.needs


class _Page:
    def __init__(self) -> None:
        self.needs: list[Needs] = []
        self._values: dict[str, set[_Value]] = {}  # a name may have several, as after an `if`
        self._binders: dict[str, set[int]] = {}
        self._always: set[int] = set()

    def add(self, cell: Cell) -> None:
        place, needed, used = len(self.needs), set(self._always), set[int]()
        for statement in statements(cell.code):
            read, reached = self._follow(statement)
            needed.update(*(value.cells for value in reached))
            used.update(*(self._binders.get(name, ()) for name in read))
            self._run(statement, place, read, reached, may_fail=cell.raises)
        if ANY_NAME in self._values:
            needed = set(range(place))
        needed, used = needed - {place}, used - {place}
        needed = needed.union(used, *(self.needs[each].cells for each in needed | used))
        self.needs.append(Needs(needed, used.union(*(self.needs[each].used for each in used))))

    def _follow(self, statement: Names) -> tuple[set[str], set[_Value]]:
        """Returns the names that a statement may read, also through calls, and their values."""
        read, reached = set[str](), set[_Value]()
        more = statement.reads | (set() if statement.is_fixed else statement.later_reads & {DICE})
        while more:
            read |= more
            reached.update(*(self._values.get(name, ()) for name in more))
            more = {n for value in reached for s in value.made_by for n in s.later_reads} - read
        return read, reached

    def _run(
        self, statement: Names, place: int, read: set[str], reached: set[_Value], may_fail: bool
    ) -> None:
        own = set() if statement.is_opening else {place}
        made = _Value(set(own), {statement}, statement.is_fixed)
        binds = set(statement.binds)
        if not (statement.is_fixed or statement.is_opening):
            made.made_by.update(*(value.made_by for value in reached))
            binds.update(*(each.later_binds for each in made.made_by))
            if LIBRARY in binds:  # it may have hung a list on a function or a module
                binds |= read & self._values.keys()
            self._merge({value for value in reached if not value.is_fixed}, made)
        if LIBRARY in binds:
            self._always |= own
        for name in binds:
            if name in statement.replaces and not may_fail:
                self._values[name], self._binders[name] = set(), set()
            self._values.setdefault(name, set()).add(made)
            if name in statement.binds:
                self._binders.setdefault(name, set()).update(own)

    def _merge(self, old: set[_Value], new: _Value) -> None:
        new.cells.update(*(value.cells for value in old))
        for values in self._values.values():
            if values & old:
                values -= old
                values.add(new)
