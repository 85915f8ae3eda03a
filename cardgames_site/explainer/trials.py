"""Tries repairs on a statement, and explains the first that makes Python get past it."""

import re
from itertools import islice

from cardgames_site.explainer.broken import HIDDEN, Broken, Finding, masked
from cardgames_site.explainer.repairs import Repair, repairs
from cardgames_site.explainer.wording import sentence

_CURLY = "“”„«»‘’´`"
_INVISIBLE = "\0\xa0\xad\u2009\u200b\u200c\u200d\u202f\u2060\ufeff"
# These are right wherever they fit, so they may be tried together with another.
_SAFE = ("sign", "colon", "equals", "block_sign")
_MOST_CHAINS = 20


def foreign_characters(cell: Broken) -> Finding | None:
    start, end = cell.span_of(cell.line)
    code, line = cell.code[start:end], cell.source[start:end]
    if re.search(f"[{_INVISIBLE}]", code):
        return Finding(cell.line, sentence("invisible"))
    if not re.search(f"[{_CURLY}]", code):
        return None
    straight = "".join('"' if sign in _CURLY else old for sign, old in zip(code, line, strict=True))
    if not cell.is_helped_by(cell.changed(start, end, straight)):
        return Finding(cell.line, sentence("curly"))
    return Finding(cell.line, f"{sentence('curly')} {_write(straight)}")


def small_change(cell: Broken) -> Finding | None:
    """Tries each repair alone, and then the safe ones together with one or two more."""
    single = list(repairs(cell))
    for is_good in (cell.is_mended_by, cell.is_helped_by):
        for repair in single:
            if is_good(repair.result):
                return _finding([repair])
    chains = [[repair] for repair in single if repair.key in _SAFE]
    for chain in islice(chains, _MOST_CHAINS):  # it grows on the way
        for repair in repairs(Broken(chain[-1].result, cell.error)):
            if repair.key != "unquoted" and cell.is_helped_by(repair.result):
                return _finding([*chain, repair])
            if repair.key in _SAFE and len(chain) < 2:
                chains.append([*chain, repair])
    return None


def spare_sign(cell: Broken) -> Finding | None:
    for found in re.compile(rf"[^\w\s\"{HIDDEN}()\[\]{{}}]").finditer(cell.code, *cell.statement):
        if cell.is_mended_by(cell.changed(*found.span(), "")):
            return Finding(cell.line_at(found.start()), sentence("spare_sign", old=found[0]))
    return None


def _finding(made: list[Repair]) -> Finding:
    sentences = [sentence(it.key, old=it.old, new=it.new, **it.values or {}) for it in made]
    line = made[0].cell.line_at(made[0].start)
    if all(repair.is_shown for repair in made):
        sentences.append(_write(made[-1].result.split("\n")[line - 1]))
    return Finding(line, " ".join(dict.fromkeys(sentences)))


def _write(line: str) -> str:
    return sentence("write_line", code=line[: len(masked(line).rstrip())] or line)
