"""Lists the edits that may make a statement compile. None of them drops a name or a value."""

import keyword
import re
import unicodedata
from collections.abc import Iterable, Iterator

from cardgames_site.explainer.edits import HIDDEN, Edit
from cardgames_site.explainer.syntax.cell import CLOSERS, Cell
from cardgames_site.explainer.words import MEMBERS, names_cards, spellings

_NO_KEYWORD = rf"(?!(?:{'|'.join(filter(str.islower, keyword.kwlist))})\b)"
_NAME = rf"{_NO_KEYWORD}[^\W\d]\w*"
_VALUE = rf'{_NO_KEYWORD}(?:\w+\b|"{HIDDEN}*")'
# Two values with nothing between them.
GAP = rf'(?P<left>(?<![\w"])(?![fr]"){_VALUE}|[)\]])(?P<gap>\s*)(?=(?P<right>{_VALUE}))'
SPLIT_NAME = rf"^\s*(?:def )?{_NAME}(?P<gap>[- ])(?P<last>\w+) *(?:=[^=]|\(.*: *$)"
HEADER = r"^\s*(?:if|elif|else|for|while|def|class)\b"
# What Python writes, for what other languages and schoolbooks do.
_SIGNS = {
    "==": r"===|= =|\b(?:er lik|är lika med|er|är)\b",
    "!=": r"!==|=!|<>|≠",
    ">=": r"=>|≥|> =",
    "<=": r"=<|≤|< =",
    ">": r"\bis >|\b(?:er |är )?(?:høyere enn|større enn|högre än|större än)\b",
    "<": r"\bis <|\b(?:er |är )?(?:lavere enn|mindre enn|lägre än|mindre än)\b",
    " += 1": r"\+\+(?= *$)",
    "-": r"[–—−]|\bminus\b",
    "*": r"[×·]|(?<=[\w)] )x(?= \w)",
    "and": r"&&|\bog\b|\boch\b",
    " and": r"[,:] (?:and|og|och)\b",
    "or": r"\|\||\beller\b",
    "not ": r"!(?=\w)|\b(?:ikke|inte) ",
    "in": r"\bis in\b|\b(?:er |är )?i\b",
    "if": r"\b(?:hvis|om)\b",
    "elif": r"\belse ?if\b",
    "else": r"\b(?:ellers|annars)\b",
    ",": r";(?=.*[)\]])",
    ".": rf"(?<=\w),(?=(?:{'|'.join(MEMBERS)})\b)",
    ":": r"(?<=\d)(?:;|\.\.+| til+ )(?=\d+\])",
}
# The group "old" is replaced. The replacement may use any group by its name.
_CHANGES = [
    ("colon", rf"{HEADER}(?:.*[^\s:;])?(?P<old>;?) *$", ":"),
    ("equals", r"\b(?:if|elif|while|return|and|or) [^(=\n]*[^=!<>](?P<old>=)(?!=)", "=="),
    ("missing", rf"^ *(?P<old>){_NAME}\([\w, ]*\): *$", "def "),
    ("missing", rf"^ *for {_NAME} (?P<old>)(?!in\b)", "in "),
    ("missing", r"^from [\w.]+ import(?P<old>) *$", " *"),
    ("sign", r"[\w)](?P<old>[({](?P<inside>\d*:\d*)[)}])", "[{inside}]"),
    ("sign", r"[^\W\d](?<!view)(?P<old>\.\[?(?P<inside>\d+)\b\]?)", "[{inside}]"),
    ("sign", rf"[(,]\s*{_NAME}(?P<old>: *)[\w\"\[]", "="),
    ("sign", r"^ *return .*(?P<old>(?P<sign>[-+])=)", "{sign}"),
    ("unquoted", r'(?P<old>"" ?(?P<word>\w+)) *$', '"{word}"'),
]


def repairs(cell: Cell) -> Iterator[Iterable[Edit]]:
    """Yields groups of edits, with the groups that rest on the least doubt first."""
    if isinstance(cell.error, IndentationError):
        yield _moves(cell)
        return
    yield _straight_quotes(cell)
    if "unterminated" in cell.error.msg:
        yield from _missing_quote(cell)
        return
    yield _quoted_cards(cell)
    yield _small_changes(cell)
    yield _brackets(cell)
    yield (edit for gap in cell.find(GAP) for edit in _fillings(cell, gap))
    for found in cell.find(rf"(?:\w ?= ?|print\()({_NAME}(?: \w+|[.!?](?!\w))+)(?= *(?:[,)]|$))"):
        if not cell.names.intersection(re.findall(r"\w+", found[1])):
            yield [Edit(*found.span(1), f'"{found[1]}"', "unquoted")]


