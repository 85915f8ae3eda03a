"""Gives each run what a restart of Python would: untouched libraries, and dice of its own."""

import random
import sys
from contextlib import suppress
from types import ModuleType
from typing import Any

from cardgames.rules import game

_GENERATOR = random.randint.__self__  # type: ignore[attr-defined]


class Libraries:
    """Undoes what cells have done to the modules that they import, and to their classes."""

    def __init__(self) -> None:
        self._attributes: dict[ModuleType | type, dict[str, object]] = {}
        self.load("cardgames")

    def load(self, name: str, *arguments: Any, **options: Any) -> ModuleType:
        """Stands in for `__import__`."""
        module = __import__(name, *arguments, **options)
        for each in (module, *vars(module).values()):
            if isinstance(each, ModuleType | type) and each not in self._attributes:
                self._attributes[each] = dict(vars(each))
        return module

    def restore(self) -> None:
        if decimal := sys.modules.get("decimal"):
            decimal.setcontext(decimal.Context())
        for owner, before in self._attributes.items():
            now = dict(vars(owner))
            for name in now.keys() | before.keys():
                with suppress(AttributeError, TypeError):  # Python's own doing, in a built-in class
                    if name in before and now.get(name, self) is not before[name]:
                        setattr(owner, name, before[name])
                    elif name not in before and not isinstance(now[name], ModuleType):
                        delattr(owner, name)


class Dice:
    """Seeds `random` and the deals: anew when the child runs a cell, as before when it is rerun.

    So a hand that was dealt at random stays the one on the screen.
    """

    def __init__(self) -> None:
        self.seeds: dict[int, int] = {}  # by the cell's place
        self._is_seeded = False  # by a cell, whose numbers the cells below must go on with
        game.DICE = random.Random()
        vars(random).update(seed=self._seed, setstate=self._set_state)

    def begin_run(self, place: int) -> None:
        self._is_seeded = False
        self.seeds.pop(place, None)

    def begin_cell(self, place: int) -> None:
        seed = self.seeds.setdefault(place, random.SystemRandom().getrandbits(64))
        game.DICE.seed(seed + 1)
        if not self._is_seeded:
            _GENERATOR.seed(seed)

    def _seed(self, a: Any = None, version: int = 2) -> None:
        self._is_seeded = True
        _GENERATOR.seed(game.DICE.random() if a is None else a, version)

    def _set_state(self, state: tuple[Any, ...]) -> None:
        self._is_seeded = True
        _GENERATOR.setstate(state)
