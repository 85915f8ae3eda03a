"""Adds the guards to a cell."""

import ast
import builtins
import linecache
import warnings

from cardgames_site.worker.errors import guards


def install() -> None:
    """Provides the helpers that `parse` relies on."""
    vars(builtins).update(guards.HELPERS)
    # Each of these is harmless, or comes back as an error that has a sentence.
    warnings.simplefilter("ignore", SyntaxWarning)


def parse(source: str, filename: str) -> ast.Module:
    """Parses a cell that is about to run, and adds the guards."""
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    return guards.add(ast.parse(source, filename), filename)
