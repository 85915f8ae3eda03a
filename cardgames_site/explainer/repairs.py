"""Lists the small changes that may make a statement compile, with the likeliest first."""

import builtins
import keyword
import re
from collections.abc import Iterator
from inspect import signature
from itertools import pairwise
from typing import NamedTuple

import cardgames
from cardgames import tasks
from cardgames_site.explainer.broken import HIDDEN, Broken
from cardgames_site.explainer.patterns import CHANGES, KEYWORD, NAME, PROBES, SIGNS
from cardgames_site.explainer.wording import names_cards, nearest

# Between the end of one value and the start of the next.
_GAP = re.compile(rf'(?<=[\w)\]}}"])\s+(?=[\w"])|(?<=[)\]}}"])(?=\w)|(?<=[\w)\]])(?="{HIDDEN})')
_PROSE = rf"(?<![\w.])(?!(?:{KEYWORD})\b){NAME},?(?: [\w,]+)+[.!?]?|\w+[!?]"
_VALUE = rf'[\w.]+|"{HIDDEN}*"'
_MEMBERS = {
    name
    for kind in (cardgames.Card, cardgames.Ask, cardgames.HeartsView, cardgames.Asked)
    for name in (*dir(kind), "append", "check")
}
_FUNCTIONS = {
    name
    for module in (builtins, cardgames, tasks)
    for name, value in vars(module).items()
    if callable(value)
}
_METHODS = {"append", "check", "count", "remove"}
_LISTS = {"hand", "legal_moves", "trick"}
_KEYWORD_ARGUMENTS = {
    *("ask", "praise", "done", "trick", "than", "fox", "goal", "leader", "yours", "deal"),
    *("seed", "deals", "rules", "key", "people", "points_open"),
    *signature(cardgames.GoFishRules).parameters,
}


class Repair(NamedTuple):
    """`key` names its sentence. The mended line is shown if it is what she meant to write."""

    cell: Broken
    key: str
    start: int
    end: int
    new: str
    is_shown: bool = True
    values: dict[str, str] | None = None

    @property
    def old(self) -> str:
        return self.cell.source[self.start : self.end]

    @property
    def result(self) -> str:
        return self.cell.changed(self.start, self.end, self.new)


def repairs(cell: Broken) -> Iterator[Repair]:
    yield from _unquoted_cards(cell)
    for new, pattern in SIGNS.items():
        for found in _matches(cell, pattern):
            yield Repair(cell, "sign", *found.span(), new)
    yield from _misspelt_keywords(cell)
    for table, is_shown in ((CHANGES, True), (PROBES, False)):
        for key, pattern, new in table:
            for found in _matches(cell, pattern):
                groups = {name: cell.source[slice(*found.span(name))] for name in found.groupdict()}
                if _fits(cell, key, found):
                    yield Repair(cell, key, *found.span("old"), new.format(**groups), is_shown)
    gaps = [gap.span() for gap in _GAP.finditer(cell.code, *cell.statement)]
    gaps = [gap for gap in gaps if _is_between_values(cell, *gap)]
    for gap in gaps:
        yield from _likely_fillings(cell, *gap)
    yield from _prose(cell)
    for gap in gaps:
        yield from _any_fillings(cell, *gap)
    yield from _all_commas(cell)


def _matches(cell: Broken, pattern: str) -> Iterator[re.Match[str]]:
    return re.compile(pattern, re.MULTILINE).finditer(cell.code, *cell.statement)


def _is_inside_brackets(before: str) -> bool:
    return len(re.findall(r"[(\[{]", before)) > len(re.findall(r"[)\]}]", before))


def _fits(cell: Broken, key: str, found: re.Match[str]) -> bool:
    """Rules out repairs that compile and are not what she meant."""
    if key == "missing_for":
        return found["a"] not in re.findall(r"\w+", cell.code[: found.start()])
    if key != "equals":
        return True
    before = cell.code[cell.statement[0] : found.start()]
    if re.search(r"(\w\(|,)\s*\w+ *$", before):
        return False  # a keyword argument
    is_in_a_test = re.search(r"=|\b(if|elif|while|return|assert)\b", before)
    return bool(is_in_a_test) or _is_inside_brackets(before)


def _unquoted_cards(cell: Broken) -> Iterator[Repair]:
    for found in _matches(cell, rf'"{HIDDEN}+" ?\w+|\w+ ?"{HIDDEN}+"'):
        text = " ".join(re.findall(r"[^\s\"']+", cell.source[slice(*found.span())]))
        if names_cards(text):
            yield Repair(cell, "beside_quotes", *found.span(), f'"{text}"')
    inside_brackets = r"(?<=\()(?=([^()\"=\n]+)(?:\)|, *\w+=))"
    one_name = r"(?<![\w.])(?=([♣♦♥♠]\w*|\w+ \w+|\d+[A-Za-z]))"
    for pattern in (inside_brackets, one_name):
        for found in _matches(cell, pattern):
            if names_cards(found[1]) and not found[1].isdecimal():
                yield Repair(cell, "unquoted", *found.span(1), f'"{found[1]}"')


