"""Runs a cell and returns what it says is wrong. Pyodide runs this file too."""

import io
import linecache
import warnings
from contextlib import redirect_stdout

from cardgames import set_language
from cardgames_site.explainer import explain

FILE = "<test cell>"


def said(source, language="nb", variables=None):
    """Returns the line and the sentence of the cell's error, or None if it has none."""
    set_language(language)
    if variables is None:
        variables = {"__name__": "__main__", "display": print}
        exec("from cardgames import *", variables)
    linecache.cache[FILE] = (len(source), None, source.splitlines(keepends=True), FILE)
    try:
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            exec(compile(source, FILE, "exec"), variables)
    except Exception as error:
        explanation = explain(error, source, variables)
        return [explanation.line, explanation.text]
    return None
