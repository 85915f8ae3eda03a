"""Finds quotation marks and brackets that lack their partner."""

import re

from cardgames_site.explainer.broken import CLOSERS, Broken, Finding
from cardgames_site.explainer.wording import names_cards, sentence

_OPENERS = {closer: opener for opener, closer in CLOSERS.items()}


def braces(cell: Broken) -> Finding | None:
    for text in re.findall(r'\bf"([^"]*)"', cell.lines[cell.line - 1]):
        if text.count("{") != text.count("}") or "{}" in text:
            return Finding(cell.line, sentence("braces"))
    return None


def quotes(cell: Broken) -> Finding | None:
    if "unterminated" not in cell.error.msg:
        return None
    if "triple" in cell.error.msg:
        return Finding(cell.line, sentence("triple_quote"))
    start, end = cell.span_of(cell.line)
    line = cell.source[start:end]
    if line.rstrip(")").endswith(('\\"', "\\'")):
        return Finding(cell.line, sentence("backslash"))
    below = "".join(cell.lines[cell.line : cell.line + 1])
    if below.count('"') % 2 and cell.is_mended_by(cell.changed(end, end + 1, " ")):
        return Finding(cell.line, sentence("text_over_lines"))
    mark = '"' if '"' in line else "'"
    changes = [("mixed_quotes", line.replace("'", '"'))] if "'" in line and '"' in line else []
    changes.append(("apostrophe", re.sub(r"(?<!\w)'|'(?!\w)", '"', line)))
    single = re.sub(r'""(?=[^\s,):])|(?<=[^\s,(=])""', '"', line)
    changes.append(("spare_quote", single))
    if single == line:
        edges = {found.start() for found in re.finditer(r"\b|(?=[)\]:,])|(?<=\()|$", line)}
        added = [line[:edge] + mark + line[edge:] for edge in sorted(edges)]
        changes += [("quote", new) for new in sorted(added, key=lambda new: _oddness(new, mark))]
    for key, new in changes:
        if cell.is_helped_by(cell.changed(start, end, new)):
            code = re.sub(r"  #.*", "", new)
            return Finding(cell.line, f"{sentence(key)} {sentence('write_line', code=code)}")
    return Finding(cell.line, sentence("quote"))


def _oddness(line: str, mark: str) -> tuple[int, ...]:
    """Ranks the places for a missing mark: a text seldom holds code, and often names cards."""
    texts = line.split(mark)[1::2]
    code_signs = len(re.findall(r"[()\[\]=<>#]|\w\.\w|\b(?:and|or|in)\b", " ".join(texts)))
    unread = sum(not names_cards(text) for text in texts)
    code_signs += sum(text != text.strip() and names_cards(text) for text in texts)
    return code_signs, unread, -sum(len(text.rstrip(",")) for text in texts), sum(map(len, texts))


def block_in_braces(cell: Broken) -> Finding | None:
    found = re.search(r"(?m)^[ }]*(?=if|el|for|while|def).*(?<!\bin)(?<=[\w)\"]) *\{ *$", cell.code)
    return found and Finding(cell.line_at(found.start()), sentence("block_in_braces"))


def brackets(cell: Broken) -> Finding | None:
    # One bracket too many can make the next line look wrongly indented.
    suspect = cell.code if cell.is_about_indent else cell.code[slice(*cell.statement)]
    if _is_balanced(suspect) and not re.search("never closed|unmatched|not match", cell.error.msg):
        return None
    opened: list[int] = []
    for found in re.finditer(r"[()\[\]{}]", cell.code):
        sign = found[0]
        if sign in CLOSERS:
            opened.append(found.start())
        elif not opened:
            return _closed_too_often(cell, found.start())
        elif cell.code[opened[-1]] == _OPENERS[sign]:
            opened.pop()
        else:
            return _mismatched(cell, opened[-1], found.start())
    return _left_open(cell, opened[-1]) if opened else None


def _mismatched(cell: Broken, opened: int, closed: int) -> Finding:
    opener, sign, line = cell.code[opened], cell.code[closed], cell.line_at(closed)
    if cell.is_mended_by(cell.changed(closed, closed + 1, CLOSERS[opener])):
        return Finding(line, sentence("wrong_bracket", open=opener, old=sign, new=CLOSERS[opener]))
    if cell.code.count(sign) > cell.code.count(_OPENERS[sign]):
        return Finding(line, sentence("spare_bracket", open=_OPENERS[sign], close=sign))
    return _left_open(cell, opened)


def _is_balanced(code: str) -> bool:
    return all(code.count(opener) == code.count(closer) for opener, closer in CLOSERS.items())


def _closed_too_often(cell: Broken, offset: int) -> Finding:
    """In a call over several lines, an inner line may have closed what the last one should."""
    sign, line = cell.code[offset], cell.line_at(offset)
    for number in range(line - 1, 0, -1):
        code = cell.code[slice(*cell.span_of(number))]
        if not code.startswith(" ") or not re.match(r"\s*\w", code):
            break
        if code.count(sign) > code.count(_OPENERS[sign]):
            line = number
    return Finding(line, sentence("spare_bracket", open=_OPENERS[sign], close=sign))


def _left_open(cell: Broken, offset: int) -> Finding:
    """In a call over several lines, the last bracket may have closed an inner line's."""
    sign, line = cell.code[offset], cell.line_at(offset)
    if not cell.code[offset + 1 : cell.span_of(line)[1]].strip():
        for number in range(line + 1, len(cell.lines) + 1):
            code = cell.code[slice(*cell.span_of(number))].rstrip()
            if code.count(sign) > code.count(CLOSERS[sign]) and not code.endswith(sign):
                line = number
                break
    return Finding(line, sentence("open_bracket", open=sign, close=CLOSERS[sign]))
