"""Answers the requests of a page with live cells, in the browser's worker."""

import builtins
import json
import sys
import warnings
from collections.abc import Callable
from types import SimpleNamespace

from cardgames.display.pictures import PICTURE_URL
from cardgames_site.worker import activities as live
from cardgames_site.worker.cells.completions import completions
from cardgames_site.worker.cells.needs import Cell
from cardgames_site.worker.cells.notebook import Notebook, bases
from cardgames_site.worker.cells.screen import Screen


def answer(notebook: Notebook, message: str) -> str:
    match json.loads(message):
        case {"bases": cells}:
            return json.dumps(bases([Cell(**cell) for cell in cells]))
        case {"names": cells}:
            return json.dumps(completions(cells))
        case {"run": cells, "language": language}:
            page = [Cell(**cell) for cell in cells]
            failed = notebook.run(page, language)
            reply = {"failed": failed, "basis": bases(page)[-1], "spent": notebook.is_spent}
            return json.dumps(reply)
    return live.answer(message)


def install(send: Callable[[str], object], art_folder: str) -> Callable[[str], str]:
    """Sends all output to the page, and returns the function that answers the page's requests."""
    sys.stdout = sys.stderr = screen = Screen(send)
    vars(builtins)["display"] = screen.display
    sys.modules["IPython.display"] = SimpleNamespace(display=screen.display)  # type: ignore[assignment]
    PICTURE_URL.set(lambda name: f"{art_folder}{name}.svg")
    # Each of these is harmless, or comes back as an error that has a sentence.
    warnings.simplefilter("ignore", SyntaxWarning)
    notebook = Notebook(screen)
    return lambda message: answer(notebook, message)