def _small_changes(cell: Cell) -> Iterator[Edit]:
    for new, pattern in _SIGNS.items():
        yield from (Edit(*found.span(), new, "sign") for found in cell.find(pattern))
    for why, pattern, new in _CHANGES:
        for found in cell.find(pattern):
            yield Edit(*found.span("old"), new.format(**found.groupdict()), why)
    for found in cell.find(SPLIT_NAME):
        if not re.search(rf"\b{found['last']}\b", cell.code[found.end() :]):
            yield Edit(*found.span("gap"), "_", "name_with_space")
    for found in cell.find(rf"(?<![\w.]){_NAME}"):
        for group in spellings(found[0], keyword.kwlist):
            yield from (Edit(*found.span(), word, "sign") for word in group)


def _moves(cell: Cell) -> Iterator[Edit]:
    """Yields the nearest whole steps for an uneven line, or else moves of the last two lines."""
    spans = [*cell.above[-3:], (cell.start, cell.end)]
    margins = {span: re.split(r"[^ \t]", cell.code[slice(*span)])[0] for span in spans}
    uneven = [span for span in spans if "\t" in margins[span] or len(margins[span]) % 4]
    # With any other complaint, a whole line may be missing or belong to another block.
    for span in uneven or spans[-2:] * ("unexpected indent" in cell.error.msg):
        for width in range(0, 28, 4):
            if not uneven or abs(width - len(margins[span].expandtabs(4))) < 3:
                yield Edit(span[0], span[0] + len(margins[span]), " " * width, "indent")


def _straight_quotes(cell: Cell) -> Iterator[Edit]:
    start, end = cell.line_span
    signs = zip(cell.code[start:end], cell.source[start:end], strict=True)
    line = (
        '"' if "QUOTATION MARK" in unicodedata.name(a, "") and a != '"' else b for a, b in signs
    )
    yield Edit(start, end, "".join(line), "curly")


def _missing_quote(cell: Cell) -> Iterator[list[Edit]]:
    start = cell.line_span[0]
    line = re.sub(r"\s+#.*", "", cell.source[slice(*cell.line_span)])
    yield [Edit(start, start + len(line), line.replace("'", '"'), "quote")]
    edges = {found.start() for found in re.finditer(r"\b|(?=[)\]:,])|(?<=[(=])|$", line)}
    texts = {at: f'{line[:at]}"{line[at:]}'.split('"')[1::2] for at in edges}
    for is_text in (names_cards, re.compile(r"[^\W_][^()\[\]=<>+]*").fullmatch):
        places = [at for at in edges if all(is_text(t) and t == t.strip(" ,") for t in texts[at])]
        yield [Edit(start + at, start + at, '"', "quote") for at in places]


def _quoted_cards(cell: Cell) -> Iterator[Edit]:
    for pattern in (r'(?<=\()([^()="\n]+)(?=\)|, *\w+=)', r"(?<![\w.(])(?=([♣♦♥♠]\w*|\w+ \w+))"):
        for found in cell.find(pattern):
            if names_cards(found[1]):
                yield Edit(*found.span(1), f'"{found[1]}"', "unquoted")


def _brackets(cell: Cell) -> Iterator[Edit]:
    code = cell.code[cell.start : cell.end]
    for opener, closer in CLOSERS.items():
        # In a row of closing brackets, each place gives the same code, so only one is tried.
        if (unclosed := code.count(opener) - code.count(closer)) > 0:
            for found in cell.find(rf'(?<=[\w"()\[\]])(?![\w".(\[\{closer}{HIDDEN}])'):
                yield Edit(*found.span(), closer * unclosed, "missing")
        elif unclosed == -1:  # outside such a row, the opening one may be what is missing
            for found in cell.find(rf"(?<=\{closer})\{closer}(?!\{closer})"):
                yield Edit(*found.span(), "", "spare")


def _fillings(cell: Cell, found: re.Match[str]) -> Iterator[Edit]:
    """Yields what may be missing between two values."""
    (start, end), left, right = found.span("gap"), found["left"], found["right"]
    before, after = cell.code[cell.start : start], cell.code[end : cell.end]
    if joined := [glue for glue in ("_", "") if left + glue + right in {*cell.names, *MEMBERS}]:
        yield Edit(start, end, joined[0], "name_with_space")
    elif left.isidentifier() and right in MEMBERS and right not in cell.names:
        yield Edit(start, end, ".", "missing")
    elif re.fullmatch(r"\s*(print|show|\w+\.append|\w+\.check)", before):
        rest = cell.source[end : end + len(after.rstrip())]
        yield Edit(start, end + len(rest), f"({rest})", "call_brackets")
    elif re.search(r"\w\(|\[", before) and not re.search(r"[-+*/<>]|==", before + after):
        yield Edit(start, start, ",", "comma")
