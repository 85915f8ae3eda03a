"""Finds out why a cell does not compile.

Python's messages differ between versions, and often name the wrong cause. So likely changes are
tried on the code, and the first that makes it compile is the explanation.
"""

import re
from collections.abc import Callable

from cardgames.language import say
from cardgames_site.explainer import arguments, indentation, pairs, trials
from cardgames_site.explainer.broken import Broken, Finding, first_error
from cardgames_site.explainer.wording import sentence

__all__ = ["diagnose", "first_error"]

# The patterns take too long on more characters than this.
_LONGEST_STATEMENT = 4000
# Errors that no change of a few characters mends.
_BY_MESSAGE = {
    "return_outside": "'return' outside",
    "loop_word_outside": "'break' outside|'continue' not",
    "repeated": "keyword argument repeated|duplicate argument",
    "default_last": "non-default argument|parameter without a default",
    "try_alone": "expected 'except'",
    "global_first": "global declaration|is parameter and global",
    "import_inside": r"import \* only",
    "backslash": "unicode error|line continuation",
    "braces": "f-string",
    "assigned_to": "cannot assign to|illegal expression for augmented",
    "if_without_else": "expected 'else'",
}


def diagnose(source: str, error: SyntaxError) -> Finding:
    cell = Broken(source, error)
    rules: list[Callable[[Broken], Finding | None]] = [
        _not_python,
        trials.foreign_characters,
        pairs.braces,
        pairs.quotes,
        pairs.block_in_braces,
        pairs.brackets,
        _continues_line_above,
        indentation.misplaced_line,
        arguments.after_keyword,
        trials.small_change,
        _known_message,
        _else_without_if,
        trials.spare_sign,
    ]
    if len(cell.code[slice(*cell.statement)]) > _LONGEST_STATEMENT:
        rules = [pairs.brackets, _known_message]
    for rule in rules:
        if finding := rule(cell):
            return finding
    return Finding(cell.line, say("errors.syntax"))


def _not_python(cell: Broken) -> Finding | None:
    line = cell.lines[cell.line - 1].strip()
    if re.match(r"[!%]?(pip3?|conda) +\w|cardgames +(?!import)[\w-]|python3? +\w", line):
        return Finding(cell.line, sentence("command"))
    if re.match(r"%+[a-z]", line):
        return Finding(cell.line, sentence("magic"))
    return None


def _continues_line_above(cell: Broken) -> Finding | None:
    found = re.match(r"\s*(and\b|or\b|[<>]=?|[=!]=)(?!>)", cell.code[slice(*cell.statement)])
    if not found or cell.statement == cell.statements[0]:
        return None
    return Finding(cell.line, sentence("starts_with_operator", old=found[1]))


def _known_message(cell: Broken) -> Finding | None:
    for key, pattern in _BY_MESSAGE.items():
        if re.search(pattern, cell.error.msg):
            return Finding(cell.line, sentence(key))
    return None


def _else_without_if(cell: Broken) -> Finding | None:
    start, end = cell.statement
    found = re.match(r"(\s*)(else|elif)\b", cell.code[start:end])
    if found and not cell.is_helped_by(cell.changed(start, end, f"{found[1]}else:")):
        return Finding(cell.line, sentence("else_alone", word=found[2]))
    return None
