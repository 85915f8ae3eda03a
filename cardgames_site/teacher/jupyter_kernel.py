# mypy: allow-untyped-calls
"""The kernel of `cardgames notebooks`: IPython, with the site's sentence above each traceback."""

import re
from pathlib import Path
from typing import Any

from ipykernel.displayhook import ZMQShellDisplayHook
from ipykernel.ipkernel import IPythonKernel
from ipykernel.zmqshell import ZMQInteractiveShell
from traitlets import Type

from cardgames.guard import guard_ipython
from cardgames.language import LANGUAGES, PlainError, set_language
from cardgames_site.explainer import explain, explained
from cardgames_site.language import say


class DisplayHook(ZMQShellDisplayHook):
    def compute_format_data(self, result: object) -> Any:
        return super().compute_format_data(explained(result))


class Shell(ZMQInteractiveShell):
    displayhook_class = Type(DisplayHook)
    _cell = ""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        guard_ipython(self)
        # A cell that does not compile never gets to its own `set_language`.
        for folder in Path.cwd().parts[-2:]:
            if folder in LANGUAGES:
                set_language(folder)

    def transform_cell(self, raw_cell: str) -> str:
        self._cell = raw_cell  # in case IPython cannot read it either
        self._cell = super().transform_cell(raw_cell)
        return self._cell

    def _showtraceback(self, etype: type, evalue: BaseException, stb: list[str]) -> None:
        said = explain(evalue, self._cell, self.user_ns)
        if isinstance(evalue, SyntaxError):
            stb = [_coloured(say("python.at_line", line=said.line, why=said.text)), "", *stb]
        elif isinstance(evalue, PlainError):
            stb = [_coloured(said.text)]
        elif isinstance(evalue, Exception):
            stb = [_coloured(said.text), "", *stb]
        super()._showtraceback(etype, evalue, stb)


class Kernel(IPythonKernel):
    shell_class = Type(Shell)


def _coloured(sentence: str) -> str:
    """A traceback has no markup but a terminal's colours, so code becomes bold and blue."""
    return re.sub(r"`([^`]*)`", "\x1b[1;34m\\1\x1b[0m", sentence)
