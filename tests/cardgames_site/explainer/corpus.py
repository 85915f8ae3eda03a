"""Beginners' errors, with what they must be told.

corpus.jsonl is model-written and model-labelled. Each row has a `cell`, the `line` to mark, the
keys of the sentences that it `says`, and the line to `write`, where there is advice.
"""

import json
import re
from functools import cache
from pathlib import Path

from cardgames_site.language import catalogue
from tests.sentences import PLACEHOLDER


@cache
def rows():
    lines = Path(__file__).with_name("corpus.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


@cache
def patterns(language):
    """Maps each key to a regular expression for its sentence."""
    return {
        f"{topic}.{key}": re.compile(_pattern(text))
        for topic in ("errors", "python")
        for key, text in catalogue(topic, language).items()
        if isinstance(text, str) and key not in ("at_line", "is_a", "holds")
    }


def _pattern(text):
    parts = PLACEHOLDER.split(text)
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = [f"(?P<{name}>[^`]+|`.+`)" for name in parts[1::2]]
    return "".join(parts)


def keys_in(text, language="nb"):
    return sorted(key for key, pattern in patterns(language).items() if pattern.search(text))


def followed(cell, line, text, language="nb"):
    """Returns the cell after the advice is followed to the letter, or None if there is none."""
    lines = cell.split("\n")
    old = lines[line - 1]
    found = {key: pattern.search(text) for key, pattern in patterns(language).items()}
    if advice := found["python.write_line"]:
        lines[line - 1] = old.removesuffix(old.lstrip()) + advice["code"]
    elif advice := found["python.indent"]:
        lines[line - 1] = " " * int(advice["count"]) + old.lstrip()
    elif found["python.no_indent"]:
        lines[line - 1] = old.lstrip()
    elif advice := found["python.needs_import"]:
        return "\n".join([advice["code"], *lines])
    else:
        return None
    return "\n".join(lines)
