"""Explains why a cell does not compile: by the one edit that mends it, or else by what is so."""

import re

from cardgames.language import say
from cardgames_site.explainer.edits import certain, line_at
from cardgames_site.explainer.syntax.cell import CLOSERS, Cell, first_error
from cardgames_site.explainer.syntax.repairs import GAP, HEADER, SPLIT_NAME, repairs
from cardgames_site.explainer.words import sentence

# Each trial compiles the cell, so a longer one gets only what Python's message shows.
_LONGEST_TRIED = 3000
_SIGN = r"[<>=!]=|[<>=+/]|\b(?:and|or|in)\b"
# The sentence is that of the first pattern in Python's message, where that is sure of the cause,
_BY_MESSAGE = {
    "quote": "unterminated",
    "invisible": "non-printable character|null bytes",
    "unknown_sign": "invalid character '(?P<sign>.)'",
    "block_not_indented": r"expected an indented block.* line (?P<line>\d+)",
    "too_far_in": "unexpected indent",
    "uneven": "unindent does not match|inconsistent use of tabs",
    "return_outside": "'return' outside",
    "loop_word_outside": "'break' outside|'continue' not",
    "braces": "f-string",
    "keyword_last": "positional argument follows",
    "repeated": "keyword argument repeated|duplicate argument",
    "if_without_else": "expected 'else'",
    "assigned_to": "cannot assign to",
    "equals": "Maybe you meant '=='",
}
# or else in the statement. A pattern's groups fill the sentence.
_BY_CODE = {
    "command": r"^\s*(?:[!%]+\w|(?:pip3?|conda|python3?) +\w)",
    "two_signs": r"(?P<left>[<>=!]=|[<>=](?![=>])) *(?P<right>[<>]=?|==|\w+ (?:enn|än)\b)",
    "foreign_word": r"\b(?P<word>og|och|eller|hvis|ellers|annars|ikke|inte)\b",
    "nothing_before": r"\b(?:and|or|if|return) +(?P<sign>[<>]=?|[=!]=)",
    "else_with_test": r"^\s*else +[^\s:]",
    "def_form": r"^\s*def\b(?! +[^\W\d]\w* *\([\w, =]*\))",
    "for_form": r"^\s*for\b(?! +[\w, ]+ in )",
    "bad_name": r"^\s*(?P<name>\d\w+|class|def|for|from|if|in|is|pass) *=[^=]",
    "name_with_space": SPLIT_NAME,
    "nothing_after": rf"(?P<sign>{_SIGN}|[-.]|\b(?:not|if|elif|while)) *(?:$|:|\))",
    "colon": rf"{HEADER}[^:]*$",
    "comma_in_test": r"^\s*(?:if|elif|while) [^(\[]*,",
    "spare_colon": rf"(?!{HEADER})^.*: *$",
}


def explain(source: str, names: set[str]) -> tuple[int, str] | None:
    """Returns the line to mark and what to say, or None if the source compiles."""
    if not (error := first_error(source)):
        return None
    cell = Cell(source, error, names)
    if len(source) > _LONGEST_TRIED:
        return cell.line, _first_match(_BY_MESSAGE, error.msg) or say("errors.syntax")
    if not (edit := certain(repairs(cell), cell.is_mended_by)):
        return cell.line, _what_is_so(cell)
    line = line_at(source, edit.start)
    if edit.why == "indent":
        return line, sentence("indent" if edit.new else "no_indent", count=len(edit.new))
    why = sentence(edit.why, old=source[edit.start : edit.end], new=edit.new)
    return line, f"{why} {edit.advice(source)}"


def _what_is_so(cell: Cell) -> str:
    code = cell.code[cell.start : cell.end]
    if found := re.match(rf"\s*({_SIGN})", code):
        return sentence("starts_with_sign", sign=found[1])
    for opener, closer in CLOSERS.items():
        if (spare := code.count(opener) - code.count(closer)) and "unterm" not in cell.error.msg:
            many, few = (opener, closer) if spare > 0 else (closer, opener)
            return sentence("unpaired", many=many, few=few)
    if said := _first_match(_BY_MESSAGE, cell.error.msg) or _first_match(_BY_CODE, code):
        return said
    for gap in cell.find(GAP):
        left, right = (cell.source[slice(*gap.span(side))] for side in ("left", "right"))
        if not gap["left"][0] == gap["right"][0] == '"':  # Python joins two texts
            return sentence("gap", left=left, right=right)
    found = re.match(r"\s*(else|elif)\b.*: *$", code)
    if found and not first_error(f"if 1: pass\n{code.strip()} pass"):
        return sentence("else_alone", word=found[1])
    return say("errors.syntax")


def _first_match(patterns: dict[str, str], text: str) -> str:
    matches = ((key, re.search(pattern, text)) for key, pattern in patterns.items())
    return next((sentence(key, **found.groupdict()) for key, found in matches if found), "")