def _misspelt_keywords(cell: Broken) -> Iterator[Repair]:
    for found in _matches(cell, rf"(?<![\w.]){NAME}"):
        if not keyword.iskeyword(word := found[0]):
            shuffled = (each for each in keyword.kwlist if sorted(each) == sorted(word.lower()))
            if meant := next(shuffled, "") or nearest(word, keyword.kwlist, 0.66):
                is_first = not cell.code[cell.statement[0] : found.start()].strip()
                if is_first or meant in ("and", "or", "not", "in", "import", "if", "else"):
                    yield Repair(cell, "sign", *found.span(), meant)


def _prose(cell: Broken) -> Iterator[Repair]:
    """Yields quotation marks or a `#` for words in a row that are no names in the cell."""
    for found in _matches(cell, _PROSE):
        words = re.findall(NAME, found[0])
        elsewhere = set(re.findall(r"\w+", cell.code[: found.start()] + cell.code[found.end() :]))
        before, after = _around(cell, *found.span())
        if (elsewhere | _FUNCTIONS | _MEMBERS).intersection(words[:2]) or after.startswith("("):
            continue
        if before.rstrip().endswith(("(", "=", ",", "return")):
            yield Repair(cell, "unquoted", *found.span(), f'"{found[0]}"')
        elif not after.strip():
            yield Repair(cell, "comment", *found.span(), f"# {found[0]}", is_shown=False)


def _around(cell: Broken, start: int, end: int) -> tuple[str, str]:
    return cell.code[cell.statement[0] : start], cell.code[end : cell.statement[1]]


def _words_at(before: str, after: str) -> tuple[str, str]:
    return re.split(r"\W", before)[-1], re.split(r"\W", after)[0]


def _is_between_values(cell: Broken, start: int, end: int) -> bool:
    left, right = _words_at(*_around(cell, start, end))
    is_a_prefix = left in ("f", "r") and start == end
    keywords = {left, right} & (set(keyword.kwlist) - {"True", "False", "None"})
    return not is_a_prefix and not keywords


def _likely_fillings(cell: Broken, start: int, end: int) -> Iterator[Repair]:
    """Yields what the words on each side of a gap show to be missing."""
    before, after = _around(cell, start, end)
    left, right = _words_at(before, after)
    if "\n" in cell.code[start:end]:
        return
    if left and right:
        joined = f"{left}_{right}"
        is_new = re.fullmatch(r"\s*(def )?\w+", before) and re.match(r"\w+ *(=[^=]|\(.*:)", after)
        if is_new or joined in _MEMBERS | _FUNCTIONS or joined in cell.code:
            yield Repair(cell, "name_with_space", start, end, "_")
        if left + right in _FUNCTIONS:
            yield Repair(cell, "name_with_space", start, end, "")
    if left in _LISTS and right.isdecimal():
        yield Repair(cell, "square_brackets", start, end + len(right), f"[{right}]")
    if left.isidentifier() and right in _MEMBERS and not re.match(r"\w+ *=[^=]", after):
        yield Repair(cell, "dot", start, end, ".")
    is_member = before.removesuffix(left).endswith(".")
    if left in (_METHODS if is_member else _FUNCTIONS) and not left.endswith("_bot"):
        rest = cell.source[end : end + len(after.partition("\n")[0].rstrip(" :,"))]
        name = {"name": left}
        yield Repair(cell, "call_brackets", start, end + len(rest), f"({rest})", values=name)
    if re.search(r"[<>]|[=!]=", before) and re.search(r"[<>]|[=!]=", after):
        yield Repair(cell, "two_tests", start, end, " and ")
    if left in _KEYWORD_ARGUMENTS and not is_member and _is_inside_brackets(before):
        yield Repair(cell, "keyword_equals", start, end, "=")
    if start == end and before.endswith('"') and (inner := re.match(r'[^"()\n]+"', after)):
        yield Repair(cell, "quote_inside", start - 1, end + inner.end(), "", is_shown=False)


def _any_fillings(cell: Broken, start: int, end: int) -> Iterator[Repair]:
    before, after = _around(cell, start, end)
    if _is_inside_brackets(before):
        yield Repair(cell, "comma", start, start, ",")
    if re.fullmatch(r"\s*\w+", before):
        yield Repair(cell, "assignment", start, end, " = ")
    left, right = re.search(rf"({_VALUE}|.)$", before), re.match(_VALUE, after)
    if left and right:
        sides = {
            "left": cell.source[start - len(left[0]) : start],
            "right": cell.source[end : end + len(right[0])],
        }
        yield Repair(cell, "gap", start, end, " + ", is_shown=False, values=sides)


def _all_commas(cell: Broken) -> Iterator[Repair]:
    """Yields a comma after each line of a list of tasks."""
    ends = [found.end() for found in _matches(cell, r"\)(?= *\n\s*\w)")]
    if len(ends) > 1:
        end = cell.statement[1]
        new = "".join(f",{cell.source[a:b]}" for a, b in pairwise([*ends, end]))
        yield Repair(cell, "commas", ends[0], end, new)
