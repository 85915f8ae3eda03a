"""A page of live cells without a browser."""

import json
from contextlib import redirect_stdout

from cardgames_site.worker.cells.needs import Cell
from cardgames_site.worker.cells.notebook import Notebook
from cardgames_site.worker.cells.screen import Screen
from cardgames_site.worker.cells.workshop import answer


class Page:
    """Keeps what the worker tells, by the cells' places."""

    def __init__(self):
        self.shown, self.ending = {}, {}
        self.ran = []  # those that the latest run drew anew
        self._screen = Screen(lambda message: self._hear(json.loads(message)))
        self._notebook = Notebook(self._screen)

    def _hear(self, message):
        if "begins" in message:
            self.ran.append(message["begins"])
            self.shown[self.ran[-1]] = []
        elif "ends" in message:
            self.ending[self.ran[-1]] = message["ends"]
            self.shown[self.ran[-1]] += message["ends"]["outputs"]
        else:
            self.shown[self.ran[-1]].append(message)

    def ask(self, **request):
        with redirect_stdout(self._screen):
            return json.loads(answer(self._notebook, json.dumps(request)))

    def run(self, *cells, language="nb"):
        """Runs the last cell, and returns the place of the cell that failed."""
        self.ran = []
        cells = [cell if isinstance(cell, Cell) else Cell(cell) for cell in cells]
        return self.ask(run=[cell._asdict() for cell in cells], language=language)["failed"]

    def text(self, place):
        return "".join(each.get("printed") or each.get("text", "") for each in self.shown[place])
