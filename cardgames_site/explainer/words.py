"""The names that a child uses, their misspellings, and sentences that quote code."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from cardgames import Cards
from cardgames.language import PlainError
from cardgames.language.card_names import RANK_CODES, SUIT_CODES, read_part
from cardgames_site.language import say

# What the workshops write after a dot.
MEMBERS = (
    *("suit", "rank", "points", "name", "player", "wanted", "seat", "ask", "hand", "legal_moves"),
    *("trick", "taking_card", "is_passing", "history", "append", "count", "check"),
)
_IN_OTHER_LANGUAGES = {
    "suit": "farge färg color colour",
    "rank": "valør valör rang",
    "points": "poeng poäng",
    "name": "navn namn",
    "players": "spillere spelare",
    "trick": "stikk stick",
    "append": "add push",
    "print": "skriv",
    "show": "vis visa",
    "True": "sann sant",
    "False": "usann usant falsk falskt",
    "Card": "kort",
    "Hearts": "hjerter hjärter",
}
_PLAIN_LETTERS = str.maketrans("åäæøö", "aaaoo", "_")
_LONGEST_CODE = 60


def spellings(word: str, known: Iterable[str]) -> list[list[str]]:
    """Returns the known names that differ from `word` only in case, and then those near it."""
    names = [name for name in known if name != word and not name.startswith("_")]
    same = [name for name in names if _folded(name) == _folded(word)]
    translated = [n for n in names if word.lower() in _IN_OTHER_LANGUAGES.get(n, "").split()]
    return [same, translated + [name for name in names if _is_near(_folded(word), _folded(name))]]


def _folded(word: str) -> str:
    return word.lower().translate(_PLAIN_LETTERS)


def _is_near(word: str, name: str) -> bool:
    # `mine` and `dine`, like `steg1` and `steg2`, are different things.
    if len(word) < 3 or word[0] != name[:1] or re.findall(r"\d", word) != re.findall(r"\d", name):
        return False
    return sorted(word) == sorted(name) or SequenceMatcher(None, word, name).ratio() >= 0.75


def names_cards(text: str) -> bool:
    """Checks if a text is the name of a suit, a rank or some cards."""
    try:
        return bool(read_part(text, RANK_CODES + SUIT_CODES) or Cards(text))
    except PlainError:
        return False


def sentence(key: str, /, **values: object) -> str:
    """Returns a sentence of `python.toml`, with each text that goes into it on one short line."""
    return say(f"python.{key}", **{name: _shortened(value) for name, value in values.items()})


def _shortened(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = " ".join(value.replace("`", "´").split())
    return text if len(text) <= _LONGEST_CODE else f"{text[:_LONGEST_CODE]} …"
