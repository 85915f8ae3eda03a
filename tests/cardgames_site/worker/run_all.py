"""Runs notebooks in IPython, each from the top with no variables. JSON comes in and goes out."""

import json
import math
import sys
from contextlib import redirect_stdout
from io import StringIO

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
shell.showtraceback = shell.showsyntaxerror = lambda *_, **__: None
shell.displayhook.write_output_prompt = shell.displayhook.write_format_data = lambda *_: None
AT_START = dict(shell.user_ns)


def run_all(cells):
    """Returns each cell's text, and whether it failed."""
    shell.user_ns.clear()
    shell.user_ns.update(AT_START)
    math.tau = 2 * math.pi
    results = []
    for cell in cells:
        with redirect_stdout(StringIO()) as printed:
            ran = shell.run_cell(cell)
        value = "" if ran.result is None else repr(ran.result)
        results.append([printed.getvalue() + value, not ran.success])
    return results


print(json.dumps([run_all(cells) for cells in json.load(sys.stdin)]))
